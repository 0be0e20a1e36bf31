"""The buttons in a submitter's thread."""

from datetime import date

from bot.desk import outbox
from bot.desk.front import Audience, Place
from bot.desk.jobs import notes, reading, uploads
from bot.desk.jobs.attachments import order_redline
from bot.desk.jobs.drafting import asks_for
from bot.desk.messages import Form, Message, say
from bot.desk.requests.asker import Asker, number
from bot.desk.views import card, findings, forms, notices
from bot.desk.views.snapshot import Snapshot, snapshot
from governance.cases import decisions, drafts, lookup, returns
from governance.policy.autonomy import is_shadowed
from governance.policy.permissions import Refusal, require_approver, require_involved, require_submitter
from governance.record.tables import State
from schemas.redline import ASKS


def withdraw(asker: Asker) -> None:
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        case, _ = asker.locked(tx, seen)
        made = decisions.withdraw(tx, asker.actor, case)
        outbox.notify(tx, case, "thread", notices.decision(case, lookup.version_of(tx.db, case), made, ""))


def ask_for_lawyer(asker: Asker) -> None:
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        case, _ = asker.locked(tx, seen)
        decisions.ask_for_lawyer(tx, asker.actor, case)
        outbox.notify(tx, case, "thread", notices.lawyer_asked(case, "thread"))
        if case.state == State.OPEN:
            outbox.show_card(tx, case)
            outbox.notify(tx, case, "legal", notices.lawyer_asked(case, "legal"))


def details_form(asker: Asker) -> Form:
    case = asker.case()
    require_submitter(asker.actor, case, "add the deal's details")
    return forms.details(asker.request, case)


def add_details(asker: Asker) -> None:
    seen = asker.case()
    try:
        deadline = date.fromisoformat(asker.answer("deadline")) if asker.answer("deadline") else None
    except ValueError:
        raise Refusal("Give the deadline as a date, such as 2030-06-30.") from None
    with asker.desk.write(asker.actor.person) as tx:
        case = tx.fresh(seen)
        is_new = deadline != case.deadline
        decisions.add_details(tx, asker.actor, case, asker.answer("purpose"), deadline)
        if is_new:
            notes.warn_if_too_soon(tx, case)


def all_findings(asker: Asker) -> Message:
    return findings.findings_page(_view(asker), number(asker.target.extra) or 0, asker.actor.approver)


def all_changes(asker: Asker) -> Message:
    return findings.changes_page(_view(asker), number(asker.target.extra) or 0)


def key_terms(asker: Asker) -> Message:
    require_approver(asker.actor, "see the key terms")
    return card.key_terms(_view(asker))


def _view(asker: Asker) -> Snapshot:
    case = asker.case()
    asker.require_no_outsiders()
    with asker.desk.store.read() as db:
        view = snapshot(asker.desk, db, case, asker.target.position, "legal" if asker.actor.approver else "thread")
    if view.review is None:
        raise Refusal("I have no findings to show you for that file.")
    return view


def redline(asker: Asker) -> Message:
    """Release the redline to the sender, if the playbook lets them send every fix in it."""
    if asker.target.extra == "comments":
        return _redline_with_comments(asker)
    desk, seen = asker.desk, asker.case()
    with desk.store.read() as db:
        version = lookup.version_of(db, seen, asker.target.position)
        require_involved(asker.actor, seen, version, "take the redline")
        review, asks = lookup.summary_of(db, version), asks_for(desk, db, version)
        may_send = not is_shadowed(db, version) and drafts.sender_may_send(db, version, review, asks)
    if not may_send:
        if asker.actor.approver:
            return draft_redline(asker)
        raise Refusal("These fixes need a lawyer first. I will post the redline here when Legal approves it.")
    with desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        version = decisions.take_redline(tx, case, position, ASKS.dump_json(asks).decode())
        order_redline(desk, tx, case, version, "thread")
    return say("The redline is on its way to the thread. You may send it without waiting for Legal.")


def _redline_with_comments(asker: Asker) -> Message:
    """Send the released redline again, this time with the comments that the file already had."""
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        version = decisions.require_current(tx.db, case, position)
        require_involved(asker.actor, case, version, "take the redline")
        if case.state != State.CHANGES or not version.asks:
            raise Refusal("That redline is out of date, so don't send it. Use the newest message in this thread.")
        order_redline(asker.desk, tx, case, version, "thread", keep_comments=True)
    return say("A copy with those comments is on its way. Read them before you send it.")


def draft_redline(asker: Asker) -> Message:
    require_approver(asker.actor, "see a draft redline")
    seen = asker.case()
    with asker.desk.store.read() as db:
        if not asks_for(asker.desk, db, lookup.version_of(db, seen, asker.target.position)):
            raise Refusal("I have no changes to suggest. To ask for your own, click Request changes.")
    with asker.desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        order_redline(asker.desk, tx, case, decisions.require_current(tx.db, case, position), "legal")
    return say("I will post the draft under Legal's card. To give it to the sender, click Request changes.")


def name_file(asker: Asker) -> Message:
    """The answer to "what is this file?"."""
    desk, seen, kind = asker.desk, asker.case(), asker.target.extra
    if kind == "legal_edit":
        require_approver(asker.actor, "call a file Legal's edit")
    with desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        version = lookup.version_of(tx.db, case, position)
        returns.name(tx, asker.actor, case, version, kind)
        if kind == "separate" and (file := lookup.file_of(tx.db, version.file_id)):
            uploads.open_case(desk, tx, file, version.sender, Place(case.conversation, case.thread), case.private)
        elif kind != "background":
            reading.queue(desk, tx, version, kind)
    return say("I have kept it as background." if kind == "background" else "Thank you. I am reading it now.")


def repeat(asker: Asker) -> None:
    """A new case for a file that we already have, in the thread where it was sent again."""
    desk, first, place = asker.desk, asker.case(), asker.request.place
    if place is None:
        raise lookup.no_such_case()
    private = asker.front.audience(place) is Audience.ONE_PERSON
    with desk.write(asker.actor.person) as tx:
        version = lookup.version_of(tx.db, first, asker.target.position)
        file = lookup.file_of(tx.db, version.file_id)
        if file is None or (first.private and not private):
            raise Refusal("I no longer have that file. Send it again.")
        here = lookup.in_thread(tx.db, asker.request.platform, *place)
        if any(lookup.version_of(tx.db, case, 1).sha256 == version.sha256 for case in here):
            raise Refusal("That file already has a case in this thread.")
        uploads.open_case(desk, tx, file, asker.actor.person, place, private)
