"""`fatelog recap` and `fatelog odds`."""

import json
import sys
from collections.abc import Callable

import click

from commands import forecast
from events.errors import Refused
from projections.ledger import MAIN_GM, PUBLIC
from projections.recap import text
from projections.table import Table
from projections.visibility import Lens
from projections.words import counted, either, quoted
from rules import odds as exact
from rules.skills import folded
from web.cli.common import campaign_option, db_option, open_library
from web.recap import formats

_BAR = 40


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
@click.option("--public-url", metavar="URL", envvar="FATELOG_PUBLIC_URL", help="Link moments to the replay there.")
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
    library = open_library(db)
    found, table = library.open(library.find(campaign).id)
    lens = Lens(table, MAIN_GM if secrets else PUBLIC)
    story = formats.choose(lens, found.name, scope, encounter and _encounter_id(table, encounter), session)
    link = formats.replay_link(public_url, found.id) if public_url else None
    if kind == "discord" and sys.stdout.isatty():
        parts = text.discord(story, link)
        for number, part in enumerate(parts, 1):
            click.secho(f"Message {number} of {len(parts)}", reverse=True)
            click.echo(f"{part}\n")
    else:
        # As bytes, so that Windows adds nothing to the line endings of a CSV file.
        click.echo(formats.render(story, kind, link).encode(), nl=False)


def _switches(command: Callable[..., None]) -> Callable[..., None]:
    for name, (_, line) in reversed(forecast.SWITCHES.items()):
        command = click.option(f"--{name.replace('_', '-')}", is_flag=True, help=line)(command)
    return command


@click.command()
@click.option("--force", type=int, required=True, help="The hit's shifts plus the weapon's rating.")
@click.option("--toughness", type=int, required=True, help="Physique's stress bonus plus the armor's rating.")
@click.option("--piercing", type=int, default=0, help="Points of Force that never turn into dice.")
@click.option("--hardened", type=int, default=0, help="Points of Toughness that come straight off.")
@_switches
@click.option("--json", "as_json", is_flag=True, help="Print the fractions as JSON.")
def odds(force: int, toughness: int, piercing: int, hardened: int, as_json: bool, **switches: bool) -> None:
    """Print the exact odds of each amount of damage under the damage-roll rule."""
    plan = forecast.damage_plan(force, toughness, piercing, hardened, [name for name, on in switches.items() if on])
    if as_json:
        click.echo(json.dumps(forecast.damage_report(plan), indent=2))
        return
    spread = exact.damage(plan)
    dealt = f"{plan.static} + {counted(plan.dice, 'die', 'dice')}" if plan.dice else f"{plan.static}, with no dice"
    click.echo(
        f"Force {force} against Toughness {toughness} deals {dealt}: {float(exact.mean(spread)):.2f} on average."
    )
    width = max(len(str(chance)) for chance in spread.values())
    for amount, chance in sorted(spread.items()):
        click.echo(
            f"{amount:>3}  {chance!s:>{width}}  {exact.percent(chance):>8}  {'█' * round(chance * _BAR)}".rstrip()
        )


COMMANDS = [recap, odds]
