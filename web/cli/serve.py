"""`fatelog serve` and `fatelog demo`."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from commands.backups.locations import locations_of
from commands.backups.manager import BackupManager
from commands.repository import CampaignRepository
from events.errors import Refused
from events.store.driver_errors import DatabaseLost
from events.store.store import Campaign
from web.cli.common import DEFAULT_PORT, backups_option, db_option, open_repository
from web.cli.output import escape_controls, say
from web.cli.public_url import public_url_option
from web.http.addresses import Address, is_loopback, on_networks, url_of
from web.http.server_secrets import token_from_environment

if TYPE_CHECKING:
    from web.http.app_state import AppState


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        db_option,
        backups_option,
        public_url_option("Where a proxy serves it.", may_have_path=False),
        click.option("--lan", is_flag=True, help="Let phones on this network join."),
        click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True),
        click.option("--host", help="The address to listen on. By default, this machine only."),
    ):
        command = option(command)
    return command


def _serve(
    install: Callable[[CampaignRepository], Campaign] | None,
    db: str | None,
    backups: str | None,
    host: str | None,
    port: int,
    lan: bool,
    public_url: str | None,
) -> None:
    """Start the server. `install` adds a campaign, which the GM's link then leads to."""
    # Imported here, so that the other commands start without Flask.
    from web import server
    from web.app import create_app

    token_from_environment()  # a short one is refused before anything is made
    locations = locations_of(db, backups)
    if backups and locations is None:
        raise Refused("--backups and FATELOG_BACKUPS are for SQLite. Back PostgreSQL up with pg_dump.")
    repository, landing = open_repository(db, has_backups=bool(locations and locations.latest())), None
    with suppress(DatabaseLost):
        landing = install(repository) if install else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = server.listen(host, port)
    bound, port = listener.getsockname()[:2]
    app = create_app(repository, public_url, locations)
    app_state = app.extensions["fatelog"]
    if loopback := {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound):
        own, app_state.addresses = url_of(loopback, port), on_networks(port, ipv6=bound == "::")
    else:
        own = url_of(host, port)
        app_state.addresses = [Address(own, host)] if lan else []

    def ready() -> None:
        path = f"/enter/{quote(app_state.gm_token, safe='')}" + (f"?campaign={landing.id}" if landing else "")
        # On the network's address, so that what the GM copies from the address bar opens on a phone.
        base = app_state.public_url or app_state.lan_url or own
        click.echo(f"fatelog is running on {escape_controls(repository.database.name)}. Ctrl-C stops it.")
        lost = app_state.backups.lost() if app_state.backups else None
        if app_state.backups:
            _print_backups(app_state.backups, lost, app_state.database_tag)
        click.echo(f"\nThe GM’s link (keep it to yourself):\n  {base}{path}")
        if base not in (own, app_state.public_url):
            click.echo(f"The same for this machine only, whatever network it is on:\n  {own}{path}")
        if lan and not lost:
            _print_invitations(app_state)

    server.run(app, listener, ready)


def _print_backups(manager: BackupManager, lost: str | None, tag: str) -> None:
    say(f"It keeps backups in {manager.locations.first.path}.")
    for latest in manager.locations.backups()[:1]:
        which = f"The latest backup is from {latest.at.astimezone():%d %B %Y, %H:%M}: {latest.path}"
        if lost:
            lines = [lost, which, "Open the GM’s link to restore it, or to start empty. Nothing was changed."]
        elif latest.tag != tag:
            lines = ["The backups are of another database that had this name.", which, "Backups, under More, has it."]
        else:
            return
        click.echo()
        for line in lines:
            say(line)


def _print_invitations(app_state: "AppState") -> None:
    import segno

    from web.http.links import invitation_url

    if not app_state.lan_url and not app_state.public_url:
        click.echo("\nThis machine has no address on a network. Connect it, or name its address with --host.", err=True)
        return
    if not app_state.public_url and is_loopback(app_state.lan_url or ""):
        click.echo("\nPhones cannot reach this address. To let them join, leave out --host.", err=True)
    campaigns = [each for each in app_state.repository.campaigns() if not each.archived]
    if not campaigns:
        click.echo("\nStart a campaign: its Seats page has the QR code for your players.")
    for campaign in campaigns:
        link = invitation_url(app_state.public_url or app_state.lan_url or "", campaign)
        click.echo(f"\nPlayers join {escape_controls(campaign.name)} at:\n  {link}")
        if len(campaigns) <= 3:
            segno.make(link).terminal(compact=True)
        if app_state.addresses[1:] and not app_state.public_url:
            click.echo("If phones cannot open that, try another of this machine’s addresses. Seats has their QR codes.")
            for other in app_state.addresses[1:]:
                click.echo(f"  {invitation_url(other.url, campaign)}  ({other.adapter})")
    click.echo()


@click.command()
@_server_options
def serve(**options: Any) -> None:
    """Run the dashboard and the API."""
    _serve(None, **options)


@click.command()
@_server_options
def demo(**options: Any) -> None:
    """Run the dashboard with a sample campaign: one fight finished, and one under way."""
    from commands.demo import install

    _serve(install, **options)
