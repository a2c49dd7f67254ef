"""Nothing that a player is shown or refused gives a hidden foe away."""

import itertools

import pytest

from events.errors import Refused
from tests.support.in_memory import MemoryGame


def guards(game, *hidden):
    for each in hidden:
        game.do("join", name="Guard", side="opposition", hidden=each)


def foes(game, seat="gm"):
    return sorted(name for name in game.state(seat)["fighters"] if name.startswith("Guard"))


@pytest.mark.parametrize(
    "hidden", [each for count in (2, 3, 4) for each in itertools.product((True, False), repeat=count)]
)
def test_the_numbers_in_sight_are_those_of_a_fight_with_nobody_hidden(game, hidden):
    seat, _ = game.duel().seat("Kat")
    control = MemoryGame().duel()

    guards(game, *hidden)
    guards(control, *(each for each in hidden if not each))

    assert foes(game, seat) == foes(control)
    assert len(foes(game)) == len(hidden)


def test_a_revealed_foe_takes_the_next_number_in_sight(game):
    seat, _ = game.duel().seat("Kat")
    guards(game, True, True, True)

    game.do("reveal", fighter="Guard 3")
    assert (foes(game, seat), "Guard 3" in game.log(seat)) == (["Guard"], False)
    game.do("edit", fighter="Guard 1", set={"hidden": False})
    assert (foes(game, seat), len(foes(game))) == (["Guard", "Guard 2"], 3)


def test_the_first_of_several_still_answers_to_their_number_once_revealed(game):
    guards(game.duel(), True, True)
    game.do("reveal", fighter="Guard 1")

    game.hit("Guard 1", 1)

    assert game["Guard"]["tracks"]["physical"] == "XO"


def test_a_foe_who_slips_out_of_sight_comes_back_with_their_number(game):
    guards(game.duel(), False, False, False)

    game.do("hide", fighter="Guard 2")
    game.do("reveal", fighter="Guard 2")

    assert foes(game) == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_zone_that_holds_only_a_hidden_foe_is_refused_like_an_empty_one(game):
    seat, _ = game.duel().seat("Kat")
    game.do("map_zone", name="Roof")

    def refusal():
        with pytest.raises(Refused) as refused:
            game.do("attack", seat=seat, by="Kat", zone="Roof", skill="Shoot")
        return str(refused.value)

    empty = refusal()
    guards(game, True)
    game.do("move", by="Guard", zone="Roof")

    assert refusal() == empty
    assert game.do("attack", by="Kat", zone="Roof", skill="Shoot")


@pytest.mark.parametrize("name", ["Guard", "Next"])
def test_a_player_who_picks_for_the_next_exchange_too_soon_passes_the_turn_to_the_gm(game, name):
    seat, _ = game.duel("condensed").seat("Kat", "Brute")
    game.do("join", name=name, side="opposition", hidden=True)
    game.do("reorder", order=["Kat", name])

    with pytest.raises(Refused, match=r"^Kat has had a turn in this exchange. Brute has not.$"):
        game.do("next_turn", seat=seat, to="Kat")
    game.do("next_turn", seat=seat, to="Brute")
    game.do("next_turn", seat=seat, to="Kat")

    assert (game.lines(seat)[-1], game.state()["encounter"]["turn"]) == ("The GM has the turn.", name)


def test_the_gm_can_say_otherwise_for_a_saved_foe_and_for_an_advantage(game):
    seat, _ = game.duel().seat("Kat")
    guards(game, True)
    game.do("save_foe", fighter="Guard")

    game.do("create_advantage", by="Guard", skill="Stealth", difficulty=0, aspect="Smoke", dice=2, hidden=False)
    game.do("add_foe", foe="Guard", hidden=False)

    assert (game.state(seat)["aspects"], foes(game, seat)) == ([{"name": "Smoke", "on": None}], ["Guard"])
