"""Who we have NDAs with, and until when."""

import re
import unicodedata
from datetime import timedelta

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from sqlmodel import Session, col, func, select

from governance.cases import end_dates, key_terms
from governance.record.store import Transaction
from governance.record.tables import Case, State, Version
from schemas.review import Review, months_in_words

EXPIRY_WARNING = timedelta(days=30)
_COMPANY_FORMS = frozenset(
    "the and inc incorporated llc llp lp ltd limited corp corporation co company plc gmbh ag sa bv nv pte pty".split()  # noqa: SIM905
)
_BETWEEN_PARTIES = " | "
_NOT_AN_NDA_WITH_THEM = (State.BOUNCED, State.WITHDRAWN)


def search_key(name: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"\w+", plain.replace(".", ""))
    return " ".join([word for word in words if word not in _COMPANY_FORMS] or words)


def note_facts(case: Case, review: Review) -> None:
    """Copy the review's key terms to the case. If we can't tell which party is us, all count as the counterparty."""
    others = [party for party in review.facts.parties if party != review.our_party]
    if others:
        case.counterparty = " / ".join(others)
        case.search_key = _BETWEEN_PARTIES.join(map(search_key, others))[:500]
    case.kind, case.term = review.kind, _term(review)
    case.sqlmodel_update(key_terms.of(review))


def _term(review: Review) -> str:
    """The term in words, with the duty of confidence if that lasts longer."""
    term, months = review.facts.term or "", review.facts.confidentiality_months
    duty = months_in_words(months) if months else ""
    return f"{term}, confidential for {duty}" if term and duty not in ("", term) else term or duty


def note_duty(tx: Transaction, case: Case, review: Review | None, assume_today: bool = True) -> None:
    """Store when the duty of confidence ends. This is done on approval, since a signed copy is often never posted."""
    case.binds_for_ever = review is not None and end_dates.never_ends(review)
    case.binds_until = end_dates.end_of_duty(review, tx.today if assume_today else None) if review else None


def note_signing(tx: Transaction, case: Case, review: Review | None, assume_today: bool = True) -> None:
    note_duty(tx, case, review, assume_today)
    case.expires_on = end_dates.end_of_term(review, tx.today if assume_today else None) if review else None
    to_come = case.expires_on and case.expires_on >= tx.today
    case.warn_of_expiry_on = case.expires_on - EXPIRY_WARNING if case.expires_on and to_come else None


def expiring(tx: Transaction, limit: int) -> list[Case]:
    """The signed NDAs that end soon, and whose owners have not been told."""
    soon = select(Case).where(col(Case.warn_of_expiry_on) <= tx.now.date(), Case.state == State.SIGNED)
    return list(tx.db.exec(soon.limit(limit)))


def note_expiry_announced(tx: Transaction, case: Case) -> None:
    case.warn_of_expiry_on = None
    tx.log("expiry.announced", case, expires_on=case.expires_on)


def restore_expiry_warnings(tx: Transaction) -> None:
    """Schedule again the expiry warnings that were sent early, while the clock was ahead."""
    early = select(Case).where(col(Case.expires_on) > tx.today + EXPIRY_WARNING, col(Case.warn_of_expiry_on).is_(None))
    for case in tx.db.exec(early.where(col(Case.purged).is_(False))):
        case.warn_of_expiry_on = case.expires_on and case.expires_on - EXPIRY_WARNING


def find(db: Session, words: str, limit: int = 200) -> list[Case]:
    """The cases whose counterparty matches, best first. The caller must check who may see them."""
    wanted = search_key(words)
    # As one string, which is fetched several times faster than a row for each.
    joined = func.aggregate_strings(col(Case.search_key), "\n")
    every_key = db.exec(select(joined).where(Case.search_key != "")).one()
    keys = list(dict.fromkeys((every_key or "").split("\n")))
    near = process.extract(wanted, keys, scorer=fuzz.partial_ratio, score_cutoff=65, limit=5 * limit) if wanted else []
    slips = {key: count for key, _, _ in near if (count := _slips(wanted, key)) is not None}
    # People seldom mistype the first letter.
    ranked = sorted(slips, key=lambda key: (slips[key], f" {wanted[0]}" not in f" {key}", len(key), key))
    rank = {key: place for place, key in enumerate(ranked[:limit])}
    newest = select(Case).where(col(Case.search_key).in_(rank)).order_by(col(Case.id).desc()).limit(5 * limit)
    return sorted(db.exec(newest), key=lambda case: rank[case.search_key])


def _slips(wanted: str, key: str) -> int | None:
    """How many typing slips turn the start of a word of `key` into `wanted`; None if more than are forgiven."""
    typed, words = wanted.replace(" ", ""), key.split()
    tails = ["".join(words[start:]) for start in range(len(words))]
    forgiven = min(len(typed) // 4, 3)
    lengths = range(len(typed) - forgiven, len(typed) + forgiven + 1)
    slips = min(OSA.distance(typed, tail[:length]) for tail in tails for length in lengths)
    return slips if slips <= forgiven else None


def with_same_counterparty(db: Session, case: Case) -> list[Case]:
    """Earlier cases with the same parties, newest first. The caller must check who may see them."""
    if not case.search_key:
        return []
    parties = case.search_key.split(_BETWEEN_PARTIES)
    same = (
        select(Case)
        .where(col(Case.search_key).in_({case.search_key, _BETWEEN_PARTIES.join(reversed(parties))}))
        .where(Case.id < case.id, col(Case.state).not_in(_NOT_AN_NDA_WITH_THEM))
        .order_by(col(Case.id).desc())
    )
    return list(db.exec(same.limit(20)))


def with_same_file(db: Session, sha256: str) -> list[Case]:
    same = select(Case).join(Version).where(Version.sha256 == sha256, col(Version.file_id).is_not(None))
    return list(db.exec(same.where(col(Case.state).not_in(_NOT_AN_NDA_WITH_THEM)).order_by(col(Case.id))))
