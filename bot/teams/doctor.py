"""Check the sign-in, channels, file access and approvers in Teams, and say how to mend each."""

from collections.abc import Callable
from functools import partial

from bot.desk.front import Audience, FileRefused, Place
from bot.desk.views.words import count
from bot.doctor.checks import Check, Checks
from bot.settings import SetupError, load
from bot.teams.api import PermanentTeamsError, TeamsError
from bot.teams.channels import Channel
from bot.teams.front import TeamsFront
from bot.teams.settings import TeamsSettings
from schemas.document import File

_PROBE = File("doctor.txt", b"firstread doctor wrote this to check its access. You may delete it.")
_ADVICE = {
    "invalid_client": "Check TEAMS_CLIENT_SECRET. It is the secret's Value, not its ID, and it may have expired.",
    "unauthorized_client": "Check TEAMS_CLIENT_ID. It is the Application (client) ID of the app registration.",
    "unknown_tenant": "Check TEAMS_TENANT_ID. It is the Directory (tenant) ID of the app registration.",
    "unreachable": "Check the network, and FIRSTREAD_TEAMS_API_URL if it is set.",
    "http_401": "Check that the Azure Bot has this app's ID, is single-tenant, and has its Teams channel turned on.",
    "http_403": "Have an owner of its team add the app from firstread teams-package, and allow its permissions.",
    "http_404": "Copy the channel's link again, and have an owner of its team add the app.",
}


def checks() -> Checks:
    front = TeamsFront(load(TeamsSettings))
    intake, legal = front.channels.values()
    steps: dict[str, Callable[[TeamsFront], str]] = {
        "Teams sign-in": _sign_in,
        "Teams intake channel": partial(_channel, intake),
        "Teams intake files": partial(_files, intake),
        "Teams Legal's channel": partial(_channel, legal),
        "Teams Legal's files": partial(_files, legal),
        "Teams approvers": _approvers,
    }
    for subject, step in steps.items():
        try:
            yield Check("ok", subject, step(front))
        except SetupError as error:
            yield Check("failed", subject, str(error))
        except TeamsError as error:
            code = error.platform_code
            yield Check("failed", subject, f"The call to Microsoft failed ({code}). {_ADVICE.get(code, 'Try again.')}")
            if step is _sign_in:
                return


def _sign_in(front: TeamsFront) -> str:
    for scope in (front.api.cloud.bot_scope, front.api.cloud.graph_scope):
        front.api.token(scope)
    return "Signed in. The Azure Bot's messaging endpoint must reach /api/messages here, which I can't test."


def _channel(channel: Channel, front: TeamsFront) -> str:
    audience, name = front.audience(Place(channel.id)), channel.details["displayName"]
    if audience is Audience.OUTSIDERS:
        raise SetupError(f"{name} is a shared channel or has guests, so I would post no read there. Use another.")
    if channel.details["membershipType"] == "private":
        raise SetupError(f"{name} is a private channel, where Teams may not let a bot post. Use a standard channel.")
    if channel.id == front.legal.conversation and audience is not Audience.MEMBERS:
        raise SetupError(
            f"Others can read {name}. Put it in a private team of Legal's own, without the intake channel."
        )
    if channel.details.get("isArchived"):
        raise SetupError(f"{name} is archived. Restore it, or use another.")
    next(channel.threads(), None)
    channel.require_access()
    return f"I am in {name}, and can read its posts."


def _files(channel: Channel, front: TeamsFront) -> str:
    try:
        folder = channel.folder["webUrl"]
    except PermanentTeamsError as error:
        if error.status == 404:
            raise SetupError(
                "I can't find the channel's folder. Open its files once in Teams, which makes it."
            ) from None
        raise
    try:
        url = front.files.save_in(channel, _PROBE, "doctor")
    except FileRefused:
        site = "/".join(folder.split("/")[:5])
        raise SetupError(f"Give the app the Sites.Selected permission, and the write role on {site}.") from None
    return f"I can keep files, such as {url}."


def _approvers(front: TeamsFront) -> str:
    legal = front.channels[front.legal.conversation]
    if absent := [user for user in front.approvers() if not legal.has_member(user)]:
        raise SetupError(f"I can't find {absent[0]} in Legal's team. Add them, or correct FIRSTREAD_TEAMS_APPROVERS.")
    return f"{count(len(front.approvers()), 'approver')} may decide."
