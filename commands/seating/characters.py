"""A character that a player makes: what it may hold, why it cannot join, and where it departs from the book."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from commands.decide.sandbox import Sandbox
from commands.request.sanitizing import cleaned
from events.commands.roster import Join
from events.errors import Refused
from events.limits import Box, Count, Label, Name, Prose, Rating
from events.store import drafts
from events.store.database import Session
from events.values import Armor, Condition, Lengths, Stunt, Value, Weapon
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Ledger
from projections.queries.points import PLAYER_REFRESH
from projections.queries.roster import bars_shields, legal_gear, namesake
from projections.queries.rule_sets import check_gear, choice_of, rule_choices, rules_in_force
from projections.queries.track_layout import layout_of
from projections.state import EMPTY, State
from projections.words import listed, quoted
from rules import character_creation as book
from rules.options import GEAR_TABLES
from rules.rule_sets import RuleSet
from rules.skills import folded, on_ladder, signed


class Character(Value, frozen=True):
    """A name, and the fields of a `join` that a player may set. Left out, refresh is what the stunts leave."""

    name: Label = ""
    aspects: tuple[Name, ...] = ()
    skills: dict[Name, Rating] = field(default_factory=dict)
    stunts: tuple[Stunt, ...] = ()
    refresh: Count | None = None
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Name | None = None
    tracks: dict[Name, Box] = field(default_factory=dict)
    boxes: Lengths | None = None
    slots: tuple[Name | Condition, ...] | None = None
    notes: Prose = ""


class CharacterCheck(Struct, frozen=True):
    """What a character comes to under the rules. No warning stops it from joining."""

    left_to_place: list[int]
    refresh: int
    stunt_cost: int
    tracks: dict[str, int]
    slots: tuple[str, ...]
    warnings: list[str]


def invitation_rules(db: Session, campaign_id: str, ledger: Ledger) -> RuleSet | None:
    """Return the rules that the GM chose for new characters, unless they were deleted since."""
    return rule_choices(ledger).get(drafts.chosen_rules(db, campaign_id) or "")


def creation_rules(db: Session, campaign_id: str, view: CampaignView) -> RuleSet:
    """Return the invitation's rules, or else those in force. The gear is always of the latter, or it could not join."""
    ledger = view.moment.ledger
    in_force, chosen = rules_in_force(view.state, ledger.usual_rules), invitation_rules(db, campaign_id, ledger)
    if chosen is None or choice_of(chosen) == choice_of(in_force):
        return in_force
    tables = {table: getattr(in_force.options, table) for table in GEAR_TABLES}
    return replace(chosen, options=replace(chosen.options, **tables))


def _refresh_left(character: Character) -> int:
    return max(book.LOWEST_REFRESH, PLAYER_REFRESH - book.stunt_cost(len(character.stunts)))


def as_join(character: Character) -> Join:
    refresh = _refresh_left(character) if character.refresh is None else character.refresh
    return Join(side="players", **asdict(replace(character, refresh=refresh)))


def from_join(join: Join) -> Character:
    """Return the part of a `join` that a player may set."""
    return Character(**{name: getattr(join, name) for name in Character.__struct_fields__})


def checked(character: Character, state: State, rules: RuleSet) -> Join:
    """Return the character's `join`, or refuse it. For a player, `state` must be what the players see."""
    if not character.name:
        raise Refused("The character needs a name.", "name")
    join = cleaned(as_join(character))
    if taken := namesake(state, join.name):  # or the `join` might bring that fighter back, with this sheet
        raise Refused(f"There is already a fighter named {taken.name}. One of the two needs another name.", "name")
    for fault in legal_gear(join, not bars_shields(state.fight is not None, state.options.stress))[1]:
        raise Refused(fault.refusal, fault.field)
    check_gear(join, rules.options)
    Sandbox(EMPTY).act(join)
    return join


def review(character: Character, rules: RuleSet) -> CharacterCheck:
    join = as_join(character)
    layout = layout_of(join, None, None, rules.preset, rules.options)
    return CharacterCheck(
        book.left_to_place(rules.preset, character.skills.values()),
        join.refresh or 0,
        book.stunt_cost(len(character.stunts)),
        layout.tracks,
        layout.slots,
        [*_aspect_warnings(character), *_skill_warnings(character, rules), *_other_warnings(character)],
    )


def ratings_text(ratings: list[int]) -> str:
    """Return ratings as `1 Great (+4) and 2 Fair (+2)`."""
    return listed(f"{count} {on_ladder(rating)}" for rating, count in Counter(ratings).items())


def _aspect_warnings(character: Character) -> Iterator[str]:
    if len(character.aspects) < 2:
        yield "A character needs both a high concept and a trouble."
    if len(character.aspects) > book.ASPECTS:
        yield f"There are {len(character.aspects)} aspects, and the book gives {book.ASPECTS}."


def _skill_warnings(character: Character, rules: RuleSet) -> Iterator[str]:
    if left := book.left_to_place(rules.preset, character.skills.values()):
        yield f"Not placed yet: {ratings_text(left)}."
    if extra := book.beyond_the_start(rules.preset, character.skills.values()):
        yield f"More than a new character gets: {ratings_text(extra)}."
    known = set(map(folded, rules.skills))
    if unknown := [name for name in character.skills if folded(name) not in known]:
        yield f"Not on the list of these rules: {listed(map(quoted, unknown))}."


def _other_warnings(character: Character) -> Iterator[str]:
    most = book.FREE_STUNTS + PLAYER_REFRESH - book.LOWEST_REFRESH
    if len(character.stunts) > most:
        yield f"There are {len(character.stunts)} stunts, and refresh pays for at most {most}."
    for stunt in character.stunts:
        if (worth := stunt.bonus + stunt.damage) > book.STUNT_BONUS:
            yield f"{quoted(stunt.name)} is worth {signed(worth)}, and a stunt is usually {signed(book.STUNT_BONUS)}."
        if not worth and (said := re.search(r"\+[1-9]\b", stunt.text)):
            yield f"{quoted(stunt.name)} says {said[0]}, but its bonus is empty, so it adds nothing to a roll."
    if character.refresh is not None and character.refresh > _refresh_left(character):
        yield f"Refresh is {character.refresh}, and the book gives {_refresh_left(character)}."
    if character.boxes or character.tracks or character.slots is not None:
        yield "It has tracks or slots of its own, which the rules do not give."
