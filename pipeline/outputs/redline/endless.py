"""Put a period in place of the words that make a sentence endless."""

import re

from pipeline.outputs.redline.wording import says
from pipeline.text.durations import find_durations

DISCLOSURE = "the date of disclosure"
_ENDING = r"(?:terminat|expir|conclu|complet|cess|\bend\b)"
_WHATEVER_ENDS = (
    r"at all times,? (?:and )?(?:notwithstanding|regardless of) (?:any |the )?(?:terminat|expir)[^,;]{0,40}? this \w+"
)
_ENDS_ONLY = re.compile(
    r"(?i)obligations\b[^.;]{0,120}\b(?:terminate|expire|end|cease) (only) (?=pursuant|under|as|when|if|upon)"
)
_ENDLESS = re.compile(
    r"(?i)\b(?:indefinitely|in perpetuity|perpetually|for ?ever|permanently"
    r"|for an? (?:indefinite|unlimited) (?:period|term|time|duration)(?: of time)?"
    r"|without (?:any )?(?:limit(?:ation)?(?: (?:of|in|as to) (?:point of )?(?:time|duration))|time limit(?:ation)?)"
    rf"|{_WHATEVER_ENDS}|(?<=effect )at all times(?=\.)"
    r"|(?P<until>(?:(?:for )?(?:so|as) long as|(?:unless and )?until)\b[^;]*?(?=[.;]?$|;|, "
    r"(?:provided|except|and the)\b)))"
)
_THEREAFTER = re.compile(
    r"(?i)\b(?:(?:at (?:any|all) times? )?thereafter|(?<=during (?:and) )after|(?<=during or )after)\b"
)
AT_ANY_TIME = re.compile(
    r"(?i), at (?:any time|all times),| at (?:any time|all times)\b(?! (?:during|prior|before|upon|or|and)\b)"
    r"| (?:permanently|perpetually|for ?ever|indefinitely) and(?= \w+ly )"
)
_SURVIVES = re.compile(
    r"(?i)\b(?:surviv\w+|(?:continue|remain)s?\b)[^;]*?(?=[.;,]?$|;|, (?:provided|except|regardless"
    r"|and|including)\b| and (?:shall|will)\b)"
)
_NEVER_ENDS = re.compile(r"(?i)(?:not|never) (?:terminate|expire),? (?:but|and) (?:shall |will )?")
_IS_PERPETUAL = re.compile(
    r"(?i)\b(?:not be limited in time|(be|is|are) (?:perpetual|indefinite|unlimited in (?:time|duration)"
    r"|of (?:an? )?(?:unlimited|indefinite|perpetual) (?:duration|term)))\b"
)
STILL_ENDLESS = r"perpetu|indefinite|permanently|for ?ever\b|no (?:time limit|expir|end)|not (?:terminate|expire)"
_OR_UNTIL = re.compile(
    r"(?i)^,? (?:or|and) (?:until|beyond|(?:shall|will) not (?:terminate|expire)|for (?:so|as) long)\b"
    r"[^;]*?(?=[.;]?$|;|, provided)"
)
# What may follow "for three years". In "keep it permanently and strictly confidential" a period has no place.
_PERIOD_FITS = re.compile(
    r"(?i)[,.;)]|$| (?:after|following|from|thereafter|beyond|notwithstanding|regardless|irrespective|unless|except"
    r"|even|with respect|as to|and (?:shall|will|may|not)|it (?:will|shall))\b"
)
_OF_THE_AGREEMENT = r"^(?:the term of )?this \w+"
# What may rightly be protected for longer.
_CARVED_OUT = r"(?:trade secret|personal|archiv|retain|back-?up)[^;]{0,160}$"


def lasts_for_ever(text: str) -> bool:
    if _ENDS_ONLY.search(text) or (
        says(_WHATEVER_ENDS, text) and says(r"in (?:strict )?confidence|not disclose", text)
    ):
        return not find_durations(text)
    duty = re.search(
        r"(?i)(?:obligation|dut(?:y|ies))[^;]{0,250}?\b(?:continue|survive|remain)|remain subject to", text
    )
    found = duty and says("confiden|disclos", text) and _endless_words(text)
    return bool(duty and found and 0 <= found.start() - duty.end() < 120)


def with_an_end(text: str, period: str, after_the_end: bool, start: str = DISCLOSURE) -> str | None:
    """The period runs from `start`, unless it may follow the agreement's end and the sentence speaks of that."""
    text = _NEVER_ENDS.sub("", text)
    from_start = f"for {period} from {start}"
    if found := _ENDS_ONLY.search(text):
        text = f"{text[: found.start(1)]}{period} from {start} or, if earlier,{text[found.end(1) :]}"
    elif found := _endless_words(text):
        before, after = text[: found.start()], _OR_UNTIL.sub("", text[found.end() :])
        if not _PERIOD_FITS.match(after) or says(r"\b(?:shall|will|must|to|be|and|not) $", before):
            return None
        if says(_OF_THE_AGREEMENT, before) and not says("obligation|dut|surviv|information", before):
            from_start = f"for {period} from its date"
        has_a_start = says(r"^ (?:after|following|from|thereafter|beyond)\b", after) or (
            after_the_end and says(rf"(?:surviv|after|notwithstanding)[^.;]{{0,60}}{_ENDING}[^.;]{{0,120}}$", before)
        )
        if find_durations(before) and (either := re.search(r",? or,? (?:if (?:later|longer), )?$", before)):
            # In "five years or until it is public, whichever is later" the period alone will do.
            text = before[: either.start()] + after
        else:
            text = before + (f"for {period}" if has_a_start else from_start) + after
    elif found := _IS_PERPETUAL.search(text):
        text = text.replace(found[0], f"{'continues' if found[1] == 'is' else 'continue'} {from_start}", 1)
    elif after_the_end and (found := _THEREAFTER.search(text)) and says(r"during", text) and not find_durations(text):
        text = f"{text[: found.start()]}for {period} {found[0].split()[-1]}{text[found.end() :]}"
    elif at := _end_of_survival(text):
        is_plainly_after = says("surviv|after|following|beyond", text[:at][-120:])
        from_the_end = f"for a period of {period}{' thereafter' * (not is_plainly_after)}"
        text = f"{text[:at]} {from_the_end if after_the_end and says(_ENDING, text) else from_start}{text[at:]}"
    else:
        return None
    return None if says(STILL_ENDLESS, re.split(r"(?i)trade secret", text)[0]) else text


def _endless_words(text: str) -> re.Match[str] | None:
    for found in _ENDLESS.finditer(text):
        is_secrecy = says(r"public|confiden|proprietary|secret|releas|falls|exception|exclusion|applicable", found[0])
        if not says(_CARVED_OUT, text[: found.start()]) and (is_secrecy or not found["until"]):
            return found
    return None


def _end_of_survival(text: str) -> int | None:
    """Where the words "for three years" go in a sentence that says only that the duty survives."""
    open_ended = [found for found in _SURVIVES.finditer(text) if not (find_durations(found[0]) or "until" in found[0])]
    # "Survives for the Confidentiality Period" has its period elsewhere, and a second would contradict it.
    if not open_ended or re.search(r"\bfor the (?:[A-Z]\w+ (?:Period|Term)|Term of [A-Z])", text):
        return None
    if not says(rf"surviv|{_ENDING}", text):
        return None
    found = next((found for found in open_ended if says("surviv", found[0])), open_ended[-1])
    scope = re.search(r" (?:with respect to|as to|in respect of) ", found[0])
    return found.start() + scope.start() if scope else found.end()
