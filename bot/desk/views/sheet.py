"""The register as rows of a sheet."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache

from bot.desk.messages import AN_APP
from bot.desk.views import words
from governance.cases import listing
from governance.policy import playbook_history
from governance.record import people
from governance.record.store import BOT, Store
from pipeline.outputs.sheets import Cell

HEADING = [
    "NDA", "Status", "Private", "Counterparty", "Parties", "Kind", "Purpose", "Law", "Information covered", "Term",
    "Disclosures end", "Duty ends", "Findings", "Sent in by", "Received", "Approved by", "Approved",
    "Signed copy filed", "Thread",
]  # fmt: skip


def rows(store: Store, ask_name: Callable[[str], str], with_private: bool) -> Iterator[list[Cell]]:
    """The heading and a row for each NDA. Sheets get passed on, so by default a private case shows only its number."""

    @cache
    def name(person: str) -> str:
        if person.partition(":")[2] == AN_APP:
            return "an app or email"
        return person if ":" not in person else known.get(person) or ask_name(person) or person

    def day(moment: datetime) -> Cell:
        return moment.astimezone(store.calendar.zone).date()

    yield list(HEADING)
    with store.read() as db:
        known, titles, today = people.names(db), playbook_history.rule_titles(db), store.today
        withheld: list[list[Cell]] = []
        for case, approval, signing in listing.everything(db):
            status = words.status(case, today)
            if case.private and not with_private:
                withheld.append([case.ref, "", "yes", *[""] * (len(HEADING) - 3)])
                continue
            yield [
                case.ref,
                f"{status}, purged" if case.purged else status,
                "yes" if case.private else "no",
                case.counterparty,
                case.parties,
                case.kind,
                case.purpose or case.stated_purpose,
                case.law,
                case.covers,
                case.term,
                case.expires_on,
                "never" if case.binds_for_ever else case.binds_until,
                "; ".join(titles.get(rule, rule) for rule in case.findings.split()),
                name(case.submitter),
                day(case.created_at),
                name(BOT if approval.outcome == "cleared" else approval.by) if approval else None,
                day(approval.at) if approval else None,
                day(signing.at) if signing else None,
                "" if case.private else case.link,
            ]
        # Private cases go last, since their place among the others would show when they were opened.
        yield from sorted(withheld)
