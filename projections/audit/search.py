"""Searching the story, undone lines included."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from events import ids
from events.commands.story import STORY_COMMANDS
from events.ids import ActionId, FighterId, SeatId
from events.introspection import secret_id_fields
from projections.audit.explain import tries
from projections.audit.line_locations import Place, PlaceFinder
from projections.history.campaign_view import CampaignView
from projections.history.encounter_spans import EncounterSpan
from projections.history.ledger import PUBLIC
from projections.history.story import Action
from projections.lens.projection_cache import ProjectionCache
from projections.lens.visibility import Lens
from projections.timeline import timeline
from projections.timeline.timeline import Line
from rules.skills import folded

PAGE = 30
Only = Literal["rolls", "undone", "second_tries", "corrected", "disputed"]


HEADINGS = {kind.heading.key: kind.heading.label for kind in STORY_COMMANDS.values()}


class Query(Struct, frozen=True, omit_defaults=True):
    """The filters of a search. A line must pass all that are set."""

    q: str = ""  # words and quoted phrases that the line must all hold
    fighter: FighterId | None = None
    seat: SeatId | None = None
    kind: str | None = None  # a heading, or one command's `do`
    encounter: ActionId | None = None
    exchange: int | None = None
    only: Only | None = None
    before: ActionId | None = None


class Match(Struct, frozen=True):
    line: Line
    place: Place
    disputed: bool
    tries: tuple[Line, ...]


class Results(Struct, frozen=True):
    hits: tuple[Match, ...]  # newest first
    before: ActionId | None  # for the next page, if there is one


def search(lens: Lens, query: Query) -> Results:
    """Return one page of the lines that match, newest first."""
    hits = tuple(islice(_Search(lens, query).hits(), PAGE + 1))
    return Results(hits[:PAGE], hits[PAGE - 1].line.id if len(hits) > PAGE else None)


def _normalized(text: str) -> str:
    """Return the text without letter case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", folded(text)) if not unicodedata.combining(char))


_QUOTES = str.maketrans("“”„", '"' * 3)


def _unquoted(text: str) -> str:
    return " ".join(text.translate(_QUOTES).replace('"', "").split())


def _terms(query: str) -> list[str]:
    """Split a query into its words, and the phrases that stand between quotation marks."""
    parts = query.translate(_QUOTES).split('"')
    return [*" ".join(parts[::2]).split(), *filter(None, map(_unquoted, parts[1::2]))]


def _searchable_text(line: Line, *more: str) -> str:
    """Return the normalized text in which words are looked for: the line, its revisions and `more`."""
    texts = (line.text, *(f"{each.reason} {each.before or ''}" for each in line.revisions), *more)
    return _unquoted(_normalized(" ".join(texts)).replace("−", "-"))


def _ids_in(lens: Lens, action: Action) -> Iterator[object]:
    """Yield the ids that the action's visible events refer to."""
    seen = lens.action(action)
    return (
        getattr(event, each.name) for event in (seen.events if seen else ()) for each in secret_id_fields(type(event))
    )


def _only_filters(view: CampaignView, action: ActionId) -> Iterator[Only]:
    """Yield the values of the `only` filter that the action may match, other than `disputed`."""
    history = view.history
    if history.throws.of(action):
        yield "rolls"
    if view.standing(action) is None:
        yield "undone"
    if history.throws.first_try(action) is not None:
        yield "second_tries"
    if len(history.versions(action)) > 1 or "." in action:
        yield "corrected"


class _Digest(Struct, frozen=True):
    """A cached summary of an encounter span, which lets a search skip the lines that cannot match."""

    lines: list[ActionId]
    text: str  # a row for each line
    tags: set[str]  # every fighter, seat, kind and flag of any line

    def lines_with(self, words: list[str]) -> set[ActionId]:
        """Return the lines that contain every word."""
        if not all(word in self.text for word in words):
            return set()
        rows = zip(self.lines, self.text.split("\n"), strict=False)
        return {line for line, row in rows if all(word in row for word in words)}


def _digest(lens: Lens, span: EncounterSpan) -> _Digest:
    view, tags = lens.view, set[str]()
    lines = [line for each in span.lines() if (line := timeline.line(lens, each))]
    for action in filter(None, (view.latest(line.id) for line in lines)):
        tags.update(each for each in _ids_in(lens, action) if isinstance(each, str))
        tags.update(_only_filters(view, action.id), (view.history.first_request(action.id).by,))
        tags.update((action.command.do, STORY_COMMANDS[action.command.do].heading.key))
    return _Digest([line.id for line in lines], "\n".join(map(_searchable_text, lines)), tags)


class _Search:
    def __init__(self, lens: Lens, query: Query) -> None:
        self.lens, self.query, self.view = lens, query, lens.view
        self.places = PlaceFinder(lens.view)
        self.disputed: defaultdict[ActionId, list[str]] = defaultdict(list)  # the notes and answers on each
        for each in lens.view.moment.ledger.disputes.values():
            self.disputed[each.action] += [each.note, each.answer]
        self.words = _terms(_normalized(query.q).replace("−", "-"))

    def hits(self) -> Iterator[Match]:
        public = Lens(self.view, PUBLIC) if self.lens.seat.gm else None
        end = ids.place(self.query.before) if self.query.before else None
        for action_id in self._candidates():
            action = None if end and ids.place(action_id) >= end else self.view.latest(action_id)
            line = action and self._may_match(action) and timeline.line(self.lens, action_id, public=public)
            if line and self._matches(line):
                yield Match(line, self.places[action_id], action_id in self.disputed, tries(self.lens, action_id))

    def _candidates(self) -> Iterator[ActionId]:
        """Yield the actions that might match, newest first. Earlier encounters are narrowed by their digests."""
        cache, query = ProjectionCache(self.lens), self.query
        tags = {query.fighter, query.seat, query.kind, query.only} - {None, "disputed"}
        last = self.view.state.encounters_begun(query.before) if query.before else len(cache.spans) - 1
        disputed = defaultdict[int, set[ActionId]](set)
        for action_id in self.disputed:
            disputed[self.view.state.encounters_begun(action_id)].add(action_id)
        for number, span in reversed(list(enumerate(cache.spans[: last + 1]))):
            if query.encounter not in (None, span.encounter and span.encounter.id):
                continue
            if query.only == "disputed":
                yield from sorted(disputed[number], key=ids.place, reverse=True)
            elif span.following is None or not (tags or self.words):
                yield from reversed(span.lines())
            elif tags <= (digest := cache.read(number, _digest)).tags:
                with_words = digest.lines_with(self.words)
                yield from sorted(with_words | disputed[number], key=ids.place, reverse=True)

    def _may_match(self, action: Action) -> bool:
        """Apply the filters that need no sentence, since making the sentence is the slow part."""
        query, history = self.query, self.view.history
        if query.only and not self._passes_only_filter(action.id):
            return False
        if query.kind and query.kind not in (action.command.do, STORY_COMMANDS[action.command.do].heading.key):
            return False
        if query.seat and history.first_request(action.id).by != query.seat:
            return False
        if query.encounter or query.exchange is not None:
            place = self.places[action.id]
            if query.encounter not in (None, place.encounter) or query.exchange not in (None, place.exchange):
                return False
        return not query.fighter or query.fighter in _ids_in(self.lens, action)

    def _passes_only_filter(self, action: ActionId) -> bool:
        return (
            action in self.disputed
            if self.query.only == "disputed"
            else self.query.only in {*_only_filters(self.view, action)}
        )

    def _matches(self, line: Line) -> bool:
        """Apply the filters that need the finished line."""
        only = self.query.only
        if (only in ("rolls", "undone") and not line.dice) or (only == "corrected" and not line.corrected):
            return False
        if not self.words:
            return True
        text = _searchable_text(line, *self.disputed.get(line.id, ()))
        return all(word in text for word in self.words)
