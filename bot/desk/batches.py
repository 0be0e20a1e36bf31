"""Let threads that come at the same time share one piece of slow work, such as a commit or a call."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    def __init__(self) -> None:
        self._waiting: deque[tuple[Item, Future[Result]]] = deque()
        self._turn = Lock()

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting) or self._turn.locked()

    def run(self, item: Item, work: Callable[[list[Item]], Result]) -> Result:
        """Run `work` on a batch that includes `item`, and return its result. The run starts after this call."""
        outcome: Future[Result] = Future()
        self._waiting.append((item, outcome))
        with self._turn:
            if not outcome.done():
                items, outcomes = zip(*(self._waiting.popleft() for _ in range(len(self._waiting))), strict=True)
                try:
                    result = work(list(items))
                except Exception as error:
                    for each in outcomes:
                        each.set_exception(error)
                else:
                    for each in outcomes:
                        each.set_result(result)
        return outcome.result()
