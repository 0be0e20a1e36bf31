"""The certificate and the consent page that an e-signature service adds after an agreement.

Such a page is a good place to hide a term. So each sentence is tested alone, and is the service's only if every word
in it is one that such pages use, a time, an address or a name.
"""

import re
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import yaml

from pipeline.text.clauses import split_clauses
from pipeline.text.durations import find_durations
from pipeline.text.names import LEGAL_FORMS

_CONSENT = (
    r"electronic records? (?:and|&) signatures? (?:disclosure|consent)|consumer (?:disclosure|consent)"
    r"|consent to (?:use |do business )?(?:electronic|e-?sign)\w*|e-?sign\w* (?:disclosure|consent)"
    r"|electronic signatures? (?:disclosure|consent)"
)
_HEADING = re.compile(
    rf"(?i)\b(?:{_CONSENT}|certificate of (?:completion|signature|signing|authenticity)|audit (?:report|trail|log)"
    r"|(?:signature|signing|completion|e-?sign\w*) certificate|(?:document|signature|signing) (?:history|log))\b"
)
_CONSENT_HEADING = re.compile(rf"(?i)\b(?:{_CONSENT})\b")
_TIME = re.compile(r"\b\d{1,2}:\d\d\b")
_MONTHS = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
_EMAIL = r"[\w.+-]{1,64}@[\w.-]{1,200}\w"
_DATA = re.compile(
    rf"{_EMAIL}|(?:https?://|www\.)\S+|(?i:\b(?:{_MONTHS}|(?:nov|dec)(?:ember)?|(?:mon|tues|wednes|thurs|fri)day)\b)"
    r"|\bMay(?= \d)|(?<=\d )May\b|\b(?:UTC|GMT|[A-Z]{1,2}[SDE]T)\b|\b(?:America|Europe|Asia|Australia|Etc)/\w+"
    r"|(?<=[\w)])\.(?:pdf|docx?)\b|\$0(?:\.00)?(?![\d.,]*[1-9])|\b(?=[A-Za-z]{0,64}\d)[A-Za-z\d]+\b"
    # A state before its ZIP code, and an id with no digit in it.
    r"|\b[A-Z]{2}(?= \d{5}\b)"
    r"|\b[A-Z]{5}(?:-[A-Z\d]{5}){3}\b|\b(?=\w*[a-z][A-Z]{2})\w{20,}"
)
# Stems of contract words. They never occur in a name, a job title or an address.
OPERATIVE = re.compile(
    r"(?i)\b(?:laws?|govern\w*|courts?(?!\W+(?:\d|suite))|jurisdiction|venue|terms?|sections?|clauses?|rights?|own(?:s|ed|ership)?"
    r"|pa(?:y|ys|id|yable)|owes?|keeps?|grants?|gets?|void\w*|null|cancel\w*|draft|sample|protest|duress|prejudice|forever"
    r"|(?:non-?)?binding|binds?|bound|conditional\w*|reserv\w+|revo[ck]\w+|rescind\w*|expir\w+|terminat\w+|surviv\w+|struck"
    r"|royalt\w+|penalt\w+|damages|patents?|inventions?|feedback|residuals?|standstill|jury|perpetu\w+|indefinite\w*"
    r"|unlimited|waive\w*|amend\w*|delet\w+|supersede\w*|overrid\w+|arbitra\w+|secrets?|publish\w*|sells?|hir(?:e|es|ing))\b"
    r"|compet|exclusiv|solicit|indemni|licen[cs]|liab(?:le|ilit)|\bassign|confidential|[$€£%]"
)
_SMALL_WORDS = re.compile(r"(?i)all|any|no|not|never|only|each|every|may|will|can|shall|must|are|its|their|our|your")
# The subjects of an e-signature consent page. A sentence that mentions none is not part of one.
_DELIVERY = re.compile(
    r"(?i)electronic|paper|consent|e-?mail|docusign|e-?sign|\bnotices\b|download|\bprint|\bpdf\b|\bersd\b|hardware|browser"
    r"|system requirements|this process|changing your mind|how to contact|bill you for any fees|contact us"
)
# On a consent page, information is the page itself or how to reach someone. It is never what the NDA protects.
_OTHER_INFORMATION = re.compile(
    r"(?i)(?<!this )(?<!contact )\binformation\b(?! below| from (?:us|you))"
    r"|\b(?:send|give|provide|keep|save|print|make|deliver|take)s? (?:\w+ )?(?:this |other )information"
    r"|\b(?:we|company) (?:may|can|will) (?!be required|have to|contact|complete|need|bill|provide|send|deliver)"
)
_FILE_NAME = re.compile(r"[^:\n]{0,80}(?:NDA|(?i:agreement))[^:\n.]{0,60}(?:\.pdf)?\n")
_SIGNER = re.compile(r"(?:Name:|/s/)[ _]*([A-Z][a-z]+ [A-Z][a-z]+)\b")
_HEADINGS_AND_TERMS = re.compile(r"(?m)[“\"][A-Z][\w ]{1,40}[”\"]|^[\d.]+ [A-Z][\w ]{1,40}")
_COMPANY = re.compile(rf"(?:\b[A-Z][\w&-]{{0,30}},? ){{1,5}}(?i:{'|'.join(LEGAL_FORMS)})\b")
_ADDRESS = re.compile(r"\d|@")
_LONGEST_NAME = 5


class _Words(NamedTuple):
    certificate: frozenset[str]
    consent: frozenset[str]
    phrases: re.Pattern[str]


@cache
def _words() -> _Words:
    listed = yaml.safe_load(Path(__file__).with_name("signing_words.yml").read_text(encoding="utf-8"))
    certificate = frozenset(f"{listed['certificate']} {listed['titles']}".split()) | LEGAL_FORMS
    phrases = re.compile(rf"(?i)\b(?:{'|'.join(listed['phrases'])})\b")
    return _Words(certificate, certificate | set(listed["consent"].split()), phrases)


def signing_pages_start(text: str) -> int | None:
    """The offset of the first such page's heading. A time of day tells it from a section on audit trails."""
    for heading in _HEADING.finditer(text, min(len(text) // 10, 500)):
        start = text.rfind("\n", 0, heading.start()) + 1
        before, following = text[start : heading.start()], text[heading.end() : heading.end() + 1200]
        is_heading = len(before) < 120 and not re.search(r"^\d+\. |\b[a-z]{3,}(?<!and)(?<!pdf) $", before)
        is_page = _TIME.search(following) or (_CONSENT_HEADING.match(heading[0]) and "paper" in following.lower())
        if is_heading and is_page:
            return _with_file_name(text, start)
    return None


def _with_file_name(text: str, start: int) -> int:
    """Acrobat Sign prints the agreement's name above its heading."""
    above = text.rfind("\n", 0, max(start - 1, 0)) + 1
    return above if _FILE_NAME.fullmatch(text, above, start) else start


def service_wording(text: str) -> list[tuple[int, int]]:
    """The spans of the sentences that the e-signature service wrote, which are not terms of the NDA."""
    start = signing_pages_start(text)
    if start is None:
        return []
    agreement, pages = text[:start], text[start:]
    ordinary = ordinary_words(agreement)
    names = _lowered(_COMPANY.findall(agreement)) | (_lowered(re.findall(_EMAIL, pages)) - ordinary)
    names |= {"nda", "mnda", "mutual"}
    for signer in {name for name in _SIGNER.findall(agreement) if not OPERATIVE.search(name)}:
        # A signer may be called Will, or May.
        pages = pages.replace(signer, "NDA".ljust(len(signer), "0"))
    consent = _CONSENT_HEADING.search(pages)
    return [
        (start + clause.start, start + clause.end)
        for clause in split_clauses(pages)
        if _is_certificate_line(clause.text, names, ordinary)
        or (consent and clause.end > consent.start() and _is_consent_sentence(clause.text, names, ordinary))
    ]


def ordinary_words(text: str) -> set[str]:
    """The words that a text uses in lower case, in a heading or as a defined term. None of them is a person's name."""
    return set(re.findall(r"(?<![\w@.])[a-z]+\b(?![@.]\w)", text)) | _lowered(_HEADINGS_AND_TERMS.findall(text))


def _lowered(phrases: list[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(phrases).lower()))


def _is_certificate_line(line: str, names: set[str], ordinary: set[str]) -> bool:
    others = _other_words(line, _words().certificate)
    return not find_durations(line) and _are_names(others, line, names, ordinary)


def _is_consent_sentence(sentence: str, names: set[str], ordinary: set[str]) -> bool:
    if not _DELIVERY.search(sentence) or _OTHER_INFORMATION.search(sentence):
        return False
    if any(period.months > 6 for period in find_durations(sentence)):
        return False
    return _are_names(_other_words(sentence, _words().consent), sentence, names, ordinary)


def _other_words(text: str, known: frozenset[str]) -> list[list[str]]:
    """Each run of words that are not in the e-signature service's vocabulary."""
    runs: list[list[str]] = [[]]
    for word in re.findall(r"[^\W\d_]{2,}|[$€£%|]", _DATA.sub("|", _words().phrases.sub("|", text))):
        if word == "|" or word.lower() in known:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def _are_names(runs: list[list[str]], line: str, names: set[str], ordinary: set[str]) -> bool:
    """Whether the runs are names. One found in neither the NDA nor an email address must be in a field, or alone."""
    if any(OPERATIVE.search(word) and word.lower() not in names for run in runs for word in run):
        return False
    strangers = [[word for word in run if word.lower() not in names] for run in runs]
    if any(each.islower() or each.lower() in ordinary or _SMALL_WORDS.fullmatch(each) for each in chain(*strangers)):
        return False
    in_entry = ":" in line or _ADDRESS.search(line) or " by " in line or len(line.split()) <= 3
    return all(len(run) <= (_LONGEST_NAME if in_entry else 0) for run in strangers)


def signers_on_certificate(text: str) -> int:
    """How many signatures the certificate records. One may be worded several ways, so the largest count is used."""
    start = signing_pages_start(text)
    pages = "" if start is None else text[start:]
    events = (r"signed by(?! all)", r"\bsigned(?: on| at)?:? ?(?:\d|[a-z]{3,9}\.? \d)", r"signed the document")
    counted = [len(re.findall(event, pages, re.IGNORECASE)) for event in events]
    return max(*counted, *map(int, re.findall(r"\bSign(?:atures|ers): (\d)\b", pages) if "ompleted" in pages else []))
