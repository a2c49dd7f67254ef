"""`fatelog rehearse`."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any

import click

from commands.rehearse import results
from commands.rehearse.fights import MAX_EXCHANGES
from commands.rehearse.results import COSTS, RehearsalResult, format_mean, format_share
from commands.rehearse.variants import USUAL_FIGHTS, Rehearsal
from rules.odds import percent
from rules.options import PRESETS
from web.cli import output
from web.cli.common import campaign_option, db_option, open_repository


def _lines(result: RehearsalResult) -> Iterator[str]:
    rules = result["title"]
    yield f"{rules}, with {result['change']}" if result["change"] else rules
    figures: Mapping[str, Any] = result
    nouns = {key: cost.noun for key, cost in COSTS.items() if key != "exchanges"}
    costs = ", ".join(f"{format_mean(figures[key], figures[key + '_error'])} {noun}" for key, noun in nouns.items())
    yield f"  On average it costs {costs}."
    wins = format_share(result["party_wins"], result["party_wins_error"])
    length = format_mean(result["exchanges"], result["exchanges_error"])
    yield f"  The party wins {wins} of {result['fights']:,} fights, in {length} exchanges."
    if result["cut_off"]:
        yield f"  Cut off after {MAX_EXCHANGES} exchanges: {percent(result['cut_off'])}."
    for each in result["characters"]:
        wounded, out = (
            format_share(each["consequence"], each["consequence_error"]),
            format_share(each["taken_out"], each["taken_out_error"]),
        )
        yield f"  {each['name']}: a consequence {wounded}, taken out {out}"
    yield from (f"  {note}" for note in (*result["notes"], result["verdict"]) if note)


@click.command()
@click.argument("prepared", required=False)
@click.option("--encounter", metavar="ID", help="A past fight, in place of a plan.")
@click.option("--at", metavar="SEQ|ACTION", help="A moment to play on from, in place of a plan.")
@click.option("--before", is_flag=True, help="Also play on from just before that moment.")
@click.option("--preset", multiple=True, type=click.Choice(list(PRESETS)), help="Repeat it to compare rule sets.")
@click.option("--rules", multiple=True, metavar="NAME", help="A saved rule set. Repeat it to compare them.")
@click.option("--own-rules", is_flag=True, help="The fight's own rules, besides those that are named.")
@click.option("--fights", type=int, default=USUAL_FIGHTS, show_default=True, help="Of each rule set.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same result.")
@click.option("--no-invokes", is_flag=True, help="Nobody invokes an aspect or spends a boost.")
@click.option("--without", multiple=True, metavar="NAME", help="One of the party who is not there.")
@click.option("--foe", metavar="NAME", help="Also try it with more of this foe.")
@click.option("--more", type=int, default=1, show_default=True, help="How many more, or with a minus, fewer.")
@click.option("--gear-of", metavar="NAME", help="Also try other gear for this fighter, `players` or `opposition`.")
@click.option("--armor", type=int, default=0, help="Added to that armor's rating.")
@click.option("--armor-class", metavar="NAME", help="In place of that armor's class.")
@click.option("--no-shield", is_flag=True, help="Take that shield away.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@db_option
@campaign_option
def rehearse(db: str | None, campaign: str | None, as_json: bool, **asked: Any) -> None:
    """Play a prepared encounter many times against the party, and say how it goes. Nothing is written."""
    if not (asked["prepared"] or asked["encounter"] or asked["at"]):
        raise click.UsageError("Name a prepared encounter, or give --encounter or --at.")
    repository = open_repository(db, create=False)
    reports = results.rehearse(repository.whole_view(repository.find(campaign).id), Rehearsal(**asked))
    with (
        closing(reports),
        click.progressbar(length=asked["fights"], file=sys.stderr, hidden=not sys.stderr.isatty()) as bar,
    ):
        for report in reports:
            bar.update(report["results"][0]["fights"] - bar.pos)
    if as_json:
        click.echo(json.dumps(report, indent=2))
        return
    for result in (*report["results"], *report["changed"]):
        click.echo("\n".join(map(output.escape_controls, _lines(result))) + "\n")
    click.echo(f"{' '.join(report['policy'])}\nLeft out: {report['left_out']}")
