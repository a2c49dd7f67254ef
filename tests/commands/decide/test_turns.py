import pytest

from events.errors import Refused


def three(game, **opening):
    game.do("open", name="Test", **opening)
    game.do("join", name="A", side="players", skills={"Notice": 3, "Empathy": 1, "Quick": 1})
    game.do("join", name="B", side="players", skills={"Notice": 2, "Empathy": 3, "Quick": 2})
    game.do("join", name="C", side="opposition", skills={"Notice": 1, "Empathy": 2, "Quick": 3})
    return game


def now(game):
    encounter = game.state()["encounter"]
    return encounter["exchange"], encounter["turn"]


@pytest.mark.parametrize(
    ("opening", "order"), [({}, "ABC"), ({"conflict": "mental"}, "BCA"), ({"preset": "accelerated"}, "CBA")]
)
def test_the_order_follows_the_conflicts_skill(game, opening, order):
    assert three(game, **opening).state()["encounter"]["order"] == list(order)


def test_harm_is_mental_by_default_in_a_mental_conflict(game):
    three(game, conflict="mental").hit("A", 1)

    assert game["A"]["tracks"] == {"physical": "OO", "mental": "XO"}


def test_under_elective_order_everyone_goes_once_before_anyone_goes_again(game):
    three(game, options={"turn_order": "elective"}).do("next_turn", to="C")
    with pytest.raises(Refused, match="B has not"):
        game.do("next_turn", to="A")
    game.do("next_turn")
    assert now(game) == (1, "B")

    game.do("next_turn", to="B")

    assert now(game) == (2, "B")


def test_a_quicker_latecomer_does_not_take_a_turn_that_has_been_passed(game):
    three(game).do("next_turn")

    game.do("join", name="D", side="players", skills={"Notice": 5})

    assert (game.state()["encounter"]["order"], now(game)) == (list("DABC"), (1, "B"))


def test_the_last_fighter_leaving_on_their_turn_begins_an_exchange(game):
    three(game).send([{"do": "next_turn"}] * 2)

    game.do("leave", fighter="C")

    assert now(game) == (2, "A")


def test_the_gm_may_reorder(game):
    three(game).do("reorder", order=["C"])

    assert (game.state()["encounter"]["order"], now(game)) == (list("CAB"), (1, "C"))


def test_acting_out_of_turn_or_twice_is_noted_and_allowed(game):
    three(game).do("full_defense", by="B")
    game.do("full_defense", by="B")

    assert game.lines()[-2:] == ["B takes full defense. (Out of turn.)", "B takes full defense. (A second action.)"]


def test_full_defense_lasts_until_that_fighters_next_turn(game):
    def shifts():
        game.do("attack", by="C", target="A", skill="Fight", dice=0)
        game.do("defend", skill="Fight", dice=0)
        found = game.state()["pending"][0]["shifts"]
        game.do("cancel")
        return found

    three(game).do("full_defense", by="A")
    game.do("next_turn")
    game.do("next_turn")
    assert shifts() == -2
    game.do("next_turn")
    assert shifts() == 0


def test_since_last_turn_blocks_a_recharge_across_the_exchange(game):
    three(game, options={"recharge_window": "since_last_turn"}).do("edit", fighter="A", set={"shield": "light"})
    game.do("next_turn")
    game.hit("A", 1)
    game.do("next_exchange")
    with pytest.raises(Refused, match="since their last turn"):
        game.do("recharge", by="A", as_="supplemental")
    game.do("next_exchange")

    game.do("recharge", by="A", as_="supplemental")

    assert game["A"]["tracks"]["shield"] == "OOOO"


def test_an_open_attack_outlasts_the_exchange_and_holds_both_fighters(game):
    three(game).do("attack", by="A", target="C", skill="Fight", dice=0)
    game.do("next_exchange")

    for refused in ({"do": "close"}, {"do": "leave", "fighter": "A"}, {"do": "leave", "fighter": "C"}):
        with pytest.raises(Refused, match="still open"):
            game.send(refused)


def test_a_quick_recharges_penalty_waits_for_an_action_that_is_rolled(game):
    game.duel().do("edit", fighter="Kat", set={"shield": "light", "marked": {"shield": [1]}})
    game.do("recharge", by="Kat", as_="supplemental")
    game.do("full_defense", by="Kat")

    for total in ("Fair (+2)", "Good (+3)"):
        game.do("overcome", by="Kat", skill="Fight", difficulty=0, dice=0)
        assert total in game.lines()[-1]
