"""Convert files with LibreOffice."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from schemas.document import File


@cache
def _profile() -> TemporaryDirectory:
    """One for each process, since LibreOffice is slow to make one and two running copies can't share it."""
    return TemporaryDirectory()


def convert(paths: list[Path], suffix: str, folder: Path, *options: str) -> None:
    profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", suffix, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)


def converted(files: list[File], suffix: str) -> list[File]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}{Path(file.name).suffix}") for index, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(file.data)
        convert(paths, suffix, Path(folder, "out"))
        return [
            File(f"{Path(file.name).stem}.{suffix}", Path(folder, "out", f"{path.stem}.{suffix}").read_bytes())
            for path, file in zip(paths, files, strict=True)
        ]
