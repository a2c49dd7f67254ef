"""The four actions, teamwork, several targets, zones and mobs."""

import pytest

from events.errors import Refused


@pytest.fixture
def duel(game):
    return game.duel()


def pending(game, field):
    return [each[field] for each in game.state()["pending"]]


@pytest.mark.parametrize(
    ("dice", "said", "boosts"),
    [(-1, "It fails by 1.", 0), (0, "minor cost", 0), (2, "Success.", 0), (3, "Success with style.", 1)],
)
def test_an_overcome_has_four_outcomes(duel, dice, said, boosts):
    duel.do("overcome", by="Kat", skill="Fight", difficulty=3, dice=dice)

    assert said in duel.lines()[-1]
    assert duel["Kat"]["boosts"] == boosts


@pytest.mark.parametrize(("dice", "own", "theirs"), [(-1, 0, 1), (0, 1, 0), (1, 1, 0), (3, 2, 0)])
def test_an_advantage_on_an_existing_aspect_has_four_outcomes(duel, dice, own, theirs):
    duel.do("create_advantage", by="Kat", skill="Fight", difficulty=3, aspect="all muscle", dice=dice)

    assert [duel[who]["free_invokes"].get("All Muscle", 0) for who in ("Kat", "Brute")] == [own, theirs]


def test_a_failed_advantage_can_succeed_at_the_cost_of_the_free_invoke(duel):
    duel.do("create_advantage", by="Kat", skill="Fight", opponent="Brute", aspect="Pinned", dice=-4)
    duel.do("defend", skill="Fight", dice=0)

    duel.do("resolve", cost="He has her too")

    assert (duel["Kat"]["free_invokes"], duel["Brute"]["free_invokes"]) == ({}, {"Pinned": 1})


def test_a_plain_roll_takes_no_action_and_needs_no_encounter(duel):
    duel.do("roll", by="Kat", skill="Notice", dice=1)
    assert duel.state()["encounter"]["acted"] == []
    duel.do("close")

    duel.do("roll", by="Kat", skill="Notice", dice=1, goal="the trail")

    assert duel.lines()[-1] == "Kat rolls for “the trail”. Notice: Good (+3)."


def test_a_held_recharge_can_be_invoked_on(game):
    game.duel("damage-rolls").do("edit", fighter="Kat", set={"shield": "light"})
    game.hit("Kat", 2)
    game.hit("Kat", 4)
    game.do("next_exchange")
    game.do("recharge", by="Kat", as_="action", dice=0, hold=True)

    game.do("invoke", by="Kat", aspect="Last Scout")
    game.do("resolve")

    assert game["Kat"]["tracks"]["shield"] == "OOOO"


@pytest.mark.parametrize(("preset", "expected"), [("core", 3), ("condensed", 2)])
def test_each_helper_adds_one_up_to_condenseds_cap(game, preset, expected):
    game.do("open", name="Test", preset=preset)
    for name, rating in (("A", 1), ("B", 1), ("C", 2), ("D", 0)):
        game.do("join", name=name, side="players", skills={"Crafts": rating})
    with pytest.raises(Refused, match="D needs Crafts"):
        game.do("roll", by="A", skill="Crafts", helpers=["D"])

    game.do("overcome", by="A", skill="Crafts", difficulty=0, dice=0, helpers=["B", "C"], hold=True)

    assert pending(game, "shifts") == [expected]
    assert game.state()["encounter"]["acted"] == ["A", "B", "C"]


def test_whoever_defends_for_another_rolls_and_is_hit(duel):
    duel.do("join", name="Ren", side="players")
    duel.do("attack", by="Brute", target="Ren", skill="Fight", dice=2)
    duel.do("defend", by="Kat", skill="Fight", dice=0)
    duel.do("resolve")
    duel.do("absorb")

    assert (duel["Ren"]["tracks"]["physical"], duel["Kat"]["tracks"]["physical"]) == ("OO", "XOOO")


def test_several_targets_divide_one_total(duel):
    duel.do("join", name="Thug", side="opposition")
    first = duel.do("attack", by="Kat", target="Brute", also=["Thug"], skill="Fight", dice=2)
    for attack in pending(duel, "id"):
        duel.do("defend", attack=attack, difficulty=0)
    assert pending(duel, "shifts") == [3, 2]
    with pytest.raises(Refused, match="add up to 5"):
        duel.do("divide", attack=first, shares={"Brute": 5, "Thug": 1})

    duel.do("divide", attack=first, shares={"Brute": 1, "Thug": 4})
    duel.do("invoke", attack=first, by="Kat", aspect="Last Scout")

    assert pending(duel, "shifts") == [3, 4]


@pytest.fixture
def mapped(duel):
    for name, neighbours in (("Dock", []), ("Ramp", ["dock"]), ("Ship", ["Ramp"])):
        duel.do("map_zone", name=name, neighbours=neighbours)
    duel.do("move", by="Kat", zone="Dock")
    return duel


def test_a_whole_zone_faces_the_whole_total(mapped):
    mapped.do("join", name="Thug", side="opposition")
    mapped.do("move", by="Brute", zone="Ship")
    mapped.do("move", by="Thug", zone="Ship")

    mapped.do("attack", by="Kat", zone="Ship", skill="Fight", dice=1)
    for attack in pending(mapped, "id"):
        mapped.do("defend", attack=attack, difficulty=1)

    assert (pending(mapped, "target"), pending(mapped, "shifts")) == (["Brute", "Thug"], [3, 3])


def test_a_move_past_the_next_zone_is_an_overcome(mapped):
    with pytest.raises(Refused, match="A free move reaches Ramp"):
        mapped.do("move", by="Kat", zone="Ship")

    mapped.do("overcome", by="Kat", skill="Fight", difficulty=1, zone="Ship", dice=0)

    assert mapped["Kat"]["zone"] == "Ship"


def test_a_removed_zone_takes_its_borders_and_aspects_with_it(mapped):
    mapped.do("add_aspect", name="Oil", on="Dock")

    mapped.do("remove_zone", zone="Dock")

    state = mapped.state()
    assert (state["encounter"]["zones"], state["aspects"], mapped["Kat"]["zone"]) == (
        {"Ramp": ["Ship"], "Ship": ["Ramp"]},
        [],
        None,
    )


def grunts(game, size=1):
    return game.do("join", name="Grunt", side="opposition", mob={"size": size, "quality": "fair"})


def test_grunts_are_numbered_and_keep_their_numbers(game):
    game.do("open", name="Test")
    for _ in range(3):
        grunts(game)
    game.do("leave", fighter="Grunt 2")
    game.do("leave", fighter="Grunt 3")

    grunts(game)

    assert game.state()["encounter"]["order"] == ["Grunt 1", "Grunt 4"]


def test_a_saved_foe_comes_back_fresh_and_is_numbered_anew(game):
    game.do("open", name="Test")
    grunts(game, 3)
    grunts(game, 3)
    game.do("save_foe", fighter="Grunt 2")
    game.hit("Grunt 2", 3)
    game.do("close")
    game.do("open", name="Next")

    game.do("add_foe", foe="grunt")

    assert (game.state()["roster"], game["Grunt"]["mob_size"], game["Grunt"]["tracks"]) == (
        ["Grunt"],
        3,
        {"physical": "O"},
    )


def test_a_mob_splits_and_merges(game):
    game.do("open", name="Test")
    grunts(game, 5)

    game.do("split_mob", fighter="Grunt", size=2)
    assert [game[name]["mob_size"] for name in ("Grunt 1", "Grunt 2")] == [3, 2]
    game.do("merge_mobs", fighter="Grunt 1", into="Grunt 2")

    assert {name: each["mob_size"] for name, each in game.state()["fighters"].items()} == {"Grunt 2": 5}
