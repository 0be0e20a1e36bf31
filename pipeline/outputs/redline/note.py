"""The cover note, made from the edits as they were written into the file."""

import re

from pipeline.outputs.redline.details import PARTIES, PARTIES_DETAILS, THEIR_DETAILS
from pipeline.outputs.redline.forms import BLANKS
from pipeline.outputs.redline.labels import unlabelled
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import listed, quoted, says, wording_for
from schemas.redline import Ask, Edit

_NEW_NUMBER = re.compile(r"\n(?:(?i:section|article) )?(\d+(?:\.\d+)?|[IVX]+|[A-Z](?=\.))[.):]? ")
_ADDS_AN_ITEM = r"\n|^[;,]"
_GREETING = r"^(?:dear|ladies|gentlemen|sirs?|attention|attn|re)\b"
# In characters.
_LONGEST_PARAGRAPH = 4000
_ENGLISH_ONLY = "We have changed the English text only. Please bring the other language into line with it."


def cover_note(text: str, asks: list[Ask], is_copy: bool, is_bilingual: bool) -> str:
    paper = Paper.of(text)
    in_order = sorted(asks, key=lambda ask: (ask.id != PARTIES, ask.id == BLANKS, _position(ask)))
    points: list[tuple[str, list[str]]] = []
    for ask in in_order:
        reference, said = _reference(paper, ask, asks), _without_old_reason(ask, in_order)
        if reference and points and points[-1][0] == reference:
            points[-1][1].append(said)
        else:
            points.append((reference, [said]))
    lines = [f"- {reference}{' '.join(dict.fromkeys(said))}" for reference, said in points]
    edited = any(ask.edits for ask in asks)
    marked = "our proposed changes tracked" if edited else "our comments"
    if edited and not all(ask.edits for ask in asks):
        marked = "some points as tracked changes and the rest as comments"
    copy = "a Word copy of its text" if is_copy else "it"
    opening = f"Thank you for the draft. We attach {copy} with {marked}:" if asks else "Thank you for the draft."
    closing = "Please let us know if these work for you, and track any further changes." if asks else ""
    parts = ["Hello,", opening, "\n".join(lines), _ENGLISH_ONLY * (is_bilingual and edited), closing]
    return "\n\n".join(filter(None, [*parts, "Kind regards"]))


def _is_about_the_parties(ask: Ask) -> bool:
    return ask.id == PARTIES or ask.request in (THEIR_DETAILS, PARTIES_DETAILS)


def _position(ask: Ask) -> tuple[int, bool]:
    return (ask.start + len(ask.before)) * (not _is_about_the_parties(ask)), bool(_new_section(ask.edits[-1:]))


def _without_old_reason(ask: Ask, asks: list[Ask]) -> str:
    """Each comment in the margin gives its reason, and the note gives it once."""
    reason = wording_for(next(iter(ask.rules), "")).reason
    is_given = reason and any(reason in other.request for other in asks[: asks.index(ask)])
    return ask.request.replace(f" {reason}", "") if is_given else ask.request


def _reference(paper: Paper, ask: Ask, asks: list[Ask]) -> str:
    if ask.id == BLANKS:
        return ""
    if _is_about_the_parties(ask):
        return "Parties: "
    if not ask.edits:
        # In an email there is no margin, so a comment on "this wording" has to say which.
        section = [f"§{ask.section}"] * bool(ask.section)
        words = [quoted(unlabelled(ask.before))] * bool(ask.before and ask.before[:20] not in ask.request)
        return f"{', '.join(section + words)}: " if section or words else ""
    edits = [max(ask.edits, key=lambda edit: len(edit.text))] if ask.id == "one_way" else _its_own_edits(ask, asks)
    places = [_new_section([edit]) or _place(paper, edit) for edit in edits]
    numbered = list(dict.fromkeys(place for place in places if "§" in place))
    whole = [place.partition("(")[0] for place in numbered]
    numbered = [big if whole.count(big) > 1 else each for each, big in zip(numbered, whole, strict=True)]
    named = list(dict.fromkeys(place for place in places if "§" not in place and not (numbered and "begins" in place)))
    where = listed([*named[-2:], *_without_parts(list(dict.fromkeys(numbered)))])
    return f"{where[0].upper()}{where[1:]}: "


def _its_own_edits(ask: Ask, asks: list[Ask]) -> list[Edit]:
    """Away from an ask's main passage, words that another ask strikes too are told of under that one."""
    others = [edit for other in asks if other is not ask for edit in other.edits]

    def is_its_own(edit: Edit) -> bool:
        is_main = edit.start <= ask.start + len(ask.before) and ask.start <= edit.end
        return is_main or not any(other.start < edit.end and edit.start < other.end for other in others)

    return list(filter(is_its_own, ask.edits)) or ask.edits


def _without_parts(sections: list[str]) -> list[str]:
    """§4 covers §4.2 and §4(a)."""
    return [each for each in sections if not any(each.startswith((f"{other}.", f"{other}(")) for other in sections)]


def _new_section(edits: list[Edit]) -> str:
    label = _NEW_NUMBER.match(edits[0].text) if edits else None
    titled = re.match(r"\n([A-Z]\w+(?: [A-Z]\w+)?)(?:[.:]?\n|[.:] | [-–—] )", edits[0].text) if edits else None
    return f"new §{label[1]}" if label else f"new paragraph “{titled[1]}”" if titled else ""


def _place(paper: Paper, edit: Edit) -> str:
    offset = edit.start + (edit.end > edit.start)
    if section := paper.section_at(offset):
        # A new paragraph or item is part of the section, and not of the item above it.
        if "\n" in edit.text:
            section = section.partition(".")[0]
        return f"§{section.partition('(')[0] if says(_ADDS_AN_ITEM, edit.text) else section}"
    line = paper.line(offset)
    headings = [c for c in paper.within(Span(paper.line(max(line.start - 1, 0)).start, offset)) if c.is_heading]
    if lettered := re.match(r"([A-Z])\. ", paper[line]):
        return f"paragraph {lettered[1]}"
    title = unlabelled(headings[-1].text).partition(":")[0].rstrip(".") if headings and headings[-1].start else ""
    if re.search("[A-Za-z]{3}", title) and len(title.split()) < 7 and not says(_GREETING, title):
        return quoted(title)
    if (not line.start or len(paper[line]) > _LONGEST_PARAGRAPH) and (above := paper.within(Span(line.start, offset))):
        # The first line opens with a title or a filing header, and a very long one is many paragraphs run together.
        sentence = paper.sentence(above[-1])
        return f"{'after ' * (offset >= sentence.end)}the sentence that begins {quoted(paper[sentence], 6)}"
    return f"{'after ' * (offset == line.end)}the paragraph that begins {quoted(unlabelled(paper[line]), 6)}"
