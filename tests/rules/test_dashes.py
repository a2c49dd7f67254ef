"""iOS turns two minuses into one long dash as they are typed."""

import pytest

from commands.verify import verify
from rules import dice


@pytest.mark.parametrize(
    ("typed", "faces"), [("+—0", "+--0"), ("——", "----"), ("—-+", "---+"), ("+–0", "+--0"), ("+—0+", "+-0+")]
)
def test_a_long_dash_is_as_many_minuses_as_make_four_dice(typed, faces):
    assert dice.read(typed) == faces


@pytest.mark.parametrize(("count", "faces"), [(2, "+-"), (3, "+--")])
def test_the_dice_that_are_due_settle_a_dash(count, faces):
    assert dice.read(dice.normalize("+—"), count) == faces


def test_faces_that_no_reading_fits_are_refused_as_typed():
    with pytest.raises(ValueError, match=r"4 dice, but \+- shows 2"):
        dice.check(dice.read("+—"), 4)


def test_a_dash_before_a_number_is_its_sign():
    assert dice.read("—2") == -2


def test_a_roll_typed_on_an_iphone_is_logged_as_its_faces(game):
    game.duel().do("roll", by="Kat", skill="Fight", dice="+—0")

    assert '"faces":"+--0"' in game.log()


def test_a_dash_in_other_than_four_dice_is_settled_by_their_number(game):
    roll = game.duel().do("roll", by="Kat", skill="Fight", dice="+—0")
    game.do("add_dice", action=roll, count=5, dice="+—0+")
    game.do("amend", action=roll, set={"dice": "——"})

    assert '"faces":"+--0+"' in game.log()
    assert '"faces":"----"' in game.log()
    assert not verify(game.log().splitlines()).failure


def test_dice_typed_with_a_dash_are_found_again_by_a_correction(game):
    roll = game.duel().do("roll", by="Kat", skill="Fight", dice="+—0")

    game.do("amend", action=roll, set={"bonus": 1})

    assert game.lines()[-1] == "Kat rolls. Fight: Good (+3)."


@pytest.mark.parametrize(
    ("typed", "read"),
    [("-1 0 1 1", "-0++"), ("+1, −1, 0, 0", "+-00"), ("1 1 1 1", "++++"), ("1 0", "+0"), ("-1", -1), ("10", 10)],
)
def test_faces_may_be_typed_as_numbers(typed, read):
    assert dice.read(typed) == read
