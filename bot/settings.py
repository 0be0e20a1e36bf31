"""Settings that hold for every platform, from the environment."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from governance.policy.business_time import Calendar, holidays_in
from governance.policy.playbook import configured_playbook
from pipeline.roles import company_names
from schemas.playbook import Playbook

AnySettings = TypeVar("AnySettings", bound=BaseSettings)


class SetupError(Exception):
    """The bot can't run as it is set up. The message says how to mend it."""


class ReviewSettings(BaseSettings):
    """The settings that a review depends on. The commands that review files read only these."""

    model_config = SettingsConfigDict(env_prefix="FIRSTREAD_", env_ignore_empty=True)

    company: str = ""
    company_address: str = ""
    playbook: str = "nda"
    contract_playbook: str = "contract"
    data_dir: Path = Path("firstread-data")
    database_url: str = Field(default="", repr=False)

    @field_validator("database_url")
    @classmethod
    def _is_supported(cls, url: str) -> str:
        if url and not url.startswith(("sqlite:///", "postgresql://", "postgres://", "postgresql+psycopg://")):
            raise ValueError("must start with postgresql:// or sqlite:///")
        return url

    @property
    def company_names(self) -> tuple[str, ...]:
        return company_names(self.company)

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir.expanduser().resolve() / 'firstread.db'}"

    def configured_playbook(self) -> Playbook:
        return configured_playbook(self.playbook, self.contract_playbook)


class Settings(ReviewSettings):
    host: str = "127.0.0.1"
    port: int = Field(default=3000, ge=1, le=65535)
    admins: str = ""
    signer: str = ""
    time_zone: ZoneInfo = ZoneInfo("UTC")
    holidays: str = ""
    due_days: float = Field(default=2, gt=0, le=60)
    spot_check_share: float = Field(default=0.1, ge=0, le=1)
    uploads_per_hour: int = Field(default=100, ge=1)
    review_seconds: int | None = Field(default=None, ge=1)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("holidays")
    @classmethod
    def _is_a_region(cls, region: str) -> str:
        try:
            return region if not region or holidays_in(region, 2030) else ""
        except NotImplementedError:
            raise ValueError("must be a country's ISO code, such as US, or a region's, such as GB-ENG") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_either_case(cls, level: str) -> str:
        return level.lower()

    @property
    def admin_ids(self) -> list[str]:
        """In lower case, and without the platform's name that the signer's id may have."""
        return [each.lower().rpartition(":")[2] for each in split(self.admins)]

    @property
    def chat_signers(self) -> list[str]:
        return chat_people(self.signer)

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.time_zone, timedelta(days=self.due_days), self.holidays)


def split(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def chat_people(listed: str) -> list[str]:
    """Parse a list of chat ids into "platform:id". Empty if it holds anything else, such as a name and a title."""
    people = []
    for item in split(listed):
        if slack := re.fullmatch(r"slack:([UW][A-Z0-9]+)|([UW](?=\w*\d)[A-Z0-9]{3,})", item):
            people.append(f"slack:{slack[1] or slack[2]}")
        elif teams := re.fullmatch(r"(?:teams:)?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", item.lower()):
            people.append(f"teams:{teams[1]}")
        elif re.fullmatch(r"demo:\w+", item):
            people.append(item)
        else:
            return []
    return people


def load(kind: type[AnySettings]) -> AnySettings:
    """Read the settings. An error names a wrong setting without quoting its value, which may be a secret."""
    try:
        return kind()
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            name = str(problem["loc"][0])
            variable = kind.model_config.get("env_prefix", "") + name.upper() if name in kind.model_fields else name
            problems.append(f"{variable}: {problem['msg'].removeprefix('Value error, ')}.")
        raise SetupError(" ".join(problems)) from None
