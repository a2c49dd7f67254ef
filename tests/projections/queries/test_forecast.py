"""The odds, against icepool working from the rule as the rules page words it, and against real play."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest

from events.errors import Refused
from projections.queries.forecast import SWITCHES, AttackQuery, damage_plan, forecast
from rules import odds
from rules.damage import Matchup
from rules.options import Options
from tests.support import command

FATE = icepool.Die([-1, 0, 1])
COMBINATIONS = [chosen for count in range(6) for chosen in itertools.combinations(SWITCHES, count)]


def exact(die):
    return {outcome: Fraction(quantity, die.denominator()) for outcome, quantity in die.items() if quantity}


def damage_die(force, toughness, piercing, hardened, on):
    """Point by point, as it would be done with counters on the table."""
    if "not_a_scratch" in on and toughness - force >= 3:
        return icepool.Die([0])
    piercing = max(piercing, force // 2 if "half_force_piercing" in on else 0)
    hardened = max(hardened, toughness // 2 if "half_toughness_hardened" in on else 0)
    while piercing and hardened:
        piercing, hardened = piercing - 1, hardened - 1
    points = (["piercing"] * piercing + ["plain"] * (force - piercing))[: max(0, force - hardened)]
    if not ("blow_through" in on and force - toughness >= 3):
        for _ in range(toughness - hardened):
            if "plain" in points:
                points[points.index("plain")] = "die"
    if "needs_static_force" in on and set(points) <= {"die"}:
        return icepool.Die([0])
    return added_up(tuple(points))


@cache
def added_up(points):
    return sum((FATE if point == "die" else 1 for point in points), icepool.Die([0])).map(lambda total: max(0, total))


def test_force_4_against_toughness_3_deals_nothing_10_times_in_27():
    assert odds.damage(damage_plan(4, 3, 0, 0, [])) == {
        amount: Fraction(ways, 27) for amount, ways in enumerate([10, 7, 6, 3, 1])
    }


@pytest.mark.parametrize("on", COMBINATIONS, ids="+".join)
def test_damage_odds_agree_with_icepool(on):
    assert len(COMBINATIONS) == 32
    for force, toughness in itertools.product(range(9), range(7)):
        for piercing, hardened in itertools.product(range(min(force, 3) + 1), range(min(toughness, 3) + 1)):
            numbers = force, toughness, piercing, hardened
            assert odds.damage(damage_plan(*numbers, on)) == exact(damage_die(*numbers, on)), numbers


@pytest.mark.parametrize("method", ["roll", "higher", "rating"])
@pytest.mark.parametrize("on", COMBINATIONS, ids="+".join)
def test_attack_odds_agree_with_icepool(method, on):
    for lead, (weapon, piercing, armor, hardened) in itertools.product((-2, 1), [(0, 0, 2, 1), (3, 2, 1, 0)]):

        def dealt(shifts, weapon=weapon, piercing=piercing, armor=armor, hardened=hardened):
            if shifts < 0:
                return 0
            if method == "roll":
                return damage_die(shifts + weapon, 2 + armor, piercing, hardened, on)
            return max(shifts, weapon) if method == "higher" else max(0, shifts + weapon - armor)

        shifts = 4 @ FATE + lead - 4 @ FATE
        options = Options(damage=method, **dict.fromkeys(on, True))
        hit, spread = odds.attack(lead, Matchup(False, weapon, piercing, 3, armor, hardened), options)
        assert (hit, spread) == (exact(shifts >= 0)[True], exact(shifts.map(dealt)))


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ((-1, 3, 0, 0), "Force must be from 0 to 60"),
        ((4, 61, 0, 0), "Toughness must be from 0 to 60"),
        ((4, 3, 5, 0), "Piercing must be from 0 to 4"),
        ((4, 3, 0, 4), "Hardened must be from 0 to 3"),
    ],
)
def test_a_value_out_of_range_is_named(numbers, message):
    with pytest.raises(Refused, match=message):
        damage_plan(*numbers, [])


@pytest.mark.parametrize("options", [{}, {"stress": "points"}, {"stress": "fill"}, {"shields": "spill"}])
def test_a_forecast_is_what_playing_out_every_roll_gives(game, options):
    game.duel(**options)
    game.do("edit", fighter="Kat", set={"weapons": [{"name": "Axe", "rating": 5}], "stunts": [{"name": "Cleave"}]})
    game.do(
        "edit",
        fighter="Brute",
        set={"shield": None if options.get("stress") == "points" else "light", "armor": {"rating": 1}},
    )
    for slot in ("moderate", "severe", "extreme"):
        game.do("set_slot", fighter="Brute", slot=slot, name=f"Old {slot} wound")
    game.hit("Brute", 4)
    game.do("full_defense", by="Brute")
    found = forecast(game.lens(), AttackQuery("Kat", "Brute", "Fight", "Axe", None, 1, ("Cleave",), "Fight"))
    slots = {slot: "Ouch" for slot, text in game["Brute"]["consequences"].items() if text is None}

    def accepted(**choice):
        try:
            game.do("absorb", **choice)
        except Refused:
            return False
        game.do("undo")
        return True

    damage, needs = Counter(), Counter()
    for total, chance in exact(8 @ FATE).items():
        own = max(-4, min(4, total))
        attack = command("attack", by="Kat", target="Brute", skill="Fight", weapon="Axe", bonus=1, stunts=["Cleave"])
        game.send([attack | {"dice": own}, command("defend", skill="Fight", dice=own - total), command("resolve")])
        dealt = sum(each["damage"] for each in game.state()["pending"])
        damage[dealt] += chance
        if dealt and not accepted():
            needs["consequence" if accepted(consequences=slots) else "out"] += chance
        game.do("undo")

    assert found.damage == damage
    assert (found.consequence, found.taken_out) == (needs["consequence"], needs["out"])
    assert found.consequence and found.taken_out


def test_a_mob_is_thinned_rather_than_given_consequences(game):
    game.duel().do("join", name="Rats", side="opposition", mob={"size": 3, "quality": "fair"})

    found = forecast(game.lens(), AttackQuery("Kat", "Rats", "Fight"))

    shifts = 8 @ FATE + 3
    assert (found.consequence, found.mob_loses) == (0, exact(shifts >= 2)[True])
    assert found.taken_out == exact(shifts >= 6)[True]


def test_a_hidden_sheet_does_not_move_a_players_odds(game):
    game.duel().do("hide", sheet="Brute")
    seat, _ = game.seat("Kat")
    question = AttackQuery("Kat", "Brute", "Fight", defense="Fight")
    players, gms = forecast(game.lens(seat), question), forecast(game.lens(), question)

    game.do("edit", fighter="Brute", set={"skills": {"Fight": 5, "Physique": 3}, "armor": {"rating": 3}})

    assert forecast(game.lens(seat), question) == players
    assert forecast(game.lens(), question).hit < gms.hit
    assert (players.hidden_sheets, gms.hidden_sheets) == (("Brute",), ())


def test_a_hidden_fighter_has_no_odds_for_a_player(game):
    game.duel().do("hide", fighter="Brute")

    with pytest.raises(Refused, match="There is no fighter named"):
        forecast(game.lens(game.seat("Kat")[0]), AttackQuery("Kat", "Brute", "Fight"))
