"""Checking a plan, and the events that save it."""

from msgspec.structs import replace

from commands.decide.sandbox import Sandbox
from commands.decide.start_plan import blaming, sheet_of, written_out
from commands.request.rule_choice import chosen_rules, under_rules
from events.commands.plans import Prepare, Reinforce
from events.errors import Refused, TooLarge
from events.ledger import PlanForgotten, PlanSaved
from events.log import chain
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Ledger
from projections.queries.plans import find_plan, name_of, plan_named, waves_of
from projections.queries.roster import saved_foe
from projections.queries.rule_sets import check_gear

MAX_PLANS = 200
MAX_PLAN_BYTES = 256 * 1024


def check_plan(view: CampaignView, command: Prepare) -> None:
    """Refuse a plan that is past a limit or would not start. This applies only to new requests.

    The plan is started in a sandbox with all its waves, so that a fault is found now and not in play.
    """
    ledger = view.moment.ledger
    if len(ledger.plans) >= MAX_PLANS and not find_plan(ledger, command.replaces or command.name):
        raise Refused(f"A campaign holds at most {MAX_PLANS} prepared encounters. Delete some first.")
    if len(chain.canonical(written_out(view.state, command))) > MAX_PLAN_BYTES:
        raise TooLarge(f"A plan may be at most {MAX_PLAN_BYTES // 1024} KiB, with its saved foes written out.")
    _check_gear(view, command)
    _try_start(view, command)


def _check_gear(view: CampaignView, plan: Prepare) -> None:
    """Refuse a foe's gear that the plan's rules lack. What the plan or a saved foe had already may stay."""
    options = chosen_rules(view.moment.ledger, plan).options
    old = find_plan(view.moment.ledger, plan.replaces or plan.name)
    had = [(foe.get("armor"), foe.get("shield")) for foe in (old.foes if old else ())]
    for foe in plan.foes:
        if (foe.get("armor"), foe.get("shield")) not in had:
            with blaming(name_of(foe), "foes"):
                check_gear(
                    sheet_of(view.state, foe), options, saved_foe(view.state, foe["foe"]) if foe.get("foe") else None
                )


def _try_start(view: CampaignView, plan: Prepare) -> None:
    sandbox = Sandbox(view.state)
    sandbox.start(under_rules(plan, chosen_rules(view.moment.ledger, plan)))
    for wave in waves_of(plan):
        sandbox.perform(Reinforce(wave))


def start_error(view: CampaignView, plan: Prepare) -> str | None:
    """Return why a saved plan would no longer start, or None. The campaign may have changed since it was saved."""
    try:
        _try_start(view, plan)
    except Refused as refusal:
        return str(refusal)
    return None


def save_events(ledger: Ledger, command: Prepare) -> list[PlanForgotten | PlanSaved]:
    """Return the events that save a plan, and forget any that it replaces."""
    old = [find_plan(ledger, command.name), plan_named(ledger, command.replaces) if command.replaces else None]
    gone = dict.fromkeys(each.name for each in old if each and each.name != command.name)
    return [*map(PlanForgotten, gone), PlanSaved(replace(command, replaces=None))]
