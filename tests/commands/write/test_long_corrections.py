"""A long correction is decided with no lock on the database, and takes one only to write."""

from contextlib import closing

import pytest

from commands import repository as repositories
from commands.repository import CampaignRepository
from commands.write import dispatch
from events.errors import Stale
from tests.support import Game, command


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


@pytest.fixture
def typo(game, monkeypatch):
    """The correction of a line that is far enough back to count as long."""
    monkeypatch.setattr(repositories, "SHORT", 5)
    return command("amend", action=game.duel().view.state.fight.id, set={"name": "Pier 9"})


@pytest.fixture
def meanwhile(db_url, monkeypatch):
    """Another process, and a list of what to do each time that the correction is being decided."""
    jobs, correct = [], dispatch.correct

    def interrupted(*arguments):
        if jobs:
            jobs.pop()()
        return correct(*arguments)

    monkeypatch.setattr(dispatch, "correct", interrupted)
    with closing(CampaignRepository(db_url)) as other:
        yield other, jobs


def test_other_campaigns_are_written_to_while_it_is_decided(game, typo, meanwhile):
    other, jobs = meanwhile
    jobs.append(Game(other, "Next door").duel)

    game.send(typo)

    assert (jobs, game.view.state.fight.name) == ([], "Pier 9")


def test_it_is_decided_again_if_its_own_campaign_moved_on(game, typo, meanwhile):
    other, jobs = meanwhile
    jobs.append(lambda: Game(other, campaign_id=game.id).do("narrate", text="Rain."))

    game.send(typo)

    assert ("Rain." in game.lines()[-1], game.view.state.fight.name) == (True, "Pier 9")


def test_it_gives_up_with_nothing_written_if_play_never_pauses(game, typo, meanwhile):
    other, jobs = meanwhile
    jobs += [lambda: Game(other, campaign_id=game.id).do("next_turn")] * repositories.TRIES

    with pytest.raises(Stale, match="quiet moment"):
        game.send(typo)

    assert game.view.state.fight.name == "Dock 7"


def test_a_retry_with_its_key_gets_the_first_answer(game, typo):
    first = game.send(typo, key="once")

    assert (game.send(typo, key="once"), game.view.moment.seq) == (first, first.seq)
