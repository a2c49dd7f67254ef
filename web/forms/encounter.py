"""Forms for opening an encounter, and conceding it."""

from dataclasses import replace

from projections.queries.points import is_paid_points
from projections.queries.roster import usual_party
from web.forms.context import FormContext
from web.forms.model import Field, Form, Values, present
from web.forms.rules import RuleFields, last_rules


def session_field(asking: FormContext) -> Field:
    """In a correction, the state is the one just before the opening."""
    now = asking.state.clock.session
    why = "The last fight was on another day. " * asking.another_day
    hint = f"{why}It raises fate points to refresh. Otherwise this is part of game session {now}."
    return Field("new_session", f"Begin game session {now + 1}", "check", default=asking.another_day, hint=hint)


def party_field(asking: FormContext) -> Field:
    roster = [each for each in asking.state.fighters.values() if not each.wiped_out]
    labelled = [
        (each.id, each.name + " (foe)" * (each.side != "players"))
        for each in sorted(roster, key=lambda each: each.side != "players")
    ]
    return Field("with", "Who is there", "many", labelled, [each.id for each in usual_party(asking.state)])


def open(asking: FormContext) -> Form:
    state, rules, party = asking.state, RuleFields(), party_field(asking)

    def build(values: Values) -> Values:
        return rules.build(values) | ({"with": None} if values.get("with") == party.default else {})

    def load(command: Values) -> Values:
        return rules.load({"with": party.default} | command)

    start = load(
        {"name": f"Encounter {len(state.encounters) + 1}", "new_session": asking.another_day} | last_rules(state)
    )
    fields = present(
        Field("name", "Name", required=True), bool(state.encounters) and session_field(asking), *rules.fields(), party
    )
    fields = [replace(each, default=start.get(each.name)) for each in fields]
    intro = f"This is game session {state.clock.session}." * (not state.encounters)
    return Form("open", "Open an encounter", fields, "Open", intro, build=build, load=load)


def close(asking: FormContext) -> Form:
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


def concede(asking: FormContext) -> Form:
    terms = Field("terms", "On what terms", hint="Such as: She gets away, but without the ledger")
    intro = "It pays a fate point at the close, and one more for each consequence taken in this fight."
    fighter = asking.fighter()
    paid = is_paid_points(fighter)
    return Form("concede", f"{fighter.name} concedes", [asking.subject(), terms], "Concede", intro * paid)
