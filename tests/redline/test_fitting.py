"""An edit fits the paper around it. No review is needed for these, so that only the drafting is tested."""

import pytest

from pipeline.outputs.compare.edits import applied
from pipeline.outputs.redline import Us
from pipeline.outputs.redline.additions import add_section
from pipeline.outputs.redline.details import our_details
from pipeline.outputs.redline.forms import other_blanks, tick_mutual
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.references import without_name, without_sections
from pipeline.text.clauses import split_clauses


def paper_of(text):
    return Paper(text, split_clauses(text))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("So Sections 2, 7 and 9 survive.", "So Sections 2 and 9 survive."),
        ("So Sections 2, 3, 4, and 7 survive.", "So Sections 2, 3, and 4 survive."),
        ("It is in Sections 7 (No Hire) and 9 (Law).", "It is in Section 9 (Law)."),
        ("It binds. Subject to Section 7, each party may hire.", "It binds. Each party may hire."),
        ("It may, except as stated in Section 7.2 below, hire.", "It may hire."),
        ("It is free, subject to Section 7.", "It is free."),
        ("A breach of Section 7 is material.", None),
        ("So Sections 2 through 7 and Section 17 survive.", None),
        ("It is subject to Section 7 of the Securities Act.", None),
    ],
)
def test_a_struck_section_is_taken_out_of_references_that_can_do_without_it(theirs, ours):
    edits = [edit for _, some in without_sections(theirs, ["7"]) for edit in some]
    assert applied(theirs, edits) == (ours or theirs)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("NON-CIRCUMVENTION AND NON-DISCLOSURE AGREEMENT", "NON-DISCLOSURE AGREEMENT"),
        ("The confidentiality, non-use and non-circumvention duties", "The confidentiality and non-use duties"),
        ("The parties and non-circumvention", "The parties and non-circumvention"),
    ],
)
def test_a_struck_clause_s_name_is_taken_out_of_a_list_of_subjects(theirs, ours):
    assert applied(theirs, without_name(theirs, "non-circumvention")) == ours


@pytest.mark.parametrize(
    ("last", "added"),
    [
        ("2. General. Changes must be signed.", "3. Term. It ends."),
        ("2. GENERAL: Changes must be signed.", "3. TERM: It ends."),
        ("2. General\nChanges must be signed.", "3. Term\nIt ends."),
        ("2. Changes must be signed.", "3. It ends."),
        ("2. Notices\nNotices must be sent to:\nAcme: 1 Main Street", "3. Term\nIt ends."),
    ],
)
def test_a_new_section_is_set_out_like_the_last(last, added):
    text = f"NDA\n1. Use. It must be kept secret.\n{last}\nSIGNATURES\nBy: ______"
    assert applied(text, add_section(paper_of(text), "Term", "It ends.")) == text.replace(last, f"{last}\n{added}")


@pytest.mark.parametrize(
    ("last", "added", "closing"),
    [
        ("2. General. Changes must be signed.", "3. Term. It ends.", "* * *"),
        ("2. General. Changes must be signed.", "3. Term. It ends.", "Glossary\n• A Deal is a purchase."),
        ("2. Jury. Each party waives a jury.", "3. Term. It ends.", "The parties have executed this Agreement."),
        ("Article II: General\nA. Law. It is Ohio's.\nB. Form. It must be signed.", "C. Term. It ends.", "Agreed:"),
    ],
)
def test_a_new_section_is_numbered_and_comes_before_the_closing(last, added, closing):
    text = f"NDA\n1. Use. It must be kept secret, and it may be used only for the Purpose.\n{last}\n{closing}"
    assert applied(text, add_section(paper_of(text), "Term", "It ends.")) == text.replace(last, f"{last}\n{added}")


def test_mutual_is_ticked_only_where_the_choice_is_open():
    text = "1. Type.\n☐ - Unilateral. Only you are bound.\n☐ - Mutual. Both are bound."
    assert applied(text, tick_mutual(paper_of(text)).edits) == text.replace("☐ - M", "☒ - M")
    assert tick_mutual(paper_of(text.replace("☐ - U", "☒ - U"))).edits == []


def test_blanks_are_raised_by_section_and_a_date_is_left_for_signing():
    text = "1. This is made by the two of us and is dated ______.\n2. All copies must be sent back within ____ days."
    assert other_blanks(paper_of(text), []).request == "The blanks in §2 need to be completed before we sign."


def test_the_side_that_gives_the_information_is_not_taken_for_its_recipient():
    assert paper_of("Papers provided by Broker will be returned. " * 3).recipient == ""


@pytest.mark.parametrize(
    ("described", "is_filled"),
    [("a ______ corporation", True), ("an individual", False), ("a company incorporated in Singapore", False)],
)
def test_our_name_is_not_put_before_words_that_describe_someone_else(described, is_filled):
    paper = paper_of(f"This Agreement is between Acme LLC and __________, {described} (“Vendor”).")
    fix = our_details(paper, Us(["Initech, Inc."]), True)
    assert bool(fix.edits) == is_filled == ("our other details" in fix.request)
