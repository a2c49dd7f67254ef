"""What a rehearsal plays: a plan, a past fight from its start, or the rest of a fight from one of its moments."""

from msgspec import Struct

from commands.decide.sandbox import Sandbox
from commands.decide.start_plan import written_out
from commands.files.plan_from_fight import as_it_began
from commands.rehearse.fights import Setup, sides_standing
from commands.request.rule_choice import chosen_rules
from events.commands.plans import Prepare
from events.commands.rolls import Cancel
from events.errors import Refused
from events.ids import FighterId
from projections.history import frames, story
from projections.history.campaign_view import CampaignView
from projections.open_rolls import OpenTask
from projections.queries.plans import plan_named
from projections.queries.roster import usual_party
from projections.state import State
from rules.rule_sets import RuleSet


class PlannedFight(Struct, frozen=True):
    """A plan with its saved foes written out, the campaign that it starts in, and its own rules."""

    plan: Prepare
    state: State
    party: tuple[FighterId, ...]
    rules: RuleSet


def of_plan(view: CampaignView, name: str) -> PlannedFight:
    ledger, state = view.moment.ledger, view.state
    plan = plan_named(ledger, name)
    party = tuple(each.id for each in usual_party(state))
    return PlannedFight(written_out(state, plan), state, party, chosen_rules(ledger, plan))


def of_past_fight(view: CampaignView, encounter: str) -> PlannedFight:
    """Return a fight with the party as it was before the first roll."""
    plan, state = as_it_began(view, encounter)
    party = tuple(each.id for each in state.lineup if each.side == "players" and not each.wiped_out)
    return PlannedFight(plan, state, party, state.rule_set)


def of_moment(view: CampaignView, at: str, before: bool, invokes: bool) -> dict[str, Setup]:
    """Return the fight at a frame of the replay, and with `before` also just ahead of it, each under its title.

    Both count their costs from the earlier one, or a consequence that the frame brought would be left out.
    """
    earlier, now = map(story.state_after, frames.before_and_after(view, at))
    if not now.in_conflict:
        raise Refused("No conflict is going on at that moment, so there is nothing to play out.", "at")
    same_fight = earlier.in_conflict and earlier.encounters[-1].id == now.encounters[-1].id
    states = {"Just before": earlier} if before and same_fight and len(sides_standing(earlier)) == 2 else {}
    if not states and len(sides_standing(now)) < 2:
        raise Refused("Only one side is standing at that moment, so there is nothing to play out.", "at")
    start = earlier if states else now
    return {title: _ready(state, start, invokes) for title, state in (states | {"From here": now}).items()}


def _ready(state: State, start: State, invokes: bool) -> Setup:
    """Cancel the open rolls that the policy has no answers for."""
    sandbox = Sandbox(state)
    for roll in state.open_rolls.values():
        if isinstance(roll, OpenTask):
            sandbox.act(Cancel(roll.id))
    return Setup(sandbox.state, sandbox.actions, invokes, start)
