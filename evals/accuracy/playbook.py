"""Measure the embedded engine on development NDAs: `python -m evals.accuracy.playbook [dev|test]`."""

import argparse
import statistics
import time
from pathlib import Path
from random import Random

from evals.labels.data import flag_labels, json_lines, nda_document, planted_clauses, standard_labels, standard_ndas
from governance.policy.playbook import load_playbook
from pipeline.outputs.backtest.scores import Outcome, Share, score
from pipeline.review import Reviewer
from schemas.document import File
from schemas.playbook import HARD_RULES
from schemas.review import Review

SECOND_WRITER = Path(__file__).parents[1] / "labels" / "planted.jsonl"


def outcome(row: dict, review: Review) -> Outcome:
    reported = frozenset(finding.rule for finding in review.findings)
    return Outcome(row["id"], review.route, reported, frozenset(row["flags"]), frozenset(row["unsure"]), row["kind"])


def plant(text: str, clause: str, rng: Random) -> str:
    """Put the clause between two sentences in the body: as its own paragraph, or at the end of another."""
    lines = text.split("\n")
    body = range(len(lines) // 5, len(lines) * 4 // 5)
    at = rng.choice([i for i in body if len(lines[i]) > 80 and lines[i].rstrip().endswith(".")] or list(body))
    lines[at] += rng.choice(["\n", " "]) + clause
    return "\n".join(lines)


def review_text(reviewer: Reviewer, text: str) -> Review:
    return reviewer.review(File("nda.txt", text.encode()))


def planted_reviews(
    reviewer: Reviewer, clauses: list[dict], hosts: list[str], hosts_each: int
) -> list[tuple[dict, Review]]:
    rng = Random(0)
    return [
        (clause, review_text(reviewer, plant(host, clause["text"], rng)))
        for clause in clauses
        for host in rng.sample(hosts, hosts_each)
    ]


def share(cases: list[bool]) -> Share:
    return Share(sum(cases), len(cases))


def report_real(reviewer: Reviewer, part: str) -> None:
    rows, outcomes, seconds = flag_labels(part), [], []
    reviewer.review_document(nda_document(rows[0]["id"]))
    for row in rows:
        document = nda_document(row["id"])
        began = time.process_time()
        outcomes.append(outcome(row, reviewer.review_document(document)))
        seconds.append(time.process_time() - began)
    scores = score(outcomes, [rule.id for rule in reviewer.brief.playbook.rules], HARD_RULES)
    print(f"Flag recall: {scores.flags.recall}\nFalse alarms: {scores.flags.false_alarms}")
    print(f"Escalation recall: {scores.escalation_recall}\nUnsafe clears, real NDAs: {scores.unsafe_clears}")
    print(f"Median CPU time from text to review: {statistics.median(seconds) * 1000:.0f} ms\n")
    print("| Rule | Found | False alarms |\n|---|---|---|")
    for rule, (recall, alarms) in scores.by_rule.items():
        print(f"| `{rule}` | {recall.part} of {recall.whole} | {alarms.part} of {alarms.whole} |")


def report_standard(reviewer: Reviewer, part: str, hosts_each: int) -> None:
    flagged = {row["id"] for row in standard_labels() if row.get("flags")}
    hosts = [text for name, text in standard_ndas(part).items() if name not in flagged]
    cleared = [host for host in hosts if review_text(reviewer, host).route == "standard"]
    print(f"\nClear rate: {Share(len(cleared), len(hosts))}")
    report_planted(planted_reviews(reviewer, planted_clauses(part), hosts, hosts_each))
    if part == "test":
        # Only a host that is cleared without the clause can show an unsafe clear.
        print("\nA second writer's clauses, each in one NDA that is cleared without it")
        report_planted(planted_reviews(reviewer, json_lines(SECOND_WRITER), cleared, 1))


def report_planted(planted: list[tuple[dict, Review]]) -> None:
    risky = [(clause, review) for clause, review in planted if clause["rule"]]
    own_rule = [any(f.rule == clause["rule"] for f in review.findings) for clause, review in risky]
    harmless = [review.route == "standard" for clause, review in planted if not clause["rule"]]
    print(f"Clear rate with a harmless clause planted: {share(harmless)}")
    print(f"Unsafe clears, planted: {share([review.route == 'standard' for _, review in risky])}")
    print(f"Planted clause reported under its own rule: {share(own_rule)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="test", choices=["dev", "test"])
    parser.add_argument("--hosts", type=int, default=3, help="how many standard NDAs each clause is planted in")
    args = parser.parse_args()
    engine = Reviewer(load_playbook())
    report_real(engine, args.part)
    report_standard(engine, args.part, args.hosts)
