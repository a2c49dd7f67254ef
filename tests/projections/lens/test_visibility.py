"""Nothing hidden reaches a player, by any route."""

import json

import pytest

from events.errors import Refused
from events.log import chain
from tests.support import command, never_seen
from tests.support.in_memory import MemoryGame
from tests.support.random_play import RandomPlayer
from tests.support.routes import SECRETS, endpoints_that_keep_the_secrets
from tests.support.selection import sweep
from tests.support.servers import bearer


@pytest.fixture
def ambush(game):
    game.duel("damage-rolls")
    game.do(
        "join",
        name="Zyxqwvlor",
        side="opposition",
        hidden=True,
        skills={"Zyxqwvcraft": 4, "Notice": 1},
        aspects=["Zyxqwvian Heir"],
        weapons=[{"name": "Zyxqwvblade", "rating": 1}],
    )
    game.do(
        "edit",
        fighter="Brute",
        set={
            "sheet_hidden": True,
            "aspects": ["Zyxqwvborn"],
            "stunts": [{"name": "Zyxqwvstep"}],
            "skills": {"Zyxqwvfu": 1},
        },
    )
    game.do("add_aspect", name="Zyxqwvtrap", hidden=True, free_invokes=1, holder="Zyxqwvlor")
    game.do("add_countdown", name="Zyxqwvdoom", boxes=2, hidden=True)
    game.do("tick", countdown="Zyxqwvdoom", change=2)
    note = game.do("narrate", text="Zyxqwv waits.", hidden=True)
    game.do("amend", action=note, set={"text": "Zyxqwv lurks."}, reason="Zyxqwv moved")
    game.do("save_foe", fighter="Zyxqwvlor")
    game.do(
        "create_advantage", by="Zyxqwvlor", skill="Zyxqwvcraft", difficulty=0, aspect="Zyxqwvfog", hidden=True, dice=0
    )
    game.hit("Zyxqwvlor", 2, by="Kat", consequences={"mild": "Zyxqwvache"})
    game.do("set_points", fighter="Zyxqwvlor", points=2, reason="Zyxqwv deserves it")
    game.do("join", name="Zyxqwvling", side="opposition", hidden=True)
    game.do("undo")
    game.do("attack", by="Brute", target="Kat", skill="Fight", stunts=["Zyxqwvstep"], dice=0)
    game.do("invoke", by="Brute", aspect="Zyxqwvborn")
    game.do("cancel")
    attack = game.do("attack", by="Zyxqwvlor", target="Kat", skill="Zyxqwvcraft", weapon="Zyxqwvblade", bonus=20)
    game.do("invoke", by="Zyxqwvlor", aspect="Zyxqwvtrap")
    game.do("amend", action=attack, set={"bonus": 19}, reason="Zyxqwv is tired")
    return game


def test_no_page_or_answer_shows_a_player_a_secret(app, client, ambush):
    seat, token = ambush.seat("Kat")
    ambush.do("defend", seat=seat, skill="Fight", dice=0)
    ambush.do("accept", seat=seat, by="Kat")
    ambush.do("resolve", dice="00")

    answered = endpoints_that_keep_the_secrets(app, client, ambush, token)

    assert answered >= {
        "table.page",
        "api.log",
        "api.state",
        "replay.frame",
        "audit.explain",
        "audit.index",
        "recap.page",
    }
    assert SECRETS.search(client.get(f"/c/{ambush.id}").text)
    assert not SECRETS.search(client.get(f"/c/{ambush.id}/tv").text)


def test_a_player_can_answer_an_attack_from_someone_unseen(ambush):
    seat, _ = ambush.seat("Kat")

    ambush.do("defend", seat=seat, skill="Fight", dice=0)

    (pending,) = ambush.state(seat)["pending"]
    assert (pending["by"], pending["shifts"]) == (None, ambush.state()["pending"][0]["shifts"])
    assert any(line.startswith("Someone unseen attacks Kat.") for line in ambush.lines(seat))


def test_guessing_a_secrets_name_fails_like_any_wrong_name(ambush):
    seat, _ = ambush.seat("Kat")

    def refusal(do, field, guess, **fields):
        with pytest.raises(Refused) as refused:
            ambush.do(do, seat=seat, by="Kat", **{field: guess}, **fields)
        return str(refused.value).replace(guess, "…")

    assert refusal("attack", "target", "Zyxqwvlor", skill="Fight") == refusal(
        "attack", "target", "Nobody", skill="Fight"
    )
    assert refusal("invoke", "aspect", "Zyxqwvtrap") == refusal("invoke", "aspect", "Nothing")
    assert not SECRETS.search(refusal("invoke", "aspect", "Nothing"))


def test_a_players_log_keeps_its_chain_and_every_die(ambush):
    seat, _ = ambush.seat("Kat")
    whole, shown, previous = ambush.records(), ambush.records(seat), ""

    for record in shown:
        body = {name: value for name, value in record.items() if name != "hash"}
        previous = chain.link(previous, record.get("digest") or chain.digest(chain.canonical(body)))
        assert record["hash"] == previous
    assert {frozenset(each) for each in shown if each not in whole} == {frozenset({"seq", "digest", "hash"})}
    assert all(each in shown for each in whole if each["kind"].startswith("dice."))


def test_a_reveal_releases_the_earlier_records_and_its_undo_takes_them_back(game):
    seat, _ = game.duel().seat("Kat")
    game.do("join", name="Zyxqwvlor", side="opposition", hidden=True)
    game.do("roll", by="Zyxqwvlor", skill="Fight")
    seq = game.state()["seq"]
    then = game.state(seat)

    game.do("edit", fighter="Zyxqwvlor", set={"hidden": False})
    assert game.log(seat) == game.log()
    assert game.state(seat, at=seq) == then
    game.do("undo")
    assert not SECRETS.search(game.log(seat))


def test_a_hidden_fighters_turn_leaves_the_players_marker_on_nobody(ambush):
    seat, _ = ambush.seat("Kat")
    turns = []
    for _ in range(3):
        turns.append((ambush.state()["encounter"]["turn"], ambush.state(seat)["encounter"]["turn"]))
        ambush.do("next_turn")

    assert turns == [("Kat", "Kat"), ("Zyxqwvlor", None), ("Brute", "Brute")]


def test_a_hidden_namesake_does_not_rename_the_one_in_sight(game):
    seat, _ = game.duel().seat("Kat")

    game.send(command("join", name="Brute", side="opposition", hidden=True))

    assert (list(game.state(seat)["fighters"]), list(game.state()["fighters"])) == (
        ["Kat", "Brute"],
        ["Kat", "Brute", "Brute 2"],
    )


@pytest.mark.parametrize("seed", sweep([0, 1, 3, 4, 5, 6]))  # in each, something stays hidden
def test_random_play_never_names_what_is_hidden(seed):
    game = MemoryGame()
    player, (seat, _), checked = RandomPlayer(seed), game.seat(), 0
    for _ in range(8):
        player.play(game, 25)
        state, unseen = game.view.state, never_seen(game.view)
        names = [each.name for each in state.fighters.values() if each.id in unseen and each.name.endswith("x")]
        names += [each.text for each in state.aspects.values() if each.id in unseen]
        shown = game.log(seat) + json.dumps([game.state(seat), game.lines(seat)], ensure_ascii=False)
        checked += len(names)

        assert [name for name in names if name in shown] == []
    assert checked


def test_undoing_a_hiding_leaves_other_undone_rolls_in_sight(game):
    seat, _ = game.duel().seat("Kat")
    game.do("hide", fighter="Brute")
    game.do("undo")

    game.do("roll", by="Brute", skill="Fight")
    game.do("undo")

    assert game.lines(seat)[-1].startswith("Brute rolls.")


@pytest.mark.parametrize(("sent", "seen"), [({}, False), ({"hidden": False}, True)])
def test_a_hidden_foe_who_comes_back_is_seen_only_if_the_gm_says_so(game, sent, seen):
    seat, _ = game.duel().seat("Kat")
    game.do("hide", fighter="Brute")
    game.do("close")
    game.do("open", name="Again")

    game.do("join", name="Brute", side="opposition", **sent)

    assert ("Brute" in game.state(seat)["fighters"]) == seen


def test_a_refusal_does_not_confirm_a_guess_at_a_name_or_an_id(ambush):
    seat, _ = ambush.seat("Kat")
    hidden = next(each for each in ambush.view.state.hidden if each.startswith("s:"))

    with pytest.raises(Refused, match="no weapon “Zyxqwvlor”"):
        ambush.do("attack", seat=seat, by="Kat", target="Brute", skill="Fight", weapon="Zyxqwvlor")
    with pytest.raises(Refused, match="not in play"):
        ambush.do("create_advantage", seat=seat, by="Kat", skill="Fight", difficulty=0, aspect=hidden)


def test_the_stream_sends_a_player_their_own_board_until_their_seat_is_revoked(client, ambush):
    seat, token = ambush.seat("Kat")
    path = f"/c/{ambush.id}/stream?view=table"
    with client.get(path) as gms, client.get(path, headers=bearer(token)) as players:
        streams = [each.iter_encoded() for each in (gms, players)]
        assert all(b"event: moved" in next(stream) for stream in streams)

        ambush.do("narrate", text="Rain.")
        whole, shown = (next(stream).decode() for stream in streams)
        assert SECRETS.search(whole)
        assert "Rain." in shown
        assert not SECRETS.search(shown)

        ambush.send(command("revoke_seat", seat=seat))
        assert [event.partition(b"\n")[0] for event in streams[1]] == [b"event: moved"]


def test_the_close_does_not_tell_that_a_hidden_foe_conceded(game):
    game.duel().do("join", name="Sniper", side="opposition", hidden=True)
    seat, _ = game.seat("Kat")
    game.do("concede", by="Sniper")

    game.do("close")

    assert ["Conceding earns" in game.lines(each)[-1] for each in ("gm", seat)] == [True, False]
    assert "pool.owed" not in game.log(seat)
