"""Dispatching a request to the code that decides it. The records go into a draft; the database is not touched."""

import itertools
from collections.abc import Sequence

from msgspec import Struct

from commands.correct.corrections import correct
from commands.correct.patches import Patch
from commands.correct.undo import return_to, reverse
from commands.request import capacity, permissions
from commands.request.draft import Draft
from commands.write import ledger_commands, recap_commands
from commands.write.command_lists import play
from commands.write.play import Seating
from commands.write.saved_plans import check_plan
from events.commands import Command, StoryCommand
from events.commands.base import Rolling
from events.commands.corrections import AnyCorrection, Redo, ReturnTo, Undo
from events.commands.ledger import AnyLedgerCommand, Dispute, RecapCommand
from events.commands.plans import Prepare, Reinforce, Start
from events.errors import Refused
from events.ids import ActionId
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat

_NOBODY = Seating()


class Decision(Struct, frozen=True):
    """What deciding a request gave, besides the records in its draft."""

    actions: list[ActionId]
    stopped: str | None = None  # why the later commands of the request were not carried out
    patch: Patch | None = None


def decide_request(
    view: CampaignView, seat: Seat, commands: Sequence[Command], draft: Draft, seating: Seating = _NOBODY
) -> Decision:
    """Decide a request and add its records to the draft, or raise."""
    for command in commands:
        permissions.check_kind(seat, command)
    capacity.check_length(seat, commands)
    story_commands = [command for command in commands if isinstance(command, StoryCommand)]
    if len(story_commands) == len(commands):
        # Drawn dice are always kept, so nothing that can fail half way through may come after them.
        from_first_roll = itertools.dropwhile(lambda command: not isinstance(command, Rolling), story_commands)
        if late := next((command for command in from_first_roll if isinstance(command, Start | Reinforce)), None):
            raise Refused(f"`{late.do}` cannot follow a roll in one request. Send it by itself.")
        return Decision(*play(view, seat, story_commands, draft, seating))
    if len(commands) > 1:
        alone = next(command for command in commands if command not in story_commands)
        raise Refused(f"`{alone.do}` is a request by itself, and cannot be part of a list.")
    command = commands[0]
    if isinstance(command, Undo | Redo):
        return Decision([reverse(view, seat, command, draft)])
    if isinstance(command, ReturnTo):
        return Decision([return_to(view, command, draft)])
    if isinstance(command, AnyCorrection):
        action, patch = correct(view, command, draft)
        return Decision([action], patch=patch)
    assert isinstance(command, AnyLedgerCommand)
    if isinstance(command, Dispute):
        capacity.check_disputes(seat, view.moment.ledger)
    if isinstance(command, Prepare):
        check_plan(view, command)
    if isinstance(command, RecapCommand):
        recap_commands.check_new(view, command)
    action = ledger_commands.decide(view, seat, command, draft)
    if isinstance(command, Dispute):
        ledger_commands.check_not_asked_yet(view, seat, command)
    return Decision([action])
