"""The parts that the desk works with, wired once in `bot.server.bootstrap`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import ParamSpec, Protocol, TypeVar

from bot.desk.batches import Batches
from bot.desk.esign import SigningService
from bot.desk.front import Arrival, Front
from bot.settings import Settings
from governance.policy.permissions import Actor
from governance.record import people, posts
from governance.record.store import BOT, Store, Transaction
from pipeline.roles import Council
from schemas.document import Document, File

T = TypeVar("T")
Arguments = ParamSpec("Arguments")


class Jobs(Protocol):
    def enqueue(self, tx: Transaction, name: str, line: str, *args: int | str) -> None:
        """Commit a job with `tx`. Jobs with the same queue and `line` run in order, each at least once."""


class Parser(Protocol):
    """Opens files, away from the server's own process."""

    def read(self, file: File) -> Document: ...

    def unpack(self, file: File) -> list[File]: ...

    def call(self, function: Callable[Arguments, T], *args: Arguments.args, **kwargs: Arguments.kwargs) -> T: ...


@dataclass
class Desk:
    settings: Settings
    store: Store
    jobs: Jobs
    parser: Parser
    fronts: dict[str, Front]
    council: Council | None = None
    esign: SigningService | None = None
    chance: Random = field(default_factory=SystemRandom)
    # Uploads that come together are committed together.
    arriving: Batches[Arrival, None] = field(default_factory=Batches)
    # The problems that `health` last found, under "posts" or a platform's name.
    troubles: dict[str, list[str]] = field(default_factory=dict)
    # The platforms whose histories have been searched since events could last have been lost.
    caught_up: set[str] = field(default_factory=set)

    @contextmanager
    def write(self, by: str = BOT) -> Iterator[Transaction]:
        """A transaction that also queues the jobs that follow from it, such as sending and redrawing posts."""
        with self.store.write(by) as tx:
            yield tx
            # Whoever clicked is watching the card, so it is redrawn at once. A change to many cases waits its turn.
            shown = [line for line in tx.lines if by != BOT and posts.any_shown(tx.db, line)]
            if len(shown) == 1:
                self.jobs.enqueue(tx, "redraw", shown[0], shown[0])
            for line in sorted(tx.lines):
                if posts.first(tx.db, line=line):
                    self.jobs.enqueue(tx, "deliver", line, line)
                if line.startswith("NDA-") and (self.esign or self.settings.chat_signers):
                    self.jobs.enqueue(tx, "follow_signing", line, line)
            if tx.has_lessons:
                self.jobs.enqueue(tx, "learn_wording", "wording")
            if ":" in by and not people.is_named(tx.db, by):
                self.jobs.enqueue(tx, "learn_name", by, by)

    def actor(self, person: str) -> Actor:
        """What this person may do. It may call the platform, so call it outside a transaction."""
        platform, _, user = person.partition(":")
        approvers = self.fronts[platform].approvers() if platform in self.fronts else []
        admins = self.settings.admin_ids
        return Actor(
            person,
            approver=user in approvers,
            only_approver=approvers == [user],
            admin=user.lower() in admins if admins else user in approvers,
        )

    def is_guest(self, person: str) -> bool:
        """Whether this is a guest who is no approver. It may call the platform, like `actor`."""
        platform, _, user = person.partition(":")
        return platform in self.fronts and not self.actor(person).approver and self.fronts[platform].is_guest(user)
