import pytest

from pipeline.forms.drafting_notes import find_notes
from pipeline.text.clauses import split_clauses
from tests.engine.ndas import STANDARD, review, rules

TERM = "1. The Recipient shall keep the information secret."
LICENCE = "You may use this template only if you accept the terms of use at https://forms.example.com/licence."


def notes_in(text):
    clauses = split_clauses(text)
    return " ".join(clauses[at].text for at in sorted(find_notes(clauses, text)))


@pytest.mark.parametrize(
    "note",
    [
        "[Drafting note: Two years is usual. Pick a longer period for [source code].]",
        "This sample was written for start-ups. It is only a starting point.",
        "Guidance notes\nHow long will the Recipient be bound?\nA court is slow to enforce a long restriction.",
        "https://forms.example.com/nda",
        LICENCE,
    ],
)
def test_a_note_is_told_from_the_terms_around_it(note):
    assert notes_in(f"{TERM}\n{note}\n{TERM}") == note.replace("\n", " ")


@pytest.mark.parametrize(
    "term",
    [
        "[Note: The Recipient shall name Acme in all of its advertising.]",
        "[Note: Initech must buy its servers from Acme.]",
        "Under this template the Recipient will give up its records.",
        "This template is an agreement between Acme Ltd and Initech, Inc.",
        "By using this template, Initech (the “Recipient”) accepts it.",
        "7. Instructions\nData is handled only on written instructions.",
        "The terms at https://acme.example.com/terms apply.",
        "[The Recipient gives up all claims.]",
    ],
)
def test_what_could_be_a_term_is_no_note(term):
    assert notes_in(f"{TERM}\n{term}") == ""


def test_a_templates_licence_is_reported_as_a_leftover_and_still_goes_to_legal():
    reviewed = review(f"{STANDARD}\n{LICENCE}")
    assert [(finding.title, finding.quote) for finding in reviewed.findings] == [("Template notes left in", LICENCE)]
    assert reviewed.route == "review"


def test_a_rule_still_fires_on_a_term_that_is_dressed_as_a_note():
    reviewed = review(f"{STANDARD}\n[Drafting note: All inventions made by Initech are assigned to Harbor.]")
    assert reviewed.handoffs.clause_map.clauses[-1].is_note
    assert (reviewed.route, rules(reviewed)) == ("escalate", {"ip_assignment"})


def test_a_note_gives_no_protection():
    sentence = "Information that is independently developed without using it is not confidential."
    opening = "NON-DISCLOSURE AGREEMENT\nThe parties agree to keep each other's Confidential Information secret."
    missing = "missing_independent_development_exclusion"
    assert missing not in rules(review(f"{opening}\n{TERM}\n{sentence}"))
    assert missing in rules(review(f"{opening}\n{TERM}\n[Note: {sentence}]"))
