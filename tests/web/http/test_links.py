"""Links on a machine with several addresses. tests/browser/test_network.py has real ones."""

import re

import pytest
from flask import render_template

from web.http.addresses import Address

WIFI, VPN = Address("http://192.168.1.5:8077", "wlan0"), Address("http://10.8.0.2:8077", "tun0")


@pytest.fixture
def offered(app, game):
    def offered(addresses, opened_at):
        app.extensions["fatelog"].addresses = addresses
        with app.test_request_context(base_url=opened_at):
            html = render_template("seats/addresses.html", campaign=game.repository.open(game.id)[0])
        return re.findall(rf">(http://[^/]+)/join/{game.id}/", html)

    return offered


def test_the_addresses_that_the_invitation_does_not_use_are_offered(offered):
    assert offered([WIFI, VPN], "http://127.0.0.1:8077") == [VPN.url]
    assert offered([WIFI], "http://127.0.0.1:8077") == []


def test_the_address_that_a_browser_came_by_is_the_one_it_shares(offered):
    assert offered([VPN, WIFI], WIFI.url) == [VPN.url]
