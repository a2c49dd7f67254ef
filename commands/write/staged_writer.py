"""Deciding many requests with no lock held, and writing them afterwards in one short transaction."""

from commands.write.writer import Writer
from events.log.codec import Row
from events.store import store, vault
from events.store.database import Session
from projections.history.campaign_view import CampaignView
from rules import dice


class StagedWriter(Writer):
    """A writer that holds its records back until `write`.

    It only reads through `db`, so it cannot make a seat's token.
    """

    def __init__(self, db: Session, campaign: store.Campaign, view: CampaignView) -> None:
        super().__init__(db, campaign, view)
        self.staged: list[Row] = []
        self._seeds: dict[str, bytes] = {}
        self._replies: list[tuple[str, str, str]] = []
        self._head = view.moment.seq, view.moment.hash

    def _seed(self, commitment: str) -> bytes | None:
        return self._seeds.get(commitment) or super()._seed(commitment)

    def _save(self, rows: list[Row], seeds: list[bytes]) -> None:
        self.staged += rows
        self._seeds |= {dice.commitment(seed): seed for seed in seeds}

    def _save_reply(self, key: str, fingerprint: str, answer: str) -> None:
        self._replies.append((key, fingerprint, answer))

    def write(self, db: Session) -> bool:
        """Write all that was decided. Return False, with nothing written, if the campaign has moved on since."""
        found = store.named(db, self.campaign.name)
        if found is None and not self._head[0]:
            store.add_campaign(db, self.campaign)
        elif not (found and found.id == self.campaign.id and self._head_unchanged(db)):
            return False
        for seed in self._seeds.values():
            vault.keep_seed(db, self.campaign.id, seed)
        store.append(db, self.campaign.id, self.staged)
        for reply in self._replies:
            store.keep_reply(db, self.campaign.id, *reply)
        return True

    def _head_unchanged(self, db: Session) -> bool:
        locked = store.campaign(db, self.campaign.id, lock=True)
        return not locked.archived and store.head(db, locked.id) == self._head
