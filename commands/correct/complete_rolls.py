"""Deciding again so that the fight goes as it would have: a roll that a correction reopens is finished in its place."""

from msgspec.structs import replace

from commands.correct.kept_turns import KeptTurns
from commands.correct.lost_hidings import LostHidings
from commands.correct.patches import Conflict
from commands.correct.redecide import Redecider
from commands.correct.requested_edits import belongs_to, next_insertion
from commands.flow.runner import STAGES, RollRunner
from commands.flow.steps import Question, next_step
from commands.request.binding import bind
from events import ids
from events.commands.base import StoryCommand
from events.commands.corrections import Restore
from events.commands.harm import Absorb
from events.commands.rolls import Accept
from events.commands.story import FollowUp, NamesAspect, roll_of
from events.ids import ActionId, AspectId, RollId
from events.story.aspects import AspectCreated, AspectReworded
from events.story.harm import ConsequenceTaken
from events.story.rolls import RollAccepted
from events.story.roster import StatusChanged
from events.story.secrets import SecretRevealed
from projections.history.story import Action
from projections.open_rolls import OpenRoll, Stage
from projections.state import State
from rules.editions import EDITIONS
from rules.options import RulesVersion


class RollCompleter(Redecider):
    """It also keeps turns with those who took them, and secrets hidden."""

    def run(self) -> None:
        self._new_ids: dict[str, AspectId] = {}
        self._turns = KeptTurns(self)
        self.answers = {roll: list(commands) for roll, commands in self.command.then.items()}
        self.moved_knockouts: set[RollId] = set()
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
                        self._carry_on(roll.id, self.rules_of(key))

    def _note_rewording(self) -> None:
        """Pair the aspects that the correction removed from a sheet with those that it added, if they are as many.

        A sheet's aspect has its id from its text, so rewording it changes the id.
        """
        change = next((each for each in self.changes if each.action == self.subject), None)
        if change and change.old and change.new:
            old, new = (
                [each.aspect for each in version.events if isinstance(each, AspectCreated | AspectReworded)]
                for version in (change.old, change.new)
            )
            gone, come = [each for each in old if each not in new], [each for each in new if each not in old]
            self._new_ids = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}

    def _showed_old_wording(self, old: Action) -> bool:
        """Return whether this action revealed an aspect that is now reworded, and so is hidden with its sheet again."""
        shown = (each.subject for each in old.events if isinstance(each, SecretRevealed) and each.apart)
        return any(each in self._new_ids for each in shown)

    def _reworded(self, command: StoryCommand) -> StoryCommand:
        """Return the command with its aspect's new id, if the correction has reworded that aspect."""
        if isinstance(command, NamesAspect) and command.aspect in self._new_ids:
            return replace(command, aspect=self._new_ids[command.aspect])
        return command

    def _is_live(self, roll: RollId) -> bool:
        """Return whether a roll is open on the table now, and so is the table's to finish."""
        live = self.view.state.open_rolls
        if roll in live or roll in self.answers:
            return roll not in self.answers
        stepped = any(roll_of(command) == roll for command in self.script.values())
        return not stepped and bool(self.view.state.rolls_opened_with(roll))

    def _step(self, key: ActionId, command: StoryCommand) -> None:
        if key == self.subject or key in self.dropped:
            self.redecide(key, command)
        elif isinstance(command, FollowUp) and command.attack:
            self._follow_up(key, command, command.attack)
        elif key in self.command.replace or not self._turns.redecide(key, command):
            self.redecide(key, command)

    def _follow_up(self, key: ActionId, command: StoryCommand, roll: RollId) -> None:
        needs = next((stage for stage in STAGES if stage == command.do), None)
        if needs and key not in self.command.replace:
            self._carry_on(roll, self.rules_of(key), until=needs)
        now = self.state.open_rolls.get(roll)
        # Its roll has ended sooner, or has had this step by now. In a conflict, it waits for that to be settled.
        spent = now is None or (needs and now.stage != needs) or self.has_conflict(ids.opener(roll))
        if (isinstance(command, Accept) and not self._still_accepts(key, command, now)) or (
            spent and (now is None or key not in self.command.replace)
        ):
            self.keep(key, None)
        elif now and isinstance(command, Absorb) and key not in self.command.replace:
            self._absorb(key, command, now)
        else:
            self.redecide(key, command)

    def _still_accepts(self, key: ActionId, command: Accept, roll: OpenRoll | None) -> bool:
        """Return whether an `accept` still applies. On a roll that is open now, other totals ask the fighter again."""
        if roll is None or roll.kind == "hit" or roll.stage != "resolve":
            return False
        if command.by not in (roll.by, roll.defense and roll.defense.fighter):
            return False
        old = self.view.latest(key)
        same = RollAccepted(roll.id, command.by, roll.effort or 0, roll.opposition or 0)
        live = self.view.state.open_rolls.get(roll.id)
        return not (old and live and live.stage == "resolve") or same in old.events

    def _absorb(self, key: ActionId, command: Absorb, roll: OpenRoll) -> None:
        """Decide an absorption again. If the hit has moved to another fighter, the old choice does not bind them."""
        old, target, rules = self.view.latest(key), self.state.fighter(roll.target), self.rules_of(key)
        harm = [each for each in (old.events if old else ()) if isinstance(each, StatusChanged | ConsequenceTaken)]
        afresh = EDITIONS[self.draft.rules].moved_hits_are_absorbed_afresh
        if not (afresh and target and harm and harm[0].fighter != target.id):
            self.redecide(key, command)
        elif target.nameless:
            self.redecide(key, Absorb(attack=roll.id))
        elif command.taken_out or (
            not command.consequences and isinstance(next_step(self.state, roll, EDITIONS[rules]), Question)
        ):
            self.moved_knockouts.add(roll.id)
            self.keep(key, None)
        elif self.decide(key, command, False, rules) and command.consequences:
            self.moved.append(key)

    def _carry_on(self, roll: RollId, rules: RulesVersion, until: Stage | None = None) -> None:
        """Add the steps that bring a roll to this stage, or to its end. A question that is left is a conflict."""
        opener = ids.opener(roll)
        if not self.has_conflict(opener) and (question := _AnswersRunner(self, roll, rules).carry_on(roll, until)):
            self.conflicts.append(Conflict(opener, question.text, question.plain, self.state, rules, roll=roll))

    def add_step(self, command: StoryCommand, rules: RulesVersion) -> bool:
        """Decide a new action behind the last one. Return False for a conflict."""
        key = next_insertion(self.view, self._anchor)
        if decided := self.decide(key, command, True, rules):
            self._anchor = key
        return decided


class _AnswersRunner(RollRunner):
    """The correction's `then` answers for one roll."""

    def __init__(self, completer: RollCompleter, roll: RollId, version: RulesVersion) -> None:
        self._completer, self._roll, self._version, self.rules = completer, roll, version, EDITIONS[version]
        if roll in completer.moved_knockouts:
            self.always_ask = ["absorption"]

    @property
    def state(self) -> State:
        return self._completer.state

    def volunteered(self, roll: OpenRoll) -> FollowUp | None:
        """An answer waits for its own stage, so the steps that need no choice may be left out of `then`."""
        completer = self._completer
        answers = completer.answers.get(roll.id, [])
        for at, answer in enumerate(answers):
            if answer.do == roll.stage or (at == 0 and answer.do not in STAGES):
                step = bind(self.state, replace(answers.pop(at), attack=roll.id), rules=EDITIONS[completer.draft.rules])
                completer.stored["then"][roll.id] = (*completer.stored["then"].get(roll.id, ()), step)
                return step
        return None

    def answer(self, question: Question) -> None:
        """Whatever `then` holds for this stage has been volunteered already."""

    def perform(self, step: FollowUp) -> bool:
        conflicts = self._completer.conflicts
        decided = self._completer.add_step(step, self._version)
        if not decided and not conflicts[-1].dice:
            conflicts[-1] = replace(conflicts[-1], action=ids.opener(self._roll), roll=self._roll)
        return decided
