"""Nothing hidden reaches a player, by any route."""

import json
import re

import pytest

from events.errors import Refused
from events.log import chain
from projections.timeline.replay import Replay
from tests.random_play import RandomPlayer
from tests.servers import bearer
from tests.support import command

SECRETS = re.compile("Zyxqwv", re.IGNORECASE)  # every secret word here holds it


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


def endpoints_that_keep_the_secrets(app, client, game, token):
    """Asks every route that a player can read, in many ways, and returns those that answered."""
    table = game.table
    roll, encounter = next(iter(table.state.open_rolls), ""), table.state.encounter.id
    arguments = {
        "action": table.history.order,
        "encounter": [encounter],
        "view": ["table", "tv", "roster"],
        "do": ["attack", "invoke", "absorb", "create_advantage", "edit", "open", "hand_over"],
        "name": ["fighter", "invoke", "scene", "aspect"],
    }
    queries = [
        "",
        "secrets=1&view=happened&step=999&format=json",
        "format=md&scope=campaign",
        "format=csv",
        f"at={table.moment.seq - 9}",
    ]
    queries += [
        f"fighter={each}&by={each}&target={each}&attack={roll}&for={each}&skill=Fight" for each in table.state.fighters
    ]
    queries += [f"aspect={each}" for each in table.state.aspects if each in table.state.hidden]
    answered = set()
    for rule in app.url_map.iter_rules():
        if "campaign" not in rule.arguments or "GET" not in rule.methods or rule.endpoint == "stream.follow":
            continue
        (varied,) = (rule.arguments - {"campaign"}) or {None}
        for value in arguments[varied] if varied else [None]:
            path = app.url_map.bind("").build(
                rule.endpoint, {"campaign": game.id, varied: value} if varied else {"campaign": game.id}
            )
            for query in queries[: 1 if varied == "action" else None]:
                app.extensions["fatelog"].reads.burst = 10**6
                answer = client.get(f"{path}?{query}", headers=bearer(token))
                assert not SECRETS.search(answer.text), (path, query)
                answered |= {rule.endpoint} if answer.status_code == 200 else set()
    return answered


def test_no_page_or_answer_shows_a_player_a_secret(app, client, ambush):
    seat, token = ambush.seat("Kat")
    ambush.do("defend", seat=seat, skill="Fight", dice=0)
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


@pytest.mark.parametrize("seed", range(6))
def test_random_play_never_names_what_is_hidden(game, seed):
    player, (seat, _), checked = RandomPlayer(seed), game.seat(), 0
    for _ in range(8):
        player.play(game, 25)
        state = game.table.state
        names = [each.name for each in state.fighters.values() if each.id in state.hidden and each.name.endswith("x")]
        names += [each.text for each in state.aspects.values() if each.id in state.hidden]
        shown = game.log(seat) + json.dumps([game.state(seat), game.lines(seat)], ensure_ascii=False)
        checked += len(names)

        assert [name for name in names if name in shown] == []
    assert checked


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
    ],
)
def test_only_a_reveal_lets_a_secret_out(app, client, game, slip):
    seat, token = game.duel().seat("Kat")

    slip(game)

    assert SECRETS.search(game.log())
    assert "api.log" in endpoints_that_keep_the_secrets(app, client, game, token)
    replay = Replay(game.lens(seat), game.table.state.chapters[-1], "happened")
    assert not SECRETS.search(repr([replay.frame(index) for index in range(len(replay.stops))]))


def test_undoing_a_hiding_leaves_other_undone_rolls_in_sight(game):
    seat, _ = game.duel().seat("Kat")
    game.do("hide", fighter="Brute")
    game.do("undo")

    game.do("roll", by="Brute", skill="Fight")
    game.do("undo")

    assert game.lines(seat)[-1].startswith("Brute rolls.")


def test_a_foe_who_comes_back_is_hidden_only_if_the_gm_says_so_again(game):
    seat, _ = game.duel().seat("Kat")
    game.do("hide", fighter="Brute")
    game.do("close")
    game.do("open", name="Again")

    game.do("join", name="Brute", side="opposition")

    assert "Brute" in game.state(seat)["fighters"]


def test_a_refusal_does_not_confirm_a_guess_at_a_name_or_an_id(ambush):
    seat, _ = ambush.seat("Kat")
    hidden = next(each for each in ambush.table.state.hidden if each.startswith("s:"))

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
