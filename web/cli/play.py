"""`fatelog play` and `fatelog show`."""

from functools import partial
from typing import BinaryIO

import click

from commands import text_files
from commands.repository import CampaignRepository
from commands.request.json_input import load_json
from commands.request.parsing import parse_request
from commands.request.scripts import requests_in
from commands.write.writer import Writer
from events.errors import FatelogError, Refused, StoreError
from projections.history.campaign_view import CampaignView
from projections.history.ledger import MAIN_GM
from projections.lens.visibility import Lens
from projections.queries import state_report
from projections.queries.state_report import StateReport
from web.cli.common import campaign_option, db_option, open_repository
from web.cli.output import already_done, escape_controls, print_json, say

json_option = click.option("--json", "as_json", is_flag=True, help="Print the state as JSON.")
_WAITING = {"defend": "a defense", "resolve": "its result", "absorb": "the damage to be absorbed"}


def _print_tracks(state: StateReport) -> None:
    from rich.console import Console
    from rich.table import Table

    encounter = state["encounter"]
    if encounter is None:
        say(f"No encounter yet. On the roster: {', '.join(state['roster']) or 'nobody'}.")
        return
    now = f"exchange {encounter['exchange']}" + (f", {encounter['turn']}’s turn" if encounter["turn"] else "")
    say(f"{encounter['name']}: {now if encounter['open'] else 'closed'} (record {state['seq']})")
    grid = Table()
    for heading in ("Fighter", "Tracks", "Consequences", "Fate"):
        grid.add_column(heading, overflow="fold")
    for name, fighter in state["fighters"].items():
        notes = [f"mob of {fighter['mob_size']}"] if fighter["mob_size"] else []
        notes.append(fighter["status"].replace("_", " "))
        cells = (
            [name, *(note for note in notes if note != "active")],
            [f"{track} {boxes}" for track, boxes in fighter["tracks"].items() if boxes],
            [f"{slot}: {text}" for slot, text in fighter["consequences"].items() if text],
            [str(fighter["fate_points"])],
        )
        grid.add_row(*("\n".join(map(escape_controls, lines)) for lines in cells))
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as drawn:  # rich would exit by itself if the pipe is closed
        console.print(grid)
    click.echo(drawn.get(), nl=False)
    for pending in state["pending"]:
        say(f"Open: {pending['kind']} {pending['id']}, waiting for {_WAITING[pending['stage']]}.")


def _print(repository: CampaignRepository, campaign_id: str, view: CampaignView, at: int | None, as_json: bool) -> None:
    state = state_report.state_at(Lens(view, MAIN_GM), at, repository.seated(campaign_id, view))
    if as_json:
        print_json(state)
    else:
        _print_tracks(state)


def _apply(lines: list[tuple[int, str]], writer: Writer) -> tuple[CampaignView, list[str]]:
    """Submit each line. Returns the view, and a sentence for each request that stopped early or absorbs too much."""
    stops = []
    for number, line in lines:
        try:
            answer = writer.submit(parse_request(load_json(line, from_file=True)))
        except StoreError:
            raise
        except FatelogError as error:
            raise Refused(f"The script stops at line {number}: {error} Nothing was applied.") from None
        if answer.stopped:
            stops.append(f"The request on line {number} stopped early: {answer.stopped}")
        for action in answer.needless or ():
            stops.append(
                f"After line {number}, {action} takes more than its hit now needs. `replace` absorbs it again."
            )
        writer.apply_written()
    return writer.view, stops


@click.command()
@click.argument("script", type=click.File("rb"))
@campaign_option
@json_option
@db_option
def play(script: BinaryIO, campaign: str | None, as_json: bool, db: str | None) -> None:
    """Apply a file of requests, as JSON Lines or a JSON list, all or none. Makes the campaign if it is new."""
    repository, (lines, skipped) = open_repository(db), requests_in(text_files.numbered_lines(script.read()))
    if not lines:
        raise Refused("The script is empty.")
    if campaign is None and not repository.campaigns():
        raise click.UsageError("Name the new campaign with --campaign.")
    view, stops = repository.run_script(
        repository.find(None).name if campaign is None else campaign, partial(_apply, lines)
    )
    with already_done("The script was applied"):
        if skipped:
            say(f"Skipped the text outside the code fence, from line {skipped}.", err=True)
        for stop in stops:
            say(stop, err=True)
        _print(repository, repository.find(campaign).id, view, None, as_json)


@click.command()
@click.option("--at", type=int, metavar="SEQ", help="As it was when this record was the latest.")
@campaign_option
@json_option
@db_option
def show(at: int | None, campaign: str | None, as_json: bool, db: str | None) -> None:
    """Print the tracks, now or at any point."""
    repository = open_repository(db, create=False)
    found = repository.find(campaign)
    _print(repository, found.id, repository.whole_view(found.id), at, as_json)
