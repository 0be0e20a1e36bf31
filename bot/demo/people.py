"""The demo's three people, and the conversations that each can open."""

import re
from typing import Literal, NamedTuple

PLATFORM = "demo"
BOT = "firstread"
INTAKE, LEGAL = "intake", "legal"

User = Literal["dana", "lee", "morgan"]
SENDER: User = "dana"
LAWYER: User = "lee"
SIGNER: User = "morgan"


class Person(NamedTuple):
    name: str
    job: str


PEOPLE: dict[str, Person] = {
    SENDER: Person("Dana", "Sales"),
    LAWYER: Person("Lee", "Legal"),
    SIGNER: Person("Morgan", "Signer"),
}

_THE_BOT = re.compile(rf"(?<!\w)@{BOT}\b[,:]?", re.IGNORECASE)
_A_PERSON = re.compile(rf"(?<!\w)@(?:{'|'.join(PEOPLE)})\b", re.IGNORECASE)


def mentions_bot(text: str) -> bool:
    return bool(_THE_BOT.search(text))


def mentions_person(text: str) -> bool:
    return bool(_A_PERSON.search(text))


def without_bot(text: str) -> str:
    return _THE_BOT.sub("", text).strip()


def direct(user: str) -> str:
    return f"direct-{user}"


def conversations_of(user: str) -> list[str]:
    """The conversations that this person can open, with the one that they use most first."""
    if user == SIGNER:
        return [direct(user), INTAKE]
    return [LEGAL, INTAKE, direct(user)] if user == LAWYER else [INTAKE, direct(user)]
