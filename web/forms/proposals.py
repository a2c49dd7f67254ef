"""The form for a player's change to their own sheet during a fight."""

from dataclasses import replace

from events.commands.roster import OWN_FIELDS
from events.ids import FighterId
from projections.queries.roster import as_join
from projections.queries.sheet_merge import Fields, fields_of, merged_changes
from projections.state import State
from web.forms import roster
from web.forms.context import FormContext
from web.forms.model import Form, Values

_FIRST = "During a fight or a scene, the GM has to agree to a change."
_AGAIN = "This includes the change that is still waiting for the GM, who will see all of it as one request."


def propose(context: FormContext) -> Form:
    """Return the sheet's form. It opens on the change that is waiting, since the new request replaces that."""
    form, fighter = roster.edit(context, own=True), context.fighter("fighter").id
    waiting = _waiting(context, fighter, context.state)
    shown = _waiting(context, fighter, context.opened[1], context.opened[0]) if context.opened else waiting
    start = form.load(waiting)

    def build(values: Values) -> Values:
        command = form.build(values)
        if waiting and waiting != shown:
            return _on_top_of(waiting, shown, command, _sheet(context.state, fighter))
        return command

    fields = [replace(each, default=start.get(each.name)) for each in form.fields]
    return replace(
        form, do="propose", submit="Ask the GM", intro=_AGAIN if waiting else _FIRST, fields=fields, build=build
    )


def _sheet(state: State, fighter: FighterId) -> Fields:
    return fields_of(as_join(state, state.fighters[fighter]))


def _waiting(context: FormContext, fighter: FighterId, seen: State, seq: int | None = None) -> Values:
    """Return the `set` and `reworded` of the change that waits, now or at `seq`, if it is this seat's to read."""
    lens = context.lens
    if not (lens and context.live and context.seat.holds(fighter) and fighter in seen.proposals):
        return {}
    made = (lens.view if seq is None else lens.view.at(seq)).state.proposals[fighter].made
    if made is None:
        return {}
    before, after = fields_of(made.before), fields_of(made.after)
    # One hidden aspect on the sheet makes the lens withhold any proposal, even what the player typed themselves.
    if lens.event(made) is None and not OWN_FIELDS.issuperset((before | after).keys() - {"name", "side"}):
        return {}
    changes = merged_changes(before, after, _sheet(seen, fighter))
    return {"set": {name: changes[name] for name in OWN_FIELDS & changes.keys()}, "reworded": made.reworded}


def _on_top_of(waiting: Values, shown: Values, command: Values, sheet: Fields) -> Values:
    """Return the command with a request merged in that was sent from elsewhere while its form was open."""
    before, mine, theirs = (sheet | each.get("set", {}) for each in (shown, command, waiting))
    merged = theirs | merged_changes(before, mine, theirs)
    own = command["reworded"] or {}
    reworded = own | waiting["reworded"] | {old: new for old, new in own.items() if old != new}
    changes = {name: value for name, value in merged.items() if value != sheet.get(name)}
    return command | {"set": changes, "reworded": reworded or None}
