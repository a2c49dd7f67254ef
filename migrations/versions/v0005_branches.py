"""Which campaigns are branches of another. That is no part of the log, which a branch copies unchanged."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "branches",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("source", sa.Text, sa.ForeignKey("campaigns.id"), nullable=False),
    )
