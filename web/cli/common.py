"""Options that several commands take."""

import os

import click

from commands.library import Library

db_option = click.option(
    "--db", metavar="URL", help="A SQLAlchemy URL, or set FATELOG_DB. By default, an SQLite file in your data folder."
)
campaign_option = click.option("--campaign", metavar="NAME", help="May be left out while there is only one.")


def open_library(db: str | None) -> Library:
    """Closed when the command ends."""
    context = click.get_current_context()
    library = Library(db or context.find_root().params.get("db") or os.environ.get("FATELOG_DB"))
    context.call_on_close(library.close)
    return library
