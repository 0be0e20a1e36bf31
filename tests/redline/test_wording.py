"""Each row is a flawed NDA, and how its redline reads once accepted."""

import pytest

from governance.policy.playbook import amend, load_playbook
from pipeline.outputs.compare.edits import applied
from pipeline.outputs.redline import Us, draft_asks, reword
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.tidy import tidied
from pipeline.review import Reviewer
from pipeline.text.clauses import split_clauses
from tests.compare.samples import NDA, changed, document

PLAYBOOK = load_playbook()
TERM = "The obligations of confidentiality in this Agreement shall expire three (3) years after the date of "
TERM += "this Agreement."
LAW = "This Agreement shall be governed by the laws of the State of New York."
OURS = "This Agreement is governed by the laws of the State of Delaware."
COURTS = "The state and federal courts located in the State of {} have exclusive jurisdiction over any dispute arising "
COURTS += "out of this Agreement."
BOTH = f"{OURS} {COURTS.format('Delaware')}"
SECRETS = "Trade secrets remain protected for as long as they qualify as trade secrets under applicable law."
RETURN = "On request, the Receiving Party shall return or destroy all Confidential Information."
NO_HIRE = "For two years, neither party shall solicit for employment or hire any employee of the other party."
BOTH_LAST = "The rules on non-solicitation and confidentiality apply for three years."
SURVIVES = "The obligations of confidentiality shall survive termination of this Agreement"


def asks_for(text, playbook=PLAYBOOK, names=(), address=""):
    asks = draft_asks(Reviewer(playbook, names).review_document(document(text)), playbook, Us(names, address))
    return [ask for ask in asks if ask.rules != ["unusual_clause"]]


def accepted(text, asks):
    return applied(text, [edit for ask in tidied(asks, Paper.of(text)) for edit in ask.edits])


@pytest.mark.parametrize(
    ("place", "theirs", "ours"),
    [
        (TERM, TERM.replace("three (3)", "ten (10)"), TERM),
        (TERM, TERM.replace("three (3) years", "120 months"), TERM.replace("three (3) years", "36 months")),
        (
            TERM,
            f"This Agreement has a term of three years. {SURVIVES} for five years.",
            f"This Agreement has a term of three years. {SURVIVES} for two years.",
        ),
        (TERM, f"{SURVIVES} indefinitely.", f"{SURVIVES} for three (3) years."),
        (TERM, f"{SURVIVES}.", f"{SURVIVES} for a period of three (3) years."),
        (
            TERM,
            "The obligations of confidentiality shall continue until the Confidential Information becomes public.",
            "The obligations of confidentiality shall continue for three (3) years from the date of disclosure.",
        ),
        (
            TERM,
            f"{SURVIVES} indefinitely. They cover trade secrets.",
            f"{SURVIVES} for three (3) years. {SECRETS} They cover trade secrets.",
        ),
        (
            TERM,
            "This Agreement will terminate only pursuant to Section 3.",
            "This Agreement will terminate only pursuant to Section 3. The obligations of confidentiality in this "
            "Agreement continue for three (3) years from the date of each disclosure, and then expire.",
        ),
        (
            TERM,
            f"{SURVIVES}. Each party's obligations will terminate only pursuant to Section 2.",
            f"{SURVIVES}. Each party's obligations will terminate three (3) years from the date of disclosure or, if "
            "earlier, pursuant to Section 2.",
        ),
        (
            LAW,
            "This Agreement is governed by the laws of the State of ______ and shall survive any closing.",
            "This Agreement is governed by the laws of the State of Delaware and shall survive any closing.",
        ),
        (
            TERM,
            "The duty to hold Confidential Information in confidence shall remain in effect until it no longer "
            "qualifies as a trade secret or until the Disclosing Party releases it, whichever occurs first.",
            "The duty to hold Confidential Information in confidence shall remain in effect for three (3) years from "
            f"the date of disclosure. {SECRETS}",
        ),
        (LAW, "This Agreement is governed by English law, and the courts of London have jurisdiction.", BOTH),
        (LAW, "This Agreement is governed by Buyer's country laws and its courts of Paris.", BOTH),
        (LAW, "This Agreement is governed by Norwegian law. The legal venue is Oslo tingrett.", BOTH),
        (LAW, "The laws of China govern this Agreement. Disputes go to the people's courts of Shenzhen.", BOTH),
        (LAW, "This Agreement is governed by the laws of Ontario and the federal laws of Canada.", OURS),
        (LAW, "This Agreement is governed by the laws of {{governing_law}}.", OURS),
        (
            LAW,
            "This Agreement binds the parties' successors, and is governed by the laws of Germany.",
            "This Agreement binds the parties' successors, and is governed by the laws of the State of Delaware.",
        ),
        (LAW, "The stated law governs.\nGoverning Law: ______", "The stated law governs.\nGoverning Law: Delaware"),
        (LAW, LAW.replace("New York", "________"), LAW.replace("New York", "Delaware")),
        (
            LAW,
            f"{LAW} Any dispute shall be finally settled by binding arbitration under the AAA rules. The "
            "arbitrator's award may be entered in any court.",
            f"{LAW} Disputes under this Agreement will be decided by a court of competent jurisdiction.",
        ),
        (
            LAW,
            "Any dispute shall be finally settled by binding arbitration under the ICC rules. The applicable law shall "
            "be Danish law, under which any claim referred to arbitration shall be decided.",
            "Disputes under this Agreement will be decided by a court of competent jurisdiction. This Agreement is "
            "governed by the laws of the State of Delaware.",
        ),
        (
            RETURN,
            "The Receiving Party will not oppose an injunction, and will pay the costs and attorneys' fees.",
            "The Receiving Party will not oppose an injunction.",
        ),
        (
            f"Return. {RETURN}",
            "Audit. The Disclosing Party may audit the Receiving Party's premises and records at any time.",
            "Compliance. On request, the Receiving Party will confirm in writing that it has complied with "
            "this Agreement.",
        ),
        (LAW, f"{LAW[:-1]}, and each party irrevocably waives any right to trial by jury.", LAW),
        (RETURN, f"{RETURN} {NO_HIRE} The foregoing does not apply to general advertisements.", RETURN),
        (f"Return. {RETURN}", f"Non-Solicitation. {NO_HIRE}", "[Intentionally omitted]."),
        (
            RETURN,
            "After a breach the Disclosing Party shall be entitled to seek an injunction, and to recover its "
            "reasonable attorneys' fees from the breaching party.",
            "After a breach the Disclosing Party shall be entitled to seek an injunction.",
        ),
        (
            RETURN,
            "The Disclosing Party shall be entitled to seek an injunction, as well as reimbursement of its attorneys' "
            "fees.",
            "The Disclosing Party shall be entitled to seek an injunction.",
        ),
        (f"Return. {RETURN}", f"Non-Solicitation. {NO_HIRE} {RETURN}", RETURN),
        (RETURN, f"{RETURN} {NO_HIRE} {BOTH_LAST}", f"{RETURN} {BOTH_LAST.replace('non-solicitation and ', '')}"),
        (
            RETURN,
            f"{RETURN} For two years (the “Quiet Period”), neither party shall solicit or hire any employee of the "
            "other party. The Quiet Period may be shortened in writing.",
            RETURN,
        ),
        (
            LAW,
            f"{LAW} The courts of London, England have exclusive jurisdiction over any dispute.",
            f"{LAW} {COURTS.format('New York')}",
        ),
    ],
)
def test_the_edit_is_the_least_that_will_do(place, theirs, ours):
    text = changed(place, theirs)
    assert accepted(text, asks_for(text)) == changed(place, ours)


def test_only_the_number_is_touched():
    text = changed("three (3)", "ten (10)")
    ((edit,),) = (ask.edits for ask in asks_for(text))
    assert (text[edit.start : edit.end], edit.text) == ("ten (10)", "three (3)")


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_missing_exclusion_joins_the_list_in_the_paper_s_own_terms(gap):
    whole = NDA.replace("\n(", f"{gap}(").replace("Confidential Information", "Evaluation Material")
    start = whole.index(f"; or{gap}(d)")
    text = changed(f";{gap}(c)", f"; or{gap}(c)", text=whole[:start] + whole[whole.index(".\n3.") :])
    assert accepted(text, asks_for(text)) == whole


@pytest.mark.parametrize(
    ("items", "added"),
    [
        (
            [
                "information generally available to the public",
                "information already in the Receiving Party's possession before its disclosure",
                "information lawfully received from a third party who owes no duty of confidence",
            ],
            "information that is independently developed",
        ),
        (
            [
                "information which is or becomes publicly available",
                "information which was known to the Receiving Party before its disclosure",
                "information which is lawfully received from a third party. The recipient shall give notice of it",
            ],
            "information which is independently developed",
        ),
    ],
)
def test_lists_of_other_shapes_are_extended_too(items, added):
    start, end = NDA.rindex("\n", 0, NDA.index("\n(a)")), NDA.index("\n3.")
    listed = "\n2. Exclusions. Confidential Information does not include:\n(a) {};\n(b) {}; or\n(c) {}.".format(*items)
    text = NDA[:start] + listed + NDA[end:]
    assert f"{items[1]};\n(c) {items[2]}; or\n(d) {added}" in accepted(text, asks_for(text))


def test_an_added_exclusion_names_the_recipient_as_the_list_does():
    whole = NDA.replace("the Receiving Party", "Buyer").replace("The Receiving Party", "Buyer")
    whole = whole.replace("“Receiving Party”", "“Buyer”")
    text = changed(";\n(c)", "; or\n(c)", whole[whole.index("; or\n(d)") : whole.index(".\n3.")], "", text=whole)
    assert accepted(text, asks_for(text)) == whole


def test_a_request_names_only_what_was_swapped():
    (ask,) = asks_for(changed("the State of New York", "Germany"))
    assert ask.request == "We have changed the governing law to Delaware."


def test_a_missing_law_becomes_a_new_last_section():
    text = changed(f"7. Governing Law. {LAW}\n8.", "7.")
    added = "8. Governing Law. This Agreement is governed by the laws of the State of Delaware.\nIN WITNESS"
    assert accepted(text, asks_for(text)) == changed("IN WITNESS", added, text=text)


def test_the_playbook_chooses_the_law_and_the_period():
    rules = [
        {"id": "non_us_jurisdiction", "fallback": "This Agreement is governed by Texas law."},
        {"id": "long_term", "fallback": "The obligations end after 2 years.", "self_serve": False},
    ]
    text = changed("three (3)", "ten (10)", "the State of New York", "Germany")
    asks = asks_for(text, amend(PLAYBOOK, {"rules": rules}))
    assert accepted(text, asks) == changed("three (3)", "two (2)", LAW, rules[0]["fallback"])
    assert not any(ask.self_serve for ask in asks)


def test_only_a_real_edit_that_the_playbook_allows_is_self_serve():
    asks = asks_for(changed("three (3)", "ten (10)", "the State of New York", "Germany"))
    assert {ask.id: ask.self_serve for ask in asks} == {"non_us_jurisdiction": False, "long_term": True}


@pytest.mark.parametrize(
    "tangled",
    [
        "Neither party shall solicit or hire the other's employees or disclose any Confidential Information to them.",
        "The Disclosing Party is entitled to an injunction on top of liquidated damages of $50,000 for each breach.",
    ],
)
def test_a_sentence_that_also_protects_us_gets_a_comment(tangled):
    asks = asks_for(changed(RETURN, tangled))
    assert {(len(ask.edits), ask.self_serve, ask.before) for ask in asks} == {(0, False, tangled)}


def test_a_lawyer_s_wording_replaces_ours():
    text = changed(RETURN, f"{RETURN} {NO_HIRE}", "three (3)", "ten (10)")
    asks = {ask.id: ask for ask in asks_for(text)}
    narrower, longer = NO_HIRE.replace("two years", "six months"), TERM.replace("three (3)", "five (5)")
    chosen = [reword(asks["non_solicit"], narrower), reword(asks["long_term"], longer)]
    assert accepted(text, chosen) == changed(RETURN, f"{RETURN} {narrower}", TERM, longer)
    assert "six months" in chosen[0].request and "removed" not in chosen[0].request
    assert chosen[1].request == "We have changed “ten (10) years” to “five (5) years”."
    assert reword(asks["long_term"], asks["long_term"].after) == asks["long_term"]


def test_a_standard_nda_needs_no_asks():
    assert asks_for(NDA) == []


def test_a_nested_item_is_cited_in_full():
    lines = ["4. Duties.", "(h) Notices:", "(i) by email;", "(ii) by post:", "(A) at home.", "(i) Leaks are told."]
    sections = [clause.section for clause in split_clauses("\n".join([*lines, "5. Term."]))]
    assert sections == ["4", "4(h)", "4(h)(i)", "4(h)(ii)", "4(h)(ii)(A)", "4(i)", "5"]
