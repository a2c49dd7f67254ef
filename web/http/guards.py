"""The Host check, and the headers that every answer carries."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest

from web.http.site import site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _allowed(host: str) -> bool:
    """Any other name could be a web page's own, pointed at this machine to read from it."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    own = socket.gethostname().lower()
    short = own.partition(".")[0]
    if name in ("localhost", own, short, f"{short}.local", site().public_host):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def install(app: Flask) -> None:
    @app.before_request
    def check_host() -> None:
        if not _allowed(request.headers.get("Host", "localhost")):
            raise BadRequest("fatelog does not answer to that host name. Start it with --public-url to allow one.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response
