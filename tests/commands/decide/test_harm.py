import pytest

from events.errors import ChoiceNeeded
from events.story.aspects import InvokesChanged
from events.story.attacks import DamageDealt, HitDeclared
from events.story.harm import ConsequenceTaken, StressMarked
from events.story.rolls import RollEnded
from events.story.roster import StatusChanged
from events.story.shields import ShieldMarked
from tests.support.in_memory import given, joined, opened, when

KAT, BRUTE = "f:kat", "f:brute"


def hit(damage):
    return [HitDeclared("a5", BRUTE, KAT, "physical"), DamageDealt("a5", KAT, damage)]


def duel(*events, **sheet):
    return given(opened(), joined("Kat", **sheet), joined("Brute", "opposition"), *events)


def test_a_hit_rolls_up_past_a_marked_box():
    assert when(duel(StressMarked(KAT, "physical", (1,)), hit(1)), "absorb") == [
        StressMarked(KAT, "physical", (2,), 1),
        RollEnded("a5"),
    ]


def test_a_shield_takes_a_hit_before_the_body():
    assert when(duel(hit(2), shield="light"), "absorb") == [ShieldMarked(KAT, (2,), 2), RollEnded("a5")]


def test_a_consequence_gives_the_attacker_a_free_invoke_and_the_rest_marks_a_box():
    assert when(duel(hit(3)), "absorb", consequences={"mild": "Winded"}) == [
        ConsequenceTaken("s:99:mild", "Winded", KAT, "mild", 2),
        InvokesChanged("s:99:mild", "Winded", BRUTE, 1),
        StressMarked(KAT, "physical", (1,), 1),
        RollEnded("a5"),
    ]


def test_a_named_fighter_is_never_taken_out_unasked():
    with pytest.raises(ChoiceNeeded, match="only way left"):
        when(duel(hit(30)), "absorb")
    assert when(duel(hit(30)), "absorb", taken_out=True) == [StatusChanged(KAT, "taken_out"), RollEnded("a5")]
