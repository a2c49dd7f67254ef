"""A log fails if a seat in it did what was not its to do."""

import pytest

from tests.support import command
from tests.support.in_memory import MemoryGame
from tests.support.logs import checked, rehashed


@pytest.mark.parametrize(
    ("sent", "fighters", "status"),
    [
        (command("roll", by="Kat", skill="Notice"), ["Kat"], "passed"),
        (command("roll", by="Brute", skill="Notice"), ["Kat"], "failed"),
        (command("set_points", fighter="Kat", points=9), ["Kat"], "failed"),
        (command("fate_point", fighter="Kat", change=1), ["Kat"], "failed"),
        (command("narrate", text="Rain.", hidden=True), ["Kat"], "failed"),
        (command("narrate", text="Rain."), [], "failed"),
        (command("assign_seat", gm=True), ["Kat"], "failed"),
        (command("strike", action="the last"), ["Kat"], "failed"),
    ],
)
def test_what_the_gm_sent_cannot_be_passed_off_as_a_seats(sent, fighters, status):
    game = MemoryGame().duel()
    seat, _ = game.seat(*fighters)
    first = game.view.moment.seq + 1
    game.send(sent | {"action": game.view.history.lines()[-1]} if "action" in sent else sent)

    forged = [each | {"by": seat} if each["seq"] >= first else each for each in game.records()]

    verdict = checked(rehashed(forged)).rulings
    assert verdict.status == status
    assert status == "passed" or (verdict.record, "was not allowed" in verdict.detail) == (first, True)
