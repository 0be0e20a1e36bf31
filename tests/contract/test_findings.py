import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.policy.playbook import load_playbook
from pipeline.embedded.contract.excerpts import excerpts
from pipeline.embedded.contract.findings import contract_findings
from pipeline.embedded.contract.network import network_logits
from pipeline.embedded.contract.phrases import phrase_types
from pipeline.embedded.contract.rules import answer_contract_rules, categories
from pipeline.embedded.models.linear import WEIGHTS, load_linear
from pipeline.roles import Brief
from pipeline.text.clauses import split_clauses
from schemas.handoffs import ClauseMap, Facts
from tests.contract.samples import SERVICES, changed, review, under, with_clauses, without
from tests.engine.ndas import STANDARD

CLAUSES = {
    "non_compete": "During the Term, Customer shall not, directly or indirectly, develop or sell any product that "
    "competes with the Software.",
    "indemnification": "Customer shall defend, indemnify and hold Provider harmless from all third-party claims.",
    "audit_rights": "Provider may, on ten days' notice, audit Customer's books and records to verify the fees.",
    "insurance": "Provider shall maintain general liability insurance of at least $2,000,000 per occurrence.",
    "minimum_commitment": "Customer shall purchase a minimum of 500 units in each calendar year.",
    "source_code_escrow": "Provider shall deposit the source code of the Software with an escrow agent, to be "
    "released to Customer if Provider becomes bankrupt.",
    "no_solicit_of_employees": "Neither party shall solicit or hire any employee of the other during the Term.",
    "termination_for_convenience": "Provider may terminate this Agreement at any time without cause on thirty (30) "
    "days' written notice.",
}


def test_the_playbook_and_the_weights_cover_the_same_33_categories():
    assert len(categories()) == 33
    assert set(categories()) <= set(review(SERVICES).handoffs.drafts[0].answers)
    assert load_linear("contract").labels == phrase_types("trained")
    assert sum(path.stat().st_size for path in WEIGHTS.glob("contract*")) < 8_000_000


def test_a_plain_contract_goes_to_review_and_passes_the_critic():
    reviewed = review(SERVICES)
    assert (reviewed.route, reviewed.handoffs.verdicts[-1].outcome) == ("review", "pass")
    assert [f.rule for f in reviewed.findings if f.severity != "note"][:2] == ["cap_on_liability", "auto_renewal"]


@pytest.mark.parametrize(("rule", "clause"), CLAUSES.items())
def test_a_clause_is_reported_under_its_rule(rule, clause):
    assert not under(rule, review(SERVICES))
    assert clause in under(rule, review(with_clauses(clause)))[0].quote


@pytest.mark.parametrize(
    ("rule", "opening"),
    [
        ("missing_termination_right", "4."),
        ("missing_confidentiality", "5."),
        ("missing_liability_cap", "6."),
        ("missing_force_majeure", "7."),
        ("missing_governing_law", "9."),
    ],
)
def test_a_missing_protection_is_reported(rule, opening):
    assert not under(rule, review(SERVICES))
    assert [finding.quote for finding in under(rule, review(without(opening)))] == [None]


def test_a_clause_that_only_might_be_a_cap_does_not_count_as_one():
    clauses = split_clauses("The cure period is thirty days at most.")
    clauses[0].types["cap_on_liability"] = 0.6
    answers = answer_contract_rules(ClauseMap(clauses=clauses, parties=[], facts=Facts()), load_playbook("contract"))
    assert answers["missing_liability_cap"].chance >= 0.5


def test_a_cap_is_uncapped_liability_only_with_an_exception():
    assert not under("uncapped_liability", review(SERVICES))
    lifted = changed("In no event shall", "Except for a breach of confidentiality, in no event shall")
    assert under("uncapped_liability", review(lifted))[0].severity == "hard"


def test_the_main_indemnity_is_quoted_before_a_passing_one():
    reviewed = review(
        with_clauses(
            "Customer shall indemnify Provider for sales tax.", "Notices are in writing.", CLAUSES["indemnification"]
        )
    )
    first, second = under("indemnification", reviewed)
    assert ("harmless" in first.quote, first.severity) == (True, "hard")
    assert ("sales tax" in second.quote, second.ask, second.severity) == (True, "", "note")


def test_a_denied_indemnity_or_renewal_is_none():
    renewal = SERVICES[SERVICES.index("shall automatically renew") : SERVICES.index("\n\n4.")]
    text = changed(renewal, "shall not automatically renew.")
    reviewed = review(text + "\n10. Provider shall not be required to indemnify Customer.")
    assert not under("auto_renewal", reviewed) + under("indemnification", reviewed)


def test_each_point_comes_once_before_any_comes_again_and_quotes_are_the_documents_own():
    reviewed = review(with_clauses(*[clause for _ in range(5) for clause in CLAUSES.values()]))
    weighty = [finding.rule for finding in reviewed.findings if finding.severity != "note"]
    assert reviewed.route == "escalate"
    assert set(weighty[:2]) == {"indemnification", "non_compete"}
    assert len(weighty) == len(set(weighty))
    assert len(under("indemnification", reviewed)) == 3
    for finding in reviewed.findings:
        assert finding.verified
        assert finding.quote is None or finding.quote == reviewed.document.text[finding.start : finding.end]


def test_a_doubtful_point_says_so_and_does_not_escalate():
    clauses = split_clauses("Customer shall not sell elsewhere.")
    clauses[0].types["non_compete"] = 0.6
    found, brief = ClauseMap(clauses=clauses), Brief(load_playbook("contract"))
    finding = contract_findings(answer_contract_rules(found, brief.playbook), found, brief)[0][-1]
    assert (finding.title, finding.severity, finding.doubtful) == ("Possibly: Non-compete", "note", True)


def test_legal_can_switch_a_rule_off_or_limit_it_to_our_side():
    text = with_clauses("During the Term, Customer shall not engage in any business that competes with Provider.")
    assert not under("non_compete", review(text, rules=[{"id": "non_compete", "enabled": False}]))
    ours_only = [{"id": "non_compete", "only_if_binds_us": True}]
    assert under("non_compete", review(text, company=["Initech"], rules=ours_only))[0].binds == "us"
    assert not under("non_compete", review(text, company=["Northwind Systems"], rules=ours_only))


def test_the_contract_playbook_never_calls_anything_standard():
    switched_off = [{"id": rule.id, "enabled": False} for rule in load_playbook("contract").rules]
    reviewed = review(STANDARD, rules=switched_off)
    assert (reviewed.route, reviewed.findings) == ("review", [])


def test_a_clauses_score_does_not_depend_on_its_batch():
    texts = [*CLAUSES.values(), "", "☐"]
    alone = [network_logits([text], ["Heading"])[0] for text in texts]
    assert np.allclose(network_logits(texts, ["Heading"] * len(texts)), alone, atol=1e-3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(1, 300), st.floats(-4, 8)), min_size=1, max_size=20))
def test_excerpts_are_few_short_and_apart(sentences):
    clauses = split_clauses("\n".join("It is " + "long " * words + "indeed." for words, _ in sentences))
    log_odds = {clause.id: sentences[clause.id % len(sentences)][1] for clause in clauses}
    found = excerpts(log_odds, clauses)
    held = [at for excerpt in found for at in range(excerpt.first, excerpt.last + 1)]
    assert 1 <= len(found) <= 3
    assert max(log_odds.values()) in [log_odds[at] for at in range(found[0].first, found[0].last + 1)]
    assert len(held) == len(set(held))
    assert all(clauses[excerpt.last].end - clauses[excerpt.first].start <= 1000 for excerpt in found)


def test_a_contract_playbooks_limits_are_applied():
    def fired(months):
        limited = [{"id": "no_solicit_of_employees", "accept": {"max_months": months}}]
        clause = "For two years, neither party shall solicit or hire any employee of the other party."
        return "no_solicit_of_employees" in {each.rule for each in review(with_clauses(clause), rules=limited).findings}

    assert fired(23) and not fired(24)
