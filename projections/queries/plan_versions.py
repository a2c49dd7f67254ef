"""Every version of every plan, read from the log when the GM asks for one."""

from msgspec import Struct

from events.commands.plans import Prepare
from events.ids import ActionId
from events.ledger import PlanSaved
from projections.history.campaign_view import CampaignView
from rules.skills import folded


class PlanVersion(Struct, frozen=True):
    id: ActionId  # of the `prepare` that saved it
    seq: int
    at: str
    plan: Prepare


class PlanHistory(Struct, frozen=True):
    versions: list[PlanVersion]  # newest first
    removed: bool

    @property
    def name(self) -> str:
        return self.versions[0].plan.name


def plan_histories(view: CampaignView) -> list[PlanHistory]:
    """Return the history of each plan, the last one saved first.

    A plan's versions are all that were saved under its name, or renamed to it.
    """
    by_name: dict[str, list[PlanVersion]] = {}
    for moment in view.history.between(1, view.moment.seq):
        for action in moment.actions:
            for event in action.noted:
                if isinstance(event, PlanSaved) and isinstance(action.command, Prepare):
                    renamed = by_name.pop(folded(action.command.replaces or ""), [])
                    versions = by_name.setdefault(folded(event.plan.name), [])
                    versions += [*renamed, PlanVersion(action.id, action.seq, action.at, event.plan)]
    standing = set(map(folded, view.moment.ledger.plans))
    histories = [
        PlanHistory(sorted(versions, key=lambda each: each.seq, reverse=True), name not in standing)
        for name, versions in by_name.items()
    ]
    return sorted(histories, key=lambda each: each.versions[0].seq, reverse=True)
