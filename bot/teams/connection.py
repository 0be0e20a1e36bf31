"""Take Teams' activities at /api/messages."""

import asyncio
import json

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from microsoft_teams.apps.http import HttpRequest
from starlette.concurrency import run_in_threadpool

from bot.desk.desk import Desk
from bot.server.request_body import capped_body
from bot.settings import load
from bot.teams.app import build_app
from bot.teams.doctor import checks
from bot.teams.front import TeamsFront
from bot.teams.settings import TeamsSettings

__all__ = ["checks", "connect"]


class TeamsConnection:
    def __init__(self, settings: TeamsSettings) -> None:
        self.front = TeamsFront(settings)

    def attach(self, desk: Desk, api: FastAPI) -> None:
        server = build_app(desk, self.front).server

        @api.post(server.messaging_endpoint)
        async def messages(request: Request) -> Response:
            try:
                activity = HttpRequest(body=dict(json.loads(await capped_body(request))), headers=dict(request.headers))
            except (ValueError, TypeError, RecursionError):
                return Response(status_code=400)
            # On a loop of its own, since the SDK blocks while it fetches signing keys, as the desk does throughout.
            answer = await run_in_threadpool(asyncio.run, server.handle_request(activity))
            status, body = answer["status"], answer["body"]
            return Response(status_code=status) if body is None else JSONResponse(body, status)

    def start(self) -> None:
        """Teams calls us, so there is nothing to open."""

    def stop(self) -> None:
        """There is no connection to close."""

    def is_listening(self) -> bool:
        return True


def connect() -> TeamsConnection:
    return TeamsConnection(load(TeamsSettings))
