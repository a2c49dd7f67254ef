"""The app factory. A WSGI server runs `web.app:create_app()`, with the database named by FATELOG_DB."""

import importlib
import os
import pkgutil
from collections.abc import Iterator
from datetime import timedelta
from types import ModuleType

from flask import Flask

from commands.library import Library
from commands.request.documents import MAX_REQUEST_BYTES
from events.store import vault
from web import api, pages
from web.http import access, failures, guards, templating
from web.http.site import Site


def modules_of(package: ModuleType) -> Iterator[ModuleType]:
    for module in pkgutil.iter_modules(package.__path__):
        yield importlib.import_module(f"{package.__name__}.{module.name}")


def create_app(library: Library | None = None, public_url: str | None = None) -> Flask:
    library = library or Library(os.environ.get("FATELOG_DB"))
    site = Site(library, public_url or os.environ.get("FATELOG_PUBLIC_URL"))
    app = Flask("web")
    app.extensions["fatelog"] = site
    app.config.update(
        SECRET_KEY=vault.setting(library.database, "secret_key"),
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
    for module in (*modules_of(pages), *modules_of(api)):
        if hasattr(module, "blueprint"):
            app.register_blueprint(module.blueprint)
    return app
