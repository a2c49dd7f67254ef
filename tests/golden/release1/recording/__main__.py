"""`python -m tests.golden.release1.recording`, on release 1 and with no `recorded/` folder."""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from click.testing import CliRunner

from commands.repository import CampaignRepository
from tests.golden.release1 import release
from tests.golden.release1.answers import answer_to, label
from tests.golden.release1.recording import books, corrections, faults, rule_sets, secrecy, table
from tests.golden.release1.recording.campaign import KAT, Campaign
from tests.golden.release1.recording.requests import requests
from tests.support.servers import FATELOG, bearer
from web.app import create_app
from web.cli import main

LOGS = table.LOGS | rule_sets.LOGS | books.LOGS | faults.LOGS | secrecy.LOGS | corrections.LOGS
KEYED = ("table", "secrets", "corrections", "second_tries", "disputes")


def keep(name, content):
    path = release.RECORDED / f"{name}.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content if isinstance(content, bytes) else json.dumps(content, ensure_ascii=False).encode()
    path.write_bytes(gzip.compress(data, mtime=0))


def gm_token(url):
    """The one that the database keeps, from the link that `serve` prints."""
    serve = [*FATELOG, "serve", "--db", url, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            return next(line for line in server.stdout if "/enter/" in line).strip().rpartition("/")[2]
        finally:
            server.kill()


def play(client, token):
    games = {}

    def record(name, script, log=None):
        game = games[name] = Campaign(client, name, token, name in KEYED)
        game.begin(log)
        script(game)
        game.do("reveal_seed")
        keep(f"logs/{name}.jsonl", game.get("/log").data)
        return game

    for name, script in LOGS.items():
        record(name, script)
    record("imported", lambda game: game.do("roll", by="Kat", skill="Will"), games["second_tries"].get("/log").data)
    archived = record("archived", lambda game: game.do("join", **KAT))
    client.patch(archived.api, json={"archived": True}, headers=bearer(token))
    return games


def browser(app, token, game):
    """What a browser holds after following a link and opening the table."""
    client = app.test_client(use_cookies=False)

    def cookies(response):
        return dict(each.partition(";")[0].split("=", 1) for each in response.headers.getlist("Set-Cookie"))

    signed_in = cookies(client.get(f"/enter/{token}"))
    page = client.get(f"/c/{game.ids['campaign']}", headers=release.cookie_header(signed_in))
    csrf = re.search(r'name="csrf-token" content="([^"]+)"', page.text)[1]
    return {"token": signed_in, "session": cookies(page), "csrf": csrf}


def manifest(app, games):
    game = games["table"]
    seats = app.test_client().get(f"/c/{game.ids['campaign']}/seats", headers=bearer(game.tokens["gm"]))
    return {
        "campaigns": {name: each.ids["campaign"] for name, each in games.items()},
        "tokens": {name: each.tokens for name, each in games.items()},
        "ids": game.ids | {"invitation": re.search(r"/join/\w+/([\w-]+)", seats.text)[1]},
        "browsers": {who: browser(app, game.tokens[who], game) for who in ("gm", "kat")},
        "at": datetime.now(UTC).isoformat(),
    }


def answered(folder, asked):
    """Each route starts from the backup, as its test does."""
    asked = {label(each): each for each in asked}
    with release.opened(Path(tempfile.mkdtemp(dir=folder))) as client:
        return [{"request": each, "answer": answer_to(client, each)} for each in asked.values()]


def record_all(folder):
    url = f"sqlite:///{folder / 'fatelog.db'}"
    token = gm_token(url)
    with closing(CampaignRepository(url)) as repository:
        app = create_app(repository)
        games = play(app.test_client(), token)
        keep("manifest.json", manifest(app, games))
        keep("retries.json", {name: games[name].retries for name in KEYED})
        assert CliRunner().invoke(main, ["backup", str(folder / "backup.db"), "--db", url]).exit_code == 0
        keep("backup.db", (folder / "backup.db").read_bytes())
        keep("answers.json", {route: answered(folder, asked) for route, asked in requests(games).items()})


if __name__ == "__main__":
    if release.RECORDED.exists():
        sys.exit("Release 1 is already recorded, and is never recorded again.")
    for name in release.SETTINGS:
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        record_all(Path(scratch))
