import pytest

from events.errors import Refused
from events.story.harm import ConsequenceCleared, ConsequenceTaken
from events.story.rolls import RollResolved
from events.story.shields import ArmorRecovered, RechargeBegun, RepairTried, ShieldMarked, ShieldRecharged
from events.story.turns import ExchangeBegan
from events.values import Armor
from tests.support.in_memory import NOW, given, joined, opened, when

KAT = "f:kat"


def test_a_medium_shield_clears_its_third_box_first():
    state = given(opened(), joined("Kat", shield="medium"), ShieldMarked(KAT, (2, 3), 3), ExchangeBegan())

    assert when(state, "recharge", by="Kat", as_="supplemental") == [RechargeBegun(KAT, 1), ShieldRecharged(KAT, (3,))]


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([], "fully charged"),
        ([ShieldMarked(KAT, (2,), 2)], "took a hit this exchange"),
        ([ShieldMarked(KAT, (4,), 4), ExchangeBegan()], "only reaches up to box 3"),
        ([ShieldMarked(KAT, (2,), 2), ExchangeBegan(), RechargeBegun(KAT, 1)], "already recharged"),
        ([ConsequenceTaken("s:2", "Blown", KAT, "shield")], "must repair"),
    ],
)
def test_a_recharge_says_what_stops_it(events, reason):
    with pytest.raises(Refused, match=reason):
        when(given(opened(), joined("Kat", shield="medium"), events), "recharge", by="Kat", as_="supplemental")


def test_each_attempt_makes_the_next_repair_harder():
    blown = ConsequenceTaken("s:2", "Blown", KAT, "shield")
    state = given(opened(), joined("Kat", shield="light"), blown, RepairTried(KAT, False), RepairTried(KAT, False))

    assert ConsequenceCleared("s:2", "Blown", KAT, "shield") in when(state, "repair_shield", by="Kat", dice=2)
    assert RollResolved(NOW, -1, "fail", task="repair") in when(state, "repair_shield", by="Kat", dice=1)


def test_heavy_armor_recovers_once_in_an_encounter():
    dented = [opened(), joined("Kat", armor=Armor(weight="heavy")), ConsequenceTaken("s:2", "Dent", KAT, "armor")]

    assert when(given(*dented), "recover_armor", by="Kat") == [
        ArmorRecovered(KAT),
        ConsequenceCleared("s:2", "Dent", KAT, "armor"),
    ]
    with pytest.raises(Refused, match="already recovered"):
        when(given(*dented, ArmorRecovered(KAT)), "recover_armor", by="Kat")
