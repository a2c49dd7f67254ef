"""A browser that release 1 signed in is still signed in, its open page can still write, and its links still work."""

import json
import re

import pytest
from freezegun import freeze_time

from tests.golden.release1 import release

MANIFEST = release.stored("manifest")
TABLE = f"/c/{MANIFEST['campaigns']['table']}"


@pytest.mark.parametrize(("who", "on_seats"), [("gm", 200), ("kat", 403)])
def test_a_released_cookie_signs_in_to_its_own_seat(released, who, on_seats):
    cookies = release.cookie_header(MANIFEST["browsers"][who]["token"])

    assert released.get(TABLE, headers=cookies).status_code == 200
    assert released.get(f"{TABLE}/seats", headers=cookies).status_code == on_seats
    assert TABLE in released.get("/", headers=cookies).text


@pytest.mark.parametrize("who", ["gm", "kat"])
def test_a_released_session_cookie_still_vouches_for_its_page(released, who):
    browser = MANIFEST["browsers"][who]

    def send(cookies):
        headers = release.cookie_header(cookies) | {"X-CSRFToken": browser["csrf"]}
        note = json.dumps({"do": "narrate", "text": "Still here."})
        return released.post(f"{TABLE}/send", data={"request": note}, headers=headers).status_code

    assert send(browser["token"]) == 400
    with freeze_time(MANIFEST["at"], tick=True) as clock:  # the cookie lasts 400 days
        clock.tick(60)
        assert send(browser["token"] | browser["session"]) == 204


@pytest.mark.parametrize("who", ["gm", "kat"])
def test_a_released_link_still_signs_in(released, who):
    link = f"/enter/{MANIFEST['tokens']['table'][who]}?campaign={MANIFEST['ids']['campaign']}"

    landed = released.application.test_client().get(link, follow_redirects=True)

    assert (landed.status_code, landed.request.path) == (200, TABLE)


def test_a_released_invitation_still_gives_a_seat(released):
    phone, link = released.application.test_client(), "/join/{campaign}/{invitation}".format(**MANIFEST["ids"])
    csrf = re.search(r'name="csrf.token" (?:content|value)="([^"]+)"', phone.get(link).text)[1]

    assert phone.post(link, data={"csrf_token": csrf}, follow_redirects=True).status_code == 200
    assert phone.get(TABLE).status_code == 200
