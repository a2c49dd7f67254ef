"""The recap that a request asks for, and the address that its links lead to."""

from flask import request

from events.errors import Forbidden, Malformed
from projections.recap import Recap
from projections.recap.text import Link
from web.http.access import visit
from web.http.arguments import number_arg
from web.http.links import shared_base
from web.recap import formats


def asked_for() -> Recap:
    """Even the GM gets the players' copy unless they ask for their own, so that passing it on is safe."""
    here, args = visit(), request.args
    if args.get("secrets", "false") not in ("true", "false", "1", "0"):
        raise Malformed("`secrets` must be true or false.", "secrets")
    secrets = args.get("secrets") in ("true", "1")
    if secrets and not here.seat.gm:
        raise Forbidden("Only the GM can have the copy with secrets.")
    lens = here.lens if secrets else here.public
    return formats.choose(lens, here.campaign.name, args.get("scope"), args.get("encounter"), number_arg("session"))


def shareable_link() -> Link:
    return formats.replay_link(shared_base(), visit().campaign.id)
