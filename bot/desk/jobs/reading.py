"""Review a version, and route its case."""

from functools import partial

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.jobs import documents, limits, notes, returned
from bot.desk.messages import Message
from bot.desk.views import notices
from bot.desk.views.findings import clause_by_clause
from bot.server import metrics
from governance.cases import intake, lookup, negotiation, reviews
from governance.cases.known_wording import Library
from governance.cases.reviews import Routed
from governance.policy import playbook_history, templates
from governance.policy.autonomy import is_clearable
from governance.policy.kill_switch import is_paused
from governance.record.store import Transaction
from governance.record.tables import Case, State, Version
from pipeline.llm.witness import witnessed_by
from pipeline.orchestrator import Stopped
from pipeline.review import Reviewer
from schemas.comparison import Comparison
from schemas.document import File
from schemas.handoffs import ModelCall
from schemas.review import Review


def queue(desk: Desk, tx: Transaction, version: Version, said_to_be: str = "") -> None:
    desk.jobs.enqueue(tx, "read", lookup.by_id(tx.db, version.case_id).ref, version.id, said_to_be)


def read_version(desk: Desk, version_id: int, said_to_be: str, may_be_long: bool = False) -> None:
    """`said_to_be` is a person's answer to what kind of file this is, when we had to ask."""
    case, version, file = _load(desk, version_id)
    if file is None or version.route:
        return
    read = documents.reader_for(desk, case)
    try:
        limits.stop_if_paused(desk)
        if not may_be_long and (case.long or limits.is_long(desk, file, read)):
            _pass_on_as_long(desk, case, version, said_to_be)
            return
        if version.number is None:
            returned.sort(desk, case, version, file, read, said_to_be)
            case, version, _ = _load(desk, version_id)
        if version.number is not None:
            with witnessed_by(partial(_log_asking, desk, case, version)):
                review = _review(desk, file, read)
            with desk.store.read() as db:
                review = negotiation.after_earlier_rounds(db, case, version, review)
            _record(desk, case, version_id, review, returned.against_previous(desk, case, version, file, read, review))
    except limits.OutOfTime as why:
        _give_up(desk, version_id, str(why))
    except Stopped:
        _hold(desk, version_id)


def _pass_on_as_long(desk: Desk, case: Case, version: Version, said_to_be: str) -> None:
    with desk.store.write() as tx:
        intake.mark_long(tx.fresh(case))
        desk.jobs.enqueue(tx, "read_long", case.ref, version.id, said_to_be)


def give_up_on_version(desk: Desk, version_id: int, _said_to_be: str) -> None:
    _give_up(desk, version_id, "My attempts to read this file kept failing.")


def _give_up(desk: Desk, version_id: int, why: str) -> None:
    with desk.write() as tx:
        case, version = lookup.case_and_version(tx.db, version_id)
        if not reviews.is_wanted(case, version):
            return
        if version.number is None:
            returned.file_as(tx, case, version, "unsure")
        else:
            send_unread(tx, case, version, why)


def send_unread(tx: Transaction, case: Case, version: Version, why: str) -> None:
    _route(tx, case, version, reviews.unread(tx.db, version, why))


def bounce(tx: Transaction, case: Case, version: Version, reason: str) -> None:
    _route(tx, case, version, reviews.refused(tx.db, version, reason))


def _load(desk: Desk, version_id: int) -> tuple[Case, Version, File | None]:
    with desk.store.read() as db:
        case, version = lookup.case_and_version(db, version_id)
        return case, version, lookup.file_of(db, version.file_id)


def _review(desk: Desk, file: File, read: documents.Read) -> Review:
    with desk.store.read() as db:
        playbook, ours = playbook_history.current(db), templates.documents(db)
    reviewer = Reviewer(playbook, desk.settings.company_names, desk.council, read, ours, known=Library(desk.store.read))
    return reviewer.review(file, limits.Checkpoint(desk))


def _log_asking(desk: Desk, case: Case, version: Version, calls: list[ModelCall]) -> None:
    """Log at once that text went to a model provider, since a pause or a crash may prevent the review's own entry."""
    who = calls[0].model_dump(include={"role", "provider", "model", "prompt"})
    with desk.write() as tx:
        tx.log("model.asked", tx.fresh(case), position=version.position, sent=[call.sent for call in calls], **who)


def _hold(desk: Desk, version_id: int) -> None:
    with desk.write() as tx:
        case, version = lookup.case_and_version(tx.db, version_id)
        if not is_paused(tx.db):
            queue(desk, tx, version)
        elif reviews.hold(tx, case, version):
            outbox.notify(tx, case, "thread", notices.received_while_paused(case, version))
            if version.position == case.current:
                outbox.show_card(tx, case)
            elif version.file_id:
                outbox.attach(tx, case, "legal", version.file_id, f"{case.ref}: a new file in its thread, unread")


def _record(desk: Desk, case: Case, version_id: int, review: Review, comparison: Comparison | None) -> None:
    sampled = is_clearable(review) and desk.chance.random() < desk.settings.spot_check_share
    spot_check = clause_by_clause(review) if sampled else []
    from_guest = case.private and desk.is_guest(case.submitter)
    with desk.write() as tx:
        case, version = lookup.case_and_version(tx.db, version_id)
        if is_paused(tx.db):
            raise Stopped
        if not reviews.is_wanted(case, version):
            return
        _route(tx, case, version, review, comparison, spot_check, from_guest)
        if review.findings and not review.unread and case.state in (State.OPEN, State.CHANGES):
            desk.jobs.enqueue(tx, "mark_up_long" if case.long else "mark_up", case.ref, version.id)


def _route(
    tx: Transaction,
    case: Case,
    version: Version,
    review: Review,
    comparison: Comparison | None = None,
    spot_check: list[Message] | None = None,
    from_guest: bool = False,
) -> None:
    """Record the review and queue its posts. A guest may be the counterparty, so a guest's review is for Legal only."""
    routed = reviews.route(tx, case, version, review, comparison, bool(spot_check), for_legal_only=from_guest)
    tx.after_commit.append(metrics.REVIEWS.labels("unread" if review.unread else review.route).inc)
    if routed is not Routed.NOWHERE:
        outbox.show_verdict(tx, case)
    if routed is Routed.AS_LEGALS_EDIT:
        outbox.show_card(tx, case)
    elif routed is Routed.TO_LEGAL:
        if not outbox.show_card(tx, case) and review.route == "escalate":
            outbox.notify(tx, case, "legal", notices.escalated_on_resume(case))
        notes.warn_if_too_soon(tx, case)
    elif routed is Routed.CLEARED and spot_check:
        outbox.show_card(tx, case)
        for page in spot_check:
            outbox.notify(tx, case, "legal", page)
