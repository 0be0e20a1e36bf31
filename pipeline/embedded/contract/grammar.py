"""Who indemnifies, assigns, grants or refrains, in so many words. The parties are named Provider and Customer."""

import re

_PARTY = r"(?P<party>provider|customer)"
# Words between a subject and its verb, which neither name a party nor deny.
_BETWEEN = r"(?:(?!\b(?:provider|customer|party|not|no)\b)[^.;:]){0,80}?"
_WILL = r"\b(?:shall|will|must|agrees?|undertakes?|hereby)\b"
_AS_SUBJECT = r"(?<!of )(?<!to )(?<!by )(?<!and )(?<!nor )(?<!with )(?<!against )\b"


def _doing(verb: str) -> re.Pattern[str]:
    return re.compile(rf"{_AS_SUBJECT}{_PARTY}(?:,| \([^()]{{0,80}}\))? (?:also )?{verb}", re.IGNORECASE)


_INDEMNIFIES = _doing(rf"(?:at \w+ (?:\w+ )?expense,? )?{_WILL}{_BETWEEN}\b(?:indemnif(?:y|ies)|defend|hold)\b")
_ASSIGNS = _doing(rf"(?:{_WILL}{_BETWEEN}\b)?(?:assigns?|transfers?)\b")
_GRANTS = _doing(rf"(?:{_WILL}{_BETWEEN}\b)?(?:grants?|gives?|licenses)\b")
_MAY_NOT = _doing(r"(?:shall|will|must|may|agrees?) not\b")
_IS_GRANTED = re.compile(rf"\b{_PARTY} (?:is|are) (?:hereby )?granted", re.IGNORECASE)
_EXCEPTED = re.compile(r"\b(?:except|other than|excluding)\b(?P<what>[^,.;]{0,200}),(?! (?:or|and)\b)", re.IGNORECASE)
_AT_FAULT = re.compile(rf"{_PARTY} (?:\w+ )?(?:breach|violation|infringement|obligations?|indemni)", re.IGNORECASE)
_EITHER = re.compile(r"\bpart(?:y|ies)\b|\bor\b", re.IGNORECASE)
_OTHER = {"provider": "customer", "customer": "provider"}
_LICENCES = (
    *("license_grant", "irrevocable_or_perpetual_license", "unlimited_all_you_can_eat_license"),
    *("affiliate_license_licensor", "affiliate_license_licensee"),
)
_BANS = ("non_compete", "no_solicit_of_customers", "no_solicit_of_employees", "non_disparagement")
_LONGEST = 1200


def stated_bearer(rule: str, text: str) -> str | None:
    """The one party that the rule's clause costs, or None where the wording leaves that open."""
    text = text[:_LONGEST]
    if rule == "indemnification":
        return _only(_INDEMNIFIES, text)
    if rule == "ip_ownership_assignment":
        return _only(_ASSIGNS, text)
    if rule in _BANS:
        return _only(_MAY_NOT, text)
    if rule == "uncapped_liability":
        excepted = _EXCEPTED.search(text)
        return _only(_AT_FAULT, excepted["what"]) if excepted and not _EITHER.search(excepted["what"]) else None
    if rule not in (*_LICENCES, "non_transferable_license"):
        return None
    licensor = _only(_GRANTS, text) or _OTHER.get(_only(_IS_GRANTED, text) or "")
    return licensor if rule in _LICENCES else _OTHER.get(licensor or "")


def _only(pattern: re.Pattern[str], text: str) -> str | None:
    named = {match["party"].lower() for match in pattern.finditer(text)}
    return named.pop() if len(named) == 1 else None
