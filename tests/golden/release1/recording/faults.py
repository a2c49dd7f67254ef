"""Where release 1 is simply wrong, or has no limit. Each assertion is the released outcome."""

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, command


def turn_given_away(game):
    game.open(KAT, REN, BRUTE)
    game.do("give_turn", to="Brute")
    game.do("next_turn")
    assert game.turn == (2, "Kat")  # Ren never went
    game.do("next_turn")
    game.do("next_turn")
    game.do("give_turn", to="Kat")
    game.do("next_turn")
    assert game.turn == (2, "Ren")  # and now goes twice


def order_changed(game):
    game.open(KAT, REN, BRUTE)
    game.do("next_turn")
    game.do("reorder", order=["Brute", "Ren", "Kat"])
    game.do("next_turn")
    assert game.turn == (1, "Kat")
    game.do("next_turn")
    assert game.turn == (2, "Brute")


def joiner_takes_the_turn(game):
    game.open(KAT, REN)
    game.do("overcome", by="Kat", skill="Athletics", difficulty=0, dice=1)
    game.do("join", **BRUTE, skills={"Notice": 4})
    assert game.turn == (1, "Brute")
    game.do("next_turn")
    game.do("join", name="Sniper", side="opposition", skills={"Notice": 5})
    game.do("next_turn")
    game.do("next_turn")
    assert game.turn == (2, "Sniper")


def cancelled_recharge(game):
    game.open(KAT | {"shield": "light", "marked": {"shield": [1]}})
    game.do("recharge", by="Kat", as_="action", hold=True)
    game.do("cancel")
    game.send(command("recharge", by="Kat", as_="supplemental"), expected=(422,))


def cancelled_repair(game):
    game.open(KAT | {"shield": "light"}, BRUTE)
    game.wound("Kat", shield="Blown")
    game.do("repair_shield", by="Kat", tagged=True, hold=True, dice=0)
    game.do("cancel")
    game.do("repair_shield", by="Kat", dice=0)
    assert game["Kat"]["consequences"]["shield"] == "Blown"


def reworded_consequence(game):
    game.open(KAT, REN, BRUTE)
    for patient in ("Kat", "Ren"):
        game.wound(patient, mild="Winded")
        game.do("treat", by="Brute", fighter=patient, slot="mild", skill="Lore", dice=2)
    game.do("set_slot", fighter="Kat", slot="mild", name="Short of breath")
    game.do("edit", fighter="Ren", set={"consequences": {"mild": "Wheezing"}})
    assert game["Brute"]["free_invokes"] == {"Short of breath": 1}
    game.do("concede", by="Ren")
    game.do("close")
    game.do("new_scene")
    assert (game["Kat"]["consequences"]["mild"], game["Ren"]["fate_points"]) == ("Short of breath", 4)


def conceding_a_ruling(game):
    game.open(KAT, BRUTE)
    for fighter in ("Kat", "Brute"):
        game.do("set_slot", fighter=fighter, slot="moderate", name="An old wound")
        game.do("concede", by=fighter)
    game.do("close")
    assert game["Kat"]["fate_points"] == 5
    game.open(name="Again")
    assert game.state["gm_fate_points"] == 3


def changing_sides(game):
    game.open(KAT, BRUTE)
    game.do("edit", fighter="Brute", set={"side": "players"})
    assert (game["Brute"]["fate_points"], game.state["gm_fate_points"]) == (0, 1)
    game.do("edit", fighter="Kat", set={"side": "opposition"})
    game.do("close")
    game.do("new_session")


def saved_foe(game):
    game.open(KAT, BRUTE, {"name": "Shade", "side": "opposition", "hidden": True, "hidden_aspects": ["Cursed"]})
    game.seat("kat", "Kat")
    game.wound("Brute", moderate="Limping")
    game.do("save_foe", fighter="Brute")
    game.do("save_foe", fighter="Shade")
    game.do("close")
    game.do("retire", fighter="Shade")
    game.open(name="Again")
    game.do("add_foe", foe="Brute")
    game.do("add_foe", foe="Shade")
    assert game["Brute"]["consequences"]["moderate"] == "Limping"
    assert "Shade" in game.get("/state", "kat").json["fighters"]


def returning_foe(game):
    game.open(KAT, BRUTE | {"skills": {"Fight": 3, "Physique": 3}})
    game.seat("kat", "Kat")
    game.hit("Kat", 1, by="Brute")
    game.do("close")
    game.open(BRUTE | {"skills": {"Notice": 1}, "hidden": True}, name="Again")
    assert game["Brute"]["tracks"]["physical"] == "OO"


def two_aspects_of_one_name(game):
    """The log holds ids, so what differs is only that these names were accepted."""
    game.open(KAT, REN, BRUTE)
    for fighter in ("Ren", "Brute"):
        game.do("add_aspect", name="On fire", on=fighter)
    game.do("create_advantage", by="Kat", skill="Crafts", aspect="On fire", difficulty=0, dice=1)
    game.do("compel", fighter="Kat", aspect="on fire")
    game.do("hide", aspect="On fire")
    game.do("remove_aspect", aspect="On fire")
    assert game.state["aspects"] == [{"name": "On fire", "on": "Brute"}]


def reworded_aspect(game):
    _, kat = game.open(KAT | {"aspects": ["Scout", "Stubborn"]})
    game.do("set_invokes", fighter="Kat", aspect="Scout", free_invokes=2)
    game.do("edit", fighter="Kat", set={"aspects": ["Last scout", "Stubborn"]})
    assert game["Kat"]["free_invokes"] == {}
    game.do("roll", by="Kat", skill="Will", hold=True, dice=0)
    game.do("invoke", by="Kat", aspect="Stubborn")
    game.do("resolve")
    game.force("amend", action=kat, set={"aspects": ["Scout", "Pig-headed"]})


def unreadable_names(game):
    game.open(KAT | {"name": "Kat\u202etak"}, BRUTE | {"name": "\u200b"}, name="\u202e7 kcoD")
    game.do("add_aspect", name="\u200b")
    game.do("map_zone", name="Pier\u202e")
    game.do("narrate", text="\u202e\u200b")
    game.do("edit", fighter="\u200b", set={"skills": {"\u200b": 1}, "aspects": ["\u202eSly"]})
    game.hit("\u200b", 1)


def long_names(game):
    name = "N" * 200
    game.open(BRUTE | {"name": name}, BRUTE | {"name": name})
    assert game.state["roster"] == [f"{name} 1", f"{name} 2"]
    game.do("next_turn")


def many_open_rolls(game):
    crowd = [f"Foe {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    game.open(KAT)
    game.do("map_zone", name="Yard")
    game.send([command("join", name=name, side="opposition", mob={"size": 1, "quality": "average"}) for name in crowd])
    game.send([command("move", by=name, zone="Yard") for name in crowd])
    game.send([command("attack", by="Kat", zone="Yard", skill="Shoot", dice=0)] * 51)
    assert len(game.state["pending"]) == 1020
    game.do("undo")
    game.do("narrate", text="The smoke clears.")


LOGS = {
    each.__name__: each
    for each in (
        turn_given_away,
        order_changed,
        joiner_takes_the_turn,
        cancelled_recharge,
        cancelled_repair,
        reworded_consequence,
        conceding_a_ruling,
        changing_sides,
        saved_foe,
        returning_foe,
        two_aspects_of_one_name,
        reworded_aspect,
        unreadable_names,
        long_names,
        many_open_rolls,
    )
}
