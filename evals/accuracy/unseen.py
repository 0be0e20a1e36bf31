"""Measure flags, parties and sides on what nothing was trained on or tuned to: `python -m evals.accuracy.unseen`."""

from itertools import cycle
from random import Random

from evals.accuracy.playbook import outcome, plant, report_planted, review_text, share
from evals.labels.data import DATA, MEASURES, json_lines
from evals.labels.edited import edited_ndas
from governance.policy.playbook import load_playbook
from pipeline.outputs.backtest.scores import score
from pipeline.review import Reviewer
from pipeline.text.names import core_words
from schemas.playbook import HARD_RULES

# The rules before those on what the ordinary clauses say.
_FIRST_RULES = 23


def report_real(reviewer: Reviewer) -> None:
    rows = json_lines(MEASURES / "unseen.jsonl")
    reviews = [review_text(reviewer, (DATA / row["id"]).read_text(encoding="utf-8")) for row in rows]
    outcomes = list(map(outcome, rows, reviews))
    rules = [rule.id for rule in reviewer.brief.playbook.rules]
    first, later = (score(outcomes, some, HARD_RULES) for some in (rules[:_FIRST_RULES], rules[_FIRST_RULES:]))
    print(f"Flag recall: {first.flags.recall}\nFalse alarms: {first.flags.false_alarms}")
    print(f"Escalation recall: {first.escalation_recall}\nUnsafe clears, real NDAs: {first.unsafe_clears}")
    print(f"The ten later rules: recall {later.flags.recall}, false alarms {later.flags.false_alarms}")
    named = [(row["parties"], review.facts.parties) for row, review in zip(rows, reviews, strict=True)]
    both = [_cores(labelled) <= _cores(found) for labelled, found in named if len(labelled) == 2]
    print(f"Both parties found: {share(both)}")


def _cores(names: list[str]) -> set[str]:
    return {"".join(core_words(name)) for name in names}


def report_clauses(reviewer: Reviewer, file: str) -> None:
    """Each clause goes into one NDA that is cleared without it. Acme stands for us, and Zenith for the other party."""
    hosts = [(host.text, review_text(reviewer, host.text)) for host in edited_ndas("test")]
    cleared = [(text, r.facts.parties) for text, r in hosts if r.route == "standard" and len(r.facts.parties) == 2]
    rng, planted = Random(0), []
    for clause, (text, (us, them)) in zip(json_lines(MEASURES / file), cycle(cleared)):
        words = them.join(part.replace("Acme", us) for part in clause["text"].split("Zenith"))
        planted.append((clause, review_text(Reviewer(reviewer.brief.playbook, [us]), plant(text, words, rng))))
    print(f"\n{file}")
    report_planted(planted)
    sides = [
        (clause["binds"], finding.binds)
        for clause, review in planted
        for finding in review.findings
        if clause.get("binds") and finding.rule == clause["rule"]
    ]
    if not sides:
        return
    print(f"Whom a finding binds, right: {share([labelled == said for labelled, said in sides])}")
    print(f"Whom a finding binds, backwards: {share([set(pair) == {'us', 'them'} for pair in sides])}")


if __name__ == "__main__":
    engine = Reviewer(load_playbook())
    report_real(engine)
    report_clauses(engine, "unseen-planted.jsonl")
    report_clauses(engine, "unseen-plain.jsonl")
