"""Results that release 1 got wrong, and that a later release corrects on purpose.

An entry is a request, a path in its answer, and the reason. It excuses the value at that path and all below it, but
never a shape or a status. A failing test prints the request and the path, and `*` stands for any text in either:

    ("GET /api/campaigns/{returning_foe}/recap* as *", "body.episodes.0", "Hiding no longer reaches a closed fight."),

An entry that excuses nothing fails too.
"""

CORRECTED = []
