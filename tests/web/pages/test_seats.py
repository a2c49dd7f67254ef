import re

from tests.servers import bearer


def test_a_new_seats_link_is_shown_once_and_opens_that_seat(game, client):
    game.duel()

    made = client.post(f"/c/{game.id}/seats", data={"fighters": "Kat"}).text

    token = re.search(r'id="seat-link">http://localhost/enter/([\w-]+)<', made)[1]
    assert "Your turn, Kat." in client.get(f"/c/{game.id}", headers=bearer(token)).text
    assert "seat-link" not in client.get(f"/c/{game.id}/seats").text
