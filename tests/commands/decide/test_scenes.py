"""Scenes, and the conflicts that begin and end in them."""

import pytest

from commands.verify import verify
from events.errors import Refused
from projections.queries.roster import at_hand, left_behind
from tests.support import command
from tests.support.evening import new_scene
from tests.support.in_memory import MemoryGame


@pytest.fixture
def game():
    game = MemoryGame()
    game.do("open", name="The parley", preset="core", conflict="none")
    game.do("join", name="Kat", side="players", skills={"Notice": 1, "Empathy": 4}, shield="light")
    game.do("join", name="Envoy", side="opposition", skills={"Notice": 3})
    return game


def encounter(game):
    return game.state()["encounter"]


@pytest.mark.parametrize(
    "sent", [command("next_turn"), command("give_turn", to="Kat"), command("reorder", order=["Kat"])]
)
def test_a_scene_has_no_turns_to_move(game, sent):
    with pytest.raises(Refused, match="Begin a conflict"):
        game.send(sent)


def test_nobody_acts_out_of_turn_or_twice_in_a_scene(game):
    for _ in range(2):
        game.do("overcome", by="Kat", skill="Rapport", difficulty=0, dice=1)

    assert "(" not in game.lines()[-1].replace("(+1)", "")
    assert (encounter(game)["order"], encounter(game)["acted"]) == ([], [])
    assert game.lines()[:2] == ["A new scene: “The parley”.", "Kat joins the scene."]


def test_an_attack_in_a_scene_is_physical_and_the_next_exchange_lets_the_shield_recharge(game):
    game.hit("Kat", 2)
    with pytest.raises(Refused):
        game.do("recharge", by="Kat", as_="supplemental")

    game.send([command("next_exchange"), command("recharge", by="Kat", as_="supplemental")])

    assert (game["Kat"]["tracks"]["shield"], encounter(game)["turn"]) == ("OOOO", None)


@pytest.mark.parametrize(("conflict", "order"), [("physical", ["Envoy", "Kat"]), ("mental", ["Kat", "Envoy"])])
def test_a_conflict_puts_the_cast_in_its_own_order(game, conflict, order):
    game.do("begin_conflict", conflict=conflict)

    assert (encounter(game)["order"], encounter(game)["turn"]) == (order, order[0])


def test_calming_down_loses_nothing_and_exchanges_count_on(game):
    game.do("add_countdown", name="Guards", boxes=3, each_exchange=True)
    game.send([command("map_zone", name="Hall"), command("add_aspect", name="Thin Walls"), command("begin_conflict")])
    game.hit("Envoy", 1)
    game.send([command("next_turn"), command("full_defense", by="Kat")])
    before = game.state()

    game.send([command("end_conflict"), command("begin_conflict")])

    after = game.state()
    assert [after[name] for name in ("fighters", "aspects", "countdowns", "gm_fate_points")] == [
        before[name] for name in ("fighters", "aspects", "countdowns", "gm_fate_points")
    ]
    assert [encounter(game)[name] for name in ("exchange", "turn", "acted", "zones")] == [2, "Envoy", [], {"Hall": []}]
    assert game.view.state.lineup[1].guard is None


def test_a_conflict_cannot_end_under_an_attack_and_can_under_another_roll(game):
    game.do("begin_conflict")
    game.do("hit", target="Kat", damage=1)
    with pytest.raises(Refused, match="still open"):
        game.do("end_conflict")

    game.send(
        [command("cancel"), command("roll", by="Kat", skill="Notice", hold=True, dice=0), command("end_conflict")]
    )

    assert encounter(game)["conflict"] == "none"


def test_a_second_conflict_does_not_begin_with_someone_who_is_out(game):
    game.send([command("begin_conflict"), command("concede", by="Envoy"), command("end_conflict")])

    game.do("begin_conflict")

    assert encounter(game)["turn"] == "Kat"


def test_a_correction_before_a_conflict_keeps_its_turns(game):
    note = game.do("narrate", text="Rain.")
    for do in ("begin_conflict", "next_turn", "end_conflict", "next_exchange", "begin_conflict", "next_turn"):
        game.do(do)
    before = encounter(game)

    game.do("strike", action=note)

    assert encounter(game) == before
    assert verify(game.log().splitlines(True)).failure is None


def test_foes_leave_the_stage_at_the_close_and_can_be_chased_in_the_next_scene():
    game = MemoryGame().duel()
    game.do("join", name="Rats", side="opposition", mob={"size": 3, "quality": "fair"})
    game.do("join", name="Corpse", side="opposition")
    game.do("set_status", fighter="Corpse", status="taken_out")
    game.hit("Brute", 2, by="Kat", consequences={"mild": "Limping"})
    game.do("close")
    assert [each.name for each in at_hand(game.view.state)] == ["Kat"]
    assert game["Kat"]["free_invokes"] == {"Limping": 1}

    game.do("open", name="The chase", conflict="none")
    assert [each.name for each in left_behind(game.view.state)] == ["Brute", "Rats"]
    game.do("enter", fighter="Brute")
    new_scene(game, "Later")
    assert [each.name for each in left_behind(game.view.state)] == ["Brute", "Rats"]
    game.send([command("close"), command("open", name="The next fight")])

    assert game.state()["roster"] == ["Kat", "Brute", "Corpse"]


def test_a_scene_can_be_prepared():
    game = MemoryGame()
    game.do("prepare", name="The parley", conflict="none", foes=[{"name": "Envoy"}], aspects=["Thin Walls"])

    game.do("start", prepared="The parley")

    assert (encounter(game)["turn"], list(game.state()["fighters"])) == (None, ["Envoy"])
