import random
from contextlib import suppress

import pytest
from PIL import Image

from schemas.document import Rejected
from testkit.files import NDA, TEXT, compound_file, email, outlook, pdf, read_bytes, saved, typeset, word, zipped

PDF, DOCX = pdf(typeset(NDA)), saved(word())
EMAIL = email("Please sign.", {"NDA.pdf": PDF}).as_bytes()
SIGN_IN = "<!doctype html><h1>Sign in to Acme</h1><label>Email <input></label><label>Password <input type=password>"

BAD = {
    "empty": (lambda: b"", "empty"),
    "only spaces": (lambda: b" \r\n", "no text"),
    "blank pdf": (lambda: pdf(""), "no text"),
    "cut pdf": (lambda: PDF[:-200], "cut short"),
    "cut docx": (lambda: DOCX[:-200], "cut short"),
    "cut rtf": (lambda: rb"{\rtf1 The Recipient shall", "cut short"),
    "cut email": (lambda: EMAIL[:-200], "cut short"),
    "cut picture": (lambda: saved(Image.effect_noise((400, 400), 50), "PNG")[:-9000], "cut short"),
    "locked docx": (lambda: compound_file({"EncryptedPackage": b"x", "EncryptionInfo": b"x"}), "password"),
    "program": (lambda: b"\x7fELF\x02\x01\x01" + bytes(200), "kind of file can't be read"),
    "link": (lambda: "https://docs.google.com/document/d/1abc/edit", "link to a file"),
    "gdoc": (lambda: '{"doc_id": "1abc", "email": "dana@example.com"}', "link to a file"),
    "shortcut": (lambda: "[InternetShortcut]\r\nURL=https://example.com/nda", "link to a file"),
    "sign-in page": (lambda: SIGN_IN, "sign-in page"),
    "scripted sign-in page": (
        lambda: "<html><title>Sign in to your account</title><script>a.innerHTML=b</script>",
        "sign-in",
    ),
    "printed sign-in page": (lambda: pdf(typeset(["Sign in", "Use your work account", "Password"])), "sign-in page"),
    "too large": (lambda: PDF + bytes(50_000_000), "50 MB"),
    "too many pages": (lambda: pdf(*[""] * 501), "500 pages"),
    "too much text": (lambda: TEXT * 4000, "500 pages"),
    "too many pixels": (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), "million pixels"),
    "too deep": (lambda: "<html>" + "<div>" * 5000 + TEXT, "too complex"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_gets_one_sentence_that_says_what_to_do(case):
    make, message = BAD[case]
    with pytest.raises(Rejected, match=message) as rejection:
        read_bytes(make())
    assert str(rejection.value).count(".") == 1
    assert "; " in str(rejection.value)


@pytest.mark.parametrize(
    ("data", "kind"), [(DOCX, "docx"), (TEXT, "txt"), (f"<html><pre>{TEXT}", "html")], ids=range(3)
)
def test_something_else_saved_as_a_pdf_is_judged_by_its_content(data, kind):
    document = read_bytes(data, "NDA.pdf")
    assert (document.format, document.text) == (kind, TEXT)


@pytest.mark.parametrize(
    "data",
    [
        PDF,
        DOCX,
        EMAIL,
        outlook("Sign.", {"NDA.pdf": PDF}),
        zipped({"NDA.txt": TEXT}),
        saved(Image.new("L", (40, 40)), "TIFF"),
    ],
    ids=["pdf", "docx", "eml", "msg", "zip", "tiff"],
)
def test_a_damaged_file_is_read_or_rejected_and_nothing_else(data):
    chance = random.Random(1)
    for _ in range(40):
        damaged = bytearray(data)
        for _ in range(4):
            damaged[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(Rejected):
            document = read_bytes(bytes(damaged))
            assert document.text or document.notes
