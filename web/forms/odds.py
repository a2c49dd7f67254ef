"""The attack whose odds are asked for, as its form or the API sends it."""

from flask import request
from msgspec.structs import replace

from commands.request.cleaning import clean_text
from commands.request.documents import convert
from events.errors import Malformed
from projections.queries.forecast import Question
from projections.queries.names import fighter_id
from web.forms.efforts import usual_skill
from web.http.access import visit


def question() -> Question:
    """From the query string, in which a blank field counts as left out. The defense is the one that the forms offer."""
    args = request.args
    fields = ("by", "target", "skill", "weapon", "harm", "defense")
    given = {name: clean_text(args[name], name) for name in fields if args.get(name, "").strip()}
    stunts = [clean_text(each, "stunt") for each in args.getlist("stunts") if each.strip()]
    try:
        bonus = int(args.get("bonus", "").strip().replace("−", "-") or 0)
    except ValueError:
        raise Malformed("`bonus` must be a whole number.", "bonus") from None
    asked, state = convert({**given, "stunts": stunts, "bonus": bonus}, Question), visit().state
    if "defense" in given or not state.fight:
        return asked
    target = state.fighters[fighter_id(state, asked.target, "target")]
    return replace(asked, defense=usual_skill(state, target, "defense", asked.harm or state.fight.conflict))
