"""Fill in our own name and address, where their form leaves them to us."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.outputs.redline.fix import Fix
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import says
from pipeline.terms.sides import names_us
from pipeline.text.blanks import BLANK
from pipeline.text.names import core_words
from pipeline.text.places import find_places
from schemas.redline import Edit

PARTIES = "our_details"
THEIR_DETAILS = "Could you add your company's name and details?"
PARTIES_DETAILS = "The blanks for the parties' names and details need to be completed before we sign."
# In characters.
_OPENING, _DESCRIPTION = 2000, 120
_ENDS_OPENING = re.compile(r"(?im)^(?:whereas|now,? therefore|recitals|background|1\.\s)|agrees? as follows")
_A_NAME = r"name|company|counterparty|party|recipient|vendor|supplier|entity|organi[sz]ation|client|customer"
_NO_NAME = r"date|address|office|state|country|jurisdiction|type|number|title|sign|purpose|descri|represent|contact"
_BEFORE_NAME = r"(?:\bbetween|\band|\bby and among|^\(?\w[.)]|^)[\s:,]*$"
_BEFORE_ADDRESS = r"(?:\bat|\boffices? in|\baddress(?: is| of)?:?|, of)\s*$"


class Us(NamedTuple):
    # Our legal name comes first.
    names: Sequence[str] = ()
    address: str = ""


def name_blanks(paper: Paper) -> list[re.Match[str]]:
    """The blanks in the opening that stand for a party."""
    ends = _ENDS_OPENING.search(paper.text, 100, _OPENING)
    blanks = BLANK.finditer(paper.text, 0, ends.start() if ends else _OPENING)
    return [blank for blank in blanks if _is_for_a_name(paper, blank)]


def _is_for_a_name(paper: Paper, blank: re.Match[str]) -> bool:
    before, after = paper.text[paper.line(blank.start()).start : blank.start()], paper.text[blank.end() :][:60]
    if re.search(r"[^\W\d_xX]", blank[0]):
        is_a_caption = says(r"\ban? $|[_.…] ?$", before) and not says(r"^\W*\w\. $", before)
        return says(_A_NAME, blank[0]) and not says(_NO_NAME, blank[0]) and not is_a_caption
    is_described = re.match(
        r"[\s,]*(?:\(|an? |of |with |having |whose |located |incorporated |registered |and\b|hereinafter)", after
    )
    return says(_BEFORE_NAME, before) and bool(is_described or says(r"\b(?:between|and)[\s:]*$", before))


def our_details(paper: Paper, us: Us, is_mutual: bool) -> Fix:
    if not us.names:
        return Fix([], "")
    name, blanks, edits = us.names[0], name_blanks(paper), []
    if names_us(paper.clauses, us.names):
        ours = re.compile(r"\W+".join(map(re.escape, core_words(name))), re.IGNORECASE).search(paper.text, 0, _OPENING)
    else:
        # Of two blanks either will do, but only if nothing tells the parties apart.
        are_alike = len(blanks) == 2 and is_mutual and blanks[0][0] == blanks[1][0]
        has_a_role = are_alike and re.search(r"\([^)]*[“\"]", paper.text[blanks[0].end() : blanks[1].start()])
        ours = blanks[-1] if len(blanks) == 1 or (are_alike and not has_a_role) else None
        ours = ours if ours and not _describes_another(paper, ours, blanks) else None
        is_own_placeholder = ours and says(_A_NAME, ours[0]) and [blank[0] for blank in blanks].count(ours[0]) == 1
        is_repeated = ours and is_own_placeholder and not re.fullmatch(r"(?i)\W*(?:insert )?name\W*", ours[0])
        places = list(re.finditer(re.escape(ours[0]), paper.text)) if ours and is_repeated else [ours] if ours else []
        edits = [_filled(paper, place, name) for place in places]
    filled = ["name"] * bool(edits)
    if ours and us.address and (address := _address_after(paper, ours.end(), blanks)):
        edits, filled = [*edits, _filled(paper, address, us.address)], [*filled, "address"]
    rest = BLANK.finditer(paper.text, *_description(paper, ours.end(), blanks)) if ours else ()
    later = " We will complete our other details before signing." * any(
        all(edit.start != blank.start() for edit in edits) for blank in rest
    )
    return Fix(edits, f"We have filled in our {' and '.join(filled)}.{later}", "our details")


def _describes_another(paper: Paper, blank: re.Match[str], names: list[re.Match[str]]) -> bool:
    """Our name would make "an individual", or "a company incorporated in Singapore", say something false."""
    words = paper[_description(paper, blank.end(), names)][:_DESCRIPTION]
    is_abroad = any(not place.in_us for place in find_places(words))
    return is_abroad or says(r"\b(?:individual|student|residing|resident)\b", f"{blank[0]} {words}")


def _description(paper: Paper, start: int, names: list[re.Match[str]]) -> Span:
    """Our description ends where the next party's begins."""
    end = min([paper.line(start).end, *(name.start() for name in names if name.start() >= start)])
    next_party = re.compile(r"[”\"]\),? and\b|, and [A-Z]|\)\.").search(paper.text, start, end)
    return Span(start, next_party.start() if next_party else end)


def _address_after(paper: Paper, start: int, names: list[re.Match[str]]) -> re.Match[str] | None:
    for blank in BLANK.finditer(paper.text, *_description(paper, start, names)):
        is_line = not re.search(r"[^\W\d_xX]", blank[0])
        if says("address", blank[0]) or (is_line and says(_BEFORE_ADDRESS, paper.text[start : blank.start()])):
            return blank
    return None


def _filled(paper: Paper, blank: re.Match[str], words: str) -> Edit:
    before, after = paper.text[blank.start() - 1 : blank.start()], paper.text[blank.end() : blank.end() + 1]
    words = words.rstrip(".") if after == "." else words
    return Edit(
        start=blank.start(),
        end=blank.end(),
        text=" " * before.isalnum() + words + " " * (after.isalnum() or after == "("),
    )
