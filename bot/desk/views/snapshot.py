"""A version of a case as one set of readers may see it, loaded from the record for drawing."""

from dataclasses import dataclass
from datetime import date

from bot.desk import health
from bot.desk.audience import known_in
from bot.desk.desk import Desk
from governance.cases import decisions, drafts, feedback, known_wording, lookup, register
from governance.policy.autonomy import is_shadowed
from governance.policy.business_time import Calendar
from governance.record import posts
from governance.record.store import Session
from governance.record.tables import Case, Decision, Flag, State, Version
from schemas.comparison import Comparison
from schemas.review import Review


@dataclass(frozen=True)
class Snapshot:
    case: Case
    version: Version
    # None when there is no read, or these readers may not see it.
    review: Review | None
    comparison: Comparison | None
    decisions: list[Decision]
    same_counterparty: list[Case]
    # The flags and precedents are empty unless the readers are Legal.
    flags: list[Flag]
    precedents: dict[str, feedback.Precedent]
    calendar: Calendar
    today: date
    signer: str
    # Legal owes an answer, but its card has not been delivered.
    not_with_legal: bool
    # The bot can't post in the sender's thread.
    cut_off: bool
    # Whether the sender may take the redline now, without waiting for Legal.
    may_take_redline: bool

    @property
    def superseded(self) -> bool:
        return self.version.position != self.case.current

    @property
    def self_served(self) -> bool:
        return decisions.is_self_served(self.case, self.version)

    def last(self, *outcomes: str) -> Decision | None:
        return next((decision for decision in reversed(self.decisions) if decision.outcome in outcomes), None)


def snapshot(desk: Desk, db: Session, case: Case, position: int | None, readers: str) -> Snapshot:
    version = lookup.version_of(db, case, position)
    for_legal = readers == "legal"
    review = lookup.summary_of(db, version) if for_legal or not is_shadowed(db, version) else None
    if review and review.nearly_known and for_legal:
        review = review.with_nearest(known_wording.nearest(db, [each.wording for each in review.nearly_known]))
    others = register.with_same_counterparty(db, case)
    if for_legal:
        others = [other for other in others if case.private or not other.private]
    else:
        others = known_in(desk, others, case.submitter, case.conversation, case.private)
    flags = feedback.flags_of(db, version) if for_legal else []
    is_unclaimed = case.state == State.OPEN and not (case.needs_lawyer or case.claimed_by)
    may_ask = is_unclaimed and not for_legal and version.position == case.current
    return Snapshot(
        case=case,
        version=version,
        review=review,
        comparison=lookup.comparison_of(db, version) if review else None,
        decisions=[each for each in lookup.decisions_of(db, case) if each.position >= version.position],
        same_counterparty=others[:3],
        flags=flags,
        precedents={flag.rule: feedback.precedent(db, flag.rule, case.id) for flag in flags},
        calendar=desk.store.calendar,
        today=desk.store.today,
        signer=desk.settings.signer,
        not_with_legal=not for_legal and _has_not_reached_legal(db, case, version),
        cut_off=for_legal and (case.shared or posts.is_thread_blocked(db, case.id)),
        may_take_redline=may_ask and drafts.sender_may_send(db, version, review, drafts.stored(db, version)),
    )


def _has_not_reached_legal(db: Session, case: Case, version: Version) -> bool:
    is_awaited = case.due_at and not case.spot_check and version.position == case.current
    cards = posts.cards(db, case.id, version.position) if is_awaited else []
    nobody_there = health.no_approver(case.platform)
    return bool(cards) and not any(card.message_id and card.failure != nobody_there for card in cards)
