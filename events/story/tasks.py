"""Rolls that are not attacks."""

from events.field_markers import AnyId, Audience, BlankIfMasked, Masked
from events.ids import AspectId, ContestId, FighterId
from events.story.base import RollEvent
from events.values import Task


class TaskBegun(RollEvent, frozen=True, tag="task.begun"):
    """A roll other than an attack began."""

    audience = Audience.IN_SIGHT

    task: Task
    by: Masked[FighterId]
    opponent: Masked[FighterId | None] = None
    aspect: Masked[AspectId | None] = None  # to create, add to, take away or treat
    text: BlankIfMasked[str] = ""  # the goal, the aspect, or the treated consequence's new name
    place: Masked[AnyId | None] = None  # the fighter or zone that a new aspect goes on, or the zone to reach
    new: bool = False  # the aspect does not exist yet
    tagged_by: Masked[AnyId | None] = None  # whose free invoke made a repair harder
    leg_of: Masked[ContestId | None] = None

    @property
    def plain(self) -> bool:
        """Whether it is a roll against nothing, which has a total and no shifts to speak of."""
        return self.task == "roll"


AnyEvent = TaskBegun
