"""`firstread playbook`: print a playbook's rules, or check a file of your own."""

import argparse

import yaml

from bot.cli.main import UsageError
from bot.settings import ReviewSettings, SetupError, load
from governance.policy.playbook import BUILT_IN, PlaybookError, load_playbook, read_file
from governance.policy.playbook_advice import without_effect
from pipeline.llm import CouncilError, reads_descriptions
from schemas.playbook import Playbook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=["show", "check"],
        help="show prints YAML that you can save and edit; check finds mistakes in it",
    )
    parser.add_argument(
        "playbook", nargs="?", default="nda", metavar="NAME|PATH", help="nda (the default), contract or a file"
    )


def run(args: argparse.Namespace) -> int:
    try:
        playbook = load_playbook(args.playbook)
    except PlaybookError as error:
        if args.action == "show":
            raise UsageError(str(error)) from error
        print(error)
        return 1
    if args.action == "show":
        shown = playbook.model_dump(exclude={"checks": True, "rules": {"__all__": {"examples"}}})
        for rule, written in zip(playbook.rules, shown["rules"], strict=True):
            written |= {"examples": rule.examples} if rule.examples else {}
            if rule.positions:
                del written["fallback"]
        print(yaml.safe_dump(shown, sort_keys=False, allow_unicode=True, width=110), end="")
        return 0
    advice = [] if args.playbook in BUILT_IN else _advice(playbook, args.playbook)
    hard = sum(rule.severity == "hard" for rule in playbook.active_rules)
    verdict = "is valid, but not all of it takes effect" if advice else "is valid"
    counts = f"{len(playbook.active_rules)} rules on, {hard} hard"
    print(*advice, f"{playbook.name} {verdict}: {counts}. Version {playbook.version}.", sep="\n")
    return 0


def _advice(playbook: Playbook, path: str) -> list[str]:
    try:
        problems = without_effect(playbook, bool(load(ReviewSettings).company_names), reads_descriptions())
    except (SetupError, CouncilError) as error:
        raise UsageError(str(error)) from error
    return list(map(read_file(path).with_line, problems))
