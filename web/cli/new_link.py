"""`fatelog new-link`."""

import click

from web.cli.common import DEFAULT_PORT, db_option, open_repository
from web.cli.output import already_done, say
from web.cli.public_url import public_url_option
from web.http.addresses import url_of
from web.http.server_secrets import replace_gm_token, token_from_environment


@click.command("new-link")
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, help="The server's, for the link.")
@public_url_option("Where a proxy serves it.", may_have_path=False)
@db_option
def new_link(port: int, public_url: str | None, db: str | None) -> None:
    """Replace the main GM's link, and sign out every browser that used the old one."""
    token = replace_gm_token(open_repository(db, create=False), token_from_environment())
    with already_done("The link was replaced"):
        say("The old link no longer works. The GM’s new link (keep it to yourself):", err=True)
        say(f"{public_url or url_of('127.0.0.1', port)}/enter/{token}")
