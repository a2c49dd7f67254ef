"""Forms for opening, closing and conceding an encounter."""

from dataclasses import replace

from projections.queries.points import is_paid_points
from projections.queries.roster import usual_party
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, applicable
from web.forms.rule_fields import RuleFields, last_rules


def session_field(context: FormContext) -> Field:
    """Return the checkbox that begins a game session. In a correction, the state is the one just before the opening."""
    now = context.state.clock.session
    why = "The last fight was on another day. " if context.another_day else ""
    hint = f"{why}It raises fate points to refresh. Otherwise this is part of game session {now}."
    return Field("new_session", f"Begin game session {now + 1}", "check", default=context.another_day, hint=hint)


def party_field(context: FormContext) -> Field:
    roster = [each for each in context.state.fighters.values() if not each.wiped_out]
    labelled = [
        (each.id, each.name if each.side == "players" else f"{each.name} (foe)")
        for each in sorted(roster, key=lambda each: each.side != "players")
    ]
    return Field("with", "Who is there", "many", labelled, [each.id for each in usual_party(context.state)])


def open(context: FormContext) -> Form:
    state, rules, party = context.state, RuleFields(), party_field(context)

    def build(values: Values) -> Values:
        return rules.build(values) | ({"with": None} if values.get("with") == party.default else {})

    def load(command: Values) -> Values:
        return rules.load({"with": party.default} | command)

    usual = {"preset": context.invited_under} if context.invited_under else last_rules(state)
    start = load({"name": f"Encounter {len(state.encounters) + 1}", "new_session": context.another_day} | usual)
    fields = applicable(
        Field("name", "Name", required=True), bool(state.encounters) and session_field(context), *rules.fields(), party
    )
    fields = [replace(each, default=start.get(each.name)) for each in fields]
    intro = "" if state.encounters else f"This is game session {state.clock.session}."
    return Form("open", "Open an encounter", fields, "Open", intro, build=build, load=load)


def close(context: FormContext) -> Form:
    sides = [
        ("", "As the field shows"),
        ("players", "The party"),
        ("opposition", "The opposition"),
        ("neither", "Neither"),
    ]
    fields = [
        Field(
            "summary",
            "How it ended, in your words",
            "note",
            hint="It heads the story in the recap, which the players read.",
        ),
        Field("winner", "Who won", "chips", sides),
    ]
    return Form("close", "Close the encounter", fields, "Close it")


def concede(context: FormContext) -> Form:
    terms = Field("terms", "On what terms", hint="Such as: She gets away, but without the ledger")
    intro = "It pays a fate point at the close, and one more for each consequence taken in this fight."
    fighter = context.fighter()
    paid = is_paid_points(fighter)
    return Form(
        "concede", f"{fighter.name} concedes", [context.fighter_field(), terms], "Concede", intro if paid else ""
    )
