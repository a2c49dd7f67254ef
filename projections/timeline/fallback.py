"""A fallback for a line that cannot be worded: the error is logged and a stock line shown, so that no page fails."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from projections.history.not_loaded import NotLoaded

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F")

FALLBACK_LINE = "Something happened here that cannot be put into words."

log = logging.getLogger(__name__)


def with_fallback(fallback: F) -> Callable[[Callable[P, T]], Callable[P, T | F]]:
    """Decorate a function that words something, so that it logs any exception and returns `fallback` instead."""

    def decorate(function: Callable[P, T]) -> Callable[P, T | F]:
        @wraps(function)
        def guarded(*arguments: P.args, **keywords: P.kwargs) -> T | F:
            try:
                return function(*arguments, **keywords)
            except NotLoaded:
                raise
            except Exception:
                log.exception("A line could not be put into words, and is shown plainly.")
                return fallback

        return guarded

    return decorate
