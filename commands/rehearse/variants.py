"""The variants to rehearse: a plan under each rule set, as it is and with a change."""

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
        """The change in words. Empty if there is none."""
        whom = f"the {self.gear_of}" if self.gear_of in get_args(Side) else self.gear_of
        gear, changes = [], []
        if self.armor:
            gear.append(f"armor {signed(self.armor)}")
        if self.armor_class:
            gear.append(f"{self.armor_class} armor")
        if self.no_shield:
            gear.append("no shield")
        if self.foe and self.more:
            changes.append(f"{abs(self.more)} {'more' if self.more > 0 else 'fewer'} {self.foe}")
        if gear and whom:
            changes.append(f"{listed(gear)} for {whom}")
        return listed(changes)


class Variant(Struct, frozen=True):
    preset: Preset
    changed: bool
    setup: Setup
    notes: tuple[str, ...]


def variants(view: CampaignView, rehearsal: Rehearsal) -> list[Variant]:
    """Return a variant for each rule set as planned, and then one for each with the change."""
    for each in declared(Rehearsal):
        value, limits = getattr(rehearsal, each.name), each.shape.limits
        if "maximum" in limits and not limits["minimum"] <= value <= limits["maximum"]:
            raise Refused(f"Give {limits['minimum']:,} to {limits['maximum']:,} for {each.name}.", each.name)
    if bool(rehearsal.gear_of) != bool(rehearsal.armor or rehearsal.armor_class or rehearsal.no_shield):
        raise Refused("To change gear, say both whose it is and what changes.", "gear_of")
    plan = written_out(view.state, plan_named(view.moment.ledger, rehearsal.prepared))
    presets = dict.fromkeys(rehearsal.preset or (plan.preset,))
    return [
        _variant(view.state, plan, preset, rehearsal, changed)
        for changed in ((False, True) if rehearsal.change else (False,))
        for preset in presets
    ]


def _variant(state: State, plan: Prepare, preset: Preset, rehearsal: Rehearsal, changed: bool) -> Variant:
    """Set up one variant. The plan's options apply only to its own rule set, or they would make all of them alike."""
    plan = plan if preset == plan.preset else replace(plan, preset=preset, options={})
    plan = _with_change(state, plan, rehearsal) if changed else plan
    plan = replace(plan, conflict="physical") if plan.conflict == "none" else plan  # a scene, if it came to blows
    notes = []
    if options_of(Open("", preset, plan.options)).stress == "points":
        if any(foe.get("shield") for foe in plan.foes) or any(each.sheet.shield for each in usual_party(state)):
            notes.append("Shields play no part, since these rules have one-point boxes.")
        plan = replace(plan, foes=tuple(foe | {"shield": None} for foe in plan.foes))
    sandbox = Sandbox(state)
    sandbox.start(plan, _party(state, rehearsal.without))
    party = [each for each in sandbox.state.lineup if each.side == "players"]
    if not any(each.combatant for each in party):
        raise Refused("There is no party to rehearse with. Add or import the player characters first.")
    if not any(
        sheet_of(state, foe).side == "opposition" and foe.get("role") not in ("hazard", "object") for foe in plan.foes
    ):
        raise Refused(f"{quoted(plan.name)} has no foe to beat.")
    for fighter in party if changed else ():
        if _gear_changes_for(rehearsal, fighter.name, "players") and fighter.id in state.fighters:
            sandbox.act(Edit(fighter.id, _changed_gear(as_join(sandbox.state, fighter), rehearsal)))
    return Variant(preset, changed, Setup(sandbox.state, sandbox.actions, not rehearsal.no_invokes), tuple(notes))


def _party(state: State, without: tuple[str, ...]) -> tuple[FighterId, ...]:
    absent = {fighter_id(state, name, "without") for name in without}
    return tuple(each.id for each in usual_party(state) if each.id not in absent)


def _gear_changes_for(rehearsal: Rehearsal, name: str, side: str) -> bool:
    return folded(rehearsal.gear_of or "") in (folded(name), side)


def _changed_gear(sheet: Join, rehearsal: Rehearsal) -> dict[str, Any]:
    """Return a sheet's armor and shield with the change. Nameless foes have no armor class."""
    armor = sheet.armor or Armor()
    rating = max(0, armor.rating + rehearsal.armor)
    armor = Armor(rating, min(armor.hardened, rating), None if sheet.mob else rehearsal.armor_class or armor.weight)
    return {"armor": msgspec.to_builtins(armor), "shield": None if rehearsal.no_shield else sheet.shield}


def _with_change(state: State, plan: Prepare, rehearsal: Rehearsal) -> Prepare:
    foes, names = list(plan.foes), [folded(foe["name"]) for foe in plan.foes]
    if rehearsal.gear_of and folded(rehearsal.gear_of) not in (
        *get_args(Side),
        *names,
        *(folded(each.name) for each in usual_party(state)),
    ):
        raise Refused(
            f"{quoted(rehearsal.gear_of)} is neither a side, a foe of this plan, nor one of the party.", "gear_of"
        )
    if rehearsal.foe:
        if folded(rehearsal.foe) not in names:
            raise Refused(
                f"This plan has no foe {quoted(rehearsal.foe)}.{choose_from(foe['name'] for foe in foes)}", "foe"
            )
        plan = _with_more(plan, rehearsal.foe, rehearsal.more)
        foes = list(plan.foes)
    sheets = (sheet_of(state, foe) for foe in foes)
    geared = (
        foe | _changed_gear(sheet, rehearsal) if _gear_changes_for(rehearsal, sheet.name, sheet.side) else foe
        for foe, sheet in zip(foes, sheets, strict=True)
    )
    return replace(plan, foes=tuple(geared))


def _with_more(plan: Prepare, name: str, more: int) -> Prepare:
    """Return the plan with more or fewer of a foe.

    The first group of that name grows, or a lone mob gains members. Fewer are taken from each group in turn.
    """
    fields, left, index = plan_as_json(plan), more, 0
    for foe in plan.foes:
        members = bool(foe.get("mob")) and foe.get("count", 1) == 1
        had = foe["mob"]["size"] if members else foe.get("count", 1)
        size = max(0, had + left) if folded(foe["name"]) == folded(name) else had
        resized = fields["foes"][index] | ({"mob": foe["mob"] | {"size": size}} if members else {"count": size})
        fields = with_member(fields, "foes", index, resized if size else None)
        left -= size - had
        if size:
            index += 1
    if left:
        raise Refused(f"This plan has only {left - more} of {quoted(name)}.", "more")
    return convert(fields, Prepare)
