"""The parts of DocuSign's published API that the bot uses: the JWT grant, and envelopes in eSignature REST v2.1."""

import re
from base64 import b64decode
from collections import defaultdict
from datetime import timedelta
from functools import cache
from urllib.parse import parse_qsl
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from testkit.loopback import Answer, Loopback
from testkit.teams import keys

INTEGRATION_KEY, USER, ACCOUNT = (f"{digit * 8}-0000-4000-8000-000000000000" for digit in "123")
_ENVELOPES = re.compile(
    rf"/restapi/v2\.1/accounts/{ACCOUNT}/envelopes(?:/(?P<id>[\w-]+))?(?P<file>/documents/combined)?"
)


@cache
def _key():
    return rsa.generate_private_key(65537, 2048)


def refusal(code, status=400):
    return Answer(status, {"errorCode": code, "message": "Refused."})


class DocuSignStandIn:
    def __init__(self):
        self.clock = None
        self.envelopes, self.tokens, self.consented = {}, set(), True
        # By method: answers to give in place of the next ones. With `drop`, a POST takes effect and is not answered.
        self.faults, self.drop = defaultdict(list), False
        # Each look at a resource within 15 minutes of the last, which DocuSign's rules forbid.
        self.too_soon, self._looked = [], {}
        self._server = Loopback(self._answer)
        self.host = self._server.host

    def environment(self, folder):
        pem = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        (folder / "docusign.pem").write_bytes(_key().private_bytes(*pem))
        ours = {"INTEGRATION_KEY": INTEGRATION_KEY, "USER_ID": USER, "KEY_FILE": str(folder / "docusign.pem")}
        ours |= {"SIGNER_NAME": "Sam Roe", "SIGNER_EMAIL": "sam@initech.example", "AUTH_SERVER": self.host}
        return {f"FIRSTREAD_DOCUSIGN_{name}": value for name, value in ours.items()} | {
            "SSL_CERT_FILE": keys.certificate()[1]
        }

    def close(self):
        self._server.close()
        assert self.too_soon == []

    @property
    def latest(self):
        return list(self.envelopes.values())[-1]

    def _answer(self, call):
        if call.path == "/oauth/token":
            return self._token(dict(parse_qsl(call.data.decode())))
        if call.headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
            return refusal("USER_AUTHENTICATION_FAILED", 401)
        if call.path == "/oauth/userinfo":
            account = {
                "account_id": ACCOUNT,
                "is_default": True,
                "account_name": "Initech",
                "base_uri": self._server.url,
            }
            return Answer(200, {"sub": USER, "accounts": [account]})
        if not (path := _ENVELOPES.fullmatch(call.path)):
            return refusal("RESOURCE_NOT_FOUND", 404)
        if call.method == "GET":
            self._note_look((call.path, call.query.get("transaction_ids")))
        if self.faults[call.method]:
            return self.faults[call.method].pop(0)
        if not path["id"]:
            return self._create(call.json) if call.method == "POST" else self._list(call.query)
        if not (envelope := self.envelopes.get(path["id"])):
            return refusal("ENVELOPE_DOES_NOT_EXIST")
        if path["file"]:
            return Answer(200, envelope["pdf"], Content_Type="application/pdf")
        return self._void(envelope, call.json) if call.method == "PUT" else Answer(200, _shown(envelope, call.query))

    def _note_look(self, resource):
        if resource in self._looked and self.clock() - self._looked[resource] < timedelta(minutes=15):
            self.too_soon.append(resource)
        self._looked[resource] = self.clock()

    def _token(self, form):
        try:
            claims = jwt.decode(
                form["assertion"], _key().public_key(), ["RS256"], audience=self.host, issuer=INTEGRATION_KEY
            )
        except jwt.InvalidTokenError:
            return Answer(400, {"error": "invalid_grant"})
        if form["grant_type"] != "urn:ietf:params:oauth:grant-type:jwt-bearer" or claims["sub"] != USER:
            return Answer(400, {"error": "invalid_grant"})
        if not self.consented or "signature" not in claims["scope"].split():
            return Answer(400, {"error": "consent_required"})
        self.tokens.add(token := uuid4().hex)
        return Answer(200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600})

    def _create(self, sent):
        """It makes a second envelope for a repeated transaction id, since the docs promise no refusal."""
        signers, documents = sent.get("recipients", {}).get("signers"), sent.get("documents")
        if not (signers and documents and 0 < len(sent.get("emailSubject", "")) <= 100):
            return refusal("ENVELOPE_IS_INCOMPLETE")
        if not all(each.get("name") and each.get("recipientId") and "@" in each.get("email", "") for each in signers):
            return refusal("INVALID_EMAIL_ADDRESS_FOR_RECIPIENT")
        made = {"envelopeId": str(uuid4()), "status": sent.get("status", "created")}
        self.envelopes[made["envelopeId"]] = (
            sent | made | {"file": b64decode(documents[0]["documentBase64"]), "at": self.clock()}
        )
        dropped, self.drop = self.drop, False
        return Answer(0) if dropped else Answer(201, made)

    def _list(self, query):
        if not {"from_date", "envelope_ids", "transaction_ids"} & query.keys():
            return refusal("INVALID_REQUEST_PARAMETER")
        recent = [each for each in self.envelopes.values() if self.clock() - each["at"] < timedelta(days=7)]
        found = [_shown(each, query) for each in recent if each.get("transactionId") == query.get("transaction_ids")]
        return Answer(200, {"resultSetSize": str(len(found))} | ({"envelopes": found} if found else {}))

    def _void(self, envelope, sent):
        if envelope["status"] not in ("sent", "delivered"):
            return refusal("ENVELOPE_CANNOT_VOID_INVALID_STATE")
        if sent.get("status") != "voided" or not sent.get("voidedReason"):
            return refusal("INVALID_REQUEST_PARAMETER")
        envelope |= sent
        return Answer(200, {"envelopeId": envelope["envelopeId"]})


def _shown(envelope, query):
    names = ("envelopeId", "status", "voidedReason", *["recipients"] * ("recipients" in query.get("include", "")))
    return {name: envelope[name] for name in names if name in envelope}
