"""Fetch the files of a message, and open a case for each or add it to its thread's case."""

import json
import re
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from bot.desk import outbox
from bot.desk.audience import known_in
from bot.desk.conversation.pasting import PASTED
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.front import Gone, Place
from bot.desk.jobs import documents, notes, playbook_trial, reading, strays
from bot.desk.messages import clip
from bot.desk.threads import cases_at
from bot.desk.views import notices
from bot.desk.views.signing import added_to
from governance.cases import intake, lookup, register
from governance.policy import templates
from governance.policy.permissions import Actor
from governance.record import inbound
from governance.record.store import Transaction
from governance.record.tables import Case, Upload, Version
from pipeline.forms.slots import is_standard_terms
from pipeline.reading import join_pictures
from schemas.document import File, Rejected

_TEMPLATE_NOTE = re.compile(r"template(?:\s+add\b|\s*:|\s*$)\s*(.*)", re.IGNORECASE | re.DOTALL)


class Fetched(NamedTuple):
    files: list[File]
    # The files that their sender has to fix, each with what to do.
    refused: list[tuple[File, str]]
    origins: dict[File, Upload]
    # By upload id: what the email said, for one that is an email.
    emails: dict[int, str]


def take_uploads(desk: Desk, message: str) -> None:
    uploads = _waiting(desk, message)
    if not uploads:
        return
    first, front = uploads[0], desk.fronts[uploads[0].platform]
    as_template = _TEMPLATE_NOTE.match(first.note.strip())
    as_playbook = all(playbook_trial.is_playbook_file(_name(upload)) for upload in uploads)
    registrar = desk.actor(first.sender) if as_template or as_playbook else Actor(first.sender)
    if first.conversation == front.legal.conversation and not registrar.approver:
        with desk.write() as tx:
            inbound.mark_taken(tx, uploads)
        return
    if not (uploads := _within_limit(desk, uploads)):
        return
    try:
        front.acknowledge(_place(first), first.message_id)
    except Exception as error:
        report("A reaction", error)
    fetched = _fetch(desk, uploads)
    if as_playbook and registrar.approver:
        _try_playbooks(desk, registrar, uploads, fetched)
    elif as_template and registrar.approver:
        _register_templates(desk, registrar, uploads, fetched.files, fetched.refused, as_template[1])
    else:
        _open_cases(desk, uploads, fetched)


def give_up_on_uploads(desk: Desk, message: str) -> None:
    uploads = _waiting(desk, message)
    with desk.write() as tx:
        for upload in uploads if inbound.mark_taken(tx, uploads) else []:
            case, version = _open(desk, tx, upload, File(_name(upload), b""))
            reading.send_unread(tx, case, version, "I could not fetch the file. Open it from the thread.")


def open_case(
    desk: Desk, tx: Transaction, file: File, sender: str, place: Place, private: bool, read: bool = True
) -> tuple[Case, Version]:
    platform = sender.partition(":")[0]
    link = desk.fronts[platform].link(place)
    case, version = intake.open_case(tx, file, sender, private, platform=platform, link=link, **place._asdict())
    if read:
        reading.queue(desk, tx, version)
    return case, version


def _open(desk: Desk, tx: Transaction, upload: Upload, file: File, read: bool = False) -> tuple[Case, Version]:
    case, version = open_case(desk, tx, file, upload.sender, _place(upload), upload.private, read)
    version.upload_id = upload.id
    return case, version


def _within_limit(desk: Desk, uploads: list[Upload]) -> list[Upload]:
    """The uploads that fit the sender's hourly limit, in the order that they came. The sender is told of the rest."""
    first, limit = uploads[0], desk.settings.uploads_per_hour
    with desk.store.read() as db:
        room = max(limit - inbound.count_in_hour_before(db, first), 0)
    if over := uploads[room:]:
        with desk.write(first.sender) as tx:
            if inbound.mark_taken(tx, over):
                tx.log("upload.over_limit", message=first.message, files=[upload.file_key for upload in over])
                outbox.reply(tx, first.platform, _place(first), notices.over_limit(list(map(_name, over)), limit))
    return uploads[:room]


def _fetch(desk: Desk, uploads: list[Upload]) -> Fetched:
    fetched = Fetched([], [], {}, {})
    for upload in uploads:
        file = File(_name(upload), b"")
        try:
            with suppress(Gone):
                file = _download(desk, upload)
                fetched.emails[upload.id] = notes.in_email(desk, file)
                inside = [File(_tidy(each.name), each.data) for each in desk.parser.unpack(file)]
                fetched.files.extend(inside)
                fetched.origins.update(dict.fromkeys(inside, upload))
        except Rejected as error:
            fetched.refused.append((file, str(error)))
            fetched.origins[file] = upload
    return _with_photos_joined(desk, fetched)


def _download(desk: Desk, upload: Upload) -> File:
    handle = json.loads(upload.handle)["handle"]
    if upload.file_key == PASTED:
        return File(_name(upload), handle[PASTED].encode())
    file = desk.fronts[upload.platform].download(handle)
    return File(_tidy(file.name), file.data)


def _note(tx: Transaction, case: Case, version: Version, upload: Upload, fetched: Fetched) -> None:
    notes.keep(tx, case, version, upload.note, fetched.emails.get(upload.id, ""))
    if upload.file_key == PASTED:
        intake.mark_pasted(case)


def _with_photos_joined(desk: Desk, fetched: Fetched) -> Fetched:
    """Join photos of pages into one file, unless a file was refused: it may be a page, and nobody would miss it."""
    if len(fetched.files) < 2 or fetched.refused:
        return fetched
    with suppress(Rejected):
        files = desk.parser.call(join_pictures, fetched.files)
        photos = [file for file in fetched.files if file not in files]
        origins = {file: fetched.origins.get(file) or fetched.origins[photos[0]] for file in files}
        return Fetched(files, [], origins, fetched.emails)
    return fetched


def _open_cases(desk: Desk, uploads: list[Upload], fetched: Fetched) -> None:
    upload, (files, refused, origins, _) = uploads[0], fetched
    in_thread = [case for case in cases_at(desk, upload.platform, _place(upload)) if _takes_files(case, upload)]
    returned = [(file, documents.nearest_case(desk, file, in_thread)) for file in files] if in_thread else []
    new = {} if in_thread else documents.with_their_terms(desk, files)
    for file in [file for file, terms in new.items() if terms is None]:
        if signed := strays.case_signed_by(desk, upload, file):
            returned.append((file, signed))
            del new[file]
    earlier = {file: _first_case_of(desk, upload, file) for file, terms in new.items() if terms is None}
    with desk.write(upload.sender) as tx:
        if not inbound.mark_taken(tx, uploads):
            return
        for file, case in returned:
            version = intake.add_file(tx, tx.fresh(case), file, upload.sender)
            version.upload_id = origins[file].id
            _note(tx, tx.fresh(case), version, origins[file], fetched)
            reading.queue(desk, tx, version)
            if _place(upload) != (case.conversation, case.thread):
                outbox.reply(tx, upload.platform, _place(upload), added_to(case))
        for file, terms in new.items():
            if first := earlier.get(file):
                _point_to(tx, upload, file, first)
                continue
            case, version = _open(desk, tx, origins[file], file, read=True)
            _note(tx, case, version, origins[file], fetched)
            if terms:
                intake.sort_file(tx, case, intake.add_file(tx, case, terms, upload.sender), "terms")
        for file, reason in refused:
            if in_thread and in_thread[-1].thread == upload.thread:
                outbox.notify(tx, in_thread[-1], "thread", notices.not_read(file.name, reason))
            elif in_thread:
                outbox.reply(tx, upload.platform, _place(upload), notices.not_read(file.name, reason))
            else:
                reading.bounce(tx, *_open(desk, tx, origins[file], file), reason)


def _takes_files(case: Case, upload: Upload) -> bool:
    """Whether the upload belongs to this case: it is in the case's thread, or is its signer's direct reply."""
    is_own_thread = _place(upload) == (case.conversation, case.thread) and not case.upload_deleted
    return not case.purged and (is_own_thread or (upload.private and upload.sender == case.signer))


def _first_case_of(desk: Desk, upload: Upload, file: File) -> Case | None:
    with desk.store.read() as db:
        same = register.with_same_file(db, intake.digest_of(file))
    return next(iter(known_in(desk, same, upload.sender, upload.conversation, upload.private)), None)


def _point_to(tx: Transaction, upload: Upload, file: File, first: Case) -> None:
    digest = intake.digest_of(file)
    version = next(each for each in lookup.versions_of(tx.db, first) if each.sha256 == digest)
    tx.log("upload.repeated", sha256=digest, first=first.ref)
    outbox.reply(tx, upload.platform, _place(upload), notices.same_file(first, version, tx.today))


def _try_playbooks(desk: Desk, actor: Actor, uploads: list[Upload], fetched: Fetched) -> None:
    first = uploads[0]
    with desk.write(actor.person) as tx:
        if not inbound.mark_taken(tx, uploads):
            return
        for file in fetched.files:
            playbook_trial.take_file(desk, tx, actor, file, _place(first), first.private)
        for file, reason in fetched.refused:
            outbox.reply(tx, first.platform, _place(first), notices.not_read(file.name, reason))


def _register_templates(
    desk: Desk, actor: Actor, uploads: list[Upload], files: list[File], refused: list[tuple[File, str]], name: str
) -> None:
    read = {}
    for file in files:
        try:
            read[file] = documents.read_template(desk, file)
        except Rejected as error:
            refused.append((file, str(error)))
    platform, place = uploads[0].platform, _place(uploads[0])
    with desk.write(actor.person) as tx:
        if not inbound.mark_taken(tx, uploads):
            return
        for file, document in read.items():
            title = clip(name if name and len(files) == 1 else PurePath(file.name).stem, 60)
            templates.add(tx, actor, title, file, document.model_copy(update={"name": title}))
            added = notices.template_added(
                title, desk.fronts[platform].command_prefix, is_standard_terms(document.body)
            )
            outbox.reply(tx, platform, place, added)
        for file, reason in refused:
            outbox.reply(tx, platform, place, notices.not_read(file.name, reason))


def _waiting(desk: Desk, message: str) -> list[Upload]:
    with desk.store.read() as db:
        return inbound.waiting(db, message)


def _place(upload: Upload) -> Place:
    return Place(upload.conversation, upload.thread)


def _name(upload: Upload) -> str:
    return _tidy(json.loads(upload.handle)["name"])


def _tidy(name: str) -> str:
    return "".join(character for character in name if character.isprintable())[-200:].strip() or "file"
