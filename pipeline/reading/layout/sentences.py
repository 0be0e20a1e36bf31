"""Whether a line break falls inside a sentence, judged by the words alone.

Margins are no guide in a table cell, in a narrow column, or where a clause was pasted in with its line breaks.
"""

import re
from collections.abc import Sequence

# The last four are Word's bullets, in its symbol fonts.
BULLETS = "☐☒•●▪◦\uf0b7\uf0a7\uf0d8\uf076"
MARKER = re.compile(
    r"(?:\(?(?:[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5}|\d{1,3}(?:\.\d{1,2})*)[.)]|\d{1,2}(?:\.\d{1,2})+"
    rf"|[{BULLETS}·*–-])(?=\s|$)"
)
PART_HEADING = re.compile(r"(?i:schedule|exhibit|annex|appendix|attachment|article|section) (?:\d+|[A-Z]|[IVX]+)")
ABBREVIATIONS = (" inc.", " ltd.", " corp.", " co.", " etc.", "l.c.", "l.p.", "u.s.", "i.e.", "e.g.")

_VERB_WORDS = """shall will must cannot is are be been has have hereby agrees agree waives assigns grants undertakes
may"""
_VERBS = frozenset(_VERB_WORDS.split())
_SMALL_WORDS = """the of to a an any all in by this such its their with for that or and from on at under against upon
if each no neither either nor which who without during after within between as than into"""
_SMALL = frozenset(_SMALL_WORDS.split())
_STOP = re.compile(r"(?i)(?:[.:;!?][”\"’)]*|\]|; (?:and|or|and/or))$")
_OPENER = re.compile(
    r"(?:The|This|These|Each|Any|All|In|If|No|Neither|Either|Nothing|Such|Upon|It|You|We|Dear|By|With)\b|WHEREAS"
)
_LABEL = re.compile(r"[A-Z][\w./-]*(?: [\w.]+)?:")
_PERIOD = re.compile(r"(?i)\(\d+\)(?:$| (?:calendar |business )?(?:year|month|week|day|hour))")
_NUMBER_WORD = re.compile(r"(?i)(?:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)|teen|ty)$")
_SPACED = re.compile(r"(?:\S +)+\S")
_WIDEST_WRAP = 135
_MOST_LINES = 60


def is_cut(lines: Sequence[str], index: int, is_set_off: bool = False) -> bool:
    """Whether `lines[index]` goes on in the next line. `is_set_off` says that extra space stands between them."""
    if not may_go_on(lines[index], lines[index + 1]):
        return False
    first, last = index, index + 1
    while first and index - first < _MOST_LINES and may_go_on(lines[first - 1], lines[first]):
        first -= 1
    while last + 1 < len(lines) and last - index < _MOST_LINES and may_go_on(lines[last], lines[last + 1]):
        last += 1
    above, below = _unnumbered(lines[index]), lines[index + 1]
    before, after = " ".join(lines[first : index + 1]), " ".join(lines[index + 1 : last + 1])
    if _SPACED.fullmatch(above) and _SPACED.fullmatch(below) and len(before + after) > 40:
        return True
    if not _is_sentence(f"{before} {after}"):
        return False
    width = max(map(len, lines[first + 1 : last + 1]))
    # The parties to an agreement are often set out as paragraphs with "between" and "and" among them.
    names_parties = above.lower().endswith(("and", "between")) and width > _WIDEST_WRAP
    if (
        below[0].islower()
        or _PERIOD.match(f"{above.rpartition(' ')[2]} {below}")
        or (_dangles(above) and not names_parties)
    ):
        return True

    def is_full(at: int) -> bool:
        return len(lines[at]) + 1 + len(lines[at + 1].split()[0]) > 0.65 * width

    if max(width, len(above)) > _WIDEST_WRAP or (_case(after) == "sentence" and _OPENER.match(below)):
        return False
    if all(_is_heading(_unnumbered(line)) for line in lines[first : index + 1]):
        return is_full(index) and not is_set_off and _case(before) == _case(after)
    if _case(above) == _case(after) != "sentence":
        return True
    if before.isupper() and not below.split()[0].isupper() and _VERBS.isdisjoint(_words(before)):
        return False
    return is_full(index) and (index + 1 == last or is_full(index + 1) or not _is_heading(below))


def may_go_on(above: str, below: str) -> bool:
    if not above or not below:
        return False
    if _STOP.search(above[-8:]):
        goes_on = below[0].islower() or (above.isupper() and below.isupper())
        if not (goes_on and f" {above[-6:].lower()}".endswith(ABBREVIATIONS)):
            return False
    if MARKER.match(below):
        return bool(_PERIOD.match(below) and _NUMBER_WORD.search(above[-8:]))
    if below[0] == "[" or "__" in above[-3:] or "__" in below[:20] or PART_HEADING.fullmatch(above):
        return False
    first_cell, bar, _ = below.partition(" | ")
    if bar:
        return first_cell.endswith(".")
    return _dangles(above) or not (_LABEL.match(below) or PART_HEADING.fullmatch(below))


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower())


def _is_sentence(text: str) -> bool:
    words = _words(re.sub(r"\bM[Aa][Yy],? \d", "", text))
    if any(len(word) > 16 and "-" not in word for word in words):
        # These are words that have run together. They are split later.
        return True
    if not _VERBS.isdisjoint(words):
        return len(words) > 2
    is_stopped = bool(_STOP.search(text[-4:])) and not text.lower().endswith((":", *ABBREVIATIONS))
    # Where short lines have lost their spaces, the small words are inside the others.
    has_grammar = sum(word in _SMALL for word in words) > len(words) / 8 or len("".join(words)) > 8.5 * len(words)
    return is_stopped and len(words) > 4 and has_grammar


def _dangles(line: str) -> bool:
    """Whether it ends in a word that no sentence or heading ends in, or in half a word."""
    last = line.rpartition(" ")[2]
    if last.endswith("-"):
        return last[-2:-1].isalpha()
    return last != "A" and (last.lower() in _SMALL or last.lower() in ("shall", "not", "is", "are", "be", "hereby"))


def _is_heading(line: str) -> bool:
    """Whether the line is a heading, a name or part of an address, and not prose."""
    words = _words(line)
    is_prose = _case(line) == "sentence" and len(words) > 4
    return not (is_prose or _dangles(line) or not _VERBS.isdisjoint(words) or line.partition(" ")[0].lower() in _SMALL)


def _case(text: str) -> str:
    if text.isupper():
        return "upper"
    return "sentence" if any(word[0].islower() and word not in _SMALL for word in text.split()) else "title"


def _unnumbered(line: str) -> str:
    return line[marker.end() :].lstrip() if (marker := MARKER.match(line)) else line
