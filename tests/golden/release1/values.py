"""Comparing a state or a reply with the one that release 1 gave."""

# Objects whose keys are data, such as names, and not fields. A further key there is a change, and not an addition.
_MAPPINGS = {"fighters", "tracks", "consequences", "free_invokes", "zones", "damage", "skills", "marked"}


def differences(found, recorded, path="body"):
    """Yield each path that differs, and how. An added field is not a difference."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, value in recorded.items():
            if key in found:
                yield from differences(found[key], value, f"{path}.{key}")
            else:
                yield f"{path}.{key}", f"is missing, and was {value!r:.300}"
        if path.rpartition(".")[2] in _MAPPINGS:
            yield from ((f"{path}.{key}", f"is new: {found[key]!r:.300}") for key in found if key not in recorded)
    elif isinstance(recorded, list) and isinstance(found, list):
        if len(found) != len(recorded):
            yield f"{path}.length", f"is {len(found)}, and was {len(recorded)}"
        for index, pair in enumerate(zip(found, recorded, strict=False)):
            yield from differences(*pair, f"{path}.{index}")
    elif found != recorded or isinstance(found, bool) != isinstance(recorded, bool):
        yield path, f"is {found!r:.300}, and was {recorded!r:.300}"
