"""Writing a plan as a file that another campaign can use, and reading one."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from commands.decide.start_plan import written_out
from commands.files.command_files import read_command
from commands.request.rule_choice import chosen_rules, under_rules
from events.commands.plans import PlannedAspect, Prepare
from events.errors import Refused
from events.values import Side
from projections.history.campaign_view import CampaignView
from rules.skills import folded

MAX_PLAN_FILE = 1_000_000


def plan_file(view: CampaignView, plan: Prepare) -> bytes:
    return msgspec.json.format(msgspec.json.encode(portable(view, plan))) + b"\n"


def portable(view: CampaignView, plan: Prepare) -> Prepare:
    """Return the plan with nobody of this campaign in it, and with any saved rule set written out.

    An aspect that was on one of the party moves to the scene, and its invokes go to the players.
    """
    rules = chosen_rules(view.moment.ledger, plan)
    plan = written_out(view.state, under_rules(plan, rules) if rules.name else plan)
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
    plan = read_command(data, Prepare, "plan", MAX_PLAN_FILE)
    if plan is None:
        raise Refused("This JSON is no plan. To add characters to one, open it and choose Import foes.")
    return replace(plan, replaces=None)
