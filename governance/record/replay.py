"""Work out from the audit log what the other tables must hold, and say where they differ.

A case's state is the `state` fact of its latest entry that has one, so whatever changes a state must log it.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlmodel import Session, col, select

from governance.record import tables
from governance.record.tables import AuditEntry, AuditText, Case, Decision, Reading, State, StoredFile, Version

Row = dict[str, Any]
_SWITCHES = "the switches"
_OUTCOMES = ("approved", "cleared", "changes", "rejected", "confirmed", "overturned", "signed")
_DECISIONS = {f"case.{outcome}" for outcome in (*_OUTCOMES, "withdrawn", "reopened")}


def digest(data: str | bytes) -> str:
    return sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def digest_of_keys(keys: Iterable[str]) -> str:
    """One digest for all the known sentences that an approval or a template taught."""
    return digest(" ".join(sorted(keys)))


class Replay:
    def __init__(self) -> None:
        # For each row, under the name that a problem gives it, the values that the log vouches for.
        self._rows: defaultdict[str, Row] = defaultdict(dict)
        self._rows[_SWITCHES] = {"level": 1, "paused_by": None, "retention_days": None}
        self._counts: Counter[str] = Counter()
        # For each case, the files whose approval still stands. Only these may teach known wording.
        self._approved: defaultdict[str, set[str]] = defaultdict(set)
        # The names of the rows, and of the values in other rows, that a purge of each case removes.
        self._purgeable: defaultdict[str, list[tuple[str, str | None]]] = defaultdict(list)

    def take(self, entry: AuditEntry, text: AuditText | None) -> None:
        # Facts that make no sense were edited, which the entry's hash shows.
        with suppress(ValueError, KeyError, TypeError):
            take = self._take_for_case if entry.case_ref else self._take_for_desk
            take(entry, json.loads(entry.facts), text.body if text else "")

    def _take_for_case(self, entry: AuditEntry, facts: Row, text: str) -> None:
        ref = entry.case_ref
        case, file = self._rows[ref], _file(ref, facts.get("position"))
        match entry.action:
            case "case.opened":
                case |= {"state": State.READING, "current": 1, "purged": False}
                case |= {name: facts[name] for name in ("private", "platform", "conversation")}
            case "case.imported":
                case["state"] = State.SIGNED
            case "file.received":
                sent = {name: facts[name] for name in ("sha256", "sender")}
                self._rows[file] = sent | {"content": facts["sha256"], "route": None, "outcome": None}
                self._purgeable[ref].append((file, "content"))
                case.setdefault("submitter", facts["sender"])
            case "file.made":
                self._until_purged(ref, _copy(ref, facts["id"]), {"content": facts["sha256"]})
            case "version.added":
                case |= {"state": State.READING, "current": facts["position"]}
            case "review.recorded":
                self._rows[file]["route"] = facts["route"]
                review = {"summary": digest(text)} | _if_logged(facts, full="review_sha256")
                self._until_purged(ref, f"the review of {file}", review)
            case "case.purged":
                case["purged"] = True
                for name, value in self._purgeable.pop(ref, []):
                    self._rows[name].update({value: ""}) if value else self._rows.pop(name, None)
            case action if action in _DECISIONS:
                name, outcome = _next(self._counts, "decision", ref), action.removeprefix("case.")
                made = {"outcome": outcome, "position": facts["position"], "by": facts["by"], "reason": text}
                self._rows[name] = made | {"at": datetime.fromisoformat(entry.at)}
                if outcome in _OUTCOMES:
                    self._rows[file]["outcome"] = outcome
                if outcome in ("approved", "confirmed"):
                    self._approved[ref].add(file)
                elif outcome in ("reopened", "overturned"):
                    self._approved.pop(ref, None)
        if "state" in facts:
            case["state"] = facts["state"]

    def _take_for_desk(self, entry: AuditEntry, facts: Row, text: str) -> None:
        switches = self._rows[_SWITCHES]
        match entry.action:
            case "autonomy.changed":
                switches["level"] = facts["level"]
            case "bot.paused" | "bot.resumed":
                switches["paused_by"] = entry.actor if entry.action == "bot.paused" else None
            case "retention.changed":
                switches["retention_days"] = facts["days"]
            case "playbook.loaded" | "playbook.changed":
                playbook = {"version": facts["version"]} | _if_logged(facts, body="sha256")
                self._rows[_next(self._counts, "version", "the playbook")] = playbook
            case "template.added":
                template = {"content": facts["sha256"]} | _if_logged(facts, document="document_sha256")
                self._rows[_template(text)] = template | {"approved_by": ""}
            case "template.approved":
                self._rows[_template(text.partition("\n")[0])] |= {
                    "approved_by": entry.actor,
                    "limits": facts["limits"],
                }
            case "template.revoked":
                self._rows[_template(text)] |= {"approved_by": "", "limits": digest("")}
            case "template.removed":
                self._rows.pop(_template(text), None)
            case "wording.learned":
                source = {name: facts[name] for name in ("case_id", "version_id", "template_id")}
                self._rows[_lesson(facts["lesson"])] = source | {"sentences": facts["sha256"]}
            case "wording.withdrawn":
                self._rows.pop(_lesson(facts["lesson"]), None)

    def _until_purged(self, ref: str, name: str, row: Row) -> None:
        self._rows[name] = row
        self._purgeable[ref].append((name, None))

    def differences(self, db: Session) -> Iterator[str]:
        unseen, approved = dict(self._rows), {None}.union(*self._approved.values())
        for name, stored in _stored(db):
            if stored.get("learned_from") not in approved:
                yield f"The record has known wording from {stored['learned_from']}, which is not approved in the log."
            if (logged := unseen.pop(name, None)) is None:
                # Release 0.1.0 did not log the copies that it made.
                yield from [] if name.startswith("copy") else [f"The record has {name}, which is not in the log."]
            elif changed := [column for column, value in logged.items() if stored[column] != value]:
                yield f"The record differs from the log on {name}: {', '.join(changed)}."
        yield from (f"The log has {name}, which is missing from the record." for name in unseen)


def _stored(db: Session) -> Iterator[tuple[str, Row]]:
    yield _SWITCHES, dict(db.get_one(tables.Controls, 1))
    refs: dict[int | None, str] = {}
    for case in _each(db, select(Case)):
        refs[case.id] = case.ref
        yield case.ref, dict(case)
    contents = {}
    # A file may be tens of megabytes, so they are fetched a few at a time.
    for stored in _each(db, select(StoredFile), at_once=4):
        contents[stored.id] = digest(stored.data)
        yield _copy(refs.get(stored.case_id), stored.id), {"content": contents[stored.id]}
    files = {}
    for version in _each(db, select(Version)):
        files[version.id] = _file(refs.get(version.case_id), version.position)
        yield files[version.id], dict(version) | {"content": contents.get(version.file_id, "")}
    for reading in _each(db, select(Reading), at_once=4):
        digests = {"summary": digest(reading.summary), "full": digest(reading.full)}
        yield f"the review of {files.get(reading.version_id)}", digests
    counts: Counter[str] = Counter()
    for decision in _each(db, select(Decision).order_by(col(Decision.id))):
        yield _next(counts, "decision", refs.get(decision.case_id, "no case")), dict(decision)
    for playbook in _each(db, select(tables.PlaybookVersion).order_by(col(tables.PlaybookVersion.id))):
        yield _next(counts, "version", "the playbook"), {"version": playbook.version, "body": digest(playbook.body)}
    for template in _each(db, select(tables.Template)):
        digests = {"content": contents.get(template.file_id, ""), "document": digest(template.document)}
        yield (
            _template(template.name),
            digests | {"approved_by": template.approved_by, "limits": digest(template.limits)},
        )
    yield from _stored_lessons(db, files)


def _stored_lessons(db: Session, files: dict[int, str]) -> Iterator[tuple[str, Row]]:
    """Every known sentence is counted under each lesson that taught it, or under None if no lesson did."""
    sentence, taught_by = tables.KnownSentence, col(tables.SentenceSource.lesson_id)
    keys = select(taught_by, sentence.key).select_from(sentence).outerjoin(tables.SentenceSource)
    by_lesson = groupby(_each(db, keys.order_by(taught_by)), itemgetter(0))
    digests = {lesson_id: digest_of_keys(key for _, key in rows) for lesson_id, rows in by_lesson}
    for lesson in _each(db, select(tables.Lesson).where(tables.Lesson.learned)):
        found = {"sentences": digests.pop(lesson.id, digest("")), "learned_from": files.get(lesson.version_id)}
        yield _lesson(lesson.id), dict(lesson) | found
    if digests:
        yield "known wording from no approval or template", {}


def _each(db: Session, query: Any, at_once: int = 500) -> Iterator[Any]:
    yield from db.exec(query.execution_options(yield_per=at_once))


def _if_logged(facts: Row, **columns: str) -> Row:
    """The digests that the entry has, by column. Release 0.1.0 logged fewer of them."""
    return {column: facts[fact] for column, fact in columns.items() if fact in facts}


def _next(counts: Counter[str], what: str, of: str) -> str:
    counts[of] += 1
    return f"{what} {counts[of]} of {of}"


def _file(ref: str | None, position: int | None) -> str:
    return f"file {position} of {ref}"


def _copy(ref: str | None, file_id: int) -> str:
    return f"copy {file_id} made for {ref}"


def _lesson(lesson_id: int) -> str:
    return f"set {lesson_id} of the known wording"


def _template(name: str) -> str:
    return f"the template {name!r}"
