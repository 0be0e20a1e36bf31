"""Read Legal's approvals and templates into the known wording."""

from bot.desk.desk import Desk
from governance.cases import feedback, known_wording, lookup
from governance.policy import templates
from governance.record.store import Session
from governance.record.tables import Lesson
from pipeline.known_wording import approved_wording, template_wording
from schemas.wording import Wording

# Lessons per job, so that the backlog after an upgrade never holds the write lock for long.
_BATCH = 20


def learn_wording(desk: Desk) -> None:
    with desk.store.read() as db:
        lessons = known_wording.unread_lessons(db, _BATCH)
        read = {lesson.id: _sentences(db, lesson, desk.settings.company_names) for lesson in lessons}
    if read:
        with desk.write() as tx:
            for lesson_id, sentences in read.items():
                known_wording.learn(tx, lesson_id, sentences)
            tx.has_lessons = len(read) == _BATCH


def _sentences(db: Session, lesson: Lesson, company: tuple[str, ...]) -> list[Wording]:
    if lesson.version_id is None:
        template = templates.document_of(db, lesson.template_id)
        return template_wording(template, company) if template else []
    _, version = lookup.case_and_version(db, lesson.version_id)
    review, flags = lookup.review_of(db, version), feedback.flags_of(db, version)
    # Legal does not say in which sentence a missed finding lies, so any of them may be the one.
    if review is None or any(flag.feedback == "missed" for flag in flags):
        return []
    return approved_wording(review, company, {flag.rule for flag in flags if flag.feedback == "wrong"})
