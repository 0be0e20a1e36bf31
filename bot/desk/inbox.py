"""Everything that a front end may call. A reply is for the asker only, and None means that none is needed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.desk import arrivals, deletions
from bot.desk.conversation import hearing
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.front import Arrival, Deletion, Place, Remark, Request
from bot.desk.messages import Form, Message, mention, say
from bot.desk.requests import (
    deciding,
    looking,
    own_paper,
    playbook,
    questions,
    register,
    signing,
    submitting,
    templates,
)
from bot.desk.requests.asker import Asker
from bot.desk.requests.commands import COMMANDS, command_in, help_message
from bot.desk.views import queue, words
from governance.cases.decisions import AlreadyDecided, Claimed
from governance.policy.permissions import Refusal
from governance.record import posts

T = TypeVar("T")
_BEHIND = 20


class FormAction(NamedTuple):
    open: Callable[[Asker], Form]
    submit: Callable[[Asker], None]


BUTTONS: dict[str, Callable[[Asker], Message | None]] = {
    "approve": deciding.approve,
    "confirm": deciding.confirm,
    "claim": deciding.claim,
    "release": deciding.release,
    "draft": submitting.draft_redline,
    "redline": submitting.redline,
    "findings": submitting.all_findings,
    "differences": submitting.all_changes,
    "key_terms": submitting.key_terms,
    "lawyer": submitting.ask_for_lawyer,
    "withdraw": submitting.withdraw,
    "sort": submitting.name_file,
    "repeat": submitting.repeat,
    "story": looking.case_story,
    "rules": playbook.show,
    "adopt": playbook.adopt_draft,
    "discard": playbook.discard_draft,
    "template": templates.template,
    "file": register.send_file,
    "signed": signing.have_signed,
    "meant": hearing.meant,
}
# The buttons that answer with a page to read. Any other button answers with one line at most.
PAGES = {"findings", "differences", "key_terms", "rules", "story", "meant"}
# Buttons that open a form.
FORMS = {
    "reject": FormAction(deciding.reject_form, deciding.reject),
    "changes": FormAction(deciding.changes_form, deciding.request_changes),
    "reopen": FormAction(deciding.reopen_form, deciding.reopen),
    "feedback": FormAction(deciding.feedback_form, deciding.give_feedback),
    "details": FormAction(submitting.details_form, submitting.add_details),
    "paper": FormAction(own_paper.form, own_paper.order),
    "approve_template": FormAction(templates.approval_form, templates.approve),
    "esign": FormAction(signing.send_form, signing.send),
    "ask": FormAction(questions.ask_legal_form, questions.ask_legal),
    "ask_sender": FormAction(questions.ask_sender_form, questions.ask_sender),
    "answer": FormAction(questions.answer_form, questions.answer),
    "rule": FormAction(playbook.rule_form, playbook.change_rule),
    "new_rule": FormAction(playbook.new_rule_form, playbook.draft_rule),
}


def receive(desk: Desk, arrival: Arrival) -> None:
    """Stores an upload with its job. Acknowledge the event only once this returns; a repeat changes nothing."""
    desk.arriving.run(arrival, partial(arrivals.store, desk))


def hear(desk: Desk, remark: Remark) -> Message | None:
    """Handle a typed message. Most answers are posted by a job. Text beside a file is a note, unless it is `pause`."""
    front, text = desk.fronts[remark.platform], remark.text.replace("\0", "").encode(errors="replace").decode()
    typed = command_in(text) if remark.is_for_us else None
    if typed is not None and (not remark.has_files or is_pause(text)):
        return command(desk, remark.platform, remark.user, typed, remark.place)
    in_ours = remark.direct or remark.place.conversation in (front.intake.conversation, front.legal.conversation)
    if remark.has_files and in_ours:
        return None
    request = Request(remark.platform, remark.user, "", "", remark.place, typed=True)
    return _answer(desk, request, lambda asker: hearing.hear(asker, replace(remark, text=text)))


def is_pause(text: str) -> bool:
    return (command_in(text) or "").startswith("pause ")


def look_again(desk: Desk, platform: str, place: Place, message_id: str) -> None:
    """Queue a later look at a message that may hold a file, when the platform can't yet say whether it does."""
    with desk.store.write() as tx:
        desk.jobs.enqueue(tx, "look_again", ":".join((platform, *place)), platform, *place, message_id)


def deleted(desk: Desk, deletion: Deletion) -> None:
    deletions.take_back(desk, deletion)


def note_gap(desk: Desk, platform: str) -> None:
    """Events may have been lost, so the next search covers all of the platform's histories."""
    desk.caught_up.discard(platform)


def click(desk: Desk, request: Request) -> Message | Form | None:
    if request.action in FORMS:
        return _answer(desk, request, FORMS[request.action].open)
    if handler := BUTTONS.get(request.action):
        return _answer(desk, request, lambda asker: handler(asker) or _if_behind(desk))
    return None


def submit(desk: Desk, request: Request) -> Message | None:
    """Handle a form that was sent in. A returned message says why it was refused."""
    return _answer(desk, request, FORMS[request.action].submit) if request.action in FORMS else None


def command(desk: Desk, platform: str, user: str, text: str, place: Place | None) -> Message:
    """`text` is what follows the platform's prefix, as plain text."""
    name, _, rest = " ".join(text.replace("\0", "").split()).partition(" ")
    known = COMMANDS.get(name.lower())
    request = Request(platform, user, name.lower(), rest, place, typed=True)
    return _answer(desk, request, known.run if known else help_message)


def home(desk: Desk, platform: str, user: str, size: int = queue.PAGE) -> Message:
    return _answer(desk, Request(platform, user, "home", ""), lambda asker: queue.queue(desk, asker.actor, size=size))


def _if_behind(desk: Desk) -> Message | None:
    """Tell whoever clicked if there is a backlog: their card changes at once, but new messages wait their turn."""
    with desk.store.read() as db:
        owed = posts.count_owed(db, with_files=False)
    return say(f"Done. I have {owed:,} messages to send, so replies may take a while.") if owed > _BEHIND else None


def _answer(desk: Desk, request: Request, handler: Callable[[Asker], T]) -> T | Message:
    try:
        return handler(Asker(desk, desk.actor(f"{request.platform}:{request.user}"), request))
    except AlreadyDecided as refusal:
        return say("It was already decided: ", *words.decided(refusal.decision)[1:], ". Your click changed nothing.")
    except Claimed as refusal:
        return say(
            mention(refusal.claimant), " has claimed it. You can decide it once they release it or it is overdue."
        )
    except Refusal as refusal:
        return say(str(refusal))
    except Exception as error:
        reference = report("A request", error)
        return say(f"⚠️ That did not work. Try again, and if it still fails give your admin the reference {reference}.")
