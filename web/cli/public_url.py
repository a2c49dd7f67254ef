"""The `--public-url` option."""

from collections.abc import Callable

import click

from events.errors import Malformed
from web.http.addresses import public_base


def public_url_option(purpose: str, may_have_path: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def checked(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
        try:
            return public_base(value, may_have_path) if value else None
        except Malformed as error:
            raise click.BadParameter(str(error)) from None

    return click.option("--public-url", metavar="URL", envvar="FATELOG_PUBLIC_URL", callback=checked, help=purpose)
