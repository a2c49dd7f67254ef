"""What a rule set does to a blow, against icepool and against real play, and the rules page that players read."""

import itertools
import random
import re

import icepool
import pytest

from commands.request.rule_choice import changed_rules
from projections.queries.harm import defender
from projections.queries.rule_comparison import BlowQuery, blow
from projections.queries.rule_summary import rule_summary
from rules.rule_sets import published
from tests.support.in_memory import MemoryGame
from tests.support.random_rules import random_options

FATE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(("armor", "weapon", "lead"), [*itertools.product((0, 2, 6), (0, 5), (-1, 2))])
def test_ceilings_and_two_boxes_agree_with_icepool(armor, weapon, lead):
    def dealt(shifts):
        capped = armor and shifts < 3
        return 0 if shifts < 0 else min(max(shifts, weapon), max(5 - armor, 1) if capped else 99)

    game = MemoryGame()
    game.do("join", name="Kat", side="players", armor={"rating": armor}, skills={"Physique": 1})
    rules = changed_rules(published("core"), {"damage": "ceiling", "stress": "check_two"})
    damage = (4 @ FATE + lead - 4 @ FATE).map(dealt)

    found = blow(game.view.state, rules, BlowQuery("Kat", lead, weapon))

    assert found.damage == {amount: damage.probability(amount) for amount in damage}
    assert found.consequence == (damage > 2 + 3).probability(True)


@pytest.mark.parametrize("seed", range(8))
def test_a_fighter_lasts_as_many_hits_in_play_as_the_table_says(seed):
    rng = random.Random(seed)
    game = MemoryGame().duel(rng.choice(["core", "accelerated"]), **random_options(rng))
    game.do("edit", fighter="Kat", set={"shield": "medium", "armor": {"class": "heavy"}})
    said = rng.choice(blow(game.view.state, game.view.state.rule_set, BlowQuery("Kat")).endurance)

    taken = 0
    while True:
        state = game.view.state
        kat = next(each for each in state.lineup if each.name == "Kat")
        ways = defender(state, kat, "physical").ways(said.damage, state.options)
        if not (way := next((each for each in ways if "extreme" not in each.slots), None)):
            break
        spared = "physical" if way.spares_shield else None
        game.hit("Kat", said.damage, consequences=dict.fromkeys(way.slots, f"Wound {taken}"), track=spared)
        taken += 1

    assert taken == said.standing >= said.unwounded


def test_two_boxes_and_three_slots_hold_these_hits():
    found = blow(MemoryGame().view.state, published("core"), BlowQuery()).endurance

    assert [(each.damage, each.unwounded, each.standing) for each in found[:4]] == [
        (1, 2, 5),
        (2, 1, 4),
        (3, 0, 3),
        (4, 0, 3),
    ]


def summary(preset, **options):
    topics = rule_summary(changed_rules(published(preset), options))
    return " ".join(" ".join([each.title, *each.lines, *each.kinds, *each.kinds.values()]) for each in topics)


def test_the_rules_page_has_only_what_applies_and_no_options_name():
    halo = summary("damage-rolls", half_force_piercing=True, shield_types={"mjolnir": {"boxes": 5, "regenerates": 1}})

    assert "At least half of any Force is piercing." in halo
    assert (
        "5 boxes, and a consequence that absorbs 2. A quick recharge reaches box 2. It clears 1 box by "
        "itself, within that reach." in halo
    )
    assert "hardened." not in halo and not re.search("[_`]", halo)
    assert not re.search("Force|Toughness|itself", summary("core", half_force_piercing=True))
    assert not re.search("(?i)shield|Notice goes", summary("condensed"))
    assert not re.search("Physique|treatment", summary("accelerated"))
    own = summary("core", physical_skill="Grit", turn_skill="Reflex", skills=["Grit", "Reflex", "Will"])
    assert "The highest Reflex goes first." in own and not re.search("Physique|Notice", own)
