"""A campaign that begins at a snapshot gives the whole log's answer, or raises `NotLoaded`. It never gives another."""

from collections import Counter
from functools import partial
from itertools import islice

import pytest

from commands.request.draft import Draft
from commands.request.parsing import parse_request
from commands.write.dispatch import decide_request
from events.errors import FatelogError
from events.log import codec
from projections.audit.explain import explain
from projections.history import snapshot
from projections.history.ledger import MAIN_GM, PUBLIC
from projections.history.not_loaded import NotLoaded
from projections.lens.visibility import Lens
from projections.queries.state_report import state_at
from projections.timeline import notices, timeline
from tests.support.eventful_play import EventfulPlayer
from tests.support.in_memory import MemoryGame
from tests.support.selection import sweep


class FixedDice:
    def faces(self, number, count):
        return "+0-+"[number % 4] * count

    def reveal(self):
        return "00"

    commit = reveal


def reopened(game, then):
    """The campaign as a new process would have it, from a snapshot of this view."""
    view = snapshot.decode(snapshot.encode(then), then.moment.hash)
    assert view.state == then.state
    view.history.extend(map(codec.record_of, game.rows[then.moment.seq :]))
    return view.caught_up()


def decided(request, view, seat):
    draft = Draft(view.moment, FixedDice())
    decide_request(view, seat, parse_request(request), draft)
    return draft.entries


def questions(whole, requests):
    """Yield each question's sort, and a function that asks it of a view for a seat."""

    def seen(ask, view, seat):
        return ask(Lens(view, seat))

    def line(action, lens):
        return timeline.line(lens, action, public=Lens(lens.view, PUBLIC) if lens.seat.gm else None)

    for ask in (state_at, notices.correction_notice, notices.verdict_notice):
        yield ask.__name__, partial(seen, ask)
    yield "latest lines", partial(seen, lambda lens: list(islice(timeline.newest_first(lens), 3)))
    yield "last request", partial(seen, lambda lens: timeline.describe_request(lens, lens.view.moment))
    yield "seats", partial(seen, lambda lens: [lens.seat_name(each) for each in lens.view.moment.ledger.seats])
    for seq in range(whole.moment.seq, 0, -53)[:4]:
        yield "past state", partial(seen, partial(state_at, seq=seq))
    for action in whole.history.lines()[-25:]:
        yield "line", partial(seen, partial(line, action))
    for action in whole.history.lines()[-12::3]:
        yield "explanation", partial(seen, partial(explain, action_id=action))
    for request in requests:
        yield "request", partial(decided, request)


def answer(ask, view, seat):
    try:
        return ask(view, seat)
    except FatelogError as error:
        return repr(error)


@pytest.mark.parametrize("seed", sweep(range(6)))
def test_every_answer_from_a_snapshot_is_that_of_the_whole_log(seed):
    game, player, answered, refused = MemoryGame().duel(), EventfulPlayer(seed, reach=0.03), Counter(), Counter()
    game.seat("Kat")
    then = None
    for _ in range(30):
        player.play(game, 8)
        whole = game.view
        try:  # as in a server that stays up, each snapshot is made from the one before
            before = reopened(game, then) if then else whole
            then = snapshot.quiet_moment(before, whole.moment.seq - 50) or then
            partial_view = reopened(game, then) if then else whole
        except NotLoaded:
            then = None
            continue
        seats = [MAIN_GM, PUBLIC, *list(whole.moment.ledger.seats.values())[1:][-2:]]
        requests = [request for _ in range(4) for request in player.propose(whole)[:1]]
        for sort, ask in questions(whole, requests) if then else ():
            for seat in seats:
                try:
                    assert answer(ask, partial_view, seat) == answer(ask, whole, seat), (sort, seat)
                    answered[sort] += 1
                except NotLoaded:
                    refused[sort] += 1
                    # The present state needs the whole log only if something from before the snapshot was hidden since.
                    covered = map(partial_view.history.index.covers, whole.moment.ledger.hidden_undone)
                    assert sort != "state_at" or not all(covered)

    assert len(answered) == 10
    assert min(answered.values()) >= 20
    assert refused


def test_a_hidden_fighter_who_was_taken_back_stays_unnamed_though_a_seat_holds_them():
    game = MemoryGame().duel()
    game.do("join", name="Zyxqwv", side="players", hidden=True)
    seat, _ = game.seat("Zyxqwv")
    game.do("undo")
    game.do("narrate", text="Rain.")
    then = game.view
    game.do("narrate", text="Hail.")

    assert Lens(reopened(game, then), PUBLIC).seat_name(seat) == "someone unseen’s player"


def test_a_snapshot_is_not_taken_while_an_undone_roll_could_be_rolled_again():
    game = MemoryGame().duel()
    game.do("roll", by="Kat", skill="Notice")
    rolled = game.view.moment
    game.do("undo")

    assert snapshot.quiet_moment(game.view, game.view.moment.seq).moment is rolled
