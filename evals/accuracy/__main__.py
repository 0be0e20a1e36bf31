"""Print every accuracy figure: `python -m evals.accuracy [MEASURE...]`."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# It measures a model of the user's choice, so it has no figure of its own.
_NEEDS_A_PROVIDER = "council_handoffs"
# `confidence` reviews the same NDAs and prints these figures too, so a full run need not do it twice.
_PRINTED_BY_ANOTHER = "edits"


def measures() -> list[str]:
    modules = (path for path in sorted(Path(__file__).parent.glob("[a-z]*.py")) if path.stem != _NEEDS_A_PROVIDER)
    return [path.stem for path in modules if '__name__ == "__main__"' in path.read_text(encoding="utf-8")]


def passes(name: str) -> bool:
    print(f"\n## {name}\n", flush=True)
    before = sum(os.times()[:4])
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [f"{scratch}/files", "--one-picture"] if name == "formats" else []
        finished = subprocess.run([sys.executable, "-m", f"evals.accuracy.{name}", *arguments])
    print(f"({sum(os.times()[:4]) - before:.0f} seconds of CPU time)")
    return finished.returncode == 0


parser = argparse.ArgumentParser(prog="python -m evals.accuracy", description=__doc__)
parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"{', '.join(measures())}; all by default")
names = parser.parse_args().names or [name for name in measures() if name != _PRINTED_BY_ANOTHER]
if unknown := set(names) - set(measures()):
    parser.error(f"{min(unknown)} is not a measure")
if failed := [name for name in names if not passes(name)]:
    sys.exit(f"\nThese did not finish: {', '.join(failed)}. evals/README.md says what each needs.")
