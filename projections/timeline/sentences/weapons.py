"""Sentences for a weapon's uses and its range."""

from typing import assert_never

from events.story.weapons import AnyEvent, RangeExceeded, WeaponRestocked, WeaponUsed
from projections.timeline.sentences.sentence_context import ASIDES, SentenceContext
from projections.words import counted, listed


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case WeaponUsed():
            return f"{event.weapon}: {counted(event.left, 'use') if event.left else 'no use'} left."
        case WeaponRestocked():
            weapons = listed(each.weapon for each in context.events if isinstance(each, WeaponRestocked))
            return f"{context.name(event.fighter)} restocks {weapons}."
        case RangeExceeded():
            return ASIDES["out_of_range"]
        case _:
            assert_never(event)
