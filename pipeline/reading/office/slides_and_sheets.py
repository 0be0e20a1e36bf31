"""Hidden slides, sheets, rows and text in PowerPoint and Excel files."""

from pipeline.reading.draft import Draft, hidden
from pipeline.reading.intake.limits import check_length
from pipeline.reading.layout.contrast import SMALLEST_POINTS, blends_in, brightness
from pipeline.reading.office.package import Element, Package, attribute, text_in
from schemas.document import ReadingNote

_TRUE = ("1", "true")


def rewrite_slides(package: Package, draft: Draft) -> list[str]:
    package.note_objects(r"^ppt/embeddings/.", draft)
    slides = list(package.roots(r"ppt/slides/slide\d+\.xml"))
    check_length(pages=len(slides))
    for slide in slides:
        skipped = slide.attrib.pop("show", "1") not in _TRUE
        for run in slide.iter("{*}r"):
            if (text := run.find("{*}t")) is not None and (skipped or _slide_hides(run, slide)):
                text.text = hidden(text.text or "")
    worded = [*slides, *package.roots(r"ppt/diagrams/data\d+\.xml")]
    # A slide's date and number are not terms.
    return [
        run.findtext("{*}t", "")
        for root in worded
        for run in root.iter("{*}r")
        if not any(
            attribute(shape.find(".//{*}ph"), "type") in ("dt", "sldNum") for shape in run.iterancestors("{*}sp")
        )
    ]


def _slide_hides(run: Element, slide: Element) -> bool:
    if (look := run.find("{*}rPr")) is None:
        return False
    holder = next(run.iterancestors("{*}sp", "{*}tc"), slide)
    fills = holder.findall("*/{*}solidFill/*") + slide.findall(".//{*}bgPr/{*}solidFill/*")
    ground = _slide_colour(fills[0]) if fills else 255
    tiny = look.get("sz", "").isdecimal() and int(look.get("sz")) < 100 * SMALLEST_POINTS
    return tiny or (ground is not None and blends_in(_slide_colour(look.find("{*}solidFill/*")), ground))


def _slide_colour(colour: Element) -> float | None:
    value = "" if colour is None else colour.get("val")
    return brightness("FFFFFF" if value in ("bg1", "lt1") else value)


def rewrite_sheets(package: Package, draft: Draft) -> list[str]:
    package.note_objects(r"^xl/embeddings/.", draft)
    found = False
    for workbook in package.roots(r"xl/workbook\.xml"):
        for sheet in workbook.iter("{*}sheet"):
            found |= sheet.attrib.pop("state", "visible") != "visible"
    unseen = {str(at) for styles in package.roots(r"xl/styles\.xml") for at in _unseen_formats(styles)}
    for sheet in package.roots(r"xl/worksheets/[^/]+\.xml"):
        for part in sheet.iter("{*}row", "{*}col"):
            found |= part.attrib.pop("hidden", "0") in _TRUE and (len(part) > 0 or part.tag.endswith("col"))
        found |= any(cell.get("s") in unseen and len(cell) for cell in sheet.iter("{*}c"))
    if found:
        detail = "The workbook has hidden sheets, rows, columns or cells. They were read with the rest."
        draft.notes.append(ReadingNote(rule="hidden_text", detail=detail))
    boxes = package.roots(r"xl/(drawings/drawing|comments)\d+\.xml")
    paragraphs = (found for root in boxes for found in root.iter("{*}p", "{*}comment"))
    draft.text = "\n".join(map(text_in, paragraphs))
    sheets = package.roots(r"xl/worksheets/[^/]+\.xml")
    used = {cell.findtext("{*}v") for sheet in sheets for cell in sheet.iterfind(".//{*}c[@t='s']")}
    strings = (string for root in package.roots(r"xl/sharedStrings\.xml") for string in root.iter("{*}si"))
    return [text.text or "" for at, string in enumerate(strings) if str(at) in used for text in string.iter("{*}t")]


def _unseen_formats(styles: Element) -> list[int]:
    fonts = {str(at): font for at, font in enumerate(styles.iterfind("{*}fonts/{*}font"))}
    unseen = []
    for at, cell_format in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        font = fonts.get(cell_format.get("fontId"), cell_format)
        colour, size = font.find("{*}color"), font.find("{*}sz")
        ink = None if colour is None else brightness("FFFFFF" if colour.get("theme") == "0" else colour.get("rgb"))
        pale = cell_format.get("fillId", "0") == "0" and blends_in(ink, None)
        if pale or (size is not None and float(size.get("val", 10)) < SMALLEST_POINTS):
            unseen.append(at)
    return unseen
