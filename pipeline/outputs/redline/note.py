"""The cover note, made from the edits as they were written into the file."""

import re

from pipeline.outputs.redline.details import PARTIES, PARTIES_DETAILS, THEIR_DETAILS
from pipeline.outputs.redline.labels import unlabelled
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import listed, quoted, wording_for
from pipeline.text.clauses import split_clauses
from schemas.redline import Ask, Edit

_ENGLISH_ONLY = "We have changed the English text only. Please bring the other language into line with it."


def cover_note(text: str, asks: list[Ask], is_copy: bool, is_bilingual: bool) -> str:
    paper = Paper(text, split_clauses(text))
    in_order = sorted(asks, key=lambda ask: (not _is_about_the_parties(ask), _position(ask)))
    points: dict[str, list[str]] = {}
    for ask in in_order:
        points.setdefault(_reference(paper, ask), []).append(_without_old_reason(ask, in_order))
    lines = [f"- {reference}{' '.join(dict.fromkeys(said))}" for reference, said in points.items()]
    edited = any(ask.edits for ask in asks)
    marked = "our proposed changes tracked" if edited else "our comments"
    copy = "a Word copy of its text" if is_copy else "it"
    opening = f"Thank you for the draft. We attach {copy} with {marked}:" if asks else "Thank you for the draft."
    closing = "Please let us know if these work for you, and track any further changes." if asks else ""
    parts = ["Hello,", opening, "\n".join(lines), _ENGLISH_ONLY * (is_bilingual and edited), closing]
    return "\n\n".join(filter(None, [*parts, "Kind regards"]))


def _is_about_the_parties(ask: Ask) -> bool:
    return ask.id == PARTIES or ask.request in (THEIR_DETAILS, PARTIES_DETAILS)


def _position(ask: Ask) -> tuple[int, bool]:
    return ask.start + len(ask.before), bool(_new_section(ask.edits[-1:]))


def _without_old_reason(ask: Ask, asks: list[Ask]) -> str:
    """Each comment in the margin gives its reason, and the note gives it once."""
    reason = wording_for(next(iter(ask.rules), "")).reason
    is_given = reason and any(reason in other.request for other in asks[: asks.index(ask)])
    return ask.request.replace(f" {reason}", "") if is_given else ask.request


def _reference(paper: Paper, ask: Ask) -> str:
    if _is_about_the_parties(ask):
        return "Parties: "
    if not ask.edits:
        # In an email there is no margin, so a comment on "this wording" has to say which.
        section = [f"§{ask.section}"] * bool(ask.section)
        words = [quoted(unlabelled(ask.before))] * bool(ask.before and ask.before[:20] not in ask.request)
        return f"{', '.join(section + words)}: " if section or words else ""
    edits = [max(ask.edits, key=lambda edit: len(edit.text))] if ask.id == "one_way" else ask.edits
    places = [_new_section([edit]) or _place(paper, edit.start + (edit.end > edit.start)) for edit in edits]
    numbered = list(dict.fromkeys(place for place in places if "§" in place))
    whole = [place.partition("(")[0] for place in numbered]
    numbered = [
        big if whole.count(big) > 1 or (ask.rules[:1] and ask.rules[0].startswith("missing_")) else each
        for each, big in zip(numbered, whole, strict=True)
    ]
    where = listed(_without_parts(list(dict.fromkeys(numbered))) or places[-1:])
    if len(numbered) > 3 and len({place.partition(".")[0] for place in numbered}) == 1:
        where = f"{numbered[0]} to {numbered[-1]}"
    return f"{where[0].upper()}{where[1:]}: "


def _without_parts(sections: list[str]) -> list[str]:
    """§4 covers §4.2 and §4(a)."""
    return [each for each in sections if not any(each.startswith((f"{other}.", f"{other}(")) for other in sections)]


def _new_section(edits: list[Edit]) -> str:
    label = re.match(r"\n(?:(?i:section|article) )?(\d+|[IVX]+)[.):]? ", edits[0].text) if edits else None
    titled = re.match(r"\n([A-Z]\w+(?: [A-Z]\w+)?)(?:[.:]?\n|[.:] | [-–—] )", edits[0].text) if edits else None
    return f"new §{label[1]}" if label else f"new paragraph “{titled[1]}”" if titled else ""


def _place(paper: Paper, offset: int) -> str:
    if section := paper.section_at(offset):
        return f"§{section}"
    line = paper.line(offset)
    headings = [c for c in paper.within(Span(paper.line(max(line.start - 1, 0)).start, offset)) if c.is_heading]
    if headings and headings[-1].start and len(headings[-1].text.split()) < 7:
        return quoted(unlabelled(headings[-1].text).rstrip(".:"))
    return f"{'after ' * (offset == line.end)}the paragraph that begins {quoted(unlabelled(paper[line]), 6)}"
