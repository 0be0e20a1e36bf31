"""Clear up after the chosen asks: no empty paragraph, no heading over nothing, and no section renumbered."""

import re

from pipeline.outputs.compare.edits import applied, merged
from pipeline.outputs.redline.labels import LABEL, successors, unlabelled
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.references import without_name, without_sections
from pipeline.outputs.redline.wording import wording_for
from schemas.redline import OMITTED, Ask, Edit

_FOLLOWED = ", and the references to it"
_ITEM = re.compile(r"\(?[a-z]{1,4}\) ")
_DEFINITION = re.compile(
    r"(?:[^“\".]{0,60}[,:] )?(?:[Tt]he term )?[“\"]([^”\"]{3,40})[”\"],? (?:shall |will )?means?\b"
)
_OTHER_LABEL = re.compile(r"(?:(?i:section|article) )?(?:\d{1,2}(?:\.\d{1,2})?|[IVX]{1,5})[.:]?(?= [A-Z])")


def tidied(asks: list[Ask], paper: Paper) -> list[Ask]:
    """Two asks can empty a section between them, or each add one, so this waits until a lawyer has chosen."""
    asks = [ask.model_copy(deep=True) for ask in asks]
    _drop_idle_definitions(paper, asks)
    edits = merged(edit for ask in asks for edit in ask.edits)
    for run in _emptied_runs(paper, edits):
        owner = max(asks, key=lambda ask: sum(e.end - e.start for e in ask.edits if paper.line(e.start) in run))
        closing = _closing_edits(paper, run, edits)
        for edit in (edit for ask in asks for edit in ask.edits):
            # The space after a paragraph's number is still needed.
            edit.start += any(edit.start + 1 == other.start < edit.end for other in closing if other.text)
        owner.edits = merged(owner.edits + closing)
    for ask in asks:
        ask.edits = merged(ask.edits + _stale_headings(paper, ask, edits))
    _drop_stale_references(paper.text, asks)
    _place_additions([edit for ask in asks for edit in ask.edits], paper.text)
    return asks


def omitted_sections(text: str, edits: list[Edit]) -> list[str]:
    """The numbers of the sections that these edits leave with nothing under them."""
    labels = (
        text[text.rfind("\n", 0, edit.start) + 1 : edit.start] for edit in edits if edit.text.strip() == f"{OMITTED}."
    )
    return [found[1] for label in labels if (found := re.fullmatch(r"(?i)(?:section )?(\d[\d.]*?)[.)]? ?", label))]


def _drop_idle_definitions(paper: Paper, asks: list[Ask]) -> None:
    """A definition goes too, wherever it stands, when only struck words used its term."""
    left = applied(paper.text, [edit for ask in asks for edit in ask.edits])
    for clause in paper.clauses:
        if found := _DEFINITION.match(paper[paper.body(clause)]):
            term, sentence = found[1].rstrip("s,"), paper.sentence(clause)
            users = [ask for ask in asks if any(term in paper.text[edit.start : edit.end] for edit in ask.edits)]
            is_idle = paper[sentence] in left and left.count(term) == paper[sentence].count(term)
            if users and is_idle and len(_DEFINITION.findall(paper[sentence])) == 1:
                users[0].edits = merged(users[0].edits + paper.replace(sentence, ""))
                users[0].request += f" The definition of “{found[1].rstrip(',')}” goes with it."


def _drop_stale_references(text: str, asks: list[Ask]) -> None:
    owners = {number: ask for ask in asks for number in omitted_sections(text, ask.edits)}
    stale = [(owners[number], edits) for number, edits in without_sections(text, owners)]
    for ask in asks:
        name = wording_for(next(iter(ask.rules), "")).name
        stale += [(ask, [edit]) for edit in without_name(text, name)] if name and ask.gist.startswith("remove ") else []
    for ask, edits in stale:
        made = [edit for other in asks for edit in other.edits]
        if edits and not any(edit.start < other.end and other.start < edit.end for edit in edits for other in made):
            ask.edits = merged(ask.edits + edits)
            ask.request = re.sub(rf"(?:{_FOLLOWED})?\.(?= |$)", f"{_FOLLOWED}.", ask.request, count=1)


def _emptied_runs(paper: Paper, edits: list[Edit]) -> list[list[Span]]:
    """The paragraphs that have nothing left to say, grouped where they follow one another."""
    runs: list[list[Span]] = []
    for line in sorted({paper.line(edit.start) for edit in edits if edit.start < edit.end}):
        if not _is_emptied(paper, line, edits):
            continue
        if runs and not _has_words(paper, Span(runs[-1][-1].end, line.start), edits):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _is_emptied(paper: Paper, line: Span, edits: list[Edit]) -> bool:
    reworded = any(edit.text[:1].strip("\n") and line.start <= edit.start <= line.end for edit in edits)
    removed = any(edit.start <= line.start and edit.end > line.end for edit in edits)
    bodies = [paper.body(clause) for clause in paper.within(line) if not clause.is_heading]
    return bool(bodies) and not (reworded or removed or any(_has_words(paper, body, edits) for body in bodies))


def _has_words(paper: Paper, span: Span, edits: list[Edit]) -> bool:
    at = span.start
    for edit in edits:
        if edit.end > at and edit.start < span.end:
            if re.search(r"\w", paper.text[at : max(at, edit.start)]):
                return True
            at = edit.end
    return bool(re.search(r"\w", paper.text[at : span.end]))


def _closing_edits(paper: Paper, run: list[Span], edits: list[Edit]) -> list[Edit]:
    if heading := _heading_over_nothing(paper, run, edits):
        return [_omit(paper, heading), *(_remove(paper, line) for line in run)]
    # The items of a section need no numbers of their own once all of it has gone.
    number = re.match(r"(\d+)\.? ", paper[run[0]])
    item = re.compile(rf"{_ITEM.pattern}|{number[1]}\.\d") if number else _ITEM
    is_whole_section = paper[run[0]][0].isdigit() and not item.match(paper.text, run[-1].end + 1)
    return [(_remove if is_whole_section and item.match(paper[line]) else _omit)(paper, line) for line in run]


def _stale_headings(paper: Paper, ask: Ask, edits: list[Edit]) -> list[Edit]:
    """What is left of a paragraph should not be headed "Indemnity." once the indemnity has gone."""
    words, stale = wording_for(next(iter(ask.rules), "")), []
    for line in {paper.line(edit.start) for edit in ask.edits if words.heading and not edit.text}:
        body = unlabelled(paper[line])
        start = line.end - len(body)
        heading = re.match(rf"(?i)(?:{words.heading})[.:](?= )", body)
        if not heading or _is_emptied(paper, line, edits):
            continue
        inside = [edit for edit in edits if start + heading.end() <= edit.start <= line.end]
        left = applied(body[heading.end() :], inside, start + heading.end())
        if not words.is_about(left):
            stale.append(Edit(start=start, end=start + heading.end() + left.startswith(" ")))
    return stale


def _heading_over_nothing(paper: Paper, run: list[Span], edits: list[Edit]) -> Span | None:
    above = paper.line(max(0, run[0].start - 1))
    heading, first = paper.within(above), paper.within(run[0])[0]
    if not above.start or not heading or first.is_heading or not all(clause.is_heading for clause in heading):
        return None
    later = (c for c in paper.clauses if c.start > run[-1].end and _has_words(paper, Span(c.start, c.end), edits))
    below = next(later, None)
    if below is None or re.match(r"(?i)in witness", below.text):
        return above
    if unlabelled(paper[above]) == paper[above]:
        return above if below.is_heading and not LABEL.match(paper[run[0]]) else None
    in_section = re.match(rf"{re.escape(heading[0].section or '')}(?:[.(]|$)", below.section or "")
    return None if in_section else above


def _omit(paper: Paper, line: Span) -> Edit:
    """A numbered paragraph keeps its number, so that every cross-reference stays right."""
    words = unlabelled(paper[line])
    if not re.search(r"\w", paper[line].removesuffix(words)):
        return _remove(paper, line)
    return Edit(start=line.end - len(words), end=line.end, text=f"{' ' * (not words)}{OMITTED}.")


def _remove(paper: Paper, line: Span) -> Edit:
    return Edit(start=line.start, end=min(line.end + 1, len(paper.text)))


def _place_additions(edits: list[Edit], text: str) -> None:
    """Move a new sentence out of a passage that is struck, and number new sections one after another."""
    struck = [edit for edit in merged(edits) if edit.start < edit.end]
    last_label: dict[int, str] = {}
    for edit in edits:
        if edit.start < edit.end or not re.fullmatch(r"(?s)\s.+\.", edit.text):
            continue
        for other in reversed(struck):
            if other.start < edit.start < other.end:
                edit.start = edit.end = len(text[: other.start].rstrip())
        if edit.text[0] == "\n" and (label := LABEL.match(edit.text, 1) or _OTHER_LABEL.match(edit.text, 1)):
            last_label[edit.start] = successors(last_label[edit.start])[0] if edit.start in last_label else label[0]
            edit.text = f"\n{last_label[edit.start]}{edit.text[label.end() :]}"
