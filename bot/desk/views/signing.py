"""What the signer is sent, and what the thread hears of the signing."""

from datetime import date

from bot.desk.esign import SigningService
from bot.desk.front import Request
from bot.desk.messages import Button, Field, Form, Message, Part, block, bold, clip, line, mention, message, say
from bot.desk.views import words
from bot.desk.views.register import key_terms
from bot.desk.views.replies import named
from bot.desk.views.words import button, dotted
from governance.policy.business_time import Calendar
from governance.record.tables import Case, Decision, Envelope, State, Version
from schemas.review import Review

_HOW = "Sign it exactly as it is, and reply to this message with the signed copy."
_NEWS = {
    "sent": "📨 I sent {case} through {service} to {them}. {us} signs after them.",
    "completed": "📨 Both sides have signed {case} in {service}. I am checking it against the approved wording.",
    "declined": "⛔ A signer declined {case} in {service}. It is not signed.",
    "voided": "⚠️ The envelope of {case} was voided in {service}. It is not signed.",
    "expired": "⚠️ The envelope of {case} expired in {service}. It is not signed.",
    "recalled": "I voided the envelope of {case} in {service}, since that file no longer awaits signatures.",
    "cancelled": "I did not send {case} through {service}, since that file no longer awaits signatures.",
    "refused": "⚠️ {service} refused {case}, so nothing was sent. Check the email address, or tell an admin.",
    "lost": "⚠️ I never learned whether {service} sent {case}. Look in {service} before you send it again.",
}


def please_sign(
    case: Case,
    version: Version,
    approval: Decision,
    review: Review | None,
    calendar: Calendar,
    today: date,
    service: str,
) -> Message:
    accepted = ", ".join(dict.fromkeys(finding.title for finding in review.findings)) if review else ""
    by: list[Part] = [*words.decided(approval)[1:], " by me, as standard" if approval.outcome == "cleared" else ""]
    return message(
        block(
            dotted(["✍️ ", bold("For your signature")], case.ref, words.party(case), ["from ", mention(case.submitter)]),
            dotted(by, words.when(approval.at, calendar)),
            words.reason(approval),
        ),
        block(
            *key_terms(case, today),
            line(bold("Term:"), f" {clip(case.term, 100)}") if case.term else None,
            line(bold("Approved despite:"), f" {clip(accepted, 400)}") if accepted else None,
        ),
        block(
            line(
                "The approved file follows. ",
                "The other side sees it first, and I will send you their copy." if case.own_paper else _HOW,
            ),
            buttons=[_signed(case, version), *_send(case, version, service)],
        ),
    )


def next_step(case: Case, version: Version, service: str) -> Message:
    ours: list[Part] = [mention(case.signer), " signs for us, and I am sending them the file. "] if case.signer else []
    heading = dotted(["✍️ ", bold("Waiting for both signatures")], case.ref)
    return message(
        block(
            heading, line(*ours, "I will file it once both sides have signed."), buttons=_send(case, version, service)
        )
    )


def their_copy(case: Case, version: Version) -> Message:
    heading = line("✍️ ", bold("Only your signature is missing"), f" on {named(case)}.")
    return message(
        block(
            heading,
            line(f"Their signed copy follows, and it matches the approved wording. {_HOW}"),
            buttons=[_signed(case, version)],
        )
    )


def reminder(case: Case, version: Version) -> Message:
    return say(f"⏰ {named(case)} is still waiting for your signature. {_HOW}", buttons=[_signed(case, version)])


def no_more_reminders(case: Case) -> Message:
    return say("⏰ ", mention(case.signer), f" has not signed {case.ref} after my last reminder. Ask them yourself.")


def signer_has_signed(case: Case) -> Message:
    return say("✍️ ", mention(case.signer), f" has signed {case.ref}. Post the copy that both sides have signed.")


def ended(case: Case) -> Message:
    if case.state == State.SIGNED:
        return say(f"🟢 {named(case)} is signed by both sides, and filed.")
    return say(
        "⛔ ",
        bold(f"Don't sign the file of {case.ref} that I sent you."),
        " It is no longer approved. If you have already signed it, tell Legal now.",
    )


def added_to(case: Case) -> Message:
    return say(f"📎 I have added it to {named(case)}, and I will answer in that NDA's thread.")


def _signed(case: Case, version: Version) -> Button:
    return button("I have signed", "signed", case, version)


def _send(case: Case, version: Version, service: str) -> list[Button]:
    return [button(f"Send with {service}", "esign", case, version, style="primary")] if service else []


def send_form(request: Request, service: SigningService) -> Form:
    hint = f"The approved file goes to {service.name} and to this address. {service.our_signer.name} signs after them."
    fields = [
        Field(name="name", label="Their signer's name"),
        Field(name="email", label="Their signer's email", hint=hint),
    ]
    return Form(title="Send for signature", submit="Send", action=request.action, value=request.value, fields=fields)


def envelope_news(case: Case, version: Version, envelope: Envelope, service: SigningService, reason: str) -> Message:
    them = f"{envelope.their_name} ({envelope.their_email})"
    news = _NEWS[envelope.status].format(case=case.ref, service=service.name, them=them, us=service.our_signer.name)
    may_send_again = envelope.status not in ("sent", "completed") and case.state == State.APPROVED
    return message(
        block(
            line(news),
            line(clip(reason, 500), quoted=True) if reason else None,
            buttons=_send(case, version, service.name) if may_send_again else [],
        )
    )


def unconfirmed(case: Case, service: str, was_sent: bool) -> Message:
    what = (
        f"I can't get the state of {case.ref} from {service}"
        if was_sent
        else f"{service} has not confirmed that it sent {case.ref}"
    )
    return say(f"⚠️ {what}. I keep trying, and will not send it twice. An admin can run firstread doctor.")


def not_voided(case: Case, service: str) -> Message:
    return say(f"⚠️ {case.ref} is no longer approved, but {service} would not void it. Check whether anyone signed.")
