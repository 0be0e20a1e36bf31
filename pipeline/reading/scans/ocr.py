"""Read a picture of text with Tesseract, and say what could not be made out."""

import re
from dataclasses import dataclass, field
from io import BytesIO
from statistics import fmean, median

import numpy as np
from PIL import Image, ImageFilter, ImageOps, ImageStat

from pipeline.reading.draft import Line, Row, Unreadable
from pipeline.reading.layout.rows import SIGNATURE_LABEL
from pipeline.reading.programs import TESSERACT
from pipeline.reading.scans.blanks import dotted_lines, empty_blanks
from pipeline.reading.scans.strikes import strikes

DPI = 200
PIXELS_PER_POINT = DPI / 72
# Tesseract gives a clean page about 0.95.
_GOOD, _POOR = 0.85, 0.55
_MOST_DOUBTFUL_WORDS = 0.025
_LETTERS = re.compile(r"[^\W\d_]{2}")
_INK = 170
# Pixel rows that cross this many edges look like a line of text; a signature or a rule has far fewer.
_STROKES = 44
_ROWS_IN_A_LINE = 10
_WIDEST_SPACE = 45
_ILLEGIBLE = "is too unclear to read"


@dataclass
class Scan:
    rows: list[Row] = field(default_factory=list)
    confidence: float = 1.0
    turn: int = 0
    # Why some or all of it was not read. It completes a sentence that starts like "Page 2".
    problem: str | None = None
    is_struck: bool = False


def scan(picture: Image.Image, page: int, is_page: bool = True) -> Scan:
    """`picture` is grey, at about 200 dpi. One that is not a whole page may well be a logo, and hold no text."""
    picture = _even_light(_dark_on_light(picture))
    ink = np.asarray(picture) < _INK
    if max(_text_rows(ink), _text_rows(ink.T) if is_page else 0) < _ROWS_IN_A_LINE / 2:
        marked = is_page and np.mean(np.asarray(picture) < 225) > 0.01
        return Scan(problem=_ILLEGIBLE if marked else None)
    try:
        found = _recognise(picture, page)
        if is_page and (found.confidence < _POOR or _is_sideways(found)):
            found = _best_turn(picture, page, found)
    except Unreadable as why:
        return Scan(problem=f"was not read. {why}".rstrip("."))
    if is_page or sum(map(len, found.rows)) > 12 or looks_like_prose(picture):
        return found
    # A logo or a signature. Its words count if they are plain to read, and nothing is lost if they are not.
    return Scan(found.rows if found.confidence > _GOOD else [])


def looks_like_prose(picture: Image.Image) -> bool:
    """Whether a grey picture has a long line of writing, or several short ones."""
    strokes = _strokes(np.asarray(picture) < _INK)
    lines = np.cumsum(strokes < _STROKES / 4)[strokes > _STROKES]
    return bool(len(set(lines.tolist())) > 3 or np.count_nonzero(strokes > 3 * _STROKES) > _ROWS_IN_A_LINE / 2)


def _dark_on_light(picture: Image.Image) -> Image.Image:
    """A screenshot in dark mode is mostly dark, and what stands out in it is lighter."""
    width, height = picture.size
    middle = ImageStat.Stat(picture.crop((width // 4, height // 4, width - width // 4, height - height // 4)))
    return ImageOps.invert(picture) if middle.median[0] < min(100, middle.mean[0] - 3) else picture


def _even_light(picture: Image.Image) -> Image.Image:
    """Take out the shadows of a phone photo by dividing by the brightness of the paper nearby."""
    paper = picture.reduce(8).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(2))
    light = np.asarray(paper.resize(picture.size, Image.Resampling.BILINEAR), dtype=np.uint16)
    even = np.asarray(picture, dtype=np.uint16) * 255 // np.maximum(light, 1)
    return Image.fromarray(np.minimum(even, 255).astype(np.uint8))


def _strokes(ink: np.ndarray) -> np.ndarray:
    return np.asarray(np.count_nonzero(ink[:, 1:] != ink[:, :-1], axis=1))


def _text_rows(ink: np.ndarray) -> int:
    return int(np.count_nonzero(_strokes(ink) > _STROKES))


def _is_sideways(found: Scan) -> bool:
    shapes = [
        (word.right - word.left) / max(word.height, 1) for row in found.rows for word in row if len(word.text) > 3
    ]
    return not shapes or median(shapes) < 1


def _best_turn(picture: Image.Image, page: int, as_it_is: Scan) -> Scan:
    best = as_it_is
    for turn in (90, 270, 180) if _is_sideways(as_it_is) else (180, 90, 270):
        found = _recognise(picture.rotate(-turn, expand=True), page)
        found.turn = turn
        if not _is_sideways(found) and (found.confidence > best.confidence or _is_sideways(best)):
            best = found
        if best.turn and best.confidence > _POOR:
            break
    return best


def _recognise(picture: Image.Image, page: int) -> Scan:
    ink = np.asarray(picture) < _INK
    if (dotted := dotted_lines(ink)).any():
        around = Image.fromarray(dotted).convert("L").filter(ImageFilter.BoxBlur(3))
        picture = Image.fromarray(np.where(np.asarray(around), 255, np.asarray(picture)))
    lines = _tesseract_lines(picture)
    scores = [[word.score for word in words if _LETTERS.search(word.text)] for words in lines]
    # Tesseract reads a signature or a logo as a short line with low confidence. Such lines are dropped.
    kept = [words for words, line in zip(lines, scores, strict=True) if len(line) > 7 or _is_credible(words)]
    prose = [line for line in scores if len(line) > 7]
    judged = [score for line in prose or scores for score in line]
    confidence = fmean(judged) if judged else 0.0
    problem = None
    if confidence < _GOOD or (prose and fmean(score < _POOR for score in judged) > _MOST_DOUBTFUL_WORDS):
        problem = "is a poor scan, so some words may have been misread" if kept else _ILLEGIBLE
    elif any(fmean(line) < _POOR + 0.1 for line in prose) or _has_skipped_lines(picture, kept):
        problem = "has lines that are too unclear to read"
    _write_blanks(ink | dotted, kept)
    rows = [[_in_points(word, page) for word in words] for words in kept]
    return Scan(rows, confidence, problem=problem, is_struck=_is_struck(ink, lines))


def _is_struck(ink: np.ndarray, lines: list[list["_Word"]]) -> bool:
    """Whether a line runs through text. Logos and signature blocks are ignored, since they have lines too."""
    labels = [word.top for words in lines if len(words) < 12 for word in words if SIGNATURE_LABEL.fullmatch(word.text)]
    has_text = any(sum(word.score > _GOOD for word in words) > 3 for words in lines)
    return has_text and any(all(abs(strike.y - top) > DPI // 3 for top in labels) for strike in strikes(ink))


def _is_credible(words: list["_Word"]) -> bool:
    sure_of_one = any(word.score > _GOOD and _LETTERS.search(word.text) for word in words)
    return sure_of_one or fmean(word.score for word in words) > _POOR


def _has_skipped_lines(picture: Image.Image, lines: list[list["_Word"]]) -> bool:
    """Tesseract doesn't report what it skips, so look for writing or a smudge where it found no word."""
    left_over = np.array(picture)
    has_words = np.zeros(picture.height, bool)
    for word in (word for words in lines for word in words):
        left_over[max(word.top - 3, 0) : word.bottom + 3, word.left : word.right] = 255
        has_words[max(word.top - 12, 0) : word.bottom + 12] = True
    for words in lines:
        # The handwriting beside these labels is a signature, a name or a date, and not part of the terms.
        for label in (word for word in words if len(words) < 12 and SIGNATURE_LABEL.fullmatch(word.text)):
            left_over[max(label.top - DPI // 2, 0) : label.bottom + DPI // 2] = 255
    between_lines = np.maximum.accumulate(has_words) & np.maximum.accumulate(has_words[::-1])[::-1] & ~has_words
    smudged = np.count_nonzero(np.mean(left_over[between_lines] < 235, axis=1) > 0.3)
    # The ragged edge of a photographed page has as many strokes as writing, but not in row after row.
    written = np.convolve(_strokes(left_over < _INK) > _STROKES, np.ones(6)) == 6
    return bool(np.count_nonzero(written) > _ROWS_IN_A_LINE / 2 or smudged > 3 * _ROWS_IN_A_LINE)


def _write_blanks(ink: np.ndarray, lines: list[list["_Word"]]) -> None:
    """Put each empty blank into the line of words that it stands in."""
    for y, left, right in empty_blanks(ink):
        for words in lines:
            beside = [
                word
                for word in words
                if abs(word.bottom - y) < 12 and left - _WIDEST_SPACE < word.right and word.left < right + _WIDEST_SPACE
            ]
            if beside and not any("__" in word.text for word in beside):
                words.append(_Word("_" * max((right - left) // 15, 3), 1, left, y - 2 * _ROWS_IN_A_LINE, right, y))
                words.sort(key=lambda word: word.left)
            if beside:
                break


@dataclass
class _Word:
    text: str
    score: float
    left: int
    top: int
    right: int
    bottom: int


def _tesseract_lines(picture: Image.Image) -> list[list[_Word]]:
    picture.save(buffer := BytesIO(), "PPM")
    options = f"stdin stdout --dpi {DPI} -l eng -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
    lines: dict[tuple[str, ...], list[_Word]] = {}
    for entry in TESSERACT.run(*options.split(), feed=buffer.getvalue()).decode().split("\n")[1:]:
        cells = entry.split("\t")
        if len(cells) == 12 and cells[11].strip():
            left, top, width, height = map(int, cells[6:10])
            # A lone capital I is read as a bar.
            text = "I" if cells[11] == "|" else cells[11]
            word = _Word(text, float(cells[10]) / 100, left, top, left + width, top + height)
            lines.setdefault(tuple(cells[2:5]), []).append(word)
    return list(lines.values())


def _in_points(word: _Word, page: int) -> Line:
    left, top, right, bottom = (edge / PIXELS_PER_POINT for edge in (word.left, word.top, word.right, word.bottom))
    return Line(word.text, left, top, right, bottom, page)
