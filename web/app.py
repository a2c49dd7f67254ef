"""The app factory. A WSGI server runs `web.app:create_app()`, with the database named by FATELOG_DB."""

import mimetypes
import os
from datetime import timedelta
from typing import Any
from urllib.parse import urljoin

from flask import Flask, Response, request, send_from_directory
from flask.typing import ResponseReturnValue

from commands.backups.locations import BackupLocations, locations_of
from commands.repository import CampaignRepository
from commands.request.json_input import MAX_REQUEST_BYTES
from web import api, pages
from web.http import access, failures, guards, links, templating
from web.http.site import Site
from web.http.uploads import UploadRequest
from web.http.whole_log import with_whole_log_if_needed

# Python's own table. The module's functions also read the system's, and Windows's registry may call a script text.
_TYPES = mimetypes.MimeTypes()


class _App(Flask):
    request_class = UploadRequest

    def dispatch_request(self) -> ResponseReturnValue:
        return with_whole_log_if_needed(super().dispatch_request)

    def send_static_file(self, filename: str) -> Response:
        return send_from_directory("static", filename, mimetype=_TYPES.guess_type(filename)[0])

    def url_for(self, /, endpoint: str, *, _external: bool | None = None, **values: Any) -> str:
        """A whole URL is for someone else, so it never names an address that only this machine can open."""
        path = super().url_for(endpoint, **values)
        return urljoin(links.shared_base(), path) if _external else path

    def log_exception(self, exc_info: Any) -> None:
        """Names the route and not the path, which may hold a token."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info)


def create_app(
    repository: CampaignRepository | None = None,
    public_url: str | None = None,
    locations: BackupLocations | None = None,
) -> Flask:
    if repository is None:
        locations = locations_of(os.environ.get("FATELOG_DB"), os.environ.get("FATELOG_BACKUPS"))
        repository = CampaignRepository(
            os.environ.get("FATELOG_DB"), has_backups=bool(locations and locations.latest())
        )
    elif locations is None and repository.database.path:
        locations = BackupLocations(repository.database.path)
    site = Site(repository, public_url or os.environ.get("FATELOG_PUBLIC_URL"), locations)
    app = _App("web")
    app.extensions["fatelog"] = site
    app.config.update(
        SECRET_KEY=site.keys.secret_key,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=access.COOKIE_DAYS),
        SESSION_COOKIE_NAME=f"fatelog_{site.tag}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=site.secure,
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,  # checked in `access`, for writes that a cookie vouches for
        WTF_CSRF_SSL_STRICT=False,
        WTF_CSRF_TIME_LIMIT=None,  # a token must not expire in mid-game
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guards.install(app)
    site.following.install(app)
    access.install(app)
    failures.install(app)
    templating.install(app)
    links.install(app)
    for blueprint in (*pages.BLUEPRINTS, *api.BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app
