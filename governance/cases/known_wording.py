"""The wording that Legal has approved: where each sentence was learned, and how to find it or one much like it.

An approval or a template is a lesson. It is noted at once and read by a later job, and withdrawing it takes its
sentences away in the same transaction. Every look-up goes through an index, so none slows as the record grows.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeVar
from zlib import crc32

from rapidfuzz.distance import Indel
from sqlalchemy import ColumnElement, union_all
from sqlmodel import Session, col, delete, func, insert, select

from governance.record.replay import digest_of_keys
from governance.record.store import Transaction
from governance.record.tables import Case, KnownSentence, Lesson, SentenceCue, SentenceSource, Template, Version
from schemas.wording import Wording, comparable

T = TypeVar("T")

_AT_ONCE = 400
_CUES = 8
_PRIME = 2**31 - 1
_MULTIPLIERS = [pow(48271, power, _PRIME) for power in range(3, 3 + 2 * _CUES)]
# Boilerplate has thousands of variants under one cue. The newest few are enough to find a near one.
_SENTENCES_PER_CUE = 12
_NEARLY = 0.75
_FEWEST_WORDS = 5


class Library:
    """The known wording, as a review looks it up."""

    def __init__(self, read: Callable[[], Session]) -> None:
        self._read = read

    def among(self, keys: list[str]) -> set[str]:
        with self._read() as db:
            return set(_ids(db, keys))

    def nearest(self, texts: list[str]) -> dict[str, str]:
        with self._read() as db:
            return nearest(db, texts)


def nearest(db: Session, texts: list[str]) -> dict[str, str]:
    """For each text, a known sentence that differs from it in a few words. Identical wording is left out."""
    if db.exec(select(func.max(KnownSentence.id))).one() is None:
        return {}
    found = {}
    for text in texts:
        words = comparable(text).split()
        likeness = {each: Indel.normalized_similarity(words, comparable(each).split()) for each in _alike(db, text)}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best and _NEARLY <= likeness[best] < 1:
            found[text] = best
    return found


def taught_by(db: Session, keys: list[str]) -> dict[str, Any] | None:
    """Cases and templates that between them hold all of these sentences. None if one is no longer known."""
    lessons: list[int] = []
    first = select(SentenceSource.lesson_id).where(SentenceSource.sentence_id == KnownSentence.id)
    oldest = first.order_by(col(SentenceSource.lesson_id)).limit(1).scalar_subquery()
    for some in _in_batches(list(set(keys))):
        found = db.exec(select(oldest).where(col(KnownSentence.key).in_(some)).select_from(KnownSentence))
        lessons += filter(None, found)
    if len(lessons) < len(set(keys)):
        return None
    theirs = col(Lesson.id).in_(set(lessons))
    cases = db.exec(select(Case).join(Lesson).where(theirs).order_by(col(Case.id)))
    templates = db.exec(select(func.count(col(Lesson.template_id))).where(theirs)).one()
    return {"cases": [case.ref for case in cases], "templates": templates}


def note_approval(tx: Transaction, case: Case, version: Version) -> None:
    """Queue an approved version to be learned. Not a private one: recognising its sentences would reveal it."""
    if not case.private:
        _withdraw(tx, col(Lesson.version_id) == version.id)
        _note(tx, Lesson(case_id=case.id, version_id=version.id))


def note_correction(tx: Transaction, case: Case, version: Version) -> None:
    """Learn an approved version again after Legal corrects its findings, since flagged sentences are not learned."""
    if tx.db.exec(select(Lesson.id).where(Lesson.version_id == version.id)).first():
        note_approval(tx, case, version)


def note_template(tx: Transaction, template: Template) -> None:
    withdraw_template(tx, template)
    _note(tx, Lesson(template_id=template.id))


def withdraw_case(tx: Transaction, case: Case) -> None:
    _withdraw(tx, col(Lesson.case_id) == case.id)


def withdraw_template(tx: Transaction, template: Template) -> None:
    _withdraw(tx, col(Lesson.template_id) == template.id)


def unread_lessons(db: Session, limit: int) -> list[Lesson]:
    """The lessons still to learn, newest first, so that today's don't wait behind those from before an upgrade."""
    unread = select(Lesson).where(col(Lesson.learned).is_(False))
    return list(db.exec(unread.order_by(col(Lesson.id).desc()).limit(limit)))


def learn(tx: Transaction, lesson_id: int, sentences: Iterable[Wording]) -> None:
    db, lesson = tx.db, tx.db.get(Lesson, lesson_id)
    if lesson is None or lesson.learned:
        return
    lesson.learned = True
    texts = dict(sentences)
    source = lesson.model_dump(include={"case_id", "version_id", "template_id"})
    tx.log("wording.learned", lesson=lesson_id, sha256=digest_of_keys(texts), **source)
    ids = _ids(db, list(texts))
    if new := [key for key in texts if key not in ids]:
        db.exec(insert(KnownSentence), params=[{"key": key, "text": texts[key]} for key in new])
        ids |= _ids(db, new)
    if cues := [{"cue": cue, "sentence_id": ids[key]} for key in new for cue in _cues(texts[key])]:
        db.exec(insert(SentenceCue), params=cues)
    if ids:
        db.exec(insert(SentenceSource), params=[{"sentence_id": at, "lesson_id": lesson_id} for at in ids.values()])


def _note(tx: Transaction, lesson: Lesson) -> None:
    tx.add(lesson)
    tx.has_lessons = True


def _withdraw(tx: Transaction, which: ColumnElement[bool]) -> None:
    """Remove these lessons, and each sentence that no other lesson taught."""
    db = tx.db
    for lesson_id, was_learned in db.exec(select(Lesson.id, Lesson.learned).where(which)).all():
        if was_learned:
            tx.log("wording.withdrawn", lesson=lesson_id)
        taught = db.exec(select(SentenceSource.sentence_id).where(SentenceSource.lesson_id == lesson_id)).all()
        db.exec(delete(SentenceSource).where(col(SentenceSource.lesson_id) == lesson_id))
        db.exec(delete(Lesson).where(col(Lesson.id) == lesson_id))
        still_taught = select(SentenceSource.lesson_id).where(SentenceSource.sentence_id == KnownSentence.id).exists()
        for some in _in_batches(taught):
            gone = db.exec(select(KnownSentence.id).where(col(KnownSentence.id).in_(some), ~still_taught)).all()
            db.exec(delete(SentenceCue).where(col(SentenceCue.sentence_id).in_(gone)))
            db.exec(delete(KnownSentence).where(col(KnownSentence.id).in_(gone)))


def _ids(db: Session, keys: list[str]) -> dict[str, int]:
    pairs = select(KnownSentence.key, KnownSentence.id)
    return {key: at for some in _in_batches(keys) for key, at in db.exec(pairs.where(col(KnownSentence.key).in_(some)))}


def _in_batches(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[at : at + _AT_ONCE] for at in range(0, len(items), _AT_ONCE)]


def _alike(db: Session, text: str) -> list[str]:
    if not (cues := _cues(text)):
        return []
    newest = select(SentenceCue.sentence_id).order_by(col(SentenceCue.sentence_id).desc()).limit(_SENTENCES_PER_CUE)
    under_each = union_all(*(newest.where(SentenceCue.cue == cue).subquery().select() for cue in cues))
    return list(db.exec(select(KnownSentence.text).where(col(KnownSentence.id).in_(under_each))))


def _cues(text: str) -> set[int]:
    """MinHash: sentences that share most of their pairs of words very likely share a cue, and others seldom do."""
    words = comparable(text).lower().split()
    if len(words) < _FEWEST_WORDS:
        return set()
    pairs = [crc32(f"{one} {other}".encode()) for one, other in pairwise(words)]
    least = [min(pair * multiplier % _PRIME for pair in pairs) for multiplier in _MULTIPLIERS]
    return {one << 31 | other for one, other in zip(least[::2], least[1::2], strict=True)}
