"""Names and turns of phrase. The recap is in the past tense and uses no pronoun for a fighter, so any name fits."""

import re
from collections import Counter
from collections.abc import Iterable

from events.ids import UNSEEN, FighterId
from events.story.harm import ConsequenceTaken
from events.story.rolls import AspectInvoked
from events.values import Side
from projections.recap.account import Account
from projections.recap.cast import Stint
from projections.words import is_plural, listed, quoted, unnumbered

SIDES: dict[Side, str] = {"players": "the party", "opposition": "the opposition"}

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DETERMINED = re.compile(r"(?i)(the|an?|my|his|her|their) |\S+['’]s ")
_OURS = ("the ", "someone", "a ", "an ", *(f"{number} " for number in _NUMBERS))


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def several(number: int, one: str, many: str | None = None) -> str:
    return f"{spelled(number)} {one if number == 1 else many or one + 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{spelled(number)} times")


def some(items: Iterable[str], most: int = 6) -> str:
    """A list that stays readable in a crowd. The others are not counted, since one of them may be a mob."""
    found = list(items)
    return listed(found if len(found) <= most else [*found[: most - 1], "others"])


def sentence(text: str) -> str:
    """Only an article, a number or “someone” is capitalised, so that a name such as e.e. stays as it was typed."""
    text = " ".join(text.split())
    if text.startswith(_OURS):
        text = text[0].upper() + text[1:]
    return text if text.rstrip("”\"'’").endswith((".", "!", "?", "…")) else f"{text}."


def the(thing: str) -> str:
    return thing if _DETERMINED.match(thing) else f"the {thing}"


def aspects(invokes: Iterable[AspectInvoked]) -> str:
    names = (quoted(each.text) if each.text else "a hidden edge" if each.aspect else "a boost" for each in invokes)
    return some(dict.fromkeys(names), 4)


class Voice:
    def __init__(self, account: Account) -> None:
        self.account = account
        self.attackers: set[str | None] = set()  # those whose attacks have been told so far
        self._used: Counter[str] = Counter()

    def pick(self, *choices: str, key: str) -> str:
        """Each in its turn, so that the wording varies and the same log still gives the same text."""
        self._used[key] += 1
        return choices[(self._used[key] - 1) % len(choices)]

    def first_time(self, key: str) -> bool:
        self._used[key] += 1
        return self._used[key] == 1

    def _is_mob(self, fighter: str | None) -> bool:
        part = self.account.cast.parts.get(FighterId(fighter or ""))
        return part is not None and part.mob

    def plural(self, fighter: str | None) -> bool:
        return is_plural(self.account.lens.name(fighter)) and self._is_mob(fighter)

    def name(self, fighter: str | None) -> str:
        name = self.account.lens.name(fighter)
        return the(name) if self.plural(fighter) and not name[-1].isdigit() else name

    def whose(self, fighter: str | None) -> str:
        if fighter == UNSEEN:
            return "an unseen figure’s"
        return self.name(fighter) + ("’" if self.plural(fighter) and self.name(fighter).endswith("s") else "’s")

    def some_of(self, count: int, mob: str | None) -> str:
        """To go before “of” and the mob's name, which may be singular."""
        return spelled(count) if self.plural(mob) else several(count, "member")

    def wound(self, taken: ConsequenceTaken) -> str:
        return quoted(self.account.wounds.text_of(taken))

    def introduced(self, parts: Iterable[Stint]) -> list[str]:
        """Mobs of one name are counted together, however they split and merged."""
        groups: dict[tuple[str, bool], list[Stint]] = {}
        for part in parts:
            name = self.account.lens.name(part.fighter)
            groups.setdefault((unnumbered(name) if part.mob else name, part.mob), []).append(part)
        return [self._counted(name, group) for (name, _), group in groups.items()]

    def _counted(self, name: str, group: list[Stint]) -> str:
        """No number, if it is not sure."""
        if not (group[1:] or group[0].numbered):  # the 7 of Squad 7 is part of its name
            name = self.account.lens.name(group[0].fighter)
        heads = 0 if any(each.heads is None for each in group) else sum(each.heads or 0 for each in group)
        if not group[0].mob or heads == 1:
            return self.account.lens.name(group[0].fighter)
        if not heads:
            return the(name) if is_plural(name) else name
        countable = is_plural(name) and the(name) != name and name == unnumbered(name)
        return f"{spelled(heads)} {name}" if countable else f"{name} ({spelled(heads)} strong)"
