"""Questions to Legal and to a case's sender. Each is on record with its answer, and is asked again until it has one."""

from sqlmodel import Session, col, select

from governance.policy.business_time import DAY
from governance.policy.permissions import Actor, Refusal, require_approver, require_submitter
from governance.record.store import Transaction
from governance.record.tables import Case, Question

LEGAL, SENDER = "legal", "sender"
LONGEST = 2500
_MOST_OPEN = 5
_MOST_REMINDERS = 5


def ask_legal(tx: Transaction, actor: Actor, case: Case, text: str, directly: bool) -> Question:
    return _ask(tx, actor, case, LEGAL, text, directly or not case.platform)


def ask_sender(tx: Transaction, actor: Actor, case: Case, text: str) -> Question:
    require_approver(actor, "ask the sender")
    return _ask(tx, actor, case, SENDER, text, directly=False)


def _ask(tx: Transaction, actor: Actor, case: Case, to: str, text: str, directly: bool) -> Question:
    _require_words(case, text)
    waiting = [each.text for each in unanswered(tx.db, case) if (each.by, each.to) == (actor.person, to)]
    if text in waiting or len(waiting) >= _MOST_OPEN:
        raise Refusal("You have already asked, and I will bring you the answer.")
    remind_at = tx.calendar.after(tx.now, DAY)
    question = tx.add(
        Question(case_id=case.id, by=actor.person, to=to, text=text, directly=directly, remind_at=remind_at)
    )
    tx.log("question.asked", case, text, question=question.id, to=to)
    return question


def to_answer(db: Session, actor: Actor, case: Case, question_id: int) -> Question:
    question = db.get(Question, question_id)
    if question is None or question.case_id != case.id:
        raise Refusal("I know of no such question.")
    if question.to == LEGAL:
        require_approver(actor, "answer for Legal")
    else:
        require_submitter(actor, case, "answer this")
    if question.answered_by:
        raise Refusal("It has already been answered.")
    return question


def answer(tx: Transaction, actor: Actor, case: Case, question_id: int, text: str) -> Question:
    question = to_answer(tx.db, actor, case, question_id)
    _require_words(case, text)
    question.answer, question.answered_by, question.remind_at = text, actor.person, None
    tx.log("question.answered", case, text, question=question.id)
    return question


def _require_words(case: Case, text: str) -> None:
    if case.purged:
        raise Refusal("This case was purged.")
    if not text.strip() or len(text) > LONGEST:
        raise Refusal(f"Write your message, in up to {LONGEST:,} characters.")


def unanswered(db: Session, case: Case) -> list[Question]:
    waiting = select(Question).where(Question.case_id == case.id, col(Question.answered_by).is_(None))
    return list(db.exec(waiting.order_by(col(Question.id))))


def owed_by(db: Session, sender: str, conversation: str) -> list[Question]:
    """Legal's questions to them that are still being asked, on their cases in this conversation."""
    theirs = select(Question).join(Case).where(Case.submitter == sender, Case.conversation == conversation)
    owed = theirs.where(Question.to == SENDER, col(Question.remind_at).is_not(None))
    return list(db.exec(owed.order_by(col(Question.id))))


def to_remind_of(tx: Transaction, limit: int) -> list[Case]:
    due = select(Question.case_id).where(col(Question.remind_at) <= tx.now)
    return list(tx.db.exec(select(Case).where(col(Case.id).in_(due)).limit(limit)))


def note_reminders(tx: Transaction, case: Case) -> list[Question]:
    """Returns the questions to ask again. A sender is reminded only while Legal has the case."""
    again = []
    for question in unanswered(tx.db, case):
        if question.remind_at and question.remind_at <= tx.now:
            question.reminders += 1
            matters = (question.to == LEGAL or bool(case.due_at)) and question.reminders <= _MOST_REMINDERS
            question.remind_at = tx.calendar.after(tx.now, DAY) if matters else None
            if matters:
                tx.log("question.repeated", case, question=question.id)
                again.append(question)
    return again
