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
    sheets(game)
    plans(game)
    game.do("reveal_seed")


def sheets(game):
    """Roles, stunts, conditions, a contest, and the other things that a sheet gained."""
    smash = {"name": "Smash", "bonus": 0, "damage": 2, "cost": 1, "uses": 1, "per": "encounter", "text": "All of it."}
    slots = ["mild", {"name": "In Peril", "absorbs": 4}]
    game.do(
        "edit", fighter="Kat", set={"stunts": [smash], "slots": slots, "aspects": ["First Scout"], "shield": "light"}
    )
    game.do("propose", fighter="Kat", set={"boxes": {"mental": 1}, "notes": "Left-handed."})
    game.do("accept_proposal", fighter="Kat")
    game.do("join", name="Truck", side="players", role="object", crew=["Kat"], weapons=[{"name": "Gun", "rating": 1}])
    game.do("join", name="Thug", side="opposition")
    game.do("attack", by="Kat", target="Brute", skill="Shoot", weapon="Gun", stunts=["Smash"], dice=0)
    game.do("defend", by="Thug", skill="Fight", dice=0)
    game.send([{"do": "resolve"}, {"do": "absorb", "consequences": {"moderate": "Winged"}}])
    game.hit("Kat", 5, consequences={"In Peril": ""})
    game.do("next_exchange")
    game.do("recharge", by="Kat", as_="action", dice=0, hold=True)
    game.do("cancel")
    game.do("set_boosts", fighter="Kat", boosts=1)
    game.do("name_boost", by="Kat", name="Head Start")
    game.do("add_aspect", name="Rising Water")
    game.do("keep_aspect", aspect="Rising Water")
    game.do("start_contest", name="Chase")
    game.do("overcome", by="Kat", skill="Athletics", opponent="Brute", contest="Chase", dice=1)
    game.send([{"do": "defend", "skill": "Athletics", "dice": 0}, {"do": "resolve"}])
    game.do("remove_contest", contest="Chase")
    game.do("concede", by="Thug", terms="He keeps his boots.")


def plans(game):
    game.do("close", winner="players", summary="The dock is theirs.")
    game.do("end_share", share="share:" + game.do("share")[1:])
    game.do("milestone", size="minor")
    game.do("advance", fighter="Kat")
    game.do("save_foe", fighter="Brute")
    game.do("prepare", name="A draft")
    game.do(
        "prepare",
        name="Ambush",
        replaces="A draft",
        zones=[{"name": "Gate"}, {"name": "Yard", "neighbours": ["Gate"]}],
        start_zone="Gate",
        aspects=["Fog", {"name": "Tripwire", "on": "Yard", "free_invokes": 1, "holder": "opposition", "hidden": True}],
        countdowns=[{"name": "Dawn", "boxes": 3}],
        notes="They want the ledger.",
        foes=[{"name": "Lancer", "count": 2, "zone": "Yard"}, {"foe": "Brute", "wave": "Late"}],
    )
    game.do("start", prepared="Ambush", new_session=True)
    game.do("reinforce", wave="Late")
    game.do("forget_prepared", prepared="Ambush")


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
