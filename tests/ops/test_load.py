"""Many uploads, and a Slack that pushes back."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from bot.desk.jobs import delivery
from bot.desk.jobs.rounds import Round
from bot.desk.messages import say
from schemas.document import File
from testkit.desk.chat import DANA, LEE, SAM
from testkit.desk.ndas import escalating, nda
from testkit.slack.stand_in import Retry


def test_a_persons_hundred_and_first_file_in_an_hour_is_turned_away_and_they_are_told(office, chat):
    chat.upload(DANA, *(File(f"{number}.txt", b"") for number in range(99)))
    office.wait(minutes=30)

    straddling = chat.upload(DANA, nda("Alder"), nda("Birch"))
    someone_else = chat.upload(SAM, nda("Cedar"))
    office.wait(minutes=31)
    later = chat.upload(DANA, nda("Birch"))

    assert "Alder" in chat.said(straddling)
    assert "Not reviewed · Birch_NDA.txt\nYou are over the limit of 100 files an hour" in chat.said(straddling)
    assert "Cedar" in chat.verdict(someone_else).text
    assert "Birch" in chat.verdict(later).text
    assert (len(chat.cards()), office.actions().count("upload.over_limit")) == (3, 1)


def test_events_that_come_together_and_twice_are_each_stored_once(office, chat):
    events = [chat.share(f"p{number}", [chat.slack.add_file("empty.txt", b"")]) for number in range(12)]
    events[0]["text"] = "half an emoji \ud83d and a \0"

    with office.jobs_held(), ThreadPoolExecutor(8) as pool:
        list(pool.map(chat.post, [event for event in events for _ in range(2)]))

    received = [entry.actor for entry in office.log() if entry.action == "upload.received"]
    assert sorted(received) == sorted(f"slack:{event['user']}" for event in events)
    assert office.actions().count("case.opened") == 12


def test_a_click_whose_notice_must_wait_behind_many_posts_is_answered_in_words(office, chat):
    chat.upload(DANA, escalating())
    card = chat.card()

    with office.jobs_held():
        chat.upload(SAM, *(File(f"{number}.txt", b"") for number in range(21)))
        while reads := [job for job in office.jobs.waiting if job[0] != "deliver"]:
            office.jobs.waiting.remove(reads[0])
            office.jobs.run(office.desk, *reads[0])
        answer = chat.click(LEE, card, "Approve as is")

    assert "Done. I have 2" in answer.text
    assert "Approved" in chat.card().text


def test_a_clicked_card_is_redrawn_while_posts_in_its_channel_wait_out_a_rate_limit(office, chat):
    chat.upload(DANA, nda())
    is_waiting, go_on, front = Event(), Event(), office.desk.fronts["slack"]

    def hold_the_retry(method, _arguments):
        if method == "chat.postMessage":
            is_waiting.set()
            go_on.wait(120)

    chat.slack.faults["chat.postMessage"], chat.slack.weather = [429], hold_the_retry
    with office.jobs_held(), ThreadPoolExecutor() as pool:
        backlog = pool.submit(front.post, front.legal, say("Another card"), "token", False)
        assert is_waiting.wait(120)
        chat.click(LEE, chat.card(), "Approve as is")
        office.jobs.run(office.desk, *next(job for job in office.jobs.waiting if job[0] == "redraw"))
        was_first = "Approved" in chat.card().text and not backlog.done()
        go_on.set()

    assert was_first


def test_a_post_waits_as_long_as_slack_asks_and_a_reaction_does_not(office, chat):
    times = []
    chat.slack.faults["reactions.add"] = [Retry(3600)]

    def weather(method, _arguments):
        if method == "chat.postMessage":
            times.append(time.monotonic())
            return Retry(1) if len(times) == 1 else None
        return None

    chat.slack.weather = weather
    thread = chat.upload(DANA, nda())

    assert times[1] - times[0] >= 1
    assert len(chat.replies(thread)) == 1


@pytest.mark.parametrize("kind", ["card", "file"])
def test_a_server_that_was_taken_for_dead_does_not_post_what_its_successor_has(office, chat, kind):
    with office.jobs_held():
        chat.upload(DANA, escalating())
        while not (stale := [post for post in delivery._owed(office.desk, "NDA-1") if post.kind == kind]):
            office.jobs.run(office.desk, *office.jobs.waiting.popleft())
    sent = len(chat.slack.messages)

    Round(office.desk).send(stale)

    assert len(chat.slack.messages) == sent
