"""An evening of two scenes and two fights. The second fight is still going when the evening ends."""

from tests.support import command


def attack(game, by, target, skill, dice, defense=0, **absorb):
    """Play a whole attack with table dice, and return the id of the action that opened it."""
    opened = game.do("attack", by=by, target=target, skill=skill, dice=dice)
    game.do("defend", usual=True, dice=defense)
    game.do("resolve")
    if game.view.state.open_rolls:
        game.do("absorb", **absorb)
    return opened


def oppose(game, by, opponent, skill, dice, **fields):
    opened = game.do("overcome", by=by, opponent=opponent, skill=skill, dice=dice, **fields)
    game.do("defend", skill="Will", dice=0)
    game.do("resolve")
    return opened


def new_scene(game, name, **fields):
    return game.send([command("close"), command("open", name=name, preset="core", conflict="none", **fields)]).actions[
        1
    ]


def first_evening(game):
    """Return the ids of some of its lines, by a word for each."""
    lines = {}
    game.do("add_aspect", name="The Ring Is Waking", lasting=True)
    skills = {"Shoot": 4, "Rapport": 3, "Athletics": 2, "Notice": 2}
    game.do("join", name="Kat", side="players", skills=skills, aspects=["Last Scout"], shield="light")
    game.do("join", name="Ox", side="players", skills={"Fight": 4, "Physique": 3}, aspects=["Never Leaves Anyone"])

    lines["firefight"] = game.do("open", name="Firefight at the lab", preset="core")
    game.do("join", name="Grunts", side="opposition", skills={"Shoot": 1}, mob={"size": 3, "quality": "average"})
    game.do("join", name="Sergeant Rusk", side="opposition", skills={"Shoot": 3, "Notice": 1})
    game.do("narrate", text="The lab doors blow inward, and Rusk’s squad is waiting.")
    lines["volley"] = attack(game, "Kat", "Grunts", "Shoot", 0)
    game.do("next_turn")
    attack(game, "Sergeant Rusk", "Ox", "Shoot", 2, consequences={"moderate": "Shot in the Thigh"})
    game.do("next_exchange")
    lines["punch"] = attack(game, "Ox", "Sergeant Rusk", "Fight", -2)
    game.do("concede", by="Sergeant Rusk", terms="He runs, and leaves the keycard")

    lines["talk"] = new_scene(game, "The scientist")
    game.do("join", name="Dr. Vale", side="opposition", skills={"Will": 2})
    game.do("narrate", text="Dr. Vale crawls out from under a bench, a drive clutched in her fist.")
    game.do("edit", fighter="Kat", set={"boxes": {"shield": 5}})
    lines["plea"] = oppose(game, "Kat", "Dr. Vale", "Rapport", 1, goal="Get the vault code")
    game.do("compel", fighter="Ox", aspect="Never Leaves Anyone", text="He insists on taking her along")

    lines["chase"] = new_scene(game, "After Rusk")
    game.do("enter", fighter="Sergeant Rusk")
    game.do("start_contest", name="The race to the vault", victories=2)
    oppose(game, "Kat", "Sergeant Rusk", "Athletics", 2, contest="The race to the vault")

    game.do("close")
    lines["vault"] = game.do("open", name="The vault", preset="core")
    game.do("join", name="Sentinel", side="opposition", skills={"Shoot": 4, "Physique": 3})
    lines["shot"] = attack(game, "Kat", "Sentinel", "Shoot", -1)
    game.do("fate_point", fighter="Kat", change=-2)
    game.do("next_exchange")
    lines["cliffhanger"] = game.do("narrate", text="Behind the Sentinel, a hundred more eyes light up.")
    return lines


def second_evening(game):
    game.do("new_session")
    attack(game, "Sentinel", "Kat", "Shoot", 4, consequences={"severe": "Seared Lungs"})
    game.do("next_exchange")
    attack(game, "Ox", "Sentinel", "Fight", 4, taken_out=True)
    game.do("close")
    game.do("milestone", size="significant")
