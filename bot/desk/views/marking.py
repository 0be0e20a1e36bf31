"""Quotes with the words that matter marked."""

from difflib import SequenceMatcher

from bot.desk.messages import Line, Part, bold, clip, line, struck
from schemas.wording import comparable

_CONTEXT_WORDS = 8
_LONGEST_CHANGE = 200
_BRACKETS = str.maketrans("⟦⟧", "[]")


def quoted(quote: str, words: str | None, limit: int) -> Line:
    """A quote that is too long is cut around its marked words, so that they always show."""
    quote, words = " ".join(quote.split()), " ".join((words or "").split())
    if not words or words == quote or words not in quote:
        return line(f"“{clip(quote, limit)}”", quoted=True)
    before, _, after = quote.partition(words)
    room = max(limit - len(words), limit // 3)
    before = _its_end(before, max(room // 2, room - len(after)))
    space = " " * after.startswith(" ")
    after = space + clip(after, max(room - len(before), 20))
    return line(f"“{before}", bold(clip(words, limit)), f"{after}”", quoted=True)


def differences(known: str, wording: str) -> Line:
    """A sentence compared with known wording: removed words are struck out, and new ones are bold."""
    old, new = known.split(), wording.split()
    parts: list[Part] = []
    steps = SequenceMatcher(None, list(map(comparable, old)), list(map(comparable, new)), autojunk=False).get_opcodes()
    for at, (tag, old_start, old_end, new_start, new_end) in enumerate(steps):
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if tag == "equal":
            parts += [_joined(_near_a_change(come, at > 0, at < len(steps) - 1)), " "]
        else:
            parts += [struck(clip(_joined(gone), _LONGEST_CHANGE)), " "] * bool(gone)
            parts += [bold(clip(_joined(come), _LONGEST_CHANGE)), " "] * bool(come)
    return line(*parts[:-1], quoted=True)


def _its_end(text: str, limit: int) -> str:
    return text if len(text) <= limit else "…" + text[-limit:].partition(" ")[2]


def _near_a_change(words: list[str], follows_one: bool, leads_to_one: bool) -> list[str]:
    first, last = words[:_CONTEXT_WORDS] if follows_one else [], words[-_CONTEXT_WORDS:] if leads_to_one else []
    return words if len(words) <= len(first + last) + 2 else [*first, "…", *last]


def _joined(words: list[str]) -> str:
    return " ".join(words).translate(_BRACKETS)
