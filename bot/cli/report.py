"""A review as a person reads it in a terminal."""

import re
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.desk.messages import Line
from bot.desk.views.confirmation import confirmation
from bot.desk.views.marking import quoted
from schemas.findings import UNVERIFIED, Finding
from schemas.handoffs import Cited, Facts
from schemas.review import Review, TermLine

_HEADLINES = {
    "escalate": ("Send to Legal: don't sign or share anything yet", "bold red"),
    "review": ("Needs a lawyer's look: don't sign yet", "bold yellow"),
    "standard": ("Standard: nothing found that breaks the playbook's rules", "bold green"),
    "rejected": ("Not reviewed", "bold"),
}
_COLOURS = {"hard": "red", "review": "yellow", "note": "cyan"}
# A document's own control characters must not drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LONGEST_QUOTE = 420
# Words are marked with brackets as well as styles, since a pipe or a file keeps no style.
_MARKS = {"bold": ("«", "»", "bold underline"), "struck": ("[-", "-]", "strike")}


def print_report(line: dict[str, Any]) -> None:
    console = Console(highlight=False)
    for shown in line.get("attachments", [line]):
        review = Review.model_validate(shown)
        headline, style = _HEADLINES[review.route]
        console.print(Text.assemble((headline, style), " · ", printable(review.file)))
        for text in filter(None, [review.reason, " · ".join(review.summary())]):
            console.print(indented(text, 2))
        for term in review.term_sheet:
            _print_term(console, term)
        for number, finding in enumerate(review.firm_findings(), 1):
            _print_finding(console, number, finding)
        if doubtful := review.doubtful_count():
            console.print(indented(f"{doubtful}. Add --report DIR or --json to see every finding.", 2))
        for combination in review.combinations:
            console.print(indented(f"Worse together: {combination.explanation}", 2))
        _print_confirmation(console, review)
        _print_duties(console, review.facts)
        if review.missing_terms:
            console.print(indented("To read it with its terms, add --terms FILE.", 2))
        if review.kind == "other" and review.playbook == "nda":
            console.print(indented("To read it as a contract, add --playbook contract.", 2))
    for path in line.get("marked_up", []):
        console.print(indented(f"Marked-up copy: {path}", 2))
    if line["route"] != "rejected":
        console.print(indented("A first read, not legal advice.", 2, "dim"))
    console.print()


def _print_finding(console: Console, number: int, finding: Finding) -> None:
    where = f" ({finding.where})" if finding.where else ""
    console.print(indented(f"{number}. {finding.title}{where}", 2, f"bold {_COLOURS[finding.severity]}"))
    if quote := finding.quote:
        console.print(_marked(quoted(quote, finding.words, _LONGEST_QUOTE), 5))
    console.print(indented(f"{finding.explanation} {finding.ask}", 5))
    if not finding.verified:
        console.print(indented(UNVERIFIED, 5))
    if finding.dispute:
        console.print(indented(f"An AI model disputes this: {finding.dispute}", 5))


def _print_confirmation(console: Console, review: Review) -> None:
    for block in confirmation(review) if not review.findings else []:
        title, *lines = block.lines
        console.print(indented("".join(span.text for span in title.spans), 2, "bold"))
        for each in lines:
            console.print(_marked(each, 5))


def _marked(line: Line, indent: int) -> Padding:
    text = Text(style="italic" if line.quoted else "")
    for span in line.spans:
        opening, closing, style = _MARKS.get(span.style, ("", "", ""))
        text.append(f"{opening}{printable(span.text)}{closing}", style)
    return Padding(text, (0, 0, 0, indent), expand=False)


def _print_term(console: Console, term: TermLine) -> None:
    console.print(indented(f"{term.title}: {term.value or ('' if term.quotes else 'not found')}", 2, "bold"))
    # A cap's amount or a notice period often comes at the end of a long sentence.
    _print_quotes(console, term.quotes, whole=True)


def _print_duties(console: Console, facts: Facts) -> None:
    for title, cited in facts.duties().items():
        console.print(indented(title, 2, "bold"))
        _print_quotes(console, cited)


def _print_quotes(console: Console, cited: list[Cited], whole: bool = False) -> None:
    for each in cited:
        quote = f"“{each.quote}”" if whole else _shortened(each.quote)
        console.print(indented(f"{f'§{each.section} ' if each.section else ''}{quote}", 5))


def _shortened(quote: str) -> str:
    return f"“{quote[:_LONGEST_QUOTE]}{'…' * (len(quote) > _LONGEST_QUOTE)}”"


def indented(text: str, indent: int, style: str = "") -> Padding:
    return Padding(Text(printable(text).strip(), style), (0, 0, 0, indent), expand=False)


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)
