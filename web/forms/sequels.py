"""The steps that follow a form's command in the same request, so that one tap does all that needs no choice."""

from werkzeug.datastructures import MultiDict

from commands.request.capacity import MAX_PLAYERS_COMMANDS
from commands.request.parsing import MAX_COMMANDS
from events.errors import Refused
from projections.open_rolls import OpenAttack
from projections.queries.attacks import target_blocker, targets_of
from projections.queries.roll_defaults import usual_defender
from projections.state import Fighter
from rules import dice
from web.forms import efforts
from web.forms.context import FormContext
from web.forms.model import Field, Values, read_field

_STEPS_EACH = 3


def with_sequels(asking: FormContext, command: Values, typed: MultiDict[str, str]) -> list[Values]:
    if command["do"] == "attack" and asking.seat.gm:
        return [command, *_rest_of_attack(asking, command, typed)]
    if command["do"] == "attack":
        mobs = [each for each in _targets(asking, command) if each.nameless and each.side == "opposition"]
        defenses = [{"do": "defend", "attack": each.id, "usual": True} for each in mobs]
        return [command, *defenses[: MAX_PLAYERS_COMMANDS - 1]]
    if command["do"] == "resolve" and isinstance(asking.roll, OpenAttack) and "then" in typed:
        target = asking.state.fighters[asking.roll.target]
        return [command, *[{"do": "absorb", "auto": True}] * (asking.seat.gm or target.nameless)]
    if command["do"] == "edit" and "enter" in typed:
        return [*[command] * bool(command["set"]), {"do": "enter", "fighter": command["fighter"]}]
    if command["do"] == "start" and asking.state.fight and typed.get("closing") == asking.state.fight.id:
        return [{"do": "close"}, command]
    return [command]


def _targets(asking: FormContext, attack: Values) -> list[Fighter]:
    able = {each.id: each for each in targets_of(asking.state, asking.fighter())}
    if "zone" in attack:
        harm = attack.get("harm", "physical")
        return [each for each in able.values() if each.zone == attack["zone"] and not target_blocker(each, harm)]
    return [able[each] for each in dict.fromkeys([attack.get("target"), *attack.get("also", ())]) if each in able]


def _defense_dice(typed: MultiDict[str, str]) -> str | None:
    """Checked here, or a fault in them would be shown under the attack's."""
    rolled: str | None = read_field(Field("defense_dice", "", "dice"), typed)
    try:
        dice.check(dice.read(rolled or "0"), 4)
    except ValueError as error:
        raise Refused(str(error), "defense_dice") from None
    return rolled


def _rest_of_attack(asking: FormContext, attack: Values, typed: MultiDict[str, str]) -> list[Values]:
    """It stops only for a real choice. A defense that was typed is used even if the rest is to wait."""
    targets, skill, rolled = _targets(asking, attack), typed.get("defense"), _defense_dice(typed)
    stepwise = typed.get("then") == "step"
    if (stepwise and not (skill or rolled)) or len(targets) * _STEPS_EACH >= MAX_COMMANDS:
        return []
    if rolled and "zone" in attack and len(targets) > 1:
        first = [each for each in targets if each.id == typed.get("target")]
        if not first:
            raise Refused("Each in a zone defends alone. As the target, choose whose dice these are.", "defense_dice")
        targets = first
    elif rolled:
        targets = targets[:1]  # the others' dice are on the table too, and still to be tapped in

    def again(do: str, target: Fighter) -> bool:
        return bool(attack.get("same_dice") and efforts.same_dice_label(asking, do, target.id))

    steps: list[Values] = [
        {
            "do": "defend",
            "attack": each.id,
            # Left to the rules, it follows the target and the harm if either is corrected.
            **({"skill": skill} if skill else {"usual": True}),
            "dice": rolled,
            "same_dice": again("defend", usual_defender(asking.state, each, attack["by"], skill)) and rolled is None,
        }
        for each in targets
    ]
    for each in () if stepwise else targets:
        steps.append({"do": "resolve", "attack": each.id, "auto": True, "same_dice": again("resolve", each)})
        steps.append({"do": "absorb", "auto": True})
    return steps
