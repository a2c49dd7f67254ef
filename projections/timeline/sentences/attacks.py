"""Sentences for attacks."""

from typing import assert_never

from events.story.attacks import (
    AnyEvent,
    AttackDeclared,
    DamageCalculated,
    DamageDealt,
    DamageRolled,
    HitDeclared,
    ShareChanged,
    TargetChanged,
    TargetSpared,
)
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import listed
from rules.skills import signed


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case AttackDeclared():
            targets = listed(context.name(each.target) for each in context.events if isinstance(each, AttackDeclared))
            how = f" with {event.weapon}" if event.weapon else " mentally" if event.harm == "mental" else ""
            return f"{context.name(event.by)} attacks {targets}{how}."
        case TargetChanged():
            return f"{context.name(event.target)} steps in front of {context.name(event.spared)}."
        case ShareChanged() if context.do in ("attack", "divide"):
            shares = listed(signed(each.share) for each in context.events if isinstance(each, ShareChanged))
            return f"The total is divided: {shares}."
        case TargetSpared():
            return f"{context.name(event.target)} is not attacked, since no share of the total is left for that."
        case DamageDealt():
            hit = next((each for each in context.events if isinstance(each, HitDeclared)), None)
            source = f" from {context.name(hit.by)}" if hit and hit.by else ""
            harm = " mental" if hit and hit.harm == "mental" else ""
            return f"{context.name(event.target)} takes {event.damage or 'no'}{harm} damage{source}."
        case HitDeclared() | ShareChanged() | DamageCalculated() | DamageRolled():
            return None
        case _:
            assert_never(event)
