import io

import pytest

from projections.timeline import timeline
from tests.support.logs import fight, play_with_corrections
from tests.support.selection import sweep
from tests.support.servers import bearer

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.mark.parametrize("seed", sweep(range(2)))
def test_every_page_draws_any_play_for_the_gm_and_for_a_spectator(game, client, seed):
    seat, token = game.seat()
    play_with_corrections(game, seed, rounds=20)
    for viewer, headers in (("gm", {}), (seat, bearer(token))):
        lens = game.lens(viewer)
        paths = ["", "?only=second_tries", "?only=undone&exchange=1", "/luck", "/verify", "/why?fighter=gm"]
        paths += [f"/why?fighter={each}" for each in lens.state(game.view.state).fighters]
        paths += [f"/roll/{line.id}" for line in timeline.newest_first(lens)]
        statuses = {path: client.get(f"/c/{game.id}/audit{path}", headers=headers).status_code for path in paths}

        assert {path: status for path, status in statuses.items() if status != 200} == {}


def test_users_text_stays_text(game, client):
    game.do("open", name=MARKUP)
    fighter = "f:" + game.do("join", name=MARKUP, side="players", skills={MARKUP: 1})[1:]
    action = game.do("roll", by=fighter, skill=MARKUP)
    game.do("dispute", action=action, text=MARKUP)

    for path in (f"?q={MARKUP}", "/luck", f"/why?fighter={fighter}", f"/roll/{action}"):
        page = client.get(f"/c/{game.id}/audit{path}").text
        assert "&lt;img src=x" in page and "<img src=x" not in page


def test_a_dispute_is_raised_once_and_upheld_only_by_the_gm(game, client):
    action = game.duel().do("roll", by="Brute", skill="Fight")
    player, page = bearer(game.seat("Kat")[1]), f"/c/{game.id}/audit/roll/{action}"
    client.post(f"{page}/dispute", data={"text": "Too high"}, headers=player)
    again = client.post(f"{page}/dispute", data={"text": "Far too high"}, headers=player)
    (dispute,) = game.view.moment.ledger.disputes

    assert (again.status_code, "already flagged" in again.text, "Far too high" in again.text) == (422, True, True)
    assert client.post(f"{page}/uphold/{dispute}", headers=player).status_code == 403
    client.post(f"{page}/uphold/{dispute}", data={"text": "It stands."})
    assert all(text in client.get(page, headers=player).text for text in ("Upheld", "It stands."))


def test_only_the_gm_reveals_the_seed_in_mid_fight(game, client):
    player, audit = bearer(fight(game, close=False).seat("Kat")[1]), f"/c/{game.id}/audit"

    def verdicts():
        return client.post(f"{audit}/verify", data={"own": 1}, headers=player).text.count(">Passed<")

    assert "Reveal the seed" in client.get(audit).text
    assert "Reveal the seed" not in client.get(audit, headers=player).text
    assert (client.post(f"{audit}/reveal", headers=player).status_code, verdicts()) == (403, 2)
    assert (client.post(f"{audit}/reveal").status_code, verdicts()) == (303, 3)


@pytest.mark.parametrize(
    ("file", "receipt", "said"),
    [
        (b"{}", "", "the first bad record is 1"),
        (bytes(range(256)), "", "not a text file"),
        (b"{}", "nonsense", "64 characters"),
        (None, "", "Choose a log file"),
    ],
)
def test_the_verify_page_says_what_is_wrong_with_an_upload(game, client, file, receipt, said):
    form = {"file": (io.BytesIO(file or b""), "log.jsonl" if file else ""), "receipt": receipt}

    assert said in client.post(f"/c/{game.id}/audit/verify", data=form).text


def test_the_gm_proves_a_roll_from_its_own_page(game, client):
    roll = game.duel().do("roll", by="Brute", skill="Fight")
    assert "Prove the dice now" in client.get(f"/c/{game.id}/audit/roll/{roll}").text

    page = client.post(f"/c/{game.id}/audit/reveal", data={"roll": roll}, follow_redirects=True).text

    assert "The revealed seed gives these faces." in page
    assert "Prove the dice now" not in page


def test_a_request_for_a_late_invoke_is_not_listed_as_a_dispute(game, client):
    rolled = game.duel().do("overcome", by="Kat", skill="Fight", difficulty=4, dice=0)
    offer, *_ = client.get(f"/api/campaigns/{game.id}/actions/{rolled}/offers").json["offers"]
    seat, _ = game.seat("Kat")
    asked = game.do("dispute", seat=seat, action=rolled, text="Too late?", offer=offer["key"])
    game.do("dispute", seat=game.seat("Brute")[0], action=rolled, text="The difficulty was 2")
    assert "1 dispute and 1 request waiting" in client.get(f"/c/{game.id}/audit").text

    game.do("uphold", dispute=asked)

    page = client.get(f"/c/{game.id}/audit").text
    assert all(each in page for each in ("1 dispute waiting", "1 settled request", ">Refused<", "Asked by"))
