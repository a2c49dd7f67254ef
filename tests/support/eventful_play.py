"""Seeded play that keeps reaching into the past: many short encounters, secrets, undo, corrections and returns."""

import random
from contextlib import suppress

from commands.correct.patches import Unsettled
from events.errors import Refused
from tests.support import command
from tests.support.random_play import RandomPlayer


class EventfulPlayer:
    """`reach` is the share of corrections and returns that may go anywhere in the campaign."""

    def __init__(self, seed, reach=0.1):
        self.rng, self.player, self.reach = random.Random(seed), RandomPlayer(seed), reach

    def propose(self, view):
        """Return the requests of one move. Any of them may be refused."""
        rng, state = self.rng, view.state
        lines = view.history.lines()
        line = rng.choice(lines if rng.random() < self.reach else lines[-5:])
        anyone = rng.choice(list(state.fighters) or ["Nobody"])
        aspect = rng.choice(list(state.aspects) or ["Nothing"])
        secret = rng.choice([{"fighter": anyone}, {"sheet": anyone}, {"aspect": aspect}])
        rewritten = {"skills": {"Will": rng.randint(0, 5)}, "aspects": [self.player.word("Trait")]}
        next_fight = [
            *(command("cancel", attack=roll) for roll in state.open_rolls),
            command("close"),
            command("open", name=self.player.word("Fight"), with_=list(state.fighters)[:3]),
        ]
        moves = {
            "play": (24, [self.player.propose(state)]),
            "next fight": (3, next_fight),
            "undo across the opening": (1, [*next_fight, *[command("undo")] * 3, command("redo")]),
            "hide": (4, [command("hide", **secret)]),
            "reveal": (3, [command("reveal", **secret)]),
            "rename": (2, [command("edit", fighter=anyone, set={"name": self.player.word("Name")})]),
            "rewrite": (3, [command("edit", fighter=anyone, set=rewritten)]),
            "undo": (2, [command("undo", hide=rng.random() < 0.3)]),
            "redo": (1, [command("redo")]),
            "correct": (3, [command(rng.choice(["strike", "strike", "restore"]), action=line, unseal=True)]),
            "insert": (1, [command("insert", after=line, command=command("narrate", text="Rain."), unseal=True)]),
            "return": (1, [command("return_to", at=int(line[1:].partition(".")[0]))]),
            "dispute": (1, [command("dispute", action=line, text="Really?")]),
            "verdict": (3, [command("uphold", dispute=each.id) for each in view.moment.ledger.disputes.waiting()]),
            "hide undone": (1, [command("hide_undone", action=line)]),
            "seat": (1, [command("assign_seat", fighters=[anyone])]),
        }
        weights, requests = zip(*moves.values(), strict=True)
        return rng.choices(requests, weights)[0]

    def play(self, game, moves):
        for _ in range(moves):
            for request in self.propose(game.view):
                with suppress(Refused):
                    try:
                        game.send(request)
                    except Unsettled as unsettled:
                        game.send(request | {"drop": [each.action for each in unsettled.patch.conflicts]})
