"""Events that change the campaign around the fight."""

from events.base import StoryEvent
from events.commands.roster import Join
from events.ids import ActionId, FighterId
from events.story.fighter import PointsReason
from events.values import Harm, MilestoneSize, Side
from rules.options import Options, Preset


class CampaignEvent(StoryEvent, frozen=True):
    pass


class EncounterOpened(CampaignEvent, frozen=True, tag="encounter.opened"):
    encounter: ActionId
    name: str
    conflict: Harm
    rules: int
    preset: Preset
    options: Options


class FighterJoined(CampaignEvent, frozen=True, tag="fighter.joined"):
    """A new name on the roster."""

    fighter: FighterId
    name: str
    side: Side
    numbered: bool = False


class FighterRetired(CampaignEvent, frozen=True, tag="fighter.retired"):
    """Off the roster, with their aspects."""

    fighter: FighterId


class PoolChanged(CampaignEvent, frozen=True, tag="pool.changed"):
    """The GM's fate points."""

    delta: int
    why: PointsReason


class PoolOwed(CampaignEvent, frozen=True, tag="pool.owed"):
    """Added to the GM's pool in the next encounter."""

    delta: int


class ScenePassed(CampaignEvent, frozen=True, tag="scene.passed"):
    """A whole scene went by outside any encounter."""


class SessionBegan(CampaignEvent, frozen=True, tag="session.began"):
    pass


class MilestoneReached(CampaignEvent, frozen=True, tag="milestone.reached"):
    size: MilestoneSize
    ends_scenario: bool


class FoeSaved(CampaignEvent, frozen=True, tag="foe.saved"):
    foe: Join


class FoeForgotten(CampaignEvent, frozen=True, tag="foe.forgotten"):
    name: str


class Narrated(CampaignEvent, frozen=True, tag="note.added"):
    note: str
    text: str


class RulingMade(CampaignEvent, frozen=True, tag="ruling.made"):
    """The action's other events are the GM's word, not the outcome of a rule."""

    fighter: FighterId | None
    reason: str


class SecretHidden(CampaignEvent, frozen=True, tag="secret.hidden"):
    subject: str  # the id of a fighter, sheet, aspect or note


class SecretRevealed(CampaignEvent, frozen=True, tag="secret.revealed"):
    subject: str
    text: str = ""  # of an aspect
