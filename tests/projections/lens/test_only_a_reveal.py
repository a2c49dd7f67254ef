"""What the GM has kept from the players reaches them by a reveal, and in no other way."""

import json
import re
from contextlib import closing

import pytest

from commands.files.log_import import import_log
from commands.repository import CampaignRepository
from commands.verify import PASSED, verify
from events.errors import Refused
from tests.golden.test_formats import FORMATS
from tests.support import GM_TOKEN, Game, command
from tests.support.fake_browser import Browser
from tests.support.in_memory import MemoryGame
from tests.support.logs import statuses
from tests.support.routes import endpoints_that_keep_the_secrets
from tests.support.servers import bearer
from web.board.backdated_edits import backdate_edit

SECRET = "Zyxqwv"


@pytest.fixture
def player(game):
    seat, token = game.duel().seat("Kat")
    yield seat, token
    game.do("reveal_seed")
    assert set(statuses(verify(game.log().splitlines()))) == {PASSED}


@pytest.fixture
def keeps_it(app, client, game, player):
    """Fails unless the GM has the secret word, and no route gives it to the player."""

    def keeps_it():
        assert SECRET in game.log()
        assert {"api.log", "table.page", "replay.frame"} <= endpoints_that_keep_the_secrets(
            app, client, game, player[1]
        )

    return keeps_it


def seen(game, player):
    return game.log(player[0]) + json.dumps(game.state(player[0]))


def id_of(game, name):
    return next(key for key, each in game.view.state.fighters.items() if each.name == name)


def test_a_hidden_foe_who_joins_a_later_fight_stays_hidden_unless_that_is_sent(game, player, keeps_it):
    foe = command("join", name=f"Duke {SECRET}", side="opposition")
    game.send(foe | {"hidden": True, "aspects": [f"{SECRET} Born"]})
    game.send([command("close"), command("open", name="Again"), foe])
    keeps_it()

    game.send([command("close"), command("open", name="Third"), foe | {"hidden": False}])

    assert foe["name"] in game.state(player[0])["fighters"]


@pytest.mark.parametrize(
    ("hidden", "written"),
    [
        ({"sheet": "Brute"}, command("edit", fighter="Brute", set={"stunts": [{"name": SECRET}]})),
        ({"sheet": "Brute"}, command("edit", fighter="Brute", set={"aspects": [SECRET]})),
        ({"fighter": "Brute"}, command("edit", fighter="Brute", set={"name": SECRET})),
        (
            {"fighter": "Brute"},
            command("set_box", fighter="Brute", track="physical", box=1, marked=True, reason=SECRET),
        ),
        ({"fighter": "Brute"}, command("attack", by="Brute", target="Kat", skill=SECRET)),
        ({"fighter": "Brute"}, command("add_aspect", name=SECRET, on="Brute")),
        ({"fighter": "Brute"}, command("create_advantage", by="Brute", skill="Fight", aspect=SECRET, difficulty=-9)),
    ],
)
@pytest.mark.parametrize("how", ["strike", "drop", "amend"])
def test_taking_a_hiding_away_publishes_nothing_that_was_written_under_it(game, player, hidden, written, how):
    before, brute = game.do("narrate", text="Rain."), id_of(game, "Brute")
    hiding = game.do("hide", **hidden)
    game.send(written)

    game.send(
        {
            "strike": command("strike", action=hiding),
            "drop": command("strike", action=before, drop=[hiding]),
            "amend": command("amend", action=hiding, set=dict.fromkeys(hidden, "Kat")),
        }[how]
    )

    assert SECRET not in seen(game, player)
    game.do("reveal", **dict.fromkeys(hidden, brute))


def write_secret(game):
    return game.do("edit", fighter="Brute", set={"aspects": ["All Muscle", SECRET]})


def test_restoring_a_line_that_a_struck_hiding_had_covered_hides_it_again(game, player):
    hiding, edit = game.do("hide", sheet="Brute"), write_secret(game)
    for each in (edit, hiding):
        game.do("strike", action=each)

    game.do("restore", action=edit)

    assert (SECRET in game["Brute"]["aspects"], SECRET in seen(game, player)) == (True, False)


@pytest.mark.parametrize("changes", [{"fighter": "Kat"}, {"set": {"refresh": 1}}])
def test_amending_an_edit_that_hid_a_sheet_publishes_nothing(game, player, changes):
    hiding = game.do("edit", fighter="Brute", set={"sheet_hidden": True})
    write_secret(game)

    game.do("amend", action=hiding, set=changes)

    assert SECRET not in seen(game, player)


def test_an_edit_that_is_moved_to_the_start_of_the_fight_takes_its_hiding_along(game, player):
    game.do("hide", sheet="Brute")
    game.send(moved_edit(game))

    game.do("edit", fighter="Brute", set={"aspects": ["All Muscle"]})
    game.do("reveal", sheet="Brute")

    assert SECRET not in seen(game, player)
    game.do("hide", sheet="Brute")
    with pytest.raises(Refused, match="the players saw the sheet earlier"):
        moved_edit(game)


def moved_edit(game):
    edit = write_secret(game)
    return backdate_edit(game.view, game.view.standing(edit))


@pytest.mark.parametrize("back", ["return_to", "rewind", "strike"])
def test_wording_that_a_reveal_had_not_released_stays_secret_when_its_lines_are_taken_back(game, player, back):
    hiding = game.do("hide", sheet="Brute")
    then, edit = game.view.moment.seq, write_secret(game)
    game.do("edit", fighter="Brute", set={"aspects": ["All Muscle"]})
    game.do("reveal", sheet="Brute")

    game.do(back, **{"return_to": {"at": then}, "rewind": {"action": hiding}, "strike": {"action": edit}}[back])
    if back != "strike":
        game.do("reveal", sheet="Brute")

    assert SECRET not in seen(game, player) + " ".join(game.lines(player[0]))


def test_amending_an_aspect_that_was_shown_apart_covers_it_again(game, player):
    joined = game.do("join", name="Voss", side="opposition", sheet_hidden=True, aspects=["Open"])
    game.do("reveal", aspect="Open")

    game.do("amend", action=joined, set={"aspects": [SECRET]})

    assert SECRET not in seen(game, player)


def test_no_correction_of_a_side_puts_the_gm_s_notes_on_a_sheet(game, player):
    joined = game.do("join", name="Voss", side="opposition", notes=SECRET)
    turned = game.do("edit", fighter="Kat", set={"side": "opposition"})
    game.do("edit", fighter="Kat", set={"notes": SECRET})

    for sent in (command("amend", action=joined, set={"side": "players"}), command("strike", action=turned)):
        with pytest.raises(Refused, match="These notes were the GM’s"):
            game.send(sent)


def test_a_usual_defense_in_a_contest_is_never_a_hidden_ally_s_skill(game, player):
    game.do("join", name="Spy", side="opposition", hidden=True, skills={SECRET: 3})
    game.do("start_contest", name="Chase", victories=9)
    for by, skill, opponent in (("Spy", SECRET, "Kat"), ("Kat", "Physique", "Brute")):
        game.do("overcome", by=by, skill=skill, opponent=opponent, contest="Chase")
        game.send([command("defend", usual=True), command("resolve")])

    assert SECRET not in seen(game, player)
    assert game.lines()[-2].startswith("Brute defends with Physique")


def test_a_driver_s_stunt_is_theirs_even_if_a_hidden_one_of_the_crew_comes_first(game, player):
    game.do("edit", fighter="Kat", set={"stunts": [{"name": "Ace"}]})
    game.do("join", name=SECRET, side="players", hidden=True)
    game.do("join", name="Van", side="players", role="object", crew=[SECRET, "Kat"])
    game.do("attack", by="Brute", target="Van", skill="Fight")

    game.do("defend", seat=player[0], skill="Drive", stunts=["Ace"])

    assert game.lines(player[0])[-1].startswith("Kat defends with Drive")


def test_a_held_advantage_is_hidden_with_the_roll_that_named_it_and_not_with_its_end(game, player):
    roll = game.do("create_advantage", by="Brute", skill="Notice", aspect=SECRET, difficulty=0, hold=True, dice="++++")
    game.do("resolve", attack=roll)

    with pytest.raises(Refused):
        game.do("undo", hide=True)
    game.do("undo")
    game.do("undo", hide=True)

    assert SECRET not in " ".join(game.lines(player[0]))


def test_undo_and_hide_reaches_a_foe_who_was_inserted(game, player):
    game.do("insert", after=game.view.history.lines()[-1], command=command("join", name=SECRET, side="opposition"))

    game.do("undo", hide=True)

    assert SECRET not in " ".join(game.lines(player[0]))


def test_the_preview_says_that_it_stays_hidden_and_with_nothing_written_it_does_not(app, game, player, keeps_it):
    gm = Browser(app, GM_TOKEN)
    game.do("strike", action=game.do("hide", sheet="Brute"))
    assert not game.view.state.hidden
    hiding = game.do("hide", sheet="Brute")
    game.do("edit", fighter="Brute", set={"skills": {SECRET: 2}})

    page = gm.open(f"/c/{game.id}/correct/{hiding}").press("Strike it")
    page.press("Confirm")

    assert "Brute’s sheet stays hidden" in page.text
    keeps_it()


def test_a_foe_s_notes_are_the_gm_s_however_they_get_there(app, game, player, keeps_it):
    game.do("close")
    game.do("prepare", name="Ambush", foes=[{"name": "Lancer", "notes": f"{SECRET} flees."}])
    game.do("start", prepared="Ambush")
    joined = game.do("join", name="Rats", side="opposition", notes=SECRET, mob={"size": 3, "quality": "fair"})
    game.do("amend", action=joined, set={"notes": f"{SECRET} again."})
    game.do("split_mob", fighter="Rats", size=1)
    for _ in range(2):
        game.do("edit", fighter="Lancer", set={"notes": f"{SECRET} stays.", "refresh": 1})
    game.send([command("save_foe", fighter="Lancer"), command("add_foe", foe="Lancer")])
    with pytest.raises(Refused, match="A foe’s notes are the GM’s"):
        game.do("propose", fighter="Lancer 2", set={"notes": f"{SECRET} stays."})
    game.do("edit", fighter="Lancer 1", set={"side": "players"})
    game.do("edit", fighter="Lancer 1", set={"refresh": 2})

    keeps_it()
    assert f"GM only</span> {SECRET} stays." in Browser(app, GM_TOKEN).open(f"/c/{game.id}").text
    assert "Lancer 2" in game.state(player[0])["fighters"]


def test_a_player_s_notes_stay_on_the_sheet(game, player):
    game.do("edit", fighter="Kat", set={"notes": "Left-handed."})

    assert "Left-handed." in game.log(player[0])


def test_notes_that_an_old_log_showed_stay_until_they_are_rewritten(db_url):
    with closing(CampaignRepository(db_url)) as repository, (FORMATS / "v2-rules.jsonl").open("rb") as log:
        game = Game(repository, campaign_id=import_log(repository, log, "Old").campaign.id)
        seat, _ = game.seat()

        def shown():
            return game.lens(seat).state(game.view.state).fighters[id_of(game, "Brute")].sheet.notes

        game.do("edit", fighter="Brute", set={"refresh": 1})
        assert shown() == "Owes the duke money."
        game.do("edit", fighter="Brute", set={"notes": SECRET})
        assert (shown(), SECRET in game.log(seat), "Owes the duke money." in game.log(seat)) == ("", False, True)


def test_no_notes_are_put_on_a_line_whose_rules_would_show_them():
    game = MemoryGame(rules=2)
    joined = game.do("join", name="Brute", side="opposition", notes="Known.")
    game.rules = 3

    game.do("amend", action=joined, set={"refresh": 1})
    with pytest.raises(Refused, match="The players would see"):
        game.do("amend", action=joined, set={"notes": SECRET})


def test_the_form_of_a_plan_says_that_its_name_will_show(app, game):
    address = app.url_map.bind("").build("plan_parts.heading", {"campaign": game.id})

    assert "The players see it once the fight starts." in Browser(app, GM_TOKEN).open(address).text


BLOCK = f"Warden Voss\nAspects: Took the Bribe; Really {SECRET} in disguise\nSkills: Shoot +3\nTwist: {SECRET} lied\n"


def test_a_pasted_foe_s_sheet_is_hidden_and_one_tap_shows_an_aspect_or_all_of_it(app, game, player, keeps_it):
    gm = Browser(app, GM_TOKEN)
    gm.open(f"/c/{game.id}")
    preview = gm.post(f"/c/{game.id}/characters", {"pasted": BLOCK})
    preview.submit(preview.forms[-1], add="yes", **{"side-1": "opposition"})

    def tap(field):
        taps = map(json.loads, gm.open(f"/c/{game.id}").taps)
        game.send(next(each for each in taps if each["do"] == "reveal" and field in each))
        return game.state(player[0])["fighters"]["Warden Voss"]["aspects"]

    assert tap("aspect") == ["Took the Bribe"]
    keeps_it()
    assert len(tap("sheet")) == 2


@pytest.mark.parametrize(
    ("file", "mend", "hidden"),
    [
        ("Name,Side\nVoss,opposition\n", {}, True),
        ("Name,Side\nVoss,players\n", {}, False),
        ("Name,Side\nVoss,opposition\n", {"sheet_hidden": False}, False),
        ("Name,Side,Sheet hidden\nVoss,opposition,no\n", {}, False),
        ("Name,Side,Sheet hidden\nVoss,opposition,yes\n", {"sheet_hidden": False}, True),
        ('{"do": "join", "name": "Voss", "side": "opposition"}', {}, True),
        ('{"do": "join", "name": "Voss", "side": "opposition", "sheet_hidden": false}', {}, False),
    ],
)
def test_an_imported_foe_s_sheet_is_hidden_unless_the_file_or_the_gm_says_otherwise(client, game, file, mend, hidden):
    client.post(f"/api/campaigns/{game.id}/characters", data=file, query_string={"mends": json.dumps([mend])})

    assert game.view.state.sheet_hidden(id_of(game, "Voss")) == hidden


@pytest.mark.parametrize(
    "then",
    [
        [command("undo")],
        [command("edit", fighter="Brute", set={"aspects": [SECRET]})],
        [command("reveal", sheet="Brute"), command("hide", sheet="Brute")],
        [command("hide", aspect="All Muscle")],
    ],
)
def test_an_aspect_that_was_shown_apart_from_its_sheet_is_covered_again(game, player, then):
    game.send([command("hide", sheet="Brute")])
    game.do("reveal", aspect="All Muscle")
    assert game.state(player[0])["fighters"]["Brute"]["aspects"] == ["All Muscle"]

    for each in then:
        game.send(each)

    assert (game.state(player[0])["fighters"]["Brute"]["aspects"], SECRET in seen(game, player)) == ([], False)


@pytest.mark.parametrize("undone_first", [False, True])
def test_undo_and_hide_takes_a_foe_off_the_players_screens(app, game, player, keeps_it, undone_first):
    gm = Browser(app, GM_TOKEN)
    game.do("join", name=f"Duke {SECRET}", side="opposition", aspects=[f"{SECRET} Born"])
    if undone_first:
        game.do("undo")
    assert SECRET in Browser(app, player[1]).open(f"/c/{game.id}").text
    page = gm.open(f"/c/{game.id}")

    gm.post(f"/c/{game.id}/send", {"request": next(each for each in page.taps if '"hide' in each)})

    assert ("Hide it from the players" if undone_first else "Undo and hide") in page.text
    assert list(game.state()["fighters"]) == ["Kat", "Brute"]
    keeps_it()


def test_only_the_gm_hides_what_is_undone_and_only_if_it_brought_something_in(client, game, player):
    note = game.do("narrate", seat=player[0], text="Rain.")

    def status(sent, token=GM_TOKEN):
        return client.post(f"/api/campaigns/{game.id}/commands", json=sent, headers=bearer(token)).status_code

    assert (status(command("undo", hide=True), player[1]), status(command("hide_undone", action=note))) == (403, 422)
    game.do("next_turn")
    assert (status(command("undo", hide=True)), game.state()["encounter"]["turn"]) == (422, "Brute")


def test_a_recap_from_the_tv_s_window_links_to_the_tv_s_view(app, game, player):
    game.hit("Brute", 6, by="Kat", taken_out=True)
    game.do("close")
    gm = Browser(app, GM_TOKEN)
    page = gm.open(f"/c/{game.id}/recap?screen=tv")
    files = [gm.open(link) for link in page.links if "/api/" in link and "recap" in link]

    links = [link for each in (page, *files) for link in re.findall(r"/replay/a\d+\?[^\s\"')<>]*", each.text)]

    assert len(links) > 3 and all("screen=tv" in each for each in links)


def test_a_foe_who_was_renamed_unseen_has_no_new_name_for_the_players(game, player):
    game.do("join", name=SECRET, side="opposition", hidden=True)
    game.do("edit", fighter=SECRET, set={"name": "The Mask"})
    game.do("reveal", fighter="The Mask")
    game.do("edit", fighter="Brute", set={"name": "Ogre"})

    def renamed(seat):
        return [each for each in game.lines(seat) if "new name" in each]

    assert (renamed(player[0]), len(renamed("gm"))) == (["Ogre has a new name."], 2)


def test_a_refusal_never_quotes_an_id(game, player):
    brute, aspect = id_of(game, "Brute"), list(game.view.state.aspects)[-1]
    game.do("hide", fighter="Brute")
    stale = [
        command("attack", by="Kat", target=brute, skill="Fight"),
        command("move", by="Kat", zone="z:94"),
        command("hand_over", by="Kat", to="Kat", aspect=aspect),
    ]

    for each in stale:
        with pytest.raises(Refused, match=r"^That \w+ is no longer (here|in play)\.$"):
            game.send(each, player[0])
