"""The duties that run each minute. Each is recorded as it is done, so a tick may come at any time, or twice."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.jobs import envelopes, learning, signatures
from bot.desk.requests.questions import remind
from bot.desk.views import notices, replies, reports
from bot.desk.views.chart import volume_chart
from governance.cases import clock, deadlines, feedback, questions, register, retention, signing
from governance.cases.stats import stats
from governance.policy import playbook_history
from governance.record import posts
from governance.record.database import is_outage, wipe_deleted
from governance.record.store import Transaction, controls
from governance.record.tables import Case

# Cases for each duty in one tick, so that a backlog never keeps the other duties waiting for long.
_BATCH = 100
_STUCK = timedelta(minutes=5)


class DutiesFailed(Exception):
    """One or more duties failed. Each failure has already been logged."""


def tick(desk: Desk) -> None:
    _do_all(
        {
            "Checking the clock": partial(_check_clock, desk),
            "Reminding Legal": partial(_for_each, desk, deadlines.to_remind_of, _remind_legal),
            "Asking again": partial(_for_each, desk, questions.to_remind_of, remind),
            "Reminding the signer": partial(_for_each, desk, signing.to_remind_of, signatures.remind),
            "Following envelopes": partial(envelopes.queue_due, desk),
            "Warning of expiry": partial(_for_each, desk, register.expiring, partial(_warn_of_expiry, desk)),
            "Retention": partial(_for_each, desk, retention.past_their_period, retention.purge),
            # On every tick, since a backup or an export may have kept a purge from finishing this.
            "Wiping what was purged": partial(wipe_deleted, desk.store.engine),
            "Forgetting old exports": partial(_forget_exports, desk),
            "Resending stuck posts": partial(_resend_stuck_posts, desk),
            "Learning wording": partial(learning.learn_wording, desk),
            "The digest": partial(_send_digest, desk),
        }
    )


def _do_all(duties: dict[str, Callable[[], object]]) -> None:
    failed = False
    for doing, duty in duties.items():
        try:
            duty()
        except DutiesFailed:
            failed = True
        except Exception as error:
            if is_outage(error):
                raise
            report(doing, error)
            failed = True
    if failed:
        raise DutiesFailed


def _for_each(
    desk: Desk, due: Callable[[Transaction, int], list[Case]], act: Callable[[Transaction, Case], None]
) -> None:
    """Each case has a transaction of its own, so one that keeps failing holds up no other."""

    def act_if_still_due(seen: Case) -> None:
        with desk.write() as tx:
            if dict(case := tx.fresh(seen)) == dict(seen):
                act(tx, case)

    with desk.write() as tx:
        cases = due(tx, _BATCH)
    _do_all({f"A timer on {case.ref}": partial(act_if_still_due, case) for case in cases})


def _check_clock(desk: Desk) -> None:
    with desk.write() as tx:
        clock.check(tx)


def _remind_legal(tx: Transaction, case: Case) -> None:
    if deadlines.is_newly_late_for_sender(tx, case):
        outbox.notify(tx, case, "thread", replies.deadline_passed(case))
    lost_by = deadlines.note_reminder(tx, case)
    outbox.notify(tx, case, "legal", notices.reminder(case, deadlines.is_overdue(case, tx.now), lost_by, tx.calendar))


def _warn_of_expiry(desk: Desk, tx: Transaction, case: Case) -> None:
    register.note_expiry_announced(tx, case)
    warning = notices.expiring(case)
    if case.submitter.partition(":")[0] in desk.fronts:
        outbox.tell(tx, case, case.submitter, warning)
    else:
        outbox.add(tx, case.ref, next(iter(desk.fronts)), "legal", case_id=case.id, body=warning.model_dump_json())


def _forget_exports(desk: Desk) -> None:
    with desk.write() as tx:
        posts.forget_exports(tx, older_than=timedelta(days=1))


def _resend_stuck_posts(desk: Desk) -> None:
    """Queue the posts again whose jobs gave up."""
    with desk.write() as tx:
        tx.lines.update(posts.lines_owed_for(tx, _STUCK, desk.fronts, _BATCH))


def _send_digest(desk: Desk) -> None:
    now, calendar = desk.store.clock(), desk.store.calendar
    with desk.store.read() as db:
        due = controls(db).digest_at
        if due and due > now:
            return
        since = now - timedelta(days=7)
        week = stats(db, calendar, since, with_private=False)
        playbook = playbook_history.current(db)
        proposals = feedback.proposals(db, playbook)
    chart = volume_chart(week, since.astimezone(calendar.zone).date())
    with desk.write() as tx:
        switches = controls(tx.db)
        if switches.digest_at != due:
            return
        switches.digest_at = calendar.next_monday_morning(now)
        if due is None:
            return
        tx.log("digest.sent")
        digest = reports.digest(week, playbook, proposals, switches.audit_hash)
        outbox.announce(tx, list(desk.fronts), "legal", digest)
        file_id = outbox.keep(tx, chart)
        for platform in desk.fronts:
            outbox.add(tx, f"{platform}:legal", platform, "legal", "file", file_id=file_id, body="The week's NDAs")
