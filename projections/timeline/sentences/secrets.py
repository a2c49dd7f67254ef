"""Sentences for hiding and revealing."""

from typing import assert_never

from events import ids
from events.story.secrets import AnyEvent, SecretHidden, SecretRevealed
from projections.timeline.sentences.teller import Teller
from projections.words import quoted


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case SecretHidden() if teller.edits or teller.do == "hide":
            return f"The GM hides {_secret(teller, event.subject)}."
        case SecretRevealed():
            return f"The GM reveals {_secret(teller, event.subject, event.text)}."
        case SecretHidden():
            return None
        case _:
            assert_never(event)


def _secret(teller: Teller, subject: str, text: str = "") -> str:
    if ids.is_fighter(fighter := ids.owner(subject)):
        return teller.name(fighter) + ("’s sheet" if fighter != subject else "")
    return quoted(text) if text else ids.noun(subject)
