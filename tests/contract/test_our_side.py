"""Present-day terms, read for the side that we are on. The samples are model-written."""

import pytest

from bot.cli.report import print_report
from pipeline.outputs.markup import marked_up_copy
from schemas.document import File
from tests.contract.samples import changed, review, under, with_clauses

ONLINE = """Quillbase Terms of Service

These Terms of Service are a contract between you and Quillbase Labs, Inc. ("Quillbase", "we" or "us").

1. Your account. You must keep your password secret. You agree not to use the Service to build a competing product.

2. Plans. You will pay the fees shown on our pricing page. Your plan renews automatically every year until you cancel \
it. We may raise our prices when your plan renews. Fees that you have paid are not refundable.

3. Your content. You keep ownership of your content. We may use your content to train our machine learning models. \
When your account closes, we will delete all of your content immediately.

4. Suspension. We may suspend your access at any time if we suspect misuse.

5. Changes. We may amend these Terms at any time by posting the new version on our site.

6. Liability. We are not liable for indirect or consequential damages or lost profits. Our total liability to you \
will not exceed $100. You agree to defend and indemnify us against all claims that arise from your use of the Service.

7. General. These Terms have no third-party beneficiaries. These Terms are governed by the laws of the State of Ohio.
"""
ORDER = """ORDER FORM
Provider: Northwind Systems, Inc.
Customer: Initech, LLC
Start Date: April 1, 2026
End Date
March 31, 2028
Payment Terms: Net 15
Total Fees: $96,000

This Order automatically renews for 12 months unless either party gives notice at least 30 days before the end date. \
The fees go up by 9% on every renewal.
"""
ASSIGNS = "Provider hereby assigns to Customer all of its right, title and interest in all deliverables and inventions."
TERM = "begins on the Effective Date and continues for two (2) years"


def sheet(reviewed):
    return {line.id: line for line in reviewed.term_sheet}


@pytest.fixture(scope="module")
def online():
    return review(ONLINE, "nda", ["Initech"])


def test_we_are_the_customer_that_online_terms_do_not_name(online):
    assert online.facts.parties == ["Quillbase Labs, Inc."]
    assert "taken to be us" in sheet(online)["parties"].value
    assert not under("not_our_agreement", online)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("training_on_our_data", "train our machine"),
        ("changes_by_posting", "by posting"),
        ("price_uplift", "raise our prices"),
        ("suspension", "may suspend"),
        ("no_refunds", "not refundable"),
        ("indemnification", "indemnify us"),
        ("cap_on_liability", "Our total liability"),
    ],
)
def test_a_present_day_term_is_a_firm_finding_against_us(online, rule, words):
    finding = under(rule, online)[0]
    assert (words in finding.quote[:80], finding.binds, finding.doubtful) == (True, "us", False)
    assert finding.ask


def test_missing_data_protections_are_reported_until_they_are_given(online):
    assert "delete all of your content" in under("missing_data_return", online)[0].quote
    assert under("missing_breach_notice", online)
    given = (
        "8. Data. We will notify you within 48 hours of any breach of your data. "
        "You can export your content for 30 days after termination."
    )
    mended = review(f"{ONLINE}\n{given}\n", "nda", ["Initech"])
    assert not under("missing_data_return", mended) + under("missing_breach_notice", mended)
    assert [(f.binds, f.severity) for f in under("breach_notice", mended)] == [("them", "note")]


def test_denials_and_routine_restrictions_are_no_firm_findings(online):
    assert not under("third_party_beneficiary", online)
    assert all(finding.doubtful for finding in under("non_compete", online))
    promised = review(ONLINE.replace("We may use your content to train", "We will not use your content to train"))
    assert not under("training_on_our_data", promised)


def test_a_mention_of_ai_is_no_training_and_a_beneficiary_who_is_excepted_is_one():
    reviewed = review(
        with_clauses(
            "The Software uses AI models to draft replies.",
            "Except for Provider's Affiliates, who are third-party beneficiaries, no third party may enforce this.",
        )
    )
    assert not under("training_on_our_data", reviewed)
    assert under("third_party_beneficiary", reviewed)


def test_the_customer_is_found_where_terms_seldom_say_you_must():
    terms = "Terms of Use\nThese Terms bind you and Fernway Ltd.\nYou agree to indemnify us for claims about your data."
    assert under("indemnification", review(f"{terms}\nOur fees are on our site.", company=["Initech"]))[0].binds == "us"


def test_the_provider_is_not_advised_against_its_own_terms():
    ours = review(ONLINE, "nda", ["Quillbase Labs"])
    for rule in ("training_on_our_data", "indemnification", "price_uplift", "cap_on_liability", "suspension"):
        assert {(f.binds, f.severity, f.ask) for f in under(rule, ours) if not f.doubtful} == {("them", "note", "")}
    assert not under("missing_data_return", ours)


@pytest.mark.parametrize(
    ("company", "binds", "severity", "ask"),
    [
        (["Initech"], "them", "note", ""),
        (["Northwind Systems"], "us", "hard", "Ask for each side to keep what it makes."),
        ([], None, "hard", "If this binds us, ask for each side to keep what it makes."),
    ],
)
def test_an_assignment_is_judged_by_who_makes_it(company, binds, severity, ask):
    finding = under("ip_ownership_assignment", review(with_clauses(ASSIGNS), company=company))[0]
    assert (finding.binds, finding.severity, finding.ask) == (binds, severity, ask)


def test_an_order_forms_fields_fill_the_term_sheet():
    reviewed = review(ORDER, company=["Initech"])
    lines = sheet(reviewed)
    assert lines["parties"].value == "Northwind Systems, Inc. (provider); Initech, LLC (customer, us)"
    assert (lines["term"].value, reviewed.facts.renewal_notice_deadline) == ("ends 2028-03-31", "2028-03-01")
    quoted = {name: lines[name].quotes[0].quote for name in ("payment", "price", "uplift")}
    assert ["Net 15" in quoted["payment"], "$96,000" in quoted["price"], "9%" in quoted["uplift"]] == [True] * 3
    assert (lines["cap"].value, lines["cap"].quotes) == (None, [])
    assert not under("revenue_profit_sharing", reviewed)
    for cited in (cited for line in reviewed.term_sheet for cited in line.quotes):
        assert cited.quote == reviewed.document.text[cited.start : cited.end]


def test_a_date_that_can_be_read_two_ways_is_shown_as_written_and_gives_no_deadline():
    text = changed(TERM, "begins on 01/03/2026 and continues until 01/03/2028").replace("March 1, 2026", "01/03/2026")
    reviewed = review(text)
    facts = reviewed.facts
    assert (facts.effective_date, facts.expiration_date, facts.renewal_notice_deadline) == (None, None, None)
    assert sheet(reviewed)["term"].value.startswith("ends 01/03/2028 (as written")
    settled = review(f"{text}\nSigned on 25/02/2026.\n").facts
    assert (settled.effective_date, settled.expiration_date) == ("2026-03-01", "2028-03-01")


def test_a_term_that_may_be_cut_short_still_has_an_end():
    text = changed(TERM, "continues for the period stated in the Order Form unless earlier terminated")
    assert "no end date" not in review(text).summary()


def test_doubtful_findings_are_counted_in_the_terminal_and_listed_under_one_heading_in_the_copy(online, capsys):
    reviewed = online
    doubtful = [finding for finding in reviewed.findings if finding.doubtful]
    assert doubtful == reviewed.findings[-len(doubtful) :]
    print_report(reviewed.public())
    shown = " ".join(capsys.readouterr().out.split())
    assert "Possibly" not in shown
    assert f"{len(doubtful)} doubtful passage" in shown
    assert shown.index("Outside the cap: not found") < shown.index("1. Indemnity")
    copy = marked_up_copy(File("contract.txt", ONLINE.encode()), reviewed, as_page=True).data.decode()
    assert copy.count(". Possible findings</b>") == 1
    assert all(finding.title.partition(": ")[2] in copy.replace("&#39;", "'") for finding in doubtful)


def test_a_perpetual_licence_of_the_product_is_ours_and_one_of_our_feedback_is_not():
    ours = "8. Licence. The licence to install and run the Software is perpetual and irrevocable."
    theirs = "8. Feedback. All feedback is subject to a perpetual, irrevocable licence for Quillbase to use it."
    for clause, favours_us in ((ours, True), (theirs, False)):
        finding, *_ = under("irrevocable_or_perpetual_license", review(f"{ONLINE}\n{clause}\n", "nda", ["Initech"]))
        assert (finding.binds == "them") == favours_us
