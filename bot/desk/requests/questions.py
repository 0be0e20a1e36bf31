"""Ask Legal, ask the sender, and answer either."""

from bot.desk import outbox
from bot.desk.front import Remark
from bot.desk.messages import Form, Message, say
from bot.desk.requests.asker import Asker, number
from bot.desk.views import questions as views
from governance.cases import lookup, questions
from governance.policy.permissions import require_approver
from governance.record import inbound
from governance.record.store import Transaction
from governance.record.tables import Case, Question

_DIRECTLY = "directly"


def ask_legal_form(asker: Asker) -> Form:
    """Legal's answer goes to the case's thread if the question was asked there, and otherwise to the asker alone."""
    case, place = asker.case(), asker.request.place
    ref, position, *question = asker.request.value.split()
    in_thread = place is not None and place == (case.conversation, case.thread)
    hint = f"About {case.ref}. Legal's answer comes back to {'this thread' if in_thread else 'you directly'}."
    form = views.form(asker.request, "Ask Legal", "Your question", hint, " ".join(question))
    return form.model_copy(update={"value": f"{ref} {position} {'' if in_thread else _DIRECTLY}"})


def ask_legal(asker: Asker) -> None:
    seen, directly = asker.case(), asker.target.extra == _DIRECTLY
    with asker.desk.write(asker.actor.person) as tx:
        case = tx.fresh(seen)
        question = questions.ask_legal(tx, asker.actor, case, asker.answer("text"), directly)
        _put(tx, case, question)
        _tell_asker(tx, case, question, views.passed_on(case, question))


def ask_sender_form(asker: Asker) -> Form:
    require_approver(asker.actor, "ask the sender")
    return views.form(asker.request, "Ask the sender", "Your question", "It is posted in the sender's thread.")


def ask_sender(asker: Asker) -> None:
    require_approver(asker.actor, "ask the sender")
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        case = tx.fresh(seen)
        question = questions.ask_sender(tx, asker.actor, case, asker.answer("text"))
        _put(tx, case, question)
        _tell_asker(tx, case, question, views.passed_on(case, question))


def answer_form(asker: Asker) -> Form:
    case = asker.case()
    with asker.desk.store.read() as db:
        question = questions.to_answer(db, asker.actor, case, number(asker.target.extra) or 0)
    where = (
        "to Legal" if question.to != questions.LEGAL else "to them directly" if question.directly else "to the thread"
    )
    return views.form(asker.request, "Answer", "Your answer", f"It goes {where}. The question: {question.text[:500]}")


def answer(asker: Asker) -> None:
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        _answer(tx, asker, tx.fresh(seen), number(asker.target.extra) or 0, asker.answer("text"))


def take_as_answer(asker: Asker, remark: Remark, here: list[Case]) -> bool:
    """What a sender types after Legal has asked them something is their answer."""
    with asker.desk.store.read() as db:
        owed = questions.owed_by(db, asker.actor.person, remark.place.conversation)
    owed = [each for each in owed if not here or each.case_id in {case.id for case in here}]
    if len({each.case_id for each in owed}) != 1:
        return False
    with asker.desk.write(asker.actor.person) as tx:
        if inbound.note_heard(tx, remark.key):
            _answer(tx, asker, lookup.by_id(tx.db, owed[-1].case_id), owed[-1].id, remark.text)
    return True


def _answer(tx: Transaction, asker: Asker, case: Case, question_id: int, text: str) -> None:
    question = questions.answer(tx, asker.actor, case, question_id, text)
    _tell_asker(tx, case, question, views.answered(case, question))
    if question.to == questions.LEGAL:
        _tell_legal(tx, case, question, views.answered(case, question))
    else:
        outbox.notify(tx, case, "thread", say("I have passed your answer on to Legal."))


def remind(tx: Transaction, case: Case) -> None:
    for question in questions.note_reminders(tx, case):
        _put(tx, case, question, again=True)


def _put(tx: Transaction, case: Case, question: Question, again: bool = False) -> None:
    message = views.asked(case, lookup.version_of(tx.db, case), question, again)
    if question.to == questions.LEGAL:
        _tell_legal(tx, case, question, message)
    else:
        outbox.notify(tx, case, "thread", message)


def _tell_asker(tx: Transaction, case: Case, question: Question, message: Message) -> None:
    if question.to != questions.LEGAL:
        _tell_legal(tx, case, question, message)
    elif question.directly:
        outbox.tell(tx, case, question.by, message)
    else:
        outbox.notify(tx, case, "thread", message)


def _tell_legal(tx: Transaction, case: Case, question: Question, message: Message) -> None:
    """Post to Legal. An imported NDA has no platform, so the asker's is used."""
    platform = case.platform or question.by.partition(":")[0]
    outbox.add(tx, case.ref, platform, "legal", case_id=case.id, body=message.model_dump_json())
