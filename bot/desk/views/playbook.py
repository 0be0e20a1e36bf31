"""The playbook in plain words, and what a change to it would do."""

from typing import NamedTuple

from bot.desk.messages import Block, Button, Line, Message, block, bold, clip, code, line, mention, message
from bot.desk.views import words
from governance.policy.business_time import Calendar
from governance.policy.playbook import changes_between
from governance.record.tables import PlaybookVersion
from schemas.playbook import Playbook, Rule
from schemas.review import ROUTES, Review

PAGE = 20
_MOST_LISTED = 25
_SEVERITIES = {"hard": "🔴 ", "review": "🟠 ", "note": "⚪ "}
_ROUTES = {"escalate": "🔴 escalated", "review": "🟠 for review", "standard": "🔵 standard", "rejected": "not reviewed"}
_SETTINGS = {
    "max_months": "the longest term",
    "min_months": "the shortest term",
    "accepted_jurisdictions": "the accepted laws",
    "combinations": "what is worse together",
    "contracts": "the rules for other contracts",
}
_ADD_A_RULE = Button(label="Add a rule", action="new_rule", value="new")


class Moved(NamedTuple):
    """A past NDA whose route a draft would change."""

    ref: str
    before: Review
    after: Review


def overview(playbook: Playbook, may_change: bool, prefix: str, page: int) -> Message:
    """One page of the rules. An approver's pages are shorter, since each rule then has a button."""
    abroad = ", ".join(playbook.accepted_jurisdictions)
    rules = sorted(playbook.rules, key=lambda rule: (not rule.enabled, rule.severity != "hard"))
    size = PAGE if may_change else 2 * PAGE
    more = [Button(label="More rules", action="rules", value=str(page + 1))] * (len(rules) > (page + 1) * size)
    return message(
        block(
            words.dotted(bold(f"The playbook: {clip(playbook.name, 60)}"), f"version {playbook.version}"),
            line("🔴 rules alert Legal at once. 🟠 rules need a lawyer's review. A standard NDA breaks none."),
            line(
                f"We accept a term from {playbook.min_months} to {playbook.max_months} months.",
                f" Foreign laws that we accept: {clip(abroad, 400)}." if abroad else "",
            ),
        ),
        *(_brief(rule, may_change) for rule in rules[page * size : (page + 1) * size]),
        block(buttons=more + [_ADD_A_RULE] * may_change),
        block(
            line("For one rule in full: ", code(f"{prefix}playbook RULE"), "."),
            line("Versions: ", code(f"{prefix}playbook history"), "."),
            how_to_load() if may_change else None,
            small=True,
        ),
    )


def how_to_load() -> Line:
    return line("To load a whole playbook, send me its ", code(".yml"), " file directly.")


def how_to_add() -> Message:
    return message(
        block(
            line("I try a new rule on your past NDAs before it takes effect."),
            how_to_load(),
            buttons=[_ADD_A_RULE],
        )
    )


def _brief(rule: Rule, may_change: bool) -> Block:
    what = clip(rule.explanation, 140) if rule.enabled else "Switched off."
    mark = _SEVERITIES[rule.severity] if rule.enabled else "⚪ "
    change = [Button(label="Change", action="rule", value=rule.id)] * may_change
    return block(line(mark, bold(f"{clip(rule.title, 60)}:"), f" {what}"), buttons=change)


def in_full(rule: Rule, may_change: bool) -> Message:
    """Only an approver sees a rule's positions, since the counterparty may not have been offered them yet."""
    limits = rule.accept.in_words()
    fires = "no sentence says what its examples say." if rule.required else clip(rule.description, 1000)
    return message(
        _brief(rule, may_change),
        block(
            line(bold("Flagged when:"), f" {fires}") if fires else None,
            line(bold("Accepted:"), f" a clause that {limits}.") if limits else None,
            line("It is accepted when it binds only the other side.") if rule.only_if_binds_us else None,
            line(bold("Next step:"), f" {clip(rule.ask, 300)}") if rule.ask else None,
            line(bold("Fallback:"), f" {clip(rule.fallback, 1500)}") if rule.fallback and not rule.positions else None,
            *(line(bold(f"Position {n}:"), f" {clip(p, 900)}") for n, p in enumerate(rule.positions, 1) if may_change),
            line("The sender may send this fix without waiting for Legal.") if rule.self_serve else None,
        ),
    )


def history(versions: list[PlaybookVersion], calendar: Calendar) -> Message:
    lines = [words.dotted(code(each.version), words.when(each.at, calendar), mention(each.by)) for each in versions]
    return message(block(line(bold("Playbook versions, newest first")), *lines))


def what_differs(before: Playbook, after: Playbook) -> str:
    """Name the rules and settings that changed, without quoting their wording."""
    changes, old = changes_between(before, after), {rule.id for rule in before.rules}
    named = [_SETTINGS[key] for key in changes if key in _SETTINGS]
    for rule in (after.rule(change["id"]) for change in changes["rules"]):
        named.append(rule.title + (" (new)" if rule.id not in old else "" if rule.enabled else " (off)"))
    return ", ".join(named) or "its name"


def not_loaded(problems: list[str]) -> Message:
    return message(block(line("⚠️ ", bold("I can't load that playbook."), " Nothing has changed."), *_each(problems)))


def being_tried(advice: list[str], answer_here: bool) -> Message:
    where = "here" if answer_here else "in a direct message"
    return message(
        block(line(f"I am trying that playbook on your past NDAs, and will answer {where}. Nothing has changed yet.")),
        block(line(bold("Not all of it would take effect")), *_each(advice)) if advice else None,
    )


def not_tried(why: str) -> Message:
    return message(block(line("⚠️ ", bold("The playbook has not changed."), f" {why} Send your draft again later.")))


def trial(before: Playbook, after: Playbook, moved: list[Moved], tried: int, only_newest: bool, mark: str) -> Message:
    """The result of trying a draft. NDAs that would get less review come first, since that is where the risk is."""
    moved = sorted(moved, key=lambda each: (_is_stricter(each), ROUTES.index(each.after.route)))
    stricter = sum(map(_is_stricter, moved))
    among = f"{'your newest ' * only_newest}{words.count(tried, 'past NDA')}"
    outcome = (
        f"Of {among}, {len(moved) or 'none'} would get a different result"
        if tried
        else "I have no past NDA to try it on"
    )
    split = f": {len(moved) - stricter} would get less review, and {stricter} more." if moved else "."
    return message(
        block(
            line("📋 ", bold("A draft of the playbook"), " · not yet in force"),
            line(f"It changes {clip(what_differs(before, after), 900)}."),
            line(bold(outcome), split),
        ),
        block(*map(_move, moved[:_MOST_LISTED])),
        block(line(f"And {len(moved) - _MOST_LISTED} more.")) if len(moved) > _MOST_LISTED else None,
        block(
            buttons=[
                Button(label="Put it in force", action="adopt", value=mark, style="primary"),
                Button(label="Discard", action="discard", value=mark),
            ]
        ),
    )


def _is_stricter(moved: Moved) -> bool:
    return ROUTES.index(moved.after.route) > ROUTES.index(moved.before.route)


def _move(moved: Moved) -> Line:
    """One NDA's change of route. It quotes nothing from the NDA, since a purge would not reach this message."""
    old, new = ({(each.title, each.severity) for each in review.findings} for review in (moved.before, moved.after))
    titles = ", ".join(sorted({title for title, _ in old ^ new}))
    return words.dotted(moved.ref, f"{_ROUTES[moved.before.route]} → {_ROUTES[moved.after.route]}", clip(titles, 120))


def _each(problems: list[str]) -> list[Line]:
    more = [line(f"And {len(problems) - 10} more.")] * (len(problems) > 10)
    return [line(clip(problem, 450)) for problem in problems[:10]] + more
