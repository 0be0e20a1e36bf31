"""Find the phrases that could be the name of a company or a person, and compare names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from pipeline.text.words import word_set

LEGAL_FORMS = word_set(
    """
    inc incorporated corp corporation co company llc llp lp lllp pllc ltd limited plc gmbh ag sa sas sarl srl spa nv
    bv ab asa oy kg kk pte pty pvt sdn bhd se pc na ulc pbc aps oyj ltda sro kgaa sasu eurl kft fze fzco fzllc
    sl slu doo cv oü uab sia zrt cic scs snc
    """
)
# What contracts call a party or its signer, which is never a name on its own.
ROLES = word_set(
    """
    company corporation employee employer executive recipient discloser disclosee receiving disclosing receiver
    contractor consultant vendor supplier buyer seller purchaser client customer bidder counterparty participant chief
    director associate provider owner licensor licensee distributor agent investor candidate individual member
    undersigned entity legal full first second last your other partner business organization organisation potential
    prospective acquiror acquiree representative signatory
    """
)
# Words that contracts capitalise and that are not part of a name. A name stops at them.
_FRAME = word_set(
    """
    this that agreement agreements between among by whereas witnesseth witness whereof recitals exhibit dear attn
    attention re to from name date dated signed its mr mrs ms dr party parties confidential confidentiality
    non-disclosure nondisclosure non-competition non-solicitation non-compete is made entered into with as in if i
    therefore accepted agreed acknowledged confirmed hereby hereinafter ceo cfo officer chairman secretary counsel
    printed section article logo directors witnessed plaintiff defendant ladies gentlemen sincerely very insert
    employee executive dba d/b/a md phd esq or each january february july september october november december
    """
)
# A name can't hold these words either, unless it ends in a legal form, as in "Liberty Mutual Insurance Company".
_MOSTLY_FRAME = word_set(
    """
    mutual on we you my now title signature march page address effective board president vice print
    """
)
_JOINERS = frozenset(["and", "&", "of", "the", "for", "de", "van", "von", "der", "du", "la", "et", "+"])
_LONGEST_NAME = 10

_CAPITALISED = r"(?:[A-ZÀ-ÞĀ-ž0-9]|[a-z]{1,6}-?[A-Z])[\w&’'.!¢/-]*"
_LINK = rf"(?:{'|'.join(map(re.escape, sorted(_JOINERS)))}|\([A-Z][A-Za-z]{{1,12}}\)|plc\b|(?:inc|ltd|llc)\b\.?)"
_RUN = re.compile(rf"(?<![\w/]){_CAPITALISED}(?:,? (?:{_CAPITALISED}|{_LINK}(?![\w’])))*")
# Legal forms that hold ordinary words, so that they can be told only by their whole spelling.
_SPELLED_FORM = r"AS|(?i:sp\. ?z ?o\. ?o|s\. ?à ?r\. ?l|s\.a\.(?:p\.i\.)? de c\.v|a/s)"
_DOTTED_FORMS = "|".join(r"\.?".join(form) for form in sorted(LEGAL_FORMS, key=lambda form: (-len(form), form)))
_FORM = rf"(?:{_SPELLED_FORM}|(?=[A-Z]|\w\.|plc|inc|ltd|llc)(?i:{_DOTTED_FORMS}))(?![\w’])\.?"
_INTRODUCES = r"(?:\b(?:between|among|and|BETWEEN)|\n(?:Between|AND|And)|\|)(?::|,| –)?\s(?:\(?\w\) )?"
_FIRST_WORD = (
    r"(?!(?:the|an?|its|their|each|any|all|(?i:between|among|and)|of|for|by|to|with|in|on)\s)[^\W_][\w&’'.!-]*"
)
_NEXT_WORD = rf"\s(?!AND\b)(?:{_CAPITALISED}|&|of)"
_INTRODUCED = re.compile(
    rf"{_INTRODUCES}(?P<name>{_FIRST_WORD}(?:{_NEXT_WORD}){{0,7}}?(?:,? (?:& )?{_FORM})+)"
    r"(?= ?[,(\[;\n]|\.?\s(?:[a-z]|AND\b)|\.?$)"
)
_WORD = re.compile(r"[^ ,]+")
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_SHORT_FORMS = {"incorporated": "Inc.", "limited": "Ltd.", "llc": "LLC", "llp": "LLP", "lp": "LP"}
_ABBREVIATIONS = word_set("inc ltd corp co jr sr pty pte bros")


def name_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Every possible name in each run of capitalised words: "Smith and Jones, Inc." may be one name or two."""
    for run in _RUN.finditer(text, start, end):
        words: list[re.Match[str]] = []
        for word in _WORD.finditer(text, run.start(), run.end()):
            if _bare(word[0]) in _FRAME or (word[0][0] == "(" and _bare(word[0][1:-1]) in ROLES):
                yield from _readings(text, words)
                words = []
            else:
                words.append(word)
        yield from _readings(text, words)


def introduced_firms(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The words from "between" or "and" up to a legal form. Such a name may start in lower case or span two lines."""
    firms = _INTRODUCED.finditer(text, start, end)
    # "... and services of Company" is no name.
    return [firm.span("name") for firm in firms if firm["name"][0].isupper() or not firm["name"].endswith("Company")]


def has_legal_form(name: str) -> bool:
    return not LEGAL_FORMS.isdisjoint(name_words(name)[-1:]) or bool(re.search(rf" (?:{_SPELLED_FORM})\.?$", name))


def name_words(name: str) -> list[str]:
    """A name's words without case, accents or punctuation."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKD", name).casefold().replace("&", " and ")).split()


def core_words(name: str) -> list[str]:
    """The words that tell a name from others: without a leading "the" or a closing legal form."""
    words = name_words(name)
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        words.pop()
    return words[1:] if len(words) > 1 and words[0] == "the" else words


def tidy_name(name: str) -> str:
    """The name with its legal form in the usual short spelling, and without a sentence's full stop."""
    if " " in name and name.lower().endswith(("’s", "'s", "’", "'")):
        name = name.rstrip("sS")[:-1]
    stem, _, form = name.rpartition(" ")
    if stem and (short := _SHORT_FORMS.get(_bare(form))):
        return f"{stem} {short.upper() if form.isupper() else short}"
    last = form.lower().removesuffix(".").rpartition(".")[2]
    return name if name.endswith(".") and (len(last) == 1 or last in _ABBREVIATIONS) else name.rstrip("./-")


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


def _readings(text: str, words: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    bare = [_bare(word[0]) for word in words]
    # Gap i lies before word i. A name may begin or end at a comma, a joiner, a legal form or a house number.
    gaps = [
        at
        for at in range(len(words) + 1)
        if at in (0, len(words))
        or text[words[at - 1].end()] == ","
        or bare[at - 1] in LEGAL_FORMS
        or {bare[at - 1], bare[at]} & (_JOINERS | _MOSTLY_FRAME)
        or bare[at].isdigit()
    ]
    for index, first in enumerate(gaps[:-1]):
        if (
            bare[first] in LEGAL_FORMS
            or bare[first][:1] == "("
            or (bare[first] in _JOINERS and words[first][0] not in ("The", "THE"))
        ):
            continue
        for last in gaps[index + 1 : index + 9]:
            if last - first <= _LONGEST_NAME and bare[last - 1] not in _JOINERS and _is_name(bare[first:last]):
                yield words[first].start(), words[last - 1].end()


def _is_name(words: list[str]) -> bool:
    if words == ["n/a"] or words[-1][:1] == "(" or words[-2:] == ["the", "company"] or words[1:] == ["and", "company"]:
        return False
    if any(word in ("inc", "llc", "ltd") and following == "and" for word, following in pairwise(words)):
        return False
    if _MOSTLY_FRAME.intersection(words) and words[-1] not in LEGAL_FORMS:
        return False
    telling = [
        word
        for word in words
        if word.removesuffix("’s").rstrip("’") not in ROLES and word not in _JOINERS and word not in LEGAL_FORMS
    ]
    return any(len(word) > 1 and not word[0].isdigit() and word.strip("x") for word in telling) or (
        words[-1] in LEGAL_FORMS and any(word.strip("x0123456789") for word in telling)
    )
