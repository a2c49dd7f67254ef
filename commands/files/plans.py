"""Writing a plan as a file that another campaign can use, and reading one."""

import itertools
from typing import get_args

import msgspec
from msgspec.structs import replace

from commands import text_files
from commands.decide.start_plan import written_out
from commands.request.json_input import load_json
from commands.request.parsing import parse_command
from events.commands.plans import PlannedAspect, Prepare
from events.errors import Refused, TooLarge
from events.limits import MAX_NAME
from events.values import Side
from projections.history.ledger import Ledger
from projections.queries.plans import find_plan
from projections.state import State
from rules.skills import folded

MAX_PLAN_FILE = 1_000_000


def plan_file(state: State, plan: Prepare) -> bytes:
    return msgspec.json.format(msgspec.json.encode(portable(state, plan))) + b"\n"


def portable(state: State, plan: Prepare) -> Prepare:
    """Return the plan with nobody of this campaign in it.

    An aspect that was on one of the party moves to the scene, and its invokes go to the players.
    """
    plan = written_out(state, plan)
    own = {
        folded(name)
        for name in (*(each.name for each in plan.zones), *(foe["name"] for foe in plan.foes), *get_args(Side))
    }

    def portable_aspect(aspect: str | PlannedAspect) -> str | PlannedAspect:
        if isinstance(aspect, str):
            return aspect
        holder = "players" if aspect.holder and folded(aspect.holder) not in own else aspect.holder
        return replace(aspect, on=aspect.on if folded(aspect.on or "") in own else None, holder=holder)

    foes = (
        foe | {"crew": [name for name in foe["crew"] if folded(name) in own]} if "crew" in foe else foe
        for foe in plan.foes
    )
    return replace(plan, aspects=tuple(map(portable_aspect, plan.aspects)), foes=tuple(foes))


def read_plan(data: bytes) -> Prepare:
    if len(data) > MAX_PLAN_FILE:
        raise TooLarge(f"A plan’s file may be at most {MAX_PLAN_FILE // 1_000_000} MB.")
    text = text_files.decode(data).text.strip()
    if not text.startswith(("{", "[")):
        raise Refused("This is no plan’s file. One is made by Save to a file, and begins with {.")
    found = load_json(text, from_file=True, limit=MAX_PLAN_FILE)
    found = found[0] if isinstance(found, list) and len(found) == 1 else found
    if not isinstance(found, dict) or found.get("do", "prepare") != "prepare":
        raise Refused("This JSON is no plan. To add characters to one, open it and choose Import foes.")
    plan = parse_command(found | {"do": "prepare"})
    assert isinstance(plan, Prepare)
    return replace(plan, replaces=None)


def unused_name(ledger: Ledger, name: str) -> str:
    tries = (f"{name[: MAX_NAME - 6]} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], tries) if not find_plan(ledger, each))
