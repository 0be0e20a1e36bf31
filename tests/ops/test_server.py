"""Real `firstread serve` processes, killed, stopped and starved."""

import json
import resource
import sys
import threading

import pytest

from bot.desk.jobs.catalogue import QUEUES
from testkit.desk.chat import DANA, LEE, Thread
from testkit.desk.ndas import escalating, for_review, nda
from testkit.postgres import Postgres, programs
from testkit.slack.serving import Served, eventually

# Stands in for a file that crashes the engine itself.
DIE_WHILE_READING = """
import os
from bot.desk.jobs import catalogue, engine
catalogue.JOBS["read"] = catalogue.JOBS["read"]._replace(run=lambda *_: os._exit(9))
engine.MOST_DEATHS = 2
"""
# Stands in for the marked-up copies that are still to be made after a burst of uploads.
ENDLESS_MARKING_UP = """
import threading
from bot.desk.jobs import catalogue
catalogue.JOBS["mark_up"] = catalogue.JOBS["mark_up"]._replace(run=lambda *_: threading.Event().wait())
"""


def hang_on_next(chat, method):
    """Slack takes that call and never answers. Gives an event that is set once it has."""
    reached = threading.Event()

    def weather(called, _arguments):
        if called == method and not reached.is_set():
            reached.set()
            return "hang"
        return None

    chat.slack.weather = weather
    return reached


def assert_answered_once(chat, *threads):
    assert [sum(not reply.file for reply in chat.replies(thread)) for thread in threads] == [1] * len(threads)
    assert len(chat.cards()) == len(threads)


def test_a_kill_in_mid_post_downtime_and_a_clean_stop(tmp_path, database):
    with Served(tmp_path, FIRSTREAD_DATABASE_URL=database, FIRSTREAD_LOG_LEVEL="DEBUG") as served:
        chat = served.chat
        served.start()
        assert served.http.get("/readyz").json() == {"ok": True, "database": True, "slack": True, "delivery": True}
        posting = hang_on_next(chat, "chat.postMessage")
        interrupted = chat.upload(DANA, escalating())
        assert posting.wait(120)
        served.kill()
        event = chat.share(DANA, [chat.slack.add_file(*for_review())])

        served.start()
        eventually(lambda: len(chat.cards()) == 2 and served.is_idle())

        assert_answered_once(chat, interrupted, Thread(event["channel"], event["ts"]))
        assert served.metric("firstread_jobs_taken_over_total") >= 1
        assert served.metric("firstread_cases_waiting") == 2
        assert served.metric('firstread_uploads_total{platform="slack"}') == 1
        assert not any(each.stat().st_mode & 0o077 for each in tmp_path.glob("record/**/*"))
        assert "can't listen on" in served.run("serve").stderr
        assert served.stop() == 0
        assert [json.loads(line)["message"] for line in served.log.splitlines()][-1] == "Stopped"
        assert not any(secret in served.log for secret in ("Acme", "Globex", "England", "xoxb"))


def test_a_job_that_kills_its_server_ends_with_legal_unread(tmp_path, database):
    with Served(tmp_path, FIRSTREAD_DATABASE_URL=database) as served:
        chat = served.chat
        served.start(DIE_WHILE_READING)
        thread = chat.upload(DANA, nda())
        assert served.process.wait(120) == 9
        served.launch(DIE_WHILE_READING)
        assert served.process.wait(120) == 9

        served.start(DIE_WHILE_READING)
        eventually(lambda: chat.cards() and served.is_idle())

        assert_answered_once(chat, thread)
        assert "unread" in chat.verdict(thread).text
        assert "kept failing" in chat.card().text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
def test_work_in_hand_outlasts_a_disk_that_takes_no_writes(tmp_path):
    with Served(tmp_path) as served:
        chat = served.chat
        served.start()
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)

        def fill_the_disk(method, _arguments):
            if method == "files":
                chat.slack.weather = lambda *_: None
                resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))

        chat.slack.weather = fill_the_disk
        thread = chat.upload(DANA, escalating())
        eventually(lambda: served.http.get("/readyz").status_code == 503)
        with pytest.raises(AssertionError, match="did not acknowledge"):
            chat.upload(DANA, nda())
        assert "did not work" in chat.command(LEE, "pause").text

        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, limits)
        eventually(lambda: chat.cards() and served.is_idle() and served.http.get("/readyz").is_success)

        assert "Non-US law" in chat.verdict(thread).text


@pytest.mark.skipif(programs() is None, reason="PostgreSQL's server is not installed.")
def test_two_servers_share_one_record_through_a_death_and_a_database_restart(tmp_path):
    with Postgres() as own, Served(tmp_path / "a", FIRSTREAD_DATABASE_URL=(url := own.new_database())) as first:
        chat = first.chat
        first.start()
        posting = hang_on_next(chat, "chat.postMessage")
        orphaned = chat.upload(DANA, escalating())
        assert posting.wait(120)
        first.kill()
        with Served(tmp_path / "b", chat=chat, FIRSTREAD_DATABASE_URL=url) as second:
            second.start()
            eventually(lambda: chat.cards() and second.is_idle())
            assert second.metric("firstread_jobs_taken_over_total") >= 1

            first.start()
            own.stop()
            eventually(lambda: second.http.get("/readyz").status_code == 503)
            assert second.http.get("/healthz").is_success
            own.start()
            eventually(lambda: first.http.get("/readyz").is_success and second.http.get("/readyz").is_success)
            after = chat.upload(DANA, for_review())
            eventually(lambda: len(chat.cards()) == 2 and second.is_idle())
            assert_answered_once(chat, orphaned, after)
            assert (first.metric("firstread_servers"), first.metric("firstread_jobs_taken_over_total")) == (2, 0)

            chat.command(LEE, "pause")
            chat.use(first.http)
            assert "Paused by @lee" in chat.command(DANA, "status").text
            held = chat.upload(DANA, nda())
            eventually(lambda: "unread" in chat.said(held) and second.is_idle())
            assert sum("paused" in post.text for post in chat.posts("intake")) == 1

            assert first.run("audit", "verify").returncode == 0


def test_a_clicked_card_is_redrawn_ahead_of_a_backlog_and_a_revoked_token_fails_readiness(tmp_path):
    with Served(tmp_path) as served:
        chat, waiting, go_on = served.chat, [], threading.Event()
        served.start()
        chat.upload(DANA, escalating())
        eventually(lambda: chat.cards() and served.is_idle())

        def hold_posts(method, _arguments):
            if method == "chat.postMessage":
                waiting.append(method)
                go_on.wait(120)

        chat.slack.weather = hold_posts
        chat.upload(DANA, *((f"{number}.txt", b"") for number in range(QUEUES["deliver"] + 2)))
        eventually(lambda: len(waiting) >= QUEUES["deliver"])
        chat.click(LEE, chat.card(), "Approve as is")
        eventually(lambda: "Approved" in chat.card().text, seconds=60)

        chat.set_signed_in(False)
        go_on.set()
        eventually(lambda: served.http.get("/readyz").status_code == 503)
        assert "refuses my token" in chat.command(LEE, "status").text


def test_a_redline_is_sent_ahead_of_the_marked_up_copies(tmp_path):
    with Served(tmp_path) as served:
        chat = served.chat
        served.start(ENDLESS_MARKING_UP)
        thread = chat.upload(DANA, escalating())
        eventually(chat.cards)

        chat.click(LEE, chat.card(), "Draft redline")

        under_the_card = chat.card().thread
        eventually(lambda: any("Draft redline" in each.text for each in chat.files(under_the_card)), seconds=60)
        assert not chat.files(thread)
