"""Check Slack's tokens, scopes, channels and approvers, and say how to mend each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from slack_sdk.errors import SlackApiError

from bot.desk.front import Audience
from bot.desk.views.words import count
from bot.doctor.checks import Check, Checks
from bot.settings import SetupError, load
from bot.slack.api import Api, SlackError
from bot.slack.front import legal_channel
from bot.slack.settings import SlackSettings
from bot.slack.workspace import Approvers, audience_of, find_channel

# The same as in manifest.yml, which says what each is for.
SCOPES = {
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "files:read",
    "files:write",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "reactions:write",
    "usergroups:read",
    "users:read",
}
_WHERE_TO_GET = {
    "SLACK_BOT_TOKEN": "Copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page.",
    "SLACK_APP_TOKEN": "Make an App-Level Token (xapp-…) with connections:write on the app's Basic Information page.",
}
_REINSTALL = "Paste manifest.yml into the app's App Manifest page, and reinstall the app."
_ADVICE = {
    "missing_scope": f"A scope is missing. {_REINSTALL}",
    "no_such_subteam": "Slack knows no such user group. Correct FIRSTREAD_APPROVERS.",
    "user_not_found": "Slack knows no such member. Correct FIRSTREAD_APPROVERS.",
}


@contextmanager
def explained(token: str = "SLACK_BOT_TOKEN") -> Iterator[None]:
    """Turn a failed call into what to do about it."""
    try:
        yield
    except (SlackError, SlackApiError) as error:
        code = error.platform_code if isinstance(error, SlackError) else str(error.response.get("error"))
        advice = _ADVICE.get(code) if token == "SLACK_BOT_TOKEN" else None
        raise SetupError(f"Slack answered {code}. {advice or f'Check {token}. {_WHERE_TO_GET[token]}'}") from None
    except OSError as error:
        raise SetupError(f"Slack can't be reached ({error}). Check the network and FIRSTREAD_SLACK_API_URL.") from None


def require_transport(settings: SlackSettings) -> None:
    if not (settings.app_token or settings.signing_secret):
        raise SetupError("Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.")


def checks() -> Checks:
    settings = load(SlackSettings)
    api = Api(settings)
    steps: dict[str, Callable[[Api, SlackSettings], str]] = {
        "Slack bot token": _bot_token,
        "Slack scopes": _scopes,
        "Slack events": _transport,
        "Intake channel": _intake,
        "Legal's channel": lambda api, settings: _joined(legal_channel(api, settings)) + " It is private.",
        "Approvers": _approvers,
    }
    for subject, step in steps.items():
        try:
            with explained():
                detail = step(api, settings)
        except SetupError as error:
            yield Check("failed", subject, str(error))
            if step is _bot_token:
                return
        else:
            yield Check("ok", subject, detail)


def _bot_token(api: Api, _settings: SlackSettings) -> str:
    identity = api.call("auth_test")
    return f"Signed in to {identity.get('team', 'Slack')} as {identity.get('user', 'the bot')}."


def _scopes(api: Api, _settings: SlackSettings) -> str:
    headers = {name.lower(): value for name, value in api.client.auth_test().headers.items()}
    if "x-oauth-scopes" not in headers:
        return "Not checked: Slack did not list them."
    if missing := sorted(SCOPES - {scope.strip() for scope in headers["x-oauth-scopes"].split(",")}):
        raise SetupError(f"Missing: {', '.join(missing)}. {_REINSTALL}")
    return "All granted."


def _transport(api: Api, settings: SlackSettings) -> str:
    require_transport(settings)
    if not settings.app_token:
        return "By signed HTTP at /slack/events. Slack tests the secret when you save that Request URL."
    with explained("SLACK_APP_TOKEN"):
        api.call("apps_connections_open", app_token=settings.app_token)
    return "By Socket Mode."


def _intake(api: Api, settings: SlackSettings) -> str:
    channel = find_channel(api, settings.intake_channel, "FIRSTREAD_INTAKE_CHANNEL")
    if audience_of(channel) is Audience.OUTSIDERS:
        raise SetupError("It is shared with another organisation, so no verdict would be posted there. Use another.")
    return _joined(channel)


def _joined(channel: dict[str, Any]) -> str:
    name = channel.get("name", channel["id"])
    if channel.get("is_archived"):
        raise SetupError(f"#{name} is archived. Unarchive it, or use another.")
    if channel.get("is_member") is False:
        raise SetupError(f"I am not in #{name}. Type /invite @firstread there.")
    return f"I am in #{name}."


def _approvers(api: Api, settings: SlackSettings) -> str:
    approvers = Approvers(api, settings.approvers)
    for user in approvers.users:
        if (api.call("users_info", user=user).get("user") or {}).get("deleted"):
            raise SetupError(f"{user} has been deactivated. Correct FIRSTREAD_APPROVERS.")
    return f"{count(len(approvers.now()), 'approver')} may decide."
