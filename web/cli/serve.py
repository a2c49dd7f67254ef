"""`fatelog serve` and `fatelog demo`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from commands.library import Library
from events.store.store import Campaign
from web.cli.common import db_option, open_library
from web.cli.output import plain
from web.cli.public_url import public_url_option
from web.http.addresses import Address, is_loopback, on_networks, url_of

if TYPE_CHECKING:
    from web.http.site import Site

DEFAULT_PORT = 8077


def _serving(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        db_option,
        public_url_option("Where a proxy serves it.", may_have_path=False),
        click.option("--lan", is_flag=True, help="Let phones on this network join."),
        click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True),
        click.option("--host", help="The address to listen on. By default, this machine only."),
    ):
        command = option(command)
    return command


def _serve(
    library: Library, landing: Campaign | None, host: str | None, port: int, lan: bool, public_url: str | None
) -> None:
    # Imported here, so that the other commands start without Flask.
    from web import server
    from web.app import create_app

    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = server.listen(host, port)
    bound, port = listener.getsockname()[:2]
    app = create_app(library, public_url)
    site = app.extensions["fatelog"]
    if loopback := {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound):
        own, site.addresses = url_of(loopback, port), on_networks(port, ipv6=bound == "::")
    else:
        own = url_of(host, port)
        site.addresses = [Address(own, host)] if lan else []

    def ready() -> None:
        path = f"/enter/{quote(site.gm_token, safe='')}" + (f"?campaign={landing.id}" if landing else "")
        # On the network's address, so that what the GM copies from the address bar opens on a phone.
        base = site.public_url or site.lan_url or own
        click.echo(f"fatelog is running on {plain(library.database.name)}. Ctrl-C stops it.")
        click.echo(f"\nThe GM’s link (keep it to yourself):\n  {base}{path}")
        if base not in (own, site.public_url):
            click.echo(f"The same for this machine only, whatever network it is on:\n  {own}{path}")
        if lan:
            _invite(site)

    server.run(app, listener, ready)


def _invite(site: "Site") -> None:
    import segno

    from web.http.links import invitation_url

    if not site.lan_url and not site.public_url:
        click.echo("\nThis machine has no address on a network. Connect it, or name its address with --host.", err=True)
        return
    if not site.public_url and is_loopback(site.lan_url or ""):
        click.echo("\nPhones cannot reach this address. To let them join, leave out --host.", err=True)
    campaigns = [each for each in site.library.campaigns() if not each.archived]
    if not campaigns:
        click.echo("\nStart a campaign: its Seats page has the QR code for your players.")
    for campaign in campaigns:
        link = invitation_url(site.public_url or site.lan_url or "", campaign)
        click.echo(f"\nPlayers join {plain(campaign.name)} at:\n  {link}")
        if len(campaigns) <= 3:
            segno.make(link).terminal(compact=True)
        if site.addresses[1:] and not site.public_url:
            click.echo("If phones cannot open that, try another of this machine’s addresses. Seats has their QR codes.")
            for other in site.addresses[1:]:
                click.echo(f"  {invitation_url(other.url, campaign)}  ({other.adapter})")
    click.echo()


@click.command()
@_serving
def serve(db: str | None, **where: Any) -> None:
    """Run the dashboard and the API."""
    _serve(open_library(db), None, **where)


@click.command()
@_serving
def demo(db: str | None, **where: Any) -> None:
    """Run the dashboard with a sample campaign: one fight finished, and one under way."""
    from commands.demo import install

    library = open_library(db)
    _serve(library, install(library), **where)


COMMANDS = [serve, demo]
