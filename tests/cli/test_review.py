import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from bot.cli.terminal import Terminal
from tests.engine.ndas import EXAMPLES, with_clause

NDAS = [EXAMPLES / name for name in ("acme-nda.txt", "globex-nda.txt", "standard-nda.txt")]


def firstread(folder, *words):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FIRSTREAD_")}
    command = [Path(sys.executable).with_name("firstread"), *words]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=300)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_keeps_the_order_and_goes_on_past_a_bad_file(tmp_path):
    (tmp_path / "empty.pdf").touch()
    files = [NDAS[0], "empty.pdf", NDAS[1], "absent.docx", NDAS[2]]
    result = firstread(tmp_path, "review", "--json", *files)
    reviews = lines(result)
    assert result.returncode == 1
    assert [review["file"] for review in reviews] == [str(file) for file in files]
    assert [review["route"] for review in reviews] == ["escalate", "rejected", "review", "rejected", "standard"]
    assert reviews[0]["facts"] == reviews[0]["facts"] | {"governing_law": "England and Wales", "mutual": True}
    assert {"rule", "severity", "quote", "page", "section", "explanation", "fallback"} <= set(reviews[0]["findings"][0])
    assert len(reviews[0]["provisions"]) == 17
    assert [path.name for path in tmp_path.iterdir()] == ["empty.pdf"]


def test_the_report_shows_a_documents_words_as_text(tmp_path):
    (tmp_path / "[red]a.txt").write_text(with_clause("Each party waives [bold]its[/bold] right to trial by jury."))
    result = firstread(tmp_path, "review", "[red]a.txt")
    assert result.returncode == 0
    assert "[red]a.txt" in result.stdout
    assert "[bold]its[/bold]" in result.stdout


def test_a_piped_report_has_whole_lines_and_no_padding(tmp_path):
    *report, total = firstread(tmp_path, "review", NDAS[0], "absent.pdf").stdout.splitlines()
    assert report == [line.rstrip() for line in report]
    assert any("laws of England and Wales, and the courts of London have exclusive" in line for line in report)
    assert total == "2 files: 1 to send to Legal, 1 not reviewed"


def test_a_terminals_report_is_wrapped_under_its_indent(monkeypatch, capsys):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "30"}.items():
        monkeypatch.setenv(name, value)
    Terminal().print("Each party keeps \x1b[2J the other's secrets.", 5)
    assert capsys.readouterr().out == "     Each party keeps  [2J the\n     other's secrets.\n"


def test_the_bare_command_lists_the_commands(tmp_path):
    result = firstread(tmp_path)
    assert (result.returncode, "Start with: firstread demo" in result.stdout) == (0, True)


def test_an_archive_answers_with_its_worst_document(tmp_path):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        for path in (NDAS[2], NDAS[0]):
            archive.write(path, path.name)
    (review,) = lines(firstread(tmp_path, "review", "--json", "both.zip"))
    assert (review["file"], review["route"], len(review["attachments"])) == ("both.zip", "escalate", 2)


def test_marked_up_copies_never_overwrite_each_other(tmp_path):
    firstread(tmp_path, "review", "--report", "out", NDAS[0], NDAS[0])
    assert len(list((tmp_path / "out").iterdir())) == 2


def test_the_company_comes_from_the_env_file(tmp_path):
    (tmp_path / ".env").write_text("FIRSTREAD_COMPANY=Umbrella; Umbrella Corp\n")
    (review,) = lines(firstread(tmp_path, "review", "--json", NDAS[2]))
    assert [finding["rule"] for finding in review["findings"]] == ["not_our_agreement"]


def test_a_wrong_call_exits_with_2(tmp_path):
    result = firstread(tmp_path, "review", "--playbook", "absent.yml", NDAS[0])
    assert (result.returncode, result.stdout) == (2, "")
    assert "absent.yml" in result.stderr


def test_a_shown_playbook_can_be_saved_and_used(tmp_path):
    shown = firstread(tmp_path, "playbook", "show", EXAMPLES / "playbook.yml")
    (tmp_path / "ours.yml").write_text(shown.stdout, encoding="utf-8")
    checks = [firstread(tmp_path, "playbook", "check", path) for path in ("ours.yml", EXAMPLES / "playbook.yml")]
    assert [check.returncode for check in checks] == [0, 0]
    assert checks[0].stdout.splitlines()[-1] == checks[1].stdout.splitlines()[-1]
