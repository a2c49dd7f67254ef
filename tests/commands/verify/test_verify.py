import copy
import io
import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.text_files import log_lines
from commands.verify import FAILED, NOT_CHECKED, PASSED, verify
from events.errors import Malformed, Refused
from events.log import chain
from rules import dice
from tests.support.in_memory import MemoryGame
from tests.support.logs import as_text, checked, fight, of_kind, play_with_corrections, rehashed, statuses
from tests.support.selection import sweep

ALL_PASSED = (PASSED, PASSED, PASSED)


@pytest.fixture
def records(game):
    return fight(game).records()


def change_a_face(records):
    rolled = of_kind(records, "dice.rolled")[1]
    faces = rolled["data"]["faces"]
    rolled["data"]["faces"] = ("-" if faces[0] == "+" else "+") + faces[1:]
    return rolled["seq"]


def named(verdict):
    assert verdict.status == FAILED
    assert f"Record {verdict.record} " in verdict.detail
    return verdict.record


def test_an_honest_log_passes_and_gives_its_receipt(records):
    report = checked(records, f" 9:{records[8]['hash'].upper()}\n")

    assert statuses(report) == ALL_PASSED
    assert report.receipt == f"{len(records)}:{records[-1]['hash']}"
    assert report.dice.detail.startswith("4 server rolls")


def test_a_changed_face_breaks_the_chain_at_its_record(records):
    seq = change_a_face(records)

    assert named(checked(records).chain) == seq


def test_a_changed_face_with_the_chain_rebuilt_does_not_come_from_the_seed(records):
    seq = change_a_face(records)
    report = checked(rehashed(records))

    assert report.chain.status == PASSED
    assert named(report.dice) == seq == report.failure.record


def test_a_skipped_roll_number_is_caught_even_before_the_seed_is_revealed(game):
    records = fight(game, close=False).records()
    last = of_kind(records, "dice.rolled")[3]
    last["data"]["number"] = 5
    report = checked(rehashed(records))

    assert named(report.dice) == last["seq"]
    assert "skipped" in report.dice.detail


def test_a_repeated_roll_is_caught(records):
    first, second, *_ = of_kind(records, "dice.rolled")
    second["data"] = first["data"]

    assert named(checked(rehashed(records)).dice) == second["seq"]


def test_a_changed_box_with_the_chain_rebuilt_does_not_follow_from_the_rules(records):
    (marked,) = of_kind(records, "stress.marked")
    marked["data"]["boxes"] = [1]
    report = checked(rehashed(records))

    assert statuses(report) == (PASSED, PASSED, FAILED)
    assert named(report.rulings) == marked["seq"]
    assert "has boxes [1], where its command and dice give [2]" in report.rulings.detail


def test_a_dropped_line_is_named_and_nothing_behind_it_passes(records):
    del records[20]
    report = checked(records)

    assert named(report.chain) == 21
    assert statuses(report) == (FAILED, NOT_CHECKED, NOT_CHECKED)


def test_swapped_lines_are_named(records):
    records[20], records[21] = records[21], records[20]

    assert named(checked(records).chain) == 21


def test_a_cut_tail_fails_against_a_receipt(records):
    receipt = f"{len(records)}:{records[-1]['hash']}"

    assert named(checked(records[:30], receipt).chain) == 31


def test_a_rebuilt_chain_fails_against_a_receipt(records):
    receipt = f"30:{records[29]['hash']}"
    records[4]["salt"] = "0" * 32

    assert named(checked(rehashed(records), receipt).chain) == 30


def test_half_a_receipt_is_refused(records):
    with pytest.raises(Malformed, match="64 characters"):
        checked(records, "12:9f2c")


def test_a_log_cut_at_any_record_is_never_called_tampered(game):
    records = play_with_corrections(game, 3, rounds=6).records()
    reports = [checked(records[:end]) for end in range(1, len(records))]

    assert [report.failure for report in reports if report.failure] == []
    assert "middle of a request" in reports[0].rulings.detail


def test_a_seed_other_than_the_one_committed_to_fails(records):
    (revealed,) = of_kind(records, "dice.revealed")
    revealed["data"]["seed"] = "ab" * 32

    assert named(checked(rehashed(records)).dice) == revealed["seq"]


def test_committing_again_to_a_revealed_seed_fails(records):
    first, second = of_kind(records, "dice.committed")
    second["data"] = first["data"]

    assert named(checked(rehashed(records)).dice) == second["seq"]


def test_counting_other_dice_than_were_rolled_fails_without_the_rules(records):
    first, second, *_ = of_kind(records, "roll.made")
    second["data"]["dice"] = first["data"]["dice"]

    assert named(checked(rehashed(records)).dice) == second["seq"]


def test_rolls_under_an_unrevealed_seed_are_not_checked(game):
    records = fight(game, close=False).records()
    report = checked(records)

    assert statuses(report) == (PASSED, NOT_CHECKED, PASSED)
    assert report.dice.record == of_kind(records, "dice.rolled")[0]["seq"]


@pytest.mark.parametrize(
    ("kind", "edit"),
    [
        ("encounter.opened", lambda record: record["data"].update(rules=99)),
        ("stress.marked", lambda record: record.update(kind="stress.doubled")),
        ("stress.marked", lambda record: record.update(v=2)),
        ("action.taken", lambda record: record["data"].update(command={"do": "parley"})),
    ],
)
def test_what_a_newer_release_wrote_is_not_checked(records, kind, edit):
    record = of_kind(records, kind)[-1]
    edit(record)
    report = checked(rehashed(records))

    assert statuses(report) == (PASSED, PASSED, NOT_CHECKED)
    assert report.rulings.record == record["seq"]


def test_a_field_given_twice_is_not_read_either_way(game):
    lines = fight(game).log().splitlines()
    at = next(index for index, line in enumerate(lines) if '"dice.rolled"' in line)
    lines[at] = lines[at].replace('"faces":', '"faces":"++++","faces":')

    assert named(verify(lines).chain) == at + 1


SAVED_AGAIN = {
    "spaced and escaped": lambda records: as_text(records).encode(),
    "keys reordered": lambda records: as_text(dict(reversed(each.items())) for each in records).encode(),
    "CRLF": lambda records: as_text(records).replace("\n", "\r\n").encode(),
    "byte-order mark": lambda records: as_text(records).encode("utf-8-sig"),
    "UTF-16": lambda records: as_text(records).encode("utf-16"),
    "blank lines": lambda records: as_text(records).replace("\n", " \n\n").encode(),
    "indented": lambda records: "\n".join(json.dumps(each, indent=2) for each in records).encode(),
    "an indented list": lambda records: json.dumps(records, indent=2, ensure_ascii=False).encode(),
}


@pytest.mark.parametrize("save", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
def test_a_log_saved_again_still_verifies(game, save):
    fight(game).do("narrate", text='Zoë says "{" 🎲\n\\ [')

    assert statuses(verify(log_lines(io.BytesIO(save(game.records()))))) == ALL_PASSED


@pytest.mark.parametrize("seed", sweep(range(8)))
def test_honest_play_always_verifies_and_so_does_a_players_copy(seed):
    game = MemoryGame()
    seat, _ = game.seat()
    play_with_corrections(game, seed).do("reveal_seed")
    whole, public = verify(game.log().split("\n")), verify(game.log(seat).split("\n"))

    assert statuses(whole) == ALL_PASSED, whole
    assert (public.receipt, public.dice) == (whole.receipt, whole.dice)
    assert public.rulings.status == (NOT_CHECKED if '"digest"' in game.log(seat) else PASSED)


def leaves(value):
    """Each container, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


def test_no_forged_value_crashes_the_check_and_no_forged_outcome_passes(game):
    honest, rng = play_with_corrections(game, 5, rounds=8).records(), random.Random(1)
    forgeries = [None, 0, -1, 10**30, "", "f:999", "a1", "\x1b[2J", [], {}, True, 1.5]
    for _ in range(300):
        records = copy.deepcopy(honest)
        record = rng.choice(records)
        holder, key = rng.choice(list(leaves(record)))
        before, holder[key] = holder[key], rng.choice(forgeries)
        report = checked(rehashed(records))

        assert all(verdict.detail.isprintable() for verdict in report.verdicts.values())
        outcome = holder is record["data"] and not str(record["kind"]).startswith(("action.", "dice."))
        if outcome and before != holder[key]:
            assert report.rulings.status != PASSED, (record, key)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.binary() | st.text('{}[]",:seqhash10 \n').map(str.encode))
def test_no_bytes_crash_the_reader_or_pass_as_a_log(data):
    try:
        assert verify(log_lines(io.BytesIO(data))).chain.status == FAILED
    except Refused as refusal:
        assert "not a text file" in str(refusal)


def test_a_million_faces_from_one_seed_are_even():
    seed = bytes(range(32))
    rolls = [dice.draw(seed, number, 4) for number in range(1, 250_001)]

    def chi_square(counts, cells):
        due = counts.total() / cells
        assert len(counts) == cells
        return sum((seen - due) ** 2 / due for seen in counts.values())

    # The 99.9th percentiles, for 2 and for 80 degrees of freedom.
    assert chi_square(Counter("".join(rolls)), 3) < 13.82
    assert chi_square(Counter(rolls), 81) < 124.84


def as_withheld(record):
    body = {name: value for name, value in record.items() if name != "hash"}
    return {"seq": record["seq"], "digest": chain.digest(chain.canonical(body)), "hash": record["hash"]}


def test_the_last_roll_of_a_seed_cannot_be_passed_off_as_withheld(records):
    action = [each for each in of_kind(records, "dice.rolled") if each["data"]["source"] == "server"][-1]["action"]

    report = checked([as_withheld(each) if each["action"] == action else each for each in records])

    assert report.chain.status == PASSED
    assert named(report.dice) == of_kind(records, "dice.revealed")[0]["seq"]


def test_a_copy_that_withholds_everything_proves_nothing_about_the_dice(records):
    assert statuses(checked(map(as_withheld, records))) == (PASSED, NOT_CHECKED, NOT_CHECKED)
