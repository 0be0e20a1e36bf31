"""Which law governs, and where a dispute would be heard."""

import re
from itertools import dropwhile, pairwise, product
from typing import NamedTuple

from pipeline.text.blanks import find_blanks
from pipeline.text.clauses import without_number
from pipeline.text.places import PlaceName, find_places, find_unlisted_place
from pipeline.text.words import Phrases, Tokens, since, tokens, tokens_after, tokens_before, up_to, word_set
from schemas.handoffs import Clause

_NAMES_A_LAW = 0.3
_STOPS, _PAUSES = word_set(". ;"), word_set(". ; ,")
_LAW = word_set("law laws")
_GOVERNED = _LAW | word_set("governed construed interpreted")
_COURTS = word_set("court courts venue")
# Words before a place which show that it only says where a party is from.
_WHERE_FROM = Phrases(
    ", ".join(
        map(
            " ".join,
            product(
                word_set("organized organised incorporated existing registered formed established"), ("under", "in")
            ),
        )
    )
)
_WHERE_IT_WORKS = Phrases(
    ", ".join(
        map(
            " ".join,
            product(
                word_set(
                    "operations office offices headquarters headquartered affiliates business based operate operates"
                ),
                ("in", "at"),
            ),
        )
    )
)
_SEAT_WORD = Phrases("court*, law*, judge*, tribunal*, arbitra*, heard, brought, venue, dispute*")
_LANGUAGES = word_set("english french german spanish chinese japanese")
_ABOUT_LAW = Phrases("law*, court*, judge*, tribunal*, jurisdiction*, arbitrat*, legal*, rules")
_SUPPOSED = Phrases("is governed by, were governed by")
# The words allowed between "not" and a place that it rules out. With any other, the place counts as chosen.
_NAMING_A_LAW = word_set(
    """
    be governed construed interpreted subject to by under in accordance with of the those that any law laws courts
    state commonwealth republic or nor
    """
)
_DENIALS = {
    *product(word_set("and but , ( shall will is"), ("not", "never")),
    ("rather", "than"),
    *product(word_set("and but , ("), ("excluding",)),
    ("the", "exclusion"),
}
_BEFORE_A_PLACE = word_set("of the state commonwealth : |")
_CONDITIONS = word_set("if that which extent where whether unless")
_ALL_BUT = Phrases("unless, except, save, other than, only, until, if, where")
_SET_ASIDE = Phrases(
    "shall not apply, will not apply, does not apply, do not apply, shall not govern, does not govern, do not govern"
)
_FIELD = re.compile(
    r"(?:(?P<law>(?:governing|applicable|choice of) law)|(?P<forum>jurisdiction|courts?|venue|forum|seat))"
    r"[\w &]{0,20}[:|]\s*\S.{0,100}$",
    re.I,
)
_STATES_THE_LAW = re.compile(
    r"The (?P<law>(?:governing|applicable) law) (?:shall be|will be|is) (?:that |the laws? |[A-Z])"
)


class Seat(NamedTuple):
    clause: Clause
    place: PlaceName


class Law(NamedTuple):
    governing: Seat | None
    # Every law, court or seat of arbitration outside the US.
    abroad: list[Seat]
    # A clause that should name the law and doesn't.
    unnamed: Clause | None
    blank: bool
    # Every law that is chosen, the governing one first.
    chosen: list[Seat]


def read_law(clauses: list[Clause]) -> Law:
    clauses = [_as_filled_in(clause) for clause in clauses]
    laws = sorted((c for c in clauses if c.chance("law") >= _NAMES_A_LAW), key=lambda c: -c.chance("law"))
    with_a_seat = (c for c in clauses if "forum" in c.types or "arbitration" in c.types)
    forums = [c for c in with_a_seat if c.chance("law") < _NAMES_A_LAW <= c.chance("forum", "arbitration")]
    seats = [Seat(clause, place) for clause in laws + forums for place in _places(clause)]
    blank = next((clause for clause in laws if _is_blank(clause)), None)
    chosen = [seat for seat in seats if _names_law(seat) and not _is_blank(seat.clause)]
    # "The laws of the United States and the State of Ohio" is Ohio's law.
    chosen.sort(key=lambda seat: (seat.clause.chance("law") < 0.7, seat.place.name == "United States"))
    under_us_law = bool(chosen) and chosen[0].place.in_us
    abroad = [s for s in seats if not s.place.in_us and not (under_us_law and s.place.name == "International law")]
    unnamed = None if chosen else blank or next(iter(laws), None)
    return Law(next(iter(chosen), None), abroad, unnamed, blank is not None and not chosen, chosen)


def _as_filled_in(clause: Clause) -> Clause:
    """Type a cover page's field, such as "Governing law: Ohio", as law or forum. The models expect sentences."""
    if clause.unticked or not (":" in clause.text or "|" in clause.text or " law " in clause.text):
        return clause
    words = without_number(clause.text)
    field = _FIELD.match(words) or _STATES_THE_LAW.match(words)
    return clause.model_copy(update={"types": clause.types | {str(field.lastgroup): 1.0}}) if field else clause


def _places(clause: Clause) -> list[PlaceName]:
    text = clause.text
    named = find_places(text)
    places = [place for place in named if not _only_where_from(text, place) and not _is_language(text, place)]
    # "Dublin, Ohio" and "Vancouver, Washington" are at home.
    at_home = {a for a, b in pairwise(places) if b.in_us and text[a.end : b.start] in (", ", " County, ")}
    places = [place for place in places if place.in_us or place not in at_home]
    unlisted = find_unlisted_place(text)
    if unlisted and not any(abs(place.start - unlisted.start) < 60 for place in named):
        places.append(unlisted)
    return [place for place in places if not _is_denied(text, place, named)]


def _only_where_from(text: str, place: PlaceName) -> bool:
    """Whether the place only says where a party is based. After a word such as "courts", it is a forum."""
    near = since(tokens_before(text, place.start, 11), _PAUSES)
    works_there = _WHERE_IT_WORKS.among(near) and not _SEAT_WORD.among(tokens(text[: place.start]))
    return works_there or _WHERE_FROM.among(near)


def _is_language(text: str, place: PlaceName) -> bool:
    return text[place.start : place.end].lower() in _LANGUAGES and not _ABOUT_LAW.among(_next_words(text, place))


def _is_denied(text: str, place: PlaceName, named: list[PlaceName]) -> bool:
    """As in "and not by the laws of England" and "English law shall not apply". In doubt the place is chosen."""
    naming = _NAMING_A_LAW.union(*(tokens(text[other.start : other.end]) for other in named))
    before, after = tokens_before(text, place.start, 24), up_to(tokens(text[place.end :]), _STOPS)
    if _ALL_BUT.among(after):
        return False
    rest = list(dropwhile(naming.__contains__, after))
    if _SET_ASIDE.open(rest) and rest[3:5] in ([], ["to", "this"], ["this", "agreement"], ["to", "it"]):
        return not {"governed", "construed"} & set(since(before, _PAUSES))
    lead = list(dropwhile(naming.__contains__, reversed(before)))[::-1]
    return tuple(lead[-2:]) in _DENIALS and not _CONDITIONS.intersection(since(lead[-7:], _PAUSES))


def _is_blank(clause: Clause) -> bool:
    """Brackets around the name of a place are a choice made, not a blank."""
    for blank in find_blanks(clause.text):
        before = [word for word in tokens_before(clause.text, blank.start, 5) if word not in _BEFORE_A_PLACE]
        is_filled = any(place.start == 1 for place in find_places(clause.text[blank.start : blank.end]))
        if (
            _LAW.intersection(before[-1:])
            and not is_filled
            and tokens_before(clause.text, blank.start, 1) != before[-1:]
        ):
            return True
    return False


def _names_law(seat: Seat) -> bool:
    sure = seat.clause.chance("law")
    before = tokens_before(seat.clause.text, seat.place.start, 16)
    is_supposed = "if" in (near := since(before, _PAUSES)) and _SUPPOSED.among(near[near.index("if") :][:6])
    if sure < _NAMES_A_LAW or is_supposed:
        return False
    if _LAW.intersection(_next_words(seat.clause.text, seat.place)):
        return True
    if _COURTS.intersection(since(before[-14:], _LAW)):
        return sure > 0.9
    return bool(_GOVERNED.intersection(since(before, _STOPS))) or sure > 0.7


def _next_words(text: str, place: PlaceName) -> Tokens:
    after = list(dropwhile(lambda word: not word.isalnum(), tokens_after(text, place.end, 6)))
    return up_to(after[:3], _PAUSES)
