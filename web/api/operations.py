"""The `@operation` decorator, with which an API route declares what it takes and answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from types import UnionType
from typing import Any, TypedDict, Union, get_args, get_origin

import msgspec
from flask import Response, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

JSON = "application/json"
RETRY_HEADER = "Idempotency-Key"


class Failure(TypedDict):
    """Nothing was written. The sentence names the cause, and its wording may change."""

    error: str


class Reply(Struct, frozen=True):
    """One way in which a route can answer."""

    status: int
    media: str
    type: Any


class Operation(Struct, frozen=True):
    summary: str
    replies: tuple[Reply, ...]
    query: type[Struct] | None
    body: Any
    retried: bool


def members(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _replies(returned: Any, media: Mapping[str, Any]) -> Iterator[Reply]:
    for hint in members(returned):
        if hint is Response and media:
            yield from (Reply(200, name, each) for name, held in media.items() for each in members(held))
        elif get_origin(hint) is tuple:
            answer, statuses = get_args(hint)
            yield from (Reply(status, JSON, answer) for status in get_args(statuses))
        else:
            yield Reply(200, JSON, hint)


def operation(
    summary: str,
    *,
    query: type[Struct] | None = None,
    body: Any = None,
    retried: bool = False,
    media: Mapping[str, Any] | None = None,
    fails: Iterable[int] = (),
) -> Callable[[Callable[..., object]], Callable[..., ResponseReturnValue]]:
    """Describe a route for OpenAPI, and write what it returns as JSON.

    The answers are its return type, so that mypy holds it to them: a type, or `tuple[type, Literal[status]]`, or a
    union of those. A route that makes its own `Response` says in `media` what each media type holds. One that is
    `retried` reads `retry_key`. `fails` adds statuses to those that follow from its address and what it takes.
    """

    def decorate(view_function: Callable[..., object]) -> Callable[..., ResponseReturnValue]:
        @wraps(view_function)
        def answer(**path: str) -> ResponseReturnValue:
            found = view_function(**path)
            if isinstance(found, Response):
                return found
            value, status = found if isinstance(found, tuple) else (found, 200)
            return msgspec.to_builtins(value), status

        failures = (Reply(status, JSON, Failure) for status in fails)
        replies = (*_replies(view_function.__annotations__["return"], media or {}), *failures)
        answer.operation = Operation(summary, replies, query, body, retried)  # type: ignore[attr-defined]
        return answer

    return decorate


def retry_key() -> str | None:
    return request.headers.get(RETRY_HEADER) or None
