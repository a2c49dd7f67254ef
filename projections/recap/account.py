"""One pass over a stretch of the story, through a lens. Each fact is taken from the state at its own time.

Nothing later in the recap sees the story itself.
"""

from collections import defaultdict
from itertools import groupby

from events import ids
from events.base import StoryEvent
from events.ids import ActionId, FighterId, RollId
from events.story.attacks import AttackDeclared, DamageRolled, HitDeclared
from events.story.base import RollEvent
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
from projections.lens.visibility import Lens, Seen
from projections.open_rolls import Rolled
from projections.recap.cast import Cast
from projections.recap.fate_point_totals import Purse
from projections.recap.model import ListedRoll, Standing
from projections.recap.passing import AFTER, Passing
from projections.recap.reserves import Reserves
from projections.recap.roll_summaries import Bout, Swing
from projections.recap.wounds import Wounds
from projections.state import EMPTY, EncounterSummary, Fighter, State
from rules.stress import STANDARD_TRACKS

Beat = Bout | StoryEvent

_OPENINGS = (AttackDeclared, HitDeclared, TaskBegun)
_ENDS_AN_EXCHANGE = (ExchangeBegan, EncounterClosed)


class Account:
    def __init__(self, lens: Lens, chapter: EncounterSummary | None, session: int, steps: list[Step]) -> None:
        self.chapter, self.session = chapter, session
        self.lens = lens.at(steps[0].action.id)  # for names, as they were known in this stretch
        self.cast, self.purse, self.wounds, self.reserves = Cast(), Purse(), Wounds(), Reserves()
        self.bouts: list[Bout] = []
        self.beats: dict[int, list[Beat]] = defaultdict(list)
        self.standings: dict[FighterId, list[Standing]] = defaultdict(list)
        self.sides: dict[FighterId, Side] = {}  # of all who took part in anything, as they were last seen
        self.events: list[tuple[StoryEvent, Side | None]] = []  # outside rolls, with the side of their fighter
        self.by_players: set[str] = set()  # the notes that no GM wrote
        self.judged: EncounterJudged | None = None
        self.unseen_blows = False  # some were struck of which this lens shows nothing
        self.unseen_ally = False  # was still standing at the end
        self.exchanges = 0
        self.last = EMPTY  # the last state of the fight, before closing clears it
        self.lurking: frozenset[str] = frozenset()  # hidden from the table at that time
        self.vanished: list[tuple[Fighter, State]] = []  # hidden since the close, as they were last seen
        self.joined: dict[FighterId, State] = {}  # as things were when each new player character came
        self._open: dict[RollId, Bout] = {}
        self._rolls: list[tuple[ListedRoll, list[Bout]]] = []
        self._there = self.lens  # for the step in hand
        self.begin = self.lens.state(story.state_after(steps[0].previous))
        for step, before, after in encounters.walk(steps):
            self._step(lens, step, before, after)
        self.open = after.fight is not None
        if self.open:
            self._end_exchange(after)
            self.cast.credit(list(self._open.values()))
        self.end = self._there.state(after)
        self.bouts = [bout for bout in self.bouts if not bout.cancelled]
        self.rolls = [roll for roll, served in self._rolls if not (served and all(each.cancelled for each in served))]

    def _step(self, lens: Lens, step: Step, before: State, after: State) -> None:
        action = step.action
        earlier, self._there = self._there, lens.at(action.id)
        if earlier is not self._there and not before.fight:
            known = earlier.state(before)
            self.vanished += [(each, known) for key, each in known.fighters.items() if key in self._there.secrets]
        if before.fight and any(type(event) in _ENDS_AN_EXCHANGE for event in action.events):
            self._end_exchange(before)
        if seen := lens.action(action):
            self._read(seen, before, after)
            if len(after.fighters) > len(before.fighters):
                self._welcome(before, after)
        elif action.command.do in ("attack", "hit"):
            self.unseen_blows = True

    def _welcome(self, before: State, after: State) -> None:
        if new := [key for key, each in after.fighters.items() if each.role == "pc" and key not in before.fighters]:
            self.joined |= dict.fromkeys(new, self._there.state(after))

    def _end_exchange(self, state: State) -> None:
        assert state.fight
        self.last, self.exchanges, self.lurking = self._there.state(state), state.fight.exchange, state.hidden
        allies = (each.id for each in state.lineup if each.side == "players" and each.active and each.combatant)
        self.unseen_ally = not self._there.secrets.isdisjoint(allies)
        for each in self.last.lineup:
            self.sides[each.id] = each.side
            if each.role == "hazard":
                continue  # it has no tracks to chart
            tracks = {name: str(each.tracks[name]) for name in STANDARD_TRACKS if name in each.tracks}
            wounds, size = len(self.last.consequences(each.id)), each.members if each.nameless else None
            self.standings[each.id].append(Standing(self.exchanges, each.status, tracks, wounds, size))

    def _read(self, seen: Seen, before: State, after: State) -> None:
        exchange = (before.fight or after.fight).exchange if after.fight else AFTER
        for event in seen.events:
            for role in ("fighter", "by", "target"):
                if who := after.fighter(getattr(event, role, None)):
                    self.sides[who.id] = who.side
            if isinstance(event, _OPENINGS):
                self._open[event.roll] = Bout(event, exchange, seen.id)
                self.bouts.append(self._open[event.roll])
                self.beats[exchange].append(self._open[event.roll])
        rolls = dict.fromkeys(event.roll for event in seen.events if isinstance(event, RollEvent))
        bouts = [self._open[roll] for roll in rolls if roll in self._open]
        now = Passing(seen, self._there, before, after, exchange, bouts)
        for bout in bouts:
            self._move(now, bout)
        if not rolls:
            self._note(now)
        for event in seen.events:
            if isinstance(event, AspectInvoked):
                self._invoked(now, event)
            if isinstance(event, RollMade | AspectInvoked | DamageRolled) and event.dice:
                self._rolled(now, event, event.dice)
        self.cast.read(now)
        self.purse.read(now)
        self.wounds.read(now, begun=bool(self.bouts))
        self.reserves.read(now, begun=bool(self.bouts))
        for bout in bouts:
            if bout.ended:
                del self._open[bout.opening.roll]

    def _move(self, now: Passing, bout: Bout) -> None:
        bout.take(now.seen.id, now.seen.events)
        by, target = now.was(bout.by), now.was(bout.target)
        bout.by_side, bout.target_side = by.side if by else bout.by_side, target.side if target else bout.target_side
        if target:
            bout.members, bout.had_shield = (
                target.members,
                bool("shield" in target.tracks and target.tracks["shield"].free),
            )
            part = self.cast.parts.get(target.id)
            bout.thinned = part is None or part.heads != target.members

    def _note(self, now: Passing) -> None:
        seen, exchange = now.seen, now.exchange
        for event in seen.events:
            about = now.after.fighter(getattr(event, "fighter", None))
            self.events.append((event, about.side if about else None))
            if isinstance(event, ExchangeBegan) and now.after.fight:
                exchange = now.after.fight.exchange
            elif isinstance(event, EncounterJudged):
                self.judged = event
            elif isinstance(event, Narrated) and not getattr(self.lens.view.seat_at(seen.by, seen.seq), "gm", False):
                self.by_players.add(event.note)
            told = event.recapped if isinstance(event.recapped, bool) else seen.do in event.recapped
            if told and self._is_news(now, event):
                self.beats[exchange].append(event)

    def _is_news(self, now: Passing, event: StoryEvent) -> bool:
        if isinstance(event, StatusChanged):
            return event.status != now.before.fighters[event.fighter].status
        if isinstance(event, FighterEntered):
            # Those who are there before the first roll are the cast. Someone hidden arrives when they are revealed.
            return bool(self.bouts) and (event.fighter not in now.after.hidden or self.lens.seat.gm)
        if isinstance(event, SecretRevealed) and ids.is_fighter(event.subject):
            return now.after.is_fighting(event.subject) or not now.after.fight
        return True

    def led_in_by(self, first: FighterEntered) -> list[FighterId]:
        """Those who arrive together, on one side, if this is the first of them."""
        for beats in self.beats.values():
            for _, run in groupby(beats, lambda each: isinstance(each, FighterEntered) and self.sides[each.fighter]):
                if (together := list(run))[0] is first:
                    return [each.fighter for each in together if isinstance(each, FighterEntered)]
        return []

    def _invoked(self, now: Passing, event: AspectInvoked) -> None:
        """An invoke on an attack may reach several targets."""
        for roll in now.after.sharing(event.roll):
            bout, then = self._open.get(roll.id), now.before.open_rolls[roll.id]
            assert isinstance(roll, Rolled) and isinstance(then, Rolled)
            gain = (roll.effort or 0) - (then.effort or 0) + (roll.opposition or 0) - (then.opposition or 0)
            if bout and (gain or roll.id == event.roll):
                bout.swings.append(Swing(event, gain, then.shifts, roll.shifts))

    def _rolled(self, now: Passing, event: RollMade | AspectInvoked | DamageRolled, dice: Dice) -> None:
        """The dice of an attack on several targets count while any of those stands."""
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
        throws, roller = self.lens.view.history.throws, now.after.fighter(who)
        server = all(throws.at(record).server for record in dice.records)
        listed = ListedRoll(
            self.chapter.name if self.chapter else "", now.exchange or None, now.seen.id, who, self.lens.name(who),
            purpose, skill, dice.count, dice.faces, dice.total, bonus, "server" if server else "table",
            roller.side if roller else None,
        )  # fmt: skip
        self._rolls.append((listed, served))
