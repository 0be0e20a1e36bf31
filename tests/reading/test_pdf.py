import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from textwrap import wrap

import pytest
from pypdf import PdfWriter

from pipeline.reading.layout.headers_and_footers import flow
from schemas.document import Rejected
from testkit.files import (
    NDA,
    RISKY,
    TEXT,
    at,
    converted,
    hidden_words,
    needs_libreoffice,
    pdf,
    read_bytes,
    rules,
    saved,
    typeset,
    word,
)

BODY = typeset(NDA)
FORM = "/AcroForm<</Fields[5 0 R]/DA(/F 11 Tf 0 g)/DR<</Font<</F 3 0 R>>>>>>"
FIRST_HALF = "4. Remedies. Each party agrees that a breach of this Agreement would cause harm for which"
SECOND_HALF = "money alone is no remedy, and that the other party may seek an injunction."


def locked(data, password):
    writer = PdfWriter(clone_from=BytesIO(data))
    writer.encrypt(user_password=password, owner_password="owner")
    writer.write(buffer := BytesIO())
    return buffer.getvalue()


def test_lines_are_joined_into_paragraphs_that_know_their_page():
    document = read_bytes(pdf(typeset(NDA[:3]), "", typeset(NDA[3:])))
    assert (document.format, document.text, document.notes) == ("pdf", TEXT, [])
    assert [document.page_at(document.text.index(paragraph)) for paragraph in NDA] == [1, 1, 1, 3, 3]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("Non-", "Competition", "Non-Competition"),
        ("non-", "solicitation", "non-solicitation"),
        ("indem-", "nification", "indemnification"),
        ("confi-", "dence", "confidence"),
    ],
)
def test_a_word_broken_at_the_end_of_a_line(first, second, joined):
    opening = "4. For two years after the date of this Agreement the Recipient is bound by the terms on"
    page = BODY + at(72, 400, f"{opening} {first}") + at(72, 386, f"{second} that follow.")
    assert f"{opening} {joined} that follow." in read_bytes(pdf(page)).text


def test_headers_page_numbers_and_stamps_leave_the_sentence_that_they_interrupt():
    def sheet(number, body):
        stamp = at(20, 780, "DocuSign Envelope ID: 3F2504E0-4F89-11D3-9A0C-0305E82C3301", size=7)
        return stamp + at(400, 755, "Globex NDA") + body + at(72, 45, RISKY) + at(280, 30, f"Page {number} of 2")

    document = read_bytes(pdf(sheet(1, BODY + at(72, 80, FIRST_HALF)), sheet(2, at(72, 720, SECOND_HALF))))
    assert f"{FIRST_HALF} {SECOND_HALF}" in document.text
    assert document.text.count(RISKY) == 1
    assert "DocuSign" not in document.text
    assert "Page" not in document.text
    assert document.notes == []


def test_signature_lines_at_the_foot_of_two_pages_are_both_kept():
    foot = at(72, 90, "Name: ____________") + at(72, 60, "Date: ____________")
    assert read_bytes(pdf(typeset(NDA[:3]) + foot, typeset(NDA[3:]) + foot)).text.count("Date: ____") == 2


def test_numbered_schedules_are_no_running_header():
    pages = [at(270, 740, f"SCHEDULE {number}") + typeset([NDA[number + 1]], y=690) for number in (1, 2, 3)]
    lines = read_bytes(pdf(typeset(NDA[:2]), *pages)).text.split("\n")
    assert lines[2::2] == ["SCHEDULE 1", "SCHEDULE 2", "SCHEDULE 3"]


def test_an_exhibit_after_a_signature_page_is_not_absent():
    first = (
        BODY
        + at(72, 400, "The names are in Exhibit A.")
        + at(200, 60, "Signature Page to the Confidentiality Agreement")
    )
    assert read_bytes(pdf(first, at(270, 740, "EXHIBIT A") + at(72, 700, "Globex Holdings LLC"))).notes == []


def test_a_footnote_is_kept_and_leaves_the_sentence_whole():
    document = read_bytes(pdf(BODY + at(72, 100, FIRST_HALF) + at(72, 50, RISKY, size=8), at(72, 720, SECOND_HALF)))
    assert document.text.endswith(f"{FIRST_HALF} {SECOND_HALF}\n{RISKY}")


SLANTED = "0.7 0.7 -0.7 0.7 150 450 Tm"


@pytest.mark.parametrize(
    "watermark",
    [
        at(0, 0, "DRAFT", f"0.8 g {SLANTED}", 90),
        at(0, 0, "Globex Confidential", f"1 0 0 rg {SLANTED}", 30),
        at(100, 600, "DO NOT COPY", "0.85 g", 60),
        "".join(at(70 * place, 0, letter, f"0.8 g {SLANTED}", 90) for place, letter in enumerate("DRAFT")),
        "q .7 .7 -.7 .7 200 400 cm /X Do Q ",
    ],
    ids=["slanted", "red", "level", "letter by letter", "in a form"],
)
def test_a_watermark_is_not_part_of_the_text(watermark):
    form = ("/Subtype/Form/BBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>", at(0, 0, "DRAFT", "0.8 g", 90))
    pages = BODY + at(72, 80, FIRST_HALF) + watermark, watermark + at(72, 720, SECOND_HALF)
    document = read_bytes(pdf(*pages, objects=[form]))
    assert (document.text, document.notes) == (f"{TEXT}\n{FIRST_HALF} {SECOND_HALF}", [])


@pytest.mark.parametrize("words", [RISKY, "VOID", "Draft subject to English law"])
def test_a_watermark_that_says_more_than_draft_is_kept_once(words):
    watermark = at(0, 0, words, "0.7 g 0.7 0.7 -0.7 0.7 100 100 Tm", 18)
    assert read_bytes(pdf(watermark + typeset(NDA[:3]), typeset(NDA[3:]) + watermark)).text == f"{TEXT}\n{words}"


@pytest.mark.parametrize("x", [40, 570], ids=["left", "right"])
@pytest.mark.parametrize("every", [1, 5])
@pytest.mark.parametrize("drawn", ["with each line", "first"])
def test_line_numbers_are_not_part_of_the_text(x, every, drawn):
    lines = typeset(NDA, width=40).splitlines(keepends=True)
    numbers = [
        at(x, int(line.split(" Td")[0].split()[-1]), str(number)) if number % every == 0 else ""
        for number, line in enumerate(lines, 1)
    ]
    parts = (
        numbers + lines if drawn == "first" else [part for pair in zip(numbers, lines, strict=True) for part in pair]
    )
    assert read_bytes(pdf("".join(parts))).text == read_bytes(pdf("".join(lines))).text == TEXT


def test_clause_numbers_in_the_margin_are_no_line_numbers():
    clauses = [paragraph[3:] for paragraph in NDA[2:]] + [RISKY]
    page = "".join(
        at(45, 700 - 40 * row, str(row + 1)) + typeset([text], y=700 - 40 * row) for row, text in enumerate(clauses)
    )
    assert read_bytes(pdf(page)).text.split("\n") == [f"{number} {text}" for number, text in enumerate(clauses, 1)]


@pytest.mark.parametrize("across", [False, True], ids=["column by column", "row by row"])
def test_two_columns(across):
    left, right = typeset(NDA[1:3], 50, width=44), typeset(NDA[3:], 320, width=44)
    lines = (left + right).splitlines()
    if across:
        lines.sort(key=lambda line: -int(line.split(" Td")[0].split()[-1]))
    assert read_bytes(pdf(at(200, 750, NDA[0]) + "\n".join(lines))).text == TEXT


def test_a_narrow_justified_column():
    lines = [
        "This Agreement is governed",
        "by the laws of the State of",
        "Delaware, without regard to",
        "its rules on such matters.",
    ]
    assert read_bytes(pdf("".join(at(72, 700 - 14 * row, line) for row, line in enumerate(lines)))).text == " ".join(
        lines
    )


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", ["1 0 0 1 0 0", "0 .7 -.7 0 612 0", "-1 0 0 -1 612 792", "0 -.7 .7 0 0 792"])
def test_rotated_pages(rotate, drawn):
    document = read_bytes(pdf(f"{drawn} cm {BODY}", page_keys=f"/Rotate {rotate}"))
    assert (document.text, document.notes) == (TEXT, [])


def test_ligatures():
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[35/fi]>>>>"
    page = BODY + at(72, 400, "The Recipient gives an indemni#cation.", "/G 11 Tf")
    assert "indemnification" in read_bytes(pdf(page, objects=[font])).text


@pytest.mark.parametrize(
    "annotation",
    [
        "/Subtype/Widget/FT/Tx/T(term)/V(ten years)",
        "/Subtype/Widget/FT/Tx/T(term)/V(ten years)/AP<</N 6 0 R>>",
        "/Subtype/Widget/FT/Tx/T(term)/V(two years)/AP<</N 7 0 R>>",
        "/Subtype/FreeText/Contents(ten years)",
        "/Subtype/FreeText/Contents(ten years)/AP<</N 7 0 R>>",
    ],
    ids=["field", "stale field", "what is shown counts", "typed on", "typed on and drawn"],
)
def test_a_typed_value_is_read_in_its_blank(annotation):
    box = "/Subtype/Form/BBox[0 0 70 14]/Resources<</Font<</F 3 0 R>>>>"
    objects = [f"<<{annotation}/Rect[176 397 246 411]/F 4>>", (box, ""), (box, at(2, 3, "ten years"))]
    page = BODY + at(72, 400, "This Agreement lasts ____________ from today.") + at(72, 370, "Signed below.")
    document = read_bytes(pdf(page, page_keys="/Annots[5 0 R]", catalog=FORM, objects=objects))
    assert "This Agreement lasts ten years from today." in document.text
    assert document.notes == []


def test_tick_boxes_stand_before_their_options():
    boxes = [
        f"<</Subtype/Widget/FT/Btn/T({state})/V/{state}/AS/{state}/Rect[72 {y} 83 {y + 11}]>>"
        for state, y in (("Off", 398), ("Yes", 384))
    ]
    page = BODY + at(90, 400, "two years") + at(90, 386, "in perpetuity")
    document = read_bytes(pdf(page, page_keys="/Annots[5 0 R 6 0 R]", catalog=FORM, objects=boxes))
    assert document.text.endswith("\n☐ two years\n☒ in perpetuity")


def test_comments_are_read_and_a_strike_out_is_reported():
    note = f"<</Subtype/StrikeOut/Contents({RISKY})/Rect[72 690 200 705]>>"
    document = read_bytes(pdf(BODY, page_keys="/Annots[5 0 R]", objects=[note]))
    assert document.text == f"{TEXT}\nComment: {RISKY}"
    assert rules(document) == {"tracked_changes"}


@pytest.mark.parametrize(
    "trick",
    [
        at(72, 400, RISKY, "1 g"),
        at(72, 400, RISKY, "0 0 0 0.02 k"),
        at(72, 400, RISKY, "3 Tr"),
        at(72, 400, RISKY, "/Clear gs"),
        at(72, 400, RISKY, size=1),
        f"q .1 0 0 .1 0 0 cm {at(720, 4000, RISKY)} Q",
        at(700, 400, RISKY),
        at(72, -40, RISKY),
        at(72, 400, RISKY) + "1 g 60 390 400 30 re f",
        "60 390 400 30 re f " + at(72, 400, RISKY),
        f"q 0 0 5 5 re W n {at(72, 400, RISKY)} Q",
        f"/OC /L BDC {at(72, 400, RISKY)} EMC",
    ],
    ids=[
        "white",
        "nearly-white",
        "unpainted",
        "clear",
        "tiny",
        "shrunk",
        "right",
        "below",
        "covered",
        "on-black",
        "clipped",
        "layer",
    ],
)
def test_hidden_text_is_read_and_reported(trick):
    layers = "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>" if "/OC" in trick else ""
    document = read_bytes(pdf(BODY + trick, catalog=layers, objects=["<</Type/OCG/Name(L)>>"]))
    assert hidden_words(document) == [RISKY]


def test_one_hidden_word_in_a_sentence():
    line = "BT /F 11 Tf 72 400 Td (The Recipient shall ) Tj 1 g (not ) Tj 0 g (pay a penalty.) Tj ET"
    assert hidden_words(read_bytes(pdf(BODY + line))) == ["not"]


def test_hidden_text_inside_a_form_object():
    form = ("/Subtype/Form/BBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>", BODY + at(72, 400, RISKY, "1 g"))
    assert hidden_words(read_bytes(pdf("/X Do", objects=[form]))) == [RISKY]


@pytest.mark.parametrize(
    "honest",
    [
        "60 390 400 30 re f " + at(72, 400, RISKY, "1 g"),
        "q .9 g 60 390 400 30 re f Q " + at(72, 400, RISKY),
        at(72, 400, RISKY, "0.6 g", size=6),
        at(72, 400, RISKY) + at(72, 300, "\\s1\\", "1 g") + at(72, 280, "{{Sig_es_:signer1:signature}}", "1 g"),
    ],
    ids=["white on black", "shaded", "small grey print", "e-signature tags"],
)
def test_honest_pages_hide_nothing(honest):
    document = read_bytes(pdf(BODY + honest))
    assert (document.text, document.notes) == (f"{TEXT}\n{RISKY}", [])


@pytest.mark.parametrize(
    ("labels", "missing"),
    [
        (["Page 1 of 3", "Page 3 of 3"], "page 2."),
        (["Page 1 of 4", "Page 2 of 4"], "pages 3, 4."),
        (["Page 2 of 3", "Page 3 of 3"], "page 1."),
        (["- 1 -", "- 3 -"], "page 2."),
        (["", "2"], None),
        (["Page 1 of 1", "Page 1 of 1"], None),
    ],
)
def test_pages_missing_by_their_numbering(labels, missing):
    pages = [typeset(part) + at(290, 30, label) for part, label in zip((NDA[:3], NDA[3:]), labels, strict=True)]
    details = [note.detail for note in read_bytes(pdf(*pages)).notes]
    assert details == ([f"Going by the printed page numbers, the file is missing {missing}"] if missing else [])


def test_a_line_that_the_layout_loses_is_read_and_reported(monkeypatch):
    monkeypatch.setattr("pipeline.reading.pdf.flow", lambda pages: flow([page[:-1] for page in pages]))
    document = read_bytes(pdf(BODY + at(72, 400, RISKY)))
    assert (document.text, rules(document)) == (f"{TEXT}\n{RISKY}", {"unread_content"})


def test_a_file_attached_to_a_pdf_is_reported():
    writer = PdfWriter(clone_from=BytesIO(pdf(BODY)))
    writer.add_attachment("terms.txt", RISKY.encode())
    writer.write(buffer := BytesIO())
    assert rules(read_bytes(buffer.getvalue())) == {"unread_content"}


def test_a_lock_against_editing_is_no_obstacle_but_a_password_is():
    assert read_bytes(locked(pdf(BODY), "")).text == TEXT
    with pytest.raises(Rejected, match="password"):
        read_bytes(locked(pdf(BODY), "secret"))


def test_list_items_keep_lines_of_their_own_and_wrapped_ones_do_not():
    lines = wrap(
        "The Recipient may disclose it to those who need it, and shall return it within a period of thirty", 50
    )
    lines += ["(30) days, unless it:", "(a) is public; or", "(b) was already known."]
    page = "".join(at(72, 700 - 14 * row, line) for row, line in enumerate(lines))
    assert read_bytes(pdf(page)).text.endswith(
        "thirty (30) days, unless it:\n(a) is public; or\n(b) was already known."
    )


def test_eight_pdfs_at_once_and_then_a_ninth():
    files = [pdf(*[BODY + at(72, 400, f"Secret {number}", "1 g")] * 2) for number in range(9)]
    with ThreadPoolExecutor(8) as pool:
        documents = list(pool.map(read_bytes, files[:8]))
    documents.append(read_bytes(files[8]))
    assert [hidden_words(document)[0] for document in documents] == [f"Secret {number}" for number in range(9)]


def test_forked_workers_can_read_while_a_thread_is_reading():
    read_bytes(pdf(BODY))
    with ThreadPoolExecutor(1) as thread:
        busy = thread.submit(read_bytes, pdf(*[BODY] * 200))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert [found.text for found in pool.map_async(read_bytes, [pdf(BODY)] * 2).get(120)] == [TEXT] * 2
    assert len(busy.result().page_starts) == 200


@needs_libreoffice
def test_tick_boxes_stay_before_their_options():
    paragraphs = [*NDA, "5. The duty lasts: ☐ two years, ☒ for ever, or ☐ five years."]
    printed = converted(saved(word(paragraphs=paragraphs)), "docx", "pdf")
    assert read_bytes(printed).text.endswith(paragraphs[-1])
