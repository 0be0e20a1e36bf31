"""Strike one limb of a sentence, and leave the rest standing as a sentence."""

import re

from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import Wording, says
from schemas.redline import OMITTED, Edit

_MODAL = r"(?:shall|will|may|must|agrees?|hereby|waives?|consents?|submits?|acknowledges?|is|are)\b"
# In "two (2) years" the bracket repeats a number, and labels nothing.
_NOT_A_COUNT = r"(?<!\b(?:one|two|six) )(?<!\b(?:four|five|nine) )(?<!\b(?:three|seven|eight) )"
_ITEM = rf"(?<!\S)(?:\(?(?:[a-z]|[ivx]{{1,4}})|{_NOT_A_COUNT}\(?\d)\) "
_JOINT = re.compile(
    r"(?P<proviso>[;,] (?:provided(?:,? (?:however|further|always))?,? that|except that|save that|but|however,) )"
    rf"|(?P<item>[;,:]? (?:(?:and|or|and/or) )?(?={_ITEM}))"
    rf"|(?P<verb>,? and (?=(?:\w+ly |also |further )?(?:{_MODAL}|not to |to (?:recover|pay|reimburse"
    rf"|waive|indemnify|bear) )))"
    r"|(?P<condition>; (?:and )?(?=if |in the event ))"
    rf"|(?P<clause>(?:; (?:and )?|,? and )(?=(?:that )?(?:each|neither|either|the|both|no|any|all|you"
    rf"|it) (?:(?!that |which )[\w’'-]+ ){{0,5}}{_MODAL}))",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?i)(?:if|in the event|in case|should|where|when|to the extent|unless)\b[^,]*")
_FEES = re.compile(
    r"(?i)(?:,? \(?including(?:,? (?:without limitation|but not limited to),?)?|,? (?:and|plus"
    r"|together with|as well as))"
    r"(?: (?:its|all|any|the|reasonable|actual|(?:court )?costs,?|and|(?:reimbursement|recovery) (?:for|of)))*"
    r" (?:attorney|lawyer|legal|counsel)\S* (?:and other )?(?:fees|costs|expenses)"
    r"(?:,? (?:and )?(?:court |other |related )?(?:costs|expenses|disbursements))*\)?"
)
_NDA_BUSINESS = r"(?:confidential|proprietary|evaluation) (?:information|material)|in confidence|govern"
_OTHER_RELIEF = r"injunct|equitable|specific performance|damages"


def strike_limbs(paper: Paper, sentence: Span, words: Wording) -> list[Edit] | None:
    """Edits that strike only the limbs with the cue, or None where the sentence stands or falls as one."""
    text = paper[sentence]
    if fees := _strike_fees(sentence, text, words.cue):
        return fees
    stop = len(text.rstrip(".;,"))
    joints = [joint for joint in _JOINT.finditer(text, 0, stop) if _divides(text, joint)]
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), stop]
    cued = [words.is_about(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    others = " ".join(text[start:end] for start, end, is_cued in zip(starts, ends, cued, strict=True) if not is_cued)
    if not any(cued) or all(cued) or (words.sweeping and not says(_NDA_BUSINESS, others)):
        return None
    first = cued.index(True)
    if first == 0:
        return _strike_opening(sentence, text, joints[cued.index(False) - 1], cued)
    if not _is_complete(text[: ends[first - 1]], joints[first - 1]):
        return _strike_first_item(sentence, text, joints[first - 1 :], words)
    edits = []
    for index in range(first, len(cued)):
        joint = joints[index - 1]
        cued[index] = cued[index] or (cued[index - 1] and bool(joint["proviso"]))
        if not cued[index]:
            continue
        if words.has_other_business(text[starts[index] : ends[index]]):
            return None
        following = next((later for later in joints[index:] if not later["proviso"]), None)
        if joint["item"] and following and following["item"]:
            edits.append((text.index(") ", starts[index]) + 2, ends[index], OMITTED))
        else:
            edits.append((joint.start(), ends[index], ""))
            edits += _hand_on_conjunction(joints[:index])
    return [Edit(start=sentence.start + a, end=sentence.start + b, text=new) for a, b, new in edits]


def _divides(text: str, joint: re.Match[str]) -> bool:
    before = text[: joint.start()]
    is_reference = joint["item"] and re.search(r"(?i)(?:section|clause|paragraph|\d|\))s?$", before)
    is_a_date = joint["item"] and says(r"(?:earli|lat)e(?:r|st) (?:of|to)", before)
    is_a_pair = says(r"\b(?:any|each|by)$", before)
    return before.count("(") <= before.count(")") and not (is_reference or is_a_date or is_a_pair)


def _is_complete(opening: str, joint: re.Match[str]) -> bool:
    """Whether what comes before a joint can end a sentence. The lead-in to a list's first item can't."""
    if joint["item"]:
        return says(_ITEM, opening)
    condition = _CONDITION.match(opening)
    main = opening[condition.end() :] if condition else opening
    *subject, predicate = re.split(rf"(?i)\b{_MODAL}", main)
    # In "shall pay, and shall cause its agents to pay, the costs" the first verb is still waiting for its object.
    waiting = says(r"\b(?:for|to|of|from|against|with|not|that|to \w+)$", predicate)
    return bool(subject) and len(predicate.split()) >= 3 and not waiting


def _strike_opening(sentence: Span, text: str, joint: re.Match[str], cued: list[bool]) -> list[Edit] | None:
    """What follows a struck opening stays only when it is a sentence of its own about something else."""
    rest = text[joint.end() :]
    stands_alone = (
        joint["clause"]
        and joint[0][0] in ",;"
        and not any(cued[cued.index(False) :])
        and not rest.lower().startswith("that ")
    )
    if not stands_alone or not says(r"govern|jurisdiction|confiden|injunct", rest) or says(r"\bsuch\b", rest):
        return None
    word = rest.split()[0]
    return [Edit(start=sentence.start, end=sentence.start + joint.end() + len(word), text=word[0].upper() + word[1:])]


def _strike_first_item(sentence: Span, text: str, joints: list[re.Match[str]], words: Wording) -> list[Edit] | None:
    """A restriction may open a list whose other items are about the information. Those stay, with their lead-in."""
    items = [joint for joint in joints if joint["item"]]
    if not (words.sweeping and joints[0]["item"] and len(items) > 1):
        return None
    first, second = (item.end() for item in items[:2])
    if words.is_about(text[second:]) or not says(_NDA_BUSINESS, text[second:]):
        return None
    if len(items) == 2:
        # One item is no list.
        return [Edit(start=sentence.start + first, end=sentence.start + text.index(") ", second) + 2)]
    start = text.index(") ", first) + 2
    return [Edit(start=sentence.start + start, end=sentence.start + items[1].start(), text=OMITTED)]


def _hand_on_conjunction(joints: list[re.Match[str]]) -> list[tuple[int, int, str]]:
    """When a list loses its last item, the one before it takes over the "and"."""
    items = [joint for joint in joints if joint["item"]]
    if joints[-1]["item"] and len(items) == 2:
        # One item is no list.
        return [(items[0].end(), items[0].string.index(") ", items[0].end()) + 2, "")]
    conjunction = re.search(r"(?i)(?:and|or) $", joints[-1][0])
    if not (joints[-1]["item"] and conjunction and len(items) > 2):
        return []
    previous = items[-2]
    return [] if re.search(r"\w", previous[0]) else [(previous.end(), previous.end(), conjunction[0])]


def _strike_fees(sentence: Span, text: str, cue: str) -> list[Edit] | None:
    """Legal fees are often one item among a party's remedies."""
    fees = _FEES.search(text)
    if not fees or not says(cue, fees[0]) or not says(_OTHER_RELIEF, text[: fees.start()]):
        return None
    if says(cue, text[: fees.start()] + text[fees.end() :]) or fees[0].count("(") != fees[0].count(")"):
        return None
    closes = fees[0].startswith(",") and text[fees.end() : fees.end() + 1] == ","
    return [Edit(start=sentence.start + fees.start(), end=sentence.start + fees.end() + closes)]
