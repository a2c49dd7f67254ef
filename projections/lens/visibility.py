"""What a seat may see. Everything bound for a player passes through a `Lens` before any template or encoder."""

from collections.abc import Hashable, Iterable
from copy import copy
from functools import cached_property
from typing import TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import Event, StoryEvent
from events.commands.base import Command, StoryCommand
from events.commands.corrections import AnyCorrection, Insert
from events.field_markers import Audience, Trait
from events.ids import UNSEEN, ActionId, FighterId, RollId, SeatId
from events.introspection import marked
from events.ledger import ActionTaken
from events.log.codec import Record
from events.story.attacks import AttackDeclared, HitDeclared
from events.story.base import RollEvent
from events.story.tasks import TaskBegun
from projections import matchups
from projections.fighter import Fighter
from projections.history.campaign_view import CampaignView
from projections.history.index import Entry
from projections.history.ledger import Seat
from projections.history.moment import Moment
from projections.history.story import Action
from projections.lens import secrecy
from projections.lens.masks import Masks, blanks
from projections.lens.secrecy import PastSecrets, Withheld
from projections.open_rolls import OpenTask
from projections.state import State
from rules.stress import STANDARD_TRACKS

E = TypeVar("E", bound=Event)


class VisibleAction(Struct, frozen=True):
    """An action as one seat sees it."""

    id: ActionId
    seq: int
    by: SeatId
    at: str
    do: str
    events: tuple[StoryEvent, ...]


class Lens:
    """Filters events, actions and states for one seat.

    It withholds what is secret in `view` now. For an earlier line, whose secrets may differ, use `at` or `for_version`.
    """

    def __init__(self, view: CampaignView, seat: Seat, also_hidden: frozenset[str] = frozenset()) -> None:
        self.view, self.seat = view, seat
        self._hidden = frozenset() if seat.gm else secrecy.hidden_now(view)
        self._also_hidden = Withheld(also_hidden)
        self._set_withheld(Withheld(secrecy.with_parts(view, seat, self._hidden)) | self._also_hidden)
        self._present: Lens | None = None  # the lens for the present, if this one was derived from it
        self._derived: dict[Hashable, Lens] = {}
        self._past_by_request: dict[int, PastSecrets] = {}

    def _set_withheld(self, withheld: Withheld) -> None:
        self._withheld, self.secrets, self._masks = withheld, withheld.secrets, Masks(withheld)
        self._hidden_rolls: dict[RollId, bool] = {}

    def _withholding(self, withheld: Withheld) -> "Lens":
        """Return the lens that withholds exactly this. The lens for the present caches them."""
        present = self._present or self
        if withheld == present._withheld:
            return present
        if withheld not in present._derived:
            other = copy(present)
            other._set_withheld(withheld)
            other._present, present._derived[withheld] = present, other
        return present._derived[withheld]

    @cached_property
    def _past(self) -> PastSecrets:
        return PastSecrets(self.view)

    @cached_property
    def _no_longer_hidden(self) -> frozenset[str]:
        return secrecy.no_longer_hidden(self.view)

    def at(self, action: ActionId) -> "Lens":
        """Return the lens for this position in the story."""
        present = self._present or self
        if self.seat.gm or not self.view.history.index.has_any("hidden"):
            return present
        in_sight, withheld = key = present._past.at(action)
        if key not in present._derived:
            secrets = secrecy.with_parts(self.view, self.seat, present._hidden - in_sight)
            present._derived[key] = present._withholding(Withheld(secrets) | withheld | present._also_hidden)
        return present._derived[key]

    def also_hiding(self, hidden: frozenset[str]) -> "Lens":
        """Return a lens that also withholds these things, which were hidden at some other time."""
        more = frozenset() if self.seat.gm else hidden - self.secrets
        return (
            self._withholding(self._withheld | Withheld(secrecy.with_parts(self.view, self.seat, more)))
            if more
            else self
        )

    def for_version(self, version: Action) -> "Lens":
        """Return the lens for this version of an action. One that was taken back keeps the secrets of its time."""
        present, view = self._present or self, self.view
        if self.seat.gm or not view.history.index.has_any("hidden"):
            return present
        if view.standing(version.id) is version:
            return present.at(version.id)
        if version.seq not in present._derived:
            hidden = present._no_longer_hidden and present._no_longer_hidden & view.when_written(version).state.hidden
            if ended := view.request_that_removed(version):
                hidden |= view.before(ended).state.hidden
            then = present.at(version.id).also_hiding(hidden)
            if ended and view.history.index.has_any("revealed") and (past := present._past_before(ended)):
                then = then._withholding(then._withheld | past.at(version.id)[1])
            present._derived[version.seq] = then
        return present._derived[version.seq]

    def _past_before(self, request: Moment) -> PastSecrets | None:
        """Return the past secrets as they were before a request that removed an action, or None if not needed.

        A correction or a return can take a reveal back along with the wording that it had not released. An undo of
        play cannot, since it reaches the reveal first.
        """
        if isinstance((self.view.reversed_by(request) or request).asked.command, StoryCommand):
            return None
        if request.seq not in self._past_by_request:
            self._past_by_request[request.seq] = PastSecrets(self.view.before(request))
        return self._past_by_request[request.seq]

    def hides_sheet(self, fighter: FighterId) -> bool:
        return self._masks.hides_sheet(fighter)

    def _openings(self, roll: RollId) -> list[AttackDeclared | HitDeclared | TaskBegun]:
        """Return the event that opened a roll, or all that its action opened if the id is of an attack on a zone."""
        opener = self.view.latest(ids.opener(roll))
        if opener is None:
            return []
        openings = [each for each in opener.events if isinstance(each, AttackDeclared | HitDeclared | TaskBegun)]
        return [each for each in openings if each.roll == roll] or openings

    def _hides_roll(self, roll: RollId) -> bool:
        """Return whether all of a roll is hidden: it is against a hidden fighter, or by one against nobody seen."""
        if roll not in self._hidden_rolls:
            self._hidden_rolls[roll] = all(
                self._hides_task(each) if isinstance(each, TaskBegun) else each.target in self.secrets
                for each in self._openings(roll)
            )
        return self._hidden_rolls[roll]

    def _hides_task(self, task: TaskBegun) -> bool:
        """Return whether all of a task is hidden.

        A visible fighter's roll in a visible contest is not: the players know already that someone is on the other
        side.
        """
        open_leg = task.leg_of is not None and self.secrets.isdisjoint((task.leg_of, task.by))
        return (task.opponent or task.by) in self.secrets and not open_leg

    def event(self, event: E) -> E | None:
        """Return the event itself, a copy with its secrets masked, or None if it is withheld."""
        if self.seat.gm:
            return event
        if event.audience is Audience.GM:
            return None
        if not self._withheld:
            return event
        if (isinstance(event, RollEvent) and self._hides_roll(event.roll)) or not self._sees_lines_named_by(event):
            return None
        if event.audience is Audience.WHOLE_SHEET and self._has_secret_aspect([event]):
            return None
        shown = self._masks.record(event)
        blanked = {name: "" for name in blanks(type(event), Trait.ABOUT_GOAL) if getattr(event, name)}
        if shown and blanked and isinstance(event, RollEvent):
            openings = self._openings(event.roll)
            return shown if all(self._masks.record(each) is each for each in openings) else replace(shown, **blanked)
        return shown

    def _sees_lines_named_by(self, record: Event | Command) -> bool:
        """Return whether the seat sees every line, or disputed line, that an event or a command refers to."""
        disputes = self.view.moment.ledger.disputes
        named = (getattr(record, each.name) for each in marked(type(record), Trait.LINE))
        return all(self.sees_line(disputes[each].action if each in disputes else each) for each in named)

    def action(self, action: Action) -> VisibleAction | None:
        """Return the action as the seat sees it, or None if nothing of it may be shown."""
        if (then := self.for_version(action)) is not self:
            return then.action(action)
        events = tuple(shown for event in action.events if (shown := self.event(event)))
        if not self.sees_command(action):
            if all(event.audience is Audience.ALONGSIDE for event in events):
                return None
            events = tuple(replace(event, **blanks(type(event), Trait.QUOTED)) for event in events)
        return VisibleAction(action.id, action.seq, action.by, action.at, action.command.do, events)

    def sees_entry(self, entry: Entry) -> bool:
        """Return whether the seat may see the name or the sheet in this entry of the index."""
        history = self.view.history
        then = self.for_version(history.action_at(entry.seq)) if entry.seq > history.snapshot_seq else self.at(entry.id)
        return entry.event is not None and then.event(entry.event) is not None

    def sees_command(self, action: Action) -> bool:
        """Return whether the seat may see the action's command as it was sent."""
        command = action.command
        if self.seat.gm:
            return True
        if (then := self.for_version(action)) is not self:
            return then.sees_command(action)
        match command.audience:
            case Audience.GM:
                return False
            case Audience.IN_SIGHT | Audience.ALONGSIDE:
                return self._sees_unmasked(action)
            case Audience.WHOLE_SHEET:
                return self._sees_unmasked(action) and not (
                    self.secrets and self._has_secret_aspect([command, *action.events])
                )
            case Audience.CORRECTED_LINES:
                return self._masks.record(command) is command and self._sees_corrected_lines(action)
            case _:
                assert_never(command.audience)

    def _sees_unmasked(self, action: Action) -> bool:
        """Return whether nothing is masked in the command or its events, other than what is incidental."""
        command = action.command
        if self._withheld and not (self._masks.record(command) is command and self._sees_lines_named_by(command)):
            return False
        return all(
            (shown := self.event(event)) is event or (shown and marked(type(event), Trait.INCIDENTAL))
            for event in (*action.events, *action.noted)
        )

    def _has_secret_aspect(self, records: Iterable[Command | Event]) -> bool:
        """Return whether the sheet of a fighter in these records ever had an aspect that is secret.

        A sheet that is sent whole repeats the aspects that it keeps, and those make no event.
        """
        touched = {getattr(each, "fighter", None) for each in records}
        on_sheets = (self.view.history.index.aspects_on(ids.sheet(each)) for each in touched if each)
        return any(self.secrets.intersection(aspects) for aspects in on_sheets)

    def _sees_corrected_lines(self, action: Action) -> bool:
        """Return whether the seat sees the command of every version of the lines that a correction names.

        The correction's reason and its new values may speak of any secret in them.
        """
        history, command = self.view.history, action.command
        assert isinstance(command, AnyCorrection)
        moment = history.holding(action.seq)
        inserted = (each for each in moment.changed if history.first_request(each) is moment)
        named = [*(inserted if isinstance(command, Insert) else [command.action]), *command.replace]
        return all(self.sees_command(version) for each in named for _, version in history.versions(each) if version)

    def sees_line(self, action_id: ActionId) -> bool:
        action = self.view.latest(action_id)
        return action is not None and self.action(action) is not None

    def withholds(self, record: Record) -> bool:
        """Return whether an export for this seat gives only the record's digest."""
        event, history = record.event, self.view.history
        if self.seat.gm:
            return False
        if isinstance(event, ActionTaken):
            return not self.sees_command(history.action_at(record.seq))
        if isinstance(event, StoryEvent):
            version = history.latest(record.action, history.holding(record.seq).seq)
            if version is None or (marked(type(event), Trait.QUOTED) and not self.sees_command(version)):
                return True
            return self.for_version(version).event(event) is not event
        return self.at(record.action).event(event) is not event

    def state(self, state: State) -> State:
        """Return the state with everything removed or masked that the seat may not see."""
        if self.seat.gm:
            return state
        # What was hidden in an earlier state stays so, unless it has been revealed.
        if state.hidden is not self.view.state.hidden and (more := state.hidden - self.secrets):
            then = self.also_hiding(more & (self._present or self)._no_longer_hidden)
            if then is not self:
                return then.state(state)
        if self.secrets:
            state = replace(
                state,
                open_rolls={
                    key: each
                    for key, each in state.open_rolls.items()
                    if not (self._hides_task(each.task) if isinstance(each, OpenTask) else each.target in self.secrets)
                },
                # While a hidden fighter has the turn, the marker rests on nobody, and not on the next in sight.
                encounter=state.encounter and replace(state.encounter, passed_to=state.encounter.turn),
            )
        shown = self._masks.state_part(state)
        assert shown, "a state as a whole names nothing"
        if renamed := self._withheld.renamed & shown.fighters.keys():
            shown = replace(
                shown, fighters=shown.fighters | {key: self._as_revealed(shown.fighters[key]) for key in renamed}
            )
        sheets = frozenset(ids.sheet(key) for key in shown.fighters if self.hides_sheet(key)) if self.secrets else None
        return replace(shown, hidden=sheets) if sheets else shown

    def as_seen_then(self, state: State) -> State:
        """Return a past state as the seat saw it at the time.

        What was hidden in it is left out, since it may have been reworded before it was revealed.
        """
        return self.also_hiding(state.hidden).state(state)

    def _as_revealed(self, fighter: Fighter) -> Fighter:
        """Return a past fighter with their present name, and without the custom tracks that they have since lost."""
        now = self.view.state.fighters.get(fighter.id, fighter)
        tracks = {
            name: track for name, track in fighter.tracks.items() if name in STANDARD_TRACKS or name in now.tracks
        }
        return replace(fighter, name=self.name(fighter.id), tracks=tracks)

    def damage_dice(self, roll: RollId, traded: bool = False) -> int | None:
        """Return how many damage dice an open roll calls for, if that is known and the roll is visible.

        This is all that a hidden sheet gives away: whoever rolls the dice has to know how many.
        """
        state = self.view.state
        if roll not in state.open_rolls or (self.secrets and self._hides_roll(roll)):
            return None
        return matchups.damage_dice(state, state.open_rolls[roll], traded)

    def name(self, fighter: str | None) -> str:
        """Return the name to show for an id. It is safe for one that is hidden or gone, and for the GM or a side."""
        if fighter in ("players", "opposition"):
            return f"the {fighter}"
        if fighter == ids.GM:
            return "the GM"
        if fighter is None or fighter == UNSEEN or fighter in self.secrets:
            return "someone unseen"
        if self._present and fighter in self._present.secrets:  # and may have been renamed since
            hidden_at = self._present._past.hidden_at.get(fighter, ())
            known = [each.name for each in self.view.find("named", fighter) if ids.place(each.id) < hidden_at]
            return known[-1] if known else "someone unseen"
        present = self.view.state.fighter(fighter)
        return present.name if present else self.view.last_name(fighter)

    def seat_name(self, seat_id: SeatId, seq: int | None = None) -> str:
        """Return the name to show for a seat: as it is now, or as it was when it wrote the record at `seq`."""
        seat = self.view.seat_at(seat_id, self.view.moment.seq if seq is None else seq)
        if seat is None:
            return "a seat"
        if seat.name or seat.gm:
            return seat.name or "a GM"
        lens = self if seq is None else self.at(ids.action_at(seq))
        return f"{lens.name(seat.fighters[0])}’s player" if seat.fighters else "a spectator"
