"""Time the demo's start, and NDAs dropped into it, through the requests that its page makes."""

import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.speed.server.rig import real_ndas, spread
from testkit.demo.running import Demo
from testkit.slack.serving import eventually

_UPLOADS = 10


def run() -> None:
    with TemporaryDirectory() as folder:
        began = time.monotonic()
        with Demo(Path(folder)) as demo:
            demo.content()
            ready = time.monotonic() - began
            seconds = []
            for file in islice(real_ndas(), _UPLOADS):
                before, began = _answered(demo), time.monotonic()
                demo.say("dana", "intake", "", file)
                eventually(lambda before=before: _answered(demo) > before, every=0.05)
                seconds.append(time.monotonic() - began)
    print(f"| In the demo | Time |\n|---|---|\n| Start to its page | {ready:.2f} s |")
    print(f"| Upload to verdict, {_UPLOADS} PDFs | {spread(seconds)} |")


def _answered(demo: Demo) -> int:
    """How many uploads the bot has replied to."""
    return len({post["thread"] for post in demo.posts("intake") if post["message"]})
