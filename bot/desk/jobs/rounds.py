"""One attempt to send a line's posts. A failed post is kept for a retry, or reported to someone who can act."""

from collections.abc import Iterable

from bot.desk import deletions, health, outbox
from bot.desk.audience import may_receive
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.front import Deletion, FileRefused, Front, Place, ShutOut, SignedOut, ThreadGone, Undeliverable
from bot.desk.jobs import sending
from bot.desk.messages import Message
from bot.desk.views import notices, undelivered
from governance.cases import intake, lookup
from governance.record import posts
from governance.record.tables import Case, Post

Readers = tuple[str, str | None]


class Blocked(Exception):
    """The post can't be sent until an admin fixes something. The message says what."""


def readers(post: Post) -> Readers:
    return post.to, post.user


class Round:
    def __init__(self, desk: Desk, held: Iterable[Readers] = (), can_wait: bool = True) -> None:
        self._desk, self._held, self._can_wait = desk, set(held), can_wait
        self._errors: list[Exception] = []

    def send(self, owed: list[Post]) -> None:
        for post in owed:
            self._attempt(post)
        if self._errors:
            raise self._errors[0]

    def _attempt(self, post: Post) -> None:
        """Try one post. If it fails, later posts to the same readers wait, so that they stay in order."""
        if readers(post) in self._held:
            return
        front = self._desk.fronts[post.platform]
        try:
            self._deliver(front, post)
            return
        except SignedOut as error:
            self._note_blocked(post, health.signed_out(front, error), error)
        except Blocked as error:
            self._note_blocked(post, str(error), error)
        except Exception as error:
            # Each tick retries a post that has a failure on record, so its job need not.
            if post.failure:
                report(f"A {post.kind} for {post.to}", error)
            else:
                self._errors.append(error)
            sending.save(self._desk, post, pending=True, failure=post.failure)
        if not post.message_id:
            self._held.add(readers(post))

    def _note_blocked(self, post: Post, why: str, error: Exception) -> None:
        if why == post.failure and post.pending:
            return
        report(f"A {post.kind} for {post.to}", error, why=why)
        sending.save(self._desk, post, pending=True, failure=why)
        if post.kind == "card" and post.case_id:
            # During a pause there is no verdict, and the sender needs one to learn that Legal lacks the card.
            with self._desk.store.write() as tx:
                case = lookup.by_id(tx.db, post.case_id)
                if case.due_at and outbox.show_verdict(tx, case):
                    self._desk.jobs.enqueue(tx, "deliver", post.line, post.line)

    def _deliver(self, front: Front, post: Post) -> None:
        desk = self._desk
        case, message = (None, None) if post.retracted else sending.draw(desk, post)
        if message and post.message_id and post.drawn == sending.digest(message) and not post.pending:
            return
        if _is_for_legal(post) and case and case.private:
            self._send_to_approvers(front, post)
            return
        place = Place(post.conversation, post.thread)
        try:
            if post.retracted:
                sending.remove(desk, front, post)
                return
            place = sending.place_of(desk, front, post)
            if may_receive(front, post, place, self._can_wait):
                sending.send(desk, front, post, place, message, _if_nobody_can_decide(front, post, case))
                return
            if post.message_id or post.kind == "verdict":
                sending.send(desk, front, post, place, notices.withheld())
        except FileRefused as error:
            _tell_of_refused_file(desk, post, place, case, error)
            return
        except Undeliverable as error:
            in_intake = place.conversation == front.intake.conversation
            card_in_legal = place.conversation == front.legal.conversation and post.message_id
            if isinstance(error, ShutOut) and (in_intake or card_in_legal):
                raise Blocked(health.shut_out(front, place)) from error
            if isinstance(error, ThreadGone) and in_intake:
                deletions.take_back(desk, Deletion(front.name, *place))
                return
            report(f"A {post.kind} for {post.to}", error)
        if _is_for_legal(post) and not post.message_id:
            self._send_to_approvers(front, post)
        else:
            _send_another_way(desk, post, case)

    def _send_to_approvers(self, front: Front, post: Post) -> None:
        """Each approver gets a copy, and the post stays owed until one copy has arrived."""
        active = list(filter(front.is_active, front.approvers()))
        with self._desk.store.write() as tx:
            copies = [posts.copy_for(tx, post, user) for user in active]
        for copy in copies:
            if copy.pending:
                self._attempt(copy)
        if any(not (copy.pending or copy.failure) for copy in copies):
            sending.save(self._desk, post, pending=False)
        elif any(copy.pending for copy in copies):
            self._held.add(readers(post))
        else:
            raise Blocked(health.no_approver(front.name))


def _is_for_legal(post: Post) -> bool:
    """Whether the post is for Legal as a whole, and is not one approver's copy."""
    return post.to == "legal" and not post.user


def _if_nobody_can_decide(front: Front, post: Post, case: Case | None) -> str:
    """The problem to record on a card if no approver has an active account, or else ""."""
    in_doubt = post.kind == "card" and not post.user and case and case.due_at and (post.failure or not post.message_id)
    return health.no_approver(front.name) if in_doubt and not health.has_approver(front) else ""


def _send_another_way(desk: Desk, post: Post, case: Case | None) -> None:
    if _is_for_legal(post):
        # A card that was deleted, or whose channel is no longer safe, starts again as a new one.
        with desk.write() as tx:
            posts.start_again(tx, post)
        return
    if case and post.to == "thread" and not (post.user or case.shared or case.upload_deleted):
        with desk.write() as tx:
            intake.mark_shared(tx, case := tx.fresh(case), post.kind)
            outbox.show_card(tx, case)
    elif case and post.to == "person" and post.kind == "notice" and post.body:
        with desk.write() as tx:
            outbox.notify(tx, case, "legal", Message.model_validate_json(post.body))
    sending.save(desk, post, pending=False, failure="It could not be delivered.")


def _tell_of_refused_file(desk: Desk, post: Post, place: Place, case: Case | None, error: FileRefused) -> None:
    """Tell a refused file's readers. If it was for the sender, tell Legal too, since it may be the redline."""
    notice = undelivered.file_refused(post.body, post.platform, str(error)).model_dump_json()
    same = post.model_dump(include={"user", "case_id", "position"}) | place._asdict()
    with desk.write() as tx:
        outbox.add(tx, post.line, post.platform, post.to, body=notice, **same)
        if case and post.to == "thread":
            for_legal = undelivered.file_refused(post.body, post.platform, str(error), case.submitter)
            outbox.notify(tx, case, "legal", for_legal)
        posts.save(tx, post, pending=False, failure="")
    post.pending, post.failure = False, ""
