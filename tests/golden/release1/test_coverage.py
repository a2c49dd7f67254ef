"""The recorded files hold all that release 1 could do. The lists are that release's, and never grow."""

import json

import pytest

from tests.golden.release1 import release

LOGS = list(release.stored("manifest")["campaigns"])
SWITCHES = "blow_through not_a_scratch half_force_piercing half_toughness_hardened needs_static_force"
OPTIONS = dict.fromkeys(SWITCHES.split(), frozenset({False, True})) | {
    "damage": {"roll", "higher", "rating"},
    "stress": {"mark_one", "fill", "points"},
    "shields": {"first", "choice", "spill"},
    "recharge_reach": {"any_lower", "one_lower"},
    "recharge_window": {"exchange", "since_last_turn"},
    "supplemental_penalty": {0, 1, 2, 3, 4},
    "shield_skill": {"Systems", "Crafts"},
    "turn_order": {"skill", "elective"},
}
PLAYERS_COMMANDS = """
    attack hit overcome create_advantage roll recharge repair_shield treat defend invoke divide resolve absorb
    full_defense concede recover_armor move hand_over next_turn fate_point add_aspect narrate undo redo dispute
"""
GM_COMMANDS = """
    cancel join edit enter leave retire save_foe add_foe forget_foe split_mob merge_mobs open close next_exchange
    new_scene new_session give_turn reorder map_zone remove_zone remove_aspect compel milestone hide reveal
    set_box set_slot set_points set_boosts set_invokes set_mob set_status set_zone
    strike restore rewind amend insert add_dice uphold reveal_seed assign_seat revoke_seat
"""
KINDS = """
    session.began scene.passed milestone.reached foe.saved foe.forgotten note.added ruling.made secret.hidden
    secret.revealed encounter.opened encounter.closed exchange.began turn.began turn.ended order.set zone.mapped
    zone.removed fighter.joined fighter.retired fighter.entered fighter.left fighter.renamed fighter.side_changed
    fighter.status_changed fighter.moved fighter.acted sheet.written tracks.sized mob.changed full_defense.begun
    full_defense.ended attack.declared attack.divided hit.declared task.begun roll.made roll.modified difficulty.set
    roll.resolved damage.worked damage.rolled damage.dealt contest.ended stress.marked stress.cleared consequence.taken
    consequence.treated consequence.cleared armor.recovered shield.marked shield.recharge_begun shield.recharged
    shield.repair_tried aspect.created aspect.removed aspect.invoked aspect.compelled free_invokes.changed
    boosts.changed points.changed points.owed pool.changed pool.owed action.taken action.struck action.rewritten
    action.restored request.undone request.redone dice.committed dice.revealed dice.rolled dice.assigned dice.retried
    seat.assigned seat.revoked dispute.raised dispute.settled
"""
ROUTES = {
    "GET": "/healthz /api/campaigns /api/odds ID/state ID/timeline ID/log ID/seats ID/actions/ACTION ID/why ID/search"
    " ID/luck ID/disputes ID/verify ID/odds ID/recap ID/characters",
    "POST": "/api/campaigns /api/import ID/commands ID/seats ID/verify ID/import ID/characters ID/characters/preview",
    "PATCH": "ID",
}


@pytest.fixture(scope="module")
def records():
    return [json.loads(line) for name in LOGS for line in release.log(name).splitlines()]


def data(records, kind):
    return [each["data"] for each in records if each["kind"] == kind]


def commands(records):
    return [each["command"] for each in data(records, "action.taken")]


def test_the_logs_hold_every_kind_of_event_in_version_1(records):
    assert {(each["kind"], each["v"]) for each in records} == {(kind, 1) for kind in KINDS.split()}


def test_the_logs_use_every_preset_for_both_kinds_of_conflict(records):
    presets = ("damage-rolls", "armor-and-shields", "core", "condensed", "accelerated")

    assert {(each["preset"], each["conflict"]) for each in data(records, "encounter.opened")} == {
        (preset, conflict) for preset in presets for conflict in ("physical", "mental")
    }


def test_the_logs_use_every_value_of_every_option(records):
    opened = data(records, "encounter.opened")

    assert {name: {each["options"][name] for each in opened} for name in opened[0]["options"]} == OPTIONS


def test_each_damage_option_changed_some_hit(records):
    assert {name for each in data(records, "damage.worked") for name in each.get("applied", ())} == {*SWITCHES.split()}


def test_the_logs_hold_every_command_and_from_a_player_all_that_one_may_send(records):
    from_seats = {each["do"] for each in commands([each for each in records if each["by"] != "gm"])}

    assert {each["do"] for each in commands(records)} == {*(PLAYERS_COMMANDS + GM_COMMANDS).split(), "commit_seed"}
    assert from_seats >= set(PLAYERS_COMMANDS.split())


def test_the_logs_hold_every_way_to_settle_a_conflict_or_a_dispute_and_to_use_dice_again(records):
    fields = {(each["do"], field) for each in commands(records) for field in each}

    assert fields >= {("amend", "drop"), ("amend", "replace"), ("strike", "drop"), ("insert", "drop"), ("defend", "by")}
    assert {each["verdict"] for each in data(records, "dispute.settled")} == {"upheld", "corrected"}
    assert {each.get("extra", False) for each in data(records, "dice.assigned")} == {False, True}


@pytest.mark.parametrize("do", ["hide", "reveal"])
def test_the_logs_hide_and_reveal_every_sort_of_secret(records, do):
    sorts = {field for each in commands(records) if each["do"] == do for field in each}

    assert sorts == {"do", "fighter", "sheet", "aspect", "note"}


def test_a_reply_is_kept_for_every_command():
    kept = [
        each for retries in release.stored("retries").values() for each in retries if "seq" in (each["answer"] or {})
    ]
    sent = [each["sent"].get("json", []) for each in kept]
    flat = [command for request in sent for command in (request if isinstance(request, list) else [request])]

    assert {each["do"] for each in flat} == set((PLAYERS_COMMANDS + GM_COMMANDS).split())
    assert {field for each in flat for field in each} >= {
        "set",
        "options",
        "dice",
        "same_dice",
        "seen",
        "auto",
        "patch",
    }


@pytest.mark.parametrize("method", ROUTES)
def test_every_route_has_a_pinned_success(method):
    for route in ROUTES[method].split():
        pinned = release.stored("answers")[f"{method} {route.replace('ID', '/api/campaigns/ID')}"]

        assert any(each["answer"]["status"] < 300 for each in pinned), route


def test_the_readme_says_what_each_log_holds():
    readme = (release.RECORDED.parent / "README.md").read_text(encoding="utf-8")

    assert [name for name in LOGS if f"`{name}`" not in readme] == []
