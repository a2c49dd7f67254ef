"""What the players saw stays as they saw it."""

import pytest

from projections.audit.luck import luck
from projections.timeline import timeline
from projections.timeline.replay import Replay
from tests.support import encounter_markdown
from tests.support.in_memory import MemoryGame


@pytest.fixture
def game():
    game = MemoryGame().duel()
    game.do("roll", by="Brute", skill="Fight")
    game.hit("Kat", 1, by="Brute")
    game.hit("Brute", 2, by="Kat", consequences={"mild": "Winded"})
    game.do("close")
    return game


def first_fight(game, seat):
    encounter = game.view.state.encounters[0]
    replays = [Replay(game.lens(seat), encounter, view) for view in ("stands", "happened")]
    return encounter_markdown(game.view, encounter.id), [each.frame(index) for each in replays for index in range(9)]


@pytest.mark.parametrize("between_fights", [True, False])
def test_hiding_a_returning_foe_leaves_the_last_fight_as_it_was(game, between_fights):
    seat, _ = game.seat("Kat")
    seen, log = first_fight(game, seat), game.log(seat)

    if between_fights:
        game.do("hide", fighter="Brute")
    game.do("open", name="Again")
    game.do("join", name="Brute", side="opposition", hidden=True)
    game.do("edit", fighter="Brute", set={"name": "The Mask"})
    game.hit("Kat", 1, by="The Mask")

    assert first_fight(game, seat) == seen
    assert "Brute**: still out there" in seen[0]
    assert game.log(seat).startswith(log)
    assert "Kat takes 1 damage from someone unseen." in game.lines(seat)[-2:]
    assert [each.name for each in luck(game.lens(seat)).fighters] == ["Brute"]
    assert game.state(seat)["roster"] == ["Kat"]


def test_hiding_covers_all_of_the_open_fight(game):
    seat, _ = game.seat("Kat")
    game.do("open", name="Again", with_=["Kat", "Brute"])
    game.hit("Kat", 2, by="Brute")

    game.do("hide", fighter="Brute")

    assert [line for line in game.lines(seat) if "damage from" in line] == [
        "Kat takes 1 damage from Brute.",
        "Brute takes 2 damage from Kat.",
        "Kat takes 2 damage from someone unseen.",
    ]


def test_a_note_can_be_hidden_wherever_it_is(game):
    seat, _ = game.seat("Kat")
    note = game.do("narrate", text="Rain.")
    game.do("open", name="Again")
    game.do("close")

    game.do("hide", note=note)

    assert "Rain." not in game.log(seat)


def test_a_reassigned_seats_old_rolls_stay_with_the_fighter_that_it_had(game):
    game.do("join", name="Ren", side="players")
    seat, _ = game.seat("Kat")
    game.do("roll", seat=seat, by="Kat", skill="Notice")
    game.send({"do": "assign_seat", "seat": seat, "fighters": ["Ren"]})
    game.do("roll", seat=seat, by="Ren", skill="Notice")

    assert [line.by for line in timeline.newest_first(game.lens())][:2] == ["Ren’s player", "Kat’s player"]
    assert {each.name: each.server.rolls for each in luck(game.lens()).seats} == {
        "the GM": 1,
        "Kat’s player": 1,
        "Ren’s player": 1,
    }
