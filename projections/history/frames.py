"""Finding the moment that names a replay's frame: a line of the story as it stands, or a record's seq."""

from events import ids
from events.errors import Refused
from events.ids import ActionId
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.history.moment import Moment
from projections.history.story import Step


def moment_at(view: CampaignView, seq: str) -> Moment:
    """Return the last request that was whole at this record."""
    if not (seq.isascii() and seq.isdigit() and len(seq) <= 20 and 1 <= int(seq) <= view.moment.seq):
        raise Refused(f"The log has no record {seq[:20]}: it runs from 1 to {view.moment.seq}.", "at")
    return view.history.at(int(seq))


def step_of(view: CampaignView, line: str) -> Step:
    if view.standing(ActionId(line)) is None:
        raise Refused(f"No action “{line}” stands in this campaign’s story.", "at")
    return story.split(view.moment.step, ActionId(line))[1][0]


def before_and_after(view: CampaignView, at: str) -> tuple[Step | None, Step | None]:
    """Return the story just before a frame, and at it. Before a step of a roll is before that whole roll."""
    if ids.is_action(at):
        step = step_of(view, at)
        return step_of(view, story.opener_of(step.action)).previous, step
    moment = moment_at(view, at)
    return view.history.before(moment).step if moment.seq else None, moment.step
