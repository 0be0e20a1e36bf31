"""Ask a platform who can read a channel. Every post needs a fresh answer, and platforms allow few such calls.

Callers that are waiting for the same channel share one call. It starts after they all asked, so nothing is cached.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Condition
from time import monotonic
from typing import Generic, TypeVar

Answer = TypeVar("Answer")

_MOST_REFUSALS = 10
# Limits are counted by the minute.
_SLOW_SECONDS = 60
# The most gaps that a caller who can wait gives way to those who can't.
_PATIENCE = 4


class Throttled(Exception):
    """The platform refused a call for now, and said how many seconds to wait."""

    seconds: float


@dataclass(eq=False)
class _Caller(Generic[Answer]):
    key: str
    due: float
    refusals: int = 0
    outcome: Future[Answer] = field(default_factory=Future)


class LookUps(Generic[Answer]):
    """Under a rate limit, callers who can wait get one call each `gap` seconds. The rest is kept for people."""

    def __init__(self, ask: Callable[[str], Answer], gap: float) -> None:
        self._ask, self._gap = ask, gap
        self._changed = Condition()
        self._waiting: list[_Caller[Answer]] = []
        self._asking: set[str] = set()
        self._slow_until = self._rested_at = self._refused_until = 0.0

    def slow_down(self) -> None:
        """Note that the platform is holding calls back, which means that a backlog is building up."""
        self._slow_until = monotonic() + _SLOW_SECONDS

    def get(self, key: str, can_wait: bool) -> Answer:
        caller: _Caller[Answer] = _Caller(key, monotonic() + can_wait * _PATIENCE * self._gap)
        with self._changed:
            self._waiting.append(caller)
        while sharing := self._await_turn(caller):
            self._call(key, sharing)
        return caller.outcome.result()

    def _await_turn(self, caller: _Caller[Answer]) -> list[_Caller[Answer]]:
        """Wait until it is this caller's turn, and return all who share its call. Empty once it has its answer."""
        with self._changed:
            while not caller.outcome.done():
                free = (each for each in self._waiting if each.key not in self._asking)
                if min(free, key=lambda each: each.due, default=None) is not caller:
                    self._changed.wait()
                elif (seconds := max(self._refused_until, min(caller.due, self._rested_at)) - monotonic()) > 0:
                    self._changed.wait(seconds)
                else:
                    return self._begin(caller.key)
        return []

    def _begin(self, key: str) -> list[_Caller[Answer]]:
        sharing, now = [each for each in self._waiting if each.key == key], monotonic()
        if now < self._slow_until:
            self._rested_at = min(max(self._rested_at, now) + self._gap, now + _PATIENCE * self._gap)
            if len(sharing) > 2:
                self.slow_down()
        self._asking.add(key)
        self._changed.notify_all()
        return sharing

    def _call(self, key: str, sharing: list[_Caller[Answer]]) -> None:
        try:
            answer = self._ask(key)
        except Throttled as error:
            # They stay in the queue, so the next try also serves whoever has come by then.
            self._refused_until = monotonic() + error.seconds
            self.slow_down()
            for each in sharing:
                each.refusals += 1
                if each.refusals > _MOST_REFUSALS:
                    each.outcome.set_exception(error)
        except Exception as error:
            for each in sharing:
                each.outcome.set_exception(error)
        else:
            for each in sharing:
                each.outcome.set_result(answer)
        finally:
            with self._changed:
                self._waiting = [each for each in self._waiting if not each.outcome.done()]
                self._asking.remove(key)
                self._changed.notify_all()
