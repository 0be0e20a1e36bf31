"""Tell an agreement that was pasted into chat from a message about one."""

import re

from bot.desk.front import Arrival, Attachment, Remark
from pipeline.embedded.nda.kinds import classify_document

PASTED = "pasted"
_NAME = "Pasted NDA.txt"
# In a case's thread, a shorter passage is a clause that someone is asking about.
_SHORTEST, _SHORTEST_IN_A_THREAD = 350, 1500
_LEGAL_SHARE = 0.05
_CHATTY = re.compile(r"(?i)\b(?:i|i['’]\w+|hi|hey|thanks|please|pls|here['’]s)\b|\?")


def as_upload(remark: Remark, has_a_case: bool) -> Arrival | None:
    first, _, rest = remark.text.strip().partition("\n")
    # A first line in the sender's own words goes on Legal's card, as a message beside a file would.
    has_note = len(first) < 300 and (_CHATTY.search(first) or re.fullmatch(r".*\b(?:their|sent)\b.*:\s*", first))
    note, text = (first, rest.strip()) if has_note else ("", remark.text.strip())
    if len(text) < (_SHORTEST_IN_A_THREAD if has_a_case else _SHORTEST):
        return None
    signals = classify_document(text)
    if signals.legal_share < _LEGAL_SHARE or signals.different_legal_words < 5:
        return None
    if len(text) < _SHORTEST_IN_A_THREAD and len(_CHATTY.findall(text)) > 2:
        return None
    file = Attachment(PASTED, _NAME, {PASTED: text})
    return Arrival(remark.platform, remark.user, remark.place, remark.message_id, [file], remark.direct, note)
