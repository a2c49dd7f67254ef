"""What the forms for rolls and rulings start from, send, and refuse."""

import pytest

from commands.write import play
from events.errors import Malformed
from tests.support import GM_TOKEN
from tests.support.fake_browser import Browser


@pytest.fixture
def gm(app, game):
    game.duel().do("join", name="Thug", side="opposition")
    game.do("join", name="Rats", side="opposition", skills={"Fight": 1}, mob={"size": 3, "quality": "fair"})
    game.do("map_zone", name="Dock")
    game.do("map_zone", name="Ship", neighbours=["Dock"])
    for name, zone in (("Kat", "Dock"), ("Brute", "Ship"), ("Thug", "Dock"), ("Rats", "Dock")):
        game.do("set_zone", fighter=name, zone=zone)
    browser = Browser(app, GM_TOKEN)
    browser.ids = {each.name: each.id for each in (*game.view.state.lineup, *game.view.state.fight.zones.values())}

    def form(path, **query):
        pairs = "&".join(f"{name}={browser.ids.get(value, value)}" for name, value in query.items())
        return browser.open(f"/c/{game.id}/{path}?{pairs}")

    browser.form = form
    return browser


def send(page, **fields):
    return page.submit(page.forms[0], **fields)


def starts_with(page, name):
    return dict(page.forms[0].fields)[name]


def defenses(game):
    return [line for line in game.lines() if " defend" in line]


def test_a_typed_defense_is_used_when_only_the_attack_is_rolled(gm, game):
    send(gm.form("do/attack", by="Kat"), defense="Will", defense_dice="2", then="step")

    assert (defenses(game), game.state()["pending"][0]["stage"]) == (["Thug defends with Will: Fair (+2)."], "resolve")


@pytest.mark.parametrize("aim", [{"also": "Rats"}, {"zone": "Dock"}])
def test_a_typed_defense_is_used_against_several_targets_and_a_zone(gm, game, aim):
    aimed = {name: gm.ids[value] for name, value in aim.items()}
    send(gm.form("do/attack", by="Kat"), defense="Will", **aimed)
    assert [line.split(":")[0] for line in defenses(game)] == ["Thug defends with Will", "Rats defend with Will"]
    game.do("undo")

    send(gm.form("do/attack", by="Kat"), dice="0", defense_dice="-1", then="step", **aimed)

    assert [each["shifts"] is None for each in game.state()["pending"]] == [False, True]
    assert defenses(game)[-1] == "Thug defends with Athletics: Poor (−1)."


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"defense_dice_faces": "++"}, "defense_dice"), ({"dice": "1", "dice_faces": "++00"}, "dice")],
)
def test_a_fault_in_dice_is_shown_under_those_dice(gm, typed, field):
    answer = send(gm.form("do/attack", by="Kat"), **typed)

    assert (answer.status, [key for key in answer.ids if key and key.endswith("-error")]) == (422, [f"f-{field}-error"])


def test_the_target_is_the_last_one_or_else_the_nearest(gm, game):
    assert starts_with(gm.form("do/attack", by="Kat"), "target") == gm.ids["Thug"]

    game.do("attack", by="Kat", target="Brute", skill="Fight")

    assert starts_with(gm.form("do/attack", by="Kat"), "target") == gm.ids["Brute"]


def test_a_mobs_form_shows_its_teamwork_and_treatment_starts_from_a_healers_skill(gm, game):
    game.hit("Thug", 2, consequences={"mild": "Cut"})

    assert "Fight +3" in gm.form("do/attack", by="Rats").text
    assert starts_with(gm.form("do/treat", by="Kat"), "skill") == "Lore"


def test_a_stale_mark_does_not_clear_the_box(gm, game):
    page = gm.form("do/set_box", fighter="Kat")
    game.hit("Kat", 2)

    send(page, box="Mark 2 physical")

    assert ('value="Mark 2 physical"' in page.html, game["Kat"]["tracks"]["physical"]) == (True, "OXOO")


def test_adding_a_zone_under_a_name_in_use_keeps_its_links_and_its_own_form_changes_them(gm, game):
    assert send(gm.form("do/map_zone"), name="ship").status == 422
    assert game.state()["encounter"]["zones"]["Ship"] == ["Dock"]

    page = gm.form("do/map_zone", zone="Ship")
    page.forms[0].fields.remove(("neighbours", gm.ids["Dock"]))
    send(page)

    assert game.state()["encounter"]["zones"]["Ship"] == []


def test_succeeding_at_a_cost_that_is_left_unsaid_is_still_a_success(gm, game):
    roll = game.do("overcome", by="Kat", skill="Lore", difficulty=3, dice=0, hold=True)

    send(gm.form("do/resolve", attack=roll), stress="1")

    assert game.lines()[-1] == "Success at a serious cost. Kat marks physical box 1."


def test_no_button_leads_to_a_form_with_nothing_to_choose(gm, game):
    for name in ("Kat", "Brute"):
        game.do("edit", fighter=name, set={"aspects": []})
    menu = gm.form("menu/fighter", fighter="Rats").text
    assert [each for each in ("Compel", "Merge", "Free invokes", "Split") if each in menu] == ["Split"]

    game.send([{"do": "leave", "fighter": name} for name in ("Brute", "Thug", "Rats")])

    assert "/do/attack" not in gm.form("board/table").html


def test_an_empty_amount_and_a_division_say_what_is_wanted(gm, game):
    assert "Tap an amount, or type one." in send(gm.form("do/hit", target="Kat")).text

    roll = game.do("attack", by="Kat", target="Brute", also=["Thug"], skill="Fight", dice=1)

    assert "must add up to 4" in gm.form("do/divide", attack=roll).text


def test_a_contest_with_nobody_on_one_side_says_how_to_go_on(app, game):
    game.duel().do("start_contest", name="Chase")
    address = f"/c/{game.id}/menu/contest?contest={next(iter(game.view.state.contests))}"
    gm = Browser(app, GM_TOKEN)
    assert "Who rolls the next leg?" in gm.open(address).text

    game.do("concede", by="Brute")

    assert ("Who rolls the next leg?" in gm.open(address).text, "In or out" in gm.open(address).text) == (False, True)


def test_one_tap_decides_each_step_of_an_attack_once(gm, game, monkeypatch):
    decided, decide = [], play.decide
    monkeypatch.setattr(play, "decide", lambda *given: decided.append(given[2].do) or decide(*given))

    send(gm.form("do/attack", by="Kat"), target=gm.ids["Rats"], bonus="-9", defense="Will")

    assert decided == [each.command.do for each in game.view.moment.actions] == ["attack", "defend", "resolve"]


def test_no_client_can_send_what_carries_a_roll_on(game):
    with pytest.raises(Malformed, match="carry_on"):
        game.duel().do("carry_on")
