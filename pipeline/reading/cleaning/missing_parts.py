"""Exhibits and schedules that a document refers to, but that are not in the file."""

import re

from schemas.document import ReadingNote

_KINDS = ("exhibit", "schedule", "annex", "annexure", "appendix", "attachment", "addendum")
# Not "Exhibit 10.1" or "Schedule 13D", which are labels of the US securities regulator.
_LABEL = r"[“\"]?(?P<label>(?-i:[A-H]|[IVX]{1,4})|[1-9])\b(?![.-]?\d|-[A-Z]\b)"
_MENTION = re.compile(rf"\b(?P<kind>{'|'.join(_KINDS)}) (?:no\. ?)?{_LABEL}", re.IGNORECASE)
_OF_SOMETHING_ELSE = re.compile(
    r"[”\"]?(?:\(\w+\))?,? (?:attached )?(?:there(?:to|of)|(?:to|of|under|in) (?!this|these|the agreement|the contract)"
    r"(?:the|that|such|said|your|my|its|form|(?-i:[A-Z])))",
    re.IGNORECASE,
)


def absent_exhibits(text: str) -> list[ReadingNote]:
    present: set[tuple[str, str]] = set()
    named: dict[tuple[str, str], re.Match[str]] = {}
    for mention in _mentions(text):
        key = mention["kind"].lower()[:5], mention["label"]
        if _is_heading(text, mention) or text[max(mention.start() - 5, 0) : mention.start()].lower() == "this ":
            present.add(key)
        elif not _OF_SOMETHING_ELSE.match(text, mention.end()):
            named.setdefault(key, mention)
    return [
        ReadingNote(
            rule="unread_content",
            detail=f"The agreement refers to {mention['kind'].title()} {mention['label']}, which is not in the file.",
            start=mention.start(),
            end=mention.end(),
            is_slight=True,
        )
        for key, mention in named.items()
        if key not in present
    ]


def _mentions(text: str) -> list[re.Match[str]]:
    # Finding the words first is ten times faster than the pattern. In ASCII, a change of case moves no offset.
    lower = text.encode("ascii", "replace").lower()
    starts = sorted(found.start() for kind in _KINDS for found in re.finditer(kind.encode(), lower))
    return [mention for start in starts if (mention := _MENTION.match(text, start))]


def _is_heading(text: str, mention: re.Match[str]) -> bool:
    if "\n" not in text[: min(mention.start(), 200)] and mention.start() < 150 and mention[0].isupper():
        return True
    before = text[max(0, mention.start() - 60) : mention.start()].rpartition("\n")[2]
    after = text[mention.end() : mention.end() + 200].partition("\n")[0]
    if len(before) < 60 and not re.search(r"\b[a-z]{2,}", before) and mention.end() + len(after) < len(text):
        return not re.match(r"[”\"]?,? (?:is|are|hereto|attached|sets?|shall|will|and|forms?|lists|contains)\b", after)
    return False
