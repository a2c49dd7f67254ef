"""What a reader finds: each character as their file has them, and notes of all that was skipped or guessed."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from events.commands.roster import Join
from events.errors import TooLarge
from events.limits import MAX_BOXES, MAX_RATING
from events.values import Armor, Condition, FighterRole, Mob, Side, Stunt, Weapon
from importers import cells, secrecy, words
from importers.cells import Unclear, quoted
from importers.stunts import stunt_of
from projections.queries.layout import known_slot
from rules.skills import folded, signed
from rules.slots import GEAR_SLOTS
from rules.stress import STANDARD_TRACKS, Weight

MAX_CHARACTERS = 200
_MAX_PARTS = 500  # of one kind, on one sheet
_SIZES = {"2": "mild", "4": "moderate", "6": "severe", "8": "extreme"}
SECOND_MILD = "second_mild"  # fitting finds it a slot, once Physique and Will are settled


class Drawn(Struct, frozen=True, forbid_unknown_fields=True):
    """A standard track, as long as the sheet shows it."""

    boxes: int
    own: bool = True  # False where that says nothing of the fighter, so that the rules size it


class Found(Struct, frozen=True, forbid_unknown_fields=True):
    """`join` is not yet checked, nor fitted to a campaign. Fitting decides on the fields after `notes`."""

    join: Join
    notes: tuple[str, ...] = ()
    drawn: dict[str, Drawn] = field(default_factory=dict)
    slots: tuple[str | Condition, ...] | None = None  # all that the sheet shows
    remarks: str = ""  # notes that may have been written for the GM alone
    side_guessed: bool = False
    sheet_shown: bool = False  # the file says in so many words that the sheet is not hidden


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
    """Gathers a character from a sheet that is labelled freely."""

    name: str
    side: Side | None = None
    role: FighterRole | None = None
    mob: Mob | None = None
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    skill_labels: list[str] = field(default_factory=list)  # rated or not: together they show the language
    aspects: list[str] = field(default_factory=list)
    hidden_aspects: list[str] = field(default_factory=list)
    stunts: list[Stunt] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # stunts in which no number was found
    weapons: list[Weapon] = field(default_factory=list)
    armor: Armor = Armor()
    shield: Weight | None = None
    tracks: dict[str, int] = field(default_factory=dict)
    drawn: dict[str, Drawn] = field(default_factory=dict)
    marked: dict[str, tuple[int, ...]] = field(default_factory=dict)
    slots: list[str | Condition] = field(default_factory=list)
    all_slots: bool = False  # whether `slots` is all that the fighter has
    consequences: dict[str, str] = field(default_factory=dict)
    fate_points: int | None = None
    refresh: int | None = None
    boosts: int | None = None
    remarks: list[str] = field(default_factory=list)
    hidden: bool = False

    def withhold(self, text: str) -> None:
        self.notes.append(f"Skipped {quoted(text)}: it is marked as a secret, and cannot be hidden by itself.")

    def public(self, text: str) -> str:
        """What the players may see of it."""
        public, secret = secrecy.parted(text)
        if secret:
            self.withhold(secret)
        return public

    def veil_name(self) -> None:
        if secrecy.is_marked(written := self.name):
            self.name, hidden = secrecy.of_name(written)
            self.hidden |= hidden
            how = "who is hidden" if hidden else "without what is marked as a secret"
            self.notes.append(f"Read {quoted(written)} as {quoted(self.name)}, {how}.")

    def _check_room(self, what: str, parts: Sequence[object]) -> None:
        if len(parts) > _MAX_PARTS:
            raise TooLarge(f"{quoted(self.name)} has more than {_MAX_PARTS} {what}.")

    def skill(self, label: str, value: str) -> None:
        name = words.skill_name(label.rstrip(": "))
        self.skill_labels.append(name)
        self._check_room("skills", self.skill_labels)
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
        wanted = folded(name)
        name = next((known for known in self.skills if folded(known) == wanted), name)
        if self.skills.setdefault(name, rating) != rating:
            self.notes.append(f"{name} is rated twice. Kept {signed(self.skills[name])}, and not {signed(rating)}.")

    def aspect(self, text: str, label: str = "") -> None:
        """Its label, or a mark in it, may say that it is a secret."""
        public, secret = ("", text) if words.is_secret(label) or secrecy.is_marked(label) else secrecy.parted(text)
        if not cells.is_blank(public):
            self.aspects.append(public.rstrip(".") if secret else public)
        if not cells.is_blank(secret := secrecy.bare(secret)):
            self.hidden_aspects.append(secret)

    def aspect_list(self, texts: Iterable[str], label: str) -> None:
        """Aspects that share a line. A label such as `Secret:` holds to the end of it."""
        for text in texts:
            self.aspect(text, label)
            label = "hidden" if secrecy.from_label(text)[1] else label

    def stunt(self, name: str, text: str, **given: Any) -> None:
        """What the sheet has no field for is taken from the stunt's words."""
        self._check_room("stunts", self.stunts)
        text = "" if cells.is_blank(text) else text
        if cells.is_blank(name) and not text:
            return
        public, secret = secrecy.parted(text)
        if (secret and not public) or secrecy.is_marked_stunt(name, public):
            called = f"{name}: {text}".strip(": ")
            self.notes.append(f"Skipped the stunt {quoted(called)}: a stunt cannot be hidden by itself.")
            return
        stunt = replace(stunt_of(name, self.public(text), self.skills, self.notes), **given)
        self.stunts.append(stunt)
        if not (stunt.bonus or stunt.damage):
            self.idle.append(stunt.name)

    def track(self, label: str, boxes: Sequence[bool], is_stress: bool, own: bool = True) -> None:
        name = words.track(label)
        if name is None and is_stress and label and boxes and label not in self.tracks:
            name = label
            self.notes.append(f"{quoted(label)} is not known as physical or mental, so it is an extra track.")
        if name is None or name in self.marked:
            self.skipped.append(label or "a track with no label")
            return
        if len(boxes) > MAX_BOXES:
            self.notes.append(f"Cut the track {quoted(label)} to {MAX_BOXES} boxes.")
            boxes = boxes[:MAX_BOXES]
        if name in STANDARD_TRACKS:
            self.drawn[name] = Drawn(len(boxes), own)
        else:
            self.tracks[name] = len(boxes)
        self.marked[name] = tuple(box for box, checked in enumerate(boxes, 1) if checked)

    def whole_sheet(self) -> None:
        """The sheet shows every track and slot that there is. One that is not known may be a standard one, though."""
        self.all_slots = True
        if self.drawn or not self.tracks:
            self.drawn |= {name: Drawn(0) for name in ("physical", "mental") if name not in self.drawn}

    def consequence(self, label: str, text: str, absorbs: str = "") -> None:
        """A slot, and what is in it if anything."""
        self._check_room("slots", self.slots)
        text = "" if cells.is_blank(text) else self.public(text)
        if text and words.is_secret(label):
            self.withhold(f"{label}: {text}")
            text = ""
        sizes = (_SIZES[n] for n in (absorbs, *words.key(label).split()) if n in _SIZES)
        slot = words.slot(label) or next(sizes, None)
        if slot == "mild" and slot in self.slots and (absorbs or slot in self.consequences or not text):
            slot = SECOND_MILD
        if slot and slot not in self.slots and slot not in GEAR_SLOTS:
            self.slots.append(slot)
        elif slot is None and not text:
            self.skipped.append(label)
        if text and (slot is None or slot in self.consequences):
            self.notes.append(f"Skipped the consequence {quoted(text)}: there is no slot for {quoted(label)}.")
        elif text and slot:
            self.consequences[slot] = text

    def condition(self, name: str, absorbs: int | None, taken: bool) -> None:
        self._check_room("slots", self.slots)
        known = known_slot(name)
        if isinstance(known, str):
            self.consequence(name, name * taken)
            return
        if absorbs and 0 < absorbs <= MAX_RATING and not (known and known.absorbs == absorbs):
            known = Condition(name, absorbs)
        if known is None:
            self.notes.append(f"Skipped the condition {quoted(name)}: the sheet does not say what it absorbs.")
            return
        self.slots.append(known)
        if taken:
            self.consequences[known.name] = known.name

    def count(self, what: str, value: str) -> int | None:
        try:
            return None if cells.is_blank(value) else cells.whole(value)
        except Unclear as why:
            self.notes.append(f"Skipped {what}: {quoted(value)} {why}.")
            return None

    def found(self, fallback: str, usual: Side = "players", verbatim: bool = False) -> Found:
        if not verbatim:
            self.veil_name()
        remarks = "\n".join(filter(None, map(self.public, self.remarks)))
        notes = list(self.notes)
        if not self.name:
            notes.append(f"The sheet has no name, so this fighter is called {quoted(fallback)}.")
        english = words.translations(self.skill_labels)
        used: dict[str, str] = {}
        for label in self.skills:
            if label in english and english[label] not in used.values():
                used[label] = english[label]
        if used:
            notes.append(translation_note(used))
        if self.idle:
            notes.append(f"Found no bonus in these stunts, so they add nothing to a roll: {listed(self.idle)}.")
        if self.skipped:
            notes.append(f"Skipped, having no place on a fighter's sheet: {listed(self.skipped)}.")
        join = Join(
            name=self.name or fallback,
            side=self.side or usual,
            role=self.role,
            mob=self.mob,
            skills={used.get(label, label): rating for label, rating in self.skills.items()},
            aspects=tuple(self.aspects),
            hidden_aspects=tuple(self.hidden_aspects),
            fate_points=self.fate_points,
            refresh=self.refresh,
            boosts=self.boosts or 0,
            weapons=tuple(self.weapons),
            armor=None if self.armor == Armor() else self.armor,
            shield=self.shield,
            stunts=tuple(replace(each, skill=used.get(each.skill or "", each.skill)) for each in self.stunts),
            tracks=self.tracks,
            consequences=self.consequences,
            marked={track: boxes for track, boxes in self.marked.items() if boxes},
            hidden=self.hidden or None,
        )
        slots = tuple(self.slots) if self.all_slots else None
        return Found(join, tuple(notes), self.drawn, slots, remarks, self.side is None)
