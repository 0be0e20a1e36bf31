"""Try a draft of the playbook on the company's past NDAs, and show its author which would change route."""

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.front import Place
from bot.desk.messages import Message
from bot.desk.views import playbook as views
from bot.desk.views.playbook import Moved
from governance.cases import lookup
from governance.cases.known_wording import Library
from governance.policy import playbook_drafts, playbook_history, templates
from governance.policy.kill_switch import is_paused
from governance.policy.permissions import Actor, Refusal
from governance.policy.playbook import PlaybookError, changes_between, from_written
from governance.policy.playbook_advice import without_effect
from governance.policy.playbook_errors import Problem
from governance.policy.playbook_file import parse
from governance.record.store import Transaction
from pipeline.llm import reads_descriptions
from pipeline.outputs.what_if import under_each
from schemas.document import File
from schemas.playbook import Playbook

MOST_TRIED = 100


def is_playbook_file(name: str) -> bool:
    return name.lower().endswith((".yml", ".yaml"))


def advice_on(desk: Desk, playbook: Playbook) -> list[Problem]:
    return without_effect(playbook, bool(desk.settings.company_names), reads_descriptions())


def take_file(desk: Desk, tx: Transaction, actor: Actor, file: File, place: Place, direct: bool) -> None:
    """Try an uploaded playbook as a draft. Only its author gets the result, which may name private cases."""
    try:
        written = parse(file.name, file.data)
        playbook, in_force = from_written(written), playbook_history.current(tx.db)
        if playbook.reads != in_force.reads:
            raise Refusal("That playbook and the one in force read different kinds of document. Check its `extends`.")
        draft = playbook_drafts.propose(tx, actor, changes_between(in_force, playbook))
    except (PlaybookError, Refusal) as error:
        answer = views.not_loaded(str(error).splitlines())
    else:
        desk.jobs.enqueue(tx, "try_playbook", "playbook", playbook_drafts.mark_of(draft), *(place if direct else ()))
        answer = views.being_tried([written.with_line(each) for each in advice_on(desk, playbook)], direct)
    outbox.reply(tx, actor.person.partition(":")[0], place, answer)


def try_playbook(desk: Desk, mark: str, *place: str) -> None:
    with desk.store.read() as db:
        if (draft := playbook_drafts.waiting(db, mark)) is None:
            return None
        playbooks, ours = playbook_drafts.before_and_after(db, draft), templates.documents(db)
        past = playbook_drafts.past_ndas(db, MOST_TRIED)
    moved, tried = [], 0
    for version_id in past:
        with desk.store.read() as db:
            if is_paused(db):
                return _answer(desk, mark, place, views.not_tried("I am paused, so I can't try it on past NDAs."))
            case, version = lookup.case_and_version(db, version_id)
            review = lookup.review_of(db, version)
        both = (
            under_each(review, playbooks, desk.settings.company_names, ours, Library(desk.store.read)) if review else []
        )
        if both and not any(each.unread for each in both):
            tried += 1
            moved += [Moved(case.ref, *both)] if both[0].route != both[1].route else []
    return _answer(desk, mark, place, views.trial(*playbooks, moved, tried, len(past) == MOST_TRIED, mark))


def give_up_on_trial(desk: Desk, mark: str, *place: str) -> None:
    _answer(desk, mark, place, views.not_tried("I kept running into an error while trying it."))


def _answer(desk: Desk, mark: str, place: tuple[str, ...], message: Message) -> None:
    with desk.write() as tx:
        if draft := playbook_drafts.waiting(tx.db, mark):
            if place:
                outbox.reply(tx, draft.by.partition(":")[0], Place(*place), message)
            else:
                outbox.write_to(tx, draft.by, message)
