"""Replace a foreign law and forum whole, or name a law where there is none."""

import re

from pipeline.outputs.compare.edits import edits_between
from pipeline.outputs.redline.additions import add_section
from pipeline.outputs.redline.fix import Fix, Point, is_legals_own
from pipeline.outputs.redline.labels import unlabelled
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.places import with_places_swapped
from pipeline.outputs.redline.wording import listed, says
from pipeline.text.blanks import BLANK
from pipeline.text.places import find_places
from schemas.handoffs import Clause
from schemas.redline import Edit

_FORUM = r"court|tribunal|venue|forum|(?:place of|exclusive|submits? to the|^) ?jurisdiction"
_NAMES_A_LAW = r"\blaws?\b(?<!at law)|\bgoverned\b|\bconstrued\b"
_ARBITRATES = (
    r"\b(?:be|is|are|agrees? to)\b[^.;,]{0,60}\b(?:by|to|through|in|under)\b[^.;,]{0,60}arbitra"
    r"|(?<!referred to )arbitrat(?:e|ed|ors?|ion (?:shall|will|is|proceedings))\b"
)
_OTHER_BUSINESS = (
    r"\bjury|\bfees|injunct|equitable|interim|successors|\bassign|entire (?:agreement|underst)"
    r"|supersed|amended (?:only|except)"
    r"|modified|counterpart|confidential information|amicabl|good faith|mediat|negotiat|severab|unenforceable"
    r"|surviv|\byears?\b|\bmonths?\b|third.part|headings?\b"
)
_FIELD = re.compile(
    r"(?i)((?:governing|applicable|choice of) law|jurisdiction|courts?|venue|forum)[\w &]{0,20} ?[:|] ?(?=\S)"
)
_WITH_THE_FORUM = {"service of process": r"\bservice\b|process agent", "objections to venue": "objection|inconvenient"}
_COMMONWEALTHS = ("Kentucky", "Massachusetts", "Pennsylvania", "Virginia")
_ITS_COURTS = re.compile(r",? (?:whose|and (?:its|the [\w ]{0,30})) courts\b.*(?=\.$)")


def fixes(point: Point) -> list[Fix]:
    paper = point.paper
    ours = _state_in(point.first.fallback)
    comment = point.proposal("We would like to change the law and the courts that apply.")
    if "non_us_jurisdiction" not in point.rules:
        comment = point.proposal("We would like it to be clear which law applies.")
    if not point.first.fallback:
        return [comment]
    # A paper that already looks to one state keeps to it.
    state = (_state_of_law(paper) or _state_of_forum(paper) or ours) if ours else None
    wording = point.fallback.replace(ours, state) if ours and state else point.fallback
    if "non_us_jurisdiction" in point.rules:
        choices = [_replace(paper, _foreign(paper, point.clauses), wording, state, is_legals_own(point.first))]
    else:
        open_ones = [clause for clause in paper.of_type("law", "forum") if not _state_in(clause.text)]
        choices = [_fill(point, state), _replace(paper, open_ones, wording, state, True) if _has_law(open_ones) else []]
        choices.append(_fill(point, state, of_law_alone=True) if _has_law(open_ones) else _add(paper, wording))
    return [*(_described(edits, point, state, wording) for edits in choices), comment]


def _described(edits: list[Edit], point: Point, state: str | None, wording: str) -> Fix:
    paper = point.paper
    if state in _COMMONWEALTHS:
        edits = [edit.model_copy(update={"text": edit.text.replace("State of", "Commonwealth of")}) for edit in edits]
    if state is None:
        return Fix(edits, f"We have changed this to: “{wording}”", "our choice of law")
    kinds = {kind for edit in edits if edit.text for kind in _what_it_names(paper, edit, state)}
    what = " and ".join(sorted(kinds, reverse=True))
    if "non_us_jurisdiction" not in point.rules:
        return Fix(edits, f"We have provided for {state} {what}.", f"{state} {what}")
    changed = what.replace("law", "governing law").replace("and courts", "and the courts")
    struck = " ".join(paper.text[edit.start : edit.end] for edit in edits)
    also = listed([name for name, cue in _WITH_THE_FORUM.items() if says(cue, struck)])
    removed = f", and removed the wording on {also}" * bool(also)
    return Fix(edits, f"We have changed the {changed} to {state}{removed}.", f"{state} {what}")


def _what_it_names(paper: Paper, edit: Edit, state: str) -> list[str]:
    """Each time that an edit names the state: "law" or "courts", by the nearest such word in its sentence."""
    before = paper.text[paper.line(edit.start).start : edit.start].rpartition(". ")[2]
    after, kinds = paper.text[edit.end : edit.end + 30], []
    for found in re.finditer(state, edit.text, re.IGNORECASE):
        next_word = re.match(r"(?i)(?:[’']s)? (?:choice of )?(law|court)", edit.text[found.end() :] + after)
        earlier = re.findall(rf"(?i)\blaws?\b|{_FORUM}", before + edit.text[: found.start()])
        kinds.append("law" if says("law", next_word[1] if next_word else (earlier or ["law"])[-1]) else "courts")
    return kinds + ["courts"] * says("whose courts", edit.text)


def _foreign(paper: Paper, flagged: list[Clause]) -> list[Clause]:
    """The clauses that name a foreign law or court, and those beside them that hang on one."""
    named = {seat.clause.id for seat in paper.law.abroad} | {clause.id for clause in flagged}
    near = {other for each in named for other in range(each - 3, each + 4)}
    terms = [clause for clause in paper.clauses if not clause.is_heading or _FIELD.match(unlabelled(clause.text))]
    terms = [clause for clause in terms if not clause.unticked]
    return [clause for clause in terms if clause.id in named or (clause.id in near and _is_about_courts(clause))]


def _is_about_courts(clause: Clause) -> bool:
    """Next to a foreign law, a court in a town that is on no list is foreign too."""
    places = find_places(clause.text)
    if any(place.in_us for place in places) or says("compelled|required by|disclos", clause.text):
        return False
    if says(_OTHER_BUSINESS, clause.text) or says("competent jurisdiction", clause.text):
        return bool(places) and says(_FORUM, clause.text)
    is_law = clause.chance("law") > 0.5 or (
        bool(places) and says(r"(?:governed|construed|interpreted)\b.*\blaw", clause.text)
    )
    return is_law or says(rf"{_FORUM}|convention|service of process|process agent", clause.text)


def _replace(paper: Paper, clauses: list[Clause], wording: str, state: str | None, as_it_is: bool) -> list[Edit]:
    """Each sentence about nothing else goes. Our law takes the place of theirs, and our courts of theirs."""
    edits, plain = [], []
    for clause in clauses:
        sentence = paper.sentence(clause)
        if says("arbitra", clause.text) and not chiefly_names_the_law(paper, clause):
            # The seat goes when the arbitration does. A law that is named with it must not.
            if _has_law([clause]) and clause is clauses[0] and not _has_law(clauses[1:]):
                edits.append(paper.add_after(clause, _ITS_COURTS.sub("", wording)))
        elif (
            state
            and (field := _FIELD.match(unlabelled(clause.text)))
            and len(clause.text) < 120
            and _is_a_value(clause)
        ):
            value = f"The {'laws' if says('law', field[1]) else 'courts'} of the State of {state}"
            edits.append(Edit(start=clause.end - len(field.string) + field.end(), end=clause.end, text=value))
        elif "\n" not in paper[sentence].strip() and not says(_OTHER_BUSINESS, paper[sentence]):
            plain.append(sentence)
        elif state and (swapped := with_places_swapped(clause.text, state)):
            edits += edits_between(clause.text, swapped, clause.start)
        elif not says(_OTHER_BUSINESS, paper[sentence]):
            plain.append(sentence)
    return edits + _in_their_place(paper, list(dict.fromkeys(plain)), wording, state, as_it_is)


def _is_a_value(clause: Clause) -> bool:
    return not says(r"\b(?:shall|will|is|are|submits?)\b", clause.text)


def _in_their_place(paper: Paper, sentences: list[Span], wording: str, state: str | None, as_it_is: bool) -> list[Edit]:
    of_law = next((each for each in sentences if says(_NAMES_A_LAW, paper[each])), None)
    of_courts = next((each for each in sentences if says(_FORUM, paper[each])), None)
    exclusive = (
        "non-exclusive" if of_courts and says("^(?:(?!exclusive).)*non-? ?exclusive", paper[of_courts]) else "exclusive"
    )
    courts = paper.in_own_terms(
        f"The state and federal courts located in the State of {state} have {exclusive} jurisdiction over any dispute "
        "arising out of this Agreement."
    )
    new = dict.fromkeys(sentences, "")
    if of_law:
        conflicts = ", without regard to its conflict of laws rules" * says("conflicts?|choice.of", paper[of_law])
        new[of_law] = wording if as_it_is or not state else _ITS_COURTS.sub(conflicts, wording)
    if of_courts and not says(_FORUM, new[of_law] if of_law else ""):
        new[of_courts] = f"{new[of_courts]} {courts if state else wording * (not of_law)}".strip()
    return [edit for sentence, words in new.items() for edit in paper.replace(sentence, words)]


def chiefly_names_the_law(paper: Paper, clause: Clause) -> bool:
    """It may mention an arbitration in passing, and must outlast it."""
    governing = paper.law.governing
    is_law = governing is not None and governing.clause.id == clause.id
    return is_law and not says(rf"{_ARBITRATES}|\bjury|\bfees|waive", clause.text)


def _has_law(clauses: list[Clause]) -> bool:
    return any(says(r"govern|constru|applicable law|law ?[:|]", clause.text) for clause in clauses)


def _add(paper: Paper, wording: str) -> list[Edit]:
    if says(r"\b(?:governed|construed|interpreted)\b[^.]{0,80}\blaws?\b|\blaws?\b[^.]{0,60}\bgoverns?\b", paper.text):
        # The review may have missed their clause, and a second would contradict it.
        return []
    if forum := [clause for clause in paper.of_type("forum") if not says("arbitra", clause.text)]:
        return [paper.add_after(forum[0], wording)]
    return add_section(paper, "Governing Law", wording)


def _fill(point: Point, state: str | None, of_law_alone: bool = False) -> list[Edit]:
    """Empty unless every blank about the law and the courts is one that a state fills."""
    paper, edits = point.paper, []
    fields = [clause for clause in paper.clauses if _FIELD.match(clause.text)] + point.clauses
    for clause in {clause.id: clause for clause in paper.of_type("law", "forum") + fields}.values():
        for blank in BLANK.finditer(paper.text, *paper.body(clause)):
            before, after = paper.text[clause.start : blank.start()], paper.text[blank.end() : clause.end]
            gap, caption = " " * before[-1:].isalpha(), re.match(r"(?i) ?\((?:name of )?state\)", after)
            end = blank.end() + len(caption[0] if caption else "")
            if says("principal (?:office|place)|headquarter", before):
                # To name a state here would say something about a party.
                return []
            if state and (says(r"state of ?$|[:|] ?$", before) or says(r"^(?:[’']s| laws?\b)", after)):
                edits.append(Edit(start=blank.start(), end=end, text=gap + state))
            elif (
                state
                and says(r"(?:laws?|courts?|located) (?:of|in) ?$", before)
                and not says(r"^,? ?(?:county|_)", after)
            ):
                edits.append(Edit(start=blank.start(), end=end, text=f"{gap}the State of {state}"))
            elif not of_law_alone:
                return []
    return edits


def _state_in(text: str) -> str | None:
    states = (place.name for place in find_places(text) if place.in_us and place.name != "United States")
    return next(states, None)


def _state_of_forum(paper: Paper) -> str | None:
    return _state_in(" ".join(clause.text for clause in paper.of_type("forum")))


def _state_of_law(paper: Paper) -> str | None:
    governing = paper.law.governing
    return _state_in(governing.place.name) if governing else None
