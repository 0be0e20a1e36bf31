"""Read a cover page together with the standard terms that it points to."""

import re
from typing import NamedTuple

from pipeline.outputs.compare.words import phrases
from pipeline.terms.parties import find_parties
from pipeline.text.clauses import split_clauses
from pipeline.text.names import LEGAL_FORMS, core_words, name_words
from schemas.document import Document

_POINTS = re.compile(
    r"(?i)\b(?:posted|published|available|found|located|set (?:out|forth)) (?:at|on|in)\b|\bincorporat"
)
_TITLE = re.compile(r"(?:[A-Z][\w&-]* ){1,8}(?:NDA|Terms|Agreement|Conditions)\b")
_VERSION = re.compile(r"(?i)\b(?:version |v\.? ?)(\d+(?:\.\d+)*)")
_FIRST_SECTION = re.compile(r"(?m)^1\.\s")
_SIGNATURE_PAGES = re.compile(r"(?im)^\W?(?:signature pages? follows?|in witness whereof)")
_UNTELLING = frozenset(["the", "this", "these", "standard", "terms", "conditions", "agreement"])
# A form says what it is in its title, its opening lines or its footer.
_EDGE = 1200
_LONGEST_COVER = 8000
# A longer line is a sentence, not a title.
_LONGEST_TITLE = 200
# Wording found in an NDA's full terms. A cover page may repeat one of these to change it, but not several.
_STAPLES = (
    r"\b(?:not|never|neither)\b[^.]{0,80}\b(?:disclose|divulge|reveal)\b|\bin (?:\w+ ){0,2}confidence\b"
    r"|\b(?:keep|hold|treat|maintain|protect)s?\b[^.]{0,80}\b(?:confidential|secret)",
    r"\buse[sd]?\b[^.]{0,80}\b(?:solely|only|except|other than)\b|\b(?:not|only) use\b",
    r"\bpublic(?:ly)? (?:domain|available|known|knowledge)|\b(?:available|known) to the public|\bindependently\b",
    r"\breturn\b[^.]{0,80}\b(?:destroy|cop(?:y|ies)|information|materials)",
    r"\b(?:injuncti\w+|irreparabl\w+)",
)


class Pointer(NamedTuple):
    name: frozenset[str]
    version: str | None
    # The offset of the clause that points to the terms.
    start: int
    title: str


def missing_terms(document: Document) -> str | None:
    """For a cover page that came alone, the name of the terms that it points to."""
    if document.terms_name or len(document.text) > _LONGEST_COVER or _has_its_own_terms(document):
        return None
    named = [pointer for pointer in _pointers(document.text) if pointer.name & {"nda", "confidentiality", "mnda"}]
    return named[0].title + (f", version {named[0].version}" if named[0].version else "") if named else None


def with_terms(cover: Document, sent: list[Document], registered: list[Document]) -> Document:
    """Join a cover page and its terms into one document. Terms `sent` with it beat a registered form."""
    if terms := _terms_sent(cover, sent):
        return _joined(cover, terms, terms)
    if terms := _terms_for(cover, registered):
        return _joined(cover, Document(name=terms.name, format=terms.format, text=terms_of(terms)), terms)
    return cover


def pair_covers(documents: list[Document], registered: list[Document]) -> list[Document]:
    """One message's documents, with each set of standard terms joined to its cover page."""
    used = [_terms_sent(document, documents) for document in documents]
    covers = [document for document in documents if not any(document is terms for terms in used)]
    return [with_terms(cover, documents, registered) for cover in covers]


def _terms_sent(cover: Document, sent: list[Document]) -> Document | None:
    """The cover's terms among the files sent. An agreement with another company never counts as them."""
    if not (terms := _terms_for(cover, sent)):
        return None
    companies = [p.name for p in find_parties(split_clauses(terms.text)) if LEGAL_FORMS & {*name_words(p.name)[-1:]}]
    on_the_cover = set(name_words(cover.text))
    return terms if all(on_the_cover.issuperset(core_words(name)) for name in companies) else None


def _has_its_own_terms(document: Document) -> bool:
    return sum(bool(re.search(staple, document.text, re.IGNORECASE)) for staple in _STAPLES) > 1


def _terms_for(cover: Document, candidates: list[Document]) -> Document | None:
    """The one candidate that the cover points to. None if two match, since either could be meant."""
    longer = [terms for terms in candidates if len(terms.text) > len(cover.text)]
    pointers = _pointers(cover.text) if longer else []
    if pointers and _has_its_own_terms(cover):
        # A full NDA may mention other agreements in passing, so only a reference with a version number counts.
        pointers = [pointer for pointer in pointers if pointer.version]
    found = [terms for terms in longer if any(_is_named(terms, pointer) for pointer in pointers)]
    found = [terms for terms in found if _is_missing_from(cover, terms)]
    return found[0] if len(found) == 1 else None


def _pointers(text: str) -> list[Pointer]:
    pointers = []
    for clause in split_clauses(text):
        if not _POINTS.search(clause.text):
            continue
        for title in _TITLE.finditer(clause.text):
            name = _name_words(title[0])
            version = _VERSION.search(clause.text, title.end(), title.end() + 30)
            # "This Mutual NDA" is the cover's name for itself, and would match any NDA.
            if name - {"mutual", "nda", "confidentiality", "one", "way"} or (
                version and not title[0].startswith("This")
            ):
                pointers.append(Pointer(name, version[1] if version else None, clause.start, title[0]))
    return pointers


def _name_words(text: str) -> frozenset[str]:
    short = re.sub(r"non-?disclosure agreement", "nda", text.lower())
    return frozenset(re.findall(r"[^\W\d_]+", short)) - _UNTELLING


def _is_named(terms: Document, pointer: Pointer) -> bool:
    lines = f"{terms.text[:_EDGE]}\n{terms.text[-_EDGE:]}".split("\n")
    if pointer.version:
        return any(pointer.name <= _name_words(line) and pointer.version in _VERSION.findall(line) for line in lines)
    return any(pointer.name <= _name_words(line) for line in lines if len(line) <= _LONGEST_TITLE)


def _is_missing_from(cover: Document, terms: Document) -> bool:
    """Whether the cover lacks these terms. A full form and a second cover page also name them."""
    wording = phrases(terms.text)
    has_terms = bool(_FIRST_SECTION.search(terms.text)) or len(terms.text) > 3 * len(cover.text)
    return has_terms and len(wording & phrases(cover.text)) < 0.3 * len(wording)


def terms_of(form: Document) -> str:
    """A registered form's numbered sections, without its own blank cover and signature pages."""
    text = form.text
    first = _FIRST_SECTION.search(text)
    start = first.start() if first and "___" in text[: first.start()] else 0
    last = _SIGNATURE_PAGES.search(text, start)
    return text[start : last.start() if last else None].rstrip()


def _joined(cover: Document, terms: Document, form: Document) -> Document:
    """`terms` is the part of `form` that is read."""
    text, shift = f"{cover.text}\n{terms.text}", len(cover.text) + 1
    notes = [
        note.model_copy(
            update={
                "detail": f"{terms.name}: {note.detail}",
                "start": None if note.start is None else note.start + shift,
                "end": None if note.end is None else note.end + shift,
                "page": None,
            }
        )
        for note in terms.notes
    ]
    return cover.model_copy(
        update={
            "text": text,
            "notes": cover.notes + notes,
            "language": cover.language if terms.language == "English" else terms.language,
            "legibility": min(cover.legibility, terms.legibility),
            "terms_name": terms.name,
            "terms_start": shift,
            "terms_pointers": [pointer.start for pointer in _pointers(text) if _is_named(form, pointer)],
        }
    )
