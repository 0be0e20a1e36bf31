import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipeline.reading.isolated import IsolatedReader, Unreadable
from schemas.document import File, Rejected
from testkit.files import NDA, TEXT, needs_libreoffice, pdf, rules, typeset, zipped

PDF = File("NDA.pdf", pdf(typeset(NDA)))


@pytest.fixture(scope="module")
def reader():
    reader = IsolatedReader(workers=2)
    yield reader
    reader.close()


def test_eight_at_once_and_then_a_ninth_in_another_process(reader):
    with ThreadPoolExecutor(8) as pool:
        documents = [*pool.map(reader.read, [PDF] * 8), reader.read(PDF)]
    assert [document.text for document in documents] == [TEXT] * 9
    assert reader.call(os.getpid) != os.getpid()


def test_unpacking_and_rejections_come_back(reader):
    assert reader.unpack(File("all.zip", zipped(dict([PDF])))) == [PDF]
    with pytest.raises(Rejected, match="empty"):
        reader.read(File("NDA.pdf", b""))


@pytest.mark.parametrize(
    ("call", "message"),
    [((os.abort,), "crash"), ((bytearray, 3 << 30), "memory"), ((int, "secret words"), r"^[^:]*\(ValueError\)\.$")],
)
def test_a_failure_spoils_only_its_own_file(reader, call, message):
    with pytest.raises(Unreadable, match=message):
        reader.call(*call)
    assert reader.read(PDF).text == TEXT


def test_a_worker_that_was_taken_over_cannot_run_code_in_the_server(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    reader = IsolatedReader(workers=1)
    # The worker's replies go out on the first free descriptor.
    with pytest.raises(Unreadable, match="invalid answer"):
        reader.call(os.write, 3, pickle.dumps(Trap()) + b"\n")
    assert not (tmp_path / "ran").exists()
    assert reader.read(PDF).text == TEXT
    reader.close()


@needs_libreoffice
def test_libreoffice_runs_under_the_caps(reader):
    assert reader.read(File("NDA.rtf", rb"{\rtf1 The terms.}")).text == "The terms."


def test_a_file_that_takes_too_long_goes_unread():
    reader = IsolatedReader(workers=1, seconds=0.01)
    with pytest.raises(Unreadable, match="seconds"):
        reader.call(time.sleep, 600)
    document = reader.read(PDF)
    reader.close()
    assert (document.text, rules(document)) == ("", {"unread_content"})


def test_a_worker_has_no_secrets(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "made-up")
    reader = IsolatedReader(workers=1)
    assert reader.call(os.getenv, "SLACK_BOT_TOKEN") is None
    reader.close()
