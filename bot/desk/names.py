"""Learn what people are called."""

from collections.abc import Mapping
from contextlib import suppress

from bot.desk.desk import Desk
from bot.desk.front import Front
from governance.record import people


def ask(fronts: Mapping[str, Front], person: str) -> str:
    """The person's name, or "" if the platform won't give it. Nothing depends on a name, so there is no retry."""
    platform, _, user = person.partition(":")
    with suppress(Exception):
        return "".join(filter(str.isprintable, fronts[platform].name_of(user)))[:200]
    return ""


def learn(desk: Desk, person: str) -> None:
    """Store the person's name now, since the platform won't give it after their account is closed."""
    with desk.store.read() as db:
        if people.is_named(db, person):
            return
    name = ask(desk.fronts, person)
    with desk.store.write() as tx:
        people.note_name(tx, person, name)
