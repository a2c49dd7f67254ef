"""An action is always decided by the rules that first decided it. Saving a hidden foe tells the versions apart."""

from typing import get_args

import pytest

from commands.verify import PASSED, verify
from events.commands.roster import Join
from rules.editions import EDITIONS
from rules.options import RULES_VERSION, RulesVersion
from tests.support.in_memory import MemoryGame
from tests.support.logs import checked, of_kind, rehashed, statuses


@pytest.fixture
def game():
    """Played under version 1, in an encounter that is still open."""
    game = MemoryGame(rules=1)
    game.joined = game.duel().do("join", name="Spy", side="opposition", hidden=True)
    game.saved = game.do("save_foe", fighter="Spy")
    game.rules = RULES_VERSION
    return game


def saved_hidden(game):
    return {name: bool(foe.hidden) for name, foe in game.view.state.foes.items()}


def verifies(game):
    return statuses(verify(game.log().splitlines())) == (PASSED, PASSED, PASSED)


def test_every_version_has_an_edition():
    assert tuple(EDITIONS) == get_args(RulesVersion)


def test_new_play_uses_the_latest_rules_in_an_encounter_that_was_already_open(game):
    assert saved_hidden(game) == {"Spy": False}

    game.do("save_foe", fighter="Spy")

    assert saved_hidden(game) == {"Spy": True}
    assert verifies(game)


def test_an_amended_action_and_those_decided_again_keep_their_versions(game):
    game.do("join", name="Mole", side="opposition", hidden=True)
    game.do("save_foe", fighter="Mole")

    game.do("amend", action=game.joined, set={"name": "Agent"})
    assert saved_hidden(game) == {"Agent": False, "Mole": True}
    game.do("amend", action=game.saved, set={"fighter": "Brute"})

    assert [each["data"]["rules"] for each in of_kind(game.records(), "action.taken")[-2:]] == [RULES_VERSION, 1]
    assert verifies(game)


def test_an_inserted_action_takes_the_version_of_the_one_before_it(game):
    later = game.do("next_turn")
    saving = {"do": "save_foe", "fighter": "Spy"}

    game.do("insert", after=game.saved, command=saving)
    assert saved_hidden(game) == {"Spy": False}
    game.do("insert", after=later, command=saving)
    assert saved_hidden(game) == {"Spy": True}
    assert verifies(game)


@pytest.mark.parametrize(("claimed", "verdict"), [(1, "failed"), (RULES_VERSION + 1, "not checked")])
def test_play_cannot_go_back_to_older_rules_and_newer_ones_are_not_judged(game, claimed, verdict):
    game.do("next_turn")
    game.do("narrate", text="Rain.")
    records = game.records()
    last = of_kind(records, "action.taken")[-1]

    last["data"]["rules"] = claimed

    report = checked(rehashed(records))
    assert (report.rulings.status, report.rulings.record) == (verdict, last["seq"])


def test_a_record_of_version_1_is_hashed_as_it_is_and_upcast_afterwards(game):
    records = game.records()
    for record in of_kind(records, "action.taken"):
        record["v"] = 1
        del record["data"]["rules"]

    assert statuses(checked(rehashed(records))) == (PASSED, PASSED, PASSED)


def test_a_stored_command_past_a_limit_of_today_still_verifies_and_can_be_amended():
    game = MemoryGame().duel()
    joined = game.write([Join("K\u202e" + "a" * 300, "players", skills={"Lore": 25})], "gm").actions[0]

    game.do("amend", action=joined, set={"refresh": 2})

    assert verifies(game)


def test_a_correction_asks_an_old_hit_s_own_rules_whether_there_is_a_choice():
    """Under version 1, armor's boxes hold mental harm too, so box 5 is the obvious way."""
    game = MemoryGame(1)
    game.do("open", name="Duel", preset="accelerated")
    joined = game.do("join", name="Kat", side="players", armor={"class": "light"})
    game.do("narrate", text="Later.")
    game.rules = 2

    game.do("insert", after=joined, command={"do": "hit", "target": "Kat", "damage": 5, "harm": "mental"}, settle=True)

    assert game.view.state.lineup[0].tracks["physical"].marked == {5}
