"""Which language a document is in, and the English half of a bilingual one."""

import re

from pipeline.reading.draft import LINE, WITHOUT_MARKS, Draft, unread

# Words that are everywhere in English and rare in other languages.
_COMMON = """the of and to or any that this shall by with be not such for its which is are from other will party
agreement information each may under you your all has have it"""
_ENGLISH = frozenset(_COMMON.split())
_WORD = re.compile(r"[\u3040-\u9fff\u0e00-\u0e7f]{1,2}|[^\W\d_]+")
_FOREIGN_WORD = re.compile(r" (?:de|del|der|des|die|und|la|le|les|el|en|di|che|que|van|het|dan|og|att)\b")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_SENTENCE_START = re.compile(r"(?<=[^\W\d]{2}[.;:] )|(?<=[A-Za-z] )(?=[\u3040-\u9fff])")
_GIBBERISH = 0.5
_A_SENTENCE_OR_TWO = 500
_NOT_PROSE = re.compile(r"(?<!\S)(?:[^\s@/]{0,64}[@/]\S*|www\.\S+|[a-zA-Z](?!\S))")
_CODES = """ar Arabic bg Bulgarian ca Catalan cs Czech da Danish de German el Greek en English es Spanish et Estonian
fa Persian fi Finnish fr French he Hebrew hi Hindi hr Croatian hu Hungarian id Indonesian it Italian ja Japanese
ko Korean lt Lithuanian lv Latvian ms Malay nl Dutch no Norwegian pl Polish pt Portuguese ro Romanian ru Russian
sk Slovak sl Slovenian sr Serbian sv Swedish th Thai tr Turkish uk Ukrainian vi Vietnamese zh Chinese"""
_NAMES = dict(re.findall(r"(\w+) (\w+)", _CODES))


def english_share(text: str) -> float:
    """Near 0.4 in an English contract, and near 0 in any other language."""
    words = _WORD.findall(text.lower())
    return sum(word in _ENGLISH for word in words) / max(len(words), 1)


def settle_language(draft: Draft) -> str:
    """Name the draft's language. A bilingual draft counts as English, and its other half is removed."""
    if draft.legibility < _GIBBERISH:
        # The scan is already reported as unreadable. Guessing a language from it would give the wrong cause.
        return "English"
    rows = draft.text.split("\n")
    parts = [part for row in rows for cell in row.split(" | ") for part in _parts(cell)]
    doubtful = list(filter(_may_be_foreign, parts))
    # The language model takes a second to load, so it is skipped when there is little sign of foreign text.
    if len(sample := " ".join(doubtful)) < len(draft.text) / 10 and not _foreign_signs(sample.lower()):
        return "English"
    if not doubtful or (other := _name(sample)) == "English":
        return "English"
    foreign = sum(len(part.encode()) for part in doubtful)
    english = sum(len(part.encode()) for part in parts if english_share(part) > 0.15)
    if english < foreign / 3:
        return other
    if english > foreign * 3:
        opening = doubtful[0].translate(WITHOUT_MARKS)[:80].strip()
        note = unread(f"A passage in {other} was not read: “{opening}…”")
        draft.notes.append(note.model_copy(update={"is_slight": foreign <= _A_SENTENCE_OR_TWO}))
    else:
        draft.text = "\n".join(" | ".join(_english_cells(row)) for row in rows)
        draft.notes.append(unread(f"The agreement is in English and {other}. The {other} text was not read."))
    return "English"


def _foreign_signs(text: str) -> int:
    return len(_FOREIGN_WORD.findall(text)) + sum(map(str.isalpha, _NOT_ASCII.findall(text)))


def _parts(cell: str) -> list[str]:
    """A bilingual paragraph has both languages in it, so one with foreign words is judged sentence by sentence."""
    is_mixed = _foreign_signs(cell) > 2 and not _may_be_foreign(cell)
    return _SENTENCE_START.split(cell) if is_mixed else [cell]


def _may_be_foreign(text: str) -> bool:
    if len(text) < 20 or text.count(" the ") + text.count(" THE ") > len(text) / 300:
        return False
    # Names and addresses have no English function words either, but their words are capitalised.
    words = [word for word in _WORD.findall(_NOT_PROSE.sub("", text)) if not word.istitle()]
    return len(words) >= 8 and english_share(text) < 0.07 and text.count(",") < len(words) / 3


def _english_cells(row: str) -> list[str]:
    cells = ["".join(map(_if_english, _parts(cell))) for cell in row.split(" | ")]
    return [cell for cell in cells if cell.strip(LINE)] if LINE not in row else ["".join(cells)]


def _if_english(part: str) -> str:
    short_foreign = english_share(part) < 0.07 and any(ord(letter) > 127 and letter.isalpha() for letter in part)
    # The LINE marks stay, since each is paired with an entry in `Draft.lines`.
    return LINE * part.count(LINE) if short_foreign or _may_be_foreign(part) else part


def _name(text: str) -> str:
    import py3langid

    return str(_NAMES.get(py3langid.classify(text[:5000].lower())[0], "another language"))
