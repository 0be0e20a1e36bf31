"""`firstread serve` as a real process, with Slack stood in on loopback."""

import subprocess
import sys
import time
from contextlib import suppress

import httpx

from testkit.desk.office import COMPANY, without_settings
from testkit.postgres import free_port
from testkit.slack.driver import SlackChat
from testkit.slack.stand_in import APP_TOKEN
from testkit.slack.transports import Socket

FIRSTREAD = [sys.executable, "-c", "import sys; from bot.cli.main import main; sys.exit(main())"]


def eventually(look, seconds=120, every=0.05):
    """Call `look` until it gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(IndexError, httpx.TransportError):
            if seen := look():
                return seen
        time.sleep(every)
    raise AssertionError("It never happened.")


class Served:
    """Given another server's `chat`, it is a second server for the same workspace."""

    def __init__(self, folder, socket_mode=False, chat=None, **settings):
        folder.mkdir(exist_ok=True)
        self.folder, self.chat, self.process, port = folder, chat or SlackChat(), None, free_port()
        self._owns_chat = chat is None
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        self.socket = Socket() if socket_mode else None
        ours = {"FIRSTREAD_PORT": str(port), "FIRSTREAD_COMPANY": COMPANY, "FIRSTREAD_DATA_DIR": str(folder / "data")}
        self.environment = without_settings() | self.chat.environment() | ours | settings
        self.chat.use(self.http)
        if self.socket:
            self.environment |= {"SLACK_APP_TOKEN": APP_TOKEN, "SLACK_SIGNING_SECRET": ""}
            self.chat.slack.socket_url, self.chat.transport = self.socket.url, self.socket

    def launch(self, first="pass"):
        """`first` is Python to run in the process before the command."""
        if self.socket:
            self.socket.connected.clear()
        with (self.folder / "server.log").open("ab") as log:
            command = [*FIRSTREAD[:-1], f"{first}\n{FIRSTREAD[-1]}", "serve"]
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)

    def start(self, first="pass"):
        self.launch(first)
        eventually(lambda: self.process.poll() is not None or self.http.get("/healthz").is_success)
        assert self.process.poll() is None, self.log
        assert self.socket is None or self.socket.connected.wait(60)

    @property
    def database(self):
        return self.environment.get("FIRSTREAD_DATABASE_URL", f"sqlite:///{self.folder / 'data' / 'firstread.db'}")

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def metric(self, name):
        """The sum of the metrics whose lines start with `name`, which may include labels."""
        lines = self.http.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))

    def is_idle(self):
        return self.metric("firstread_database_up") and not self.metric(("firstread_jobs_waiting", "firstread_posts_"))

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *words):
        command = [*FIRSTREAD, *words]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True, timeout=120
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.kill()
        if self.socket:
            self.socket.close()
        self.http.close()
        if self._owns_chat:
            self.chat.close()
