"""Over random play, a recap's facts agree with a count that is kept as the game goes, from the API's state alone."""

import re
from collections import Counter

import pytest

from projections import recap
from tests.support.in_memory import MemoryGame
from tests.support.random_play import RandomPlayer
from tests.support.selection import sweep


class Watcher(MemoryGame):
    """It never reads an event. Nobody stays hidden, so that every fact is sure."""

    def __init__(self):
        super().__init__()
        self.fights, self.party_dealt = [], 0

    def send(self, request, seat="gm"):
        before = self.state()
        answer = super().send(request, seat)
        for secret in self.view.state.hidden & self.view.state.fighters.keys():
            super().send({"do": "reveal", "fighter": secret})
        self.watch(request, before, self.state())
        return answer

    def watch(self, request, before, after):
        if request["do"] in ("open", "start"):
            self.fights.append({"taken": 0, "hits": [], "closed": None, "wounds": set()})
        if request["do"] == "close":
            self.fights[-1]["closed"] = before["fighters"]
        if request["do"] != "absorb":
            return
        roll = next(each for each in before["pending"] if each["id"] == request["attack"])
        sides = {name: each["side"] for name, each in before["fighters"].items()}
        self.fights[-1]["hits"].append(roll["damage"])
        self.fights[-1]["taken"] += roll["damage"] * (sides[roll["target"]] == "players")
        self.fights[-1]["wounds"] |= set(request.get("consequences", {}).values())
        self.party_dealt += roll["damage"] * (
            (sides.get(roll["by"]), sides[roll["target"]]) == ("players", "opposition")
        )


def winner(fighters):
    fought = [each for each in fighters.values() if each["role"] in ("pc", "npc")]
    standing = {each["side"] for each in fought if each["status"] == "active"}
    return standing.pop() if len(standing) == 1 and len({each["side"] for each in fought}) == 2 else None


def number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


@pytest.mark.parametrize("seed", sweep(range(8)))
def test_winners_costs_wounds_and_the_biggest_hit_agree_with_an_independent_count(seed):
    game, player, checked = Watcher(), RandomPlayer(seed, typed=1), Counter()
    for _ in range(8):
        player.play(game, 50)
        for roll in list(game.view.state.open_rolls):
            game.do("cancel", attack=roll)
        if game.view.state.fight:
            for side in ("players", "opposition"):
                game.do("join", name=player.word("Extra"), side=side)
            for loser in game.view.state.lineup if player.rng.random() < 0.5 else ():
                if loser.side == ("players", "opposition")[seed % 2]:
                    game.do("set_status", fighter=loser.id, status="taken_out")
            game.do("close")

    whole = recap.of_campaign(game.lens(), "All")

    assert number(r"party dealt (\d+)", whole.opening) == game.party_dealt
    for episode, fight in zip([each for each in whole.episodes if each.id], game.fights, strict=True):
        biggest = "".join(each.text for each in episode.moments if each.kind == "biggest_hit")
        said = next(
            (side for side, verb in (("players", "won"), ("opposition", "lost")) if f"party {verb}" in episode.opening),
            None,
        )
        held = {text for each in fight["closed"].values() for text in each["consequences"].values()}
        of_party = {
            text
            for each in fight["closed"].values()
            if each["side"] == "players"
            for text in each["consequences"].values()
        }
        wounds = set(re.findall("“(Wound .*?)”", episode.opening))
        assert number(r"cost the party (\d+) damage", episode.opening) == fight["taken"]
        assert number(r"dealt (\d+) damage", biggest) == max(fight["hits"], default=0)
        assert said == winner(fight["closed"])
        assert wounds <= fight["wounds"]
        assert "others" in episode.opening or wounds & held == fight["wounds"] & of_party
        checked.update(winners=said is not None, hits=bool(fight["hits"]))
    assert checked["winners"] and checked["hits"]
