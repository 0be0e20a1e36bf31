"""Many uploads in one instant: how soon each is acknowledged and reviewed, and whether people still get answers."""

import re
import socket
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from itertools import islice
from selectors import EVENT_READ, DefaultSelector

from sqlmodel import func, select

from evals.speed.server.rig import arguments, cards, machine, real_ndas, replies, server, spread, upload_event
from governance.record.store import Store
from governance.record.tables import Reading
from testkit.desk.chat import LEE, Seen
from testkit.slack.driver import SlackChat
from testkit.slack.serving import Served, eventually
from testkit.slack.stand_in import INTAKE, Retry
from testkit.slack.transports import signed

_LONGEST = 900


class SlacksLimits:
    """Slack's published limits: a post a second in each channel, and so many calls a minute of each other method."""

    PER_MINUTE = (
        {"chat.postMessage": 60}
        | dict.fromkeys(("chat.update", "conversations.info", "conversations.history", "conversations.replies"), 50)
        | {"reactions.add": 50}
        | dict.fromkeys(("files.getUploadURLExternal", "files.completeUploadExternal", "users.info"), 100)
    )
    BURST = 3

    def __init__(self) -> None:
        self._full_at: dict[tuple, float] = defaultdict(float)
        self._taken: Counter[str] = Counter()
        self._refused: Counter[str] = Counter()

    def __str__(self) -> str:
        return "\n".join(f"{name}: {taken} taken, {self._refused[name]} refused" for name, taken in self._taken.items())

    def __call__(self, method: str, arguments: dict) -> Retry | None:
        if method not in self.PER_MINUTE:
            return None
        bucket = method, arguments["channel"] if method == "chat.postMessage" else None
        now, gap = time.monotonic(), 60 / self.PER_MINUTE[method]
        if self._full_at[bucket] - now > (self.BURST - 1) * gap:
            self._refused[method] += 1
            return Retry(1)
        self._taken[method] += 1
        self._full_at[bucket] = max(self._full_at[bucket], now) + gap
        return None


def over_http(served: Served, events: list[dict]) -> list[float]:
    """Each on its own connection. Plain sockets, so that the sender takes next to nothing from the server's cores."""
    requests = []
    for event in events:
        body, headers = signed("events_api", event)
        lines = ["POST /slack/events HTTP/1.1", "Host: bot", f"Content-Length: {len(body)}"]
        requests.append("\r\n".join([*lines, *map(": ".join, headers.items()), "", body]).encode())
    seconds: list[float] = []
    with ExitStack() as stack, DefaultSelector() as waiting:
        started = time.monotonic()
        for request in requests:
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", served.http.base_url.port)))
            connection.sendall(request)
            waiting.register(connection, EVENT_READ)
        while len(seconds) < len(events):
            answered = waiting.select(60)
            assert answered, "An event was never acknowledged."
            for key, _ in answered:
                assert key.fileobj.recv(1024).startswith(b"HTTP/1.1 200")
                seconds.append(time.monotonic() - started)
                waiting.unregister(key.fileobj)
    return seconds


def over_the_socket(served: Served, events: list[dict]) -> list[float]:
    started, seconds = time.monotonic(), []
    for answer in [served.socket.push("events_api", event) for event in events]:
        answer.get(timeout=60)
        seconds.append(time.monotonic() - started)
    return seconds


def timed(act, *args) -> float:
    started = time.monotonic()
    act(*args)
    return time.monotonic() - started


def approve(chat: SlackChat, card: dict, seen: Seen) -> dict[str, float]:
    """The seconds from a click to its answer, to its card's redraw, and to its verdict's if that had been posted."""
    ref = re.compile(re.search(r"NDA-\d+", card["text"])[0] + r"\b")
    in_intake = (each for each in list(chat.slack.messages) if each["channel"] == INTAKE and "blocks" in each)
    verdict = next((each for each in in_intake if ref.search(each["text"])), None)
    started = time.monotonic()
    times = {"a click": timed(chat.click, LEE, seen, "Approve as is")}
    for what, message in (("its card redrawn", card), ("its verdict redrawn", verdict)):
        if message:
            eventually(lambda message=message: "Approved" in message["text"], _LONGEST)
            times[what] = time.monotonic() - started
    return times


def click_through(served: Served, count_read, total: int) -> dict[str, list[float]]:
    """While the reviews go on, an approver approves a card every two seconds, and once pauses and resumes."""
    chat, clicked, times = served.chat, set(), defaultdict(list)
    deadline = time.monotonic() + _LONGEST
    while (read := count_read()) < total:
        assert time.monotonic() < deadline, f"Only {read} were reviewed."
        if card := next((each for each in cards(chat.slack) if each["ts"] not in clicked), None):
            clicked.add(card["ts"])
            if "Approve as is" in (seen := chat.seen(dict(card))).labels:
                for what, seconds in approve(chat, card, seen).items():
                    times[what].append(seconds)
        if read > total / 3 and "pause, resume" not in times:
            times["pause, resume"] = [timed(chat.command, LEE, words) for words in ("pause", "resume")]
        for _ in range(10):
            time.sleep(0.2 * (count_read() < total))
    return times


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--uploads", type=int, default=300)
    parser.add_argument("--socket", action="store_true", help="Socket Mode, in place of HTTP")
    parser.add_argument("--limits", action="store_true", help="hold the bot to Slack's rate limits")
    args = parser.parse_args()
    with server(args.database, socket_mode=args.socket) as served:
        served.start()
        slack = served.chat.slack
        eventually(served.is_idle)
        if args.limits:
            slack.weather = SlacksLimits()
        events = [upload_event(served, number, file) for number, file in enumerate(islice(real_ndas(), args.uploads))]
        threads = [event["event"]["ts"] for event in events]
        with closing(Store(served.database)) as store:

            def count_read() -> int:
                with store.read() as db:
                    return db.exec(select(func.count(Reading.id))).one()

            started = time.monotonic()
            acknowledged = (over_the_socket if args.socket else over_http)(served, events)
            print(f"{args.uploads} uploads acknowledged: {spread(acknowledged)}", flush=True)
            times = click_through(served, count_read, args.uploads)
        print(f"all reviewed after {time.monotonic() - started:.0f} s")
        print(*(f"{what} ({len(seconds)}): {spread(seconds)}" for what, seconds in times.items()), sep="\n", flush=True)
        eventually(lambda: replies(slack).keys() >= set(threads), _LONGEST, every=1)
        posts = [each for each in slack.messages if each["channel"] == INTAKE and "blocks" in each]
        last = slack.posted_at[posts[-1]["ts"]] - started
        print(f"every verdict posted after {last:.0f} s: {len(posts)} posts in intake, and {len(cards(slack))} cards")
        if args.limits:
            print(slack.weather)
    print(f"{args.database}, {'Socket Mode' if args.socket else 'HTTP'}, {machine()}")


if __name__ == "__main__":
    main()
