"""Every correction, and those after which release 1 gives another fight than the one that would have been played."""

from tests.golden.release1.recording.campaign import BRUTE, KAT, REN, command

GUARDS = {"name": "Guards", "side": "opposition", "mob": {"size": 3, "quality": "average"}, "skills": {"Fight": 1}}


def _attack(game, by, target, dice, *more):
    steps = [command("defend", skill="Athletics", dice=0), command("resolve"), *more]
    return game.send([command("attack", by=by, target=target, skill="Fight", dice=dice), *steps])["actions"]


def corrections(game):
    opening, kat, _, brute = game.open(KAT | {"skills": {"Physique": 3}}, REN, BRUTE | {"armor": {"rating": 1}})
    first, second = game.hit("Kat", 2), game.hit("Kat", 2)
    game.do("strike", action=first[0], reason=" Never happened ")
    game.do("restore", action=first[0], reason="It did")
    game.do("undo")
    game.do("redo")
    moved = {"action": second[0], "set": {"target": " ren", "by": "Brute", "harm": None}}
    game.do("amend", **moved, patch=game.send(command("amend", **moved, preview=True))["patch"])
    game.do("amend", action=second[0], set={"damage": 4}, replace={second[1]: command("absorb", taken_out=True)})
    game.do("amend", action=second[1], set={"taken_out": False, "consequences": {"moderate": " Cut  deep "}})
    game.do("amend", action=kat, set={"skills": {"Physique": 3, "Fight": 1}, "weapons": [{"name": "Axe", "rating": 1}]})
    game.do("amend", action=opening, set={"options": {"stress": "fill"}, "name": "Dock 8"})
    game.do("insert", after=brute, command=command("roll", by="Ren", skill="Lore", dice=" +0-+ "))
    late = {"after": brute, "command": command("roll", by="Kat", skill="Lore")}
    game.do("add_dice", action=game.conflicts("insert", **late)[0]["action"], count=4, roll="roll", by="Kat")
    game.do("insert", **late, reason="Forgotten")

    attack, defense = game.send(
        [command("attack", by="Kat", target="Brute", skill="Fight", dice=0), command("defend", skill="Will", dice=0)]
    )["actions"]
    game.do("amend", action=attack, set={"dice": "+000", "weapon": "Axe"})
    game.do("strike", action=defense)
    game.do("insert", after=attack, command=command("defend", skill="Athletics"))
    resolve = game.do("resolve", dice="0")
    game.do("absorb")
    game.do("add_dice", action=resolve, count=1, dice="0")
    game.do("amend", action=brute, set={"armor": {"rating": 2}})
    game.do("amend", action=brute, set={"armor": {"rating": 1}})

    kept = game.do("add_aspect", name="Smoke")
    game.do("compel", fighter="Kat", aspect="Smoke")
    game.force("strike", action=kept)
    game.do("next_turn")
    game.do("roll", by="Ren", skill="Notice")
    game.do("rewind", action=resolve, reason="From the top")
    game.do("undo")
    game.do("close")
    game.do("undo")


def second_tries(game):
    game.open(KAT, BRUTE | {"armor": {"rating": 2}})
    game.seat("kat", "Kat")
    for again in ({"same_dice": True}, {}, {"dice": "++++"}):
        game.do("roll", "kat", by="Kat", skill="Notice")
        game.do("undo", "kat")
        game.do("roll", "kat", by="Kat", skill="Lore", **again)
    game.do("undo", "kat", action=game.do("roll", "kat", by="Kat", skill="Will", dice=1))
    game.do("redo", "kat")
    game.do("undo", "kat")
    game.do("roll", "kat", by="Kat", skill="Will", dice=1)
    attack = command("attack", by="Kat", target="Brute", skill="Fight", dice=1)
    game.send([attack, command("defend", difficulty=0), command("resolve")])
    game.do("undo")
    game.send([attack | {"bonus": 1}, command("defend", difficulty=0), command("resolve", same_dice=True)])
    game.finish()


def unmarked_second_try(game):
    game.open(KAT, BRUTE)
    game.do("attack", by="Kat", target="Brute", skill="Fight")
    game.do("undo")
    game.do("next_exchange")
    game.do("undo")
    game.do("attack", by="Kat", target="Brute", skill="Fight")
    assert "dice.retried" not in game.get("/log").text


def hit_left_open(game):
    game.open(KAT | {"aspects": ["Scout"], "skills": {"Physique": 3}}, GUARDS, preset="core")
    _, defense, last = _attack(game, "Kat", "Guards", -1)
    _attack(game, "Guards", "Kat", 0, command("absorb"))
    game.do("insert", after=defense, command=command("invoke", by="Kat", aspect="Scout"))
    game.do("insert", after=last, command=command("attack", by="Kat", target="Guards", skill="Fight", dice=1))
    assert [each["stage"] for each in game.state["pending"]] == ["absorb", "defend"]
    game.finish()
    game.do("close")
    game.force("insert", after=last, command=command("hit", target="Kat", damage=1))


def hit_made_smaller(game):
    game.open(KAT, REN, BRUTE, preset="core")
    missed = _attack(game, "Brute", "Ren", 1, command("absorb"))[0]
    wounding = _attack(game, "Brute", "Kat", 4, command("absorb", consequences={"mild": "Winded"}))[0]
    felling = _attack(game, "Kat", "Brute", 4, command("absorb", taken_out=True))[0]
    game.force("amend", action=missed, set={"dice": -1})
    game.do("amend", action=wounding, set={"dice": 2})
    game.do("amend", action=felling, set={"dice": 1})
    assert (game["Kat"]["consequences"]["mild"], game["Brute"]["status"]) == ("Winded", "taken_out")


def turns_shifted(game):
    game.open(KAT, BRUTE, REN)
    _, absorb = game.hit("Brute", 1)
    for _ in range(5):
        game.do("next_turn")
    assert game.turn == (2, "Ren")
    game.do("amend", action=absorb, set={"taken_out": True})
    assert game.turn == (3, "Ren")


def disputes(game):
    game.open(KAT | {"skills": {"Physique": 3}}, BRUTE, preset="core")
    game.seat("kat", "Kat")
    game.seat("spectator")
    unrelated = game.hit("Kat", 2)[0]
    rolled_up = _attack(game, "Brute", "Kat", 2, command("absorb"))[0]
    game.do("dispute", "kat", action=rolled_up, text="Was that really +2?")
    game.do("strike", action=unrelated)
    mended = game.do("roll", by="Brute", skill="Notice", dice=3)
    game.do("dispute", "kat", action=mended, text="It showed 2.")
    game.do("amend", action=mended, set={"dice": 2}, reason="So it did")
    game.do("undo")
    assert [each["verdict"] for each in game.get("/disputes").json["disputes"]] == ["corrected"] * 2
    flag = game.do("dispute", "kat", action=game.do("roll", by="Brute", skill="Will"), text="  Again?\r\n")
    game.do("undo")
    game.do("uphold", dispute=flag, text="It stands. ")
    game.do("close")
    game.open(name="Later")
    game.do("uphold", dispute=game.do("dispute", "kat", action=mended, text="Sealed, but wrong."))
    game.do("dispute", "kat", action=rolled_up, text="Still waiting.")


LOGS = {
    each.__name__: each
    for each in (
        corrections,
        second_tries,
        unmarked_second_try,
        hit_left_open,
        hit_made_smaller,
        turns_shifted,
        disputes,
    )
}
