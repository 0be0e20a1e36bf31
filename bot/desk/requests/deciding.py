"""Legal's buttons and forms."""

from bot.desk import outbox
from bot.desk.jobs.attachments import order_redline
from bot.desk.jobs.drafting import asks_for
from bot.desk.messages import Form
from bot.desk.requests.asker import Asker
from bot.desk.views import forms, notices
from governance.cases import decisions, drafts, feedback, lookup
from governance.policy import autonomy, playbook_history
from governance.policy.permissions import Refusal, require_approver
from governance.record.store import Session
from governance.record.tables import Case, Version
from pipeline.outputs.redline import NoSuchWords, left_out, own_ask, reword
from schemas.redline import ASKS, Ask


def _case(asker: Asker, act: str = "decide") -> Case:
    require_approver(asker.actor, act)
    return asker.case()


def approve(asker: Asker) -> None:
    _decide(asker, "approved")


def reject_form(asker: Asker) -> Form:
    """The form reads nothing from the record, so it opens in time however slow the database is."""
    require_approver(asker.actor, "decide")
    return forms.reason(asker.request, "Reject")


def reject(asker: Asker) -> None:
    _decide(asker, "rejected")


def changes_form(asker: Asker) -> Form:
    case = _case(asker)
    with asker.desk.store.read() as db:
        version = lookup.version_of(db, case, asker.target.position)
        now, is_open = asker.desk.store.clock(), decisions.is_decidable(db, case)
        decisions.awaiting(db, now, asker.actor, case, version.position, is_open)
        wrong = {flag.rule for flag in feedback.flags_of(db, version) if flag.feedback == "wrong"}
        asks, review = asks_for(asker.desk, db, version), lookup.review_of(db, version)
    return forms.changes(asker.request, asks, wrong, left_out(review, asks) if review else [])


def request_changes(asker: Asker) -> None:
    case = _case(asker)
    with asker.desk.store.read() as db:
        version = lookup.version_of(db, case, asker.target.position)
        offered, own = asks_for(asker.desk, db, version)[: forms.MOST_ASKS], _own_ask(asker, db, version)
    kept = [_as_answered(asker, ask) for ask in offered if asker.answer(f"ask:{ask.id}") != "drop"]
    waived = {rule for ask in offered for rule in ask.rules} - {rule for ask in kept for rule in ask.rules}
    _decide(asker, "changes", kept + _apart_from(own, kept), frozenset(waived))


def _own_ask(asker: Asker, db: Session, version: Version) -> Ask | None:
    answers = [asker.answer(f"own:{part}") for part in ("theirs", "ours", "comment")]
    if not any(answers):
        return None
    review = lookup.review_of(db, version)
    if review is None or review.document is None or not review.document.text:
        raise Refusal("I could not read this file, so I can't mark it up. Post your own edit in its thread.")
    try:
        return own_ask(review.document.body, *answers)
    except NoSuchWords as error:
        raise Refusal(str(error)) from None


def _apart_from(own: Ask | None, kept: list[Ask]) -> list[Ask]:
    for ask in kept:
        if own and any(a.start < b.end and b.start < a.end for a in own.edits for b in ask.edits):
            raise Refusal(f"Your change is to the same words as “{ask.title}”. Reword that change, or drop it.")
    return [own] if own else []


def _as_answered(asker: Asker, ask: Ask) -> Ask:
    """The ask as the lawyer left it in the form. Edited wording counts, whatever the menu beside it says."""
    wording = asker.answer(f"wording:{ask.id}")
    emptied_by_choice = not wording and asker.answer(f"ask:{ask.id}") == "reword"
    if wording.split() == forms.wording_of(ask).split() or not (wording or emptied_by_choice):
        return ask
    return reword(ask, wording) if ask.edits else ask.model_copy(update={"request": wording or ask.request})


def _decide(asker: Asker, outcome: str, asks: list[Ask] | None = None, waived: frozenset[str] = frozenset()) -> None:
    desk, seen = asker.desk, _case(asker)
    with desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        made = decisions.decide(tx, asker.actor, case, position, outcome, asker.answer("reason"), waived)
        version = lookup.version_of(tx.db, case)
        outbox.notify(tx, case, "thread", notices.decision(case, version, made, desk.settings.signer, bool(asks)))
        if any(not ask.rules for ask in asks or []):
            drafts.keep_with_a_lawyer(case)
        if asks is not None:
            decisions.note_asks(tx, case, version, ASKS.dump_json(asks).decode())
            order_redline(desk, tx, case, version, "thread")


def confirm(asker: Asker) -> None:
    seen = _case(asker)
    with asker.desk.write(asker.actor.person) as tx:
        decisions.confirm(tx, asker.actor, *asker.locked(tx, seen))


def claim(asker: Asker) -> None:
    seen = _case(asker, "claim a case")
    with asker.desk.write(asker.actor.person) as tx:
        decisions.claim(tx, asker.actor, *asker.locked(tx, seen))


def release(asker: Asker) -> None:
    seen = _case(asker, "release a case")
    with asker.desk.write(asker.actor.person) as tx:
        decisions.release(tx, asker.actor, asker.locked(tx, seen)[0])


def reopen_form(asker: Asker) -> Form:
    require_approver(asker.actor, "reopen a case")
    return forms.reason(asker.request, "Reopen")


def reopen(asker: Asker) -> None:
    desk, seen = asker.desk, _case(asker, "reopen a case")
    with desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        made = decisions.reopen(tx, asker.actor, case, position, asker.answer("reason"))
        outbox.notify(tx, case, "thread", notices.decision(case, lookup.version_of(tx.db, case), made, ""))
        if not outbox.show_card(tx, case):
            outbox.notify(tx, case, "legal", notices.back_with_legal(case, made))
        if made.outcome == "overturned" and autonomy.step_down(tx):
            outbox.announce(tx, list(desk.fronts), "legal", notices.stepped_down())


def feedback_form(asker: Asker) -> Form:
    case = _case(asker, "correct the findings")
    with asker.desk.store.read() as db:
        version = lookup.version_of(db, case, asker.target.position)
        return forms.feedback(asker.request, playbook_history.used_for(db, version), feedback.flags_of(db, version))


def give_feedback(asker: Asker) -> None:
    seen = _case(asker, "correct the findings")
    wrong, missed = (set(filter(None, asker.answer(name).split(","))) for name in ("wrong", "missed"))
    with asker.desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        version = lookup.version_of(tx.db, case, position)
        playbook = playbook_history.used_for(tx.db, version)
        missed &= {rule.id for rule in playbook.rules + playbook.checks}
        feedback.correct(tx, asker.actor, case, version, wrong, missed, asker.answer("note"))
