import pytest

from events.errors import Refused
from projections.queries.stunts import usable_stunts
from tests.support.in_memory import MemoryGame

SMASH = {"name": "Smash", "bonus": 1, "damage": 2, "cost": 1, "uses": 1, "per": "exchange"}


@pytest.fixture
def game():
    game = MemoryGame().duel()
    for name in ("Kat", "Brute"):
        game.do("edit", fighter=name, set={"stunts": [SMASH]})
    return game


def smash(game, by="Kat", target="Brute", **more):
    return game.do("attack", by=by, target=target, skill="Lore", stunts=["smash"], dice=0, **more)


@pytest.mark.parametrize("harm", ["physical", "mental"])
def test_one_tick_adds_its_bonus_and_damage_and_pays_its_cost_and_use(game, harm):
    smash(game, harm=harm)
    game.send([{"do": "defend", "difficulty": 0}, {"do": "resolve"}])

    assert game.state()["pending"][0]["damage"] == 3
    assert (game["Kat"]["fate_points"], game["Kat"]["uses_left"]) == (2, {"Smash": 0})


def test_a_stunt_is_never_applied_unasked(game):
    game.do("attack", by="Kat", target="Brute", skill="Lore", dice=1)
    game.send([{"do": "defend", "difficulty": 0}, {"do": "resolve"}])

    assert (game.state()["pending"][0]["damage"], game["Kat"]["uses_left"]) == (1, {"Smash": 1})


@pytest.mark.parametrize(
    ("per", "too_soon", "enough"),
    [
        ("exchange", ["next_turn"], ["next_exchange"]),
        ("encounter", ["next_exchange", "new_session"], ["close"]),
        ("session", ["close", "new_scene"], ["new_session"]),
    ],
)
def test_uses_come_back_with_their_own_span_and_no_other(game, per, too_soon, enough):
    game.do("edit", fighter="Kat", set={"stunts": [{"name": "Grit", "uses": 1, "per": per}]})
    game.do("use_stunt", by="Kat", stunt="Grit")
    game.send([{"do": each} for each in too_soon])
    with pytest.raises(Refused, match="Grit is used up: it works once a"):
        game.do("use_stunt", by="Kat", stunt="Grit")

    game.send([{"do": each} for each in enough])

    assert game["Kat"]["uses_left"] == {"Grit": 1}


def test_a_stunt_that_cannot_be_paid_for_draws_no_dice(game):
    game.do("set_points", fighter="Kat", points=0)

    with pytest.raises(Refused, match="costs 1 fate point"):
        game.do("attack", by="Kat", target="Brute", skill="Fight", stunts=["Smash"])
    assert "dice.rolled" not in game.log()


@pytest.mark.parametrize(("by", "target"), [("Kat", "Brute"), ("Brute", "Kat")])
def test_cancelling_gives_the_use_and_the_cost_back_to_whoever_paid(game, by, target):
    before = game.state()
    smash(game, by, target)
    assert (game.state()["gm_fate_points"], game["Kat"]["fate_points"]) == ((1, 2) if by == "Kat" else (0, 3))

    game.do("cancel")

    assert (game.state()["gm_fate_points"], game.state()["fighters"]) == (1, before["fighters"])


def test_a_stunt_that_counted_against_another_target_stays_spent(game):
    game.do("join", name="Thug", side="opposition")
    first = smash(game, also=["Thug"])
    game.send([{"do": "defend", "attack": first, "difficulty": 5}, {"do": "resolve"}])

    game.do("cancel")

    assert (game["Kat"]["fate_points"], game["Kat"]["uses_left"]) == (2, {"Smash": 0})


def test_those_that_fit_the_roll_are_offered_first_and_a_spent_one_not_at_all(game):
    stunts = [
        {"name": "Dodge", "actions": ["defend"]},
        {"name": "Aim", "skill": "Shoot"},
        {"name": "Anything"},
        {"name": "Jab", "skill": "fight", "actions": ["attack"]},
        SMASH,
    ]
    game.do("edit", fighter="Kat", set={"stunts": stunts})
    game.do("use_stunt", by="Kat", stunt="Smash")
    state = game.view.state

    assert [each.name for each in usable_stunts(state, state.lineup[0], "attack", "Fight")] == [
        "Jab",
        "Anything",
        "Dodge",
        "Aim",
    ]


def test_a_hidden_sheets_stunt_is_not_named_to_the_players(game):
    game.do("hide", sheet="Brute")
    seat, _ = game.seat("Kat")
    smash(game, "Brute", "Kat")
    game.do("next_exchange")
    game.do("set_points", fighter="GM", points=1)
    game.do("edit", fighter="Kat", set={"stunts": []})
    game.do("use_stunt", by="Brute", stunt="Smash")

    assert not any("Brute uses" in line for line in game.lines(seat))
    assert game.state(seat)["fighters"]["Brute"]["uses_left"] == {}
    assert game.lens(seat).state(game.view.state).open_rolls.popitem()[1].stunts == ()
