from pathlib import Path

import pytest

from testkit.postgres import Postgres, programs

# Each marker goes to the tests whose id starts with one of these, after "tests/".
# `quick` touches every package, and should stay under a minute of CPU time.
MARKED = {
    "quick": (
        *("engine/test_rules", "engine/test_orchestrator", "engine/test_playbook.py", "engine/test_small_readers"),
        *("facts/test_parties", "facts/test_dates", "facts/test_periods", "forms/test_filling", "contract/test_facts"),
        *("reading/test_pdf", "reading/test_text", "reading/test_containers", "reading/test_notes", "markup/"),
        *("llm/test_parsing", "llm/test_masking", "backtest/test_scores", "backtest/test_labels"),
        *("redline/test_phrases", "compare/test_changes", "cli/test_env_file", "record/test_rules", "ops/test_logs"),
        *("record/test_audit.py::test_a_change_and_its_entry", "desk/test_docusign.py::test_the_doctor"),
        *("desk/test_kill_switch.py::test_a_running_review", "desk/test_first_read.py::test_legal_gets_a_card"),
        *("demo/test_samples", "test_docs", "test_subsets"),
    ),
    "smoke": (
        *("desk/test_first_read", "slack/test_serve", "teams/test_serve", "llm/test_what_is_sent", "cli/test_review"),
        *("reading/test_pdf", "reading/test_office", "reading/test_containers", "redline/test_word", "markup/"),
    ),
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for marker, starts in MARKED.items():
            if item.nodeid.removeprefix("tests/").startswith(starts):
                item.add_marker(marker)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would skip, as CI does")
    parser.addoption("--postgresql", action="store_true", help="keep the record of the desk's tests in PostgreSQL")
    parser.addoption("--screenshots", type=Path, metavar="FOLDER", help="save the README's picture of the demo there")


@pytest.fixture(scope="session")
def postgres():
    if programs() is None:
        pytest.skip("PostgreSQL's server is not installed.")
    with Postgres() as server:
        yield server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _without_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _without_skip((yield), collector.config)


def _without_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report
