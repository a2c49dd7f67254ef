"""The worked fights in cases/, played through the API.

A step has `send` (where "$x" stands for the action labelled x, and "$x.seq" for the log's seq after it),
and may have `as` (a label), `status` and `expect`.
"""

import json
from pathlib import Path

import pytest

ABSENT = "(absent)"
CASES = [
    pytest.param(steps, id=f"{file.stem}: {name}")
    for file in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for name, steps in json.loads(file.read_text(encoding="utf-8")).items()
]


def labelled(command, labels):
    text = json.dumps(command)
    for label, action in labels.items():
        text = text.replace(f'"${label}"', json.dumps(action))
    return json.loads(text)


def look_up(state, path):
    for part in path.split("/"):
        if state == ABSENT:
            break
        state = (dict(enumerate(state)).get(int(part), ABSENT)) if isinstance(state, list) else state.get(part, ABSENT)
    return state


@pytest.mark.parametrize("steps", CASES)
def test_a_worked_fight_comes_out_right(client, game, steps):
    campaign, labels = f"/api/campaigns/{game.id}", {}
    state = client.get(f"{campaign}/state").json
    for step in steps:
        answer = client.post(f"{campaign}/commands", json=labelled(step["send"], labels))
        before, state = state, client.get(f"{campaign}/state").json

        assert answer.status_code == step.get("status", 200), (step, answer.json)
        assert (state == before) == (answer.status_code != 200 or "preview" in step["send"])
        assert answer.status_code == 200 or answer.json["error"]
        assert {path: look_up(state, path) for path in step.get("expect", {})} == step.get("expect", {}), step
        if "as" in step:
            labels |= {step["as"]: answer.json["actions"][0], f"{step['as']}.seq": answer.json["seq"]}
