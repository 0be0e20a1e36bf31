"""A case's state and its clock, which runs only while Legal owes an answer."""

from datetime import date, datetime, time, timedelta

from sqlmodel import Session, col, func, select

from governance.policy.business_time import DAY, Calendar
from governance.record.store import Transaction
from governance.record.tables import Case, State

WARNING = timedelta(hours=4)
# Legal's answer is due at noon on the sender's deadline. A due time after 17:00 that day misses the deadline.
_NOON, _CLOSE = time(12), time(17)


def move(tx: Transaction, case: Case, state: State) -> None:
    case.state, case.spot_check = state, False
    if state == State.OPEN:
        start_clock(tx, case)
    elif state != State.READING:
        _stop_clock(tx, case)


def start_clock(tx: Transaction, case: Case) -> None:
    if case.due_at:
        return
    left = tx.calendar.allowance
    if case.seconds_left is not None:
        # A case that comes back with no time left still needs time to be read.
        left = min(left, max(timedelta(seconds=case.seconds_left), 2 * WARNING))
    _set_due(tx, case, left)
    _bring_forward(tx, case)


def set_deadline(tx: Transaction, case: Case, deadline: date | None) -> None:
    """Note the sender's deadline, and bring the due time forward. Relaxing the deadline never moves it back."""
    if deadline != case.deadline:
        case.deadline = deadline
        _bring_forward(tx, case)
        tx.log("deadline.set", case, deadline=deadline, due_at=case.due_at)


def _bring_forward(tx: Transaction, case: Case) -> None:
    """Move the due time up to the sender's deadline, but leave Legal a few hours. A past deadline is ignored."""
    if case.due_at and case.deadline and case.deadline >= tx.today:
        noon = datetime.combine(tx.calendar.working_day_by(case.deadline), _NOON, tx.calendar.zone)
        left = max(tx.calendar.between(tx.now, noon), WARNING)
        if tx.calendar.after(tx.now, left) < case.due_at:
            _set_due(tx, case, left)


def misses_deadline(case: Case, calendar: Calendar) -> bool:
    return bool(case.deadline and case.due_at and case.due_at > datetime.combine(case.deadline, _CLOSE, calendar.zone))


def is_newly_late_for_sender(tx: Transaction, case: Case) -> bool:
    """True at the first reminder after the due time, if that leaves the sender's deadline in doubt."""
    is_first = case.due_at and case.remind_at and case.remind_at <= case.due_at <= tx.now
    is_near = case.deadline and tx.calendar.working_day_by(case.deadline) <= tx.today
    return bool(is_first and is_near and not case.spot_check)


def _set_due(tx: Transaction, case: Case, left: timedelta) -> None:
    case.due_at = tx.calendar.after(tx.now, left)
    _set_reminder(tx, case, left)


def _set_reminder(tx: Transaction, case: Case, left: timedelta) -> None:
    case.remind_at = tx.calendar.after(tx.now, max(left - WARNING, left / 2))


def bring_back(tx: Transaction) -> None:
    """Reset the due times and reminders that were set while the system clock was ahead."""
    latest, tomorrow = (tx.calendar.after(tx.now, span) for span in (tx.calendar.allowance, DAY))
    for case in tx.db.exec(select(Case).where(col(Case.due_at).is_not(None))).all():
        assert case.due_at and case.remind_at
        if case.due_at > latest:
            _set_due(tx, case, tx.calendar.allowance)
            tx.log("case.rescheduled", case, due_at=case.due_at)
        elif case.remind_at > max(case.due_at, tomorrow):
            _set_reminder(tx, case, max(tx.calendar.between(tx.now, case.due_at), timedelta()))


def _stop_clock(tx: Transaction, case: Case) -> None:
    if case.due_at:
        case.seconds_left = tx.calendar.between(tx.now, case.due_at).total_seconds()
    case.due_at = case.remind_at = case.claimed_by = None


def is_overdue(case: Case, now: datetime) -> bool:
    return case.due_at is not None and case.due_at <= now


def count_overdue(db: Session, now: datetime) -> int:
    return db.exec(select(func.count()).where(col(Case.due_at) <= now)).one()


def to_remind_of(tx: Transaction, limit: int) -> list[Case]:
    return list(tx.db.exec(select(Case).where(col(Case.remind_at) <= tx.now).limit(limit)))


def note_reminder(tx: Transaction, case: Case) -> str | None:
    """Remind before the due time, at it, and then each business day. Returns anyone whose claim has now lapsed."""
    overdue = is_overdue(case, tx.now)
    lost_by = case.claimed_by if overdue else None
    case.remind_at = tx.calendar.after(tx.now, DAY) if overdue else case.due_at
    if overdue:
        case.claimed_by = None
    tx.log("case.reminded", case, overdue=overdue, claim_released=lost_by)
    return lost_by
