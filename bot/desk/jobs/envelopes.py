"""Send an envelope once, track it, and file the signed copy. A failed call is repeated at the next check."""

from datetime import timedelta

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.esign import Declined, Signer, SigningService
from bot.desk.failures import report
from bot.desk.jobs import reading
from bot.desk.views import signing as views
from governance.cases import envelopes, intake, lookup
from governance.cases.envelopes import COMPLETED, SENDING, SENT
from governance.policy.kill_switch import is_paused
from governance.record.tables import Case, Envelope
from schemas.document import File

# After this the service may have forgotten the first attempt, so another could send it twice.
_REMEMBERED = timedelta(days=6)
_FAILURES_BEFORE_TELLING = 4


def queue_due(desk: Desk) -> None:
    if desk.esign:
        with desk.write() as tx:
            for envelope in envelopes.due(tx, 100):
                desk.jobs.enqueue(tx, "advance_envelope", lookup.by_id(tx.db, envelope.case_id).ref, envelope.id)


def advance(desk: Desk, envelope_id: int) -> None:
    with desk.store.write() as tx:
        envelope = envelopes.by_id(tx.db, envelope_id)
        case = lookup.by_id(tx.db, envelope.case_id)
        wanted, tried_at = envelopes.is_still_approved(tx.db, case, envelope), envelope.tried_at
        if not desk.esign or (wanted and is_paused(tx.db)) or not envelopes.take_turn(tx, envelope):
            return
        envelope.tried_at = tried_at or tx.now
    try:
        if envelope.status == SENDING:
            _send(desk, desk.esign, case, envelope, wanted, is_retry=tried_at is not None)
        elif not (wanted or envelope.void_tried):
            void(desk, envelope.id)
        else:
            _look(desk, desk.esign, case, envelope)
    except Exception as error:
        report("A call to the signing service", error)
        with desk.write() as tx:
            envelope = envelopes.by_id(tx.db, envelope_id)
            envelope.failures += 1
            if envelope.failures == (1 if envelope.status == SENDING else _FAILURES_BEFORE_TELLING):
                outbox.notify(tx, case, "thread", views.unconfirmed(case, desk.esign.name, envelope.status == SENT))


def _send(desk: Desk, service: SigningService, case: Case, envelope: Envelope, wanted: bool, is_retry: bool) -> None:
    assert envelope.tried_at
    sent = service.find(envelope.transaction) if is_retry else None
    if sent is None and desk.store.clock() - envelope.tried_at > _REMEMBERED:
        _note(desk, service, envelope, "lost")
        return
    if sent is None and not wanted:
        _note(desk, service, envelope, "cancelled")
        return
    with desk.store.read() as db:
        file = lookup.file_of(db, lookup.version_of(db, case).file_id)
    if sent is None and file:
        subject = f"NDA with {next(iter(desk.settings.company_names), service.our_signer.name)}"
        try:
            sent = service.send(file, subject, Signer(envelope.their_name, envelope.their_email), envelope.transaction)
        except Declined as why:
            # A refusal of a retry may only mean that the first attempt did arrive.
            if is_retry:
                raise
            _note(desk, service, envelope, "refused", str(why))
            return
    _note(desk, service, envelope, SENT if sent else "cancelled", service_id=sent or "")


def _look(desk: Desk, service: SigningService, case: Case, envelope: Envelope) -> None:
    status, reason = service.progress(envelope.service_id)
    if status == SENT:
        return
    copy = File(f"{case.ref}_signed.pdf", service.signed_copy(envelope.service_id)) if status == COMPLETED else None
    _note(desk, service, envelope, status, reason, copy=copy)


def void(desk: Desk, envelope_id: int) -> None:
    """Void an envelope whose approval has lapsed. This runs even during a pause, so that nobody signs it."""
    with desk.store.read() as db:
        envelope = envelopes.by_id(db, envelope_id)
    if not desk.esign or envelope.status != SENT or envelope.void_tried:
        return
    try:
        desk.esign.void(envelope.service_id, "The sender has withdrawn this version.")
    except Declined:
        with desk.write() as tx:
            envelopes.by_id(tx.db, envelope_id).void_tried = True
            case = lookup.by_id(tx.db, envelope.case_id)
            outbox.notify(tx, case, "legal", views.not_voided(case, desk.esign.name))
    else:
        _note(desk, desk.esign, envelope, "recalled")


def _note(
    desk: Desk,
    service: SigningService,
    seen: Envelope,
    status: str,
    reason: str = "",
    service_id: str = "",
    copy: File | None = None,
) -> None:
    with desk.write() as tx:
        envelope, case = envelopes.by_id(tx.db, seen.id), lookup.by_id(tx.db, seen.case_id)
        if envelope.status != seen.status:
            return
        envelope.service_id, envelope.failures = service_id or envelope.service_id, 0
        envelopes.note(tx, case, envelope, status, "" if case.purged else reason)
        news = views.envelope_news(case, lookup.version_of(tx.db, case), envelope, service, reason)
        for readers in ("thread", "legal") if status in ("declined", "lost") else ("thread",):
            outbox.notify(tx, case, readers, news)
        if copy and not case.purged:
            # It is filed only if its words are the approved ones, like any other signed copy.
            reading.queue(desk, tx, intake.add_file(tx, case, copy, envelope.by), "signed_copy")
