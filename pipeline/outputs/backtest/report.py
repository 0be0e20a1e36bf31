"""A backtest as one HTML page that needs no network."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipeline.outputs.backtest.scores import Scores, Share
from pipeline.outputs.backtest.tally import Tally

# A report starts with this, so that a backtest never reviews one and never overwrites any other file.
REPORT_OPENING = "<!doctype html><!-- firstread backtest -->"
ROUTE_NAMES = {"standard": "Standard", "review": "For review", "escalate": "Escalated", "rejected": "Rejected"}


def html_report(tally: Tally, warnings: Sequence[str]) -> str:
    loader = PackageLoader("pipeline.outputs.backtest", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    scores = tally.scores()
    return REPORT_OPENING + environment.get_template("report.html").render(
        tally=tally, scores=scores, headlines=headlines(scores), warnings=warnings, route_names=ROUTE_NAMES
    )


def headlines(scores: Scores) -> list[tuple[str, Share, str]]:
    """Each overall measure with its name and meaning, the gravest first."""
    return [
        ("Unsafe clears", scores.unsafe_clears, "of the documents that need a lawyer were called standard"),
        ("Escalation recall", scores.escalation_recall, "of the documents that break a hard rule were escalated"),
        ("Flag recall", scores.flags.recall, "of the problems that Legal flagged were found"),
        ("False alarms", scores.flags.false_alarms, "of firstread's findings were not flagged by Legal"),
        ("Clear rate", scores.clear_rate, "of the standard NDAs were called standard"),
    ]
