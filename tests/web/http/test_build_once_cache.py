import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from web.http.build_once_cache import BuildOnceCache


def test_a_value_is_built_once_for_all_who_ask_and_holds_up_no_other():
    memo, built, building, finish = BuildOnceCache(9), [], threading.Event(), threading.Event()

    def build():
        built.append(object())
        building.set()
        assert finish.wait(30)
        return built[-1]

    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(memo.get, "slow", build) for _ in range(8)]
        assert building.wait(30)
        assert memo.get("quick", lambda: memo.get("part", lambda: 1)) == 1
        finish.set()

    assert len(built) == 1
    assert {each.result() for each in asked} == set(built)


def test_the_least_recently_used_value_makes_room():
    memo = BuildOnceCache(2)
    for key in "abac":
        memo.get(key, lambda: "first")

    assert [memo.get(key, lambda: "again") for key in "acb"] == ["first", "first", "again"]


def test_a_build_that_failed_is_tried_again():
    memo = BuildOnceCache(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("key", lambda: 1 / 0)

    assert memo.get("key", lambda: 1) == 1
