from tests.support import GM_TOKEN
from tests.windows import Browser


def test_the_gm_is_told_of_a_line_that_the_players_read_otherwise(game, client):
    game.duel().do("add_countdown", name="Breach", boxes=3, each_exchange=True, hidden=True)
    game.do("next_exchange")
    game.do("next_turn")

    for address in (f"/c/{game.id}", f"/c/{game.id}/replay?at={game.table.history.order[-1]}"):
        assert client.get(address).text.count("Partly hidden") == 1
    assert "Partly hidden" not in client.get(f"/c/{game.id}?screen=tv").text


def test_one_point_boxes_are_counted_and_not_numbered(app, game):
    game.duel("condensed").hit("Kat", 2, by="Brute")

    assert "Kat takes 2 damage from Brute: 2 boxes." in Browser(app, GM_TOKEN).open(f"/c/{game.id}").text
