"""The sample campaign's sheets, and its plan."""

KAT = {
    "name": "Kat",
    "side": "players",
    "aspects": ["Last Scout of the Ninth Fleet", "Never Where You Aimed", "Too Proud to Duck"],
    "skills": {"Shoot": 4, "Athletics": 3, "Notice": 3, "Systems": 2, "Stealth": 2, "Physique": 1, "Will": 1},
    "weapons": [{"name": "Rail Pistol", "rating": 2, "piercing": 1}],
    "armor": {"rating": 1, "class": "light"},
    "shield": "light",
    "stunts": [
        {
            "name": "Called Shot",
            "skill": "Shoot",
            "actions": ["attack"],
            "uses": 1,
            "per": "encounter",
            "text": "When she has had time to aim.",
        }
    ],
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
WREN = {
    "name": "Wren",
    "side": "players",
    "aspects": ["Medic Under Protest", "Counts Every Casualty"],
    "skills": {"Lore": 4, "Shoot": 3, "Empathy": 3, "Will": 2, "Athletics": 1},
    "weapons": [{"name": "Sidearm", "rating": 1, "skill": "Shoot"}],
    "shield": "medium",
}
DECKHANDS = {"name": "Deckhands", "side": "players", "skills": {"Fight": 1}, "mob": {"size": 2, "quality": "fair"}}
LANCER = {
    "name": "Lancer",
    "side": "opposition",
    "skills": {"Fight": 3, "Athletics": 2, "Physique": 1},
    "weapons": [{"name": "Pike", "rating": 2, "skill": "Fight"}],
    "shield": "light",
}
CAPTAIN = {
    "name": "Captain Ilse Marrow",
    "side": "opposition",
    "aspects": ["Salvage Rights Are Whatever I Say"],
    "skills": {"Shoot": 4, "Provoke": 3, "Athletics": 2, "Will": 2},
    "weapons": [{"name": "Boarding Gun", "rating": 2, "skill": "Shoot"}],
    "armor": {"rating": 1, "class": "light"},
}
SABOTEUR = {"name": "Saboteur", "side": "opposition", "skills": {"Stealth": 3, "Systems": 3}, "hidden": True}
TOLL = {
    "name": "The Toll at the Gate",
    "zones": [{"name": "Airlock"}, {"name": "Customs Hall", "neighbours": ["Airlock"]}],
    "start_zone": "Airlock",
    "aspects": [{"name": "Crowd of Pilgrims", "on": "Customs Hall"}],
    "countdowns": [{"name": "The gate seals", "boxes": 4, "each_exchange": True, "hidden": True}],
    "notes": "They want the core, not a fight. The inspector can be bought.",
    "foes": [
        LANCER | {"count": 2, "zone": "Customs Hall"},
        VOSS
        | {"name": "Inspector Hale", "aspects": ["Everything Has a Tariff"], "hidden": False, "zone": "Customs Hall"},
        GUARDS | {"name": "Gate Guards", "zone": "Airlock", "wave": "The alarm"},
    ],
}
