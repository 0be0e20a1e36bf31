"""Recognise one of Legal's own templates, and report every way in which an upload differs from it."""

from pipeline.forms.covers import terms_of
from pipeline.outputs.compare.changes import find_changes
from pipeline.outputs.compare.words import phrases
from schemas.comparison import Change, FormMatch
from schemas.document import Document
from schemas.findings import Finding

# The share of a template's phrases that an upload must have to be called that template.
_RECOGNISABLE = 0.6
_LONGEST_EXCERPT = 160


def against_templates(document: Document, registered: list[Document]) -> tuple[FormMatch | None, list[Finding]]:
    """The matching template, and a finding for each difference. A match skips no other check."""
    split = document.terms_start
    parts = [match_template(document.model_copy(update={"text": document.text[:split]}), registered)]
    if split is not None:
        parts.append(_match_terms(document, split, registered))
    found = [part for part in parts if part]
    findings = [_finding(change, part.template, document) for part in found for change in part.changes]
    form = FormMatch(
        template=" with ".join(part.template for part in found),
        filled=[change for part in found for change in part.filled],
        changes=[change for part in found for change in part.changes],
    )
    return form if len(found) == len(parts) else None, findings


def match_template(document: Document, registered: list[Document]) -> FormMatch | None:
    wording = phrases(document.text) if registered else set()
    matches = []
    for template in registered:
        own = phrases(template.text)
        if own and len(own & wording) >= _RECOGNISABLE * len(own):
            changes = find_changes(template, document) + _new_comments(template, document)
            matches.append(
                FormMatch(
                    template=template.name,
                    filled=[change for change in changes if change.kind != "wording"],
                    changes=[change for change in changes if change.kind == "wording"],
                )
            )
    return min(matches, key=lambda match: sum(len(c.before + c.after) for c in match.changes), default=None)


def _new_comments(template: Document, document: Document) -> list[Change]:
    start, end, at = len(document.body) + 1, len(document.text), len(template.body)
    comments = document.text[start:]
    if comments in template.text:
        return []
    return [Change(before="", after=comments, old_start=at, old_end=at, start=start, end=end)]


def _match_terms(document: Document, start: int, registered: list[Document]) -> FormMatch | None:
    text, name = document.text[start:], document.terms_name or ""
    if any(template.name == name and text == terms_of(template) for template in registered):
        return FormMatch(template=name)
    match = match_template(Document(name=name, format="", text=text), registered)
    for change in match.filled + match.changes if match else []:
        change.start, change.end = change.start + start, change.end + start
    return match


def _finding(change: Change, template: str, document: Document) -> Finding:
    # Words that were struck leave nothing to quote, so the quote is what stands around the place.
    start, end = change.start - len(change.leading), change.end + len(change.trailing)
    return Finding(
        rule="unusual_clause",
        severity="review",
        title="Changed from our template",
        explanation=f"Compared with {template}, {_in_words(change)}.",
        ask="Ask why it was changed.",
        fallback=change.before,
        quote=document.text[start:end],
        start=start,
        end=end,
        page=change.page,
        section=change.section,
        found_by="reader",
    )


def _in_words(change: Change) -> str:
    before, after = (_excerpt(words) for words in (change.before, change.after))
    if change.before and change.after:
        return f"{before} became {after}"
    return f"{after} was added" if change.after else f"{before} was removed"


def _excerpt(words: str) -> str:
    words = " ".join(words.split())
    return f"“{words}”" if len(words) <= _LONGEST_EXCERPT else f"“{words[:_LONGEST_EXCERPT]}…”"
