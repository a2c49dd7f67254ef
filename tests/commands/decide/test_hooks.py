"""When the rules that trigger are run, and what they can still see."""

import pytest

from commands.decide import hooks
from tests.support.in_memory import MemoryGame


@pytest.fixture
def heard(monkeypatch):
    """Each hook that ran, with the exchange and those whose shields counted as hit."""
    calls = []

    def listener(name):
        def listen(context):
            struck = [each.name for each in context.state.lineup if each.shield_hit]
            calls.append((name, context.state.encounter.exchange, struck))

        return listen

    for name in ("on_exchange_end", "on_exchange_start", "on_encounter_close"):
        monkeypatch.setattr(hooks, name, [*getattr(hooks, name), listener(name)])
    return calls


def strike_kat(game):
    game.do("edit", fighter="Kat", set={"shield": "medium"})
    return game.hit("Kat", 1, by="Brute")[0]


@pytest.mark.parametrize("passing", [["next_exchange"], ["next_turn", "next_turn"]])
def test_the_end_of_an_exchange_still_knows_whose_shield_was_hit(heard, passing):
    game = MemoryGame().duel()
    strike_kat(game)

    for do in (*passing, "close"):
        game.do(do)

    assert heard == [("on_exchange_end", 1, ["Kat"]), ("on_exchange_start", 2, []), ("on_encounter_close", 2, [])]


def test_a_correction_runs_them_again_on_the_corrected_state(heard):
    game = MemoryGame().duel()
    hit = strike_kat(game)
    game.do("next_turn")
    game.do("next_turn")
    assert heard.pop(0) == ("on_exchange_end", 1, ["Kat"])
    heard.clear()

    game.do("strike", action=hit)

    assert heard == [("on_exchange_end", 1, []), ("on_exchange_start", 2, [])]
