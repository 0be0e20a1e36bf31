"""A review as a person reads it in a terminal."""

from typing import Any

from rich.text import Text

from bot.cli.terminal import Terminal, printable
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
_LONGEST_QUOTE = 420
# Words are marked with brackets as well as styles, since a pipe or a file keeps no style.
_MARKS = {"bold": ("«", "»", "bold underline"), "struck": ("[-", "-]", "strike")}


def print_report(line: dict[str, Any]) -> None:
    terminal = Terminal()
    for shown in line.get("attachments", [line]):
        review = Review.model_validate(shown)
        headline, style = _HEADLINES[review.route]
        terminal.print(Text.assemble((headline, style), " · ", printable(review.file)))
        for text in filter(None, [review.reason, " · ".join(review.summary())]):
            terminal.print(text, 2)
        for term in review.term_sheet:
            _print_term(terminal, term)
        for number, finding in enumerate(review.firm_findings(), 1):
            _print_finding(terminal, number, finding)
        if doubtful := review.doubtful_count():
            terminal.print(f"{doubtful}. Add --report DIR or --json to see every finding.", 2)
        for combination in review.combinations:
            terminal.print(f"Worse together: {combination.explanation}", 2)
        _print_confirmation(terminal, review)
        _print_duties(terminal, review.facts)
        if review.missing_terms:
            terminal.print("To read it with its terms, add --terms FILE.", 2)
        if review.kind == "other" and review.playbook == "nda":
            terminal.print("To read it as a contract, add --playbook contract.", 2)
    for path in line.get("marked_up", []):
        terminal.print(f"Marked-up copy: {path}", 2)
    if line["route"] != "rejected":
        terminal.print("A first read, not legal advice.", 2, "dim")
    terminal.print()


def _print_finding(terminal: Terminal, number: int, finding: Finding) -> None:
    where = f" ({finding.where})" if finding.where else ""
    terminal.print(f"{number}. {finding.title}{where}", 2, f"bold {_COLOURS[finding.severity]}")
    if quote := finding.quote:
        terminal.print(_marked(quoted(quote, finding.words, _LONGEST_QUOTE)), 5)
    terminal.print(f"{finding.explanation} {finding.ask}", 5)
    if not finding.verified:
        terminal.print(UNVERIFIED, 5)
    if finding.dispute:
        terminal.print(f"An AI model disputes this: {finding.dispute}", 5)


def _print_confirmation(terminal: Terminal, review: Review) -> None:
    for block in confirmation(review) if not review.findings else []:
        title, *lines = block.lines
        terminal.print("".join(span.text for span in title.spans), 2, "bold")
        for each in lines:
            terminal.print(_marked(each), 5)


def _marked(line: Line) -> Text:
    text = Text(style="italic" if line.quoted else "")
    for span in line.spans:
        opening, closing, style = _MARKS.get(span.style, ("", "", ""))
        text.append(f"{opening}{printable(span.text)}{closing}", style)
    return text


def _print_term(terminal: Terminal, term: TermLine) -> None:
    terminal.print(f"{term.title}: {term.value or ('' if term.quotes else 'not found')}", 2, "bold")
    # A cap's amount or a notice period often comes at the end of a long sentence.
    _print_quotes(terminal, term.quotes, whole=True)


def _print_duties(terminal: Terminal, facts: Facts) -> None:
    for title, cited in facts.duties().items():
        terminal.print(title, 2, "bold")
        _print_quotes(terminal, cited)


def _print_quotes(terminal: Terminal, cited: list[Cited], whole: bool = False) -> None:
    for each in cited:
        quote = f"“{each.quote}”" if whole else _shortened(each.quote)
        terminal.print(f"{f'§{each.section} ' if each.section else ''}{quote}", 5)


def _shortened(quote: str) -> str:
    return f"“{quote[:_LONGEST_QUOTE]}{'…' * (len(quote) > _LONGEST_QUOTE)}”"
