"""The attack whose odds are asked for, as its form or the API sends it."""

from msgspec.structs import replace

from commands.request.cleaning import clean_text
from projections.queries.forecast import Question
from projections.queries.names import fighter_id
from projections.queries.rolls import usual_skill
from web.http.access import visit
from web.http.arguments import form_arguments


def question() -> Question:
    """From the query string, in which a blank field counts as left out. The defense is the one that the forms offer."""
    asked, state = form_arguments(Question, clean_text), visit().state
    if asked.defense or not state.fight:
        return asked
    target = state.fighters[fighter_id(state, asked.target, "target")]
    return replace(asked, defense=usual_skill(state, target, "defense", asked.harm or state.fight.conflict))
