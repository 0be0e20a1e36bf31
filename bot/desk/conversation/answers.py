"""The answer to each kind of typed request. Answers report the record, and never give permission themselves."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.desk.conversation import clauses
from bot.desk.conversation.details import company_in, deadline_in, purpose_in
from bot.desk.conversation.intents import CASE_REF, Intent
from bot.desk.conversation.talk import Talk
from bot.desk.messages import Message, block, clip, line, message, say
from bot.desk.requests import commands, looking, own_paper, register
from bot.desk.requests.asker import Asker
from bot.desk.views import register as register_view
from bot.desk.views import replies, standing, words
from governance.cases import deadlines, lookup
from governance.policy.autonomy import is_shadowed
from governance.policy.kill_switch import is_paused
from governance.policy.permissions import require_submitter
from governance.record.tables import Case, State, Version

_A_SHEET = re.compile(r"(?i)export|spreadsheet|excel|csv|xlsx|report")
_WORTH_KNOWING = (State.OPEN, State.CHANGES, State.APPROVED, State.SIGNED)
_UNDECIDED = (State.READING, State.OPEN)


def _status(talk: Talk) -> Message:
    return standing.of_cases(talk.desk, talk.cases(), talk.text)


def _allows(talk: Talk) -> Message:
    case, version = _one(talk)
    with talk.desk.store.read() as db:
        paused, hidden = is_paused(db), is_shadowed(db, version) and (talk.channel or not talk.asker.actor.approver)
        review = None if paused or hidden else lookup.review_of(db, version)
    clause_map = review.handoffs.clause_map if review else None
    found = clauses.bearing_on(talk.text, clause_map.clauses) if clause_map else []
    return replies.quotes(case, version, review, found, talk.text, talk.today, paused)


def _lookup(talk: Talk) -> Message:
    name = "" if CASE_REF.search(talk.text) else company_in(talk.text)
    if not (name or talk.here or CASE_REF.search(talk.text)):
        return say("Which company do you mean? Ask again with its name.")
    cases = talk.with_company(name) if name else talk.cases()
    if not cases:
        return say(f"I found no NDA with “{clip(name, 60)}” among those that I can show here.")
    return register_view.found(talk.desk, cases, for_legal=talk.asker.actor.approver and not talk.channel)


def _list(talk: Talk) -> Message:
    if not talk.asker.actor.approver:
        return looking.queue(_as_command(talk, "queue", ""))
    if _A_SHEET.search(talk.text):
        return register.export(_as_command(talk, "export", "csv" * ("csv" in talk.text.lower())))
    return register.list_ndas(_as_command(talk, "list", talk.text))


def _withdraw(talk: Talk) -> Message:
    cases = talk.cases()
    require_submitter(talk.asker.actor, cases[0], "withdraw it")
    live = [case for case in cases if case.state not in (State.SIGNED, State.REJECTED, State.WITHDRAWN)]
    with talk.desk.store.read() as db:
        offers = [replies.offer_to_withdraw(case, lookup.version_of(db, case)) for case in live]
    return message(*offers) if offers else say(f"{cases[0].ref} is {words.status(cases[0])}, so it can't be withdrawn.")


def _paper(talk: Talk) -> Message:
    purpose = purpose_in(talk.text)
    company = company_in(talk.text.replace(purpose, "") if purpose else talk.text)
    known = [case for case in talk.with_company(company) if case.state in _WORTH_KNOWING] if company else []
    on_file = block(*(words.register_entry(case, "📚 Already on file: ", False, talk.today) for case in known[:3]))
    return own_paper.offer(talk.asker, company, purpose, [on_file])


def _lawyer(talk: Talk) -> Message:
    case, version = _one(talk)
    return message(
        block(
            line(f"I can send Legal your question about {replies.named(case)}, and bring you their answer."),
            buttons=[replies.ask_legal(case, version, talk.text)],
        )
    )


def _deadline(talk: Talk) -> Message:
    cases = [case for case in talk.cases() if case.state in _UNDECIDED and case.submitter == talk.asker.actor.person]
    if not cases:
        return _status(talk)
    if len(cases) == 1 and (deadline := deadline_in(talk.text, talk.today)):
        with talk.desk.write(talk.asker.actor.person) as tx:
            deadlines.set_deadline(tx, case := tx.fresh(cases[0]), deadline)
        return replies.deadline_noted(case, talk.desk.store.calendar)
    with talk.desk.store.read() as db:
        calendar = talk.desk.store.calendar
        return message(*(replies.offer_a_deadline(case, lookup.version_of(db, case), calendar) for case in cases))


def _file(talk: Talk) -> Message:
    return replies.send_the_file(talk.text, in_thread=bool(talk.here))


def _help(talk: Talk) -> Message:
    return commands.help_message(_as_command(talk, "help", ""))


def _one(talk: Talk) -> tuple[Case, Version]:
    case = talk.cases()[0]
    with talk.desk.store.read() as db:
        return case, lookup.version_of(db, case)


def _as_command(talk: Talk, name: str, words: str) -> Asker:
    return replace(talk.asker, request=replace(talk.asker.request, action=name, value=words))


ANSWERS: dict[Intent, Callable[[Talk], Message]] = {
    Intent.STATUS: _status,
    Intent.SIGN: _status,
    Intent.ALLOWS: _allows,
    Intent.LOOKUP: _lookup,
    Intent.LIST: _list,
    Intent.WITHDRAW: _withdraw,
    Intent.PAPER: _paper,
    Intent.LAWYER: _lawyer,
    Intent.DEADLINE: _deadline,
    Intent.FILE: _file,
    Intent.HELP: _help,
}
# The answers to these intents depend on who asks, so they are never posted in a channel.
PERSONAL = (Intent.HELP, Intent.LIST)
