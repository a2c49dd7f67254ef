"""The form that asks for a rehearsal. Its fields are those of the query."""

from typing import get_args

from commands.rehearse.variants import MAX_FIGHTS, USUAL_FIGHTS
from events.commands.plans import Prepare
from projections.queries.plans import name_of
from projections.queries.roster import usual_party
from projections.state import State
from rules.options import PRESET_NAMES
from rules.stress import Weight
from web.forms.model import Field, Form, applicable, titled_choices

CHANGE, FINER = "Try a change beside it", "Fights, seed and invokes"


def form(state: State, plan: Prepare) -> Form:
    presets = [(key, name) for key, (name, _) in PRESET_NAMES.items()]
    foes = [(name, name) for name in dict.fromkeys(map(name_of, plan.foes))]
    party = [(each.name, each.name) for each in usual_party(state)]
    wearers = [("", "Nobody"), ("players", "The whole party"), ("opposition", "All the foes"), *party, *foes]
    classes = [("", "As it is"), *titled_choices(get_args(Weight))]
    fields = applicable(
        Field("prepared", "", "hidden", default=plan.name),
        Field("preset", "Under these rules", "many", presets, [plan.preset], "Choose several to compare them."),
        Field("without", "Leave out", "many", party if len(party) > 1 else []),
        Field("foe", "More of", "select", [("", "Nobody"), *foes], fold=CHANGE, width="half"),
        Field("more", "How many more (or −)", "number", default=1, fold=CHANGE, width="half"),
        Field("gear_of", "Other gear for", "select", wearers, fold=CHANGE, width="half"),
        Field("armor", "Added armor rating", "number", fold=CHANGE, width="half"),
        Field("armor_class", "Armor class", "select", classes, fold=CHANGE, width="half"),
        Field("no_shield", "No shield", "check", fold=CHANGE, width="half"),
        Field("fights", f"Fights, up to {MAX_FIGHTS:,}", "number", default=USUAL_FIGHTS, fold=FINER, width="half"),
        Field("seed", "Seed", "number", default=1, fold=FINER, width="half"),
        Field("no_invokes", "Nobody invokes", "check", fold=FINER),
    )
    return Form("", "Rehearse", fields, "Rehearse")
