"""Fari, Foundry and `join` lists. The sheets are written here, in the shapes that those tools export."""

import contextlib
import copy
import json
import random

import pytest

from events.commands.roster import Join
from events.errors import FatelogError, Refused
from events.values import Stunt
from importers import read
from importers.fit_to_campaign import Destination, candidates

KAT = Join(
    name="Kat",
    side="players",
    skills={"Shoot": 4, "Physique": 2},
    aspects=("Scout & spy", "Owes the Warden"),
    fate_points=1,
    refresh=3,
    stunts=(Stunt("Dead Eye", 1, "+1 to Shoot at range", "Shoot"),),
    consequences={"moderate": "Cracked ribs"},
    marked={"physical": (2,)},
)
STUNT = "<b>Dead Eye</b>: +1 to Shoot at range"


def block(kind, label, value, **meta):
    return {"type": kind, "label": label, "value": value, "meta": meta}


def section(label, *blocks):
    return {"label": label, "blocks": list(blocks)}


def tracker(label, *checked):
    return block("SlotTracker", label, [{"label": "1"} | ({"checked": True} if box else {}) for box in checked])


def sheet(*sections):
    return {
        "name": "Kat",
        "pages": [{"sections": [section("Aspects"), section("", block("Text", "Trouble", "")), *sections]}],
    }


def fari(version):
    if version < 3:
        boxes = [False, True] if version == 1 else [{"label": "1", "checked": False}, {"label": "2", "checked": True}]
        lists = {
            "aspects": {"High Concept": "Scout &amp; spy", "Trouble": "Owes the Warden", "Other": ""},
            "skills": {"Shoot": "4", "Physique": "+2", "Lore": ""},
            "stunts": {"Stunt #1": STUNT, "Stunt #2": ""},
            "consequences": {"Mild": "", "Moderate": "Cracked ribs"},
            "stressTracks": {"Physical": boxes},
        }
        entries = {name: [{"name": k, "value": v} for k, v in pairs.items()] for name, pairs in lists.items()}
        return {"name": "Kat", "version": version, "refresh": 3, "fatePoints": 1} | entries
    case = str.upper if version > 4 else str
    left = [
        section(
            case("Aspects"),
            block("Text", case("High Concept"), "<div>Scout &amp; spy</div>"),
            block("Text", case("Mild manners"), "Owes&nbsp;the<br>Warden"),
        ),
        section(case("Stunts &amp; Extras"), block("Text", case("Stunt #1"), STUNT), block("Text", "Stunt #2", "")),
        section("", block("PointCounter", "Ammo", "9"), block("PointCounter", case("Fate Points"), "1", max="3")),
    ]
    right = [
        section(case("Stress"), tracker(case("Physical Stress (Physique)"), False, True), tracker("Mental", False)),
        section(case("Consequences"), block("Text", "2: Mild", "<br>"), block("Text", "4: Moderate", "Cracked ribs")),
        section(
            case("Skills"), *(block("Skill", case(k), v) for k, v in [("Shoot", "4"), ("Physique", "2"), ("Lore", "")])
        ),
    ]
    page = {3: {"sections": left + right}, 4: {"sections": {"left": left, "right": right}}}.get(
        version, {"rows": [{"columns": [{"sections": left}, {"sections": right}]}]}
    )
    return {"fariType": "character", "name": "Kat", "version": 4, "pages": [page]}


def actor(kind="fate-core-official", payload="system"):
    def consequence(name, text, absorbs, **more):
        return {"name": name, "aspect": {"name": text, "when_marked": True}, "harm_can_absorb": absorbs} | more

    system = {
        "skills": {
            "U2hvb3Q": {"name": "Shoot", "rank": 4},
            "x": {"name": "Physique", "rank": 2},
            "y": {"name": "Lore"},
        },
        "aspects": {"a": {"name": "High Concept", "value": "Scout & spy"}, "b": {"value": "Owes the Warden"}},
        "stunts": {"s": {"name": "Dead Eye", "bonus": 1, "description": "<p>+1 to Shoot at range</p>"}},
        "tracks": {
            "a": {"name": "Physical Stress", "aspect": "No", "boxes": 2, "box_values": [False, True, False]},
            "b": consequence("Hurt", "Cracked ribs", 4, enabled=True),
            "c": consequence("Mild Consequence 2", "Stale", 2, enabled=False),
        },
        "details": {"fatePoints": {"current": 1, "refresh": "3"}},
    }
    return {"name": "Kat", "type": kind, payload: system, "items": [{"name": "Carbine", "system": system}]}


def reading(value, filename=""):
    return read(json.dumps(value).encode(), filename)


def only(value, filename=""):
    (found,) = reading(value, filename).found
    return found


@pytest.mark.parametrize("version", range(1, 7))
def test_every_version_of_fari_gives_the_same_fighter(version):
    assert only(fari(version)).join == KAT


@pytest.mark.parametrize(
    "shape", [("fate-core-official", "system"), ("ModularFate", "data"), ("FateCoreOfficial", "data")]
)
def test_every_form_of_foundry_actor_gives_the_same_fighter(shape):
    assert only(actor(*shape)).join == KAT


def test_an_actor_with_nothing_filled_in_is_only_a_name():
    system = dict.fromkeys(["skills", "tracks", "aspects", "stunts"]) | {"details": {"fatePoints": {"current": ""}}}

    assert only(actor() | {"system": system}).join == Join("Kat", "players")


def test_a_backup_gives_its_fate_characters_and_names_the_rest():
    other = {"name": "Bruenor", "pages": [{"sections": [section("Stats", block("Skill", "STR", "15"))]}]}

    result = reading({"fariType": "full", "characters": [fari(2), other, fari(6)], "scenes": []})

    assert [found.join for found in result.found] == [KAT, KAT]
    assert result.notes == ("Skipped “Bruenor”, which is not a Fate character.",)


def test_a_sheet_with_no_name_takes_the_files():
    assert only(fari(3) | {"name": ""}, "C:\\sheets\\Dr. Voss.fari.json").join.name == "Dr. Voss"


@pytest.mark.parametrize(
    "labels",
    [
        "Kraft Wille Kämpfen Schiessen Athletik Körperlich Geistig Leicht Mittel Schwer",
        "Physique volonté combat tir Athlétisme Physique Mental Légère Modérée grave",
        "Físico Voluntad Pelear Disparar Atletismo Físico Mental Leve Moderada Grave",
        "FISICO VOLONTÀ COMBATTERE SPARARE ATLETICA FISICO MENTALE LIEVE MODERATA GRAVE",
    ],
)
def test_sheets_in_other_languages_are_understood(labels):
    labels = labels.split()
    blocks = [block("Skill", label, str(n)) for n, label in enumerate(labels[:5])]
    blocks += [tracker(labels[5], True, False), tracker(labels[6], False, True)]
    blocks += [block("Text", label, text) for label, text in zip(labels[7:], "abc", strict=True)]

    join = only(sheet(section("", *blocks))).join

    assert join.skills == {"Physique": 0, "Will": 1, "Fight": 2, "Shoot": 3, "Athletics": 4}
    assert join.marked == {"physical": (1,), "mental": (2,)}
    assert join.consequences == {"mild": "a", "moderate": "b", "severe": "c"}


def test_rows_of_a_pyramid_give_the_skills_that_they_name():
    rows = [
        block("Skill", "+5 Skills:", "5"),
        block("Skill", "+3 Skills: fight, Lore", "3"),
        block("Text", "Fair (+2)", "Will"),
    ]

    found = only(sheet(section("Skills", *rows)))

    assert found.join.skills == {"Fight": 3, "Lore": 3, "Will": 2}
    assert "Skipped rows that name no skill: “+5 Skills:”." in found.notes


def test_all_that_is_not_carried_is_noted():
    found = only(
        sheet(
            section("Skills", block("Skill", "Fight", "d8"), block("Skill", "Will", "1"), block("Skill", "WILL", "2")),
            section(
                "Other", tracker("Doom clock", True), block("Text", "Looks", "Tall"), block("Image", "Face", "data:")
            ),
            section("Stress", tracker("Wealth", False, True)),
        )
    )

    assert (found.join.skills, found.join.tracks, found.join.marked) == ({"Will": 1}, {"Wealth": 2}, {"Wealth": (2,)})
    for word in ("d8", "rated twice", "Doom clock", "Looks", "Face", "extra track"):
        assert word in " ".join(found.notes)


def test_a_whole_number_may_be_written_with_a_point():
    assert only({"do": "join", "name": "Kat", "side": "players", "skills": {"Will": 2.0}}).join.skills == {"Will": 2}


def test_joins_read_from_a_list_or_from_a_script():
    kat, voss = {"do": "join", "name": "Kat", "side": "players"}, {"do": "join", "name": "Voss", "side": "opposition"}
    script = read(f'{json.dumps([kat])}\r\n\r\n{json.dumps(voss)}\r\n{{"do": "close"}}'.encode("utf-16"))

    assert [found.join for found in script.found] == [Join("Kat", "players"), Join("Voss", "opposition")]
    assert script.found == reading([kat, voss]).found
    assert script.notes == ("Skipped 1 command other than “join”.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"fariType": "scene", "name": "Dock", "aspects": {}}', "Fari scene"),
        ('{"type": "Thing", "name": "Crate", "system": {}}', "Foundry thing"),
        ('{"type": "character", "name": "Bruenor", "system": {"abilities": {}}}', "character of Fate"),
        ('{"fariType": "full", "characters": []}', "holds no"),
        ('{"seq": 1, "hash": "00"}', "campaign's log"),
        ('[{"do": "join", "name": "Kat", "side": "both"}]', "Entry 1"),
        ('{"name": "Kat",\n"pages": [', "line 2"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_other_json_gets_one_plain_sentence(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text.encode())


def test_no_value_in_any_place_makes_a_reader_crash():
    junk = [
        None,
        True,
        -1,
        10**30,
        2.5,
        float("nan"),
        "",
        "\ud800",
        "<",
        "9" * 5000,
        "&#0;",
        [],
        [[]],
        [None],
        {},
        {"a": {}},
    ]
    join = {"do": "join", "name": "Kat", "side": "players", "skills": {"Will": 1}, "marked": {"mental": [1]}}
    sources = [*map(fari, range(1, 7)), actor(), join, {"fariType": "full", "characters": [fari(1)]}]
    rng, accepted = random.Random(8), 0

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    for _ in range(1500):
        source = copy.deepcopy(rng.choice(sources))
        for holder, key in rng.sample(list(places(source)), 2):
            holder[key] = rng.choice(junk)
        with contextlib.suppress(FatelogError):
            accepted += len(candidates(reading(source).found, [], Destination()))

    assert accepted > 1000
