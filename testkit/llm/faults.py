"""The ways in which a reply goes wrong. Each takes a right reply and a random source, and gives the broken response."""

import json

from testkit.llm.stand_in import Raw, Said

# The fields that say whether a document is safe.
DECISIVE = ("findings", "missed", "outcome", "confidence", "clauses")


def _as_strings(value):
    if isinstance(value, dict):
        return {name: _as_strings(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_as_strings(inner) for inner in value]
    return value if value is None else str(value)


def _cut(reply, rng):
    text = json.dumps(reply)
    return text[: rng.randrange(1, len(text))]


def _decisive(reply, rng):
    return rng.choice([name for name in DECISIVE if name in reply])


def _without_a_decisive_field(reply, rng):
    dropped = _decisive(reply, rng)
    return {name: value for name, value in reply.items() if name != dropped}


def _skipping_clauses(reply, rng):
    """Drop the last clause from the reply. A role that lists no clauses gives an empty reply instead."""
    listed = next((name for name in ("clauses_read", "clauses") if name in reply), None)
    return reply | {listed: reply[listed][:-1]} if listed else {}


MENDABLE = {
    "fenced": lambda reply, rng: Said(f"```json\n{json.dumps(reply, indent=2)}\n```"),
    "prose around": lambda reply, rng: Said(f"Sure, here it is {{as asked}}:\n{json.dumps(reply)}\nAnything else?"),
    "reasoning first": lambda reply, rng: Said(f'<think>Is it {{"findings": []}}? No.</think>{json.dumps(reply)}'),
    "trailing comma": lambda reply, rng: Said(json.dumps(reply)[:-1] + ",}"),
    "numbers as strings": lambda reply, rng: _as_strings(reply),
    "stray field": lambda reply, rng: reply | {"summary": "Looks fine to me."},
    "capitalised keys": lambda reply, rng: {name.title(): value for name, value in reply.items()},
    "wrapped": lambda reply, rng: {"result": reply},
}
UNUSABLE = {
    "cut off": lambda reply, rng: Said(_cut(reply, rng), "cut off"),
    "cut off silently": lambda reply, rng: Said(_cut(reply, rng)),
    "refusal": lambda reply, rng: Said("I can't help with that.", "refused"),
    "refusal in prose": lambda reply, rng: Said("I am not able to give legal advice."),
    "field missing": _without_a_decisive_field,
    "field null": lambda reply, rng: reply | {_decisive(reply, rng): None},
    "clauses skipped": _skipping_clauses,
    "proxy page": lambda reply, rng: Raw(200, "<html>Please sign in</html>", {"content-type": "text/html"}),
}
OUTAGES = {
    "rate limit": lambda reply, rng: Raw(429),
    "server error": lambda reply, rng: Raw(rng.choice([500, 503, 529])),
    "connection dropped": lambda reply, rng: Raw(0),
}
FAULTS = MENDABLE | UNUSABLE | OUTAGES
