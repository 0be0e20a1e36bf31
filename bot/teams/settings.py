"""The settings for Teams."""

import re
from typing import NamedTuple
from urllib.parse import unquote
from uuid import UUID

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.settings import SetupError, split

_GUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_CHANNEL_ID = re.compile(r"19:[\w-]+@thread\.\w+", re.ASCII)


class Registration(BaseSettings):
    """All that the app package needs."""

    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    client_id: UUID = Field(validation_alias="TEAMS_CLIENT_ID")


class Address(NamedTuple):
    channel: str
    # The team's Entra group. Empty if the setting was a bare channel id.
    team: str


class TeamsSettings(Registration):
    client_secret: str = Field(validation_alias="TEAMS_CLIENT_SECRET", repr=False)
    tenant_id: UUID = Field(validation_alias="TEAMS_TENANT_ID")
    intake_channel: str = Field(validation_alias="FIRSTREAD_TEAMS_INTAKE_CHANNEL")
    legal_channel: str = Field(validation_alias="FIRSTREAD_TEAMS_LEGAL_CHANNEL")
    approvers: str = Field(validation_alias="FIRSTREAD_TEAMS_APPROVERS")
    # Takes the place of all of Microsoft's hosts.
    api_url: str = Field(default="", validation_alias="FIRSTREAD_TEAMS_API_URL", pattern="^(https://.+)?$")

    @field_validator("intake_channel", "legal_channel")
    @classmethod
    def _names_one_channel(cls, given: str) -> str:
        # Anyone may make a team with a channel called Legal, so a name won't do.
        if not _CHANNEL_ID.search(unquote(given)):
            raise ValueError("paste the channel's link, which is under Copy link in its ⋯ menu")
        return given

    @field_validator("approvers")
    @classmethod
    def _are_object_ids(cls, listed: str) -> str:
        if not split(listed) or not all(re.fullmatch(_GUID, each) for each in split(listed)):
            raise ValueError("give each approver's Object ID, from their page in the Entra admin center")
        return listed.lower()

    def addresses(self) -> tuple[Address, Address]:
        """The addresses of the intake channel and of Legal's channel."""
        intake, legal = _address(self.intake_channel), _address(self.legal_channel)
        if intake.channel == legal.channel:
            raise SetupError("In Teams, the intake channel and Legal's channel must be two different channels.")
        return intake, legal


def _address(link: str) -> Address:
    team = re.search(f"groupId=({_GUID})", link)
    return Address(_CHANNEL_ID.findall(unquote(link))[0], team[1].lower() if team else "")
