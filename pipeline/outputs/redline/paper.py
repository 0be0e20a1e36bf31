"""An NDA as its drafter sees it: whole sentences, paragraphs, and its own defined terms."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from pipeline.outputs.compare.blanks import SIGNING_MARK
from pipeline.outputs.redline.closing import CLOSING, is_for_signing
from pipeline.outputs.redline.labels import LABEL, successors, unlabelled
from pipeline.outputs.redline.own_terms import OwnTerms
from pipeline.outputs.redline.wording import says
from pipeline.terms.law import Law, read_law
from pipeline.text.clauses import split_clauses
from schemas.handoffs import Clause
from schemas.redline import Edit

LIKELY = 0.5
_FULL_STOP = re.compile(r"[.?!][”\"’)\]]*$")
_NUMBERED = re.compile(
    r"(?:(?i:section|article|clause) |§ ?)?(?:(\d{1,2}(?:\.\d{1,2})+)\.?(?=\s|$)|(\d{1,2}|[IVX]{1,5})[.)](?!\w\.|\d)"
    r"|(\d{1,2})(?= [A-Z][a-zA-Z]|$))|\(?(?P<item>[a-z]|[ivx]{2,4})[.)](?= )"
)
_IN_MID_LIST = re.compile(r"[;,](?: and| or)?$")
_ANOTHER_ITEM = re.compile(r"[^\w\s“\"]|[a-z]")
# In paragraphs.
_LONGEST_SECTION = 12
_START, _END = attrgetter("start"), attrgetter("end")


class Span(NamedTuple):
    start: int
    end: int


class Paper(OwnTerms):
    @classmethod
    def of(cls, text: str) -> "Paper":
        """Without the clauses' types, which need a review."""
        return cls(text, split_clauses(text))

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def of_type(self, *types: str) -> list[Clause]:
        return [c for c in self.clauses if not c.is_heading and c.chance(*types) >= LIKELY]

    def within(self, span: Span) -> list[Clause]:
        first = bisect_right(self.clauses, span.start, key=_END)
        return self.clauses[first : bisect_left(self.clauses, span.end, key=_START)]

    def body(self, clause: Clause) -> Span:
        """A clause without its number, or a heading that runs into it, or the cell that labels its row."""
        words = unlabelled(re.sub(r"^[^|]{0,60}\| (?=[^|]+$)", "", clause.text))
        heading = re.match(
            r"(?:[A-Z][\w’'/-]+,? (?:(?:of|and|to|&) )?){0,5}[A-Z][\w’'/-]+ ?(?::| [-–—]) +(?=[A-Z])", words
        )
        return Span(clause.end - len(words) + (heading.end() if heading else 0), clause.end)

    def sentence(self, clause: Clause) -> Span:
        """The whole sentence that a clause is part of, with every item of its list."""
        first = last = clause.id
        while first and self._runs_on(first - 1):
            first -= 1
        while last + 1 < len(self.clauses) and self._runs_on(last):
            last += 1
        return Span(self.body(self.clauses[first]).start, self.clauses[last].end)

    def _runs_on(self, index: int) -> bool:
        clause, following = self.clauses[index : index + 2]
        same_line = "\n" not in self.text[clause.end : following.start]
        in_lower_case = unlabelled(following.text)[:1].islower()
        if _FULL_STOP.search(clause.text):
            # Some drafters end every item of a list with a full stop.
            return bool(in_lower_case and LABEL.match(following.text) and unlabelled(clause.text)[:1].islower())
        opens_section = not same_line and not in_lower_case and re.match(r"\d+\. ", following.text)
        if clause.is_heading or following.is_heading or opens_section:
            return False
        return same_line or following.lead_in is not None or in_lower_case

    def line(self, offset: int) -> Span:
        end = self.text.find("\n", offset)
        return Span(self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end)

    def section_at(self, offset: int) -> str | None:
        """The number to cite. A wrong one is worse than none, so it has to be the paper's only one like it."""
        section = None if offset >= self._annex_start else self._nearest_number(offset)
        return section if section and {section.partition("(")[0], section.partition(".")[0]} & self._citable else None

    @cached_property
    def _annex_start(self) -> int:
        signing = SIGNING_MARK.search(self.text, len(self.text) // 2)
        return signing.end() if signing else len(self.text) + 1

    @cached_property
    def numbers(self) -> list[str]:
        """Of the numbered paragraphs, in order. An "I." that follows "H." is a letter."""
        found = (_NUMBERED.match(line) for line in self.text.split("\n"))
        numbers = [each[1] or each[2] or each[3] for each in found if each and not each["item"]]
        return [each for each in numbers if each != "I" or ("II" in numbers and "\nH. " not in self.text)]

    @cached_property
    def _citable(self) -> set[str]:
        numbers = self.numbers
        # Between Roman numerals, "2." is an item of some list and no section.
        last_roman = max((at for at, each in enumerate(numbers) if each.isalpha()), default=0)
        kept = [each for at, each in enumerate(numbers) if at >= last_roman or not each.isdigit()]
        # A number far beyond the count of sections is a slip, such as "61." for "6.1".
        kept = [each for each in kept if not each.isdigit() or int(each) <= len(numbers) + 20]
        return {each for each in kept if numbers.count(each) == 1}

    def _nearest_number(self, offset: int) -> str | None:
        begun = bisect_right(self.clauses, offset, key=_START)
        section, line = self.clauses[begun - 1].section or "" if begun else "", self.line(offset)
        for _ in range(_LONGEST_SECTION):
            # A paragraph below a list belongs to the section, and not to the list's last item.
            if (found := _NUMBERED.match(self[line])) and not (found["item"] and line.end < offset):
                label = next(group for group in found.groups() if group)
                if found["item"]:
                    return section if section.endswith(f"({label})") else None
                if line.end < offset and not self._may_run_on(line):
                    return None
                in_line = self.text.count("\n", line.start, offset) == 0 and section.startswith(f"{label}.")
                return section if in_line else label
            is_title = all(part.is_heading for part in self.within(line)) and len(self[line]) > 3
            if not line.start or (is_title and not _NUMBERED.match(self[self.line(line.start - 1)])):
                return None
            line = self.line(line.start - 1)
        return None

    def _may_run_on(self, numbered: Span) -> bool:
        """Paragraphs after the last number belong to it only if it is a heading, or opens a list."""
        if re.search(r"\. \d{1,2}\.$", self[numbered]):
            # The next section's number has been left at the end of this line.
            return False
        is_open = self.within(numbered)[0].is_heading or not _FULL_STOP.search(self[numbered])
        return is_open or numbered.end < self._last_number

    @cached_property
    def _last_number(self) -> int:
        """Where the last paragraph with a number or a letter starts."""
        return max((line.start() for line in re.finditer(".+", self.text) if _NUMBERED.match(line[0])), default=0)

    def strike(self, span: Span) -> Edit:
        """Strike words together with the space that would be left over."""
        if self.text[span.end : span.end + 1] == " " and self.text[span.start - 1 : span.start] in ("", " ", "\n"):
            return Edit(start=span.start, end=span.end + 1)
        return Edit(start=span.start - (self.text[span.start - 1 : span.start] == " "), end=span.end)

    def replace(self, sentence: Span, wording: str) -> list[Edit]:
        """The lines of a sentence's list go whole, so that its own paragraph keeps its number and its format."""
        first = Span(sentence.start, min(sentence.end, self.line(sentence.start).end))
        edits = [Edit(start=first.start, end=first.end, text=wording) if wording else self.strike(first)]
        if first.end < sentence.end:
            edits.append(Edit(start=first.end + 1, end=min(sentence.end + 1, len(self.text))))
        return edits

    def add_after(self, clause: Clause, wording: str) -> Edit:
        """Add a sentence after a clause's own. After a list that is set out in lines it gets a line too."""
        sentence = self.sentence(clause)
        while rest := self._rest_of_sentence(sentence.end):
            sentence = self.sentence(rest)
        if "\n" in self[sentence] or not _FULL_STOP.search(self[sentence]):
            end = self.line(sentence.end).end
            while self._list_goes_on(end) or self._rest_of_sentence(end):
                end = self.line(end + 1).end
            return Edit(start=end, end=end, text=f"\n{wording}")
        return Edit(start=sentence.end, end=sentence.end, text=f" {wording}")

    def has_room_for_a_sentence(self, offset: int) -> bool:
        """Only between two sentences, and not among the signatures."""
        before = self.within(Span(offset - 1, offset))
        if before and (is_for_signing(before[0].text) or self.text[offset : before[0].end].strip()):
            return False
        return not self._rest_of_sentence(offset)

    def _rest_of_sentence(self, offset: int) -> Clause | None:
        """A page break can cut a sentence before a capital letter, so that its two halves look like paragraphs."""
        cut = next((pair for pair in pairwise(self.clauses) if pair[0].end == offset), None)
        if not cut or any(half.is_heading for half in cut) or cut[0].lead_in is not None:
            return None
        first, rest = cut
        stops_short = says(r"\b(?:shall|will|may|must|agrees?|is|are)\b.*[a-z,]$", first.text)
        is_new = unlabelled(rest.text) != rest.text or says(CLOSING, rest.text) or is_for_signing(rest.text)
        return rest if stops_short and not is_new and _FULL_STOP.search(self[self.sentence(rest)]) else None

    def _list_goes_on(self, end: int) -> bool:
        line, following = self[self.line(end)], LABEL.match(self.text, end + 1)
        label = LABEL.match(line)
        if label and following and not re.fullmatch(r"\d+\.(?:\d+\.?)?", label[0]):
            return following[0] in successors(label[0]) or bool(_IN_MID_LIST.search(line))
        return bool(_IN_MID_LIST.search(line) and _ANOTHER_ITEM.match(self.text, end + 1))

    @cached_property
    def law(self) -> Law:
        return read_law(self.clauses)
