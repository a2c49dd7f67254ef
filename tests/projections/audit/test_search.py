from events.commands.story import STORY_COMMANDS
from projections.audit.search import HEADINGS, PAGE, Query, search


def found(game, viewer="gm", **query):
    return [hit.line.id for hit in search(game.lens(viewer), Query(**query)).hits]


def test_words_match_in_any_order_case_or_accent(game):
    note = game.duel().do("narrate", text="Zoë opens the CAFÉ, 100% sure.")
    low = game.do("roll", by="Kat", skill="Lore", dice=-2)

    assert found(game, q="cafe zoe") == found(game, q="100%") == [note]
    assert found(game, q="lore -2") == [low]
    assert found(game, q="cafe brute") == []


def test_filters_narrow_by_fighter_seat_kind_and_exchange(game):
    seat, _ = game.duel().seat("Kat")
    kat, brute = game.view.state.fighters
    first = game.do("roll", seat, by="Kat", skill="Notice")
    game.do("next_exchange")
    second = game.do("roll", by="Kat", skill="Notice")
    third = game.do("roll", by="Brute", skill="Notice")

    assert found(game, fighter=kat, kind="roll") == [second, first]
    assert found(game, fighter=brute, kind="tasks") == [third]
    assert found(game, seat=seat) == [first]
    assert found(game, exchange=2, only="rolls") == [third, second]


def test_an_encounter_holds_only_its_own_lines(game):
    early = game.duel().do("roll", by="Kat", skill="Notice")
    game.do("close")
    opened = game.do("open", name="Next")
    late = game.do("roll", by="Kat", skill="Notice")

    assert found(game, encounter=game.view.state.encounters[0].id, kind="roll") == [early]
    assert found(game, encounter=opened, exchange=1) == [late, opened]


def test_undone_rolls_second_tries_corrections_and_disputes_can_each_be_listed(game):
    undone = game.duel().do("roll", by="Kat", skill="Notice")
    game.do("undo")
    second = game.do("roll", by="Kat", skill="Notice")
    game.do("narrate", text="Not a roll")
    game.do("undo")
    amended = game.do("roll", by="Brute", skill="Fight")
    game.do("amend", action=amended, set={"bonus": 1}, reason="high ground")
    game.do("dispute", action=second, text="Again?")

    assert found(game, only="undone") == [undone]
    assert found(game, only="second_tries") == found(game, only="disputed") == [second]
    assert found(game, only="corrected") == found(game, q="high ground") == [amended]


def test_a_player_cannot_find_a_secret_by_its_words_or_its_id(game):
    seat, _ = game.duel().seat("Kat")
    hidden = "f:" + game.do("join", name="Sniper", side="opposition", hidden=True)[1:]
    attack = game.do("attack", by="Sniper", target="Kat", skill="Shoot")

    assert attack in found(game, q="sniper") and attack in found(game, fighter=hidden)
    assert found(game, seat, q="sniper") == found(game, seat, fighter=hidden) == []


def test_pages_follow_on_with_no_gap(game):
    notes = [game.do("narrate", text=f"Note {number}") for number in range(PAGE + 5)]
    first = search(game.lens(), Query())
    rest = search(game.lens(), Query(before=first.before))

    assert ([hit.line.id for hit in first.hits + rest.hits], rest.before) == (notes[::-1], None)


def test_the_kinds_that_a_query_could_name_still_hold_their_commands():
    filed = {key: {do for do, kind in STORY_COMMANDS.items() if kind.heading.key == key} for key in HEADINGS}

    assert sorted(do for group in filed.values() for do in group) == sorted(STORY_COMMANDS)
    assert filed["results"] == {"accept", "resolve", "absorb", "cancel", "concede"}
    assert filed["aspects"] >= {"invoke", "compel", "fate_point", "add_aspect", "remove_aspect", "hand_over"}
    assert filed.keys() >= {"attacks", "defenses", "tasks", "shields", "turns", "zones", "roster", "rulings", "notes"}
