"""Playing against a server while faults are injected, and checking the log afterwards."""

import os
import sys
from contextlib import closing

import pytest

from commands.repository import CampaignRepository
from commands.verify import verify
from tests.support import Game, command

posix_only = pytest.mark.skipif(os.name != "posix", reason="this fault is injected with POSIX signals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="this fault is injected with Linux's process limits")
sqlite_only = pytest.mark.parametrize("any_db_url", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize("any_db_url", ["postgresql"], indirect=True)


def write(server, game, name):
    """Send a request of three actions, with server dice in the middle, so that a part of one would show."""
    request = [
        command("narrate", text=f"{name} begins"),
        command("roll", by="Kat", skill="Fight"),
        command("narrate", text=f"{name} ends"),
    ]
    return server.call(f"/api/campaigns/{game.id}/commands", request, headers={"Idempotency-Key": name})


def written(db_url, game):
    """Return the last seq of each request that `write` stored. The log must verify, and hold each whole and once."""
    with closing(CampaignRepository(db_url)) as repository:
        game = Game(repository, campaign_id=game.id)
        game.do("reveal_seed")
        report = verify(game.log().splitlines())
        assert not report.failure, report.failure
        found = {}
        for moment in game.view.history.between(1, game.view.moment.seq):
            texts = [getattr(action.command, "text", action.command.do) for action in moment.actions]
            if any(text == "roll" or text.endswith((" begins", " ends")) for text in texts):
                name = texts[0].removesuffix(" begins")
                assert texts == [f"{name} begins", "roll", f"{name} ends"]
                assert name not in found
                found[name] = moment.seq
    return found
