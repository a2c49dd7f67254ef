"""Over random play and corrections, a recap adds up to the story and keeps its secrets."""

import contextlib
import random
import re
from collections import Counter, defaultdict

import msgspec
import pytest

from events.errors import Refused
from projections import recap
from projections.history import story
from projections.history.ledger import PUBLIC
from projections.lens.visibility import Lens
from projections.recap import text_formats
from tests.support import never_seen
from tests.support.in_memory import MemoryGame
from tests.support.random_play import RandomPlayer
from tests.support.selection import sweep
from web.recap import formats

SUMMED = (
    "dealt", "taken", "shield_stopped", "armor_stopped", "toughness_stopped", "recharged", "points_spent",
    "points_earned", "rolls", "luck",
)  # fmt: skip


def actions(game):
    return [step.action for step in story.backwards(game.view.moment.step)][::-1]


def sums(game):
    """From the events' wire form alone."""
    events = [msgspec.to_builtins(event) for action in actions(game) for event in action.events]
    cancelled = {each["contest"] for each in events if each.get("cancelled") is True}
    attackers = {each["contest"]: each["by"] for each in events if each["kind"] in ("attack.declared", "hit.declared")}
    worked = {each["contest"]: each for each in events if each["kind"] == "damage.worked"}
    opened = {each["contest"] for each in events if each["kind"] in ("attack.declared", "task.begun")}
    standing = {roll.partition("-")[0] for roll in opened - cancelled}
    found = Counter()
    for event in events:
        kind, who = event["kind"], event.get("fighter")
        if kind == "damage.dealt" and event["contest"] not in cancelled:
            found[attackers[event["contest"]], "dealt"] += event["damage"]
            found[event["target"], "taken"] += event["damage"]
            sums = worked.get(event["contest"], {})
            if stopper := {"roll": "toughness_stopped", "rating": "armor_stopped"}.get(sums.get("method")):
                found[event["target"], stopper] += sums["shifts"] - sums["traded"] + sums["weapon"] - event["damage"]
            elif sums.get("method") == "ceiling":
                force = max(sums["shifts"], sums["weapon"]) - sums["traded"]
                found[event["target"], "armor_stopped"] += force - event["damage"]
        elif kind == "shield.marked" or (kind == "consequence.taken" and event["slot"] in ("shield", "armor")):
            found[who, f"{event.get('slot', 'shield')}_stopped"] += event["absorbed"]
        elif kind == "shield.recharged":
            found[who, "recharged"] += len(event["boxes"])
        elif kind in ("roll.made", "aspect.invoked") and event["dice"]:
            roll = event["contest"]
            if roll.partition("-")[0] in standing if event["role"] == "action" else roll not in cancelled:
                found[who, "rolls"] += 1
                found[who, "luck"] += event["dice"]["total"]
        elif kind == "points.changed" and event["why"] not in ("start", "refresh", "ruling", "table"):
            spending = event["delta"] < 0 or event["why"] in ("returned", "stunt")
            found[who, "points_spent" if spending else "points_earned"] += event["delta"] * (-1 if spending else 1)
    for who, net in runs_of_taps(events):
        found[who, "points_earned" if net > 0 else "points_spent"] += abs(net)
    for who, delta, why in pool_changes(events):
        found[who, "points_earned" if why == "compel" and delta > 0 else "points_spent"] += abs(delta) * (
            -1 if why in ("returned", "stunt") and delta > 0 else 1
        )
    return {key: total for key, total in found.items() if total and key[0] not in (None, "gm")}


def runs_of_taps(events):
    """What a fighter's taps come to, between one other change of their points, or of the time, and the next."""
    runs, fighting = Counter(), False
    for event in events:
        kind, who = event["kind"], event.get("fighter")
        fighting = kind == "encounter.opened" or (fighting and kind != "encounter.closed")
        if kind in ("encounter.opened", "encounter.closed", "exchange.began") or (
            kind == "session.began" and not fighting
        ):
            yield from runs.items()
            runs = Counter()
        elif kind == "points.changed" and event["why"] == "table":
            runs[who] += event["delta"]
        elif kind == "points.changed" and event["why"] not in ("start", "refresh", "ruling"):
            yield who, runs.pop(who, 0)
    yield from runs.items()


def pool_changes(events):
    """Each with the foe that it was for."""
    paid = defaultdict(list)
    for index, event in enumerate(events):
        if event["kind"] == "aspect.invoked" and event["paid"] == "pool":
            paid[event["contest"]].append(event)
            yield event["fighter"], -1, "invoke"
        elif event["kind"] == "pool.changed" and event["why"] in ("compel", "stunt"):
            yield events[index - 1]["fighter"], event["delta"], event["why"]
        elif event["kind"] == "pool.changed" and event["why"] == "returned":
            roll = next(each["contest"] for each in events[index:] if each["kind"] == "contest.ended")
            paid[roll].sort(key=lambda each: each["role"])
            yield paid[roll].pop()["fighter"], 1, "returned"


def totals(*recaps):
    found = defaultdict(int)
    for fighter in (fighter for each in recaps for fighter in each.fighters):
        for name in SUMMED:
            found[fighter.id, name] += getattr(fighter, name)
    return {key: total for key, total in found.items() if total}


def correct(game, rng):
    """Whether one was accepted."""
    for action in reversed(actions(game)[-25:]):
        with contextlib.suppress(Refused):
            if action.command.do == "hit":
                return game.do("amend", action=action.id, set={"damage": action.command.damage % 3 + 1})
            if action.command.do == "attack" and rng.random() < 0.5:
                return game.do("strike", action=action.id)
    return None


@pytest.mark.parametrize("seed", sweep(range(10)))
def test_totals_equal_sums_over_the_story_after_corrections_too(seed):
    game = MemoryGame()
    player, rng, corrected = RandomPlayer(seed, typed=1), random.Random(seed), 0
    for _ in range(6):
        player.play(game, 45)
        assert totals(recap.of_campaign(game.lens(), "All")) == sums(game)
        corrected += bool(correct(game, rng))
        if rng.random() < 0.3:
            game.do("undo")
        assert totals(recap.of_campaign(game.lens(), "All")) == sums(game)

    whole = recap.of_campaign(game.lens(), "All")
    sessions = [recap.of_session(game.lens(), number + 1) for number in range(game.view.state.clock.session)]
    assert totals(*sessions) == totals(whole)
    assert sum(each.damage for each in whole.hurt) == sum(each.taken for each in whole.fighters) > 0
    assert corrected


@pytest.mark.parametrize("seed", sweep(range(10, 18)))
def test_no_format_of_the_players_copy_holds_a_secret_or_a_broken_sentence(seed):
    game = MemoryGame()
    player, secrets_met = RandomPlayer(seed, typed=1), 0
    for _ in range(4):
        game.do("join", name=player.word("Lurker"), side="opposition", hidden=True)
        player.play(game, 70)
        table = game.view
        lens, unseen = Lens(table, PUBLIC), never_seen(table)
        events = [event for action in actions(game) for event in action.events]
        secrets = {
            getattr(event, "name", None) or event.text
            for event in events
            for key in ("note", "aspect", "fighter")
            if type(event).__name__ in ("Narrated", "AspectCreated", "FighterJoined")
            and getattr(event, key, None) in unseen
        }
        secrets = {each for each in secrets if each.endswith("x")}  # the made-up words, which nothing else shares
        index = table.history.index
        copies = [each.name for key in index.ever_named() if key not in unseen for each in index.find("named", key)]
        made = (each for each in events if type(each).__name__ == "AspectCreated" and each.sort == "character")
        copies += [each.text for each in made if unseen.isdisjoint((each.fighter, each.aspect))]
        secrets -= {each for each in secrets for name in copies if each in name}  # saved, and added again in sight
        secrets_met += len(secrets)
        for each in (recap.of_campaign(lens, "All"), recap.of_session(lens), recap.of_encounter(lens)):
            everything = "".join(formats.render(each, kind, None) for kind in formats.FORMATS)
            assert not [secret for secret in secrets if secret in everything]
            assert not re.findall(
                r"None|“”|\bf:\d|\S  +\S| [,.]|\.\.|^[a-z]", text_formats.markdown(each), re.MULTILINE
            )
    assert secrets_met
