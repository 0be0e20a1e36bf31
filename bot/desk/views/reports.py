"""Statistics, the weekly digest, and the bot's track record."""

from collections import Counter
from datetime import timedelta

from bot.desk.messages import Block, Button, Line, Message, block, bold, code, line, message
from bot.desk.views.words import count
from governance.cases.feedback import Proposal
from governance.cases.stats import Stats
from governance.policy.autonomy import HARMFUL_EDITS_CLEARED, TrackRecord
from schemas.playbook import HARD_RULES, Playbook

_BAR_WIDTH = 12


def report(figures: Stats, days: int, playbook: Playbook, for_legal: bool) -> Message:
    weeks: Counter[str] = Counter()
    for day, volume in sorted(figures.per_day.items()):
        monday = day - timedelta(days=day.weekday())
        weeks[f"week of {monday.day} {monday:%b}"] += volume
    return message(
        block(line(bold(f"The last {count(days, 'day')}")), *_pace(figures)),
        _bars("Volume", list(weeks.items())[-13:]),
        *(_for_legal(figures, playbook) if for_legal else []),
    )


def digest(week: Stats, playbook: Playbook, proposals: list[Proposal], audit_hash: str) -> Message:
    return message(
        block(line("📊 ", bold("Weekly digest")), *_pace(week)),
        *_for_legal(week, playbook),
        *(_proposal(proposal, playbook) for proposal in proposals[:5]),
        block(
            line("The audit log's latest hash is ", code(audit_hash)),
            line("Check the log against it with ", code("firstread audit verify --head HASH")),
            small=True,
        ),
    )


def _pace(figures: Stats) -> list[Line]:
    cleared = _share(figures.cleared, figures.volume)
    return [
        line(f"{count(figures.volume, 'NDA')} received. Cleared without a lawyer: {cleared}."),
        line(f"Median time to first read: {_span(figures.seconds_to_read)}."),
        line(f"Median time to decision: {_span(figures.seconds_to_decide)}."),
    ]


def _for_legal(figures: Stats, playbook: Playbook) -> list[Block]:
    titles = {rule.id: rule.title for rule in playbook.rules + playbook.checks}
    return [
        _bars("Most common findings", [(titles.get(rule, rule.replace("_", " ")), n) for rule, n in figures.commonest]),
        block(
            line(bold("Agreement with Legal")),
            line(f"Looked standard, and was approved: {_share(figures.standard_approved, figures.standard_judged)}."),
            line(f"Real issues that I caught (recall): {_share(figures.right, figures.right + figures.missed)}."),
            line(f"False alarms, as marked by Legal: {_share(figures.wrong, figures.right + figures.wrong)}."),
        ),
    ]


def _proposal(proposal: Proposal, playbook: Playbook) -> Block:
    rule, precedent = playbook.rule(proposal.rule), proposal.precedent
    if rule.id in HARD_RULES:
        change = "This rule can't be switched off, but you could have it reviewed instead of escalated."
        if rule.severity != "hard":
            return Block()
    else:
        change = f"Switching it off would have made {count(proposal.would_be_standard, 'past NDA')} standard."
    return block(
        line(
            "💡 ",
            bold(f"Proposal: {rule.title}."),
            f" You accepted it {precedent.accepted} of the last {precedent.times} times.",
        ),
        line(f"{change} Nothing changes unless you change it."),
        buttons=[Button(label="Change", action="rule", value=rule.id)],
    )


def track_record(record: TrackRecord) -> Block:
    unjudged = record.would_clear - record.approved - record.not_approved
    return block(
        line(bold("My record on your NDAs")),
        line(f"Of {count(record.read, 'NDA')} read, I would have cleared {record.would_clear:,}."),
        line(
            f"Of those, Legal approved {record.approved:,} and ", bold(f"did not approve {record.not_approved:,}"), "."
        )
        if record.would_clear
        else None,
        line(f"No lawyer has judged the other {unjudged:,}.") if unjudged else None,
        line(
            f"In tests, {HARMFUL_EDITS_CLEARED:.0%} of NDAs with a harmful edit still looked standard to me. ",
            "So at level 2 I approve an NDA only if every sentence is wording that Legal has approved before.",
        ),
    )


def _bars(title: str, rows: list[tuple[str, int]]) -> Block:
    most = max((number for _, number in rows), default=1)
    bars = [line("█" * max(1, round(_BAR_WIDTH * number / most)), f" {name}: {number:,}") for name, number in rows]
    return block(line(bold(title)), *bars) if rows else Block()


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.0%})" if whole else "none yet"


def _span(seconds: float | None) -> str:
    if seconds is None:
        return "none yet"
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * size:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.1f} seconds"
