"""Recharging and repairing a shield, and recovering heavy armor."""

from commands.decide.context import Context
from commands.decide.tasks import attempt
from events.commands.rolls import Recharge, RepairShield
from events.commands.scene import RecoverArmor
from events.errors import Refused
from events.story.aspect import ConsequenceCleared
from events.story.fighter import ArmorRecovered, RechargeBegun, RepairTried, ShieldRecharged
from events.story.rolls import TaskBegun
from projections.queries.shields import quick_box, recharge_blocker
from rules.dice import INVOKE


def recharge(context: Context, command: Recharge) -> None:
    state, fighter, supplemental = context.state, context.active(command.by), command.manner == "supplemental"
    if blocker := recharge_blocker(state, fighter, supplemental):
        raise Refused(blocker)
    if supplemental:
        context.dice.none_due()
        cleared = ShieldRecharged(fighter.id, (quick_box(state, fighter) or 0,))
        context.emit(RechargeBegun(fighter.id, state.options.supplemental_penalty), cleared)
    else:
        context.emit(RechargeBegun(fighter.id, 0))
        attempt(context, TaskBegun(context.action, "recharge", fighter.id), state.options.shield_skill, 0, command)


def repair(context: Context, command: RepairShield) -> None:
    fighter = context.active(command.by)
    blown = context.state.consequences(fighter.id).get("shield")
    if blown is None:
        raise Refused(f"{fighter.name} has no shield consequence to repair.")
    tagger = min(blown.invokes, default=None) if command.tagged else None
    if tagger:
        context.grant(blown, tagger, -1)
    elif command.tagged:
        raise Refused(f"The free invoke on “{blown.text}” is spent, so the repair cannot be tagged.", "tagged")
    context.emit(RepairTried(fighter.id, command.tagged))
    task = TaskBegun(context.action, "repair", fighter.id, aspect=blown.id, text=blown.text, tagged_by=tagger)
    attempt(context, task, context.state.options.shield_skill, fighter.repairs + INVOKE * command.tagged, command)


def recover_armor(context: Context, command: RecoverArmor) -> None:
    fighter = context.active(command.by)
    dent = context.state.consequences(fighter.id).get("armor")
    if not fighter.sheet.armor or fighter.sheet.armor.weight != "heavy":
        raise Refused(f"Only heavy armor recovers in a fight, and {fighter.name} wears none.")
    if dent is None:
        raise Refused(f"{fighter.name}’s armor slot is already clear.")
    if fighter.armor_recovered:
        raise Refused(f"{fighter.name}’s armor has already recovered once in this encounter.")
    context.emit(ArmorRecovered(fighter.id), ConsequenceCleared(dent.id, dent.text, fighter.id, "armor"))
