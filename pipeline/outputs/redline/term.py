"""Give the duty of confidence the length that we accept, in the paper's own term clause."""

import re

from pipeline.outputs.compare.edits import applied, edits_between, merged, moved
from pipeline.outputs.redline.additions import add_section
from pipeline.outputs.redline.endless import AT_ANY_TIME, DISCLOSURE, STILL_ENDLESS, lasts_for_ever, with_an_end
from pipeline.outputs.redline.fix import NO_ASK, Fix, Point, is_legals_own
from pipeline.outputs.redline.paper import LIKELY, Paper, Span
from pipeline.outputs.redline.periods import in_style_of, in_words, lengthen, shorten
from pipeline.outputs.redline.wording import listed, says
from pipeline.terms.periods import Period, stated_periods
from pipeline.text.blanks import BLANK, find_blank_period
from pipeline.text.durations import find_durations
from schemas.handoffs import Clause
from schemas.redline import Edit

_TRADE_SECRETS = "Trade secrets remain protected for as long as they qualify as trade secrets under applicable law."
_KEEPS_SECRETS = r"(?:so|as) long|until|indefinit|perpetu|surviv|continu|remain"
_BY_DISCLOSURE = (
    "The obligations of confidentiality in this Agreement continue for {period} from {start}, and then expire."
)
_STARTS = {"start": "the date of this Agreement", "end": "the end of this Agreement", "disclosure": DISCLOSURE}
_COUNTED_FROM = re.compile(
    r"(?i) thereafter| (?:from|after|following) (?:(?!(?:and|unless|except|provided|with|but)\b)[\w’'-]+ ?){1,12}"
)
_ABOUT_THE_TERM = (
    r"\b(?:agreement|obligations?|term|undertakings?)\b[^.;]{0,80}\b(?:terminates?|terminated|expires?|valid|lasts?"
    r"|(?:remain|continue|be)s? (?:\w+ ){0,3}(?:force|effect|effective)|continues? (?:for|until))\b"
)
# An added period would flatly contradict a sentence with these words.
_OUTRIGHT = rf"{STILL_ENDLESS}|until|(?:so|as) long"
_ONLY_SECRETS = r"^(?!.*(?:except|provided|other than|including|;))[^.]{0,160}trade.secret.*(?:(?:so|as) long as|until)"
# Here a trade secret is the measure of how long everything is protected, and no class apart.
_WHILE_SECRET = r"^(?:(?!trade.secret).)*\b(?:until|(?:so|as) long as)\b[^;,]*trade.secret"
_BLANKS_UNIT = re.compile(rf" ?(?:\((?:{BLANK.pattern}| ?)\) ?)?(?:year|month)(?:s|\(s\))?")
_GOES_ON = r"surviv|remains? (?:subject|bound)|continue to (?:be|apply|bind)"
# In characters. A longer sentence says more than how long the duty lasts.
_LONGEST_TERM = 300
_POSSIBLE = 0.05
# In months.
_SHORTEST_DUTY = 12
_OF_OTHER_THINGS = "solicit|compet|securities|taking place"
_ENDLESS_PROVISO = re.compile(rf"(?i)[;,] (?:provided|except that)\b[^;\n]*(?:{STILL_ENDLESS})[^;\n]*(?=\.$)")
_CONFIRM_THE_END = "Could you confirm that none of the confidentiality obligations outlasts this period?"
_OF_SOME_SECTIONS = r"^(?!.*confiden)(?:the provisions of )?(?:section|paragraph|clause)s? \d"
# A form whose cover page gives the period. To put another in its terms would contradict it.
_A_NAMED_PERIOD = re.compile(r"(?m)^(?:Term of Confidentiality|Confidentiality Period)(?=$| ?[|:])")
_END_OF_A_NAMED_PERIOD = re.compile(r"(?:end|expir\w+) of the (?:[A-Z]\w+ )+(?:Term|Period)\b")
# A sentence that says any of this is more than a term clause.
_OTHER_BUSINESS = (
    r"\b(?:return|destroy|assign|notice|licen[cs]e|govern|successors|heirs)|\bnot\b[^.;]{0,40}\b(?:disclose|use)\b"
    r"|(?:shall|will|agrees? to)\b[^.;]{0,30}\b(?:hold|keep|treat|protect|maintain|use)\b"
)


def for_no_end(point: Point) -> list[Fix]:
    paper = point.paper
    plainly = [clause for clause in paper.clauses if lasts_for_ever(clause.text) and not clause.unticked]
    flagged = {c.id: c for c in [*point.clauses, *plainly, *paper.of_type("endless", "survives_open")]}
    endless = [clause for _, clause in sorted(flagged.items()) if not clause.is_heading and not _has_its_end(clause)]
    terms = [c for c in paper.clauses if _is_about_the_term(c)]
    own, shortened = _own_period(point)
    wording = point.fallback
    if wording and not is_legals_own(point.first):
        months, start = (own.months, _STARTS[own.counted_from]) if own else (point.months, DISCLOSURE)
        period, start = in_style_of("three (3) years", round(months)), start.replace("of disc", "of each disc")
        wording = paper.in_own_terms(_BY_DISCLOSURE.format(period=period, start=start))
    proposed = " ".join([wording, *[_TRADE_SECRETS] * says("trade.secret", paper.text)])
    comment = Fix(
        [],
        "We would like the confidentiality obligations to have an end." + f" We propose: “{proposed}”" * bool(wording),
    )
    if not wording:
        return [comment]
    if named := _A_NAMED_PERIOD.search(paper.text):
        return [Fix([], f"Could the {named[0]} be set to {in_words(point.months)}?", place=Span(*named.span()))]
    if options := [c for c in endless if re.search(r"\[[^\]]*(?:indefinit|perpetu|year)", paper[paper.line(c.start)])]:
        # A form's options in square brackets are theirs to settle.
        return [
            Fix([], f"Could this be set to a fixed period of {in_words(point.months)}?", place=paper.body(options[0]))
        ]
    if not endless and (unending := next(filter(_protects_for_ever, paper.clauses), None)):
        return [comment._replace(place=paper.body(unending))]
    if not endless and (given := next(filter(_may_give_the_period, [*terms, *paper.clauses]), None)):
        # The review may have missed this clause, and a second period would contradict it.
        return [Fix([], _CONFIRM_THE_END, place=paper.body(given))]
    mended, stubborn = _mended(point, endless, own)
    overriding = wording
    if not is_legals_own(point.first) and (endless or says(_GOES_ON, paper.text)):
        overriding = f"Notwithstanding any other provision, {wording[0].lower()}{wording[1:]}"
    beside = [c for c in endless if says("terminat|expir", c.text)] + paper.of_type("term_agreement")
    beside += [clause for clause in terms if clause.chance("term_agreement", "term_duty", "survives_open") >= _POSSIBLE]
    added = [paper.add_after(beside[0], overriding)] if beside else add_section(paper, "Term", overriding)
    outright = [clause for clause in stubborn if says(_OUTRIGHT, clause.text)]
    # Once the endless words have a period, a sentence that says only that the duty survives may need no change.
    fewest, unmended = _mended(point, [c for c in endless if says(_OUTRIGHT, c.text) or lasts_for_ever(c.text)], own)
    choices = [fewest if fewest != mended and not unmended else [], mended if not stubborn else []]
    choices += [_replaced(paper, mended, outright, wording)]
    choices += [mended + added if not outright else [], _replaced(paper, mended, stubborn or endless, wording)]
    if is_legals_own(point.first):
        choices.insert(0, _replaced(paper, [], endless, wording))
    fixes = [_without_proviso(paper, endless), *(_limited(paper, edits, shortened) for edits in choices if edits)]
    return [*(_with_trade_secrets(paper, fix) for fix in fixes), comment]


def _without_proviso(paper: Paper, endless: list[Clause]) -> Fix:
    """As in "survives for three years; provided that source code is protected for ever"."""
    sentence = paper.sentence(endless[0]) if len(endless) == 1 else Span(0, 0)
    proviso = _ENDLESS_PROVISO.search(paper[sentence])
    if not proviso or not find_durations(paper[sentence][: proviso.start()]) or says("trade.secret", proviso[0]):
        return NO_ASK
    edit = Edit(start=sentence.start + proviso.start(), end=sentence.start + proviso.end())
    return Fix([edit], "We have removed the exception that has no end date.", "remove the endless exception")


def _own_period(point: Point) -> tuple[Period | None, Fix]:
    """The period that the paper gives the duty elsewhere, with any edit that brings it within our limit.

    A different one of ours beside it would be a contradiction.
    """
    paper = point.paper
    periods = [p for p in stated_periods(paper.clauses) if p.of_duty and p.span and p.months >= _SHORTEST_DUTY]
    changes = shorten(paper, point.months, point.playbook.max_months)
    if not periods or is_legals_own(point.first) or any(_is_for_trade_secrets(paper, span) for span in changes):
        return None, NO_ASK
    own = max(periods, key=lambda period: (period.runs_on, period.months))
    start = _COUNTED_FROM.match(paper.text, own.span[1]) if own.span else None
    if start and says("terminat|expir", start[0]):
        # As in "from the effective date of termination".
        own = own._replace(counted_from="end")
    months = next((new for span, new in changes.items() if span == own.span), own.months)
    return own._replace(months=months), _changed(paper, changes, "shortened") if changes else NO_ASK


def _is_about_the_term(clause: Clause) -> bool:
    is_boilerplate = says(r"amend|modif|waive|unenforceable|invalid", clause.text)
    return says(_ABOUT_THE_TERM, clause.text) and not (is_boilerplate or clause.is_heading or clause.unticked)


def _protects_for_ever(clause: Clause) -> bool:
    is_of_secrecy = says("confiden", clause.text) and not says("trade.secret|licen[cs]e", clause.text)
    return is_of_secrecy and says(STILL_ENDLESS, clause.text) and not (clause.is_heading or clause.unticked)


def _may_give_the_period(clause: Clause) -> bool:
    is_of_secrecy = says("confiden|secre|disclos", clause.text) and not says(_OF_OTHER_THINGS, clause.text)
    has_a_period = any(period.months >= 6 for period in find_durations(clause.text))
    return has_a_period and (is_of_secrecy or _is_about_the_term(clause))


def _has_its_end(clause: Clause) -> bool:
    """Or needs none, being about trade secrets, or about what staff owe their employer."""
    of_secrets = clause.chance("term_carve") > clause.chance("endless", "survives_open")
    is_fixed = find_durations(clause.text) and not says(f"{STILL_ENDLESS}|until|long as|without|for ?ever", clause.text)
    lasts_a_period = is_fixed and says(r"surviv[^;]*\b(?:years?|months?)\b", clause.text)
    of_staff = says(r"after (?:\w+ ){0,3}(?:employment|engagement)", clause.text)
    has_a_period = find_durations(clause.text) or _END_OF_A_NAMED_PERIOD.search(clause.text)
    is_capped = has_a_period and says(r"no event (?:more|longer|later)|earlie|sooner", clause.text)
    is_apart = (of_secrets and says("trade secret", clause.text)) or says(_ONLY_SECRETS, clause.text)
    is_apart = is_apart and not says(_WHILE_SECRET, clause.text)
    return bool(is_capped or lasts_a_period or of_staff or is_apart)


def _mended(point: Point, endless: list[Clause], own: Period | None) -> tuple[list[Edit], list[Clause]]:
    """The edits, and the sentences that still say that the duty goes on."""
    paper = point.paper
    fixed = max((period.months for period in stated_periods(paper.clauses) if not period.runs_on), default=0)
    room = point.playbook.max_months - round(fixed)
    # With too little room left after the agreement's own term, the period has to run from each disclosure.
    after_the_end = room >= min(point.months, 24)
    texts = {clause.id: paper[paper.body(clause)] for clause in endless}
    ways = [(min(point.months, room), True, DISCLOSURE)] * after_the_end + [(point.months, False, DISCLOSURE)]
    if own:
        ways = [(round(own.months), own.runs_on, paper.in_own_terms(f" {_STARTS[own.counted_from]}").strip())]
    for months, runs_on, start in ways:
        period = in_style_of("three (3) years", months)
        new = {key: with_an_end(text, period, runs_on, start) for key, text in texts.items()}
        # One sentence that counts from disclosure makes all of them do so.
        if not any(f"from {DISCLOSURE}" in (text or "") for text in new.values()):
            break
    edits = [
        edit
        for c in endless
        for edit in edits_between(texts[c.id], new[c.id] or AT_ANY_TIME.sub("", texts[c.id]), paper.body(c).start)
    ]
    return edits, [c for c in endless if not new[c.id] and says(f"{_OUTRIGHT}|surviv", AT_ANY_TIME.sub("", c.text))]


def _replaced(paper: Paper, mended: list[Edit], clauses: list[Clause], wording: str) -> list[Edit]:
    """Our wording takes the place of sentences that are about nothing but how long the duty lasts."""
    sentences = list(dict.fromkeys(paper.sentence(clause) for clause in clauses))
    if not sentences or any(says(_OTHER_BUSINESS, paper[s]) or len(paper[s]) > _LONGEST_TERM for s in sentences):
        return []
    others = [edit for edit in mended if not any(s.start <= edit.start <= s.end for s in sentences)]
    return others + [e for n, sentence in enumerate(sentences) for e in paper.replace(sentence, "" if n else wording)]


def _limited(paper: Paper, edits: list[Edit], shortened: Fix) -> Fix:
    """The request quotes each period and what it runs from, as they will stand. A paraphrase could misstate them."""
    edits = merged(edits)
    after, phrases, lengths = applied(paper.text, edits), [], []
    for edit in edits:
        at = moved(edit.start, edits)
        for found in find_durations(edit.text):
            start = _COUNTED_FROM.match(after, at + found.end)
            phrases.append(f"“{edit.text[found.start : found.end]}{start[0].rstrip() if start else ''}”")
            lengths.append(in_words(round(found.months)))
    if not phrases:
        return Fix(edits, "We have changed the wording on how long the obligations last.", "an end date")
    phrases = [each for each in dict.fromkeys(phrases) if not any(p.startswith(f"{each[:-1]} ") for p in phrases)]
    request = f"We have given the obligations a fixed period: {listed(phrases)}. {shortened.request}"
    return Fix(edits + shortened.edits, request.strip(), f"a limit of {lengths[-1]}")


def _edited(paper: Paper, edit: Edit) -> str:
    return edit.text + " ".join(clause.text for clause in paper.within(Span(edit.start - 1, edit.end)))


def _with_trade_secrets(paper: Paper, fix: Fix) -> Fix:
    """A trade secret that may be told after three years is no longer one, and ours are at stake too."""
    after = applied(paper.text, fix.edits)
    sentences = [each for each in re.split(r"[.\n]", after) if says("trade.secret", each)]
    if (
        not fix.edits
        or not says("trade.secret", paper.text)
        or any(says(_KEEPS_SECRETS, each) and _is_a_carve_out(each) for each in sentences)
    ):
        return fix
    *others, last = sorted(
        fix.edits,
        key=lambda edit: (
            bool(edit.text),
            not says("assign(?!s)|in (?:strict )?confidence", _edited(paper, edit)),
            edit.start,
        ),
    )
    if last.text.endswith("."):
        edits = [*others, last.model_copy(update={"text": f"{last.text} {_TRADE_SECRETS}"})]
    else:
        edits = [*fix.edits, paper.add_after(paper.within(Span(last.start - 1, last.end))[-1], _TRADE_SECRETS)]
    return fix._replace(
        edits=edits, request=f"{fix.request} We have added that trade secrets stay protected while they are secret."
    )


def _is_a_carve_out(sentence: str) -> bool:
    return says(r"(?:so|as) long as|until|indefinit|perpetu|thereafter", sentence) and not says(r"\bmeans?\b", sentence)


def for_too_long(point: Point) -> list[Fix]:
    changes = shorten(point.paper, point.months, point.playbook.max_months)
    if any(_is_for_trade_secrets(point.paper, span) for span in changes):
        # That period protects our secrets too, so whether to cut it is for Legal.
        return [NO_ASK]
    if any(says(_OF_SOME_SECTIONS, point.paper[point.paper.body(point.paper.within(span)[0])]) for span in changes):
        # Those sections may be about something else, and may protect us.
        return [Fix([], "Could you confirm that this period does not apply to the duties of confidence?")]
    comment = point.proposal("We would like a shorter period.")
    return [_with_trade_secrets(point.paper, _changed(point.paper, changes, "shortened")), comment]


def _is_for_trade_secrets(paper: Paper, period: Span) -> bool:
    before = paper.text[paper.within(period)[0].start : period.start].rpartition(";")[2]
    return says("trade.secret", before) and not says(r"(?:other than|except|\bnot|\bnon).{0,40}trade.secret", before)


def for_too_short(point: Point) -> list[Fix]:
    paper, wording = point.paper, point.fallback
    terms = [c for c in point.clauses if _is_about_the_term(c) or c.chance("term_duty", "term_agreement") >= LIKELY]
    if not terms or any(p.of_duty and p.months >= point.months for p in stated_periods(paper.clauses)):
        # The short period may belong to something else, such as a notice.
        of_duty = [c for c in point.clauses if find_durations(c.text) and says("obligations", c.text)]
        question = "This period is too short to protect confidential information. Could you confirm what it is for?"
        return [Fix([], question, place=paper.body(of_duty[0])) if of_duty else NO_ASK]
    return [
        _changed(paper, lengthen(paper, point.months), "lengthened"),
        Fix([paper.add_after(terms[0], wording)] * bool(wording), f"We have added: “{wording}”", "a longer duty"),
        point.proposal("We would like the duty of confidence to last longer."),
    ]


def fill_in_period(point: Point) -> Fix:
    """A date is theirs to choose, and so is a period whose sentence has another blank for one."""
    months = min(point.playbook.max_months, 36)
    for clause in point.clauses:
        blank = find_blank_period(clause.text)
        if blank and blank.wants != "date":
            unit = _BLANKS_UNIT.match(clause.text, blank.end)
            end = unit.end() if unit else blank.end
            if (unit or blank.wants == "period") and not find_blank_period(clause.text[end:]):
                period = " " * clause.text[: blank.start][-1:].isalpha() + in_style_of("three (3) years", months)
                edit = Edit(start=clause.start + blank.start, end=clause.start + end, text=period)
                return Fix([edit], f"We have filled in a period of {in_words(months)}.", in_words(months))
    return NO_ASK


def _changed(paper: Paper, changes: dict[Span, int], verb: str) -> Fix:
    """As in "We have shortened the period from five years to three"."""
    edits, said = [], []
    tails = {period.span for period in stated_periods(paper.clauses) if period.runs_on}
    for span, months in changes.items():
        edits += edits_between(paper[span], in_style_of(paper[span], months), span.start)
        old, new = in_words(round(find_durations(paper[span])[0].months)), in_words(months)
        what = "the survival period" if span in tails else "the term" if tails else "the period"
        said.append(f"{what} from {old} to {new.split()[0] if old.split()[1] == new.split()[1] else new}")
    request = f"We have {verb} {listed(list(dict.fromkeys(said)))}."
    return Fix(edits, request, listed(list(dict.fromkeys(map(in_words, changes.values())))))
