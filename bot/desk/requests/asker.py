"""Who is asking, and about which case."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.desk.audience import require_no_outsiders, visible_to
from bot.desk.desk import Desk
from bot.desk.front import Front, Request
from governance.cases import lookup
from governance.policy.permissions import Actor, Refusal
from governance.record.store import Transaction
from governance.record.tables import Case


class Target(NamedTuple):
    """What a button's value, or a command's words, point to."""

    ref: str
    # 0 for whichever version is current.
    position: int = 0
    extra: str = ""
    # Which file the button was drawn for.
    mark: str = ""


@dataclass(frozen=True)
class Asker:
    desk: Desk
    actor: Actor
    request: Request

    @property
    def front(self) -> Front:
        return self.desk.fronts[self.request.platform]

    @property
    def target(self) -> Target:
        ref, position, extra, *_ = [*self.request.value.split(), "", "", ""]
        position, _, mark = position.partition(":")
        return Target(ref, number(position) or 0, extra, mark)

    def answer(self, name: str) -> str:
        return self.request.answers.get(name, "").replace("\0", "").strip()

    def case(self) -> Case:
        """The case that the request names. One that the asker may not see is treated as not existing."""
        if not self.target.ref:
            raise Refusal(f"Say which case, such as {self.front.command_prefix}{self.request.action} NDA-1.")
        with self.desk.store.read() as db:
            case = lookup.by_ref(db, self.target.ref)
        if not visible_to(self.desk, self.actor, [case]):
            raise lookup.no_such_case()
        if self.target.position and not self.request.typed:
            with self.desk.store.read() as db:
                lookup.require_same_file(db, case, self.target.position, self.target.mark)
        return case

    def locked(self, tx: Transaction, case: Case) -> tuple[Case, int]:
        """The case as it is inside the transaction, and the version that they mean."""
        fresh = tx.fresh(case)
        return fresh, self.target.position or fresh.current

    def require_no_outsiders(self) -> None:
        require_no_outsiders(self.front, self.request.place)

    def require_no_guest(self) -> None:
        if self.desk.is_guest(self.actor.person):
            raise Refusal("I can't do that for a guest account, and yours may be one. Ask Legal directly.")


def number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 7 else None
