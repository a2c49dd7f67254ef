"""How a fight came out. Where that is not sure, it has no verdict."""

from msgspec import Struct

from events.ids import UNSEEN
from events.values import Side, Winner
from projections.recap.account import Account
from projections.recap.cast import Fate


class Outcome(Struct, frozen=True):
    winner: Winner | None  # None while it is open, and when someone out of sight could make it wrong
    declared: bool  # by the GM
    exchanges: int  # up to the last in which anything was rolled, or anyone went out
    bloodless: bool  # known to have had no blow
    unseen_foe: bool  # attacked the party
    fates: list[Fate]


def outcome_of(account: Account) -> Outcome:
    blows = [bout for bout in account.bouts if bout.is_blow and bout.exchange]
    unseen_foe = any(bout.by == UNSEEN and bout.target_side == "players" for bout in blows)
    named = {part.fighter for side in _SIDES for part in account.cast.listed(side)}
    fates = [each for each in account.cast.fates.values() if each.fighter in named]
    last = max([1, *(bout.exchange for bout in account.bouts), *(each.exchange for each in fates)])
    declared = account.judged.winner if account.judged else None
    winner = declared or (None if account.open else _on_the_field(account, unseen_foe))
    bloodless = not blows and not account.unseen_blows
    return Outcome(winner, bool(declared), last, bloodless, unseen_foe, fates)


_SIDES: tuple[Side, ...] = ("players", "opposition")


def _on_the_field(account: Account, unseen_foe: bool) -> Winner | None:
    """Someone who stayed hidden and struck no blow holds no ground."""
    parts = account.cast.parts
    counted = [
        each
        for each in account.last.lineup
        if each.combatant and (each.id not in account.lurking or (each.id in parts and parts[each.id].took_part))
    ]
    standing = {each.side for each in counted if each.active}
    beaten = {each.side for each in counted if not each.active} - standing
    if "players" in beaten and account.unseen_ally:
        return None
    if "players" in beaten:
        return "opposition" if standing or unseen_foe else None if account.unseen_blows else "neither"
    if unseen_foe or not standing:
        return None
    if beaten:
        return "players"
    return "neither" if len(standing) == 2 else None
