"""A new kind of thing cannot be half added. Each test spoils a copy of the source, and builds that."""

import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from events.commands.story import STORY_COMMANDS
from events.field_markers import Public
from events.log.kinds import KINDS, STORY_KINDS, STORY_MODULES
from events.story.base import RollEvent
from projections.audit import arithmetic
from projections.lens.masks import Masks
from projections.lens.secrecy import Withheld
from projections.recap import roll_summaries
from projections.state_part import StatePart
from projections.timeline import roll_headlines

ROOT = Path(__file__).parent.parent
PACKAGES = ("commands", "events", "importers", "migrations", "projections", "rules", "web")

EVENT = 'class Shouted(StoryEvent, frozen=True, tag="note.shouted"):\n    {}\n\n\nAnyEvent = {}'
COMMAND = 'class Shout(StoryCommand, frozen=True, tag="shout"):\n    {}\n\n\nAnyCommand = {}'
SEEN, FILED = "audience = Audience.IN_SIGHT", "heading = headings.NOTES"


@pytest.fixture
def source(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    return tmp_path


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def run(source, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=source, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("story/notes", "AnyEvent = Narrated", EVENT.format("pass", "Narrated | Shouted"), "Shouted must say who"),
        ("story/notes", "AnyEvent = Narrated", EVENT.format(SEEN, "Narrated"), "Shouted is missing from"),
        ("story/notes", "    note: NoteId", "    version = 2\n    note: NoteId", "Nothing upcasts version 1"),
        ("commands/notes", "AnyCommand = Narrate", COMMAND.format(FILED, "Narrate | Shout"), "its `audience`"),
        ("commands/notes", "AnyCommand = Narrate", COMMAND.format(SEEN, "Narrate | Shout"), "its `heading`"),
        ("commands/notes", "AnyCommand = Narrate", COMMAND.format(f"{SEEN}; {FILED}", "Narrate"), "is missing from"),
        ("commands/notes", "AnyCommand = Narrate", COMMAND.format(f"{SEEN}; {FILED}", "Narrate | Shout"), "'shout'"),
    ],
    ids=["audience", "union", "upcast", "command's audience", "heading", "command's union", "decider"],
)
def test_a_half_declared_kind_cannot_be_imported(source, file, old, new, complaint):
    edit(source / "events" / f"{file}.py", old, new)

    status, said = run(source, "-c", "import commands.repository")

    assert (status, complaint in said) == (1, True), said


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("projections/fold/__init__.py", "story.notes.AnyEvent: notes.evolve,", "no handler for events.story.notes"),
        (
            "projections/timeline/sentences/__init__.py",
            "story.notes.AnyEvent: notes.tell,",
            "no handler for events.story.notes",
        ),
        ("events/log/kinds.py", "    notes,\n", "events.story.notes is missing from STORY_MODULES"),
    ],
    ids=["fold", "sentences", "kinds"],
)
def test_a_subject_that_is_left_out_of_a_table_cannot_be_imported(source, file, line, complaint):
    edit(source / file, line, "")

    status, said = run(source, "-c", "import commands.repository")

    assert (status, complaint in said) == (1, True), said


def test_every_module_of_story_events_is_registered():
    files = {file.stem for file in (ROOT / "events" / "story").glob("*.py")} - {"__init__", "base"}

    assert {module.__name__.rpartition(".")[2] for module in STORY_MODULES} == files


def test_an_event_missing_from_a_fold_or_the_sentences_fails_the_type_check(source):
    edit(source / "events/story/notes.py", "AnyEvent = Narrated", EVENT.format(SEEN, "Narrated | Shouted"))
    files = ["projections/fold/notes.py", "projections/timeline/sentences/notes.py"]

    status, said = run(source, "-m", "mypy", "--strict", "--follow-imports=silent", *files)

    faults = [line for line in said.replace("\\", "/").splitlines() if '"assert_never"' in line and "Shouted" in line]
    assert (status, sorted(line.partition(":")[0] for line in faults)) == (1, files), said


def test_a_new_field_of_the_state_is_absent_for_a_player_until_it_is_marked():
    class Plot(StatePart, frozen=True):
        title: Public[str]
        twist: str = ""

    class Book(StatePart, frozen=True):
        plots: Public[tuple[Plot, ...]] = ()
        notes: tuple[str, ...] = ()

    whole = Book((Plot("Heist", "It was Kat"),), ("Buy dice",))

    assert (
        Masks(Withheld()).state_part(whole)
        == Masks(Withheld(frozenset({"f:1"}))).state_part(whole)
        == Book((Plot("Heist"),))
    )


def test_the_kinds_that_a_command_tells_and_the_commands_that_a_recap_tells_exist():
    told = {name for kind in STORY_COMMANDS.values() for name in kind.sentence_kinds}
    causes = {do for kind in STORY_KINDS if isinstance(kind.recapped, tuple) for do in kind.recapped}

    assert (told - KINDS.keys(), causes - STORY_COMMANDS.keys()) == (set(), set())


def test_no_two_classes_share_a_name():
    trees = (ast.parse(file.read_bytes()) for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))

    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


@pytest.mark.parametrize(
    ("reader", "passed_over"),
    [
        (arithmetic, "RollAccepted RollEnded WaitOverridden"),
        (roll_headlines, "DamageRolled DamageCalculated RollAccepted ShareChanged StuntApplied WaitOverridden"),
        (
            roll_summaries,
            "DamageRolled DifficultySet ModifiersApplied RangeExceeded RollAccepted ShareChanged StuntApplied "
            "WaitOverridden",
        ),
    ],
    ids=["explanation", "headline", "recap"],
)
def test_each_event_of_a_roll_is_read_or_knowingly_passed_over(reader, passed_over):
    unread = {kind.__name__ for kind in STORY_KINDS if issubclass(kind, RollEvent)} - vars(reader).keys()

    assert unread == set(passed_over.split())
