"""The form for beginning a game session, which a correction can insert where one was forgotten."""

from web.forms.context import FormContext
from web.forms.model import Form


def new_session(context: FormContext) -> Form:
    intro = "It raises fate points to refresh, and clears what was due to heal."
    return Form("new_session", f"Begin game session {context.state.clock.session + 1}", [], "Begin it", intro)
