"""Time the reader alone and the whole command: on each kind of file, at ten times the pages, and past each limit."""

import time
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from evals.labels.data import DATA
from evals.speed.benchmark.timing import FIRSTREAD, median_run
from pipeline.reading import read
from schemas.document import File, Rejected
from testkit.files import NDA, TEXT, converted, email, pdf, saved, word, zipped


def run() -> None:
    print("| File | Reading alone | `firstread review` | Outcome |\n|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for title, data, runs in _cases():
            seconds, outcome = sorted(_read(data) for _ in range(runs))[runs // 2]
            (folder / "file").write_bytes(data)
            whole = median_run([[FIRSTREAD, "review", "--json", "file"]], folder, runs, succeeds=(0, 1))
            print(f"| {title} | {seconds:.2f} s | {whole.wall:.2f} s | {outcome} |", flush=True)


def _read(data: bytes) -> tuple[float, str]:
    began, outcome = time.perf_counter(), "refused"
    with suppress(Rejected):
        outcome = f"{len(read(File('file', data)).text.split()):,} words"
    return time.perf_counter() - began, outcome


def _cases() -> Iterator[tuple[str, bytes, int]]:
    """A title, a file, and how often to time it."""
    sources = sorted((DATA / "kleister" / "documents").glob("*.pdf"))
    for count in (40, 400):
        yield f"Text PDF, {count} pages", _text_pdf(sources, count), 3
    for count in (10, 100):
        yield f"Scan at 200 dpi, {count} pages", _scanned(_text_pdf(sources, count)), 1
    paragraphs = read(File("file", _text_pdf(sources, 40))).text.split("\n")
    docx = saved(word(paragraphs=paragraphs))
    yield "DOCX, 40 pages", docx, 3
    yield "DOCX, 400 pages", saved(word(paragraphs=paragraphs * 10)), 3
    for kind in ("odt", "html", "doc"):
        yield f"{kind.upper()}, 40 pages", converted(docx, "docx", kind), 3
    yield "Email with that DOCX", email("Attached.", {"NDA.docx": docx}).as_bytes(), 3
    yield "PDF of 501 pages", pdf(*[""] * 501), 3
    yield "DOCX of 700 pages", saved(word(paragraphs=NDA * 4200)), 3
    yield "File of 51 MB", bytes(51_000_000), 3
    yield "Text of 49 MB", (TEXT * 70_000).encode(), 3
    yield "HTML of 49 MB", ("<html>" + f"<p>{TEXT}" * 70_000).encode(), 3
    yield "ZIP of 201 MB unpacked", zipped({"big.txt": bytes(201_000_000)}), 3


def _text_pdf(sources: list[Path], count: int) -> bytes:
    """The second page of one NDA after another. A scanned page that came twice would be read only once."""
    joined = pypdfium2.PdfDocument.new()
    for source in map(pypdfium2.PdfDocument, islice(cycle(sources), count)):
        joined.import_pages(source, [min(1, len(source) - 1)])
    return saved(joined)


def _scanned(data: bytes) -> bytes:
    first, *others = (page.render(scale=200 / 72).to_pil().convert("L") for page in pypdfium2.PdfDocument(data))
    first.save(buffer := BytesIO(), "PDF", save_all=True, append_images=others, resolution=200)
    return buffer.getvalue()
