"""Mend a few objectionable words in a familiar sentence, or a clause under a rule of Legal's own."""

import re

from pipeline.outputs.redline.fix import NO_ASK, Fix, Point, is_legals_own
from pipeline.outputs.redline.limbs import strike_limbs
from pipeline.outputs.redline.paper import Span
from pipeline.outputs.redline.strike import is_needed
from pipeline.outputs.redline.wording import Wording, quoted, says, usual_wording
from pipeline.text.names import core_words
from schemas.redline import Edit

# A rider can go without harm to the grammar of its sentence.
_RIDER = re.compile(
    r"(?i)[,;]? \(?(?:(?:but|and) )?(?:provided|unless|except|save|so long as|as long as"
    r"|only (?:if|with|after|where|when)"
    r"|subject to|whether or not|regardless|irrespective|even (?:if|where|when|though)|including|without regard"
    r"|(?:at|in) (?:its|their|the \w+(?: \w+)?['’]s) (?:sole|absolute)|with the (?:prior|written|consent))\b"
    r"(?:(?!, (?:and|or|but) (?:shall|will|may|the)\b)[^;()])*?"
    r"(?:\)|(?=[.;]?$|;|, (?:and|or|but) (?:shall|will|may|the)\b))"
)
_HOURS = re.compile(r"(?i)(?<=within )(?:[\w-]+ )?\(?[\w-]+\)? (?:hours?|minutes?)\b")
_NOTICE_HOURS = 72
# The share of a passage that the objectionable words must be, for all of it to go.
_MOST = 0.5
# In characters: how much may go with a few objectionable words.
_SPARE = 20
# Fewer words than this make no sense out of their sentence.
_PHRASE = 4
_PAUSE = re.compile(r"[,.;]| \(| and (?:shall|will)\b|$")
_A_RIGHT = r"^[^,;]{0,60}\b(?:may(?! not)|entitled to|the right to)\b"
_BEYOND_DOUBT = 0.97


def fixes(point: Point) -> list[Fix]:
    finding, words = point.first, point.words
    at = (finding.start or 0) + (finding.quote or "").find(finding.words or "")
    objection = Span(at, at + len(finding.words)) if finding.words else Span(at, finding.end or at)
    if finding.rule == "inconsistent_terms":
        # Only a conflict that can be spelt out, and that the paper does not settle itself, is worth a question.
        is_spelt_out = not finding.words or not finding.explanation.startswith("The words “")
        is_spelt_out = is_spelt_out and not says("notwithstanding", finding.quote or "")
        said = finding.explanation.replace(f"in section {finding.section}.", "elsewhere in this section.")
        return [Fix([], f"{said} {words.comment}", place=objection) if is_spelt_out else NO_ASK]
    if words.comment:
        return [Fix([], words.comment, place=objection)]
    if finding.rule == "one_sided_term" and finding.words and not says(_A_RIGHT, finding.quote or ""):
        # A duty or an acknowledgement that names one party is mostly about something that only it does.
        return [NO_ASK]
    if not point.clauses:
        return [_comment(point, objection)]
    if is_legals_own(finding) or not finding.words:
        edits = [_whole_sentences(point, point.fallback)]
    elif words.is_broad and not _is_beyond_doubt(point):
        # Which words are to blame is a model's guess, so only a deadline is changed on less than certainty.
        edits = [longer_deadline(point)]
    else:
        cuts = [_without_rider(point, objection), _without_limb(point), _without_addition(point, objection)]
        cuts.append(_whole_sentences(point, ""))
        edits = [for_both(point)] if finding.rule == "one_sided_term" else [longer_deadline(point)]
        if finding.rule != "one_sided_term" or finding.binds == "us":
            edits += [cut for cut in cuts if _takes_little_else(cut, objection)]
        if _does_one_thing(point) and (usual := _usual_wording(point)):
            edits.append(_whole_sentences(point, usual))
    return [*edits, _comment(point, objection)]


def _is_beyond_doubt(point: Point) -> bool:
    meaning = point.clauses[0].meaning if point.clauses else None
    return not meaning or max(meaning.harm, meaning.one_sided) >= _BEYOND_DOUBT


def _takes_little_else(cut: Fix, objection: Span) -> bool:
    size = objection.end - objection.start
    return sum(edit.end - edit.start for edit in cut.edits) <= size + max(_SPARE, size / 2)


def _does_one_thing(point: Point) -> bool:
    """Only then can the usual sentence take its place with nothing lost."""
    clause = point.clauses[0]
    rest = clause.text.replace(point.first.words or "", "")
    verbs = re.findall(r"(?i)\b(?:shall|will|may|must|agrees?|undertakes?|means|is|are)\b", rest)
    return len(verbs) <= 1 and len(clause.text) < 250 and point.paper.sentence(clause) == point.paper.body(clause)


def _usual_wording(point: Point) -> str:
    meaning = point.clauses[0].meaning if point.clauses else None
    harm = max(meaning.harms, key=meaning.harms.__getitem__, default="") if meaning else ""
    fallback = "" if point.words.is_broad and not is_legals_own(point.first) else point.fallback
    return fallback or point.paper.in_own_terms(usual_wording(harm, point.first.quote or ""))


def _comment(point: Point, objection: Span) -> Fix:
    """A comment has to be beyond doubt, and say what we want instead. The rest is for Legal."""
    finding, usual = point.first, _usual_wording(point)
    if finding.words and not (is_legals_own(finding) or _is_beyond_doubt(point)):
        return NO_ASK
    if finding.rule == "one_sided_term" and not is_legals_own(finding):
        # It may be in our favour, or be one-sided by its nature.
        return Fix([], "Could this right belong to both parties alike?") if finding.binds == "us" else NO_ASK
    # A model's choice of words can stop in mid-phrase, and then the sentence is the better quote.
    is_a_phrase = len((finding.words or "").split()) >= _PHRASE and _PAUSE.match(point.paper.text, objection.end)
    if point.words.is_broad and finding.words and not is_legals_own(finding) and not (usual and is_a_phrase):
        return Fix([], f"{point.words.reason} Could it be left out?") if finding.rule == "harsh_duty" else NO_ASK
    concern = f"We have a concern with the words {quoted(point.paper[objection], 14)}." if is_a_phrase else ""
    proposal = f"We propose: “{usual}”" if usual else "Could this be left out?"
    request = " ".join(filter(None, [concern, point.words.reason, proposal]))
    return Fix([], request, place=objection if is_a_phrase else None)


def _removal(point: Point, edits: list[Edit]) -> Fix:
    gone = quoted(" ".join(point.paper.text[edit.start : edit.end] for edit in edits).strip(" ,;"))
    return Fix(edits, f"We have removed {gone}. {point.words.reason}".strip(), f"remove {gone}")


def _without_rider(point: Point, objection: Span) -> Fix:
    clause = next((c for c in point.clauses if c.start <= objection.start < c.end), point.clauses[0])
    for opening in re.finditer(r"[,;]? ", clause.text):
        if rider := _RIDER.match(clause.text, opening.start()):
            start, end = clause.start + rider.start(), clause.start + rider.end()
            shared = min(end, objection.end) - max(start, objection.start)
            is_whole = rider[0].count("(") == rider[0].count(")") and opening.start() > 20
            # After a comma the main sentence may go on, as in "shall, unless told otherwise, return it".
            interrupts = "," in clause.text[max(rider.start() + 1, objection.end - clause.start) : rider.end()]
            if is_whole and not interrupts and shared > _MOST * max(end - start, objection.end - objection.start):
                return _removal(point, [Edit(start=start, end=end)])
    return Fix([], "")


def _without_addition(point: Point, objection: Span) -> Fix:
    """Words that are tacked on with "and" or "or", and after which the sentence pauses."""
    text = point.paper.text
    joint = re.search(r",? $", text[max(0, objection.start - 2) : objection.start])
    pauses = _PAUSE.match(text, objection.end)
    if not (joint and pauses and says(r"^(?:and|or|but|which|including|together with) ", point.paper[objection])):
        return Fix([], "")
    is_an_aside = joint[0] == ", " and pauses[0] == ","
    return _removal(point, [Edit(start=objection.start - len(joint[0]), end=objection.end + is_an_aside)])


def _without_limb(point: Point) -> Fix:
    sentence = point.paper.sentence(point.clauses[0])
    cue = Wording(cue=re.escape(" ".join((point.first.words or "").split()[-4:]).rstrip(".;,")))
    edits = None if "\n" in point.paper[sentence] else strike_limbs(point.paper, sentence, cue)
    return _removal(point, edits) if edits and not any(edit.text for edit in edits) else Fix([], "")


def _whole_sentences(point: Point, wording: str) -> Fix:
    paper = point.paper
    sentences = list(dict.fromkeys(paper.sentence(clause) for clause in point.clauses if not clause.is_heading))
    is_a_list = any(len(paper.within(sentence)) > 2 for sentence in sentences)
    if is_a_list or (not wording and any(is_needed(paper, sentence) for sentence in sentences)):
        return Fix([], "")
    edits = [e for n, sentence in enumerate(sentences) for e in paper.replace(sentence, "" if n else wording)]
    if wording:
        return Fix(
            edits, f"{point.words.reason} We have replaced this wording with: “{wording}”".strip(), "our wording"
        )
    return _removal(point, edits)


def longer_deadline(point: Point) -> Fix:
    clause = point.clauses[0]
    found = _HOURS.search(clause.text)
    if not found or not says("hour|minute", point.first.words or clause.text):
        return Fix([], "")
    longer = f"{point.playbook.rule(point.first.rule).accept.min_hours or _NOTICE_HOURS} hours"
    if says("return|destroy", clause.text) and not point.playbook.rule(point.first.rule).accept.min_hours:
        longer = "thirty (30) days"
    edit = Edit(start=clause.start + found.start(), end=clause.start + found.end(), text=longer)
    return Fix([edit], f"We have changed the deadline from {found[0]} to {longer}.", f"a deadline of {longer}")


def for_both(point: Point) -> Fix:
    """Only where a party's name is the sentence's subject. It becomes each party, and its counterpart the other."""
    sentence = point.paper.sentence(point.clauses[0])
    text, mentions = point.paper[sentence], []
    for party in point.parties:
        names = [party.name, *party.aliases, " ".join(party.name.split()[: len(core_words(party.name))]).rstrip(",")]
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        mentions += [(found, party) for found in re.finditer(rf"(?:[Oo]nly )?(?:[Tt]he )?\b(?:{pattern})(?!\w)", text)]
    mentions.sort(key=lambda mention: mention[0].start())
    if (
        not mentions
        or mentions[0][0].start()
        or says(r"^.{0,25}\b(?:not|alone|only|sole)\b", text[mentions[0][0].end() :])
    ):
        return Fix([], "")
    subject = mentions[0][1]
    opening = "Either party" if text[mentions[0][0].end() :].startswith(" may") else "Each party"
    edits = [
        Edit(
            start=sentence.start + found.start(),
            end=sentence.start + found.end(),
            text="the other party" if party is not subject else "that party" if found.start() else opening,
        )
        for found, party in mentions
    ]
    return Fix(edits, "We have made this apply to both parties alike.", "make this term mutual")
