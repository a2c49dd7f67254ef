import pytest

from events.errors import Refused
from events.story.aspects import AspectCreated
from events.story.points import PointsChanged, PoolChanged
from tests.support.in_memory import given, joined, opened, when

KAT, BRUTE = "f:kat", "f:brute"


def table(*events):
    return given(opened(), joined("Kat"), joined("Brute", "opposition"), *events)


def test_a_foe_spends_the_pool_before_points_of_their_own():
    own = PointsChanged(BRUTE, 1, "hostile_invoke")

    assert when(table(own, PoolChanged(1, "start")), "fate_point", fighter="Brute", change=-1) == [
        PoolChanged(-1, "table")
    ]
    assert when(table(own), "fate_point", fighter="Brute", change=-1) == [PointsChanged(BRUTE, -1, "table")]


def test_a_player_never_spends_the_pool():
    with pytest.raises(Refused, match="Kat has no fate point"):
        when(table(PoolChanged(3, "start")), "fate_point", fighter="Kat", change=-1)


def test_a_compel_that_cannot_be_paid_off_must_be_accepted():
    state = table(AspectCreated("s:2", "Proud", "character", KAT))

    assert when(state, "compel", fighter="Kat", aspect="Proud")[-1] == PointsChanged(KAT, 1, "compel")
    with pytest.raises(Refused, match="must be accepted"):
        when(state, "compel", fighter="Kat", aspect="Proud", accept=False)
