import json

import pytest

from bot.cli.main import main
from pipeline.reading import read
from schemas.document import File
from testkit.word_files import word_file
from tests.compare.samples import NDA, SIGNED, changed

FLAWED = changed("three (3)", "ten (10)", "the State of New York", "Germany")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nda.docx").write_bytes(word_file(FLAWED).data)
    return tmp_path


def test_redline_writes_the_file_and_prints_only_the_cover_note(folder, capsys):
    assert main(["redline", "nda.docx", "-o", "out.docx"]) == 0
    assert read(File("out.docx", (folder / "out.docx").read_bytes())).text == changed(
        "shall be governed by the laws of the State of New York", "is governed by the laws of the State of Delaware"
    )
    printed = capsys.readouterr()
    assert printed.out.startswith("Hello,")
    assert "§7: We have changed the governing law to Delaware." in printed.out
    assert "Non-US law" in printed.err
    assert "Non-US law" not in printed.out


def test_a_rule_can_be_skipped(capsys):
    assert main(["redline", "nda.docx", "--skip", "non_us_jurisdiction", "--json"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert ([ask["id"] for ask in line["asks"]], line["output"]) == (["long_term"], "nda_redline.docx")


@pytest.mark.parametrize(
    "words", [["-o", "nda.docx"], ["-o", "out.pdf"], ["-o", "no/out.docx"], ["--skip", "nope"], []]
)
def test_a_wrong_call_overwrites_nothing(folder, words):
    (folder / "nda_redline.docx").write_text("Legal's own work")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["redline", "nda.docx", *words]) == 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("words", [["redline", "empty.pdf"], ["compare", "nda.docx", "empty.pdf"]])
def test_a_bad_file_is_named(folder, capsys, words):
    (folder / "empty.pdf").touch()
    assert main(words) == 1
    assert capsys.readouterr().err.startswith("empty.pdf: ")


def test_compare_gives_before_and_after_across_formats(folder, capsys):
    (folder / "v2.txt").write_text(changed("ten (10)", "three (3)", "shall not", "shall", text=FLAWED))
    assert main(["compare", "nda.docx", "v2.txt", "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert [(change["before"], change["after"]) for change in changes] == [("not", ""), ("ten (10)", "three (3)")]
    main(["compare", "nda.docx", "v2.txt", "--asks"])
    shown = capsys.readouterr().out
    assert shown.startswith("Don't sign this version. Still open: Non-US law")
    expected = ["1 other change, 1 not tracked", "Still open: Non-US law (§7). They refused", "[-not-]", "The playbook"]
    assert all(words in shown for words in [*expected, "They agreed to three years (§6)"])


def test_compare_says_when_only_signatures_changed(folder, capsys):
    (folder / "old.txt").write_text(NDA)
    (folder / "new.txt").write_text(SIGNED)
    main(["compare", "old.txt", "new.txt"])
    assert capsys.readouterr().out.startswith("Only signatures and their dates changed")
