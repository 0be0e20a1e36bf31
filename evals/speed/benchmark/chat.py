"""Time each chat feature, from a person's act to what they then see, through one real server on loopback."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from testkit.desk.chat import DANA, LEE, Chat
from testkit.desk.ndas import ENGLISH_LAW, NON_SOLICIT, STANDARD, as_word, nda, signed
from testkit.slack.serving import Served, eventually
from testkit.teams.driver import TeamsChat

_PARTIES = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Filbert"]
_ORDINARY = [paragraph.partition(". ")[2] for paragraph in STANDARD.split("\n\n") if paragraph[:1].isdigit()][:6]
# How often those clauses are added to the standard example.
SIZES = {"small": 0, "large": 40}
_COMMANDS = ("queue", "find alder", "list signed", "stats", "playbook", "audit NDA-1", "status", "pause", "resume")
_schedules = count(1)


def _added_clauses(size: str) -> list[str]:
    """No two are ever the same, so that the server's memory of recent sentences can't answer for one."""
    return [f"{text.rstrip('.')}, as Schedule {next(_schedules)} provides." for text in _ORDINARY * SIZES[size]]


class Stopwatch:
    def __init__(self, served: Served) -> None:
        self._served, self.seconds = served, defaultdict(list)

    def start(self) -> None:
        eventually(self._served.is_idle)
        self._started = time.monotonic()

    def lap(self, feature: str, size: str = "", shows: Callable[[], object] = lambda: True):
        """Waits for something to show, and gives it."""
        seen = eventually(shows, every=0.01)
        self.seconds[feature, size].append(time.monotonic() - self._started)
        return seen


def negotiate(chat: Chat, watch: Stopwatch, party: str, size: str) -> None:
    """One NDA, from its upload to its signed copy."""
    added = _added_clauses(size)
    first, revised = as_word(nda(party, [*added, NON_SOLICIT], [ENGLISH_LAW])), nda(party, added)
    second, last, known = as_word(revised), as_word(signed(revised)), len(chat.cards())

    watch.start()
    thread = chat.upload(DANA, first)
    watch.lap("Upload to verdict", size, lambda: chat.verdict(thread))
    card = watch.lap("Upload to Legal's card", size, lambda: chat.cards()[known])
    watch.lap("Upload to marked-up copy", size, lambda: any("Our notes" in each.text for each in chat.files(thread)))
    said = len(chat.replies(thread))
    watch.start()
    chat.say(DANA, "what does it say about hiring their staff?", thread=thread, mention=True)
    watch.lap("A typed question to its answer", size, lambda: len(chat.replies(thread)) > said)
    watch.start()
    form = chat.click(LEE, card, "Request changes")
    watch.lap("Request changes to its form", size)
    watch.start()
    chat.submit(LEE, form, {"reason": "Both, please"})
    watch.lap("That form to the redline", size, lambda: any("Redline" in each.text for each in chat.files(thread)))
    watch.start()
    chat.upload(DANA, second, thread=thread)
    card = watch.lap("Returned version to its card", size, lambda: chat.cards()[known + 1])
    watch.start()
    chat.click(LEE, card, "Approve as is")
    watch.lap("Approve to card redrawn", size, lambda: "Approved" in chat.card().text)
    watch.start()
    chat.upload(DANA, last, thread=thread)
    watch.lap("Signed copy to card redrawn", size, lambda: "Signed copy filed" in chat.card().text)


def measure(chat: Chat, served: Served, parties: list[str]) -> dict[tuple[str, str], list[float]]:
    watch = Stopwatch(served)
    for party in parties:
        for size in SIZES:
            negotiate(chat, watch, f"{party} {size.title()}", size)
        for command in _COMMANDS:
            watch.start()
            chat.command(LEE, command)
            watch.lap(f"`{command}`")
    return watch.seconds


def run(rounds: int = 3) -> None:
    """Prints a Markdown table of medians."""
    with (
        TemporaryDirectory() as folder,
        closing(TeamsChat()) as teams,
        Served(Path(folder), **teams.environment()) as served,
    ):
        teams.use(served.http)
        served.start()
        in_slack = measure(served.chat, served, _PARTIES[:rounds])
        in_teams = measure(teams, served, _PARTIES[-rounds:])
    words = {size: f"{len(nda(clauses=_added_clauses(size)).data.split()):,} words" for size in SIZES}
    print("| Feature | Input | Slack | Teams |\n|---|---|---|---|")
    for feature, size in sorted(in_slack, key=lambda row: [feature for feature, _ in in_slack].index(row[0])):
        cells = [f"{statistics.median(times[feature, size]):.2f} s" for times in (in_slack, in_teams)]
        print(f"| {feature} | {words.get(size, '')} | {' | '.join(cells)} |")


if __name__ == "__main__":
    run()
