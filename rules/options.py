"""Presets and the options over them. Each option carries the line that explains it to users."""

from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import asdict

# Each action records the version that decided it. `rules.editions` holds the differences.
RulesVersion = Literal[1, 2, 3]
RULES_VERSION: RulesVersion = get_args(RulesVersion)[-1]

Preset = Literal["damage-rolls", "armor-and-shields", "core", "condensed", "accelerated"]
CORE_PRESETS: tuple[Preset, ...] = ("damage-rolls", "armor-and-shields", "core")  # they play by Fate Core's book
Stress = Literal["mark_one", "fill", "points"]
Routing = Literal["first", "choice", "spill"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """An encounter's house rules. A new one's default must leave play as it was: stored encounters get it."""

    damage: Annotated[
        Literal["roll", "higher", "rating"],
        Meta(
            title="Damage",
            description="Roll Force against Toughness, take the higher of shifts and weapon, or add ratings.",
        ),
    ] = "roll"
    blow_through: Annotated[
        bool, Meta(title="Blow through", description="Force that beats Toughness by 3 or more rolls no damage dice.")
    ] = False
    not_a_scratch: Annotated[
        bool, Meta(title="Not a scratch", description="Toughness that beats Force by 3 or more stops the whole hit.")
    ] = False
    half_force_piercing: Annotated[
        bool, Meta(title="Half of Force pierces", description="At least half of any Force never turns into dice.")
    ] = False
    half_toughness_hardened: Annotated[
        bool,
        Meta(title="Half of Toughness is hardened", description="At least half of any Toughness comes straight off."),
    ] = False
    needs_static_force: Annotated[
        bool, Meta(title="Needs static Force", description="A hit whose Force would all become dice deals nothing.")
    ] = False
    stress: Annotated[
        Stress,
        Meta(title="Stress", description="A hit marks one box, that box and all below it, or a box for each point."),
    ] = "mark_one"
    consequences: Annotated[
        Literal["named", "conditions"],
        Meta(title="Consequences", description="Name each one as it is taken, or tick conditions such as Hurt."),
    ] = "named"
    shields: Annotated[
        Routing,
        Meta(title="Shields", description="The shield goes first, the defender chooses, or big hits spill past it."),
    ] = "first"
    recharge_reach: Annotated[
        Literal["any_lower", "one_lower"],
        Meta(
            title="Recharge reach",
            description="If the shield's own box is clear: clear any box below, or only the next.",
        ),
    ] = "any_lower"
    recharge_window: Annotated[
        Literal["exchange", "since_last_turn"],
        Meta(title="Recharge window", description="How recent a hit on the shield must be to block its recharge."),
    ] = "exchange"
    supplemental_penalty: Annotated[
        int,
        Meta(
            title="Supplemental penalty",
            description="What a quick recharge costs on the next action roll, 0 to 4.",
            extra_json_schema={"minimum": 0, "maximum": 4},
        ),
    ] = 1
    shield_skill: Annotated[
        str,
        Meta(
            title="Shield skill",
            description="The skill rolled to recharge or repair a shield.",
            extra_json_schema={"minLength": 1, "maxLength": 200},
        ),
    ] = "Systems"
    turn_order: Annotated[
        Literal["skill", "elective"],
        Meta(title="Turn order", description="The sharpest goes first, or whoever acted picks who is next."),
    ] = "skill"


OPTION_DESCRIPTIONS: dict[str, Meta] = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Options, include_extras=True).items()
}

PRESETS: dict[Preset, Options] = {
    "damage-rolls": Options(),
    "armor-and-shields": Options(damage="higher"),
    "core": Options(damage="rating"),
    "condensed": Options(damage="rating", stress="points", turn_order="elective"),
    "accelerated": Options(damage="rating"),
}

PRESET_NAMES: dict[Preset, tuple[str, str]] = {
    "damage-rolls": ("Damage rolls", "Both house rules: roll Force against Toughness, then mark shields and armor."),
    "armor-and-shields": ("Armor and shields", "A hit deals the higher of its shifts and the weapon's rating."),
    "core": ("Fate Core", "Damage is shifts plus weapon, less armor."),
    "condensed": ("Fate Condensed", "One-point stress boxes, and whoever acted picks who is next."),
    "accelerated": ("Fate Accelerated", "Approaches for skills, and one track of three boxes."),
}


def changed_options(preset: Preset, options: Options) -> dict[str, Any]:
    """Return the options that differ from the preset's."""
    usual = asdict(PRESETS[preset])
    return {name: value for name, value in asdict(options).items() if value != usual[name]}
