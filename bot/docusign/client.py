"""DocuSign's eSignature API, through its own SDK and a JWT grant."""

import json
import os
import re
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from threading import Lock
from typing import Any

import docusign_esign as sdk
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from docusign_esign.client.configuration import Configuration

from bot.desk.esign import Declined, Progress, Signer
from bot.docusign.settings import PREFIX, DocuSignSettings
from bot.settings import SetupError
from schemas.document import File

SCOPES = ("signature", "impersonation")
_TOKEN_SECONDS, _SPARE_SECONDS, _TIMEOUT = 3600, 900, 60


class _Client(sdk.ApiClient):  # type: ignore[misc]
    def request(self, *args: Any, **kwargs: Any) -> Any:
        """Add a time-out, since the SDK would wait for ever."""
        return super().request(*args, **kwargs | {"_request_timeout": _TIMEOUT})


class DocuSign:
    name = "DocuSign"

    def __init__(self, settings: DocuSignSettings) -> None:
        """Makes no network call."""
        self.settings, self.our_signer = settings, Signer(settings.signer_name, settings.signer_email)
        try:
            self._key = settings.key_file.expanduser().read_bytes()
            load_pem_private_key(self._key, None)
        except (OSError, ValueError, TypeError):
            raise SetupError(f"{PREFIX}KEY_FILE must name a readable file with the app's RSA private key.") from None
        # The SDK ignores this variable, which the other clients honour.
        Configuration().ssl_ca_cert = os.environ.get("SSL_CERT_FILE")
        self._client = _Client(oauth_host_name=settings.auth_server)
        # After a TLS error the SDK would repeat the call, which could make a second envelope.
        self._client.rest_client.pool_manager.connection_pool_kw["retries"] = False
        self._account: Any = None
        self._renew_at, self._signing_in = 0.0, Lock()

    def sign_in(self) -> Any:
        """Sign in if the token is due for renewal, and return the account. Raises `Declined`."""
        with self._signing_in, self._refusals():
            if time.monotonic() >= self._renew_at:
                settings = self.settings
                ours = (settings.integration_key, settings.user_id, settings.auth_server, self._key)
                token = self._client.request_jwt_user_token(*ours, _TOKEN_SECONDS, SCOPES)
                self._account = self._account or self._choose_account(token.access_token)
                self._client.host = f"{self._account.base_uri}/restapi"
                self._renew_at = time.monotonic() + _TOKEN_SECONDS - _SPARE_SECONDS
            return self._account

    def _choose_account(self, token: str) -> Any:
        wanted = self.settings.account_id.lower()
        for account in self._client.get_user_info(token).accounts or []:
            if account.account_id.lower() == wanted if wanted else str(account.is_default).lower() == "true":
                return account
        raise Declined("account_not_found")

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except sdk.ApiException as error:
            if error.status == 401:
                self._renew_at = 0
            if error.status in (400, 401, 403, 404):
                raise Declined(_code(error.body)) from None
            raise

    def _call(self, method: str, **arguments: Any) -> Any:
        account = self.sign_in().account_id
        with self._refusals():
            return getattr(sdk.EnvelopesApi(self._client), method)(account_id=account, **arguments)

    def send(self, file: File, subject: str, their_signer: Signer, transaction: str) -> str:
        """No signature fields are set, since a misplaced one could cover words. Each signer places their own."""
        document = sdk.Document(
            document_id="1",
            name=file.name[-100:],
            file_extension=PurePath(file.name).suffix.removeprefix(".").lower() or "pdf",
            document_base64=b64encode(file.data).decode(),
        )
        signers = [
            sdk.Signer(name=signer.name, email=signer.email, recipient_id=str(turn), routing_order=str(turn))
            for turn, signer in enumerate((their_signer, self.our_signer), 1)
        ]
        envelope = sdk.EnvelopeDefinition(
            email_subject=subject[:100],
            documents=[document],
            recipients=sdk.Recipients(signers=signers),
            transaction_id=transaction,
            status="sent",
        )
        return str(self._call("create_envelope", envelope_definition=envelope).envelope_id)

    def find(self, transaction: str) -> str | None:
        found = self._call("list_status_changes", transaction_ids=transaction).envelopes or []
        return next((each.envelope_id for each in found if each.envelope_id), None)

    def progress(self, envelope: str) -> Progress:
        found = self._call("get_envelope", envelope_id=envelope, include="recipients")
        if found.status == "completed":
            return Progress("completed")
        if found.status == "declined":
            signers = (found.recipients and found.recipients.signers) or []
            return Progress("declined", " ".join(each.declined_reason for each in signers if each.declined_reason))
        if found.status in ("voided", "deleted"):
            # An envelope that expires is voided, with this as the reason.
            reason = found.voided_reason or ""
            return Progress("expired") if reason.startswith("Envelope has expired") else Progress("voided", reason)
        return Progress("sent")

    def signed_copy(self, envelope: str) -> bytes:
        """Fetch the raw response, since the SDK would otherwise leave the PDF in a temporary file."""
        wanted = {"envelope_id": envelope, "document_id": "combined", "certificate": "false"}
        return bytes(self._call("get_document", **wanted, _preload_content=False).data)

    def void(self, envelope: str, reason: str) -> None:
        self._call("update", envelope_id=envelope, envelope=sdk.Envelope(status="voided", voided_reason=reason))


def _code(body: bytes | str | None) -> str:
    """DocuSign's error code. Its message is left out, since it may quote a name."""
    with suppress(ValueError, AttributeError):
        said = json.loads(body or "")
        return re.sub(r"\W", "", str(said.get("errorCode") or said.get("error")))[:80]
    return "unknown"
