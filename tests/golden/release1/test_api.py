"""Every route of the API answers as release 1 did: in shape for ever, and in value unless it is listed as corrected."""

from collections import defaultdict
from functools import cache

import pytest

from tests.golden.release1 import release
from tests.golden.release1.answers import answer_to, label
from tests.golden.release1.corrected import CORRECTED
from tests.golden.release1.shapes import Shape
from tests.golden.release1.values import concerns, report, unexcused

PINNED = release.stored("answers")


@pytest.fixture(scope="module")
def answers(released, tmp_path_factory):
    """For a route: each request's label, its answer, and the recorded one. A route that writes gets its own copy."""

    def asked(client, route):
        return [(label(each["request"]), answer_to(client, each["request"]), each["answer"]) for each in PINNED[route]]

    @cache
    def of(route):
        if route.startswith("GET"):
            return asked(released, route)
        with release.opened(tmp_path_factory.mktemp("written")) as client:
            return asked(client, route)

    return of


def bodies(answered):
    return [(request, found["body"], recorded["body"]) for request, found, recorded in answered]


@pytest.mark.parametrize("route", PINNED)
def test_a_route_keeps_its_statuses_field_names_and_types(answers, route):
    faults, by_status = [], defaultdict(list)
    for request, found, recorded in answers(route):
        if changed := [part for part in ("status", "type") if found[part] != recorded[part]]:
            faults += [f"{request}: {part} is {found[part]}, and was {recorded[part]}" for part in changed]
        else:
            by_status[found["status"]].append((found["body"], recorded["body"]))
    for status, pairs in by_status.items():
        now, then = map(Shape, zip(*pairs, strict=True))
        faults += [f"{route}, {status}: {fault}" for fault in now.breaks(then)]

    assert not faults, report(faults)


@pytest.mark.parametrize("route", PINNED)
def test_a_route_keeps_its_values_unless_they_are_listed_as_corrected(answers, route):
    faults, _ = unexcused(bodies(answers(route)))

    assert not faults, report(faults)


def test_each_result_listed_as_corrected_does_differ(answers):
    for entry in CORRECTED:
        routes = [route for route in PINNED if any(concerns(entry, label(each["request"])) for each in PINNED[route])]

        assert any(unexcused(bodies(answers(route)), [entry])[1] for route in routes), f"It excuses nothing: {entry}"
        assert entry[2], f"It gives no reason: {entry}"
