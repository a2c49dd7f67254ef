import pytest

from commands.correct.patches import Unsettled
from events.errors import Refused
from projections.history import encounters
from projections.timeline import timeline
from projections.timeline.replay import Replay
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
    game.do("amend", action=game.view.state.encounter.id, set={"name": "Pier 9"})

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
    game.do("strike", action=first)
    game.hit("Kat", 2)

    game.do("restore", action=first)

    assert game["Kat"]["tracks"]["physical"] == "OXXO"


def test_a_rewind_is_one_step(game):
    _, kept = game.duel().hit("Kat", 1)
    game.hit("Kat", 2)
    game.do("next_exchange")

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

    game.do("undo")
    game.do("strike", action=hit)

    assert game["Kat"]["consequences"]["mild"] is None


def test_a_correction_answers_a_dispute_until_it_is_undone(game):
    seat, _ = game.duel().seat("Kat")
    hit, absorb = game.hit("Kat", 2)
    game.do("dispute", seat=seat, action=absorb, text="It was 1")

    game.do("amend", action=hit, set={"damage": 1})
    assert [each.verdict for each in game.view.moment.ledger.disputes.values()] == ["corrected"]
    game.do("undo")

    assert [each.verdict for each in game.view.moment.ledger.disputes.values()] == [None]


def test_the_replay_shows_a_mistake_only_as_it_happened(game):
    hit, _ = game.duel().hit("Kat", 2)
    game.do("amend", action=hit, set={"target": "Brute"})

    def marked(view):
        replay = Replay(game.lens(), encounters.find(game.view), view)
        frames = (replay.frame(index).state for index in range(len(replay.positions)))
        return [
            name for state in frames for each in state.lineup if each.tracks["physical"].marked and (name := each.name)
        ]

    assert (marked("happened"), marked("stands")) == (["Kat", "Brute"], ["Brute"])


def test_adding_an_aspect_to_an_old_sheet_leaves_later_invokes_on_their_own(game):
    game.duel()
    joined = game.view.history.lines()[1]
    game.do("attack", by="Kat", target="Brute", skill="Fight")
    game.do("invoke", by="Kat", aspect="Last Scout")

    game.do("amend", action=joined, set={"aspects": ["Coward", "Last Scout"]})

    assert game.lines()[-1].startswith("Kat invokes “Last Scout”")


def test_one_roll_of_the_dice_cannot_stand_twice(game):
    first = game.duel().do("roll", by="Kat", skill="Notice")
    game.do("undo")
    second = game.do("roll", by="Kat", skill="Notice", same_dice=True)

    with pytest.raises(Refused, match="used again"):
        game.do("restore", action=first)
    game.do("restore", action=first, drop=[second])

    assert [bool(game.view.standing(each)) for each in (first, second)] == [True, False]


def test_a_preview_still_holds_after_someone_takes_a_seat(game):
    roll = game.duel().do("roll", by="Kat", skill="Notice", dice=0)
    token = game.preview("amend", action=roll, set={"dice": 2}).token
    game.seat("Kat")

    game.do("amend", action=roll, set={"dice": 2}, patch=token)

    assert "Great (+4)" in game.lines()[-1]


def test_undo_names_the_line_that_was_corrected_rather_than_a_later_one(game):
    first, _ = game.duel().hit("Kat", 2)
    game.hit("Kat", 2)

    game.do("amend", action=first, set={"damage": 1})

    assert timeline.describe_request(game.lens(), game.view.moment) == "Correction: Kat takes 1 damage."


def test_dice_added_for_an_abandoned_insertion_wait_for_that_roll_alone(game):
    line = game.duel().do("next_turn")
    kats = command("overcome", by="Kat", skill="Fight", difficulty=0)
    (conflict,) = game.preview("insert", after=line, command=kats).conflicts
    game.do("add_dice", action=conflict.action, count=4, roll="overcome", by="Kat")

    assert game.preview("insert", after=line, command=kats | {"by": "Brute"}).conflicts[0].dice == 4
    game.do("insert", after=line, command=kats | {"by": "Brute", "dice": "+000"})
    assert game.do("insert", after=line, command=kats) == conflict.action


def test_the_same_dice_go_back_to_the_same_rolls_of_an_undone_list(game):
    roll = command("roll", by="Kat", skill="Notice")
    game.duel().send([roll | {"dice": -4}, roll | {"dice": 4}])
    told = game.lines()[-2:]
    game.do("undo")

    game.send([roll | {"same_dice": True}] * 2)

    assert game.lines()[-2:] == told


def test_an_inserted_defense_does_not_take_dice_that_stand_elsewhere(game):
    attack = command("attack", by="Kat", target="Brute", skill="Fight", dice=0)
    first = game.duel().send(attack).actions[0]
    game.do("strike", action=game.do("defend", skill="Fight"))
    game.send([command("cancel"), attack, command("defend", skill="Fight", same_dice=True)])

    (conflict,) = game.preview("insert", after=first, command=command("defend", skill="Fight")).conflicts

    assert conflict.dice == 4
