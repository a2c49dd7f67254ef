"""What is kept of a closed encounter is always what would be worked out afresh."""

import contextlib
import random

import msgspec
import pytest

from commands.correct.patches import Unsettled
from events.errors import Refused
from projections import recap
from projections.audit.luck import luck
from projections.audit.search import Query, search
from projections.audit.why import Subject, why
from projections.lens.projection_cache import ProjectionCache
from projections.timeline import timeline
from tests.support.in_memory import MemoryGame
from tests.support.random_play import RandomPlayer
from tests.support.selection import sweep


def readings(game, seats):
    found = []
    for lens in map(game.lens, seats):
        found += [recap.of_campaign(lens, "All"), luck(lens), why(lens, "gm", Subject())]
        found += [why(lens, each, Subject()) for each in [*lens.state(game.view.state).fighters][:2]]
        found += [search(lens, Query(q=word)) for word in ("renamed", "unseen", "foe marks")]
    return msgspec.to_builtins(found)


def reach_back(game, rng, player):
    """Something that can change how an earlier encounter reads."""
    state, old = game.view.state, rng.choice(game.view.history.lines())
    anyone, secret = rng.choice([*state.fighters] or ["Nobody"]), rng.choice(sorted(state.hidden) or ["f:1"])
    kinds = {
        "f": "sheet" if secret.endswith("sheet") else "fighter",
        "s": "aspect",
        "n": "note",
        "c": "countdown",
        "k": "contest",
    }
    named = f"a{secret[2:]}" if secret[0] == "n" else secret.removesuffix(":sheet")
    request = rng.choice(
        [
            {"do": "edit", "fighter": anyone, "set": {"name": player.word("Renamed")}},
            {"do": "hide", rng.choice(["fighter", "sheet"]): anyone},
            *[{"do": "reveal", kinds[secret[0]]: named}] * 2,
            {"do": "strike", "action": old, "unseal": True},
            {"do": "insert", "after": old, "command": {"do": "narrate", "text": "Renamed"}, "unseal": True},
            {"do": "undo"},
        ]
    )
    with contextlib.suppress(Refused, Unsettled):
        game.send(request)


@pytest.mark.parametrize("seed", sweep(range(5)))
def test_kept_readings_equal_fresh_ones_after_names_secrets_and_corrections(seed):
    game, player, rng = MemoryGame(), RandomPlayer(seed), random.Random(seed)
    seats = ["gm", game.seat()[0]]
    for number in range(24):
        player.play(game, 6)
        if number % 4 == 3:
            with contextlib.suppress(Refused):
                game.send([*({"do": "cancel", "attack": each} for each in game.view.state.open_rolls), {"do": "close"}])
        reach_back(game, rng, player)
        kept = readings(game, seats)
        game.view.history.forget()

        assert kept == readings(game, seats)
    assert len(game.view.state.encounters) > 2


def test_a_closed_encounter_is_read_once_while_play_goes_on():
    game, read = MemoryGame().duel(), []

    def work(lens, span):
        read.append(span.encounter and span.encounter.name)

    game.send([{"do": "close"}, {"do": "open", "name": "Later"}])
    ProjectionCache(game.lens()).read_all(work)
    game.do("join", name="Thug", side="opposition", hidden=True)
    game.do("undo")
    ProjectionCache(game.lens()).read_all(work)

    assert read == [None, "Dock 7", "Later", "Later"]


@pytest.mark.parametrize("asked", [{"q": "joins"}, {"kind": "attack"}, {"fighter": "f:5"}, {"only": "undone"}])
def test_a_search_finds_in_earlier_encounters_what_reading_every_line_finds(asked):
    game, player = MemoryGame().duel(), RandomPlayer(3)
    for _ in range(4):
        game.send(
            [
                *({"do": "cancel", "attack": each} for each in game.view.state.open_rolls),
                {"do": "narrate", "text": "x"},
            ]
        )
        closing = [{"do": "close"}] if game.view.state.fight else []
        game.send([*closing, {"do": "open", "name": "Next"}])
        game.do("roll", by=game.view.state.lineup[0].id, skill="Fight")
        game.do("undo")
        player.play(game, 25)
    found, query = [], Query(**asked)
    while True:
        page = search(game.lens(), query)
        found += [each.line.id for each in page.hits]
        if not page.before:
            break
        query = msgspec.structs.replace(query, before=page.before)

    def wanted(line):
        values = [value for event in game.view.latest(line.id).events for value in msgspec.structs.astuple(event)]
        tests = {
            "q": "joins" in line.text,
            "kind": line.do == "attack",
            "fighter": "f:5" in values,
            "only": line.dice and not line.standing,
        }
        return tests[next(iter(asked))]

    assert found == [each.id for each in timeline.newest_first(game.lens()) if wanted(each)] != []


def test_a_secret_that_a_sheet_gains_later_hides_no_earlier_copy_of_it():
    game = MemoryGame().duel()
    seat, _ = game.seat()
    game.do("propose", fighter="Kat", set={"notes": "Left-handed"})
    game.send([{"do": "close"}, {"do": "open", "name": "Later"}])
    before = game.lines(seat)

    game.do("edit", fighter="Kat", set={"hidden_aspects": ["Spy"]})

    assert game.lines(seat)[: len(before)] == before
    assert "Spy" not in game.log(seat)


def test_dice_that_are_used_again_in_a_later_encounter_are_one_roll_of_luck():
    game = MemoryGame().duel()
    first = game.do("roll", by="Kat", skill="Notice")
    game.send([{"do": "close"}, {"do": "open", "name": "Later"}])
    game.do("strike", action=first, unseal=True)

    game.do("roll", by="Kat", skill="Notice", same_dice=True)

    assert luck(game.lens()).everyone.server.rolls == 1
