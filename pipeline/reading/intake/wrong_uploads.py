"""Files that are uploaded by mistake for the agreement: a link to it, or a sign-in page."""

import re

from schemas.document import Rejected

_SHORTCUT = re.compile(r'\[InternetShortcut\]|<key>URL</key>|"(?:doc_id|resource_id)"\s*:|^\s*\{\s*"url"\s*:')
_LINK = re.compile(r"https?://\S+")
_SIGN_IN = re.compile(r"(?i)\b(?:sign|log) ?-?(?:in|on)\b|access denied|request access|you need (?:access|permission)")
_ACCOUNT = re.compile(r"(?i)password|account|workspace|e-?mail|access|continue")
_CONTRACT = re.compile(
    r"(?i)\b(?:shall|hereby|agrees|agreement|(?<!third )parties|disclos\w+|confidential\w*"
    r"|liab(?:le|ility)|warrant(?:y|ies)|governed by|terminate)\b"
)


def reject_shortcut(source: str) -> None:
    if len(source) < 2000 and (
        _SHORTCUT.search(source) or (_LINK.search(source) and len(_LINK.sub("", source).split()) < 12)
    ):
        raise Rejected("This is a link to a file, not the file; download the agreement, and upload it.")


def reject_sign_in_page(text: str) -> None:
    if len(text) < 6000 and _SIGN_IN.search(text) and _ACCOUNT.search(text) and not _CONTRACT.search(text):
        raise Rejected("This is a sign-in page, not the agreement; sign in, download the agreement, and upload it.")
