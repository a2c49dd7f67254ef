"""Where an answer's values differ from the recorded ones."""

import re

from tests.golden.release1.corrected import CORRECTED

# Objects whose keys are data, such as names, and not fields. A further key there is a change, and not an addition.
_TABLES = {"fighters", "tracks", "consequences", "free_invokes", "zones", "damage", "skills", "marked", "withheld"}


def is_table(path):
    return path.rpartition(".")[2] in _TABLES


def differences(found, recorded, path="body"):
    """Pairs of a path and what is wrong there. An added field is none."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, value in recorded.items():
            if key in found:
                yield from differences(found[key], value, f"{path}.{key}")
            else:
                yield f"{path}.{key}", f"is missing, and was {value!r:.300}"
        if is_table(path):
            yield from ((f"{path}.{key}", f"is new: {found[key]!r:.300}") for key in found if key not in recorded)
    elif isinstance(recorded, list) and isinstance(found, list):
        if len(found) != len(recorded):
            yield f"{path}.length", f"is {len(found)}, and was {len(recorded)}"
        for index, pair in enumerate(zip(found, recorded, strict=False)):
            yield from differences(*pair, f"{path}.{index}")
    elif found != recorded or isinstance(found, bool) != isinstance(recorded, bool):
        yield path, f"is {found!r:.300}, and was {recorded!r:.300}"


def _fits(pattern, text, tail=""):
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))) + tail, text, re.DOTALL)


def concerns(entry, label):
    return _fits(entry[0], label)


def unexcused(compared, corrected=CORRECTED):
    """`compared` holds each request's label, body and recorded body. Gives the faults and the entries used."""
    faults, used = [], set()
    for label, found, recorded in compared:
        entries = {entry for entry in corrected if concerns(entry, label)}
        for path, fault in differences(found, recorded):
            excuses = {entry for entry in entries if _fits(entry[1], path, r"(\..*)?")}
            used |= excuses
            if not excuses:
                faults.append(f"{label}: {path} {fault}")
    return faults, used


def report(faults, most=20):
    return "\n".join([f"{len(faults)} changed since release 1:", *faults[:most]])
