"""The sample campaign's story: one fight that is over, and one that waits on a choice."""

from commands.demo.cast import (
    CAPTAIN,
    DECKHANDS,
    DRONES,
    GUARDS,
    HUNTER,
    JUNO,
    KAT,
    LANCER,
    OX,
    SABOTEUR,
    TOLL,
    VOSS,
    WREN,
)
from commands.demo.shorthand import DemoGame, command, invoke
from events import ids
from events.ids import ActionId

CRANE = "Cargo Crane Swinging Loose"


def _ambush(game: DemoGame) -> None:
    for sheet in (KAT, JUNO, OX):
        game.do("join", **sheet)
    game.do("open", name="Ambush at Dock 7")
    game.do("join", **GUARDS)
    game.do("join", **VOSS)
    game.do("reorder", order=["Kat", "Juno", "Warden Voss"])
    game.say(
        "The crew is forty paces from the ship, with the stolen reactor core on a trolley, when the lights go out."
    )
    game.attack("Kat", "Dock Guards", "Shoot +0-0 Athletics +00+")
    game.absorb()
    game.next()
    game.do("create_advantage", by="Juno", skill="Systems", difficulty=2, aspect=CRANE, dice="+000")
    game.next()
    game.attack("Warden Voss", "Juno", "Shoot +0+- Athletics 0-00 -")
    game.absorb(shield="Emitter Burned Out")
    game.do("reveal", fighter="Warden Voss")
    game.say("The shot came from the gantry. The warden who took their bribe this morning steps into the light.")
    game.next()
    game.attack("Dock Guards", "Kat", "Shoot +0+0 Athletics 000- +0")
    game.absorb()
    game.next()
    game.do("full_defense", by="Ox")
    game.do("undo")
    game.attack("Ox", "Dock Guards", "Fight --0- Athletics ++00")
    game.next()


def _pinned_down(game: DemoGame) -> None:
    game.recharge("Kat")
    misread = game.attack("Kat", "Warden Voss", "Shoot +000 Athletics +000 00")
    game.absorb()
    game.next()
    seat = ids.seat(ActionId(game.do("assign_seat", fighters=["Kat"])))
    flag = game.send(command("dispute", action=misread, text="I think one of those dice was a plus."), seat)
    answers = {flag: "You are right."}
    game.do("amend", action=misread, set={"dice": "+0"}, reason="One damage die was misread.", answers=answers)
    game.do("revoke_seat", seat=seat)  # so that Kat is free to be picked
    game.do("repair_shield", by="Juno", tagged=True, dice="--0-", hold=True)
    game.send(invoke("Juno", "I Can Fix It While It’s on Fire"))
    game.do("resolve")
    game.next()
    game.do("compel", fighter="Kat", aspect="Too Proud to Duck", text="Kat stays in the open to line up another shot.")
    game.attack("Warden Voss", "Kat", "Shoot ++0+ Athletics 0-00 +0")
    game.absorb(moderate="Scorched Ribs")
    game.next()
    game.attack("Dock Guards", "Kat", "Shoot +0+0 Athletics -000 ++")
    game.absorb()
    game.next()
    game.attack("Ox", "Dock Guards", "Fight 0+-0 Athletics +00+")
    game.absorb()
    game.next()


def _rally(game: DemoGame) -> None:
    game.say("Voss drops from the gantry and stands between the crew and their ship.")
    game.recharge("Kat", "+0+0")
    game.next()
    game.recharge("Juno")
    game.attack("Juno", "Warden Voss", "Shoot ++++ Athletics 0+00 +0+")
    game.absorb()
    for _ in range(2):
        game.do("hand_over", by="Juno", to="Ox", aspect=CRANE)
    game.next()
    game.attack("Warden Voss", "Ox", "Shoot 0+00 Athletics 00+0 --00")
    game.next()
    game.attack("Ox", "Warden Voss", "Fight -000 Fight +000 ++0", invoke("Ox", CRANE), invoke("Ox", CRANE))
    game.absorb(armor="Split Breastplate")
    game.next()


def _last_stand(game: DemoGame) -> None:
    game.attack("Kat", "Warden Voss", "Shoot +0+0 Athletics 0+-0 +00")
    game.absorb()
    game.next()
    game.do("overcome", by="Juno", skill="Systems", difficulty=3, goal="Open the ship’s cargo ramp", dice="0+-0")
    game.next()
    game.attack(
        "Warden Voss",
        "Kat",
        "Shoot 0+-0 Athletics --0-",
        invoke("Warden Voss", "Scorched Ribs"),
        invoke("Kat", "Never Where You Aimed", effect="reroll", dice="++0+"),
        invoke("Kat", "Last Scout of the Ninth Fleet"),
    )
    game.next()
    game.attack("Ox", "Warden Voss", "Fight ++00 Fight 0-00 +0+", invoke("Ox", "Split Breastplate"))
    game.absorb(severe="Shattered Lance Arm")
    game.do("concede", by="Warden Voss", terms="The crew keeps the core, and Voss keeps the bribe.")
    game.say("Voss kicks the lance away and opens the bay doors. “I never saw you. You never saw me.”")
    game.do("close", summary="They got the core aboard, and made an enemy who knows their ship.")


def _stowaway(game: DemoGame) -> None:
    game.do("open", name="Something in the Hold")
    game.do("map_zone", name="Cargo Hold")
    game.do("map_zone", name="Catwalk", neighbours=["Cargo Hold"])
    game.do("map_zone", name="Engine Room", neighbours=["Cargo Hold"])
    game.do("join", **HUNTER)
    game.do("join", **DRONES)
    game.do("reorder", order=["Kat", "Juno", "The Stowaway"])
    places = {"Kat": "Catwalk", "Juno": "Engine Room", "Ox": "Cargo Hold"}
    for fighter, zone in (places | dict.fromkeys(["The Stowaway", "Scrap Drones"], "Cargo Hold")).items():
        game.do("move", by=fighter, zone=zone)
    game.do("add_aspect", name="Flickering Gravity", on="Cargo Hold")
    game.do("add_aspect", name="The Core Is Waking Up", hidden=True)
    game.say("Six hours out, the crate around the reactor core unfolds its legs.")
    # The server rolls this one: nothing later depends on it, and it gives the dice audit something to check.
    game.do("roll", by="Kat", skill="Notice", goal="Count the shapes in the dark")
    game.attack("Kat", "Scrap Drones", "Shoot 0+-0 Athletics +00+")
    game.absorb()
    game.next()
    game.do("create_advantage", by="Juno", skill="Systems", difficulty=2, aspect="Floodlights On", dice="0-00")
    game.next()
    game.attack("The Stowaway", "Ox", "Fight +0+0 Fight 0-00 +0+-")
    game.absorb()
    game.next()
    game.attack("Scrap Drones", "Juno", "Shoot +000 Athletics 0+-0 0")
    game.absorb()
    game.next()
    game.attack("Ox", "The Stowaway", "Fight +000 Athletics 0+-0 +0")
    game.absorb(mild="Bent Foreleg")
    game.next()
    game.recharge("Juno")
    game.do("move", by="The Stowaway", zone="Catwalk")
    game.attack("Kat", "The Stowaway", "Shoot 0-00 Athletics +000")
    game.next()
    game.do("full_defense", by="Juno")
    game.next()


def _boarders(game: DemoGame) -> None:
    game.say("Grapples ring on the hull. Somebody else has heard about the core.")
    game.do("map_zone", name="Airlock", neighbours=["Catwalk", "Engine Room"])
    game.do("add_countdown", name="The hull gives way", boxes=4, each_exchange=True)
    for sheet in (WREN, DECKHANDS, SABOTEUR):
        game.do("join", **sheet, zone="Engine Room")
    for sheet in (CAPTAIN, LANCER, LANCER, LANCER):
        game.do("join", **sheet, zone="Airlock")
    game.do("prepare", **TOLL)
    game.attack("The Stowaway", "Kat", "Fight +0+0 Athletics 0-00 0-")


SCENES = (_ambush, _pinned_down, _rally, _last_stand, _stowaway, _boarders)
