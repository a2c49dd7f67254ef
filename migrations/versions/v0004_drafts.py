"""Characters that players are making, and the rules that they make them under. Neither is part of the log."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("asks", sa.Column("character", sa.Text))
    op.create_table(
        "drafts",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("invitation", sa.Text, nullable=False),
        sa.Column("typed", sa.Text, nullable=False),
        sa.Column("saved", sa.Double, nullable=False),
        sa.Column("ask", sa.Text),
        sa.Column("reply", sa.Text),
        sa.Column("fighter", sa.Text),
    )
    op.create_table(
        "invitation_rules",
        sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("preset", sa.Text, nullable=False),
    )
