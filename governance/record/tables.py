"""Case → version → reading → decision, and what sits beside them.

A person is "platform:id". Columns marked "text" hold words from a document or a user, and a purge empties them.
"""

from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import BigInteger, Index, String, UniqueConstraint
from sqlmodel import Field, SQLModel

_PERIOD = ("created_at", "platform", "private")


class State(StrEnum):
    READING = "reading"
    OPEN = "open"
    # Its sender has to fix it: the file is empty, locked, too large or no legal document.
    BOUNCED = "bounced"
    CHANGES = "changes"
    APPROVED = "approved"
    SIGNED = "signed"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


class Row(SQLModel):
    id: int = Field(default=None, primary_key=True)


class Case(Row, table=True):
    __tablename__ = "nda_case"
    __table_args__ = (
        Index("ix_case_thread", "platform", "conversation", "thread"),
        Index("ix_case_numbering", "private", "number"),
        Index("ix_case_listing", "state", "expires_on", "findings"),
        # These indexes hold every column that the statistics read.
        Index("ix_case_period", *_PERIOD, "cleared", "seconds_to_read", "seconds_to_decide"),
        Index("ix_case_time_to_read", "seconds_to_read", *_PERIOD),
        Index("ix_case_time_to_decide", "seconds_to_decide", *_PERIOD),
    )

    number: int = Field(unique=True)
    private: bool = False
    submitter: str = Field(index=True)
    # Where it was posted. All empty for an imported NDA.
    platform: str = ""
    conversation: str = ""
    thread: str = ""
    link: str = ""
    # Set once its thread is found to be shared with another organisation.
    shared: bool = False
    # Once its first file is deleted from the channel, only Legal and its sender know of it.
    upload_deleted: bool = False
    state: State = Field(default=State.READING, sa_type=String, index=True)
    # The position of the version that decisions are about.
    current: int = 1
    # Once a person has doubted a case, the bot never clears it.
    needs_lawyer: bool = False
    spot_check: bool = False
    # Whether we made it from our template, and that template's `approval_mark` if it was filled in within limits.
    own_paper: bool = False
    paper_approval: str = ""
    # Once one side has signed the approved words, whose signature is missing: "us", "them" or "someone".
    awaits: str | None = None
    # The person in chat who was asked to sign it, and who may therefore see it.
    signer: str = ""
    claimed_by: str | None = None
    # When Legal's answer is due. None while Legal owes no answer.
    due_at: datetime | None = Field(default=None, index=True)
    remind_at: datetime | None = Field(default=None, index=True)
    seconds_left: float | None = None
    counterparty: str = ""  # text
    search_key: str = Field(default="", index=True)  # text
    kind: str | None = None
    term: str = ""  # text
    purpose: str = ""  # text
    # From the review of the current version. See `key_terms`.
    parties: str = ""  # text
    stated_purpose: str = ""  # text
    law: str = ""  # text
    covers: str = ""
    findings: str = ""
    deadline: date | None = None
    # When disclosures end, and when the duty to keep them secret does. The second is set from approval on.
    expires_on: date | None = None
    binds_until: date | None = None
    binds_for_ever: bool = False
    warn_of_expiry_on: date | None = Field(default=None, index=True)
    created_at: datetime
    changed_at: datetime = Field(index=True)
    seconds_to_read: float | None = None
    seconds_to_decide: float | None = None
    cleared: bool = False
    purged: bool = False
    # Once one of its files proves long, all are read in the queue for long files, which keeps them in order.
    long: bool = False

    @property
    def ref(self) -> str:
        return f"NDA-{self.number}"


class Version(Row, table=True):
    """A file of a case. It has a `number` only if it is a version of the agreement that needs a decision."""

    __table_args__ = (UniqueConstraint("case_id", "position"), Index("ix_version_route", "route", "outcome", "case_id"))

    case_id: int = Field(foreign_key="nda_case.id")
    position: int
    number: int | None = None
    # original, revision, legal_edit, signed, half_signed, terms, with_terms (a cover page, once its terms have come),
    # background, separate, or unsorted until we know which.
    role: str
    sender: str
    name: str  # text
    sha256: str = Field(default="", index=True)
    file_id: int | None = None
    # The upload that brought it, and whether that has since been deleted from its channel.
    upload_id: int | None = Field(default=None, index=True)
    deleted: bool = False
    # What its sender wrote with it, and what the email that carried it said.
    note: str = ""  # text
    email: str = ""  # text
    # True while the kill switch keeps it unread.
    held: bool = Field(default=False, index=True)
    created_at: datetime
    # JSON: what we asked the counterparty to change in it.
    asks: str = ""  # text
    # Copied from the reading and the decision, so that reports need no join.
    route: str | None = None
    clearable: bool = Field(default=False, index=True)
    outcome: str | None = None
    # True for a file that release 0.1.0 took in. Its buttons don't say which file they were drawn for.
    unmarked_buttons: bool = False


class StoredFile(Row, table=True):
    __tablename__ = "stored_file"

    case_id: int | None = Field(default=None, foreign_key="nda_case.id", index=True)
    name: str
    data: bytes


class Reading(Row, table=True):
    """The review of one version."""

    version_id: int = Field(foreign_key="version.id", unique=True)
    case_id: int = Field(foreign_key="nda_case.id", index=True)
    playbook_version: str
    shadow: bool
    # What a message is drawn from: the review without its document and handoffs.
    summary: str
    # How it differs from the version before, if there is one.
    comparison: str
    full: str
    # JSON: every ask that we could make. None until they have been drafted.
    drafted_asks: str | None = None


class Decision(Row, table=True):
    case_id: int = Field(foreign_key="nda_case.id", index=True)
    position: int
    # approved, cleared, changes, rejected, confirmed, overturned, reopened, withdrawn or signed.
    outcome: str
    by: str
    at: datetime
    reason: str = ""  # text


class Question(Row, table=True):
    case_id: int = Field(foreign_key="nda_case.id", index=True)
    by: str
    # "legal" or "sender".
    to: str
    text: str  # text
    # Whether the answer goes to the asker alone, and not to the case's thread.
    directly: bool
    answer: str = ""  # text
    answered_by: str | None = None
    remind_at: datetime | None = Field(default=None, index=True)
    reminders: int = 0


class Signing(Row, table=True):
    """The wait for signatures that follows one approval."""

    case_id: int = Field(foreign_key="nda_case.id", index=True)
    decision_id: int
    # The position of the file that the signer was last given.
    handed: int
    # Whether the signer has said that they signed.
    signed: bool = False
    ended: bool = False
    remind_at: datetime | None = Field(default=None, index=True)
    reminders: int = 0


class Envelope(Row, table=True):
    case_id: int = Field(foreign_key="nda_case.id", index=True)
    decision_id: int
    by: str
    their_name: str  # text
    their_email: str  # text
    # Our id for it, which finds it if the service's answer is lost. `service_id` is the service's own id.
    transaction: str
    service_id: str = ""
    # sending or sent while it is live. Then completed, declined, voided, expired, recalled, cancelled, refused or lost.
    status: str = "sending"
    tried_at: datetime | None = None
    # When to check on it next. None once it is no longer live.
    look_at: datetime | None = Field(default=None, index=True)
    failures: int = 0
    void_tried: bool = False


class Flag(Row, table=True):
    """One rule on one version, with what Legal made of it."""

    __table_args__ = (
        UniqueConstraint("version_id", "rule"),
        Index("ix_flag_precedent", "rule", "decided_at"),
        Index("ix_flag_period", "rule", "feedback", "created_at", "private", "decided_at"),
    )

    version_id: int = Field(foreign_key="version.id")
    case_id: int = Field(foreign_key="nda_case.id", index=True)
    private: bool
    rule: str
    # "wrong" on a finding of the bot's; "missed" on one that Legal added.
    feedback: str | None = None
    accepted: bool | None = None
    created_at: datetime
    decided_at: datetime | None = None


class Controls(Row, table=True):
    """The one row of switches."""

    paused_by: str | None = None
    pause_reason: str = ""
    level: int = 1
    retention_days: int | None = None
    digest_at: datetime | None = None
    # When the timers last ran, their last run before a jump ahead, and when retention may resume after a jump.
    ticked_at: datetime | None = None
    jumped_from: datetime | None = None
    retention_waits_until: datetime | None = None
    # The end of the audit chain, so that a cut-off tail shows.
    audit_seq: int = 0
    audit_hash: str = ""


class PlaybookVersion(Row, table=True):
    __tablename__ = "playbook_version"

    version: str = Field(index=True)
    # The version of the playbook file, and all the changes made to it from chat.
    base: str
    changes: str
    body: str
    by: str
    at: datetime


class Template(Row, table=True):
    name: str = Field(unique=True)
    file_id: int = Field(foreign_key="stored_file.id")
    document: str
    approved_by: str = ""
    # JSON: for each blank whose values Legal chose, those values. With none, it takes any plain description.
    limits: str = ""


class PlaybookDraft(Row, table=True):
    """Changes from chat that wait for an approver to put them in force."""

    __tablename__ = "playbook_draft"

    # The version that they were tried against.
    base: str
    changes: str
    by: str


class Lesson(Row, table=True):
    """An approved version, or a template, whose sentences are known wording."""

    # A job holds an id while it reads, so a withdrawn lesson's id is never given to another.
    __table_args__ = ({"sqlite_autoincrement": True},)

    case_id: int | None = Field(default=None, foreign_key="nda_case.id", index=True)
    version_id: int | None = Field(default=None, foreign_key="version.id", index=True)
    template_id: int | None = Field(default=None, foreign_key="template.id", index=True)
    learned: bool = Field(default=False, index=True)


class KnownSentence(Row, table=True):
    __tablename__ = "known_sentence"

    key: str = Field(unique=True)
    text: str  # text


class SentenceSource(SQLModel, table=True):
    __tablename__ = "sentence_source"

    sentence_id: int = Field(primary_key=True, foreign_key="known_sentence.id")
    lesson_id: int = Field(primary_key=True, foreign_key="lesson.id", index=True)


class SentenceCue(SQLModel, table=True):
    """Sentences that share a cue are likely to be nearly the same."""

    __tablename__ = "sentence_cue"

    cue: int = Field(primary_key=True, sa_type=BigInteger)
    sentence_id: int = Field(primary_key=True, foreign_key="known_sentence.id", index=True)


class AuditEntry(SQLModel, table=True):
    __tablename__ = "audit_entry"

    seq: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    at: str
    actor: str
    action: str
    case_ref: str = Field(index=True)
    # JSON of ids, hashes and outcomes. Never anyone's words.
    facts: str
    # The salted digest of this entry's AuditText, if it has one.
    digest: str
    previous: str
    hash: str


class AuditText(SQLModel, table=True):
    __tablename__ = "audit_text"

    seq: int = Field(primary_key=True, foreign_key="audit_entry.seq")
    salt: str
    body: str


class Upload(Row, table=True):
    """A file that a chat platform told us of, stored before the event is acknowledged."""

    __table_args__ = (UniqueConstraint("message", "file_key"), Index("ix_upload_recent", "sender", "at"))

    message: str
    file_key: str
    platform: str
    conversation: str
    thread: str
    message_id: str = Field(index=True)
    private: bool
    sender: str
    at: datetime
    # The handle and the note are emptied once the file has been fetched.
    handle: str
    note: str
    waiting: bool = Field(default=True, index=True)


class Person(SQLModel, table=True):
    id: str = Field(primary_key=True)
    # Empty if their platform would not say.
    name: str


class Heard(SQLModel, table=True):
    """A typed message that was answered."""

    message: str = Field(primary_key=True)


class Post(Row, table=True):
    """A message or file that is owed to someone, or was sent."""

    # Sent with the message, so that a retry can see that it arrived. An approver's copy adds their id to it.
    token: str = Field(unique=True)
    # Posts of one line are sent in order, by one job at a time.
    line: str = Field(index=True)
    case_id: int | None = Field(default=None, foreign_key="nda_case.id", index=True)
    position: int | None = None
    # A verdict or a card is redrawn from the record. A notice or a file is sent once.
    kind: str
    # thread, legal, intake or person.
    to: str
    platform: str
    user: str | None = None
    conversation: str = ""
    thread: str = ""
    body: str = ""  # text
    file_id: int | None = None
    pending: bool = Field(default=True, index=True)
    attempted: bool = False
    # Why it can't be sent for now, or, once it is no longer pending, why it never was.
    failure: str = ""
    # Set until it has been removed from its thread.
    retracted: bool = False
    message_id: str | None = Field(default=None, index=True)
    # A digest of what was last drawn.
    drawn: str = ""
    created_at: datetime


class CatchUp(SQLModel, table=True):
    """A platform's history has been searched for missed uploads up to this time."""

    __tablename__ = "catch_up"

    platform: str = Field(primary_key=True)
    until: datetime


class Server(SQLModel, table=True):
    """A `serve` process that is taken to be alive."""

    name: str = Field(primary_key=True)
    # Its host and port, which no other running process can have.
    address: str
    beats: int = 0
