"""An action in the table's words. Each module tells the events of its namesake in `events.story`."""

from events.base import kind_of
from events.commands import STORY_COMMANDS
from events.log.kinds import handlers
from events.story.campaign import MilestoneReached
from events.story.rulings import RulingMade
from projections.timeline.sentences.sentence_context import ASIDES, SentenceContext

_TELL = handlers(__name__, "tell")


def tell(context: SentenceContext) -> str:
    only = STORY_COMMANDS[context.do].told
    told = (event for event in context.events if not only or kind_of(event) in only)
    said = [(event, text) for event in told if (text := _TELL[type(event)](context, event))]
    said.sort(key=lambda each: not isinstance(each[0], MilestoneReached))  # it is stored after the recovery it causes
    parts = dict.fromkeys(capital(context.with_agreement(text)) for _, text in said)
    if parts.keys() <= set(ASIDES.values()):
        return ""  # what they are about is out of sight
    idle = ["nothing changes."] * (len(said) == 1 and isinstance(said[0][0], RulingMade))
    return " ".join([*sorted(parts, key=lambda part: part in ASIDES.values()), *idle])


def capital(text: str) -> str:
    """Only our own words are capitalised: a name stays as it was typed."""
    ours = text.startswith(("someone", "the GM", "the players", "the opposition"))
    return text[0].upper() + text[1:] if ours else text
