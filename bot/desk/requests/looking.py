"""Commands that only look things up."""

from datetime import timedelta

from bot.desk.audience import visible_to
from bot.desk.messages import Message, clip, say
from bot.desk.requests.asker import Asker, number
from bot.desk.views import queue as queue_view
from bot.desk.views import register as register_view
from bot.desk.views import reports
from bot.desk.views.story import story
from governance.cases import lookup, register
from governance.cases.stats import stats
from governance.policy import playbook_history
from governance.policy.permissions import Refusal, require_approver
from governance.record import audit


def find(asker: Asker) -> Message:
    asker.require_no_outsiders()
    wanted = clip(asker.request.value, 100)
    if not wanted:
        raise Refusal(f"Say whom to look for, such as {asker.front.command_prefix}find acme.")
    if wanted.upper().startswith("NDA-"):
        cases = [asker.case()]
    else:
        with asker.desk.store.read() as db:
            cases = visible_to(asker.desk, asker.actor, register.find(db, wanted))
    if not cases:
        return say("I found no NDA with that name among those that you may see.")
    return register_view.found(asker.desk, cases, asker.actor.person, asker.actor.approver)


def queue(asker: Asker) -> Message:
    asker.require_no_outsiders()
    page = max(number(asker.request.value) or 1, 1)
    return queue_view.queue(asker.desk, asker.actor, (page - 1) * queue_view.PAGE)


def case_story(asker: Asker) -> Message:
    require_approver(asker.actor, "read a case's audit trail")
    asker.require_no_outsiders()
    case = asker.case()
    with asker.desk.store.read() as db:
        version, entries = lookup.version_of(db, case), list(audit.entries(db, case.ref))
        playbook = playbook_history.current(db)
    store = asker.desk.store
    return story(case, version, entries, number(asker.target.extra) or 0, store.calendar, store.today, playbook)


def figures(asker: Asker) -> Message:
    asker.require_no_outsiders()
    asker.require_no_guest()
    store, for_legal = asker.desk.store, asker.actor.approver
    days = min(number(asker.request.value) or 30, 3650)
    with store.read() as db:
        period = stats(db, store.calendar, store.clock() - timedelta(days=days), with_private=for_legal)
        return reports.report(period, days, playbook_history.current(db), for_legal)
