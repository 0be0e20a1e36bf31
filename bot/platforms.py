"""The chat platforms. Each has a `connection` module, with `checks()` for the doctor and `connect()` for the server."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from bot.doctor.checks import Checks
from bot.settings import SetupError

if TYPE_CHECKING:
    from fastapi import FastAPI

    from bot.desk.desk import Desk
    from bot.desk.front import Front

# A platform is in use when this setting is present.
PLATFORMS = {"bot.slack": "SLACK_BOT_TOKEN", "bot.teams": "TEAMS_CLIENT_ID"}


class Connection(Protocol):
    @property
    def front(self) -> "Front": ...

    def attach(self, desk: "Desk", api: "FastAPI") -> None:
        """Add the routes that the platform calls."""

    def start(self) -> None:
        """Begin to take events. The jobs are running by now."""

    def is_listening(self) -> bool:
        """Whether events can reach us, for the readiness check. Makes no network call."""

    def stop(self) -> None: ...


class Platform(Protocol):
    def checks(self) -> Checks: ...

    def connect(self) -> Connection:
        """Raises `SetupError`."""


def in_use() -> list[Platform]:
    packages = [package for package, setting in PLATFORMS.items() if os.environ.get(setting)]
    if not packages:
        raise SetupError(f"Set {' or '.join(PLATFORMS.values())}, in the environment or in a .env file.")
    return [cast(Platform, import_module(f"{package}.connection")) for package in packages]
