"""Sentences for stress and consequences."""

from typing import assert_never

from events.story.aspects import AspectCreated
from events.story.foes import MobChanged
from events.story.harm import (
    AnyEvent,
    ConsequenceCleared,
    ConsequenceTaken,
    ConsequenceTreated,
    StressCleared,
    StressMarked,
)
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import boxes, quoted
from rules.slots import SLOTS


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case StressMarked():
            return context.marks_boxes(event.fighter, event.track, event.boxes, event.absorbed)
        case StressCleared() if not context.has(MobChanged):
            return f"{context.name(event.fighter)} clears {event.track} {boxes(event.boxes)}."
        case ConsequenceTaken() if event.slot not in SLOTS:
            reads = f", as {quoted(event.text)}" if event.text != event.slot else ""
            return f"{context.name(event.fighter)} takes the condition {quoted(event.slot)}{reads}."
        case ConsequenceTaken():
            return (
                f"{context.name(event.fighter)} takes the {SLOTS[event.slot].label} consequence {quoted(event.text)}."
            )
        case ConsequenceTreated():
            return f"{context.name(event.fighter)} is on the mend: {quoted(event.text)}."
        case ConsequenceCleared(slot="extreme") if context.has(AspectCreated):
            return f"{context.name(event.fighter)}’s extreme slot is free of {quoted(event.text)}."
        case ConsequenceCleared():
            return f"{context.name(event.fighter)} is rid of {quoted(event.text)}."
        case StressCleared():
            return None
        case _:
            assert_never(event)
