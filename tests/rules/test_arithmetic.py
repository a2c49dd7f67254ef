import hmac

import pytest

from rules import dice, shields
from rules.absorption import Defender
from rules.options import Options
from rules.slots import SLOTS
from rules.stress import Boxes, damage_mob


@pytest.mark.parametrize("typed", ["+-0+", "+ - 0 +", "+−_+", "+,-,0,+", " +–O+ "])
def test_four_faces_read_the_same_however_they_are_typed(typed):
    assert dice.read(typed) == "+-0+"


@pytest.mark.parametrize(("typed", "total"), [("2", 2), ("+3", 3), ("−1", -1), ("0", 0)])
def test_a_number_is_a_total(typed, total):
    assert dice.read(typed) == total


@pytest.mark.parametrize("typed", ["", "abc", "+1+", "1 2"])
def test_anything_else_is_not_a_roll(typed):
    with pytest.raises(ValueError, match="not a roll"):
        dice.read(typed)


def test_a_roll_reads_the_seeds_bytes_and_skips_255():
    seed = bytes(32)
    stream = {
        n: hmac.digest(seed, f"{n}:0".encode(), "sha256") + hmac.digest(seed, f"{n}:1".encode(), "sha256")
        for n in range(1, 60)
    }
    assert any(255 in each[:40] for each in stream.values())

    for number, each in stream.items():
        assert dice.draw(seed, number, 40) == "".join("-0+"[byte % 3] for byte in each.replace(b"\xff", b""))[:40]


def test_the_cheapest_way_comes_first_and_none_wastes_a_slot():
    kat = Defender("physical", Boxes(2), None, {name: SLOTS[name] for name in ("armor", "mild", "moderate", "severe")})

    ways = [way.slots for way in kat.ways(4, Options())]

    assert ways == [("armor",), ("mild",), ("armor", "mild"), ("moderate",), ("severe",)]


def test_a_member_with_a_marked_box_falls_for_less():
    assert damage_mob(Boxes(2, frozenset({2})), members=3, damage=3, stress="mark_one") == (1, 1, (1,))


def test_a_good_recharge_reaches_above_a_light_shield():
    assert shields.cleared_by_roll(frozenset({2, 3, 4}), reach=2, any_lower=True, shifts=4) == (2, 3, 4)
