"""Parsing a request's JSON into commands, within the limits."""

from typing import Any

import msgspec

from commands.request.json_input import check_depth, convert
from commands.request.sanitizing import cleaned
from events.commands import AnyCommand, Command
from events.commands.ledger import CommitSeed
from events.commands.roster import Join
from events.errors import Malformed, TooLarge

MAX_COMMANDS = 250  # in one request


def parse_request(value: object) -> list[Command]:
    """Parse one command, or a list of them."""
    listed = value if isinstance(value, list) else [value]
    if not listed:
        raise Malformed("The request holds no command.")
    if len(listed) > MAX_COMMANDS:
        raise TooLarge(f"A request may hold at most {MAX_COMMANDS} commands.")
    return [parse_command(each) for each in listed]


def parse_command(value: object) -> Command:
    check_depth(value)
    command: Command = convert(value, AnyCommand)  # type: ignore[arg-type]
    if isinstance(command, CommitSeed):
        raise Malformed("Only fatelog itself commits a seed. To start a new one, send `reveal_seed`.")
    return cleaned(command)


def changed_join(join: Join, changes: dict[str, Any]) -> Join:
    """Return the `join` with these fields changed. A field set to null goes back to its default."""
    merged = msgspec.to_builtins(join) | changes
    if merged.get("hidden") is False:  # only in a `join` that is sent does it say more than null
        del merged["hidden"]
    return convert({name: value for name, value in merged.items() if value is not None}, Join)
