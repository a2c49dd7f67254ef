"""What a seat may see. Everything bound for a player passes through a `Lens` before any template or encoder."""

from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import Event, StoryEvent
from events.commands.ledger import AddDice, Correction, Dispute, Insert
from events.commands.roster import AddFoe, Edit, ForgetFoe, Join, SaveFoe
from events.ids import ActionId, RollId
from events.ledger import ActionTaken, DiceEvent, DisputeRaised, DisputeSettled
from events.log.codec import Record
from events.story.campaign import FoeForgotten, FoeSaved, RulingMade
from events.story.encounter import OrderSet, TurnBegan
from events.story.fighter import SheetWritten
from events.story.rolls import (
    AspectInvoked,
    AttackDeclared,
    DamageWorked,
    HitDeclared,
    ModifiersApplied,
    RollEvent,
    RollMade,
    TaskBegun,
)
from events.values import Sheet
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.history.table import Table
from projections.lens import secrecy
from projections.state import UNSEEN, Effort, OpenRoll, State

# A player must still see these when a hidden fighter is behind them, or they could not defend.
_SHOWN_MASKED = (AttackDeclared, HitDeclared, TaskBegun, RollMade, AspectInvoked, TurnBegan)
_TELLTALE = ("text", "skill", "weapon")
# Whatever a player types here is not an id, even if it is spelled like one.
_FREE_TEXT = {*_TELLTALE, "goal", "cost", "reason", "complication"}

E = TypeVar("E", bound=Event)


class Seen(Struct, frozen=True):
    """An action as one seat sees it."""

    id: ActionId
    seq: int
    by: str
    at: str
    do: str
    events: tuple[StoryEvent, ...]
    command: Any  # None if any part of the action is secret


def _mentions(value: object, secrets: frozenset[str]) -> bool:
    if isinstance(value, str):
        return value in secrets
    if isinstance(value, Struct):
        value = [getattr(value, name) for name in value.__struct_fields__ if name not in _FREE_TEXT]
    elif isinstance(value, dict):
        value = (*value, *value.values())
    return isinstance(value, tuple | list) and any(_mentions(part, secrets) for part in value)


class Lens:
    """The secrets are those of `table`, also when looking at the past: a reveal releases what came before it."""

    def __init__(self, table: Table, seat: Seat, also_hidden: frozenset[str] = frozenset()) -> None:
        self.table, self.seat = table, seat
        self.secrets = frozenset() if seat.gm else secrecy.kept_from(table, seat) | also_hidden

    @cached_property
    def _lapsed(self) -> frozenset[str]:
        return frozenset() if self.seat.gm else secrecy.lapsed(self.table) - self.secrets

    def _as_of(self, state: State) -> "Lens":
        """This lens, also keeping what was hidden in that state and never revealed."""
        kept = self._lapsed & state.hidden
        return Lens(self.table, self.seat, self.secrets | secrecy.with_parts(self.table, kept)) if kept else self

    def on(self, version: Action) -> "Lens":
        """The lens for this version of an action. One that was taken back keeps the secrets of its time."""
        if not self._lapsed or self.table.standing(version.id) is version:
            return self
        return self._as_of(self.table.at(self.table.history.holding(version.seq).seq).state)

    def hides_sheet(self, fighter: str) -> bool:
        return fighter in self.secrets or ids.sheet(fighter) in self.secrets

    def _id(self, value: str | None) -> Any:
        return UNSEEN if value in self.secrets else value

    def _masked(self, event: E) -> E:
        if not _mentions(event, self.secrets):
            return event
        fields = msgspec.structs.asdict(event)
        unseen = {name: UNSEEN for name, value in fields.items() if isinstance(value, str) and value in self.secrets}
        return replace(event, **(unseen | {name: "" for name in _TELLTALE if name in fields}))

    def _hides_roll(self, roll: RollId) -> bool:
        """Nothing is shown of an attack on a hidden fighter, or of a hidden fighter's roll against nobody seen."""
        opener = self.table.latest(ids.opener(roll))
        events = opener.events if opener else ()
        openings = [event for event in events if isinstance(event, AttackDeclared | HitDeclared | TaskBegun)]
        return all(
            ((event.opponent or event.by) if isinstance(event, TaskBegun) else event.target) in self.secrets
            for event in [event for event in openings if event.roll == roll] or openings
        )

    def event(self, event: StoryEvent) -> StoryEvent | None:
        """The event, a copy with its secrets masked, or None."""
        if self.seat.gm:
            return event
        if isinstance(event, FoeSaved | FoeForgotten):
            return None
        if not self.secrets:
            return event
        if isinstance(event, RollEvent) and self._hides_roll(event.roll):
            return None
        if isinstance(event, SheetWritten | ModifiersApplied) and self.hides_sheet(event.fighter):
            return None
        if isinstance(event, DamageWorked) and (self.hides_sheet(event.by) or self.hides_sheet(event.target)):
            return None
        if not _mentions(event, self.secrets):
            return event
        if isinstance(event, OrderSet):
            return OrderSet(tuple(fighter for fighter in event.order if fighter not in self.secrets))
        if isinstance(event, AttackDeclared | HitDeclared) and event.target in self.secrets:
            return None
        return self._masked(event) if isinstance(event, _SHOWN_MASKED) else None

    def action(self, action: Action) -> Seen | None:
        """None if nothing of it may be shown."""
        if (then := self.on(action)) is not self:
            return then.action(action)
        events = tuple(shown for event in action.events if (shown := self.event(event)))
        whole = self.sees_command(action)
        if not whole:
            # The GM's reason may speak of the secret, and a bare change of order would betray an arrival.
            events = tuple(replace(event, reason="") if isinstance(event, RulingMade) else event for event in events)
            if all(isinstance(event, OrderSet | RulingMade) for event in events):
                return None
        return Seen(
            action.id, action.seq, action.by, action.at, action.command.do, events, action.command if whole else None
        )

    def sees_command(self, action: Action) -> bool:
        command = action.command
        if self.seat.gm:
            return True
        if (then := self.on(action)) is not self:
            return then.sees_command(action)
        if isinstance(command, SaveFoe | ForgetFoe):
            return False
        if isinstance(command, Correction):
            return self._sees_correction(action, command)
        if not self.secrets:
            return True
        if isinstance(command, Dispute | AddDice):
            return self.sees_line(command.action)
        if isinstance(command, Edit) and self.hides_sheet(command.fighter):
            return False
        if isinstance(command, Join | AddFoe | Edit) and self._names_secret_aspect(action):
            return False
        return (
            not _mentions(command, self.secrets)
            and all(
                self.event(event) is event for event in action.events if not isinstance(event, OrderSet | TurnBegan)
            )
            and not any(self._hides_note(event) for event in action.noted)
        )

    def _names_secret_aspect(self, action: Action) -> bool:
        """A sheet sent whole repeats the aspects that it keeps, which make no event."""
        fighter = action.command.fighter if isinstance(action.command, Edit) else None
        touched = {fighter, *(getattr(event, "fighter", None) for event in action.events)}
        on_sheets = (self.table.history.attached.get(ids.sheet(each), ()) for each in touched if each)
        return any(self.secrets.intersection(aspects) for aspects in on_sheets)

    def _sees_correction(self, action: Action, command: Correction) -> bool:
        """Its reason and its new values may speak of any secret in the lines that it names."""
        history = self.table.history
        moment = history.holding(action.seq)
        named = [getattr(command, "action", ""), *command.replace]
        if isinstance(command, Insert):
            named += [each for each in moment.changed if history.lines[each][0][0] is moment]
        versions = (version for each in named for _, version in history.lines.get(each, ()) if version)
        return not _mentions(command, self.secrets) and all(map(self.sees_command, versions))

    def sees_line(self, action_id: ActionId) -> bool:
        action = self.table.latest(action_id)
        return action is not None and self.action(action) is not None

    def _hides_note(self, event: Event) -> bool:
        if isinstance(event, DisputeSettled):
            return not self.sees_line(self.table.moment.ledger.disputes[event.dispute].action)
        return isinstance(event, DisputeRaised) and not self.sees_line(event.action)

    def withholds(self, record: Record) -> bool:
        """Whether an export for this seat gives only the record's digest."""
        event = record.event
        if self.seat.gm or isinstance(event, DiceEvent):
            return False
        if isinstance(event, ActionTaken):
            return not self.sees_command(self.table.history.versions[record.seq])
        if isinstance(event, StoryEvent):
            version = self.table.history.latest(record.action, self.table.history.holding(record.seq).seq)
            if version is None or (isinstance(event, RulingMade) and not self.sees_command(version)):
                return True
            return self.on(version).event(event) is not event
        return bool(self.secrets) and (_mentions(event, self.secrets) or self._hides_note(event))

    def state(self, state: State) -> State:
        if self.seat.gm:
            return state
        if (then := self._as_of(state)) is not self:
            return then.state(state)
        secrets = self.secrets
        if not secrets:
            return replace(state, foes={}, hidden=frozenset())
        fighters = {
            key: replace(fighter, sheet=Sheet(), habits={}) if self.hides_sheet(key) else fighter
            for key, fighter in state.fighters.items()
            if key not in secrets
        }
        aspects = {
            key: replace(
                aspect, invokes={holder: left for holder, left in aspect.invokes.items() if holder not in secrets}
            )
            for key, aspect in state.aspects.items()
            if key not in secrets and aspect.fighter not in secrets
        }
        rolls = {
            key: self._roll(roll) for key, roll in state.open_rolls.items() if (roll.target or roll.by) not in secrets
        }
        encounter = state.encounter
        if encounter:
            order = tuple(fighter for fighter in encounter.order if fighter not in secrets)
            # While a hidden fighter has the turn, the marker rests on nobody.
            encounter = replace(encounter, order=order, passed_to=self._id(encounter.turn))
        sheets = frozenset(ids.sheet(key) for key in fighters if self.hides_sheet(key))
        return replace(
            state, fighters=fighters, aspects=aspects, open_rolls=rolls, encounter=encounter, foes={}, hidden=sheets
        )

    def _roll(self, roll: OpenRoll) -> OpenRoll:
        return replace(
            roll,
            by=self._id(roll.by),
            weapon="" if roll.by in self.secrets else roll.weapon,
            task=roll.task and self._masked(roll.task),
            action=self._effort(roll.action),
            defense=self._effort(roll.defense),
            invokes=tuple(map(self._masked, roll.invokes)),
        )

    def _effort(self, effort: Effort | None) -> Effort | None:
        if effort is None:
            return None
        if effort.fighter in self.secrets:
            return replace(effort, fighter=UNSEEN, skill="", modifiers=())
        if self.hides_sheet(effort.fighter) or _mentions(effort.modifiers, self.secrets):
            return replace(effort, modifiers=())
        return effort

    def name(self, fighter: str | None) -> str:
        """Safe for any id, hidden or gone, and for a side that holds a free invoke."""
        if fighter in ("players", "opposition"):
            return f"the {fighter}"
        if fighter == ids.GM:
            return "the GM"
        if fighter is None or fighter == UNSEEN or fighter in self.secrets:
            return "someone unseen"
        present = self.table.state.fighters.get(fighter)
        return present.name if present else self.table.last_name(fighter)

    def seat_name(self, seat_id: str) -> str:
        seat = self.table.moment.ledger.seats.get(seat_id)
        if seat is None:
            return "a seat"
        if seat.name or seat.gm:
            return seat.name or "a GM"
        return f"{self.name(seat.fighters[0])}’s player" if seat.fighters else "a spectator"
