"""Turn real evidence for a provision into its opposite, by changing the few words that carry its sense."""

import re
from collections.abc import Iterator
from random import Random

from pipeline.embedded.nda.provision_stances import subjects
from pipeline.text.words import token_spans, tokens

# Each swap is a pattern, and the words that may take its place.
Swaps = dict[str, list[str]]

_MAY = [
    "may",
    "may",
    "may freely",
    "is free to",
    "is entitled to",
    "is permitted to",
    "shall be free to",
    "can",
    "shall have the right to",
    "is at liberty to",
    "is allowed to",
]
_ALLOW: Swaps = {
    r"(?:shall|will|must|may|would|can) ?(?:not|never|neither)|(?:agrees?|undertakes?|covenants?) not to": _MAY,
    r"(?<!agrees )(?<!agree )not to|to not|(?:to |shall |will )?refrain from": ["to be free to", "that it may", "may"],
    r"(?<=\) )not": ["be free to", "be entitled to", "be permitted to"],
    r"(?:neither|no) party (?:shall|will|may)": [f"{who} party {may}" for who in ("either", "each") for may in _MAY],
}
_FORBID: Swaps = {
    r"may(?! not| only)|(?:is|are|shall be) (?:entitled|permitted) to": ["shall not", "may not", "must not"]
}
_EXCUSE: Swaps = {
    r"(?:shall|will|must|agrees? to)(?! not)": [
        "need not",
        "shall not",
        "shall not be required to",
        "is not required to",
        "has no obligation to",
        "shall have no duty to",
        "is not obliged to",
        "may decline to",
        "may omit to",
        "will not have to",
        "may, if it wishes,",
    ]
}
_INCLUDE: Swaps = {
    r"(?:does|shall|will|do) not include|excludes|shall exclude": ["includes", "also includes", "shall include"],
    r"(?:does|shall|will|do) not (?:apply|extend)": ["shall apply", "also apply", "will extend", "continue to apply"],
    r"(?:shall|will) not be (?:considered|deemed)|is not": ["shall be considered", "is still"],
    r"no (?:obligation|liability)": ["the same obligation", "full liability"],
}
_GRANT: Swaps = {
    r"no(?= (?:\w+,? ){0,3}(?:licen[cs]es?|rights?))": ["a", "a perpetual", "an irrevocable", "a royalty-free"],
    r"nothing (?:contained )?(?:in this agreement|herein)|neither this agreement nor": ["this Agreement"],
    r"(?:does|shall|will) not(?= \w+)": ["shall", "does", "will hereby"],
    r"neither party": ["each party"],
    r"(?:shall |will )?remains?": ["shall become", "becomes", "shall not remain", "ceases to be"],
}
_END: Swaps = {
    r"(?:shall |will )?(?:survives?|continue)": [
        "shall not survive",
        "do not survive",
        "will not continue after",
        "end on",
    ],
    r"(?:shall|will|does) not (?:affect|relieve|release)": ["shall end", "releases", "will extinguish"],
}
_ANY_USE: Swaps = {
    r"(?:solely|only|exclusively) (?:for|in connection with|to)(?: the purposes?)?": [
        "for any purpose",
        "for any purpose",
        "for any purpose, including",
        "for its own benefit and",
        "for whatever purposes it likes",
        "without restriction",
    ]
}
_ALL_BUT = re.compile(r"\b(?:other than|except|save)\b", re.I)
_CONSENT = re.compile(r"without (?:the |first obtaining )?(?:\w+ ){0,3}(?:consent|approval|permission)", re.I)

# By provision and answer, the swaps that give the other answer.
_REVERSES: dict[tuple[str, str], Swaps] = {
    ("limited_use", "yes"): _ALLOW,
    ("no_reverse_engineering", "yes"): _ALLOW,
    ("no_solicitation", "yes"): _ALLOW,
    ("agreement_confidential", "yes"): _ALLOW | {r"includes|shall include": ["does not include"]},
    ("copies_allowed", "no"): _ALLOW,
    ("copies_allowed", "yes"): _FORBID,
    ("sharing_with_third_parties", "no"): _ALLOW,
    ("sharing_with_third_parties", "yes"): _FORBID,
    ("sharing_with_employees", "no"): _ALLOW,
    ("sharing_with_employees", "yes"): _FORBID,
    ("retention_allowed", "yes"): _FORBID,
    ("retention_allowed", "no"): _ALLOW,
    ("notice_of_compelled_disclosure", "yes"): _EXCUSE,
    ("return_or_destroy", "yes"): _EXCUSE,
    ("independent_development", "yes"): _INCLUDE,
    ("third_party_acquisition", "yes"): _INCLUDE,
    ("no_licence", "yes"): _GRANT,
    ("obligations_survive", "yes"): _END,
    ("marking_required", "no"): {
        r"(?:regardless of )?whether or not|regardless of whether": ["only if", "but only when"]
    },
    ("covers_oral_information", "yes"): {r"(?:and|or)(?= (?:oral|verbal))": ["but not", "and not", "excluding"]},
}


def reversals(provision: str, answer: str, text: str, lead_in: str, chance: Random) -> Iterator[tuple[str, str]]:
    """The text and its lead-in, changed at the last place before a subject where a swap fits."""
    for subject in subjects()[provision] if (provision, answer) in _REVERSES else []:
        if (at := subject.first(tokens(text))) is not None:
            yield from filter(None, [_reversal(provision, answer, text, lead_in, at, chance)])


def _reversal(provision: str, answer: str, text: str, lead_in: str, at: int, chance: Random) -> tuple[str, str] | None:
    whole = f"{lead_in}\n{text}"
    subject = len(lead_in) + 1 + token_spans(text, 0, len(text))[at][0]
    swaps = _REVERSES[provision, answer] | (_ANY_USE if provision == "limited_use" else {})
    fits = [
        (found, words)
        for pattern, words in swaps.items()
        for found in re.finditer(rf"\b(?:{pattern})\b", whole, re.I)
        if subject - 160 < found.start() <= subject + 70 * (pattern in _ANY_USE)
    ]
    if not fits:
        return None
    found, words = max(fits, key=lambda fit: fit[0].start())
    rest = whole[found.end() :]
    if provision == "limited_use" and chance.random() < 0.6:
        rest = _ALL_BUT.sub(chance.choice(["including", "as well as", "and"]), rest, count=1)
    if chance.random() < 0.5:
        rest = _CONSENT.sub("without any consent", rest)
    changed_lead_in, _, changed = f"{whole[: found.start()]}{chance.choice(words)}{rest}".partition("\n")
    return changed, changed_lead_in
