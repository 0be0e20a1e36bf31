"""A loopback server in OpenAI's and Anthropic's wire formats. It refuses what they refuse, and keeps each request."""

import json
from dataclasses import dataclass, field

from testkit.loopback import Answer, Loopback

ROLE_BY_FIELD = {
    "terms": "extractor",
    "clauses_read": "analyzer",
    "missed": "adversary",
    "outcome": "critic",
    "ready": "doctor",
}
KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf"}


@dataclass
class Asked:
    vendor: str
    headers: dict
    body: dict

    @property
    def schema(self):
        if self.vendor == "openai":
            return self.body["response_format"]["json_schema"]["schema"]
        return self.body["output_config"]["format"]["schema"]

    @property
    def effort(self):
        """Empty if the request has no such field."""
        return self.body.get("reasoning_effort", self.body.get("output_config", {}).get("effort", ""))

    @property
    def role(self):
        return next(role for name, role in ROLE_BY_FIELD.items() if name in self.schema["properties"])

    @property
    def turns(self):
        return [message["content"] for message in self.body["messages"] if message["role"] != "system"]

    @property
    def material(self):
        return json.loads(self.turns[0])

    @property
    def everything(self):
        return json.dumps(self.body, ensure_ascii=False)


@dataclass
class Said:
    """A 200 in the vendor's format. `ending` is "complete", "cut off" or "refused"."""

    text: str
    ending: str = "complete"


@dataclass
class Raw:
    """Any other response. Status 0 drops the connection."""

    status: int
    body: str = '{"error": {"type": "error", "message": "No."}}'
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


def agreeable(asked):
    """A valid reply that finds nothing wrong."""
    ids = [clause["id"] for clause in asked.material.get("clauses", [])]
    return {
        "extractor": {"clauses": [{"clause_id": n, "topic": "boilerplate"} for n in ids], "terms": []},
        "analyzer": {"findings": [], "clauses_read": ids},
        "adversary": {"missed": [], "underrated": [], "combinations": [], "disputes": []},
        "critic": {"reasons": [], "outcome": "pass", "confidence": 0.97},
        "doctor": {"ready": True},
    }[asked.role]


def schema_problems(schema):
    """What OpenAI's strict mode or Anthropic's structured output would refuse, or silently change."""
    nodes = list(_nodes(schema, 1))
    objects = [node for node, _ in nodes if node.get("type") == "object"]
    limits = {
        "the root must be an object": schema.get("type") == "object",
        "only plain keywords are supported": all(node.keys() <= KEYWORDS for node, _ in nodes),
        "a dict field is not supported": all(
            o.get("properties") and o.get("additionalProperties") is False for o in objects
        ),
        "every field must be required": all(
            set(o.get("required", [])) == set(o.get("properties", [])) for o in objects
        ),
        "5000 properties at most": sum(len(o.get("properties", [])) for o in objects) <= 5000,
        "10 levels at most": max(depth for _, depth in nodes) <= 10,
        "1000 enum values at most": sum(len(node.get("enum", [])) for node, _ in nodes) <= 1000,
        "an enum needs a value": all(node.get("enum", True) for node, _ in nodes),
        "16 unions at most": sum("anyOf" in node for node, _ in nodes) <= 16,
    }
    return [limit for limit, kept in limits.items() if not kept]


def _nodes(node, depth):
    yield node, depth
    for child in [*node.get("properties", {}).values(), *node.get("anyOf", []), *filter(None, [node.get("items")])]:
        yield from _nodes(child, depth + 1)


class StandIn:
    """Set `answer` to a function from `Asked` to a dict, a `Said` or a `Raw`."""

    def __init__(self, answer=agreeable):
        self.answer = answer
        self.requests = []
        self._server = Loopback(self._respond, https=False)
        self.host = self._server.host

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._server.close()

    def env(self, **vendors):
        """Settings that seat roles here, as in `env(analyzer="anthropic")`."""
        return {
            "OPENAI_BASE_URL": f"http://{self.host}/v1",
            "OPENAI_API_KEY": "openai-key",
            "ANTHROPIC_BASE_URL": f"http://{self.host}",
            "ANTHROPIC_API_KEY": "anthropic-key",
            "FIRSTREAD_ALLOW_SINGLE_PROVIDER": "true",
            **{f"FIRSTREAD_{role.upper()}": f"{vendor}:test-model" for role, vendor in vendors.items()},
        }

    def asked(self, role):
        return [request for request in self.requests if request.role == role]

    def _respond(self, call):
        vendor = {"/v1/chat/completions": "openai", "/v1/messages": "anthropic"}.get(call.path)
        if vendor is None:
            return Answer(404, {})
        asked = Asked(vendor, {name.lower(): value for name, value in call.headers.items()}, call.json)
        self.requests.append(asked)
        answer = _refusal(asked) or self.answer(asked)
        if isinstance(answer, dict):
            answer = Said(json.dumps(answer))
        raw = answer if isinstance(answer, Raw) else Raw(200, json.dumps(_envelope(asked, answer)), {})
        return Answer(raw.status, raw.body.encode(), **{"content-type": "application/json", **raw.headers})


def _refusal(asked):
    if not {"authorization", "x-api-key"} & asked.headers.keys():
        return Raw(401)
    problems = schema_problems(asked.schema)
    if not all(turn.strip() for turn in asked.turns) or asked.body["messages"][-1]["role"] != "user":
        problems.append("turns must not be empty, and the last must be the user's")
    if asked.vendor == "anthropic" and ("max_tokens" not in asked.body or "anthropic-version" not in asked.headers):
        problems.append("max_tokens and anthropic-version are required")
    openai_only = ("none", "minimal") if asked.vendor == "openai" else ()
    if asked.effort not in ("", "low", "medium", "high", "xhigh", "max", *openai_only):
        problems.append("no such effort")
    return Raw(400, json.dumps({"error": {"message": "; ".join(problems)}})) if problems else None


def _envelope(asked, said):
    tokens_in, tokens_out = len(asked.everything) // 4, len(said.text) // 4
    common = {"id": "reply-1", "model": asked.body["model"]}
    if asked.vendor == "anthropic":
        return common | {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "text", "text": said.text}],
            "stop_reason": {"complete": "end_turn", "cut off": "max_tokens", "refused": "refusal"}[said.ending],
            "usage": {"input_tokens": tokens_in, "output_tokens": tokens_out},
        }
    message = {"content": None, "refusal": said.text} if said.ending == "refused" else {"content": said.text}
    reason = "length" if said.ending == "cut off" else "stop"
    return common | {
        "object": "chat.completion",
        "created": 0,
        "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}],
        "usage": {"prompt_tokens": tokens_in, "completion_tokens": tokens_out, "total_tokens": tokens_in + tokens_out},
    }
