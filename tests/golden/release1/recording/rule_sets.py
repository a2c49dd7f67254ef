"""Every preset, and every value of every option where it makes a difference."""

from functools import partial

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, command


def skirmish(game, preset):
    skills = {"Fight": 3, "Athletics": 1, "Physique": 3, "Will": 1, "Notice": 2, "Quick": 2, "Forceful": 1}
    kat = KAT | {"skills": skills, "aspects": ["Scout"], "weapons": [{"name": "Pike", "rating": 2, "piercing": 1}]}
    brute = BRUTE | {"skills": {"Fight": 2, "Physique": 5}, "armor": {"rating": 2, "hardened": 1, "class": "medium"}}
    guards = {"name": "Guards", "side": "opposition", "mob": {"size": 3, "quality": "fair"}, "skills": {"Fight": 1}}
    game.do("join", **kat, shield="light")
    game.open(REN | {"skills": {"Fight": 1, "Will": 5, "Careful": 3}}, brute, guards, preset=preset)
    game.do("attack", by="Kat", target="Brute", skill="Fight", weapon="Pike", helpers=["Ren"], dice="+0-+")
    game.do("defend", skill="Fight", dice=0)
    game.do("resolve", boost=True)
    game.finish()
    game.do("next_turn")
    game.do("attack", by="Ren", target="Guards", skill="Fight", helpers=["Kat"], dice=2)
    game.do("defend", skill="Athletics", dice="0000")
    game.finish()
    game.hit("Kat", 2, by="Brute")
    game.do("next_exchange")
    game.do("attack", by="Brute", target="Kat", skill="Fight")
    game.finish()
    game.do("close")
    game.open(name="Parley", preset=preset, conflict="mental", with_=["Kat", "Ren", "Brute"])
    game.do("attack", by="Brute", target="Ren", skill="Provoke", dice=2)
    game.do("defend", difficulty=0)
    game.finish()
    game.do("close")


def damage_options(game):
    game.do("join", **KAT, weapons=[{"name": "Pike", "rating": 1}])
    game.do("join", **BRUTE, skills={"Physique": 3}, armor={"rating": 2, "class": "heavy"})
    forces = {
        "blow_through": 7,
        "not_a_scratch": 1,
        "half_force_piercing": 4,
        "half_toughness_hardened": 3,
        "needs_static_force": 3,
    }
    bouts = [({name: True}, force) for name, force in forces.items()]
    bouts += [(dict.fromkeys(forces, True), 5), ({"damage": "higher"}, 3), ({"damage": "rating"}, 3)]
    for options, force in bouts:
        game.open(name=" ".join(options), options=options, with_=["Kat", "Brute"])
        attack = command("attack", by="Kat", target="Brute", skill="Fight", weapon="Pike", bonus=force - 1, dice=0)
        game.send([attack, command("defend", difficulty=0)])
        game.finish()
        game.do("close")


def track_options(game):
    game.do("join", **KAT, skills={"Physique": 3}, shield="medium")
    bouts = [
        ({"stress": "fill"}, 3, {}, {"shield": "XXXO"}),
        ({"stress": "points"}, 3, {}, {"physical": "XXXOOO"}),
        ({"shields": "choice"}, 2, {"track": "physical"}, {"physical": "OXOO"}),
        ({"shields": "spill"}, 6, {}, {"shield": "OOOX", "physical": "OXOO"}),
    ]
    for options, damage, way, tracks in bouts:
        game.open(name=" ".join(options.values()), options=options)
        game.send([command("hit", target="Kat", damage=damage), command("absorb", **way)])
        assert game["Kat"]["tracks"].items() >= tracks.items()
        game.do("close")
    game.open(REN, BRUTE, options={"turn_order": "elective"})
    game.do("next_turn", to="Brute")
    game.do("next_turn")
    game.do("next_turn", to="Ren")
    assert game.turn == (2, "Ren")


def recharge_options(game):
    game.do("join", **KAT, skills={"Crafts": 2}, shield="medium")
    for penalty in range(5):
        game.open(name=f"Penalty {penalty}", options={"supplemental_penalty": penalty})
        game.hit("Kat", 1)
        game.do("next_exchange")
        game.do("recharge", by="Kat", as_="supplemental")
        game.do("overcome", by="Kat", skill="Crafts", difficulty=0, dice=0)
        game.do("close")
    game.open(name="Short reach", options={"recharge_reach": "one_lower"})
    game.hit("Kat", 1)
    game.do("next_exchange")
    game.do("recharge", by="Kat", as_="action", dice=0)
    assert game["Kat"]["tracks"]["shield"] == "XOOO"
    game.do("close")
    game.open(BRUTE, name="Own turn", options={"recharge_window": "since_last_turn", "shield_skill": "Crafts"})
    game.hit("Kat", 1)
    game.hit("Kat", 4)
    game.do("next_turn")
    game.do("recharge", by="Kat", as_="action", dice=0)
    assert game["Kat"]["tracks"]["shield"] == "OOOO"


PRESETS = ("damage-rolls", "armor-and-shields", "core", "condensed", "accelerated")
LOGS = {f"preset_{name.replace('-', '_')}": partial(skirmish, preset=name) for name in PRESETS} | {
    each.__name__: each for each in (damage_options, track_options, recharge_options)
}
