"""From a review's findings to the points that we put to the counterparty."""

import re

from pipeline.embedded.nda.classify import read_closely
from pipeline.outputs.compare.edits import applied, merged
from pipeline.outputs.redline.additions import seems_to_be_there
from pipeline.outputs.redline.check import Checker
from pipeline.outputs.redline.details import PARTIES, PARTIES_DETAILS, THEIR_DETAILS, Us, name_blanks, our_details
from pipeline.outputs.redline.fix import NO_ASK, Fix, Point, is_legals_own
from pipeline.outputs.redline.fixes import fixes_for
from pipeline.outputs.redline.forms import BLANKS, one_way_option, other_blanks, tick_mutual
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.strike import is_sure
from pipeline.outputs.redline.term import fill_in_period
from pipeline.outputs.redline.tidy import tidied
from pipeline.outputs.redline.wording import says, wording_for
from pipeline.outputs.redline.worth_asking import favours_us, is_doubtful, is_only_a_question, worth_asking
from pipeline.terms.parties import has_blank_party
from pipeline.terms.periods import stated_periods
from schemas.findings import Finding
from schemas.handoffs import Clause
from schemas.playbook import Playbook
from schemas.redline import Ask, Edit
from schemas.review import Review

_HINT = 0.02
_LAW = ("non_us_jurisdiction", "missing_governing_law")
_ABOUT_THE_WHOLE = ("one_way", "perpetual_term", "long_term", "short_term", "inconsistent_terms", "unusual_clause")
_DISCUSS = "We would like to discuss this wording."
_IS_IT_MUTUAL = "Could you confirm that the duties of confidence bind both parties alike? We may share information too."
_BINDS_TO_TERMS = r"(?:comply|subject to|incorporat|bound by|governed by|consists of).*(?:terms|polic|code|guidelines)"
_NOBODY = Us()


def draft_asks(review: Review, playbook: Playbook, us: Us = _NOBODY) -> list[Ask]:
    """One ask for each point, worst first. Every edit has been accepted on trial, and the result reviewed."""
    if review.document is None or review.handoffs.clause_map is None:
        return []
    text, parties = review.document.body, review.handoffs.clause_map.parties
    # Only an NDA is edited: in another contract an indemnity or a cap is part of the bargain.
    is_nda = playbook.reads == "nda" and review.kind != "other" and review.document.language == "English"
    rules = {rule.id: rule for rule in playbook.rules if is_nda}
    clauses = [clause for clause in review.handoffs.clause_map.clauses if clause.end <= len(text)]
    checker = Checker(review, text, playbook, us.names or list(filter(None, [review.our_party])))
    details = our_details(Paper(text, clauses), us, bool(review.facts.mutual)) if is_nda else Fix([], "")
    for_a_blank_party = _for_a_blank_party(review, Paper(text, clauses), bool(details.edits))
    if details.edits and not review.our_party:
        review = checker.with_our_sides(review, details.edits)
    findings = [finding for finding in worth_asking(review) if (finding.end or 0) <= len(text)]
    findings = [part for finding in findings for part in _by_sentence(finding, clauses)]
    paper = Paper(text, _read_again(clauses, [finding.rule for finding in findings if finding.rule in rules]))
    if "perpetual_term" in rules and _loses_its_only_period(findings, paper):
        findings.append(playbook.rule("perpetual_term").finding())
    stays_one_way = any(each.rule == "one_way" and favours_us(each, review) for each in review.findings)
    tick = tick_mutual(paper) if "one_way" in rules and not stays_one_way else NO_ASK
    by_the_tick = [each for each in findings if tick.edits and _goes_with_one_way(each, paper)]
    groups = _grouped([each for each in findings if each not in by_the_tick], set(rules), paper)
    points = {key: Point(group, paper, playbook, parties) for key, group in groups.items()}
    choices = []
    for key, point in points.items():
        is_firm = not any(is_doubtful(finding, review) for finding in point.findings)
        self_serve = is_firm and all(rule in rules and rules[rule].self_serve for rule in point.rules)
        fixes = fixes_for(point) if point.first.rule in rules else _for_a_check(point, is_nda, for_a_blank_party)
        if all(is_only_a_question(finding, review) for finding in point.findings):
            fixes = [Fix([], _IS_IT_MUTUAL)] if key == "one_way" and not point.first.by_model else fixes[-1:]
        must_be_raised = point.first.severity == "hard" or (is_firm and point.words.cue)
        if must_be_raised and point.first.rule in rules and not fixes[-1].request:
            fixes[-1] = _question(point)
        choices.append([_ask(key, point, fix, self_serve) for fix in fixes])
    asks = _folded(_first_that_work(choices, points, checker))
    if tick.edits and findings:
        answered = [playbook.rule("one_way").finding(), *by_the_tick]
        asks.append(_ask("mutual_option", Point(answered, paper, playbook, parties), tick, False))
    if details.edits:
        blank = playbook.rule("open_blanks").finding(title="Our details")
        asks.append(_ask(PARTIES, Point([blank], paper, playbook, parties), details, True))
    edits = [edit for ask in tidied(asks, checker.paper) for edit in ask.edits if edit.start < edit.end]
    asks = [ask for ask in asks if ask.edits or not _is_moot(ask, edits)]
    open_blanks = [finding for finding in findings if finding.rule == "open_blanks"]
    if is_nda and open_blanks and any(ask.id != PARTIES for ask in asks):
        rest = other_blanks(paper, tidied(asks, checker.paper))
        asks += [_ask(BLANKS, Point(open_blanks, paper, playbook, parties), rest, False)] * bool(rest.request)
    return asks


def _loses_its_only_period(findings: list[Finding], paper: Paper) -> bool:
    """The period that was taken for the NDA's term belongs to a restriction, so without that it needs a term."""
    restrictions = [finding for finding in findings if wording_for(finding.rule).sweeping]
    struck = {paper.sentence(c) for c in paper.clauses if any(c.id in each.clause_ids for each in restrictions)}
    periods = {paper.sentence(period.clause) for period in stated_periods(paper.clauses)}
    return bool(periods) and periods <= struck and all(finding.rule != "perpetual_term" for finding in findings)


def _goes_with_one_way(finding: Finding, paper: Paper) -> bool:
    option = one_way_option(paper)
    return finding.rule == "one_way" or bool(option and finding.start and option.start <= finding.start < option.end)


def _question(point: Point) -> Fix:
    """For a finding that has to reach the counterparty, where we have no edit or wording to offer."""
    if point.words.cue:
        return Fix([], f"Could you confirm what this is meant to do? {point.words.reason}".strip())
    return Fix([], _DISCUSS if point.first.quote else "We would like to discuss what this agreement leaves out.")


def _by_sentence(finding: Finding, clauses: list[Clause]) -> list[Finding]:
    """A finding names the objectionable words of its first sentence only. Each of the others needs its own ask."""
    if not finding.words or wording_for(finding.rule).cue or finding.rule in (*_LAW, *_ABOUT_THE_WHOLE):
        return [finding]
    parts = [finding.model_copy(update={"clause_ids": finding.clause_ids[:1]})]
    for clause in (clause for clause in clauses if clause.id in finding.clause_ids[1:]):
        if meaning := clause.meaning:
            span = meaning.one_sided_words if meaning.one_sided > meaning.harm else meaning.harmful_words
            place = {"clause_ids": [clause.id], "words": clause.text[slice(*span)] or None}
            parts.append(finding.model_copy(update=clause.cited().model_dump() | place))
    return parts


def _grouped(findings: list[Finding], rules: set[str], paper: Paper) -> dict[str, list[Finding]]:
    """Missing exclusions share an ask, so that their list stays in order. So do the law and the courts."""
    groups: dict[str, list[Finding]] = {}
    for index, finding in enumerate(findings):
        key = finding.rule
        if key == "unusual_clause" and finding.section:
            key = next(
                (k for k, g in groups.items() if g[0].rule == key and _is_beside(g[0], finding)), f"{key}-{index}"
            )
        elif key not in rules or (key in groups and key not in (*_LAW, *_ABOUT_THE_WHOLE) and not wording_for(key).cue):
            key = f"{key}-{index}"
        elif wording_for(key).item and not (is_legals_own(finding) or seems_to_be_there(paper, key)):
            key = "exclusions"
        elif key in _LAW:
            key = next((other for other in _LAW if other in groups), key)
        groups.setdefault(key, []).append(finding)
    return groups


def _is_beside(one: Finding, other: Finding) -> bool:
    return re.split(r"[.(]", one.section or "")[0] == re.split(r"[.(]", other.section or "")[0]


def _read_again(clauses: list[Clause], rules: list[str]) -> list[Clause]:
    """A review is content with one sure clause for each rule. A redline has to find them all."""
    if not rules:
        return clauses
    mentions = "|".join(filter(None, (wording_for(rule).mentions for rule in rules)))
    return read_closely(clauses, lambda clause: clause.chance(*rules) > _HINT or bool(says(mentions, clause.text)))


def _for_a_check(point: Point, is_nda: bool, for_a_blank_party: str) -> list[Fix]:
    """For a finding about the file itself, or on a document that we don't edit."""
    finding, is_check = point.first, any(point.first.rule == check.id for check in point.playbook.checks)
    if finding.rule == "open_blanks" and is_nda:
        if (period := fill_in_period(point)).edits:
            return [period, Fix([], point.words.comment)]
        if (party := has_blank_party(point.paper.clauses)) and party.start == finding.start:
            return [Fix([], for_a_blank_party)]
    if finding.rule == "outside_terms" and not says(_BINDS_TO_TERMS, finding.quote or ""):
        return [NO_ASK]
    return [Fix([], (point.words.comment if is_check else "") or _DISCUSS * bool(finding.quote))]


def _for_a_blank_party(review: Review, paper: Paper, is_filled: bool) -> str:
    if not review.our_party and (review.facts.parties or len(name_blanks(paper)) == 1):
        # A form that names them and leaves a party blank is waiting for us.
        return ""
    return THEIR_DETAILS if review.our_party or is_filled else PARTIES_DETAILS


def _first_that_work(choices: list[list[Ask]], points: dict[str, Point], checker: Checker) -> list[Ask]:
    """Each ask that fails its check gives way to its next choice. The last is a comment, which can't fail."""
    agreed = [point.fallback for point in points.values() if is_legals_own(point.first)]
    struck = {key for key, point in points.items() if point.words.cue or point.first.rule not in _ABOUT_THE_WHOLE}
    while any(each[0].edits for each in choices):
        asks = [each[0] for each in choices]
        checked = checker.check(asks, agreed, struck)
        if not checked.failed:
            missed = {
                key: clause for key, clause in reversed(checked.missed) if _is_worth_a_comment(points[key], clause)
            }
            survives = {key for key, _ in checked.missed if points[key].words.cue}
            asks = [_in_part(ask) if ask.id in survives else ask for ask in asks]
            said = " ".join(ask.before for ask in asks if not ask.edits)
            asks += [_on_a_missed_sentence(points[key], c) for key, c in missed.items() if c.text not in said]
            is_clean = not (checked.missed or checked.has_new_doubt)
            return asks if is_clean else [ask.model_copy(update={"self_serve": False}) for ask in asks]
        choices = [each[1:] if each[0].id in checked.failed else each for each in choices]
    return [each[0] for each in choices]


def _in_part(ask: Ask) -> Ask:
    """Its rule still fires on a sentence that stays, so the note can't say that all of it has gone."""
    return ask.model_copy(update={"request": re.sub("^We have (?:removed|replaced) ", r"\g<0>part of ", ask.request)})


def _is_worth_a_comment(point: Point, clause: Clause) -> bool:
    """A sentence that was too doubtful to strike is too doubtful to raise."""
    if not point.words.cue:
        return point.first.rule in _LAW
    return is_sure(point.paper, clause, point.first.rule) and point.words.is_about(clause.text)


def _on_a_missed_sentence(point: Point, clause: Clause) -> Ask:
    start = point.paper.text.index(clause.text)
    request = point.proposal(f"We ask that {point.words.subject} be taken out here too.").request
    if not point.words.cue:
        request = "This still refers to another country's law or institutions. Could it be deleted or changed to match?"
    fix = Fix([], request, place=Span(start, start + len(clause.text)))
    return _ask(f"{point.first.rule}-at-{start}", point, fix, False)


def _folded(asks: list[Ask]) -> list[Ask]:
    """An ask whose words all go with another's strike is part of that one, and gets no line of its own."""
    kept = list(asks)
    for ask in reversed(asks):
        hosts = [other for other in kept if other is not ask and ask.edits and _swallows(other, ask)]
        if hosts and not any(len(edit.text) > 30 for edit in ask.edits):
            if asks.index(ask) < asks.index(hosts[0]):
                # The graver point is still named.
                hosts[0].request = f"{ask.request} {hosts[0].request}"
            hosts[0].rules += ask.rules
            hosts[0].self_serve &= ask.self_serve
            kept = [other for other in kept if other is not ask]
    return kept


def _swallows(outer: Ask, inner: Ask) -> bool:
    return all(any(big.start - 1 <= e.start and e.end <= big.end + 1 for big in outer.edits) for e in inner.edits)


def _ask(key: str, point: Point, fix: Fix, self_serve: bool) -> Ask:
    paper, edits = point.paper, merged(fix.edits)
    passage = _passage(paper, point.first, edits) if edits else fix.place or _quote(point.first)
    inside = [edit for edit in edits if edit.end >= passage.start and edit.start <= passage.end]
    theirs = paper.text[passage.start : max([passage.end, *(edit.end for edit in inside)])]
    ours = [edit.model_copy(update={"start": max(edit.start, passage.start)}) for edit in inside]
    return Ask(
        id=key,
        rules=point.rules,
        title="Exceptions missing" if key == "exclusions" and len(point.rules) > 1 else point.first.title,
        section=None if _adds_a_paragraph(edits) or not passage.end else paper.section_at(passage.start),
        request=fix.request,
        gist=fix.gist,
        start=passage.start,
        before=paper[passage],
        after=applied(theirs, ours, passage.start).strip(),
        edits=edits,
        self_serve=self_serve and bool(edits),
    )


def _quote(finding: Finding) -> Span:
    return Span(finding.start or 0, finding.end or 0)


def _adds_a_paragraph(edits: list[Edit]) -> bool:
    return bool(edits) and edits[-1].text.startswith("\n") and all(len(edit.text) < 10 for edit in edits[:-1])


def _passage(paper: Paper, finding: Finding, edits: list[Edit]) -> Span:
    """What a lawyer sees and may reword: the first sentence that is edited, with any edited ones that follow it."""
    if _adds_a_paragraph(edits):
        edits = edits[-1:]
    around = [paper.within(Span(e.start - (e.start == e.end), e.end)) for e in edits]
    bodies = [[c for c in clauses if not c.is_heading] or clauses for clauses in around]
    spans = sorted(
        Span(paper.sentence(c[0]).start, paper.sentence(c[-1]).end) for c in bodies if c and not c[0].is_heading
    )
    if not spans:
        return Span(edits[0].start, edits[0].end)
    runs = spans[:1]
    for span in spans[1:]:
        if span.start <= runs[-1].end + 8:
            runs[-1] = Span(runs[-1].start, max(span.end, runs[-1].end))
        else:
            runs.append(span)
    return next((run for run in runs if run.start < (finding.end or 0) <= run.end), runs[0])


def _is_moot(ask: Ask, edits: list[Edit]) -> bool:
    """A comment on words that another ask strikes or fills in, or with nothing to say."""
    end = ask.start + len(ask.before)
    covered = sum(max(0, min(end, edit.end) - max(ask.start, edit.start)) for edit in edits)
    is_filled = covered > 0 and ask.rules == ["open_blanks"] and ask.request not in (THEIR_DETAILS, PARTIES_DETAILS)
    return not ask.request or covered > 0.8 * len(ask.before) or is_filled
