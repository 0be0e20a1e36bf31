"""A redline breaks no sentence, gives away nothing of ours, and claims no more than it does."""

import pytest

from pipeline.outputs.compare.edits import applied
from pipeline.outputs.redline import asks, draft_asks, left_out, own_ask
from pipeline.outputs.redline.fix import Fix, Point
from pipeline.outputs.redline.limbs import strike_limbs
from pipeline.outputs.redline.note import cover_note
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import wording_for
from pipeline.text.clauses import split_clauses
from schemas.handoffs import Party
from schemas.redline import Edit
from tests.compare.samples import NDA, changed
from tests.redline.test_negotiating import US, one_way, reviewed
from tests.redline.test_wording import LAW, NO_HIRE, OURS, PLAYBOOK, RETURN, TERM, accepted, asks_for

ONE_WAY = one_way("the Disclosing Party discloses to the Receiving Party")


def paper(text):
    return Paper(text, split_clauses(text))


def test_a_sentence_is_added_after_one_that_a_page_break_has_cut():
    cut = paper("These terms shall survive with respect to any Confidential\nInformation that was disclosed before.")
    assert applied(cut.text, [cut.add_after(cut.clauses[0], "Ours.")]) == f"{cut.text} Ours."
    assert not cut.has_room_for_a_sentence(cut.text.index("\n"))


def test_a_section_is_added_before_signatures_that_share_a_line_with_the_terms():
    text = changed("\nIN WITNESS WHEREOF, the parties have executed this Agreement.", " AGREED AND ACCEPTED: ACME INC.")
    assert "both parties. Ours. AGREED" in accepted(text, [own_ask(text, "", "Ours.", "")])


@pytest.mark.parametrize("after", ["shall return or", "executed this Agreement."])
def test_a_sentence_in_the_wrong_place_becomes_a_comment(monkeypatch, after):
    text, real = changed(LAW, "Notices must be in writing."), asks.fixes_for
    at = text.index(after) + len(after)
    bad = Fix([Edit(start=at, end=at, text=f"\n{OURS}")], "Done.")
    monkeypatch.setattr(asks, "fixes_for", lambda point: [bad, real(point)[-1]])
    (ask,) = asks_for(text)
    assert ask.request and not ask.edits


@pytest.mark.parametrize(
    ("items", "left"),
    [
        ("(i) {hire}; or (ii) {talk}", "{talk}"),
        ("(i) {hire}; (ii) {talk}; or (iii) visit", "(i) [Intentionally omitted]; (ii) {talk}; or (iii) visit"),
        ("(i) {talk}; (ii) {hire}; or (iii) visit", "(i) {talk}; (ii) [Intentionally omitted]; or (iii) visit"),
    ],
)
def test_one_item_is_struck_with_its_proviso_and_nothing_else(items, left):
    parts = {"hire": "hire our staff; provided that adverts are allowed", "talk": "discuss the Evaluation Material"}
    text, expected = (f"For two (2) years you will not {each.format(**parts)}." for each in (items, left))
    assert applied(text, strike_limbs(paper(text), Span(0, len(text)), wording_for("non_solicit"))) == expected


@pytest.mark.parametrize(
    ("subject", "is_struck"),
    [("Acme", False), ("Initech", True), ("Initech and Acme", True), ("Acme agrees that Initech", True)],
)
def test_a_restriction_of_unknown_side_stays_when_only_they_are_its_subject(subject, is_struck):
    review = reviewed(changed(RETURN, f"{RETURN} {subject} shall not solicit or hire any of the employees."), US)
    review.handoffs.clause_map.parties[1].aliases = ["Acme"]
    clause = next(each for each in review.handoffs.clause_map.clauses if "solicit" in each.text)
    review.findings = [PLAYBOOK.rule("non_solicit").finding(clause_ids=[clause.id])]
    drafted = draft_asks(review, PLAYBOOK)
    assert bool(drafted) == is_struck
    assert any("seems to favour us" in line for line in left_out(review, drafted)) != is_struck


@pytest.mark.parametrize(("us", "is_raised"), [("Acme Widgets LLC", False), ("Initech, Inc.", True)])
def test_the_discloser_volunteers_neither_mutual_duties_nor_a_shorter_term(us, is_raised):
    review = reviewed(changed("three (3)", "ten (10)", text=ONE_WAY), [us])
    for finding in review.findings:
        finding.binds = None
    assert {rule for ask in draft_asks(review, PLAYBOOK) for rule in ask.rules} == (
        {"one_way", "long_term"} if is_raised else set()
    )


def test_a_banker_is_not_given_the_discloser_s_rights():
    text = ONE_WAY.replace("(the “Disclosing Party”)", "(“Acme”), as financial advisor to its client,")
    review = reviewed(text.replace("the Disclosing Party", "Acme"), US)
    review.handoffs.clause_map.parties[0] = Party(name="Acme Widgets LLC", aliases=["Acme"])
    review.findings = [PLAYBOOK.rule("one_way").finding(binds="us")]
    (ask,) = draft_asks(review, PLAYBOOK)
    assert "remedies of the disclosing party" in ask.after + ask.request


def test_a_duty_that_ends_with_a_named_period_is_not_rewritten():
    capped = "The obligations survive until the information is public or the end of the Secrecy Term, if sooner."
    review = reviewed(changed(TERM, f"{TERM} {capped}"))
    clause = next(each for each in review.handoffs.clause_map.clauses if each.text == capped)
    review.findings = [PLAYBOOK.rule("perpetual_term").finding(clause_ids=[clause.id])]
    (ask,) = draft_asks(review, PLAYBOOK)
    assert not ask.edits and "Could you confirm" in ask.request


def test_a_strike_that_leaves_some_of_the_clause_says_so(monkeypatch):
    other = "Neither party shall recruit or hire any officer of the other party for one year."
    text, real = changed(RETURN, f"{RETURN} {NO_HIRE}", LAW, f"{LAW} {other}"), asks.fixes_for
    at = text.index(NO_HIRE)
    half = Fix([Edit(start=at - 1, end=at + len(NO_HIRE))], "We have removed the non-solicit.")
    monkeypatch.setattr(asks, "fixes_for", lambda point: [half, real(point)[-1]])
    note = cover_note(text, asks_for(text), False, False)
    assert "removed part of the non-solicit" in note


def test_the_note_says_when_a_point_is_only_a_comment():
    edit = own_ask(NDA, "or destroy", "or erase", "Clearer.")
    assert "the rest as comments" in cover_note(NDA, [edit, edit.model_copy(update={"edits": []})], False, False)


def test_a_term_that_names_an_endless_exception_is_not_asked_to_deny_it():
    endless = "Confidential source code is protected in perpetuity."
    text, findings = changed(RETURN, f"{RETURN} {endless}"), [PLAYBOOK.rule("perpetual_term").finding()]
    *_, comment = asks.fixes_for(Point(findings, paper(text), PLAYBOOK, []))
    assert text[slice(*comment.place)] == endless and "confirm" not in comment.request


def test_a_paper_that_is_all_one_line_is_cited_by_sentence():
    text = f"EX-10.1 ex10.txt AGREEMENT between the parties. {RETURN} {LAW}"
    note = cover_note(text, [own_ask(text, "or destroy", "or erase", "Clearer.")], False, False)
    assert "The sentence that begins “On request, the Receiving Party shall…”" in note


def test_the_sender_is_not_warned_of_a_clause_that_another_ask_strikes():
    review = reviewed(changed(RETURN, f"{RETURN} {NO_HIRE}"))
    drafted = draft_asks(review, PLAYBOOK)
    review.findings.append(review.findings[0].model_copy(update={"rule": "exclusivity", "title": "Exclusivity"}))
    assert left_out(review, drafted) == [] and "Exclusivity (§5)" in left_out(review, [])[0]


def test_an_added_item_is_in_lower_case_after_one_that_opens_with_a_name():
    last = NDA[NDA.index("(c) is lawfully") : NDA.index("\n3.")]
    text = changed("disclosure;", "disclosure; or", last, "(c) Acme lawfully receives from a third party.")
    assert "(d) is independently developed" in accepted(text, asks_for(text))
