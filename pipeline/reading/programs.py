"""The two outside programs: Tesseract for scans, and LibreOffice for old Word files."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pipeline.reading.draft import Unreadable


class Program(NamedTuple):
    name: str
    commands: tuple[str, ...]
    reads: str
    package: str

    def path(self) -> str | None:
        return next(filter(None, map(shutil.which, self.commands)), None)

    @property
    def missing(self) -> str:
        cause = f"{self.name} is not installed, so {self.reads} can't be read."
        return f"{cause} An admin can install it (apt install {self.package})."

    def run(self, *arguments: str, feed: bytes = b"") -> bytes:
        if not (path := self.path()):
            raise Unreadable(self.missing)
        # Pages are read side by side, which is faster than Tesseract's own threads.
        environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
        try:
            return subprocess.check_output(
                [path, *arguments], input=feed, stderr=subprocess.DEVNULL, env=environment, timeout=_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Unreadable(f"{self.name}, which reads {self.reads}, took more than {_SECONDS} seconds.") from None
        except subprocess.CalledProcessError:
            raise Unreadable(f"{self.name}, which reads {self.reads}, failed on this file.") from None


TESSERACT = Program("Tesseract", ("tesseract",), "scans and pictures", "tesseract-ocr")
LIBREOFFICE = Program(
    "LibreOffice",
    ("soffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice"),
    ".doc and .rtf files",
    "libreoffice-writer",
)
_SECONDS = 300
_FILTERS = {"doc": "MS Word 97", "rtf": "Rich Text Format"}
# A document may neither run a macro nor make LibreOffice fetch what it links to.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop></item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update"><prop oor:name="Link"><value>2</value></prop></item>
</oor:items>"""


def missing_programs() -> list[str]:
    return [program.missing for program in (TESSERACT, LIBREOFFICE) if not program.path()]


def to_docx(data: bytes, file_format: str) -> bytes:
    """Other readers of .doc and .rtf give tracked deletions as live text. A DOCX keeps them marked as deleted."""
    with TemporaryDirectory(prefix="firstread-") as folder:
        source, profile = Path(folder, f"in.{file_format}"), Path(folder, "profile")
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
        options = ["--headless", f"--infilter={_FILTERS[file_format]}", "--convert-to", "docx", "--outdir", folder]
        LIBREOFFICE.run(f"-env:UserInstallation={profile.as_uri()}", *options, str(source))
        if not source.with_suffix(".docx").exists():
            raise Unreadable("LibreOffice could not open this file. Save it as a PDF or DOCX file, and send that.")
        return source.with_suffix(".docx").read_bytes()
