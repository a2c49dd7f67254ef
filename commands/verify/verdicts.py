"""The verdicts of a verification, and the base class of its three checks."""

from typing import Final, Literal

from msgspec import Struct

PASSED: Final = "passed"
FAILED: Final = "failed"
NOT_CHECKED: Final = "not checked"


class Verdict(Struct, frozen=True):
    status: Literal["passed", "failed", "not checked"]
    detail: str
    record: int | None = None  # the first that is bad, or that could not be checked


class Report(Struct, frozen=True):
    records: int
    receipt: str | None  # of the last record, if the chain is whole
    chain: Verdict
    dice: Verdict
    rulings: Verdict

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {"chain": self.chain, "dice": self.dice, "rulings": self.rulings}

    @property
    def failure(self) -> Verdict | None:
        """The failed verdict that names the earliest record."""
        failed = (each for each in self.verdicts.values() if each.status == FAILED)
        return min(failed, key=lambda each: each.record or 0, default=None)


def _printable(detail: str) -> str:
    """Shorten a detail and replace its controls: it may quote a forged record, and is shown in a terminal."""
    return "".join(char if char.isprintable() else "?" for char in detail[:600])


class Check:
    """Keeps the earliest fault and the first doubt. A fault outweighs a doubt, and a doubt outweighs a pass."""

    def __init__(self) -> None:
        self.fault: Verdict | None = None
        self.doubt: Verdict | None = None
        self.stopped = False

    def fail(self, record: int, detail: str) -> None:
        if self.fault is None or record < (self.fault.record or 0):
            self.fault = Verdict(FAILED, _printable(detail), record)

    def give_up(self, record: int, detail: str) -> None:
        """Note that nothing from this record on can be checked."""
        if not self.stopped:
            self.doubt, self.stopped = Verdict(NOT_CHECKED, _printable(detail), record), True

    def verdict(self, passed: str) -> Verdict:
        return self.fault or self.doubt or Verdict(PASSED, passed)
