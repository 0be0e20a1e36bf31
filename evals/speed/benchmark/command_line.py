"""Time each command, cold, on a small and a large input."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.labels.data import DATA, cuad_labels, flag_labels, nda_document, nda_file
from evals.speed.benchmark.timing import FIRSTREAD, median_run, timed
from testkit.word_files import word_file


def run() -> None:
    print("| Command | Input | Time |\n|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for command, described in _cases(folder):
            # A second import would find every file already there.
            timing = (timed if command.startswith("import") else median_run)([[FIRSTREAD, *command.split()]], folder)
            label = " ".join(word for word in command.split() if "." not in word and word != "-o")
            print(f"| `{label}` | {described} | {timing.wall:.2f} s |", flush=True)


def _cases(folder: Path) -> list[tuple[str, str]]:
    """Writes the inputs. They are from the held-out parts: the median document, and the longest."""
    ids = [row["id"] for row in flag_labels("test")]
    pdfs = sorted((nda for nda in ids if nda.startswith("kleister")), key=lambda nda: len(nda_document(nda).text))
    contracts = sorted((DATA / "cuad" / row["file"] for row in cuad_labels("test")), key=lambda p: p.stat().st_size)
    cases = [("--help", ""), ("playbook show", ""), ("playbook check", "")]
    for size, nda, contract in (
        ("usual", pdfs[len(pdfs) // 2], contracts[len(contracts) // 2]),
        ("long", pdfs[-1], contracts[-1]),
    ):
        text = nda_document(nda).text
        (folder / f"{size}.pdf").write_bytes(nda_file(nda).data)
        (folder / f"{size}.docx").write_bytes(word_file(text).data)
        shutil.copy(contract, folder / f"{size}.txt")
        words = f"{len(text.split()):,} words"
        cases += [
            (f"review {size}.pdf", f"PDF, {words}"),
            (f"review {size}.docx", f"DOCX, {words}"),
            (f"review {size}.pdf --report ./copies", f"PDF, {words}"),
            (f"review {size}.txt --playbook contract", f"Text, {len(contract.read_bytes().split()):,} words"),
            (f"redline {size}.docx -o {size}_redline.docx", f"DOCX, {words}"),
            (f"compare {size}.pdf {size}_redline.docx", f"PDF and DOCX, {words}"),
        ]
    (folder / "past").mkdir()
    for file in map(nda_file, ids):
        (folder / "past" / file.name).write_bytes(file.data)
    rows = [f"{nda_file(row['id']).name},{' '.join(row['flags']) or 'none'}" for row in flag_labels("test")]
    (folder / "labels.csv").write_text("\n".join(["file,rules", *rows]), encoding="utf-8")
    many = f"{len(ids)} NDAs"
    return [
        *cases,
        ("backtest ./past --labels labels.csv", many),
        ("import --all-signed ./past", many),
        ("audit verify", many),
        ("register export -o register.xlsx", many),
    ]
