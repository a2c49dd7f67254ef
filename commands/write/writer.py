"""The one write path: inside a locked transaction, check the idempotency key, decide, and append."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from commands.request.draft import Draft
from commands.write import ledger_commands
from commands.write.dispatch import decide_request
from commands.write.loading import with_request
from commands.write.play import Seating
from commands.write.seated import seated_fighters
from events.commands import Command
from events.commands.corrections import Correction
from events.commands.ledger import CommitSeed
from events.commands.roster import Join
from events.errors import Forbidden, Refused
from events.ids import GM_SEAT, ActionId, SeatId
from events.log import chain, codec
from events.log.codec import Row
from events.store import store, vault
from events.store.database import Session
from projections.history.campaign_view import CampaignView
from rules import dice


class Answer(Struct, frozen=True, omit_defaults=True):
    seq: int
    actions: list[ActionId]
    stopped: str | None = None  # why the rest of the request was not carried out
    needless: list[ActionId] | None = None  # of a correction: absorptions that take more than they now have to


class _SeededDice:
    """The dice source that draws from the campaign's secret seed. `made` collects new seeds, to be stored."""

    def __init__(self, seed: bytes | None) -> None:
        self.seed = seed
        self.made: list[bytes] = []

    def faces(self, number: int, count: int) -> str:
        assert self.seed
        return dice.draw(self.seed, number, count)

    def reveal(self) -> str:
        assert self.seed
        return self.seed.hex()

    def commit(self) -> str:
        self.seed = vault.new_seed()
        self.made.append(self.seed)
        return dice.commitment(self.seed)


def _scoped_key(by: SeatId, key: str) -> str:
    return hashlib.sha256(f"{by} {key}".encode(errors="replace")).hexdigest()[:40]


def _fingerprint(commands: Sequence[Command]) -> str:
    """Return a hash that tells a retry from another request with the same key.

    The replies that earlier releases stored do not tell a join's `hidden: false` from one that leaves it out.
    """
    plain = [replace(each, hidden=each.hidden or None) if isinstance(each, Join) else each for each in commands]
    return chain.digest(chain.canonical(plain))[:20]


class Writer:
    """Writes to a campaign whose lock is held.

    `view` is the campaign before `rows`, which the writer's owner applies after the commit.
    """

    def __init__(self, db: Session, campaign: store.Campaign, view: CampaignView, live: bool = False) -> None:
        self.db, self.campaign, self.view, self._live = db, campaign, view, live
        self.rows: list[Row] = []

    def submit(self, commands: Sequence[Command], by: SeatId = GM_SEAT, key: str | None = None) -> Answer:
        """Decide and write a request. A retry with the same key gets the first answer, and is not carried out again."""
        if key is None:
            return self._write(commands, by)
        scoped = _scoped_key(by, key)
        fingerprint = _fingerprint(commands)
        if earlier := store.reply(self.db, self.campaign.id, scoped):
            if earlier[0] != fingerprint:
                raise Refused("That idempotency key was already used for a different request.")
            return msgspec.json.decode(earlier[1], type=Answer)
        answer = self._write(commands, by)
        self._save_reply(scoped, fingerprint, msgspec.json.encode(answer).decode())
        return answer

    def has_answered(self, by: SeatId, key: str | None) -> bool:
        """Return whether a key was used already.

        This is for a request that is built from the state, and so would come out differently on a retry.
        """
        return key is not None and store.reply(self.db, self.campaign.id, _scoped_key(by, key)) is not None

    def apply_written(self) -> None:
        """Apply the written rows to `view`, so as to write more in this transaction. The view must not be shared."""
        if self.rows:
            self.view, self.rows = with_request(self.view, self.rows), []

    def _write(self, commands: Sequence[Command], by: SeatId) -> Answer:
        head = self.view.moment
        seat = head.ledger.seats.get(by)
        if seat is None or seat.revoked:
            raise Forbidden("This seat has been revoked.")
        if self.campaign.archived:
            raise Refused(f"“{self.campaign.name}” is archived. Bring it back to play on.")
        draws = any(command.draws for command in commands)
        dice_source = _SeededDice(self._seed(head.ledger.commitment) if draws and head.ledger.commitment else None)
        draft = Draft(head, dice_source)
        if draws and dice_source.seed is None:
            # An export holds no live seed, so an imported campaign needs one of its own.
            ledger_commands.decide(self.view, seat, CommitSeed(), draft)
        decision = decide_request(self.view, seat, commands, draft, self._seating(draws))
        if isinstance(commands[0], Correction) and commands[0].preview:
            raise Refused("A preview writes nothing, so it has no place here.")
        self.rows = codec.seal(draft.entries, by, head.seq, head.hash)
        self._save(self.rows, dice_source.made)
        needless = list(decision.patch.needless) if decision.patch else None
        return Answer(self.rows[-1][0], decision.actions, decision.stopped, needless)

    def _seating(self, rolls: bool) -> Seating:
        """Only a request that may roll needs to know, and most are spared the query."""
        seats = self.view.moment.ledger.seats
        if not rolls or all(not seat.fighters for seat in seats.values()):
            return Seating(live=self._live)
        return Seating(seated_fighters(self.db, self.campaign.id, self.view), self._live)

    def _seed(self, commitment: str) -> bytes | None:
        return vault.seed(self.db, self.campaign.id, commitment)

    def _save(self, rows: list[Row], seeds: list[bytes]) -> None:
        for seed in seeds:
            vault.keep_seed(self.db, self.campaign.id, seed)
        store.append(self.db, self.campaign.id, rows)

    def _save_reply(self, key: str, fingerprint: str, answer: str) -> None:
        store.keep_reply(self.db, self.campaign.id, key, fingerprint, answer)
