"""The forms that ask for a rehearsal. Their fields are those of the query."""

from commands.rehearse.sources import PlannedFight
from commands.rehearse.variants import MAX_FIGHTS, USUAL_FIGHTS
from projections.history.ledger import Ledger
from projections.queries.plans import name_of
from projections.queries.rule_sets import SAVED, choice_of, rule_choices
from web.forms.model import Field, Form, Values, applicable, titled_choices

CHANGE, FINER = "Try a change beside it", "Fights, seed and invokes"
_AS_PLAYED = "own"


def _finer_fields() -> list[Field]:
    return [
        Field("fights", f"Fights, up to {MAX_FIGHTS:,}", "number", default=USUAL_FIGHTS, fold=FINER, width="half"),
        Field("seed", "Seed", "number", default=1, fold=FINER, width="half"),
        Field("no_invokes", "Nobody invokes", "check", fold=FINER),
    ]


def with_rules_apart(values: Values) -> Values:
    """Split the ticked rules into the query's presets and saved sets."""
    ticked = [each for each in values["preset"] if each != _AS_PLAYED]
    return values | {
        "own_rules": _AS_PLAYED in values["preset"],
        "preset": [each for each in ticked if not each.startswith(SAVED)],
        "rules": [each.removeprefix(SAVED) for each in ticked if each.startswith(SAVED)],
    }


def form(ledger: Ledger, fight: PlannedFight, encounter: str | None) -> Form:
    """Return the form for a plan, or with `encounter` for a past fight."""
    choices = [(key, each.title) for key, each in rule_choices(ledger).items()]
    own = _AS_PLAYED if encounter else choice_of(fight.rules)
    if encounter:
        choices.insert(0, (own, f"As it was played: {fight.rules.title}"))
    foes = [(name, name) for name in dict.fromkeys(map(name_of, fight.plan.foes))]
    party = [(name, name) for name in (fight.state.fighters[each].name for each in fight.party)]
    wearers = [("", "Nobody"), ("players", "The whole party"), ("opposition", "All the foes"), *party, *foes]
    classes = [("", "As it is"), *titled_choices(fight.rules.options.armor_classes)]
    fields = applicable(
        Field("encounter" if encounter else "prepared", "", "hidden", default=encounter or fight.plan.name),
        Field("preset", "Under these rules", "many", choices, [own], "Choose several to compare them."),
        Field("without", "Leave out", "many", party if len(party) > 1 else []),
        Field("foe", "More of", "select", [("", "Nobody"), *foes], fold=CHANGE, width="half"),
        Field("more", "How many more (or −)", "number", default=1, fold=CHANGE, width="half"),
        Field("gear_of", "Other gear for", "select", wearers, fold=CHANGE, width="half"),
        Field("armor", "Added armor rating", "number", fold=CHANGE, width="half"),
        Field("armor_class", "Armor class", "select", classes, fold=CHANGE, width="half"),
        Field("no_shield", "No shield", "check", fold=CHANGE, width="half"),
        *_finer_fields(),
    )
    party_is = "as it was then" if encounter else "as it stands"
    return Form(
        "",
        "Rehearse",
        fields,
        "Rehearse",
        f"The fight is played many times against the party {party_is}.",
        build=with_rules_apart,
    )


def moment_form(at: str) -> Form:
    before = Field("before", "Compare it with just before", "check", default=True, hint="To see whether it mattered.")
    intro = "The rest of the fight is played many times from this moment."
    return Form("", "Rehearse", [Field("at", "", "hidden", default=at), before, *_finer_fields()], "Rehearse", intro)
