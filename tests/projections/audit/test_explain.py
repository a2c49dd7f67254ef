import msgspec
import pytest

from events import ids
from events.errors import Missing
from projections.audit.disputes import disputes
from projections.audit.explain import explain
from projections.audit.luck import luck
from projections.audit.search import Query, search
from projections.audit.why import Subject, why
from projections.history import story
from projections.lens.visibility import Lens
from tests.support.in_memory import MemoryGame
from tests.support.logs import play_with_corrections
from tests.support.selection import sweep


def rows(part):
    return [(row.what, row.value) for row in part.rows]


def armed(game, **options):
    game.do("open", name="Dock 7", options=options)
    game.do("join", name="Kat", side="players", skills={"Fight": 1, "Physique": 1}, aspects=["Last Scout"],
            armor={"rating": 1})  # fmt: skip
    game.do("join", name="Boss", side="opposition", skills={"Fight": 4}, stunts=[{"name": "Haymaker"}],
            weapons=[{"name": "Maul", "rating": 1}])  # fmt: skip


def test_any_step_leads_to_the_whole_roll_from_dice_to_box(game):
    armed(game)
    seat, _ = game.seat("Kat")
    game.hit("Kat", 2)
    attack = game.do("attack", by="Boss", target="Kat", skill="Fight", weapon="Maul", stunts=["Haymaker"], dice="++00")
    game.do("defend", seat, skill="Fight", dice="----")
    game.do("invoke", seat, by="Kat", aspect="Last Scout", effect="reroll", dice="+++0")
    game.do("resolve", dice="-0", override=True)
    absorb = game.do("absorb", seat)

    roll = explain(game.lens(seat), absorb)
    made, defended, invoked, resolved, absorbed = roll.parts

    assert (roll.id, roll.encounter, roll.exchange) == (attack, "Dock 7", 1)
    assert rows(made) == [("Dice", "+2"), ("Fight", "+4"), ("Haymaker", "+2"), ("Total", "Legendary (+8)")]
    assert (made.rolled.odds.exactly, made.rolled.odds.as_extreme) == ("10/81", "5/27")
    assert [(each.server, each.by) for each in defended.rolled.sources] == [(False, "Kat’s player")]
    assert rows(invoked) == [
        ("“Last Scout”", "reroll"), ("Replaced dice", "−4"), ("New dice", "+3"), ("Defense", "Great (+4)"),
    ]  # fmt: skip
    assert invoked.rows[0].rule == "A fate point paid by Kat."
    assert rows(resolved) == [
        ("Roll", "+8"), ("Defense", "+4"), ("Shifts", "4"), ("Lead on the dice alone", "−1"), ("Force", "5"),
        ("Toughness", "2"), ("Dice to roll", "2"), ("Static damage", "3"), ("Damage dice", "−1"), ("Damage", "2"),
    ]  # fmt: skip
    assert rows(absorbed) == [("Physical box 3", "−2")]
    assert "Box 2 was already marked" in absorbed.rows[0].rule
    (change,) = absorbed.changes
    assert (str(change.before.tracks["physical"]), str(change.after.tracks["physical"])) == ("OXO", "OXX")


def test_an_option_that_made_a_difference_is_named(game):
    armed(game, blow_through=True)
    attack = game.do("attack", by="Boss", target="Kat", skill="Fight", dice="++00")
    game.do("defend", difficulty=0)
    game.do("resolve")

    assert ("Option “Blow through”", "") in rows(explain(game.lens(), attack).parts[-1])


def test_a_roll_against_a_difficulty_is_worked_through_to_its_shifts(game):
    action = game.duel().do("overcome", by="Kat", skill="Notice", bonus=1, difficulty=4, dice="-000")
    (part,) = explain(game.lens(), action).parts

    assert rows(part) == [
        ("Dice", "−1"), ("Notice", "+2"), ("Bonus", "+1"), ("Total", "Fair (+2)"),
        ("Difficulty", "+4"), ("Shifts", "−2"),
    ]  # fmt: skip


def test_a_server_roll_shows_its_seed_only_once_it_is_revealed(game):
    action = game.duel().do("roll", by="Kat", skill="Notice")
    earlier = game.lens()
    game.do("reveal_seed")
    (before,), (after,) = (explain(lens, action).parts[0].rolled.sources for lens in (earlier, game.lens()))

    assert (before.server, before.number, before.seed, before.proved) == (True, 1, None, False)
    assert after.proved and after.seed in game.log()


def test_an_undone_roll_keeps_its_page_beside_its_second_try(game):
    first = game.duel().do("attack", by="Kat", target="Brute", skill="Fight")
    game.do("undo")
    second = game.do("attack", by="Kat", target="Brute", skill="Fight")

    for action in (first, second):
        (part,) = explain(game.lens(), action).parts
        assert [(line.id, line.standing) for line in part.tries] == [(first, False), (second, True)]
        assert part.rolled.sources[0].number == (1 if action == first else 2)


def test_the_same_dice_again_are_no_second_try(game):
    game.duel().do("roll", by="Kat", skill="Notice")
    game.do("undo")
    again = game.do("roll", by="Kat", skill="Fight", same_dice=True)
    (part,) = explain(game.lens(), again).parts

    assert (part.same_dice, part.tries) == (True, ())


def test_a_correction_is_shown_with_the_dice_that_it_replaced_and_settles_the_dispute(game):
    action = game.duel().do("roll", by="Brute", skill="Fight", dice="++++")
    seat, _ = game.seat("Kat")
    game.do("dispute", seat, action=action, text="One was blank.")
    game.do("amend", action=action, set={"dice": "+++0"}, reason="Misread")
    game.do("undo")
    game.do("redo")
    roll = explain(game.lens(seat), action)
    (part,) = roll.parts

    assert [(each.verb, each.reason) for each in part.line.revisions] == [
        ("Amended", "Misread"), ("Undone", ""), ("Redone", ""),
    ]  # fmt: skip
    assert (part.rolled.faces, [each.faces for each in part.set_aside]) == ("+++0", ["++++"])
    assert [(each.note, each.verdict) for each in roll.disputes] == [("One was blank.", "corrected")]


def test_a_hidden_attackers_roll_is_explained_without_its_name_or_sheet(game):
    seat, _ = game.duel().seat("Kat")
    joined = game.do("join", name="Sniper", side="opposition", hidden=True, skills={"Longshot": 4},
                     weapons=[{"name": "Railgun", "rating": 2}])  # fmt: skip
    attack = game.do("attack", by="Sniper", target="Kat", skill="Longshot", weapon="Railgun", dice=0)
    game.do("defend", difficulty=3)
    game.do("resolve")
    game.do("dispute", action=joined, text="Sniper came too early")
    roll = explain(game.lens(seat), attack)

    assert rows(roll.parts[0]) == [("Dice", "+0"), ("Modifiers", "+4"), ("Total", "Great (+4)")]
    assert not any(secret in repr(roll) for secret in ("Sniper", "Longshot", "Railgun", "Weapon"))
    assert disputes(game.lens(seat)) == []
    with pytest.raises(Missing):
        explain(game.lens(seat), joined)


@pytest.mark.parametrize("seed", sweep(range(4)))
def test_every_line_of_random_play_is_explained_and_no_secret_reaches_a_player(seed):
    game = MemoryGame()
    seat, _ = game.seat()
    play_with_corrections(game, seed)
    table, lens = game.view, game.lens(seat)
    shown = [luck(lens), disputes(lens), search(lens, Query())]
    latest, opened = [], ids.place(table.state.encounters[-1].id)
    shown += [why(lens, fighter, Subject()) for fighter in lens.state(table.state).fighters]
    for action in table.history.lines():
        for viewer in (game.lens(), lens):
            try:
                roll = explain(viewer, action)
            except Missing:
                assert action not in {hit.line.id for hit in search(viewer, Query(before=f"{action}.1")).hits}
                continue
            assert action in [part.line.id for part in roll.parts]
            if viewer is lens:
                shown.append(roll)
                if ids.place(action) >= opened:
                    latest.append(roll)
    names = {key: table.last_name(key) for key in table.history.index.ever_named()} | {
        key: aspect.text for key, aspect in table.state.aspects.items()
    }
    # An encounter that had closed stays as the players saw it.
    closes = (step for step in story.backwards(table.moment.step) if step.action.command.do == "close")
    then = (table.at(table.history.holding(ids.place(step.action.id)[0]).seq) for step in closes)
    seen = [Lens(each, lens.seat).state(each.state) for each in (*then, table.at(opened[0] - 1))]
    known = {key for state in seen for key in (*state.fighters, *state.aspects)}

    for answers, secrets in [(latest, lens.secrets), (shown, lens.secrets - known)]:
        text = msgspec.json.encode(answers).decode()
        assert [names[key] for key in secrets if names.get(key, "").endswith("x") and names[key] in text] == []
        assert [key for key in secrets if f'"{key}"' in text] == []
