"""The approved file through DocuSign's own SDK, against a stand-in. None of it has run against DocuSign."""

import pytest

from bot.docusign.doctor import checks
from testkit.desk.chat import DANA, LEE, SAM
from testkit.desk.ndas import NON_SOLICIT, nda, signed
from testkit.desk.office import open_office
from testkit.docusign.stand_in import DocuSignStandIn, refusal
from testkit.files import at, pdf, typeset
from testkit.loopback import Answer
from testkit.slack.driver import SlackChat
from testkit.teams.driver import TeamsChat

THEIRS = {"name": "Pat Doe", "email": "pat@harbor.example"}


@pytest.fixture
def docusign():
    yield (stand_in := DocuSignStandIn())
    stand_in.close()


@pytest.fixture
def office(request, tmp_path, docusign):
    with open_office(
        getattr(request, "param", SlackChat)(), tmp_path / "data", **docusign.environment(tmp_path)
    ) as opened:
        docusign.clock = lambda: opened.now
        yield opened


@pytest.fixture
def thread(chat):
    thread = chat.upload(DANA, nda())
    chat.click(LEE, chat.card(), "Approve as is")
    return thread


def send(chat, thread, user=DANA):
    offer = [reply for reply in chat.replies(thread) if "Send with DocuSign" in reply.labels][-1]
    return chat.fill_in(user, offer, "Send with DocuSign", **THEIRS)


def complete(docusign, file):
    stamp = at(18, 775, f"Docusign Envelope ID: {docusign.latest['envelopeId'].upper()}", size=8)
    lines = list(filter(None, signed(file).data.decode().splitlines()))
    pages = [stamp + typeset(lines[first : first + 11]) for first in range(0, len(lines), 11)]
    docusign.latest.update(status="completed", pdf=pdf(*pages))


@pytest.mark.parametrize("office", [SlackChat, TeamsChat], indirect=True)
def test_the_approved_file_is_sent_once_followed_and_filed(office, chat, docusign, thread):
    assert "Only its sender" in send(chat, thread, SAM).text
    send(chat, thread)
    assert "already been sent" in send(chat, thread).text
    for _ in range(4):
        office.wait(minutes=9)
    complete(docusign, nda())
    office.wait(minutes=16)

    [envelope] = docusign.envelopes.values()
    assert envelope["file"] == nda().data
    assert [each["email"] for each in envelope["recipients"]["signers"]] == [THEIRS["email"], "sam@initech.example"]
    assert "Signed copy filed" in chat.said(thread)
    assert {"envelope.ordered", "envelope.sent", "envelope.completed"} <= set(office.actions("NDA-1"))


def test_a_completed_copy_with_other_words_goes_back_to_legal(office, chat, docusign, thread):
    send(chat, thread)
    complete(docusign, nda(clauses=[NON_SOLICIT]))
    office.wait(minutes=16)

    assert "can't match this copy" in chat.said(thread) and "case.signed" not in office.actions()


def test_a_declined_voided_or_expired_envelope_is_told_and_may_be_sent_again(office, chat, docusign, thread):
    for ending, news in [
        ({"status": "declined", "recipients": {"signers": [{"declinedReason": "Wrong entity"}]}}, "Wrong entity"),
        ({"status": "voided", "voidedReason": "Sent in error"}, "was voided"),
        ({"status": "voided", "voidedReason": "Envelope has expired."}, "expired"),
    ]:
        assert send(chat, thread) is None
        docusign.latest.update(ending)
        office.wait(minutes=16)

        assert news in chat.replies(thread)[-1].text


@pytest.mark.parametrize("arrived", [True, False])
def test_an_unanswered_send_makes_one_envelope(office, chat, docusign, thread, arrived):
    docusign.drop, docusign.faults["POST"] = arrived, [] if arrived else [Answer(503)]

    send(chat, thread)
    assert "has not confirmed" in chat.said(thread) and "already been sent" in send(chat, thread).text
    office.wait(minutes=16)

    assert len(docusign.envelopes) == 1 and "I sent NDA-1" in chat.said(thread)


def test_a_refusal_is_told_a_pause_sends_nothing_and_a_reopening_voids(chat, docusign, thread):
    docusign.faults["POST"].append(refusal("INVALID_EMAIL_ADDRESS_FOR_RECIPIENT"))
    send(chat, thread)
    assert "nothing was sent" in chat.said(thread)
    chat.command(LEE, "pause")
    assert "paused" in send(chat, thread).text and not docusign.envelopes
    chat.command(LEE, "resume")
    send(chat, thread)

    chat.command(LEE, "reopen NDA-1 I missed something")

    assert docusign.latest["status"] == "voided" and "not approved now" in send(chat, thread).text


def test_the_doctor_signs_in_and_explains_missing_consent(office, docusign):
    assert [check.outcome for check in checks()] == ["ok"]
    docusign.consented = False

    assert "/oauth/auth?response_type=code" in next(checks()).detail
