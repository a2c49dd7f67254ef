"""Playing through a server's API, and looking into the files that it leaves."""

import shutil
import sqlite3
from contextlib import closing

from tests.support import command


class Host:
    """The main GM, with the link that the server printed."""

    def __init__(self, server, campaign=None):
        self.server, self.token = server, server.printed_token
        self.campaign = campaign or self.ask("/api/campaigns", {"name": "Ninth"})["id"]
        self.api = f"/api/campaigns/{self.campaign}"

    def call(self, path, body=None, **more):
        return self.server.call(path, body, self.token, **more)

    def ask(self, path, body=None, **more):
        status, answer = self.call(path, body, **more)
        assert status in (200, 201), answer
        return answer

    def do(self, do, **fields):
        return self.ask(f"{self.api}/commands", command(do, **fields))["seq"]

    def fight(self, name):
        """Open and close an encounter, and return the seq of its close."""
        self.do("open", name=name)
        self.do("join", name=f"Foe of {name}", side="opposition")
        return self.do("close")


def records_in(path):
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute("SELECT count(*) FROM records").fetchone()[0]
    except sqlite3.DatabaseError:
        return None


def backed_up(folder):
    """Return how many records each backup holds, oldest first."""
    return [records_in(each) for each in sorted(folder.glob("*.db"))]


def records_in_a_copy(database):
    """Count the records in a copy of the `.db` file alone, as a file manager would make it."""
    for old in database.parent.glob("copy.sqlite*"):
        old.unlink()
    return records_in(shutil.copyfile(database, database.with_name("copy.sqlite")))
