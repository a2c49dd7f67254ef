"""Writing, keeping and choosing rule sets in the dashboard and the API, and importing under one."""

import io
import json

import pytest

from importers.add_to_campaign import preview
from importers.reader import read
from tests.support import GM_TOKEN, Game
from tests.support.fake_browser import Browser
from tests.support.servers import bearer

HALO = {"shield_types": {"Mjolnir": {"boxes": 5, "recharges": False}}, "armor_classes": {"powered": {"slot": 4}}}


def upload(client, game, data):
    sent = {"file": (io.BytesIO(data), "rules.json")}
    return client.post(f"/c/{game.id}/rules/ours/file", headers=bearer(), data=sent)


def test_a_set_that_is_saved_again_untouched_is_the_same(game, app):
    options = HALO | {"skills": ["Grit", "Aim"], "turn_skill": "Aim", "stress": "mark_one", "blow_through": True}
    game.do("save_rules", name="Halo", preset="condensed", options=options, usual=True)
    before = game.view.moment

    Browser(app, GM_TOKEN).open(f"/c/{game.id}/rules/ours").press("Save", skills="Grit,\nAim")

    assert game.view.moment.seq > before.seq
    assert game.view.moment.ledger.usual_rules == before.ledger.usual_rules


def test_a_new_set_never_replaces_one_of_its_name(game, app):
    game.do("save_rules", name="Halo", options=HALO)

    page = Browser(app, GM_TOKEN).open(f"/c/{game.id}/rules/ours?new=yes").press("Save", name="halo")

    assert "is saved already" in page.text
    assert game.view.moment.ledger.rule_sets["halo"].changes == HALO


def test_a_new_shield_reaches_all_its_boxes_shows_in_the_odds_and_has_its_errors_at_its_own_row(game, client):
    game.do("save_rules", name="Old", options=HALO, usual=True)
    game.do("join", name="Chief", side="players", shield="Mjolnir")
    form = {
        "name": "New",
        "preset": "core",
        "skills": "Grit",
        "shield_types-7-name": "Mark VI",
        "shield_types-7-boxes": "6",
    }

    odds = client.post(f"/c/{game.id}/rules/ours/odds", headers=bearer(), data=form).text
    bad = client.post(f"/c/{game.id}/rules/ours", headers=bearer(), data=form | {"shield_types-7-boxes": "99"}).text
    client.post(f"/c/{game.id}/rules/ours", headers=bearer(), data=form)

    assert all(each in odds for each in ("With the Mark VI shield", "Chief has the Mjolnir shield", "skill list lacks"))
    assert 'id="f-shield_types-7-boxes-error" role="alert">Give 1 to 20 for the boxes of “Mark VI”.' in bad
    assert game.view.moment.ledger.rule_sets["new"].options.shield("Mark VI").reach == 6


def test_a_file_carries_a_set_to_another_campaign(game, client):
    game.do("save_rules", name="Halo", preset="core", options=HALO, usual=True)
    data = client.get(f"/c/{game.id}/rules/ours/file?rules=halo", headers=bearer()).data
    other = Game(game.repository, "Other")

    for saved in (data, data.decode().replace("\n", "\r\n").encode("utf-16")):
        assert upload(client, other, saved).status_code == 303

    ledger = other.view.moment.ledger
    assert [(each.name, each.preset, each.changes) for each in ledger.rule_sets.values()] == [
        ("Halo", "core", HALO),
        ("Halo (2)", "core", HALO),
    ]
    assert ledger.usual is None


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "no rule set’s file"),
        (b'{"do": "prepare", "name": "Ambush"}', "is no rule set"),
        (b'{"name": "Ours", "options": {"shield_types": {"big": {"boxes": "five"}}}}', "shield_types.big.boxes"),
        (b'{"name": "Ours", "options": {"damage": "lots"}}', "`damage`"),
        (b'{"preset": "core"}', "`name`"),
        (b" " * 300_000, "at most 0.2 MB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_its_field(game, client, data, said):
    answer = upload(client, game, data)

    assert answer.status_code in (400, 413, 422) and said in answer.text
    assert not game.view.moment.ledger.rule_sets


def test_the_dialog_opens_on_the_usual_set_or_with_all_of_the_last_rules(game, app):
    def opened():
        Browser(app, GM_TOKEN).open(f"/c/{game.id}/do/open").press("Open")
        rules = game.view.state.rule_set
        game.do("close")
        return rules.name, rules.preset, rules.changes

    game.duel(**HALO, stress="fill").do("close")
    assert opened() == ("", "core", HALO | {"stress": "fill"})
    game.do("save_rules", name="Plain", usual=True)
    assert opened() == ("Plain", "damage-rolls", {})


def test_a_plan_whose_set_was_deleted_says_so_and_its_file_had_the_rules(game, client):
    game.do("save_rules", name="Halo", preset="core", options=HALO)
    game.do("prepare", name="Ambush", rules="Halo")
    file = json.loads(client.get(f"/c/{game.id}/prepare/file?prepared=Ambush", headers=bearer()).data)

    game.do("forget_rules", rules="Halo")

    assert file == {"do": "prepare", "name": "Ambush", "preset": "core", "options": HALO}
    assert "No rules are saved as" in client.get(f"/c/{game.id}/prepare/plan?prepared=Ambush", headers=bearer()).text
    for path in ("", "/heading?prepared=Ambush", "/part/foes?prepared=Ambush"):
        assert client.get(f"/c/{game.id}/prepare{path}", headers=bearer()).status_code == 200


def test_the_api_gives_the_sets_their_odds_and_a_branch(game, client):
    game.duel().do("save_rules", name="Halo", preset="core", options=HALO, usual=True)
    api, player = f"/api/campaigns/{game.id}", bearer(game.seat("Kat")[1])

    listed = client.get(f"{api}/rules", headers=player).json
    odds = client.get(f"{api}/rules/odds?preset=core&rules=Halo&fighter=Kat&shield=Mjolnir", headers=bearer()).json
    branch = client.post(f"{api}/branches", headers=bearer(), json={"at": 2, "name": "Maybe"})
    invited = client.put(f"{api}/invitation/rules", headers=bearer(), json={"preset": None, "rules": "halo"})

    assert (listed["in_force"]["name"], listed["usual"], listed["saved"][0]["options"]) == ("", "Halo", HALO)
    assert [(each["rules"], each["tracks"]["shield"]) for each in odds["results"]] == [(None, 4), ("Halo", 5)]
    assert (branch.status_code, branch.json["name"]) == (201, "Maybe")
    assert client.get(f"/api/campaigns/{branch.json['id']}/state", headers=player).status_code == 403
    assert invited.json == {"preset": "core", "rules": "Halo"}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Shield,Armor class\nChief,mjolnir,Powered",
        "Chief\nSkills: Fight +2\nShield: Mjolnir\nArmor: Powered",
        "Chief\nSkills: Fight +2\nGear: Mjolnir shield, powered armor",
    ],
)
def test_an_import_reads_the_sets_own_gear(game, text):
    found = read(text.encode(), "party.txt").found
    (before,) = preview(game.view, found, ())
    game.do("save_rules", name="Halo", options=HALO, usual=True)

    (after,) = preview(game.view, found, ())

    assert "these rules have no" in (before.problem or "").lower() or "Mjolnir" in str(before.notes)
    assert (after.problem, after.join.shield.lower(), after.join.armor.weight.lower()) == (None, "mjolnir", "powered")
