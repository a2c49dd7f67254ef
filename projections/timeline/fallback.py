"""A line that cannot be put into words is logged and shown plainly, so that it takes no page down."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from projections.history.not_loaded import NotLoaded

P = ParamSpec("P")
T = TypeVar("T")
Plain = TypeVar("Plain")

PLAIN_LINE = "Something happened here that cannot be put into words."

log = logging.getLogger(__name__)


def or_else(plain: Plain) -> Callable[[Callable[P, T]], Callable[P, T | Plain]]:
    """Decorate a function that words something, so that it logs any fault and returns `plain`."""

    def decorate(word: Callable[P, T]) -> Callable[P, T | Plain]:
        @wraps(word)
        def guarded(*arguments: P.args, **named: P.kwargs) -> T | Plain:
            try:
                return word(*arguments, **named)
            except NotLoaded:
                raise
            except Exception:
                log.exception("A line could not be put into words, and is shown plainly.")
                return plain

        return guarded

    return decorate
