"""Opening a campaign from its stored snapshot, on both databases."""

import io
import re
import weakref
from contextlib import closing

import pytest
import sqlalchemy as sa

from commands.backups import save_and_restore
from commands.files.log_import import import_log
from commands.repository import CampaignRepository
from commands.request.parsing import parse_request
from commands.verify import PASSED, verify
from commands.write import cache, loading
from events.errors import Damaged
from events.log import codec
from events.store import store, tables
from projections.history import snapshot
from tests.support import GM_TOKEN, Game, command
from tests.support.databases import rewrite_record
from tests.support.eventful_play import EventfulPlayer
from tests.support.logs import checked, statuses
from tests.support.selection import sweep
from tests.support.servers import bearer
from web.app import create_app


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


@pytest.fixture(autouse=True)
def short_margin(monkeypatch):
    monkeypatch.setattr(snapshot, "MARGIN", 150)


def stored(repository):
    with repository.database.session() as db:
        return db.rows(sa.select(tables.snapshots.c.seq, tables.snapshots.c.body, tables.snapshots.c.checksum))


def change_snapshots(repository, **values):
    with repository.database.session(write=True) as db:
        db.run(tables.snapshots.update().values(**values) if values else tables.snapshots.delete())


def restarted(repository):
    repository.cache = cache.Cache()
    return repository


def opens_from(game):
    """The seq of the snapshot that a new process would begin at, or 0."""
    return restarted(game.repository).view(game.id).history.snapshot_seq


def fights(game, count):
    """Each has a foe who stays hidden, and one who is revealed."""
    for _ in range(count):
        number = len(game.view.state.encounters)
        game.do("close")
        game.do("open", name=f"Fight {number}", with_=["Kat", "Brute"])
        for name in ("Lurker", "Sniper"):
            game.do("join", name=f"{name} of fight {number}", side="opposition", hidden=True, aspects=["Zyxqwv"])
        game.do("reveal", fighter=f"Sniper of fight {number}")
        for _ in range(8):
            game.do("roll", by="Kat", skill="Notice")
    return game


@pytest.fixture
def long(game):
    return fights(game.duel(), 6)


def test_an_opening_replaces_the_snapshot_with_one_that_lies_a_margin_before_it(long):
    ((first, *_),) = stored(long.repository)
    opening = fights(long, 1).view.history.holding(long.view.latest(long.view.state.fight.id).seq)

    ((second, *_),) = stored(long.repository)

    assert first < second == opens_from(long)
    assert snapshot.MARGIN <= opening.actions[0].seq - second < snapshot.MARGIN + 40


def test_an_evening_of_play_reads_nothing_from_before_the_snapshot(long, app, client):
    tokens = [GM_TOKEN, long.seat("Kat")[1], long.seat()[1]]
    fights(long, 3).do("edit", fighter="Kat", set={"skills": {"Fight": 4}, "name": "Katya"})
    start, repository = opens_from(long), long.repository
    attack = [command("attack", by="Katya", target="Brute", skill="Fight"), command("defend", skill="Fight")]
    pages = ["", "/tv", "/board/roster", "/board/between", "/do/attack?by=f:9", "/board/table?receipt=1:x"]

    for request in (attack, command("undo"), command("hide", sheet="Brute"), command("close"), command("undo")):
        repository.submit(long.id, parse_request(request))
        for token in tokens:
            assert all(client.get(f"/c/{long.id}{page}", headers=bearer(token)).status_code < 500 for page in pages)
    for page in ("seats", "prepare", "do/open", f"correct/{repository.view(long.id).moment.step.action.id}"):
        assert client.get(f"/c/{long.id}/{page}", headers=bearer(GM_TOKEN)).status_code == 200

    assert repository.view(long.id).history.snapshot_seq == start > 0


def test_the_invitation_opens_though_its_page_needs_the_whole_log(game, client):
    undone = game.duel().do("join", name="Oops", side="opposition")
    game.do("undo")
    fights(game, 6).do("hide_undone", action=undone)
    assert opens_from(game)

    assert client.get(f"/join/{game.id}/{game.repository.open(game.id)[0].invitation}").status_code == 200


def test_a_page_that_runs_again_still_shows_the_link_that_it_shows_once(game, client):
    game.duel()
    client.post(f"/api/campaigns/{game.id}/shares", headers=bearer(GM_TOKEN), json={})
    fights(game, 6)
    assert opens_from(game)

    latest = {"encounter": game.repository.view(game.id).state.encounter.id}
    page = client.post(f"/c/{game.id}/shares", headers=bearer(GM_TOKEN), data=latest, follow_redirects=True)

    assert "/s/" in page.text


def test_a_receipt_from_before_the_snapshot_is_still_held(long, client):
    receipt = long.view.history.at(10).receipt
    opens_from(long)

    asked = (f"/c/{long.id}/board/table?receipt={each}" for each in (receipt, f"{receipt}0"))

    assert [client.get(each, headers=bearer(GM_TOKEN)).headers["Receipt"] for each in asked] == ["held", "lost"]


@pytest.mark.parametrize(
    "fault", [{}, {"body": b"{}"}, {"body": b"\xff"}, {"checksum": b""}, {"seq": 7}, {"seq": 10**9}], ids=str
)
def test_a_snapshot_that_is_lost_or_damaged_is_ignored_and_made_again(long, fault):
    good = opens_from(long)
    change_snapshots(long.repository, **fault)

    assert (opens_from(long), opens_from(long)) == (0, good)


def test_a_snapshot_that_other_code_made_is_ignored_and_made_again(long, monkeypatch):
    good = opens_from(long)
    monkeypatch.setattr(loading, "_code_version", lambda: "a later release")

    assert (opens_from(long), opens_from(long)) == (0, good)


def test_a_damaged_record_before_the_snapshot_is_reported_by_whatever_reads_it(long, db_url, client):
    with long.repository.database.session() as db:
        rewrite_record(db_url, long.id, 3, store.batch(db, long.id, 2, 3)[0][1].replace("Dock 7", "Dock 8"))
    repository = restarted(long.repository)

    reading = [client.get(f"/api/campaigns/{long.id}/{page}", headers=bearer(GM_TOKEN)) for page in ("log", "recap")]

    assert [(each.status_code, "Record 3" in each.text) for each in reading] == [(503, True)] * 2
    with pytest.raises(Damaged):
        repository.whole_view(long.id)
    assert repository.submit(long.id, parse_request(command("next_turn"))).seq
    with repository.database.session() as db:
        assert verify(map(codec.exported, store.batch(db, long.id, 0, 100))).failure


def test_a_correction_from_before_the_snapshot_reaches_a_process_that_began_at_it(long, db_url):
    with closing(CampaignRepository(db_url)) as other:
        assert other.view(long.id).history.snapshot_seq
        first = long.view.state.encounters[0].id
        assert opens_from(long)

        long.do("amend", action=first, set={"name": "Pier 9"}, unseal=True)
        other.submit(long.id, parse_request(command("next_turn")))

        assert other.view(long.id).state.encounters[0].name == "Pier 9"


def test_the_cache_counts_the_records_that_are_loaded_and_frees_what_it_drops(repository, monkeypatch):
    games = [fights(Game(repository, f"Table {number}").duel(), 8) for number in range(2)]
    monkeypatch.setattr(cache, "MAX_RECORDS", games[0].view.moment.seq + 50)
    monkeypatch.setattr(cache, "WORTH_COLLECTING", 100)
    restarted(repository)

    histories = [weakref.ref(repository.view(each.id).history) for each in games]
    assert [repository.view(each.id).history for each in games] == [each() for each in histories]

    whole = weakref.ref(repository.whole_view(games[0].id).history)
    repository.whole_view(games[1].id)
    assert whole() is None


class Restarting(Game):
    """Every request meets a process that has just started."""

    def send(self, request, seat="gm", key=None):
        restarted(self.repository)
        return super().send(request, seat, key)


def answers(game, tokens, whole):
    """What each seat is told by a new server, which opens the campaign afresh for every request."""
    view, found = game.view, {}
    lines, past = view.history.lines(), view.moment.seq // 2
    api = ["state", f"state?at={past}", "timeline", "log", "recap?scope=campaign", "luck", "search?q=the"]
    pages = ["board/table?lines=6", "board/table", "board/between", "board/roster", "replay"]
    pages += [f"audit/roll/{each}" for each in (lines[0], lines[-1])]
    app = create_app(game.repository)
    for address in (*(f"/api/campaigns/{game.id}/{each}" for each in api), *(f"/c/{game.id}/{each}" for each in pages)):
        for token in tokens:
            if not whole:
                restarted(game.repository)
            sent = app.test_client().get(address, headers=bearer(token))
            assert sent.status_code < 500
            found[address, token] = sent.status_code, re.sub(r"[\w-]{40,}\.[\w-]+\.[\w-]+", "a CSRF token", sent.text)
    return found


def leave_behind(game):
    """Play on until the snapshot covers all that has happened, corrections of old lines included."""
    for roll in game.view.state.open_rolls:
        game.do("cancel", attack=roll)
    for first in ([command("close")] if game.view.state.fight else [], [command("close")]):
        game.send([*first, command("open", name="Later", with_=[])])
        game.send([command("narrate", text="Rain.")] * (snapshot.MARGIN // 2))


def check_answers(game, tokens):
    """Return whether a snapshot was in use."""
    expected = answers(game, tokens, whole=True)
    assert answers(game, tokens, whole=False) == expected
    return bool(opens_from(game))


@pytest.mark.parametrize("seed", sweep(range(3)))
def test_every_answer_is_the_same_with_a_good_stale_or_damaged_snapshot_or_none(
    repository, db_url, app, seed, tmp_path
):
    game, player = Restarting(repository).duel(), EventfulPlayer(seed)
    tokens, backup = [GM_TOKEN, game.seat("Kat")[1]], tmp_path / "backup.db"
    player.play(fights(game, 4), 25)
    ((seq, body, checksum),) = stored(repository)
    halfway, used = game.log(), [check_answers(game, tokens)]
    if repository.database.path:
        save_and_restore.back_up(db_url, backup)

    player.play(game, 50)
    used.append(check_answers(game, tokens))
    leave_behind(game)
    assert check_answers(game, tokens)
    change_snapshots(repository, seq=seq, body=body, checksum=checksum)
    used.append(check_answers(game, tokens))
    change_snapshots(repository, body=body[:-9])
    used.append(check_answers(game, tokens))
    game.do("reveal_seed")
    assert statuses(checked(game.records())) == (PASSED,) * 3

    copy = Game(repository, campaign_id=import_log(repository, io.BytesIO(halfway.encode()), "Copy").campaign.id)
    assert restarted(repository).view(copy.id)
    import_log(repository, io.BytesIO(game.log().encode()), "Copy")
    used.append(check_answers(copy, [GM_TOKEN]))
    if repository.database.path:
        save_and_restore.restore(repository.database.path, backup, new_seeds=False)
        assert repository.view(game.id).moment.seq == len(halfway.splitlines())
        player.play(game, 10)
        used.append(check_answers(game, tokens))

    assert sum(used) >= 2
