"""The sample campaign, played through the same commands as any other. Its dice are typed, so its story is fixed."""

from typing import Any

from commands.library import Library
from commands.request.parsing import parse_request
from commands.write.writer import Writer
from events.store.store import Campaign

NAME = "The Long Haul (demo)"

Order = dict[str, Any]

KAT = {
    "name": "Kat",
    "side": "players",
    "aspects": ["Last Scout of the Ninth Fleet", "Never Where You Aimed", "Too Proud to Duck"],
    "skills": {"Shoot": 4, "Athletics": 3, "Notice": 3, "Systems": 2, "Stealth": 2, "Physique": 1, "Will": 1},
    "weapons": [{"name": "Rail Pistol", "rating": 2, "piercing": 1}],
    "armor": {"rating": 1, "class": "light"},
    "shield": "light",
    "stunts": [{"name": "Called Shot"}],
}
JUNO = {
    "name": "Juno",
    "side": "players",
    "aspects": ["Ship’s Engineer, Unlicensed", "I Can Fix It While It’s on Fire"],
    "skills": {"Systems": 4, "Will": 3, "Lore": 3, "Notice": 2, "Shoot": 2, "Athletics": 2},
    "weapons": [{"name": "Arc Welder", "rating": 1}],
    "armor": {"rating": 1, "class": "medium"},
    "shield": "medium",
}
OX = {
    "name": "Ox",
    "side": "players",
    "aspects": ["Walking Bulkhead", "Nobody Gets Left Behind"],
    "skills": {"Fight": 4, "Physique": 3, "Provoke": 2, "Will": 2, "Athletics": 1, "Systems": 1},
    "weapons": [{"name": "Breaching Maul", "rating": 3}],
    "armor": {"rating": 2, "hardened": 1, "class": "heavy"},
    "shield": "heavy",
}
VOSS = {
    "name": "Warden Voss",
    "side": "opposition",
    "aspects": ["Nothing Leaves My Dock", "Paid by Both Sides"],
    "skills": {"Shoot": 4, "Fight": 3, "Physique": 3, "Athletics": 2, "Will": 2, "Notice": 1},
    "weapons": [{"name": "Plasma Lance", "rating": 3, "piercing": 1}],
    "armor": {"rating": 1, "class": "medium"},
    "shield": "medium",
    "hidden": True,
}
GUARDS = {
    "name": "Dock Guards",
    "side": "opposition",
    "skills": {"Shoot": 1, "Notice": 1},
    "weapons": [{"name": "Carbines", "rating": 1}],
    "mob": {"size": 4, "quality": "fair"},
}
HUNTER = {
    "name": "The Stowaway",
    "side": "opposition",
    "aspects": ["Built to Board Ships"],
    "skills": {"Fight": 4, "Athletics": 3, "Physique": 2, "Notice": 1},
    "weapons": [{"name": "Cutting Claws", "rating": 2, "piercing": 1}],
    "armor": {"rating": 2, "hardened": 1, "class": "light"},
}
DRONES = {
    "name": "Scrap Drones",
    "side": "opposition",
    "skills": {"Shoot": 1, "Notice": 1},
    "weapons": [{"name": "Rivet Guns", "rating": 1}],
    "mob": {"size": 4, "quality": "good"},
}
CRANE = "Cargo Crane Swinging Loose"


def install(library: Library) -> Campaign:
    """Adds the sample campaign, unless it is already there."""
    with library.scripting(NAME) as writer:
        if writer.table.moment.step is None:
            game = _Game(writer)
            for part in (_ambush, _pinned_down, _rally, _last_stand, _stowaway):
                part(game)
        return writer.campaign


def _order(do: str, **fields: Any) -> Order:
    return {"do": do, **fields}


def _invoke(by: str, aspect: str, **fields: Any) -> Order:
    return _order("invoke", by=by, aspect=aspect, **fields)


class _Game:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer

    def send(self, order: Order) -> str:
        answer = self.writer.submit(parse_request(order))
        self.writer.go_on()
        return answer.actions[0]

    def do(self, do: str, **fields: Any) -> str:
        return self.send(_order(do, **fields))

    def say(self, text: str) -> None:
        self.do("narrate", text=text)

    def recharge(self, by: str, dice: str | None = None) -> None:
        self.send({"do": "recharge", "by": by, "as": "action" if dice else "supplemental", "dice": dice})

    def attack(self, by: str, target: str, rolls: str, *invokes: Order) -> str:
        """`rolls` is the skill and its faces, the defense and its faces, and any damage dice. Returns the last step."""
        skill, dice, defense, against, *damage = rolls.split()
        attacker = next(each for each in self.writer.table.state.lineup if each.name == by)
        self.do("attack", by=by, target=target, skill=skill, weapon=attacker.sheet.weapons[0].name, dice=dice)
        self.do("defend", skill=defense, dice=against)
        for invoke in invokes:
            self.send(invoke)
        return self.do("resolve", dice=damage[0] if damage else None)

    def absorb(self, **consequences: str) -> None:
        self.do("absorb", consequences=consequences)

    def next(self) -> None:
        self.do("next_turn")


def _ambush(game: _Game) -> None:
    for sheet in (KAT, JUNO, OX):
        game.do("join", **sheet)
    game.do("open", name="Ambush at Dock 7")
    game.do("join", **GUARDS)
    game.do("join", **VOSS)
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


def _pinned_down(game: _Game) -> None:
    game.recharge("Kat")
    misread = game.attack("Kat", "Warden Voss", "Shoot +000 Athletics +000 00")
    game.absorb()
    game.next()
    game.do("amend", action=misread, set={"dice": "+0"}, reason="One damage die was misread.")
    game.do("repair_shield", by="Juno", tagged=True, dice="--0-", hold=True)
    game.send(_invoke("Juno", "I Can Fix It While It’s on Fire"))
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


def _rally(game: _Game) -> None:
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
    game.attack("Ox", "Warden Voss", "Fight -000 Fight +000 ++0", _invoke("Ox", CRANE), _invoke("Ox", CRANE))
    game.absorb(armor="Split Breastplate")
    game.next()


def _last_stand(game: _Game) -> None:
    game.attack("Kat", "Warden Voss", "Shoot +0+0 Athletics 0+-0 +00")
    game.absorb()
    game.next()
    game.do("overcome", by="Juno", skill="Systems", difficulty=3, goal="Open the ship’s cargo ramp", dice="0+-0")
    game.next()
    game.attack(
        "Warden Voss",
        "Kat",
        "Shoot 0+-0 Athletics --0-",
        _invoke("Warden Voss", "Scorched Ribs"),
        _invoke("Kat", "Never Where You Aimed", effect="reroll", dice="++0+"),
        _invoke("Kat", "Last Scout of the Ninth Fleet"),
    )
    game.next()
    game.attack("Ox", "Warden Voss", "Fight ++00 Fight 0-00 +0+", _invoke("Ox", "Split Breastplate"))
    game.absorb(severe="Shattered Lance Arm")
    game.do("concede", by="Warden Voss")
    game.say("Voss kicks the lance away and opens the bay doors. “I never saw you. You never saw me.”")
    game.do("close")


def _stowaway(game: _Game) -> None:
    game.do("open", name="Something in the Hold")
    game.do("map_zone", name="Cargo Hold")
    game.do("map_zone", name="Catwalk", neighbours=["Cargo Hold"])
    game.do("map_zone", name="Engine Room", neighbours=["Cargo Hold"])
    game.do("join", **HUNTER)
    game.do("join", **DRONES)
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
    game.attack("The Stowaway", "Kat", "Fight +0+0 Athletics 0-00 0-")
