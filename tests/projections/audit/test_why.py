import pytest

from events.errors import Missing
from projections.audit.why import Subject, why
from tests.support.in_memory import MemoryGame
from tests.support.logs import play_with_corrections
from tests.support.selection import sweep


def causes(game, name, subject, seat="gm"):
    fighter = next((each.id for each in game.view.state.fighters.values() if each.name == name), name)
    (topic,) = why(game.lens(seat), fighter, subject).topics
    return topic.now, [(cause.effect, cause.line and cause.line.id) for cause in topic.causes]


def test_a_box_leads_to_what_marked_and_cleared_it_newest_first(game):
    _, first = game.duel().hit("Kat", 2)
    cleared = game.do("set_box", fighter="Kat", track="physical", box=2, marked=False)
    _, second = game.hit("Kat", 2)
    game.hit("Brute", 2)

    assert causes(game, "Kat", Subject("physical", 2)) == (
        "marked", [("marked", second), ("cleared", cleared), ("marked", first)],
    )  # fmt: skip


def test_after_a_correction_a_box_leads_to_the_hit_that_now_marks_it(game):
    struck, _ = game.duel().hit("Kat", 2)
    _, second = game.hit("Kat", 2)
    game.do("strike", action=struck)

    assert causes(game, "Kat", Subject("physical", 2)) == ("marked", [("marked", second)])
    assert causes(game, "Kat", Subject("physical", 3)) == ("clear", [])


def test_a_slot_leads_to_its_consequence_and_its_treatment(game):
    _, taken = game.duel().hit("Kat", 2, consequences={"mild": "Winded"})
    treated = game.do("treat", by="Brute", fighter="Kat", slot="mild", skill="Fight", name="Sore", dice=2)

    assert causes(game, "Kat", Subject(slot="mild")) == ("“Sore”", [("treated", treated), ("taken", taken)])


def test_fate_points_are_added_up_action_by_action(game):
    compel = game.duel().do("compel", fighter="Kat", aspect="Last Scout")
    now, found = causes(game, "Kat", Subject(points=True))

    assert (now, found[0], found[1][0]) == ("4", ("+1, making 4", compel), "+3, making 3")


def test_a_hidden_fighter_and_a_box_that_is_not_there_are_missing(game):
    seat, _ = game.duel().seat("Kat")
    hidden = "f:" + game.do("join", name="Sniper", side="opposition", hidden=True)[1:]

    with pytest.raises(Missing):
        why(game.lens(seat), hidden, Subject())
    with pytest.raises(Missing):
        causes(game, "Kat", Subject("physical", 9))


@pytest.mark.parametrize("seed", sweep(range(4)))
def test_the_latest_cause_always_agrees_with_the_sheet(seed):
    game = MemoryGame()
    lens = play_with_corrections(game, seed).lens()
    for fighter in [*lens.view.state.fighters, "gm"]:
        for topic in why(lens, fighter, Subject()).topics:
            latest = topic.causes[0].effect if topic.causes else "cleared"
            if topic.subject.points:
                assert latest.endswith(f"making {topic.now}") or (not topic.causes and topic.now == "0")
            else:
                assert (latest == "cleared") == (topic.now in ("clear", "empty"))
