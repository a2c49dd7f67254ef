"""What a seat may see. Everything bound for a player passes through a `Lens` before any template or encoder."""

from functools import cached_property
from typing import TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import Event, StoryEvent
from events.commands.base import Command
from events.commands.corrections import AnyCorrection, Insert
from events.ids import UNSEEN, ActionId, FighterId, RollId, SeatId
from events.ledger import ActionTaken
from events.log.codec import Record
from events.marks import Audience, Trait
from events.shapes import marked
from events.story.attacks import AttackDeclared, HitDeclared
from events.story.base import RollEvent
from events.story.tasks import TaskBegun
from projections import matchups
from projections.history.ledger import Seat
from projections.history.story import Action
from projections.history.table import Table
from projections.lens import secrecy
from projections.lens.masks import Masks
from projections.state import State

E = TypeVar("E", bound=Event)


class Seen(Struct, frozen=True):
    """An action as one seat sees it."""

    id: ActionId
    seq: int
    by: SeatId
    at: str
    do: str
    events: tuple[StoryEvent, ...]


class Lens:
    """The secrets are those of `table`, also when looking at the past: a reveal releases what came before it."""

    def __init__(self, table: Table, seat: Seat, also_hidden: frozenset[str] = frozenset()) -> None:
        self.table, self.seat = table, seat
        self.secrets = frozenset() if seat.gm else secrecy.kept_from(table, seat) | also_hidden
        self._masks = Masks(self.secrets)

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

    def hides_sheet(self, fighter: FighterId) -> bool:
        return self._masks.hides_sheet(fighter)

    def _hides_roll(self, roll: RollId) -> bool:
        """Nothing is shown of an attack on a hidden fighter, or of a hidden fighter's roll against nobody seen."""
        opener = self.table.latest(ids.opener(roll))
        events = opener.events if opener else ()
        openings = [event for event in events if isinstance(event, AttackDeclared | HitDeclared | TaskBegun)]
        return all(
            ((event.opponent or event.by) if isinstance(event, TaskBegun) else event.target) in self.secrets
            for event in [event for event in openings if event.roll == roll] or openings
        )

    def event(self, event: E) -> E | None:
        """The event, a copy with its secrets masked, or None."""
        if self.seat.gm:
            return event
        if event.audience is Audience.GM:
            return None
        if not self.secrets:
            return event
        if (isinstance(event, RollEvent) and self._hides_roll(event.roll)) or not self._sees_its_lines(event):
            return None
        return self._masks.record(event)

    def _sees_its_lines(self, record: Event | Command) -> bool:
        disputes = self.table.moment.ledger.disputes
        named = (getattr(record, each.name) for each in marked(type(record), Trait.LINE))
        return all(self.sees_line(disputes[each].action if each in disputes else each) for each in named)

    def action(self, action: Action) -> Seen | None:
        """None if nothing of it may be shown."""
        if (then := self.on(action)) is not self:
            return then.action(action)
        events = tuple(shown for event in action.events if (shown := self.event(event)))
        if not self.sees_command(action):
            if all(event.audience is Audience.ALONGSIDE for event in events):
                return None
            events = tuple(
                replace(event, **{each.name: "" for each in marked(type(event), Trait.QUOTED)}) for event in events
            )
        return Seen(action.id, action.seq, action.by, action.at, action.command.do, events)

    def sees_command(self, action: Action) -> bool:
        command = action.command
        if self.seat.gm:
            return True
        if (then := self.on(action)) is not self:
            return then.sees_command(action)
        match command.audience:
            case Audience.GM:
                return False
            case Audience.IN_SIGHT | Audience.ALONGSIDE:
                return self._sees_whole(action)
            case Audience.WHOLE_SHEET:
                return self._sees_whole(action) and not (self.secrets and self._names_secret_aspect(action))
            case Audience.CORRECTED_LINES:
                return self._masks.record(command) is command and self._sees_corrected(action)
            case _:
                assert_never(command.audience)

    def _sees_whole(self, action: Action) -> bool:
        command = action.command
        if self.secrets and not (self._masks.record(command) is command and self._sees_its_lines(command)):
            return False
        return all(
            (shown := self.event(event)) is event or (shown and marked(type(event), Trait.INCIDENTAL))
            for event in (*action.events, *action.noted)
        )

    def _names_secret_aspect(self, action: Action) -> bool:
        """A sheet sent whole repeats the aspects that it keeps, which make no event."""
        touched = {getattr(each, "fighter", None) for each in (action.command, *action.events)}
        on_sheets = (self.table.history.attached.get(ids.sheet(each), ()) for each in touched if each)
        return any(self.secrets.intersection(aspects) for aspects in on_sheets)

    def _sees_corrected(self, action: Action) -> bool:
        """A correction's reason and its new values may speak of any secret in the lines that it names."""
        history, command = self.table.history, action.command
        assert isinstance(command, AnyCorrection)
        moment = history.holding(action.seq)
        inserted = (each for each in moment.changed if history.lines[each][0][0] is moment)
        named = [*(inserted if isinstance(command, Insert) else [command.action]), *command.replace]
        return all(
            self.sees_command(version) for each in named for _, version in history.lines.get(each, ()) if version
        )

    def sees_line(self, action_id: ActionId) -> bool:
        action = self.table.latest(action_id)
        return action is not None and self.action(action) is not None

    def withholds(self, record: Record) -> bool:
        """Whether an export for this seat gives only the record's digest."""
        event, history = record.event, self.table.history
        if self.seat.gm:
            return False
        if isinstance(event, ActionTaken):
            return not self.sees_command(history.versions[record.seq])
        if isinstance(event, StoryEvent):
            version = history.latest(record.action, history.holding(record.seq).seq)
            if version is None or (marked(type(event), Trait.QUOTED) and not self.sees_command(version)):
                return True
            return self.on(version).event(event) is not event
        return self.event(event) is not event

    def state(self, state: State) -> State:
        if self.seat.gm:
            return state
        if (then := self._as_of(state)) is not self:
            return then.state(state)
        if self.secrets:
            state = replace(
                state,
                open_rolls={
                    key: each for key, each in state.open_rolls.items() if (each.target or each.by) not in self.secrets
                },
                # While a hidden fighter has the turn, the marker rests on nobody, and not on the next in sight.
                encounter=state.encounter and replace(state.encounter, passed_to=state.encounter.turn),
            )
        shown = self._masks.piece(state)
        assert shown, "a state as a whole names nothing"
        sheets = frozenset(ids.sheet(key) for key in shown.fighters if self.hides_sheet(key)) if self.secrets else None
        return replace(shown, hidden=sheets) if sheets else shown

    def damage_dice(self, roll: RollId, traded: bool = False) -> int | None:
        """All that a hidden sheet gives away: whoever rolls the damage dice has to know how many."""
        state = self.table.state
        if roll not in state.open_rolls or (self.secrets and self._hides_roll(roll)):
            return None
        return matchups.damage_dice(state, state.open_rolls[roll], traded)

    def name(self, fighter: str | None) -> str:
        """Safe for any id, hidden or gone, and for a side that holds a free invoke."""
        if fighter in ("players", "opposition"):
            return f"the {fighter}"
        if fighter == ids.GM:
            return "the GM"
        if fighter is None or fighter == UNSEEN or fighter in self.secrets:
            return "someone unseen"
        present = self.table.state.fighter(fighter)
        return present.name if present else self.table.last_name(fighter)

    def seat_name(self, seat_id: SeatId) -> str:
        seat = self.table.moment.ledger.seats.get(seat_id)
        if seat is None:
            return "a seat"
        if seat.name or seat.gm:
            return seat.name or "a GM"
        return f"{self.name(seat.fighters[0])}’s player" if seat.fighters else "a spectator"
