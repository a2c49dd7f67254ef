"""Hiding and revealing."""

from events.base import StoryEvent
from events.field_markers import AnyId, Audience


class SecretHidden(StoryEvent, frozen=True, tag="secret.hidden"):
    audience = Audience.IN_SIGHT
    rewords = True

    subject: AnyId


class SecretRevealed(StoryEvent, frozen=True, tag="secret.revealed"):
    audience = Audience.IN_SIGHT
    rewords = True
    recapped = ("reveal",)

    subject: AnyId
    text: str = ""  # of an aspect or a countdown
    apart: bool = False  # an aspect, from a sheet that stays hidden


AnyEvent = SecretHidden | SecretRevealed
