import shutil
import socket
from pathlib import Path

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from schemas.redline import AUTHOR
from testkit.files import (
    NDA,
    RISKY,
    TEXT,
    converted,
    hidden_words,
    needs_libreoffice,
    read_bytes,
    rules,
    run,
    saved,
    unzipped,
    word,
    zipped,
)

BY = 'w:id="9" w:author="Them" w:date="2026-01-01T00:00:00Z"'
WHITE, NOT_HIDDEN = '<w:color w:val="FFFFFF"/>', '<w:vanish w:val="0"/>'
NON_COMPETE = "The Recipient shall not compete with the Discloser."
DELETED = f"<w:del {BY}><w:r><w:delText>{RISKY}</w:delText></w:r></w:del>"


def numbered(text, level, mark="", body=None):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="77"/></w:numPr>'
    return f"<w:p><w:pPr>{number}<w:rPr>{mark}</w:rPr></w:pPr>{body or run(text)}</w:p>"


def with_numbering(document, second="decimal"):
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for level, (start, kind, text) in enumerate(
            [(7, "decimal", "%1."), (1, second, "%1.%2"), (1, "lowerLetter", "(%3)")]
        )
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="77">{levels}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="77"><w:abstractNumId w:val="77"/></w:num>'))
    return document


def busy_document():
    document = word(
        numbered("Remedies", 0),
        numbered("", 1, f"<w:del {BY}/>", DELETED),
        numbered("Either party may seek:", 1),
        numbered("an injunction; or", 2),
        numbered("damages.", 2),
        f"<w:p><w:ins {BY}>{run(NON_COMPETE)}</w:ins></w:p>",
        f"<w:p>{run('Out of sight.', '<w:vanish/>')}</w:p>",
    )
    document.sections[0].footer.paragraphs[0].text = "Trial by jury is waived."
    document.add_comment(document.paragraphs[1].runs, "Disputes go to arbitration.", author="Them")
    return with_numbering(document)


def tick_box(ticked):
    data = f'<w:ffData><w:checkBox><w:default w:val="0"/><w:checked w:val="{ticked}"/></w:checkBox></w:ffData>'
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>'
        "<w:r><w:instrText> FORMCHECKBOX </w:instrText></w:r>"
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


@pytest.mark.parametrize(
    "kind", ["docx", *(pytest.param(kind, marks=needs_libreoffice) for kind in ("doc", "rtf", "odt"))]
)
def test_numbering_changes_hidden_text_footers_and_comments(kind):
    data = saved(busy_document())
    document = read_bytes(data if kind == "docx" else converted(data, "docx", kind))
    assert document.format == kind
    assert document.text.split("\n") == [
        *NDA,
        "7. Remedies",
        "7.1 Either party may seek:",
        "(a) an injunction; or",
        "(b) damages.",
        NON_COMPETE,
        "Out of sight.",
        "Trial by jury is waived.",
        "Comment: Disputes go to arbitration.",
    ]
    assert rules(document) == {"tracked_changes", "hidden_text"}
    assert hidden_words(document) == ["Out of sight."]


@pytest.mark.parametrize(
    "content_type",
    [
        b"application/vnd.ms-word.document.macroEnabled.main+xml",
        b"application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml",
    ],
    ids=["docm", "dotx"],
)
def test_words_other_kinds_of_file(content_type):
    parts = unzipped(saved(word()))
    usual = b"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(usual, content_type)
    document = read_bytes(zipped(parts))
    assert (document.text, document.notes) == (TEXT, [])


@pytest.mark.parametrize(
    "xml",
    [
        f"<w:sdt><w:sdtContent><w:p>{run(RISKY)}</w:p></w:sdtContent></w:sdt>",
        f"<w:tbl><w:tr><w:tc><w:p>{run(RISKY)}</w:p></w:tc></w:tr></w:tbl>",
        f"<w:p><w:r><w:pict><v:shape><v:textbox><w:txbxContent><w:p>{run(RISKY)}</w:p></w:txbxContent></v:textbox>"
        "</v:shape></w:pict></w:r></w:p>",
        f'<w:p><w:pPr><w:shd w:fill="1F3864"/></w:pPr>{run(RISKY, WHITE)}</w:p>',
        f"<w:p>{run(RISKY, NOT_HIDDEN)}</w:p>",
    ],
    ids=["content control", "table", "text box", "white on blue", "hidden switched off"],
)
def test_text_outside_plain_paragraphs_is_read_once(xml):
    document = read_bytes(saved(word(xml)))
    assert (document.text, document.notes) == (f"{TEXT}\n{RISKY}", [])


ART = f'<w:p><w:r><w:pict><v:shape><v:textpath string="{RISKY}"/></v:shape></w:pict></w:r></w:p>'
FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
BUTTON = f"<w:r><w:instrText>MACROBUTTON NoMacro {RISKY}</w:instrText></w:r>"
ROW = f"<w:tr><w:tc><w:p>{run(RISKY)}</w:p></w:tc></w:tr>"


@pytest.mark.parametrize(
    "xml",
    [
        f"<w:tbl><w:sdt><w:sdtContent>{ROW}</w:sdtContent></w:sdt></w:tbl>",
        f"<w:tbl><w:customXml>{ROW}</w:customXml></w:tbl>",
        f"<w:p><w:r><w:ruby><w:rt>{run('aid')}</w:rt><w:rubyBase>{run(RISKY)}</w:rubyBase></w:ruby></w:r></w:p>",
        ART,
        f"<w:p>{FIELD.format('begin')}{BUTTON}{FIELD.format('end')}</w:p>",
        f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run(RISKY[0])}</w:p><w:p>{run(RISKY[1:])}</w:p>',
    ],
    ids=["row in a control", "row in custom XML", "ruby", "WordArt", "button", "drop capital"],
)
def test_text_that_anydoc_passes_over_is_read(xml):
    document = read_bytes(saved(word(xml)))
    assert (document.text, document.notes) == (f"{TEXT}\n{RISKY}", [])


def test_words_in_a_place_that_no_rule_knows_are_read_and_reported():
    document = read_bytes(saved(word(f"<w:novelty><w:p>{run(RISKY)}</w:p></w:novelty>")))
    assert (document.text, rules(document)) == (f"{TEXT}\n{RISKY}", {"unread_content"})


def test_what_only_other_programs_show_is_hidden_text():
    space = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    options = f'<mc:Choice Requires="w">{run("Signed.")}</mc:Choice><mc:Fallback>{run(RISKY)}</mc:Fallback>'
    merged = ROW.replace("<w:tc>", "<w:tc><w:tcPr><w:vMerge/></w:tcPr>")
    for xml in (f"<w:p><mc:AlternateContent {space}>{options}</mc:AlternateContent></w:p>", f"<w:tbl>{merged}</w:tbl>"):
        assert hidden_words(read_bytes(saved(word(xml)))) == [RISKY]


def test_parts_are_found_by_their_links_whatever_their_names():
    document = word(f"<w:p>{run('Out of sight.', '<w:vanish/>')}</w:p>")
    document.sections[0].footer.paragraphs[0].text = RISKY
    parts = unzipped(saved(document))
    for usual, odd in (("footer1.xml", "Foot.xml"), ("document.xml", "main.xml")):
        parts = {name.replace(usual, odd): data.replace(usual.encode(), odd.encode()) for name, data in parts.items()}
    found = read_bytes(zipped(parts))
    assert (found.text, hidden_words(found)) == (f"{TEXT}\nOut of sight.\n{RISKY}", ["Out of sight."])


@pytest.mark.parametrize(
    ("settings", "data", "shown", "reported"),
    [
        ("", "Texas", "Texas", False),
        ("", "England", "England", True),
        ("<w:showingPlcHdr/>", "England", "England", False),
        ("<w:showingPlcHdr/>", "", "Texas", False),
        ("", "", "________", True),
        ('<w:dropDownList><w:listItem w:value="tx" w:displayText="Texas"/></w:dropDownList>', "tx", "Texas", False),
        ('<w:date w:fullDate="2026-03-01T00:00:00Z"/>', "2026-03-01T00:00:00", "Texas", False),
    ],
    ids=["same", "stale", "prompt", "empty prompt", "emptied", "list", "date"],
)
def test_a_control_bound_to_data_reads_as_word_shows_it(settings, data, shown, reported):
    binding = """<w:dataBinding w:prefixMappings="xmlns:d='urn:deal'" w:xpath="/d:deal/d:law" w:storeItemID="{1}"/>"""
    control = f"<w:sdt><w:sdtPr>{binding}{settings}</w:sdtPr><w:sdtContent>{run('Texas')}</w:sdtContent></w:sdt>"
    parts = unzipped(saved(word(f"<w:p>{run('Law: ')}{control}</w:p>")))
    parts["customXml/item1.xml"] = f'<deal xmlns="urn:deal"><law>{data}</law></deal>'
    document = read_bytes(zipped(parts))
    assert (document.text, rules(document)) == (f"{TEXT}\nLaw: {shown}", {"hidden_text"} if reported else set())


def test_sections_numbered_with_two_digits():
    document = with_numbering(word(numbered("Remedies", 0), *[numbered(RISKY, 1)] * 10), "decimalZero")
    labels = [line.split()[0] for line in read_bytes(saved(document)).text.split("\n")]
    assert labels[-3:] == ["7.08", "7.09", "7.10"]


def test_word_xml_is_not_read_as_plain_text():
    document = read_bytes(f'<?xml version="1.0"?><?mso-application progid="Word.Document"?><w:t>{TEXT}</w:t>')
    assert (document.text, rules(document)) == ("", {"unread_content"})


@pytest.mark.parametrize("shown", [True, False])
def test_a_first_page_header_that_word_never_shows(shown):
    document = word()
    section = document.sections[0]
    section.first_page_header.paragraphs[0].text = "Committee draft"
    section.first_page_header.add_paragraph(RISKY)
    section.different_first_page_header_footer = shown
    found = read_bytes(saved(document))
    assert ("Committee draft" in found.text, RISKY in found.text) == (shown, True)
    assert hidden_words(found) == ([] if shown else [RISKY])


def test_footnotes():
    parts = unzipped(saved(word('<w:p><w:r><w:footnoteReference w:id="2"/></w:r></w:p>')))
    parts["word/footnotes.xml"] = (
        f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2"><w:p>{run(RISKY)}</w:p></w:footnote></w:footnotes>'
    )
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    link = f'<Relationship Id="rId99" Type="{kind}" Target="footnotes.xml"/></Relationships>'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].replace(
        b"</Relationships>", link.encode()
    )
    assert read_bytes(zipped(parts)).text == f"{TEXT}\n{RISKY}"


def test_a_table_row_is_a_line():
    document = word()
    for row, cells in zip(document.add_table(2, 2).rows, [("Governing Law", "Texas"), ("4.", RISKY)], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    assert read_bytes(saved(document)).text == f"{TEXT}\nGoverning Law | Texas\n4. {RISKY}"


def test_moved_text_is_read_where_it_went():
    moved = f"<w:p><w:moveFrom {BY}>{run(RISKY)}</w:moveFrom></w:p><w:p>{run('End.')}</w:p>"
    document = read_bytes(saved(word(moved, f"<w:p><w:moveTo {BY}>{run(RISKY)}</w:moveTo></w:p>")))
    assert (document.text, rules(document)) == (f"{TEXT}\nEnd.\n{RISKY}", {"tracked_changes"})


@pytest.mark.parametrize("look", ['<w:color w:val="FEFEFE"/>', '<w:sz w:val="2"/>', '<w:rStyle w:val="Quiet"/>'])
def test_white_tiny_and_styled_hidden_text(look):
    document = word(f"<w:p>{run('Also: ')}{run(RISKY, look)}</w:p>")
    document.styles.add_style("Quiet", 2).font.hidden = True
    assert hidden_words(read_bytes(saved(document))) == [RISKY]


def test_our_own_comments_are_not_terms():
    document = word()
    document.add_comment(document.paragraphs[1].runs, "Please remove the indemnity.", author=AUTHOR)
    found = read_bytes(saved(document))
    assert (found.text, rules(found)) == (TEXT, {"tracked_changes"})


def test_an_embedded_object_is_reported():
    parts = unzipped(saved(word())) | {"word/embeddings/terms.bin": b"terms"}
    assert rules(read_bytes(zipped(parts))) == {"unread_content"}


def flat_office(kind, body, styles=""):
    names = ("office", "text", "table", "style", "drawing")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    return (
        f'<?xml version="1.0"?><office:document {spaces} '
        'xmlns:p="urn:oasis:names:tc:opendocument:xmlns:presentation:1.0" '
        f'office:mimetype="application/vnd.oasis.opendocument.{kind}"><office:automatic-styles>{styles}'
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"
    ).encode()


def installed(module):
    soffice = shutil.which("soffice")
    return bool(soffice and list(Path(soffice).resolve().parent.glob(f"lib{module}lo.*")))


@pytest.mark.skipif(not installed("sc"), reason="LibreOffice Calc, which makes the sample, is not installed")
def test_a_workbook_with_a_hidden_row():
    row = "<table:table-row {}><table:table-cell><text:p>{}</text:p></table:table-cell></table:table-row>"
    rows = "".join(row.format("", text) for text in NDA) + row.format('table:visibility="collapse"', RISKY)
    source = flat_office("spreadsheet", f"<table:table>{rows}</table:table>")
    document = read_bytes(converted(source, "fods", "xlsx"))
    assert (document.format, document.text, rules(document)) == ("xlsx", f"{TEXT}\n{RISKY}", {"hidden_text"})


@pytest.mark.skipif(not installed("sd"), reason="LibreOffice Impress, which makes the sample, is not installed")
def test_a_deck_with_a_hidden_slide():
    box = "<drawing:frame><drawing:text-box><text:p>{}</text:p></drawing:text-box></drawing:frame>"
    slide = "<drawing:page {}>" + box + "</drawing:page>"
    slides = "".join(slide.format("", text) for text in NDA) + slide.format('drawing:style-name="h"', RISKY)
    unseen = '<style:drawing-page-properties p:visibility="hidden"/>'
    style = f'<style:style style:name="h" style:family="drawing-page">{unseen}</style:style>'
    document = read_bytes(converted(flat_office("presentation", slides, style), "fodp", "pptx"))
    assert (document.format, document.text, hidden_words(document)) == ("pptx", f"{TEXT}\n{RISKY}", [RISKY])


@pytest.mark.parametrize("kind", ["docx", *(pytest.param(kind, marks=needs_libreoffice) for kind in ("odt", "rtf"))])
def test_a_tick_box_chooses_between_a_period_and_perpetuity(kind):
    options = list(enumerate([" two years", " in perpetuity"]))
    data = saved(word(*(f"<w:p>{tick_box(ticked)}{run(text)}</w:p>" for ticked, text in options), paragraphs=[]))
    if kind == "odt":
        data = converted(data, "docx", kind)
    if kind == "rtf":
        # As Word writes it. LibreOffice leaves the ticks out of an RTF.
        field = r"{\field{\*\fldinst{ FORMCHECKBOX {\*\formfield{\fftype1\ffres%d\ffdefres0}}}}{\fldrslt }}%s\par "
        data = r"{\rtf1 " + "".join(field % option for option in options) + "}"
    assert read_bytes(data).text == "☐ two years\n☒ in perpetuity"


@needs_libreoffice
def test_what_an_old_word_file_links_to_is_not_fetched():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        link = f"http://127.0.0.1:{server.getsockname()[1]}/terms.png"
        field = r'{\field{\*\fldinst INCLUDEPICTURE "' + link + r'" \\d}{\fldrslt }}'
        assert read_bytes(r"{\rtf1 The terms. " + field + "}").text == "The terms."
        with pytest.raises(BlockingIOError):
            server.accept()
