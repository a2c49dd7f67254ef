import pytest

from events.errors import Refused
from tests.support import encounter_markdown
from tests.support.in_memory import MemoryGame


@pytest.fixture
def game():
    game = MemoryGame().duel("condensed")
    game.do("start_contest", name="Chase", victories=2)
    return game


def leg(game, own, theirs):
    made = game.do("overcome", by="Kat", skill="Drive", opponent="Brute", contest="Chase", dice=own)
    game.send([{"do": "defend", "skill": "Drive", "dice": theirs}, {"do": "resolve"}])
    return made


def test_a_tie_marks_nothing_and_asks_for_a_twist(game):
    leg(game, 1, 1)

    assert game.lines()[-1] == "A tie in “Chase”: nobody marks a victory, and the GM adds a twist."
    assert game.state()["contests"] == {"Chase": {"players": 0, "opposition": 0, "winner": None}}


def test_the_opponent_can_win_in_one_leg_and_gets_no_boost(game):
    leg(game, 0, 3)

    assert (game.state()["contests"]["Chase"]["winner"], game["Brute"]["boosts"]) == ("opposition", 0)
    assert "Brute beat Kat to win “Chase”, 2 to 0" in encounter_markdown(game.view)
    with pytest.raises(Refused, match="have already won"):
        leg(game, 0, 0)


def test_a_leg_takes_an_opponent_on_the_other_side_and_cannot_be_bought(game):
    game.do("join", name="Ren", side="players")
    for against in ({"opponent": "Ren"}, {"difficulty": 1}):
        with pytest.raises(Refused, match="an opponent on the other side"):
            game.do("overcome", by="Kat", skill="Drive", contest="Chase", **against)
    game.do("overcome", by="Kat", skill="Drive", opponent="Brute", contest="Chase", dice=0)
    game.do("defend", skill="Drive", dice=1)

    with pytest.raises(Refused, match="Only a failed attempt"):
        game.do("resolve", cost="Her hat")


def test_correcting_a_leg_scores_the_contest_again(game):
    first = leg(game, 0, 1)
    leg(game, 1, 0)

    game.do("amend", action=first, set={"bonus": 2})

    assert game.state()["contests"] == {"Chase": {"players": 2, "opposition": 0, "winner": "players"}}


def test_a_hidden_contest_is_the_gms_until_it_is_revealed_and_goes_at_the_close(game):
    seat, _ = game.seat("Kat")
    game.do("hide", contest="Chase")
    leg(game, 1, 0)
    assert "Chase" not in game.log(seat) + str(game.state(seat)) + str(game.lines(seat))

    game.do("reveal", contest="Chase")
    assert game.state(seat)["contests"]["Chase"]["players"] == 1
    game.do("close")
    assert game.state()["contests"] == {}


def test_a_leg_against_someone_hidden_is_in_sight_without_their_name(game):
    seat, _ = game.seat("Kat")
    game.do("join", name="Lurker", side="opposition", hidden=True, skills={"Skulking": 1})
    game.do("overcome", by="Kat", skill="Drive", opponent="Lurker", contest="Chase", dice=2)
    game.do("defend", skill="Skulking", dice=0)
    game.do("invoke", seat=seat, by="Kat", aspect="Last Scout")
    game.do("resolve", seat=seat)
    game.do("close")

    seen = game.log(seat) + str(game.lines(seat)) + encounter_markdown(game.view)
    assert "Kat beat someone unseen to win “Chase”, 2 to 0, making the most of “Last Scout”." in seen
    assert "Lurker" not in seen and "Skulking" not in seen


@pytest.mark.parametrize("contest", [None, "Chase"])
def test_any_other_roll_against_someone_hidden_leaves_no_line(game, contest):
    seat, _ = game.seat("Kat")
    game.send(
        [{"do": "join", "name": "Lurker", "side": "opposition", "hidden": True}, {"do": "hide", "contest": "Chase"}]
    )
    game.do("give_turn", to="Brute")
    before = game.lines(seat)

    game.do("overcome", by="Kat", skill="Notice", opponent="Lurker", contest=contest, dice=2)

    assert game.lines(seat) == before


def test_a_leg_is_never_out_of_turn(game):
    leg(game, 1, 0), leg(game, 0, 1)

    assert "(A second action.)" not in str(game.lines())
