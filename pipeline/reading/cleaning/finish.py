"""From a draft to a `Document`: clean the text, then turn its marks into offsets."""

import re
from itertools import accumulate

from pipeline.reading.cleaning.characters import OVERSTRIKE, is_plain, same_characters, tick_boxes, undisguise
from pipeline.reading.cleaning.garble import garbled
from pipeline.reading.cleaning.language import settle_language
from pipeline.reading.cleaning.missing_parts import absent_exhibits
from pipeline.reading.cleaning.prompt_injection import addressed_to_ai
from pipeline.reading.cleaning.spacing import odd_words, respaced
from pipeline.reading.draft import HIDE, LINE, SHOW, Draft, Struck, struck_out
from schemas.document import Document, LineBox, ReadingNote

_MARKS = re.compile(f"([{HIDE}{SHOW}{LINE}])")
# E-signature services find where to put their fields by white tags such as \s1\ or {{Sig_es_:signer1}}.
_SIGNING_TAG = re.compile(rf"{HIDE} *(?:[\\/]\w{{1,12}}[\\/]|\{{\{{[^\s{{}}]{{1,60}}\}}\}}|\[\w+\|\w+\|\w+\]) *{SHOW}")
_MOST_HIDDEN_NOTES = 10


def finish(name: str, file_format: str, draft: Draft) -> Document:
    if not is_plain(draft.text):
        draft.text, overstruck = OVERSTRIKE.subn("", undisguise(same_characters(draft.text)))
        draft.struck += [Struck("")] * bool(overstruck)
    noted = len(draft.notes)
    language = settle_language(draft)
    has_foreign_text = len(draft.notes) > noted
    text, marks = _lift_marks(tick_boxes(_SIGNING_TAG.sub("", draft.text) if HIDE in draft.text else draft.text))
    odd = odd_words(text)
    if language == "English" and (mended := respaced(text, odd)) != text:
        text, marks, odd = mended, _moved(marks, text, mended), odd_words(mended)
    starts = [offset for mark, offset in marks if mark == LINE]
    places = [
        LineBox(start, end, line.page, line.left, line.top, line.right, line.bottom)
        for line, start, end in zip(draft.lines, starts, [*starts[1:], len(text)], strict=False)
    ]
    document = Document(
        name=name,
        format=file_format,
        text=text,
        page_starts=_page_starts(places, draft.page_count, len(text)),
        places=places,
        turns=draft.turns,
        language=language,
        legibility=draft.legibility,
    )
    said_once: dict[str, ReadingNote] = {}
    for note in draft.notes:
        said_once.setdefault(note.detail, note)
    document.notes = [*said_once.values(), *_struck_note(document, draft.struck), *_hidden_notes(text, marks)]
    document.notes += [*absent_exhibits(text), *addressed_to_ai(text)]
    # Foreign text would look garbled too, but it already has a note that names its language.
    if language == "English" and not has_foreign_text and (spans := garbled(text, odd)):
        draft.garbled_pages = {page for span in spans for offset in span if (page := document.page_at(offset))}
        start, end = max(spans, key=lambda span: span[1] - span[0])
        detail = "Some of the text is garbled, so it could not be reviewed."
        document.notes.append(ReadingNote(rule="unread_content", detail=detail, start=start, end=min(end, start + 300)))
    return document


def _lift_marks(marked: str) -> tuple[str, list[tuple[str, int]]]:
    """The text with single spaces and no empty lines, and the offset of each mark in it."""
    if HIDE not in marked and SHOW not in marked:
        # Most drafts have only LINE marks, each right before a word.
        tidy = "\n".join(filter(None, (" ".join(row.split()) for row in marked.split("\n"))))
        if f"{LINE} " not in tidy and f"{LINE}\n" not in tidy and not tidy.endswith(LINE):
            lines = tidy.split(LINE)
            return "".join(lines), [(LINE, offset) for offset in accumulate(map(len, lines[:-1]))]
    parts: list[str] = []
    marks: list[tuple[str, int]] = []
    waiting: list[str] = []
    size, gap = 0, ""
    for piece in _MARKS.split(marked):
        words = piece.strip()
        if piece == SHOW and not waiting:
            marks.append((SHOW, size))
        elif piece in (HIDE, SHOW, LINE):
            waiting.append(piece)
        elif words:
            gap += piece[: len(piece) - len(piece.lstrip())]
            space = "" if not size or not gap else "\n" if "\n" in gap else " "
            words = "\n".join(filter(None, (" ".join(row.split()) for row in words.split("\n"))))
            marks += [(mark, size + len(space)) for mark in waiting]
            parts.append(space + words)
            size += len(parts[-1])
            waiting, gap = [], piece[len(piece.rstrip()) :]
        else:
            gap += piece
    return "".join(parts), marks + [(mark, size) for mark in waiting]


def _moved(marks: list[tuple[str, int]], old: str, new: str) -> list[tuple[str, int]]:
    """Move each mark's offset from `old` to `new`, which differ only in their spaces."""
    moved = []
    done = at = 0
    for mark, offset in marks:
        wanted = len("".join(old[done:offset].split()))
        while wanted:
            passed = new[at : at + wanted]
            at, wanted = at + wanted, wanted - len("".join(passed.split())) if passed else 0
        done = offset
        moved.append((mark, at + (mark != SHOW and new[at : at + 1].isspace())))
    return moved


def _page_starts(places: list[LineBox], page_count: int, size: int) -> list[int]:
    firsts = {place.page: place.start for place in reversed(places)}
    # An empty page starts where the next one does.
    starts = list(accumulate((firsts.get(page, size) for page in range(page_count, 0, -1)), min))[::-1]
    return [0, *starts[1:]] if starts else []


def _struck_note(document: Document, struck: list[Struck]) -> list[ReadingNote]:
    """One note for all the struck-out text. It quotes the longest passage, if those words occur only once."""
    if not struck:
        return []
    words, page = max(struck, key=lambda passage: len(passage.words))
    note = struck_out(page)
    if (words := " ".join(words.split())) and document.text.count(words) == 1:
        note.start = document.text.index(words)
        note.end = note.start + len(words)
    return [note]


def _hidden_notes(text: str, marks: list[tuple[str, int]]) -> list[ReadingNote]:
    spans: list[list[int]] = []
    depth = 0
    for mark, offset in marks:
        if mark == HIDE:
            if not depth and not (spans and offset - spans[-1][1] <= 1):
                spans.append([offset, offset])
            depth += 1
        elif mark == SHOW and depth:
            depth -= 1
            spans[-1][1] = offset
    worded = [span for span in spans if re.search(r"\w", text[span[0] : span[1]])]
    longest = sorted(worded, key=lambda span: span[0] - span[1])[:_MOST_HIDDEN_NOTES]
    detail = "These words are hidden or disguised in the file, so someone reading it could miss them."
    return [ReadingNote(rule="hidden_text", detail=detail, start=start, end=end) for start, end in sorted(longest)]
