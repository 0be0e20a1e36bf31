"""Try each model-backed role with one tiny call, and say who will see what."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pipeline.llm.asking import Question, Turn
from pipeline.llm.prompts import render
from pipeline.llm.providers import Unavailable
from pipeline.llm.replies import Greeting, Scope
from pipeline.llm.settings import ROLES, CouncilError, Seat, seats_from

SEES = {
    "extractor": "the whole text, masked, and no playbook",
    "analyzer": "every clause, masked, and the rule definitions; never the file or your fallback wording",
    "adversary": "the findings and up to a quarter of the other clauses, masked, and the rule definitions",
    "critic": "the findings and the key facts, masked, and the rule definitions",
}
_ADVICE = {
    400: "Check that the model supports structured output with a JSON Schema, and any effort setting that you gave it.",
    401: "Check the API key.",
    403: "Check that the API key may use this model.",
    404: "Check the model's name and the base URL, which for most compatible servers ends in /v1.",
    429: "Check the account's rate limit and credit.",
}
LONGEST_WAIT = 30


class RoleCheck(NamedTuple):
    role: str
    ok: bool
    message: str


def check_council(env: Mapping[str, str] = os.environ) -> list[RoleCheck]:
    try:
        seats = seats_from(env)
    except CouncilError as error:
        return [RoleCheck("council", False, str(error))]
    embedded = "Embedded: it uses the built-in engine, so nothing leaves this machine."
    checks = [_check(seats[role]) if role in seats else RoleCheck(role, True, embedded) for role in ROLES]
    if set(seats) == {"extractor"}:
        pointless = (
            "The text is sent for nothing, because only the other roles' models use the Extractor's work. "
            "Give another role to a model, or set FIRSTREAD_EXTRACTOR=embedded."
        )
        checks[0] = checks[0]._replace(message=f"{checks[0].message} {pointless}")
    return checks


def _check(seat: Seat) -> RoleCheck:
    who = f"{seat.model} at {seat.host}"
    question = Question(render("doctor"), {"test": "Are you ready?"}, Scope(), "a connection test")
    try:
        Turn(replace(seat, deadline=min(seat.deadline, LONGEST_WAIT))).ask([question], Greeting)
    except Unavailable as error:
        advice = _ADVICE.get(error.status or 0, "Check the base URL, and that the server is up.")
        return RoleCheck(seat.role, False, f"{who} {error}. {advice}")
    warning = (
        " The connection is not encrypted, because its base URL is http." if seat.base_url.startswith("http:") else ""
    )
    return RoleCheck(seat.role, True, f"{who} answers. It will see {SEES[seat.role]}.{warning}")
