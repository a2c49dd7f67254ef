from selenium.webdriver import Keys

from tests.other_browsers.window import PHONE
from tests.support import big_fight
from web.sharing.replay_file import replay_file


def row(name):
    return f'//article[@data-fighter="{name}"]'


def test_a_new_gm_types_straight_into_each_dialog_and_makes_an_attack(window, game):
    window.open(f"/c/{game.id}")
    window.tap("Open an encounter")
    window.has_focus("[name=name]")
    window.type("Dock 7", Keys.ENTER)
    window.shows("h1", "Dock 7")
    for button, name in (("Add a player character", "Kat Ryder"), ("Add a foe", "Big Brute")):
        window.tap(button)
        window.has_focus("[name=name]")
        window.type(name, Keys.ENTER)
        window.shows("#fighters", name)

    window.tap("Attack", row("Kat Ryder"))
    window.tap("Roll it all")

    window.shows("#lines", "Kat Ryder attacks Big Brute")
    assert game.state()["encounter"]["name"] == "Dock 7"


def test_text_goes_to_its_field_and_escape_gives_the_focus_back(window, game):
    game.duel().do("hit", target="Kat", damage=6)
    window.open(f"/c/{game.id}")
    window.type("Gut wound", Keys.ENTER)
    window.shows("#fighters", "Gut wound")

    window.tap("+ Aspect")
    window.has_focus("dialog [name=name]")
    window.type(Keys.ESCAPE)
    window.until(lambda: not window.has_dialog(), "it stayed open")
    window.has_focus("[data-dialog*=add_aspect]")
    window.type(Keys.ENTER)
    window.has_focus("dialog [name=name]")
    window.type("under a red sun", Keys.ENTER)

    window.shows("#scenery", "under a red sun")
    assert game["Kat"]["consequences"]["mild"] == "Gut wound"


def test_a_phone_follows_the_table_and_defends(window, game):
    big_fight(game).do("cancel")
    window.open(f"/c/{game.id}", game.seat("Kat")[1], PHONE)

    game.do("attack", by="Lancer Recruit", target="Kat", skill="Fight", dice=-4)
    window.shows("#stage", "Lancer Recruit attacks Kat")
    assert window.overflow()[0] is False
    window.tap("+2", '//*[@id="stage"]')
    window.shows("#stage", "Fails by 6")
    window.tap("Scene")
    window.tap("Move Kat")
    window.tap("Gantry")

    window.shows("#lines", "Kat moves to Gantry")


def test_the_big_fight_fits_the_laptop_and_an_attack_is_corrected(window, game):
    big_fight(game).do("cancel")
    game.do("attack", by="Lancer Recruit", target="Juno", skill="Fight", dice=-4)
    game.send([{"do": "defend", "skill": "Athletics", "dice": 2}, {"do": "resolve"}])
    window.open(f"/c/{game.id}")
    assert window.overflow() == [False, False]

    window.tap("Fix")
    window.tap("Wren")
    window.tap("Preview")
    window.tap("Confirm")

    window.shows("#lines", "Lancer Recruit misses Wren")


def test_a_plan_is_changed_rehearsed_and_started(window, game):
    game.duel().do("prepare", name="Ambush", foes=[{"name": "Lancer"}])
    window.open(f"/c/{game.id}/prepare/plan?prepared=Ambush")
    window.tap("Add a zone")
    window.has_focus("[name=name]")
    window.type("Gate", Keys.ENTER)
    window.shows("#plan", "Here: the party")

    window.tap("Rehearse")
    window.shows("main", "How everyone plays")
    window.tap("Rehearse")
    window.shows("#wins", "Damage rolls")
    window.tap("Back to the plan")
    window.tap("Start")
    window.tap("Close that, and start")

    window.shows("#fighters", "Lancer")


def test_a_replay_file_plays_from_the_disk(window, game, tmp_path):
    (file := tmp_path / "fight.html").write_text(replay_file(big_fight(game).view).html, encoding="utf-8")
    window.driver.set_window_size(*PHONE)
    window.driver.get(file.as_uri())

    window.tap("Next exchange")

    window.shows("#place", "Exchange 2")
    window.shows("#fighters", "Scorched Ribs")
    assert window.overflow()[0] is False
