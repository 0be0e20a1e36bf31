"""Find the file that each label is about."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from pipeline.outputs.backtest.labels import Label, LabelError


def pair_labels(names: Sequence[str], labels: Sequence[Label]) -> tuple[dict[str, Label], list[Label]]:
    """The filled-in labels by file, and those whose file is not there. `names` are paths within the folder."""
    exact = set(names)
    known_as: dict[str, list[str]] = defaultdict(list)
    for name in names:
        path = _path(name)
        for form in {str(path), path.name, path.stem}:
            known_as[form].append(name)
    paired: dict[str, Label] = {}
    unpaired = []
    for label in labels:
        if label.rules is None:
            continue
        path = _path(label.file)
        fitting = [label.file] if label.file in exact else known_as.get(str(path)) or known_as.get(path.name, [])
        if len(fitting) > 1:
            raise LabelError(f"{label.file!r} could be {fitting[0]!r} or {fitting[1]!r}. Write the one that you mean.")
        if not fitting:
            unpaired.append(label)
        elif fitting[0] in paired:
            raise LabelError(f"{label.file!r} and {paired[fitting[0]].file!r} are the same file. Keep one row.")
        else:
            paired[fitting[0]] = label
    return paired, unpaired


def _path(name: str) -> PurePosixPath:
    """A path in one spelling, whatever its slashes, capitals, spaces or Unicode form."""
    return PurePosixPath(" ".join(unicodedata.normalize("NFKC", name).casefold().replace("\\", "/").split()))
