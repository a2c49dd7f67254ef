"""One pass over a stretch of the story, through a lens. Nothing later in the recap sees the story itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from events import ids
from events.base import StoryEvent
from events.ids import ActionId, FighterId, RollId
from events.story.attacks import AttackDeclared, DamageRolled, HitDeclared
from events.story.base import RollEvent
from events.story.encounter import EncounterClosed
from events.story.points import Compelled, PointsChanged, PoolChanged
from events.story.rolls import AspectInvoked, RollMade
from events.story.roster import FighterEntered, StatusChanged
from events.story.stunts import StuntUsed
from events.story.tasks import TaskBegun
from events.story.turns import ExchangeBegan
from events.values import Dice, Side
from projections.history import chapters
from projections.history.story import Step
from projections.lens.visibility import Lens, Seen
from projections.open_rolls import Rolled
from projections.queries.harm import reserve
from projections.recap.bouts import Bout
from projections.recap.model import ListedRoll, Standing
from projections.recap.reserves import Sample
from projections.state import EMPTY, Chapter, Fighter, State
from rules.stress import STANDARD_TRACKS

Beat = Bout | StoryEvent

AFTER = 0  # in place of an exchange, for whatever happens outside a fight

_OPENINGS = (AttackDeclared, HitDeclared, TaskBegun)


def _from_pool(seen: Seen, bouts: list[Bout]) -> Iterator[PointsChanged]:
    """What a foe takes from the GM's pool, or adds to it, counts as that foe's."""
    payers = [event.fighter for event in seen.events if isinstance(event, AspectInvoked | Compelled)]
    for bout in bouts:
        if bout.cancelled:
            # The defense always gets its points back; an attack on several targets may not.
            paid = [each for each in bout.invoked("defense") + bout.invoked("action") if each.paid == "pool"]
            payers = [each.fighter for each in paid]
    changes = (event for event in seen.events if isinstance(event, PoolChanged) and event.why != "stunt")
    for used, paid_for in pairwise(seen.events):
        if isinstance(used, StuntUsed) and isinstance(paid_for, PoolChanged):
            yield PointsChanged(used.fighter, paid_for.delta, "stunt")
    for payer, change in zip(payers, changes, strict=False):
        yield PointsChanged(payer, change.delta, change.why)


class Account:
    def __init__(self, lens: Lens, chapter: Chapter | None, session: int, steps: list[Step]) -> None:
        self.chapter, self.session = chapter, session
        self.lens = lens.at(steps[0].action.id) if steps else lens  # for names, as they were known in this stretch
        self.cast: dict[FighterId, Fighter] = {}  # everyone who fought, as they were last seen in the fight
        self.known: dict[FighterId, Fighter] = {}  # and whoever else took part in anything
        self.mobs: dict[FighterId, int] = {}  # the greatest size of each
        self.bouts: list[Bout] = []
        self.beats: dict[int, list[Beat]] = defaultdict(list)
        self.samples: list[Sample] = []
        self.standings: dict[FighterId, list[Standing]] = defaultdict(list)
        self.rolls: list[ListedRoll] = []
        self.events: list[StoryEvent] = []
        self.exchanges = 0
        self.last = EMPTY  # the last state of the fight, before closing clears it
        self._open: dict[RollId, Bout] = {}
        self._fallen: Counter[FighterId] = Counter()
        self._there = self.lens  # for the step in hand
        self.vanished: list[tuple[Fighter, State]] = []  # hidden since the close, as they were last seen
        after = EMPTY
        for step, before, after in chapters.walk(steps):
            earlier, self._there = self._there, lens.at(step.action.id)
            if earlier is not self._there and not before.fight:
                known = earlier.state(before)
                gone = (each for key, each in known.fighters.items() if key in self._there.secrets)
                self.vanished += [(each, known) for each in gone]
            if before.fight and any(isinstance(e, ExchangeBegan | EncounterClosed) for e in step.action.events):
                self._end_exchange(before)
            if seen := lens.action(step.action):
                self._read(seen, before, after)
        self.open = after.fight is not None
        if self.open:
            self._end_exchange(after)
        self.end = self._there.state(after)
        self.bouts = [bout for bout in self.bouts if not bout.cancelled]

    def standing(self, side: Side) -> list[Fighter]:
        return [each for each in self.last.lineup if each.side == side and each.active and each.combatant]

    @property
    def winner(self) -> Side | None:
        """The side left alone on the field, if both were there."""
        sides = {each.side for each in self.cast.values() if each.combatant}
        left = [side for side in sides if self.standing(side)]
        return left[0] if len(sides) == 2 and len(left) == 1 else None

    def _end_exchange(self, state: State) -> None:
        assert state.fight
        self.last, self.exchanges = self._there.state(state), state.fight.exchange
        for each in self.last.lineup:
            self.cast[each.id] = self.known[each.id] = each
            tracks = {name: str(each.tracks[name]) for name in STANDARD_TRACKS if name in each.tracks}
            wounds, size = len(self.last.consequences(each.id)), each.members if each.nameless else None
            self.standings[each.id].append(Standing(self.exchanges, each.status, tracks, wounds, size))

    def _read(self, seen: Seen, before: State, after: State) -> None:
        exchange = (before.fight or after.fight).exchange if after.fight else AFTER
        self.events += seen.events
        for event in seen.events:
            for role in ("fighter", "by", "target"):
                if (who := getattr(event, role, None)) not in self.known and who in after.fighters:
                    self.known[who] = after.fighters[who]
            if isinstance(event, _OPENINGS):
                self._open[event.roll] = Bout(event, exchange, seen.id)
                self.bouts.append(self._open[event.roll])
                self.beats[exchange].append(self._open[event.roll])
        rolls = dict.fromkeys(event.roll for event in seen.events if isinstance(event, RollEvent))
        bouts = [self._open[roll] for roll in rolls if roll in self._open]
        for bout in bouts:
            bout.take(seen.id, seen.events)
            self._fallen[bout.victim] += bout.fallen if bout.ended else 0
        if not rolls:
            self._note(seen, exchange, before, after)
        self.events += _from_pool(seen, bouts)
        for event in seen.events:
            if isinstance(event, AspectInvoked):
                self._invoked(event, before, after)
            if isinstance(event, RollMade | AspectInvoked | DamageRolled) and event.dice:
                self._rolled(event, event.dice, seen.id, exchange)
        if after.fight and any(event.moves_reserves for event in seen.events):
            self._sample(seen.id, exchange, self._there.state(after), bouts[0] if bouts else None)
        for bout in bouts:
            if bout.ended:
                del self._open[bout.opening.roll]

    def _note(self, seen: Seen, exchange: int, before: State, after: State) -> None:
        for event in seen.events:
            if isinstance(event, ExchangeBegan) and after.fight:
                exchange = after.fight.exchange
            if isinstance(event, StatusChanged) and event.status == before.fighters[event.fighter].status:
                continue
            told = event.recapped if isinstance(event.recapped, bool) else seen.do in event.recapped
            # Those who are there before the first roll are the cast, not arrivals.
            if told and (self.bouts or not isinstance(event, FighterEntered)):
                self.beats[exchange].append(event)

    def _invoked(self, event: AspectInvoked, before: State, after: State) -> None:
        """An invoke on an attack may reach several targets."""
        for now in after.sharing(event.roll):
            bout, then = self._open.get(now.id), before.open_rolls[now.id]
            assert isinstance(now, Rolled) and isinstance(then, Rolled)
            gain = (now.effort or 0) - (then.effort or 0) + (now.opposition or 0) - (then.opposition or 0)
            if bout and (gain or now.id == event.roll):
                bout.invokes.append(event)
                bout.gained[event.role] += gain

    def _rolled(
        self, event: RollMade | AspectInvoked | DamageRolled, dice: Dice, action: ActionId, exchange: int
    ) -> None:
        skill, bonus = "", None
        if isinstance(event, DamageRolled):
            who, purpose = event.target, "damage"
        elif isinstance(event, AspectInvoked):
            who, purpose = event.fighter, "reroll"
        else:
            bout = self._open.get(ids.roll(ids.opener(event.roll)))
            who, skill, bonus = event.fighter, event.skill, event.bonus
            purpose = "defense" if event.role == "defense" else bout.task.task if bout and bout.task else "attack"
        throws = self.lens.table.history.throws.by_seq
        server = all(throws[record].server for record in dice.records)
        self.rolls.append(
            ListedRoll(
                self.chapter.name if self.chapter else "", exchange or None, action, who, self.lens.name(who),
                purpose, skill, dice.count, dice.faces, dice.total, bonus, "server" if server else "table",
            )
        )  # fmt: skip

    def _sample(self, action: ActionId, exchange: int, state: State, bout: Bout | None) -> None:
        assert state.fight
        left: dict[Side, int] = {"players": 0, "opposition": 0}
        whole = dict(left)
        for each in state.lineup:
            self.cast[each.id] = self.known[each.id] = each
            if not each.combatant:
                continue
            if each.nameless:
                self.mobs[each.id] = max(each.members, self.mobs.get(each.id, 0))
            now, unhurt = reserve(state, each, state.fight.conflict, self._fallen[each.id])
            left[each.side] += now
            whole[each.side] += unhurt
            if bout and bout.damage and bout.target == each.id and each.active and not each.nameless:
                bout.left = reserve(state, each, "mental" if bout.mental else "physical")
        if not self.bouts:
            self.samples.clear()  # the fight starts from the last of the setting up
        if not self.samples or self.samples[-1].left != left:
            self.samples.append(Sample(action, exchange, left, whole, bout))
