"""Answer a typed message: in the same place, or in private if the answer is for one person only."""

import re
from contextlib import suppress

from bot.desk import arrivals, outbox
from bot.desk.conversation import choosing, pasting
from bot.desk.conversation.answers import ANSWERS, PERSONAL
from bot.desk.conversation.intents import CASE_REF, LINK, Intent, guess
from bot.desk.conversation.talk import Talk
from bot.desk.front import Audience, Place, Remark
from bot.desk.messages import Message, say
from bot.desk.requests import questions
from bot.desk.requests.asker import Asker
from bot.desk.threads import cases_at
from bot.desk.views import replies
from governance.cases import lookup
from governance.policy.permissions import Refusal
from governance.record import inbound

# A request to withdraw that is this sure is not taken for the sender's answer to Legal's question.
_PLAINLY_A_REQUEST = 0.9
_YES_OR_NO = re.compile(r"(?i)\W*(?:yes|yep|yeah|yup|no|nope|correct)\b(?! (?:problem|worries|rush))")


def hear(asker: Asker, remark: Remark) -> Message | None:
    desk, front, conversation = asker.desk, asker.front, remark.place.conversation
    in_intake = conversation == front.intake.conversation
    here = [] if remark.starts_thread else cases_at(desk, remark.platform, remark.place)
    is_own = (in_intake or remark.direct) and any(case.submitter == asker.actor.person for case in here)
    if (in_intake or remark.direct) and (pasted := pasting.as_upload(remark, bool(here))):
        arrivals.store(desk, [pasted])
        return None
    if not (remark.is_for_us or is_own or (in_intake and remark.starts_thread)):
        return None
    likely = guess(remark.text)
    is_reply = likely.chances[Intent.THANKS] < 0.8 or _YES_OR_NO.match(remark.text)
    is_request = remark.text.rstrip().endswith("?") or likely.chances[Intent.WITHDRAW] > _PLAINLY_A_REQUEST
    may_answer_legal = is_reply and not is_request and (is_own or (remark.direct and not here))
    if may_answer_legal and questions.take_as_answer(asker, remark, here):
        return None
    meanings = choosing.meanings(remark, likely, is_own, in_intake)
    if meanings and (remark.has_files or _means_the_link(remark, meanings)):
        meanings = [Intent.FILE]
    if not meanings or not _is_first_hearing(asker, remark):
        return None
    asker.require_no_outsiders()
    in_legal = conversation == front.legal.conversation and front.audience(remark.place) is Audience.MEMBERS
    in_ours = in_intake or remark.direct or in_legal
    is_posted = in_ours and not (len(meanings) == 1 and meanings[0] in PERSONAL)
    talk = Talk(asker, remark.text, here, conversation if is_posted and not remark.direct else "")
    try:
        answer = ANSWERS[meanings[0]](talk) if len(meanings) == 1 else replies.did_you_mean(meanings, remark.text)
    except Refusal as refusal:
        answer = say(str(refusal))
    _note(talk, remark, meanings, answer if is_posted else None)
    return None if is_posted else answer


def _is_first_hearing(asker: Asker, remark: Remark) -> bool:
    """Whether this message is new to us. A platform may deliver the same message twice."""
    with asker.desk.store.write() as tx:
        return inbound.note_heard(tx, remark.key)


def _means_the_link(remark: Remark, meanings: list[Intent]) -> bool:
    """Whether a message such as "can I sign this?" is about the link in it, and not about an NDA that we have."""
    is_about_a_document = not {Intent.SIGN, Intent.FILE, Intent.LAWYER}.isdisjoint(meanings)
    return is_about_a_document and bool(LINK.search(remark.text)) and not CASE_REF.search(remark.text)


def _note(talk: Talk, remark: Remark, meanings: list[Intent], answer: Message | None) -> None:
    """Log the kind of request, without its words, and queue the answer."""
    case = None
    if not {Intent.STATUS, Intent.SIGN, Intent.ALLOWS}.isdisjoint(meanings):
        with suppress(Refusal):
            case = talk.cases()[0]
    place = Place(remark.place.conversation) if remark.direct and remark.starts_thread else remark.place
    with talk.desk.write(talk.asker.actor.person) as tx:
        tx.log("message.answered", case and lookup.by_id(tx.db, case.id), asked=meanings)
        if answer:
            outbox.reply(tx, remark.platform, place, answer)


def meant(asker: Asker) -> Message:
    """A click on one of the buttons that were offered for an unclear message."""
    asker.require_no_outsiders()
    intent, _, text = asker.request.value.partition(" ")
    place = asker.request.place
    here = cases_at(asker.desk, asker.request.platform, place) if place and place.thread else []
    return ANSWERS[Intent(intent)](Talk(asker, text, here))
