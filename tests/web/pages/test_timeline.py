import re

from tests.support import GM_TOKEN
from tests.support.fake_browser import Browser


def test_the_gm_is_told_of_a_line_that_the_players_read_otherwise(game, client):
    game.duel().do("add_countdown", name="Breach", boxes=3, each_exchange=True, hidden=True)
    game.do("next_exchange")
    game.do("next_turn")

    for address in (f"/c/{game.id}", f"/c/{game.id}/replay?at={game.view.history.lines()[-1]}"):
        assert client.get(address).text.count("Partly hidden") == 1
    assert "Partly hidden" not in client.get(f"/c/{game.id}?screen=tv").text


def test_one_point_boxes_are_counted_and_not_numbered(app, game):
    game.duel("condensed").hit("Kat", 2, by="Brute")

    assert "Kat takes 2 damage from Brute: 2 boxes." in Browser(app, GM_TOKEN).open(f"/c/{game.id}").text


def test_a_name_that_begins_with_a_mob_s_is_left_whole(game):
    game.duel().do("join", name="Pirates", side="opposition", mob={"size": 3, "quality": "fair"})
    game.do("join", name="Pirates Boss", side="players")

    game.do("attack", by="Pirates Boss", target="Pirates", skill="Fight", dice=0)

    assert game.lines()[-1].startswith("Pirates Boss attacks Pirates")


def test_a_headline_names_a_tie_s_boost_and_a_track_that_is_not_physical(game, client):
    game.duel().do("attack", by="Kat", target="Brute", skill="Fight", dice=-3)
    game.send([{"do": "defend", "skill": "Athletics", "dice": 0}, {"do": "resolve"}])
    game.send([{"do": "hit", "target": "Kat", "damage": 1, "harm": "mental"}, {"do": "absorb"}])

    page = client.get(f"/c/{game.id}").text

    assert "Kat hits Brute for a boost, and no damage." in page
    assert "Kat takes 1 damage: mental box 1." in page


def test_a_mob_stays_plural_once_it_has_left_the_roster(game):
    game.duel().do("join", name="Pirates", side="opposition", mob={"size": 3, "quality": "fair"})
    game.do("roll", by="Pirates", skill="Notice")
    game.do("close")

    game.do("open", name="Pier 9")

    assert any(line.startswith("Pirates roll.") for line in game.lines())


def test_a_rolled_recharge_s_headline_names_its_box(game, client):
    game.duel("damage-rolls").do("edit", fighter="Kat", set={"shield": "medium"})
    game.do("set_box", fighter="Kat", track="shield", box=1, marked=True)
    game.do("recharge", by="Kat", dice=1, hold=True, **{"as": "action"})
    game.do("resolve")

    headline = re.search(r'class="headline">([^<]*)', client.get(f"/c/{game.id}").text)[1]

    assert headline.endswith("Kat recharges shield box 1.")


def entries(page):
    """Return the classes of the timeline's own entries, without those inside a plan's."""
    lines = page[page.index('id="lines"') :]
    return re.findall(r'class="(line(?: [a-z ]*)?)"', re.sub(r'<ol class="plain">.*?</ol>', "", lines, flags=re.S))


def test_starting_a_plan_is_one_entry_whose_steps_can_each_be_fixed(game, client):
    foes = [{"name": "Lancer", "count": 30}, {"name": "Ghost", "hidden": True}]
    game.do("prepare", name="Ambush", zones=[{"name": "Gate"}], aspects=["Fog"], foes=foes)
    started = game.send({"do": "start", "prepared": "Ambush"}).actions

    page, tv = (client.get(f"/c/{game.id}{screen}").text for screen in ("", "?screen=tv"))

    assert entries(page) == entries(tv) == ["line setup changed"]
    assert all(f"/correct/{action}" in page for action in started)
    assert ("35 steps" in page, "33 steps" in tv, "Ghost" in tv) == (True, True, False)


def test_a_turn_is_a_divider_with_no_fix_unless_something_came_of_it(game, client):
    game.duel().do("add_countdown", name="Breach", boxes=3, each_exchange=True)
    plain, ticking = game.do("next_turn"), game.do("next_turn")

    page = client.get(f"/c/{game.id}").text

    assert entries(page)[:2] == ["line changed", "line divider"]
    assert (f"/correct/{plain}" in page, f"/correct/{ticking}" in page) == (False, True)
    assert f"/correct/{plain}" in client.get(f"/c/{game.id}/audit").text
