"""The short recap: a few things from each stretch, and for an encounter, no more than one chat message holds."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from projections.recap import spans, text
from projections.recap.chronicles import Chronicle
from projections.recap.gist import Item
from projections.recap.model import Episode, Passage, Recap, Section

# How many things are told of each stretch, and how many characters each may have.
_ITEMS = {"encounter": 9, "session": 5, "campaign": 2}
_LONGEST, _SHORTEST = 600, 20


def shortened(recap: Recap, told: Sequence[Chronicle]) -> Recap:
    """`recap` is the full one. Things are left out first, and only then are long texts cut."""
    most, longest = _ITEMS[recap.scope], _LONGEST
    short = _within(recap, told, most, longest)
    while recap.scope == "encounter" and longest > _SHORTEST and len(text.discord(short)) > 1:
        most, longest = (most - 1, longest) if most > 5 or (most and longest < 200) else (most, longest * 3 // 4)
        short = _within(recap, told, most, longest)
    return short


def _cut(said: str, longest: int) -> str:
    return said if len(said) <= longest else textwrap.wrap(said, longest - 1)[0].rstrip(".,;:") + "…"


def _within(recap: Recap, told: Sequence[Chronicle], most: int, longest: int) -> Recap:
    episodes = [_episode(each, most, longest) for each in told]
    episodes = [each for each in episodes if each.id or each.sections]
    if recap.scope == "encounter" and episodes and episodes[0].id:
        opening = episodes[0].opening
    elif recap.scope == "session" and episodes:
        opening = ""  # its stretches speak for themselves
    else:
        opening = spans.opening(told, with_damage=False)
    carried = recap.scope != "encounter"
    return Recap(
        recap.scope,
        f"Previously: {recap.title.lower()}" if recap.scope == "session" else recap.title,
        recap.secrets,
        opening,
        episodes,
        [],
        [],
        [each for each in recap.next_time if carried and each.side == "players"],
        [],
        recap.ongoing if carried else [],
        "short",
    )


def _episode(told: Chronicle, most: int, longest: int) -> Episode:
    numbered = sorted(enumerate(told.items), key=lambda each: each[1].rank)[:most]
    kept = [item for _, item in sorted(numbered, key=lambda each: each[0])]
    return replace(
        told.episode,
        opening=_cut(told.result, 2 * longest),
        summary=_cut(told.episode.summary, longest),
        sections=[Section("The story", _passages(kept, longest))] if kept else [],
        moments=[item.moment for item in kept if item.moment],
        reserves=[],
        tracks=[],
    )


def _passages(items: list[Item], longest: int) -> list[Passage]:
    found: list[Passage] = []
    for (narration, _), run in groupby(items, lambda each: (each.narration, each.apart)):
        texts = [_cut(each.text, longest) for each in run]
        found += [Passage(each, narration) for each in (texts if narration else [" ".join(texts)])]
    return found
