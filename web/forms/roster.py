"""Forms for adding a fighter, changing their sheet, and leaving."""

from dataclasses import replace

from werkzeug.datastructures import MultiDict

from events import ids
from events.commands.roster import Join
from events.errors import Refused
from events.values import Side
from projections.queries.roster import as_join, returning_fighter
from projections.queries.sheet_merge import fields_of, merged_changes
from projections.state import State
from projections.words import listed, quoted
from rules.slots import GEAR_SLOTS
from web.forms.context import FormContext, fighter_choices, fighter_only_form
from web.forms.model import Choices, Field, Form, Values, applicable, titled_choices
from web.forms.sheet_fields import GEAR, SheetFields


def _crew(context: FormContext, own: str | None = None) -> Choices:
    return fighter_choices(each for each in context.state.fighters.values() if each.combatant and each.id != own)


def _likely_side(state: State) -> Side:
    """Guess a new fighter's side. People add the party one after another, and then the foes."""
    newest = next(reversed(state.fighters.values()), None)
    if newest is None:
        return "players"
    just_added = (
        ids.place(ids.maker(newest.id)) > ids.place(state.fight.id) if state.fight else newest.encounter is None
    )
    return newest.side if just_added else "opposition"


def join(context: FormContext) -> Form:
    scene = context.state.fight is not None and context.state.fight.is_scene
    sheet = SheetFields(context.rules, social=scene)
    fields = sheet.fields(joining=True, crew=_crew(context))
    fields[1].default = _likely_side(context.state)
    fields[2:2] = applicable(Field("zone", "Zone", "select", [("", "Not on the map"), *context.zones]))
    extra_buttons = [("again", "Add, and add another")] if context.live else []

    def build(values: Values) -> Values:
        """Build the command. An unticked `hidden` reveals nobody, unless it stands for a stored command that did."""
        return (
            sheet.build(values)
            | {"zone": values.get("zone")}
            | ({"hidden": values["hidden"]} if context.given.get("hidden") is False else {})
        )

    title = "Add a character" if scene else "Add a fighter"
    form = Form("join", title, fields, "Add", "Only the name is needed.", extra_buttons, build, sheet.load)
    paste = {"side": side} if (side := context.given.get("side")) else {}
    return replace(
        form,
        keeps_draft=True,
        paste=paste if context.live else None,
        ask_first=lambda command: _returning_fighter_form(context, command),
    )


def _returning_fighter_form(context: FormContext, typed: Values) -> tuple[Form, MultiDict[str, str]] | None:
    """If the typed name is on the roster already, return the form for that sheet, with what was typed laid over it."""
    known = returning_fighter(context.state, Join(typed["name"], typed["side"], mob=typed.get("mob")))
    if known is None:
        return None
    fighting = context.state.fight is not None
    form = edit(replace(context, given={"fighter": known.id} | ({"enter": "yes"} if fighting else {})))
    wounds = listed(quoted(each.text) for each in context.state.consequences(known.id).values())
    form.title = f"{known.name} is on the roster already"
    form.intro = (
        f"This is their sheet, with what you typed. {f'They still carry {wounds}. ' if wounds else ''}"
        "For someone new, close this and use another name."
    )
    given = {name: value for name, value in typed.items() if value and name not in ("do", "name", "zone")}
    edited = merged_changes({}, given, fields_of(as_join(context.state, known)))
    return form, form.filled({"set": edited})


def edit(context: FormContext, own: bool = False) -> Form:
    """Return the form for a sheet.

    It sends only what was changed in it, so it cannot undo others' changes meanwhile.
    """
    fighter, entering = context.fighter("fighter"), "enter" in context.given
    seq, then = context.opened or (None, context.state)
    sheet = SheetFields(replace(context, state=then).rules, own or not context.seat.gm)
    fields = sheet.fields(
        joining=entering, crew=_crew(context, fighter.id), owned=then.fighters.get(fighter.id, fighter).sheet
    )
    blank = Form("edit", "", fields, build=sheet.build, load=sheet.load)
    now = fields_of(as_join(context.state, fighter))
    shown = fields_of(as_join(then, then.fighters[fighter.id])) if fighter.id in then.fighters else now

    def build(values: Values) -> Values:
        before, current = (blank.command(blank.filled(each)) for each in (shown, now))
        after = {name: value for name, value in sheet.build(values).items() if value is not None}
        edited = merged_changes(before, after | {"do": "edit"}, current)
        if not (edited or entering or values.get("fresh")):
            raise Refused("Nothing on the sheet has changed.")
        # Every row is listed, or one that was removed and one that was added would pass for a rewording.
        rows = values["aspects"] if edited.keys() & {"aspects", "hidden_aspects"} else ()
        reworded = {row.get("was", row["name"]): row["name"] for row in rows}
        return {
            "fighter": fighter.id,
            "set": edited,
            "reworded": reworded or None,
            "fresh": values.get("fresh") or None,
        }

    def load(command: Values) -> Values:
        merged = {name: value for name, value in (shown | command.get("set", {})).items() if value is not None}
        values, old = sheet.load(merged), {new: was for was, new in command.get("reworded", {}).items()}
        rows = [row | {"was": old.get(row["name"], row["name"])} for row in values["aspects"]]
        return values | {"aspects": rows, "fresh": command.get("fresh"), **{each.name: each.default for each in hidden}}

    hidden = applicable(
        Field("fighter", "", "hidden", default=fighter.id),
        seq is not None and Field("opened", "", "hidden", default=seq),
        entering and Field("enter", "", "hidden", default="yes"),
    )
    worn = [
        slot for slot in GEAR_SLOTS if slot in context.state.consequences(fighter.id) or slot in now.get("marked", ())
    ]
    fresh = Field(
        "fresh", "Replace with a fresh one", "many", titled_choices(worn if context.seat.gm else []), fold=GEAR
    )
    start = load({})
    fields = [replace(each, default=start.get(each.name)) for each in (*hidden, *fields, *applicable(fresh))]
    submit = "Bring them in" if entering else "Save"
    return Form("edit", f"{fighter.name}’s sheet", fields, submit, build=build, load=load, keeps_draft=True)


def leave(context: FormContext) -> Form:
    return fighter_only_form(context, "leave", "leaves", "fighter")
