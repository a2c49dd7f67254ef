import pytest

from tests.support.logs import fight
from tests.support.servers import bearer


@pytest.fixture
def get(game, client):
    _, token = fight(game, close=False).seat("Kat")
    return lambda path: client.get(f"/api/campaigns/{game.id}/{path}", headers=bearer(token))


def test_a_player_can_go_from_a_box_to_the_roll_that_marked_it(get):
    (topic,) = get("why?fighter=kat&track=physical&box=2").json["topics"]
    roll = get(f"actions/{topic['causes'][0]['line']['id']}").json

    assert roll["parts"][0]["rolled"]["faces"] == "+000"
    assert roll["parts"][-1]["changes"][0]["after"]["tracks"]["physical"] == {"size": 4, "marked": [2]}


def test_search_luck_and_disputes_answer_a_player(game, get):
    (hit,) = get("search?fighter=Brute&kind=attack&exchange=1&q=&seat=").json["hits"]
    game.do("dispute", action=hit["line"]["id"], text="Too high")

    assert get("luck").json["fighters"][0]["server"]["rolls"] == 4
    assert [each["note"] for each in get("disputes").json["disputes"]] == ["Too high"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("actions/a9999", 404), ("actions/nonsense", 404), ("actions/a1", 404), ("why", 400),
        ("why?fighter=Nobody", 404), ("why?fighter=Kat&box=two", 400), ("why?fighter=Kat&slot=huge", 404),
        ("why?fighter=Kat&points=maybe", 400), ("search?kind=dance", 400), ("search?only=some", 400),
        ("search?before=7", 400), ("search?fighter=Nobody", 422), ("luck?encounter=a9999", 404),
        ("verify?receipt=7", 400),
    ],
)  # fmt: skip
def test_a_wrong_question_gets_a_sentence(get, path, status):
    answer = get(path)

    assert (answer.status_code, list(answer.json)) == (status, ["error"])
