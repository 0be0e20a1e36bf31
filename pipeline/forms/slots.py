"""The blanks of one of our templates that its sender fills in, and what may safely be written in them."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from pipeline.outputs.compare.blanks import Spot, in_signature_block
from pipeline.outputs.compare.words import split_words
from pipeline.text.durations import find_durations
from pipeline.text.signing_pages import OPERATIVE

Kind = Literal["party", "us", "our address", "date", "purpose", "other"]
_FOR_THE_SIGNER = re.compile(
    r"(?i)(?:^|[\n|\t\v_]) *(?:by|per|its|title|position|dated?|(?:print(?:ed)? )?name"
    r"|(?:authori[sz]ed )?signature|signed) ?:?[\s|]*$"
)
_SIGNERS_OWN = re.compile(r"(?i)\bsign(?:ature|er|atory|ed)\b|^(?:print(?:ed)? )?name$|^title$")
_SAYS_NOTHING = re.compile(r"(?i)\W*(?:insert|enter|name|address|blank|tbd|x+|)\W*")
# A blank's kind is told from the placeholder's own words, or else from the words before it.
_KINDS: list[tuple[Kind, str]] = [
    ("our address", r"\bour\b.*address"),
    ("other", r"address|state|country|jurisdiction|type|e-?mail|contact|period|years?|months?|\b(?:at|day|20)$"),
    ("date", r"\bdated?\b|\b(?:as of|made on|effective)$"),
    ("purpose", r"purpose|project|descri|in connection with$|regarding$"),
    ("us", r"\bour\b"),
    ("party", r"company|party|recipient|vendor|supplier|entity|client|customer|partner|legal name|\b(?:between|and)$"),
]
_MORE_THAN_A_DESCRIPTION = re.compile(
    r"(?i)\b(?:shall|must|will|may|agrees?|hereby|not|no|any|all|each|every|its|their|other|including|includes?|unless"
    r"|except|provided|notwithstanding|without|affiliates?|subsidiar\w+|successors?|behalf|unrestricted|whatever)\b"
    r"|[;:“”\"\[\]{}<>_]|[a-z]{5}\. +\S"
)
_MOST_WORDS = {"party": 10, "us": 10}


class Slot(NamedTuple):
    # Blanks that take the same text share a key.
    key: str
    label: str
    kind: Kind
    # What the placeholder itself offers, as in "[State: Delaware / New York]".
    offered: tuple[str, ...]
    start: int
    end: int


def find_slots(text: str) -> list[Slot]:
    """Every blank to fill in, in order. Blanks in the signature block are left for the signers."""
    slots, seen = [], Counter[str]()
    for word in split_words(text):
        written, before = text[word.start : word.end], text[max(0, word.start - 80) : word.start]
        if not word.is_blank or word.key in ("☐", "☒") or len(written) < 2:
            continue
        named = " ".join(written.strip("[]{}<>_.… ").split())
        is_bare = bool(_SAYS_NOTHING.fullmatch(named)) or not named.strip("_ ")
        if in_signature_block(Spot(text, word.start, word.end)):
            stands_alone = is_bare and not re.search(r"\w[^\n|\v\t_]*$", before)
            if (
                stands_alone
                or _SIGNERS_OWN.search(named)
                or (_FOR_THE_SIGNER.search(before) and (is_bare or named.lower() == "date"))
            ):
                continue
        lead = " ".join(re.findall(r"[^\W_]+", before)[-3:])
        label, _, listed = named.rpartition(":")
        offered = tuple(listed.strip().split(" / ")) if " / " in listed else ()
        label = f"… {lead} …" if is_bare or (offered and not label) else label if offered else named.replace("_", " ")
        about = (lead if is_bare else label).lower()
        kind: Kind = next((kind for kind, pattern in _KINDS if re.search(pattern, about)), "other")
        seen[label.casefold()] += is_bare
        key = f"{label.casefold()} {seen[label.casefold()]}" if is_bare else named.casefold()
        slots.append(Slot(key, label, "other" if offered else kind, offered, word.start, word.end))
    return slots


def distinct(slots: list[Slot]) -> list[Slot]:
    """The first slot with each key."""
    return sorted({slot.key: slot for slot in reversed(slots)}.values(), key=lambda slot: slot.start)


def filled_in(text: str, values: dict[str, str]) -> str:
    for slot in reversed(find_slots(text)):
        text = text[: slot.start] + as_written(text, slot, values[slot.key]) + text[slot.end :]
    return text


def as_written(text: str, slot: Slot, value: str) -> str:
    """The value to write. Where "Inc." would end a sentence, the full stop is not doubled."""
    return value.removesuffix(".") if text[slot.end : slot.end + 1] == "." else value


def only_describes(slot: Slot, value: str) -> bool:
    """Whether free text is a plain name or description. Anything that could be a term is for a lawyer to see."""
    is_a_name = slot.kind in _MOST_WORDS
    if is_a_name and re.search(r"\band\b.*\band\b|(?i:\bor\b)|\b(?:Inc|LLC|Ltd|GmbH)\.?,? (?:and|&) ", value):
        return False
    is_short = len(value.split()) <= _MOST_WORDS.get(slot.kind, 20)
    return is_short and not (_MORE_THAN_A_DESCRIPTION.search(value) or OPERATIVE.search(value) or find_durations(value))


def is_standard_terms(text: str) -> bool:
    """Whether it is the terms behind a cover page, which name no party and leave no blank for one."""
    says_so = re.search(r"(?i)standard terms|terms and conditions", text[:200]) or re.search(
        r"(?i)cover (?:page|sheet)", text
    )
    return bool(says_so) and not any(slot.kind in ("party", "purpose", "date") for slot in find_slots(text))
