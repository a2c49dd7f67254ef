"""Presets and the options over them. Each option carries the line that explains it to users."""

from typing import Annotated, Literal, get_args, get_type_hints

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from rules.gear import ARMOR_CLASSES, SHIELD_TYPES, ArmorClass, ShieldType, in_usual_order, played_as
from rules.presets import Preset

# Each action records the version that decided it. `rules.editions` holds the differences.
RulesVersion = Literal[1, 2, 3]
RULES_VERSION: RulesVersion = get_args(RulesVersion)[-1]

Stress = Literal["mark_one", "fill", "points", "check_two"]
Routing = Literal["first", "choice", "spill"]


GEAR_TABLES = {"shield_types": ShieldType, "armor_classes": ArmorClass}  # the options that are tables, with their rows
_NO_CLASS = ArmorClass(boxes=0)


def _skill(title: str, description: str) -> Meta:
    return Meta(title=title, description=description, extra_json_schema={"minLength": 1, "maxLength": 200})


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """An encounter's house rules. A new one's default must leave play as it was: stored encounters get it."""

    damage: Annotated[
        Literal["roll", "higher", "rating", "ceiling"],
        Meta(
            title="Damage",
            description="Roll Force against Toughness, take the higher of shifts and weapon, add ratings, "
            "or take the higher and let armor cap it.",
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
        Meta(
            title="Stress",
            description="A hit marks one box, that box and all below it, a box for each point, or two that add up.",
        ),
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
    shield_skill: Annotated[str, _skill("Shield skill", "The skill rolled to recharge or repair a shield.")] = "Systems"
    turn_order: Annotated[
        Literal["skill", "elective"],
        Meta(title="Turn order", description="The sharpest goes first, or whoever acted picks who is next."),
    ] = "skill"
    turn_skill: Annotated[str | None, _skill("Turn skill", "What leads the turn order, in place of the book’s.")] = None
    base_boxes: Annotated[
        int,
        Meta(
            title="Boxes to start with",
            description="The length of a track before skills, 0 to 10. Not for one-point boxes, or Accelerated.",
            extra_json_schema={"minimum": 0, "maximum": 10},
        ),
    ] = 2
    physical_skill: Annotated[str, _skill("Physical skill", "It lengthens the physical track, and adds Toughness.")] = (
        "Physique"
    )
    mental_skill: Annotated[str, _skill("Mental skill", "It lengthens the mental track.")] = "Will"
    skills: Annotated[
        tuple[str, ...], Meta(title="Skill list", description="What sheets and forms offer, in place of the book’s.")
    ] = ()
    shield_types: Annotated[dict[str, ShieldType], Meta(title="Shield types")] = field(
        default_factory=SHIELD_TYPES.copy
    )
    armor_classes: Annotated[dict[str, ArmorClass], Meta(title="Armor classes")] = field(
        default_factory=ARMOR_CLASSES.copy
    )

    def __post_init__(self) -> None:
        for table in GEAR_TABLES:  # the log sorts keys, which would list heavy before light
            force_setattr(self, table, in_usual_order(getattr(self, table)))

    @property
    def track_skills(self) -> dict[str, str]:
        return {"physical": self.physical_skill, "mental": self.mental_skill}

    def shield(self, name: str) -> ShieldType:
        return played_as(self.shield_types, name)

    def armor(self, name: str | None) -> ArmorClass:
        return played_as(self.armor_classes, name) if name else _NO_CLASS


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
