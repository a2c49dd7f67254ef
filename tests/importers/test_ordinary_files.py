"""Each file in `samples/ordinary`, all the way into a campaign."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from events.values import Stunt
from tests.support import Game
from web.cli import main

SAMPLES = Path(__file__).parents[1] / "samples" / "ordinary"
PYRAMID = {"Fight": 4, "Physique": 3, "Notice": 3, "Will": 2}
ORREL = {
    "skills": PYRAMID,
    "aspects": ["Toll-taker of the Salt Road", "Never forgets a face"],
    "stunts": [Stunt("Low Blow", 2, "+2 to Fight against anyone who is cornered.", "Fight")],
    "tracks": {"physical": "OOOO", "mental": "OOO"},
}
RIGHT = {
    "foundry-one-box-foe.json": {"tracks": {"physical": "O"}, "slots": {}},
    "foundry-boosts.json": {"boosts": 2},
    "foundry-conditions.json": {
        "tracks": {"physical": "XXXOOO"},
        "slots": {"In Peril": 4},
        "wounds": {"In Peril": "In Peril"},
    },
    "foundry-german.json": {"tracks": {"physical": "OOOX", "mental": "OXO"}},
    "foundry-pack.db": {"name": "Tam Reed", "skills": {"Fight": 3}},
    "fatex-actor.json": {
        "skills": {"Fight": 3, "Physique": 1},
        "aspects": ["Ferry pilot"],
        "stunts": [Stunt("Low Blow", 2, "+2 to Fight when cornered.", "Fight")],
        "wounds": {"mild": "Sore wrist"},
        "points": (2, 3),
    },
    "fari-condensed.fari.json": {"stunts": [Stunt("Cold Stare", 0, "May defend with Provoke in place of Athletics.")]},
    "stat-block.txt": ORREL | {"wounds": {}},
    "obsidian-statblock.md": ORREL | {"wounds": {"mild": "Sore wrist"}},
    "lists-in-cells.csv": {
        "aspects": ["Ferry pilot", "Owes the harbour master"],
        "stunts": [Stunt("Low Blow", 0), Stunt("Sea Legs", 0)],
        "skills": {"Fight": 4, "Physique": 3},
    },
    "pyramid-columns.csv": {"skills": PYRAMID},
    "markdown-table.md": {"name": "Nia Holt", "skills": {"Fight": 3, "Physique": 1}},
    "secret-column.csv": {"aspects": [], "hidden": ["Owes the Duke"]},
}
PLAYED = {"script-as-list.json": ["Nia"], "script-fenced.txt": []}
REFUSED = {
    "error-cell.csv": ("characters", "Row 2, column C (Fight): “#DIV/0!” is a spreadsheet error"),
    "script-quoted-rating.jsonl": ("play", "line 2: Expected a whole number, got text in `skills.Fight`"),
}


@pytest.fixture
def run(db_url):
    def run(verb, name, *more):
        return CliRunner().invoke(main, [verb, str(SAMPLES / name), *more, "--campaign", "Test", "--db", db_url])

    return run


def facts(state):
    (fighter,) = state.fighters.values()
    aspects = [each for each in state.aspects_on(fighter.id) if each.sort == "character"]
    return {
        "name": fighter.name,
        "skills": fighter.sheet.skills,
        "aspects": [each.text for each in aspects if each.id not in state.hidden],
        "hidden": [each.text for each in aspects if each.id in state.hidden],
        "stunts": list(fighter.sheet.stunts),
        "tracks": {name: str(track) for name, track in fighter.tracks.items() if track.size},
        "slots": {slot: fighter.slot(slot).absorbs for slot in fighter.slots},
        "wounds": {slot: each.text for slot, each in state.consequences(fighter.id).items()},
        "points": (fighter.points, fighter.sheet.refresh),
        "boosts": fighter.boosts,
    }


def test_every_sample_has_its_reading_here():
    assert {path.name for path in SAMPLES.iterdir()} == {*RIGHT, *PLAYED, *REFUSED}


@pytest.mark.parametrize("name", RIGHT)
def test_a_character_file_reads_as_it_should(run, game, name):
    assert run("characters", name, "--add").exit_code == 0

    found = facts(game.view.state)
    assert {fact: found[fact] for fact in RIGHT[name]} == RIGHT[name]


def test_condenseds_tracks_are_noted(run, game):
    assert "look like Fate Condensed’s" in run("characters", "fari-condensed.fari.json").stderr


@pytest.mark.parametrize("name", PLAYED)
def test_a_script_is_played(run, repository, name):
    assert run("play", name).exit_code == 0

    state = Game(repository, campaign_id=repository.find("Test").id).view.state
    assert (state.fight.name, [each.name for each in state.fighters.values()]) == ("Pier", PLAYED[name])


@pytest.mark.parametrize("name", REFUSED)
def test_a_faulty_file_is_refused_with_the_cause_and_the_place(run, game, name):
    verb, said = REFUSED[name]

    result = run(verb, name)

    assert (result.exit_code, said in result.stderr) == (1, True)
