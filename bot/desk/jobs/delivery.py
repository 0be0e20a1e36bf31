"""Send unsent posts in order. New messages, redraws and files each have a queue, so none waits for another kind."""

from collections.abc import Callable

from bot.desk import health
from bot.desk.desk import Desk
from bot.desk.jobs import sending
from bot.desk.jobs.rounds import Round, readers
from governance.cases import lookup
from governance.record import posts
from governance.record.tables import Post, State


def deliver(desk: Desk, line: str) -> None:
    state = _state(desk, line)
    try:
        Round(desk).send(_owed(desk, line, _is_message))
    finally:
        owed = _owed(desk, line)
        # A click that came while a verdict was on its way could not redraw it, so that is done at once.
        redrawing = "refresh" if _state(desk, line) == state else "redraw"
        is_due = {
            redrawing: any(_is_out_of_date(desk, post) for post in owed if _is_shown(post)),
            "send_files": any(post.kind == "file" and readers(post) not in _not_told(owed) for post in owed),
        }
        if any(is_due.values()):
            with desk.store.write() as tx:
                for job in filter(is_due.get, is_due):
                    desk.jobs.enqueue(tx, job, line, line)


def refresh(desk: Desk, line: str) -> None:
    """Queue a redraw that nobody is waiting for. This job yields to the redraws, so they never pile up."""
    with desk.store.write() as tx:
        desk.jobs.enqueue(tx, "redraw", line, line, True)


def redraw(desk: Desk, line: str, can_wait: bool = False) -> None:
    """Update the verdicts and cards. Only this job edits a message, so an old drawing never replaces a newer one."""
    Round(desk, can_wait=can_wait).send(_owed(desk, line, _is_shown))


def send_files(desk: Desk, line: str) -> None:
    """Send each file once the messages for the same readers have gone."""
    owed = _owed(desk, line)
    Round(desk, _not_told(owed)).send([post for post in owed if post.kind == "file"])


def give_up(desk: Desk, line: str) -> None:
    """Mark the unsent posts as failing. Health then reports them, and each tick tries them again."""
    for post in _owed(desk, line, lambda post: post.pending and not post.failure):
        with desk.store.write() as tx:
            posts.note_failure(tx, post, health.keeps_failing(post.platform))


def _owed(desk: Desk, line: str, wanted: Callable[[Post], bool] | None = None) -> list[Post]:
    """The line's posts to send or redraw. Legal's come first, so that a verdict can say whether Legal has its card."""
    with desk.store.read() as db:
        owed = filter(wanted, posts.to_send_or_redraw(db, line, desk.fronts))
        return sorted(owed, key=lambda post: (post.to != "legal", not post.user))


def _state(desk: Desk, line: str) -> State | None:
    with desk.store.read() as db:
        verdict = posts.first(db, line=line, kind="verdict")
        return lookup.by_id(db, verdict.case_id).state if verdict and verdict.case_id else None


def _is_shown(post: Post) -> bool:
    return post.kind in posts.LIVE and bool(post.message_id) and not post.retracted


def _is_message(post: Post) -> bool:
    return post.kind != "file" and not _is_shown(post)


def _is_out_of_date(desk: Desk, post: Post) -> bool:
    return post.pending or post.drawn != sending.digest(sending.draw(desk, post)[1])


def _not_told(owed: list[Post]) -> set[tuple[str, str | None]]:
    return {readers(post) for post in owed if _is_message(post) and not post.retracted}
