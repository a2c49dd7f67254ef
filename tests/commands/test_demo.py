from commands import demo
from commands.verify import verify
from tests.support import Game


def test_the_demo_has_one_fight_finished_and_one_waiting_on_a_choice(repository):
    game = Game(repository, campaign_id=demo.install(repository).id)

    state = game.state()
    assert [encounter.name for encounter in game.view.state.encounters] == ["Ambush at Dock 7", "Something in the Hold"]
    assert state["encounter"]["open"]
    assert [(each["target"], each["stage"]) for each in state["pending"]] == [("Kat", "absorb")]


def test_the_demo_shows_off_an_undo_and_a_correction(repository):
    game = Game(repository, campaign_id=demo.install(repository).id)

    kinds = {record["kind"] for record in game.records()}
    assert {"request.undone", "action.rewritten"} <= kinds


def test_the_demo_has_a_fight_of_real_size_a_plan_and_a_settled_dispute(repository):
    game = Game(repository, campaign_id=demo.install(repository).id)

    assert (len(game.state()["fighters"]), game.state()["prepared"]) == (12, ["The Toll at the Gate"])
    assert [each.verdict for each in game.view.moment.ledger.disputes.values()] == ["corrected"]
    assert not [line for line in game.lines() if "Out of turn" in line or "second action" in line]
    assert not verify(game.log().splitlines()).failure


def test_installing_the_demo_again_keeps_what_was_played_in_it(repository):
    game = Game(repository, campaign_id=demo.install(repository).id)
    game.do("absorb")
    before = game.log()

    assert demo.install(repository).id == game.id
    assert game.log() == before
