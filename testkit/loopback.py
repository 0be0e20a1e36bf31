"""A server on loopback that hands each request to a function."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from testkit.teams.keys import certificate


class Call(NamedTuple):
    method: str
    path: str
    query: dict
    headers: Any
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class Answer(Exception):
    """Returned or raised. A status of 0 drops the connection."""

    def __init__(self, status, body=b"", **headers):
        self.status, self.body, self.headers = status, body, headers


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, timeout = "HTTP/1.1", True, 120

    def answer(self):
        url, data = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(
            Call(self.command, unquote(url.path), dict(parse_qsl(url.query)), self.headers, data)
        )
        if not answer.status:
            self.close_connection = True
            return
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in (answer.headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer, https=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        if https:
            self.socket = certificate()[0].wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.answer, self.host = answer, f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if https else 'http'}://{self.host}"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        """A client that hangs up is no fault."""

    def close(self):
        self.shutdown()
        self.server_close()
