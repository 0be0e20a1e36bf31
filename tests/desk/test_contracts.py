"""A contract that is no NDA goes to Legal, already read."""

from pipeline.reading import read
from schemas.document import File
from testkit.desk.chat import DANA, LEE
from tests.contract.samples import SERVICES, with_clauses

INDEMNITY = "Customer shall defend, indemnify and hold Provider harmless from all third-party claims."


def test_the_thread_shows_the_main_points_and_the_copy_has_them_all(chat):
    thread = chat.upload(DANA, File("services.txt", with_clauses(INDEMNITY).encode()))

    verdict = chat.verdict(thread).text
    assert verdict.startswith("🔴 Sent to Legal")
    assert (
        verdict.index("Parties: Northwind") < verdict.index("1. Indemnity") < verdict.index("3. Renews automatically")
    )
    assert "Not found: price rises" in verdict
    assert "Possibly" not in verdict
    assert "renewal notice by 2027-12-31" in verdict
    assert "payable within thirty (30) days" in verdict
    copy = " ".join(read(chat.files(thread)[0].file).text.split())
    assert all(title in copy for title in ("Assignment is restricted", "Payment terms", "What Initech, LLC must do"))
    assert "not an NDA" in chat.command(DANA, "find northwind").text


def test_legal_corrects_a_contracts_findings_under_its_own_rules(chat):
    chat.upload(DANA, File("services.txt", SERVICES.encode()))

    chat.fill_in(LEE, chat.card(), "Correct the findings", wrong="auto_renewal", missed="minimum_commitment")

    assert "for review" in chat.card().text
    assert "Added by Legal: minimum commitment" in chat.card().text
