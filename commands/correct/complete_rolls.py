"""Retelling so that the fight goes as it would have gone: a roll is finished in its own place, and turns stay put."""

from msgspec.structs import replace

from commands.correct.edits import belongs_to, next_insertion
from commands.correct.hiding import LostHidings
from commands.correct.patches import Conflict
from commands.correct.redecide import Redecider
from commands.correct.turns import KeptTurns
from commands.request.binding import bind
from events import ids
from events.commands.base import StoryCommand
from events.commands.corrections import Restore
from events.commands.harm import Absorb
from events.commands.rolls import Defend, Resolve
from events.commands.story import FollowUp
from events.ids import ActionId, AspectId, RollId
from events.story.aspects import AspectCreated, AspectReworded
from events.story.harm import ConsequenceTaken
from events.story.roster import StatusChanged
from events.story.secrets import SecretRevealed
from projections.history.story import Action
from projections.open_rolls import OpenRoll, OpenTask, Stage
from projections.queries.attacks import may_trade
from projections.queries.harm import has_choice
from projections.queries.rolls import is_stranded
from projections.state import State
from rules.editions import EDITIONS, Edition
from rules.options import RulesVersion

_STAGES: tuple[Stage, ...] = ("defend", "resolve", "absorb")


class RollCompleter(Redecider):
    def run(self) -> None:
        self._new_ids: dict[str, AspectId] = {}
        self._turns = KeptTurns(self)
        self._answers = {roll: list(commands) for roll, commands in self.command.then.items()}
        self._moved_knockouts: set[RollId] = set()
        self._anchor = self.previous or self.subject  # behind which the next added step goes
        keeps_secrets = EDITIONS[self.draft.rules].struck_hiding_keeps_what_was_written
        lost = LostHidings(self.view, self.anchor if keeps_secrets and isinstance(self.command, Restore) else None)
        ends = {belongs_to(command) or key: key for key, command in self.script.items()}
        for key, command in self.script.items():
            old = self.view.latest(key) if keeps_secrets else None
            for hide in lost.needed_before(old, self.state) if old and key not in self.dropped else ():
                self._anchor = next_insertion(self.view, self._anchor)
                self.decide(self._anchor, hide, True, self.rules_of(key))
            if old and self._showed_old_wording(old):
                self.keep(key, None)
            else:
                self._step(key, self._reworded(command))
            if old:
                lost.note(old, key in self.dropped, self.state)
            if key == self.subject:
                self._note_rewording()
            self._anchor = key
            if ends[opener := belongs_to(command) or key] == key:
                for roll in self.state.rolls_opened_with(ids.roll(opener)):
                    if not self._is_live(roll.id):
                        self._carry(roll.id, self.rules_of(key))

    def _note_rewording(self) -> None:
        """A sheet's aspect has its id from its text. As many gone as there are new ones were reworded, in order."""
        change = next((each for each in self.changes if each.action == self.subject), None)
        if change and change.old and change.new:
            old, new = (
                [each.aspect for each in version.events if isinstance(each, AspectCreated | AspectReworded)]
                for version in (change.old, change.new)
            )
            gone, come = [each for each in old if each not in new], [each for each in new if each not in old]
            self._new_ids = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}

    def _showed_old_wording(self, old: Action) -> bool:
        """An aspect that was shown apart from its hidden sheet is covered again once it reads otherwise."""
        shown = (each.subject for each in old.events if isinstance(each, SecretRevealed) and each.apart)
        return any(each in self._new_ids for each in shown)

    def _reworded(self, command: StoryCommand) -> StoryCommand:
        new = self._new_ids.get(getattr(command, "aspect", None) or "")
        return replace(command, aspect=new) if new else command

    def _is_live(self, roll: RollId) -> bool:
        """Whether it is open on the table now, and so is the table's to finish."""
        live = self.view.state.open_rolls
        if roll in live or roll in self._answers:
            return roll not in self._answers
        stepped = any(getattr(command, "attack", None) == roll for command in self.script.values())
        return not stepped and bool(self.view.state.rolls_opened_with(roll))

    def _step(self, key: ActionId, command: StoryCommand) -> None:
        if key == self.subject or key in self.dropped:
            self.retell(key, command)
        elif isinstance(command, FollowUp) and command.attack:
            self._follow_up(key, command, command.attack)
        elif key in self.command.replace or not self._turns.retell(key, command):
            self.retell(key, command)

    def _follow_up(self, key: ActionId, command: StoryCommand, roll: RollId) -> None:
        needs = next((stage for stage in _STAGES if stage == command.do), None)
        if needs and key not in self.command.replace:
            self._carry(roll, self.rules_of(key), until=needs)
        now = self.state.open_rolls.get(roll)
        # Its roll has ended sooner, or has had this step by now. In a conflict, it waits for that to be settled.
        spent = now is None or (needs and now.stage != needs) or self.troubled(ids.opener(roll))
        if spent and (now is None or key not in self.command.replace):
            self.keep(key, None)
        elif now and isinstance(command, Absorb) and key not in self.command.replace:
            self._absorb(key, command, now)
        else:
            self.retell(key, command)

    def _absorb(self, key: ActionId, command: Absorb, roll: OpenRoll) -> None:
        """What one fighter chose does not bind another, to whom the hit has moved."""
        old, target, rules = self.view.latest(key), self.state.fighter(roll.target), self.rules_of(key)
        harm = [each for each in (old.events if old else ()) if isinstance(each, StatusChanged | ConsequenceTaken)]
        afresh = EDITIONS[self.draft.rules].moved_hits_are_absorbed_afresh
        if not (afresh and target and harm and harm[0].fighter != target.id):
            self.retell(key, command)
        elif target.nameless:
            self.retell(key, Absorb(attack=roll.id))
        elif command.taken_out or (not command.consequences and _choice(self.state, roll, EDITIONS[rules], False)):
            self._moved_knockouts.add(roll.id)
            self.keep(key, None)
        elif self.decide(key, command, False, rules) and command.consequences:
            self.moved.append(key)

    def _answer(self, roll: OpenRoll) -> FollowUp | None:
        """An answer waits for its own stage, so the steps that need no choice may be left out."""
        answers = self._answers.get(roll.id, [])
        fitting = (
            at for at, each in enumerate(answers) if each.do == roll.stage or (at == 0 and each.do not in _STAGES)
        )
        return next((answers.pop(at) for at in fitting), None)

    def _carry(self, roll_id: RollId, rules: RulesVersion, until: Stage | None = None) -> None:
        """Add the steps that bring a roll to this stage, or to its end."""
        while (roll := self.state.open_rolls.get(roll_id)) and not self.troubled(ids.opener(roll_id)):
            if until and _STAGES.index(roll.stage) >= _STAGES.index(until):
                return
            key = next_insertion(self.view, self._anchor)
            if answer := self._answer(roll):
                command = bind(self.state, replace(answer, attack=roll_id), rules=EDITIONS[self.draft.rules])
                self.stored["then"][roll_id] = (*self.stored["then"].get(roll_id, ()), command)
            elif choice := _choice(self.state, roll, EDITIONS[rules], roll_id in self._moved_knockouts):
                usual = _usual(roll)
                self.conflicts.append(Conflict(ids.opener(roll_id), choice, usual, self.state, rules, roll=roll_id))
                return
            else:
                command = _usual(roll)
            if not self.decide(key, command, True, rules):
                if not self.conflicts[-1].dice:
                    self.conflicts[-1] = replace(self.conflicts[-1], action=ids.opener(roll_id), roll=roll_id)
                return
            self._anchor = key


def _usual(roll: OpenRoll) -> Defend | Resolve | Absorb:
    kinds: dict[Stage, type[Defend | Resolve | Absorb]] = {"defend": Defend, "resolve": Resolve, "absorb": Absorb}
    return kinds[roll.stage](attack=roll.id)


def _choice(state: State, roll: OpenRoll, rules: Edition, was_knockout: bool) -> str | None:
    """What someone has to decide before the roll can go on."""
    target = state.fighter(roll.target)
    if is_stranded(state, roll) and target:
        return f"{target.name} is out of the fight by then, so this roll can only be cancelled."
    if roll.stage == "defend" and target:
        return f"{target.name} has to defend."
    if roll.stage == "resolve":
        return "A hit with style: a shift can be traded for a boost." if may_trade(roll) else None
    if target and not isinstance(roll, OpenTask) and (was_knockout or has_choice(state, roll, rules)):
        return f"{target.name} has to choose how to absorb {roll.damage} damage."
    return None
