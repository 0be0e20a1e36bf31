"""What a file in a case's thread is, and what it does to the case."""

from enum import Enum, auto

from governance.cases import decisions, intake, lookup
from governance.policy.permissions import Actor, Refusal, require_involved
from governance.record.store import Transaction
from governance.record.tables import Case, State, Version
from schemas.comparison import Comparison
from schemas.document import File

_KINDS = ("revision", "legal_edit", "signed_copy", "background", "separate")


class Filed(Enum):
    UNSURE = auto()
    SIGNED = auto()
    HALF_SIGNED = auto()
    BACKGROUND = auto()
    DIFFERS_FROM_SIGNED = auto()
    SIGNED_TOO_SOON = auto()
    SIGNED_WITH_CHANGES = auto()
    NEW_VERSION = auto()


def relation_of(case: Case, comparison: Comparison | None) -> str:
    if case.state == State.BOUNCED:
        return "revision"
    if comparison is None:
        return "unsure"
    if comparison.relation == "same" and case.state == State.CHANGES:
        # They sent the same wording back, so they refused all our asks.
        return "revision"
    only_names = comparison.awaiting and not comparison.signatures and comparison.same_words
    if (comparison.relation == "same" or only_names) and case.state == State.APPROVED:
        # A signature may be a picture, which no comparison of words can see.
        return "unsure"
    if case.state == State.WITHDRAWN and comparison.relation in ("revision", "legal_edit"):
        return "unsure"
    return comparison.relation


def file_as(
    tx: Transaction, case: Case, version: Version, relation: str, same_words: bool, awaits: str | None = None
) -> Filed:
    """`awaits` is whose signature this copy lacks. Two copies that are each signed by one side make a signed NDA."""
    filed = _what_it_is(case, relation, same_words)
    if filed is Filed.SIGNED and awaits and {awaits, case.awaits} != {"us", "them"}:
        filed, case.awaits = Filed.HALF_SIGNED, awaits
        intake.sort_file(tx, case, version, "half_signed")
    elif filed is Filed.SIGNED:
        intake.sort_file(tx, case, version, "signed")
        decisions.record_signed(tx, case, version, lookup.review_of(tx.db, lookup.version_of(tx.db, case)))
    elif filed in (Filed.NEW_VERSION, Filed.SIGNED_WITH_CHANGES):
        case.needs_lawyer |= filed is Filed.SIGNED_WITH_CHANGES
        intake.make_current(tx, case, version, "legal_edit" if relation == "legal_edit" else "revision")
    else:
        intake.sort_file(tx, case, version, "unsorted" if filed is Filed.UNSURE else "background")
    return filed


def add_terms(tx: Transaction, case: Case, terms: Version, cover: File) -> Version:
    """Add a cover page's terms. A version is read only once, so the cover is added again to be read with them."""
    intake.sort_file(tx, case, terms, "terms")
    again = intake.add_file(tx, case, cover, terms.sender)
    intake.make_current(tx, case, again, "with_terms")
    return again


def _what_it_is(case: Case, relation: str, same_words: bool) -> Filed:
    if relation == "unsure":
        return Filed.UNSURE
    if relation in ("same", "background") or (case.state == State.SIGNED and same_words):
        return Filed.BACKGROUND
    if case.state == State.SIGNED:
        return Filed.DIFFERS_FROM_SIGNED
    if relation == "signed_copy" and case.state == State.APPROVED:
        return Filed.SIGNED if same_words else Filed.SIGNED_WITH_CHANGES
    if relation == "signed_copy" and same_words and case.state != State.CHANGES:
        return Filed.SIGNED_TOO_SOON
    return Filed.NEW_VERSION


def name(tx: Transaction, actor: Actor, case: Case, version: Version, kind: str) -> None:
    """A person's answer to "what is this file?"."""
    require_involved(actor, case, version, "say what this file is")
    if version.file_id is None or kind not in _KINDS or version.role not in ("unsorted", "background", "half_signed"):
        raise Refusal("That file has already been dealt with.")
    if kind == "legal_edit" and (version.sender != actor.person or version.sender == case.submitter):
        raise Refusal("A file is Legal's edit only if you posted it yourself, on someone else's NDA.")
    tx.log("file.named", case, position=version.position, kind=kind)
    intake.sort_file(tx, case, version, kind if kind in ("background", "separate") else "unsorted")
