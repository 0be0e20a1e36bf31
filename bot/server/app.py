"""The one ASGI server, which carries every platform, health and metrics."""

import logging
import signal
import socket

import uvicorn
from fastapi import FastAPI

from bot import platforms
from bot.desk import health
from bot.desk.jobs.catalogue import QUEUES
from bot.desk.jobs.engine import DurableJobs
from bot.server import monitoring, tuning
from bot.server.bootstrap import build_desk
from bot.server.storage import open_store, require_not_moved
from bot.server.warm_up import warm_up
from bot.settings import Settings, SetupError
from pipeline.reading.isolated import IsolatedReader

log = logging.getLogger("firstread")


def serve(settings: Settings) -> None:
    tuning.limit_allocator()
    connections = [platform.connect() for platform in platforms.in_use()]
    serve_connections(settings, connections, _listen(settings))


def serve_connections(settings: Settings, connections: list[platforms.Connection], listener: socket.socket) -> None:
    """Returns after SIGTERM or SIGINT. A job's thread may be left waiting, so the caller then ends the process."""
    store = open_store(settings)
    require_not_moved(store)
    jobs = DurableJobs(store, f"{socket.gethostname()} {settings.host}:{settings.port}")
    # One parser process for each review that can run at once. Another starts only when the rest are busy.
    parser = IsolatedReader(workers=QUEUES["read"] + QUEUES["long"])
    desk = build_desk(settings, store, jobs, parser, [connection.front for connection in connections])
    api = FastAPI(openapi_url=None)
    for connection in connections:
        connection.attach(desk, api)
    checks = {connection.front.name: connection.is_listening for connection in connections}
    checks["delivery"] = lambda: not health.troubles(desk)
    monitoring.attach(api, store, jobs.backlog, {"database": lambda: jobs.heartbeat.is_fresh, **checks})
    server = uvicorn.Server(uvicorn.Config(api, log_config=None, access_log=False, timeout_graceful_shutdown=5))
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, server.handle_exit)

    warm_up(desk)
    tuning.freeze_loaded_objects()
    jobs.start(desk)
    for connection in connections:
        connection.start()
    jobs.catch_up()
    log.info("Serving %s on port %d", " and ".join(desk.fronts), settings.port)
    server.run([listener])

    for connection in connections:
        connection.stop()
    jobs.stop()
    # The record is closed first, so that a read cut short by the parser's end is not taken for an unreadable file.
    store.close()
    parser.close()
    log.info("Stopped")


def _listen(settings: Settings) -> socket.socket:
    try:
        return bind(settings.host, settings.port)
    except OSError as error:
        raise SetupError(
            f"I can't listen on {settings.host}, port {settings.port}: {str(error.strerror).partition(' (')[0]}. "
            "Stop what is using it, or set FIRSTREAD_PORT or FIRSTREAD_HOST."
        ) from error


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # asyncio does not set this on a socket that it is handed, and each answer's body would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
