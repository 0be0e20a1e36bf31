"""Add missing exclusions to the paper's own list, in its own grammar."""

import re
from collections import Counter

from pipeline.outputs.redline.additions import add_exception, exception_sentences
from pipeline.outputs.redline.labels import LABEL, is_first, successors
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import says
from schemas.redline import Edit

_LABELS = re.compile(rf"(?<![^\s]){LABEL.pattern}")
# What each item of a list says before its verb: nothing, "which", "information that".
_SUBJECT = re.compile(
    r"(?i)((?:(?:any |the |such )?(?:confidential |proprietary )?information(?: in question)?,? )?"
    r"(?:that |which |it )?)"
    r"(?:is|was|has|had|becomes?|at the time|can be|(?:now|later|subsequently|hereafter) \w+s)\b"
)
_CONJUNCTION = re.compile(r"(?i)(?P<mark>[;,.]?)(?P<word>\s(?:and/or|or|and))?,?(?P<gap>\s+)$")


def add_exclusions(paper: Paper, items: list[str]) -> list[Edit]:
    """`items` each complete "information that"."""
    for sentence in exception_sentences(paper):
        if edits := _extend_list(paper, sentence, [paper.in_own_terms(item) for item in items]):
            return edits
    return add_exception(paper, as_a_sentence(paper, items))


def as_a_sentence(paper: Paper, items: list[str]) -> str:
    items = [paper.in_own_terms(item) for item in items]
    listed = items[0]
    if len(items) > 1:
        lettered = [f"({chr(97 + index)}) {item}" for index, item in enumerate(items)]
        listed = f"{'; '.join(lettered[:-1])}; or {lettered[-1]}"
    also = "also " * bool(exception_sentences(paper))
    opening = paper.in_own_terms(f"Confidential Information {also}does not include")
    if paper.information.islower():
        opening = paper.in_own_terms(f"The duties of confidence in this Agreement {also}do not apply to")
    return f"{opening} information that {listed}."


def _extend_list(paper: Paper, sentence: Span, items: list[str]) -> list[Edit]:
    sentence = _with_rest_of_last_item(paper, sentence)
    text = paper[sentence]
    labels = _labels(text)
    if len(labels) < 2:
        return []
    subjects = Counter(subject for label in labels if (subject := _subject(text[label.end() + 1 :])) is not None)
    joint = _CONJUNCTION.search(text, max(0, labels[-1].start() - 12), labels[-1].start())
    if (
        not subjects
        or not joint
        or "\n" in text[labels[-1].end() :]
        or re.search(r"; (?!provided)", text[labels[-1].end() :])
    ):
        return []
    gap = "\n" if "\n" in joint[0] else " "
    subject, word = subjects.most_common(1)[0][0], (joint["word"] or "").strip()
    # A list that is set out in lines may have no punctuation at all.
    stop, is_bare = "." * text.endswith("."), gap == "\n" and not (joint["mark"] or word)
    mark = "" if is_bare else joint["mark"] or ","
    if (gap == "\n" and paper.line(sentence.end).end != sentence.end) or not (
        stop or (is_bare and text[-1] not in ",;")
    ):
        return []
    on_each = len(labels) > 2 and text[: labels[-2].start()].rstrip().endswith(f" {word}")
    # One item may open with a name, in a list that is otherwise in lower case.
    capitals = not any(text[each.end() + 1].islower() for each in labels)
    added, previous, label = "", labels[-2][0], labels[-1][0]
    for index, item in enumerate(items):
        previous, label = label, _next(previous, label)
        conjunction = f" {word}" if word and (on_each or index == len(items) - 1) else ""
        words = subject + item
        added += f"{mark}{conjunction}{gap}{label} {words[0].upper() if capitals else words[0].lower()}{words[1:]}"
    if label[0].isdigit() and paper.text.startswith(f"\n{_next(labels[-2][0], labels[-1][0])} ", sentence.end):
        return []
    edits = [Edit(start=sentence.end - len(stop), end=sentence.end - (gap == " "), text=added + stop * (gap == "\n"))]
    if mark == ".":
        edits = [Edit(start=sentence.end, end=sentence.end, text=added[1:] + stop)]
    if word and not on_each:
        start, end = (sentence.start + offset for offset in joint.span("word"))
        edits.append(Edit(start=start, end=end, text="" if joint["mark"] else mark))
    return edits


def _with_rest_of_last_item(paper: Paper, sentence: Span) -> Span:
    """An item on a line of its own may go on for another sentence, such as a duty to give notice first."""
    line = paper.line(sentence.end)
    rest = paper.text[sentence.end : line.end]
    goes_on = line.start > sentence.start and rest.count(".") == 1 and says("disclos|noti", rest)
    goes_on = goes_on and not says(r"^\W*(?:if|where|in the event|notwithstanding)\b", rest)
    return Span(sentence.start, line.end) if goes_on else sentence


def _subject(item: str) -> str | None:
    if found := _SUBJECT.match(item):
        return found[1]
    # "Information already known" has no verb, and a full clause reads well beside it.
    return "information that " if says(r"^information\b", item) else None


def _labels(text: str) -> list[re.Match[str]]:
    """The labels of the sentence's outer list, without references to other sections."""
    chain: list[re.Match[str]] = []
    for found in _LABELS.finditer(text):
        opens_line = text[found.start() - 1 : found.start()] == "\n"
        if not (opens_line or found[0].endswith(")") or text[: found.start()].endswith(("; or ", "; and "))):
            continue
        if found[0] in successors(chain[-1][0]) if chain else is_first(found[0]):
            chain.append(found)
    return chain


def _next(previous: str, label: str) -> str:
    """After "(h)", "(i)" is a letter. After "(iv)", "(v)" is a numeral."""
    options = successors(label)
    return options[-1] if len(previous.strip("().")) == 1 and previous.strip("().").lower() != "i" else options[0]
