"""The roster, recovery, sheets and the GM's word."""

import pytest

from events.errors import Refused


@pytest.fixture
def hurt(game):
    game.duel().hit(
        "Kat", 20, consequences={"mild": "Winded", "moderate": "Limping", "severe": "Broken", "extreme": "Maimed"}
    )
    game.do("close")
    game.do("join", name="Ren", side="players", skills={"Lore": 4})
    return game


def wounds(game):
    return sorted(filter(None, game["Kat"]["consequences"].values()))


def treat(game, slot, by="Ren", dice=4):
    game.do("treat", by=by, fighter="Kat", slot=slot, skill="Lore", dice=dice, name=f"Mending {slot}")


def test_a_treated_mild_consequence_clears_after_a_whole_scene(hurt):
    treat(hurt, "mild")
    hurt.do("open", name="Next")
    assert "Mending mild" in wounds(hurt)

    hurt.do("close")

    assert wounds(hurt) == ["Broken", "Limping", "Maimed"]


def test_the_scene_of_the_treatment_is_not_a_whole_one(hurt):
    hurt.do("open", name="Next")
    treat(hurt, "mild")
    hurt.do("close")
    assert "Mending mild" in wounds(hurt)

    hurt.do("new_scene")

    assert "Mending mild" not in wounds(hurt)


@pytest.mark.parametrize(
    ("slot", "time"), [("moderate", {"do": "new_session"}), ("severe", {"do": "milestone", "size": "significant"})]
)
def test_worse_consequences_take_a_whole_session_or_scenario(hurt, slot, time):
    treat(hurt, slot)
    hurt.send(time)
    assert hurt["Kat"]["consequences"][slot] == f"Mending {slot}"

    hurt.send(time)

    assert hurt["Kat"]["consequences"][slot] is None


def test_treating_oneself_is_two_harder(hurt):
    treat(hurt, "mild", by="Kat", dice=3)

    assert "against +4" in hurt.lines()[-1]
    assert "Winded" in wounds(hurt)


def test_only_a_major_milestone_frees_the_extreme_slot(hurt):
    with pytest.raises(Refused, match="major milestone"):
        treat(hurt, "extreme")

    hurt.do("milestone", size="major")

    assert wounds(hurt) == ["Broken", "Limping", "Winded"]


@pytest.mark.parametrize(("points", "after"), [(1, 3), (5, 5)])
def test_a_new_session_raises_fate_points_to_refresh(hurt, points, after):
    hurt.do("set_points", fighter="Kat", points=points)
    hurt.do("new_session")

    assert hurt["Kat"]["fate_points"] == after


def test_conceding_pays_nothing_for_an_older_consequence(hurt):
    hurt.do("open", name="Next")
    hurt.do("concede", by="Kat")
    hurt.do("close")

    assert hurt["Kat"]["fate_points"] == 4


def test_a_named_foe_who_joins_again_still_has_their_consequences(game):
    game.duel().hit("Brute", 2, consequences={"mild": "Dazed"})
    game.do("close")
    game.do("open", name="Next")

    game.do("join", name="brute", side="opposition")

    assert (game["Brute"]["consequences"]["mild"], game["Brute"]["tracks"]["physical"]) == ("Dazed", "OOOO")


def test_an_edit_keeps_marks_and_cannot_remove_a_marked_box(game):
    game.duel().hit("Kat", 3)
    game.do("edit", fighter="Kat", set={"skills": {"Physique": 1}})
    assert game["Kat"]["tracks"]["physical"] == "OOX"

    with pytest.raises(Refused, match="box 3, which is marked"):
        game.do("edit", fighter="Kat", set={"skills": {}})


def test_a_shield_from_the_roster_lies_dormant_under_points(game):
    game.do("join", name="Kat", side="players", shield="light")
    game.do("open", name="One", preset="condensed")
    assert "shield" not in game["Kat"]["tracks"]

    game.do("close")
    game.do("open", name="Two")

    assert game["Kat"]["tracks"]["shield"] == "OOOO"


def test_an_extra_track_is_marked_by_ruling_and_outlasts_the_close(game):
    game.duel().do("edit", fighter="Kat", set={"tracks": {"Corruption": 5}, "skills": {"Void Lore": 3}})

    game.do("set_box", fighter="Kat", track="corruption", box=2, marked=True, reason="she read it")
    assert game.lines()[-1] == "The GM rules (she read it): Kat marks Corruption box 2."
    game.do("close")

    assert game["Kat"]["tracks"]["Corruption"] == "OXOOO"


def test_the_gm_can_set_a_slot_a_status_a_mob_and_the_pool_and_undo_each(game):
    game.duel().do("join", name="Rats", side="opposition", mob={"size": 2, "quality": "average"})
    before = game.state()

    game.do("set_slot", fighter="Kat", slot="severe", name="Cursed")
    game.do("set_status", fighter="Brute", status="taken_out")
    game.do("set_mob", fighter="Rats", size=9)
    game.do("set_points", fighter="GM", points=7)

    ruled = (
        game["Kat"]["consequences"]["severe"],
        game["Brute"]["status"],
        game["Rats"]["mob_size"],
        game.state()["gm_fate_points"],
    )
    assert ruled == ("Cursed", "taken_out", 9, 7)
    for _ in range(4):
        game.do("undo")
    assert game.state()["fighters"] == before["fighters"]


def test_a_player_who_left_comes_back_by_joining_again(game):
    game.duel().hit("Kat", 2, consequences={"mild": "Winded"})

    game.do("leave", fighter="Kat")
    game.do("join", name="Kat", side="players")

    assert game["Kat"]["consequences"]["mild"] == "Winded"


def test_a_number_in_a_players_name_does_not_number_a_foe(game):
    game.duel().do("join", name="Agent 47", side="players")
    game.do("join", name="Agent", side="opposition")

    assert "Agent" in game.state()["fighters"]


def test_the_close_tells_all_that_concessions_earned_the_gm(game):
    game.duel().do("join", name="Thug", side="opposition")

    game.do("concede", by="Brute")
    game.do("concede", by="Thug")
    game.do("close")

    assert game.lines()[-1].endswith("clears. Conceding earns the GM 2 fate points for the next encounter.")


def test_a_milestone_is_told_before_the_consequence_that_it_clears(hurt):
    treat(hurt, "severe")
    hurt.do("milestone", size="significant")

    hurt.do("milestone", size="significant")

    assert hurt.lines()[-1] == "The party reaches a significant milestone. Kat is rid of “Mending severe”."
