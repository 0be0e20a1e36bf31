"""What a sentence's own words settle, whatever a model makes of it. The parties are named Provider and Customer."""

import re

# The patterns look far ahead, so a run of text with no full stop is cut short for them.
_LONGEST = 1200
_DATA = r"data|content|information|files?\b|inputs?\b|prompts?\b|materials|submi|upload|\bpost|record|messages|photos"
_MONEY = r"\bfees?\b|pric|\brates?\b|charge|cost|\brent|royalt|uplift"
# A sentence is on a topic only if it matches each of the topic's patterns.
_NEEDS = {
    "training": (r"train|fine-?tun|machine.learning|(?:improv|develop|enhanc|build).*(?:models?|\bai)\b",
                 r"customer|\busers?\b|usage|inputs?\b|prompts?\b"),
    "data_use": (_DATA, r"\bus(?:e|es|ed|ing)\b|process|licen[cs]e|right|permi|access|sell|shar|analy|train|collect"),
    "wide_data_use": (_DATA,),
    "price": (rf"{_MONEY}|\d|\bfree\b|\bpay",),
    "uplift": (rf"{_MONEY}|%", r"chang|increas|rais|ris(?:e|es)\b|adjust|modif|revis|updat|\bup\b|uplift|current|"
                               r"introduc|escalat|index|review|vary"),
    "payment": (r"due\b|\bnet\b|days|advance|arrears|month|annual|year|quarter|week|recurring|up.?front|invoice|"
                r"period|cycle|time of|purchase|upon|before|deposit|immediately",),
    "cap": (r"exceed|(?<!not )limited|\bcap|more than|up to|excess|greater|lesser|maximum (?!extent)|limit of|\d",),
    "suspension": (r"suspen|disabl|lock|restrict|limit|throttl|fr[eo]e?z|deactivat|revok|paus|deny",),
    "cap_exception": (r"except|exclu[ds]|other than|\bappl(?:y|ies|icable)|nothing|unless|provided|subject to|"
                      r"notwithstanding|\bsave\b|unlimited|uncapped|without limit\b|no (?:cap|limit)|negligen|wil+ful|"
                      r"fraud|indemni|not (?:be )?(?:limit|cap)|unaffected",),
    "privacy": (rf"{_DATA}|govern|describ|explain",),
    "changes": (r"terms|agreement|contract|polic|conditions|\btos\b|t&c|continu|version|eula",),
}  # fmt: skip
_PATTERNS = {topic: [re.compile(cue, re.IGNORECASE | re.DOTALL) for cue in cues] for topic, cues in _NEEDS.items()}
# What the customer must not do, or answers for, gives nobody one of these rights.
_RIGHTS = ("training", "data_use", "wide_data_use", "termination", "at_will", "suspension", "changes", "uplift")
_CUSTOMERS_DUTY = re.compile(
    r"\W*(?:customer|user)s? (?:agrees? not|(?:shall|will|must|may) not|(?:shall|must) only|"
    r"(?:is|are) (?:solely )?responsible|represents?)\b",
    re.IGNORECASE,
)
_A_CAUSE = re.compile(
    r"violat|breach|abus|fraud|misuse|non-?payment|\bfail|infring|insolven|bankrupt|\b(?:for|if(?: \w+){0,2}):",
    re.IGNORECASE,
)
_NO_CAUSE = re.compile(
    r"(?:any|no|other|without) (?:other )?(?:reason|cause)|convenience|(?:sole|absolute) discretion|"
    r"without limitation|not limited to",
    re.IGNORECASE,
)
_HAS_THE_RIGHT = re.compile(
    r"(?<!or )(?<!and )\b(provider|customer|user)s? (?:also )?(?:may|can|reserves? the right|ha(?:s|ve) the right|"
    r"(?:is|are) free)\b(?! not)[^.;]{0,60}?\b(?:terminate|cancel|close|delete|end|stop|suspend|pause)\b",
    re.IGNORECASE,
)
_MAY_NOT_END = re.compile(r"\b(?:cannot|can['’]t|(?:may|will|shall) not) (?:be )?(?:cancel|terminat)", re.IGNORECASE)
_NOTHING_RUNNING = re.compile(r"\bno (?:\w+ ){0,2}(?:order|subscription|statement)", re.IGNORECASE)
_SECONDARY = re.compile(
    r"free of charge|no.charge|\b(?:trial|beta|evaluation|preview)s?\b"
    r"|^\W*(?:\w+ ){0,2}continu(?:ed|ing)\b|[\"”] means",
    re.IGNORECASE,
)
_ONLY_FOR_THE_SERVICE = re.compile(r"\b(?:solely|only) (?:to|for|as)\b", re.IGNORECASE)
_BEYOND_THE_SERVICE = re.compile(r"train|market|advertis|promot|\bsell|perpetu|irrevocabl|any purpose", re.IGNORECASE)
_MUTUAL = re.compile(r"\b(?:n?either|each|both)\b(?: of the)? (?:part|provider|customer)", re.IGNORECASE)
_A_LIMIT = re.compile(r"liab|damages|\bcaps?\b|limitations?\b|exclusions?\b|\blimits? (?:in|set|above)", re.IGNORECASE)
_SOMETHING_ELSE_LIFTED = re.compile(
    r"(?:indemni\w+|defen[sc]e|warranty|obligations?)(?: \w+){0,5} (?:will|shall|do|does) (?:not )?apply"
    r"|no (?:\w+ ){0,2}(?:obligation|liability)[^.]{0,80}(?:infring|to the extent)",
    re.IGNORECASE,
)
_NOT_REFUNDED = re.compile(
    r"\b(?:no|not|non|never|nor|neither|without|cannot|final|forfeit\w*|los[et]|only|waive\w*)\b|n['’]t|"
    r"non-?(?:refund|cancel)|irrevocabl|remain",
    re.IGNORECASE,
)
_AFTER_A_CAUSE = re.compile(r"\W*(?:in the alternative|alternatively|in (?:such|that) (?:case|event))", re.IGNORECASE)
_BY_BOTH = re.compile(
    r"\b(?:signed|agreed(?: to)?|executed)(?: in writing)? by (?:both|each|the parties)", re.IGNORECASE
)
_BY_LAW = re.compile(r"\blaws?\b|lawful|legally|statut|death|personal injury", re.IGNORECASE)
_BARGAINED = re.compile(r"indemn|confiden|infring|\bfees\b|payment|breach|obligations|section \d", re.IGNORECASE)


def could_be(topic: str, text: str) -> bool:
    text = text[:_LONGEST]
    if topic in ("termination", "at_will") and _MAY_NOT_END.search(text) and not _HAS_THE_RIGHT.search(text):
        return False
    if topic in ("suspension", "discontinue") and who_may_act(text) == "customer":
        return False
    if topic == "no_refund" and not _NOT_REFUNDED.search(text):
        return False
    if (topic in _RIGHTS and _CUSTOMERS_DUTY.match(text)) or (topic == "at_will" and needs_a_cause(text)):
        return False
    return all(pattern.search(text) for pattern in _PATTERNS.get(topic, ()))


def needs_a_cause(text: str) -> bool:
    """A right to terminate "at any time for a violation" is no right to terminate at will."""
    return bool(_A_CAUSE.search(text) or _AFTER_A_CAUSE.match(text)) and not _NO_CAUSE.search(text)


def cuts_nothing_short(text: str) -> bool:
    """Whether a right to terminate needs a cause, or arises only once every order has run out."""
    return needs_a_cause(text) or bool(_NOTHING_RUNNING.search(text))


def is_secondary(text: str) -> bool:
    """A definition, a term for free use, or the acceptance of a change is quoted after the main sentence."""
    return bool(_SECONDARY.search(text))


def needs_both_parties(text: str) -> bool:
    return bool(_BY_BOTH.search(text))


def only_for_the_service(text: str) -> bool:
    return bool(_ONLY_FOR_THE_SERVICE.search(text)) and not _BEYOND_THE_SERVICE.search(text)


def who_may_act(text: str) -> str | None:
    """The one party that the sentence lets end something."""
    named = {match[1].lower().replace("user", "customer") for match in _HAS_THE_RIGHT.finditer(text)}
    return named.pop() if len(named) == 1 and not _MUTUAL.search(text) else None


def lifts_no_limit(text: str) -> bool:
    """Whether an exception is to something other than a limit on liability, such as an indemnity or a warranty."""
    lifted = _SOMETHING_ELSE_LIFTED.search(text)
    return not _A_LIMIT.search(text) or bool(lifted and not _A_LIMIT.search(text[: lifted.start()]))


def only_restates_the_law(text: str) -> bool:
    """Whether an exception to a cap keeps only the liability that no contract can limit."""
    return bool(_BY_LAW.search(text)) and not _BARGAINED.search(text)
