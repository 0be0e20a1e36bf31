"""The intake channel and Legal's: who can read each, and what has been posted there."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from bot.desk.front import Audience
from bot.teams.api import Api, Json, PermanentTeamsError, TeamsShutOut
from bot.teams.people import People
from bot.teams.settings import Address


class Channel:
    def __init__(self, api: Api, people: People, address: Address) -> None:
        self._api, self._people, self.address, self.id = api, people, address, address.channel

    @cached_property
    def team(self) -> str:
        return self.address.team or str(self._api.connector(lambda teams: teams.teams.get_by_id(self.id)).aad_group_id)

    @property
    def _path(self) -> str:
        return f"teams/{self.team}/channels/{self.id}"

    @cached_property
    def details(self) -> Json:
        """Graph's description of the channel. It is cached, since a channel's type never changes."""
        return self._api.graph(self._path)

    @cached_property
    def folder(self) -> Json:
        """Where SharePoint keeps the channel's files."""
        return self._api.graph(f"{self._path}/filesFolder")

    @property
    def is_shared(self) -> bool:
        # Graph may call a shared channel "unknownFutureValue".
        return self.details["membershipType"] not in ("standard", "private")

    def audience(self, open_team: str, can_wait: bool) -> Audience:
        """Who can read the channel. `open_team` holds everyone who posts NDAs, so it never counts as private."""
        if self.is_shared:
            return Audience.OUTSIDERS
        team = self._api.teams.get(self.team, can_wait)
        guests = (team.get("summary") or {}).get("guestsCount")
        if self._has_outsiders() if guests is None else guests:
            return Audience.OUTSIDERS
        closed_team = team.get("visibility") in ("private", "hiddenMembership") and self.team != open_team
        return Audience.MEMBERS if closed_team or self.details["membershipType"] == "private" else Audience.COMPANY

    def _has_outsiders(self, after: str | None = None) -> bool:
        page = self._api.connector(lambda teams: teams.conversations.get_paged_members(self.id, 500, after))
        if any(map(self._people.is_outsider, page.members)):
            return True
        return bool(page.continuation_token) and self._has_outsiders(page.continuation_token)

    def require_access(self) -> None:
        """Asks the Bot Connector, since Graph may not be polled."""
        try:
            self._api.connector(lambda teams: teams.conversations.get_paged_members(self.id, 50))
        except PermanentTeamsError as error:
            raise TeamsShutOut(error.platform_code, error.status) from error

    def has_member(self, user: str) -> bool:
        return self._people.member_of(self.id, user) is not None

    def message(self, thread: str, message_id: str, hurry: bool = False) -> Json:
        """Fetch one message. A reply has its own address: the thread's would give the first post, with its files."""
        reply = "" if message_id == thread else f"/replies/{message_id}"
        return self._api.graph(f"{self._path}/messages/{thread}{reply}", hurry=hurry)

    def replies(self, thread: str) -> Iterator[Json]:
        return self._api.pages(f"{self._path}/messages/{thread}/replies?$top=50")

    def threads(self) -> Iterator[Json]:
        """Each first post with its replies, the most recently active first."""
        return self._api.pages(f"{self._path}/messages?$top=50&$expand=replies")

    def messages_since(self, since: datetime) -> list[Json]:
        """The messages that were written or edited since then, and the deleted ones, oldest first."""
        found: list[Json] = []
        for post in self.threads():
            replies = self.replies(post["id"]) if "replies@odata.nextLink" in post else post.get("replies") or []
            thread = [post, *replies]
            if all(datetime.fromisoformat(each["lastModifiedDateTime"]) < since for each in thread):
                break
            found += [each for each in thread if each.get("deletedDateTime") or _last_written(each) >= since]
        return sorted(found, key=lambda message: datetime.fromisoformat(message["createdDateTime"]))


def _last_written(message: Json) -> datetime:
    return datetime.fromisoformat(message.get("lastEditedDateTime") or message["createdDateTime"])
