"""The API's description in OpenAPI 3.1, made from its routes and their types."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from http import HTTPStatus
from types import NoneType
from typing import Any

from flask import Blueprint, Flask, current_app, request
from msgspec import NODEFAULT, Struct, structs

from events.introspection import DeclaredField, declared
from web.api import schemas
from web.api.operations import JSON, RETRY_HEADER, Failure, Operation, Reply, members, operation
from web.api.schemas import Schema, Schemas
from web.http.access import Level, anyone
from web.http.arguments import holds_json

blueprint = Blueprint("openapi", __name__)

_SEATS: dict[Level, str] = {
    "anyone": "Needs no token.",
    "seat": "For any seat of the campaign.",
    "gm": "For a GM of the campaign.",
    "host": "For the main GM.",
}
_CAUSES = {
    400: "Input of the wrong shape or type, or an unknown field.",
    401: "No valid token.",
    403: "Not this seat’s to do.",
    404: "No such campaign, or no such thing in it.",
    409: "Something stale, or in conflict.",
    413: "Past a limit of size.",
    422: "Understood, but past a limit or not legal now.",
    429: "Too many requests. `Retry-After` says how long to wait.",
    503: "The database failed. Try again.",
}
_TEXT = {"type": "string"}
_ID = {"type": "string", "minLength": 1}
_FILE = {"type": "string", "format": "binary"}
_UPLOAD = {
    "application/octet-stream": {"schema": _FILE},
    "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}},
}


class _Route(Struct, frozen=True):
    path: str
    method: str
    level: Level
    uploads: bool
    operation: Operation

    @property
    def variables(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def arguments(self) -> list[tuple[DeclaredField, Any]]:
        """The query arguments, each with its type. An argument is left out, and never null."""
        query = self.operation.query
        fields = zip(declared(query), structs.fields(query), strict=True) if query else ()
        return [(field, next(each for each in members(info.type) if each is not NoneType)) for field, info in fields]

    @property
    def replies(self) -> list[Reply]:
        takes_body, guarded = bool(self.uploads or self.operation.body), self.level != "anyone"
        possible = {
            400: self.path.startswith("/api/"),
            404: bool(self.variables),
            409: self.method != "get",
            413: takes_body,
            422: bool(takes_body or self.arguments),
        } | dict.fromkeys((401, 403, 429, 503), guarded)
        return [*self.operation.replies, *(Reply(status, JSON, Failure) for status in possible if possible[status])]


def _routes(app: Flask) -> Iterator[_Route]:
    for rule in app.url_map.iter_rules():
        view_function: Any = app.view_functions[rule.endpoint]
        if hasattr(view_function, "operation"):
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule)
            for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
                uploads = method != "GET" and hasattr(view_function, "upload_limit")
                yield _Route(path, method.lower(), view_function.access, uploads, view_function.operation)
        elif rule.rule.startswith("/api/"):
            raise TypeError(f"{rule.rule} must say what it takes and answers, with `@operation`.")


def _parameters(route: _Route, sent: Schemas) -> Iterator[Schema]:
    for name in route.variables:
        yield {"name": name, "in": "path", "required": True, "description": f"The {name}’s id.", "schema": _ID}
    for field, hint in route.arguments:
        schema = sent.of[hint] | (
            {"default": field.default} if field.default and field.default is not NODEFAULT else {}
        )
        about = {"description": schema.pop("description")} if "description" in schema else {}
        value = {"content": {JSON: {"schema": schema}}} if holds_json(field) else {"schema": schema}
        yield {"name": field.wire, "in": "query", "required": field.default is NODEFAULT, **about, **value}
    if route.operation.retried:
        why = "A retry with the same key gets the first answer, and is not carried out again."
        yield {"name": RETRY_HEADER, "in": "header", "description": why, "schema": _TEXT}


def _responses(route: _Route, answered: Schemas) -> Schema:
    types: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for reply in route.replies:
        types[reply.status][reply.media].append(reply.type)
    return {
        str(status): {
            "description": _CAUSES.get(status) or HTTPStatus(status).phrase,
            "content": {media: {"schema": answered.any_of(each)} for media, each in types[status].items()},
        }
        for status in sorted(types)
    }


def _described(route: _Route, sent: Schemas, answered: Schemas) -> Schema:
    body = route.operation.body
    content = _UPLOAD if route.uploads else body and {JSON: {"schema": sent.of[body]}}
    return {
        # From the address, which is stable, and not from the view's name, which is not.
        "operationId": "_".join([route.method, *re.findall(r"/(\w+)", route.path.removeprefix("/api"))]),
        "summary": route.operation.summary,
        "description": _SEATS[route.level],
        "security": [] if route.level == "anyone" else [{"token": []}],
        "parameters": list(_parameters(route, sent)),
        **({"requestBody": {"required": True, "content": content}} if content else {}),
        "responses": _responses(route, answered),
    }


@lru_cache(maxsize=1)  # anyone may ask, as often as they like
def description(app: Flask) -> Schema:
    routes = list(_routes(app))
    bodies = [route.operation.body for route in routes if route.operation.body]
    sent = schemas.sent([*bodies, *(hint for route in routes for _, hint in route.arguments)])
    answered = schemas.answered(reply.type for route in routes for reply in route.replies)
    paths: dict[str, Schema] = defaultdict(dict)
    for route in routes:
        paths[route.path][route.method] = _described(route, sent, answered)
    return {
        "openapi": "3.1.0",
        "info": {"title": "fatelog", "version": "1"},
        "paths": dict(sorted(paths.items())),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": sent.components | answered.components,
        },
    }


@blueprint.get("/api/openapi.json")
@anyone
@operation("This description")
def document() -> dict[str, Any]:
    app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
    return description(app) | {"servers": [{"url": request.script_root or "/"}]}
