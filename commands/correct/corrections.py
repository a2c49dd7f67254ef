"""Corrections: edit the story, decide every later action again with its own dice, and keep what differs."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from commands.correct.edits import amended, belongs_to, correctable, edited_script, next_insertion
from commands.correct.recorded_dice import DiceMissing, RecordedRoller
from commands.decide import decide
from commands.request.binding import bind
from commands.request.draft import Draft
from events import ids
from events.base import StoryEvent
from events.commands import StoryCommand
from events.commands.corrections import Amend, AnyCorrection, Insert
from events.errors import Refused, Stale
from events.ids import ActionId
from events.ledger import ActionRestored, ActionRewritten, ActionStruck, ActionTaken, DisputeSettled
from events.log import chain
from events.values import Dice
from projections.history import story
from projections.history.story import Action
from projections.history.table import Table
from projections.state import State


class Conflict(Struct, frozen=True):
    action: ActionId
    reason: str
    command: StoryCommand
    state: State  # just before it, in the corrected story
    dice: int = 0  # how many are missing, if that is the trouble
    follows: bool = False  # from an earlier conflict in the same roll, and may vanish with it


class Change(Struct, frozen=True):
    action: ActionId
    old: Action | None
    new: Action | None
    after: ActionId | None


class Patch(Struct, frozen=True):
    changes: tuple[Change, ...]
    conflicts: tuple[Conflict, ...]
    state: State  # as it would stand
    token: str


class Unsettled(Stale):
    """A correction that cannot be written as it is. It carries a fresh preview."""

    def __init__(self, message: str, patch: Patch) -> None:
        super().__init__(message)
        self.patch = patch


class _Retelling:
    """One pass over the story from the corrected line on."""

    def __init__(self, table: Table, command: AnyCorrection, draft: Draft, action: ActionId) -> None:
        self.table, self.command, self.draft, self.action = table, command, draft, action
        self.anchor = correctable(table, command.after if isinstance(command, Insert) else command.action)
        self.stored: dict[str, Any] = {"replace": {}, "preview": False, "patch": None}
        self.subject = (
            next_insertion(table, command.after, command.command.do, getattr(command.command, "by", None))
            if isinstance(command, Insert)
            else command.action
        )
        before, later = story.split(table.moment.step, self.subject)
        self.state = story.state_after(before)
        self.previous = before.action.id if before else None
        self.old = {step.action.id: step.action for step in later}
        self.changes: list[Change] = []
        self.conflicts: list[Conflict] = []

    def _chosen(self, key: ActionId, command: StoryCommand) -> tuple[StoryCommand, bool]:
        """The bound command to decide, and whether its dice were typed just now."""
        correction = self.command
        if key in correction.replace:
            # Chosen again, a step stays with its own roll.
            chosen = self.stored["replace"][key] = bind(
                self.state, correction.replace[key], getattr(command, "attack", None)
            )
            return chosen, True
        if key == self.subject and isinstance(correction, Insert):
            roll = getattr(self.anchor.command, "attack", ids.roll(correction.after))
            self.stored["command"] = bind(self.state, command, roll)
            return self.stored["command"], True
        if key == self.subject and isinstance(correction, Amend):
            bound = bind(self.state, amended(command, correction.set))
            fields = msgspec.to_builtins(bound)
            self.stored["set"] = {name: fields.get(name) for name in correction.set}
            return bound, "dice" in correction.set
        return command, False

    def retell(self, key: ActionId, command: StoryCommand, dropped: bool) -> None:
        old, new = self.old.get(key), None
        like = old or self.table.latest(key)
        rules = (like or self.anchor).rules
        if not dropped:
            try:
                command, fresh = self._chosen(key, command)
                roller = RecordedRoller(self.table, self.draft, self.action, key, command, fresh)
                events, self.state = decide(self.state, key, command, roller, rules)
            except Refused as refusal:
                missing = refusal.count if isinstance(refusal, DiceMissing) else 0
                if key == self.subject and not missing:
                    raise Refused(str(refusal), refusal.field) from None  # nothing is stale in the past
                self._conflict(key, command, str(refusal), missing)
            else:
                same = like and (like.command, like.events) == (command, events)
                new = like if same else Action(key, 0, ids.GM_SEAT, "", command, rules, events)  # type: ignore[arg-type]
        if new is not old:
            self.changes.append(Change(key, old, new, self.previous))
        if new:
            self.previous = key

    def _conflict(self, key: ActionId, command: StoryCommand, reason: str, dice: int) -> None:
        roll = belongs_to(command)
        follows = roll is not None and any(roll in (each.action, belongs_to(each.command)) for each in self.conflicts)
        self.conflicts.append(Conflict(key, reason, command, self.state, dice, follows))


def correct(table: Table, command: AnyCorrection, draft: Draft) -> tuple[ActionId, Patch]:
    """Fills the draft, and returns the id to answer with. A preview's draft is simply not written."""
    action, first = ids.action_at(draft.next_seq), len(draft.entries)
    draft.add(action, ActionTaken(command, draft.rules))
    retelling = _Retelling(table, command, draft, action)
    script, dropped = edited_script(table, command, retelling.subject, retelling.old)
    for key, each in script.items():
        retelling.retell(key, each, key in dropped)
    changes, conflicts = tuple(retelling.changes), tuple(retelling.conflicts)
    patch = Patch(changes, conflicts, retelling.state, _token(table, changes))
    if command.preview:
        return action, patch
    if command.patch is not None and command.patch != patch.token:
        raise Unsettled("Play has moved on since that preview. Look at this fresh one.", patch)
    if conflicts:
        trouble = conflicts[0]
        if trouble.dice:
            raise Unsettled(f"Action {trouble.action} lacks dice. {trouble.reason} Send `add_dice` for it.", patch)
        raise Unsettled(f"A later action no longer applies: {trouble.reason}", patch)
    if not changes:
        raise Refused("That correction changes nothing.")

    draft.entries[first] = (action, ActionTaken(replace(command, **retelling.stored), draft.rules))
    _settle_disputes(table, draft, action, changes)
    for change in changes:
        if change.new is None:
            draft.add(action, ActionStruck(change.action))
        elif change.new.seq:
            draft.add(action, ActionRestored(change.action, change.new.seq))
        else:
            draft.add(action, ActionRewritten(change.action, change.after))
            draft.add(change.action, ActionTaken(change.new.command, change.new.rules), *change.new.events)
    return retelling.subject if isinstance(command, Insert) else action, patch


def _token(table: Table, changes: tuple[Change, ...]) -> str:
    latest = table.moment.undo.top.hash if table.moment.undo else ""
    told = [(each.action, each.new and (each.new.command, [*map(_unplaced, each.new.events)])) for each in changes]
    return chain.digest(chain.canonical([latest, told]))[:32]


def _unplaced(event: StoryEvent) -> StoryEvent:
    """Dice typed with the correction get their record's number only when it is written."""
    dice = getattr(event, "dice", None)
    return replace(event, dice=replace(dice, records=())) if isinstance(dice, Dice) else event


def _settle_disputes(table: Table, draft: Draft, action: ActionId, changes: tuple[Change, ...]) -> None:
    """Correcting any step of a disputed roll answers the dispute."""
    open_disputes = table.moment.ledger.disputes.waiting()
    versions = (version for change in changes if (version := change.new or change.old))
    touched = {belongs_to(version.command) or version.id for version in versions} if open_disputes else set()
    for dispute in open_disputes:
        disputed = table.latest(dispute.action)
        if disputed and (belongs_to(disputed.command) or disputed.id) in touched:
            # The reason stays in the correction's own record, which may be secret.
            draft.add(action, DisputeSettled(dispute.id, "corrected", ""))
