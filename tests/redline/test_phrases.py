"""Findings that name a few objectionable words. The findings are given, so that only the drafting is tested."""

import pytest

from pipeline.outputs.compare.edits import applied
from pipeline.outputs.redline.fix import Point
from pipeline.outputs.redline.fixes import fixes_for
from pipeline.outputs.redline.paper import Paper
from pipeline.text.clauses import split_clauses
from schemas.handoffs import Meaning, Party
from schemas.playbook import Playbook, Rule

PARTIES = [Party(name="Initech, Inc."), Party(name="Acme Widgets LLC", aliases=["Acme"])]


def first_fix(rule_id, marked, harm):
    before, words, after = marked.split("*")
    text = before + words + after
    clauses = split_clauses(text)
    clauses[0].meaning = Meaning(harm=1, harmful_words=(0, 0), harms={harm: 1})
    rule = Rule(id=rule_id, title="", explanation="")
    point = Point(
        [rule.finding_at(clauses, words=words)], Paper(text, clauses), Playbook(name="", rules=[rule]), PARTIES
    )
    fix = fixes_for(point)[0]
    return applied(text, fix.edits), fix.request


@pytest.mark.parametrize(
    ("rule", "harm", "theirs", "ours"),
    [
        (
            "gutted_exception",
            "gut",
            "The Recipient may disclose it as the law requires, *provided that the Discloser consents*.",
            "The Recipient may disclose it as the law requires.",
        ),
        (
            "ai_use",
            "ai",
            "The Recipient shall use it only for the Purpose *and the training of models*, and shall protect it.",
            "The Recipient shall use it only for the Purpose, and shall protect it.",
        ),
        (
            "harsh_duty",
            "deadline",
            "The Recipient shall report a leak within *two (2) hours*.",
            "The Recipient shall report a leak within 72 hours.",
        ),
        (
            "one_sided_term",
            "amend",
            "*Acme* may end this Agreement by notice to Initech.",
            "Either party may end this Agreement by notice to the other party.",
        ),
        (
            "weakened_protection",
            "assign",
            "This Agreement may be assigned *to anyone* by Acme.",
            "Neither party may assign this Agreement without the other's written consent.",
        ),
    ],
)
def test_only_the_objectionable_words_go(rule, harm, theirs, ours):
    assert first_fix(rule, theirs, harm)[0] == ours


@pytest.mark.parametrize(
    ("rule", "theirs"),
    [
        ("one_sided_term", "*Acme acknowledges* that its products are sold abroad."),
        ("weakened_protection", "The parties will *not seek to* enforce terms that differ from the public form."),
    ],
)
def test_an_objection_with_nothing_to_propose_is_not_sent(rule, theirs):
    assert first_fix(rule, theirs, "none") == (theirs.replace("*", ""), "")


def test_words_that_can_t_be_cut_out_get_a_comment_with_the_usual_wording():
    theirs = "The Recipient shall use it for *any purpose that it likes* and shall protect it with care."
    text, request = first_fix("weakened_protection", theirs, "use")
    assert text == theirs.replace("*", "")
    assert "“any purpose that it likes”" in request and "only for the purpose for which it was disclosed" in request
