"""What the desk needs of a signing service."""

from typing import Literal, NamedTuple, Protocol

from schemas.document import File


class Signer(NamedTuple):
    name: str
    email: str


class Progress(NamedTuple):
    status: Literal["sent", "completed", "declined", "voided", "expired"]
    reason: str = ""


class Declined(Exception):
    """The service refused the call, and did nothing. The message is its own code for why."""


class SigningService(Protocol):
    """After any error other than `Declined`, the call may or may not have taken effect."""

    name: str
    our_signer: Signer

    def send(self, file: File, subject: str, their_signer: Signer, transaction: str) -> str:
        """Send the file for signature, to their signer first. Returns the envelope's id."""

    def find(self, transaction: str) -> str | None:
        """The envelope that an earlier `send` made. The service remembers this for seven days."""

    def progress(self, envelope: str) -> Progress: ...

    def signed_copy(self, envelope: str) -> bytes: ...

    def void(self, envelope: str, reason: str) -> None: ...
