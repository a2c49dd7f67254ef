"""A snapshot for each campaign, from which it opens without reading its whole log."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # No foreign key: on PostgreSQL it would wait for the campaign's writer.
    op.create_table(
        "snapshots",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("checksum", sa.LargeBinary, nullable=False),
    )
