"""The ways in which a GM's ordinary slips and second thoughts could let a secret out."""

import itertools

import pytest

from projections.timeline.replay import Replay
from tests.support import command
from tests.support.routes import SECRETS, endpoints_that_keep_the_secrets

pytestmark = pytest.mark.slow


def reveal_only_the_sheet(game):
    game.do("join", name="Zyxqwvlor", side="opposition", hidden=True, sheet_hidden=True)
    game.do("reveal", sheet="Zyxqwvlor")


def undo_a_hidden_return(game):
    game.do("close")
    game.do("open", name="Again")
    game.do("join", name="Brute", side="opposition", hidden=True, aspects=["Zyxqwvborn"])
    game.do("undo")


def undo_an_edit_that_hid_the_sheet(game):
    game.do("edit", fighter="Brute", set={"sheet_hidden": True, "aspects": ["Zyxqwvborn"]})
    game.do("undo")


def rewind_past_the_hiding(game):
    kept = game.do("next_turn")
    game.do("hide", fighter="Brute")
    game.do("edit", fighter="Brute", set={"name": "Zyxqwvlor"})
    game.do("roll", by="Kat", skill="Notice")
    game.do("rewind", action=kept)
    game.do("leave", fighter="Brute")
    game.do("retire", fighter="Brute")


def amend_a_hidden_advantage_into_an_open_one(game):
    made = game.do("create_advantage", by="Brute", skill="Fight", difficulty=0, aspect="Zyxqwvfog", hidden=True, dice=0)
    game.do("amend", action=made, set={"aspect": "All Muscle"})


def add_to_the_sheet_above_a_hidden_aspect(game):
    joined = game.do("join", name="Duke", side="opposition", aspects=["Noble", "Zyxqwvborn"])
    game.do("hide", aspect="Zyxqwvborn")
    game.do("amend", action=joined, set={"aspects": ["Rich", "Noble", "Zyxqwvborn"]})


def copy_a_foe_with_a_hidden_aspect(game):
    game.do("join", name="Cult", side="opposition", mob={"size": 4, "quality": "fair"}, hidden_aspects=["Zyxqwvborn"])
    game.do("save_foe", fighter="Cult")
    game.do("split_mob", fighter="Cult", size=2)
    game.do("add_foe", foe="Cult")
    assert game["Cult 2"]["aspects"] == game["Cult 3"]["aspects"] == ["Zyxqwvborn"]


def reword_a_note_and_reveal_it(game):
    note = game.do("narrate", text="Zyxqwv waits.", hidden=True)
    game.do("amend", action=note, set={"text": "Something waits."}, reason="Zyxqwv is too much")
    game.do("reveal", note=note)
    assert game.lines(game.seat()[0])[-2] == "Something waits."


def amend_a_foe_and_reveal_them(game):
    joined = game.do("join", name="Zyxqwvlor", side="opposition", hidden=True, aspects=["Zyxqwvborn"])
    game.do("amend", action=joined, set={"name": "Sniper", "aspects": ["Patient"]})
    game.do("reveal", fighter="Sniper")


def edit_a_foe_and_reveal_them(game):
    gear = {"weapons": [{"name": "Zyxqwvblade", "rating": 1}], "skills": {"Zyxqwvfu": 1}, "tracks": {"Zyxqwvrot": 2}}
    game.do("join", name="Zyxqwvlor", side="opposition", hidden=True, aspects=["Zyxqwvborn"], **gear)
    game.do("attack", by="Zyxqwvlor", target="Kat", skill="Zyxqwvfu", weapon="Zyxqwvblade", dice=-4)
    game.do("invoke", by="Zyxqwvlor", aspect="Zyxqwvborn")
    game.send([command("defend", difficulty=9), command("resolve")])
    plain = {"name": "Sniper", "aspects": ["Patient"], "weapons": None, "skills": None, "tracks": None}
    game.do("edit", fighter="Zyxqwvlor", set=plain)
    game.do("reveal", fighter="Sniper")
    assert any(line.startswith("Sniper attacks Kat.") for line in game.lines(game.seat()[0]))


def undo_an_edit_of_a_hidden_foe_and_reveal_them(game):
    game.do("join", name="Sniper", side="opposition", hidden=True)
    game.do("edit", fighter="Sniper", set={"name": "Zyxqwvlor", "aspects": ["Zyxqwvborn"]})
    game.do("undo")
    game.do("reveal", fighter="Sniper")


def edit_a_hidden_sheet_and_reveal_it(game):
    game.do(
        "join", name="Duke", side="opposition", sheet_hidden=True, aspects=["Zyxqwvborn"], stunts=[{"name": "Zyxqwv"}]
    )
    game.do(
        "edit", fighter="Duke", set={"aspects": ["Noble"], "stunts": None, "skills": {"Will": 1}, "sheet_hidden": False}
    )


def rename_a_returning_foe_once_hidden(game):
    game.hit("Kat", 1, by="Brute")
    game.do("close")
    game.do("open", name="Again")
    game.do("join", name="Brute", side="opposition", hidden=True)
    game.do("edit", fighter="Brute", set={"name": "Zyxqwvlor", "aspects": ["Zyxqwvborn"]})


def bring_in_a_foe_that_was_saved_hidden(game):
    game.do("join", name="Zyxqwvlor", side="opposition", hidden=True)
    game.do("save_foe", fighter="Zyxqwvlor")
    game.do("add_foe", foe="Zyxqwvlor")


def let_a_hidden_foe_create_an_advantage(game):
    game.do("join", name="Sniper", side="opposition", hidden=True)
    game.do("create_advantage", by="Sniper", skill="Stealth", difficulty=0, aspect="Zyxqwvfog", dice=2)


def pay_a_cost_for_a_hidden_advantage(game):
    fields = {"by": "Brute", "skill": "Stealth", "difficulty": 5, "hidden": True, "dice": 0}
    game.do("create_advantage", aspect="Trap", cost="Zyxqwv creaks", **fields)
    game.do("create_advantage", aspect="Snare", hold=True, **fields)
    game.do("resolve", cost="Zyxqwv snaps")


@pytest.mark.parametrize(
    "slip",
    [
        reveal_only_the_sheet,
        undo_a_hidden_return,
        undo_an_edit_that_hid_the_sheet,
        rewind_past_the_hiding,
        amend_a_hidden_advantage_into_an_open_one,
        add_to_the_sheet_above_a_hidden_aspect,
        copy_a_foe_with_a_hidden_aspect,
        reword_a_note_and_reveal_it,
        amend_a_foe_and_reveal_them,
        edit_a_foe_and_reveal_them,
        undo_an_edit_of_a_hidden_foe_and_reveal_them,
        edit_a_hidden_sheet_and_reveal_it,
        rename_a_returning_foe_once_hidden,
        bring_in_a_foe_that_was_saved_hidden,
        let_a_hidden_foe_create_an_advantage,
        pay_a_cost_for_a_hidden_advantage,
    ],
)
def test_only_a_reveal_lets_a_secret_out(app, client, game, slip):
    seat, token = game.duel().seat("Kat")

    slip(game)

    assert SECRETS.search(game.log())
    assert "api.log" in endpoints_that_keep_the_secrets(app, client, game, token)
    for encounter, view in itertools.product(game.view.state.encounters, ("stands", "happened")):
        replay = Replay(game.lens(seat), encounter, view)
        assert not SECRETS.search(repr([replay.frame(index) for index in range(len(replay.positions))]))
    assert not SECRETS.search(
        repr([game.state(seat, at=each.seq) for each in game.view.history.between(0, game.view.moment.seq)])
    )
