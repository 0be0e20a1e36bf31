"""For each rule, the edits that could mend it, the mildest first. The last choice is always a comment."""

from pipeline.outputs.redline import law, mutual, phrases, term
from pipeline.outputs.redline.additions import add_duty, add_exception, add_section, seems_to_be_there
from pipeline.outputs.redline.compromise import within_limits
from pipeline.outputs.redline.exclusions import add_exclusions, as_a_sentence
from pipeline.outputs.redline.fix import NO_ASK, Fix, Point, is_legals_own
from pipeline.outputs.redline.strike import strike
from pipeline.outputs.redline.wording import listed, says, wording_for
from schemas.redline import Edit

_BY_RULE = {
    "non_us_jurisdiction": law.fixes,
    "missing_governing_law": law.fixes,
    "perpetual_term": term.for_no_end,
    "long_term": term.for_too_long,
    "short_term": term.for_too_short,
    "one_way": mutual.fixes,
}
_CERTAIN = 0.995
_STAYS_THEIRS = "Confidential Information remains the property of the party that discloses it."


def fixes_for(point: Point) -> list[Fix]:
    if point.first.rule.startswith("missing_") and seems_to_be_there(point.paper, point.first.rule):
        return [NO_ASK]
    if special := _BY_RULE.get(point.first.rule):
        *edits, comment = special(point)
    elif point.words.item and not is_legals_own(point.first):
        *edits, comment = _exclusions(point)
    elif point.words.cue:
        *edits, comment = _strikes(point)
    elif point.first.quote and not point.first.rule.startswith("missing_"):
        *edits, comment = phrases.fixes(point)
    else:
        *edits, comment = _additions(point)
    return [*(fix for fix in [within_limits(point), *edits] if fix.edits), comment]


def _exclusions(point: Point) -> list[Fix]:
    wordings = [wording_for(rule) for rule in point.rules]
    what = f"the usual exception{'s' * (len(wordings) > 1)} for {listed([each.subject for each in wordings])}"
    edits = add_exclusions(point.paper, [each.item for each in wordings])
    plainly = as_a_sentence(point.paper, [each.item for each in wordings])
    return [
        Fix(edits, f"We have added {what}.", what),
        Fix(add_exception(point.paper, plainly), f"We have added {what}.", what),
        Fix([], f"Could you add {what}? We propose: “{plainly}”"),
    ]


def _additions(point: Point) -> list[Fix]:
    """For what an NDA must have, and lacks."""
    words, wording = point.words, point.fallback
    if not wording:
        return [NO_ASK]
    if words.item or point.first.rule == "missing_compelled_disclosure":
        edits = add_exception(point.paper, wording, words.new_heading or "Exceptions")
    else:
        edits = (add_duty if words.subject else add_section)(point.paper, words.new_heading, wording)
    if is_legals_own(point.first) or not words.subject:
        return [Fix(edits, f"We have added: “{wording}”", "our added wording"), point.proposal("Could this be added?")]
    return [
        Fix(edits, f"We have added {words.subject}.", words.subject),
        point.proposal(f"Please add {words.subject}."),
    ]


def _strikes(point: Point) -> list[Fix]:
    words, paper = point.words, point.paper
    clauses = [clause for clause in point.clauses if not says(words.opposite, clause.text)]
    comment = point.proposal(f"We ask that {words.subject} be taken out.")
    if point.clauses and not any(words.is_about(paper[paper.sentence(clause)]) for clause in clauses):
        # It has none of the usual words, so it is not struck, and is raised only if the models are certain.
        return [comment if any(clause.chance(point.first.rule) >= _CERTAIN for clause in clauses) else NO_ASK]
    instead = _in_its_place(point)
    edits = strike(paper, point.clauses, point.first.rule, instead)
    if instead and any(edit.text == instead for edit in edits):
        said = f"with: “{instead}”" if is_legals_own(point.first) else f"with {words.instead}."
        struck = Fix(edits, f"We have replaced {words.subject} {said}", f"replace {words.subject}")
    else:
        struck = Fix(edits, f"We have removed {words.subject}. {words.reason}".strip(), f"remove {words.subject}")
    return [struck, _without_breaches(point), comment]


def _in_its_place(point: Point) -> str:
    """The wording that takes a struck clause's place. Mostly a plain strike says it all."""
    rule, paper = point.first.rule, point.paper
    if is_legals_own(point.first) or rule == "audit_rights":
        return point.fallback
    if rule == "arbitration":
        has_courts = any(says("court", c.text) and not says("arbitra|mediat", c.text) for c in paper.of_type("forum"))
        return "" if has_courts else point.fallback
    struck = [clause.text for clause in point.clauses if not says(point.words.opposite, clause.text)]
    owns_information = r"(?:information|material)\b.*\b(?:property|owned)|no licen"
    if rule == "ip_assignment" and any(says(owns_information, text) for text in struck):
        return f"{paper.in_own_terms(_STAYS_THEIRS)} {point.fallback}"
    return ""


def _without_breaches(point: Point) -> Fix:
    """A disclaimer protects us too, so it stays, and only stops short of a breach."""
    if point.first.rule != "liability_cap" or is_legals_own(point.first):
        return Fix([], "")
    saving = point.paper.in_own_terms(", except for a breach of this Agreement")
    ends = {point.paper.sentence(clause).end - 1: clause.text.isupper() for clause in point.clauses}
    edits = [Edit(start=end, end=end, text=saving.upper() if upper else saving) for end, upper in ends.items()]
    request = "We have kept this limit, but made clear that it does not apply to a breach of the agreement."
    return Fix(edits, request, "full liability for a breach")
