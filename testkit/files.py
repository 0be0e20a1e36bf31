"""Makers of real files, and the model-written text that goes into them."""

import shutil
import struct
from email.message import EmailMessage
from io import BytesIO
from math import cos, sin
from textwrap import wrap
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw

from pipeline.reading import read
from schemas.document import File
from testkit import libreoffice

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")

NDA = [
    "MUTUAL NON-DISCLOSURE AGREEMENT",
    "This Agreement is made between Initech, Inc. and Globex LLC so that the parties may discuss a possible supply "
    "of parts, and each of them agrees to the terms that follow.",
    "1. Confidentiality. Each party shall hold the Confidential Information of the other party in confidence and shall "
    "use it only for the purpose of those discussions, and for nothing else.",
    "2. Term. The obligations of each party under this Agreement end three years after the date on which it is signed "
    "by both of the parties.",
    "3. Governing Law. This Agreement is governed by the laws of the State of Delaware, without regard to its rules on "
    "the conflict of laws.",
]
TEXT = "\n".join(NDA)
RISKY = "The Recipient shall indemnify the Discloser against all losses."


def read_bytes(data, name="NDA.pdf"):
    return read(File(name, data.encode() if isinstance(data, str) else data))


def rules(document):
    return {note.rule for note in document.notes}


def hidden_words(document):
    return [document.text[note.start : note.end] for note in document.notes if note.rule == "hidden_text"]


def at(x, y, text, setup="", size=11):
    """PDF operators that draw one line."""
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"q BT /F {size} Tf {setup} {x} {y} Td ({escaped}) Tj ET Q\n"


def typeset(paragraphs, x=72, y=720, width=88):
    operators = ""
    for paragraph in paragraphs:
        for line in wrap(paragraph, width):
            operators += at(x, y, line)
            y -= 14
        y -= 10
    return operators


def pdf(*pages, page_keys="", catalog="", objects=(), picture=None):
    """Objects of one's own are numbered from 5. The picture is drawn by `/P Do`."""

    def stream(keys, data):
        return f"<<{keys}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"

    image = b"null"
    if picture:
        picture.convert("L").save(jpeg := BytesIO(), "JPEG", quality=85)
        size = f"/Width {picture.width}/Height {picture.height}"
        image = stream(
            f"/Subtype/Image{size}/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", jpeg.getvalue()
        )
    first = 5 + len(objects)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(pages)))
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        image,
        *(stream(body[0], body[1].encode()) if isinstance(body, tuple) else body for body in objects),
    ]
    resources = (
        "/Font<</F 3 0 R/G 5 0 R>>/XObject<</P 4 0 R/X 5 0 R>>/ExtGState<</Clear<</ca 0>>>>/Properties<</L 5 0 R>>"
    )
    for page in pages:
        keys = f"/MediaBox[0 0 612 792]/Resources<<{resources}>>/Contents {len(bodies) + 2} 0 R{page_keys}"
        bodies += [f"<</Type/Page/Parent 2 0 R{keys}>>", stream("", page.encode("cp1252"))]
    data, index = b"%PDF-1.7\n", ""
    for number, body in enumerate(bodies, 1):
        index += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body.encode() if isinstance(body, str) else body)
    size = len(bodies) + 1
    end = f"xref\n0 {size}\n0000000000 65535 f \n{index}"
    end += f"trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + end.encode()


WHOLE_PAGE = "q 612 0 0 792 0 0 cm /P Do Q\n"


def photo(operators):
    """The page as a 200 dpi scan."""
    with pypdfium2.PdfDocument(pdf(operators)) as source:
        return source[0].render(scale=200 / 72, grayscale=True).to_pil().convert("L").copy()


def signature():
    picture = Image.new("L", (1200, 360), 255)
    steps = [step / 12 for step in range(600)]
    loops = [(40 + 22 * t + 40 * sin(1.9 * t), 190 + (45 + 90 * (t % 19 < 4)) * cos(1.9 * t + sin(t))) for t in steps]
    ImageDraw.Draw(picture).line(loops, fill=30, width=5)
    return picture


def saved(thing, *args, **options):
    thing.save(buffer := BytesIO(), *args, **options)
    return buffer.getvalue()


def word(*xml, paragraphs=NDA):
    """A python-docx document of the NDA, followed by the given body elements."""
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    spaces = nsdecls("w", "r") + ' xmlns:v="urn:schemas-microsoft-com:vml"'
    for element in parse_xml(f"<w:body {spaces}>{''.join(xml)}</w:body>"):
        document.element.body.sectPr.addprevious(element)
    return document


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def converted(data, source, target):
    return libreoffice.converted([File(f"in.{source}", data)], target)[0].data


def zipped(entries):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def email(body, attachments):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "dana@example.com", "legal@example.com", "NDA"
    message.set_content(body)
    for name, data in attachments.items():
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message


def outlook(body, attachments):
    """An Outlook message: a tree of properties in an OLE compound file."""

    def storage(header, properties):
        table = b"".join(struct.pack("<IIQ", tag, 6, len(data)) for tag, data in properties.items())
        streams = {f"__substg1.0_{tag:08X}": data for tag, data in properties.items()}
        return streams | {"__properties_version1.0": header + table}

    tree = storage(
        struct.pack("<8x4I8x", 0, len(attachments), 0, len(attachments)),
        {0x001A001F: "IPM.Note".encode("utf-16-le"), 0x1000001F: body.encode("utf-16-le")},
    )
    for index, (name, data) in enumerate(attachments.items()):
        by_value = bytes(8) + struct.pack("<IIQ", 0x37050003, 6, 1)
        properties = {0x3707001F: name.encode("utf-16-le"), 0x37010102: data}
        tree[f"__attach_version1.0_#{index:08X}"] = storage(by_value, properties)
    return compound_file(tree)


def compound_file(tree):
    """Good for up to 60 KB, which one sector of the allocation table covers."""
    none, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries = [["Root Entry", 5, none, none, 0, 0]]
    small, large = (64, bytearray(), []), (512, bytearray(), [])

    def store(data, size, area, table):
        first, count = len(table), -(-len(data) // size)
        table += [*range(first + 1, first + count), end]
        area += data.ljust(count * size, b"\0")
        return first

    def add(parent, children):
        holder, link = parent, 3
        for name in sorted(children, key=lambda name: (len(name), name.upper())):
            holder[link] = len(entries)
            entries.append(entry := [name, 1, none, none, 0, 0])
            holder, link = entry, 2
            if isinstance(data := children[name], dict):
                add(entry, data)
            else:
                entry[1], entry[4], entry[5] = 2, store(data, *(small if len(data) < 4096 else large)), len(data)

    add(entries[0], tree)
    entries[0][4:] = store(bytes(small[1]), *large), len(small[1])
    small_table = store(struct.pack(f"<{len(small[2])}I", *small[2]), *large)
    rows = (
        struct.pack("<64sHBB3I36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, none, *rest)
        for name, kind, *rest in entries
    )
    directory = store(b"".join(rows), *large)
    _, body, table = large
    fields = (0x3E, 3, 0xFFFE, 9, 6, 0, 1, directory, 0, 4096, small_table, directory - small_table, end, 0, len(table))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x10I", *fields)
    sectors = struct.pack(f"<{len(table) + 1}I", *table, 0xFFFFFFFD)
    return header.ljust(512, b"\xff") + bytes(body) + sectors.ljust(512, b"\xff")
