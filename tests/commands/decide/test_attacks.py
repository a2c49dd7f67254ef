import pytest

from events.errors import Refused
from events.story.aspects import BoostsChanged
from events.story.attacks import AttackDeclared, DamageDealt
from events.story.rolls import DifficultySet, RollEnded, RollMade, RollResolved
from events.values import Armor, Weapon
from tests.support.in_memory import given, joined, opened, rolled, when

KAT, BRUTE = "f:kat", "f:brute"


def struck(shifts, preset="core"):
    """Kat's maul, rated 2, against Brute's armor, rated 1."""
    return given(
        opened(preset),
        joined("Kat", weapons=(Weapon("Maul", 2),)),
        joined("Brute", "opposition", armor=Armor(1)),
        AttackDeclared("a5", KAT, BRUTE, "physical", "Maul"),
        RollMade("a5", "action", KAT, "Fight", rolled(0), shifts),
        DifficultySet("a5", 0),
    )


@pytest.mark.parametrize(
    ("preset", "dice", "damage"),
    [("core", None, 2), ("armor-and-shields", None, 2), ("damage-rolls", 1, 3), ("damage-rolls", -1, 1)],
)
def test_each_method_turns_a_shift_into_its_own_damage(preset, dice, damage):
    assert when(struck(1, preset), "resolve", dice=dice)[-1] == DamageDealt("a5", BRUTE, damage)


def test_a_miss_by_three_gives_the_defender_a_boost():
    assert when(struck(-3), "resolve") == [RollResolved("a5", -3, "fail"), BoostsChanged(BRUTE, 1), RollEnded("a5")]
    assert when(struck(-2), "resolve") == [RollResolved("a5", -2, "fail"), RollEnded("a5")]


def test_only_a_hit_with_style_trades_a_shift():
    assert when(struck(3), "resolve", boost=True)[-2:] == [DamageDealt("a5", BRUTE, 3), BoostsChanged(KAT, 1)]
    with pytest.raises(Refused, match="with style"):
        when(struck(2), "resolve", boost=True)
