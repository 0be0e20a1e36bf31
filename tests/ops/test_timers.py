"""Retention, a clock that jumps, and duties that fail."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from bot.desk.jobs import repeating, timers
from bot.desk.jobs.catch_up import catch_up
from governance.record import inbound
from testkit.desk.chat import DANA, LEE
from testkit.desk.ndas import escalating, for_review, nda, signed
from testkit.desk.office import START, open_office
from testkit.slack.driver import SlackChat

THIS_YEAR = ("March 1, 2026", "March 1, 2030")
ENDLESS = ("survive for two (2) years after this Agreement ends", "survive in perpetuity")


def sign(chat, file):
    thread = chat.upload(DANA, file)
    chat.click(LEE, chat.card(), "Approve as is")
    chat.upload(DANA, signed(file), thread=thread)


def purged(office):
    return [entry.case_ref for entry in office.log() if entry.action == "case.purged"]


def days_pass(office, days):
    for _ in range(days):
        office.wait(days=1)


def test_nothing_is_purged_by_age_while_it_may_bind(office, chat):
    sign(chat, nda("Hooli", swaps=[THIS_YEAR]))
    sign(chat, nda("Umbra", swaps=[THIS_YEAR, ENDLESS]))
    for party in ("Unposted", "Dropped"):
        thread = chat.upload(DANA, nda(party, swaps=[THIS_YEAR]))
        chat.click(LEE, chat.card(), "Approve as is")
    chat.click(DANA, chat.verdict(thread), "Withdraw")
    chat.command(LEE, "retention 30 confirm")
    assert "expiry 1 Mar 2031 · binds until 1 Mar 2033" in chat.command(LEE, "find hooli").text
    assert "binds with no end date" in chat.command(LEE, "find umbra").text
    assert "may still bind" in chat.command(LEE, "purge NDA-1").text

    office.wait(days=2 * 365)
    office.wait(days=1)
    days_pass(office, 6)
    assert purged(office) == ["NDA-4"]

    office.wait(days=2 * 365)
    days_pass(office, 7)
    assert sorted(purged(office)) == ["NDA-1", "NDA-3", "NDA-4"]


def test_the_timers_recover_from_a_year_ahead_and_back_and_nothing_is_purged(office, chat):
    sign(chat, nda("Hooli", swaps=[THIS_YEAR]))
    chat.upload(DANA, escalating(), for_review())
    chat.fill_in(LEE, chat.cards()[-1], "Reject", reason="No")
    chat.command(LEE, "retention 30 confirm")
    office.wait()

    office.wait(days=365)
    catch_up(office.desk)
    chat.upload(DANA, for_review("Later"))
    office.wait(hours=1)
    assert "I purge nothing until 12 Mar 2031" in chat.command(LEE, "retention").text
    office.now = START
    office.wait(hours=1)

    with office.store.read() as db:
        assert inbound.searched_until(db, "slack") <= START
    assert "2031" not in chat.command(LEE, "queue").text and "due Thu 7 Mar" in chat.card().text
    since = len(office.log())
    days_pass(office, 6)
    done = {(entry.action, entry.case_ref) for entry in office.log()[since:]}
    assert done == {("case.reminded", "NDA-2"), ("case.reminded", "NDA-4"), ("digest.sent", "")}
    assert purged(office) == []
    office.wait(days=330)
    assert office.actions("NDA-1").count("expiry.announced") == 2


@pytest.mark.parametrize("days", [365, -365])
def test_the_servers_own_duties_go_on_after_the_clock_jumps(monkeypatch, days):
    class Jumped(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime.now(UTC) + timedelta(days=days)

    monkeypatch.setattr(repeating, "_WATCH_SECONDS", 0.01)
    ran, duties = Event(), repeating.Repeating()
    duties.add("A duty", ran.set, 0.05)
    duties.start()
    for module in ("apscheduler.schedulers.base", repeating.__name__):
        monkeypatch.setattr(f"{module}.datetime", Jumped)

    try:
        for _ in range(3):
            ran.clear()
            assert ran.wait(30)
    finally:
        duties.stop()


def test_a_duty_or_a_case_that_fails_is_reported_and_the_rest_run(office, chat, monkeypatch, caplog):
    chat.upload(DANA, escalating(), for_review())
    office.wait()
    reminder = timers.notices.reminder
    monkeypatch.setattr(timers.notices, "reminder", lambda case, *rest: reminder(case, *rest[: 3 * (case.number - 1)]))
    monkeypatch.setattr(timers, "wipe_deleted", lambda _engine: 1 / 0)

    with pytest.raises(timers.DutiesFailed):
        office.wait(days=7)

    assert [entry.case_ref for entry in office.log() if entry.action == "case.reminded"] == ["NDA-2"]
    assert "digest.sent" in office.actions()
    assert [record.getMessage() for record in caplog.records if record.facts["stack"]] == [
        "A timer on NDA-1 failed with TypeError",
        "Wiping what was purged failed with ZeroDivisionError",
    ]


def test_a_purge_waits_for_no_reader_and_the_wipe_is_finished_later(tmp_path):
    def on_disk():
        return b"zanzibar" in b"".join(path.read_bytes() for path in tmp_path.iterdir()).lower()

    with open_office(chat := SlackChat(), tmp_path) as office:
        chat.upload(DANA, escalating("Zanzibar"))
        chat.command(DANA, "withdraw NDA-1")
        with closing(sqlite3.connect(tmp_path / "firstread.db")) as export:
            rows = export.execute("SELECT * FROM audit_entry")

            assert "last traces will leave the disk" in chat.command(LEE, "purge NDA-1 confirm").text
            assert "Paused" in chat.command(LEE, "pause").text
            office.wait(minutes=1)
            assert on_disk() and rows.fetchall()

        office.wait(minutes=1)

        assert not on_disk()
