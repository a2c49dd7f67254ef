"""`fatelog recap`."""

import sys

import click

from events.errors import Refused
from projections.history.ledger import MAIN_GM, PUBLIC
from projections.history.table import Table
from projections.lens.visibility import Lens
from projections.recap import text
from projections.words import either, quoted
from rules.skills import folded
from web.cli.common import campaign_option, db_option, open_library
from web.cli.output import print_file
from web.cli.public_url import public_url_option
from web.recap import formats


def _encounter_id(table: Table, wanted: str) -> str:
    """Of encounters with the same name, the latest."""
    newest_first = table.state.chapters[::-1]
    for chapter in newest_first:
        if wanted == chapter.id or folded(wanted) == folded(chapter.name):
            return chapter.id
    known = either(quoted(chapter.name) for chapter in newest_first[:20])
    raise Refused(f"There is no encounter “{wanted}”." + (f" Choose {known}." if known else ""))


@click.command()
@click.option("--format", "kind", type=click.Choice(list(formats.FORMATS)), default="md", help="csv lists the rolls.")
@click.option("--scope", type=click.Choice(formats.SCOPES), help="By default, the latest encounter.")
@click.option("--encounter", metavar="NAME", help="An encounter's name or id.")
@click.option("--session", type=int, metavar="N", help="A game session, counted from 1.")
@click.option("--secrets", is_flag=True, help="The GM's own copy, with what is still hidden.")
@public_url_option("Link moments to the replay there.", may_have_path=True)
@campaign_option
@db_option
def recap(
    kind: str,
    scope: str | None,
    encounter: str | None,
    session: int | None,
    secrets: bool,
    public_url: str | None,
    campaign: str | None,
    db: str | None,
) -> None:
    """Print the recap of an encounter, a game session or the campaign."""
    library = open_library(db, create=False)
    found, table = library.open(library.find(campaign).id)
    lens = Lens(table, MAIN_GM if secrets else PUBLIC)
    story = formats.choose(lens, found.name, scope, encounter and _encounter_id(table, encounter), session)
    link = formats.replay_link(public_url, found.id) if public_url else None
    if kind == "discord" and sys.stdout.isatty():
        parts = text.discord(story, link)
        for number, part in enumerate(parts, 1):
            click.secho(f"Message {number} of {len(parts)}", reverse=True)
            print_file(f"{part}\n\n".encode())
    else:
        # As bytes, so that Windows adds nothing to the line endings of a CSV file.
        print_file(formats.render(story, kind, link).encode())


COMMANDS = [recap]
