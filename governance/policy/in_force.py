"""What the record adds to the settings: Legal's changes from chat, the registered templates, and known wording."""

from functools import partial

from sqlalchemy import inspect
from sqlmodel import Session

from governance.cases.known_wording import Library
from governance.policy import playbook_history, templates
from governance.record import database
from governance.record.tables import KnownSentence
from schemas.document import Document
from schemas.playbook import Playbook


def from_record(url: str, configured: Playbook) -> tuple[Playbook, list[Document], Library | None]:
    """Read these for a command that runs beside the server. It writes nothing, and does not upgrade the tables."""
    engine = database.connect(url)
    try:
        with Session(engine) as db:
            known = (
                Library(partial(Session, engine)) if inspect(engine).has_table(KnownSentence.__tablename__) else None
            )
            return playbook_history.with_changes_from_chat(db, configured), templates.documents(db), known
    finally:
        # Workers are forked after this, and each must open connections of its own.
        engine.dispose()
