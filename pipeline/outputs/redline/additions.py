"""Find a place for wording that the paper lacks."""

import re
from collections import Counter

from pipeline.outputs.compare.blanks import SIGNING_MARK
from pipeline.outputs.redline.closing import CLOSING, is_for_signing
from pipeline.outputs.redline.labels import LABEL, successors, unlabelled
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import says, wording_for
from pipeline.text.clauses import lead_in_text
from schemas.handoffs import Clause
from schemas.protections import PROTECTIONS
from schemas.redline import Edit

_EXCLUSIONS = ("excl_public", "excl_prior", "excl_third", "excl_indep")
_EXCEPTS = (
    r"\bnot(?:, [^,]{0,50})?,? (?:\w+,? ){0,3}"
    r"(?:include|appl|extend|restrict|cover|deemed|considered|constitute|liable|prevent|mean|be)"
    r"|exclu[ds]|except|\bno (?:\w+ )?(?:obligation|liability|restriction)|\b(?:nothing|neither"
    r"|none)\b|other than|cease"
)
_TOP_NUMBER = re.compile(
    r"(?m)^(?P<label>(?:(?i:section|article) )?(?P<number>\d{1,2}|[IVX]{1,5})"
    r"(?:[.):](?=\s)|(?= [A-Z][a-zA-Z])|(?P<part>\.\d)))"
)
# The label of a section in a paper that is divided into articles.
_WITHIN_ARTICLE = re.compile(r"(?m)^(?P<label>(?:Section )?\d{1,2}\.\d{1,2}\.?|[B-Z]\.)(?= +[A-Z])")
_ANNEX = re.compile(r"(?im)^(?:glossary|definitions|schedule|exhibit|annex(?:ure)?|appendix)\b[^.\n]{0,60}$")
_FAINT = 0.1
# In characters: the most that a footer or a note says.
_NOTE = 300
# In characters. So much text without a number is no part of the last numbered section.
_FAR = 4000
_A_TERMS_VERB = r"\b(?:shall|will|may|must|is|are|(?:agree|constitute|contain|supersede|govern|waive|submit)s?)\b"


def add_section(paper: Paper, heading: str, wording: str) -> list[Edit]:
    """A new last section, so that no other is renumbered. It goes without a number where the next one is in doubt."""
    last = _last_term(paper)
    if last is None:
        return []
    end = paper.line(last.end).end
    runs_into_signatures = any(is_for_signing(clause.text) for clause in paper.within(Span(last.end, end)))
    if runs_into_signatures or (not paper.text[last.end : end].rstrip(' ”")]').endswith(".") and last.end < end):
        return [Edit(start=last.end, end=last.end, text=f" {wording}")]
    end = _end_of_terms(paper, end)
    opening = _last_section(paper.text[:end])
    label = successors(opening["label"])[0] if opening else ""
    if not opening or opening["number"] not in paper.numbers or successors(opening["number"])[0] in paper.numbers:
        inner = list(_WITHIN_ARTICLE.finditer(paper.text, max(0, end - _FAR), end))[-1:]
        is_inner = inner and (not opening or opening.start() < inner[0].start())
        if is_inner and f"\n{(label := successors(inner[0]['label'])[-1])}" not in paper.text[end:]:
            title = _titled(paper, heading, paper.within(paper.line(inner[0].start()))[0])
            return [Edit(start=end, end=end, text=f"\n{label} {title}{wording}")]
        above = [clause for clause in paper.clauses if clause.is_heading and end - _FAR < clause.start < last.start]
        model = above[-1] if above and above[-1].start and unlabelled(above[-1].text) == above[-1].text else None
        title = _titled(paper, heading, model) if model else f"{heading}. " * bool(heading)
        return [Edit(start=end, end=end, text=f"\n{title}{wording}")]
    title = _titled(paper, heading, paper.within(paper.line(opening.start()))[0])
    return [Edit(start=end, end=end, text=f"\n{label} {title}{wording}")]


def _titled(paper: Paper, heading: str, model: Clause) -> str:
    """The heading in the case and the punctuation of another section's, and on a line of its own if that one is."""
    theirs = unlabelled(model.text if model.is_heading else paper.text[model.start : paper.body(model).start]).strip()
    if not heading or not theirs:
        return ""
    mark = re.search(r"(?:[.:]| [-–—])$", theirs)
    gap = "\n" if paper.line(model.start).end == model.end and model.is_heading else " "
    if gap == "\n" and mark and mark[0] == ":":
        # A line that ends with a colon reads as the opening of a list.
        mark = None
    return (heading.upper() if theirs.isupper() else heading) + (mark[0] if mark else "." * (gap == " ")) + gap


def _end_of_terms(paper: Paper, end: int) -> int:
    """Past the list items, addresses and sections with no full sentence that follow the last term."""
    is_open = paper[paper.line(end)].endswith(":")
    while end < len(paper.text):
        line = paper.line(end + 1)
        if says(CLOSING, paper[line]) or is_for_signing(paper[line]) or line.end - line.start > _NOTE:
            break
        if not says(r"\w", paper[line]):
            break
        if not (LABEL.match(paper[line]) or (is_open and says(r"\d|@|:.", paper[line]))):
            break
        is_open, end = is_open or not paper[line].endswith("."), line.end
    return end


def _last_section(text: str) -> re.Match[str] | None:
    """The last number at the top level, unless the paragraphs after it show that a later section has another style."""
    numbers = list(_TOP_NUMBER.finditer(text))
    tops = [number for number in numbers if not number["part"]]
    is_last = tops and numbers[-1]["number"] == tops[-1]["number"] and len(text) - numbers[-1].end() < _FAR
    return tops[-1] if is_last else None


def _last_term(paper: Paper) -> Clause | None:
    """The last full sentence before the signatures."""
    ends = [
        found.start() for mark in (SIGNING_MARK, _ANNEX) if (found := mark.search(paper.text, len(paper.text) // 2))
    ]
    terms = [
        clause
        for clause in paper.clauses
        if clause.end <= min(ends, default=len(paper.text))
        and re.search(r"(?:\.[”\")]?|(?<!as follows):)$", clause.text)
        and says(_A_TERMS_VERB, clause.text)
        and not (clause.is_heading or clause.unticked or _is_in_the_closing(paper, clause))
    ]
    numbered = [clause for clause in terms if LABEL.match(paper[paper.line(clause.start)])]
    # A sentence that is far below the last numbered paragraph is a footer or a note, not a term.
    if numbered and len(numbered) > 0.7 * len(terms):
        after = sum(len(clause.text) for clause in terms if clause.start > numbered[-1].start)
        return numbered[-1] if after < _NOTE else terms[-1]
    return terms[-1] if terms else None


def _is_in_the_closing(paper: Paper, clause: Clause) -> bool:
    line = paper[paper.line(clause.start)]
    if LABEL.match(line):
        return says(CLOSING, clause.text[:200])
    return says(CLOSING, line[:200]) or (len(line) < 3 * _NOTE and says(r"\bplease (?:confirm|sign|indicate)", line))


def add_duty(paper: Paper, heading: str, wording: str) -> list[Edit]:
    """At the end of the paragraph that has the paper's main duty, unless that is a list."""
    for clause in sorted(paper.of_type("non_disclosure", "use_limit"), key=lambda each: -each.chance("non_disclosure")):
        edit = paper.add_after(paper.within(paper.line(clause.end))[-1], wording)
        if edit.text[0] == " " and clause.lead_in is None and not says("^whereas|surviv|indefinite", clause.text):
            return [edit]
    return add_section(paper, heading, wording)


def add_exception(paper: Paper, wording: str, heading: str = "Exceptions") -> list[Edit]:
    """Beside the exceptions that the paper has, or else after the definition of what is protected, or last."""
    if exceptions := exception_sentences(paper):
        return [paper.add_after(paper.within(exceptions[0])[-1], wording)]
    defines = rf"[“\"]{re.escape(paper.information)}\W{{1,3}}(?:\w+ ){{0,6}}(?:means?|includes?|refers|is|shall)\b"
    for clause in paper.clauses:
        if says(defines, clause.text):
            return [paper.add_after(paper.within(paper.line(paper.sentence(clause).end))[-1], wording)]
    return add_section(paper, heading, wording)


def seems_to_be_there(paper: Paper, rule: str) -> bool:
    """Whether a clause has the words of a protection that the review found missing. To add it again would be silly."""
    kind = next((name for name, protection in PROTECTIONS.items() if protection.rule == rule), "")
    among_exceptions = {clause.id for sentence in exception_sentences(paper) for clause in paper.within(sentence)}
    words = wording_for(rule)
    if words.item and not among_exceptions:
        return False
    may_be_an_item = bool(words.item) or rule == "missing_compelled_disclosure"
    return any(
        clause.chance(kind) >= _FAINT or (may_be_an_item and clause.id in among_exceptions)
        for clause in paper.clauses
        if not clause.is_heading and says(words.opposite, f"{lead_in_text(clause, paper.clauses)} {clause.text}")
    )


def exception_sentences(paper: Paper) -> list[Span]:
    """The sentences that say what is not protected, the fullest first."""
    found = Counter(paper.sentence(clause) for kind in _EXCLUSIONS for clause in paper.of_type(kind))
    return [sentence for sentence, _ in found.most_common() if says(_EXCEPTS, paper[sentence][:600])]
