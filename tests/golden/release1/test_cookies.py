"""A browser that release 1 signed in is still signed in, and its open page can still write."""

import json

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
