"""One campaign with every story command, from the GM's seat and the players', and left in the middle of a fight."""

import json

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, SHADE, command

SHEET = {
    "skills": {"Shoot": 4, " Physique ": 2, "Athletics": 1, "Notice": 3, "Systems": 1},
    "aspects": [" Last scout\tof the Ninth ", "Owes the Warden"],
    "hidden_aspects": ["Heir to the gate"],
    "fate_points": 5,
    "refresh": 4,
    "weapons": [{"name": "Rail carbine ", "rating": 2, "piercing": 1}, {"name": "Knife", "rating": 0, "piercing": 0}],
    "armor": {"rating": 1, "hardened": 1, "class": "heavy"},
    "shield": "medium",
    "stunts": [{"name": "Dead Eye", "bonus": 1}, {"name": "Café brawler", "bonus": 2}],
    "tracks": {"Corruption": 3},
    "consequences": {"severe": "Old burn"},
    "marked": {"Corruption": [1]},
}
GUARDS = {"name": "Guard", "side": "opposition", "mob": {"size": 4, "quality": "fair"}, "skills": {"Fight": 1}}


def _gather(game):
    game.do("join", **KAT | SHEET | {"name": "  Kat\n"})
    game.do("join", **REN, skills={"Lore": 3, "Shoot": 1}, armor={}, hidden=False, refresh=None)
    game.seat("kat", "Kat")
    game.seat("spectator")
    game.do("assign_seat", seat=game.seat("ren", name="Sam"), fighters=["ren"], gm=False, name=" Sam ")
    game.do("revoke_seat", seat=game.seat("revoked"))
    options = {"shields": "choice", "blow_through": False, "supplemental_penalty": 2, "shield_skill": " Systems "}
    brute = BRUTE | {"skills": {"Fight": 2, "Physique": 3}, "aspects": ["Slow"], "armor": {"rating": 1}}
    fields = {"preset": "damage-rolls", "conflict": "physical", "options": options, "with_": ["Kat", "Ren"]}
    game.ids["encounter"], *_ = game.open(brute, GUARDS, name=" Dock 7 ", **fields)
    game.do("map_zone", name="Pier")
    game.do("map_zone", name="Hold", neighbours=["pier"])
    game.do("map_zone", name="Roof", neighbours=[])
    game.do("move", "kat", by="KAT", zone="Pier")
    game.do("set_zone", fighter="Brute", zone="Hold", reason="He was below")
    game.do("add_aspect", name="Crates", on="Pier", free_invokes=2, holder="players")
    game.do("add_aspect", "kat", name="Rain ☔")
    game.do("narrate", "kat", text="  Rain.\r\n@everyone *ducks* <b>“low”</b>  ")
    game.do("reorder", order=["Kat", "Brute"])


def _fight(game):
    shot = {"by": "Kat", "target": "Brute", "skill": "shoot", "weapon": "rail carbine", "stunts": ["dead eye"]}
    game.ids["attack"] = game.do("attack", "kat", **shot, helpers=["Ren"], bonus=-1, dice=" - - 0 0 ")
    game.do("defend", attack=game.ids["attack"], skill="Fight", bonus=1, dice="+1")
    game.do("invoke", "kat", by="Kat", aspect="crates", effect="reroll", dice="0000")
    game.do("invoke", "ren", by="Ren", aspect="Slow", effect="+2", for_="Kat")
    game.do("resolve", "kat", boost=True, seen=3, dice="+0-")
    game.do("absorb", consequences={"mild": " Grazed "}, seen=1)
    game.do("next_turn", "kat", seen="Kat")
    steps = [command("defend", skill="Athletics", dice=0), command("resolve", auto=True), command("absorb", auto=True)]
    assert game.send([command("attack", by="Brute", target="Kat", skill="Fight", dice=3), *steps])["stopped"]
    game.do("resolve", dice=0)
    game.do("absorb", "kat", consequences={"armor": "Dented"}, track="physical")
    game.do("recover_armor", "kat", by="Kat")
    game.send([command("hit", target="Kat", damage=3, harm="physical"), command("absorb", track="shield")], "kat")
    game.do("next_turn", to="Guard")
    game.do("full_defense", "ren", by="Ren")
    game.do("next_exchange")
    game.do("recharge", "kat", by="Kat", as_="supplemental")
    game.do(
        "overcome", "kat", by="Kat", skill="Athletics", difficulty=4, goal="Climb", zone="Roof", cost="Seen", dice=0
    )
    game.do("hand_over", "kat", by="Kat", to="Ren", boost=True)
    game.do("hand_over", "kat", by="Kat", to="Ren", aspect="Grazed")
    game.do("create_advantage", "ren", by="Ren", skill="Lore", aspect="Marked", on="Brute", opponent="Brute", dice=0)
    game.do("defend", skill="Will", dice=4)
    game.do("invoke", "ren", by="Ren", boost=True)
    game.do("resolve", "ren")
    game.do("overcome", by="Ren", skill="Will", difficulty=0, hold=True, dice=1)
    game.do("invoke", by="GM", aspect="Rain ☔", for_="difficulty")
    game.do("resolve", cost=" Drops the key ")
    game.wound("Kat", shield="Blown")
    game.do("repair_shield", "kat", by="Kat", tagged=True, dice=2)
    game.do("split_mob", fighter="Guard", size=2)
    game.do("attack", "kat", by="Kat", target="Guard 1", also=["Guard 2"], skill="Shoot", dice=0)
    first, second = (each["id"] for each in game.state["pending"])
    game.do("divide", "kat", attack=first, shares={"Guard 1": 3, "guard 2": 1})
    game.do("cancel", attack=second)
    game.do("defend", difficulty=1)
    game.finish()
    game.do("merge_mobs", fighter="Guard 2", into="Guard 1")
    game.do("compel", fighter="Kat", aspect="Owes the Warden", text="He calls it in.")
    game.do("compel", fighter="Ren", aspect="Rain ☔", accept=False)
    game.do("fate_point", "kat", fighter="Kat", change=-1)
    game.do("fate_point", fighter="GM", change=1)
    for _ in range(11):
        game.do("roll", "kat", by="Kat", skill="Notice", goal=" Keep watch ")


def _rulings_and_rest(game):
    game.do("set_box", fighter="Kat", track="corruption", box=2, marked=True, reason="The whisper")
    game.do("set_slot", fighter="Ren", slot="moderate", name="Sprain")
    game.do("set_slot", fighter="Brute", slot="mild")
    game.do("set_points", fighter="GM", points=4)
    game.do("set_boosts", fighter="Brute", boosts=2)
    game.do("set_invokes", fighter="Kat", aspect="Crates", free_invokes=3)
    game.do("set_mob", fighter="Guard 1", size=5)
    game.do("set_status", fighter="Guard 1", status="taken_out")
    changes = {"skills": {"Lore": 3, " Will": 1}, "aspects": [" Medic "], "armor": {"class": "light"}, "shield": None}
    game.do("edit", fighter="Ren", set=changes | {"weapons": [{"rating": 1, "name": "Sidearm", "piercing": 0}]})
    game.do("remove_aspect", aspect="Marked")
    game.do("remove_zone", zone="Hold")
    game.do("save_foe", fighter="Guard 1")
    game.do("save_foe", fighter="Brute")
    game.do("forget_foe", foe="brute")
    game.do("concede", "ren", by="Ren")
    game.do("leave", fighter="Guard 1")
    game.do("close")
    game.do("treat", "kat", by="Kat", fighter="Ren", slot="moderate", skill="Lore", name="Strapped", dice="++++")
    game.do("retire", fighter="Guard 1")
    game.do("new_scene")
    game.do("milestone", size="minor")
    game.do("new_session")


def _under_way(game):
    game.open(SHADE, name="The gate", preset="armor-and-shields")
    game.post(f"{game.api}/characters?filename=party.csv", data="Name,Side,Fight\nIlse,players,Good\n")
    game.ids["kat"] = game.get("/recap?scope=campaign").json["fighters"][0]["id"]
    game.ids["mob"] = "f:" + game.do("add_foe", foe="Guard")[1:]
    game.do("enter", fighter="Brute")
    game.do("hide", sheet="Brute")
    game.do("give_turn", to="Kat")
    game.ids["aspect"] = "s:" + game.do("add_aspect", name="Mud", hidden=True)[1:]
    game.do("reveal", aspect="Mud")
    game.ids["note"] = game.do("narrate", text="The gate is a fake.", hidden=True)
    game.ids["compel"] = game.do("compel", fighter="Ren", aspect="Mud")
    game.ids["hit"], _ = game.hit("Ren", 3, by="Shade")
    game.do("amend", action=game.ids["hit"], set={"damage": 2}, reason="Misheard")
    game.ids["second_hit"], game.ids["absorb"] = game.hit("Ren", 2, by="Brute")
    game.ids["struck"] = game.do("roll", by="Brute", skill="Will")
    game.do("strike", action=game.ids["struck"])
    game.do("roll", "kat", by="Kat", skill="Will")
    game.do("undo", "kat")
    game.ids["roll"] = game.do("roll", "kat", by="Kat", skill="Will")
    game.do("uphold", dispute=game.do("dispute", "ren", action=game.ids["roll"], text="Twice?"), text="I allowed it.")
    game.ids["dispute"] = game.do("dispute", "kat", action=game.ids["compel"], text="Mud is no trouble.")

    page = f"/c/{game.ids['campaign']}"
    game.post(f"{page}/send", data={"request": json.dumps(command("next_turn", seen="Kat"))})
    game.post(f"{page}/send", "kat", data={"request": json.dumps([command("narrate", text=" Ready. ")])})
    game.post(f"{page}/do/narrate", data={"text": " Thunder. ", "hidden": "on"})
    game.post(f"{page}/do/roll", "kat", data={"by": game.ids["kat"], "skill": "Notice", "dice_faces": "+0-+"})

    game.ids["to_defend"] = game.do("attack", by="Guard", target="Kat", also=["Ren"], skill="Fight")
    game.ids["to_resolve"] = game.do("attack", by="Shade", target="Kat", skill="Shoot", dice=2)
    game.do("defend", "kat", attack=game.ids["to_resolve"], skill="Athletics", dice=0)
    game.ids["to_absorb"] = game.do("hit", target="Kat", damage=5, by="Brute")
    game.do("overcome", "ren", by="Ren", skill="Lore", difficulty=2, hold=True)


def table(game):
    for part in (_gather, _fight, _rulings_and_rest, _under_way):
        part(game)


LOGS = {"table": table}
