"""A snapshot: enough of a campaign at one record to go on from there without the records before it."""

from typing import Any

import msgspec
from msgspec import Struct

from events import ids
from projections.history.campaign_view import CampaignView
from projections.history.history import History
from projections.history.index import StoredIndex
from projections.history.ledger import Ledger
from projections.history.moment import Moment
from projections.history.not_loaded import NOT_LOADED
from projections.history.story import Step
from projections.state import State

# How many records before the latest encounter are always loaded. The timeline wants 30 lines that a seat can see.
MARGIN = 1_000


class _Snapshot(Struct, frozen=True):
    reworded: str
    depth: int  # of the story
    state: State
    ledger: Ledger
    index: StoredIndex


def due(view: CampaignView) -> CampaignView | None:
    """Return the campaign at the moment that should be stored now, unless it was opened from there or later."""
    encounter = view.state.encounter
    return quiet_moment(view, ids.place(encounter.id)[0] - MARGIN - 1) if encounter else None


def quiet_moment(view: CampaignView, seq: int) -> CampaignView | None:
    """Return the last loaded moment up to this seq at which no roll is open or on offer.

    Later records would lead back to such a roll, and so to what is not loaded.
    """
    history = view.history
    while seq > history.snapshot_seq and (moment := history.at(seq)).seq > history.snapshot_seq:
        then = view.at(seq)
        if not (then.state.open_rolls or moment.undone_rolls):
            return then
        seq = history.before(moment).seq
    return None


def _things_in_play(view: CampaignView) -> set[str]:
    """Return all that a later record can name without reading an earlier one."""
    state, ledger = view.state, view.moment.ledger
    zones = state.encounter.zones if state.encounter else {}
    seated = (fighter for seat in ledger.seats.values() for fighter in seat.fighters)
    compelled = (thing for offer in state.compels.values() for thing in (offer.aspect, offer.by) if thing)
    return {*compelled, *state.fighters, *state.aspects, *zones, *state.countdowns, *state.contests, *seated}


def _index(view: CampaignView) -> StoredIndex:
    """Return what the lens needs to know about the things in play, and about those that the ledger hides."""
    history, index, seq = view.history, view.history.index, view.moment.seq
    hidden = {each for each in index.ever_hidden() if index.find("hidden", each)[0].seq <= seq}
    things: set[str] = {ids.owner(each) for each in (*_things_in_play(view), *view.moment.ledger.hidden_undone)}
    for fighter in [each for each in things if ids.is_fighter(each)]:
        had_secrets = not hidden.isdisjoint((fighter, ids.sheet(fighter)))
        attached = (each.aspect for each in index.find("attached", fighter) if each.seq <= seq)
        things.update(each for each in attached if each and (had_secrets or each in hidden) and index.covers(each))

    entries = index.up_to(seq, frozenset(things))
    closings = [each for each in index.closings() if each.seq <= seq]
    every = [*closings, *(each for by_thing in entries.values() for found in by_thing.values() for each in found)]
    return StoredIndex(
        seq,
        frozenset(things),
        entries,
        closings,
        taken_back=frozenset(each.seq for each in every if not history.stands(each, seq)),
        unmade=frozenset(each for each in things if not history.is_made(each, seq)),
    )


def encode(view: CampaignView) -> bytes:
    moment = view.moment
    snapshot = _Snapshot(
        moment.reworded, moment.step.depth if moment.step else 0, view.state, moment.ledger, _index(view)
    )
    return msgspec.json.encode(snapshot, enc_hook=lambda statuses: list(statuses.values()))


def _statuses(kind: Any, listed: Any) -> object:
    found = (msgspec.convert(each, kind.status) for each in listed)
    return kind({each.id: [(0, each)] for each in found})


def decode(body: bytes, hashed: str) -> CampaignView:
    """Return the campaign as it was encoded. `hashed` is the hash of its last record."""
    snapshot = msgspec.json.decode(body, type=_Snapshot, dec_hook=_statuses)
    moment = Moment(
        snapshot.index.seq,
        hashed,
        request=NOT_LOADED,
        by=NOT_LOADED,
        at=NOT_LOADED,
        actions=NOT_LOADED,
        changed=NOT_LOADED,
        step=Step(NOT_LOADED, NOT_LOADED, snapshot.depth, snapshot.state),
        undo=NOT_LOADED,
        redo=NOT_LOADED,
        ledger=snapshot.ledger,
        reworded=snapshot.reworded,
    )
    return CampaignView(History(moment, snapshot.index), moment, snapshot.state)
