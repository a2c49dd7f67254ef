"""A rule set in a table's words: what a player needs in a fight, and nothing that these rules do not use."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from projections.queries.track_layout import BOOK_CONDITIONS
from projections.words import counted, listed
from rules.damage import CEILING_LESS_ARMOR, DECISIVE_LEAD
from rules.gear import ArmorClass, ShieldType
from rules.options import Options
from rules.rule_sets import RuleSet, published
from rules.stress import ACCELERATED_BOXES, EXTRA_MILD, length

_DAMAGE_ROLL_OPTIONS = {
    "blow_through": f"If Force beats Toughness by {DECISIVE_LEAD} or more, no dice are rolled.",
    "not_a_scratch": f"If Toughness beats Force by {DECISIVE_LEAD} or more, the hit deals nothing.",
    "half_force_piercing": "At least half of any Force is piercing.",
    "half_toughness_hardened": "At least half of any Toughness is hardened.",
    "needs_static_force": "If all of the Force would become dice, the hit deals nothing.",
}
_MARKING = {
    "mark_one": "A hit marks the box of its own number, or the next free one above.",
    "fill": "A hit marks the box of its own number, or the next free one above, and every box below.",
    "points": "Each box holds one point, and a hit marks as many as it needs.",
    "check_two": "A hit marks one box, or two of one track that add up to hold it. A shield marks only one.",
}
_ROUTING = {
    "first": "Your shield takes a physical hit if one of its free boxes holds it. Otherwise you take all of it.",
    "choice": "Your shield can take a physical hit that one of its free boxes holds. You may take it yourself instead.",
    "spill": (
        "Your shield takes a physical hit first. One that is too big marks its highest free box, and you take the rest."
    ),
}


class RuleTopic(Struct, frozen=True):
    title: str
    lines: list[str]
    kinds: dict[str, str] = {}  # of gear, each with what it does
    changed: bool = False


def rule_summary(rules: RuleSet) -> list[RuleTopic]:
    """Return the topics. Those that differ from the preset's come first."""
    usual = _topics(published(rules.preset))
    topics = [replace(each, changed=each not in usual) for each in _topics(rules)]
    return sorted(topics, key=lambda each: not each.changed)


def _topics(rules: RuleSet) -> list[RuleTopic]:
    options = rules.options
    armor = {name: _armor_text(each) for name, each in options.armor_classes.items()}
    topics = [
        RuleTopic("Rolling", list(_rolling(rules))),
        RuleTopic("Turns", list(_turns(rules))),
        RuleTopic("Damage", list(_damage(options))),
        RuleTopic("Stress and consequences", list(_stress(rules))),
        RuleTopic("Armor classes", ["They count against physical harm only."], armor),
    ]
    if options.stress != "points":
        shields = {name: _shield_text(each) for name, each in options.shield_types.items()}
        topics.append(RuleTopic("Shields", list(_shields(options)), shields))
    noun = "Approaches" if rules.preset == "accelerated" else "Skills"
    return [*topics, RuleTopic("Recovery", list(_recovery(rules))), RuleTopic(noun, [f"{listed(rules.skills)}."])]


def _rolling(rules: RuleSet) -> Iterator[str]:
    noun = "an approach" if rules.preset == "accelerated" else "a skill"
    yield f"Roll four Fate dice and add {noun}. What you beat the other side by is your shifts. Three or more is style."
    yield "Invoke an aspect for +2 or a reroll, with a free invoke or a fate point. A boost is one free invoke."
    yield "Accepting a compel earns a fate point, and refusing one costs a point."
    match rules.preset:
        case "accelerated":
            yield "Each helper adds +1."
        case "condensed":
            yield "Each helper who has the skill adds +1, up to your own rating."
        case _:
            yield "Each helper who has the skill adds +1."


def _turns(rules: RuleSet) -> Iterator[str]:
    physical, mental = rules.turn_skills(False)[0], rules.turn_skills(True)[0]
    if rules.options.turn_order == "elective":
        yield "Whoever has just acted picks who is next."
    else:
        yield f"The highest {physical} goes first." + (
            f" In a mental conflict it is {mental}." if mental != physical and mental in rules.skills else ""
        )
    yield "Full defense uses your action, and adds +2 to your defenses until your next turn."
    yield "You may concede before an attack on you is rolled, for a fate point and one more for each new consequence."


def _damage(options: Options) -> Iterator[str]:
    yield "An attack hits on a tie or better. With style, you may trade a shift for a boost."
    match options.damage:
        case "rating":
            yield "It deals its shifts plus the weapon’s rating, less the armor’s."
        case "higher":
            yield "It deals its shifts or the weapon’s rating, whichever is higher."
        case "ceiling":
            yield "It deals its shifts or the weapon’s rating, whichever is higher."
            yield (
                f"Armor caps that at {CEILING_LESS_ARMOR} less its rating, and at least 1. A hit with style goes "
                "through."
            )
        case "roll":
            yield "Its Force is the shifts plus the weapon’s rating."
            yield f"Toughness is the armor’s rating, plus 1 for {options.physical_skill} +1 or +2, or plus 2 for more."
            yield (
                "Each point of Toughness turns a point of Force into a Fate die. The damage is those dice and "
                "what is left."
            )
            yield "A weapon’s piercing points never become dice. Armor’s hardened points come straight off the Force."
            yield from (text for name, text in _DAMAGE_ROLL_OPTIONS.items() if getattr(options, name))
    yield "A mental attack deals just its shifts. A hit that deals nothing leaves the attacker a boost."


def _stress(rules: RuleSet) -> Iterator[str]:
    options, both = rules.options, f"{rules.options.physical_skill} or {rules.options.mental_skill}"
    if rules.preset == "accelerated":
        yield f"You have {ACCELERATED_BOXES} stress boxes, for all harm."
    else:
        least, fair, good = (length(rating, options) for rating in (0, 1, 3))
        yield f"Your physical and mental tracks have {counted(least, 'box', 'boxes')} each."
        yield f"{both} makes its track {fair} long at +1, and {good} at +3. At +{EXTRA_MILD} it adds a mild slot."
    yield _MARKING[options.stress]
    if options.consequences == "conditions":
        sizes = listed(f"{name} {each.absorbs}" for name, each in BOOK_CONDITIONS.items())
        yield f"Conditions absorb what no box holds: {sizes}."
    else:
        yield "Consequences absorb what no box holds: a mild one 2, a moderate one 4 and a severe one 6."
    yield "The attacker gets a free invoke on each. If you cannot absorb a hit, you are taken out."


def _armor_text(armor: ArmorClass) -> str:
    parts = [f"{counted(armor.boxes, 'more box', 'more boxes')}"] if armor.boxes else []
    if armor.slot:
        parts.append(f"a consequence that absorbs {armor.slot}")
        if armor.recoveries:
            parts[-1] += (
                f", which you can clear {'once' if armor.recoveries == 1 else f'{armor.recoveries} times'} in a fight"
            )
    said = ", and ".join(parts) or "nothing"
    return f"{said[0].upper()}{said[1:]}."


def _shield_text(shield: ShieldType) -> str:
    slot = f", and a consequence that absorbs {shield.slot}" if shield.slot else ""
    size = f"{counted(shield.boxes, 'box', 'boxes')}{slot}."
    if not shield.recharges:
        return f"{size} It does not recharge in a fight."
    itself = (
        f" It clears {counted(shield.regenerates, 'box', 'boxes')} by itself, within that reach."
        if shield.regenerates
        else ""
    )
    return f"{size} A quick recharge reaches box {min(shield.reach, shield.boxes)}.{itself}"


def _shields(options: Options) -> Iterator[str]:
    yield _ROUTING[options.shields]
    kinds, skill = options.shield_types.values(), options.shield_skill
    if any(each.recharges for each in kinds):
        when = "in this exchange" if options.recharge_window == "exchange" else "since your last turn"
        yield f"You can recharge once in an exchange, unless the shield was hit {when} or holds its consequence."
        lower = "the highest marked box below it" if options.recharge_reach == "any_lower" else "the box just below"
        cost = (
            f"costs −{options.supplemental_penalty} on your next action" if options.supplemental_penalty else "is free"
        )
        yield f"A quick recharge clears the box that it reaches, or else {lower}, and {cost}."
        yield f"Or use your action to roll {skill}: that clears the same box, and one more for every 2 shifts."
    if any(each.recharges and each.regenerates for each in kinds):
        yield "A shield that clears boxes by itself does so as an exchange ends, if it could have recharged in it."
    if any(each.slot for each in kinds):
        yield (
            f"To clear its consequence, use your action to roll {skill}. Each earlier try in the fight adds 1 to "
            "the difficulty."
        )


def _recovery(rules: RuleSet) -> Iterator[str]:
    yield "Stress clears when the scene ends. Each game session raises your fate points to your refresh."
    if rules.preset == "accelerated":
        yield (
            "A mild consequence clears with its scene, a moderate one after the next session, and a severe one "
            "with the scenario."
        )
        return
    yield (
        "A consequence needs treatment: an overcome against 2 if mild, 4 if moderate and 6 if severe, and 2 more "
        "on yourself."
    )
    if rules.preset == "condensed":
        yield (
            "A mild one then clears after a scene, a moderate one after a session, and a severe one at a major "
            "milestone."
        )
    else:
        yield "It then clears after a whole scene, session or scenario. A milestone can stand for the treatment."
