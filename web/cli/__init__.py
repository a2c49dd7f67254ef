"""The `fatelog` command. Each module here adds the commands in its `COMMANDS`."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from events.errors import FatelogError


class _Fatelog(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FatelogError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Fatelog, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fatelog")
@click.option("--db", metavar="URL", help="The database. It may also follow the command.")
@click.option("--campaign", metavar="NAME", help="The campaign. It may also follow the command.")
def main(db: str | None, campaign: str | None) -> None:
    """An encounter log for Fate. Start with `fatelog serve`, or look around with `fatelog demo`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


for _module in pkgutil.iter_modules(__path__):
    for _command in getattr(importlib.import_module(f"{__name__}.{_module.name}"), "COMMANDS", ()):
        main.add_command(_command)
