import json

import pytest

from tests.support import command
from tests.support.servers import bearer


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


@pytest.fixture
def send(client, game):
    game.duel()
    return lambda request, **more: client.post(f"/api/campaigns/{game.id}/commands", json=request, **more)


def test_a_campaign_is_made_renamed_archived_and_listed(client):
    made = client.post("/api/campaigns", json={"name": "Dr. O'Neil <Jr> Ü!"})
    assert made.status_code == 201
    assert client.post("/api/campaigns", json={"name": "dr. o'neil <jr> ü!"}).status_code == 422

    client.patch(f"/api/campaigns/{made.json['id']}", json={"name": "Old", "archived": True})

    assert client.get("/api/campaigns").json == {
        "campaigns": [{"id": made.json["id"], "name": "Old", "archived": True}]
    }


@pytest.mark.parametrize(
    ("request_", "status", "named"),
    [
        (command("dance"), 400, "dance"),
        (command("hit", target="Kat"), 400, "damage"),
        (command("hit", target="Kat", damage="2"), 400, "whole number"),
        (command("hit", target="Kat", damage=2, colour="red"), 400, "colour"),
        (command("open", name="X", options={"speed": 1}), 400, "speed"),
        (command("edit", fighter="Kat", set={"luck": 1}), 400, "luck"),
        ([], 400, "no command"),
        (command("hit", target="Cat", damage=2), 422, "Choose Kat or Brute"),
        (command("roll", by="Kat", skill="Fight", dice="++"), 422, "4 dice"),
        (command("join", name=" ", side="players"), 422, "blank"),
        (command("narrate", text="x" * 70_000), 413, "64 KiB"),
        ([command("next_turn"), command("undo")], 422, "by itself"),
        (command("undo", action="a1"), 409, "no longer the latest"),
    ],
)
def test_a_failure_names_its_cause_and_writes_nothing(send, game, request_, status, named):
    before = game.log()

    answer = send(request_)

    assert (answer.status_code, game.log()) == (status, before)
    assert named in answer.json["error"]


def test_an_idempotency_key_gives_the_first_answer_again(send, game):
    answers = [send(command("next_exchange"), headers={"Idempotency-Key": "once"}).json for _ in range(2)]

    assert answers[0] == answers[1] == {"seq": game.state()["seq"], "actions": answers[0]["actions"]}
    assert game.state()["encounter"]["exchange"] == 2


def test_a_preview_gives_the_changes_the_conflicts_and_a_token(send, game):
    hit, absorb = game.hit("Kat", 2)

    preview = send(command("amend", action=hit, set={"damage": 3}, preview=True)).json
    refused = send(command("amend", action=hit, set={"damage": 9}))

    assert [(each["before"], each["after"]) for each in preview["changes"]] == [
        ("Kat takes 2 damage.", "Kat takes 3 damage."),
        ("Kat marks physical box 2.", "Kat marks physical box 3."),
    ]
    assert preview["fighters"]["Kat"]["after"]["tracks"]["physical"] == "OOXO"
    assert (refused.status_code, [each["action"] for each in refused.json["conflicts"]]) == (409, [absorb])
    assert send(command("amend", action=hit, set={"damage": 3}, patch=preview["patch"])).status_code == 200


def test_the_state_can_be_asked_for_at_any_record(client, send, game):
    then = client.get(f"/api/campaigns/{game.id}/state").json
    game.hit("Kat", 2)

    answers = [
        client.get(f"/api/campaigns/{game.id}/state?at={at}") for at in (then["seq"], then["seq"] + 1, 10**6, "x")
    ]

    assert [each.status_code for each in answers] == [200, 200, 422, 400]
    assert answers[0].json == answers[1].json == then


def test_the_log_names_the_seat_that_did_each_thing(client, send, game):
    seat = client.post(f"/api/campaigns/{game.id}/seats", json={"fighters": ["kat"]}).json

    send(command("full_defense", by="Kat"), headers=bearer(seat["token"]))

    log = client.get(f"/api/campaigns/{game.id}/log").text
    assert json.loads(log.splitlines()[-1])["by"] == seat["seat"]
    assert seat["token"] not in log
    assert client.get(f"/api/campaigns/{game.id}/timeline").json["lines"][0]["by"] == "Kat’s player"
    assert client.get(f"/api/campaigns/{game.id}/seats").json["seats"][-1]["fighters"] == ["Kat"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (command("attack", by="Kat", target="Brute", skill="Fight"), 200),
        (command("fate_point", fighter="Kat", change=-1), 200),
        (command("narrate", text="I duck."), 200),
        (command("next_turn"), 200),
        (command("attack", by="Brute", target="Kat", skill="Fight"), 403),
        (command("hit", target="Brute", damage=9), 403),
        (command("fate_point", fighter="Kat", change=1), 403),
        (command("edit", fighter="Kat", set={"fate_points": 9}), 403),
        (command("add_aspect", name="Luck", free_invokes=3, holder="Kat"), 403),
        (command("strike", action="a3", preview=True), 403),
        (command("close"), 403),
        (command("undo"), 403),
    ],
)
def test_a_player_acts_for_their_own_fighter_alone(send, game, request_, status):
    assert send(request_, headers=bearer(game.seat("Kat")[1])).status_code == status
    assert send(request_, headers=bearer(game.seat()[1])).status_code == 403


def test_a_player_cannot_roll_the_other_sides_part_of_their_attack(send, game):
    player = bearer(game.seat("Kat")[1])

    answer = send(
        [command("attack", by="Kat", target="Brute", skill="Fight"), command("defend", skill="Fight")], headers=player
    )

    assert (answer.status_code, game.state()["pending"]) == (403, [])


def test_a_player_undoes_their_own_request_only_while_it_is_the_latest(send, game):
    player = bearer(game.seat("Kat")[1])
    send(command("full_defense", by="Kat"), headers=player)

    assert [send(command(do), headers=player).status_code for do in ("undo", "redo")] == [200, 200]
    game.do("next_turn")
    assert send(command("undo"), headers=player).status_code == 403
