from tests.support.servers import bearer


def found(client, game, **query):
    answer = client.get(f"/api/campaigns/{game.id}/search", query_string=query)
    return [hit["line"]["text"] for hit in answer.json["hits"]]


def test_search_finds_a_quoted_phrase_and_a_disputes_note(client, game):
    noted = game.duel().do("narrate", text="The red door opens")
    game.do("narrate", text="The door is red")
    game.do("uphold", dispute=game.do("dispute", action=noted, text="It was welded"), text="Not any more")

    assert len(found(client, game, q="red door")) == 2
    for words in ('"red door"', "“Red Door” opens", "welded", '"any more"'):
        assert found(client, game, q=words) == ["The red door opens"], words


def test_an_old_fights_numbered_foe_can_be_audited_unless_they_stayed_hidden(client, game):
    _, token = game.duel().seat("Kat")
    for name, hidden in [("Grunt", False), ("Sniper", True)] * 2:
        joined = game.do("join", name=name, side="opposition", hidden=hidden)
    hit, _ = game.hit("Grunt 2", 1)
    game.do("close")
    game.do("open", name="Next", with_=["Kat"])
    grunt, player = game.view.latest(hit).command.target, bearer(token)

    assert "Grunt 2 marks" in client.get(f"/c/{game.id}/audit/why?fighter={grunt}", headers=player).text
    assert any("takes 1 damage" in each for each in found(client, game, fighter="Grunt 2"))
    index = client.get(f"/c/{game.id}/audit", headers=player).text
    assert ("Grunt 2 (Dock 7)" in index, "Sniper" in index) == (True, False)
    assert client.get(f"/c/{game.id}/audit/why?fighter=f:{joined[1:]}", headers=player).status_code == 404
