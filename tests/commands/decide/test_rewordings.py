"""A reworded aspect keeps its free invokes, whatever else happens to the list."""

import pytest

from commands.decide.rewordings import rewordings
from rules.editions import EDITIONS
from tests.support.in_memory import MemoryGame

HAD = ["Last Scout", "Owes the Mob", "Quick Temper"]


@pytest.fixture
def game():
    game = MemoryGame().duel()
    game.do("edit", fighter="Kat", set={"aspects": HAD})
    game.do("set_invokes", aspect="Owes the Mob", fighter="Kat", free_invokes=2)
    return game


@pytest.mark.parametrize("do", ["edit", "propose"])
@pytest.mark.parametrize(
    ("aspects", "reworded", "keeper"),
    [
        (["Last Scout", "Owes the Duke", "Quick Temper", "Proud"], {}, "Owes the Duke"),
        (["Proud", "Last Scout", "Quick Temper", "Owes the Duke"], {}, "Owes the Duke"),
        (["Owes the Duke", "Quick Temper"], {}, "Owes the Duke"),
        (["Owes the Duke", "First Scout", "Quick Temper"], {}, "Owes the Duke"),
        (["Last Scout", "In Debt", "Quick Temper", "Proud"], {}, "In Debt"),
        (["Proud", "In Debt"], {"Owes the Mob": "In Debt"}, "In Debt"),
        (  # moved up by retyping two rows
            ["Owes the Duke", "Last Scout", "Quick Temper"],
            {"Last Scout": "Owes the Duke", "Owes the Mob": "Last Scout"},
            "Owes the Duke",
        ),
        (["Last Scout", "King of the Road"], {}, None),
        (["Last Scout", "Quick Temper", "Owes the Duke"], {"Last Scout": "Last Scout"}, None),
    ],
)
def test_free_invokes_follow_a_rewording(game, do, aspects, reworded, keeper):
    game.do(do, fighter="Kat", set={"aspects": aspects}, reworded=reworded)
    if do == "propose":
        game.do("accept_proposal", fighter="Kat")

    assert sorted(game["Kat"]["aspects"]) == sorted(aspects)
    assert game["Kat"]["free_invokes"] == ({keeper: 2} if keeper else {})


def test_released_rules_pair_aspects_as_they_did():
    assert rewordings(HAD, [*HAD[1:], "First Scout", "Proud"], {}, EDITIONS[2]) == {}
    assert rewordings(HAD[:2], ["Owes the Duke", "First Scout"], {}, EDITIONS[2]) == {
        "Owes the Duke": "Last Scout",
        "First Scout": "Owes the Mob",
    }
