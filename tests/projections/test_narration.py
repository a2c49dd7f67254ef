"""Narration says who wrote it, and as whom."""

import pytest

from commands.request.parsing import parse_command
from commands.verify import PASSED
from events.errors import Forbidden, Refused
from tests.support import GM_TOKEN, command, encounter_markdown
from tests.support.fake_browser import Browser
from tests.support.logs import checked, rehashed, statuses


def named_seat(game, name):
    return game.repository.add_seat(game.id, parse_command(command("assign_seat", fighters=["Kat"], name=name)))


@pytest.mark.parametrize(
    ("name", "speaker", "told"),
    [
        ("Sam", None, "Sam: Down!"),
        ("Sam", "kat", "Kat (Sam): “Down!”"),
        ("", None, "Kat’s player: Down!"),
        ("", "Kat", "Kat: “Down!”"),
        (None, None, "Down!"),
        (None, "Kat", "Kat (GM): “Down!”"),
    ],
)
def test_a_line_names_its_author_and_its_speaker(game, name, speaker, told):
    game.duel().do("narrate", seat="gm" if name is None else named_seat(game, name)[0], text="Down!", as_=speaker)

    assert game.lines()[-1] == told


def test_the_author_is_on_every_page_also_after_a_correction_and_a_new_name_for_the_seat(app, game):
    seat, _ = named_seat(game.duel(), "Sam")
    note = game.do("narrate", seat=seat, text="Dwon!", as_="Kat")
    game.do("amend", action=note, set={"text": "Down!"})
    game.send(command("assign_seat", seat=seat, fighters=["Kat"], name="Alex"))
    gm = Browser(app, GM_TOKEN)

    pages = [gm.open(f"/c/{game.id}{path}").text for path in ("", f"/replay?at={note}", "/audit?q=Sam", "/recap")]

    assert ["Kat (Sam): “Down!”" in each for each in (*pages, encounter_markdown(game.view))] == [True] * 5


def test_a_player_speaks_only_as_their_own_fighter_and_learns_of_no_hidden_one(game):
    seat, _ = game.duel().seat("Kat")
    with pytest.raises(Forbidden, match="a fighter of your own"):
        game.do("narrate", seat=seat, text="I give up.", as_="Brute")
    with pytest.raises(Refused) as absent:
        game.do("narrate", seat=seat, text="Boo.", as_="Spy")
    game.do("join", name="Spy", side="opposition", hidden=True)

    with pytest.raises(Refused) as hidden:
        game.do("narrate", seat=seat, text="Boo.", as_="Spy")

    assert str(hidden.value) == str(absent.value)


def test_a_hidden_speaker_has_no_name_until_they_are_revealed(game):
    seat, _ = game.duel().seat("Kat")
    game.do("join", name="Zyxqwv", side="opposition", hidden=True)
    game.do("narrate", text="Too late.", as_="Zyxqwv")

    recap, (spy,) = encounter_markdown(game.view), game.view.state.hidden
    assert (game.lines(seat)[-1], "Too late." in recap) == ("Someone unseen (GM): “Too late.”", True)
    assert ("Zyxqwv" in recap, spy in game.log(seat)) == (False, False)
    game.do("reveal", fighter="Zyxqwv")
    assert "Zyxqwv (GM): “Too late.”" in game.lines(seat)


def test_verify_refuses_a_player_who_spoke_as_a_foe(game):
    seat, _ = game.duel().seat("Kat")
    game.do("narrate", seat=seat, text="I give up.", as_="Kat")
    note = game.do("narrate", text="So do I.", as_="Brute")
    records = game.records()
    forged = [each | {"by": seat} if each["action"] == note else each for each in records]

    assert statuses(checked(records))[2] == PASSED
    assert "a fighter of your own" in str(checked(rehashed(forged)))
