"""Stars, and the GM's edits to a recap."""

from contextlib import suppress

import pytest

from commands.verify import verify
from events.errors import Forbidden, Refused
from projections import recap
from projections.history.ledger import PUBLIC
from projections.lens.visibility import Lens
from projections.recap import editing
from projections.timeline import timeline
from tests.support import command
from tests.support.evening import attack, first_evening, second_evening
from tests.support.eventful_play import EventfulPlayer
from tests.support.in_memory import MemoryGame
from tests.support.selection import sweep
from web.recap import formats
from web.sharing.replay_file import replay_file


@pytest.fixture
def game():
    game = MemoryGame()
    game.ids = first_evening(game)
    return game


def public(game):
    return Lens(game.view, PUBLIC)


def copies(game, encounter):
    """Return the players' recap of an encounter in every scope, length and format that has sentences."""
    lens = public(game)
    scopes = (
        recap.select_encounter(lens, encounter),
        recap.select_session(lens, 1),
        recap.select_campaign(lens, "All"),
    )
    recaps = [each.recap(length) for each in scopes for length in ("full", "short")]
    texts = [formats.render(each, kind, None) for each in recaps for kind in ("md", "discord", "html", "json")]
    return [*texts, replay_file(game.view, encounter).html]


def listed(game, sentence):
    return next(each for each in editing.sentences(recap.select_session(public(game), 1)) if each.id == sentence)


def test_a_starred_line_is_told_everywhere_until_its_star_is_taken_off(game):
    kat, _ = game.seat("Kat")
    fight, said = game.ids["firefight"], "Sergeant Rusk for 2"
    assert not all(said in each for each in copies(game, fight))

    game.do("star", kat, action=game.view.history.steps_of_roll(game.ids["punch"])[-1])
    assert all(said in each for each in copies(game, fight))

    game.do("star", kat, action=game.ids["punch"], starred=False)
    assert not all(said in each for each in copies(game, fight))


def test_a_starred_line_that_a_recap_has_no_words_for_is_told_in_the_timelines(game):
    game.do("star", action=game.do("fate_point", fighter="Ox", change=-1))

    assert all("Ox spends 1 fate point." in each for each in copies(game, game.ids["vault"]))


def test_a_starred_attack_is_not_summed_up_with_the_others():
    game = MemoryGame().duel()
    misses = [attack(game, "Kat", "Brute", "Fight", -4) for _ in range(8)]
    assert "Two other attacks" in formats.render(recap.of_encounter(game.lens()), "md", None)

    game.do("star", action=misses[-1])

    assert "One other attack came" in formats.render(recap.of_encounter(game.lens()), "md", None)


def test_undo_passes_a_star_by_and_a_player_takes_off_only_their_own(game):
    kat, _ = game.seat("Kat")
    game.do("star", action=game.ids["punch"])
    with pytest.raises(Forbidden):
        game.do("star", kat, action=game.ids["punch"], starred=False)

    game.do("undo")

    assert game.view.standing(game.ids["cliffhanger"]) is None
    assert listed(game, game.ids["punch"]).starred


def test_a_cut_a_rewording_and_an_addition_show_in_every_copy_even_of_a_closed_scene(game):
    talk, plea = game.ids["talk"], game.ids["plea"]
    copies(game, talk)  # so that they are cached

    game.do("edit_recap", sentence=plea, text="Kat talked her round.")
    added = game.do("add_to_recap", after=plea, text="It took an hour.")
    game.do("add_to_recap", after=added, text="Nobody hurried her.")
    game.do("edit_recap", sentence=f"{talk}:cast", tell="never")

    for each in copies(game, talk):
        assert "Kat talked her round. It took an hour. Nobody hurried her." in each
        assert "won Dr. Vale over" not in each and "met Dr. Vale" not in each
    assert [(each.kind, each.by) for each in editing.edits(public(game), gm=False)] == [
        (kind, "the GM") for kind in ("cut", "added", "added", "reworded")
    ]
    assert verify(game.log().splitlines(True)).failure is None


def test_a_cut_beats_a_star_and_bringing_it_back_keeps_the_gms_words(game):
    punch = game.ids["punch"]
    game.do("star", action=punch)
    game.do("edit_recap", sentence=punch, text="Ox floored him.")

    game.do("edit_recap", sentence=punch, tell="never")
    assert not any("floored" in each for each in copies(game, game.ids["firefight"]))
    game.do("edit_recap", sentence=punch)
    assert all("floored" in each for each in copies(game, game.ids["firefight"]))
    game.do("edit_recap", sentence=punch, text="", tell="usual")
    assert editing.edits(public(game), gm=True) == []


def test_the_gm_is_told_when_the_facts_change_under_their_words_and_only_then(game):
    shot = game.ids["shot"]
    game.do("edit_recap", sentence=shot, text="Kat cracked its lens.")
    miss = command("attack", by="Ox", target="Sentinel", skill="Fight", dice=-4)
    game.do("insert", after=game.view.history.lines(end=shot)[-1], command=command("narrate", text="Hum."))
    game.send([miss, command("defend", difficulty=4), command("resolve")])
    assert editing.outdated(public(game)) == []

    game.do("amend", action=shot, set={"bonus": -4})

    (outdated,) = editing.outdated(public(game))
    assert (outdated.was, outdated.original) == ("Kat hit Sentinel for 3 damage.", "Kat just missed Sentinel.")
    assert listed(game, shot).facts_changed and listed(game, shot).text == "Kat cracked its lens."
    game.do("edit_recap", sentence=shot)
    assert editing.outdated(public(game)) == []


def test_words_about_a_line_that_was_struck_are_not_told_and_an_addition_after_it_stays(game):
    shot = game.ids["shot"]
    game.do("edit_recap", sentence=shot, text="Kat cracked its lens.")
    game.do("add_to_recap", after=shot, text="The floor shook.")

    game.do("strike", action=shot)

    assert all("cracked" not in each and "floor shook" in each for each in copies(game, game.ids["vault"]))
    assert [each.original for each in editing.outdated(public(game))] == [None]


def test_nothing_hidden_reaches_the_players_by_a_star_or_an_edit(game):
    kat, _ = game.seat("Kat")
    note = game.do("narrate", text="Vale is the traitor.", hidden=True)
    with pytest.raises(Refused, match="no action"):
        game.do("star", kat, action=note)
    game.do("star", action=note)
    with pytest.raises(Refused, match="no sentence"):
        game.do("edit_recap", sentence=note, text="Vale is the traitor!")
    stab = attack(game, "Sentinel", "Kat", "Shoot", -4)
    game.do("edit_recap", sentence=stab, text="The Sentinel grazed Kat.")

    game.do("hide", fighter="Sentinel")

    shown = [*copies(game, game.ids["vault"]), repr(editing.edits(public(game), gm=False)), game.log(kat)]
    assert not any("traitor" in each or "Sentinel grazed" in each for each in shown)
    assert "traitor" in formats.render(recap.of_encounter(game.lens(), length="short"), "md", None)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (command("edit_recap", sentence="the first"), "no sentence"),
        (command("edit_recap", sentence="a99999:result"), "no sentence"),
        (command("add_to_recap", after="a99999", text="Rain."), "no sentence"),
        (command("star", action="a99999"), "no action"),
    ],
)
def test_a_sentence_or_line_that_is_not_there_is_refused(game, sent, cause):
    with pytest.raises(Refused, match=cause):
        game.send(sent)


@pytest.mark.parametrize("seed", sweep(range(6)))
def test_over_eventful_play_every_star_and_edit_is_honoured_in_the_short_recap(seed):
    game, player, checked = MemoryGame().duel(), EventfulPlayer(seed), 0
    for _ in range(8):
        player.play(game, 20)
        with suppress(Refused):
            game.do("star", action=player.rng.choice(game.view.history.lines()))
        if sentences := editing.sentences(recap.select_campaign(public(game), "All")):
            how = player.rng.choice([{"text": player.player.word("Mine")}, {"tell": "never"}])
            game.do("edit_recap", sentence=player.rng.choice(sentences).id, **how)
        lens, ledger = public(game), game.view.moment.ledger
        short = recap.of_campaign(lens, "All", "short")
        told = {
            each.id
            for one in short.episodes
            for part in one.sections
            for said in part.passages
            for each in said.sentences
        }
        cut = {key for key, each in ledger.recap_edits.items() if each.tell == "never"}
        assert told.isdisjoint(cut)
        for line in (each for each in ledger.stars if game.view.standing(each) and timeline.line(lens, each)):
            assert any(key == line or key.startswith((f"{line}:", f"{line}-")) for key in told | cut), line
            checked += 1
        for each in editing.sentences(recap.select_campaign(lens, "All")):
            assert each.text == each.original or each.cut or each.text in formats.render(short, "json", None)

    assert checked
    assert verify(game.log().splitlines(True)).failure is None


def test_words_that_a_secret_withholds_stay_so_until_they_are_reworded(game):
    stab, vault = attack(game, "Sentinel", "Kat", "Shoot", -4), game.ids["vault"]
    game.do("edit_recap", sentence=stab, text="The traitor grazed Kat.")
    game.do("add_to_recap", after=stab, text="The traitor laughed.")
    game.do("hide", fighter="Sentinel")

    for tell in ("never", "always"):
        game.do("edit_recap", sentence=stab, tell=tell)

    assert not any("traitor" in each for each in (*copies(game, vault), repr(editing.edits(public(game), gm=False))))
    assert listed(game, stab).withheld == "The traitor grazed Kat."
    game.do("edit_recap", sentence=stab, text="Something grazed Kat.")
    assert all("Something grazed" in each for each in copies(game, vault))
    game.do("reveal", fighter="Sentinel")
    assert all("The traitor laughed" in each for each in copies(game, vault))


def test_edits_of_a_fight_that_goes_on_next_week_stay_where_they_are_true(game):
    vault = game.ids["vault"]
    game.do("edit_recap", sentence=f"{vault}:cast", text="The crew woke the Sentinel.")
    second_evening(game)

    game.do("add_to_recap", after=f"{vault}:result:whole", text="It was a famous victory.")

    whole, first, second = (
        formats.render(each, "md", None)
        for each in (recap.of_encounter(public(game)), *(recap.of_session(public(game), n) for n in (1, 2)))
    )
    assert ["woke the Sentinel" in each for each in (whole, first, second)] == [True, True, False]
    assert ["famous victory" in each for each in (whole, first, second)] == [True, False, True]


def test_a_moment_goes_from_the_short_recap_when_it_is_cut_and_with_its_roll(game):
    def moments():
        return [
            each for each in editing.sentences(recap.select_encounter(public(game), fight)) if each.section == "Moments"
        ]

    fight = game.ids["firefight"]
    assert "The biggest blow" in copies(game, fight)[4]

    game.do("edit_recap", sentence=next(each.id for each in moments() if "biggest_hit" in each.id), tell="never")
    game.do("edit_recap", sentence=game.ids["volley"], tell="never")

    assert not any("The biggest blow" in each for each in copies(game, fight))
    assert [each.cut for each in moments()] == [True]


def test_the_gms_words_outlast_the_star_that_gave_a_line_its_sentence(game):
    kat, _ = game.seat("Kat")
    line = game.do("fate_point", fighter="Ox", change=-1)
    game.do("star", kat, action=line)
    game.do("edit_recap", sentence=line, text="Ox dug deep.")

    game.do("star", kat, action=line, starred=False)

    assert all("Ox dug deep." in each for each in copies(game, game.ids["vault"]))
    assert editing.outdated(public(game)) == []


def test_a_starred_arrival_is_told_once(game):
    game.do("join", name="Imp", side="opposition")

    game.do("star", action=game.do("join", name="Ogre", side="opposition"))

    story = recap.of_encounter(public(game)).episodes[0].sections[-1].passages[-1].text
    assert story == "Imp joined the fight. Ogre arrived."
