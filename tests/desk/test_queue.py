"""The queue and its clock. Each test starts on Tuesday 5 March 2030, at 10:00 UTC."""

import pytest

from testkit.desk.chat import DANA, KIM, LEE, SAM
from testkit.desk.ndas import escalating, for_review, nda


def reminders(chat):
    return [reply.text for card in chat.cards() for reply in chat.replies(card.thread) if "⏰" in reply.text]


def test_home_shows_legal_what_is_open_by_due_time_and_others_their_own(office, chat):
    chat.upload(DANA, for_review())
    office.wait(hours=1)
    chat.upload(SAM, escalating())
    chat.upload(SAM, nda())
    chat.click(LEE, chat.card(), "Approve as is")

    home = chat.home(LEE)
    assert home.text.index("NDA-1") < home.text.index("NDA-2")
    assert "NDA-3" not in home.text
    assert home.labels[:4] == ["Approve as is", "Request changes", "Reject", "Claim"]
    assert "NDA-1 · Globex Analytics, Inc. · with Legal" in chat.home(DANA).text
    assert "NDA-2" not in chat.home(DANA).text
    assert chat.home(DANA).labels == []


def test_legal_decides_from_home(chat):
    thread = chat.upload(DANA, for_review())

    chat.fill_in(LEE, chat.home(LEE), "Reject", reason="No")

    assert "Rejected by @lee" in chat.said(thread)
    assert "Nothing is waiting" in chat.command(LEE, "queue").text


def test_a_long_queue_comes_in_pages(chat):
    chat.command(LEE, "pause")
    chat.upload(DANA, *(nda(f"Party{number}") for number in range(10)))

    assert "queue 2" in chat.command(LEE, "queue").text
    assert chat.command(LEE, "queue 2").labels.count("Claim") == 2


@pytest.mark.settings(FIRSTREAD_TIME_ZONE="America/New_York")
def test_a_case_is_due_in_two_business_days_in_legals_time_zone(office, chat):
    office.wait(days=3, hours=9)

    chat.upload(DANA, nda())

    # Friday 14:00 in New York, over a weekend in which the clocks go forward.
    assert "due Tue 12 Mar 14:00 EDT" in chat.card().text


def test_an_upload_at_the_weekend_is_counted_from_monday_morning(office, chat):
    office.wait(days=4, hours=5)

    assert "due Wed 13 Mar 09:00" in chat.verdict(chat.upload(DANA, nda())).text


def test_reminders_come_before_and_after_and_once_each(office, chat):
    chat.upload(DANA, nda())

    office.wait(hours=43)
    assert reminders(chat) == []
    office.wait(hours=1)
    office.wait(hours=1)
    assert len(reminders(chat)) == 1
    office.wait(hours=3)
    office.wait(hours=3)

    assert ["due soon" in text for text in reminders(chat)] == [True, False]
    assert "overdue" in reminders(chat)[1]
    assert "overdue" in chat.home(LEE).text


def test_a_claim_holds_until_it_is_overdue(office, chat):
    chat.upload(DANA, nda())
    chat.click(LEE, chat.card(), "Claim")
    assert "claimed by @lee" in chat.card().text
    assert "@lee has claimed it" in chat.click(KIM, chat.card(), "Approve as is").text

    office.wait(hours=44)
    assert "@lee" in reminders(chat)[0]
    assert "@kim" not in reminders(chat)[0]
    office.wait(hours=4)

    assert "Any approver can now decide it" in reminders(chat)[1]
    assert chat.click(KIM, chat.card(), "Approve as is") is None


def test_the_clock_stops_with_the_counterparty_and_while_awaiting_signature(office, chat):
    thread = chat.upload(DANA, escalating())
    office.wait(days=1)
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Fix the law")

    office.wait(days=6)
    chat.upload(DANA, for_review("Acme"), thread=thread)
    assert "due Wed 13 Mar 10:00" in chat.card().text
    chat.click(LEE, chat.card(), "Approve as is")
    office.wait(days=10)

    assert reminders(chat) == []


def test_the_deals_purpose_and_deadline_reach_the_card(chat):
    verdict = chat.verdict(chat.upload(DANA, nda()))

    chat.fill_in(DANA, verdict, "Add purpose or deadline", purpose="A reseller pilot", deadline="2030-03-20")

    assert "Purpose: A reseller pilot\nNeeded by: 20 Mar 2030" in chat.card().text


def test_a_withdrawn_case_leaves_the_queue_and_its_buttons_stop(chat):
    thread = chat.upload(DANA, nda())
    card = chat.card()

    chat.click(DANA, chat.verdict(thread), "Withdraw")

    assert "Withdrawn by @dana" in chat.card().text
    assert "Nothing is waiting" in chat.home(LEE).text
    assert "Withdrawn by @dana" in chat.click(LEE, card, "Approve as is").text
