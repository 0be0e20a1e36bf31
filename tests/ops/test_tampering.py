"""Edits to the tables beside the audit log, on both databases."""

from sqlalchemy import text
from sqlmodel import Session

from governance.record import audit
from testkit.desk.chat import DANA, LEE
from testkit.desk.ndas import escalating, for_review, nda

EDITS = {
    "UPDATE stored_file SET data = 'swapped' WHERE id = 1": "file 1 of NDA-1: content",
    "UPDATE stored_file SET data = 'x' WHERE id > 2": "made for NDA-",
    "UPDATE version SET file_id = 2 WHERE id = 1": "file 1 of NDA-1: content",
    "UPDATE version SET file_id = NULL WHERE id = 1": "file 1 of NDA-1: content",
    "UPDATE version SET route = 'standard'": "file 1 of NDA-1: route",
    "UPDATE version SET outcome = 'approved'": "file 1 of NDA-1: outcome",
    "UPDATE decision SET outcome = 'approved'": "decision 1 of NDA-1: outcome",
    "UPDATE decision SET \"by\" = 'slack:UKIM'": "decision 1 of NDA-1: by",
    "UPDATE decision SET reason = 'Fine'": "decision 1 of NDA-1: reason",
    "UPDATE decision SET at = '2020-01-01 00:00:00.000000'": "decision 1 of NDA-1: at",
    "UPDATE decision SET case_id = 2": "decision 1 of NDA-2, which is not in the log",
    "DELETE FROM decision": "decision 1 of NDA-1, which is missing",
    "UPDATE nda_case SET state = 'approved' WHERE id = 2": "NDA-2: state",
    "UPDATE nda_case SET number = 7 WHERE id = 2": "NDA-7, which is not in the log",
    "UPDATE nda_case SET submitter = 'slack:USAM'": "NDA-1: submitter",
    "UPDATE nda_case SET purged = true": "NDA-1: purged",
    "UPDATE reading SET summary = replace(summary, 'escalate', 'standard')": "review of file 1 of NDA-1: summary",
    "UPDATE reading SET \"full\" = replace(\"full\", 'England', 'Ohio')": "review of file 1 of NDA-1: full",
    "DELETE FROM reading": "review of file 1 of NDA-1, which is missing",
    "UPDATE controls SET level = 2": "the switches: level",
    "UPDATE controls SET retention_days = 1": "the switches: retention_days",
    "UPDATE playbook_version SET body = replace(body, 'hard', 'note')": "version 1 of the playbook: body",
    "UPDATE template SET document = '{}'": "the template 'Ours': document",
    "UPDATE known_sentence SET key = 'harmful' WHERE id = 1": "set 1 of the known wording: sentences",
    "INSERT INTO known_sentence VALUES (9999, 'harmful', '')": "known wording from no approval or template",
    "INSERT INTO known_sentence VALUES (9999, 'harmful', '')| INSERT INTO sentence_source VALUES (9999, 1)": (
        "set 1 of the known wording: sentences"
    ),
    "INSERT INTO lesson (id, learned) VALUES (9, true)": "set 9 of the known wording, which is not in the log",
    "UPDATE lesson SET template_id = NULL": "set 1 of the known wording: template_id",
    "UPDATE lesson SET version_id = 1": "known wording from file 1 of NDA-1, which is not approved",
}
UNGUARDED = {
    "sqlite": [
        "DROP TRIGGER audit_no_delete",
        "DROP TRIGGER audit_no_update| CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit_entry BEGIN SELECT 1; END",
    ],
    "postgresql": [
        "DROP TRIGGER audit_append_only ON audit_entry",
        "ALTER TABLE audit_entry DISABLE TRIGGER audit_append_only",
        "CREATE OR REPLACE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
    ],
}


def problems_after(store, statements, monkeypatch):
    """The statements are rolled back, so `verify` has to read inside their transaction."""
    with monkeypatch.context() as patch, Session(store.engine) as db:
        audit.hold_snapshot(db.connection())
        patch.setattr(audit, "hold_snapshot", lambda _connection: None)
        for statement in statements.split("|"):
            db.exec(text(statement))
        return " ".join(audit.verify(db).problems)


def test_verify_finds_each_edit(office, chat, monkeypatch):
    chat.upload(DANA, escalating(), for_review())
    chat.fill_in(LEE, chat.cards()[0], "Reject", reason="Too wide")
    chat.upload(LEE, nda("Ours"), direct=True, text="template add Ours")
    edits = EDITS | dict.fromkeys(UNGUARDED[office.store.engine.dialect.name], "triggers")

    missed = [edit for edit, said in edits.items() if said not in problems_after(office.store, edit, monkeypatch)]

    assert missed == []
