"""One line of the doctor's report."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Check(NamedTuple):
    # After a warning the bot still works. After a failure it does not work as it should.
    outcome: Literal["ok", "warning", "failed"]
    subject: str
    # What the check found, or how to fix it.
    detail: str


Checks = Iterator[Check]
