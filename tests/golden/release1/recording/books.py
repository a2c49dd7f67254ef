"""Where release 1 differs from the books. Each assertion is the released outcome, which a mended rule changes."""

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, command


def defending_for_another(game):
    game.open(KAT, REN | {"armor": {"rating": 1}, "shield": "light"}, BRUTE, preset="core")
    game.seat("ren", "Ren")
    game.do("attack", by="Brute", target="Kat", skill="Fight", dice=2)
    game.do("defend", "ren", by="Ren", skill="Athletics", dice=0)
    game.finish()
    assert game["Kat"]["tracks"]["physical"] == "OX"
    both = game.do("attack", by="Brute", target="Kat", also=["Ren"], skill="Fight", dice=2)
    game.do("defend", attack=both, by="Ren", skill="Athletics", dice=0)
    game.do("defend", attack=game.state["pending"][1]["id"], skill="Athletics", dice=0)
    game.finish()
    assert game["Kat"]["tracks"]["physical"] == "XX"
    game.do("overcome", by="Brute", skill="Physique", opponent="Kat", dice=1)
    game.do("defend", by="Ren", skill="Athletics", dice=0)
    game.finish()


def defense_with_style(game):
    game.do("join", **KAT)
    for preset in ("core", "condensed", "accelerated"):
        game.open(BRUTE, name=preset, preset=preset)
        for task in (command("create_advantage", aspect="Off balance"), command("overcome")):
            task |= {"by": "Brute", "skill": "Fight", "opponent": "Kat", "dice": -1}
            game.send([task, command("defend", skill="Athletics", dice=2), command("resolve")])
        assert game["Kat"]["boosts"] == 0
        game.do("close")


def mob_teamwork(game):
    mob = {"side": "opposition", "mob": {"size": 4, "quality": "fair"}}
    game.open(KAT | {"skills": {"Notice": 3}}, REN, mob | {"name": "Hounds", "skills": {"Notice": 1}})
    game.do("join", name="Rats", **mob)
    game.do("edit", fighter="Rats", set={"skills": {"Notice": 2}})
    assert game.state["encounter"]["order"] == ["Kat", "Rats", "Hounds", "Ren"]
    game.do("next_turn")
    game.do("close")
    game.open(name="Again", with_=["Kat", "Hounds"])
    assert game.turn == (1, "Kat")


def gm_pool(game):
    game.open(KAT, {"name": "Militia", "side": "players", "mob": {"size": 2, "quality": "good"}})
    game.do("join", **BRUTE, refresh=2)
    assert (game.state["gm_fate_points"], game["Militia"]["fate_points"], game["Brute"]["fate_points"]) == (2, 3, 2)
    game.do("fate_point", fighter="Militia", change=-1)
    game.do("concede", by="Militia")
    game.do("close")
    game.do("set_points", fighter="Militia", points=0)
    game.do("new_session")
    game.open(name="Again")
    assert (game.state["gm_fate_points"], game["Militia"]["fate_points"]) == (2, 3)


def accelerated_helping(game):
    """The help that release 1 refuses leaves no record, so the nearest is a correction that had to drop it."""
    _, _, ren = game.open(KAT, REN | {"skills": {"Quick": 1}}, preset="accelerated")
    game.do("overcome", by="Kat", skill="Quick", helpers=["Ren"], difficulty=1, dice=0)
    game.force("amend", action=ren, set={"skills": {"Clever": 1}})


def accelerated_recovery(game):
    game.open(KAT, REN, BRUTE, preset="accelerated")
    game.wound("Kat", mild="Winded", moderate="Limping", severe="Gored")
    game.wound("Ren", mild="Dazed")
    game.do("close")
    game.do("treat", by="Kat", fighter="Ren", slot="mild", skill="Careful", dice=2)
    for passing in ("new_scene", "new_scene", "new_session", "new_session"):
        game.do(passing)
    game.do("milestone", size="significant")
    game.do("milestone", size="major")
    assert sum(map(bool, game["Kat"]["consequences"].values())) == 3


def condensed_recovery(game):
    game.open(KAT, REN, BRUTE, preset="condensed")
    for patient, size in (("Kat", "major"), ("Ren", "significant")):
        game.wound(patient, moderate="Limping", severe="Gored")
        for slot in ("moderate", "severe"):
            game.do("treat", by="Brute", fighter=patient, slot=slot, skill="Lore", bonus=6, dice=0)
        game.do("milestone", size=size)
        assert sum(map(bool, game[patient]["consequences"].values())) == 2


def recovery_across_presets(game):
    game.open(KAT, REN, BRUTE, preset="condensed")
    game.wound("Kat", moderate="Limping")
    game.do("close")
    game.open(BRUTE, name="Quick", preset="accelerated")
    game.wound("Ren", moderate="Cut")
    game.do("close")
    game.open(name="Slow", preset="core")
    game.do("treat", by="Ren", fighter="Kat", slot="moderate", skill="Lore", dice=4)
    game.do("milestone", size="major")
    assert game["Kat"]["consequences"]["moderate"]
    game.do("new_session")
    game.do("new_session")
    assert game["Ren"]["consequences"]["moderate"]


def extreme_consequence(game):
    game.open(KAT | {"aspects": ["Scout", "Owes the Warden"]}, BRUTE, preset="core")
    game.wound("Kat", extreme="One arm")
    game.do("close")
    game.do("milestone", size="major")
    assert (game["Kat"]["aspects"], game["Kat"]["consequences"]["extreme"]) == (["Scout", "Owes the Warden"], None)


def accelerated_mental_harm(game):
    game.open(KAT | {"armor": {"class": "light"}}, BRUTE, preset="accelerated")
    game.hit("Kat", 3, harm="mental")
    game.hit("Kat", 3, harm="mental")
    game.do("attack", by="Brute", target="Kat", skill="Flashy", harm="mental", bonus=1, dice=4)
    game.do("defend", difficulty=0)
    game.finish()
    assert game["Kat"]["tracks"] == {"physical": "OOXXX"}


LOGS = {
    each.__name__: each
    for each in (
        defending_for_another,
        defense_with_style,
        mob_teamwork,
        gm_pool,
        accelerated_helping,
        accelerated_recovery,
        condensed_recovery,
        recovery_across_presets,
        extreme_consequence,
        accelerated_mental_harm,
    )
}
