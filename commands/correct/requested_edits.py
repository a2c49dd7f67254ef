"""What a correction asks for: which lines it can reach, and the commands of the story once it is edited."""

import itertools
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from commands.request.json_input import convert
from commands.request.rule_choice import changed_rules, with_rules_written_out
from commands.request.sanitizing import check_stored
from events import ids
from events.commands import Command, StoryCommand
from events.commands.corrections import Amend, AnyCorrection, Insert, Restore, ReturnTo, Rewind, Strike
from events.commands.encounter import Close, Open
from events.commands.ledger import AddDice
from events.commands.plans import Reinforce, Start
from events.commands.rolls import Invoke
from events.commands.story import roll_of
from events.errors import Malformed, Refused
from events.ids import ActionId
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Ledger
from projections.history.story import Action
from projections.queries.name_lookup import fighter_id
from rules.rule_sets import published


def next_insertion(view: CampaignView, after: ActionId, roll: str | None = None, by: str | None = None) -> ActionId:
    """Return the id for a new line behind this one. It skips any that has dice which were added for another roll."""
    history = view.history
    with suppress(Refused):
        by = by and fighter_id(view.state, by)

    def fits(action: ActionId) -> bool:
        added = (history.holding(throw.seq).asked.command for throw in history.throws.of(action))
        return not history.versions(action) and all(
            (each.roll, each.by) in ((roll, by), (None, None)) for each in added if isinstance(each, AddDice)
        )

    return next(filter(fits, (ActionId(f"{after}.{number}") for number in itertools.count(1))))


def could_be_inserted(view: CampaignView, action: ActionId, roll: str | None, by: str | None) -> bool:
    """Return whether a correction would give this id next, to its own insertion or to a step behind that."""
    after = ActionId(action.rpartition(".")[0])
    if not ids.is_action(action) or not after or next_insertion(view, after, roll, by) != action:
        return False
    while after and view.latest(after) is None:
        after = ActionId(after.rpartition(".")[0])
    return bool(after)


def reaches_back_to(command: Command) -> int | None:
    """Return the seq of the earliest record whose line this command can change, if it changes the past."""
    match command:
        case ReturnTo():
            return command.at
        case Insert(after=line) | Strike(action=line) | Amend(action=line) | Restore(action=line) | Rewind(action=line):
            return ids.place(line)[0] if ids.is_action(line) else None
    return None


def anchor_of(view: CampaignView, command: AnyCorrection) -> Action:
    """Return the line that a correction names, if it can reach it."""
    action, field = (command.after, "after") if isinstance(command, Insert) else (command.action, "action")
    found = view.latest(action)
    if found is None:
        raise Refused(f"There is no action “{action}” in this campaign’s story.", field)
    if not command.unseal and view.sealed(action):
        raise Refused("That was in an earlier encounter, which is sealed. To correct it all the same, unseal it.")
    if isinstance(command, Strike | Amend) and view.standing(action) is None:
        raise Refused("That action was already taken back. Restore it first.")
    return found


def belongs_to(command: Command) -> ActionId | None:
    """Return the action that opened the roll which this command is a step of."""
    return ids.opener(roll) if (roll := roll_of(command)) else None


def edited_script(
    view: CampaignView, command: AnyCorrection, subject: ActionId, old: dict[ActionId, Action]
) -> tuple[dict[ActionId, Any], set[ActionId]]:
    """Return the commands from the corrected line on, and those to leave out."""
    script: dict[ActionId, Any] = {key: action.command for key, action in old.items()}
    dropped = set(command.drop)
    match command:
        case Strike():
            dropped.add(command.action)
        case Rewind():
            dropped |= script.keys() - {command.action}
            if not dropped:
                raise Refused("Nothing came after that line.")
        case Insert():
            script[subject] = command.command
        case Restore():
            script |= _struck_together(view, command)
    for named in sorted({*command.drop, *command.replace} - script.keys()):
        raise Refused(
            f"“{named}” is not one of the actions after the corrected one, so it cannot be dropped or replaced."
        )
    for key, new in (*command.replace.items(), (subject, script.get(subject))):
        if isinstance(new, Open | Close) and type(new) is not type(key in old and old[key].command):
            raise Refused("Opening or closing an encounter cannot be put into the past. Do it now instead.")
        if isinstance(new, Start | Reinforce):
            raise Refused(
                "A plan is started and its waves are called only now. Correct the lines that they made instead."
            )
    dropped |= {key for key, each in script.items() if belongs_to(each) in dropped}
    return dict(sorted(script.items(), key=lambda item: ids.place(item[0]))), dropped


def _struck_together(view: CampaignView, command: Restore) -> dict[ActionId, Any]:
    """Return the commands of a struck action, and of those of its steps that went with it."""
    history, action = view.history, command.action
    found = anchor_of(view, command)
    if view.standing(action):
        raise Refused("That action still stands, so there is nothing to restore.")
    struck_by = history.versions(action)[-1][0]
    steps = (each for each in history.steps_of_roll(action) if history.versions(each)[-1] == (struck_by, None))
    restored = {action: found.command} | {each: step.command for each in steps if (step := view.latest(each))}
    users = view.users_of(throw for each in restored for throw in history.throws.of(each))
    if set(users).difference(command.drop):
        raise Refused("Its dice were used again by a later action. Strike that one first.")
    return restored


def with_saved_rules(ledger: Ledger, command: StoryCommand) -> StoryCommand:
    """Write out the saved set that a corrected `open` names, as that set stands now."""
    if isinstance(command, Open) and command.rules:
        return with_rules_written_out(ledger, replace(command, preset=None))
    return command


def _with_rules_to_match(command: Open, changes: dict[str, Any]) -> dict[str, Any]:
    """Other rules take a saved set's options away with it. Options alone go on top of those."""
    if changes.get("rules") or (command.rules and not changes.keys().isdisjoint(("preset", "rules"))):
        return {"options": None, "rules": None} | changes
    if command.rules and "options" in changes:
        played = changed_rules(published(command.preset), command.options)
        return changes | {"options": changed_rules(played, convert(changes["options"] or {}, dict[str, Any])).changes}
    return changes


def amended(ledger: Ledger, command: StoryCommand, changes: dict[str, Any]) -> StoryCommand:
    if "do" in changes:
        raise Refused("An action cannot become another kind. Strike it and insert the right one.", "set")
    if unknown := changes.keys() - set(command.__struct_encode_fields__):
        raise Malformed(f"`{command.do}` has no field `{min(unknown)}` to amend.", "set")
    fields = msgspec.to_builtins(command)
    if isinstance(command, Invoke) and "by" in changes:
        fields.pop("for", None)
    if isinstance(command, Open):
        changes = _with_rules_to_match(command, changes)
    # The changes met today's limits when they were sent. The rest met those of its own day.
    merged = {name: value for name, value in (fields | changes).items() if value is not None}
    result = check_stored(convert(merged, type(command)))
    return with_saved_rules(ledger, result) if changes.get("rules") else result
