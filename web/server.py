"""Running the app under waitress."""

import errno
import logging
import os
import signal
import socket
from collections.abc import Callable
from types import FrameType

from flask import Flask
from waitress.server import create_server

from events.errors import Refused

THREADS = 64
LARGEST_BODY = 600 * 1024 * 1024  # each route sets its own, lower limit


def lan_address() -> str | None:
    """The address that this machine has on its network. Choosing a route for UDP sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            pass  # a network with no way out has no default route
    try:
        return next(
            (each for each in socket.gethostbyname_ex(socket.gethostname())[2] if not each.startswith("127.")), None
        )
    except OSError:
        return None


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {port} is already in use. Is fatelog running? Choose another with --port.") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refused(f"Cannot listen on {host}, port {port}: {cause}.") from None


def run(app: Flask, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=480,  # Windows can watch 512 sockets
        channel_request_lookahead=1,  # so that a stream notices its viewer leave
        max_request_body_size=LARGEST_BODY,
        ident="fatelog",
    )

    def stop(number: int, frame: FrameType | None) -> None:
        app.extensions["fatelog"].hub.stop()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    ready()
    server.run()
