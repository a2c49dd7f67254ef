"""Servers that die in mid-write, and servers that race."""

import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.faults.helpers import posix_only, write, written
from tests.support import GM_TOKEN
from tests.support.servers import Server

KILLS = 50

# Runs `fatelog serve` anew for each line that it reads. Forking spares each start a second of imports.
RESTARTER = """
import os, sys
from web import app, server
from web.cli import main

for _ in sys.stdin:
    if (pid := os.fork()) == 0:
        os.dup2(2, 1)
        main(sys.argv[1:])
    print(pid, flush=True)
    os.waitpid(pid, 0)
"""


@posix_only
def test_every_acknowledged_request_outlives_fifty_kills_exactly_once(db_url, game, tmp_path):
    game.duel().repository.close()
    server, rng = Server(db_url, tmp_path / "server.log"), random.Random(9)
    acknowledged, cut_off, progress, finish = {}, [], threading.Event(), threading.Event()
    deadline = time.monotonic() + 240

    def client(who):
        for name in (f"{who}-{number}" for number in itertools.count()):
            while name not in acknowledged and time.monotonic() < deadline:
                try:
                    status, answer = write(server, game, name)
                except (OSError, HTTPException) as error:
                    if not isinstance(getattr(error, "reason", None), ConnectionRefusedError):
                        cut_off.append(name)
                    time.sleep(0.02)
                else:
                    assert status == 200, answer
                    acknowledged[name] = answer["seq"]
                    progress.set()
            if finish.is_set() or time.monotonic() > deadline:
                return

    arguments = [sys.executable, "-c", RESTARTER, "serve", "--db", db_url, "--port", str(server.port)]
    environment = {**os.environ, "FATELOG_GM_TOKEN": GM_TOKEN}
    with (
        server.log_path.open("w") as log,
        subprocess.Popen(
            arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=environment
        ) as forks,
        ThreadPoolExecutor() as pool,
    ):
        clients = [pool.submit(client, who) for who in "abcd"]
        try:
            for life in range(KILLS + 1):
                forks.stdin.write(b"\n")
                forks.stdin.flush()
                pid = int(forks.stdout.readline())
                try:
                    progress.clear()
                    assert progress.wait(30), server.log_path.read_text()
                    time.sleep(rng.uniform(0, 0.03))
                    if life == KILLS:
                        finish.set()
                        for each in clients:
                            each.result()
                finally:
                    os.kill(pid, signal.SIGKILL)
        finally:
            deadline = 0

    assert len(cut_off) >= KILLS, "the kills must land while requests are under way"
    assert written(db_url, game) == acknowledged


def test_eight_writers_in_two_processes_leave_no_error_gap_or_fork(db_url, game, server, tmp_path):
    game.duel()
    other = Server(db_url, tmp_path / "other.log").start()

    def writer(number):
        names = (f"{number}-{turn}" for turn in range(25))
        return {name: write((server, other)[number % 2], game, name) for name in names}

    try:
        with ThreadPoolExecutor(8) as pool:
            answers = {name: answer for each in pool.map(writer, range(8)) for name, answer in each.items()}
            repeats = list(pool.map(lambda each: write(each, game, "same"), [server, other] * 4))
        states = [each.call(f"/api/campaigns/{game.id}/state") for each in (server, other)]
    finally:
        other.stop()

    assert [status for status, _ in answers.values()] == [200] * 200
    assert repeats == [repeats[0]] * 8
    assert states == [(200, game.state())] * 2
    answers["same"] = repeats[0]
    assert written(db_url, game) == {name: answer["seq"] for name, (_, answer) in answers.items()}
