"""Seeded reviews with 30% of the models' replies broken: `python -m evals.accuracy.council_faults [RUNS]`.

All four roles go through the real SDKs to a loopback stand-in, whose answers are scripted. In most runs only a model
stands between the NDA and `standard`, so a repair that lost a finding or a verdict would clear it wrongly.
"""

import logging
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from evals.labels.data import planted_clauses, standard_ndas
from governance.policy.playbook import load_playbook
from pipeline.embedded.roles.council import embedded_council
from pipeline.llm.council import with_models
from pipeline.llm.settings import ROLES, seats_from
from pipeline.review import Reviewer
from pipeline.roles import Brief
from schemas.document import Document, File
from schemas.handoffs import AdversaryReview, ClauseMap, DraftPayload
from schemas.review import Review
from testkit.llm.faults import FAULTS
from testkit.llm.stand_in import Asked, StandIn, agreeable

BROKEN_SHARE = 0.3
# One request a role and no time-outs, so that a seed gives the same run on any machine.
REPEATABLE = {"FIRSTREAD_MODEL_CHUNK_CHARS": "1000000", "FIRSTREAD_MODEL_TIMEOUT": "3600"}
# What the models say in a run. With "planted clause" they find nothing, so the embedded engine has to.
SCRIPTS = ("nothing wrong", "planted clause", "analyzer finds", "adversary finds", "critic fails", "critic unsure")


class Remembering:
    """The embedded Extractor and Adversary, run once for each input. They take most of the time, and never vary."""

    def __init__(self) -> None:
        self.council, self.known = embedded_council(), {}

    def extract(self, document: Document, reads: str) -> ClauseMap:
        if document.text not in self.known:
            self.known[document.text] = self.council.extractor.extract(document, reads)
        return self.known[document.text]

    def challenge(self, clause_map: ClauseMap, draft: DraftPayload, brief: Brief) -> AdversaryReview:
        key = tuple(clause.text for clause in clause_map.clauses), repr(draft.findings)
        if key not in self.known:
            self.known[key] = self.council.adversary.challenge(clause_map, draft, brief)
        return self.known[key]


PLAYBOOK = load_playbook()
EMBEDDED = replace(embedded_council(), extractor=Remembering(), adversary=Remembering())


class Run(NamedTuple):
    script: str
    review: Review
    replies: Counter[str]


def scripted(script: str, asked: Asked) -> dict:
    reply = agreeable(asked)
    if script == f"{asked.role} finds":
        clause = max(asked.material["clauses"], key=lambda clause: len(clause["text"]))
        claim = {"rule": "audit_rights", "clause_id": clause["id"], "quote": clause["text"], "explanation": "Risky."}
        return reply | {"findings" if asked.role == "analyzer" else "missed": [claim]}
    changes = {"critic fails": {"outcome": "fail"}, "critic unsure": {"confidence": 0.5}}
    return reply | changes.get(script, {}) if asked.role == "critic" else reply


def run(seed: int, texts: list[str], traps: list[str]) -> Run:
    rng = random.Random(seed)
    script, text = rng.choice(SCRIPTS), rng.choice(texts)
    if script == "planted clause":
        lines = text.splitlines()
        lines.insert(len(lines) // 2, rng.choice(traps))
        text = "\n".join(lines)
    replies: Counter[str] = Counter()

    def answer(asked: Asked) -> object:
        fault = rng.choice(sorted(FAULTS)) if rng.random() < BROKEN_SHARE else None
        replies[fault or "whole"] += 1
        return FAULTS[fault](scripted(script, asked), rng) if fault else scripted(script, asked)

    with StandIn(answer) as server:
        env = server.env(**{role: rng.choice(["openai", "anthropic"]) for role in ROLES})
        council = with_models(EMBEDDED, seats_from(env | REPEATABLE))
        review = Reviewer(PLAYBOOK, council=council).review(File("nda.txt", text.encode()))
    return Run(script, review, replies)


def tally(result: Run) -> Counter[str]:
    script, review = result.script, result.review
    fell_back = any(handoff.fell_back for handoff in review.handoffs.in_order())
    facts = {
        "runs": True,
        "finished with a verdict": review.route != "rejected" and not review.unread,
        "finished on the models' own answers": not fell_back and not review.unread,
        "should not be cleared": script != "nothing wrong" or fell_back,
        "cleared wrongly": review.route == "standard" and (script != "nothing wrong" or fell_back),
        "cleared rightly": review.route == "standard" and script == "nothing wrong" and not fell_back,
        "lost a model's finding": script.endswith("finds") and not fell_back and not review.findings,
    }
    return Counter({name: int(bool(holds)) for name, holds in facts.items()})


def main() -> None:
    logging.disable(logging.WARNING)
    embedded = Reviewer(PLAYBOOK, council=EMBEDDED)
    texts = [
        t for t in standard_ndas("dev").values() if embedded.review(File("nda.txt", t.encode())).route == "standard"
    ]
    traps = [row["text"] for row in planted_clauses("dev") if row["rule"]]
    totals: Counter[str] = Counter()
    replies: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for result in pool.map(lambda seed: run(seed, texts, traps), range(int(sys.argv[1]) if sys.argv[1:] else 1000)):
            totals.update(tally(result))
            replies.update(result.replies)
    print(f"{len(texts)} NDAs that the embedded engine clears")
    print(f"{replies.total()} replies, {1 - replies['whole'] / replies.total():.1%} broken in {len(replies) - 1} ways")
    for name, count in totals.items():
        print(f"{count:5} {name}")


if __name__ == "__main__":
    main()
