"""Strike a clause: as little as will do, and nothing left that only made sense beside it."""

import re
from itertools import takewhile

from pipeline.embedded.nda.clause_types import EXCEPTIONS, RISKS
from pipeline.outputs.redline.closing import CLOSING
from pipeline.outputs.redline.law import chiefly_names_the_law
from pipeline.outputs.redline.limbs import strike_limbs
from pipeline.outputs.redline.own_terms import defined_terms, main_subject
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import Wording, says, wording_for
from pipeline.text.durations import find_durations
from schemas.handoffs import Clause
from schemas.redline import OMITTED, Edit

_SURE = 0.8
# A sentence of one of these types is never struck whole for something else that it does.
_NEEDED = (*EXCEPTIONS, "law", "term_duty")
_CORE_DUTY = (
    r"(?:keep|hold|treat|maintain)\b[^.;]{0,80}\b(?:confidential|in (?:strict\w* )?confidence)\b(?! information)"
    r"|\b(?:(?:shall|will|may|must) not|not to|neither)\b[^.;]{0,100}"
    r"\b(?:disclose|divulge)\b[^.;]{0,40}(?:information|material)"
)
_REFERS_BACK = re.compile(
    r"(?i)(?:however,? |in addition,? )?(?:(?:notwithstanding )?the (?:foregoing|preceding|above)|(?:any )?such|said"
    r"|it (?:will|shall) not|(?<=however, )this (?:sub-?)?(?:paragraph|section|clause)"
    r"|(?:this|these) (?:restriction|obligation|limitation|prohibition|provision|right)s?)\b"
)
_CARRIES_ON = re.compile(
    r"(?i)(?:otherwise(?!, )|in (?:any )?(?:such|that) (?:event|case)|(?:should|if) [\w ]{1,30} not\b|the foregoing"
    r"|(?:any )?such (?!confid|inform|propri))"
)
_OTHERWISE = re.compile(r" Otherwise, (\w+)")
_FORBIDS = r"\b(?:shall|will|may|must|agrees?) (?:that \w+ \w+ )?not\b(?! be| have)|\bneither\b|not to\b|refrain"
_OWN_BUSINESS = r"\b(?:return|destroy|disclose|terminat\w+|govern\w+|notices?|entire|warrant\w*|licen[cs]e|assign\w*)\b"
_DEFINES = re.compile(r"[“\"]([^”\"]{3,40})[”\"][^.“\"]{0,120}\bmeans?\b")
_RESTRICTIONS = r"non?[- ]?(?:solicit|compet|circumven|hire)\w*"
_REFERS_TO_ITSELF = r"this (?:paragraph|section|clause|would)\b"


def strike(paper: Paper, clauses: list[Clause], rule: str, instead: str = "") -> list[Edit]:
    """`instead` takes the place of the first sentence that goes whole. A section that can't be cut safely is left."""
    found = {clause.id for clause in clauses + paper.of_type(rule)}
    clauses = [clause for clause in paper.clauses if clause.id in found and is_sure(paper, clause, rule)]
    clauses = [clause for clause in clauses if not _is_in_a_standstill(paper, clause, rule)] or clauses
    words = wording_for(rule)
    cuts = {unit: _cut(paper, unit, words) for unit in (_unit(paper, clause, clauses, words) for clause in clauses)}
    # Striking the exceptions to a restriction that stays would make it harsher.
    staying = [paper.within(unit)[0] for unit, cut in cuts.items() if cut == []]
    spared = {c.id for first in staying for c in ([first] if rule == "liability_cap" else _section(paper, first))}
    cuts = {unit: cut for unit, cut in cuts.items() if paper.within(unit)[0].id not in spared}
    if not cuts:
        return []
    edits = [edit for cut in cuts.values() for edit in cut or []]
    whole = [unit for unit, cut in cuts.items() if cut is None]
    gone = _leftovers(paper, whole, rule)
    if any(_leaves_an_orphan(paper, sentence, gone) for sentence in gone):
        return []
    for index, sentence in enumerate(_joined(paper, sorted(gone))):
        edits += paper.replace(_with_its_bracket(paper, sentence), "" if index else instead)
        if link := _OTHERWISE.match(paper.text, sentence.end):
            edits.append(Edit(start=link.start() + 1, end=link.end(), text=link[1][0].upper() + link[1][1:]))
    if instead and not gone:
        edits.append(paper.add_after(paper.within(next(iter(cuts)))[-1], instead))
    beside = {paper.sentence(c) for unit in whole for c in _section(paper, paper.within(unit)[0]) if not c.is_heading}
    for sentence in beside - gone - set(cuts):
        if says(words.cue, paper[sentence]) and says(words.mentions, paper[sentence]) and "\n" not in paper[sentence]:
            edits += strike_limbs(paper, sentence, words) or []
    first = paper.within(min(cuts))[0]
    return edits + _heading_edits(paper, first, words, is_replaced=bool(instead and gone))


def _with_its_bracket(paper: Paper, span: Span) -> Span:
    """An alternative in square brackets goes with its opening, such as "[Alt."."""
    opening = re.search(r"\[[^\[\]\n]{0,15}$", paper.text[: span.start])
    is_closed_here = paper[span].count("]") > paper[span].count("[")
    return Span(opening.start(), span.end) if opening and is_closed_here else span


def _leaves_an_orphan(paper: Paper, sentence: Span, gone: set[Span]) -> bool:
    """The next sentence has to stay, and makes no sense without this one."""
    rest = Span(sentence.end + 1, paper.line(sentence.end).end)
    stays = not any(other.start <= rest.start < other.end for other in gone)
    return stays and bool(_CARRIES_ON.match(paper[rest]))


def _cut(paper: Paper, unit: Span, words: Wording) -> list[Edit] | None:
    """The edits that take the risk out of a sentence. None where it goes whole, and empty where it can't be touched."""
    if "\n" not in paper[unit] and (limbs := strike_limbs(paper, unit, words)):
        return limbs
    if is_needed(paper, unit) or words.has_other_business(paper[unit]):
        return []
    if unit == paper.sentence(paper.within(unit)[0]):
        return None
    ending = re.search(r"(?:[;,]? (?:and|or|and/or)|[;,.])?$", paper[unit])
    return [Edit(start=unit.start, end=unit.end - len(ending[0] if ending else ""), text=OMITTED)]


def is_sure(paper: Paper, clause: Clause, rule: str) -> bool:
    """A doubtful finding is enough to call a lawyer, and not enough to strike the counterparty's words."""
    words = wording_for(rule)
    is_in_its_list = clause.chance(rule) >= _SURE and words.is_about(paper[paper.sentence(clause)])
    is_likely = words.is_about(clause.text) or is_in_its_list
    # "A breach of the non-compete would cause irreparable harm" restricts nobody.
    only_a_remedy = words.sweeping and says("irreparabl|injuncti", clause.text) and not says(_FORBIDS, clause.text)
    stays = only_a_remedy or clause.is_heading or _only_sets_a_term(clause.text) or chiefly_names_the_law(paper, clause)
    return is_likely and not (stays or says(words.opposite, clause.text))


def _only_sets_a_term(text: str) -> bool:
    """In "these rules of non-circumvention and non-disclosure last two years" the period is the NDA's too."""
    is_shared = says(
        r"(?:and|,) (?:non-?disclosure|confidentiality)\b|(?:non-?disclosure|confidentiality)(?: and|,)", text
    )
    return is_shared and bool(find_durations(text)) and not says(r"\b(?:not?|neither|refrain)\b", text)


def _is_in_a_standstill(paper: Paper, clause: Clause, rule: str) -> bool:
    """A standstill bars soliciting proxies, and is no non-solicit for that."""
    is_typed = any(part.chance("standstill") >= _SURE for part in paper.within(paper.sentence(clause)))
    is_headed = says(r"^standstill(?: \w+)?$", clause.heading or "")
    return rule != "standstill" and wording_for(rule).sweeping and (is_typed or is_headed)


def _joined(paper: Paper, sentences: list[Span]) -> list[Span]:
    """Neighbours in one paragraph go as one change."""
    runs = sentences[:1]
    for sentence in sentences[1:]:
        if paper.text[runs[-1].end : sentence.start] == " " and "\n" not in paper[runs[-1]]:
            runs[-1] = Span(runs[-1].start, sentence.end)
        else:
            runs.append(sentence)
    return runs


def _unit(paper: Paper, clause: Clause, flagged: list[Clause], words: Wording) -> Span:
    """The whole sentence, or only the item where the rest of its list is about other things."""
    sentence = paper.sentence(clause)
    parts = paper.within(sentence)
    lead, *items = parts
    if clause is lead or "\n" not in paper[sentence] or lead in flagged or says(words.cue, lead.text[-200:]):
        return sentence
    alike = [item for item in items if item in flagged or says(words.cue, item.text)]
    if len(alike) > 0.6 * len(items):
        return sentence
    line = [part for part in parts if paper.line(part.start) == paper.line(clause.start)]
    return Span(paper.body(line[0]).start, line[-1].end)


def is_needed(paper: Paper, unit: Span) -> bool:
    main = re.split(r"(?i)\b(?:provided|so long as)\b", paper[unit])[0]
    typed = any(clause.chance(*_NEEDED) >= _SURE for clause in paper.within(unit))
    return (typed and says(r"confiden|govern|information", main)) or says(_CORE_DUTY, main)


def _leftovers(paper: Paper, struck: list[Span], rule: str) -> set[Span]:
    """The definitions, exceptions and mechanics of what was struck, in the same section."""
    gone, words = set(struck), wording_for(rule)
    sections = (_section(paper, paper.within(sentence)[0]) for sentence in struck)
    for section in {tuple(dict.fromkeys(paper.sentence(c) for c in cs if not c.is_heading)) for cs in sections}:
        spare = [other for other in section if other not in gone and not _has_own_job(paper, other, rule)]
        while found := {
            other for other in spare if other not in gone and _hangs_on(paper, other, section, gone, words)
        }:
            gone |= found
    return gone


def _defines_a_term_in_use(paper: Paper, sentence: Span) -> bool:
    """Definitions lean on one another, so all of a paragraph's stay if the rest of the paper uses one."""
    line = paper.line(sentence.start)
    elsewhere = (paper.text[: line.start] + paper.text[line.end :]).lower()
    terms = _DEFINES.findall(paper[line]) if _DEFINES.search(paper[sentence]) else []
    return any(term.lower().rstrip("s,") in elsewhere for term in terms)


def _is_another_promise(paper: Paper, text: str, words: Wording) -> bool:
    """One that the other side makes, or one about whom to speak to, which is usual in an NDA."""
    if not words.sweeping or not says(_FORBIDS, text):
        return False
    subject, bound = main_subject(text), paper.recipient.removeprefix("the ")
    is_theirs = bool(subject and bound and bound.lower() not in text[:80].lower())
    return is_theirs or (says(r"\bnot (?:to )?contact\b", text) and not words.is_about(text))


def _has_own_job(paper: Paper, sentence: Span, rule: str) -> bool:
    text, words = paper[sentence], wording_for(rule)
    if words.has_other_business(text) or (says(words.opposite, text) and rule in ("ip_assignment", "arbitration")):
        return True
    is_remedy = says(r"injunct|equitable|jurisdiction of", text) and not says("arbitra", text)
    is_law = any(chiefly_names_the_law(paper, clause) for clause in paper.within(sentence))
    others = [other for other in RISKS if other != rule and wording_for(other).sweeping]
    if any(part.chance(*others) >= _SURE > part.chance(rule) for part in paper.within(sentence)) and says(
        _FORBIDS, text
    ):
        return True
    if _defines_a_term_in_use(paper, sentence) and not words.is_about(text) and not words.sweeping:
        return True
    if _is_another_promise(paper, text, words):
        return True
    is_general = says(rf"^nothing (?:herein|in this (?:agreement|nda))|{CLOSING}", text[:100])
    return is_general or is_remedy or is_law or _only_sets_a_term(text) or is_needed(paper, sentence)


def _hangs_on(paper: Paper, sentence: Span, section: tuple[Span, ...], gone: set[Span], words: Wording) -> bool:
    text, at = paper[sentence], section.index(sentence)
    struck = " ".join(paper[other] for other in section if other in gone)
    # After a sentence that stays, a carve-out is about that one.
    follows_a_kept_one = at and section[at - 1] not in gone and not gone.isdisjoint(section[:at])
    if _is_headed_by(paper, sentence, words) and not (follows_a_kept_one or says(_OWN_BUSINESS, text)):
        return True
    if says(words.mentions, text):
        return True
    if any(term in text for term in _own_terms(paper, struck, section)):
        return True
    if not at or section[at - 1] not in gone:
        return False
    if _REFERS_BACK.match(text) and not says("confidential", text):
        return True
    earlier = [other for other in section[:at] if other.end > paper.line(sentence.start).start] or section[:at]
    return gone.issuperset(earlier) and says(_REFERS_TO_ITSELF, text[:100])


def _is_headed_by(paper: Paper, sentence: Span, words: Wording) -> bool:
    """Under a heading that names nothing but the risk, the recitals and carve-outs are part of it too."""
    above = [c for c in _section(paper, paper.within(sentence)[0]) if c.is_heading and c.start < sentence.start]
    title = paper[paper.body(above[-1])] if above else ""
    risk = rf"(?:{words.heading})(?: (?:provision|clause|agreement|covenant)s?)?"
    # Restrictions often share a heading. Whichever of them stays is spared as a sentence with its own job.
    also = rf"(?:(?:{_RESTRICTIONS})(?:[;,/] ?| and | & ))*" * words.sweeping
    rest = rf"(?:(?:[;,/] ?| and | & )(?:{_RESTRICTIONS}))*" * words.sweeping
    return bool(words.heading and re.fullmatch(rf"(?i){also}{risk}{rest}(?: [—–-] .*)?[.:]?", title))


def _own_terms(paper: Paper, struck: str, section: tuple[Span, ...]) -> list[str]:
    """The terms that struck words define for their section alone. What else uses one has lost its meaning."""
    whole = paper.text[section[0].start : section[-1].end]
    return [term for term in defined_terms(struck) if paper.text.count(term) == whole.count(term)]


def _section(paper: Paper, clause: Clause) -> list[Clause]:
    if clause.section is None:
        line = paper.line(clause.start)
        heading = paper.within(paper.line(line.start - 1)) if line.start else []
        return heading * all(each.is_heading for each in heading) + paper.within(line)

    def is_in_it(other: Clause) -> bool:
        return _number(paper, other) == _number(paper, clause)

    # Numbering can start again, so a section ends at the first clause that has another number.
    above = takewhile(is_in_it, reversed(paper.clauses[max(0, clause.id - 12) : clause.id]))
    return [*reversed(list(above)), *takewhile(is_in_it, paper.clauses[clause.id : clause.id + 25])]


def _number(paper: Paper, clause: Clause) -> str:
    return re.split(r"[.(]", paper.section_at(clause.start) or clause.section or "")[0]


def _heading_edits(paper: Paper, first: Clause, words: Wording, is_replaced: bool) -> list[Edit]:
    """A heading such as "Governing Law; Jury Waiver" loses its second half. One over our own wording is renamed."""
    headings = [paper.body(c) for c in paper.clauses[max(1, first.id - 8) : first.id] if c.is_heading][-1:]
    part = re.compile(
        rf"(?i)(?:[;,/] ?| and | & )(?:{words.heading})(?=[.:;]|$)|\b(?<!\w )(?:{words.heading})(?:; | and )"
    )
    for heading in headings:
        if found := part.search(paper[heading]):
            return [Edit(start=heading.start + found.start(), end=heading.start + found.end())]
        whole = re.fullmatch(rf"(?i)({words.heading})[.:]?", paper[heading])
        if whole and is_replaced and words.new_heading:
            new = words.new_heading.upper() if whole[1].isupper() else words.new_heading
            return [Edit(start=heading.start, end=heading.start + whole.end(1), text=new)]
    return []
