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
from events.shapes import naming
from projections.audit.explain import tries
from projections.audit.places import Place, Places
from projections.history.ledger import PUBLIC
from projections.history.story import Action
from projections.lens.visibility import Lens
from projections.timeline import timeline
from projections.timeline.timeline import Line
from rules.skills import folded

PAGE = 30
Only = Literal["rolls", "undone", "second_tries", "corrected", "disputed"]


HEADINGS = {kind.heading.key: kind.heading.label for kind in STORY_COMMANDS.values()}


class Query(Struct, frozen=True, omit_defaults=True):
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
    hits = tuple(islice(_Search(lens, query).hits(), PAGE + 1))
    return Results(hits[:PAGE], hits[PAGE - 1].line.id if len(hits) > PAGE else None)


def _bare(text: str) -> str:
    """Without letter case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", folded(text)) if not unicodedata.combining(char))


_QUOTES = str.maketrans("“”„", '"' * 3)


def _unquoted(text: str) -> str:
    return " ".join(text.translate(_QUOTES).replace('"', "").split())


def _terms(query: str) -> list[str]:
    """Each word, and each phrase that stands between quotation marks."""
    parts = query.translate(_QUOTES).split('"')
    return [*" ".join(parts[::2]).split(), *filter(None, map(_unquoted, parts[1::2]))]


class _Search:
    def __init__(self, lens: Lens, query: Query) -> None:
        self.lens, self.query, self.table = lens, query, lens.table
        self.places = Places(lens.table)
        self.disputed: defaultdict[ActionId, list[str]] = defaultdict(list)  # the notes and answers on each
        for each in lens.table.moment.ledger.disputes.values():
            self.disputed[each.action] += [each.note, each.answer]
        self.words = _terms(_bare(query.q).replace("−", "-"))

    def hits(self) -> Iterator[Match]:
        public = Lens(self.table, PUBLIC) if self.lens.seat.gm else None
        end = ids.place(self.query.before) if self.query.before else None
        for action_id in self.table.history.order[::-1]:
            action = None if end and ids.place(action_id) >= end else self.table.latest(action_id)
            line = action and self._may_match(action) and timeline.line(self.lens, action_id, public=public)
            if line and self._matches(line):
                yield Match(line, self.places[action_id], action_id in self.disputed, tries(self.lens, action_id))

    def _may_match(self, action: Action) -> bool:
        """The tests that need no sentence, which is the slow part."""
        query, history = self.query, self.table.history
        if query.only and not self._flagged(action.id):
            return False
        if query.kind and query.kind not in (action.command.do, STORY_COMMANDS[action.command.do].heading.key):
            return False
        if query.seat and history.lines[action.id][0][0].by != query.seat:
            return False
        if query.encounter or query.exchange is not None:
            place = self.places[action.id]
            if query.encounter not in (None, place.encounter) or query.exchange not in (None, place.exchange):
                return False
        seen = self.lens.action(action) if query.fighter else None
        return not query.fighter or any(
            getattr(event, each.name) == query.fighter
            for event in (seen.events if seen else ())
            for each in naming(type(event))
        )

    def _flagged(self, action: ActionId) -> bool:
        history = self.table.history
        match self.query.only:
            case "undone":
                return self.table.standing(action) is None
            case "second_tries":
                return action in history.throws.first_try
            case "corrected":
                return len(history.lines[action]) > 1 or "." in action
            case "disputed":
                return action in self.disputed
        return bool(history.throws.of(action))

    def _matches(self, line: Line) -> bool:
        only = self.query.only
        if (only in ("rolls", "undone") and not line.dice) or (only == "corrected" and not line.corrected):
            return False
        if not self.words:
            return True
        texts = (line.text, *(f"{each.reason} {each.before or ''}" for each in line.revisions))
        text = _unquoted(_bare(" ".join((*texts, *self.disputed.get(line.id, ())))).replace("−", "-"))
        return all(word in text for word in self.words)
