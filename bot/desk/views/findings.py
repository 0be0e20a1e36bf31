"""A review's facts, findings and changes, as a verdict and a card both show them."""

from collections import Counter
from itertools import groupby

from bot.desk.messages import Block, Line, Message, block, bold, clip, line, message, struck
from bot.desk.views.confirmation import place
from bot.desk.views.marking import quoted
from bot.desk.views.snapshot import Snapshot
from bot.desk.views.words import button, count, dotted, label, register_entry
from governance.cases.feedback import Precedent
from governance.record.tables import State
from schemas.comparison import AskOutcome, Change, Comparison
from schemas.findings import UNVERIFIED, Finding
from schemas.handoffs import Clause
from schemas.review import Review, TermLine

PAGE = 6
_CHANGES_SHOWN = 4
_ASKS_SHOWN = 7
_NAMED = 7
_TERMS_A_BLOCK = 4
_CLAUSE_PAGE_CHARACTERS = 6000
_NOT_TYPES = ("risky", "both_sides", "one_sided")
# The sender can take these rules' next steps without asking the counterparty for a change.
_FOR_THE_SENDER = ("outside_terms", "not_our_agreement")
_SETTLED = {
    "dropped": "✓ Legal accepted this in an earlier version, and the wording has not changed.",
    "position": "✓ This wording is one that Legal accepts.",
}
_TYPES = {
    "excl_public": "the exception for public information",
    "excl_prior": "the exception for what was already known",
    "excl_third": "the exception for other sources",
    "excl_indep": "the exception for independent work",
    "compelled": "the exception for court orders",
    "law": "the governing law",
    "forum": "the courts",
    "term_duty": "how long it lasts",
    "term_carve": "a longer duty for some information",
}


def about(view: Snapshot) -> list[Line]:
    """The parties, law and term, and what is already on file for this counterparty or template."""
    review = view.review
    lines = [_facts(review, view.version.name)] if review and not review.unread else [line(clip(view.version.name, 80))]
    if review and review.reason and all(review.reason != finding.explanation for finding in review.findings):
        lines.append(line(clip(review.reason, 400)))
    if review and review.facts.payment_terms and not review.term_sheet:
        lines.append(line(bold("Payment:"), f" “{clip(review.facts.payment_terms[0].quote, 200)}”"))
    if review and review.route == "standard":
        lines.append(line("I found nothing that breaks Legal's rules for NDAs."))
    if review and review.form:
        differences = len(review.form.changes)
        how = f"with {count(differences, 'change')} to its words" if differences else "with only its blanks filled"
        lines.append(line("📄 This is our template ", bold(clip(review.form.template, 60)), f", {how}."))
    lines += [register_entry(other, "📚 Already on file: ", today=view.today) for other in view.same_counterparty]
    return lines


def _facts(review: Review, name: str) -> Line:
    return dotted(*(clip(phrase, 180) for phrase in review.summary()), clip(name, 80))


def top_findings(view: Snapshot, shown: int, for_legal: bool) -> list[Block]:
    """The worst findings, numbered as in the marked-up copy. If not all fit, each rule is shown only once."""
    findings = view.review.firm_findings() if view.review else []
    runs = [list(run) for _, run in groupby(findings, key=lambda finding: finding.title)]
    blocks, taken = [], 0
    for run in runs[:shown] if len(findings) > shown else [[finding] for finding in findings]:
        numbers = f"{taken + 1}–{taken + len(run)}" if len(run) > 1 else f"{taken + 1}"
        blocks.append(_finding(view, numbers, run[0], for_legal, 450 if for_legal else 300))
        taken += len(run)
    rest = Counter(finding.title for finding in findings[taken:])
    titles = ", ".join(title + (f" ({times})" if times > 1 else "") for title, times in list(rest.items())[:_NAMED])
    others = " and others" if len(rest) > _NAMED else ""
    more = line(bold(f"And {rest.total()} more:"), f" {clip(titles, 600)}{others}") if rest else None
    together = view.review.combinations[:2] if view.review else []
    worse = (line(bold("Worse together:"), " " + clip(each.explanation, 250)) for each in together)
    doubtful = view.review and view.review.doubtful_count()
    return [
        *_term_sheet(view),
        *blocks,
        block(more, line(f"{doubtful}. See the marked-up copy.") if doubtful else None, *worse),
    ]


def _term_sheet(view: Snapshot) -> list[Block]:
    sheet = view.review.term_sheet if view.review else []
    lines = [_term_line(each) for each in sheet if each.value or each.quotes]
    if missing := [each.title.lower() for each in sheet if not each.value and not each.quotes]:
        lines.append(line(bold("Not found:"), " " + ", ".join(missing)))
    return [block(*lines[at : at + _TERMS_A_BLOCK]) for at in range(0, len(lines), _TERMS_A_BLOCK)]


def _term_line(term: TermLine) -> Line:
    # A cap's amount comes at the end of a long sentence.
    limit = 400 if term.id == "cap" else 110 if term.value else 200
    quote = next((f"“{clip(each.quote, limit)}”" for each in term.quotes), None)
    section = next((f"(§{clip(each.section, 20)})" for each in term.quotes[:1] if each.section), None)
    value = term.value and clip(term.value, 160).removesuffix(".") + "." * bool(quote)
    return line(bold(f"{term.title}:"), *(f" {part}" for part in (value, quote, section) if part))


def findings_page(view: Snapshot, page: int, for_legal: bool) -> Message:
    findings = list(enumerate(view.review.firm_findings() if view.review else [], 1))
    shown = findings[page * PAGE : (page + 1) * PAGE]
    more = len(findings) > (page + 1) * PAGE
    return message(
        block(dotted(bold(label(view.case, view.version)), count(len(findings), "finding"))),
        *(_finding(view, str(number), finding, for_legal, 900) for number, finding in shown),
        block(buttons=[button("More findings", "findings", view.case, view.version, page + 1)] * more),
    )


def _finding(view: Snapshot, number: str, finding: Finding, for_legal: bool, quote_limit: int) -> Block:
    where = clip(finding.where, 60)
    ask = finding.ask if for_legal else _ask_for_sender(view, finding)
    hard = "🔴 " if for_legal and finding.severity == "hard" else ""
    return block(
        line(hard, bold(f"{number}. {clip(finding.title, 80)}"), f" ({where})" if where else ""),
        quoted(finding.quote, finding.words, quote_limit) if finding.quote else None,
        line(f"{clip(finding.explanation, 400)} {clip(ask, 200)}".rstrip()),
        line(_SETTLED[finding.settled]) if finding.settled in _SETTLED else None,
        None if finding.verified else line(UNVERIFIED),
        *(_for_legal(view, finding) if for_legal else []),
    )


def _ask_for_sender(view: Snapshot, finding: Finding) -> str:
    """A fix that only Legal may send is worded as Legal's step. Once Legal has decided, its decision replaces it."""
    if view.case.state != State.OPEN or view.superseded or not finding.ask:
        return ""
    if view.may_take_redline or finding.rule in _FOR_THE_SENDER:
        return finding.ask
    verb, _, rest = finding.ask.partition(" ")
    return f"Legal may {verb.lower()} {rest}" if verb in ("Ask", "Offer", "Check") else f"For Legal: {finding.ask}"


def _for_legal(view: Snapshot, finding: Finding) -> list[Line | None]:
    precedent = view.precedents.get(finding.rule)
    wrong = any(flag.rule == finding.rule and flag.feedback == "wrong" for flag in view.flags)
    return [
        *_our_wording(finding),
        line("An AI model disputes this: ", clip(finding.dispute, 200)) if finding.dispute else None,
        line("Precedent: ", _precedent(precedent)) if precedent and precedent.times and not finding.settled else None,
        line("✗ Legal marked this finding wrong.") if wrong else None,
    ]


def _our_wording(finding: Finding) -> list[Line | None]:
    fallback, positions = clip(finding.fallback, 220), finding.positions
    if positions is None or finding.settled == "dropped":
        return [line("Fallback: ", fallback) if fallback else None]
    if positions.to_offer is None:
        return [line(f"They have refused all {count(positions.count, 'position')}. The next step is your call.")]
    return [
        line(f"It meets our position {positions.met} of {positions.count}.") if positions.met else None,
        line(f"Position {positions.to_offer} of {positions.count}: ", fallback) if fallback else None,
    ]


def _precedent(precedent: Precedent) -> str:
    if precedent.times == 1:
        return "accepted last time" if precedent.accepted else "not accepted last time"
    return f"accepted {precedent.accepted} of the last {precedent.times} times"


def what_changed(comparison: Comparison | None) -> list[Block]:
    """How this version differs from the last. Changes that were not tracked come first."""
    if comparison is None:
        return []
    untracked = comparison.untracked
    tracked = [change for change in comparison.substantive if change not in untracked and not change.ask]
    open_first = sorted(comparison.asks, key=lambda ask: not ask.is_open)
    outcomes = [each for ask in open_first[:_ASKS_SHOWN] for each in _outcome(ask)]
    outcomes += [line(f"And {len(open_first) - _ASKS_SHOWN} more.")] * (len(open_first) > _ASKS_SHOWN)
    unchanged = not (comparison.substantive or comparison.doubts or comparison.comments)
    return [
        _changes(f"⚠️ {count(len(untracked), 'change')} not tracked in the file", untracked),
        block(line(bold("What we asked for")), *outcomes) if outcomes else Block(),
        _changes(count(len(tracked), "other change"), tracked),
        block(*(line("Their comment: ", clip(comment, 200)) for comment in comparison.comments[:3])),
        block(*(line("Not compared: ", clip(doubt, 200)) for doubt in comparison.doubts[:2])),
        block(line("Nothing else changed." if outcomes else "The words are unchanged.")) if unchanged else Block(),
    ]


def _outcome(ask: AskOutcome) -> list[Line]:
    theirs = [line(clip(ask.wording, 200), quoted=True)] if ask.outcome == "reworded" and ask.wording else []
    return [line("✗ " if ask.is_open else "✓ ", clip(ask.in_words(), 160)), *theirs]


def has_more_changes(comparison: Comparison | None) -> bool:
    return comparison is not None and len(comparison.substantive) > _CHANGES_SHOWN


def changes_page(view: Snapshot, page: int) -> Message:
    changes = sorted(
        view.comparison.substantive if view.comparison else [], key=lambda change: change.tracked is not False
    )
    more = len(changes) > (page + 1) * PAGE
    return message(
        block(dotted(bold(label(view.case, view.version)), count(len(changes), "change"))),
        *(
            block(line("Not tracked:") if change.tracked is False else None, *_change(change, 700))
            for change in changes[page * PAGE : (page + 1) * PAGE]
        ),
        block(buttons=[button("More changes", "differences", view.case, view.version, page + 1)] * more),
    )


def _changes(heading: str, changes: list[Change]) -> Block:
    shown = [each for change in changes[:_CHANGES_SHOWN] for each in _change(change, 160)]
    return block(line(bold(heading)), *shown) if changes else Block()


def _change(change: Change, limit: int) -> list[Line]:
    where = place(change.section, change.page)
    # No space comes between the changed words and a bracket or a full stop that touches them.
    gap_before = " " * (change.leading[-1:].isspace() or not change.after)
    gap_after = " " * (not change.trailing.startswith(tuple(".,;:)")))
    words = line(
        f"{where}: " if where else "",
        f"…{clip(change.leading, 80)}{gap_before}" if change.leading.strip() else "",
        struck(clip(change.before, limit)) if change.before.strip() else "",
        " " if change.before.strip() and change.after.strip() else "",
        bold(clip(change.after, limit)) if change.after.strip() else "",
        f"{gap_after}{clip(change.trailing, 80)}…" if change.trailing.strip() else "",
        quoted=True,
    )
    return [words, line(clip(change.view, 150))] if change.view else [words]


def clause_by_clause(review: Review) -> list[Message]:
    """For a spot check: every clause, with what it was read as."""
    clauses = review.handoffs.clause_map.clauses if review.handoffs.clause_map else []
    pages: list[list[Block]] = [[]]
    used = 0
    for clause in (clause for clause in clauses if not clause.is_heading):
        if used + len(clause.text) > _CLAUSE_PAGE_CHARACTERS or len(pages[-1]) == 25:
            pages.append([])
            used = 0
        pages[-1].append(_clause(clause))
        used += len(clause.text)
    return [
        message(block(line(bold(f"Clause by clause, part {number} of {len(pages)}"))), *blocks)
        for number, blocks in enumerate(pages, 1)
    ]


def _clause(clause: Clause) -> Block:
    types = {name: chance for name, chance in clause.types.items() if chance >= 0.5 and name not in _NOT_TYPES}
    likeliest = max(types, key=types.__getitem__, default="ordinary wording")
    read_as = f"Read as: {_TYPES.get(likeliest, clip(likeliest, 60).replace('_', ' '))}"
    return block(line(clip(clause.text, 2500), quoted=True), dotted(place(clause.section, None), read_as, "no finding"))
