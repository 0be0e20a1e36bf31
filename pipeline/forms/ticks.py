"""Tick boxes: an option that was passed over is not a term."""

import re

from pipeline.outputs.compare.words import EMPTY_BOX, TICKED_BOX

_OPTION = re.compile(rf"(?:(?P<ticked>{TICKED_BOX})|{EMPTY_BOX})(?:(?!{TICKED_BOX}|{EMPTY_BOX})[^\n|])*")
_BETWEEN_OPTIONS = re.compile(r"[\s|•*-]*(?:(?i:or)\b[\s|•*-]*)?(?:\(?\w{1,3}[.)]\s*)?")
_NEXT_SENTENCE = re.compile(r"(?<=[a-z)]\.)\s+(?=[A-Z])")


def unticked(text: str) -> list[tuple[int, int]]:
    """The options whose box is empty while one beside them is ticked.

    Where nothing is ticked the choice is still open, so every option counts. An option is one sentence at most: what
    follows it on the line may be an ordinary term.
    """
    groups: list[list[re.Match[str]]] = []
    for option in _OPTION.finditer(text):
        if groups and _BETWEEN_OPTIONS.fullmatch(text, groups[-1][-1].end(), option.start()):
            groups[-1].append(option)
        else:
            groups.append([option])
    return [
        (option.start(), option.start() + len(_NEXT_SENTENCE.split(option[0])[0].rstrip()))
        for group in groups
        if any(option["ticked"] for option in group) and not _boxes_follow_their_words(group)
        for option in group
        if not option["ticked"]
    ]


def _boxes_follow_their_words(group: list[re.Match[str]]) -> bool:
    """Whether each box follows its option, as in "For ever ☒ Two years ☐"."""
    return not re.search(r"\w", re.sub(f"{TICKED_BOX}|{EMPTY_BOX}", "", group[-1][0]))
