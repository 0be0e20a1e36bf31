"""The shape of a playbook."""

from hashlib import sha256
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from schemas.findings import Finding, Positions, Severity
from schemas.handoffs import Clause

HARD_RULES = ("ip_assignment", "indemnification", "liability_cap", "non_us_jurisdiction", "perpetual_term")


def _optional(default: Any, **limits: Any) -> Any:
    """A key that is left out while it has its default, so that a playbook without it keeps its version."""
    return Field(default=default, exclude_if=lambda value: value == default, **limits)


class Accept(BaseModel):
    """The limits inside which a clause raises no finding. Every one that is set must be shown to hold."""

    model_config = ConfigDict(extra="forbid")

    max_months: int | None = _optional(None, gt=0)
    min_hours: int | None = _optional(None, gt=0)
    mutual: bool = _optional(False)
    # The clause leaves general advertisements free.
    allows_advertisements: bool = _optional(False)

    def in_words(self) -> str:
        """Completes "a clause that". Empty when no limit is set."""
        limits = [
            self.max_months and f"lasts {self.max_months} months or less in all",
            self.min_hours and f"allows {self.min_hours} hours or more",
            self.mutual and "is mutual",
            self.allows_advertisements and "leaves general advertisements free",
        ]
        return " and ".join(limit for limit in limits if limit)


class Rule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    title: str
    severity: Severity = "review"
    # When the rule fires and when it does not.
    description: str = ""
    explanation: str
    ask: str = ""
    fallback: str = ""
    enabled: bool = True
    only_if_binds_us: bool = False
    # Whether a submitter may send this fix to the counterparty without waiting for Legal.
    self_serve: bool = False
    # Clauses that a rule of Legal's own should fire on.
    examples: list[str] = []
    # The rule fires when no sentence says what its examples say.
    required: bool = _optional(False)
    accept: Accept = _optional(Accept())
    # Wordings to offer in turn, one a round. The first is the fallback.
    positions: list[str] = _optional([])

    def finding(self, **details: Any) -> Finding:
        wording = self.model_dump(include={"title", "severity", "explanation", "ask", "fallback"})
        positions = Positions(count=len(self.positions)) if self.positions else None
        return Finding(rule=self.id, positions=positions, **(wording | details))

    def finding_at(self, clauses: list[Clause], **details: Any) -> Finding:
        """A finding under this rule, which quotes the first of the clauses if there are any."""
        place = clauses[0].cited().model_dump() if clauses else {}
        return self.finding(clause_ids=[clause.id for clause in clauses], **place, **details)


class CombinationRule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    all_of: list[str]
    any_of: list[str] = []
    none_of: list[str] = []
    explanation: str


class Playbook(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    # Which documents it is for, and so which trained weights read them.
    reads: Literal["nda", "contract"] = "nda"
    max_months: int = Field(default=60, gt=0)
    min_months: int = _optional(12, gt=0)
    accepted_jurisdictions: list[str] = []
    rules: list[Rule]
    # Findings about the file itself. They are the same in every playbook and always on.
    checks: list[Rule] = []
    combinations: list[CombinationRule] = []
    # Legal's changes to the built-in playbook for other contracts, in the shape of a playbook file.
    contracts: dict[str, Any] = _optional({})

    @model_validator(mode="after")
    def _has_one_rule_for_each_id(self) -> Self:
        if len({rule.id for rule in self.rules + self.checks}) < len(self.rules + self.checks):
            raise ValueError("two rules have the same id")
        return self

    @property
    def version(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @property
    def active_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.enabled]

    def rule(self, rule_id: str) -> Rule:
        return {rule.id: rule for rule in self.rules + self.checks}[rule_id]
