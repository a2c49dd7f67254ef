import pytest

from commands.corrections import Unsettled
from events.errors import Refused
from projections import chapters, timeline
from projections.replay import Replay
from tests.support import command


def armored_hit(game, damage_dice):
    """Force 2 against Toughness 4, so two damage dice; each point of bonus adds one."""
    game.duel("damage-rolls").do("edit", fighter="Brute", set={"armor": {"rating": 2}})
    attack = game.do("attack", by="Kat", target="Brute", skill="Fight", dice=1)
    game.do("defend", skill="Fight", dice=0)
    resolve = game.do("resolve", dice=damage_dice)
    game.do("absorb")
    return attack, resolve


def test_only_what_differs_is_appended(game):
    first, _ = game.duel().hit("Kat", 1)
    for _ in range(20):
        game.do("next_turn")
    before = len(game.records())

    game.do("amend", action=first, set={"damage": 2}, reason="misheard")

    rewritten = [each["data"]["action"] for each in game.records()[before:] if each["kind"] == "action.rewritten"]
    assert len(rewritten) == 2
    revision = timeline.line(game.lens(), first).revisions[-1]
    assert (revision.verb, revision.by, revision.reason, revision.before) == (
        "Amended",
        "the GM",
        "misheard",
        "Kat takes 1 damage.",
    )


def test_more_damage_dice_are_a_step_of_their_own_and_stay_with_the_attack(game):
    attack, resolve = armored_hit(game, "++")
    conflict = game.preview("amend", action=attack, set={"bonus": 1}).conflicts[0]
    assert (conflict.action, conflict.dice) == (resolve, 1)

    game.do("add_dice", action=resolve, count=1, dice="+")
    game.do("next_turn")
    game.do("amend", action=attack, set={"bonus": 1})

    assert game["Brute"]["tracks"]["physical"] == "OOXO"


def test_a_typed_total_cannot_be_cut_to_fewer_dice(game):
    attack, _ = armored_hit(game, 2)

    assert "only a total was typed" in game.preview("amend", action=attack, set={"bonus": -1}).conflicts[0].reason


def test_typed_dice_can_be_amended_and_the_amendment_undone(game):
    _, resolve = armored_hit(game, "++")

    game.do("amend", action=resolve, set={"dice": "+0"})
    assert game["Brute"]["tracks"]["physical"] == "XOOO"
    game.do("undo")
    game.do("amend", action=game.table.state.encounter.id, set={"name": "Pier 9"})

    assert game["Brute"]["tracks"]["physical"] == "OXOO"


def test_the_servers_dice_cannot_be_edited_or_rerolled_by_striking(game):
    attack = game.duel().do("attack", by="Kat", target="Brute", skill="Fight", dice=0)
    defend = game.do("defend", skill="Fight")
    shifts = game.state()["pending"][0]["shifts"]
    with pytest.raises(Refused, match="cannot be edited"):
        game.do("amend", action=defend, set={"dice": 4})
    game.do("strike", action=defend)
    with pytest.raises(Refused, match="cannot be edited"):
        game.do("insert", after=attack, command=command("defend", skill="Fight", dice=4))

    game.do("insert", after=attack, command=command("defend", skill="Fight"))

    assert game.state()["pending"][0]["shifts"] == shifts


def test_an_inserted_roll_waits_for_its_dice(game):
    anchor = game.duel().do("next_turn")
    insert = {"after": anchor, "command": command("roll", by="Kat", skill="Fight")}
    (conflict,) = game.preview("insert", **insert).conflicts
    assert "dice.rolled" not in game.log()

    game.do("add_dice", action=conflict.action, count=conflict.dice)

    assert game.do("insert", **insert) == conflict.action


def test_a_confirmation_is_refused_once_play_has_moved_on(game):
    hit, _ = game.duel().hit("Kat", 1)
    token = game.preview("strike", action=hit).token
    game.do("next_turn")

    with pytest.raises(Unsettled, match="moved on") as refusal:
        game.do("strike", action=hit, patch=token)
    game.seat("Kat")
    game.do("strike", action=hit, patch=refusal.value.patch.token)

    assert game["Kat"]["tracks"]["physical"] == "OOOO"


def test_a_restored_hit_brings_its_absorption_back(game):
    first, _ = game.duel().hit("Kat", 2)
    game.do("strike", action=first), game.hit("Kat", 2)

    game.do("restore", action=first)

    assert game["Kat"]["tracks"]["physical"] == "OXXO"


def test_a_rewind_is_one_step(game):
    _, kept = game.duel().hit("Kat", 1)
    game.hit("Kat", 2), game.do("next_exchange")

    game.do("rewind", action=kept)
    assert (game["Kat"]["tracks"]["physical"], game.state()["encounter"]["exchange"]) == ("XOOO", 1)
    game.do("undo")
    assert (game["Kat"]["tracks"]["physical"], game.state()["encounter"]["exchange"]) == ("XXOO", 2)


def test_a_wrong_number_on_a_sheet_and_a_rules_option_can_be_amended(game):
    opening = game.do("open", name="Test")
    join = game.do("join", name="Kat", side="players")
    game.hit("Kat", 2)

    game.do("amend", action=join, set={"skills": {"Physique": 1}})
    game.do("amend", action=opening, set={"options": {"stress": "fill"}})

    assert game["Kat"]["tracks"]["physical"] == "XXO"


def test_the_next_encounter_seals_the_last_until_it_is_undone(game):
    hit, _ = game.duel().hit("Kat", 2, consequences={"mild": "Winded"})
    game.do("close")
    between = game.do("narrate", text="A week passes.")
    game.do("open", name="Next")
    assert game.preview("strike", action=between).changes
    with pytest.raises(Refused, match="sealed"):
        game.do("strike", action=hit)

    game.do("undo"), game.do("strike", action=hit)

    assert game["Kat"]["consequences"]["mild"] is None


def test_a_correction_answers_a_dispute_and_undo_cannot_reach_the_answer(game):
    seat, _ = game.duel().seat("Kat")
    hit, absorb = game.hit("Kat", 2)
    game.do("dispute", seat=seat, action=absorb, text="It was 1")

    game.do("amend", action=hit, set={"damage": 1}), game.do("undo")

    assert [each.verdict for each in game.table.moment.ledger.disputes.values()] == ["corrected"]


def test_the_replay_shows_a_mistake_only_as_it_happened(game):
    hit, _ = game.duel().hit("Kat", 2)
    game.do("amend", action=hit, set={"target": "Brute"})

    def marked(view):
        replay = Replay(game.lens(), chapters.find(game.table), view)
        frames = (replay.frame(index).state for index in range(len(replay.stops)))
        return [
            name for state in frames for each in state.lineup if each.tracks["physical"].marked and (name := each.name)
        ]

    assert (marked("happened"), marked("stands")) == (["Kat", "Brute"], ["Brute"])
