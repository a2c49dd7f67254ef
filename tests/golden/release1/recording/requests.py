"""The requests whose answers are pinned, by route. `{name}` in a path is the id of that log's campaign."""

import json

from tests.golden.release1.recording.campaign import command

ONE = "/api/campaigns/ID"
TABLE = "/api/campaigns/{table}"
SEATS = ("gm", "kat", "spectator")
SHEET = "Name,Side,Fight,Vigor,Weapon,Weapon rating,Shield,Stunt 1,Notes\nOda,PC,Good,2,Axe,1,light,Cleave,tall\n"
FARI = {"name": "Pim", "version": 2, "refresh": 2, "skills": [{"name": "Shoot", "value": "4"}], "aspects": []}


def _ask(path, who="gm", method="GET", **more):
    return {"method": method, "path": path, "who": who, **more}


def _post(path, case, who="gm", **more):
    return _ask(path, who, "POST", case=case, **more)


def _seen(*paths):
    """By each sort of seat."""
    return [_ask(TABLE + path, who) for path in paths for who in SEATS]


def _refused(*paths):
    return [_ask(TABLE + path, "kat") for path in paths]


def _shut(path, method="GET", **more):
    """Tried by all who are not a GM."""
    return [_ask(path, who, method, **more) for who in ("kat", "spectator", "revoked", "nobody")]


def _in_logs(games, path, names=None, gm=True):
    return [
        _ask(f"/api/campaigns/{{{name}}}{path}", who)
        for name, game in games.items()
        if name != "table" and (names is None or name in names)
        for who in SEATS
        if who in game.tokens and (gm or who != "gm")
    ]


def _reads(games):
    ids, rich = games["table"].ids, ("secrets", "corrections", "second_tries", "disputes", "seats")
    told = [name for name in games if name != "many_open_rolls"]
    explained = [f"/actions/{ids[name]}" for name in ("attack", "hit", "roll", "struck", "note", "to_resolve")]
    searched = [(name, "gm", "") for name in (*rich, "damage_options", "preset_core")]
    latest = [
        _ask(f"/api/campaigns/{{{name}}}/actions/{hit['line']['id']}", who)
        for name, who, query in (*searched, ("secrets", "kat", "?only=rolls"), ("disputes", "kat", "?only=disputed"))
        for hit in games[name].get(f"/search{query}", who).json["hits"]
    ]
    whys = ("Kat", "kat&track=physical&box=3", "Ren&slot=moderate", "Kat&points=1", "gm", "Brute", "Shade")
    searches = [f"only={each}" for each in ("rolls", "undone", "second_tries", "corrected", "disputed")]
    searches += ["", "q=gate", "fighter=Brute", "seat=gm", "kind=attack", f"before={ids['hit']}"]
    searches += [f"encounter={ids['encounter']}&exchange=1"]
    odds = "/odds?by=Kat&skill=Shoot&target="
    recaps = ("", "scope=session", "scope=campaign", f"encounter={ids['encounter']}", "session=1", "secrets=true")
    receipt = "{seq}:{hash}".format(**games["table"].state)
    return {
        "GET /healthz": [_ask("/healthz", "nobody")],
        "GET /api/campaigns": [_ask("/api/campaigns"), *_shut("/api/campaigns")],
        "GET /api/odds": [
            _ask(f"/api/odds?force={query}", "nobody")
            for query in (
                "4&toughness=3",
                "7&toughness=4&piercing=2&hardened=1&options=half_force_piercing,needs_static_force",
                "7&toughness=2&options=blow_through&options=not_a_scratch,half_toughness_hardened",
                "4",
                "61&toughness=0",
            )
        ],
        f"GET {ONE}/state": [
            *_seen("/state", "/state?at=0"),
            *(_ask(f"{TABLE}/state?at={seq}", "kat") for seq in games["table"].seqs[::4]),
            *_in_logs(games, "/state", gm=False),
            *_refused("/state?at=x", "/state?at=99999"),
            *(_ask(f"{TABLE}/state", who) for who in ("revoked", "nobody", "stranger", "outsider")),
            _ask("/api/campaigns/0000000000/state"),
            _ask(f"{TABLE}/nothing"),
        ],
        f"GET {ONE}/state?at=SEQ": [
            _ask(f"/api/campaigns/{{{name}}}/state?at={seq}") for name, game in games.items() for seq in game.seqs
        ],
        f"GET {ONE}/timeline": [
            *_seen("/timeline", f"/timeline?before={ids['note']}"),
            *_in_logs(games, "/timeline", told),
            *_refused("/timeline?before=x"),
        ],
        f"GET {ONE}/log": [*_seen("/log"), *_in_logs(games, "/log", gm=False)],
        f"GET {ONE}/seats": [_ask(f"{TABLE}/seats"), *_in_logs(games, "/seats", ["seats"]), *_shut(f"{TABLE}/seats")],
        f"GET {ONE}/actions/ACTION": [*_seen(*explained), *latest, *_refused("/actions/a99999")],
        f"GET {ONE}/why": [
            *_seen(*(f"/why?fighter={each}" for each in whys)),
            *_in_logs(games, "/why?fighter=Kat", rich),
            *_refused("/why"),
        ],
        f"GET {ONE}/search": [
            *_seen(*(f"/search?{each}" for each in searches)),
            *_in_logs(games, "/search", rich),
            *_refused("/search?only=x"),
        ],
        f"GET {ONE}/luck": [*_seen("/luck", f"/luck?encounter={ids['encounter']}"), *_in_logs(games, "/luck", rich)],
        f"GET {ONE}/disputes": [*_seen("/disputes"), *_in_logs(games, "/disputes", rich)],
        f"GET {ONE}/verify": [
            *_seen("/verify"),
            *_refused(f"/verify?receipt={receipt}", f"/verify?receipt=2:{'0' * 64}", "/verify?receipt=x"),
        ],
        f"GET {ONE}/odds": [
            *_seen(f"{odds}Brute", f"{odds}Guard&weapon=Rail+carbine&stunts=Dead+Eye&bonus=1&defense=Fight"),
            *_seen(f"{odds}Ren&harm=mental", f"{odds}Shade"),
            *_refused("/odds"),
        ],
        f"GET {ONE}/characters": [_ask(f"{TABLE}/characters"), *_shut(f"{TABLE}/characters")],
        f"GET {ONE}/recap": [
            *_seen(*(f"/recap?{each}" for each in recaps)),
            *_in_logs(games, "/recap?scope=campaign", told),
            *_refused("/recap?format=x", "/recap?scope=x", "/recap?session=9"),
        ],
    } | {
        f"GET {ONE}/recap?format={kind}": _seen(f"/recap?format={kind}&session=1", f"/recap?format={kind}&secrets=1")
        for kind in ("md", "html", "discord", "csv")
    }


def _commands(ids):
    path, note = f"{TABLE}/commands", command("narrate", text="Later.")
    corrections = {
        "amend": command("amend", action=ids["second_hit"], set={"target": "Ilse"}),
        "strike": command("strike", action=ids["hit"]),
        "restore": command("restore", action=ids["struck"]),
        "rewind": command("rewind", action=ids["compel"]),
        "a newcomer": command("insert", after=ids["hit"], command=command("join", name="Oda", side="players")),
        "no box": command("amend", action=ids["second_hit"], set={"damage": 9}),
        "no dice": command("insert", after=ids["hit"], command=command("roll", by="Kat", skill="Will")),
    }
    refusals = {
        "an unknown command": command("dance"),
        "an unknown field": note | {"volume": 11},
        "a wrong type": command("narrate", text=1),
        "no command": [],
        "an unknown fighter": command("concede", by="Nobody"),
        "out of range": command("hit", target="Kat", damage=0),
        "a sealed action": command("strike", action=ids["attack"]),
        "a stale undo": command("undo", action=ids["hit"]),
        "stale shifts": command("resolve", attack=ids["to_resolve"], seen=9),
        "too many commands": [note] * 251,
    }
    stopping = [command("hit", target="Ilse", damage=6), command("absorb", auto=True)]
    return {
        f"POST {ONE}/commands, previews": [
            *(_post(path, case, json=each | {"preview": True}) for case, each in corrections.items()),
            *_shut(path, "POST", json=corrections["strike"] | {"preview": True}),
        ],
        f"POST {ONE}/commands, conflicts": [
            *(_post(path, case, json=corrections[case]) for case in ("no box", "no dice")),
            _post(path, "a stale patch", json=corrections["strike"] | {"patch": "0" * 32}),
        ],
        f"POST {ONE}/commands": [
            *(_post(path, case, json=each) for case, each in refusals.items()),
            _post(path, "not JSON", data="{"),
            _post(path, "too large", data=" " * 65537),
            _post(path, "another's fighter", "kat", json=command("concede", by="Ren")),
            *_shut(path, "POST", case="the GM's word", json=command("set_points", fighter="Kat", points=9)),
            _post("/api/campaigns/{archived}/commands", "archived", json=note),
            *(_post(path, "a note", who, json=note) for who in SEATS),
            _post(path, "a list", json=[note, note]),
            _post(path, "a list that stops", json=stopping),
            _post(path, "undo", json=command("undo")),
            _post(path, "a correction", json=corrections["strike"]),
        ],
    }


def _writes():
    mends = json.dumps([{"name": "Odo", "side": "opposition", "skills": {"Physique": "Vigor"}}, {"leave_out": True}])
    files = {
        "a spreadsheet": ("", SHEET),
        "mended": (f"?mends={mends}", SHEET.replace("Oda", "Ola") + "Ulf,NPC,1\n"),
        "Fari": ("?filename=pim.json", json.dumps(FARI)),
        "join commands": ("", json.dumps([command("join", name="Tove", side="players", aspects=["Sly"])])),
        "a name in use": ("", "Name,Fight\nKat,1\n"),
        "an unclear value": ("", "Name,Fight\nUna,2.5\n"),
    }

    def characters(path):
        cases = (_post(path + query, case, data=text) for case, (query, text) in files.items())
        form = _post(path, "a form", data=SHEET.replace("Oda", "Eir"), form=True)
        return [*cases, form, *_shut(path, "POST", data=SHEET)]

    verify = f"{TABLE}/verify"
    return {
        "POST /api/campaigns": [
            *(_post("/api/campaigns", repr(name), json={"name": name}) for name in (" New ", "table", "", 1)),
            *_shut("/api/campaigns", "POST", json={"name": "Mine"}),
        ],
        f"PATCH {ONE}": [
            *_shut(TABLE, "PATCH", json={"archived": True}),
            *(
                _ask(TABLE, "gm", "PATCH", case=json.dumps(changes), json=changes)
                for changes in ({"name": " Ninth "}, {"archived": True}, {"name": "seats"}, {"colour": "red"})
            ),
        ],
        f"POST {ONE}/seats": [
            *(
                _post(f"{TABLE}/seats", json.dumps(seat), json=seat)
                for seat in ({}, {"fighters": ["Ilse"], "name": "Jo"}, {"gm": True}, {"fighters": ["Nobody"]})
            ),
            *_shut(f"{TABLE}/seats", "POST", json={}),
        ],
        f"POST {ONE}/characters/preview": characters(f"{TABLE}/characters/preview"),
        f"POST {ONE}/characters": characters(f"{TABLE}/characters"),
        f"POST {ONE}/verify": [
            *(_post(verify, "a whole log", who, log="disputes") for who in SEATS),
            _post(verify, "a form", log="disputes", form=True),
            _post(verify, "a cut log", log="disputes", lines=5),
            _post(verify, "an altered log", log="disputes", alter=["Dock 7", "Dock 9"]),
            _post(verify, "no log", data="Hello"),
        ],
        "POST /api/import": [
            _post("/api/import?name=Moved", "the start", log="disputes", lines=2),
            _post("/api/import?name=Moved", "the rest", log="disputes", form=True),
            _post("/api/import?name=Moved", "again", log="disputes"),
            _post("/api/import?name=Moved", "another log", log="gm_pool"),
            _post("/api/import?name=Moved&copy=1", "another log", log="gm_pool"),
            _post("/api/import?name=Bad", "an altered log", log="disputes", alter=["Dock 7", "Dock 9"]),
            _post("/api/import", "no name", log="gm_pool"),
            *_shut("/api/import?name=Mine", "POST", log="gm_pool"),
        ],
        f"POST {ONE}/import": [
            _post("/api/campaigns/{gm_pool}/import", "its own log", log="gm_pool"),
            _post("/api/campaigns/{gm_pool}/import", "another log", log="disputes"),
            _post("/api/campaigns/{second_tries}/import", "a longer log", log="imported"),
            *_shut(f"{TABLE}/import", "POST", log="gm_pool"),
        ],
    }


def requests(games):
    return _reads(games) | _commands(games["table"].ids) | _writes()
