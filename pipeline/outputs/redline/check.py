"""The redline checks itself: accept every change, review the result, and see what each ask really did."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.outputs.compare.edits import applied, merged, moved
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.tidy import tidied
from pipeline.review import Reviewer
from schemas.document import Document
from schemas.findings import Finding
from schemas.handoffs import Clause
from schemas.playbook import Playbook
from schemas.redline import Ask, Edit
from schemas.review import Review

# What a careless cut leaves behind.
_WOUNDS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"[,;:] ?[,;.]|\( ?\)|\w [,;.](?!\.)|(?<!Inc)(?<!Ltd)(?<!Corp)\.\.(?!\.)",
        r"\b(?:and|or|to|of|the|a|that|with|for|by|in|including|shall|will|not|any)[.;]",
        r"\b([a-z]+) \1\b|\b(?:and|or) (?:and|or)\b|\b(?:and|or) \([ai]\) (?!.*\((?:b|ii)\))",
        r"[a-z]{3}\. [a-z]",
        r"(?i)^(?:\(?\w{1,4}[.)] )?(?:[\w -]{1,40}\. )?(?:however|in addition|further(?:more)?|the foregoing),? ",
    )
]
_NEW_SENTENCE = re.compile(r"(?s)(?:\n| [A-Z]).+\.")
_FIRST_TWO_LABELS = (("(i) ", " (ii) "), ("(a) ", " (b) "))
_PAIRS = ("()", "[]", "“”")
# A doubt about a sentence is no flag.
_NO_FLAGS = ("unusual_clause", "not_our_agreement", "open_blanks", "unread_content")


class Checked(NamedTuple):
    # The ids of the asks that did not do their job, or did harm.
    failed: set[str]
    # Sentences that we did not touch, and that still break a rule which an ask is about: with that ask's id.
    missed: list[tuple[str, Clause]]
    # Whether a rule now fires on words that we did not touch.
    has_new_doubt: bool


class Checker:
    def __init__(self, review: Review, text: str, playbook: Playbook, company: Sequence[str]) -> None:
        self.text, self.fired = text, {finding.rule for finding in review.findings}
        self.paper = Paper.of(text)
        # The embedded engine, whatever read it first: a draft is sent to no model provider.
        self._reviewer = Reviewer(playbook, company, only_this_playbook=True)

    def check(self, asks: list[Ask], agreed: list[str], struck: set[str]) -> Checked:
        """`agreed` is Legal's own wording, which stands even if a rule fires on it.

        An ask in `struck` that mends one sentence and misses another has not failed.
        """
        if broken := {ask.id for ask in asks if ask.edits and self._breaks_a_sentence(ask)}:
            return Checked(broken, [], False)
        asks = tidied([ask for ask in asks if ask.edits], self.paper)
        after = self._after(asks)
        failed, missed, has_new_doubt = set(), [], False
        for finding in after.findings:
            clauses = [c for c in _clauses_of(finding, after) if not any(c.text[-60:] in each for each in agreed)]
            if finding.rule in _NO_FLAGS or finding.settled or (finding.clause_ids and not clauses):
                continue
            owners = [ask for ask in asks if finding.rule in ask.rules]
            editors = {ask.id for clause in clauses for ask in _editors(clause, asks)}
            if owners and clauses and all(ask.id in struck for ask in owners):
                failed |= editors & {ask.id for ask in owners}
                missed += [(owners[0].id, c) for c in clauses if c.text in self.text and not c.is_heading]
            elif owners:
                failed |= {ask.id for ask in owners}
            elif finding.rule not in self.fired:
                blamed = editors if clauses else self._without_whom(finding.rule, asks)
                failed, has_new_doubt = failed | blamed, has_new_doubt or not blamed
        return Checked(failed, missed, has_new_doubt)

    def with_our_sides(self, review: Review, details: list[Edit]) -> Review:
        """Until our name is filled in, nobody can tell which clauses bind us."""
        text = applied(self.text, details)
        named = self._reviewer.review_document(Document(name="filled", format="txt", text=text))
        sides = {finding.rule: finding.binds for finding in named.findings if finding.rule != "unusual_clause"}
        findings = [finding.model_copy(update={"binds": sides.get(finding.rule)}) for finding in review.findings]
        handoffs = review.handoffs
        if handoffs.clause_map and named.handoffs.clause_map:
            clause_map = handoffs.clause_map.model_copy(update={"parties": named.handoffs.clause_map.parties})
            handoffs = handoffs.model_copy(update={"clause_map": clause_map})
        return review.model_copy(update={"findings": findings, "handoffs": handoffs, "our_party": named.our_party})

    def _after(self, asks: list[Ask]) -> Review:
        text = applied(self.text, [edit for ask in asks for edit in ask.edits])
        return self._reviewer.review_document(Document(name="accepted", format="txt", text=text))

    def _without_whom(self, rule: str, asks: list[Ask]) -> set[str]:
        """Something has gone missing. The ask to blame is the one without which it has not."""
        for ask in asks:
            if any(edit.start < edit.end for edit in ask.edits):
                others = [other for other in asks if other is not ask]
                if all(finding.rule != rule for finding in self._after(others).findings):
                    return {ask.id}
        return set()

    def _breaks_a_sentence(self, ask: Ask) -> bool:
        added = [edit.start for edit in ask.edits if edit.start == edit.end and _NEW_SENTENCE.fullmatch(edit.text)]
        if not all(map(self.paper.has_room_for_a_sentence, added)):
            return True
        (whole,) = tidied([ask], self.paper)
        start = self.text.rfind("\n", 0, min(edit.start for edit in whole.edits)) + 1
        end = self.text.find("\n", max(edit.end for edit in whole.edits))
        before = self.text[start : end if end >= 0 else None]
        after = applied(before, whole.edits, start)
        if any(first in before and first not in after and second in after for first, second in _FIRST_TWO_LABELS):
            return True
        unpaired = any(_gap(after, pair) > _gap(before, pair) for pair in _PAIRS)
        return unpaired or any(len(wound.findall(after)) > len(wound.findall(before)) for wound in _WOUNDS)


def _gap(text: str, pair: str) -> int:
    text = re.sub(r"(?<!\S)\w{1,4}\)", "", text) if pair == "()" and text.count(")") > text.count("(") else text
    return abs(text.count(pair[0]) - text.count(pair[1]))


def _clauses_of(finding: Finding, review: Review) -> list[Clause]:
    clauses = review.handoffs.clause_map.clauses if review.handoffs.clause_map else []
    return [clauses[index] for index in finding.clause_ids]


def _editors(clause: Clause, asks: list[Ask]) -> list[Ask]:
    """The asks that changed a clause of the accepted text. Striking its neighbour does not."""
    edits = merged(edit for ask in asks for edit in ask.edits)
    return [
        ask
        for ask in asks
        if any(
            moved(edit.start, edits) < clause.end and moved(edit.end, edits, to_end=True) > clause.start
            for edit in ask.edits
        )
    ]
