"""Seeded random rule sets, with tables and skills of their own."""

from rules.options import PRESETS

SHIELDS = ["light", "medium", "heavy", "mjolnir", "over"]
ARMORS = ["light", "medium", "heavy", "powered"]


def random_options(rng):
    def shield():
        sizes = {"boxes": rng.randint(1, 6), "reach": rng.randint(1, 6), "slot": rng.choice([0, 2, 3])}
        return sizes | {"regenerates": rng.choice([0, 1, 2]), "recharges": rng.random() < 0.8}

    def armor():
        return {"boxes": rng.randint(0, 3), "slot": rng.choice([0, 2, 4]), "recoveries": rng.randint(0, 2)}

    options = {
        "damage": rng.choice(["roll", "higher", "rating", "ceiling"]),
        "stress": rng.choice(["mark_one", "fill", "check_two", "check_two"]),
        "shields": rng.choice(["first", "choice", "spill"]),
        "base_boxes": rng.randint(0, 4),
        "physical_skill": "Athletics",
        "mental_skill": "Notice",
        "turn_skill": "Shoot",
        "skills": ["Fight", "Shoot", "Athletics", "Notice", "Systems", "Piloting"],
    }
    tables = {
        "shield_types": {name: shield() for name in rng.sample(SHIELDS, 3)},
        "armor_classes": {name: armor() for name in rng.sample(ARMORS, 2)},
    }
    return dict(rng.sample(sorted(options.items()), 4)) | tables


def random_rules(rng):
    """Return the fields of a `save_rules`."""
    name = rng.choice(["Ours", "Gritty"])
    return {
        "name": name,
        "preset": rng.choice(list(PRESETS)),
        "options": random_options(rng),
        "usual": rng.random() < 0.5,
    }
