"""Rows as a spreadsheet in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

import xlsxwriter

Cell = str | date | None
_FORMULA = re.compile(r"'*(?:\s*[=+@＝＋＠－-]|[\t\r\n])")


def as_text(cell: object) -> object:
    """A spreadsheet would run a CSV cell that starts like a formula. An apostrophe in front makes it text."""
    return f"'{cell}" if _FORMULA.match(str(cell)) else cell


def as_written(cell: str) -> str:
    """Undoes `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    sheet = io.StringIO(newline="")
    csv.writer(sheet).writerows(map(as_text, row) for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return sheet.getvalue().encode("utf-8-sig", errors="replace")


def as_xlsx(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The first row is the heading."""
    saved = io.BytesIO()
    # In memory, so that no part of it is left in a temporary file.
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        heading, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, date):
                    sheet.write_datetime(down, across, cell, day)
                elif cell:
                    sheet.write_string(down, across, _never_markup(cell), None if down else heading)
        sheet.set_column(0, across, 22)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, down, across)
    return saved.getvalue()


def _never_markup(text: str) -> str:
    """The library writes a string between these tags as it is, taking it for rich text."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


WRITERS = {"csv": as_csv, "xlsx": as_xlsx}
