"""The third verdict: deciding every request again, with the log's own dice, gives the log's own records."""

from collections.abc import Sequence
from datetime import datetime

from commands.correct.corrections import correct
from commands.correct.undo import return_to, reverse
from commands.flow.standing_orders import could_be_automatic
from commands.request import permissions
from commands.request.draft import Draft
from commands.request.sanitizing import check_stored
from commands.verify.verdicts import Check, Verdict
from commands.write import ledger_commands
from commands.write.play import Play
from events.base import Event, kind_of
from events.commands import Command, StoryCommand
from events.commands.corrections import AnyCorrection, Redo, ReturnTo, Undo
from events.commands.harm import Absorb
from events.commands.ledger import AnyLedgerCommand, CommitSeed
from events.commands.rolls import Defend, Resolve
from events.errors import FatelogError, Forbidden, Refused
from events.ledger import ActionTaken, DiceAssigned, DiceCommitted, DiceRevealed, DiceRolled
from events.log import chain
from events.log.codec import Entry, Record
from projections.history.campaign_view import CampaignView
from projections.words import counted
from rules.options import RulesVersion


class _RecordedDice:
    """A dice source that gives back a request's own dice and seeds. Whether they were fair is another verdict."""

    def __init__(self, records: Sequence[Record]) -> None:
        events = [record.event for record in records]
        self._faces = (each.faces for each in events if isinstance(each, DiceRolled) and each.source == "server")
        self._seeds = (each.seed for each in events if isinstance(each, DiceRevealed))
        self._commitments = (each.commitment for each in events if isinstance(each, DiceCommitted))

    def faces(self, number: int, count: int) -> str:
        return (next(self._faces, None) or "").ljust(count, "0")[:count]

    def reveal(self) -> str:
        return next(self._seeds, "")

    def commit(self) -> str:
        return next(self._commitments, "")


class RulingsCheck(Check):
    def __init__(self) -> None:
        super().__init__()
        self.view = CampaignView.empty()
        self.request: list[Record] = []
        self.rules: RulesVersion = 1  # new play never uses older rules than the play before it
        self.cut_short = False  # the log ends inside a request

    def add(self, record: Record) -> None:
        if self.request and record.request != self.request[0].request:
            self._check_request(whole=True)
        self.request.append(record)

    def fail(self, record: int, detail: str) -> None:
        """Fail and stop, since what follows a wrong ruling was decided from a wrong state."""
        super().fail(record, detail)
        self.stopped = True

    def stop_at(self, seq: int, detail: str, request: object = None) -> None:
        """Stop checking. The pending records are checked first, unless they are of the unreadable `request`."""
        if not self.stopped and self.request and self.request[0].request != request:
            self._check_request(whole=False)
        checked = self.view.moment.seq
        self.give_up(seq, detail + (f" The rulings up to record {checked} are right." if checked else ""))

    def finish(self) -> Verdict:
        if not self.stopped and self.request:
            last = self.request[-1].seq
            self._check_request(whole=False)
            if self.view.moment.seq < last and not self.fault:
                self.cut_short = True
                self.stop_at(last + 1, f"The log ends at record {last}, in the middle of a request.")
        elif not self.view.moment.seq:
            self.give_up(1, "There is nothing to check.")
        requests = counted(self.view.history.requests_loaded, "request")
        return self.verdict(f"{requests} decided again from the commands and dice, with the same results.")

    def _check_request(self, whole: bool) -> None:
        """Decide the pending request again, and compare. Unless `whole`, the log may lack its end."""
        records, self.request = self.request, []
        if stray := self._misplaced(records):
            self.fail(stray.seq, f"Record {stray.seq} has the wrong seat, time or request for its place.")
            return
        first = records[0].event
        rules = first.rules if isinstance(first, ActionTaken) else self.rules
        if rules < self.rules:
            self.fail(records[0].seq, f"Record {records[0].seq} goes back to version {rules} of the rules.")
            return
        self.rules = rules
        draft = Draft(self.view.moment, _RecordedDice(records), rules)
        refusal = self._decide(records, draft)
        for record, due in zip(records, draft.entries, strict=False):
            if not _same((record.action, record.event), due):
                self.fail(record.seq, f"Record {record.seq} {_difference(record.event, due[1])}")
                return
        found, wanted = len(records), len(draft.entries)
        if refusal:
            self.fail(*refusal)
        elif found > wanted:
            extra = records[wanted]
            self.fail(extra.seq, f"Record {extra.seq} is a “{kind_of(extra.event)}” that no command called for.")
        elif found == wanted:
            self.view.history.add(records)
            self.view = self.view.caught_up()
        elif whole:
            seq, kind = records[-1].seq + 1, kind_of(draft.entries[found][1])
            self.fail(seq, f"Record {seq} begins a new request, where the rules call for a “{kind}”.")

    def _misplaced(self, records: Sequence[Record]) -> Record | None:
        """Return the first record whose seat, time or request id is wrong for its place."""
        first = records[0]
        seat = self.view.moment.ledger.seats.get(first.by)
        if seat is None or seat.revoked or first.request != f"r{first.seq}" or not _is_time(first.at):
            return first
        return next((each for each in records if (each.by, each.at) != (first.by, first.at)), None)

    def _decide(self, records: Sequence[Record], draft: Draft) -> tuple[int, str] | None:
        """Fill the draft. Returns the seq of a command that could not be carried out, and why."""
        reused = {each.action for each in records if isinstance(each.event, DiceAssigned)}
        play = Play(self.view, draft)
        for record in records:
            if not isinstance(record.event, ActionTaken):
                continue
            command, kept = record.event.command, len(draft.entries)
            try:
                check_stored(command)
                self._check_sender(record, command, play)
                if isinstance(command, StoryCommand):
                    play.act(command, same_dice=record.action in reused)
                    continue
                if play.actions or (kept and isinstance(command, CommitSeed)):
                    raise Refused("It is a request by itself.")
                self._decide_ledger_command(record, command, draft)
                if not isinstance(command, CommitSeed):
                    break  # any further commands are a correction's rewrites
            # Deciders trust that a command was bound by us, and a forged one can break them in any way.
            except Exception as error:
                del draft.entries[kept:]
                why = f" {error}" if isinstance(error, FatelogError) else ""
                return record.seq, f"Record {record.seq} holds a command that could not be carried out there.{why}"
        return None

    def _check_sender(self, record: Record, command: Command, play: Play) -> None:
        seat, state = self.view.moment.ledger.seats[record.by], play.state
        if isinstance(command, Defend | Resolve | Absorb) and command.automatic and command.attack and not seat.gm:
            if not (play.steps_so_far(command.attack) and could_be_automatic(state, command)):
                raise Forbidden("It is marked as automatic, but the standing orders do not give it.")
            return
        # After an import, fatelog itself commits a seed in the first request that needs one, whoever sent that.
        if not seat.gm and not isinstance(command, CommitSeed):
            try:
                permissions.check_kind(seat, command)
                permissions.check_bound(seat, state, command)
            except Forbidden as refusal:
                raise Forbidden(f"Its seat was not allowed to send it: {refusal}") from None

    def _decide_ledger_command(self, record: Record, command: Command, draft: Draft) -> None:
        seat = self.view.moment.ledger.seats[record.by]
        if isinstance(command, Undo | Redo):
            reverse(self.view, seat, command, draft)
        elif isinstance(command, ReturnTo):
            return_to(self.view, command, draft)
        elif isinstance(command, AnyCorrection):
            if command.preview:
                raise Refused("A preview writes nothing.")
            correct(self.view, command, draft)
        else:
            assert isinstance(command, AnyLedgerCommand)
            ledger_commands.decide(self.view, seat, command, draft)


def _is_time(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).tzinfo is not None
    except ValueError:
        return False


def _same(found: Entry, due: Entry) -> bool:
    """Compare two entries as JSON too: in a field that takes any JSON, a written tuple is read as a list."""
    return found == due or chain.canonical(found) == chain.canonical(due)


def _difference(found: Event, due: Event) -> str:
    if type(found) is not type(due):
        return f"is a “{kind_of(found)}”, where the rules call for a “{kind_of(due)}”."
    for name, wire in zip(found.__struct_fields__, found.__struct_encode_fields__, strict=True):
        has, wanted = (chain.canonical(getattr(each, name)).decode() for each in (found, due))
        if has != wanted:
            return f"(“{kind_of(found)}”) has {wire} {has[:120]}, where its command and dice give {wanted[:120]}."
    return "belongs to another action than the one that made it."
