"""Every change to the tables since the first release. Each step is a function of its own."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from governance.cases import end_dates, key_terms
from schemas.review import Review

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _keep_the_end_of_the_duty()
    _keep_the_drafted_asks()
    _accept_the_buttons_already_posted()
    _watch_the_clock()
    _keep_what_people_say()
    _keep_known_wording()
    _keep_drafts_of_the_playbook()
    _follow_signatures()
    _keep_approvals_of_templates()
    _keep_key_terms_and_names()
    _keep_failures_and_deletions()
    _add_flag("nda_case", "long")
    _keep_whose_signature_is_awaited()


def _keep_whose_signature_is_awaited() -> None:
    op.add_column("nda_case", sa.Column("awaits", sa.String()))


def _keep_the_end_of_the_duty() -> None:
    op.add_column("nda_case", sa.Column("binds_until", sa.Date()))
    _add_flag("nda_case", "binds_for_ever")
    db, moment = op.get_bind(), sa.DateTime(timezone=True)
    case = sa.table("nda_case", sa.column("id"), sa.column("binds_until", sa.Date()), sa.column("binds_for_ever"))
    # An imported NDA has no stored review. Its duty stays unknown, so it is never purged by age.
    binding = sa.text(
        "SELECT c.id, r.id AS reading, (SELECT max(d.at) FROM decision d WHERE d.case_id = c.id) AS decided_at "
        "FROM nda_case c JOIN version v ON v.case_id = c.id AND v.position = c.current "
        "JOIN reading r ON r.version_id = v.id WHERE c.state IN ('approved', 'signed')"
    )
    for case_id, reading, decided_at in db.execute(binding.columns(decided_at=moment)).all():
        stored = db.scalar(sa.text('SELECT "full" FROM reading WHERE id = :id'), {"id": reading})
        review = Review.model_validate_json(stored)
        until, for_ever = end_dates.end_of_duty(review, decided_at.date()), end_dates.never_ends(review)
        db.execute(case.update().where(case.c.id == case_id).values(binds_until=until, binds_for_ever=for_ever))


def _accept_the_buttons_already_posted() -> None:
    """Keep old buttons working, except for files that came after a restore: an older card may have their numbers."""
    _add_flag("version", "unmarked_buttons")
    version = sa.table("version", sa.column("unmarked_buttons"), sa.column("created_at", sa.DateTime(timezone=True)))
    restored_at = _time_of("SELECT min(at) FROM audit_entry WHERE action = 'record.restored'")
    before = version.c.created_at < restored_at if restored_at else sa.true()
    op.execute(version.update().where(before).values(unmarked_buttons=True))


def _keep_the_drafted_asks() -> None:
    op.add_column("reading", sa.Column("drafted_asks", sa.String()))


def _watch_the_clock() -> None:
    for name in ("ticked_at", "jumped_from", "retention_waits_until"):
        op.add_column("controls", sa.Column(name, sa.DateTime(timezone=True)))
    controls = sa.table("controls", sa.column("ticked_at", sa.DateTime(timezone=True)))
    op.execute(controls.update().values(ticked_at=_time_of("SELECT max(at) FROM audit_entry")))


def _keep_failures_and_deletions() -> None:
    op.add_column("post", sa.Column("failure", sa.String(), nullable=False, server_default=""))
    _add_flag("post", "retracted")
    _add_flag("nda_case", "upload_deleted")
    _add_flag("version", "deleted")
    op.add_column("version", sa.Column("upload_id", sa.Integer()))
    op.create_index("ix_version_upload_id", "version", ["upload_id"])


def _keep_what_people_say() -> None:
    _add_text("version", "note", "email")
    op.create_table("heard", sa.Column("message", sa.String(), primary_key=True))
    _add_table(
        "question",
        *(sa.Column(name, sa.String(), nullable=False) for name in ("by", "to", "text", "answer")),
        sa.Column("directly", sa.Boolean(), nullable=False),
        sa.Column("answered_by", sa.String()),
        sa.Column("remind_at", sa.DateTime(timezone=True), index=True),
        sa.Column("reminders", sa.Integer(), nullable=False),
    )


def _keep_key_terms_and_names() -> None:
    """An imported NDA has no stored review. Importing its file again fills these in."""
    columns = ("parties", "stated_purpose", "law", "covers", "findings")
    _add_text("nda_case", *columns)
    op.create_index("ix_case_listing", "nda_case", ["state", "expires_on", "findings"])
    op.create_table(
        "person", sa.Column("id", sa.String(), primary_key=True), sa.Column("name", sa.String(), nullable=False)
    )
    db, case = op.get_bind(), sa.table("nda_case", *map(sa.column, ("id", *columns)))
    current = sa.text(
        "SELECT c.id, v.id, r.id FROM nda_case c JOIN version v ON v.case_id = c.id AND v.position = c.current "
        "JOIN reading r ON r.version_id = v.id"
    )
    standing = sa.text("SELECT rule FROM flag WHERE version_id = :id AND coalesce(feedback, '') != 'wrong'")
    for case_id, version, reading in db.execute(current).all():
        stored = db.scalar(sa.text('SELECT "full" FROM reading WHERE id = :id'), {"id": reading})
        terms = key_terms.of(Review.model_validate_json(stored))
        terms["findings"] = key_terms.as_findings(db.scalars(standing, {"id": version}))
        db.execute(case.update().where(case.c.id == case_id).values(terms))


def _keep_approvals_of_templates() -> None:
    """Templates that are already registered start unapproved."""
    _add_text("template", "approved_by", "limits")
    _add_flag("nda_case", "own_paper")
    _add_text("nda_case", "paper_approval")


def _follow_signatures() -> None:
    def required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names]

    moment = sa.DateTime(timezone=True)
    _add_text("nda_case", "signer")
    _add_table(
        "signing",
        *required(sa.Integer(), "decision_id", "handed", "reminders"),
        *required(sa.Boolean(), "signed", "ended"),
        sa.Column("remind_at", moment, index=True),
    )
    _add_table(
        "envelope",
        *required(sa.Integer(), "decision_id", "failures"),
        *required(sa.String(), "by", "their_name", "their_email", "transaction", "service_id", "status"),
        *required(sa.Boolean(), "void_tried"),
        sa.Column("tried_at", moment),
        sa.Column("look_at", moment, index=True),
    )


def _add_table(name: str, *columns: sa.Column[Any]) -> None:
    """Add a table whose rows each belong to a case."""
    case = sa.Column("case_id", sa.Integer(), sa.ForeignKey("nda_case.id"), nullable=False, index=True)
    op.create_table(name, sa.Column("id", sa.Integer(), primary_key=True), case, *columns)


def _add_text(table: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, sa.String(), nullable=False, server_default=""))


def _keep_known_wording() -> None:
    """Each template, and each approval that still stands, is a lesson. The server reads them once it has started."""
    op.create_table(
        "lesson",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("case_id", sa.Integer(), sa.ForeignKey("nda_case.id"), index=True),
        sa.Column("version_id", sa.Integer(), sa.ForeignKey("version.id"), index=True),
        sa.Column("template_id", sa.Integer(), sa.ForeignKey("template.id"), index=True),
        sa.Column("learned", sa.Boolean(), nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "known_sentence",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False, unique=True),
        sa.Column("text", sa.String(), nullable=False),
    )
    op.create_table(
        "sentence_source",
        sa.Column("sentence_id", sa.Integer(), sa.ForeignKey("known_sentence.id"), primary_key=True),
        sa.Column("lesson_id", sa.Integer(), sa.ForeignKey("lesson.id"), primary_key=True, index=True),
    )
    op.create_table(
        "sentence_cue",
        sa.Column("cue", sa.BigInteger(), primary_key=True),
        sa.Column("sentence_id", sa.Integer(), sa.ForeignKey("known_sentence.id"), primary_key=True, index=True),
    )
    op.execute(
        "INSERT INTO lesson (case_id, version_id, learned) "
        "SELECT c.id, v.id, false FROM nda_case c JOIN version v ON v.case_id = c.id "
        "WHERE NOT c.private AND NOT c.purged AND v.outcome IN ('approved', 'confirmed') AND NOT EXISTS ("
        "SELECT 1 FROM decision undone WHERE undone.case_id = c.id AND undone.outcome IN ('reopened', 'overturned') "
        "AND undone.id > (SELECT max(d.id) FROM decision d WHERE d.case_id = c.id AND d.position = v.position "
        "AND d.outcome IN ('approved', 'confirmed'))) ORDER BY v.id"
    )
    op.execute("INSERT INTO lesson (template_id, learned) SELECT id, false FROM template")


def _keep_drafts_of_the_playbook() -> None:
    columns = (sa.Column(name, sa.String(), nullable=False) for name in ("base", "changes", "by"))
    op.create_table("playbook_draft", sa.Column("id", sa.Integer(), primary_key=True), *columns)


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))


def _time_of(query: str) -> datetime | None:
    at = op.get_bind().scalar(sa.text(query))
    return datetime.fromisoformat(at) if at else None
