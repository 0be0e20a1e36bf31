"""Recognise what a template says about itself: drafting notes, instructions for use, its licence and its links.

A wrong guess must cost nothing, so a note is never hidden. Every rule still reads it. It only stops counting in the
NDA's favour, and a doubt about it is reported as a leftover note instead of as an odd term.
"""

import re
from itertools import accumulate, groupby, pairwise

from pipeline.text.clauses import without_number
from pipeline.text.words import Phrases, tokens, word_set
from schemas.findings import Finding
from schemas.handoffs import Clause
from schemas.playbook import Playbook

_ABOUT_THE_TEMPLATE = Phrases(
    """
    this template, this sample, this specimen, this precedent, use this form, this note, these notes,
    these instructions, guidance note*, drafting note*, square brackets, for instructions
    """
)
_HINTS = ("template", "sample", "specimen", "precedent", "this form", "note", "instruction", "brackets")
_LABEL = r"(?:drafting |guidance |user |practice )?(?:notes?(?: to \w+)?|instructions?|guidance|comment|example|NTD)"
_LABELLED_BRACKETS = re.compile(rf"(?i)\[ ?{_LABEL} ?[:–-](?:[^\[\]]|\[[^\[\]]*\]){{1,1500}}\]\.?")
_NOTES_HEADING = re.compile(
    r"(?i)(?:.{0,60}: )?(?:(?:drafting|guidance|explanatory) notes|(?:general )?instructions(?: for use)?"
    r"|how to (?:use|complete|fill in|write)\b.{0,40})\W*"
)
_LINK_ALONE = re.compile(r"(?:\S+ ){0,2}(?:https?://|file://|www\.)\S+")

_BINDING_WORDS = Phrases(
    "shall, hereby, hereunder, agrees, agree as follows, agree that, undertakes, whereas, means, is entered into"
)
_DEFINES_A_TERM = re.compile(r"\((?:[^()]{0,40})[“\"][A-Z]|\bbetween [A-Z_\[]")
_DUTY_VERBS = word_set("will must may agree cannot can owns assigns grants waives")
_REPLACEABLE = ("unusual_clause", "outside_terms")


def find_notes(clauses: list[Clause], text: str) -> set[int]:
    """The ids of the clauses that are notes. A sentence that is worded like a term is never one."""
    brackets = [found.span() for found in _LABELLED_BRACKETS.finditer(text)]
    notes = {c.id for c in clauses if any(start <= c.start and c.end <= end for start, end in brackets)}
    notes |= {c.id for c in clauses if _LINK_ALONE.fullmatch(c.text)} | _under_a_notes_heading(clauses)
    about_the_template = {clause.id for clause in clauses if _is_about_the_template(clause)}
    for paragraph in _paragraphs(clauses, text) if about_the_template else []:
        if not about_the_template.isdisjoint(paragraph):
            notes.update(paragraph)
    return {at for at in notes if not _could_be_a_term(clauses[at], you_is_the_reader=at in about_the_template)}


def with_notes_as_one(findings: list[Finding], clauses: list[Clause], playbook: Playbook) -> list[Finding]:
    """Replace the doubts that are only about notes with one finding, which keeps the route the same."""
    on_notes = [finding for finding in findings if _is_a_doubt_about_notes(finding, clauses)]
    if not on_notes:
        return findings
    leftover = playbook.rule("unusual_clause").finding(
        title="Template notes left in",
        explanation="This reads as a note about the template, not as a term. It should come out before signing.",
        ask="Ask for a copy without the notes.",
        found_by="adversary",
        clause_ids=list(dict.fromkeys(at for finding in on_notes for at in finding.clause_ids)),
        **on_notes[0].model_dump(include={"quote", "start", "end", "page", "section"}),
    )
    return [*(finding for finding in findings if finding not in on_notes), leftover]


def _is_a_doubt_about_notes(finding: Finding, clauses: list[Clause]) -> bool:
    is_replaceable = finding.rule in _REPLACEABLE and finding.severity == "review" and not finding.by_model
    return is_replaceable and bool(finding.clause_ids) and all(clauses[at].is_note for at in finding.clause_ids)


def _is_about_the_template(clause: Clause) -> bool:
    text = clause.text.lower()
    return any(hint in text for hint in _HINTS) and _ABOUT_THE_TEMPLATE.among(tokens(text))


def _under_a_notes_heading(clauses: list[Clause]) -> set[int]:
    """The notes run from their heading to the next sentence with a contract's binding words."""
    notes: set[int] = set()
    for clause in clauses:
        # A numbered heading, such as "7. Instructions", is one of the agreement's own sections.
        is_heading = _NOTES_HEADING.fullmatch(clause.text) and without_number(clause.text) == clause.text
        if is_heading or (clause.id - 1 in notes and not _has_binding_words(clause)):
            notes.add(clause.id)
    return notes


def _paragraphs(clauses: list[Clause], text: str) -> list[list[int]]:
    line_starts = {clause.id for before, clause in pairwise(clauses) if "\n" in text[before.end : clause.start]}
    numbers = accumulate(clause.id in line_starts for clause in clauses)
    return [[at for at, _ in group] for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1])]


def _has_binding_words(clause: Clause) -> bool:
    is_binding = _BINDING_WORDS.among(tokens(clause.text)) or _DEFINES_A_TERM.search(clause.text)
    return bool(is_binding) and not clause.text.endswith("?")


def _could_be_a_term(clause: Clause, you_is_the_reader: bool) -> bool:
    """It has binding words, or says what a party will, must or may do. In a letter, "you" is a party."""
    words = clause.text.split()
    subjects = [subject for subject, verb in pairwise(words) if verb.lower() in _DUTY_VERBS]
    subjects = [subject for subject in subjects if not (you_is_the_reader and subject.lower() == "you")]
    has_a_duty = any(subject[0].isupper() or subject in ("party", "parties", "you", "we") for subject in subjects)
    return _has_binding_words(clause) or (has_a_duty and not clause.text.endswith("?"))
