"""Run work in threads. It helps only when the work waits on a program or a native library."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from pipeline.check_in import check_in

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def usable_cores() -> int:
    """The cores that this process may use, given its CPU affinity and its container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def side_by_side(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(min(usable_cores(), 4)) as pool:
        return list(pool.map(function, items))


def in_batches(function: Callable[[Item], Result], items: Sequence[Item], size: int, few: int) -> list[Result]:
    """The review's caller can stop it between batches. A batch of `few` items or fewer is not worth threads."""
    results: list[Result] = []
    for at in range(0, len(items), size):
        if at:
            check_in()
        batch = items[at : at + size]
        results += side_by_side(function, batch) if len(batch) > few else map(function, batch)
    return results
