"""Everything that the page shows. The page polls for it, and gets the content only when it has changed."""

from pydantic import BaseModel

from bot.demo import people
from bot.demo.chat import Chat, Post
from bot.demo.checklist import Step, checklist
from bot.demo.progress import Work, under_way
from bot.demo.samples import SAMPLES, Sample
from bot.desk import inbox
from bot.desk.desk import Desk
from bot.desk.jobs.backlog import Backlog
from bot.desk.messages import Message
from governance.policy.kill_switch import is_paused
from governance.record.store import controls
from pipeline.reading import MAX_BYTES

_HOME_SIZE = 40


class Seat(BaseModel):
    user: str
    name: str
    job: str
    conversations: list[str]
    home: Message


class Content(BaseModel):
    seats: list[Seat]
    posts: list[Post]
    checklist: list[Step]
    company: str
    paused: bool
    audit_entries: int
    # Empty if the record is temporary.
    kept_in: str
    samples: dict[str, Sample] = SAMPLES
    largest_file: int = MAX_BYTES


class State(BaseModel):
    revision: str
    work: list[Work]
    content: Content | None = None


def state(desk: Desk, chat: Chat, backlog: Backlog, kept_in: str, known_revision: str) -> State:
    company = desk.settings.company
    with desk.store.read() as db:
        entries = controls(db).audit_seq
        now = State(revision=f"{chat.revision} {entries} {hash(company)}", work=under_way(db, backlog))
        if now.revision != known_revision:
            now.content = Content(
                seats=[_seat(desk, user) for user in people.PEOPLE],
                posts=chat.posts(),
                checklist=checklist(db, chat),
                company=company,
                paused=is_paused(db),
                audit_entries=entries,
                kept_in=kept_in,
            )
    return now


def _seat(desk: Desk, user: str) -> Seat:
    home = inbox.home(desk, people.PLATFORM, user, _HOME_SIZE)
    return Seat(user=user, **people.PEOPLE[user]._asdict(), conversations=people.conversations_of(user), home=home)
