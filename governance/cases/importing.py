"""Put an NDA that is already signed into the register. Nothing is posted."""

from governance.cases import intake, register
from governance.record.store import Store
from governance.record.tables import Case, State
from schemas.document import File
from schemas.review import Review

IMPORTER = "import"
# NDAs of these kinds are always private, since even their existence is a secret.
_QUIET_KINDS = ("transaction", "employment")


def already_signed(store: Store, file: File) -> Case | None:
    with store.read() as db:
        same = register.with_same_file(db, intake.digest_of(file))
    return next((case for case in same if case.state == State.SIGNED), None)


def complete(store: Store, case: Case, review: Review) -> None:
    """Fill in the key terms of an NDA that release 0.1.0 imported, since that release kept fewer of them."""
    with store.write(IMPORTER) as tx:
        register.note_facts(case := tx.fresh(case), review)
        register.note_duty(tx, case, review, assume_today=False)
        tx.log("case.completed", case, binds_until=case.binds_until)


def import_signed(store: Store, file: File, review: Review, owner: str | None, private: bool) -> Case:
    with store.write(IMPORTER) as tx:
        case, version = intake.open_case(tx, file, owner or IMPORTER, private or review.kind in _QUIET_KINDS)
        case.state = State.SIGNED
        case.counterparty, case.search_key = (
            file.name,
            register.search_key(file.name.replace("_", " ").rsplit(".", 1)[0]),
        )
        register.note_facts(case, review)
        register.note_signing(tx, case, review, assume_today=False)
        tx.log("case.imported", case, sha256=version.sha256, expires_on=case.expires_on)
        return case
