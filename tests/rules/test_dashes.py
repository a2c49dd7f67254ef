"""iOS turns two minuses into one long dash as they are typed."""

import pytest

from rules import dice


@pytest.mark.parametrize(
    ("typed", "faces"), [("+—0", "+--0"), ("——", "----"), ("—-+", "---+"), ("+–0", "+--0"), ("+—0+", "+-0+")]
)
def test_a_long_dash_is_as_many_minuses_as_make_four_dice(typed, faces):
    assert dice.read(typed) == faces


@pytest.mark.parametrize(("count", "faces"), [(2, "+-"), (3, "+--")])
def test_the_dice_that_are_due_settle_a_dash(count, faces):
    assert dice.read(dice.tidy("+—"), count) == faces


def test_faces_that_no_reading_fits_are_refused_as_typed():
    with pytest.raises(ValueError, match=r"4 dice, but \+- shows 2"):
        dice.check(dice.read("+—"), 4)


def test_a_dash_before_a_number_is_its_sign():
    assert dice.read("—2") == -2


def test_a_roll_typed_on_an_iphone_is_logged_as_its_faces(game):
    game.duel().do("roll", by="Kat", skill="Fight", dice="+—0")

    assert '"faces":"+--0"' in game.log()
