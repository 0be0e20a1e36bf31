"""Tell from the paper's own names whom it binds, where the models could not."""

import re

from pipeline.outputs.redline.own_terms import subjects
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.wording import says
from pipeline.terms.direction import duty_clauses
from pipeline.terms.sides import DISCLOSERS, RECEIVERS
from schemas.findings import Finding
from schemas.review import Review

_RUNS_BOTH_WAYS = r"vice versa|reciproc|likewise|\bnor (?:shall|will|may)\b|\b(?:n?either|each|both) part(?:y|ies)"
_FORBIDS = r"\b(?:not|neither|refrain)\b"


def we_seem_to_disclose(review: Review) -> bool:
    """The NDA is one-way, it calls us the discloser or the Company, and it lays its duties on somebody else."""
    ours, theirs = _names(review)
    paper = paper_of(review)
    if not paper or not any(each.rule == "one_way" and each.binds in (None, "them") for each in review.findings):
        return False
    bound = {name.lower() for duty in duty_clauses(paper.clauses) for name in subjects(duty.text)}
    if ours & {*RECEIVERS, *bound, _recipient(paper)} or theirs & set(DISCLOSERS):
        return False
    # "The Company" is often the recipient too, so the recipient has to be named as somebody else.
    return bool(ours & set(DISCLOSERS)) or ("company" in ours and _recipient(paper) in {"you", *theirs})


def seems_to_restrict_only_them(finding: Finding, review: Review) -> bool:
    """Nobody but the other side is the subject of its sentences."""
    ours, theirs = _names(review)
    paper = paper_of(review)
    if not paper or not ours or finding.binds == "us":
        return False
    sentences = dict.fromkeys(paper.sentence(clause) for clause in paper.clauses if clause.id in finding.clause_ids)
    text = " ".join(paper[sentence] for sentence in sentences)
    bound = {name.lower() for name in subjects(re.sub(r"(?i)third.part(?:y|ies)", "stranger", text))}
    us = "|".join(map(re.escape, ours))
    we_join_in = rf"\b(?:{us}) (?:and|nor) (?!its|any)|\bnor (?:the )?(?:{us})\b"
    if says(_RUNS_BOTH_WAYS, text) or says(rf"^[^,]{{0,60}}(?:{we_join_in})", text):
        return False
    if we_seem_to_disclose(review):
        return bound <= {_recipient(paper), *theirs}
    is_named = bool(bound) and bound <= theirs - {*RECEIVERS, *DISCLOSERS}
    return finding.binds is None and is_named and says(_FORBIDS, text)


def _names(review: Review) -> tuple[set[str], set[str]]:
    """Ours and theirs, in lower case."""
    ours: set[str] = set()
    theirs: set[str] = set()
    for party in review.handoffs.clause_map.parties if review.handoffs.clause_map else []:
        (ours if party.name == review.our_party else theirs).update(map(str.lower, [party.name, *party.aliases]))
    return ours, theirs - ours


def paper_of(review: Review) -> Paper | None:
    if not (review.document and review.handoffs.clause_map):
        return None
    text = review.document.body
    return Paper(text, [clause for clause in review.handoffs.clause_map.clauses if clause.end <= len(text)])


def _recipient(paper: Paper) -> str:
    return paper.recipient.lower().removeprefix("the ")
