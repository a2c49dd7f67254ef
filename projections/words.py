"""Helpers for writing English: lists, counts, quotation marks and plurals."""

import re
from collections.abc import Iterable

_PLURAL_VERBS = {"is": "are", "has": "have", "tries": "try", "misses": "miss"}


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def either(choices: Iterable[object]) -> str:
    return listed(choices, "or")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}".replace("-", "−", 1 if number < 0 else 0)


def boxes(numbers: tuple[int, ...]) -> str:
    return f"{'box' if len(numbers) == 1 else 'boxes'} {listed(numbers)}"


def quoted(text: str) -> str:
    return f"“{text}”"


def unnumbered(name: str) -> str:
    """Return the name without its trailing number: “Guard” for “Guard 2”."""
    return re.sub(r" \d+$", "", name)


def is_plural(mob: str) -> bool:
    """Guess whether a mob's name is plural. Dock Guards and Rats 2 are, and a Pack of Wolves is not."""
    return " of " not in mob and re.search(r"[^siu]s( [0-9]+)?$", mob) is not None


def in_plural(text: str, name: str, leads: bool = True) -> str:
    """Make the possessives of a plural name agree with it, and its verb if it `leads` the text."""
    text = text.replace(f"{name}’s", f"{name}’")
    if leads and text.startswith(f"{name} "):
        verb = re.match(r"\w*", rest := text[len(name) + 1 :])
        said = verb[0] if verb else ""
        text = f"{name} {_PLURAL_VERBS.get(said, said.removesuffix('s'))}{rest[len(said) :]}"
    return text


ORDERS = {"always": "Always ask", "when_it_hurts": "Ask when it hurts", "never": "Ask only about consequences"}
