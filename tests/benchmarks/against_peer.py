"""fatelog beside the peer, with the raw driver as the floor."""

import gc
import itertools
import sqlite3
from contextlib import closing

from commands.request.parsing import parse_request
from commands.write import loading
from events.log import codec
from events.store import store
from projections.history.campaign_view import CampaignView
from tests.benchmarks.bench import Clock, Row, duration, taking_turns
from tests.benchmarks.peer import Peer, project
from tests.support import command

WARM_UP = 700  # commits, after which each write-ahead log has stopped growing


def _row(measure, ours, peer, floor, target=None):
    figures = f"fatelog {duration(ours)}, peer {duration(peer)}, raw driver {duration(floor)}"
    goal = (f"at least {target}×", peer / ours >= target) if target else ()
    return Row(measure, figures, f"{peer / ours:.2f}× the peer", *goal)


def rebuild(bench):
    game, clock = bench.fight(3000), Clock()
    events, expected = game.view.moment.seq, game.view.state
    peer = bench.enter_context(closing(Peer(bench.folder / "rebuild.db")))
    theirs = peer.take_in(game.records())
    driver = bench.enter_context(closing(sqlite3.connect(bench.repository.database.path)))

    def ours():
        with bench.repository.database.session() as db:
            return loading.read_on(db, game.id, CampaignView.empty()).state

    def floor():
        return driver.execute("SELECT body FROM records WHERE campaign = ? ORDER BY seq", (game.id,)).fetchall()

    def stages():
        with bench.repository.database.session() as db:
            rows = clock.time("fetching", lambda: list(store.rows(db, game.id, 0, events)))
        clock.time("decoding", lambda: [codec.decode(seq, body.encode(), hashed) for seq, body, hashed in rows])
        records, table = clock.time("reading", list, codec.read(rows, 0, "")), CampaignView.empty()
        clock.time("history", table.history.extend, records)
        clock.time("folding", table.caught_up)

    sides = {"ours": ours, "peer": lambda: peer.rebuilt(theirs), "floor": floor, "stages": stages}
    assert ours() == peer.rebuilt(theirs) == expected
    for side in taking_turns(sides, bench.rounds(40)):
        gc.collect(1)
        clock.time(side, sides[side])
    yield _row("rebuilding state, per event of 3,000", *(clock[side] / events for side in ("ours", "peer", "floor")))
    parts = {name: clock[name] for name in ("fetching", "decoding", "history", "folding")}
    parts["hash chain"] = clock["reading"] - clock["decoding"]
    yield Row("… of which", ", ".join(f"{name} {duration(part / events)}" for name, part in parts.items()), "")


def durable(bench):
    game, clock, numbers = bench.fight(300), Clock(), itertools.count()
    peer = bench.enter_context(closing(Peer(bench.folder / "durable.db")))
    theirs, request = peer.take_in(game.records()), parse_request(command("narrate", text="Rain"))
    bench.repository.submit(game.id, request)
    peer.submit(theirs, request[0])
    bodies = game.log().splitlines()[-2:]
    driver = bench.enter_context(closing(sqlite3.connect(bench.folder / "floor.db")))
    driver.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (seq INTEGER PRIMARY KEY, body)"
    )

    def floor():
        with driver:
            driver.executemany("INSERT INTO log VALUES (?, ?)", [(next(numbers), body) for body in bodies])

    sides = {
        "ours": lambda: bench.repository.submit(game.id, request),
        "peer": lambda: peer.submit(theirs, request[0]),
        "floor": floor,
    }
    for side in taking_turns(sides, bench.rounds(WARM_UP)):
        sides[side]()
    for side in taking_turns(sides, bench.rounds(1500)):
        clock.time(side, sides[side])
    assert peer.repository.get(theirs, projector_func=project).version == game.view.moment.seq
    yield _row("the smallest durable command", clock["ours"], clock["peer"], clock["floor"], 1.2)
