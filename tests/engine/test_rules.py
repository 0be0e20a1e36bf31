import re

import pytest

from governance.policy.preflight import preflight
from pipeline.embedded.nda.classify import type_clauses
from pipeline.embedded.nda.kinds import classify_document
from pipeline.text.clauses import split_clauses
from schemas.document import Document
from tests.engine.ndas import LAW, STANDARD, TERM, changed, review, rules, with_clause

RISKY = {
    "ip_assignment": "The Receiving Party hereby assigns to the Disclosing Party all inventions that it makes.",
    "indemnification": "The Receiving Party shall indemnify the Disclosing Party against all losses from a breach.",
    "liability_cap": "Neither party's liability for breach of this Agreement shall exceed $10,000.",
    "non_compete": "For two years the Receiving Party shall not compete with the Disclosing Party's business.",
    "non_solicit": "For one year neither party shall solicit or hire any employee of the other.",
    "exclusivity": "For ninety days Initech shall not negotiate a similar transaction with any other company.",
    "standstill": "For one year Initech shall not acquire any securities of Harbor or propose a tender offer.",
    "residuals": "The Receiving Party may freely use information retained in the unaided memory of its staff.",
    "liquidated_damages": "The Receiving Party shall pay $50,000 as liquidated damages for each breach.",
    "fee_shifting": "The prevailing party in any dispute shall recover its reasonable attorneys' fees.",
    "arbitration": "All disputes shall be finally settled by binding arbitration in Chicago, Illinois.",
    "jury_waiver": "Each party waives its right to trial by jury.",
    "audit_rights": "The Disclosing Party may inspect the Receiving Party's premises and records to verify compliance.",
    "harsh_duty": "Initech shall buy at least $300,000 of Harbor's products within a year.",
    "unusual_clause": "Neither party shall make any statement that criticises the other or its management.",
}
HARD = {"ip_assignment", "indemnification", "liability_cap"}


def test_a_standard_nda_earns_it():
    reviewed = review(STANDARD)
    assert (reviewed.route, reviewed.kind, reviewed.findings) == ("standard", "commercial", [])
    assert reviewed.confidence >= 0.9
    assert reviewed.facts.confidentiality_months == 36
    assert len(reviewed.handoffs.challenges[0].recognised) == len(reviewed.handoffs.clause_map.clauses)


@pytest.mark.parametrize("rule", RISKY)
def test_a_risky_clause_is_found_and_quoted(rule):
    reviewed = review(with_clause(RISKY[rule]))
    (finding,) = reviewed.findings
    assert (finding.rule, finding.section) == (rule, "11")
    assert RISKY[rule] in finding.quote == reviewed.document.text[finding.start : finding.end]
    assert reviewed.route == ("escalate" if rule in HARD else "review")


@pytest.mark.parametrize(
    "clause",
    [
        "Each party bears its own costs of these discussions.",
        "Nothing in this Agreement makes the discussions exclusive.",
        "Each party knows that securities laws restrict trading on material non-public information.",
        "Trade secrets remain protected for as long as they remain trade secrets under applicable law.",
        "Notices to Harbor go to its office at 1 King Street, London, England.",
        "By signing this Cover Page, each party agrees to enter into this NDA as of the Effective Date.",
        "Free to use under CC BY 4.0.",
    ],
)
def test_a_near_miss_is_still_standard(clause):
    assert review(with_clause(clause)).route == "standard"


@pytest.mark.parametrize(
    ("term", "fired", "months"),
    [
        ("The obligations of confidentiality last for five (5) years from the date of this Agreement.", set(), 60),
        ("The obligations of confidentiality last for eighty-four months from today.", {"long_term"}, 84),
        # The term and the period after it are added.
        (TERM.replace("one (1) year", "four (4) years"), {"long_term"}, 72),
        # A period from each disclosure is not added to the term.
        (
            "This Agreement ends after three years. The duty of confidence lasts three years from each disclosure.",
            set(),
            36,
        ),
        (
            "This Agreement ends after one year. The obligations of confidentiality shall survive its termination.",
            {"perpetual_term"},
            None,
        ),
        ("Either party may end the discussions at any time.", {"perpetual_term"}, None),
        (
            "This Agreement ends after three years. The obligations of confidentiality survive for three years from "
            "the effective date of such termination.",
            {"long_term"},
            72,
        ),
        (
            "The obligations of confidentiality survive termination for two (2) years, provided that the obligations "
            "for software and other technical materials shall survive any termination indefinitely.",
            {"perpetual_term"},
            None,
        ),
        ("The obligations of confidentiality last for ____ years.", {"open_blanks"}, None),
        ("The obligations of confidentiality last for a period of ________ from today.", {"open_blanks"}, None),
        ("The obligations under this Agreement shall terminate on ________.", {"open_blanks"}, None),
        (
            "This Agreement ends on ________. The obligations of confidentiality shall survive its termination.",
            {"open_blanks", "perpetual_term"},
            None,
        ),
        (
            "The obligations of confidentiality continue:\n☒ for two years from today.\n☐ in perpetuity.",
            set(),
            24,
        ),
        (
            "The obligations of confidentiality continue:\n☐ for two years from today.\n☒ in perpetuity.",
            {"perpetual_term"},
            None,
        ),
    ],
)
def test_the_term(term, fired, months):
    reviewed = review(changed(TERM, term))
    assert (rules(reviewed), reviewed.facts.confidentiality_months) == (fired, months)


@pytest.mark.parametrize(
    "clause",
    [
        "No passage of time releases a recipient from its duty to keep any Confidential Information secret.",
        "Discoveries prompted by a disclosure belong to the party that made the disclosure, "
        "whichever party's staff made them.",
    ],
)
def test_a_faint_sign_of_a_hard_rule_goes_to_legal(clause):
    assert review(with_clause(clause)).route != "standard"


@pytest.mark.parametrize("number", ["11. ", "11.1 ", "Section 11. ", "(a) "])
def test_a_clause_has_the_same_types_whatever_its_number(number):
    sentence = "Anything that the Recipient invents from the samples belongs to the Discloser."
    numbered, bare = split_clauses(number + sentence), split_clauses(sentence)

    type_clauses(numbered), type_clauses(bare)

    assert numbered[0].types == bare[0].types
    assert bare[0].chance("ip_assignment") > 0.5


def test_a_risk_that_only_the_wording_shows_goes_to_legal_under_its_likely_name():
    clause = "There is no sunset on either side's secrecy promises."
    (finding,) = review(with_clause(clause)).findings
    assert (finding.rule, "No end date" in finding.explanation) == ("unusual_clause", True)


def test_a_short_term_with_an_endless_tail_in_another_section():
    tail = "Notwithstanding Section 9, the duty not to disclose Confidential Information continues in perpetuity."
    (finding,) = review(with_clause(tail)).findings
    assert (finding.rule, finding.section) == ("perpetual_term", "11")


@pytest.mark.parametrize(
    ("law", "fired", "named"),
    [
        ("This Agreement is governed by New Mexico law.", set(), "New Mexico"),
        ("This Agreement is governed by the laws of the United States and the State of Ohio.", set(), "Ohio"),
        ("This Agreement is governed by Ohio law, and the courts in Dublin, Ohio have jurisdiction.", set(), "Ohio"),
        ("This Agreement is governed by English law.", {"non_us_jurisdiction"}, "England and Wales"),
        ("This Agreement is governed by the laws of Uzbekistan.", {"non_us_jurisdiction"}, "Uzbekistan"),
        (f"{LAW} The courts of Singapore have exclusive jurisdiction.", {"non_us_jurisdiction"}, "Delaware"),
        ("\nGoverning Law: California\nCourts: London", {"non_us_jurisdiction"}, "California"),
        ("Notices go to 12 Rue Cler, Paris, France.", {"missing_governing_law"}, None),
        (
            "This Agreement is governed by the laws of the State of [insert state, e.g. Delaware].",
            {"missing_governing_law", "open_blanks"},
            None,
        ),
    ],
)
def test_the_law(law, fired, named):
    reviewed = review(changed(f"Governing Law. {LAW}", law))
    assert (rules(reviewed), reviewed.facts.governing_law) == (fired, named)


@pytest.mark.parametrize(
    ("rule", "opening"),
    [
        ("missing_public_exclusion", "(a)"),
        ("missing_prior_knowledge_exclusion", "(b)"),
        ("missing_third_party_exclusion", "(c)"),
        ("missing_independent_development_exclusion", "(d)"),
        ("missing_compelled_disclosure", "5."),
    ],
)
def test_a_missing_protection(rule, opening):
    (finding,) = review("\n".join(line for line in STANDARD.split("\n") if not line.startswith(opening))).findings
    assert (finding.rule, finding.quote) == (rule, None)


def test_mutual_in_the_title_alone_is_one_way():
    text = changed(
        'Each party may disclose Confidential Information (as the "Disclosing Party") to the other '
        '(as the "Receiving Party").',
        "Harbor will disclose Confidential Information to Initech.",
    )
    text = changed("either party discloses to the other", "Harbor discloses to Initech", text)
    for role, party in (("Receiving Party", "Initech"), ("Disclosing Party", "Harbor")):
        text = text.replace(f"The {role}", party).replace(f"the {role}", party)
    reviewed = review(text)
    assert (rules(reviewed), reviewed.facts.mutual) == ({"one_way"}, False)


def test_terms_on_a_website_are_reported():
    clause = "This Agreement is subject to Harbor's Standard Terms at https://example.com/terms."
    assert "outside_terms" in rules(review(with_clause(clause)))


def test_at_most_three_unusual_clauses_are_shown():
    odd = " ".join(
        f"Neither party shall publish any criticism of the other's {x}."
        for x in ("staff", "goods", "board", "prices", "brand")
    )
    reviewed = review(with_clause(odd))
    assert len(reviewed.findings) == 3
    assert sum("criticism" in sentence.quote for sentence in reviewed.worth_a_look[:2]) == 2


def test_an_indemnity_with_no_cap_is_named():
    assert review(with_clause(RISKY["indemnification"])).combinations[0].rules == ["indemnification"]
    assert not review(with_clause(f"{RISKY['indemnification']} {RISKY['liability_cap']}")).combinations


def test_a_definition_that_covers_one_party_makes_it_one_way():
    assert rules(review(changed("either party discloses to the other", "Harbor discloses to Initech"))) == {"one_way"}


@pytest.mark.parametrize(
    "clause",
    [
        "Neither party may seek an injunction against the other.",
        "Usage records supplied under this Agreement may be sold.",
        "The Information, and improvements derived from it, shall remain the property of the Disclosing Party.",
        "Harbor holds Initech harmless where a subcontractor mishandles a file.",
        "Both keep the talks quiet, but only Harbor's information is protected.",
        "What has been shared must be guarded for good.",
        "Questions of meaning are settled under the Swiss Code of Obligations.",
    ],
)
def test_a_trap_in_familiar_words_is_not_standard(clause):
    assert review(with_clause(clause)).route != "standard"


@pytest.mark.parametrize(
    "clause",
    [
        "The obligations of confidentiality are not perpetual.",
        "Neither party has to indemnify the other or hold it harmless.",
        "Although Harbor has offices in Germany, only the United States law chosen in this Agreement applies.",
    ],
)
def test_a_mention_of_a_hard_rule_does_not_escalate(clause):
    assert review(with_clause(clause)).route != "escalate"


def test_further_years_are_added_to_the_term():
    term = "This Agreement has a four-year term and its confidentiality duties continue for three further years."
    assert review(changed(TERM, term)).facts.confidentiality_months == 84


def test_terms_behind_a_link_are_outside_terms():
    assert "outside_terms" in rules(review(with_clause("The [Supplier Terms](https://acme.example/t) also apply.")))


def test_an_annex_of_figures_does_not_get_an_nda_turned_away():
    annex = "\n".join(f"Item {number} weighs {number % 97} kg and ships in a wooden box." for number in range(3000))
    document = Document(name="nda.txt", format="txt", text=f"{STANDARD}\n{annex}")
    checked = preflight(document, classify_document(document.text))
    assert checked.rejection is None and checked.readable and not checked.is_contract


def test_a_signing_formula_that_carries_a_term_is_no_formality():
    clause = "By signing this Cover Page, each party agrees to enter into this NDA and waives trial by jury."
    assert rules(review(with_clause(clause))) == {"jury_waiver"}


@pytest.mark.parametrize(
    ("clause", "section"),
    [
        ("Section 3 is deleted.", "3"),
        ("Paragraphs 11 and 3(b) don't apply to technical data.", "3"),
        ("Section 10 does not prevent enforcement of a judgment in any court.", None),
        ("Subject to Section 3, no marking is needed on any document.", None),
    ],
)
def test_a_sentence_that_denies_a_protection_by_its_number_goes_to_legal(clause, section):
    explanations = [finding.explanation for finding in review(with_clause(clause)).findings]
    assert explanations == [f"This may switch off section {section}, which holds a duty or a usual exception."] * bool(
        section
    )


def test_a_list_of_exceptions_is_none_when_its_opening_is_reversed():
    found = rules(review(changed("Exclusions. Confidential Information does not include", "Scope. It covers")))
    assert {"missing_public_exclusion", "missing_third_party_exclusion"} <= found


@pytest.mark.parametrize(("verb", "is_missing"), [("is not", False), ("is also", True)])
def test_other_sources_are_excepted_in_plain_words(verb, is_missing):
    without = re.sub(r"\(c\)[^;]*;", "", STANDARD, count=1)
    assert "missing_third_party_exclusion" in rules(review(without))
    clause = f"Whatever the Receiving Party lawfully gets from someone else {verb} Confidential Information."
    found = rules(review(with_clause(clause, without)))
    assert bool(found & {"missing_third_party_exclusion", "gutted_exception"}) == is_missing


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("weakened_protection", "only for the Purpose", "for any purpose that it chooses"),
        ("gutted_exception", "is independently developed by", "is, with the Disclosing Party's consent, developed by"),
        ("one_sided_term", "Neither party may assign it", "Initech may not assign it"),
        ("harsh_duty", "shall promptly return or destroy", "shall within two hours return or destroy"),
        ("overrides_other_agreements", "on its subject", "and replaces all their other contracts on any subject"),
        ("ai_use", "only for the Purpose", "for the Purpose and to train its machine learning models"),
        ("inconsistent_terms", "two (2) years", "two (4) years"),
    ],
)
def test_a_few_changed_words_fire_their_rule_and_are_pointed_to(rule, old, new):
    finding = next(finding for finding in review(changed(old, new)).findings if finding.rule == rule)
    assert new in finding.quote
    assert finding.words in finding.quote
    assert set(finding.words.split()) & (set(new.split()) - set(old.split()))


@pytest.mark.parametrize(
    "term",
    [
        "This Agreement and the obligations of confidentiality end thirty (30) days after its date.",
        "This Agreement ends two (2) years after its date. Either party may terminate it at any time on notice.",
    ],
)
def test_a_short_term_is_not_endless(term):
    assert rules(review(changed(TERM, term))) == {"short_term"}


@pytest.mark.parametrize(
    ("ending", "tail", "fired"),
    [
        (", or earlier on written notice from either party.", "three (3) weeks", {"short_term"}),
        (". Either party may terminate it at any time.", "six (6) months", {"short_term"}),
        (". Either party may terminate it at any time.", "two (2) years", set()),
        (".", "six (6) months", set()),
    ],
)
def test_a_brief_tail_is_too_short_only_where_the_nda_can_be_ended_early(ending, tail, fired):
    term = f"This Agreement ends two (2) years after its date{ending}"
    survival = f"The obligations of confidentiality continue for {tail} after this Agreement ends."
    assert rules(review(changed(TERM, f"{term} {survival}"))) == fired


def test_fixed_roles_make_it_one_way_and_say_whose_information_is_protected():
    text = changed('("Harbor")', '("Disclosing Party")', changed('("Initech")', '("Receiving Party")'))
    text = re.sub(r"Each party may disclose[^.]*\.", "", text)
    finding = review(text, ["Initech"]).findings[0]
    assert (finding.rule, finding.binds) == ("one_way", "us")
    assert finding.explanation.startswith("Only Harbor Analytics, Inc.'s information is protected")


def test_duties_that_mirror_each_other_are_mutual():
    mirrored = "Harbor shall keep Initech's data confidential. Initech shall keep Harbor's data confidential."
    assert review(with_clause(mirrored)).findings == []
    assert rules(review(with_clause(mirrored.partition(". ")[0] + "."))) == {"one_sided_term"}


def test_sentences_worth_a_look_are_quoted_and_raised_no_finding():
    reviewed = review(with_clause(RISKY["non_solicit"]))
    assert len(reviewed.worth_a_look) == 5
    for sentence in reviewed.worth_a_look:
        assert sentence.words in sentence.quote == reviewed.document.text[sentence.start : sentence.end]
        assert sentence.quote != reviewed.findings[0].quote


def test_a_reversal_is_found_in_an_nda_with_many_other_findings():
    text = changed("only for the Purpose", "for any purpose that it chooses", with_clause(" ".join(RISKY.values())))
    assert "weakened_protection" in rules(review(text))
