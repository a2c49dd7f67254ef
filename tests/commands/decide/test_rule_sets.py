"""A campaign's own rules: saving them, which are in force, and playing their tables."""

import pytest

from commands.verify import verify
from events.errors import Malformed, Refused
from projections.audit.explain import explain
from projections.queries.rule_sets import gear_notes
from tests.support import encounter_markdown
from tests.support.in_memory import MemoryGame

HALO = {"shield_types": {"Mjolnir": {"boxes": 5, "reach": 5, "regenerates": 2}}, "physical_skill": "Grit"}


@pytest.fixture
def game():
    game = MemoryGame()
    yield game
    assert verify(game.log().splitlines()).failure is None


def fighter(game, name="Kat"):
    return next(each for each in game.view.state.fighters.values() if each.name == name)


def tracks(game, name="Kat"):
    return {track: str(boxes) for track, boxes in fighter(game, name).tracks.items()}


def test_the_usual_set_opens_a_fight_that_names_no_rules_and_a_preset_still_wins(game):
    game.do("save_rules", name="Halo", preset="core", options=HALO, usual=True)

    game.do("open", name="First", options={"shield_types": {"mjolnir": {"boxes": 6}}})
    first = game.view.state.rule_set
    game.do("close")
    game.do("open", name="Second", preset="damage-rolls")

    assert (first.name, first.preset) == ("Halo", "core")
    assert (first.options.shield("Mjolnir").boxes, first.options.shield("Mjolnir").regenerates) == (6, 2)
    assert (game.view.state.rule_set.title, game.view.state.rule_set.changes) == ("Damage rolls", {})
    assert "“First” begins. Rules: Halo." in game.lines()


def test_saving_again_keeps_a_set_usual_and_forgetting_it_leaves_none(game):
    game.do("save_rules", name="Halo", usual=True)
    game.do("save_rules", name="HALO", preset="core")
    game.do("save_rules", name="Other")
    assert (game.view.moment.ledger.usual_rules.name, len(game.view.moment.ledger.rule_sets)) == ("HALO", 2)

    game.do("forget_rules", rules="halo")

    assert game.view.moment.ledger.usual_rules is None
    with pytest.raises(Refused, match=r"No rules are saved as “Halo”\. Choose Other"):
        game.do("open", name="Dock 7", rules="Halo")


def test_a_sheet_between_fights_follows_the_usual_set_and_a_correction_keeps_that(game):
    with pytest.raises(Refused, match=r"no shield type “mjolnir”\. Choose light, medium or heavy"):
        game.do("join", name="Kat", side="players", shield="mjolnir")
    game.do("save_rules", name="Halo", options=HALO, usual=True)
    note = game.do("narrate", text="Dawn.")
    game.do("join", name="Kat", side="players", shield="mjolnir", skills={"Grit": 3})
    game.do("save_rules", name="Halo")

    game.do("amend", action=note, set={"text": "Dusk."})

    assert tracks(game) == {"physical": "OOOO", "mental": "OO", "shield": "OOOOO"}


def test_gear_that_the_rules_lack_plays_as_light_and_can_be_kept_but_not_given(game):
    game.do("open", name="First", options=HALO | {"armor_classes": {"powered": {"boxes": 4}}})
    game.do("join", name="Kat", side="players", shield="Mjolnir", armor={"class": "powered", "rating": 1})
    game.do("join", name="Ox", side="players")
    game.do("close")
    game.do("open", name="Second", preset="armor-and-shields")

    game.do("edit", fighter="Kat", set={"armor": {"class": "powered", "rating": 2}})

    assert tracks(game) == {"physical": "OOOO", "mental": "OO", "shield": "OOOO"}
    assert gear_notes(fighter(game).sheet, game.view.state.options) == [
        "No effect under these rules: the armor’s rating.",
        "These rules have no powered armor, so it plays as light.",
        "These rules have no Mjolnir shield, so it plays as light.",
    ]
    for do in ("edit", "propose"):
        with pytest.raises(Refused, match="no armor class “powered”"):
            game.do(do, fighter="Ox", set={"armor": {"class": "powered"}})


def test_a_plan_looks_its_set_up_when_it_starts(game):
    game.do("save_rules", name="Halo", options=HALO)
    with pytest.raises(Refused, match="Elite: These rules have no shield type"):
        game.do("prepare", name="Ambush", foes=[{"name": "Elite", "shield": "Mjolnir"}])
    game.do("prepare", name="Ambush", rules="Halo", foes=[{"name": "Elite", "shield": "Mjolnir"}])
    game.do("save_rules", name="Halo", options={"shield_types": {"light": {"boxes": 3}}})

    game.do("start", prepared="Ambush")

    assert game["Elite"]["tracks"]["shield"] == "OOO"


def test_a_fight_is_corrected_into_a_saved_set_and_out_again(game):
    opening = game.do("open", name="Dock 7", preset="core", options={"stress": "fill"})
    game.do("join", name="Kat", side="players", skills={"Grit": 1})
    game.do("save_rules", name="Halo", options=HALO)

    game.do("amend", action=opening, set={"rules": "Halo"})
    assert (game.view.state.rule_set, tracks(game)["physical"]) == (game.view.moment.ledger.rule_sets["halo"], "OOO")
    game.do("forget_rules", rules="Halo")
    game.do("amend", action=opening, set={"options": {"stress": "fill", "physical_skill": "Physique"}})
    rules = game.view.state.rule_set
    assert (rules.name, rules.changes) == ("Halo", {"stress": "fill", "shield_types": HALO["shield_types"]})
    game.do("amend", action=opening, set={"preset": "damage-rolls"})
    assert not game.view.state.rule_set.changes
    assert (game.view.state.rule_set.title, tracks(game)["physical"]) == ("Damage rolls", "OO")


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        ({"options": {"base_boxes": 3}}, {"physical": "OXX", "mental": "OOX", "shield": "OOOX"}),
        ({"options": {"base_boxes": 1}}, {"physical": "XX", "mental": "X", "shield": "OOOX"}),
        ({"preset": "accelerated"}, {"physical": "XXX", "shield": "OOOX"}),
        ({"preset": "condensed"}, {"physical": "OXX", "mental": "OOX", "shield": "X"}),
    ],
)
def test_other_rules_lose_no_mark_and_no_consequence(game, rules, after):
    tables = {"shield_types": {"light": {"boxes": 6}}, "armor_classes": {"light": {"boxes": 0, "slot": 4}}}
    game.do("save_rules", name="Long", options={"base_boxes": 5} | tables, usual=True)
    harm = {"marked": {"physical": [3, 5], "mental": [4], "shield": [6]}, "consequences": {"armor": "Cracked"}}
    game.do("join", name="Kat", side="players", shield="light", armor={"class": "light"}, **harm)
    options = rules.get("options", {}) | {"armor_classes": {"light": {"boxes": 0}}}

    game.do("open", name="Dock 7", preset=rules.get("preset", "core"), options=options)
    game.do("edit", fighter="Kat", set={"refresh": 2})

    assert (tracks(game), game["Kat"]["consequences"]["armor"]) == (after, "Cracked")


def test_a_slot_that_a_settings_skill_gave_blocks_no_edit_under_other_rules(game):
    game.do("open", name="First", options=HALO)
    game.do("join", name="Kat", side="players", skills={"Grit": 5}, consequences={"physical_mild": "Ouch"})
    game.send([{"do": "close"}, {"do": "open", "name": "Second"}])

    game.do("edit", fighter="Kat", set={"refresh": 4})

    assert game["Kat"]["consequences"]["physical_mild"] == "Ouch"


def test_a_corrected_opening_keeps_its_preset_as_it_was_sent_since_old_logs_do(game):
    opening = game.do("open", name="Dock 7", preset="damage-rolls")

    game.do("amend", action=opening, set={"name": "Dock 8"})

    assert game.view.standing(opening).command.preset == "damage-rolls"


def test_a_shield_regenerates_as_quick_recharges_would_and_also_after_one(game):
    game.duel(**HALO).do("edit", fighter="Kat", set={"shield": "Mjolnir", "marked": {"shield": [1, 2, 4, 5]}})
    game.do("recharge", by="Kat", as_="supplemental")

    game.do("next_exchange")

    assert tracks(game)["shield"] == "XOOOO"
    assert "Kat’s shield regenerates boxes 2 and 4." in game.lines()[-1]
    assert encounter_markdown(game.view).count("recharge") == 1


@pytest.mark.parametrize("spoil", [{"do": "set_slot", "slot": "shield"}, {"do": "set_status", "status": "conceded"}])
def test_a_blown_shield_does_not_regenerate_nor_one_whose_owner_is_out(game, spoil):
    game.duel(**HALO).do("edit", fighter="Kat", set={"shield": "Mjolnir", "marked": {"shield": [1]}})
    game.send(spoil | {"fighter": "Kat"} | ({"name": "Down"} if "slot" in spoil else {}))

    game.do("next_exchange")

    assert tracks(game)["shield"] == "XOOOO"


def test_a_hidden_fighters_shield_regenerates_unseen(game):
    seat, _ = game.duel(**HALO).seat("Kat")
    game.do("join", name="Lurker", side="opposition", hidden=True, shield="Mjolnir", marked={"shield": [1]})

    game.do("next_exchange")

    assert tracks(game, "Lurker")["shield"] == "OOOOO"
    assert "regenerate" not in str(game.lines(seat)) and "shield.recharged" not in game.log(seat)


def test_an_overshield_is_taken_off_with_its_marks(game):
    game.duel(shield_types={"over": {"slot": 0, "recharges": False}})
    game.do("edit", fighter="Kat", set={"shield": "over", "marked": {"shield": [1]}})
    assert "shield" not in game["Kat"]["consequences"]

    game.do("edit", fighter="Kat", set={"shield": None})

    assert "shield" not in tracks(game)


def test_armor_recovers_as_often_as_its_class_says(game):
    game.duel(armor_classes={"powered": {"slot": 3, "recoveries": 2}})
    game.do("edit", fighter="Kat", set={"armor": {"class": "powered"}})
    for _ in range(2):
        game.hit("Kat", 3, consequences={"armor": "Dent"})
        game.do("recover_armor", by="Kat")
    game.hit("Kat", 3, consequences={"armor": "Dent"})

    assert "X" not in tracks(game)["physical"]
    with pytest.raises(Refused, match="already recovered 2 times"):
        game.do("recover_armor", by="Kat")


def test_neither_a_shield_nor_a_nameless_foe_checks_two_boxes(game):
    game.duel(stress="check_two").do("edit", fighter="Kat", set={"shield": "light"})
    game.do("join", name="Guard", side="opposition", mob={"size": 1, "quality": "good"})

    game.hit("Kat", 5)
    game.hit("Guard", 3)

    assert (tracks(game)["shield"], tracks(game)["physical"], game["Guard"]["status"]) == ("OOOO", "OXXO", "taken_out")


def test_an_explanation_names_the_ceiling_and_the_settings_skill(game):
    def explained(**options):
        game.do("open", name="Dock 7", options=options)
        game.do("join", name="Ox", side="players", armor={"rating": 3}, skills={"Grit": 1})
        game.do("join", name="Brute", side="opposition", weapons=[{"name": "Axe", "rating": 4}])
        game.do("attack", by="Brute", target="Ox", skill="Fight", weapon="Axe", dice=1)
        game.do("defend", skill="Athletics", dice=0)
        settled = game.do("resolve")
        said = repr(explain(game.lens(), settled))
        game.do("return_to", at=2)
        return said

    assert "what='Ceiling of armor 3', value='2'" in explained(damage="ceiling")
    assert "1 for Grit + armor 3" in explained(physical_skill="Grit")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"shield_types": {"big": {"boxes": 21}}}, "21 is out of range for boxes: give 1 to 20"),
        ({"shield_types": {"big": {"boxs": 2}}}, "Unknown field `boxs` in `shield_types.big`"),
        ({"armor_classes": {"big": {"slot": "two"}}}, "armor_classes.big.slot"),
        ({"armor_classes": {f"Mark {n}": {} for n in range(18)}}, "at most 20 armor classes"),
        ({"shield_types": {" ": {}}}, "cannot be blank"),
        ({"base_boxes": 11}, "base boxes: give 0 to 10"),
        ({"skills": ["Fight", "fight"]}, "appears twice"),
        ({"skills": ["Guns, Big"]}, "holds a comma"),
        ({"shield_types": {"aegis": {"boxes": 5}, "Aegis": {}}}, "appears twice among the shield types"),
        ({"shield_types": None}, "shield_types"),
    ],
)
def test_a_bad_table_is_refused_by_its_field(game, options, said):
    for do in ("save_rules", "open", "prepare"):
        with pytest.raises((Refused, Malformed), match=said):
            game.do(do, name="Ours", options=options)
