"""The form for each command. Play, amending, inserting and answering a conflict all use the same ones."""

from collections.abc import Callable

from events.errors import Missing
from web.forms import (
    aspects,
    attacks,
    campaign,
    contests,
    countdowns,
    encounter,
    foes,
    harm,
    notes,
    plans,
    points,
    proposals,
    rolls,
    roster,
    rulings,
    shields,
    stunts,
    tasks,
    turns,
    weapons,
    zones,
)
from web.forms.context import FormContext
from web.forms.model import Form

# By each command's `do`. A command that is sent with a single tap has no form.
FORMS: dict[str, Callable[[FormContext], Form]] = {
    "attack": attacks.attack,
    "hit": attacks.hit,
    "divide": attacks.divide,
    "defend": rolls.defend,
    "invoke": rolls.invoke,
    "resolve": rolls.resolve,
    "absorb": harm.absorb,
    "overcome": tasks.overcome,
    "create_advantage": tasks.create_advantage,
    "roll": tasks.roll,
    "treat": tasks.treat,
    "recharge": shields.recharge,
    "repair_shield": shields.repair_shield,
    "recover_armor": shields.recover_armor,
    "reorder": turns.reorder,
    "full_defense": turns.full_defense,
    "map_zone": zones.map_zone,
    "move": zones.move,
    "board": zones.board,
    "dismount": zones.dismount,
    "restock": weapons.restock,
    "compel": points.compel,
    "offer_compel": points.offer_compel,
    "fate_point": points.fate_point,
    "add_aspect": aspects.add_aspect,
    "hand_over": aspects.hand_over,
    "name_boost": aspects.name_boost,
    "use_stunt": stunts.use_stunt,
    "add_countdown": countdowns.add_countdown,
    "tick": countdowns.tick,
    "start_contest": contests.start_contest,
    "narrate": notes.narrate,
    "join": roster.join,
    "edit": roster.edit,
    "leave": roster.leave,
    "propose": proposals.propose,
    "split_mob": foes.split_mob,
    "merge_mobs": foes.merge_mobs,
    "new_session": campaign.new_session,
    "name_recovery": campaign.name_recovery,
    "open": encounter.open,
    "begin_conflict": encounter.begin_conflict,
    "close": encounter.close,
    "concede": encounter.concede,
    "start": plans.start,
    "set_box": rulings.set_box,
    "set_slot": rulings.set_slot,
    "set_points": rulings.set_points,
    "set_boosts": rulings.set_boosts,
    "set_invokes": rulings.set_invokes,
    "set_mob": rulings.set_mob,
    "set_status": rulings.set_status,
    "set_zone": rulings.set_zone,
}


def form_for(do: str, context: FormContext) -> Form:
    if do not in FORMS:
        raise Missing("There is no such form.")
    return FORMS[do](context)
