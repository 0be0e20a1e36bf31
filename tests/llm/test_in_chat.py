"""The council behind the bot: what people see, and what the audit log keeps."""

import json

import pytest

from governance.policy.kill_switch import pause
from governance.policy.permissions import Actor
from pipeline.llm.witness import witnessed_by
from testkit.desk.chat import DANA, LEE
from testkit.desk.ndas import for_review, nda
from testkit.desk.office import open_office
from testkit.llm.ndas import STANDARD, claim, review
from testkit.llm.stand_in import Raw, agreeable
from testkit.slack.driver import SlackChat


@pytest.fixture
def office(server, tmp_path):
    with open_office(SlackChat(), tmp_path, **server.env(analyzer="anthropic", adversary="openai")) as opened:
        yield opened


def facts_of(office, action):
    return [json.loads(entry.facts) for entry in office.log() if entry.action == action]


def test_a_models_note_dispute_and_unverified_finding_are_shown_and_the_ask_survives(server, office):
    def answer(asked):
        if asked.role == "adversary":
            return agreeable(asked) | {"disputes": [{"finding": 0, "explanation": "It is mutual."}]}
        noted = claim(asked, "solicit", "non_solicit", explanation="[PARTY_1] may object. " * 30)
        return agreeable(asked) | {"findings": [noted, claim(asked, "destroy", quote="It may audit our books.")]}

    server.answer = answer
    said = office.chat.said(office.chat.upload(DANA, for_review()))
    assert "An AI model adds" in said and "Legal may ask to strike it" in said
    assert "Unverified" in said and "audit our books" not in said and "PARTY_" not in said
    assert "An AI model disputes this: It is mutual." in office.chat.card().text


def test_the_verdict_says_that_a_role_fell_back(server, office):
    server.answer = lambda asked: Raw(401)
    assert "only the built-in engine did that step" in office.chat.said(office.chat.upload(DANA, nda()))
    assert "only the built-in engine did that step" in office.chat.card().text


def test_the_audit_log_has_who_was_sent_what_and_the_tokens(server, office):
    office.chat.upload(DANA, nda())
    (call,) = facts_of(office, "stage.analyzer")[0]["calls"]
    assert (call["provider"], call["model"]) == (server.host, "test-model")
    assert call["sent"].startswith("masked clauses 0 to") and call["input_tokens"] and call["output_tokens"]
    assert f"asked test-model at {server.host} to be the analyzer" in office.chat.command(LEE, "audit NDA-1").text


def test_a_review_that_a_pause_cut_short_still_shows_what_left(server, office):
    def answer(asked):
        with office.desk.write(f"slack:{office.chat.user_id(LEE)}") as tx:
            pause(tx, Actor(tx.by, approver=True), "")
        return agreeable(asked)

    server.answer = answer
    office.chat.upload(DANA, nda())
    assert "review.recorded" not in office.actions() and len(server.requests) == 1
    (asked,) = facts_of(office, "model.asked")
    assert (asked["role"], asked["provider"]) == ("analyzer", server.host) and "masked clauses" in asked["sent"][0]


def test_what_cannot_be_logged_is_not_sent(server):
    def log_is_down(calls):
        raise OSError

    with witnessed_by(log_is_down):
        assert review(STANDARD, server.env(analyzer="openai")).route == "review"
    assert server.requests == []
