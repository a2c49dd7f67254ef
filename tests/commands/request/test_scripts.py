import json

import pytest

from commands.request.parsing import parse_command
from commands.request.scripts import requests_in
from events.errors import Malformed, Refused, TooLarge

OPEN, PAIR = {"do": "open", "name": "Pier"}, [{"do": "resolve"}, {"do": "absorb"}]
LINES = f"{json.dumps(OPEN)}\n{json.dumps(PAIR)}"


def split(text):
    requests, skipped = requests_in((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    return [(number, json.loads(request)) for number, request in requests], skipped


@pytest.mark.parametrize(
    ("text", "numbers", "skipped"),
    [
        (LINES, [1, 2], None),
        (json.dumps([OPEN, PAIR], indent=1), [2, 6], None),
        (f"[{json.dumps(OPEN)},\n\n{json.dumps(PAIR)},\n]", [1, 3], None),
        (f"```jsonl\n{LINES}\n```", [2, 3], None),
        (f"Here it is:\n\n~~~\n[\n{json.dumps(OPEN)},\n{json.dumps(PAIR)}]\n~~~\nEnjoy.", [5, 6], 1),
    ],
)
def test_each_request_is_found_with_its_line(text, numbers, skipped):
    assert split(text) == (list(zip(numbers, [OPEN, PAIR], strict=True)), skipped)


def test_a_list_on_one_line_is_one_request_unless_it_is_too_long_for_one():
    assert split(json.dumps(PAIR))[0] == [(1, PAIR)]
    assert split(json.dumps([OPEN] * 251))[0] == [(1, OPEN)] * 251


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n\n{"do": "close"}\n{"do": "close"}\n]', "line 4: .* comma"),
        ('[\n{"do": close}\n]', "line 2: That is not JSON"),
        ('[\n{"do": "close"},', "line 2: That is not JSON"),
        ('```\n{"do": "close"}\n```\n{"do": "close"}', "Line 4 is a request outside"),
        ("[\n" * 100_000, "nested too deeply"),  # Python 3.13 parses thousands of levels
    ],
    ids=range(5),
)
def test_a_broken_script_is_refused_at_its_line(text, cause):
    with pytest.raises(Refused, match=cause):
        split(text)


def test_a_list_has_a_limit():
    with pytest.raises(TooLarge, match="100,000 requests"):
        split("[\n" + "[]," * 100_001 + "[]]")


def test_a_fault_in_a_table_names_its_key():
    with pytest.raises(Malformed, match=r"`marked\.mental\[1\]`"):
        parse_command(
            {"do": "join", "name": "Nia", "side": "players", "marked": {"a": [1], "mental": [1, "2"], "b": []}}
        )
