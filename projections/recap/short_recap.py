"""Shorten a recap to a few items from each segment and, for an encounter, to what fits one chat message."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from projections.recap import overview, text_formats
from projections.recap.model import Episode, Passage, Recap, Section
from projections.recap.segment_recaps import SegmentRecap
from projections.recap.short_recap_items import ShortRecapItem

# How many items are told of each segment, and how many characters each may have.
_ITEMS = {"encounter": 9, "session": 5, "campaign": 2}
_LONGEST, _SHORTEST = 600, 20


def shortened(recap: Recap, segments: Sequence[SegmentRecap]) -> Recap:
    """Return the short version of a full recap. Items are left out first, and only then are long texts cut."""
    most, longest = _ITEMS[recap.scope], _LONGEST
    short = _limited(recap, segments, most, longest)
    while recap.scope == "encounter" and longest > _SHORTEST and len(text_formats.discord(short)) > 1:
        most, longest = (most - 1, longest) if most > 5 or (most and longest < 200) else (most, longest * 3 // 4)
        short = _limited(recap, segments, most, longest)
    return short


def _cut(said: str, longest: int) -> str:
    return said if len(said) <= longest else textwrap.wrap(said, longest - 1)[0].rstrip(".,;:") + "…"


def _limited(recap: Recap, segments: Sequence[SegmentRecap], most: int, longest: int) -> Recap:
    episodes = [_episode(each, most, longest) for each in segments]
    episodes = [each for each in episodes if each.id or each.sections]
    if recap.scope == "encounter" and episodes and episodes[0].id:
        opening = episodes[0].opening
    elif recap.scope == "session" and episodes:
        opening = ""  # each of its segments has its own
    else:
        opening = overview.opening(segments, with_damage=False)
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


def _episode(segment: SegmentRecap, most: int, longest: int) -> Episode:
    numbered = sorted(enumerate(segment.items), key=lambda each: each[1].priority)[:most]
    kept = [item for _, item in sorted(numbered, key=lambda each: each[0])]
    return replace(
        segment.episode,
        opening=_cut(segment.result, 2 * longest),
        summary=_cut(segment.episode.summary, longest),
        sections=[Section("The story", _passages(kept, longest))] if kept else [],
        moments=[item.moment for item in kept if item.moment],
        reserves=[],
        tracks=[],
    )


def _passages(items: list[ShortRecapItem], longest: int) -> list[Passage]:
    found: list[Passage] = []
    for (narration, _), run in groupby(items, lambda each: (each.narration, each.apart)):
        texts = [_cut(each.text, longest) for each in run]
        found += [Passage(each, narration) for each in (texts if narration else [" ".join(texts)])]
    return found
