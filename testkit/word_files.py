"""Make Word files as people do, and resolve their revisions with a library that the product does not use."""

import re
from collections import Counter
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import docx_editor
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from schemas.document import File

_ANNOTATIONS = ("ins", "del", "rPrChange", "pPrChange", "bookmarkStart", "commentRangeStart", "moveFrom", "moveTo")
# The validator's false alarm: numId 0 is how the standard takes a paragraph's number away.
_NO_NUMBER = "Numbering definition '0' referenced but not found"
_LIST = """<w:abstractNum {ns} w:abstractNumId="{id}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{style}"/>
<w:lvlText w:val="{label}"/><w:pPr><w:ind w:left="{indent}" w:hanging="480"/></w:pPr></w:lvl></w:abstractNum>"""


def word_file(text: str, name: str = "nda.docx") -> File:
    """Sections "1." and items "(a)" are numbered by Word, headings and defined terms are bold, and runs are ragged."""
    document = _blank_document()
    numbering = document.part.numbering_part.element
    lists = {}
    for line in re.sub(r"[\x00-\x08\x0b-\x1f]", " ", text).splitlines():
        paragraph = document.add_paragraph()
        if label := re.match(r"(?:(\d+)\.|\(([a-z])\)) +(?=\S)", line):
            style, number = ("decimal", int(label[1])) if label[1] else ("lowerLetter", ord(label[2]) - 96)
            if number == 1:
                lists[style] = [_new_list(numbering, style), 0]
            if style in lists and lists[style][1] + 1 == number:
                lists[style][1] = number
                paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = lists[style][0]
                line = line[label.end() :]
        for index, part in enumerate(re.split(r"(^[A-Z]\w+(?: [A-Z]\w+){0,3}\.(?= )|“[^”]{1,30}”)", line)):
            for start in range(0, len(part), 47):
                paragraph.add_run(part[start : start + 47]).bold = bool(index % 2) or None
    data = BytesIO()
    document.save(data)
    return File(name, data.getvalue())


def _blank_document():
    """A blank document without python-docx's megabyte of unused styles, which would slow every later step."""
    document = docx.Document()
    for style in document.styles.element.xpath("./w:latentStyles|./w:style[not(@w:default)]"):
        style.getparent().remove(style)
    for key, relation in list(document.part.rels.items()):
        if relation.reltype.endswith("stylesWithEffects"):
            document.part.drop_rel(key)
    return document


def _new_list(numbering, style: str) -> int:
    key = 100 + len(numbering)
    label, indent = ("%1.", 480) if style == "decimal" else ("(%1)", 960)
    numbering.insert(0, parse_xml(_LIST.format(ns=nsdecls("w"), id=key, style=style, label=label, indent=indent)))
    return numbering.add_num(key).numId


def resolved(file: File, accept: bool, author: str | None = None) -> File:
    with TemporaryDirectory() as folder:
        path = Path(folder, "file.docx")
        path.write_bytes(file.data)
        with docx_editor.Document.open(path, author="Counterparty", workspace_dir=Path(folder, "work")) as document:
            (document.accept_all if accept else document.reject_all)(author)
            document.save()
        return File(file.name, path.read_bytes())


def schema_errors(file: File) -> set[str]:
    """What the Open XML schemas forbid, and ids that Word wants unique but the schemas don't."""
    from openxml_audit import OpenXmlValidator

    with TemporaryDirectory() as folder:
        path = Path(folder, "file.docx")
        path.write_bytes(file.data)
        # A validator caches by memory address, so one that is used twice can judge a file by an earlier one.
        found = OpenXmlValidator().validate(path).errors
    errors = {f"{error.part_uri}: {error.description}" for error in found if error.description != _NO_NUMBER}
    body = docx.Document(BytesIO(file.data)).element
    ids = Counter(body.xpath("|".join(f"//w:{tag}/@w:id" for tag in _ANNOTATIONS)))
    return errors | {f"The id {key} is used {times} times" for key, times in ids.items() if times > 1}
