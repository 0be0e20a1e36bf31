"""Microsoft's services: sign-in, the Bot Connector and Graph. A token goes only to the service it was made for."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import replace
from functools import cache, cached_property
from random import random
from threading import Thread
from time import sleep
from typing import Any, TypeVar

import httpx
from microsoft_teams.api import ApiClient
from microsoft_teams.api.auth.cloud_environment import PUBLIC, CloudEnvironment
from microsoft_teams.common import Client, ClientOptions
from msal import ConfidentialClientApplication

from bot.desk.front import ShutOut, SignedOut, Undeliverable
from bot.desk.look_ups import LookUps
from bot.teams.settings import TeamsSettings

T = TypeVar("T")
Json = dict[str, Any]

_CONNECTOR_DOMAINS = (".smba.trafficmanager.net", ".botframework.com", ".teams.microsoft.com")
_SECONDS = 20
# Teams sends an activity again if it has no answer after 15 seconds.
_SECONDS_IN_A_HURRY = 3
# These say that nothing was done, so the call can be repeated without posting twice.
_THROTTLED = (412, 429)
# These are worth a retry too, but after a 502 or 504 the call may have taken effect.
_PASSING = (*_THROTTLED, 502, 504)
_TRIES, _LONGEST_WAIT = 5, 30
# Once Graph throttles us, a backlog looks a team up only this often, so that a click's look-up gets through.
_LOOK_UP_SECONDS = 0.5


class TeamsError(Exception):
    def __init__(self, code: str, status: int = 0) -> None:
        super().__init__(code)
        self.platform_code, self.status = code, status


class PermanentTeamsError(TeamsError, Undeliverable):
    pass


class TeamsShutOut(PermanentTeamsError, ShutOut):
    pass


class TeamsSignedOut(TeamsError, SignedOut):
    pass


_ERRORS = {401: TeamsSignedOut, 403: TeamsShutOut, 404: PermanentTeamsError}


def is_within(url: httpx.URL, domains: tuple[str, ...]) -> bool:
    return url.scheme == "https" and f".{url.host}".endswith(domains)


class Api:
    def __init__(self, settings: TeamsSettings) -> None:
        self.settings, self._base = settings, settings.api_url.rstrip("/")
        self.cloud = _cloud(self._base)
        self.http = httpx.Client(timeout=_SECONDS)
        self._graph_url = f"{self._base or 'https://graph.microsoft.com'}/v1.0/"
        # Microsoft's address for any region, until an activity names the tenant's own.
        self.service_url = f"{self._base or 'https://smba.trafficmanager.net'}/teams"
        self._sdk_http = Client(ClientOptions(timeout=_SECONDS))
        self.teams = LookUps(lambda team: self.graph(f"teams/{team}"), _LOOK_UP_SECONDS)

    def is_configured_host(self, url: httpx.URL) -> bool:
        base = httpx.URL(self._base)
        return bool(self._base) and (url.scheme, url.host, url.port) == (base.scheme, base.host, base.port)

    def use_service_url(self, url: str) -> None:
        if self.is_configured_host(httpx.URL(url)) if self._base else is_within(httpx.URL(url), _CONNECTOR_DOMAINS):
            self.service_url = url

    @cached_property
    def _sign_in(self) -> ConfidentialClientApplication:
        """The SDK would make this client with no time limit."""
        return ConfidentialClientApplication(
            str(self.settings.client_id),
            self.settings.client_secret,
            f"{self.cloud.login_endpoint}/{self.settings.tenant_id}",
            instance_discovery=False,
            http_client=httpx.Client(timeout=_SECONDS_IN_A_HURRY * 2),
        )

    def token(self, scope: str) -> str:
        """An access token. MSAL caches it until it is about to expire."""
        try:
            answer = self._sign_in.acquire_token_for_client([scope])
        except (httpx.HTTPError, OSError):
            raise TeamsError("unreachable") from None
        except ValueError:
            raise TeamsSignedOut("unknown_tenant") from None
        if "access_token" not in answer:
            code = answer.get("error", "no_token")
            raise (TeamsError if code in ("temporarily_unavailable", "server_error") else TeamsSignedOut)(code)
        return str(answer["access_token"])

    def connector(self, call: Callable[[ApiClient], Coroutine[Any, Any, T]], repeatable: bool = True) -> T:
        def send() -> T:
            signed_in = self._sdk_http.clone(ClientOptions(token=self.token(self.cloud.bot_scope)), share_http=True)
            return asyncio.run_coroutine_threadsafe(call(ApiClient(self.service_url, signed_in)), _loop()).result()

        return _sorting_errors(send, _PASSING if repeatable else _THROTTLED)

    def graph(self, path: str, method: str = "GET", upload: bytes | None = None, hurry: bool = False) -> Json:
        def send() -> Json:
            response = self.http.request(
                method,
                self._graph_url + path,
                content=upload,
                headers={"Authorization": f"Bearer {self.token(self.cloud.graph_scope)}"},
                timeout=_SECONDS_IN_A_HURRY if hurry else _SECONDS,
            )
            if response.status_code == 429:
                self.teams.slow_down()
            return dict(response.json()) if response.raise_for_status().content else {}

        return _sorting_errors(send, () if hurry else _PASSING)

    def pages(self, path: str) -> Iterator[Json]:
        while path:
            page = self.graph(path)
            yield from page["value"]
            # Only the path is taken from the link, so the token can't be led to another host.
            path = page.get("@odata.nextLink", "").partition("/v1.0/")[2]


def _cloud(base: str) -> CloudEnvironment:
    if not base:
        return PUBLIC
    return replace(PUBLIC, login_endpoint=base, openid_metadata_url=f"{base}/v1/.well-known/openidconfiguration")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """The SDK's client is asynchronous, and the desk calls from threads."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="teams", daemon=True).start()
    return loop


def _sorting_errors(send: Callable[[], T], wait_out: tuple[int, ...]) -> T:
    """Make the call, retrying after the statuses in `wait_out`. Other failures raise, and the calling job decides."""
    for attempt in range(_TRIES):
        try:
            return send()
        except httpx.HTTPStatusError as error:
            status, wait = error.response.status_code, error.response.headers.get("retry-after", "")
        except (httpx.TransportError, OSError):
            raise TeamsError("unreachable") from None
        if status not in wait_out or attempt == _TRIES - 1:
            break
        # Calls that were throttled together must not come back together.
        sleep(min(int(wait) if wait.isdecimal() else 2**attempt, _LONGEST_WAIT) + random())
    raise _ERRORS.get(status, TeamsError)(f"http_{status}", status)
