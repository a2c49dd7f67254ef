"""Prompting the GM about a correction's conflicts, and adding their answers to the correction."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from werkzeug.datastructures import MultiDict

from commands.correct.patches import Conflict, Patch
from commands.correct.preview import preview
from commands.request.parsing import parse_command
from events.commands.base import actor_of
from events.commands.corrections import AnyCorrection
from events.errors import Malformed, Refused
from projections.lens.visibility import Lens
from projections.open_rolls import OpenRoll
from projections.queries.rolls import is_stranded
from projections.timeline import timeline
from web.board import correction_forms
from web.board.board import Board
from web.forms import form_for
from web.forms.context import FormContext
from web.forms.model import Form, Values


def parse_correction(sent: Values) -> AnyCorrection:
    command = parse_command(sent)
    if not isinstance(command, AnyCorrection):
        raise Malformed("That is not a correction.")
    return command


def preview_correction(lens: Lens, sent: Values) -> Patch:
    return preview(lens.view, lens.seat, parse_correction(sent))


class ConflictPrompt:
    """One conflict, with the form that answers it."""

    def __init__(self, lens: Lens, sent: Values, conflict: Conflict) -> None:
        self._lens, self._sent, self.conflict = lens, sent, conflict
        self.key, self.board = conflict.roll or conflict.action, Board(lens, conflict.state)
        self._stored: Values = msgspec.to_builtins(conflict.command)
        self.roll: OpenRoll | None = conflict.state.open_rolls.get(conflict.roll or self._stored.get("attack", ""))
        self.stranded = self.roll is not None and is_stranded(conflict.state, self.roll)
        old = lens.view.latest(conflict.action)
        self.old_text = timeline.action_text(lens, old) if old else ""
        self.droppable = old is not None and conflict.action != sent.get("action")
        self.form = self._form()

    def _form(self) -> Form | None:
        if not (self.conflict.roll and self.roll):
            return correction_forms.past_form(self._lens, self.conflict.action, self._stored, self.conflict.state)
        context = FormContext(self.conflict.state, self._lens.seat, {"attack": self.roll.id}, live=False)
        return None if self.stranded else form_for(self.roll.stage, context)

    @property
    def typed(self) -> MultiDict[str, str]:
        assert self.form
        return self.form.filled(None if self.conflict.roll else self._stored)

    def add_dice_command(self, dice: str | None) -> Values:
        """Return the `add_dice` command for the missing dice.

        Only an insertion itself reserves its dice: the steps that follow it are told apart by their places.
        """
        command, sent = self.conflict.command, self._sent
        inserted = self.conflict.action.rpartition(".")[0] == sent.get("after") and command.do == sent["command"]["do"]
        purpose = {"roll": command.do, "by": actor_of(command)} if inserted else {}
        return {"do": "add_dice", "action": self.conflict.action, "count": self.conflict.dice, "dice": dice} | purpose

    def with_answer(self, typed: MultiDict[str, str]) -> Values:
        """Return the correction with this conflict answered as the form says."""
        if "drop" in typed:
            return with_dropped(self._sent, self.conflict.action)
        if self.conflict.roll and "cancel" in typed:
            return self._with_follow_up({"do": "cancel"})
        if self.form is None:
            return self._sent
        if self.conflict.roll:
            return self._with_follow_up(self.form.command(typed))
        tries = list(self._replacements(self.form, typed))
        return next((each for each in tries if self._is_resolved_by(each)), tries[-1])

    def _with_follow_up(self, answer: Values) -> Values:
        """Return the correction with a follow-up for the roll, in place of any earlier one that was refused."""
        then, spent = self._sent.get("then", {}), (answer["do"], self.conflict.command.do)
        earlier = [each for each in then.get(self.key, ()) if each["do"] not in spent]
        return self._sent | {"then": then | {self.key: [*earlier, msgspec.to_builtins(parse_command(answer))]}}

    def _replacements(self, form: Form, typed: MultiDict[str, str]) -> Iterator[Values]:
        """Yield the correction with the conflicting command replaced by what was typed.

        The first keeps the fields that the form does not show. The second drops them, since one may be the trouble.
        """
        for old in (self._stored, {}):
            chosen = correction_forms.edited_command(form, old, typed)
            yield self._sent | {"replace": self._sent.get("replace", {}) | {self.conflict.action: chosen}}

    def _is_resolved_by(self, sent: Values) -> bool:
        with suppress(Refused):
            return all(
                each.action != self.key or each.dice or each.roll
                for each in preview_correction(self._lens, sent).conflicts
            )
        return False


def prompts(lens: Lens, sent: Values, patch: Patch) -> list[ConflictPrompt]:
    return [ConflictPrompt(lens, sent, each) for each in patch.conflicts if not each.follows]


def with_dropped(sent: Values, action: str) -> Values:
    """Return the correction with one more action dropped."""
    replaced = {key: each for key, each in sent.get("replace", {}).items() if key != action}
    return sent | {"drop": [*sent.get("drop", []), action], "replace": replaced}
