"""Running the app under waitress."""

import errno
import logging
import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress

from flask import Flask
from waitress.server import create_server

from commands.backups.scheduler import BackupScheduler
from events.errors import Refused
from web import stopping
from web.http.app_state import AppState
from web.http.body_limits import BodyLimitChannel

THREADS = 64
LARGEST_BODY = 600 * 1024 * 1024  # past this, a refused body is not even read to its end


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
    """Serve until Ctrl-C, or any other way of asking it to stop."""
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
    server.channel_class = type("Channel", (BodyLimitChannel,), {"app": app})  # type: ignore[union-attr]
    app_state: AppState = app.extensions["fatelog"]
    with ExitStack() as running:
        running.enter_context(suppress(KeyboardInterrupt))
        stopping.interrupt_on_signals(app_state.hub.stop)
        schedule = BackupScheduler(app_state.backups) if app_state.backups else None
        if schedule:
            running.callback(schedule.stop)
            stopping.finish_on_console_close(schedule.stop)
        ready()
        if schedule:
            schedule.start()
        server.run()
