"""From a model's text to a typed reply: clean, validate, repair. What is still wrong is asked for again."""

import json
import re
from contextlib import suppress
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import ValidationError

from pipeline.llm.replies import Reply, Scope, wire_schema

R = TypeVar("R", bound=Reply)

# The only fields that repair may fill in. None of them can make a document look safer.
HARMLESS_DEFAULTS: dict[str, Any] = {
    "quote": "",
    "explanation": "",
    "terms": [],
    "reasons": [],
    "combinations": [],
    "disputes": [],
}

_OBJECT_START = re.compile(r'\{\s*(?:"|$)')
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[}\]])', re.DOTALL)
_NUMBER = re.compile(r"(\d{1,9}(?:\.\d+)?|\.\d+)\s*(%?)")


class Unusable(Exception):
    """The message is the exact error, for the model. It is never logged or shown."""


class CutOff(Unusable):
    def __init__(self) -> None:
        super().__init__("The JSON was cut off before its end. Keep quotes and explanations short.")


class Parsed(NamedTuple, Generic[R]):
    reply: R
    # How much mending the reply needed.
    outcome: Literal["valid", "cleaned", "repaired"]


def parse(text: str, reply: type[R], scope: Scope) -> Parsed[R]:
    data, untouched = _clean(text)
    with suppress(Unusable):
        return Parsed(_validate(data, reply, scope), "valid" if untouched else "cleaned")
    return Parsed(_validate(_repair(data, wire_schema(reply, scope)), reply, scope), "repaired")


def _clean(text: str) -> tuple[dict[str, Any], bool]:
    """The one JSON object among any reasoning, fences and prose, and whether the text was that object alone."""
    body = text.partition("</think>")[2] if text.lstrip().startswith("<think>") else text
    opening = _OBJECT_START.search(body)
    if not opening:
        raise Unusable("The reply holds no JSON object with the required fields.")
    body = _STRING_OR_TRAILING_COMMA.sub(lambda match: match[1] or "", body[opening.start() :]).rstrip("`\n\r\t ")
    try:
        data, end = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats).raw_decode(body)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not re.search(r"[}\]]", body[error.pos :]):
            raise CutOff from None
        raise Unusable(f"The JSON is not valid: {error}.") from None
    except (RecursionError, ValueError):
        raise Unusable("The JSON is nested too deeply, or a number in it is too long.") from None
    if _OBJECT_START.search(body, end):
        raise Unusable("The reply holds more than one JSON object.")
    return data, body[:end] == text.strip()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise Unusable("An object has the same field twice.")
    return dict(pairs)


def _validate(data: Any, reply: type[R], scope: Scope) -> R:
    try:
        return reply.model_validate_json(json.dumps(data), context=scope)
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, e['loc']))}: {e['msg'].removeprefix('Value error, ')}" for e in error.errors()[:10]
        )
        raise Unusable("; ".join(problems)) from None


def _repair(value: Any, schema: dict[str, Any]) -> Any:
    """Mend a value only if its meaning is unambiguous. Anything else is returned as it came, to fail validation."""
    if "anyOf" in schema:
        return None if value in (None, "", "null") else _repair(value, schema["anyOf"][0])
    match schema["type"], value:
        case "object", dict():
            return _repair_object(value, schema["properties"])
        case "array", list():
            return [_repair(item, schema["items"]) for item in value]
        case "array", dict() | str() | int() if value:
            return [_repair(value, schema["items"])]
        case "string", str() if "enum" in schema:
            return _identifier(value)
        case "string", int() | float():
            return str(value)
        case "integer", float() if value.is_integer():
            return int(value)
        case "integer" | "number", str() if number := _NUMBER.fullmatch(value.strip()):
            return _repair(float(number[1]) / (100 if number[2] else 1), schema)
    return value


def _repair_object(data: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    given = _without_repeats([(_identifier(name), value) for name, value in data.items()])
    if len(given) == 1 and not given.keys() & fields.keys() and isinstance(inner := next(iter(given.values())), dict):
        return _repair_object(inner, fields)
    # An unexpected list or object may hold findings. It is kept, so that validation fails and the model is asked.
    mended = {name: value for name, value in given.items() if value and isinstance(value, list | dict)}
    for name, schema in fields.items():
        if given.get(name) is None and name in HARMLESS_DEFAULTS:
            mended[name] = HARMLESS_DEFAULTS[name]
        elif name in given:
            mended[name] = _repair(given[name], schema)
    return mended


def _identifier(text: str) -> str:
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", text.strip()).lower()
