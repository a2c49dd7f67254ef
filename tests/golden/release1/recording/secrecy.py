"""Every sort of secret, the ways in which release 1 gives one away, and seats that change hands."""

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, SHADE, command


def secrets(game):
    brute = BRUTE | {"skills": {"Fight": 2}, "armor": {"rating": 1}, "aspects": ["Big"], "sheet_hidden": True}
    ren = REN | {"aspects": ["Medic"], "hidden_aspects": ["A spy"]}
    game.open(KAT, ren, brute, SHADE | {"weapons": [{"name": "Dart", "rating": 1}]}, preset="core")
    game.seat("kat", "Kat")
    game.seat("spectator")
    for subject in ("sheet", "fighter"):
        game.do("hide", **{subject: "Kat"})
        game.do("roll", "kat", by="Kat", skill="Stealth")
        game.do("reveal", **{subject: "Kat"})
    game.do("add_aspect", name="Trapdoor", hidden=True, free_invokes=1, holder="opposition")
    game.do("narrate", text="The Warden listens.", hidden=True)
    game.do("reveal", note=game.do("narrate", text="A bell rings below.", hidden=True))
    game.do("hide", note=game.do("narrate", text="Said too soon."))
    dart = game.do("attack", by="Shade", target="Kat", skill="Shoot", weapon="Dart", dice=-1)
    game.do("invoke", by="Shade", aspect="Trapdoor")
    game.do("defend", "kat", skill="Athletics", dice=0)
    game.finish()
    game.do("dispute", "kat", action=dart, text="Who was that?")
    game.do("attack", "kat", by="Kat", target="Brute", skill="Fight", dice=2)
    game.do("defend", skill="Athletics", dice=0)
    game.finish()
    game.do("amend", action=game.hit("Shade", 1)[0], set={"damage": 2}, reason="Shade fell further")
    game.do("set_boosts", fighter="Shade", boosts=1, reason="Shade aims")
    game.do("edit", fighter="Brute", set={"skills": {"Fight": 3}})
    game.do("save_foe", fighter="Brute")
    game.do("add_foe", foe="Brute", hidden=True)
    game.do("add_aspect", name="Never was", hidden=True)
    game.do("undo")
    game.do("add_aspect", name="Fog")
    game.do("hide", aspect="Fog")
    game.do("undo")
    game.do("join", name="Mole", side="opposition", hidden=True, hidden_aspects=["Blind"])
    game.do("edit", fighter="Mole", set={"hidden_aspects": ["Half blind"], "aspects": ["Digs"]})
    game.do("reveal", fighter="Mole")
    game.do("reveal", aspect="Half blind")
    game.do("give_turn", to="Shade")
    game.do("attack", by="Shade", target="Ren", skill="Shoot")


def hidden_numbering(game):
    grunt, guard = BRUTE | {"name": "Grunt"}, BRUTE | {"name": "Guard"}
    game.open(KAT, grunt | {"hidden": True}, grunt, guard, guard | {"hidden": True}, guard)
    game.seat("kat", "Kat")
    assert game.get("/state", "kat").json["roster"] == ["Kat", "Grunt 2", "Guard", "Guard 3"]


def zone_of_hidden_fighters(game):
    game.open(KAT, SHADE)
    game.seat("kat", "Kat")
    game.do("map_zone", name="Loft")
    game.do("move", by="Shade", zone="Loft")
    game.do("attack", "kat", by="Kat", zone="Loft", skill="Shoot", dice=1)
    assert not game.get("/state", "kat").json["pending"]
    game.finish()


def elective_past_a_hidden_foe(game):
    game.open(KAT, SHADE, REN, preset="condensed")
    game.seat("kat", "Kat", "Ren")
    game.do("next_turn", "kat", to="Ren")
    game.send(command("next_turn", to="Kat"), "kat", expected=(422,))
    game.do("next_turn", "kat")
    assert game.turn == (1, "Shade")
    game.do("next_turn", to="Kat")
    game.do("next_turn", "kat")
    assert game.turn == (2, "Shade")


def hidden_advantage(game):
    game.open(KAT, BRUTE, SHADE)
    game.seat("kat", "Kat")
    advantage = {"skill": "Stealth", "difficulty": 0}
    game.do("create_advantage", by="Shade", aspect="In the rafters", dice=1, **advantage)
    game.do("create_advantage", by="Brute", aspect="Tripwire", hidden=True, cost="A wire glints", dice=-1, **advantage)
    assert [each["name"] for each in game.get("/state", "kat").json["aspects"]] == ["In the rafters"]


def seats(game):
    game.open(KAT, REN, BRUTE)
    moved, gone = game.seat("kat", "Kat"), game.seat("revoked", "Ren")
    watching = game.seat("spectator")
    game.seat("deputy", gm=True, name="Deputy")
    game.do("roll", "kat", by="Kat", skill="Notice")
    game.do("roll", "revoked", by="Ren", skill="Notice")
    game.do("revoke_seat", "deputy", seat=gone)
    game.do("assign_seat", seat=moved, fighters=["Ren"])
    game.do("roll", "kat", by="Ren", skill="Notice")
    game.do("assign_seat", seat=watching, fighters=["Brute"])
    game.do("roll", "spectator", by="Brute", skill="Notice")
    game.do("assign_seat", seat=watching)
    game.do("join", "deputy", name="Guest", side="players")
    game.seat("guest", "Guest")
    game.do("undo", "deputy")
    game.do("narrate", "guest", text="Where did I go?")


LOGS = {
    each.__name__: each
    for each in (
        secrets,
        hidden_numbering,
        zone_of_hidden_fighters,
        elective_past_a_hidden_foe,
        hidden_advantage,
        seats,
    )
}
