"""What a negotiator would do beyond the edit itself."""

import re

import pytest

from governance.policy.playbook import amend
from pipeline.outputs.compare import compare_versions, with_playbook_view
from pipeline.outputs.redline import NoSuchWords, Us, asks, draft_asks, left_out, own_ask
from pipeline.outputs.redline.fix import Fix
from pipeline.outputs.redline.paper import Paper
from pipeline.review import Reviewer
from pipeline.text.clauses import split_clauses
from schemas.redline import Edit
from tests.compare.samples import NDA, changed, document
from tests.redline.test_wording import LAW, NO_HIRE, PLAYBOOK, RETURN, TERM, accepted, asks_for

US = ("Initech, Inc.",)
LONG = changed("three (3)", "ten (10)")


def reviewed(text, names=()):
    return Reviewer(PLAYBOOK, names).review_document(document(text))


def replacing(text, old, new):
    return Edit(start=text.index(old), end=text.index(old) + len(old), text=new)


@pytest.mark.parametrize(
    "edits",
    [
        [("ten (10)", "nine (9)")],
        [("ten (10)", "three (3)"), (LAW, "")],
        [("ten (10)", "three (3)"), (RETURN, NO_HIRE)],
        [("ten (10) years after the date of this Agreement", "three (3) years after the")],
    ],
    ids=["the problem survives", "something goes missing", "a new problem", "a broken sentence"],
)
def test_an_edit_that_fails_its_check_becomes_a_comment_with_wording(monkeypatch, edits):
    bad, real = Fix([replacing(LONG, *pair) for pair in edits], "Done."), asks.fixes_for
    monkeypatch.setattr(asks, "fixes_for", lambda point: [bad, real(point)[-1]])
    (ask,) = asks_for(LONG)
    assert (ask.edits, ask.self_serve) == ([], False)
    assert "three (3) years" in ask.request


def test_a_doubtful_finding_is_never_self_serve_and_a_toss_up_goes_only_to_the_sender():
    review = reviewed(LONG)
    assert draft_asks(review, PLAYBOOK)[0].self_serve
    review.handoffs.drafts[-1].answers["long_term"] = 0.75
    assert not draft_asks(review, PLAYBOOK)[0].self_serve
    review.handoffs.drafts[-1].answers["long_term"] = 0.6
    assert draft_asks(review, PLAYBOOK) == []
    assert left_out(review, []) == ["Not raised with them, so check it yourself: Long term (§6)."]


@pytest.mark.parametrize(("binds", "is_raised"), [("them", False), ("us", True), ("both", True), (None, True)])
def test_what_binds_only_them_is_left_alone(binds, is_raised):
    review = reviewed(changed(RETURN, f"{RETURN} {NO_HIRE}"), US)
    review.findings[0].binds = binds
    drafted = draft_asks(review, PLAYBOOK, Us(US))
    assert any("non_solicit" in ask.rules for ask in drafted) == is_raised
    assert any("favours us" in line for line in left_out(review, drafted)) != is_raised


@pytest.mark.parametrize(
    ("user", "owner", "explained"),
    [("Acme", "Initech", "Acme could freely use any of our"), ("Initech", "Acme", "We could freely use any of Acme")],
)
def test_a_residuals_clause_is_explained_by_its_sides_and_left_alone_when_it_is_ours(user, owner, explained):
    residuals = f"{user} may use for any purpose any residuals of {owner}'s Confidential Information retained in the "
    review = reviewed(changed(RETURN, f"{RETURN} {residuals}unaided memory of its personnel."), US)
    assert review.findings[0].explanation.startswith(explained)
    assert bool(draft_asks(review, PLAYBOOK, Us(US))) == (user == "Acme")


def test_a_disclaimer_that_protects_us_is_not_struck():
    disclaimer = (
        "All information is provided as is, and neither party is liable for any indirect or consequential damages."
    )
    text = changed(RETURN, f"{RETURN} {disclaimer}")
    assert "All information is provided as is" in accepted(text, asks_for(text))


def test_legal_s_compromise_is_drafted_and_described_as_that():
    shorter = NO_HIRE.replace("two years", "twelve (12) months")
    text = changed(RETURN, f"{RETURN} {NO_HIRE}")
    (ask,) = asks_for(text, amend(PLAYBOOK, {"rules": [{"id": "non_solicit", "fallback": shorter}]}))
    assert accepted(text, [ask]) == changed(RETURN, f"{RETURN} {shorter}")
    assert shorter in ask.request and "removed" not in ask.request


@pytest.mark.parametrize("rule", ["missing_independent_development_exclusion", "missing_use_limit"])
def test_what_the_review_missed_is_not_asked_for_again(rule):
    review = reviewed(NDA)
    review.findings = [PLAYBOOK.rule(rule).finding()]
    assert draft_asks(review, PLAYBOOK) == [] and "check it yourself" in left_out(review, [])[0]


def test_a_hard_finding_reaches_the_counterparty_even_when_it_is_in_doubt():
    missed = reviewed(NDA)
    missed.findings = [PLAYBOOK.rule("perpetual_term").finding()]
    toss_up = reviewed(changed("the State of New York", "Germany"))
    toss_up.handoffs.drafts[-1].answers["non_us_jurisdiction"] = 0.55
    for review in (missed, toss_up):
        (ask,) = draft_asks(review, PLAYBOOK)
        assert ask.request and not ask.edits and left_out(review, [ask]) == []


def test_an_endless_duty_takes_the_period_that_the_paper_already_has():
    five = TERM.replace("three (3)", "five (5)")
    text = changed(TERM, f"{five} The obligations of confidentiality shall continue in perpetuity.")
    (ask,) = asks_for(text)
    assert accepted(text, [ask]) == text.replace("in perpetuity", "for five (5) years from the date of this Agreement")
    assert "“five (5) years from the date of this Agreement”" in ask.request


def test_a_definition_that_is_still_used_outlives_its_section():
    defined = "The term “Purpose” means the evaluation of a possible business relationship."
    indemnity = "The Receiving Party shall indemnify and hold harmless the Disclosing Party against all losses."
    text = changed(f"Return. {RETURN}", f"Indemnification. {indemnity} {defined}") + "\nPurpose: a pilot."
    mended = accepted(text, asks_for(text))
    assert defined in mended and "indemnif" not in mended.lower()


def one_way(discloses):
    preamble = NDA[NDA.index("Initech, Inc. and") : NDA.index("\n1.")]
    roles = "Acme Widgets LLC (the “Disclosing Party”) and Initech, Inc. (the “Receiving Party”)."
    return changed("Mutual", "One-Way", preamble, roles, "either party discloses to the other", discloses)


def test_a_one_way_nda_is_made_mutual():
    text = one_way("the Disclosing Party discloses to the Receiving Party")
    (ask,) = asks_for(text, names=US)
    mended = accepted(text, [ask])
    assert mended.startswith("Mutual Non-Disclosure") and "\n9. Mutual Obligations." in mended
    assert reviewed(mended).facts.mutual and not reviewed(text).facts.mutual


def test_a_one_way_nda_is_made_mutual_in_its_own_names():
    text = one_way("the Company discloses to Vendor").replace("Disclosing Party", "Company")
    text = re.sub("(?:[Tt]he )?Receiving Party", "Vendor", text)
    (ask,) = asks_for(text, names=US)
    assert (
        "obligations of Vendor for the information it receives, and all of the rights and remedies of the Company"
        in ask.after
    )
    assert reviewed(accepted(text, [ask]), US).findings == []


@pytest.mark.parametrize("ending", [" only if Acme agrees.", ", except Initech's."])
def test_a_section_that_is_mutual_only_on_a_condition_leaves_the_nda_one_way(ending):
    text = one_way("the Disclosing Party discloses to the Receiving Party")
    (ask,) = asks_for(text, names=US)
    hedged = changed(ask.after[ask.after.index("to the other.") :], f"to the other{ending}", text=accepted(text, [ask]))
    assert not reviewed(hedged).facts.mutual


@pytest.mark.parametrize(("us", "is_raised"), [("Initech, Inc.", True), ("Acme Widgets LLC", False), ("Hooli", True)])
def test_a_one_way_nda_is_left_alone_only_when_the_paper_makes_us_the_discloser(us, is_raised):
    review = reviewed(one_way("the Disclosing Party discloses to the Receiving Party"), [us])
    review.findings = [PLAYBOOK.rule("one_way").finding(binds="them")]
    assert bool(draft_asks(review, PLAYBOOK)) == is_raised


def test_a_period_that_would_break_its_sentence_gets_a_sentence_of_its_own():
    text = changed(TERM, "The Receiving Party shall keep Confidential Information permanently and strictly secret.")
    mended = accepted(text, asks_for(text))
    assert "Information strictly secret." in mended and "continue for three (3) years from the date of each" in mended


@pytest.mark.parametrize(
    ("lines", "cited"),
    [
        (["1. Use.", "2. Here."], "2"),
        (["1. Use.", "2. Term.", "It is also agreed:", "1. Law.", "2. Here."], None),
        (["I. USE", "1. One.", "2. Here.", "II. TERM"], None),
        (["H. Law.", "I. Here.", "J. Notices."], None),
    ],
)
def test_a_number_is_cited_only_when_it_can_mean_one_section(lines, cited):
    text = "\n".join(lines)
    assert Paper(text, split_clauses(text)).section_at(text.index("Here")) == cited


def test_no_section_is_added_under_a_number_that_is_taken():
    (edit,) = own_ask(f"{NDA}\nSchedule\n9. Prices.", "", "Affiliates are covered.", "").edits
    assert edit.text == "\nAffiliates are covered."


@pytest.mark.parametrize(
    "blanks", ["____________, with offices at ____________,", "[Company Name], with offices at [address],"]
)
def test_our_own_name_and_address_are_filled_in_and_not_asked_for(blanks):
    text = changed("Initech, Inc. and", f"{blanks} and", "Initech, Inc.\nBy", "By")
    (ask,) = asks_for(text, names=US, address="1 Main Street, Austin")
    assert "between Initech, Inc., with offices at 1 Main Street, Austin, and Acme" in accepted(text, [ask])
    assert asks_for(text) == []


@pytest.mark.parametrize(
    ("theirs", "wording", "old", "new"),
    [
        ("after giving  prompt notice", "after ten days' notice", "after giving prompt", "after ten days'"),
        ("§5", "Backups may be kept.", RETURN, f"{RETURN} Backups may be kept."),
        ("", "Affiliates are covered.", "IN WITNESS", "9. Affiliates are covered.\nIN WITNESS"),
        ("On request,", "", "On request, the", "the"),
    ],
)
def test_a_lawyer_s_own_ask(theirs, wording, old, new):
    assert accepted(NDA, [own_ask(NDA, theirs, wording, "")]) == changed(old, new)


@pytest.mark.parametrize("theirs", ["Receiving Party", "no such words", "§77"])
def test_an_own_ask_needs_words_that_are_there_once(theirs):
    with pytest.raises(NoSuchWords):
        own_ask(NDA, theirs, "Ours.", "")


@pytest.mark.parametrize(("period", "is_open"), [("three (3)", False), ("five (5)", False), ("nine (9)", True)])
def test_an_ask_is_open_exactly_while_its_rule_fires(period, is_open):
    new = changed("three (3)", period, RETURN, f"{RETURN} {NO_HIRE}", "prompt notice", "prompt written notice")
    comparison = compare_versions(document(LONG), document(new), asks=asks_for(LONG))
    judged = with_playbook_view(comparison, reviewed(new), reviewed(LONG))
    assert judged.asks[0].in_words().startswith("Still open") == is_open == ("Long term" in judged.open_points)
    assert [change.rules for change in judged.changes if not change.ask] == [[], ["non_solicit"]]


def test_a_clause_is_brought_within_the_playbook_s_limit_instead_of_struck():
    text = changed(RETURN, f"{RETURN} {NO_HIRE}")
    (ask,) = asks_for(text, amend(PLAYBOOK, {"rules": [{"id": "non_solicit", "accept": {"max_months": 12}}]}))
    assert accepted(text, [ask]) == text.replace("two years", "one year")
    assert ask.request == "We have shortened the period from two years to one year."
