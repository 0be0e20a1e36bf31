"""An NDA on our own template, from the request to the copy that comes back."""

from io import BytesIO

import docx
import pytest

from schemas.document import File
from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import STANDARD, edited_word, word_text

ASKING = "I need an NDA for Stark Industries to discuss a battery pilot"
BLANK = STANDARD.replace("Harbor Analytics, Inc.", "[Counterparty]").replace("March 1, 2026", "[Date]")


@pytest.fixture
def starter(chat):
    assert chat.fill_in(LEE, chat.command(LEE, "template starter"), "Approve the template", approved="yes") is None


def ask(chat, **answers):
    thread, [offer] = chat.say(DANA, ASKING, mention=True)
    assert (
        chat.fill_in(DANA, offer, "Fill it in", **{f"blank:{at[1:]}": words for at, words in answers.items()}) is None
    )
    return thread


def test_the_starter_is_marked_and_is_not_on_offer_until_it_is_approved(chat):
    assert "Only an approver" in chat.command(DANA, "template starter").text
    offer = chat.command(LEE, "template starter")

    header = docx.Document(BytesIO(chat.posts(LEE)[-1].file.data)).sections[0].header
    assert "counsel's approval" in header.paragraphs[0].text
    assert "not registered" in chat.say(DANA, ASKING, mention=True)[1][0].text
    assert "Only an approver" in chat.click(DANA, offer, "Approve the template").text


def test_a_request_is_filled_in_from_the_message_and_needs_no_decision(office, chat, starter):
    thread = ask(chat, _5="1")

    text = word_text(chat.files(thread)[0].file)
    assert "on March 5, 2030 between Initech, Inc. and Stark Industries." in text
    assert "a battery pilot" in text and "State of New York." in text and "[" not in text
    assert "Approved by @lee" in chat.said(thread) and chat.cards() == []
    assert "a lawyer should" not in chat.said(thread)
    assert {"template.approved", "paper.issued", "case.approved"} <= set(office.actions())


def test_a_copy_with_anything_else_changed_goes_to_legal_even_at_level_2(chat, starter):
    chat.command(LEE, "autonomy 2 confirm")
    thread = ask(chat)

    chat.upload(DANA, edited_word(chat.files(thread)[0].file, ("two (2) years", "one (1) year")), thread=thread)

    assert "Approve as is" in chat.card().labels and "one (1" in chat.card().text


def test_a_term_written_into_a_blank_goes_to_legal(chat, starter):
    for answers in ({"_2": "Stark and all its affiliates"}, {"_3": "a pilot, with exclusivity"}, {"_0": "2020-01-01"}):
        said = chat.said(ask(chat, **answers))

        assert "Don't send it yet" in said and "🟢" not in said


def test_a_registered_template_is_fast_only_while_an_approver_says_so(chat):
    chat.upload(LEE, File("ours.txt", BLANK.encode()), direct=True, text="template add Ours")
    assert "this template is not approved" in chat.said(ask(chat))

    chat.fill_in(KIM, chat.command(KIM, "template approve ours"), "Approve the template", approved="yes")
    assert "Approved by @kim" in chat.said(ask(chat))
    chat.command(LEE, "template revoke Ours")
    assert "🟢" not in chat.said(ask(chat))


def test_a_request_in_private_stays_private_and_none_is_made_while_paused(chat, starter):
    [offer] = chat.say(DANA, ASKING, where=DANA)[1]
    form = chat.click(DANA, offer, "Fill it in")
    chat.submit(DANA, form, {})

    assert "Approved by @lee" in chat.said(chat.posts(DANA)[-1].thread) and chat.posts("intake") == []
    chat.command(LEE, "pause")
    assert "paused" in chat.submit(DANA, form, {"blank:2": "Wayne LLC"}).text
