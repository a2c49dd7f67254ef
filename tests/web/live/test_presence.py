"""Who is connected is written down for every process, and seldom."""

import pytest
from freezegun import freeze_time

from commands.seating.occupancy import occupancy
from web.live.presence import Presence


@pytest.fixture
def db_url(any_db_url):
    return any_db_url


def test_seats_on_two_servers_stay_connected_at_a_few_writes_a_minute(game, repository):
    seats = [game.seat()[0] for _ in range(6)]
    servers, written = [Presence(repository), Presence(repository)], set()

    with freeze_time() as clock:
        for second in range(60):
            for number, seat in enumerate(seats if second < 20 else seats[1:]):
                servers[number % 2].note(game.id, seat)
            now = occupancy(repository, game.id, game.view)
            written.add(tuple(each.last_seen for each in now))
            assert second < 1 or all(each.connected for each in now[1:])
            clock.tick(1)

    assert not now[0].connected
    assert len(written) <= 10
