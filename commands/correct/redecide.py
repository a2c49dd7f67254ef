"""One pass over the story from the corrected line on, deciding each action again."""

from typing import Any

import msgspec

from commands.correct.patches import Change, Conflict
from commands.correct.recorded_dice import DiceMissing, RecordedRoller
from commands.correct.requested_edits import (
    amended,
    anchor_of,
    belongs_to,
    edited_script,
    next_insertion,
    with_saved_rules,
)
from commands.decide import decide
from commands.request.binding import bind
from commands.request.draft import Draft
from commands.request.rule_choice import check_new_gear
from events import ids
from events.base import StoryEvent
from events.commands.base import StoryCommand, actor_of
from events.commands.corrections import Amend, AnyCorrection, Insert
from events.commands.encounter import Open
from events.commands.harm import Absorb
from events.commands.story import roll_of
from events.errors import Refused
from events.ids import ActionId, RollId
from events.story.roster import GmNotesWritten, SheetWritten
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.story import Action
from projections.queries.harm import absorb_cost, damage_to_absorb, least_absorb_cost
from projections.state import State
from rules.editions import EDITIONS
from rules.options import RulesVersion
from rules.rule_sets import RuleSet


class Redecider:
    def __init__(self, view: CampaignView, command: AnyCorrection, draft: Draft, action: ActionId) -> None:
        self.view, self.command, self.draft, self.action = view, command, draft, action
        self.anchor = anchor_of(view, command)
        self.stored: dict[str, Any] = {"replace": {}, "then": {}, "preview": False, "patch": None}
        self.subject = (
            next_insertion(view, command.after, command.command.do, actor_of(command.command))
            if isinstance(command, Insert)
            else command.action
        )
        before, later = story.split(view.moment.step, self.subject)
        self.state = story.state_after(before)
        self.previous = before.action.id if before else None
        self._steps = {step.action.id: step for step in later}
        self.old = {step.action.id: step.action for step in later}
        self.script, self.dropped = edited_script(view, command, self.subject, self.old)
        self.changes: list[Change] = []
        self.conflicts: list[Conflict] = []
        self.needless: list[ActionId] = []
        self.moved: list[ActionId] = []

    def run(self) -> None:
        for key, command in self.script.items():
            self.redecide(key, command)

    def redecide(self, key: ActionId, command: StoryCommand) -> None:
        if key in self.dropped:
            self.keep(key, None)
            return
        try:
            command, fresh = self._chosen(key, command)
        except Refused as refusal:
            self._refused(key, command, refusal, self.rules_of(key))
        else:
            self.decide(key, command, fresh, self.rules_of(key))

    def rules_of(self, key: ActionId) -> RulesVersion:
        return (self.old.get(key) or self.view.latest(key) or self.anchor).rules

    def _usual_at(self, key: ActionId) -> RuleSet | None:
        return self.view.history.holding(ids.place(key)[0]).ledger.usual_rules

    def _bound(
        self, key: ActionId, command: StoryCommand, roll: RollId | None = None, new_gear: bool = True
    ) -> StoryCommand:
        """Bind a command that the correction brings."""
        bound = bind(self.state, command, roll, EDITIONS[self.draft.rules])
        if new_gear:
            check_new_gear(self.state, self._usual_at(key), bound)
        return bound

    def decide(self, key: ActionId, command: StoryCommand, fresh: bool, rules: RulesVersion) -> bool:
        """Decide a bound command, and return False for a conflict. If `fresh`, its dice were typed just now."""
        before, roller = self.state, RecordedRoller(self.view, self.draft, self.action, key, command, fresh)
        try:
            events, after = decide(before, key, command, roller, rules, usual=self._usual_at(key))
            self._check_notes(key, rules, events, after)
        except Refused as refusal:
            self._refused(key, command, refusal, rules)
            return False
        self.state, new = after, self.version(key, command, rules, events)
        if isinstance(command, Absorb) and not fresh and self._is_needless(before, key, command):
            self.needless.append(key)
        self.keep(key, new)
        return True

    def _check_notes(self, key: ActionId, rules: RulesVersion, events: tuple[StoryEvent, ...], after: State) -> None:
        """Refuse to put on a sheet what was written for the GM: after a change of side, or under older rules."""
        written = [each for each in events if isinstance(each, SheetWritten) and each.sheet.notes]
        if not written or not EDITIONS[self.draft.rules].foes_notes_are_the_gms:
            return
        was = old.events if (old := self.view.latest(key)) else ()
        private = {each.text for each in was if isinstance(each, GmNotesWritten)}
        if any(each.sheet.notes in private for each in written):
            raise Refused("These notes were the GM’s, and the players would now see them.", "notes")
        if not EDITIONS[rules].foes_notes_are_the_gms and (key == self.subject or key in self.command.replace):
            known = {each.sheet.notes for each in was if isinstance(each, SheetWritten)}
            known |= {each.sheet.notes for each in self.state.fighters.values()}
            known |= {each.notes for each in self.state.foes.values()}
            if any(
                each.sheet.notes not in known and after.fighters[each.fighter].side == "opposition" for each in written
            ):
                raise Refused("The players would see notes on so old a line. Write them on the sheet now.", "notes")

    def _is_needless(self, state: State, key: ActionId, command: Absorb) -> bool:
        """Return whether an absorption's hit has become smaller or cheaper, and it takes more than it has to."""
        step = self._steps.get(key)
        if step is None or not isinstance(old := step.action.command, Absorb) or not absorb_cost(state, command):
            return False
        rules = EDITIONS[step.action.rules]
        least = least_absorb_cost(state, command, rules)
        if least >= absorb_cost(state, command):
            return False
        then = story.state_after(step.previous)
        return damage_to_absorb(state, command) < damage_to_absorb(then, old) or least < least_absorb_cost(
            then, old, rules
        )

    def version(self, key: ActionId, command: Any, rules: RulesVersion, events: tuple[StoryEvent, ...]) -> Action:
        """Return a new version of an action, or the stored one if nothing differs."""
        like = self.old.get(key) or self.view.latest(key)
        same = like and (like.command, like.events) == (command, events)
        return like if like and same else Action(key, 0, ids.GM_SEAT, "", command, rules, events)

    def keep(self, key: ActionId, new: Action | None) -> None:
        if new is not (old := self.old.get(key)):
            self.changes.append(Change(key, old, new, self.previous))
        if new:
            self.previous = key

    def _chosen(self, key: ActionId, command: StoryCommand) -> tuple[StoryCommand, bool]:
        """Return the bound command to decide, and whether its dice were typed just now."""
        correction, ledger = self.command, self.view.moment.ledger
        if key in correction.replace:
            # Chosen again, a step stays with its own roll.
            chosen = self.stored["replace"][key] = self._bound(
                key, with_saved_rules(ledger, correction.replace[key]), roll_of(command)
            )
            return chosen, True
        if key == self.subject and isinstance(correction, Insert):
            roll = roll_of(self.anchor.command) or ids.roll(correction.after)
            self.stored["command"] = self._bound(key, command, roll)
            return self.stored["command"], True
        if key == self.subject and isinstance(correction, Amend):
            new_gear = not correction.set.keys().isdisjoint(("armor", "shield", "set"))
            bound = self._bound(key, amended(ledger, command, correction.set), new_gear=new_gear)
            fields = msgspec.to_builtins(bound)
            if isinstance(bound, Open) and bound.rules:
                fields |= correction.set  # as they were sent, since they go on top of a set's
            self.stored["set"] = {name: fields.get(name) for name in correction.set}
            return bound, "dice" in correction.set
        return command, False

    def _refused(self, key: ActionId, command: StoryCommand, refusal: Refused, rules: RulesVersion) -> None:
        missing = refusal.count if isinstance(refusal, DiceMissing) else 0
        if key == self.subject and not missing:
            raise Refused(str(refusal), refusal.field) from None  # nothing is stale in the past
        roll = belongs_to(command)
        follows = roll is not None and self.has_conflict(roll)
        self.conflicts.append(
            Conflict(key, refusal.cause, command, self.state, rules, missing, follows, advice=refusal.advice)
        )
        self.keep(key, None)

    def has_conflict(self, opener: ActionId) -> bool:
        """Return whether the roll that this action opened has a conflict."""
        return any(opener in (each.action, belongs_to(each.command)) for each in self.conflicts)
