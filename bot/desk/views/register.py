"""What the register says of an NDA, in full or as one of a list."""

from datetime import date

from bot.desk.desk import Desk
from bot.desk.messages import Block, Line, Message, block, bold, clip, code, line, message
from bot.desk.views import words
from bot.desk.views.words import button, dotted
from governance.cases import lookup
from governance.policy.autonomy import is_shadowed
from governance.record.tables import Case, State

_IN_FULL, _MOST_FOUND = 3, 15
PAGE = 20


def found(desk: Desk, cases: list[Case], reader: str = "", for_legal: bool = False) -> Message:
    """The NDAs that a search found. `reader` is set when only one person will read the answer."""
    today = desk.store.today

    def entry(case: Case) -> Line:
        return words.register_entry(case, linked=not case.private or case.submitter == reader, today=today)

    def in_full(case: Case) -> Block:
        with desk.store.read() as db:
            version = lookup.version_of(db, case)
            is_hidden = not for_legal and case.state not in (State.APPROVED, State.SIGNED) and is_shadowed(db, version)
        file = [button("Send me the file", "file", case, version)] if version.file_id else []
        return block(entry(case), *([] if is_hidden or case.purged else key_terms(case, today)), buttons=file)

    return message(
        block(line(bold(f"{words.count(len(cases), 'NDA')} found"), ", closest match first" * (len(cases) > _IN_FULL))),
        *map(in_full, cases[:_IN_FULL]),
        block(*map(entry, cases[_IN_FULL:_MOST_FOUND])),
    )


def key_terms(case: Case, today: date) -> list[Line | None]:
    purpose = case.purpose or case.stated_purpose
    return [
        line(bold("Parties:"), f" {clip(case.parties, 250)}") if case.parties else None,
        line(bold("Purpose:"), f" {clip(purpose, 250)}") if purpose else None,
        dotted(
            [bold("Law:"), f" {clip(case.law, 80) or 'none found'}"],
            [bold("Information covered:"), f" {case.covers}"] if case.covers else None,
        )
        if case.findings
        else None,
        dotted(_end("Disclosures end", case.expires_on, today), _duty(case, today))
        if case.state == State.SIGNED
        else None,
    ]


def _end(what: str, day: date | None, today: date) -> str:
    if day is None:
        return f"{what} on a date that I could not find"
    return f"{what.removesuffix('s') + 'ed' if day < today else what} on {words.day(day)}"


def _duty(case: Case, today: date) -> str:
    return (
        "the duty of secrecy never ends"
        if case.binds_for_ever
        else _end("the duty of secrecy ends", case.binds_until, today)
    )


def listed(title: str, cases: list[Case], total: int, today: date, more: str) -> Message:
    """`more` is the command for the next page, if there is one."""
    return message(
        block(line(bold(f"{words.count(total, 'NDA')}"), f" {title}".rstrip())),
        block(*(words.register_entry(case, linked=not case.private, today=today) for case in cases)),
        block(line("For more: ", code(more)) if more else None, small=True),
    )
