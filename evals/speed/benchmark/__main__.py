"""Time every feature through every interface, and three open reviewers: `python -m evals.speed.benchmark [PART...]`."""

import argparse
from importlib import import_module

PARTS = ("rivals", "command_line", "reading", "redlines", "contracts", "council", "chat", "demo")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"{part} is not a part")
    import_module(f"evals.speed.benchmark.{part}").run()
    print()
