"""Commands on the register: list NDAs, export the spreadsheet, and fetch an NDA's file."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from rapidfuzz import fuzz, process, utils

from bot.desk import outbox
from bot.desk.messages import Message, clip, say
from bot.desk.requests.asker import Asker
from bot.desk.views import register as views
from bot.desk.views import words
from governance.cases import listing, lookup
from governance.cases.listing import Wanted
from governance.policy import playbook_history
from governance.policy.permissions import Refusal, require_approver
from governance.record.tables import State
from pipeline.text.words import word_set

# The words for each status, the longer phrases first.
_STATUSES = {
    r"(?:awaiting|waiting for) signatures?|unsigned|approved": State.APPROVED,
    r"with the counterparty|changes": State.CHANGES,
    r"with legal|open|pending|waiting": State.OPEN,
    r"signed|executed": State.SIGNED,
    r"rejected": State.REJECTED,
    r"withdrawn": State.WITHDRAWN,
}
_ENDING = r"(?:expir(?:e|es|ing|y)|run(?:ning)? out|ending)"
_WITHIN = re.compile(r"\b(?:(?P<count>\d{1,4}) ?|(?:this|next) (?!\d))(?P<unit>day|week|month|quarter|year)?s?\b")
_FILLER = word_set(
    """a about all an and any are agreement agreements by can clause clauses companies contain contains could do does
    every finding for give got has have how in include includes is it list many me nda ndas of one ones our please
    provision register s show soon still that the there to us we were what which who will with within whole next"""
)
_SOON = relativedelta(days=90)


def list_ndas(asker: Asker) -> Message:
    require_approver(asker.actor, "list NDAs")
    asker.require_no_outsiders()
    typed, _, page = re.sub(r"[?.!,]", "", asker.request.value.lower()).partition("page ")
    number, today = max(int(page) if re.fullmatch(r"[0-9]{1,5}", page) else 1, 1), asker.desk.store.today
    with asker.desk.store.read() as db:
        wanted, title = _wanted(typed, playbook_history.rule_titles(db), today, asker.front.command_prefix)
        cases, total = listing.page(db, wanted, (number - 1) * views.PAGE, views.PAGE)
    more = f"{asker.front.command_prefix}list {clip(typed, 100)} page {number + 1}"
    return views.listed(title, cases, total, today, more if total > number * views.PAGE else "")


def _wanted(typed: str, titles: dict[str, str], today: date, prefix: str) -> tuple[Wanted, str]:
    """The filter that was typed, and its description. Words that are no status or date must name a finding."""

    def take(pattern: str) -> bool:
        nonlocal typed
        typed, times = re.subn(rf"\b(?:{pattern})\b", " ", typed)
        return bool(times)

    states = tuple(state for pattern, state in _STATUSES.items() if take(pattern))
    said = [" or ".join(words.STATES[state] for state in states)]
    ends_from = ends_before = None
    if take("expired|lapsed"):
        states, ends_before, said = (State.SIGNED,), today, ["expired"]
    elif take("active|in force|current|valid"):
        states, ends_from, said = (State.SIGNED,), today, ["in force"]
    elif take(_ENDING):
        last, typed = _last_day(_WITHIN.search(typed), today), _WITHIN.sub(" ", typed)
        states, ends_from, ends_before = (State.SIGNED,), today, last + timedelta(days=1)
        said = [f"expiring by {words.day(last)}"]
    rule, typed = "", typed.replace("foreign", "non us")
    if rest := " ".join(word for word in re.findall(r"[^\W_]+", typed) if word not in _FILLER):
        names = {name: rule for rule, title in titles.items() for name in (rule.replace("_", " "), title)}
        match = process.extractOne(
            rest, list(names), scorer=_likeness, processor=utils.default_process, score_cutoff=75
        )
        if match is None:
            raise Refusal(
                f"I know no finding or status called “{clip(rest, 60)}”. {prefix}playbook lists the findings."
            )
        rule = names[match[0]]
        said.append(f"with the finding “{titles[rule]}”")
    return Wanted(rule, states, ends_from, ends_before), ", ".join(filter(None, said))


def _likeness(typed: str, name: str, **_: object) -> float:
    """Score a finding's name against what was typed. A part such as "indemn" matches, but a whole name wins."""
    typed, name = typed.replace(" ", ""), name.replace(" ", "")
    return 0.8 * fuzz.partial_ratio(typed, name) + 0.2 * fuzz.ratio(typed, name)


def _last_day(within: re.Match[str] | None, today: date) -> date:
    if within is None:
        return today + _SOON
    count, unit = int(within["count"] or 1), within["unit"] or "day"
    if count > 2000 and not within["unit"]:
        return date(min(count, 9000), 12, 31)
    if unit in ("day", "week"):
        return today + timedelta(days=count * (7 if unit == "week" else 1))
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    if within["count"]:
        return today + relativedelta(months=min(count * months, 1200))
    return today + relativedelta(months=-today.month % months + months * within[0].startswith("next"), day=31)


def export(asker: Asker) -> Message:
    require_approver(asker.actor, "export the register")
    asked = asker.request.value.lower().split()
    kind, with_private = "csv" if "csv" in asked else "xlsx", "private" in asked
    with asker.desk.write(asker.actor.person) as tx:
        asker.desk.jobs.enqueue(tx, "export", tx.by, tx.by, kind, int(with_private), tx.now.isoformat())
    private = "It holds the private cases in full." if with_private else "Private cases show only their number."
    return say(f"I am sending you the register in a direct message. {private}")


def send_file(asker: Asker) -> Message:
    """Send the asker the signed copy, or else the current version."""
    seen = asker.case()
    if asker.actor.person not in (seen.submitter, seen.signer):
        asker.require_no_guest()
    with asker.desk.write(asker.actor.person) as tx:
        case = tx.fresh(seen)
        signed = [each for each in lookup.versions_of(tx.db, case) if each.role == "signed"]
        version = signed[-1] if signed and case.state == State.SIGNED else lookup.version_of(tx.db, case)
        if version.file_id is None:
            raise Refusal("I no longer have that file.")
        tx.log("file.fetched", case, position=version.position)
        outbox.hand(tx, case, asker.actor.person, version.file_id, f"{case.ref}: {words.status(case, tx.today)}")
    return say("I am sending you the file in a direct message.")
