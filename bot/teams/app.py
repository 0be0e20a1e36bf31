"""The SDK's app. It validates each token, and only then is an activity checked for its tenant and routed."""

import asyncio
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Lock
from typing import Any

from microsoft_teams.api import ActivityBase, InvokeResponse, JsonWebToken
from microsoft_teams.apps import ActivityEvent, App

from bot.desk import inbox
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.teams.api import Json
from bot.teams.front import TeamsFront
from bot.teams.listeners import Listeners, user_of

Listener = Callable[[Any], Json | None]

_SERVED = ("personal", "channel")


def build_app(desk: Desk, front: TeamsFront) -> App:
    settings, listeners = front.settings, Listeners(desk, front)
    app = App(
        client_id=str(settings.client_id),
        client_secret=settings.client_secret,
        tenant_id=str(settings.tenant_id),
        cloud=front.api.cloud,
        # If this were left out, an environment variable could turn it on.
        dangerously_allow_unauthenticated_requests=False,
    )
    answers = _Answers()

    route = partial(_route, desk, front)

    def once(listener: Listener) -> Any:
        return route(partial(answers.once, listener))

    app.on_message(once(listeners.message))
    # An edit or a deletion has its message's id, so it would pass for a repeat.
    app.on_edit_message(route(listeners.edited))
    app.on_soft_delete_message(route(listeners.deleted))
    app.on_card_action(once(lambda click: listeners.click(click, click.value.action.data)))
    app.on_dialog_open(once(lambda click: listeners.dialog(click, click.value.data or {})))
    app.on_dialog_submit(once(lambda click: listeners.dialog(click, click.value.data or {})))
    app.on_file_consent(once(listeners.file_allowed))
    app.on_install_add(once(listeners.added))
    asyncio.run(app.initialize())
    _serve_only_our_tenant(app, front)
    return app


def _serve_only_our_tenant(app: App, front: TeamsFront) -> None:
    """The Bot Connector signs for every tenant alike, and the SDK also accepts tokens that any tenant has issued."""
    process, ours = app.server.on_request, str(front.settings.tenant_id)

    async def checked(event: ActivityEvent) -> InvokeResponse[Any]:
        body = event.body.model_dump()
        named = [body.get("conversation", {}).get("tenantId"), body.get("channelData", {}).get("tenant", {}).get("id")]
        from_teams = JsonWebToken(str(event.token)).issuer == app.cloud.token_issuer and body.get("serviceUrl")
        if not (process and from_teams and body.get("channelId") == "msteams" and set(named) - {None} == {ours}):
            return InvokeResponse(status=403)
        front.api.use_service_url(body["serviceUrl"])
        return await process(event)

    app.server.on_request = checked


class _Answers:
    """Teams sends an activity again when the answer is slow. The repeat waits for the first, and gets its answer."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._slot: Callable[[str], tuple[Lock, list[Json | None]]] = lru_cache(500)(lambda _key: (Lock(), []))

    def once(self, listener: Listener, activity: ActivityBase) -> Json | None:
        with self._lock:
            turn, answers = self._slot(f"{activity.conversation.id} {activity.id}")
        with turn:
            if not answers:
                answers.append(listener(activity))
            return answers[0]


def _route(desk: Desk, front: TeamsFront, listener: Listener) -> Any:
    async def handler(context: Any) -> InvokeResponse[Any]:
        activity = context.activity
        kind = activity.conversation.conversation_type
        # An app may post or delete in a channel. All else is for people.
        open_to_apps = kind == "channel" and activity.type in ("message", "messageDelete")
        if kind not in _SERVED or not (user_of(activity) or open_to_apps):
            return InvokeResponse(status=200)
        front.people.heard_from(user_of(activity), activity.from_.name, activity.conversation.id)
        try:
            return InvokeResponse(status=200, body=listener(activity))
        except Exception as error:
            report("A request from Teams", error)
            inbox.note_gap(desk, "teams")
            return InvokeResponse(status=500)

    return handler
