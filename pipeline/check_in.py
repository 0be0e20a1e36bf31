"""Let a long stage check in with the review's caller, who may stop it by raising."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_caller: ContextVar[Callable[[], None]] = ContextVar("caller", default=lambda: None)


@contextmanager
def checking_in(caller: Callable[[], None]) -> Iterator[None]:
    token = _caller.set(caller)
    try:
        yield
    finally:
        _caller.reset(token)


def check_in() -> None:
    _caller.get()()
