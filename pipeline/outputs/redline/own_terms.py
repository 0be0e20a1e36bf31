"""The paper's own words for the information, the agreement and the two sides."""

import re
from collections import Counter
from functools import cached_property

from pipeline.text.clauses import lead_in_text
from schemas.handoffs import Clause

_INFORMATION = re.compile(
    r"\b(?:(?:Confidential|Proprietary|Evaluation|Protected|Restricted) (?:Information|Materials?|Data)"
    r"|CONFIDENTIAL INFORMATION(?= [a-z])|(?<=[a-z] )(?:Information|INFORMATION)|confidential information)\b"
)
_RECIPIENT = re.compile(
    r"(?<=[a-z,] )(?:(?:the )?(?:Receiving (?:Party|party|Company|Entity)|Recipient(?: Party)?|RECIPIENT|Receiver"
    r"|Disclosee|DISCLOSEE)|the (?:receiving [Pp]arty|recipient))\b"
)
_DISCLOSER = re.compile(r"(?<=[a-z,] )(?:the )?(?:Disclosing Party|Disclos[eo]r|DISCLOSER)\b")
_AGREEMENT = re.compile(r"\b[Tt]his ((?:[Ll]etter )?[Aa]greement|AGREEMENT|[A-Z]?NDA|CDA|Undertaking|Deed|letter)\b")
_PURPOSE = re.compile(r"[“\"]((?:Permitted |Business |Authori[sz]ed |Stated )?Purpose|Permitted Use)[”\"]")
_DEFINED = re.compile(r"[“\"]([A-Z][\w-]+(?: [A-Z][\w-]+){0,4})[”\"](?=\)|,? (?:shall )?means?\b)")
# Who a duty is laid on: "Buyer agrees", "the Vendor and its Representatives shall", "you will".
_SUBJECT = re.compile(
    r"\b([Yy]ou|(?:[A-Z][\w&-]+ ){0,2}[A-Z][\w&-]+|part(?:y|ies))"
    r"(?:,? (?:and|nor) (?:its|your)[\w ,]{0,60}?)?(?: \([^)]*\))?,?"
    r" (?:hereby |further |also )?(?:shall|will|must|may not|agrees?|undertakes?|covenants?)\b"
)
_NOT_A_SIDE = re.compile(
    r"(?i)^(?:this|these|such|any|all|no) |\b(?:\w?nda|it|they|we|nothing|this|that"
    r"|information|materials?|data|agreement|representatives?|affiliates?|purpose)$"
)
_OPENER = re.compile(r"^(?:(?:The|THE|That|Neither|Each|Accordingly|Further|If) )+")
# A capitalised "Information" that is used this often is a term, even with no definition in quotes.
_OFTEN = 5
_FOR_YOU = {"fault of you": "fault of yours", "where it lawfully": "where you lawfully", "that it has": "that you have"}
_FOR_YOU |= {"its employees": "your employees", "and is responsible for its": "and are responsible for your"}


class OwnTerms:
    def __init__(self, text: str, clauses: list[Clause]) -> None:
        self.text, self.clauses = text, clauses

    def in_own_terms(self, wording: str) -> str:
        terms = {"confidential information": self.information, "the recipient": self.recipient or "the receiving party"}
        terms["this agreement"] = f"this {self.agreement}"
        if purpose := _PURPOSE.search(self.text):
            terms["the purpose for which it was disclosed"] = f"the {purpose[1]}"

        def own(found: re.Match[str]) -> str:
            term = terms[found[0].lower()]
            opens_sentence = found.start() == 0 or wording[: found.start()].endswith(". ")
            return term[0].upper() + term[1:] if opens_sentence else term

        if "licence" not in self.text:
            wording = wording.replace("licence", "license")
        fitted = re.sub("|".join(terms), own, wording, flags=re.IGNORECASE)
        if re.search(r"[“\"]Party[,.]?[”\"]", self.text):
            fitted = re.sub(r"(?i)\b((?:each|either|neither|other|receiving|disclosing) )party", r"\1Party", fitted)
        if self.recipient == "you":
            fitted = re.sub("|".join(_FOR_YOU), lambda found: _FOR_YOU[found[0]], fitted)
        return re.sub(r"(?<=Materials )((?:also )?do|remain)e?s\b", r"\1", fitted)

    @cached_property
    def information(self) -> str:
        used = _INFORMATION.findall(self.text)
        defined = [term for term in used if not term.islower() and re.search(rf"[“\"‘']{term}", self.text[:20_000])]
        in_use = [term for term in used if " " in term or used.count(term) >= _OFTEN]
        its_own = [term for term in defined_terms(self.text) if term.endswith((" Information", " Material"))]
        return _commonest(defined or (its_own * (set(in_use) <= {"Information"})) or in_use, "confidential information")

    @cached_property
    def recipient(self) -> str:
        """Its role, or else the name on which the duties of confidence are laid. Empty where they are on each party."""
        roles = _RECIPIENT.findall(self.text)
        duties = [clause for clause in self.clauses if clause.chance("non_disclosure", "use_limit") >= 0.5]
        name = main_subject(" ".join(f"{lead_in_text(duty, self.clauses)} {duty.text}" for duty in duties))
        name = main_subject(self.text, fewest=3) if name is None else name
        if name and len(roles) < 2 and self._times_given("by", name) <= self._times_given("to", name):
            return self.with_article(name)
        role = _commonest([role.removeprefix("the ") for role in roles], "")
        return role and self.with_article(role)

    def _times_given(self, way: str, name: str) -> int:
        """How often information is said to go to a side, or to be given by it."""
        return len(re.findall(rf"(?:provided|furnished|supplied) {way} (?:the )?{re.escape(name)}\b", self.text))

    @cached_property
    def discloser(self) -> str:
        role = _commonest(_DISCLOSER.findall(self.text), "")
        return role if role != self.recipient and self.text.count(role) > 2 else ""

    @cached_property
    def agreement(self) -> str:
        return _commonest(_AGREEMENT.findall(self.text), "Agreement")

    def with_article(self, name: str) -> str:
        """As the paper has it: the Company, but Acme."""
        articles = re.findall(rf"(\b[Tt]he )?\b{re.escape(name)}(?![\w”\"])", self.text)
        return f"the {name}" if 2 * sum(map(bool, articles)) > len(articles) else name


def subjects(text: str) -> list[str]:
    """The sides on which the text lays a duty, once for each duty."""
    names = [_OPENER.sub("", name) for name in _SUBJECT.findall(text) if not _NOT_A_SIDE.search(name)]
    return ["you" if name == "You" else name for name in names]


def main_subject(text: str, fewest: int = 1) -> str | None:
    """The one side on which most duties are laid. Empty if there is none, and None if the text has too few subjects."""
    sides = subjects(text)
    side = _commonest(sides, "")
    is_main = 2 * [each.lower() for each in sides].count(side.lower()) > len(sides)
    return None if len(sides) < fewest else side if is_main and not re.search(r"(?i)\bpart(?:y|ies)$", side) else ""


def defined_terms(text: str) -> list[str]:
    return list(dict.fromkeys(_DEFINED.findall(text)))


def _commonest(words: list[str], otherwise: str) -> str:
    return Counter(words).most_common(1)[0][0] if words else otherwise
