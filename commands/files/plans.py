"""A plan as a file that another campaign reads, and a plan made from a fight that was played."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from commands import text_files
from commands.decide.setting_out import written_out
from commands.request.documents import load_json
from commands.request.parsing import parse_command
from events import ids
from events.commands.plans import PlannedAspect, PlannedCountdown, PlannedZone, Prepare
from events.errors import Refused, TooLarge
from events.ids import ActionId, FighterId
from events.limits import MAX_NAME
from events.story.base import RollEvent
from events.values import Side
from projections.history import chapters
from projections.history.ledger import Ledger
from projections.history.table import Table
from projections.queries.plans import find_plan
from projections.queries.roster import base_name, unhurt
from projections.queries.sheets import fields_of
from projections.state import Fighter, State
from rules.options import options_beyond
from rules.skills import folded

MAX_PLAN_FILE = 1_000_000


def plan_file(state: State, plan: Prepare) -> bytes:
    """It names nobody of this campaign: what was on one of the party is on the scene, and theirs to spend."""
    plan = written_out(state, plan)
    own = {
        folded(name)
        for name in (*(each.name for each in plan.zones), *(foe["name"] for foe in plan.foes), *get_args(Side))
    }

    def portable(aspect: str | PlannedAspect) -> str | PlannedAspect:
        if isinstance(aspect, str):
            return aspect
        holder = "players" if aspect.holder and folded(aspect.holder) not in own else aspect.holder
        return replace(aspect, on=aspect.on if folded(aspect.on or "") in own else None, holder=holder)

    foes = (
        foe | {"crew": [name for name in foe["crew"] if folded(name) in own]} if "crew" in foe else foe
        for foe in plan.foes
    )
    plan = replace(plan, aspects=tuple(map(portable, plan.aspects)), foes=tuple(foes))
    return msgspec.json.format(msgspec.json.encode(plan)) + b"\n"


def read_plan(data: bytes) -> Prepare:
    if len(data) > MAX_PLAN_FILE:
        raise TooLarge(f"A plan’s file may be at most {MAX_PLAN_FILE // 1_000_000} MB.")
    text = text_files.decode(data).strip()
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


def from_fight(table: Table, encounter: str) -> Prepare:
    """The scene as it was set before the first roll. Each foe is as they came in, and latecomers are waves."""
    chapter = chapters.find(table, encounter)
    arrivals: dict[FighterId, dict[str, Any]] = {}
    fighting, at_first, last = False, table.state, table.state
    for step, _, state in chapters.walk(chapters.steps(table, chapter)):
        if state.fight is None:
            break
        last = state
        fighting |= any(isinstance(each, RollEvent) for each in step.action.events)
        at_first = at_first if fighting else state
        for fighter in (each for each in state.lineup if each.side == "opposition"):
            if fighter.id not in arrivals or not fighting:
                wave = {"wave": f"Exchange {state.fight.exchange}"} if fighting else {}
                arrivals[fighter.id] = _as_foe(state, fighter) | wave
            if fighter.zone:
                arrivals[fighter.id].setdefault("zone", state.fight.zones[fighter.zone].name)
    assert last.fight
    zones = last.fight.zones
    names = {zone.name for zone in zones.values()}
    foes = [
        {name: value for name, value in foe.items() if name != "zone" or value in names} for foe in arrivals.values()
    ]
    places = {key: zone.name for key, zone in zones.items()} | {key: foe["name"] for key, foe in arrivals.items()}
    party = Counter(each.zone for each in at_first.lineup if each.side == "players" and each.zone in zones)
    return Prepare(
        chapter.name,
        last.preset,
        options_beyond(last.preset, last.options),
        last.fight.conflict,
        tuple(PlannedZone(each.name, tuple(zones[key].name for key in each.neighbours)) for each in zones.values()),
        next((places[zone] for zone, _ in party.most_common(1) if zone), None),
        tuple(dict.fromkeys(_aspects(at_first, chapter.id, places))),
        tuple(
            PlannedCountdown(each.name, each.boxes, each.each_exchange, each.lasting, each.id in at_first.hidden)
            for each in at_first.countdowns.values()
            if _made_since(each.id, chapter.id)
        ),
        foes=tuple(_counted(foes)),
    )


def _made_since(thing: str, opening: ActionId) -> bool:
    return ids.place(ids.maker(thing)) > ids.place(opening)


def _as_foe(state: State, fighter: Fighter) -> dict[str, Any]:
    crew = tuple(FighterId(base_name(state.fighters[each])) for each in fighter.crew)
    sheet = unhurt(state, fighter)
    return fields_of(replace(sheet, crew=tuple(dict.fromkeys(crew)), refresh=sheet.refresh or None))


def _aspects(state: State, opening: ActionId, places: Mapping[Any, str]) -> Iterator[PlannedAspect]:
    made = (each for each in state.aspects.values() if each.sort == "situation" and _made_since(each.id, opening))
    for each in made:
        holder = next(
            (state.fighters[FighterId(key)].side if key in state.fighters else key for key in each.invokes), None
        )
        on, hidden = places.get(each.fighter or each.zone), each.id in state.hidden
        yield PlannedAspect(each.text, on, min(sum(each.invokes.values()), 99), holder, hidden, each.lasting)


def _counted(foes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Those who are alike in everything are listed once."""
    for index, foe in enumerate(foes):
        if foe not in foes[:index]:
            yield (foe | {"count": foes.count(foe)}) if foes.count(foe) > 1 else foe
