"""Deciding many requests with no lock held, and writing them afterwards in one short transaction."""

from commands.write.writer import Writer
from events.log.codec import Row
from events.store import store, vault
from events.store.database import Session
from projections.history.campaign_view import CampaignView
from rules import dice


class Staging(Writer):
    """Only reads through `db`, so it is not for idempotency keys or seats' tokens."""

    def __init__(self, db: Session, campaign: store.Campaign, view: CampaignView) -> None:
        super().__init__(db, campaign, view)
        self.staged: list[Row] = []
        self._seeds: dict[str, bytes] = {}
        self._head = view.moment.seq, view.moment.hash

    def _seed(self, commitment: str) -> bytes | None:
        return self._seeds.get(commitment) or super()._seed(commitment)

    def _keep(self, rows: list[Row], seeds: list[bytes]) -> None:
        self.staged += rows
        self._seeds |= {dice.commitment(seed): seed for seed in seeds}

    def write(self, db: Session) -> bool:
        """False, with nothing written, if the campaign is no longer the one that was decided on."""
        found = store.named(db, self.campaign.name)
        if found is None and not self._head[0]:
            store.add_campaign(db, self.campaign)
        elif not (found and found.id == self.campaign.id and self._unmoved(db)):
            return False
        for seed in self._seeds.values():
            vault.keep_seed(db, self.campaign.id, seed)
        store.append(db, self.campaign.id, self.staged)
        return True

    def _unmoved(self, db: Session) -> bool:
        locked = store.campaign(db, self.campaign.id, lock=True)
        return not locked.archived and store.head(db, locked.id) == self._head
