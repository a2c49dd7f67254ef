"""Sentences for shields."""

from typing import assert_never

from events.story.shields import (
    AnyEvent,
    ArmorRecovered,
    AttemptReturned,
    RechargeBegun,
    RepairTried,
    ShieldMarked,
    ShieldRecharged,
)
from projections.timeline.sentences.sentence_context import ASIDES, SentenceContext
from projections.words import boxes
from rules.skills import signed


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case ShieldMarked() if event.against_shields:
            working = f"{event.absorbed}, and {signed(event.against_shields)} against shields"
            return f"{context.name(event.fighter)} marks shield {boxes(event.boxes)} ({working})."
        case ShieldMarked():
            return context.marks_boxes(event.fighter, "shield", event.boxes, event.absorbed)
        case ShieldRecharged(regenerated=True):
            return f"{context.name(event.fighter)}’s shield regenerates {boxes(event.boxes)}."
        case ShieldRecharged():
            return (
                f"{context.name(event.fighter)} recharges shield {boxes(event.boxes)}."
                if event.boxes
                else f"{context.name(event.fighter)}’s shield clears nothing."
            )
        case RepairTried(tagged=True):
            return ASIDES["tagged"]
        case ArmorRecovered():
            return f"{context.name(event.fighter)}’s armor recovers."
        case AttemptReturned():
            return f"{context.name(event.fighter)} gets the attempt back."
        case RechargeBegun() | RepairTried():
            return None
        case _:
            assert_never(event)
