"""What a lawyer writes: other words for one of our asks, or an ask of their own."""

import re

from pipeline.outputs.compare.edits import edits_between, merged
from pipeline.outputs.compare.words import shared_wording
from pipeline.outputs.redline.additions import add_section
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import quoted
from schemas.redline import Ask, Edit

_SECTION = re.compile(r"(?i)(?:§|section|clause)? ?(\d[\d.]*?(?:\(\w+\))*)\.?")
# With less in common than this, a change word by word is harder to read than a fresh sentence.
_ALIKE = 0.3


class NoSuchWords(Exception):
    """The message says what the lawyer should do."""


def reword(ask: Ask, wording: str, request: str | None = None) -> Ask:
    """The ask with a lawyer's wording for its main passage. Its edits elsewhere stay."""
    wording = _tidy(wording)
    if wording == ask.after.strip():
        return ask.model_copy(update={"request": request or ask.request})
    end = ask.start + len(ask.before)
    elsewhere = [edit for edit in ask.edits if edit.end < ask.start or edit.start > end]
    if not ask.before and not ask.edits:
        # There is no passage to change, so the lawyer's words go in the comment.
        return ask.model_copy(update={"request": request or f"We propose: “{wording}”", "after": wording})
    edits = _edits(ask.before, wording, ask.start)
    # The first request described an edit that is no longer the one made.
    said = request or _described(ask.before, edits, ask.start)
    changes = {"after": wording, "edits": merged(elsewhere + edits), "request": said, "gist": "", "self_serve": False}
    return ask.model_copy(update=changes)


def own_ask(text: str, theirs: str, wording: str, comment: str) -> Ask:
    """`theirs` is the words to replace, a section to add to, or nothing for a new section."""
    paper, wording, theirs = Paper.of(text), _tidy(wording), theirs.strip(' \n“”"')
    if number := _SECTION.fullmatch(theirs):
        inside = [c for c in paper.clauses if re.match(rf"{re.escape(number[1])}(?:[.(]|$)", c.section or "")]
        if not inside or not (wording or comment):
            raise NoSuchWords(
                f"To add to §{number[1]}, it must be in the NDA, and you must give a wording or a comment."
            )
        place, edits = Span(inside[0].start, inside[-1].end), [paper.add_after(inside[-1], wording)] * bool(wording)
    elif theirs:
        place = _find(text, theirs)
        edits = _edits(paper[place], wording, place.start) if wording else [paper.strike(place)] * (not comment)
    else:
        place, edits = Span(0, 0), add_section(paper, "", wording) if wording else []
    said = _described(text, edits, 0) if edits else f"We propose: “{wording}”" * bool(wording)
    return Ask(
        id="own",
        rules=[],
        title="Legal's own ask",
        section=paper.section_at(place.start) if place.end else None,
        request=f"{said} {_tidy(comment)}".strip(),
        start=place.start if place.end or not edits else edits[0].start,
        before=paper[place],
        after=wording,
        edits=edits,
    )


def _find(text: str, words: str) -> Span:
    loosely = r"\s+".join(re.sub("['’‘\"“”]", "['’‘\"“”]", re.escape(word)) for word in words.split())
    found = list(re.finditer(loosely, text, re.IGNORECASE))
    if len(found) != 1:
        problem = (
            f"are in the NDA {len(found)} times. Paste more of them" if found else "are not in the NDA as you gave them"
        )
        raise NoSuchWords(f"The words {quoted(words)} {problem}.")
    return Span(*found[0].span())


def _tidy(wording: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in wording.splitlines())))


def _edits(before: str, after: str, start: int) -> list[Edit]:
    edits = edits_between(before, after, start)
    if len(edits) > 2 and shared_wording(before, after) < _ALIKE:
        return [Edit(start=start, end=start + len(before), text=after)]
    return edits


def _described(text: str, edits: list[Edit], offset: int) -> str:
    parts = []
    for edit in edits:
        gone, came = text[edit.start - offset : edit.end - offset].strip(), edit.text.strip()
        unit = re.match(r" (?:year|month|day|hour)s?\b", text[edit.end - offset :])
        gone, came = (f"{words}{unit[0]}" if unit and gone and came else words for words in (gone, came))
        if came:
            parts.append(f"changed {quoted(gone)} to {quoted(came, 60)}" if gone else f"added {quoted(came, 60)}")
        elif gone:
            parts.append(f"removed {quoted(gone)}")
    return f"We have {'; '.join(parts)}." if parts else "We are content with this wording."
