"""Game sessions and milestones: when one is due, and what it brings."""

from datetime import datetime, timedelta

from events import ids
from events.commands.campaign import NewSession
from events.commands.encounter import Close, Open
from events.story.base import RollEvent
from events.story.campaign import SessionBegan
from events.story.encounter import ConflictBegan
from events.story.notes import Narrated
from events.story.points import Compelled, CompelOffered
from events.story.turns import ExchangeBegan, FighterActed, TurnEnded
from events.values import MilestoneSize
from projections.history import story
from projections.history.campaign_view import CampaignView
from projections.lens.visibility import Lens
from rules.presets import Preset

_A_NIGHT = timedelta(hours=6)  # an evening that runs past midnight is still one

_CHOICE = (
    "Change one thing: swap two {skills}, trade a stunt, buy one with refresh, or reword an aspect (not the first)."
)
_RAISE = "Raise one {skill} by a step."
_CONCEPT = "Reword the high concept, if you like."
_REFRESH = "Gain a point of refresh."
_EARNED: dict[MilestoneSize, tuple[str, ...]] = {
    "minor": (_CHOICE,),
    "significant": (_CHOICE, _RAISE),
    "major": (_CHOICE, _RAISE, _REFRESH, _CONCEPT),
}
_BREAKTHROUGH = (_CHOICE, _RAISE, _CONCEPT, "If the GM agrees, gain a point of refresh, or raise a second skill.")


def milestone_sizes(preset: Preset) -> dict[MilestoneSize, str]:
    """Return the sizes of milestone that a preset tells apart, and when each is due."""
    minor = "An evening or a piece of the story ends."
    if preset == "condensed":
        return {"minor": minor, "major": "A story arc ends: a breakthrough."}
    return {"minor": minor, "significant": "A scenario ends.", "major": "An arc ends, and its scenario with it."}


def milestone_rewards(size: MilestoneSize, preset: Preset) -> list[str]:
    """Return what each player character earns at a milestone. Condensed has only two sizes."""
    skill, skills = ("approach", "approaches") if preset == "accelerated" else ("skill", "skills")
    lines = _BREAKTHROUGH if preset == "condensed" and size != "minor" else _EARNED[size]
    return [each.format(skill=skill, skills=skills) for each in lines]


def _last_fought(view: CampaignView) -> datetime | None:
    """Return when there was last fighting in this game session.

    Closing last week's fight, or treating its wounds, does not count.
    """
    inside = view.state.fight is not None
    for step in story.backwards(view.moment.step):
        command = step.action.command
        if isinstance(command, NewSession):
            break
        if isinstance(command, Open) or (inside and any(isinstance(each, RollEvent) for each in step.action.events)):
            return datetime.fromisoformat(view.history.holding(ids.place(step.action.id)[0]).at)
        inside |= isinstance(command, Close)
    return None


def is_another_day(view: CampaignView, now: datetime) -> bool:
    """Return whether `now` is on a later day than the session's last fighting, in this machine's time zone."""
    then = _last_fought(view)
    return then is not None and now - then >= _A_NIGHT and then.astimezone().date() != now.astimezone().date()


_PLAY = (RollEvent, Narrated, Compelled, CompelOffered, ConflictBegan, ExchangeBegan, FighterActed, TurnEnded)


def play_has_begun(public: Lens) -> bool:
    """Return whether the players have seen any play in this game session. Setting a scene up is none."""
    for step in story.backwards(public.view.moment.step) if public.view.state.clock.session > 1 else ():
        seen = public.action(step.action)
        for event in seen.events if seen else ():
            if isinstance(event, (*_PLAY, SessionBegan)):
                return not isinstance(event, SessionBegan)
    return True
