import pytest

from events.commands.roster import Join
from events.errors import Malformed, Refused
from events.values import Armor, Mob, Stunt, Weapon
from importers import ParsedCharacter
from importers.fit_to_campaign import Destination, Mend, candidates, joins
from rules.options import PRESETS


def fit(mend=None, destination=None, **fields):
    (candidate,) = candidates(
        [ParsedCharacter(Join("Kat", "players", **fields))], [mend or Mend()], destination or Destination()
    )
    assert candidate.problem is None
    return candidate


def test_a_mark_beyond_the_track_is_dropped_and_noted():
    kat = fit(skills={"Vigor": 3}, marked={"physical": (1, 4)})

    assert kat.join.marked == {"physical": (1,)}
    assert kat.notes == ("Could not mark box 4 of the physical track: it has 2 boxes.",)


def test_saying_which_skill_is_physique_brings_the_mark_back():
    kat = fit(Mend(skills={"Physique": "vigor"}), skills={"Vigor": 3}, marked={"physical": (1, 4)})

    assert (kat.join.skills, kat.join.marked, kat.notes) == ({"Physique": 3}, {"physical": (1, 4)}, ())


def test_tracks_follow_the_campaigns_rules():
    marked = {"physical": (3,), "mental": (1,)}

    assert fit(destination=Destination("condensed", PRESETS["condensed"]), marked=marked).join.marked == marked
    assert fit(destination=Destination("accelerated"), marked=marked).join.marked == {"physical": (3,)}


def test_a_second_mild_consequence_needs_a_superb_skill():
    consequences = {"mild": "Winded", "second_mild": "Rattled"}

    assert fit(skills={"Will": 5}, consequences=consequences).join.consequences["mental_mild"] == "Rattled"
    assert fit(consequences=consequences).join.consequences == {"mild": "Winded"}
    assert "Rattled" in fit(consequences=consequences).notes[0]


def test_gear_that_the_rules_forbid_is_trimmed_and_noted():
    mob = fit(mob=Mob(3, "fair"), shield="light", armor=Armor(1, 2, "heavy"), weapons=(Weapon("Club", 1, 3),))

    assert (mob.join.shield, mob.join.armor, mob.join.weapons) == ("light", Armor(1, 1), (Weapon("Club", 1, 1),))
    assert len(mob.notes) == 3


def test_a_paragraph_is_cut_and_a_repeated_stunt_dropped():
    kat = fit(aspects=("word " * 100,), stunts=(Stunt("Aim"), Stunt("AIM")))

    assert (len(kat.join.aspects[0]), kat.join.stunts, len(kat.notes)) == (200, (Stunt("Aim"),), 2)


def test_a_name_that_is_taken_must_be_changed_or_left_out():
    found = [ParsedCharacter(Join(name, "players")) for name in ("Kat", "Voss", "VOSS")]
    destination = Destination(names=("kat",))

    with pytest.raises(Refused, match="on the roster already"):
        joins(candidates(found, [], destination))
    with pytest.raises(Refused, match="comes twice"):
        joins(candidates(found, [Mend(leave_out=True), Mend(), Mend()], destination))
    mends = [Mend(name="Kit", side="opposition"), Mend(leave_out=True), Mend()]
    assert joins(candidates(found, mends, destination)) == [
        Join("Kit", "opposition", sheet_hidden=True),
        Join("VOSS", "players"),
    ]


def test_mends_must_match_the_file():
    found = [ParsedCharacter(Join("Kat", "players"))]

    with pytest.raises(Malformed):
        candidates(found, [Mend(), Mend()], Destination())
    with pytest.raises(Refused, match="no skill called “Vigor”"):
        joins(candidates(found, [Mend(skills={"Physique": "Vigor"})], Destination()))
