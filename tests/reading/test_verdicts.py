"""Awkward files, all the way to their verdict."""

import pytest

from governance.policy.playbook import load_playbook
from pipeline.review import Reviewer
from schemas.document import File
from testkit.files import (
    RISKY,
    WHOLE_PAGE,
    at,
    converted,
    email,
    needs_libreoffice,
    needs_tesseract,
    pdf,
    photo,
    run,
    saved,
    typeset,
    word,
)
from tests.engine.ndas import LAW, STANDARD, TERM, changed
from tests.reading.test_office import BY, DELETED, numbered, with_numbering
from tests.reading.test_pdf import FORM

PARAGRAPHS = [line for line in STANDARD.split("\n") if line]
NON_COMPETE = "For two years the Receiving Party shall not engage in any business that competes with the other party."


def review(data):
    return Reviewer(load_playbook()).review(File("NDA.pdf", data))


def findings(data):
    return {finding.rule: finding for finding in review(data).findings}


def pages(text=STANDARD):
    paragraphs = [line for line in text.split("\n") if line]
    return typeset(paragraphs[:11], y=750), typeset(paragraphs[11:], y=750)


@pytest.mark.parametrize(
    "data",
    [
        pdf(*pages()),
        saved(word(paragraphs=PARAGRAPHS)),
        "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS).encode(),
        email("Please sign.", {"NDA.pdf": pdf(*pages())}).as_bytes(),
    ],
    ids=["pdf", "docx", "html", "eml"],
)
def test_a_standard_nda_is_standard_in_any_format(data):
    assert review(data).route == "standard"


def test_a_non_compete_inserted_with_track_changes_is_found_under_words_own_number():
    inserted = numbered("", 2, body=f"<w:ins {BY}>{run(NON_COMPETE)}</w:ins>")
    clauses = numbered("Other Terms", 0), numbered("The parties also agree as follows.", 1), inserted
    found = findings(saved(with_numbering(word(*clauses, paragraphs=PARAGRAPHS[:11]))))
    assert "tracked_changes" in found
    assert NON_COMPETE in found["non_compete"].quote
    assert found["non_compete"].section == "7.1(a)"


@needs_libreoffice
def test_a_clause_deleted_in_an_old_word_file_is_not_live():
    data = converted(saved(word(f"<w:p>{DELETED}</w:p>", paragraphs=PARAGRAPHS)), "docx", "doc")
    assert set(findings(data)) == {"tracked_changes"}


def test_a_non_compete_that_breaks_at_its_hyphen_is_quoted_cleanly():
    first = "12. For two years after the date of this Agreement the Receiving Party is bound by this Non-"
    second = "Competition covenant, and shall not engage in any business that competes with the other party."
    found = findings(pdf(*pages(), at(72, 700, first) + at(72, 686, second)))
    assert first + second in found["non_compete"].quote


@pytest.mark.parametrize(("ticked", "months"), [(0, 36), (1, None)], ids=["a typed period", "perpetuity"])
def test_the_typed_value_and_the_ticked_option_count(ticked, months):
    form = at(72, 700, "12. Duration. The obligations of confidentiality continue:")
    form += at(90, 680, "for ____________ from today.") + at(90, 660, "in perpetuity.")
    fields = ["/FT/Tx/T(term)/V(three years)/Rect[106 677 180 691]"]
    for index, y in enumerate((678, 658)):
        state = "Yes" if index == ticked else "Off"
        fields.append(f"/FT/Btn/T({index})/V/{state}/AS/{state}/Rect[72 {y} 83 {y + 11}]")
    body = [line for line in changed(f"9. Term. {TERM}", "").split("\n") if line]
    page = f"q .3 0 0 .3 72 380 cm {typeset(body, y=880)} Q {form}"
    objects = [f"<</Subtype/Widget{field}/F 4>>" for field in fields]
    reviewed = review(pdf(page, page_keys="/Annots[5 0 R 6 0 R 7 0 R]", catalog=FORM, objects=objects))
    assert reviewed.facts.confidentiality_months == months
    assert ("perpetual_term" in {finding.rule for finding in reviewed.findings}) == (months is None)


def test_a_hidden_clause_is_judged_as_well_as_reported():
    first, second = pages()
    assert {"hidden_text", "indemnification"} <= set(findings(pdf(first, second + at(72, 60, RISKY, "1 g"))))


@needs_tesseract
def test_a_scanned_page_among_text_pages_counts():
    first, second = pages(changed(LAW, LAW.replace("the State of Delaware", "England and Wales")))
    assert findings(pdf(first, WHOLE_PAGE, picture=photo(second)))["non_us_jurisdiction"].page == 2


def test_a_scan_without_tesseract_goes_to_legal_unread(monkeypatch):
    monkeypatch.setenv("PATH", "")
    reviewed = review(pdf(WHOLE_PAGE, picture=photo(pages()[0])))
    assert (reviewed.route, reviewed.unread) == ("review", True)
    assert "Tesseract" in reviewed.findings[0].explanation


def test_an_nda_in_another_language_goes_to_legal_with_the_language_named():
    clause = "Jede Partei wird die vertraulichen Informationen der anderen Partei geheim halten und nicht weitergeben."
    reviewed = review(f"Geheimhaltungsvereinbarung\n{clause}".encode())
    assert reviewed.route == "review"
    assert "German" in reviewed.reason


@pytest.mark.parametrize(
    ("text", "routes"),
    [
        (
            "LEASE\nThis Lease is made between Acme LLC (Landlord) and Initech, Inc. (Tenant). Tenant shall pay rent "
            "monthly, and shall keep the premises in good repair. Landlord may terminate this Lease upon default.",
            {"review", "escalate"},
        ),
        ("Lunch menu\nTomato soup with bread\nGrilled fish and new potatoes\nApple pie, served warm", {"rejected"}),
    ],
    ids=["a lease", "a menu"],
)
def test_something_else_saved_as_an_nda_is_judged_by_its_content(text, routes):
    assert review(pdf(typeset(text.split("\n")))).route in routes
