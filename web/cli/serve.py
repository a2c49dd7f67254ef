"""`fatelog serve` and `fatelog demo`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

import click

from commands.library import Library
from events.store.store import Campaign
from web.cli.common import db_option, open_library

if TYPE_CHECKING:
    from web.http.site import Site

DEFAULT_PORT = 8077


def _check_url(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    try:
        parts = urlsplit(value or "http://localhost")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise click.BadParameter("give a scheme and a host, with no path: https://fate.example.org")
    return value


def _serving(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        db_option,
        click.option(
            "--public-url",
            metavar="URL",
            envvar="FATELOG_PUBLIC_URL",
            callback=_check_url,
            help="Where a proxy serves it.",
        ),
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
    port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
    app = create_app(library, public_url)
    site = app.extensions["fatelog"]
    own = f"http://{'127.0.0.1' if everywhere else f'[{host}]' if ':' in host else host}:{port}"
    if lan or everywhere:
        address = server.lan_address() if everywhere else None
        site.lan_url = f"http://{address}:{port}" if address else None if everywhere else own

    def ready() -> None:
        query = f"?campaign={landing.id}" if landing else ""
        link = f"{site.public_url or own}/enter/{quote(site.gm_token, safe='')}{query}"
        click.echo(f"fatelog is running on {library.database.name}. Ctrl-C stops it.")
        click.echo(f"\nThe GM’s link (keep it to yourself):\n  {link}")
        if lan:
            _invite(site)

    server.run(app, listener, ready)


def _invite(site: "Site") -> None:
    import segno

    from web.http.links import invitation_url

    if not site.lan_url and not site.public_url:
        click.echo("\nThis machine has no address on a network. Connect it, or name its address with --host.", err=True)
        return
    campaigns = [each for each in site.library.campaigns() if not each.archived]
    if not campaigns:
        click.echo("\nStart a campaign: its Seats page has the QR code for your players.")
    for campaign in campaigns:
        link = invitation_url(site.public_url or site.lan_url or "", campaign)
        click.echo(f"\nPlayers join {campaign.name} at:\n  {link}")
        if len(campaigns) <= 3:
            segno.make(link).terminal(compact=True)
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
