"""What keeps NDAs from reaching people, in sentences for the status command and the readiness check."""

from bot.desk.desk import Desk
from bot.desk.front import Front, Place, ShutOut, SignedOut
from governance.record import posts

_DOCTOR = "An admin should run firstread doctor."


def troubles(desk: Desk) -> list[str]:
    """The problems found by the latest checks. This calls neither the database nor a platform."""
    return list(dict.fromkeys(trouble for found in list(desk.troubles.values()) for trouble in found))


def read_record(desk: Desk) -> None:
    with desk.store.read() as db:
        desk.troubles["posts"] = posts.why_owed(db, desk.fronts)


def ask_platform(desk: Desk, front: Front) -> None:
    """Check the token, channels and approvers. A revoked token also stops events, so no post would reveal it."""
    try:
        found = [shut_out(front, place) for place in (front.intake, front.legal) if not _is_open(front, place)]
        desk.troubles[front.name] = found if has_approver(front) else [*found, no_approver(front.name)]
    except SignedOut as error:
        desk.troubles[front.name] = [signed_out(front, error)]
        desk.caught_up.discard(front.name)


def _is_open(front: Front, place: Place) -> bool:
    try:
        front.require_access(place)
    except ShutOut:
        return False
    return True


def has_approver(front: Front) -> bool:
    return any(map(front.is_active, front.approvers()))


def signed_out(front: Front, error: SignedOut) -> str:
    return f"{front.name.capitalize()} refuses my token ({error}). {_DOCTOR}"


def shut_out(front: Front, place: Place) -> str:
    channel = "Legal's channel" if place.conversation == front.legal.conversation else "the intake channel"
    return f"I can't post in {channel} in {front.name.capitalize()}. I may have been removed from it. {_DOCTOR}"


def no_approver(platform: str) -> str:
    return f"I can reach no approver in {platform.capitalize()}. Their accounts may be deactivated. {_DOCTOR}"


def keeps_failing(platform: str) -> str:
    return f"My posts to {platform.capitalize()} keep failing. An admin will find the cause in my log."
