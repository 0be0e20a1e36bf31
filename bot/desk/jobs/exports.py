"""Make the register's sheet for an approver."""

from functools import partial

from bot.desk import names, outbox
from bot.desk.desk import Desk
from bot.desk.messages import say
from bot.desk.views import sheet
from governance.record import posts
from pipeline.outputs.sheets import WRITERS
from schemas.document import File


def export(desk: Desk, person: str, kind: str, with_private: int, asked_at: str) -> None:
    data = WRITERS[kind](sheet.rows(desk.store, partial(names.ask, desk.fronts), bool(with_private)))
    (platform, _, user), token = person.partition(":"), f"export-{person}-{asked_at}-{kind}-{with_private}"
    with desk.write(person) as tx:
        if posts.first(tx.db, token=token) is None:
            tx.log("register.exported", private=bool(with_private))
            file = {"file_id": outbox.keep(tx, File(f"nda-register-{tx.today}.{kind}", data)), "token": token}
            outbox.add(tx, posts.EXPORTS, platform, "legal", "file", user=user, body="The NDA register", **file)


def give_up(desk: Desk, person: str, *_: str | int) -> None:
    with desk.write() as tx:
        outbox.write_to(tx, person, say("⚠️ I could not make the spreadsheet. An admin will find the cause in my log."))
