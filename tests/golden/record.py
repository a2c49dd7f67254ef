"""Saves a campaign that uses what format 2 adds: `python -m tests.golden.record`. Never once it is released."""

import json
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from commands.files import backups
from commands.library import Library
from tests.golden.test_formats import FORMATS, SEAT_TOKEN
from tests.support import Game

VERSION = "v2"


def play(game):
    game.duel("damage-rolls")
    with patch("secrets.token_urlsafe", return_value=SEAT_TOKEN):
        seat, _ = game.seat("Kat")
    game.do("roll", seat=seat, by="Kat", skill="Notice")
    hit, _ = game.hit("Kat", 2, by="Brute")
    game.do("amend", action=hit, set={"damage": 1})
    game.do("add_countdown", name="Breach", boxes=2, each_exchange=True, hidden=True)
    game.do("add_countdown", name="The long night", boxes=6, lasting=True)
    game.do("tick", countdown="The long night", change=2)
    game.do("next_exchange")
    game.do("reveal", countdown="Breach")
    game.do("remove_countdown", countdown="Breach")
    note = game.do("narrate", text="The lights fail.")
    flagged = game.do("dispute", action=note, text="They were off already.")
    game.do("strike", action=note, settle=True, answers={flagged: "So they were."})
    game.do("undo")
    game.do("grant", dispute=flagged)
    game.do("reveal_seed")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Library(url := f"sqlite:///{Path(folder, 'golden.db')}")) as library,
    ):
        game = Game(library, "Golden")
        play(game)
        states = (json.dumps(game.state(at=each.seq), ensure_ascii=False) for each in game.table.history.moments[1:])
        (FORMATS / f"{VERSION}.states.jsonl").write_bytes("".join(f"{each}\n" for each in states).encode())
        (FORMATS / f"{VERSION}.jsonl").write_bytes(game.log().encode())
        (FORMATS / f"{VERSION}.db").unlink(missing_ok=True)
        backups.back_up(url, FORMATS / f"{VERSION}.db")


if __name__ == "__main__":
    main()
