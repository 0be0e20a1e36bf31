"""An NDA is dropped, read, routed, decided and on record."""

import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest

from pipeline.outputs.redline import draft_asks
from pipeline.reading import read
from schemas.document import File
from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import NON_COMPETE, escalating, for_review, nda


def test_an_escalation_gives_the_answer_first_and_the_worst_finding_next(chat):
    verdict = chat.verdict(chat.upload(DANA, escalating()))

    first_line, meaning, facts, *_ = verdict.text.splitlines()
    assert first_line == "🔴 Sent to Legal · NDA-1 · don't sign or share anything yet"
    assert "serious issues" in meaning and "Acme Analytics, Inc. ⇄ us" in facts
    assert verdict.text.index("1. Non-US law (§10") < verdict.text.index("2. Non-solicit")
    assert "governed by the laws of England and Wales" in verdict.text
    assert "not legal advice" in verdict.text
    assert not any(word in verdict.text.lower() for word in ("critic", "adversary", "confidence", "fallback", "{"))


def test_the_sender_is_told_to_ask_only_for_what_they_may_send(chat):
    threads = [chat.upload(DANA, file) for file in (escalating(), nda(clauses=[NON_COMPETE]), for_review())]
    red, orange, theirs = map(chat.verdict, threads)

    for verdict in (red, orange):
        assert "Legal may ask" in verdict.text and "Ask " not in verdict.text and "Redline" not in verdict.labels
    assert "lawyer's check" in orange.text and "serious" not in orange.text
    assert "Ask to strike it" in theirs.text and "yourself" in theirs.text and "Redline" in theirs.labels

    chat.click(LEE, chat.card(), "Claim")

    assert "Ask " not in (claimed := chat.verdict(threads[-1])).text and "Redline" not in claimed.labels


def test_a_redline_that_fails_its_own_check_is_no_longer_offered(chat, monkeypatch):
    def for_a_lawyer(*given):
        return [ask.model_copy(update={"self_serve": False}) for ask in draft_asks(*given)]

    monkeypatch.setattr("bot.desk.jobs.drafting.draft_asks", for_a_lawyer)

    assert "Redline" not in chat.verdict(chat.upload(DANA, for_review())).labels


def test_legal_gets_a_card_with_the_findings_the_file_and_the_buttons(chat):
    file = escalating()
    chat.upload(DANA, file)

    card = chat.card()
    assert "NDA-1 · Acme Analytics, Inc. · escalated · from @dana · due Thu 7 Mar 10:00" in card.text
    assert "England and Wales" in card.text
    assert card.labels[:3] == ["Approve as is", "Request changes", "Reject"]
    assert chat.files(card.thread)[0].file == file


def test_the_thread_and_the_card_carry_the_marked_up_copy(chat):
    thread = chat.upload(DANA, escalating())

    copy = chat.files(thread)[0].file
    assert "internal" in copy.name.lower()
    assert "England and Wales" in read(copy).text
    assert chat.files(chat.card().thread)[1].file == copy


def test_only_a_hard_escalation_notifies_the_approvers(chat):
    chat.upload(DANA, escalating(), for_review(), nda())

    assert ["@lee" in card.text and "@kim" in card.text for card in chat.cards()] == [True, False, False]


def test_each_file_of_a_message_or_an_archive_gets_its_own_verdict(chat):
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for file in (nda("Hooli"), nda("Vandelay")):
            zipped.writestr(*file)

    said = chat.said(chat.upload(DANA, nda(), File("more.zip", archive.getvalue())))

    assert [said.count(f"NDA-{number} ·") for number in (1, 2, 3, 4)] == [1, 1, 1, 0]


def test_a_standard_nda_is_not_green_until_legal_clicks_once(chat):
    thread = chat.upload(DANA, nda())
    assert "Looks standard" in chat.said(thread)
    assert "🟢" not in chat.said(thread)
    assert chat.card().button("Approve as is").confirm is None

    assert chat.click(LEE, chat.card(), "Approve as is") is None

    assert chat.verdict(thread).text.startswith("🟢 Approved by @lee · NDA-1 · OK to sign")
    assert "Who signs: @lee" in chat.replies(thread)[-1].text
    assert "Approved by @lee" in chat.card().text
    assert "Approve as is" not in chat.card().labels


@pytest.mark.settings(FIRSTREAD_SIGNER="Pat Doe, CFO")
def test_an_approval_names_the_configured_signer(chat):
    thread = chat.upload(DANA, nda())
    chat.click(LEE, chat.card(), "Approve as is")

    assert "Who signs: Pat Doe, CFO" in chat.said(thread)


def test_approval_over_a_hard_finding_asks_for_confirmation(chat):
    chat.upload(DANA, escalating())

    assert "Non-US law" in chat.card().button("Approve as is").confirm


@pytest.mark.parametrize(("label", "shown"), [("Reject", "Rejected"), ("Request changes", "Changes requested")])
def test_a_refusal_needs_a_reason_which_both_sides_then_see(chat, label, shown):
    thread = chat.upload(DANA, escalating())

    assert "Give a reason" in chat.fill_in(LEE, chat.card(), label, reason="  ").text
    assert chat.fill_in(LEE, chat.card(), label, reason="We don't litigate abroad") is None

    for text in (chat.card().text, chat.said(thread)):
        assert f"{shown} by @lee" in text
        assert "We don't litigate abroad" in text


def test_of_two_clicks_at_once_one_wins_and_the_other_is_told(office, chat):
    chat.upload(DANA, nda())
    card = chat.card()

    with office.jobs_held(), ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda user: chat.click(user, card, "Approve as is"), (LEE, KIM)))

    winner = (LEE, KIM)[replies.index(None)]
    assert [f"already decided: Approved by @{winner}" in reply.text for reply in replies if reply] == [True]
    assert office.actions().count("case.approved") == 1


def test_a_file_for_its_sender_to_mend_reaches_legal_only_if_they_ask(chat):
    thread = chat.upload(DANA, File("NDA.pdf", b"%PDF-1.7 cut off"))
    assert "Not reviewed" in chat.said(thread)
    assert chat.cards() == []

    chat.click(DANA, chat.verdict(thread), "Ask a lawyer anyway")

    assert "unread" in chat.card().text
    assert "did not read" in chat.card().button("Approve as is").confirm


def test_a_mended_file_in_the_same_thread_is_read(chat):
    thread = chat.upload(DANA, File("NDA.pdf", b"%PDF-1.7 cut off"))
    chat.upload(DANA, nda(), thread=thread)

    assert "Looks standard" in chat.replies(thread)[-1].text


def test_a_read_that_keeps_failing_goes_to_legal_unread_and_says_so(office, chat, monkeypatch):
    with office.jobs_held():
        thread = chat.upload(DANA, nda())
        office.jobs.run(office.desk, *office.jobs.waiting.popleft())
        monkeypatch.setattr("bot.desk.jobs.reading.Reviewer", None)
        office.jobs.run(office.desk, *office.jobs.waiting.popleft())
    office.jobs.failures.clear()

    assert "Sent to Legal unread" in chat.said(thread)
    assert "kept failing" in chat.card().text


def test_every_job_is_safe_to_run_twice(office, chat):
    run_once = office.jobs.run
    office.jobs.run = lambda *job: (run_once(*job), run_once(*job))

    thread = chat.upload(DANA, escalating())
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Fix the law")

    texts = [seen.text for seen in chat.replies(thread) + chat.posts("legal") + chat.replies(chat.card().thread)]
    assert len(chat.cards()) == 1
    assert len(chat.files(thread)) == 2
    assert len(texts) == 8


def test_the_log_covers_the_file_the_versions_each_stage_each_clause_and_each_act(office, chat):
    file = for_review()
    chat.upload(DANA, file)
    chat.click(LEE, chat.card(), "Approve as is")

    entries = {entry.action: entry for entry in office.log("NDA-1")}
    review = json.loads(entries["review.recorded"].facts)
    assert {f"stage.{role}" for role in ("extractor", "analyzer", "adversary", "critic")} <= set(entries)
    assert review["sha256"] == sha256(file.data).hexdigest()
    assert review["playbook_version"] and review["engine_version"]
    assert ["non_solicit"] in review["clauses"].values()
    assert [] in review["clauses"].values()
    assert entries["case.approved"].actor.endswith(chat.user_id(LEE))
    assert not any("Globex" in entry.facts for entry in office.log())
