"""Scenes, “Previously” and the recap's editor, through their pages and the API."""

import re

import pytest

from tests.support import GM_TOKEN, command
from tests.support.evening import first_evening, second_evening
from tests.support.fake_browser import Browser


@pytest.fixture
def gm(app):
    return Browser(app, GM_TOKEN)


def test_a_new_scene_closes_the_fight_under_its_rules_and_one_undo_takes_both_back(gm, game):
    game.duel("condensed")
    gm.open(f"/c/{game.id}")

    gm.open(f"/c/{game.id}/do/open?scene=yes").press("Begin the scene", name="The scientist")

    encounter = game.state()["encounter"]
    assert [encounter[name] for name in ("name", "conflict", "preset")] == ["The scientist", "none", "condensed"]
    game.do("undo")
    assert game.state()["encounter"]["turn"] == "Kat"


def test_after_a_close_the_foes_are_off_the_screen_and_are_no_opposition(gm, game):
    game.duel().hit("Brute", 2, by="Kat", consequences={"mild": "Limping"})
    game.do("close")
    kat = next(iter(game.view.state.fighters))

    table = gm.open(f"/c/{game.id}").text.partition('id="timeline"')[0].partition('id="field"')[2]

    assert "+ Aspect" in table and "Limping" not in table and "Brute" not in table
    assert "Brute" not in gm.open(f"/c/{game.id}/do/overcome?by={kat}").text


def test_a_campaign_aspect_is_written_before_anything_opens_and_stays_within_reach(gm, game):
    assert "+ Campaign aspect" in gm.open(f"/c/{game.id}").text
    gm.open(f"/c/{game.id}/do/add_aspect").press("Add", name="The Ring Is Waking")
    game.duel().send([command("close"), command("open", name="Talk", conflict="none")])
    roll, kat = game.do("roll", by="Kat", skill="Lore", hold=True), next(iter(game.view.state.fighters))

    menu = gm.open(f"/c/{game.id}/menu/invoke?attack={roll}&for={kat}").text

    assert "The Ring Is Waking" in menu.partition("other aspect")[0]


def test_an_attack_in_a_scene_has_the_table_offer_a_conflict(gm, game):
    game.duel().do("end_conflict")
    assert "Blows were struck" not in gm.open(f"/c/{game.id}").text

    game.send([command("attack", by="Kat", target="Brute", skill="Fight", dice=-4), command("defend", difficulty=4)])
    game.do("resolve")

    assert "Blows were struck: begin a conflict" in gm.open(f"/c/{game.id}").text


def test_previously_stays_through_setting_up_and_secrets_and_goes_with_the_first_play(gm, game):
    def shown():
        return ['id="previously"' in gm.open(f"/c/{game.id}{screen}").html for screen in ("", "/tv")]

    first_evening(game)
    assert shown() == [False, False]
    game.send([command("new_session"), command("new_session"), command("narrate", text="Hush.", hidden=True)])
    game.do("join", name="Drone", side="opposition")
    assert shown() == [True, True]
    assert "a hundred more eyes" in gm.open(f"/c/{game.id}/recap/previously").text

    game.do("next_turn")

    assert shown() == [False, False]


def test_a_milestone_offers_a_wounds_owner_a_new_name(app, game):
    game.duel().hit("Kat", 4, consequences={"moderate": "Cut"})
    game.send([command("close"), command("milestone", size="minor")])
    player = Browser(app, game.seat("Kat")[1])

    offer = next(each for each in player.open(f"/c/{game.id}").links if "name_recovery" in each)
    player.open(offer).press("Rename it", name="Stitched")

    assert game["Kat"]["consequences"]["moderate"] == "Stitched"
    assert "Give it a new name" not in player.open(f"/c/{game.id}").html


def test_the_gm_is_led_from_a_correction_to_the_sentence_under_which_the_facts_changed(gm, game):
    shot = first_evening(game)["shot"]
    gm.open(f"/c/{game.id}")
    gm.post(f"/c/{game.id}/recap/edit", {"sentence": shot, "how": "reword", "text": "<b>Crack</b>"})
    game.do("amend", action=shot, set={"bonus": -4})

    notice = gm.open(next(each for each in gm.open(f"/c/{game.id}").links if "outdated" in each))
    editor = gm.open(notice.links[0])

    assert "&lt;b&gt;Crack" in editor.html and "It would now read: Kat just missed Sentinel." in editor.text
    assert "facts have changed" in gm.open(f"/c/{game.id}/recap").text
    assert "facts have changed" not in editor.press("Keep my words").text
    assert "Reworded by the GM" in gm.open(f"/c/{game.id}/audit/recap").text


def test_words_that_are_too_long_are_refused_and_stay_in_their_field(gm, game):
    shot = first_evening(game)["shot"]
    gm.open(f"/c/{game.id}")

    page = gm.post(f"/c/{game.id}/recap/edit", {"sentence": shot, "how": "add", "text": "word " * 900})

    assert page.status == 422 and page.text.count("word word") > 400
    assert not game.view.moment.ledger.recap_edits


def test_the_api_lists_sentences_edits_and_stars(client, game):
    shot, api = first_evening(game)["shot"], f"/api/campaigns/{game.id}"
    sentence = next(
        each for each in client.get(f"{api}/recap/sentences").json["sentences"] if "Kat hit" in each["text"]
    )

    client.post(f"{api}/commands", json=command("edit_recap", sentence=sentence["id"], tell="never"))
    client.post(f"{api}/commands", json=command("star", action=shot))

    assert [(each["kind"], each["original"]) for each in client.get(f"{api}/recap/edits").json["edits"]] == [
        ("cut", "Kat hit Sentinel for 3 damage.")
    ]
    assert client.get(f"{api}/timeline").json["starred"] == [shot]


def test_a_running_contest_is_offered_by_the_scene_and_by_an_overcome(gm, game):
    game.duel().send([command("end_conflict"), command("start_contest", name="The chase")])
    kat = next(iter(game.view.state.fighters))

    assert "Roll a leg of “The chase”" in gm.open(f"/c/{game.id}").text
    for dialog in (f"do/overcome?by={kat}", f"menu/skill?by={kat}&skill=Notice"):
        assert "A leg of “The chase”" in gm.open(f"/c/{game.id}/{dialog}").text


def test_the_recap_of_a_fight_of_two_evenings_leads_to_the_second(gm, game):
    first_evening(game)
    second_evening(game)

    page = gm.open(f"/c/{game.id}/recap").html

    assert re.search(r'recap\?session=(\d)"\s*>Session<', page)[1] == "2"
