"""The label sheet: for each past NDA, the rules that Legal says it really fires."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from rapidfuzz import process

from pipeline.outputs.sheets import as_csv, as_written
from pipeline.text.encoding import decoded
from schemas.playbook import Playbook
from schemas.review import Kind

COLUMNS = ("file", "kind", "rules", "unsure", "notes")
NO_RULES = "none"
MAX_SHEET_BYTES = 10_000_000

_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_HEADER_WITHIN_ROWS = 20


class LabelError(ValueError):
    """The sheet can't be used. The message says where, and what to do."""


class Label(NamedTuple):
    file: str
    # None until Legal has filled the row in; empty for a clean NDA.
    rules: frozenset[str] | None = None
    kind: Kind | None = None
    unsure: frozenset[str] = frozenset()
    notes: str = ""


def label_sheet(labels: Iterable[Label]) -> bytes:
    rows = [COLUMNS]
    for label in labels:
        rules = "" if label.rules is None else " ".join(sorted(label.rules)) or NO_RULES
        rows.append((label.file, label.kind or "", rules, " ".join(sorted(label.unsure)), label.notes))
    return as_csv(rows)


def read_labels(data: bytes, playbook: Playbook) -> list[Label]:
    """One label for each file, in the sheet's order. Several rows about one file add up."""
    spellings = {_plain(name): rule.id for rule in playbook.rules + playbook.checks for name in (rule.title, rule.id)}
    labels: dict[str, Label] = {}
    for number, cells in _rows(_sheet_text(data)):
        try:
            label = _label(cells, spellings)
            labels[label.file] = _merged(labels[label.file], label) if label.file in labels else label
        except LabelError as error:
            raise LabelError(f"Row {number}: {error}") from None
    return list(labels.values())


def _sheet_text(data: bytes) -> str:
    if len(data) > MAX_SHEET_BYTES:
        raise LabelError(f"It is over {MAX_SHEET_BYTES // 1_000_000} MB, which is too large for a label sheet.")
    text = decoded(data)
    if text is None or "\0" in text:
        raise LabelError("It is not a CSV file. In your spreadsheet, choose Save As, then CSV UTF-8.")
    return text


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the header. The separator is whichever one gives a header, as it varies with Excel's language."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
        header: list[str] = []
        try:
            for number, row in enumerate(reader, 1):
                cells = [cell.strip() for cell in row]
                if header and any(cells) and list(map(_plain, cells)) != header:
                    yield number, _by_column(header, cells, number)
                elif not header and {"file", "rules"} <= set(map(_plain, cells)):
                    header = list(map(_plain, cells))
                elif not header and number == _HEADER_WITHIN_ROWS:
                    break
        except csv.Error as error:
            if header:
                raise LabelError(f"Line {reader.line_num} is not valid CSV ({error}). Check its quotes.") from None
        if header:
            return
    raise LabelError("It has no header row with the columns file and rules. Run without --labels to get a sheet.")


def _by_column(header: list[str], cells: list[str], number: int) -> dict[str, str]:
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise LabelError(f"Two columns are called {repeated[0]}. Rename or delete one.")
    if any(cells[len(header) :]):
        raise LabelError(f"Row {number} has more cells than the header. Put spaces between rules, or quote the cell.")
    return dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=False))


def _label(cells: dict[str, str], spellings: dict[str, str]) -> Label:
    file, kind = as_written(cells["file"]), _plain(cells["kind"])
    if not file:
        raise LabelError("the file's name is missing. Write it under file, or delete the row.")
    if kind and kind not in _KINDS:
        raise LabelError(f"{cells['kind'][:60]!r} is not a kind. Use {', '.join(_KINDS)}, or leave it empty.")
    rules, unsure = _rules(cells["rules"], spellings), _rules(cells["unsure"], spellings)
    filled_in = bool(_plain(cells["rules"]) or unsure or kind == "other")
    return Label(file, rules if filled_in else None, _KINDS.get(kind), unsure, as_written(cells["notes"]))


def _rules(cell: str, spellings: dict[str, str]) -> frozenset[str]:
    """The rules in a cell: ids or titles, between commas, semicolons or line breaks. Ids need only spaces."""
    if _plain(cell) == NO_RULES:
        return frozenset()
    rules = set()
    for phrase in re.split(r"[,;|\n]", cell) if _plain(cell) not in spellings else [cell]:
        for name in filter(_plain, [phrase] if _plain(phrase) in spellings else phrase.split()):
            if _plain(name) == NO_RULES:
                raise LabelError(f"it has both rules and {NO_RULES}. Write {NO_RULES} alone for a clean NDA.")
            if _plain(name) not in spellings:
                near = process.extractOne(_plain(phrase if "_" not in name else name), list(spellings), score_cutoff=75)
                advice = f"Did you mean {spellings[near[0]]}?" if near else f"Write {NO_RULES} alone for a clean NDA."
                raise LabelError(f"{name[:60]!r} is not a rule of the playbook. {advice}")
            rules.add(spellings[_plain(name)])
    return frozenset(rules)


def _merged(first: Label, second: Label) -> Label:
    filled = [label.rules for label in (first, second) if label.rules is not None]
    says_clean = any(label.rules == frozenset() and not label.unsure for label in (first, second))
    if (says_clean and any(filled)) or (first.kind and second.kind and first.kind != second.kind):
        raise LabelError(f"it contradicts an earlier row about {first.file!r}. Correct or delete one of them.")
    return Label(
        first.file,
        frozenset().union(*filled) if filled else None,
        first.kind or second.kind,
        first.unsure | second.unsure,
        " ".join(dict.fromkeys(filter(None, [first.notes, second.notes]))),
    )


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
