"""A page offers what would be accepted, and nothing that would be refused."""

import html
import json
import re

import pytest

from tests.support import GM_TOKEN
from tests.support.fake_browser import Browser
from web.board import late_offers

HEAVY = {"name": "Heavy Swing", "bonus": 0, "damage": 2}


@pytest.fixture
def page(app, game):
    gm = Browser(app, GM_TOKEN)
    game.duel()
    return lambda path="": gm.open(f"/c/{game.id}{path}").html


def test_a_total_is_divided_only_while_two_targets_wait(game, page):
    game.do("join", name="Thug", side="opposition")
    first = game.do("attack", by="Kat", target="Brute", also=["Thug"], skill="Fight", dice=0)
    assert ">Divide<" in page()

    game.do("defend", attack=first, skill="Athletics", dice=4)
    game.do("resolve", attack=first)

    assert ">Divide<" not in page()


def test_conceding_waits_for_an_open_attack(game, page):
    menu = f"/menu/fighter?fighter={game.view.state.lineup[0].id}"
    game.do("hit", target="Kat", damage=1)
    assert (">Concede<" in page(menu), "Too late to concede" in page(menu)) == (False, True)

    game.do("absorb")

    assert ">Concede<" in page(menu)


def test_a_fighter_with_no_aspect_is_compelled_by_one_that_is_on_another(game, page):
    menu = f"/menu/fighter?fighter=f:{game.do('join', name='Ren', side='players')[1:]}"
    assert ">Compel<" not in page(menu)

    game.do("add_aspect", name="Prone", on="Brute")

    assert ">Compel<" in page(menu)


def test_an_attack_s_form_marks_allies_and_stunts_that_are_for_something_else(game, page):
    game.do("join", name="Ren", side="players")
    game.do("edit", fighter="Kat", set={"stunts": [{"name": "Slippery", "actions": ["defend"]}]})

    form = page(f"/do/attack?by={game.view.state.lineup[0].id}")

    assert all(label in form for label in (">Ren (ally)<", ">Brute<", ">Slippery +2 (to defend)<"))


@pytest.mark.parametrize("price", [{"toll": {"stress": 1}}, {"cost": ""}, {"cost": "It is loud"}])
def test_a_late_invoke_goes_through_on_a_roll_that_came_with_its_cost(game, client, price):
    rolled = game.duel().do("overcome", by="Kat", skill="Fight", difficulty=4, dice=0, **price)
    offer, *_ = client.get(f"/api/campaigns/{game.id}/actions/{rolled}/offers").json["offers"]

    game.send(offer["correction"])

    assert (game.view.state.lineup[0].points, game.view.state.lineup[0].tracks["physical"].marked) == (2, set())


@pytest.mark.parametrize("route", ["luck", "search"])
def test_the_audit_takes_an_encounter_by_its_name(game, client, route):
    game.duel().do("roll", by="Kat", skill="Fight")
    path = f"/api/campaigns/{game.id}/{route}?encounter="

    assert client.get(f"{path}dock 7").json == client.get(path + game.view.state.fight.id).json
    assert client.get(f"{path}Pier 9").status_code == 404


def test_a_stunt_s_damage_is_explained_once(game, client):
    game.duel().do("edit", fighter="Kat", set={"stunts": [HEAVY], "weapons": [{"name": "Axe", "rating": 1}]})
    made = game.do("attack", by="Kat", target="Brute", skill="Fight", weapon="Axe", stunts=["Heavy Swing"], dice=0)
    game.send([{"do": "defend", "skill": "Athletics", "dice": 0}, {"do": "resolve"}])

    rows = client.get(f"/api/campaigns/{game.id}/actions/{made}").json["parts"][-1]["rows"]

    told = {row["what"]: row["value"] for row in rows}
    assert [told[each] for each in ("Shifts", "From stunts", "Weapon", "Damage")] == ["3", "+2", "+1", "6"]


def test_no_target_is_chosen_for_an_attacker_who_sees_only_allies(game, page):
    game.do("join", name="Ren", side="players")
    game.do("leave", fighter="Brute")

    form = page(f"/do/attack?by={game.view.state.lineup[0].id}")

    assert [("checked" in each) for each in re.findall(r'<input[^>]*name="target"[^>]*>', form)] == [False]


def test_a_wound_leads_to_its_hit_and_its_free_invoke_says_whose_it_is(game, page):
    game.do("hit", target="Kat", damage=2, by="Brute")
    absorbed = game.do("absorb", consequences={"mild": "Split Lip"})

    assert "Split Lip (Kat)" in page()
    assert f'/correct/{absorbed}">Fix what caused it' in page(f"/menu/aspect?aspect=s:{absorbed[1:]}:mild")


@pytest.mark.parametrize(
    ("preset", "sizes"), [("core", ["Minor", "Significant", "Major"]), ("condensed", ["Minor", "Major"])]
)
def test_only_milestones_that_differ_are_offered(game, page, preset, sizes):
    game.send([{"do": "close"}, {"do": "open", "name": "Next", "preset": preset}, {"do": "close"}])

    assert re.findall(r">(\w+) milestone</button>", page("/between")) == sizes


def test_the_gm_picks_who_goes_first_and_nobody_loses_a_turn_by_it(game, page):
    game.send([{"do": "close"}, {"do": "open", "name": "Next", "preset": "condensed", "with": ["Kat", "Brute"]}])
    offered = re.search(r'id="pick-first".*?value="([^"]+)"', page(), re.DOTALL)[1]

    game.send(json.loads(html.unescape(offered)))
    game.do("full_defense", by="Brute")

    assert re.findall(r">(\w+)</button>", re.search(r'id="pick-next".*?</div>', page(), re.DOTALL)[0]) == ["Kat"]


@pytest.mark.parametrize(("bonus", "offered"), [(-1, False), (0, True), (2, False)])
def test_a_late_invoke_that_reaches_style_offers_the_trade(game, page, bonus, offered):
    attack = game.do("attack", by="Kat", target="Brute", skill="Fight", dice=0, bonus=bonus)
    game.send([{"do": "defend", "skill": "Fight", "dice": 0}, {"do": "resolve"}, {"do": "absorb"}])
    trades = [each for each in late_offers.offers(game.lens(), attack) if each.key.endswith("trade")]

    assert (bool(trades), "and trade a shift for a boost" in page(f"/correct/{attack}")) == (offered, offered)
    for offer in trades[:1]:
        game.send(offer.correction)
        assert (game["Kat"]["boosts"], game["Kat"]["fate_points"], game["Brute"]["tracks"]["physical"]) == (
            1,
            2,
            "OXOO",
        )
