"""What can't be delivered stays owed or is told to someone who can act, and nobody is told that all is well."""

import pytest

from bot.desk import health
from bot.desk.jobs.catalogue import JOBS
from testkit.desk.chat import DANA, KIM, LEE, SAM
from testkit.desk.ndas import escalating, for_review, nda

NOT_YET = "Not with Legal yet"


@pytest.mark.parametrize("direct", [True, False], ids=["private", "public"])
def test_with_every_approver_deactivated_the_card_stays_owed_and_the_sender_is_told(office, chat, direct):
    for approver in (LEE, KIM):
        chat.set_active(approver, False)

    thread = chat.upload(DANA, escalating(), direct=direct)
    office.wait(minutes=1)

    assert NOT_YET in chat.verdict(thread).text
    assert "Sent to Legal" not in chat.said(thread)
    assert "no approver" in chat.command(DANA, "status").text

    chat.set_active(KIM, True)
    office.wait(minutes=1)

    [card] = chat.cards(KIM if direct else "legal")
    assert len(chat.files(card.thread)) == 2
    assert "Sent to Legal" in chat.verdict(thread).text
    assert "⚠️" not in chat.command(DANA, "status").text


def test_one_deactivated_approver_is_no_trouble(chat):
    chat.set_active(LEE, False)

    thread = chat.upload(DANA, escalating(), direct=True)

    assert "Sent to Legal" in chat.verdict(thread).text
    assert len(chat.cards(KIM)) == 1
    assert "⚠️" not in chat.command(DANA, "status").text


def test_an_upload_during_a_pause_is_not_said_to_be_with_legal_when_it_is_not(chat):
    chat.command(LEE, "pause")
    for approver in (LEE, KIM):
        chat.set_active(approver, False)

    said = chat.said(chat.upload(DANA, nda(), direct=True))

    assert NOT_YET in said
    assert "Sent to Legal" not in said


def upload_and_then(office, chat, mishap):
    """The mishap comes once the file has been fetched, and before anything is posted."""
    with office.jobs_held():
        thread = chat.upload(DANA, escalating())
        office.jobs.run(office.desk, *office.jobs.waiting.popleft())
        mishap()
    return thread


def test_a_verdict_outlasts_the_bots_minute_out_of_the_channel(office, chat):
    thread = upload_and_then(office, chat, lambda: chat.set_bot_in("intake", False))

    assert chat.replies(thread) == []
    assert "Tell the sender yourself" in chat.card().text
    assert "can't post in the intake channel" in chat.command(LEE, "status").text

    chat.set_bot_in("intake", True)
    office.wait(minutes=1)

    assert [bool(reply.file) for reply in chat.replies(thread)] == [False, True]
    assert "Tell the sender yourself" not in chat.card().text
    assert "⚠️" not in chat.command(LEE, "status").text


def test_a_card_is_brought_up_to_date_once_the_bot_is_back_in_legals_channel(office, chat):
    thread = chat.upload(DANA, for_review())
    chat.set_bot_in("legal", False)

    chat.click(DANA, chat.verdict(thread), "Withdraw")
    chat.set_bot_in("legal", True)
    office.wait(minutes=1)

    assert "Withdrawn" in chat.card().text


def test_everything_outlasts_a_revoked_token(office, chat):
    thread = upload_and_then(office, chat, lambda: chat.set_signed_in(False))

    health.read_record(office.desk)
    assert "refuses my token" in health.troubles(office.desk)[0]

    chat.set_signed_in(True)
    office.wait(minutes=1)

    assert len(chat.replies(thread)) == len(chat.files(chat.card().thread)) == 2
    health.read_record(office.desk)
    assert health.troubles(office.desk) == []


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda chat, well: chat.set_signed_in(well), "token"),
        (lambda chat, well: chat.set_bot_in("legal", well), "can't post in Legal's channel"),
        (lambda chat, well: [chat.set_active(each, well) for each in (LEE, KIM)], "no approver"),
    ],
    ids=["token", "channel", "approvers"],
)
def test_health_finds_the_trouble_before_any_nda_meets_it(office, chat, mishap, said):
    for well in (False, True):
        mishap(chat, well)

        health.ask_platform(office.desk, *office.desk.fronts.values())

        assert [said in trouble for trouble in health.troubles(office.desk)] == ([] if well else [True])


def test_posts_that_keep_failing_are_a_trouble_too(office, chat, monkeypatch):
    def fail(*_):
        raise ConnectionError

    with monkeypatch.context() as patched:
        patched.setattr(next(iter(office.desk.fronts.values())), "post", fail)
        thread = chat.upload(DANA, nda())
        assert "keep failing" in chat.command(LEE, "status").text
    office.jobs.failures.clear()
    office.wait(minutes=1)

    assert "Looks standard" in chat.said(thread)


def test_a_file_that_is_refused_for_good_is_told_of_and_holds_up_no_other(office, chat):
    chat.refuse_files(".pdf")
    thread = chat.upload(DANA, for_review())

    chat.fill_in(LEE, chat.card(), "Request changes", reason="Fix it")

    assert [each.text for each in chat.files(thread)] == ["Redline of NDA-1"]
    assert "could not attach" in chat.said(thread)
    assert "could not attach" in chat.said(chat.card().thread)
    assert "Tell the sender yourself" not in chat.card().text
    assert "⚠️" not in chat.command(LEE, "status").text


def test_a_clicked_card_is_redrawn_while_verdicts_wait(office, chat):
    chat.upload(DANA, for_review())

    with office.jobs_held():
        chat.click(LEE, chat.card(), "Approve as is")
        for name, args in list(office.jobs.waiting):
            if JOBS[name].queue != JOBS["deliver"].queue:
                office.jobs.run(office.desk, name, args)

        assert "Approved" in chat.card().text


def test_the_answer_to_a_click_appears_beside_a_card_that_has_replies(chat):
    chat.upload(DANA, nda())

    assert chat.files(chat.card().thread)
    assert "Only an approver" in chat.click(SAM, chat.card(), "Approve as is").text


def test_only_a_clicks_redraws_go_ahead_of_other_posts(office, chat, monkeypatch):
    [front] = office.desk.fronts.values()
    audience, pressing = front.audience, []

    def noting(place, can_wait=False):
        pressing.extend([] if can_wait else [place.conversation])
        return audience(place, can_wait)

    monkeypatch.setattr(front, "audience", noting)
    thread = chat.upload(DANA, for_review())
    chat.click(LEE, chat.card(), "Approve as is")

    assert pressing == [front.legal.conversation, front.intake.conversation]
    assert "Approved" in chat.replies(thread)[0].text


def test_a_verdict_that_a_click_overtook_is_redrawn_without_yielding(office, chat, monkeypatch):
    [front] = office.desk.fronts.values()
    post = front.post

    def click_first(place, *rest):
        if place.conversation == front.intake.conversation:
            monkeypatch.undo()
            chat.click(LEE, chat.card(), "Approve as is")
            office.jobs.waiting.clear()
        return post(place, *rest)

    monkeypatch.setattr(front, "post", click_first)
    with office.jobs_held():
        thread = chat.upload(DANA, for_review())
        while office.jobs.waiting:
            if (job := office.jobs.waiting.popleft())[0] != "refresh":
                office.jobs.run(office.desk, *job)

    assert "Approved" in chat.replies(thread)[0].text


def test_a_change_to_many_cases_leaves_the_redraws_free_for_clicks(office, chat):
    chat.upload(DANA, for_review("Alder"), for_review("Birch"))

    with office.jobs_held():
        with office.desk.write("slack:ULEE") as tx:
            tx.lines.update(["NDA-1", "NDA-2"])

        assert "redraw" not in [name for name, _ in office.jobs.waiting]
