"""A request that release 1 answered, sent again with its key, gets its first answer and writes nothing."""

import pytest

from tests.golden.release1 import release
from tests.golden.release1.values import differences

RETRIES = release.stored("retries")


def send_again(client, name, retry, **changed):
    headers = release.seat(retry["who"], name) | {"Idempotency-Key": retry["key"]}
    return client.post(retry["path"], headers=headers, **(changed or retry["sent"]))


def exported(client, name):
    return client.get(f"{release.api(name)}/log", headers=release.seat("gm")).data


def check(client, name, retries):
    for retry in retries:
        again = send_again(client, name, retry)

        assert again.status_code == (200 if retry["answer"] else 204), (retry, again.text)
        assert not retry["answer"] or not list(differences(again.json, retry["answer"])), (retry, again.json)
    assert retries
    assert exported(client, name) == release.log(name)


@pytest.mark.parametrize("name", RETRIES)
def test_a_retry_by_api_gets_its_first_answer_and_writes_nothing(released, name):
    # A preview keeps no reply.
    check(released, name, [each for each in RETRIES[name] if "seq" in (each["answer"] or {})])


def test_a_retry_from_the_dashboard_writes_nothing(tmp_path):
    with release.opened(tmp_path) as client:
        check(client, "table", [each for each in RETRIES["table"] if each["path"].startswith("/c/")])


def test_a_released_key_is_refused_for_another_request(released):
    another = {"do": "narrate", "text": "Something else."}

    assert send_again(released, "table", RETRIES["table"][0], json=another).status_code == 422
