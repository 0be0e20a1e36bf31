"""What a model may answer. Flat lists and required fields only, which both vendors' structured output can enforce."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo

from schemas.handoffs import TermKind, Topic


class Scope(NamedTuple):
    """What one request showed the model, and so all that its reply may refer to."""

    clauses: Collection[int] = ()
    rules: Collection[str] = ()
    findings: Collection[int] = ()


def _among(kind: str) -> AfterValidator:
    def check(value: object, info: ValidationInfo) -> object:
        if value not in getattr(info.context, kind):
            raise ValueError(f"is not one of the {kind} that you were given")
        return value

    return AfterValidator(check)


def _covers_every_clause(listed: list[Any], info: ValidationInfo) -> list[Any]:
    """`listed` holds clauses' ids, or objects with a `clause_id`."""
    assert isinstance(info.context, Scope)
    if skipped := sorted(set(info.context.clauses) - {getattr(each, "clause_id", each) for each in listed}):
        raise ValueError(f"skips the clauses with ids {skipped}")
    return listed


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError("must be between 0 and 1")
    return value


ClauseId = Annotated[int, _among("clauses")]
RuleId = Annotated[str, _among("rules")]
FindingNumber = Annotated[int, _among("findings")]


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class ClauseTopic(Reply):
    clause_id: ClauseId
    topic: Topic


class Term(Reply):
    clause_id: ClauseId
    kind: TermKind
    value: str


class ExtractorReply(Reply):
    clauses: Annotated[list[ClauseTopic], AfterValidator(_covers_every_clause)]
    terms: list[Term]


class Claim(Reply):
    """A finding as a model states it. Its severity and our position come from the playbook."""

    rule: RuleId
    clause_id: ClauseId | None
    quote: str
    explanation: str


class AnalyzerReply(Reply):
    findings: list[Claim]
    clauses_read: Annotated[list[ClauseId], AfterValidator(_covers_every_clause)]


class Remark(Reply):
    finding: FindingNumber
    explanation: str


class WorseTogether(Reply):
    findings: list[FindingNumber]
    explanation: str


class AdversaryReply(Reply):
    missed: list[Claim]
    underrated: list[FindingNumber]
    combinations: list[WorseTogether]
    disputes: list[Remark]


class CriticReply(Reply):
    reasons: list[str]
    outcome: Literal["pass", "revise", "fail"]
    confidence: Annotated[float, AfterValidator(_probability)]


class Greeting(Reply):
    ready: bool


def wire_schema(reply: type[Reply], scope: Scope) -> dict[str, Any]:
    """The JSON Schema to send: self-contained, and with the playbook's rule ids as the only choices for `rule`."""
    schema = reply.model_json_schema()

    def plain(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return plain(schema["$defs"][node["$ref"].rpartition("/")[2]])
        node = {key: value for key, value in node.items() if key not in ("$defs", "title", "description")}
        if "items" in node:
            node["items"] = plain(node["items"])
        if "properties" in node:
            node["properties"] = {name: plain(field) for name, field in node["properties"].items()}
            if "rule" in node["properties"]:
                node["properties"]["rule"]["enum"] = list(scope.rules)
        return node

    return plain(schema)
