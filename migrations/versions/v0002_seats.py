"""Who is asking for a seat, and when each seat was last connected. Neither is part of the log."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "asks",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("fighter", sa.Text),
        sa.Column("seat", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("granted", sa.Text),
    )
    # No foreign key: on PostgreSQL it would wait for each campaign's writer, and a restore may take a campaign away.
    op.create_table(
        "sightings",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("seen", sa.Double, nullable=False),
    )
