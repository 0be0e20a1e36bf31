"""How often a read with no finding is right, by confidence: `python -m evals.accuracy.confidence`.

It reviews the same NDAs as `edits`, so it prints those figures first.
"""

from itertools import pairwise
from typing import NamedTuple

from evals.accuracy.edits import Outcome, outcomes, report
from governance.policy.playbook import load_playbook
from pipeline.review import Reviewer
from schemas.review import Review

# How often a read is right depends on how common bad NDAs are. Assume a tenth of those that look standard are bad.
HARMFUL_SHARE = 0.1
BANDS = (0, 0.9, 0.98, 1.001)


class Judged(NamedTuple):
    review: Review
    is_harmful: bool
    weight: float


def judged_reviews(part: str) -> list[Judged]:
    return weighted(*outcomes(Reviewer(load_playbook()), part))


def weighted(hosts: list[Review], edits: list[Outcome]) -> list[Judged]:
    """The reviews that the Critic saw, weighted so that harmful edits make up HARMFUL_SHARE of all reviews."""
    harmful = [each.edited for each in edits if each.edit.harmful]
    harmless = hosts + [each.edited for each in edits if not each.edit.harmful]
    total = len(harmful) + len(harmless)
    return [
        Judged(review, reviews is harmful, total * share / len(reviews))
        for reviews, share in ((harmful, HARMFUL_SHARE), (harmless, 1 - HARMFUL_SHARE))
        for review in reviews
        if review.confidence is not None
    ]


if __name__ == "__main__":
    reviewed = outcomes(Reviewer(load_playbook()), "test")
    report(*reviewed)
    clean = [each for each in weighted(*reviewed) if not each.review.findings]
    for low, high in pairwise(BANDS):
        if band := [each for each in clean if low <= each.review.confidence < high]:
            total = sum(each.weight for each in band)
            said = sum(each.weight * each.review.confidence for each in band) / total
            right = sum(each.weight for each in band if not each.is_harmful) / total
            print(f"{low} to {min(high, 1)}: {len(band)} reads, mean confidence {said:.3f}, right {right:.3f}")
