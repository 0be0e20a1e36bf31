import random
import re
import shutil

import pytest

from governance.policy.playbook import load_playbook
from pipeline.outputs.compare import compare_versions
from pipeline.outputs.compare.signatures import UNNAMED, awaited_signers
from pipeline.outputs.redline import write_redline
from pipeline.reading import read
from pipeline.reading.draft import struck_out, tracked_changes
from pipeline.review import Reviewer
from schemas.document import File
from testkit.desk.ndas import STANDARD
from testkit.files import pdf, typeset
from testkit.libreoffice import converted
from testkit.word_files import word_file
from tests.compare.samples import NDA, SIGNED, changed, document
from tests.compare.signing_pages import CONSENT, DOCUSIGN, SERVICES

BOTH = changed("By: ____________", "By: /s/ Jo Kovacs", "Name: ____________", "Name: Jo Kovacs", text=SIGNED)
BODY = NDA[: NDA.index("Initech, Inc.\nBy")]
TERMS = [
    "Initech shall not compete with Acme.",
    "Acme may keep all copies.",
    "English law governs.",
    "Governing Law England",
    "Term: Ten Years",
    "Acme Owns All Feedback",
    "Section 3 Struck",
    "Exclusions: None",
    "Initech pays Acme $5,000 on signing.",
    "Confidential Information Is Public",
    "Status: Signed Under Protest",
    "We may use your information at any time and send it electronically.",
    "We may send this information to any person by email.",
    "By your consent you agree that we will not be liable.",
    "You will be charged $900 per page for paper copies.",
    "You must not hire our staff, and consent to that electronically.",
    "The signed agreement has no effect.",
    "Your consent will continue for ten years.",
]


def printed(text):
    lines = text.split("\n")
    return read(File("nda.pdf", pdf(*(typeset(lines[at : at + 14]) for at in range(0, len(lines), 14)))))


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("made", [document, printed])
def test_a_certificate_keeps_an_approval(service, made):
    comparison = compare_versions(document(), made(f"{BOTH}\n{SERVICES[service]}"))
    assert (comparison.substantive, comparison.doubts) == ([], [])
    assert (comparison.relation, comparison.awaiting) == ("signed_copy", [])


def test_a_term_anywhere_on_those_pages_voids_it():
    chance = random.Random(1)
    for term in TERMS:
        for pages in SERVICES.values():
            lines = pages.split("\n")
            at = chance.randrange(len(lines))
            lines[at] += chance.choice(" \n") + term
            assert not compare_versions(document(), document("\n".join([BOTH, *lines]))).same_words, lines[at]


def test_a_review_passes_over_those_pages_but_not_a_term_on_them():
    reviewer, signed = Reviewer(load_playbook()), "\n".join(filter(None, [*STANDARD.split("\n"), DOCUSIGN, CONSENT]))
    assert reviewer.review_document(document(signed)).route == "standard"
    rider = "Initech shall indemnify Harbor and hold it harmless from all claims about electronic records."
    review = reviewer.review_document(document(signed.replace("Getting paper", f"{rider}\nGetting paper")))
    assert (review.route, review.findings[0].quote) == ("escalate", rider)


def test_a_section_on_audit_trails_is_no_certificate():
    old = changed("8. Entire", "8. Audit Trail.\nAccess is logged by the system.\n9. Entire")
    assert not compare_versions(document(old), document(changed("the system", "the sender", text=old))).same_words


def visibly_changed(text, chance):
    words = [word for word in re.finditer(r"[A-Za-z]{2,}|\d+", text) if word.end() < text.index("IN WITNESS")]
    word, other = chance.choice(words[20:]), chance.choice(words)
    lines = text.split("\n")
    at, term = chance.randrange(2, 13), chance.choice(TERMS)
    return chance.choice(
        [
            text[: word.start()] + text[word.end() :],
            text[: word.start()] + f"{other[0]} " + text[word.start() :],
            text[: word.start()] + chance.choice(["not", "Acme", "99", word[0] + "s"]) + text[word.end() :],
            "\n".join(lines[:at] + lines[at + 1 :]),
            "\n".join([*lines[: at - 1], lines[at], lines[at - 1], *lines[at + 1 :]]),
            "\n".join([*lines[: at + 12], term, *lines[at + 12 :]]),
            "\n".join([*lines[: at + 12], f"{lines[at + 12]} {term}", *lines[at + 13 :]]),
        ]
    )


@pytest.mark.parametrize(
    ("made", "runs"),
    [(document, 200), (printed, 15), (lambda text: read(word_file(text)), 10)],
    ids=["txt", "pdf", "docx"],
)
def test_no_visible_change_but_signing_keeps_an_approval(made, runs):
    for seed in range(runs):
        chance = random.Random(seed)
        honest = "\n".join(filter(None, [chance.choice([SIGNED, BOTH]), chance.choice(["", *SERVICES.values()])]))
        altered = visibly_changed(honest, chance)
        assert compare_versions(document(), made(honest)).same_words, seed
        assert altered == honest or not compare_versions(document(), made(altered)).same_words, seed


@pytest.mark.parametrize("note", [struck_out(), tracked_changes()])
def test_words_that_are_crossed_out_or_tracked_are_not_the_approved_ones(note):
    assert not compare_versions(document(), document(BOTH, notes=[note])).same_words


def test_a_clause_that_is_crossed_out_shows_as_removed():
    clause = "The Receiving Party shall use the Confidential Information only for the Purpose."
    note = struck_out().model_copy(update={"start": NDA.index(clause), "end": NDA.index(clause) + len(clause)})
    assert [change.before for change in compare_versions(document(), document(notes=[note])).untracked] == [clause]


@pytest.mark.parametrize("stamp", ["DRAFT", "VOID", "Cancelled"])
def test_a_stamp_is_no_signature(stamp):
    stamped = changed("Acme Widgets LLC\nBy", f"Acme Widgets LLC\n{stamp}\nBy")
    comparison = compare_versions(document(), document(stamped))
    assert (comparison.relation, comparison.same_words) == ("revision", False)


@pytest.mark.parametrize(
    ("block", "awaited"),
    [
        ("Initech, Inc.\nBy: ________\nAcme Widgets LLC\nBy: /s/ Jo Kovacs", ["Initech, Inc."]),
        ("Acme Widgets LLC\nSignature: ________\nInitech, Inc.\nSignature: ______ Will May", ["Acme Widgets LLC"]),
        ("Initech, Inc. Acme Widgets LLC\nBy: /s/ Will May By: ________", ["Acme Widgets LLC"]),
        ("Initech, Inc. | Acme Widgets LLC\nBy: ________ | By: Jo Kovacs", ["Initech, Inc."]),
        ("Signature | /s/ Jo Kovacs\nName | Will May | Jo Kovacs\nCompany | Initech | Acme Widgets", ["Initech, Inc."]),
        ("Initech, Inc.\n__________\nSignature\nAcme Widgets LLC\n/s/ Jo Kovacs\nSignature", ["Initech, Inc."]),
        ("By: /s/ Will May\nBy: ________", [UNNAMED]),
        ("Initech, Inc.\nBy: /s/ Will May", []),
        ("Initech, Inc.\nBy: /s/ Will May\nAcme Widgets LLC\nBy: /s/ Jo Kovacs\nWitness Signature: _______", []),
        (f"Initech, Inc.\nBy: ________\nAcme Widgets LLC\nBy: ________\n{DOCUSIGN}", []),
    ],
)
def test_whose_signature_is_awaited(block, awaited):
    assert awaited_signers(BODY + block)[0] == awaited


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice makes the PDF")
def test_the_header_of_our_word_copy_is_not_their_change():
    filler = " ".join(f"The parties will meet in room {number}." for number in range(200))
    for text in (NDA, NDA.replace("\n4. Comp", f"\n{filler}\n4. Comp")):
        (copy,) = converted([write_redline(File("nda.txt", b""), document(text), []).file], "pdf")
        assert compare_versions(document(text), read(copy)).changes == []
