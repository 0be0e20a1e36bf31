"""Redlines, and the files that come back."""

from io import BytesIO
from zipfile import ZipFile

import docx
import pytest

from bot.desk import inbox
from bot.desk.front import Request
from pipeline.reading import read
from schemas.document import File
from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import ENGLISH_LAW, NON_SOLICIT, as_word, escalating, for_review, nda, signed
from testkit.files import saved

DECK = File("pitch.txt", b"Our roadmap for the year\n\nWe plan to open three offices and hire forty engineers. " * 9)


def redlines(chat, thread):
    return [sent.file for sent in chat.files(thread) if "edline" in sent.text]


def field(form, kind, rule):
    return next(name for name in form.fields if name.startswith(f"{kind}:") and rule in name)


@pytest.fixture
def approved(chat):
    thread = chat.upload(DANA, for_review())
    chat.click(LEE, chat.card(), "Approve as is")
    return thread


def test_the_form_for_changes_tells_legal_of_a_finding_that_it_does_not_ask_about(chat):
    in_our_favour = "Non-Solicitation. For two years, Globex shall not solicit or hire any employee of Initech."
    chat.upload(DANA, nda("Globex", [in_our_favour]))

    form = chat.click(LEE, chat.card(), "Request changes")

    assert not any("non_solicit" in name for name in form.fields)
    assert "Left alone, since it" in str(form.raw)


def test_the_sender_takes_a_redline_that_the_playbook_allows(chat):
    thread = chat.upload(DANA, as_word(for_review()))
    verdict = chat.verdict(thread)

    chat.click(DANA, verdict, "Redline")

    [redline] = redlines(chat, thread)
    assert b"<w:del " in ZipFile(BytesIO(redline.data)).read("word/document.xml")
    assert "shall solicit" not in read(redline).text
    assert "paste into an email" in chat.said(thread)
    assert "has taken the redline" in chat.card().text
    assert "already in the thread" in chat.click(DANA, verdict, "Redline").text


def test_a_redline_taken_by_the_sender_stops_the_clock_and_legal_may_still_decide(office, chat):
    thread = chat.upload(DANA, for_review())
    chat.click(DANA, chat.verdict(thread), "Redline")

    office.wait(days=3)

    assert "⏰" not in chat.said(chat.card().thread)
    assert chat.verdict(thread).text.startswith("✏️ Send them the redline")
    assert chat.fill_in(LEE, chat.card(), "Reject", reason="Not with them") is None
    assert chat.verdict(thread).text.startswith("⛔ Rejected")


def test_any_other_redline_waits_for_legal(office, chat):
    thread = chat.upload(DANA, escalating())
    verdict, (platform,) = chat.verdict(thread), office.desk.fronts
    request = Request(platform, chat.user_id(DANA), "redline", "NDA-1", typed=True)

    assert "Redline" not in verdict.labels and "need a lawyer first" in str(inbox.click(office.desk, request))
    chat.click(LEE, chat.card(), "Draft redline")

    assert redlines(chat, thread) == []
    assert len(redlines(chat, chat.card().thread)) == 1


def test_the_lawyer_keeps_drops_or_rewords_each_ask(chat):
    ten_years = ("two (2) years after", "ten (10) years after")
    thread = chat.upload(DANA, as_word(nda("Acme", [NON_SOLICIT], [ENGLISH_LAW, ten_years])))
    form = chat.click(LEE, chat.card(), "Request changes")
    law = field(form, "wording", "non_us_jurisdiction")
    answers = {field(form, "ask", "non_solicit"): "drop", law: form.fields[law].replace("Delaware", "Ohio")}

    chat.submit(LEE, form, answers | {"reason": "Internal: they will fold"})

    [redline] = redlines(chat, thread)
    accepted = read(redline).text
    assert "Ohio" in accepted and "England" not in accepted
    assert "shall solicit" in accepted
    assert "ten (10)" not in accepted
    with ZipFile(BytesIO(redline.data)) as parts:
        assert not any(b"they will fold" in parts.read(name) for name in parts.namelist())


def test_a_lawyer_adds_an_ask_of_their_own_to_an_nda_with_no_finding(chat):
    thread = chat.upload(DANA, as_word(nda()))
    form = chat.click(LEE, chat.card(), "Request changes")
    answers = {"reason": "Too quick", "own:theirs": "shall promptly return", "own:ours": "shall within 30 days return"}

    assert "not in the NDA" in chat.submit(LEE, form, answers | {"own:theirs": "shall at once return"}).text
    chat.submit(LEE, chat.click(LEE, chat.card(), "Request changes"), answers)

    assert "shall within 30 days return or destroy" in read(redlines(chat, thread)[0]).text
    assert "§6: We have changed “promptly” to “within 30 days”." in chat.said(thread)


def test_comments_already_in_the_file_go_out_only_if_the_sender_chooses(chat):
    word = docx.Document(BytesIO(as_word(for_review()).data))
    word.add_comment(word.paragraphs[1].runs[0], "We will take anything.", author="Dana")
    thread = chat.upload(DANA, File("nda.docx", saved(word)))
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Strike it")

    chat.click(
        DANA,
        next(reply for reply in chat.replies(thread) if "comments by Dana" in reply.text),
        "Send it with those comments",
    )

    assert ["We will take anything" in read(file).text for file in redlines(chat, thread)] == [False, True]


def test_a_revision_shows_what_became_of_our_asks_and_what_was_slipped_in(chat):
    thread = chat.upload(DANA, escalating())
    old_card = chat.card()
    chat.fill_in(LEE, old_card, "Request changes", reason="Both, please")
    their_copy = read(redlines(chat, thread)[0]).text
    law = next(line for line in their_copy.splitlines() if "governed by" in line)
    swaps = [(next(line for line in nda().data.decode().splitlines() if "governed by" in line), law)]

    chat.upload(DANA, nda("Acme", [NON_SOLICIT], [*swaps, ("shall promptly return", "need not return")]), thread=thread)

    reply = next(reply.text for reply in chat.replies(thread) if "version 2" in reply.text)
    assert "Don't sign this version · NDA-1, version 2" in reply.splitlines()[0]
    assert "✓ They agreed to Delaware law (§10)" in reply
    assert "✗ Still open: Non-solicit (§12). They refused" in reply
    assert "The playbook flags" in reply.split("need not")[1].split("What we asked for")[0]
    assert "need not" in reply.split("not tracked")[1].split("What we asked for")[0]
    assert "not tracked" in chat.card().text
    assert chat.cards()[0].labels == []
    assert "newer version" in chat.click(LEE, old_card, "Approve as is").text


def test_a_version_that_has_become_standard_follows_the_autonomy_level(office, chat):
    office.know(nda())
    chat.command(LEE, "autonomy 2 confirm")
    thread = chat.upload(DANA, for_review())
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Strike it")

    chat.upload(DANA, nda("Globex"), thread=thread)

    assert chat.replies(thread)[-1].text.startswith("🟢 Cleared · NDA-1, version 2")


def test_a_standard_answer_to_our_redline_with_an_untracked_change_goes_to_a_lawyer(office, chat):
    office.know(nda(swaps=[("shall promptly return", "shall within a year return")]))
    chat.command(LEE, "autonomy 2 confirm")
    thread = chat.upload(DANA, for_review())
    chat.click(DANA, chat.verdict(thread), "Redline")
    slipped = nda("Globex", swaps=[("shall promptly return", "shall within a year return")])

    chat.upload(DANA, slipped, thread=thread)

    assert "version 2 · Globex Analytics, Inc. · looks standard" in chat.card().text
    assert "within a year" in chat.card().text.split("not tracked")[1]
    assert "🟢" not in chat.said(thread)
    chat.click(LEE, chat.card(), "Approve as is")
    assert "NDA-1, version 2 · OK to sign" in chat.replies(thread)[-1].text


def test_a_signed_copy_of_the_approved_words_is_recorded(chat, approved):
    chat.upload(DANA, signed(for_review()), thread=approved)

    assert "Signed copy filed" in chat.replies(approved)[-1].text
    assert "· expired ·" in chat.command(DANA, "find globex").text
    assert len(chat.cards()) == 1


def signed_by(side, file):
    blocks = file.data.decode().split("By: ____________________")
    marks = ["By: /s/ Pat Doe" if side == each else "By: ____________________" for each in ("them", "us")]
    return File(f"{side}.txt", f"{blocks[0]}{marks[0]}{blocks[1]}{marks[1]}{blocks[2]}".encode())


@pytest.mark.parametrize("last", [signed(for_review()), signed_by("us", for_review())], ids=["both", "counterpart"])
def test_a_case_is_filed_only_when_both_sides_have_signed(office, chat, approved, last):
    for _ in range(2):
        chat.upload(DANA, signed_by("them", for_review()), thread=approved)

    assert chat.replies(approved)[-1].text.startswith("✍️ Waiting for our signature")
    assert "Waiting for our signature" in chat.verdict(approved).text
    assert "awaiting our signature" in chat.command(DANA, "find globex").text
    assert "case.signed" not in office.actions()
    chat.upload(DANA, last, thread=approved)
    assert "Signed copy filed" in chat.replies(approved)[-1].text


def test_the_sender_can_say_that_the_missing_signature_is_a_picture(chat, approved):
    chat.upload(DANA, signed_by("us", for_review()), thread=approved)
    waiting = chat.replies(approved)[-1]
    assert "their signature" in waiting.text and "Globex" in waiting.text

    chat.click(DANA, waiting, "Everyone has signed this copy")

    assert "Signed copy filed" in chat.replies(approved)[-1].text


def test_a_signed_nda_that_is_reopened_and_approved_again_is_still_signed(chat, approved):
    chat.upload(DANA, signed(for_review()), thread=approved)

    chat.command(KIM, "reopen NDA-1 Was it the right entity?")
    assert "already been signed" in chat.card().text
    chat.click(KIM, chat.card(), "Approve as is")

    assert "· expired ·" in chat.command(DANA, "find globex").text
    assert "Who signs" not in chat.replies(approved)[-1].text


def test_a_signed_copy_with_one_word_changed_needs_a_new_decision(office, chat, approved):
    chat.upload(DANA, signed(nda("Globex", [NON_SOLICIT.replace("two", "nine")])), thread=approved)

    assert "does not cover it" in chat.said(approved)
    assert "🟢" not in chat.verdict(approved).text
    assert "nine" in chat.card().text
    assert "Approve as is" in chat.card().labels
    assert "case.signed" not in office.actions()


def test_calling_a_changed_file_the_signed_copy_does_not_make_it_so(office, chat, approved):
    chat.upload(DANA, DECK, thread=approved)

    chat.click(DANA, chat.replies(approved)[-1], "The signed copy")

    assert "case.signed" not in office.actions()
    assert "version 2" in chat.card().text


def test_a_signed_copy_before_any_approval_is_a_warning(office, chat):
    thread = chat.upload(DANA, for_review())

    chat.upload(DANA, signed(for_review()), thread=thread)

    assert "has no approval" in chat.said(thread)
    assert "has no approval" in chat.said(chat.card().thread)
    assert "case.signed" not in office.actions()


def test_when_unsure_it_asks(chat, approved):
    chat.upload(DANA, as_word(for_review()), thread=approved)
    question = chat.replies(approved)[-1]
    assert "@dana, what is" in question.text

    chat.click(DANA, question, "The signed copy")

    assert "Signed copy filed" in chat.replies(approved)[-1].text
    assert "dealt with" in chat.click(DANA, question, "Their revision").text


def test_background_changes_nothing(chat, approved):
    chat.upload(DANA, DECK, thread=approved)

    assert "as background" in chat.replies(approved)[-1].text
    assert chat.verdict(approved).text.startswith("🟢 Approved")


def test_a_lawyers_own_edit_goes_to_the_counterparty_and_is_never_cleared(office, chat):
    office.know(nda())
    chat.command(LEE, "autonomy 2 confirm")
    thread = chat.upload(DANA, for_review())

    chat.upload(KIM, nda("Globex"), thread=thread)

    assert chat.replies(thread)[-1].text.startswith("✏️ Changes requested by @kim · NDA-1, version 2 · send them")
    assert "with the counterparty" in chat.home(DANA).text


def test_a_file_in_a_thread_with_two_cases_goes_to_the_one_it_resembles(chat):
    thread = chat.upload(DANA, escalating("Acme"), for_review("Globex"))

    chat.upload(DANA, for_review("Acme"), thread=thread)

    assert "NDA-1, version 2" in chat.card().text
