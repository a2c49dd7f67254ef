"""Sentences for hiding and revealing."""

from typing import assert_never

from events import ids
from events.story.secrets import AnyEvent, SecretHidden, SecretRevealed
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case SecretHidden() if context.edits_sheet or context.do == "hide":
            return f"The GM hides {_secret(context, event.subject)}."
        case SecretRevealed():
            return f"The GM reveals {_secret(context, event.subject, event.text)}."
        case SecretHidden():
            return None
        case _:
            assert_never(event)


def _secret(context: SentenceContext, subject: str, text: str = "") -> str:
    if ids.is_fighter(fighter := ids.owner(subject)):
        return context.name(fighter) + ("’s sheet" if fighter != subject else "")
    return quoted(text) if text else ids.noun(subject)
