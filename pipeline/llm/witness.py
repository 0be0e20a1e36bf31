"""Tell the caller of each model call before it is sent, so that even an interrupted review is in the audit log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from schemas.handoffs import ModelCall

Witness = Callable[[list[ModelCall]], None]

# Not an argument, because one council serves every thread, and the orchestrator can't tell which roles use a model.
_witness: ContextVar[Witness] = ContextVar("witness", default=lambda calls: None)


@contextmanager
def witnessed_by(witness: Witness) -> Iterator[None]:
    """If `witness` raises, nothing is sent and the role falls back."""
    token = _witness.set(witness)
    try:
        yield
    finally:
        _witness.reset(token)


def announce(calls: list[ModelCall]) -> None:
    _witness.get()(calls)
