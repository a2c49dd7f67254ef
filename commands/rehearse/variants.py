"""What is to be rehearsed: a plan under some rule sets, as it is and with a change."""

from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from commands.decide.sandbox import Sandbox
from commands.decide.start_plan import sheet_of, written_out
from commands.rehearse.fights import Setup
from commands.request.json_input import convert
from commands.request.parsing import options_of
from events.commands.encounter import Open
from events.commands.plans import MAX_COUNT, Prepare
from events.commands.roster import Edit, Join
from events.errors import Refused
from events.ids import FighterId
from events.introspection import declared
from events.limits import Name, Rating, within
from events.values import Armor, Side
from projections.history.campaign_view import CampaignView
from projections.queries.name_lookup import choose_from, fighter_id
from projections.queries.plan_parts import plan_as_json, with_member
from projections.queries.plans import plan_named
from projections.queries.roster import as_join, usual_party
from projections.state import State
from projections.words import listed, quoted
from rules.options import Preset
from rules.skills import folded, signed
from rules.stress import Weight

MAX_FIGHTS = 20_000
USUAL_FIGHTS = 1_000


class Rehearsal(Struct, frozen=True):
    prepared: Name
    preset: Annotated[tuple[Preset, ...], Meta(description="Repeated. By default, the plan’s own.")] = ()
    fights: Annotated[int, within(1, MAX_FIGHTS)] = USUAL_FIGHTS
    seed: Annotated[int, within(0, 999_999_999)] = 1
    no_invokes: bool = False
    without: Annotated[tuple[Name, ...], Meta(description="Repeated: those of the party who are not there.")] = ()
    # A change, which is rehearsed beside the plan as it is.
    foe: Annotated[Name, Meta(description="A foe of the plan, of whom there are `more`.")] | None = None
    more: Annotated[int, within(-MAX_COUNT, MAX_COUNT)] = 1
    gear_of: Annotated[Name, Meta(description="A name, `players` or `opposition`, whose gear changes.")] | None = None
    armor: Annotated[Rating, Meta(description="Added to the armor’s rating.")] = 0
    armor_class: Weight | None = None
    no_shield: bool = False

    @property
    def change(self) -> str:
        """In words. Empty if there is none."""
        whom = f"the {self.gear_of}" if self.gear_of in get_args(Side) else self.gear_of
        gear = [f"armor {signed(self.armor)}"] * bool(self.armor) + [f"{self.armor_class} armor"] * bool(
            self.armor_class
        )
        gear += ["no shield"] * self.no_shield
        numbers = f"{abs(self.more)} {'more' if self.more > 0 else 'fewer'} {self.foe}"
        return listed([numbers] * bool(self.foe and self.more) + [f"{listed(gear)} for {whom}"] * bool(gear and whom))


class Variant(Struct, frozen=True):
    preset: Preset
    changed: bool
    setup: Setup
    notes: tuple[str, ...]


def variants(view: CampaignView, asked: Rehearsal) -> list[Variant]:
    """Each rule set as planned, and then each with the change."""
    for each in declared(Rehearsal):
        value, limits = getattr(asked, each.name), each.shape.limits
        if "maximum" in limits and not limits["minimum"] <= value <= limits["maximum"]:
            raise Refused(f"Give {limits['minimum']:,} to {limits['maximum']:,} for {each.name}.", each.name)
    if bool(asked.gear_of) != bool(asked.armor or asked.armor_class or asked.no_shield):
        raise Refused("To change gear, say both whose it is and what changes.", "gear_of")
    plan = written_out(view.state, plan_named(view.moment.ledger, asked.prepared))
    presets = dict.fromkeys(asked.preset or (plan.preset,))
    return [
        _variant(view.state, plan, preset, asked, changed)
        for changed in (False, True)[: 1 + bool(asked.change)]
        for preset in presets
    ]


def _variant(state: State, plan: Prepare, preset: Preset, asked: Rehearsal, changed: bool) -> Variant:
    """The plan's own options go with its own rule set, or they would make all of them alike."""
    plan = plan if preset == plan.preset else replace(plan, preset=preset, options={})
    plan = _with_change(state, plan, asked) if changed else plan
    notes = []
    if options_of(Open("", preset, plan.options)).stress == "points":
        if any(foe.get("shield") for foe in plan.foes) or any(each.sheet.shield for each in usual_party(state)):
            notes.append("Shields play no part, since these rules have one-point boxes.")
        plan = replace(plan, foes=tuple(foe | {"shield": None} for foe in plan.foes))
    sandbox = Sandbox(state)
    sandbox.start(plan, _party(state, asked.without))
    party = [each for each in sandbox.state.lineup if each.side == "players"]
    if not any(each.combatant for each in party):
        raise Refused("There is no party to rehearse with. Add or import the player characters first.")
    if not any(
        sheet_of(state, foe).side == "opposition" and foe.get("role") not in ("hazard", "object") for foe in plan.foes
    ):
        raise Refused(f"{quoted(plan.name)} has no foe to beat.")
    for fighter in party if changed else ():
        if _wears(asked, fighter.name, "players") and fighter.id in state.fighters:
            sandbox.act(Edit(fighter.id, _gear(as_join(sandbox.state, fighter), asked)))
    return Variant(preset, changed, Setup(sandbox.state, sandbox.actions, not asked.no_invokes), tuple(notes))


def _party(state: State, without: tuple[str, ...]) -> tuple[FighterId, ...]:
    absent = {fighter_id(state, name, "without") for name in without}
    return tuple(each.id for each in usual_party(state) if each.id not in absent)


def _wears(asked: Rehearsal, name: str, side: str) -> bool:
    return folded(asked.gear_of or "") in (folded(name), side)


def _gear(sheet: Join, asked: Rehearsal) -> dict[str, Any]:
    """Nameless foes have no armor class."""
    armor = sheet.armor or Armor()
    rating = max(0, armor.rating + asked.armor)
    armor = Armor(rating, min(armor.hardened, rating), None if sheet.mob else asked.armor_class or armor.weight)
    return {"armor": msgspec.to_builtins(armor), "shield": None if asked.no_shield else sheet.shield}


def _with_change(state: State, plan: Prepare, asked: Rehearsal) -> Prepare:
    foes, names = list(plan.foes), [folded(foe["name"]) for foe in plan.foes]
    if asked.gear_of and folded(asked.gear_of) not in (
        *get_args(Side),
        *names,
        *(folded(each.name) for each in usual_party(state)),
    ):
        raise Refused(
            f"{quoted(asked.gear_of)} is neither a side, a foe of this plan, nor one of the party.", "gear_of"
        )
    if asked.foe:
        if folded(asked.foe) not in names:
            raise Refused(f"This plan has no foe {quoted(asked.foe)}.{choose_from(foe['name'] for foe in foes)}", "foe")
        plan = _with_more(plan, asked.foe, asked.more)
        foes = list(plan.foes)
    sheets = (sheet_of(state, foe) for foe in foes)
    geared = (
        foe | _gear(sheet, asked) if _wears(asked, sheet.name, sheet.side) else foe
        for foe, sheet in zip(foes, sheets, strict=True)
    )
    return replace(plan, foes=tuple(geared))


def _with_more(plan: Prepare, name: str, more: int) -> Prepare:
    """The first group of that name grows, or a lone mob gains members. Fewer are taken from each group in turn."""
    fields, left, index = plan_as_json(plan), more, 0
    for foe in plan.foes:
        members = bool(foe.get("mob")) and foe.get("count", 1) == 1
        had = foe["mob"]["size"] if members else foe.get("count", 1)
        size = max(0, had + left) if folded(foe["name"]) == folded(name) else had
        resized = fields["foes"][index] | ({"mob": foe["mob"] | {"size": size}} if members else {"count": size})
        fields = with_member(fields, "foes", index, resized if size else None)
        left, index = left - (size - had), index + bool(size)
    if left:
        raise Refused(f"This plan has only {left - more} of {quoted(name)}.", "more")
    return convert(fields, Prepare)
