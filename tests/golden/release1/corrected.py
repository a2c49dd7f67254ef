"""Results that release 1 got wrong, and that a later release corrects on purpose.

An entry is a request, a path in its answer, and the reason. It excuses the value at that path and all below it, but
never a shape or a status. A failing test prints the request and the path, and `*` stands for any text in either:

    ("GET /api/campaigns/{returning_foe}/recap* as *", "body.episodes.0", "Hiding no longer reaches a closed fight."),

An entry that excuses nothing fails too.
"""

CLOSED = "Hiding Brute, or his sheet, in the second fight no longer reaches into the first."
COST = "The cost of a hidden advantage is the GM's."
REASSIGNED = "A reassigned seat's earlier rolls stay with the fighter that it then had."
EDITED = "An edit's line says what it changed."
RECOVERY = "A consequence recovers by the preset under which it was taken."
MOMENTS = "A moment is told only if it is true: no graze is a close call, and no concession a beating."
OPENING = "Who fought, how many, at what cost and who won are as they were, or are left unsaid."
TELLING = "Damage stands apart from a name, whoever defended is credited, and only an invoke that helped is praised."
CANCELLED = "A cancelled roll is no luck."
ARMOR = "Under Accelerated, the boxes that armor gives are no reserve against mental harm."
IMPORTED = "A Notes column is no longer skipped, and a stunt that names no bonus is noted and gives none."
PLURAL = "The verbs of a mob such as Guards stay plural once it has left the roster."
PARRY = "Whoever last defended with Fight does not usually meet a shot with it."
SHOWN = "A foe's sheet that is in sight says so, or it would come back hidden."

CORRECTED = [
    ("GET /api/campaigns/{table}/characters as gm", "body.*.Sheet hidden", SHOWN),
    ("GET /api/campaigns/{table}/odds?by=Kat&skill=Shoot&target=Brute as *", "body.*", PARRY),
    *(("GET /api/campaigns/{mob_teamwork}/timeline as gm", f"body.lines.{line}.text", PLURAL) for line in (2, 4)),
    *(
        (f"GET /api/campaigns/{{preset_{preset}}}/timeline as gm", f"body.lines.{line}.text", PLURAL)
        for preset, lines in (
            ("damage_rolls", (13, 14, 15, 21)),
            ("armor_and_shields", (13, 14, 15, 22)),
            ("core", (14, 15, 16, 23)),
            ("condensed", (13, 14, 15, 22)),
            ("accelerated", (14, 15, 16, 23)),
        )
        for line in lines
    ),
    *(
        (f"GET /api/campaigns/{{preset_core}}/actions/{action} as gm", "body.parts.*.line.text", PLURAL)
        for action in ("a28", "a57", "a64", "a68", "a72")
    ),
    *(
        (f"POST /api/campaigns/{{table}}/characters* as gm ({case})", path, IMPORTED)
        for case in ("a spreadsheet", "mended", "a form")
        for path in ("body.notes", "body.characters.0.notes")
    ),
    *(
        (f"GET /api/campaigns/{{{log}}}/{route} as gm", path, EDITED)
        for log, route, path in (
            ("table", "timeline", "body.lines.40.text"),
            ("table", "timeline?before=a460", "body.lines.22.text"),
            ("table", "search?before=a466", "body.hits.24.line.text"),
            ("mob_teamwork", "timeline", "body.lines.3.text"),
            ("changing_sides", "timeline", "body.lines.2.text"),
            ("changing_sides", "timeline", "body.lines.3.text"),
            ("unreadable_names", "timeline", "body.lines.2.text"),
            ("secrets", "timeline", "body.lines.11.text"),
            ("secrets", "search", "body.hits.11.line.text"),
            ("secrets", "actions/a140", "body.parts.0.line.text"),
        )
    ),
    *(
        (f"GET /api/campaigns/{{{log}}}/recap*", "body.next_time.*.consequences.*.cure", RECOVERY)
        for log in ("preset_accelerated", "accelerated_recovery", "condensed_recovery", "recovery_across_presets")
    ),
    ("GET /api/campaigns/{preset_accelerated}/recap*", "body.episodes.1.reserves.*.opposition", ARMOR),
    ("GET /api/campaigns/*/recap*", "body.episodes.*.moments", MOMENTS),
    ("GET /api/campaigns/*/recap*", "body.episodes.*.sections", TELLING),
    ("GET /api/campaigns/*/recap*", "body*.opening", OPENING),
    *(("GET /api/campaigns/{cancelled_re*}/recap*", path, CANCELLED) for path in ("body.fighters", "body.rolls")),
    *(
        (f"GET /api/campaigns/{{table}}/{route} as {seat}", path, CLOSED)
        for seat in ("kat", "spectator")
        for route, path in (
            ("timeline*", "body.lines.*.working"),
            ("timeline*", "body.lines.*.text"),
            ("log", "body.withheld"),
            ("search*", "body.hits"),
        )
    ),
    ("GET /api/campaigns/{table}/state?at=* as *", "body.fighters.Brute.aspects", CLOSED),
    ("GET /api/campaigns/{table}/actions/a71 as *", "body.parts", CLOSED),
    ("GET /api/campaigns/{table}/verify*", "body.chain.detail", CLOSED),
    ("GET /api/campaigns/{table}/recap*", "body.episodes.0.*.text", CLOSED),
    ("GET /api/campaigns/{table}/recap*", "body.fighters.*.toughness_stopped", CLOSED),
    ("GET /api/campaigns/{table}/recap?*format=md*", "body", CLOSED),
    ("GET /api/campaigns/{table}/recap?*format=html*", "body", CLOSED),
    ("GET /api/campaigns/{table}/recap?*format=discord*", "body.parts", CLOSED),
    ("GET /api/campaigns/{returning_foe}/timeline as kat", "body.lines", CLOSED),
    ("GET /api/campaigns/{returning_foe}/log as kat", "body.withheld", CLOSED),
    ("GET /api/campaigns/{returning_foe}/recap*", "body", CLOSED),
    ("GET /api/campaigns/{hidden_advantage}/timeline as kat", "body.lines.0.text", COST),
    ("GET /api/campaigns/{hidden_advantage}/log as kat", "body.withheld.45", COST),
    ("GET /api/campaigns/{hidden_advantage}/recap*", "body.episodes.0.sections", COST),
    ("GET /api/campaigns/{seats}/luck as *", "body.seats", REASSIGNED),
    ("GET /api/campaigns/{seats}/timeline as *", "body.lines.*.by", REASSIGNED),
    ("GET /api/campaigns/{seats}/search as *", "body.hits.*.line.by", REASSIGNED),
    ("GET /api/campaigns/{seats}/actions/*", "body.parts.0.*.by", REASSIGNED),
]
