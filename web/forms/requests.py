"""Turning a submitted form into its request: its command, and whatever else its button stands for."""

from werkzeug.datastructures import MultiDict

from commands.request.parsing import parse_command, parse_request
from commands.write.carry_on import CarryOn
from events.commands import Command
from events.commands.attacks import Attack
from events.commands.rolls import Defend
from events.errors import Refused
from events.ids import FighterId, ZoneId
from projections.queries.attacks import target_blocker, targets_of
from projections.queries.roll_defaults import awaited_fighter
from rules import dice
from web.forms.context import FormContext
from web.forms.model import Field, Values, read_field


def request_for(context: FormContext, command: Values, typed: MultiDict[str, str]) -> list[Command]:
    fight = context.state.fight
    match command["do"]:
        case "attack":
            auto = {"step": False, "all": "all"}.get(typed.get("then", ""), True)
            attack = parse_command(command | {"auto": auto})
            assert isinstance(attack, Attack)
            return [attack, *_typed_defense(context, attack, typed)]
        case "defend" if not context.seat.gm:
            return [parse_command(command | {"auto": True})]
        case "defend" | "absorb":
            return [parse_command(command | {"override": _is_a_players(context)})]
        case "resolve":
            resolve = parse_command(command | {"override": "override" in typed})
            return [resolve, CarryOn()]
        case "edit" if "enter" in typed:
            enter = {"do": "enter", "fighter": command["fighter"]}
            return parse_request([command, enter] if command["set"] else [enter])
        case "map_zone" if fight and (zone := fight.zones.get(ZoneId(typed.get("zone", "")))):
            renamed = (
                [{"do": "rename_zone", "zone": zone.id, "name": command["name"]}]
                if command["name"] != zone.name
                else []
            )
            relinked = not renamed or set(command.get("neighbours", ())) != set(zone.neighbours)
            return parse_request([*renamed, command] if relinked else renamed)
        case "start" | "open" if fight and typed.get("closing") == fight.id:
            return parse_request([{"do": "close"}, command])
    return [parse_command(command)]


def _is_a_players(context: FormContext) -> bool:
    """Return whether the GM is taking a step that a player was asked for."""
    awaited = context.state.fighter(awaited_fighter(context.state, context.roll))
    return bool(context.seat.gm and awaited and awaited.id in context.seated)


def _typed_defense(context: FormContext, attack: Attack, typed: MultiDict[str, str]) -> list[CarryOn]:
    """Return the defense that the GM typed into the attack's form. It is used even if the rest goes step by step."""
    skill, rolled = typed.get("defense"), _defense_dice(typed)
    if not (context.seat.gm and (skill or rolled)):
        return []
    # Left to the rules, the skill follows the target and the harm if either is corrected.
    defense = parse_command({"do": "defend", "dice": rolled, **({"skill": skill} if skill else {"usual": True})})
    assert isinstance(defense, Defend)
    # The other targets' dice are on the table too, and still to be tapped in.
    only = _whose_dice(context, attack, typed) if rolled else None
    return [CarryOn(defense, only, None if attack.auto else "resolve")]


def _defense_dice(typed: MultiDict[str, str]) -> str | None:
    """Return the typed defense dice. They are checked here, or an error in them would show under the attack's dice."""
    rolled: str | None = read_field(Field("defense_dice", "", "dice"), typed)
    try:
        dice.check(dice.read(rolled or "0"), 4)
    except ValueError as error:
        raise Refused(str(error), "defense_dice") from None
    return rolled


def _whose_dice(context: FormContext, attack: Attack, typed: MultiDict[str, str]) -> FighterId | None:
    if not attack.zone:
        return attack.target
    able = (each for each in targets_of(context.state, context.fighter()) if each.zone == attack.zone)
    there = [each.id for each in able if not target_blocker(each, attack.harm or "physical")]
    if len(there) > 1 and typed.get("target") not in there:
        raise Refused("Each in a zone defends alone. As the target, choose whose dice these are.", "defense_dice")
    return FighterId(typed["target"]) if len(there) > 1 else None
