"""Which findings are put to the counterparty at all, and which are too doubtful to go without a lawyer."""

from pipeline.outputs.compare.edits import merged
from pipeline.outputs.redline.fix import is_legals_own
from pipeline.outputs.redline.labels import unlabelled
from pipeline.outputs.redline.our_side import paper_of, seems_to_restrict_only_them, we_seem_to_disclose
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.wording import quoted, wording_for
from pipeline.terms.direction import duty_clauses
from pipeline.terms.sides import DISCLOSERS, RECEIVERS
from schemas.findings import Finding
from schemas.protections import PROTECTIONS
from schemas.redline import Ask
from schemas.review import Review

# These are for us to settle, and mean nothing to the counterparty.
_INTERNAL = ("tracked_changes", "unread_content", "not_our_agreement")
# Each of these lightens the recipient's duties, which is no gain where only they receive.
_FOR_THE_RECIPIENT = {"long_term", "gutted_exception"} | {
    protection.rule for name, protection in PROTECTIONS.items() if name.startswith(("excl", "compelled", "term"))
}
# Where these bind them, it is our information that is at stake.
_HARMS_THE_OTHER_SIDE = ("weakened_protection", "ai_use", "short_term")
# Each of these is a right, which is ours where it binds them, unless the NDA is about to be made mutual.
_RIGHTS = ("residuals", "liability_cap")
_OURS = "Left alone, since it favours us"
_SEEMS_OURS = "Left alone, since it seems to favour us, so check that it does"
_NOT_RAISED = "Not raised with them, so check it yourself"
_TOO_LONG = ("perpetual_term", "long_term")
_WORTH_RAISING, _SURE, _CERTAIN = 0.7, 0.8, 0.98


def worth_asking(review: Review) -> list[Finding]:
    return [
        finding
        for finding in review.findings
        if finding.rule not in _INTERNAL
        and finding.severity != "note"
        and finding.verified
        and not (finding.rule == "short_term" and any(each.rule in _TOO_LONG for each in review.findings))
        and not _is_for_legal_alone(finding)
        # To ask for a mutual NDA is to ask that of each of its terms.
        and not (finding.rule == "one_sided_term" and _asks_for_mutual(review))
        and not favours_us(finding, review)
        and (not _is_a_toss_up(finding, review) or _is_always_raised(finding))
    ]


def _is_always_raised(finding: Finding) -> bool:
    """A hard finding is too grave to leave unsaid, and to ask whether an NDA is mutual costs nothing."""
    return finding.severity == "hard" or (finding.rule == "one_way" and finding.binds != "them")


def _is_for_legal_alone(finding: Finding) -> bool:
    """It is settled, or the counterparty has refused every position."""
    return bool(finding.settled) or (finding.positions is not None and finding.positions.to_offer is None)


def favours_us(finding: Finding, review: Review) -> bool:
    """A protection that we strike by mistake is given away, so one that only seems to be ours is left too."""
    if _surely_favours_us(finding, review):
        return True
    if wording_for(finding.rule).sweeping:
        return seems_to_restrict_only_them(finding, review)
    return finding.rule in {"one_way", *_FOR_THE_RECIPIENT} and we_seem_to_disclose(review)


def _surely_favours_us(finding: Finding, review: Review) -> bool:
    if finding.rule == "one_way":
        return _only_they_receive(review)
    if finding.rule in _RIGHTS and _asks_for_mutual(review):
        return False
    binds_only_them = finding.binds == "them" and finding.rule not in _HARMS_THE_OTHER_SIDE
    return binds_only_them or (finding.rule in _FOR_THE_RECIPIENT and _only_they_receive(review))


def _asks_for_mutual(review: Review) -> bool:
    one_way = [each for each in review.findings if each.rule == "one_way" and each.severity != "note"]
    return any(not (_is_for_legal_alone(each) or favours_us(each, review)) for each in one_way)


def _only_they_receive(review: Review) -> bool:
    """Only when it is certain: to leave a one-way NDA alone by mistake leaves our information unprotected."""
    clause_map = review.handoffs.clause_map
    if not clause_map or not any(each.rule == "one_way" and each.binds == "them" for each in review.findings):
        return False
    parties = clause_map.parties
    if len(parties) != 2 or review.our_party not in [party.name for party in parties]:
        return False
    us = [party.name for party in parties].index(review.our_party)
    ours, theirs = ({alias.lower() for alias in parties[at].aliases} for at in (us, 1 - us))
    if ours & set(RECEIVERS) or theirs & set(DISCLOSERS):
        return False
    burdens = [clause.meaning.burden for clause in duty_clauses(clause_map.clauses) if clause.meaning]
    if ours & set(DISCLOSERS) and theirs & set(RECEIVERS):
        return True
    return any(each[1 - us] >= _CERTAIN for each in burdens) and all(each[us] < 1 - _SURE for each in burdens)


def _chance(finding: Finding, review: Review, unscored: float) -> float:
    """`unscored` is the chance of a finding that no model scores, such as one under a rule of Legal's own."""
    return review.handoffs.drafts[-1].answers.get(finding.rule, unscored) if review.handoffs.drafts else unscored


def is_doubtful(finding: Finding, review: Review) -> bool:
    return _chance(finding, review, 0) < _SURE or _is_a_models_opinion(finding) or finding.found_by == "adversary"


def _is_a_toss_up(finding: Finding, review: Review) -> bool:
    """An endless duty is asked about all the same, since the redline has to find the words that make it so."""
    if finding.by_model or finding.rule == "perpetual_term" or is_legals_own(finding):
        return False
    if finding.rule == "one_way" and finding.binds == "them" and review.our_party and not _is_named_recipient(review):
        return True
    if finding.rule == "unusual_clause":
        # A sentence that is merely unfamiliar is for Legal to read. To query it would waste their time.
        return finding.found_by == "adversary"
    return _chance(finding, review, 1) < _WORTH_RAISING


def _is_named_recipient(review: Review) -> bool:
    parties = review.handoffs.clause_map.parties if review.handoffs.clause_map else []
    return any(
        alias.lower() in RECEIVERS for each in parties if each.name == review.our_party for alias in each.aliases
    )


def is_only_a_question(finding: Finding, review: Review) -> bool:
    """Their words are not changed on a guess. A sentence is rewritten on less doubt than a known clause is struck."""
    is_rewritten = bool(finding.words) and not (wording_for(finding.rule).cue or is_legals_own(finding))
    is_a_guess = is_rewritten and finding.rule not in _TOO_LONG and _chance(finding, review, 1) < _SURE
    return is_a_guess or _is_a_models_opinion(finding) or _is_a_toss_up(finding, review)


def _is_a_models_opinion(finding: Finding) -> bool:
    """Only a comment rests on a finding that a language model added or disputes."""
    return finding.by_model or bool(finding.dispute)


def left_out(review: Review, asks: list[Ask]) -> list[str]:
    """What the sender should know was found, and is not in the redline."""
    raised, paper = {rule for ask in asks for rule in ask.rules}, paper_of(review)
    lines: dict[str, list[str]] = {_OURS: [], _SEEMS_OURS: [], _NOT_RAISED: []}
    for each in review.findings:
        if each.rule in raised or each.severity == "note" or each.settled or _is_struck(each, paper, asks):
            continue
        if favours_us(each, review):
            lines[_OURS if _surely_favours_us(each, review) else _SEEMS_OURS].append(_with_its_place(each, paper))
        elif each.rule not in _INTERNAL:
            lines[_NOT_RAISED].append(_with_its_place(each, paper))
    return [f"{opening}: {', '.join(dict.fromkeys(titles))}." for opening, titles in lines.items() if titles]


def _is_struck(finding: Finding, paper: Paper | None, asks: list[Ask]) -> bool:
    """Every clause of it goes with an ask about something else."""
    edits = merged(edit for ask in asks for edit in ask.edits)
    clauses = [clause for clause in paper.clauses if clause.id in finding.clause_ids] if paper else []
    bodies = [paper.body(clause) for clause in clauses if paper and not clause.is_heading]
    return bool(bodies) and all(any(e.start <= b.start and b.end - 1 <= e.end for e in edits) for b in bodies)


def _with_its_place(finding: Finding, paper: Paper | None) -> str:
    if not paper or finding.start is None or not finding.quote:
        return finding.title
    section = paper.section_at(finding.start) if finding.start < len(paper.text) else None
    return f"{finding.title} ({f'§{section}' if section else quoted(unlabelled(finding.quote), 6)})"
