import random

import icepool
import pytest

from projections.audit.luck import luck, luck_of


@pytest.mark.parametrize(("rolls", "total"), [(1, 4), (10, -9), (25, 17), (26, 17), (26, 1), (40, -25), (12, 0)])
def test_the_chance_agrees_with_an_independent_count(rolls, total):
    totals = [total // rolls + (index < total % rolls) for index in range(rolls)]
    exact = (abs(4 * rolls @ icepool.Die([-1, 0, 1])) >= abs(total)).probability(True)

    assert luck_of(totals).chance == pytest.approx(float(exact), abs=1e-12 if rolls <= 25 else 1e-3)


def test_a_few_rolls_get_no_judgement_however_wild():
    assert luck_of([4, 4, 4]).sentence == "Only 3 rolls, averaging +4.00: too few to say anything about the dice."


def test_a_long_lucky_run_is_called_what_it_is():
    assert [luck_of([mean] * 12).judgement for mean in (0, -1, 2)] == ["ordinary", "unusual", "very unusual"]
    assert "unusually low" in luck_of([-1] * 12).sentence
    assert "a million" in luck_of([4] * 5000).sentence


def test_fair_dice_are_seldom_called_unusual():
    rng = random.Random(7)
    runs = [[sum(rng.choices((-1, 0, 1), k=4)) for _ in range(40)] for _ in range(1000)]

    assert 25 <= sum(luck_of(run).judgement != "ordinary" for run in runs) <= 70


def test_server_and_table_dice_are_apart_for_each_fighter_and_seat(game):
    seat, _ = game.duel().seat("Kat")
    game.do("roll", seat, by="Kat", skill="Notice", dice=3)
    game.do("roll", seat, by="Kat", skill="Notice")
    game.do("roll", by="Kat", skill="Notice", dice=-1)
    game.do("roll", by="Brute", skill="Notice", dice=0)
    report = luck(game.lens(seat))
    kat, brute = report.fighters

    assert (kat.name, kat.server.rolls, kat.table.rolls, kat.table.mean, brute.server) == ("Kat", 1, 2, 1, None)
    assert [bar.rolled for bar in kat.table.bars] == [0, 0, 0, 1, 0, 0, 0, 1, 0]
    assert kat.table.bars[4].expected == pytest.approx(2 * 19 / 81)
    assert {each.name: each.table.mean for each in report.seats} == {"Kat’s player": 3, "the GM": -0.5}


def test_an_undone_server_roll_counts_once_and_a_typing_slip_never(game):
    game.duel()
    for dice in ({}, {"same_dice": True}, {}, {"dice": 4}):
        game.do("roll", by="Kat", skill="Notice", **dice)
        game.do("undo")
    everyone = luck(game.lens()).everyone

    assert (everyone.server.rolls, everyone.table) == (2, None)


def test_luck_can_be_narrowed_to_an_encounter(game):
    game.duel().do("roll", by="Kat", skill="Notice", dice=4)
    game.do("close")
    opened = game.do("open", name="Next")
    game.do("roll", by="Kat", skill="Notice", dice=-2)

    assert (luck(game.lens()).everyone.table.mean, luck(game.lens(), opened).everyone.table.mean) == (1, -2)
