import pytest

from events.errors import Forbidden, Refused
from events.story.countdowns import CountdownAdded, CountdownRemoved, CountdownTicked
from events.story.encounter import EncounterClosed
from rules.options import RULES_VERSION
from tests.support import encounter_markdown
from tests.support.in_memory import MemoryGame, given, joined, opened, when

BREACH = "c:2"


def breach(marked=0, each_exchange=False, lasting=False):
    ticks = [CountdownTicked(BREACH, "Breach", marked, 3 - marked)] if marked else []
    return given(opened(), joined("Kat"), CountdownAdded(BREACH, "Breach", 3, each_exchange, lasting), ticks)


@pytest.mark.parametrize(("marked", "asked", "change", "left"), [(0, 1, 1, 2), (1, 5, 2, 0), (2, -9, -2, 3)])
def test_a_tick_stops_at_either_end(marked, asked, change, left):
    assert when(breach(marked), "tick", countdown="breach", change=asked) == [
        CountdownTicked(BREACH, "Breach", change, left)
    ]


@pytest.mark.parametrize(
    ("marked", "change", "reason"), [(3, 1, "already full"), (0, -1, "already clear"), (1, 0, "other than 0")]
)
def test_a_tick_that_changes_nothing_is_refused(marked, change, reason):
    with pytest.raises(Refused, match=reason):
        when(breach(marked), "tick", countdown="Breach", change=change)


@pytest.mark.parametrize("do", ["next_exchange", "next_turn"])
def test_an_exchange_marks_a_box_until_none_is_left(do):
    def ticks(state):
        return [each for each in when(state, do) if isinstance(each, CountdownTicked)]

    assert ticks(breach(2, each_exchange=True)) == [CountdownTicked(BREACH, "Breach", 1, 0)]
    assert ticks(breach(3, each_exchange=True)) == ticks(breach(0)) == []


def test_only_a_lasting_countdown_outlasts_the_close():
    assert when(breach(1), "close") == [EncounterClosed(), CountdownRemoved(BREACH, "Breach", 2)]
    assert when(breach(1, lasting=True), "close") == [EncounterClosed()]


def test_a_name_is_one_countdowns_alone():
    with pytest.raises(Refused, match="already a countdown"):
        when(breach(), "add_countdown", name="BREACH", boxes=2)
    with pytest.raises(Refused, match=r"no countdown named “Leak”\. Choose Breach"):
        when(breach(), "tick", countdown="Leak")


def test_the_table_is_told_when_one_fills_and_so_is_the_recap(game):
    game.duel().do("add_countdown", name="Breach", boxes=2, each_exchange=True)
    game.do("add_countdown", name="Alarm", boxes=3)
    game.do("tick", countdown="Breach")
    game.do("next_exchange")

    assert game.lines()[-2:] == [
        "“Breach” advances by 1, with 1 box to go.",
        "A new exchange begins. Time is up: “Breach” is full. It is Kat’s turn.",
    ]
    game.do("close")
    told = encounter_markdown(game.view)
    assert ("Time ran out on “Breach”." in told, "The clock stopped on “Alarm”, with three boxes to go." in told) == (
        True,
        True,
    )


def test_the_recap_tells_when_time_ran_out_and_that_the_clock_was_turned_back(game):
    game.duel().do("add_countdown", name="Breach", boxes=1, each_exchange=True)
    game.do("next_exchange")
    game.do("tick", countdown="Breach", change=-1)

    first, _, second = encounter_markdown(game.view).partition("Exchange 2")

    assert "Time ran out" not in first
    assert "Time ran out on “Breach”. The clock was turned back on “Breach”." in second


def test_a_hidden_countdown_runs_unseen_until_it_is_revealed(game):
    seat, _ = game.duel().seat("Kat", "Brute")
    game.do("add_countdown", name="Breach", boxes=3, each_exchange=True, hidden=True)
    for _ in range(2):
        game.do("next_turn", seat=seat)

    assert (game.state(seat)["countdowns"], game.state()["countdowns"]) == ({}, {"Breach": "XOO"})
    assert "Breach" not in game.log(seat) + "".join(game.lines(seat)) + encounter_markdown(game.view)
    with pytest.raises(Forbidden):
        game.do("tick", seat=seat, countdown="Breach")
    game.do("reveal", countdown="Breach")
    assert (game.state(seat)["countdowns"], game.log(seat)) == ({"Breach": "XOO"}, game.log())


def test_one_that_is_put_into_the_past_counts_the_exchanges_since_under_any_rules():
    game = MemoryGame(rules=1)
    anchor = game.duel().do("narrate", text="Alarms.")
    for _ in range(2):
        game.do("next_exchange")
    game.rules = RULES_VERSION

    added = game.do(
        "insert", after=anchor, command={"do": "add_countdown", "name": "Breach", "boxes": 3, "each_exchange": True}
    )
    assert game.state()["countdowns"] == {"Breach": "XXO"}
    game.do("amend", action=added, set={"boxes": 1})
    assert game.state()["countdowns"] == {"Breach": "X"}
    game.do("undo")
    assert game.state()["countdowns"] == {"Breach": "XXO"}
