"""What a form leaves open: the choice between mutual and one-way, and blanks that we can't fill."""

import re

from pipeline.outputs.compare.blanks import SIGNING_MARK
from pipeline.outputs.redline.details import name_blanks
from pipeline.outputs.redline.fix import NO_ASK, Fix
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import listed, says
from pipeline.text.blanks import BLANK
from schemas.redline import Ask, Edit

BLANKS = "other_blanks"
_OPTION = r"(?im)^([☐□])[\s–—-]*(?:{})\b.*"
_A_PLACEHOLDER = r"_{3}|name|address|insert|descri|amount|party|purpose"
_OF_A_DATE = r"\bdated?\b|day of|as of|\b20 ?_"
# In characters.
_NEARBY = 25
_MOST_CITED = 4


def one_way_option(paper: Paper) -> Span | None:
    found = re.search(_OPTION.format("unilateral|one[- ]way"), paper.text)
    return Span(*found.span()) if found else None


def tick_mutual(paper: Paper) -> Fix:
    mutual = re.search(_OPTION.format("mutual"), paper.text)
    if not mutual or not one_way_option(paper):
        return NO_ASK
    tick = Edit(start=mutual.start(1), end=mutual.end(1), text="☒")
    return Fix([tick], "As both parties may share information, we have ticked Mutual.", "make it mutual")


def other_blanks(paper: Paper, asks: list[Ask]) -> Fix:
    """One comment for the blanks and boxes that no ask fills or mentions. Dates and signatures wait for signing."""
    signing = SIGNING_MARK.search(paper.text, len(paper.text) // 2)
    end = signing.start() if signing else len(paper.text)
    taken = [Span(edit.start, edit.end) for ask in asks for edit in ask.edits]
    raised = [ask.start for ask in asks if "open_blanks" in ask.rules and not ask.edits]
    if raised:
        taken += [paper.line(at) for at in [*raised, *(blank.start() for blank in name_blanks(paper))]]
    blanks = [found for found in BLANK.finditer(paper.text, 0, end) if _is_to_be_filled(paper, found)]
    spans = [Span(*found.span()) for found in blanks]
    spans += [
        Span(found.start(), found.start() + 1)
        for found in re.finditer(r"(?m)^(?:[☐□☒☑].*\n){2,}", paper.text)
        if not re.search("[☒☑]", found[0]) and not any(found.start() <= each.start < found.end() for each in taken)
    ]
    left = sorted(span for span in spans if not any(each.start <= span.start < each.end for each in taken))
    if not left:
        return NO_ASK
    sections = list(dict.fromkeys(paper.section_at(span.start) for span in left))
    is_citable = all(sections) and len(sections) <= _MOST_CITED
    which = f"blanks in {listed([f'§{each}' for each in sections])}" if is_citable else "remaining blanks"
    return Fix([], f"The {which} {'also ' * bool(raised)}need to be completed before we sign.", place=left[0])


def _is_to_be_filled(paper: Paper, blank: re.Match[str]) -> bool:
    around = paper.text[max(0, blank.start() - _NEARBY) : blank.end() + _NEARBY]
    is_in_a_sentence = len(re.findall(r"[a-z]{2,}", paper[paper.line(blank.start())])) > 5
    return is_in_a_sentence and says(_A_PLACEHOLDER, blank[0]) and not says(_OF_A_DATE, around)
