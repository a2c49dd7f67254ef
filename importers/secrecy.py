"""How a GM marks a part of a text as not for the players."""

import re

from importers import words

SPOILER = re.compile(r"(?<![|\w])\|\|(?=[^\s|])([^|]{1,4000})\|\|")
_ASIDE = re.compile(rf" ?(?:[(\[]((?:[^()\[\]]|\([^()]*\))*)(?:[)\]]|$)|{SPOILER.pattern}|<([^<>|\n]*)>)")
_LABEL = re.compile(r"(?:^|(?<=[.;,!?|–—\n])|(?<= -))[ *•-]{0,4}([\w’'][\w’' ]{1,40})(?::| [-–—] |(?=\n))")
_WHEN = re.compile(r"\b(?:until|unless|till|for now|at first|yet)\b.*")
_TOLD = re.compile(
    rf"\b(?:secretly|in secret|{words.NOT_FOR_PLAYERS})\b|^[gd]m\b|^(?:to be )?reveal(?:ed)? (?:in|at|when|later)\b"
)


def _is_only_a_mark(aside: str) -> bool:
    """Such as `hidden until act 3`, which speaks of what it stands beside and tells nothing more."""
    return words.is_mark(_WHEN.sub("", words.key(aside)))


def _is_secret(aside: re.Match[str]) -> bool:
    """`(Secret Police)` is not."""
    if aside[2]:
        return True
    said = aside[1] or aside[3] or ""
    return any(map(_is_only_a_mark, re.split("[:;,.!–—()<>]| - ", said))) or bool(_TOLD.search(words.key(said)))


def without_asides(text: str) -> str:
    return _ASIDE.sub(lambda aside: "" if _is_secret(aside) else aside[0], text)


def masked(text: str) -> str:
    """As long as the text, but with nothing to be found in its secret asides."""
    return _ASIDE.sub(lambda aside: "\0" * len(aside[0]) if _is_secret(aside) else aside[0], text)


def from_label(text: str) -> tuple[str, str]:
    """What comes before a label such as `Secret:`, and all the rest."""
    at = next((label.start() for label in _LABEL.finditer(masked(text)) if words.is_mark(label[1])), None)
    return (text, "") if at is None else (text[:at].rstrip(" \n;,|–—-"), text[at:].strip())


def parted(text: str) -> tuple[str, str]:
    """The public part and the secret one. An aside may speak of all that it stands beside, so that is secret too."""
    public, secret = from_label(text)
    return ("", text) if without_asides(public) != public or words.unmarked(public) != public else (public, secret)


def is_marked(text: str) -> bool:
    return bool(parted(text)[1])


def is_marked_stunt(name: str, text: str) -> bool:
    """A mark may be all of its name or text, or have been cut in two between them."""
    return any(map(is_marked, (name, text, f"{name} - {text}")))


def bare(text: str) -> str:
    """A secret as it will read once it is revealed."""
    return words.unmarked(SPOILER.sub(r"\1", text))


def of_name(text: str) -> tuple[str, bool]:
    """The name without its secrets, and whether the fighter is one."""
    name = without_asides(text).strip()
    public = from_label(name)[0].rstrip(".") if from_label(name)[1] else name
    hidden = not public or words.unmarked(public) != public
    hidden |= any(_is_only_a_mark(aside[1] or aside[3] or "") for aside in _ASIDE.finditer(text))
    return bare(public or name or text), hidden


def sounds_secret(text: str) -> bool:
    """`Secretly a spy` may be the GM's secret, or a trouble that the whole table knows."""
    return bool(_TOLD.search(words.key(text)))
