"""A script is played beside whoever else is writing, all or none."""

import json
from importlib import import_module

import pytest

from tests.support import Game, command
from tests.support.logs import checked, statuses

ROLL = command("roll", by="Kat", skill="Fight")
LONG = [[command("narrate", text="Rain")] * 200] * 3


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


@pytest.fixture
def play(run, monkeypatch):
    """`meanwhile` gives what happens each time that the script's last line is reached."""

    def play(requests, *meanwhile, campaign="Test"):
        module, waiting, last = import_module("web.cli.play"), list(meanwhile), command("narrate", text="The end")
        parse = module.parse_request

        def interrupted(request):
            if request == last and waiting:
                waiting.pop(0)()
            return parse(request)

        monkeypatch.setattr(module, "parse_request", interrupted)
        return run("play", "-", "--campaign", campaign, stdin="\n".join(map(json.dumps, [*requests, last])))

    return play


def tap(game):
    return lambda: game.do("narrate", text="A tap")


def told(game, text):
    return sum(text in line for line in game.lines())


def test_a_server_takes_writes_while_a_script_is_played(game, server, play):
    other, answers = Game(game.duel().repository, "Other"), []

    def write():
        for each in (other, game):
            answers.append(server.call(f"/api/campaigns/{each.id}/commands", command("narrate", text="A tap"))[0])

    played = play([ROLL, *LONG, command("close")], write)

    assert (played.exit_code, answers) == (0, [200, 200])
    assert (told(game, "A tap"), told(game, "Rain"), told(game, "The end")) == (1, 600, 1)
    assert statuses(checked(game.records())) == ("passed",) * 3


def test_a_long_script_that_is_always_overtaken_applies_nothing(game, play):
    played = play(LONG, *[tap(game)] * 3)

    assert (played.exit_code, "Nothing was applied" in played.stderr) == (1, True)
    assert (told(game, "A tap"), told(game, "Rain")) == (3, 0)


def test_a_short_script_that_is_overtaken_is_applied_once(game, play):
    assert play([ROLL], tap(game.duel())).exit_code == 0
    assert (told(game, "A tap"), told(game, "The end")) == (1, 1)


def test_a_script_joins_a_campaign_that_was_made_meanwhile(repository, play):
    assert play([], lambda: repository.create("new"), campaign="New").exit_code == 0
    assert told(Game(repository, campaign_id=repository.find(None).id), "The end") == 1


def test_a_script_does_not_reach_a_campaign_that_was_archived_meanwhile(game, play):
    played = play([], lambda: game.repository.update(game.id, archived=True))

    assert (played.exit_code, "archived" in played.stderr, told(game, "The end")) == (1, True, 0)


def test_every_seed_that_a_script_makes_is_kept(repository, play):
    fight = [command("open", name="Dock"), command("join", name="Kat", side="players"), ROLL]
    play([*fight, command("reveal_seed"), ROLL], campaign="New")
    game = Game(repository, campaign_id=repository.find("New").id)
    game.do("close")

    assert statuses(checked(game.records())) == ("passed",) * 3


def test_a_correction_in_a_script_points_out_a_wound_that_is_no_longer_needed(run, game):
    hit, absorbed = game.duel().hit("Kat", 6, consequences={"moderate": "Winded"})

    result = run("play", "-", stdin=json.dumps(command("amend", action=hit, set={"damage": 1})))

    assert f"After line 1, {absorbed} takes more than its hit now needs." in result.stderr
