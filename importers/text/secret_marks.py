"""Recognise the marks, such as `(hidden)` or `Secret:`, by which a GM keeps part of a text from the players."""

import re

from importers.text import vocabulary

SPOILER = re.compile(r"(?<![|\w])\|\|(?=[^\s|])([^|]{1,4000})\|\|")
_ASIDE = re.compile(rf" ?(?:[(\[]((?:[^()\[\]]|\([^()]*\))*)(?:[)\]]|$)|{SPOILER.pattern}|<([^<>|\n]*)>)")
_LABEL = re.compile(r"(?:^|(?<=[.;,!?|–—\n])|(?<= -))[ *•-]{0,4}([\w’'][\w’' ]{1,40})(?::| [-–—] |(?=\n))")
_WHEN = re.compile(r"\b(?:until|unless|till|for now|at first|yet)\b.*")
_SECRET_PHRASE = re.compile(
    rf"\b(?:secretly|in secret|{vocabulary.NOT_FOR_PLAYERS})\b|^[gd]m\b|"
    r"^(?:to be )?reveal(?:ed)? (?:in|at|when|later)\b"
)


def _is_only_a_mark(aside: str) -> bool:
    """Return whether an aside, such as `hidden until act 3`, only marks the text beside it as a secret."""
    return vocabulary.is_secret_mark(_WHEN.sub("", vocabulary.key(aside)))


def _is_secret(aside: re.Match[str]) -> bool:
    """Return whether an aside is a secret or marks one. `(Secret Police)` does neither."""
    if aside[2]:
        return True
    said = aside[1] or aside[3] or ""
    return any(map(_is_only_a_mark, re.split("[:;,.!–—()<>]| - ", said))) or bool(
        _SECRET_PHRASE.search(vocabulary.key(said))
    )


def without_asides(text: str) -> str:
    return _ASIDE.sub(lambda aside: "" if _is_secret(aside) else aside[0], text)


def masked(text: str) -> str:
    """Return the text with its secret asides blanked out, so that positions in it stay the same."""
    return _ASIDE.sub(lambda aside: "\0" * len(aside[0]) if _is_secret(aside) else aside[0], text)


def split_at_secret_label(text: str) -> tuple[str, str]:
    """Split a text at a label such as `Secret:`, into what comes before it and all the rest."""
    at = next((label.start() for label in _LABEL.finditer(masked(text)) if vocabulary.is_secret_mark(label[1])), None)
    return (text, "") if at is None else (text[:at].rstrip(" \n;,|–—-"), text[at:].strip())


def split_secret(text: str) -> tuple[str, str]:
    """Split a text into its public and its secret part.

    A secret aside may refer to all the text beside it, so it makes the whole text secret.
    """
    public, secret = split_at_secret_label(text)
    return (
        ("", text)
        if without_asides(public) != public or vocabulary.without_secret_mark(public) != public
        else (public, secret)
    )


def is_marked(text: str) -> bool:
    return bool(split_secret(text)[1])


def is_marked_stunt(name: str, text: str) -> bool:
    """Return whether a stunt is marked as a secret.

    The mark may be all of its name or its text, or be split between them.
    """
    return any(map(is_marked, (name, text, f"{name} - {text}")))


def as_revealed(text: str) -> str:
    """Return a secret as it will read once it is revealed."""
    return vocabulary.without_secret_mark(SPOILER.sub(r"\1", text))


def parse_name(text: str) -> tuple[str, bool]:
    """Return a name without its secrets, and whether the fighter is hidden."""
    name = without_asides(text).strip()
    public = split_at_secret_label(name)[0].rstrip(".") if split_at_secret_label(name)[1] else name
    hidden = not public or vocabulary.without_secret_mark(public) != public
    hidden |= any(_is_only_a_mark(aside[1] or aside[3] or "") for aside in _ASIDE.finditer(text))
    return as_revealed(public or name or text), hidden


def sounds_secret(text: str) -> bool:
    """Return whether a text may be a secret. `Secretly a spy` may be the GM's, or a trouble that every player knows."""
    return bool(_SECRET_PHRASE.search(vocabulary.key(text)))
