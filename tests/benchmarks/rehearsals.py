"""What a rehearsal costs, and what it costs the table."""

import http.client
import json
import time
from contextlib import closing
from random import Random

from commands.decide.sandbox import Sandbox
from commands.files.plan_from_fight import as_it_began
from events import ids
from events.commands.attacks import Attack
from events.commands.harm import Absorb
from events.commands.rolls import Defend, Resolve
from rules import dice, skills
from rules.absorption import Defender
from rules.damage import Matchup
from tests.benchmarks.bench import Clock, Row, at_most, duration, ratio, taking_turns
from tests.benchmarks.fights import set_up
from tests.benchmarks.served import serving
from tests.support import Game, big_fight
from tests.support.in_memory import MemoryGame
from tests.support.servers import bearer

ATTACKS = 200  # timed together


def deciders(bench):
    """The same attacks on an unhurt fighter, with the same dice. Both sides must mark the same boxes."""
    game = MemoryGame()
    game.send(set_up())
    game.do("attack", by="Kat", target="Brute", skill="Shoot", weapon="Rifle", dice=-4)  # as in mid-fight
    game.send([{"do": "defend", "skill": "Athletics", "dice": -2}, {"do": "resolve"}])
    state = game.view.state
    by, target = state.lineup[:2]
    options, slots, armor = state.options, state.free_slots(target, "physical"), target.sheet.armor

    def decided(rng):
        sandbox = Sandbox(state, rng)
        roll = ids.roll(sandbox.act(Attack(by.id, "Shoot", target.id, weapon="Rifle")))
        sandbox.act(Defend(roll, "Athletics"))
        sandbox.act(Resolve(roll))
        if (landed := sandbox.state.open_rolls.get(roll)) and landed.damage <= 4:
            sandbox.act(Absorb(roll))
        return sum(sandbox.state.fighters[target.id].tracks["shield"].marked)

    def bare(rng):
        def roll(count):
            return sum(rng.choices((-1, 0, 1), k=count))

        shifts = roll(4) + skills.rating(by.sheet.skills, "Shoot")
        shifts -= roll(4) + skills.rating(target.sheet.skills, "Athletics")
        if dice.outcome(shifts) == "fail":
            return 0
        weapon, physique = by.sheet.weapons[0], skills.rating(target.sheet.skills, "Physique")
        pair = Matchup(False, weapon.rating, weapon.piercing, physique, armor.rating, armor.hardened)
        plan = pair.formula(shifts, False, options)
        damage = plan.damage(roll(plan.dice) if plan.dice else 0)
        if not 0 < damage <= 4:
            return 0
        way = Defender("physical", target.tracks["physical"], target.tracks["shield"], slots).way(damage, (), options)
        return sum(way.marks[0].boxes)

    clock, marked = Clock(), {}
    for side in taking_turns([decided, bare], bench.rounds(100)):
        rng = Random(1)
        marked[side] = clock.time(side, lambda side=side, rng=rng: [side(rng) for _ in range(ATTACKS)])
    assert marked[decided] == marked[bare] and any(marked[bare])
    times = clock[decided] / ATTACKS, clock[bare] / ATTACKS
    yield ratio("an attack through the deciders against the bare arithmetic of `rules/`", *times)


def rehearsal(bench):
    """Of the twelve-fighter fight under two rule sets, as its page asks for it."""
    game = big_fight(Game(bench.repository, "Rehearsed"))
    plan = as_it_began(game.view, game.view.state.fight.id)[0]
    bench.repository.submit(game.id, [plan], "gm")
    query = f"prepared={plan.name.replace(' ', '+')}&preset=core&preset=damage-rolls&fights=20000"
    clock, script = Clock(), bench.fight(1500).requests
    live = bench.fight(300)
    taps = iter(script[len(live.requests) :])

    def first_results(connection):
        connection.request("GET", f"/c/{game.id}/prepare/rehearsal/stream?{query}", headers=bearer())
        response = connection.getresponse()
        assert response.readline() == b"event: results\n" and json.loads(response.readline()[5:])["done"]
        return response

    def tap(name, count):
        for _ in range(bench.rounds(count)):
            time.sleep(0.03)
            assert clock.time(name, server.call, f"/api/campaigns/{live.id}/commands", next(taps))[0] == 200

    with serving(bench) as server:
        for _ in range(bench.rounds(5)):
            tap("alone", 20)
            with (
                closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection,
                clock.time("first", first_results, connection),
            ):
                tap("beside", 20)
            time.sleep(1.5)  # for the server to notice, and end the workers
    yield at_most("a tap during a rehearsal against its usual time", clock["beside"], clock["alone"], 2)
    first = clock["first"]
    yield Row(
        "a rehearsal’s first results", "twelve fighters, two rule sets", duration(first), "within 1 s", first <= 1
    )
