import codecs
from email.message import EmailMessage
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas.document import Rejected
from testkit.files import NDA, RISKY, TEXT, hidden_words, read_bytes, rules, zipped

CURLY = f"{TEXT}\n4. Notices. The “Recipient’s” address is Café Street – see § 2."
HTML = "".join(f"<p>{paragraph}</p>" for paragraph in NDA)


@pytest.mark.parametrize(
    "data",
    [
        CURLY.encode(),
        CURLY.encode("utf-8-sig"),
        CURLY.encode("utf-16"),
        codecs.BOM_UTF16_BE + CURLY.encode("utf-16-be"),
        CURLY.encode("utf-32"),
        CURLY.encode("cp1252"),
        CURLY.replace("\n", "\r\n").encode(),
        CURLY.replace("\n", "\r").encode(),
        CURLY.replace("\n", " \t\n\n\n").encode(),
        CURLY.replace(" ", "\u00a0").encode(),
        CURLY.replace(" ", "\u2009 ").encode(),
        CURLY.replace("é", "e\u0301").replace("fi", "ﬁ").replace("party", "par\u00adty").encode(),
        (CURLY + "\0\x1a").encode(),
        f"\x1b[32m{CURLY}\x1b[0m".encode(),
        "\n\n".join(fill(paragraph, 72) for paragraph in CURLY.split("\n")).encode(),
        "\n".join(fill(paragraph, 60) for paragraph in CURLY.split("\n")).encode(),
    ],
    ids=lambda data: str(len(data)),
)
def test_text_variants_read_alike(data):
    document = read_bytes(data)
    assert (document.format, document.text, document.notes) == ("txt", CURLY, [])


@pytest.mark.parametrize(("saved", "read"), [("\u200b", ""), ("→", "→"), ("\uf0b7", "•")])
@pytest.mark.parametrize("times", [1, 8])
def test_utf8_is_not_mistaken_for_a_windows_encoding(saved, read, times):
    line = "\n{} Notices are in writing."
    assert read_bytes(TEXT + line.format(saved) * times).text.split() == (TEXT + line.format(read) * times).split()


def test_a_page_number_leaves_a_sentence_and_a_value_does_not():
    opening = "4. This Agreement stays in force for a period of"
    assert read_bytes(f"{TEXT}\n{opening}\n- 2 -\nfive years.").text.endswith("period of five years.")
    assert read_bytes(f"{TEXT}\n{opening}\n10\nyears.").text.endswith("period of 10 years.")


@pytest.mark.parametrize(
    "typed",
    [
        " ".join(RISKY),
        "\n".join(RISKY.replace(" ", "")),
        RISKY.replace(" ", ""),
        RISKY.replace("shall ", "shall"),
        RISKY.replace("indemnify", "i n d e m n i f y"),
        RISKY.replace("indemnify", "inde mni fy"),
    ],
    ids=["spaced", "downwards", "no spaces", "one missing", "one word spaced", "broken"],
)
def test_words_with_the_wrong_spaces_are_mended(typed):
    document = read_bytes(f"{TEXT}\n{typed}")
    assert (document.text, document.notes) == (f"{TEXT}\n{RISKY}", [])


@pytest.mark.parametrize(
    "garble",
    [
        codecs.encode(RISKY, "rot13"),
        codecs.encode(RISKY, "rot13").upper(),
        RISKY[::-1],
        "".join(chr(ord(letter) - 29) if letter.isalpha() else letter for letter in RISKY),
        RISKY.translate(str.maketrans("eio", "310")),
        "Initech may not engage in compeOOon with Harbor.",
        "All informaon, obligaons and noces are secret.",
    ],
)
def test_text_that_is_not_words_is_reported(garble):
    (note,) = (document := read_bytes(f"{TEXT}\n{garble}")).notes
    assert (note.rule, document.text[note.start : note.end] in garble) == ("unread_content", True)


@pytest.mark.parametrize(
    "honest",
    [
        "Notices go to legal.notices.department.emea@globex-industries.example or https://globex.example/legalnotices.",
        "It covers liposomes, proteoliposomes, cochleates, transmucosal films and the like, mutatis mutandis.",
        "Signed by Ramakrishnan Chandrasekaran Oyelaran McLoughlin for SenteGuard GmbH and Deskside Oy.",
        "All memoranda, inactions and withholdings on their behalves stay with Evercore.",
        "Globex is a company (“besloten vennootschap met beperkte aansprakelijkheid”) of the Netherlands.",
        "GOVERNING LAW\nThis Agreement is governed by the laws of Texas.",
        "Globex LLC\n12 Main Street\nAustin, Texas\nThe parties have signed below.",
        "It covers data; and\nWHEREAS the parties wish to talk.",
    ],
)
def test_names_addresses_and_headings_are_left_as_they_are(honest):
    document = read_bytes(f"{TEXT}\n{honest}")
    assert (document.text, document.notes) == (f"{TEXT}\n{honest}", [])


def test_line_numbers_in_plain_text():
    lines = "\n".join(fill(paragraph, 60) for paragraph in NDA).split("\n")
    assert read_bytes("\n".join(f"{number:2}  {line}" for number, line in enumerate(lines, 1))).text == TEXT


def test_markdown_leaves_no_markup_and_keeps_numbers_blanks_and_placeholders():
    source = (
        "# Mutual **NDA**\n\nBetween ______ and <Company name>, see [terms](https://example.com).\n\n"
        "7\\. *Term*\n\n- [x] two years\n- [ ] for ever\n\n| Law | Texas |\n|---|---|\n| Court | Austin |\n"
    )
    assert read_bytes(source).text.split("\n") == [
        "Mutual NDA",
        "Between ______ and <Company name>, see terms.",
        "7. Term",
        "☒ two years",
        "☐ for ever",
        "Law | Texas",
        "Court | Austin",
    ]


def test_a_markdown_comment_is_hidden_text():
    assert hidden_words(read_bytes(f"# NDA\n\n{TEXT}\n\n<!-- {RISKY} -->\n")) == [RISKY]


def test_html_lists_fields_and_changes():
    document = read_bytes(
        '<html><title>x</title><script>var a</script><ol start="7"><li><p>Term</p><ol type="a"><li>It lasts '
        '<input value="ten"> <del>days</del><ins>years</ins>.</ol></ol>'
        '<p><input type="checkbox" checked>Mutual</html>After'
    )
    assert document.text == "7. Term\na. It lasts ten years.\n☒ Mutual\nAfter"
    assert rules(document) == {"tracked_changes"}


@pytest.mark.parametrize(
    "how",
    [
        "hidden",
        'class="quiet"',
        'style="color: #FFF"',
        'style="font-size:1px"',
        'style="opacity:0"',
        'style="position:absolute;left:-9999px"',
        'style="color:navy;background:navy"',
    ],
)
def test_hidden_html(how):
    page = f"<html><style>div .quiet {{display: none}}</style>{HTML}<div><p {how}><b>{RISKY}</b></p></div>"
    assert hidden_words(read_bytes(page)) == [RISKY]


def test_html_that_is_struck_out_by_its_style():
    assert rules(read_bytes(f'{HTML}<p style="text-decoration: line-through">{RISKY}')) == {"tracked_changes"}


def test_white_on_dark_html_is_not_hidden():
    assert read_bytes(f'<body style="background:#111;color:white">{HTML}').notes == []


def test_mhtml_and_epub():
    archive = EmailMessage()
    archive.add_related(f"<html>{HTML}", subtype="html", cte="quoted-printable")
    contents = (
        '<package><manifest><item id="a" href="a.xhtml"/></manifest><spine><itemref idref="a"/></spine></package>'
    )
    book = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/c.opf"/></rootfiles></container>',
        "b/c.opf": contents,
        "b/a.xhtml": f'<?xml version="1.0"?><html><head><title/></head><body>{HTML}</body></html>',
    }
    documents = [read_bytes(archive.as_bytes()), read_bytes(zipped(book))]
    assert [(document.format, document.text) for document in documents] == [("mhtml", TEXT), ("epub", TEXT)]


@pytest.mark.parametrize(
    "word", ["indem\u200bnify", "ind\u0435mnif\u0443", "in\u2060demnify", "ｉndemnify", "\u0131ndemnify"]
)
def test_a_disguised_word_is_read_and_reported(word):
    document = read_bytes(f"{TEXT}\n{RISKY.replace('indemnify', word)}")
    assert document.text == f"{TEXT}\n{RISKY}"
    assert hidden_words(document) == ["indemnify"]


@pytest.mark.parametrize("honest", ["\u200bSigned\u200b by us", "ООО «Ромашка» of Москва", "10 μm, Yılmaz A.Ş."])
def test_stray_and_foreign_characters_are_no_disguise(honest):
    assert read_bytes(f"{TEXT}\n{honest}").notes == []


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"\n\n\r\f\t  \u200b\ufdd0\ufdd1\ufdd2#*<>|-", "(a)", "1.", "<p>", "Exhibit A", *NDA])
        | st.text(max_size=5)
    )
)
def test_any_text_is_read_into_tidy_lines_or_rejected(pieces):
    try:
        document = read_bytes("".join(pieces))
    except Rejected:
        return
    assert all(line == " ".join(line.split()) and line for line in document.text.split("\n") if document.text)
    assert all(0 <= note.start < note.end <= len(document.text) for note in document.notes if note.start is not None)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.permutations(NDA), st.integers(30, 130), st.sampled_from(["\n", "\n\n", "\r\n"]))
def test_wrapping_loses_no_word(paragraphs, width, between):
    wrapped = between.join(fill(paragraph, width, break_on_hyphens=False) for paragraph in paragraphs)
    assert read_bytes(wrapped).text.split() == " ".join(paragraphs).split()


@pytest.mark.parametrize("bullet", ["•", "\uf0b7"])
def test_a_bullet_starts_an_item_even_after_a_full_line_with_no_stop(bullet):
    items = [
        "It is learned from a source that has the legal right to use and disclose it",
        "It is identical to information which the receiving party developed on its own, with no help from the other.",
    ]
    wrapped = "\n".join(fill(f"{bullet} {item}", 78) for item in items * 4)
    assert read_bytes(wrapped).text.splitlines() == [f"• {item}" for item in items * 4]
