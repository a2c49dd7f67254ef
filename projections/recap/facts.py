"""Gather the facts of one segment of the story, in one pass through a lens.

Each fact is taken from the state at its own time. The rest of the recap reads these facts, and never the story.
"""

from collections import defaultdict
from itertools import groupby

from events import ids
from events.base import StoryEvent
from events.ids import ActionId, FighterId, RollId
from events.story.attacks import AttackDeclared, DamageRolled, HitDeclared
from events.story.base import FighterEvent, RollEvent
from events.story.encounter import EncounterClosed, EncounterJudged
from events.story.notes import Narrated
from events.story.rolls import AspectInvoked, RollMade
from events.story.roster import FighterEntered, StatusChanged
from events.story.secrets import SecretRevealed
from events.story.tasks import TaskBegun
from events.story.turns import ExchangeBegan
from events.values import Dice, Side
from projections.history import encounters, story
from projections.history.story import Step
from projections.lens.visibility import Lens, VisibleAction
from projections.open_rolls import OpenSkillRoll
from projections.recap.absorb_capacity import CapacityTracker
from projections.recap.action_context import OUTSIDE_FIGHT, ActionContext
from projections.recap.fate_point_totals import FatePointTotals
from projections.recap.model import ListedRoll, Standing
from projections.recap.participants import Participants
from projections.recap.roll_summaries import InvokeEffect, RollSummary
from projections.recap.taken_consequences import TakenConsequences
from projections.state import EMPTY, EncounterSummary, Fighter, State
from projections.timeline.narration import credited, players_request
from rules.stress import STANDARD_TRACKS

Entry = RollSummary | StoryEvent

_OPENINGS = (AttackDeclared, HitDeclared, TaskBegun)
_ENDS_AN_EXCHANGE = (ExchangeBegan, EncounterClosed)


class Facts:
    """The rolls, participants, consequences and other events of one segment."""

    def __init__(self, lens: Lens, encounter: EncounterSummary | None, session: int, steps: list[Step]) -> None:
        self.encounter, self.session = encounter, session
        self.lens = lens.at(steps[0].action.id)  # gives names as they were known in this segment
        self.participants = Participants()
        self.fate_points = FatePointTotals()
        self.consequences = TakenConsequences()
        self.capacity = CapacityTracker()
        self.roll_summaries: list[RollSummary] = []
        self.entries: dict[int, list[Entry]] = defaultdict(list)  # what there is to tell, by exchange
        self.standings: dict[FighterId, list[Standing]] = defaultdict(list)
        self.sides: dict[FighterId, Side] = {}  # of all who took part in anything, as they were last seen
        self.events: list[tuple[StoryEvent, Side | None]] = []  # outside rolls; a FighterEvent has its side
        self.narration: dict[str, str] = {}  # each note as it is read, with its author
        self.by_players: set[str] = set()  # the notes that no GM wrote
        self.judged: EncounterJudged | None = None
        self.unseen_attacks = False  # there were attacks of which this lens shows nothing
        self.unseen_ally = False  # a hidden ally was still standing at the end
        self.exchanges = 0
        self.last = EMPTY  # the last state of the fight, before closing clears it
        self.hidden_fighters: frozenset[str] = frozenset()  # hidden from the players at that time
        self.vanished: list[tuple[Fighter, State]] = []  # hidden since the close, as they were last seen
        self.joined: dict[FighterId, State] = {}  # the state as each new player character joined
        self._open: dict[RollId, RollSummary] = {}
        self._rolls: list[tuple[ListedRoll, list[RollSummary]]] = []
        self._step_lens = self.lens  # the lens for the current step
        self.begin = self.lens.state(story.state_after(steps[0].previous))
        for step, before, after in encounters.walk(steps):
            self._step(lens, step, before, after)
        self.open = after.fight is not None
        if self.open:
            self._end_exchange(after)
            self.participants.note_rolls(list(self._open.values()))
        self.end = self._step_lens.state(after)
        self.roll_summaries = [summary for summary in self.roll_summaries if not summary.cancelled]
        self.rolls = [roll for roll, served in self._rolls if not (served and all(each.cancelled for each in served))]

    def _step(self, lens: Lens, step: Step, before: State, after: State) -> None:
        action = step.action
        earlier, self._step_lens = self._step_lens, lens.at(action.id)
        if earlier is not self._step_lens and not before.fight:
            known = earlier.state(before)
            self.vanished += [(each, known) for key, each in known.fighters.items() if key in self._step_lens.secrets]
        if before.fight and any(type(event) in _ENDS_AN_EXCHANGE for event in action.events):
            self._end_exchange(before)
        if seen := lens.action(action):
            self._read(seen, before, after)
            if len(after.fighters) > len(before.fighters):
                self._note_new_characters(before, after)
        elif action.command.do in ("attack", "hit"):
            self.unseen_attacks = True

    def _note_new_characters(self, before: State, after: State) -> None:
        if new := [key for key, each in after.fighters.items() if each.role == "pc" and key not in before.fighters]:
            self.joined |= dict.fromkeys(new, self._step_lens.state(after))

    def _end_exchange(self, state: State) -> None:
        assert state.fight
        self.last = self._step_lens.state(state)
        self.exchanges, self.hidden_fighters = state.fight.exchange, state.hidden
        allies = (each.id for each in state.lineup if each.side == "players" and each.active and each.combatant)
        self.unseen_ally = not self._step_lens.secrets.isdisjoint(allies)
        for each in self.last.lineup:
            self.sides[each.id] = each.side
            if each.role == "hazard":
                continue  # it has no tracks to chart
            tracks = {name: str(each.tracks[name]) for name in STANDARD_TRACKS if name in each.tracks}
            wounds, size = len(self.last.consequences(each.id)), each.members if each.nameless else None
            self.standings[each.id].append(Standing(self.exchanges, each.status, tracks, wounds, size))

    def _read(self, seen: VisibleAction, before: State, after: State) -> None:
        exchange = (before.fight or after.fight).exchange if after.fight else OUTSIDE_FIGHT
        for event in seen.events:
            for role in ("fighter", "by", "target"):  # on any kind of event
                if who := after.fighter(getattr(event, role, None)):
                    self.sides[who.id] = who.side
            if isinstance(event, _OPENINGS):
                self._open[event.roll] = RollSummary(event, exchange, seen.id)
                self.roll_summaries.append(self._open[event.roll])
                self.entries[exchange].append(self._open[event.roll])
        rolls = dict.fromkeys(event.roll for event in seen.events if isinstance(event, RollEvent))
        summaries = [self._open[roll] for roll in rolls if roll in self._open]
        context = ActionContext(seen, self._step_lens, before, after, exchange, summaries)
        for summary in summaries:
            self._update_summary(context, summary)
        if not rolls:
            self._note_events(context)
        for event in seen.events:
            if isinstance(event, AspectInvoked):
                self._note_invoke(context, event)
            if isinstance(event, RollMade | AspectInvoked | DamageRolled) and event.dice:
                self._note_dice(context, event, event.dice)
        self.participants.read(context)
        self.fate_points.read(context)
        self.consequences.read(context, begun=bool(self.roll_summaries))
        self.capacity.read(context, begun=bool(self.roll_summaries))
        for summary in summaries:
            if summary.ended:
                del self._open[summary.opening.roll]

    def _update_summary(self, context: ActionContext, summary: RollSummary) -> None:
        summary.add_events(context.seen.id, context.seen.events)
        by, target = context.fighter_before(summary.by), context.fighter_before(summary.target)
        if by:
            summary.by_side = by.side
        if target:
            summary.target_side, summary.members = target.side, target.members
            summary.had_shield = bool("shield" in target.tracks and target.tracks["shield"].free)
            part = self.participants.by_id.get(target.id)
            summary.mob_had_losses = part is None or part.head_count != target.members

    def _note_events(self, context: ActionContext) -> None:
        seen, exchange = context.seen, context.exchange
        for event in seen.events:
            about = context.after.fighter(event.fighter) if isinstance(event, FighterEvent) else None
            self.events.append((event, about.side if about else None))
            if isinstance(event, ExchangeBegan) and context.after.fight:
                exchange = context.after.fight.exchange
            elif isinstance(event, EncounterJudged):
                self.judged = event
            elif isinstance(event, Narrated):
                self.narration[event.note] = credited(self._step_lens, event, self._step_lens.name)
                if players_request(self.lens, event):
                    self.by_players.add(event.note)
            told = event.recapped if isinstance(event.recapped, bool) else seen.do in event.recapped
            if told and self._is_worth_telling(context, event):
                self.entries[exchange].append(event)

    def _is_worth_telling(self, context: ActionContext, event: StoryEvent) -> bool:
        if isinstance(event, StatusChanged):
            return event.status != context.before.fighters[event.fighter].status
        if isinstance(event, FighterEntered):
            # The opening names all who came before the first roll. Someone hidden arrives when they are revealed.
            return bool(self.roll_summaries) and (event.fighter not in context.after.hidden or self.lens.seat.gm)
        if isinstance(event, SecretRevealed) and ids.is_fighter(event.subject):
            return context.after.is_fighting(event.subject) or not context.after.fight
        return True

    def arrivals_with(self, first: FighterEntered) -> list[FighterId]:
        """Return the fighters who arrive together on one side, or none unless this event is the first arrival."""
        for entries in self.entries.values():
            for _, run in groupby(entries, lambda each: isinstance(each, FighterEntered) and self.sides[each.fighter]):
                if (together := list(run))[0] is first:
                    return [each.fighter for each in together if isinstance(each, FighterEntered)]
        return []

    def _note_invoke(self, context: ActionContext, event: AspectInvoked) -> None:
        """Record an invoke's effect on each roll that it reaches, since an attack may have several targets."""
        for roll in context.after.rolls_opened_with(event.roll):
            summary, then = self._open.get(roll.id), context.before.open_rolls[roll.id]
            assert isinstance(roll, OpenSkillRoll) and isinstance(then, OpenSkillRoll)
            gain = (roll.effort or 0) - (then.effort or 0) + (roll.opposition or 0) - (then.opposition or 0)
            if summary and (gain or roll.id == event.roll):
                summary.invoke_effects.append(InvokeEffect(event, gain, then.shifts, roll.shifts))

    def _note_dice(self, context: ActionContext, event: RollMade | AspectInvoked | DamageRolled, dice: Dice) -> None:
        """Record a throw of dice. Those of an attack on several targets count unless all of its rolls are cancelled."""
        shared = not isinstance(event, DamageRolled) and event.role == "action"
        opener: ActionId = ids.opener(event.roll)
        served = [
            each for key, each in self._open.items() if (ids.opener(key) == opener if shared else key == event.roll)
        ]
        skill, bonus = "", None
        if isinstance(event, DamageRolled):
            who, purpose = event.target, "damage"
        elif isinstance(event, AspectInvoked):
            who, purpose = event.fighter, "reroll"
        else:
            who, skill, bonus, task = event.fighter, event.skill, event.bonus, served[0].task if served else None
            purpose = "defense" if event.role == "defense" else task.task if task else "attack"
        throws, roller = self.lens.view.history.throws, context.after.fighter(who)
        server = all(throws.at(record).server for record in dice.records)
        listed = ListedRoll(
            self.encounter.name if self.encounter else "", context.exchange or None, context.seen.id, who,
            self.lens.name(who), purpose, skill, dice.count, dice.faces, dice.total, bonus,
            "server" if server else "table", roller.side if roller else None,
        )  # fmt: skip
        self._rolls.append((listed, served))
