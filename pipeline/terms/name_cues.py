"""Gather each name that might be a party's, with the cues that speak for or against it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pipeline.terms.aliases import defined_terms, next_definition, unnamed_roles
from pipeline.text.blanks import with_blanks_as_lines
from pipeline.text.cues import OPENING_LENGTH, neighbour_cues, opening_and_signatures, places_of
from pipeline.text.names import (
    LEGAL_FORMS,
    ROLES,
    core_words,
    has_legal_form,
    introduced_firms,
    name_spans,
    name_words,
    tidy_name,
)
from pipeline.text.places import is_a_place
from pipeline.text.words import Phrases, token_spans, tokens, tokens_after, tokens_before, up_to, word_set

_MOST_MENTIONS = 4
# A firm is looked for everywhere, since a notice block may be all that names it.
_FIRM_MARKS = ("Inc", "INC", "LLC", "L.L.C", "Ltd", "LTD", "Limited", "Corp", "CORP", "GmbH", "LP", "L.P", "PBC", "plc")
_MOST_FIRM_MARKS, _NAME_REACH = 20, 80
_PERSONS_NAME = r"[A-ZÀ-ÞĀ-ž](?:[^\W\d_]|[’'-])+"
_PERSON = re.compile(
    rf"(?:{_PERSONS_NAME}|(?:[A-Z]\.){{1,2}})(?: [A-Z]\.?){{0,2}}(?: (?:van|von|de|der|du|la))*"
    rf"(?: {_PERSONS_NAME}){{1,2}}(?:,? [JS][Rr]\.?)?"
)
_BETWEEN = Phrases("between, among, parties:")
_RECITALS = Phrases("whereas, recitals, witnesseth, background, now therefore")
_EMPLOYMENT = Phrases(
    """
    my employment, your employment, his employment, her employment, of employment, continued employment,
    's employment, executive "), employee "), executive), employee)
    """
)
_ORGANISATION = Phrases(
    """
    bank*, banc*, trust, group, holding*, partners, capital, universit*, college, school, institute, associat*,
    foundation, society, council, county, city, town, department, office, agency, authority, bureau, ministry,
    commission*, hospital, center, centre, service*, system*, solutions, technolog*, industries, enterprises,
    international, lab, labs, laboratories, pharma*, ventures, stores, media, energy, financial, health*, consulting,
    software, network*, cooperative, advisors, studio*
    """
)
_STREET = word_set("street avenue road drive suite boulevard blvd floor plaza parkway way lane box state states")
_DEFINED_TERM = word_set(
    "information material materials transaction purpose representative representatives property secret secrets terms"
)

# The ways in which a contract brings a party in, by the last word before its name.
_BROUGHT_IN = {
    word: kind
    for kind, listed in {
        "between": "between among parties",
        "and": "and",
        "list": ")",
        "first person": "i",
        "signer": "/s/",
        "address": "at in",
        "quote": '"',
        "preposition": "with of by from to for regarding concerning",
    }.items()
    for word in listed.split()
}
_PARTY_LABELS = ROLES | word_set("party name identity to between and for")
# The ways in which a contract describes a party after its name. The first that fits counts.
_DESCRIBED = {
    "person": Phrases("an individual, a resident, residing, who resides"),
    "seat": Phrases(
        """
        having, whose, with its, with a, with an, with offices, with princ*, with regis*, with head*, located,
        incorporated, organized, organised, registered, of 0
        """
    ),
    "signs": Phrases("by:, /s/, signature, signed"),
    "verb": Phrases("has, is, will, may, agrees"),
}
_CALLED = Phrases('hereinafter, hereafter, known as, referred to as, the "')
_FIRM = Phrases("corp*, company, partnership, llc, bank*, organi*, entity, nonprofit")
_FAMILY = Phrases("subsidiar*, affiliat*, itself, division*")
_TITLE = Phrases("president, chief, chairman, ceo, cfo, vp, evp, svp, counsel, partner, director")
_BEFORE_NAME = word_set("the undersigned : - – ,")
_AFTER_NAME = word_set(", . m d ph md phd esq")

Shape = Literal["firm", "organisation", "place", "person", "other"]


@dataclass
class NameCandidate:
    name: str
    mentions: list[tuple[int, int]] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)
    shape: Shape = "other"


def name_candidates(text: str) -> list[NameCandidate]:
    text = with_blanks_as_lines(text)
    for form in _FIRM_MARKS[:6]:
        text = text.replace(f"\n{form}", f" {form}")
    candidates = _gathered(text)
    opening = tokens(text[:OPENING_LENGTH])
    preamble, employment = _preamble(text, opening), _EMPLOYMENT.among(opening)
    frames = [
        {cue for start, end in candidate.mentions[:_MOST_MENTIONS] for cue in _frame_cues(text, start, end, preamble)}
        for candidate in candidates
    ]
    # A name outside the preamble is more likely a party when the preamble names fewer than two.
    introduced = {c.mentions[0][1] for c, frame in zip(candidates, frames, strict=True) if "introduced" in frame}
    is_unnamed = any(unnamed_roles(text, [end for c in candidates if c.shape == "firm" for _, end in c.mentions]))
    firms = len({core_words(candidate.name)[-1] for candidate in candidates if candidate.shape == "firm"})
    room = [f"introduced {min(len(introduced), 2)}", f"unnamed {is_unnamed}", f"firms {min(firms, 4)}"]
    orders: Counter[str] = Counter()
    for candidate, frame in zip(candidates, frames, strict=True):
        orders[candidate.shape] += 1
        cues = {f"order {min(orders[candidate.shape], 5)}", *frame, *_name_cues(candidate, text)}
        cues.update(f"employment {employment} {cue}" for cue in frame)
        cues.update(f"{cue} {'introduced' in frame} {candidate.mentions[0][0] < OPENING_LENGTH}" for cue in room)
        cues.update(_rival_cues(candidate, candidates))
        for start, end in candidate.mentions[:_MOST_MENTIONS]:
            place = "" if start < OPENING_LENGTH else "signing person " if candidate.shape == "person" else "signing "
            candidate.cues.update(place + cue for cue in neighbour_cues(text, start, end, 5, 6))
        candidate.cues |= cues | {f"{candidate.shape}: {cue}" for cue in cues}
    return candidates


def _rival_cues(candidate: NameCandidate, candidates: list[NameCandidate]) -> Iterator[str]:
    """Cues that compare the name with the candidates that contain it, or that it contains."""
    name = candidate.name.lower()
    for rival in candidates:
        if rival is not candidate and (name in (other := rival.name.lower()) or other in name):
            more = len(rival.mentions) - len(candidate.mentions)
            yield f"{'inside' if name in other else 'around'} {rival.shape} mentions {max(-1, min(more, 1))}"


def _preamble(text: str, opening: list[str]) -> range:
    """The offsets of the preamble, from "between" to the recitals."""
    ends = [end for _, end in token_spans(text, 0, OPENING_LENGTH)]
    # A title may hold a word such as "Background".
    recitals = _RECITALS.first([word if end > 100 else "" for word, end in zip(opening, ends, strict=False)])
    places = [_BETWEEN.first(opening), recitals]
    return range(*(ends[at] if at is not None and at < len(ends) else OPENING_LENGTH for at in places))


def _gathered(text: str) -> list[NameCandidate]:
    spans = {span for region in opening_and_signatures(text) for span in name_spans(text, *region)}
    spans.update(introduced_firms(text, 0, OPENING_LENGTH))
    marks = sorted(at for mark in _FIRM_MARKS for at in places_of(f" {mark}", text, OPENING_LENGTH))
    for mark in marks[:_MOST_FIRM_MARKS]:
        near = name_spans(text, text.rfind(" ", 0, mark - _NAME_REACH) + 1, mark + _NAME_REACH)
        spans.update((start, end) for start, end in near if start < mark < end <= mark + len(" Corporation."))
    found: dict[str, NameCandidate] = {}
    for start, end in sorted(spans):
        name = tidy_name(text[start:end].replace("\n", " "))
        words = name_words(name)
        if (key := "".join(words)) not in found:
            found[key] = NameCandidate(name, shape=_shape(name, words))
        elif found[key].name.isupper() and not name.isupper():
            found[key].name = name
        found[key].mentions.append((start, end))
    return [candidate for candidate in found.values() if _worth_weighing(candidate, text)]


def _worth_weighing(candidate: NameCandidate, text: str) -> bool:
    """Most capitalised phrases are defined terms or start a sentence, and are quickly told from names."""
    if is_a_place(candidate.name.rpartition(" ")[0]) and candidate.name.endswith(("Corporation", "Company", "LLC")):
        return False
    if candidate.shape in ("firm", "organisation", "person"):
        return name_words(candidate.name)[-1] not in _DEFINED_TERM or candidate.shape == "firm"
    return any(
        _brought_in(text, start) in ("between", "and", "list", "first person", "signer", "label")
        or text.startswith((", a", " ("), end)
        for start, end in candidate.mentions
    )


def _shape(name: str, words: list[str]) -> Shape:
    if has_legal_form(name):
        return "firm"
    if _ORGANISATION.among(words):
        return "organisation"
    if _STREET.intersection(words) or is_a_place(name):
        return "place"
    return "person" if _PERSON.fullmatch(name) else "other"


def _name_cues(candidate: NameCandidate, text: str) -> list[str]:
    words = name_words(candidate.name)
    starts = [start for start, _ in candidate.mentions]
    return [
        "any",
        f"length {min(len(words), 7)}",
        f"first {words[0]}",
        f"last {words[-1]}",
        f"mentions {min(len(starts), 4)}",
        f"first at {min(starts[0] // 300, 7)}",
        f"opening {starts[0] < OPENING_LENGTH} signing {starts[-1] >= OPENING_LENGTH}",
        f"commas {candidate.name.count(',')}",
        f"initial {any(len(word) == 1 for word in words)}",
        f"digit {any(word.isdigit() for word in words)}",
        f"role {any(word in ROLES for word in words[:-1])}",
        f"ends with role {words[-1] in ROLES - LEGAL_FORMS}",
        f"inner form {any(word in LEGAL_FORMS for word in words[:-2])}",
        f"capitals {any(text[start:end].isupper() for start, end in candidate.mentions)}",
        *(f"has {word}" for word in words if word in ("and", "of", "the", "for")),
    ]


def _frame_cues(text: str, start: int, end: int, preamble: range) -> list[str]:
    brought_in, described = _brought_in(text, start), _described(tokens_after(text, end, 18))
    place = "signing" if start >= OPENING_LENGTH else "opening"
    cues = [f"{place} from {brought_in}", f"{place} to {described}", f"{place} from {brought_in} to {described}"]
    if start >= OPENING_LENGTH:
        return cues
    if start in preamble:
        cues += [f"preamble {min((start - preamble.start + 190) // 200, 4)}", f"preamble to {described}"]
    elif start >= preamble.stop:
        cues.append("in recitals")
    if brought_in in ("between", "and", "list", "label") and described in ("firm", "person", "seat", "alias", "family"):
        cues += ["introduced", f"introduced early {start < min(preamble.stop, 1200)}"]
    if brought_in != "quote" and (definition := next_definition(text, end)):
        near = "near" if definition.start() - end < 60 else "far"
        for alias in defined_terms(definition[0]):
            cues += [f"{near} alias", f"{near} alias {alias.lower()}"]
            if alias[:3].lower() in text[start:end].lower() or alias == "".join(filter(str.isupper, text[start:end])):
                cues.append("alias from name")
    return cues


def _brought_in(text: str, start: int) -> str | None:
    before = ["\n", "\n", "\n", *tokens_before(text, start, 7)]
    marks = "".join(before[-2:] if before[-1] == "\n" else before[-1:])
    if marks == ")" and "(" not in before[-3:] and "\n" not in before[-3:]:
        return None
    word = next(word for word in ["\n", *before][::-1] if word not in _BEFORE_NAME)
    last = next((word for word in before[::-1] if word not in _BEFORE_NAME and word != "\n"), "")
    if last in ("between", "among", "parties", "and"):
        return _BROUGHT_IN[last]
    if marks[0] in ":|" and _PARTY_LABELS.intersection(before[-4:]):
        return "label"
    if word.isdigit():
        return "address"
    if marks == "." and before[-3] == "\n":
        return "list"
    return "comma" if marks == "," and word != "i" else "line" if word in "\n|" else _BROUGHT_IN.get(word)


def _gives_an_alias(after: list[str]) -> bool:
    """As in `("Vendor")`, `, the "Vendor"` and `, hereinafter known as Vendor`, on the same line or the next."""
    after = after[after[:1] == ["\n"] :]
    in_brackets = up_to(after, frozenset(")")) if after[:1] == ["("] else []
    return bool({'"', "'", "hereinafter", "hereafter"} & set(in_brackets)) or _CALLED.open(after)


def _described(after: list[str]) -> str | None:
    skipped = next((at for at, word in enumerate(after) if word not in _AFTER_NAME), len(after))
    rest = ["0" if word.isdigit() else word for word in after[skipped:]]
    words = rest[1:] if rest[:1] in (["\n"], ["("]) else rest
    phrase = up_to(words, word_set(", ( )") | {"\n"})
    fits = {
        "firm": phrase[:1] in (["a"], ["an"]) and _FIRM.among(phrase),
        **{kind: phrases.open(words) for kind, phrases in _DESCRIBED.items()},
        "alias": _gives_an_alias(rest),
        "family": _FAMILY.among(phrase[:6]),
        "title": after[:1] in ([","], ["\n"]) and _TITLE.among(words[:5]),
        "street": words[:1] == ["0"],
        "and": after[:1] == ["and"],
        "line": after[:1] in ([], ["\n"], ["|"]),
        "stop": after[:1] == ["."],
    }
    return next((kind for kind, fit in fits.items() if fit), None)
