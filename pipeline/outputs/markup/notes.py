"""What is written beside each finding, in either kind of copy."""

from typing import NamedTuple

from schemas.findings import UNVERIFIED, Finding
from schemas.review import Review

WARNING = "Internal, do not forward"
DISCLAIMER = "A first read, not legal advice"
_SEVERITIES = {"hard": "Serious", "review": "Needs a look", "note": "Worth knowing"}
# With more doubtful passages than this, their opening words no longer fit in a page's margin.
_MOST_QUOTED, _OPENING_WORDS = 20, 7


class Note(NamedTuple):
    number: int
    finding: Finding
    # What to highlight: the quote first, then any other clause that the finding rests on.
    spans: list[tuple[int, int]]

    @property
    def stressed(self) -> list[tuple[int, int]]:
        """The very words that are objectionable, if the finding names them."""
        words, quote, start = self.finding.words, self.finding.quote or "", self.finding.start
        if not words or start is None or words not in quote:
            return []
        return [(start + quote.index(words), start + quote.index(words) + len(words))]

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.finding.title}"

    @property
    def status(self) -> str:
        """Severity in words, since colour alone is lost on some readers and on paper."""
        section = f" · §{self.finding.section}" if self.finding.section else ""
        return _SEVERITIES[self.finding.severity] + section

    @property
    def paragraphs(self) -> list[str]:
        unverified = not self.finding.verified and UNVERIFIED
        return [text for text in (*self.finding.explanation.split("\n"), self.finding.ask, unverified) if text]


def notes_of(review: Review) -> list[Note]:
    clauses = {clause.id: clause for clause in review.handoffs.clause_map.clauses} if review.handoffs.clause_map else {}
    notes = []
    for number, finding in enumerate(review.firm_findings(), 1):
        spans = []
        if finding.start is not None and finding.end is not None:
            others = (clauses[other] for other in finding.clause_ids[1:] if other in clauses)
            spans = _joined((finding.start, finding.end), [(clause.start, clause.end) for clause in others])
        notes.append(Note(number, finding, spans))
    if doubtful := [finding for finding in review.findings if finding.doubtful]:
        notes.append(_under_one_heading(len(notes) + 1, doubtful))
    for title, cited in review.facts.passages().items():
        term = Finding(rule="", severity="note", title=title, explanation="")
        notes.append(Note(len(notes) + 1, term, sorted((each.start, each.end) for each in cited)))
    return notes


def _under_one_heading(number: int, doubtful: list[Finding]) -> Note:
    lines = ["These passages only resemble a risky clause. Most turn out to be harmless."]
    for finding in sorted(doubtful, key=lambda finding: finding.start or 0):
        opening = " ".join((finding.quote or "").split()[:_OPENING_WORDS])
        where = f" ({finding.where})" * bool(finding.where)
        lines.append(finding.title.partition(": ")[2] + where + f": “{opening}…”" * (len(doubtful) <= _MOST_QUOTED))
    heading = Finding(rule="", severity="note", title="Possible findings", explanation="\n".join(lines))
    return Note(number, heading, sorted({(finding.start or 0, finding.end or 0) for finding in doubtful}))


def _joined(quote: tuple[int, int], others: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Clauses that follow one another are one passage, with one number beside it."""
    passages: list[tuple[int, int]] = []
    for start, end in sorted([quote, *others]):
        if passages and start <= passages[-1][1] + 1:
            passages[-1] = passages[-1][0], max(end, passages[-1][1])
        else:
            passages.append((start, end))
    return sorted(passages, key=lambda passage: not passage[0] <= quote[0] < passage[1])
