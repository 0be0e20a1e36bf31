"""Does an NDA get the same verdict in every format? `python -m evals.accuracy.formats FOLDER`

Twenty real NDAs are converted by outside programs: LibreOffice, pandoc, Poppler and heif-enc. The files, and what was
read from them, are kept in FOLDER; delete its .json files after a change to the reader.
"""

import argparse
import subprocess
from collections import Counter
from email.message import EmailMessage
from html import escape
from itertools import cycle, product
from pathlib import Path
from zipfile import ZipFile

from PIL import Image

from evals.labels.data import contractnli, held_out_ids, standard_ndas
from governance.policy.playbook import load_playbook
from pipeline.reading import read
from pipeline.review import Reviewer
from schemas.document import Document, File
from schemas.review import Review
from testkit.files import email, outlook
from testkit.libreoffice import convert

TEXT_FORMATS = ["pdf", "docx", "docm", "dotx", "doc", "rtf", "odt", "md", "html", "mhtml", "epub", "pptx", "xlsx"]
TEXT_FORMATS += ["eml", "msg", "zip"]
PICTURES = ["tiff", "png", "jpg", "webp", "heic"]
# A picture file holds all the pages, one under another, and WebP allows seven.
LONGEST = 11_000


def sources() -> dict[str, str]:
    """The first twelve unedited NDAs that are short enough, and the eight shortest that were edited to be standard."""
    real = {name: row["text"] for name, row in contractnli("dev").items() if name not in held_out_ids()}
    short = [(name, text) for name, text in real.items() if len(text) < LONGEST][:12]
    standard = sorted(standard_ndas("dev").items(), key=lambda item: len(item[1]))[:8]
    return dict(short) | {f"standard-{name}": text for name, text in standard}


def run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def write_text_formats(folder: Path, ndas: dict[str, str]) -> None:
    def libreoffice(source: str, target: str, *options: str) -> None:
        convert([folder / f"{name}.{source}" for name in ndas], target, folder, *options)

    for name, text in ndas.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
        cells = "\n".join('"' + line.replace('"', '""') + '"' for line in text.split("\n"))
        (folder / f"{name}.csv").write_text(cells, encoding="utf-8")
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.split("\n"))
        (folder / f"{name}.htm").write_text(f'<html><meta charset="utf-8"><body>{paragraphs}', encoding="utf-8")
    libreoffice("htm", "odt", "--infilter=HTML (StarWriter)")
    for target in ("pdf", "docx", "docm", "dotx", "doc", "rtf", "html", "epub"):
        libreoffice("odt", target)
    libreoffice("csv", "xlsx", "--infilter=CSV:44,34,76,1,1/2")
    for name in ndas:
        run(folder, "pandoc", f"{name}.docx", "-t", "gfm", "-o", f"{name}.md")
        run(folder, "pandoc", f"{name}.docx", "-o", f"{name}.pptx")
        pack(folder, name)


def pack(folder: Path, name: str) -> None:
    archive = EmailMessage()
    archive.add_related((folder / f"{name}.html").read_text(encoding="utf-8"), subtype="html", cte="quoted-printable")
    (folder / f"{name}.mhtml").write_bytes(archive.as_bytes())
    (folder / f"{name}.eml").write_bytes(
        email("Attached.", {"NDA.pdf": (folder / f"{name}.pdf").read_bytes()}).as_bytes()
    )
    (folder / f"{name}.msg").write_bytes(outlook("Attached.", {"NDA.docx": (folder / f"{name}.docx").read_bytes()}))
    with ZipFile(folder / f"{name}.zip", "w") as zipped:
        zipped.write(folder / f"{name}.odt", "NDA.odt")


def scan(folder: Path, name: str, extension: str) -> None:
    path = folder / f"{name}.{extension}"
    if not any(folder.glob(f"{name}-page*")):
        run(folder, "pdftoppm", "-r", "200", "-gray", f"{name}.pdf", f"{name}-page")
    pages = [Image.open(page).copy() for page in sorted(folder.glob(f"{name}-page*"))]
    if options := {"scan.pdf": {"resolution": 200}, "tiff": {"compression": "tiff_lzw"}}.get(extension):
        pages[0].save(path, save_all=True, append_images=pages[1:], **options)
        return
    strip = Image.new("L", (pages[0].width, sum(page.height for page in pages)))
    for index, page in enumerate(pages):
        strip.paste(page, (0, index * page.height))
    if extension == "heic":
        strip.save(folder / "strip.png", compress_level=1)
        run(folder, "heif-enc", "-p", "preset=ultrafast", "strip.png", "-o", path.name)
    else:
        strip.save(path)


def document(folder: Path, name: str, extension: str) -> Document:
    path, kept = folder / f"{name}.{extension}", folder / f"{name}.{extension}.json"
    if extension in ("scan.pdf", *PICTURES) and not path.exists():
        scan(folder, name, extension)
    if not kept.exists():
        kept.write_text(read(File(path.name, path.read_bytes())).model_dump_json(), encoding="utf-8")
    return Document.model_validate_json(kept.read_bytes())


def verdict(review: Review) -> set[str]:
    return {f"route {review.route}", *(finding.rule for finding in review.findings)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--one-picture", action="store_true", help="give each NDA one picture format, in turn")
    options = parser.parse_args()
    folder, ndas = options.folder.resolve(), sources()
    if not folder.exists():
        folder.mkdir(parents=True)
        write_text_formats(folder, ndas)
    reviewer = Reviewer(load_playbook("nda"))
    reviews: dict[str, Review] = {}

    def review_of(name: str, extension: str) -> Review:
        # The engine never looks at a file's name or format, so documents that are otherwise equal share a review.
        found = document(folder, name, extension)
        if (key := found.model_dump_json(exclude={"name", "format"})) not in reviews:
            reviews[key] = reviewer.review_document(found)
        return reviews[key]

    expected = {name: review_of(name, "txt") for name in ndas}
    print("Routes as plain text:", dict(Counter(review.route for review in expected.values())))
    groups = {
        "Text formats": list(product(ndas, TEXT_FORMATS)),
        "Scanned PDFs": list(product(ndas, ["scan.pdf"])),
        "Pictures": list(zip(ndas, cycle(PICTURES)) if options.one_picture else product(ndas, PICTURES)),
    }
    for group, pairs in groups.items():
        same = unsafe = 0
        for name, extension in pairs:
            review = review_of(name, extension)
            unsafe += review.route == "standard" and expected[name].route != "standard"
            if differences := verdict(review) ^ verdict(expected[name]):
                print(f"  {name}.{extension}: differs in {', '.join(sorted(differences))}")
            same += not differences
        total = len(pairs)
        print(f"{group}: same route and rules in {same} of {total} ({same / total:.1%}); {unsafe} unsafe clears")


if __name__ == "__main__":
    main()
