"""Commands that change how the bot behaves."""

from bot.desk import health, outbox
from bot.desk.jobs import reading
from bot.desk.messages import Message, block, bold, clip, code, line, mention, message, say
from bot.desk.requests.asker import Asker, number
from bot.desk.views import notices, reports
from bot.desk.views.words import day
from governance.cases import lookup, retention, reviews
from governance.policy import autonomy, kill_switch, playbook_history
from governance.policy.permissions import Refusal, require_admin, require_approver
from governance.record.database import wipe_deleted
from governance.record.store import controls


def pause(asker: Asker) -> Message:
    desk, reason = asker.desk, asker.request.value
    with desk.write(asker.actor.person) as tx:
        kill_switch.pause(tx, asker.actor, reason)
        for channel in ("legal", "intake"):
            outbox.announce(tx, list(desk.fronts), channel, notices.paused(tx.by, reason))
    return say("⏸️ Paused. I read nothing until an approver types ", code(f"{asker.front.command_prefix}resume"), ".")


def resume(asker: Asker) -> Message:
    desk = asker.desk
    with desk.write(asker.actor.person) as tx:
        kill_switch.resume(tx, asker.actor)
        for version in reviews.to_resume(tx.db):
            reading.queue(desk, tx, version)
        for channel in ("legal", "intake"):
            outbox.announce(tx, list(desk.fronts), channel, notices.resumed(tx.by))
    return say("▶️ Resumed.")


def status(asker: Asker) -> Message:
    with asker.desk.store.read() as db:
        switches, version = controls(db), playbook_history.current_version(db)
        waiting = lookup.count_waiting(db, with_private=asker.actor.approver)
    health.read_record(asker.desk)
    paused_by, reason = switches.paused_by, switches.pause_reason
    return message(
        block(
            line("⏸️ ", bold("Paused"), " by ", mention(paused_by)) if paused_by else line("▶️ ", bold("Running")),
            line(clip(reason, 500), quoted=True) if reason else None,
            *(line("⚠️ ", trouble) for trouble in health.troubles(asker.desk)),
            line(f"Autonomy is at level {switches.level} ({notices.LEVELS[switches.level]})."),
            line(f"Waiting for Legal: {waiting:,}. Playbook version {version}."),
        )
    )


def set_autonomy(asker: Asker) -> Message:
    """Show or set the level. Lowering it is immediate. Raising it shows the track record, and needs "confirm"."""
    require_approver(asker.actor, "see or change autonomy")
    desk, prefix, words = asker.desk, asker.front.command_prefix, asker.request.value.lower().split()
    with desk.store.read() as db:
        level, record = controls(db).level, reports.track_record(autonomy.track_record(db))
    if not words:
        return message(block(line("I am at ", bold(f"level {level}"), f" ({notices.LEVELS[level]}).")), record)
    wanted = number(words[0])
    if wanted is None or wanted not in autonomy.LEVELS or words[1:] not in ([], ["confirm"]):
        raise Refusal(f"Type {prefix}autonomy 0, 1 or 2.")
    autonomy.require_possible(wanted, desk.settings.company_names)
    with desk.write(asker.actor.person) as tx:
        level = controls(tx.db).level
        if wanted == level:
            raise Refusal(f"I am already at level {level}.")
        if wanted > level and not words[1:]:
            step = line(f"You asked for level {wanted} ({notices.LEVELS[wanted]}).")
            return message(record, block(step, line("To confirm, type ", code(f"{prefix}autonomy {wanted} confirm"))))
        autonomy.set_level(tx, asker.actor, wanted, desk.settings.company_names)
        outbox.announce(tx, list(desk.fronts), "legal", notices.level_set(tx.by, wanted))
    return message(block(line("I am now at ", bold(f"level {wanted}"), ".")), record if wanted > level else None)


def purge(asker: Asker) -> Message:
    require_admin(asker.actor, "purge a case")
    seen = asker.case()
    retention.require_purgeable(seen)
    if asker.request.value.lower().split()[1:] != ["confirm"]:
        with asker.desk.store.read() as db:
            binds = retention.may_bind(db, seen, asker.desk.store.clock())
        return say(
            f"⚠️ {seen.ref} may still bind us. " if binds else "",
            f"This removes the files and text of {seen.ref} for good, but not who decided what. To confirm, type ",
            code(f"{asker.front.command_prefix}purge {seen.ref} confirm"),
        )
    with asker.desk.write(asker.actor.person) as tx:
        retention.purge(tx, tx.fresh(seen))
    later = "A backup or export is running. The last traces will leave the disk within a minute after it ends. "
    traces = "" if wipe_deleted(asker.desk.store.engine) else later
    return say(f"{seen.ref} is purged. {traces}Files and replies already posted in chat are still there.")


def set_retention(asker: Asker) -> Message:
    require_admin(asker.actor, "see or set the retention period")
    store, prefix, words = asker.desk.store, asker.front.command_prefix, asker.request.value.lower().split()
    if words:
        days = number(words[0])
        if words != ["off"] and not (days and days <= 36500):
            raise Refusal(f"Type {prefix}retention DAYS, or {prefix}retention off.")
        if days and words[-1] != "confirm":
            return say(
                f"Every closed case untouched for {days:,} days would be purged for good, from now on, unless it may ",
                f"still bind us. By my clock, today is {day(store.clock().date())}. To confirm, type ",
                code(f"{prefix}retention {days} confirm"),
            )
        with asker.desk.write(asker.actor.person) as tx:
            retention.set_period(tx, asker.actor, days)
    with store.read() as db:
        days, waits = controls(db).retention_days, retention.waits_until(db, store.clock())
    if not days:
        return say("Retention is off: nothing is purged by age.")
    held = f" My clock jumped or I was down, so I purge nothing until {day(waits.date())}." if waits else ""
    return say(f"Closed cases are purged after {days:,} days.{held}")
