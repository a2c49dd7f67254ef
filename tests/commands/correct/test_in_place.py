"""A fight with one mistake, corrected, is the fight as it would have gone: the same dice, turn and exchange."""

import random
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from commands.verify import PASSED, verify
from projections.history import story
from projections.matchups import damage_dice
from projections.queries.harm import ways
from rules.options import PRESETS
from tests.support import command
from tests.support.in_memory import MemoryGame
from tests.support.logs import statuses
from web.board.backdated_edits import backdate_edit

MISTAKES = ("bonus", "target", "forgotten", "extra", "armor", "late invoke", "moved knockout", "repeated edits")
CAST = {
    "Kat": {"side": "players", "shield": "light"},
    "Thug": {"side": "opposition", "mob": {"size": 1, "quality": "average"}},
    "Vex": {"side": "players"},
    "Guards": {"side": "opposition", "mob": {"size": 3, "quality": "fair"}},
    "Brute": {"side": "opposition"},
}
NAMED = ["Kat", "Vex", "Brute"]
ARMOR = {"rating": 2, "class": "medium"}


@dataclass
class Turn:
    exchange: int
    by: str
    target: str | None  # None if they do nothing
    faces: str  # the attack's, the defense's, and as many for damage as it may need
    bonus: int = 0
    before: str = ""  # the action before its attack
    attack: str = ""
    defended: str = ""
    invoked: bool = False  # by the defender
    knockout: bool = False  # it took its target out
    chosen: bool = False  # who could have absorbed it
    moved: bool = False

    def sent(self):
        fields = {"by": self.by, "target": self.target, "bonus": self.bonus, "dice": self.faces[:4]}
        return command("attack", skill="Fight", weapon="Club", **fields)

    def defense(self):
        return command("defend", skill="Athletics", dice=self.faces[4:8])

    def invoke(self):
        return command("invoke", by=self.target, aspect=f"{self.target} the Bold")


def set_up(preset, armored=None):
    game = MemoryGame()
    game.joined = {}
    for place, (name, sheet) in enumerate(CAST.items()):
        skills = {"Fight": 2, "Notice": 5 - place, "Quick": 5 - place, "Physique": 1}
        armor = ARMOR if name == armored else None
        sheet = sheet | {"aspects": [f"{name} the Bold"]}
        game.joined[name] = game.do(
            "join", name=name, skills=skills, weapons=[{"name": "Club", "rating": 1}], armor=armor, **sheet
        )
    game.do("open", name="Dock 7", preset=preset, with_=list(CAST))
    game.do("reorder", order=list(CAST))
    return game


def now(game):
    encounter = game.state()["encounter"]
    return encounter["exchange"], list(CAST).index(encounter["turn"])


def standing(game, name):
    return name is not None and game[name]["status"] == "active"


def cheapest(state, roll):
    legal = [] if state.fighters[roll.target].nameless else ways(state, roll)
    named = {slot: f"Hurt {slot}" for slot in legal[0].slots} if legal else {}
    return command("absorb", consequences=named, taken_out=not legal and not state.fighters[roll.target].nameless)


def attack(game, turn, absorbing=cheapest):
    made = game.send(turn.sent()).actions[0]
    turn.defended = game.send(turn.defense()).actions[0]
    if turn.invoked:
        game.send(turn.invoke())
    count = damage_dice(game.view.state, game.view.state.open_rolls[made])
    game.do("resolve", dice=turn.faces[8 : 8 + count] or None)
    if roll := game.view.state.open_rolls.get(made):
        game.send(absorbing(game.view.state, roll))
    return made


def giving_up(state, roll):
    return command("absorb", taken_out=not state.fighters[roll.target].nameless)


def played(preset, mistake, rng):
    """For the mistakes that turn on a knockout, the fight stops soon after a named fighter chooses one."""
    game, turns, length = set_up(preset), [], rng.randint(6, 16)
    game.armored, edited = rng.choice(NAMED), rng.randrange(4)
    while len(turns) < length:
        exchange, place = now(game)
        by = list(CAST)[place]
        foes = [name for name in CAST if CAST[name]["side"] != CAST[by]["side"] and standing(game, name)]
        if not foes:
            break
        if mistake == "repeated edits" and len(turns) == edited:
            game.do("edit", fighter=game.armored, set={"armor": {"rating": 1}})
        turn = Turn(exchange, by, rng.choice(foes) if rng.random() < 0.8 else None, "".join(rng.choices("-0+", k=24)))
        turn.before = game.view.history.lines()[-1]
        gives_up = mistake in ("late invoke", "moved knockout") and turn.target in NAMED and rng.random() < 0.6
        turn.attack = turn.target and attack(game, turn, giving_up if gives_up else cheapest)
        turn.knockout = bool(turn.target) and not standing(game, turn.target)
        turn.chosen = gives_up and turn.knockout
        turns.append(turn)
        game.do("next_turn")
        if turn.chosen:
            length = min(length, len(turns) + rng.choice([0, 0, 2]))
    return game, turns


def mended(game, turns, mistake, rng):
    """The correction, and who had armor all along. `turns` become as they should have been."""
    if mistake == "armor":
        return command("amend", action=game.joined[game.armored], set={"armor": ARMOR}), game.armored
    if mistake == "repeated edits":
        edit = game.do("edit", fighter=game.armored, set={"armor": ARMOR})
        return backdate_edit(game.view, game.view.standing(edit)), game.armored
    if mistake in ("late invoke", "moved knockout"):
        turn = rng.choice([each for each in turns if each.chosen] or [None])
    else:
        turn = rng.choice([each for each in turns if bool(each.target) != (mistake == "forgotten")] or [None])
    if turn is None:
        return None, None
    seen = story.state_after(
        next(each for each in story.backwards(game.view.moment.step) if each.action.id == turn.before)
    )
    others = [each.name for each in seen.lineup if each.active and each.name not in (turn.by, turn.target)]
    turns[turns.index(turn)] = right = changed(turn)
    if mistake == "extra":
        right.target = None
        return command("strike", action=turn.attack), None
    if mistake == "late invoke":
        right.invoked = True
        return command("insert", after=turn.defended, command=right.invoke()), None
    if mistake == "bonus" or not others:
        right.bonus = rng.choice([-3, -2, 2, 4])
        return turn.target and command("amend", action=turn.attack, set={"bonus": right.bonus}), None
    right.target = rng.choice(others)
    if mistake in ("target", "moved knockout"):
        right.moved = True
        return command("amend", action=turn.attack, set={"target": right.target}), None
    right.attack = f"{turn.before}.1"
    return command("insert", after=turn.before, command=right.sent()), None


def correct(game, correction, turns):
    """As a GM would: the missing dice from the table, the cheapest absorption, and no blow by or at the fallen."""
    sent, by_attack = {"drop": [], "replace": {}, "then": {}} | correction, {each.attack: each for each in turns}
    for _ in range(60):
        patch = game.preview(**sent)
        if not patch.conflicts:
            return game.send(sent) if patch.changes else None
        trouble = patch.conflicts[0]
        roll = trouble.state.open_rolls.get(getattr(trouble.command, "attack", None))
        if trouble.dice:
            had = 8 + sum(each.count for each in game.view.history.throws.of(trouble.action))
            game.do(
                "add_dice",
                action=trouble.action,
                count=trouble.dice,
                dice=by_attack[roll.id].faces[had : had + trouble.dice],
            )
        elif trouble.roll:
            answer = {"defend": by_attack[roll.id].defense, "resolve": lambda: command("resolve")}.get(roll.stage)
            sent["then"].setdefault(roll.id, []).append(answer() if answer else cheapest(trouble.state, roll))
        elif trouble.command.do == "absorb":
            sent["replace"][trouble.action] = cheapest(trouble.state, roll)
        else:
            sent["drop"].append(trouble.action)
    raise AssertionError(f"The conflicts never ended: {trouble.reason}")


def control(preset, turns, armored, corrected, live, felled):
    """Played straight, by someone who makes the choices of the corrected story and passes the turn one at a time.

    A knockout that one fighter chose is nobody else's choice. `felled` is whoever the last turn had taken out.
    """
    game = set_up(preset, armored)
    actions = (step.action.command for step in story.backwards(corrected.view.moment.step))
    choices = {each.attack: each for each in actions if each.do == "absorb"}

    def pass_until(exchange, place, stop=None):
        while now(game) < (exchange, place):
            game.do("next_turn")
            if game.state()["encounter"]["turn"] == stop:
                return

    for turn in turns:
        pass_until(turn.exchange, list(CAST).index(turn.by))
        if standing(game, turn.by) and standing(game, turn.target):
            same = partial(_as_chosen, choices.get(turn.attack))
            attack(game, changed(turn), cheapest if turn.moved and turn.chosen else same)
    pass_until(*live, stop=felled if standing(game, turns[-1].by) else None)
    return game


def _as_chosen(absorb, state, roll):
    return msgspec.to_builtins(replace(absorb, attack=None))


def told(game):
    return {name: part for name, part in game.state().items() if name not in ("seq", "hash")}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("every_seed", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["one", "all"])
def test_a_corrected_fight_equals_one_that_was_played_right(preset, mistake, every_seed):
    """The quick run stops at the first seed whose correction changes the fight."""
    differed = 0
    for seed in range(8):
        rng = random.Random(f"{preset} {mistake} {seed}")
        game, turns = played(preset, mistake, rng)
        before, live, felled = told(game), now(game), turns[-1].knockout and turns[-1].target
        correction, armored = mended(game, turns, mistake, rng)
        if not correction:
            continue

        correct(game, correction, turns)

        assert told(game) == told(control(preset, turns, armored, game, live, felled)), seed
        assert statuses(verify(game.log().splitlines())) == (PASSED, PASSED, PASSED)
        if told(game) != before:
            differed += 1
            if not every_seed:
                return
    assert differed >= 3
