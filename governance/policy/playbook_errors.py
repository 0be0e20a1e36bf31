"""What makes a playbook unusable. Each problem says where it is and how to fix it."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from pydantic_core import ErrorDetails

from schemas.playbook import HARD_RULES, Accept, CombinationRule, Playbook, Rule

# The keys that lead to a value. A rule is under its id.
Place = tuple[str | int, ...]

# Built-in rules about the whole agreement, and where their limits are set instead of in `accept`.
LIMITED_ELSEWHERE = {
    "long_term": "Set `max_months` at the top of the file.",
    "perpetual_term": "Set `max_months` at the top of the file.",
    "short_term": "Set `min_months` at the top of the file.",
    "non_us_jurisdiction": "List the places in `accepted_jurisdictions`.",
    "one_way": "Use `only_if_binds_us: true` to accept one that binds only the other side.",
    "inconsistent_terms": "Remove it.",
}
_MENDS = {
    "int_parsing": "must be a whole number, such as 24",
    "int_type": "must be a whole number, such as 24",
    "int_from_float": "must be a whole number, such as 24",
    "greater_than": "must be 1 or more",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "list_type": "must be a list, with each item on a line that starts with “- ”",
    "string_type": "must be text. Put quotation marks around wording that holds a colon",
    "model_type": "must be keys with values, such as `{max_months: 12}`",
    "string_pattern_mismatch": "must be lower-case letters, digits and underscores, such as `breach_notice`",
    "missing": "is missing. A rule of your own needs a `title`, an `explanation` and `examples`",
}


class Problem(NamedTuple):
    place: Place
    message: str


class PlaybookError(ValueError):
    """The playbook can't be used. The message says where and why."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem((), each) if isinstance(each, str) else each for each in problems]
        super().__init__("\n".join(problem.message for problem in self.problems))


def unknown_rule(rule_id: str, playbook: Playbook) -> Problem:
    if any(check.id == rule_id for check in playbook.checks):
        return Problem(("rules", rule_id), f"`{rule_id}` is a check on the file itself, and can't be changed.")
    mend = did_you_mean(rule_id, [rule.id for rule in playbook.rules]) or " Check its spelling."
    return Problem(("rules", rule_id), f"There is no rule `{rule_id}`.{mend} A rule of your own needs `examples`.")


def did_you_mean(written: str, choices: Iterable[str]) -> str:
    return "".join(f" Did you mean `{close}`?" for close in get_close_matches(written, list(choices), 1, 0.7))


def in_words(error: ErrorDetails, rule_ids: list[str]) -> Problem:
    place: Place = error["loc"]
    is_in_rule = place[:1] == ("rules",) and len(place) > 1
    if is_in_rule:
        place = ("rules", rule_ids[int(place[1])], *place[2:])
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    if error["type"] == "extra_forbidden":
        return Problem(place, _unknown_key(key, place))
    mend = _MENDS.get(error["type"]) or error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if error["type"] == "missing" and not is_in_rule:
        mend = "is missing"
    subject = f"In the rule `{place[1]}`, `{key}`" if is_in_rule else f"`{key}`" if key else "The playbook is wrong:"
    return Problem(place, f"{subject} {mend}.")


def _unknown_key(key: str, place: Place) -> str:
    if place[0] == "combinations" and len(place) > 1:
        return f"A combination has no key `{key}`. Its keys are {_listed(CombinationRule.model_fields)}."
    if len(place) == 1:
        keys = ["extends", *(name for name in Playbook.model_fields if name not in ("reads", "checks", "contracts"))]
        mend = " It belongs inside a rule." if key in Rule.model_fields else did_you_mean(key, keys)
        return f"A playbook has no key `{key}`.{mend or f' Its keys are {_listed(keys)}.'}"
    if len(place) > 3:
        mend = did_you_mean(key, Accept.model_fields) or f" Its limits are {_listed(Accept.model_fields)}."
        return f"In the rule `{place[1]}`, `accept` has no limit `{key}`.{mend}"
    if key in Accept.model_fields and place[1] not in LIMITED_ELSEWHERE:
        mend = f" Did you mean `accept: {{{key}: …}}`?"
    elif key in Playbook.model_fields:
        mend = " It belongs at the top of the file."
    else:
        mend = did_you_mean(key, Rule.model_fields) or f" Its keys are {_listed(Rule.model_fields)}."
    return f"The rule `{place[1]}` has no key `{key}`.{mend}"


def broken_safeguards(playbook: Playbook) -> Iterator[Problem]:
    for rule in playbook.rules:
        for key, message in _faults(rule, playbook.reads == "nda"):
            yield Problem(("rules", rule.id, key), f"The rule `{rule.id}` {message}")


def _faults(rule: Rule, is_nda: bool) -> Iterator[tuple[str, str]]:
    if is_nda and rule.id in HARD_RULES and not rule.enabled:
        yield "enabled", "is a hard rule and can't be switched off. Lower its `severity` to review."
    if is_nda and rule.severity == "note":
        yield "severity", "is an NDA rule, whose severity is hard or review."
    if rule.positions and rule.fallback != rule.positions[0]:
        yield "fallback", "has `positions`, and the first of them is its fallback. Remove `fallback`."
    if not all(wording.strip() for wording in rule.positions):
        yield "positions", "has an empty position. Write its wording, or remove it."
    if rule.required and not rule.examples:
        yield "required", "is `required`, so it needs `examples` of the sentence that must be there."
    if rule.accept != Accept():
        if rule.required or (rule.id.startswith("missing_") and not rule.examples):
            yield "accept", "fires on what is absent, so `accept` has no clause to measure. Remove it."
        elif rule.id in LIMITED_ELSEWHERE:
            yield "accept", f"takes no `accept`. {LIMITED_ELSEWHERE[rule.id]}"


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(f"`{key}`" for key in keys)
