"""What a reader finds: each character as their file has them, and notes of all that was skipped or guessed."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from commands.files.characters import cells, words
from commands.files.characters.cells import Unclear, quoted
from events.commands.roster import Join
from events.errors import TooLarge
from events.values import Stunt
from rules.skills import folded, signed

MAX_CHARACTERS = 200
_MAX_SKILLS = 500
SIDE_GUESSED = "No side is given, so this is taken to be a player's fighter."


class Found(Struct, frozen=True, forbid_unknown_fields=True):
    """`join` is not yet checked, nor fitted to a campaign's tracks."""

    join: Join
    notes: tuple[str, ...] = ()


class Reading(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    found: tuple[Found, ...]
    notes: tuple[str, ...] = ()


def check_count(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise TooLarge(f"This holds more than {MAX_CHARACTERS} characters. Bring them in a few at a time.")


def listed(labels: Iterable[str]) -> str:
    unique = list(dict.fromkeys(labels))
    more = f" and {len(unique) - 20} more" if len(unique) > 20 else ""
    return ", ".join(map(quoted, unique[:20])) + more


def translation_note(english: dict[str, str]) -> str:
    return "Read " + ", ".join(f"{quoted(label)} as {name}" for label, name in english.items()) + "."


class Sketch(Struct):
    """Gathers a character from a tool whose sheets are labelled freely."""

    name: str
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    skill_labels: list[str] = field(default_factory=list)  # rated or not: together they show the language
    aspects: list[str] = field(default_factory=list)
    stunts: list[Stunt] = field(default_factory=list)
    tracks: dict[str, int] = field(default_factory=dict)
    marked: dict[str, tuple[int, ...]] = field(default_factory=dict)
    consequences: dict[str, str] = field(default_factory=dict)
    fate_points: int | None = None
    refresh: int | None = None

    def skill(self, label: str, value: str) -> None:
        name = words.skill_name(label.rstrip(": "))
        self.skill_labels.append(name)
        if cells.is_blank(value):
            return
        try:
            rating = cells.rating(value)
        except Unclear as why:
            self.notes.append(f"Skipped the skill {quoted(name)}: {quoted(value)} {why}.")
            return
        if not name:
            self.notes.append(f"Skipped a skill at {signed(rating)} that has no name.")
            return
        if len(self.skills) > _MAX_SKILLS:
            raise TooLarge(f"{quoted(self.name)} has more than {_MAX_SKILLS} skills.")
        name = next((known for known in self.skills if folded(known) == folded(name)), name)
        if self.skills.setdefault(name, rating) != rating:
            self.notes.append(f"{name} is rated twice. Kept {signed(self.skills[name])}, and not {signed(rating)}.")

    def aspect(self, text: str) -> None:
        if text:
            self.aspects.append(text)

    def stunt(self, name: str, text: str) -> None:
        """Only the text of a stunt says what it is worth."""
        bonus = re.search(r"\+ ?([1-9])\b", f"{name} {text}")
        name = name or re.split(r"[:.] | [-–] ", text, maxsplit=1)[0]
        if name:
            self.stunts.append(Stunt(name, int(bonus[1])) if bonus else Stunt(name))
            if not bonus:
                self.notes.append(f"The stunt {quoted(name)} names no bonus, so it gives +2 when ticked.")

    def track(self, label: str, boxes: Sequence[bool], is_stress: bool) -> None:
        """Standard tracks are sized by the rules, so only their marks are taken."""
        name = words.track(label)
        if name is None and is_stress and label and boxes and label not in self.tracks:
            name = label
            self.tracks[name] = len(boxes)
            self.notes.append(f"{quoted(label)} is not known as physical or mental, so it is an extra track.")
        if name is None or name in self.marked:
            self.skipped.append(label or "a track with no label")
        else:
            self.marked[name] = tuple(box for box, checked in enumerate(boxes, 1) if checked)

    def consequence(self, label: str, text: str, absorbs: str = "") -> None:
        if not text:
            return
        sizes = {"2": "mild", "4": "moderate", "6": "severe", "8": "extreme"}
        slot = words.slot(label) or next((sizes[n] for n in (absorbs, *words.key(label).split()) if n in sizes), None)
        if slot == "mild" and slot in self.consequences:
            slot = "second_mild"  # fitting finds it a slot, once Physique and Will are settled
        if slot is None or slot in self.consequences:
            self.notes.append(f"Skipped the consequence {quoted(text)}: there is no slot for {quoted(label)}.")
        else:
            self.consequences[slot] = text

    def count(self, what: str, value: str) -> int | None:
        try:
            return None if cells.is_blank(value) else cells.whole(value)
        except Unclear as why:
            self.notes.append(f"Skipped {what}: {quoted(value)} {why}.")
            return None

    def found(self, fallback: str) -> Found:
        notes = [SIDE_GUESSED, *self.notes]
        if not self.name:
            notes.append(f"The sheet has no name, so this fighter is called {quoted(fallback)}.")
        english = words.translations(self.skill_labels)
        used: dict[str, str] = {}
        for label in self.skills:
            if label in english and english[label] not in used.values():
                used[label] = english[label]
        if used:
            notes.append(translation_note(used))
        if self.skipped:
            notes.append(f"Skipped, having no place on a fighter's sheet: {listed(self.skipped)}.")
        join = Join(
            name=self.name or fallback,
            side="players",
            skills={used.get(label, label): rating for label, rating in self.skills.items()},
            aspects=tuple(self.aspects),
            fate_points=self.fate_points,
            refresh=self.refresh,
            stunts=tuple(self.stunts),
            tracks=self.tracks,
            consequences=self.consequences,
            marked={track: boxes for track, boxes in self.marked.items() if boxes},
        )
        return Found(join, tuple(notes))
