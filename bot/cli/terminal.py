"""Print a report's lines: wrapped and coloured in a terminal, and whole and plain in a pipe or a file."""

import re

from rich.console import Console
from rich.text import Text

# A document's own control characters must not drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False, soft_wrap=True)

    def print(self, text: str | Text = "", indent: int = 0, style: str = "") -> None:
        """The words of a `Text` must be printable already."""
        console = self._console
        styled = Text(printable(text).strip(), style) if isinstance(text, str) else text
        for line in styled.wrap(console, max(console.width - indent, 20)) if console.is_terminal else [styled]:
            line.rstrip()
            console.print(Text.assemble(" " * indent, line))


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)
