"""What the flow says comes next on a roll."""

import pytest

from commands.flow.steps import Question, next_step
from events.commands.harm import Absorb
from events.commands.rolls import Resolve
from tests.support.in_memory import MemoryGame


def attacked(lead, preset="core", defend=True):
    """Kat's attack on Brute, which leads by this many shifts once he has defended."""
    game = MemoryGame().duel(preset)
    game.do("attack", by="Kat", target="Brute", skill="Fight", dice=0, bonus=lead - 1)
    if defend:
        game.do("defend", skill="Fight", dice=0)
    return game


def due(game, **asking):
    """A question as its choice and whose it is, or a command as its type."""
    state = game.view.state
    step = next_step(state, *state.open_rolls.values(), **asking)
    if isinstance(step, Question):
        return step.choice, step.fighter and state.fighters[step.fighter].name
    return type(step)


def test_the_target_is_asked_to_defend():
    assert due(attacked(1, defend=False)) == ("defense", "Brute")


@pytest.mark.parametrize(("lead", "step"), [(-1, Resolve), (2, Resolve), (3, ("trade", "Kat"))])
def test_only_a_hit_with_style_asks_before_it_is_resolved(lead, step):
    assert due(attacked(lead)) == step


@pytest.mark.parametrize(("preset", "step"), [("damage-rolls", ("damage_dice", "Kat")), ("core", Resolve)])
def test_a_caller_can_be_asked_for_the_damage_dice_if_there_are_any(preset, step):
    game = attacked(2, preset)

    assert (due(game), due(game, always_ask=["damage_dice"])) == (Resolve, step)


@pytest.mark.parametrize(("lead", "step"), [(4, Absorb), (5, ("absorption", "Brute"))])
def test_the_target_is_asked_how_to_absorb_unless_a_box_holds_it(lead, step):
    game = attacked(lead)
    game.do("resolve")

    assert (due(game), due(game, always_ask=["absorption"])) == (step, ("absorption", "Brute"))


def test_a_roll_whose_target_is_out_can_only_be_cancelled():
    game = attacked(1, defend=False)
    game.do("hit", target="Brute", damage=9)
    game.do("absorb", attack=game.view.moment.asked.id, taken_out=True)

    assert due(game) == ("cancel", None)
