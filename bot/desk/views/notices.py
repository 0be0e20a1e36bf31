"""Messages that are sent once."""

from datetime import date

from bot.desk.messages import APPROVERS, Button, Message, block, bold, clip, code, line, mention, message, say
from bot.desk.views import words
from bot.desk.views.verdict import NEXT_STEPS
from bot.desk.views.words import button, dotted
from governance.policy.business_time import Calendar
from governance.record.tables import Case, Decision, State, Version
from schemas.redline import Redline

LEVELS = {
    0: "only Legal sees what I find, and Legal decides every NDA",
    1: "the sender sees what I find, and Legal decides every NDA",
    2: "I approve standard NDAs without waiting for Legal; Legal checks a sample of those, and decides the rest",
}


def withheld() -> Message:
    return say("I can't post about documents here, since people outside the company may read it. Ask Legal directly.")


def not_read(name: str, reason: str) -> Message:
    return message(block(dotted(["⚠️ ", bold("Not reviewed")], clip(name, 80)), line(clip(reason, 400))))


def over_limit(names: list[str], limit: int) -> Message:
    reason = f"You are over the limit of {limit:,} files an hour for each person. Send this again in an hour."
    return not_read(names[0] if len(names) == 1 else f"the last {len(names)} files", reason)


def same_file(first: Case, version: Version, today: date) -> Message:
    again = button("Open a new case anyway", "repeat", first, version)
    return message(
        block(
            line("📚 ", bold("I already have this exact file.")),
            words.register_entry(first, today=today),
            buttons=[again],
        )
    )


def received_while_paused(case: Case, version: Version) -> Message:
    heading = dotted(["⏸️ ", bold("Going to Legal unread")], case.ref, words.NOT_YET)
    return message(block(heading, line(f"I am paused, so I have not read {clip(version.name, 80)}.")))


def escalated_on_resume(case: Case) -> Message:
    return say("🔴 ", mention(APPROVERS), f", I have now read {case.ref}, and it has serious issues.")


def decision(case: Case, version: Version, made: Decision, signer: str, redline_follows: bool = False) -> Message:
    next_step = words.NOT_YET if case.state == State.OPEN else NEXT_STEPS.get(case.state)
    if made.outcome == "overturned":
        next_step = "don't sign or share anything; if you already have, tell Legal now"
    for_sender, approved = mention(case.submitter) if made.by != case.submitter else None, case.state == State.APPROVED
    only_this = "This approval is for this exact file. If anything changes, post the new version here."
    return message(
        block(
            dotted(words.decided(made), words.label(case, version), next_step, for_sender),
            words.reason(made),
            line(bold(clip(version.name, 80)), f": {only_this}") if approved else None,
            words.who_signs(signer, made) if approved else None,
            line("I will post the redline here next. Send it to the other side.") if redline_follows else None,
        )
    )


def back_with_legal(case: Case, made: Decision) -> Message:
    return message(block(dotted(words.decided(made), case.ref, "it needs a decision"), words.reason(made)))


def lawyer_asked(case: Case, to: str) -> Message:
    if to == "legal":
        return say(mention(case.submitter), f" asks for a lawyer to look at {case.ref}.")
    return message(block(dotted(["🟠 ", bold("A lawyer will look at it")], case.ref, words.NOT_YET)))


def reminder(case: Case, overdue: bool, claim_lost_by: str | None, calendar: Calendar) -> Message:
    due = words.when(case.due_at, calendar) if case.due_at else ""
    return message(
        block(
            dotted(
                ["⏰ ", bold(f"{case.ref} is {'overdue' if overdue else 'due soon'}")],
                f"due {due}",
                mention(case.claimed_by or APPROVERS),
            ),
            line(mention(claim_lost_by), " had claimed it. Any approver can now decide it.") if claim_lost_by else None,
        )
    )


def expiring(case: Case) -> Message:
    ends = words.day(case.expires_on) if case.expires_on else ""
    advice = line("⏳ ", bold(f"An NDA expires on {ends}."), " To keep sharing after that, get a new NDA first.")
    return message(block(advice, words.register_entry(case, linked=not case.private)))


def paused(by: str, reason: str) -> Message:
    what = line("⏸️ ", mention(by), " has ", bold("paused"), " me. Uploads are still recorded, and go to Legal unread.")
    return message(block(what, line(clip(reason, 500), quoted=True) if reason else None))


def resumed(by: str) -> Message:
    return say("▶️ ", mention(by), " has ", bold("resumed"), " me. I am reading what is still undecided.")


def level_set(by: str, level: int) -> Message:
    return say(mention(by), " set my autonomy to ", bold(f"level {level}"), f" ({LEVELS[level]}).")


def stepped_down() -> Message:
    """The notice gives no cause, since the case behind it may be private."""
    return say("My autonomy has dropped to ", bold("level 1"), f" ({LEVELS[1]}).")


def playbook_changed(by: str, what: str, version: str) -> Message:
    return say(mention(by), f" changed the playbook: {clip(what, 300)}. It is now version {version}.")


def template_added(name: str, prefix: str, is_terms: bool) -> Message:
    if is_terms:
        return say(
            "📄 Registered ", bold(name), " as standard terms. I read them with any cover page that points to them."
        )
    approve = code(f"{prefix}template approve {name}")
    return say("📄 Registered the template ", bold(name), ". Legal decides on each copy until you type ", approve)


def cover_note(case: Case, version: Version, redline: Redline, draft: bool) -> Message:
    them = words.party(case) if " / " not in case.counterparty else ""
    lead = "A draft redline, for Legal only" if draft else f"Send {them or 'them'} the redline"
    lines = [line(clip(each, 900), quoted=True) for each in redline.cover_note.splitlines() if each.strip()]
    keep = [button("Send it with those comments", "redline", case, version, "comments")]
    return message(
        block(dotted(["✏️ ", bold(lead)], case.ref, "here is a note to paste into an email"), *lines),
        block(
            *(line("⚠️ ", clip(warning, 300)) for warning in redline.warnings),
            buttons=keep if redline.withheld_comments and not draft else [],
        ),
    )


def no_redline(case: Case) -> Message:
    return say(f"⚠️ I could not write the redline of {case.ref}. Legal will have to mark it up by hand.")


def which_is_it(case: Case, version: Version) -> Message:
    question = line(
        mention(version.sender), ", what is ", bold(clip(version.name, 80)), "? Choose below, and don't sign it yet."
    )
    return message(block(question, buttons=_kinds(case, version)))


def kept(case: Case, version: Version, same_words: bool) -> Message:
    name = bold(clip(version.name, 80))
    if same_words:
        return say("📎 ", name, f" has the same words as {case.ref}, so nothing changes. It is {words.status(case)}.")
    kinds = [each for each in _kinds(case, version) if not each.value.endswith("background")]
    return say(
        "📎 I kept ",
        name,
        f" with {case.ref} as background, and did not review it. If that is wrong, what is it?",
        buttons=kinds,
    )


def _kinds(case: Case, version: Version) -> list[Button]:
    kinds = {"background": "Background", "separate": "A different NDA"}
    if case.state != State.SIGNED:
        kinds = {"revision": "Their revision", "legal_edit": "Legal's edit", "signed_copy": "The signed copy"} | kinds
    return [button(label, "sort", case, version, kind) for kind, label in kinds.items()]


def signed(case: Case) -> Message:
    expiry = f"it expires on {words.day(case.expires_on)}" if case.expires_on else None
    return message(
        block(dotted(["🟢 ", bold("Signed copy filed")], case.ref, "it matches the approved wording", expiry))
    )


def half_signed(case: Case, version: Version, missing: list[str]) -> Message:
    heading = dotted(["✍️ ", bold(f"Waiting for {words.awaited(case)}")], case.ref, "it matches the approved wording")
    unsigned = clip(" or for ".join(dict.fromkeys(missing)), 200)
    next_step = line(f"I see no signature for {unsigned}. Post the copy that everyone has signed, and I will file it.")
    is_complete = button("Everyone has signed this copy", "sort", case, version, "signed_copy")
    return message(block(heading, next_step, buttons=[is_complete]))


def signed_too_soon(case: Case) -> Message:
    return say(
        "⚠️ ",
        bold("This copy is signed, but it has no approval."),
        f" {case.ref} is {words.status(case)}. Don't sign for us.",
    )


def signed_copy_differs(case: Case) -> Message:
    return say(
        "⚠️ ",
        bold("I can't match this copy to the approved wording."),
        f" The approval of {case.ref} does not cover it, so it goes back to Legal.",
    )


def differs_from_signed(case: Case, version: Version) -> Message:
    return say(
        "⚠️ ",
        bold(clip(version.name, 80)),
        f" differs from {case.ref}, which is already signed. Don't sign it without a new review.",
        buttons=[button("Review it as a new NDA", "sort", case, version, "separate")],
    )
