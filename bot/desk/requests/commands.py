"""Every command: its name, what it does, and how help describes it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from bot.desk.conversation.intents import CASE_REF, is_known
from bot.desk.messages import Line, Message, block, bold, clip, code, line, message, say
from bot.desk.requests import controls, deciding, looking, playbook, register, submitting, templates
from bot.desk.requests.asker import Asker
from bot.desk.views import standing

Whom = Literal["anyone", "staff", "legal", "admins"]
# In a message a command needs no prefix, but people will type one.
_PREFIX = re.compile(r"\s*(?:@firstread\b[,:]?|/nda\b|/)", re.IGNORECASE)
_A_CASE = r"(?:nda-?)?\d+\b.*"
_A_NAME = r"(?!(?:out|me|for|if|whether|an?|our|the .* nda)\b)[^?]{0,100}"


class Command(NamedTuple):
    run: Callable[[Asker], Message]
    arguments: str
    summary: str
    for_whom: Whom = "anyone"
    # What may follow its name in a message. With any other words, the message is a sentence.
    takes: str = ""


def _on_case(act: Callable[[Asker], None], done: str) -> Callable[[Asker], Message]:
    """Turn a button's action into a command. It acts on the current version, and any further words are the reason."""

    def run(asker: Asker) -> Message:
        ref, _, reason = asker.request.value.partition(" ")
        act(replace(asker, request=replace(asker.request, value=ref, answers={"reason": reason})))
        return say(done)

    return run


def command_in(text: str) -> str | None:
    """The command in a message to the bot. None for a sentence, even one that starts with a command's name."""
    prefix = _PREFIX.match(text)
    words = " ".join(text[prefix.end() if prefix else 0 :].split())
    name, _, rest = words.lower().partition(" ")
    if (bare := name.rstrip(".,:!")) == "pause":
        return f"pause {words.partition(' ')[2]}"
    if known := COMMANDS.get(bare):
        return f"{bare} {words.partition(' ')[2]}" if re.fullmatch(known.takes, rest) else None
    is_slip = len(rest.split()) < 3 and not is_known(name) and any(OSA.distance(name, each) == 1 for each in COMMANDS)
    return words if is_slip or not words or (prefix and "/" in prefix[0]) else None


def help_message(asker: Asker) -> Message:
    def listed(*for_whom: Whom) -> list[Line]:
        return [
            line(code(f"{asker.front.command_prefix}{name} {command.arguments}".strip()), f" · {command.summary}")
            for name, command in COMMANDS.items()
            if command.for_whom in for_whom and may[command.for_whom]
        ]

    actor, typed = asker.actor, asker.request.action
    may = {
        "anyone": True,
        "staff": not asker.desk.is_guest(actor.person),
        "legal": actor.approver,
        "admins": actor.admin,
    }
    for_legal = listed("legal", "admins")
    return message(
        block(line(f"I have no command called “{clip(typed, 40)}”.")) if typed and typed not in COMMANDS else None,
        block(
            line(bold("Post an NDA in the intake channel, and I give it a first read.")),
            line("For a deal that must stay quiet, send it to me directly. Later versions go in the same thread."),
            line("You can also just ask: “any update?”, “can I sign this?” or “do we have an NDA with Acme?”"),
        ),
        block(*listed("anyone", "staff")),
        block(line(bold("For approvers" if actor.approver else "For admins")), *for_legal) if for_legal else None,
    )


def _status(asker: Asker) -> Message:
    if not CASE_REF.fullmatch(asker.request.value):
        return controls.status(asker)
    asker.require_no_outsiders()
    return standing.of_cases(asker.desk, [asker.case()])


COMMANDS = {
    "pause": Command(controls.pause, "[reason]", "stop all reading at once, and announce it", "legal"),
    "resume": Command(controls.resume, "", "start again, and read what is still undecided", "legal"),
    "find": Command(looking.find, "NAME", "do we already have an NDA with them?", takes=_A_NAME),
    "queue": Command(looking.queue, "[page]", "list your NDAs; approvers see what is waiting", takes=r"\d*"),
    "template": Command(
        templates.template, "[NAME]", "get our own NDA", takes=rf"{_A_NAME}|(?:add|remove|approve|revoke) .*"
    ),
    "lawyer": Command(
        _on_case(submitting.ask_for_lawyer, "A lawyer will look at it."),
        "NDA-1",
        "ask for a lawyer anyway",
        takes=_A_CASE,
    ),
    "withdraw": Command(_on_case(submitting.withdraw, "Withdrawn."), "NDA-1", "withdraw your NDA", takes=_A_CASE),
    "playbook": Command(playbook.show, "[RULE|add]", "see the rules that I check", "staff", ".*"),
    "stats": Command(looking.figures, "[days]", "volume, speed and agreement with Legal", "staff", ".*"),
    "status": Command(_status, "[NDA-1]", "am I running, or where does a case stand?", takes=r"(?:nda-\d+)?"),
    "help": Command(help_message, "", "this list"),
    "autonomy": Command(controls.set_autonomy, "[0|1|2]", "see or set what I may approve alone", "legal", ".*"),
    "claim": Command(_on_case(deciding.claim, "You have claimed it."), "NDA-1", "claim a case", "legal", ".*"),
    "reopen": Command(_on_case(deciding.reopen, "Reopened."), "NDA-1 REASON", "undo a decision", "legal", ".*"),
    "list": Command(register.list_ndas, "[FINDING] [STATUS] [expiring DAYS]", "list matching NDAs", "legal", ".*"),
    "export": Command(register.export, "[csv] [private]", "get all NDAs as a spreadsheet", "legal", ".*"),
    "audit": Command(looking.case_story, "NDA-1", "see who did what, and when", "legal", rf"(?:{_A_CASE})?"),
    "purge": Command(controls.purge, "NDA-1", "remove a case's files and text", "admins", ".*"),
    "retention": Command(controls.set_retention, "[DAYS|off]", "purge closed cases by age", "admins", ".*"),
}
