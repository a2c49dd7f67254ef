"""Earlier versions of a plan, and removed plans."""

import pytest

from commands.files.plan_versions import PAGE
from tests.support import GM_TOKEN
from tests.support.fake_browser import Browser

AMBUSH = {"name": "Ambush", "zones": [{"name": "Hold"}], "foes": [{"name": "Lancer"}], "notes": "Two hours of work"}


@pytest.fixture
def versions(app, game):
    return lambda name: Browser(app, GM_TOKEN).open(f"/c/{game.id}/prepare/versions?prepared={name}")


def plans(game):
    return game.view.moment.ledger.plans


def test_a_plan_that_was_saved_over_and_then_removed_comes_back_through_a_servers_api(server, game):
    api = f"/api/campaigns/{game.id}/prepared"
    game.do("prepare", **AMBUSH)
    whole = server.call(api)[1]["prepared"]
    game.do("prepare", name="AMBUSH")
    game.do("forget_prepared", prepared="ambush")
    assert server.call(api)[1] == {"prepared": [], "removed": ["AMBUSH"]}

    emptied, first = server.call(f"{api}/versions?prepared=ambush")[1]["versions"]
    for _ in range(2):
        assert server.call(f"{api}/versions", {"version": first["version"]}) == (200, {"prepared": "AMBUSH"})

    assert server.call(api)[1] == {"prepared": [whole[0] | {"name": "AMBUSH"}], "removed": []}
    assert server.call(f"{api}/versions?prepared=ambush&skip=1")[1] == {"versions": [emptied, first], "total": 3}
    assert server.call(f"{api}/versions", {"version": "a1"})[0] == 404


def test_each_version_says_what_changed_and_they_follow_a_rename(game, versions):
    game.do("prepare", **AMBUSH)
    game.do("prepare", **AMBUSH | {"foes": [{"name": "Lancer", "count": 2}, {"name": "Rat"}], "zones": [], "notes": ""})
    game.do("prepare", name="Heist", replaces="Ambush", foes=[{"name": "Lancer", "count": 2}, {"name": "Rat"}])

    page = versions("Heist")

    assert [form.label for form in page.forms] == [
        "Renamed from “Ambush”.",
        "Added Rat. Removed Hold. Changed the notes and Lancer.",
        "The first version.",
    ]
    assert "Deleted plans" not in page.browser.open(f"/c/{game.id}/prepare").text
    page.press("Bring back as a copy", "The first version")
    assert {name: plan.notes for name, plan in plans(game).items()} == {"Heist": "", "Heist (2)": AMBUSH["notes"]}


def test_a_plan_that_another_was_renamed_over_is_among_its_versions(game, versions):
    game.do("prepare", **AMBUSH)
    game.do("prepare", name="Heist")
    game.do("prepare", name="Ambush", replaces="Heist")

    versions("Ambush").press("Bring back", "The first version")

    assert plans(game)["Ambush"].notes == AMBUSH["notes"]


def test_a_deleted_plan_comes_back_with_a_saved_foe_who_was_forgotten_since(app, game):
    game.duel().do("save_foe", fighter="Brute")
    game.do("prepare", name="Ambush", foes=[{"foe": "Brute", "count": 2}])
    game.do("forget_prepared", prepared="Ambush")
    game.do("forget_foe", foe="Brute")

    Browser(app, GM_TOKEN).open(f"/c/{game.id}/prepare").press("Bring back", "Ambush, deleted")

    (foe,) = plans(game)["Ambush"].foes
    assert (foe["skills"], foe["count"]) == ({"Fight": 2, "Physique": 3}, 2)


def test_the_oldest_of_many_versions_can_be_reached(game, versions):
    for number in range(PAGE + 1):
        game.do("prepare", name="Ambush", notes=f"Draft {number}")
    page = versions("Ambush")

    page.browser.open(next(each for each in page.links if "skip=" in each)).press("Bring back")

    assert plans(game)["Ambush"].notes == "Draft 0"


def test_a_refusal_is_shown_beside_the_versions(game, versions):
    game.do("prepare", **AMBUSH)
    game.do("prepare", name="Ambush")
    game.repository.update(game.id, archived=True)

    page = versions("Ambush").press("Bring back")

    assert (page.status, "is archived" in page.text, "Versions of Ambush" in page.text) == (422, True, True)
