"""The options that several commands take, and opening the repository that they name."""

import os

import click

from commands.repository import CampaignRepository

DEFAULT_PORT = 8077


def _given_before(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """Return the option's value, or else the one given before the subcommand."""
    return context.find_root().params.get(option.name or "") if value is None else value


def _database(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    return _given_before(context, option, value) or os.environ.get("FATELOG_DB")


db_option = click.option(
    "--db",
    metavar="URL",
    callback=_database,
    help="A SQLAlchemy URL, or set FATELOG_DB. By default, an SQLite file in your data folder.",
)
campaign_option = click.option(
    "--campaign", metavar="NAME", callback=_given_before, help="May be left out while there is only one."
)
backups_option = click.option(
    "--backups",
    metavar="DIR",
    envvar="FATELOG_BACKUPS",
    help="Where the automatic backups are kept, or set FATELOG_BACKUPS. By default, backups/ beside the SQLite file.",
)


def open_repository(db: str | None, create: bool = True, has_backups: bool = False) -> CampaignRepository:
    """Open a repository that is closed when the command ends. A command that only reads must not `create` one."""
    repository = CampaignRepository(db, create, has_backups)
    click.get_current_context().call_on_close(repository.close)
    return repository
