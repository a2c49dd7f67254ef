"""The choices on a correction's preview: its reason, the disputes that it settles, and the names of moved wounds."""

import msgspec
from msgspec import Struct
from werkzeug.datastructures import MultiDict

from commands.correct.patches import Patch
from events.commands.harm import Absorb
from events.commands.secrets import Hide
from events.ids import ActionId
from events.story.harm import ConsequenceTaken
from projections.audit.disputes import Flag, disputes
from projections.lens.visibility import Lens
from web.forms.model import Values


class MovedWound(Struct, frozen=True):
    """A consequence that a correction moves to another fighter."""

    action: ActionId
    command: Absorb
    owner: str  # the name of the fighter who takes it now
    slot: str
    text: str

    @property
    def input(self) -> str:
        return f"wound {self.action} {self.slot}"


def moved_wounds(patch: Patch) -> list[MovedWound]:
    """Return the moved consequences, whose names were chosen for someone else. A condition keeps its own name."""
    moved = (each.new for each in patch.changes if each.action in patch.moved)
    return [
        MovedWound(action.id, action.command, owner.name, event.slot, event.text)
        for action in moved
        if action and isinstance(action.command, Absorb)
        for event in action.events
        if isinstance(event, ConsequenceTaken) and (owner := patch.state.fighter(event.fighter))
        if not owner.slot_table.get(event.slot) or not owner.slot_table[event.slot].default_name
    ]


def hidden_again(sent: Values, patch: Patch) -> list[str]:
    """Return what the correction hides by itself, in place of a hiding that it takes away."""
    added = (each.new.command for each in patch.changes if each.new and not each.old and not each.new.seq)
    hides = [each for each in added if isinstance(each, Hide) and sent.get("command", {}).get("do") != "hide"]
    named = ((patch.state.fighter(each.fighter or each.sheet), each) for each in hides)
    return [f"{fighter.name}’s sheet" if hide.sheet else fighter.name for fighter, hide in named if fighter]


def disputes_at_stake(lens: Lens, sent: Values, patch: Patch) -> list[Flag]:
    """Return the disputes that the correction settles, and those that it has been told to leave open."""
    named = {*patch.settles, *sent.get("leave_open", ())}
    return [each for each in disputes(lens) if each.id in named and each.verdict is None] if named else []


def with_review(sent: Values, typed: MultiDict[str, str]) -> Values:
    """Return the correction with the reason that was typed, leaving open each dispute whose tick was taken off."""
    if "reason" in typed:
        sent = sent | {"reason": typed["reason"]}
    if "reviewed" not in typed:
        return sent
    named = dict.fromkeys([*typed.getlist("at_stake"), *sent.get("answers", ())])
    return sent | {"leave_open": [each for each in named if each not in typed.getlist("settle")]}


def with_wound_names(sent: Values, patch: Patch, typed: MultiDict[str, str]) -> Values:
    """Return the correction with the new names that were typed for its moved wounds."""
    chosen: dict[ActionId, Absorb] = {}
    for wound in moved_wounds(patch):
        if (text := typed.get(wound.input, "").strip()) and text != wound.text:
            old = chosen.get(wound.action, wound.command)
            others = {slot: name for slot, name in old.consequences.items() if slot.lower() != wound.slot}
            chosen[wound.action] = msgspec.structs.replace(old, consequences=others | {wound.slot: text})
    return sent | {"replace": sent.get("replace", {}) | msgspec.to_builtins(chosen)} if chosen else sent


def for_confirmation(sent: Values, token: str) -> Values:
    """Return the correction with its patch's token, and without answers to the disputes that are left open.

    Those answers are kept through the previews, in case a tick is put back.
    """
    answers = {key: text for key, text in sent.get("answers", {}).items() if key not in sent.get("leave_open", ())}
    return sent | {"answers": answers, "patch": token}
