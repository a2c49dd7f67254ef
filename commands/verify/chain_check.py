"""The first verdict: the chain is whole, and holds the receipt."""

from commands.verify.log_parsing import LogLine, parse_receipt
from commands.verify.verdicts import Check, Verdict
from events.log import chain
from projections.words import counted


class ChainCheck(Check):
    def __init__(self, receipt: str | None) -> None:
        super().__init__()
        self.receipt = None if receipt is None else parse_receipt(receipt)
        self.seq, self.hash, self.withheld = 0, "", 0

    def add(self, line: LogLine) -> bool:
        """Check one line. Returns False if it is not the next record, so that no later one can be placed."""
        due = self.seq + 1
        if line.seq != due:
            self.fail(due, f"Record {due} is missing or out of order: record {line.seq} stands in its place.")
            return False
        if chain.link(self.hash, line.digest) != line.hash:
            self.fail(due, f"Record {due} does not match its hash: it was changed after it was written.")
        elif self.receipt and self.receipt[0] == due and self.receipt[1] != line.hash:
            self.fail(due, f"Record {due} is not the one on the receipt: it, or a record before it, was rewritten.")
        self.seq, self.hash = due, line.hash
        if line.body is None:
            self.withheld += 1
        return True

    def finish(self) -> Verdict:
        if not self.seq:
            self.fail(1, "Record 1 is missing: the file is empty.")
        elif self.receipt and self.receipt[0] > self.seq:
            self.fail(
                self.seq + 1,
                f"Record {self.seq + 1} is missing: the log ends at record {self.seq}, "
                f"and the receipt is for record {self.receipt[0]}.",
            )
        withheld = f", {self.withheld} of them withheld" if self.withheld else ""
        held = (
            f"It holds the receipt for record {self.receipt[0]}."
            if self.receipt
            else "Give a receipt to show that it was not rewritten or cut short."
        )
        return self.verdict(f"The chain of {counted(self.seq, 'record')} is whole{withheld}. {held}")
