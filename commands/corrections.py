"""Corrections: edit the story, decide every later action again with its own dice, and keep what differs."""

import hashlib
import itertools
import re
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from commands.binding import bind, fighter_id
from commands.decide import decide
from commands.draft import Draft
from commands.parsing import parse_command
from commands.recorded_dice import DiceMissing, RecordedRoller
from events import chain, ids
from events.commands import StoryCommand
from events.commands.contest import Invoke, Step
from events.commands.ledger import AddDice, Amend, AnyCorrection, Insert, Restore, Rewind, Strike
from events.commands.scene import Close, Open
from events.errors import Malformed, Refused, Stale
from events.ids import ActionId
from events.ledger import ActionRestored, ActionRewritten, ActionStruck, ActionTaken, DisputeSettled
from projections import story
from projections.state import State
from projections.story import Action
from projections.table import Table


class Conflict(Struct, frozen=True):
    action: ActionId
    reason: str
    command: StoryCommand
    state: State  # just before it, in the corrected story
    dice: int = 0  # how many are missing, if that is the trouble
    follows: bool = False  # from an earlier conflict in the same contest, and may vanish with it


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


def next_insertion(table: Table, after: ActionId, roll: str | None = None, by: str | None = None) -> ActionId:
    """The first id that is free, and whose dice, if an abandoned insertion left any, were added for this roll."""
    history = table.history
    with suppress(Refused):
        by = by and fighter_id(table.state, by)

    def fits(action: ActionId) -> bool:
        added = (history.holding(throw.seq).asked.command for throw in history.throws.of(action))
        return action not in history.lines and all(
            (each.roll, each.by) in ((roll, by), (None, None)) for each in added if isinstance(each, AddDice)
        )

    return next(filter(fits, (f"{after}.{number}" for number in itertools.count(1))))


def _line(table: Table, action: ActionId, field: str = "action") -> Action:
    found = table.latest(action)
    if found is None:
        raise Refused(f"There is no action “{action}” in this campaign’s story.", field)
    if table.sealed(action):
        raise Refused("That was in an earlier encounter, which is sealed. Set things right with a ruling instead.")
    return found


def _standing(table: Table, action: ActionId) -> Action:
    found = _line(table, action)
    if table.standing(action) is None:
        raise Refused("That action was already taken back. Restore it first.")
    return found


def _belongs_to(command: object) -> ActionId | None:
    return ids.opener(command.attack or "") if isinstance(command, Step) else None


class _Retelling:
    """One pass over the story from the corrected line on."""

    def __init__(self, table: Table, command: AnyCorrection, draft: Draft, action: ActionId) -> None:
        self.table, self.command, self.draft, self.action = table, command, draft, action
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

    def script(self) -> tuple[dict[ActionId, Any], set[ActionId]]:
        """The commands from the corrected line on, and those to leave out."""
        table, command = self.table, self.command
        script: dict[ActionId, Any] = {key: action.command for key, action in self.old.items()}
        dropped = set(command.drop)
        match command:
            case Strike():
                dropped.add(_standing(table, command.action).id)
            case Rewind():
                _line(table, command.action)
                dropped |= script.keys() - {command.action}
                if not dropped:
                    raise Refused("Nothing came after that line.")
            case Amend():
                _standing(table, command.action)
            case Insert():
                _line(table, command.after, "after")
                script[self.subject] = command.command
            case Restore():
                script |= self._struck_together(command.action)
        for named in sorted({*command.drop, *command.replace} - script.keys()):
            raise Refused(
                f"“{named}” is not one of the actions after the corrected one, so it cannot be dropped or replaced."
            )
        for key, new in (*command.replace.items(), (self.subject, script.get(self.subject))):
            if isinstance(new, Open | Close) and type(new) is not type(key in self.old and self.old[key].command):
                raise Refused("Opening or closing an encounter cannot be put into the past. Do it now instead.")
        dropped |= {key for key, each in script.items() if _belongs_to(each) in dropped}
        return dict(sorted(script.items(), key=lambda item: ids.place(item[0]))), dropped

    def _struck_together(self, action: ActionId) -> dict[ActionId, Any]:
        """A struck action, with those of its steps that went with it."""
        history, found = self.table.history, _line(self.table, action)
        if self.table.standing(action):
            raise Refused("That action still stands, so there is nothing to restore.")
        struck_by = history.lines[action][-1][0]
        steps = (each for each in history.contests.get(action, ()) if history.lines[each][-1] == (struck_by, None))
        restored = {action: found.command} | {each: step.command for each in steps if (step := self.table.latest(each))}
        users = self.table.users_of(throw for each in restored for throw in history.throws.of(each))
        if set(users).difference(self.command.drop):
            raise Refused("Its dice were used again by a later action. Strike that one first.")
        return restored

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
            anchor = _line(self.table, correction.after).command
            self.stored["command"] = bind(self.state, command, getattr(anchor, "attack", correction.after))
            return self.stored["command"], True
        if key == self.subject and isinstance(correction, Amend):
            amended = bind(self.state, _amended(command, correction.set))
            fields = msgspec.to_builtins(amended)
            self.stored["set"] = {name: fields.get(name) for name in correction.set}
            return amended, "dice" in correction.set
        return command, False

    def retell(self, key: ActionId, command: StoryCommand, dropped: bool) -> None:
        old, new = self.old.get(key), None
        if not dropped:
            try:
                command, fresh = self._chosen(key, command)
                roller = RecordedRoller(self.table, self.draft, self.action, key, command, fresh)
                events, self.state = decide(self.state, key, command, roller)
            except Refused as refusal:
                missing = refusal.count if isinstance(refusal, DiceMissing) else 0
                if key == self.subject and not missing:
                    raise Refused(str(refusal), refusal.field) from None  # nothing is stale in the past
                self._conflict(key, command, str(refusal), missing)
            else:
                like = old or self.table.latest(key)
                same = like and (like.command, like.events) == (command, events)
                new = like if same else Action(key, 0, "", "", command, events)  # type: ignore[arg-type]
        if new is not old:
            self.changes.append(Change(key, old, new, self.previous))
        if new:
            self.previous = key

    def _conflict(self, key: ActionId, command: StoryCommand, reason: str, dice: int) -> None:
        contest = _belongs_to(command)
        follows = contest is not None and any(
            contest in (each.action, _belongs_to(each.command)) for each in self.conflicts
        )
        self.conflicts.append(Conflict(key, reason, command, self.state, dice, follows))


def _amended(command: StoryCommand, changes: dict[str, Any]) -> StoryCommand:
    if "do" in changes:
        raise Refused("An action cannot become another kind. Strike it and insert the right one.", "set")
    if unknown := changes.keys() - set(command.__struct_encode_fields__):
        raise Malformed(f"`{command.do}` has no field `{min(unknown)}` to amend.", "set")
    fields = msgspec.to_builtins(command)
    if isinstance(command, Invoke) and "by" in changes:
        fields.pop("for", None)
    amended = parse_command({name: value for name, value in (fields | changes).items() if value is not None})
    assert isinstance(amended, StoryCommand)
    return amended


def correct(table: Table, command: AnyCorrection, draft: Draft) -> tuple[ActionId, Patch]:
    """Fills the draft, and returns the id to answer with. A preview's draft is simply not written."""
    _line(table, command.after if isinstance(command, Insert) else command.action)
    action, first = ids.action_at(draft.next_seq), len(draft.entries)
    draft.add(action, ActionTaken(command))
    retelling = _Retelling(table, command, draft, action)
    script, dropped = retelling.script()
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

    draft.entries[first] = (action, ActionTaken(replace(command, **retelling.stored)))
    _settle_disputes(table, draft, action, changes)
    for change in changes:
        if change.new is None:
            draft.add(action, ActionStruck(change.action))
        elif change.new.seq:
            draft.add(action, ActionRestored(change.action, change.new.seq))
        else:
            draft.add(action, ActionRewritten(change.action, change.after))
            draft.add(change.action, ActionTaken(change.new.command), *change.new.events)
    return retelling.subject if isinstance(command, Insert) else action, patch


def _token(table: Table, changes: tuple[Change, ...]) -> str:
    latest = table.moment.undo.top.hash if table.moment.undo else ""
    told = [(change.action, change.new and (change.new.command, change.new.events)) for change in changes]
    # Dice typed with the correction get their record's number only when it is written.
    return hashlib.sha256(re.sub(rb'"records":\[[0-9,]*]', b"", chain.canonical([latest, told]))).hexdigest()[:32]


def _settle_disputes(table: Table, draft: Draft, action: ActionId, changes: tuple[Change, ...]) -> None:
    """Correcting any step of a disputed roll answers the dispute."""
    open_disputes = [each for each in table.moment.ledger.disputes.values() if each.verdict is None]
    versions = (version for change in changes if (version := change.new or change.old))
    touched = {_belongs_to(version.command) or version.id for version in versions} if open_disputes else set()
    for dispute in open_disputes:
        disputed = table.latest(dispute.action)
        if disputed and (_belongs_to(disputed.command) or disputed.id) in touched:
            # The reason stays in the correction's own record, which may be secret.
            draft.add(action, DisputeSettled(dispute.id, "corrected", ""))
