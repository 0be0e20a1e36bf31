"""Pick NDAs from the register by finding, status and expiry, or take them all for a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlmodel import Session, col, func, select

from governance.record.tables import Case, Decision, State

_NOT_KEPT = (State.BOUNCED, State.WITHDRAWN)


@dataclass(frozen=True)
class Wanted:
    rule: str = ""
    # Empty for every NDA that was not withdrawn or sent back unread.
    states: tuple[State, ...] = ()
    # The expiry is on or after `ends_from`, and before `ends_before`. An NDA with no known expiry is in force.
    ends_from: date | None = None
    ends_before: date | None = None


def page(db: Session, wanted: Wanted, first: int, size: int) -> tuple[list[Case], int]:
    """One page of the matching cases, and how many match in all. Both queries read only `ix_case_listing`."""
    ends, states = col(Case.expires_on), wanted.states or [each for each in State if each not in _NOT_KEPT]
    conditions: list[Any] = [col(Case.state).in_(states)]
    if wanted.rule:
        conditions.append(col(Case.findings).contains(f" {wanted.rule} ", autoescape=True))
    if wanted.ends_before:
        conditions.append(ends < wanted.ends_before)
    if wanted.ends_from:
        conditions.append(
            ends >= wanted.ends_from if wanted.ends_before else ends.is_(None) | (ends >= wanted.ends_from)
        )
    by_end = [ends.asc() if wanted.ends_from else ends.desc()] if wanted.ends_before else []
    # The "+ 0" keeps SQLite from walking the table backwards in search of a rare finding.
    chosen = select(Case.id).where(*conditions).order_by(*by_end, (col(Case.id) + 0).desc())
    ids = list(db.exec(chosen.offset(first).limit(size)))
    cases = sorted(db.exec(select(Case).where(col(Case.id).in_(ids))), key=lambda case: ids.index(case.id))
    return cases, db.exec(select(func.count()).where(*conditions)).one()


def everything(db: Session) -> Iterator[tuple[Case, Decision | None, Decision | None]]:
    """Each NDA, oldest first, with the approval and the signing of its current words."""
    last: dict[tuple[int, bool], Decision] = {}
    wanted = select(Decision).where(col(Decision.outcome).in_(("approved", "cleared", "signed")))
    for decision in db.exec(wanted.order_by(col(Decision.id))):
        last[decision.case_id, decision.outcome == "signed"] = decision
    cases = select(Case).where(Case.state != State.BOUNCED).order_by(col(Case.id))
    for case in db.exec(cases.execution_options(yield_per=500)):
        holds = case.state in (State.APPROVED, State.SIGNED)
        yield case, last.get((case.id, False)) if holds else None, last.get((case.id, True))
