"""The `fatelog` command. Its subcommands are listed in `subcommands.py`."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from events.errors import FatelogError
from web.cli import output


@contextmanager
def _as_click_errors() -> Iterator[None]:
    try:
        yield
    except FatelogError as error:
        raise click.ClickException(output.escape_controls(str(error))) from None
    except click.exceptions.NoArgsIsHelpError:
        raise  # its message is the help
    except click.UsageError as error:  # it may quote a file's name
        raise click.UsageError(
            "\n".join(map(output.escape_controls, error.format_message().split("\n"))), error.ctx
        ) from None


class _Fatelog(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Imported late, since each background process imports the `fatelog` script again, and needs none of them.
        from web.cli.subcommands import SUBCOMMANDS

        for command in SUBCOMMANDS:
            self.add_command(command)
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                output.give_up(f"Error: The output could not be written in full: {error.strerror}.")
            else:
                output.give_up(f"Error: {error.filename or 'A file'} could not be used: {error.strerror or error}.")
            sys.exit(1)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _as_click_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _as_click_errors():
            return super().invoke(ctx)


@click.group(cls=_Fatelog, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fatelog")
@click.option("--db", metavar="URL", help="The database. It may also follow the command.")
@click.option("--campaign", metavar="NAME", help="The campaign. It may also follow the command.")
def main(db: str | None, campaign: str | None) -> None:
    """An encounter log for Fate. Start with `fatelog serve`, or look around with `fatelog demo`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
