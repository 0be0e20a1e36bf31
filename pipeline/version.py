"""The engine's version. It changes with the code, the weights and the libraries that can change a verdict."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import metadata
from pathlib import Path
from zlib import crc32

_ROOT = Path(__file__).parents[1]
_ENGINE = ("schemas", "governance/policy", "pipeline")
# These folders can't change a verdict: they are caches, or code that only uses a finished review.
_LEFT_OUT = {"__pycache__", "backtest", "markup", "redline"}
_SAMPLES, _SAMPLE_BYTES = 64, 4096


@cache
def engine_version() -> str:
    package = metadata("firstread")
    libraries = " ".join(_installed(package.get_all("Requires-Dist") or []))
    return f"{package['Version']}+{crc32(libraries.encode(), checksum_of_files(_ROOT)):08x}"


def checksum_of_files(root: Path) -> int:
    checksum = 0
    for package in _ENGINE:
        for folder, subfolders, names in os.walk(root / package):
            subfolders[:] = sorted(set(subfolders) - _LEFT_OUT)
            for name in sorted(name for name in names if not name.startswith(".")):
                for part in (name.encode(), *_contents(os.path.join(folder, name))):
                    checksum = crc32(part, checksum)
    return checksum


def _contents(path: str) -> Iterator[bytes]:
    """A small file whole, or samples of a large one. Reading all of the weights would slow every start."""
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if size <= 4 * _SAMPLES * _SAMPLE_BYTES:
            yield file.read()
            return
        yield str(size).encode()
        for sample in range(_SAMPLES):
            file.seek((size - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
            yield file.read(_SAMPLE_BYTES)


def _installed(requirements: list[str]) -> list[str]:
    """Each library's name and version, from the name of its metadata folder. Parsing the metadata is far slower."""
    names = {re.split(r"[^\w.-]", each)[0].lower().replace("-", "_") for each in requirements if "extra ==" not in each}
    entries = {entry.lower() for folder in sys.path if os.path.isdir(folder) for entry in os.listdir(folder)}
    return sorted(entry for entry in entries if entry.endswith(".dist-info") and entry.partition("-")[0] in names)
