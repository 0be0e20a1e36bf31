"""The measures of a backtest. Pure counting: no files and no engine."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from schemas.review import Kind, Route

_Z_95 = 1.96


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays accurate for few cases and for rates near 0 or 1."""
        middle = self.part + _Z_95**2 / 2
        spread = _Z_95 * sqrt(self.part * (self.whole - self.part) / (self.whole or 1) + _Z_95**2 / 4)
        total = self.whole + _Z_95**2
        return max(0.0, (middle - spread) / total), min(1.0, (middle + spread) / total)

    @property
    def percent(self) -> str:
        return _percent(self.rate or 0.0)

    @property
    def likely_range(self) -> str:
        return " to ".join(map(_percent, self.interval))

    def __str__(self) -> str:
        return f"{self.percent} ({self.part} of {self.whole}; {self.likely_range})" if self.whole else "no cases"


@dataclass(frozen=True)
class Outcome:
    """One document: what the engine said, beside what its label says."""

    name: str
    route: Route
    reported: frozenset[str]
    labelled: frozenset[str]
    unsure: frozenset[str] = frozenset()
    kind: Kind | None = None

    @property
    def needs_a_lawyer(self) -> bool:
        return bool(self.labelled - self.unsure) or self.kind in ("employment", "other")

    @property
    def is_standard(self) -> bool:
        return not self.needs_a_lawyer and not self.unsure

    @property
    def is_unsafe_clear(self) -> bool:
        return self.route == "standard" and self.needs_a_lawyer

    def counted(self, rules: Collection[str]) -> frozenset[str]:
        """Those of the rules that this document is scored on."""
        return frozenset() if self.kind == "other" else frozenset(rules) - self.unsure

    def missed(self, rules: Collection[str]) -> frozenset[str]:
        return self.counted(rules) & self.labelled - self.reported

    def false_alarms(self, rules: Collection[str]) -> frozenset[str]:
        return self.counted(rules) & self.reported - self.labelled


class FlagScores(NamedTuple):
    # Of the labelled (document, rule) pairs, those reported.
    recall: Share
    # Of the reported pairs, those not labelled.
    false_alarms: Share

    @property
    def has_cases(self) -> bool:
        return bool(self.recall.whole or self.false_alarms.whole)


class Scores(NamedTuple):
    flags: FlagScores
    by_rule: dict[str, FlagScores]
    # Of the documents with a labelled hard rule, those escalated.
    escalation_recall: Share
    # Of the documents that need a lawyer, those routed standard.
    unsafe_clears: Share
    # Of the standard NDAs, those routed standard.
    clear_rate: Share


def score(outcomes: Sequence[Outcome], rules: Sequence[str], hard_rules: Collection[str]) -> Scores:
    hard = [outcome for outcome in outcomes if (outcome.labelled - outcome.unsure).intersection(hard_rules)]
    return Scores(
        flags=_flag_scores(outcomes, rules),
        by_rule={rule: _flag_scores(outcomes, [rule]) for rule in rules},
        escalation_recall=_share(outcome.route == "escalate" for outcome in hard),
        unsafe_clears=_share(outcome.route == "standard" for outcome in outcomes if outcome.needs_a_lawyer),
        clear_rate=_share(outcome.route == "standard" for outcome in outcomes if outcome.is_standard),
    )


def _flag_scores(outcomes: Sequence[Outcome], rules: Sequence[str]) -> FlagScores:
    return FlagScores(
        recall=_share(rule in each.reported for each in outcomes for rule in each.counted(rules) & each.labelled),
        false_alarms=_share(
            rule not in each.labelled for each in outcomes for rule in each.counted(rules) & each.reported
        ),
    )


def _share(cases: Iterable[bool]) -> Share:
    listed = list(cases)
    return Share(sum(listed), len(listed))


def _percent(rate: float) -> str:
    """One miss in a thousand must not be rounded to 100%."""
    return f"{rate:.0%}" if 0.01 <= rate <= 0.99 or round(rate, 9) in (0, 1) else f"{min(max(rate, 0.001), 0.999):.1%}"
