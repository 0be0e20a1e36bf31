"""Connect to Slack: by Socket Mode when there is an app token, or else by signed HTTP."""

import json
from functools import partial

from fastapi import FastAPI, Request, Response
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.starlette.handler import to_bolt_request, to_starlette_response
from starlette.concurrency import run_in_threadpool

from bot.desk import inbox
from bot.desk.desk import Desk
from bot.server.request_body import capped_body
from bot.settings import load
from bot.slack.doctor import checks, explained, require_transport
from bot.slack.front import SlackFront
from bot.slack.listeners import build_app
from bot.slack.settings import SlackSettings

__all__ = ["checks", "connect"]


class SlackConnection:
    def __init__(self, settings: SlackSettings) -> None:
        require_transport(settings)
        self._settings = settings
        self._socket: SocketModeHandler | None = None
        with explained():
            self.front = SlackFront(settings)

    def attach(self, desk: Desk, api: FastAPI) -> None:
        app = build_app(desk, self.front, self._settings)
        if self._settings.app_token:
            self._socket = SocketModeHandler(app, self._settings.app_token, concurrency=32)
            self._socket.client.on_message_listeners.append(partial(_note_new_connection, desk))
            with explained("SLACK_APP_TOKEN"):
                self._socket.client.wss_uri = self._socket.client.issue_new_wss_url()
            return

        @api.post("/slack/events")
        async def events(request: Request) -> Response:
            body = await capped_body(request)
            try:
                return to_starlette_response(await run_in_threadpool(app.dispatch, to_bolt_request(request, body)))
            except ValueError:
                return Response(status_code=400)

    def start(self) -> None:
        if self._socket:
            self._socket.client.connect()

    def is_listening(self) -> bool:
        return self._socket is None or self._socket.client.is_connected()

    def stop(self) -> None:
        if self._socket:
            self._socket.client.close()


def _note_new_connection(desk: Desk, frame: str) -> None:
    """Search the history after each reconnection, since Slack drops the events that came in between."""
    if json.loads(frame).get("type") == "hello":
        inbox.note_gap(desk, "slack")


def connect() -> SlackConnection:
    return SlackConnection(load(SlackSettings))
