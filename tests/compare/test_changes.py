import shutil
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.outputs.compare import compare_versions
from pipeline.outputs.compare.edits import applied, edits_between
from pipeline.reading import read
from schemas.document import ReadingNote
from testkit.libreoffice import converted
from testkit.word_files import word_file
from tests.compare.samples import NDA, SIGNED, changed, document


def compare(text, old=NDA, **fields):
    return compare_versions(document(old), document(text, **fields))


@pytest.mark.parametrize(
    ("old", "new", "before", "after", "section"),
    [
        ("three (3)", "thirty (30)", "three (3)", "thirty (30)", "6"),
        ("shall not disclose", "shall disclose", "not", "", "3"),
        ("On request, the Receiving", "On request, the Disclosing", "Receiving", "Disclosing", "5"),
        ("all Confidential Information", "all confidential information", None, None, "5"),
        ("by law or court order, after", "by law or court order after", ",", "", "4"),
        (" The Receiving Party shall use the Confidential Information only for the Purpose.", "", None, "", "3"),
        ("subject. It", "subject. It binds Initech alone. It", "", "It binds Initech alone.", "8"),
    ],
)
def test_one_edit_is_one_untracked_change(old, new, before, after, section):
    comparison = compare(changed(old, new))
    (change,) = comparison.untracked
    assert change.before == before if before is not None else change.before in old
    assert change.after == after if after is not None else change.after in new
    assert (change.section, comparison.relation, comparison.same_words) == (section, "revision", False)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(10, NDA.split(" ").index("WITNESS")), st.sampled_from(["", "not", "12", "Acme"]), st.booleans())
def test_any_word_added_removed_or_replaced_voids_an_approval(index, word, replace):
    words = NDA.split(" ")
    edited = " ".join([*words[:index], word, *words[index + replace :]])
    comparison = compare(edited)
    assert comparison.same_words == (edited.split() == NDA.split())
    assert all(
        edited[c.start : c.end] == c.after and NDA[c.old_start : c.old_end] == c.before for c in comparison.changes
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("ab (1).\n", max_size=40), st.text("ab (1).\n", max_size=40))
def test_the_edits_between_two_texts_turn_one_into_the_other(before, after):
    assert applied(before, edits_between(before, after, 7), 7) == after


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(NDA, 50),
        NDA.replace("“", '"').replace("”", '"').replace(" ", "\u00a0 "),
        NDA.replace("fi", "ﬁ").replace("information", "infor- mation"),
        NDA.replace("____________", "___"),
        changed("Mutual Non-Disclosure Agreement", "MUTUAL NON-DISCLOSURE AGREEMENT"),
    ],
)
def test_layout_is_no_change(text):
    comparison = compare(text, format="pdf")
    assert (comparison.changes, comparison.relation) == ([], "same")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice makes the PDF")
def test_a_word_file_equals_its_own_pdf_and_not_an_edited_one():
    original = word_file(NDA)
    same, edited = converted([original, word_file(changed("shall not disclose", "shall disclose"))], "pdf")
    assert compare_versions(read(original), read(same)).changes == []
    assert [change.before for change in compare_versions(read(original), read(edited)).untracked] == ["not"]


def test_a_typed_page_number_is_layout_and_a_value_on_its_own_line_is_not():
    assert compare(NDA, changed("\n5. Return", "\nPage 2\n5. Return"), format="pdf").changes == []
    assert compare(f"{NDA}\nYears:\nEnd", f"{NDA}\nYears:\n9\nEnd", format="pdf").changes


def test_renumbering_is_not_listed_beside_the_section_that_caused_it():
    lines = NDA.split("\n")
    edited = changed(lines[10] + "\n", "", "6. Term", "5. Term", "7. Gov", "6. Gov", "8. Ent", "7. Ent")
    (change,) = compare(edited).changes
    assert "return or destroy" in change.before


def test_parties_swapped_in_a_sentence_are_a_change_in_any_format():
    edited = changed("Initech, Inc. and Acme Widgets LLC", "Acme Widgets LLC and Initech, Inc.")
    assert not compare(edited, format="pdf").same_words


def test_a_scan_is_forgiven_its_punctuation_but_not_a_decimal_point():
    old = changed("three (3)", "1.5")
    assert compare(changed("On request,", "On request.", text=old), old, legibility=0.9).changes == []
    assert compare(changed("1.5", "15", text=old), old, legibility=0.9).changes


def test_a_new_comment_is_shown_apart_and_voids_an_approval():
    comparison = compare(f"{SIGNED}\nComment: Signed on condition of payment.")
    assert comparison.comments == ["Signed on condition of payment."]
    assert (comparison.substantive, comparison.same_words) == ([], False)


CERTIFICATE = "\nCertificate Of Completion\nEnvelope Id: 4F1C9A\nSigner Events\nWill May Signed: 3/3/2026 9:12"


@pytest.mark.parametrize("text", [SIGNED, SIGNED + CERTIFICATE, changed("By: ____________", "By: ______ Jo Kovacs")])
def test_signatures_and_their_dates_keep_an_approval(text):
    comparison = compare(text)
    assert (comparison.relation, comparison.same_words) == ("signed_copy", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("three (3)", "nine (9)"),
        ("Acme Widgets LLC\nBy", "Acme Widgets Holdings LLC\nBy"),
        ("Chief Executive Officer", "Chief Executive Officer, Subject To Board Approval"),
        ("Date: 3/3/2026", "Date: 3/3/2026\nAcme may keep all copies."),
        ("Date: 3/3/2026", "Date: 3/3/2026\nTerm Ten Years"),
        ("Date: 3/3/2026", "Date: 3/3/2026\nGoverning Law England"),
    ],
)
def test_a_signed_copy_with_other_words_needs_a_new_decision(old, new):
    comparison = compare(changed(old, new, text=SIGNED))
    assert (comparison.relation, comparison.same_words) == ("signed_copy", False)


@pytest.mark.parametrize("term", ["Initech shall not compete.", "Acme may keep all copies.", "English law governs."])
def test_a_term_hidden_in_a_signing_certificate_is_a_change(term):
    assert not compare(f"{SIGNED}{CERTIFICATE}\n{term}").same_words


def test_an_end_date_filled_in_is_not_a_signing_date():
    old = changed("three (3) years after the date of this Agreement", "on ________")
    assert not compare(changed("on ________", "on May 1, 2099", text=old), old).same_words


@pytest.mark.parametrize(
    "note",
    [
        ReadingNote(rule="unread_content", detail="Page 2 could not be read."),
        ReadingNote(
            rule="hidden_text", detail="Hidden.", start=NDA.index("not disclose"), end=NDA.index(" disclose it")
        ),
    ],
)
def test_words_that_were_unread_or_hidden_are_never_called_the_same(note):
    assert not compare(SIGNED, notes=[note]).same_words


def test_who_posted_a_file_and_how_it_differs_say_what_it_is():
    edited = document(changed("three (3)", "two (2)"))
    deck = document("Acme roadmap\nQ1: launch the new widget in Europe\nQ2: hire a sales team")
    other_nda = document(
        "Non-Disclosure Agreement. Keep Confidential Information safe. Return Confidential Information."
    )
    assert compare_versions(document(), edited, by_legal=True).relation == "legal_edit"
    assert compare_versions(document(), edited).relation == "revision"
    assert compare_versions(document(), deck).relation == "background"
    assert compare_versions(document(), other_nda).relation == "unsure"
    # A signature in ink leaves no words to go by.
    assert compare_versions(document(), document(legibility=0.95)).relation == "unsure"
    assert compare_versions(document(), document(name="nda_signed.pdf")).relation == "unsure"


def test_a_header_that_is_printed_in_capitals_on_its_page_is_layout():
    printed = changed("IN WITNESS", "SIGNATURE PAGE\nIN WITNESS")
    assert compare(printed, f"{NDA}\nSignature Page", format="pdf").changes == []


@pytest.mark.parametrize(("before", "after"), [("2016", "2017"), ("Acme Ltd", "Initech Inc")])
def test_an_edit_to_one_copy_of_a_repeated_line_is_not_layout(before, after):
    lines = "Dated June 2016\nAcme Ltd\nand\nInitech Inc"
    old = f"{lines}\n{NDA}\n{lines}"
    changes = compare(changed(before, after, text=old), old, format="pdf").changes
    assert [(change.before, change.after) for change in changes] == [(before, after)]
