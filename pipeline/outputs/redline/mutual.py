"""Make a one-way NDA mutual.

Swapping names through a stranger's drafting breaks sentences. One added section makes every term run both ways instead.
"""

import re

from pipeline.outputs.redline.additions import add_section
from pipeline.outputs.redline.fix import NO_ASK, Fix, Point, is_legals_own
from pipeline.outputs.redline.own_terms import defined_terms
from pipeline.outputs.redline.paper import Span
from pipeline.outputs.redline.wording import says
from schemas.handoffs import Party
from schemas.redline import Edit

_ONE_WAY = re.compile(r"(?i)\b(?:one[- ]way|unilateral|one[- ]sided)\b(?= ?\)|[\w\s-]{0,40}(?:agreement|nda)\b)")
# In characters: where a paper gives its own name.
_TITLE = 400
_SIDES = ("Company", "Client", "Customer", "Employer", "Owner", "Provider", "Seller", "Sponsor")
_EITHER_ROLE = r"(?:each|either|any) party (?:may|can) (?:be|act as) (?:both )?(?:an? |the )?\W?(?:disclos|rec[ei])"
_ACTS_FOR_ANOTHER = (
    r"\b(?:(?<!or )on behalf of|(?:retained|engaged|appointed) (?:by|as|to)|acting (?:as|for)"
    r"|as (?:[\w’',]+ ){0,4}(?:advis[eo]r|agent|banker|broker)\b)"
)
_BOTH_WAYS = (
    "Notwithstanding any other provision, this Agreement applies equally to information that either party discloses to "
    "the other."
)
_ROLES = (
    "Each party has all of the obligations of {recipient} for the information it receives, and all of the rights and "
    "remedies of {discloser} for the information it discloses"
)


def fixes(point: Point) -> list[Fix]:
    paper = point.paper
    if says(_EITHER_ROLE, paper.text):
        # The paper says that it runs both ways, and to add that again would look as if we had not read it.
        return [NO_ASK]
    wording = point.fallback if is_legals_own(point.first) else _reciprocity(point)
    titles = [
        Edit(start=found.start(), end=found.end(), text=_in_case_of(found[0], "mutual"))
        for found in _ONE_WAY.finditer(paper.text)
    ]
    made = "As both parties may share information, we have made the agreement mutual."
    if says(r"\bmutual (?:non|confiden|nda)", paper.text[:_TITLE]):
        made = "The draft is called mutual, so we have made clear that its obligations bind both parties."
    section = add_section(paper, "Mutual Obligations", wording)
    asked = f"As both parties may share information, could this agreement be made mutual? We propose: “{wording}”"
    return [Fix(section and titles + section, made, "make it mutual"), Fix([], asked, place=Span(0, 0))]


def _reciprocity(point: Point) -> str:
    paper = point.paper
    roles = _ROLES.format(recipient=paper.recipient or "the receiving party", discloser=_discloser(point))
    roles = roles.replace("of you for", "that this Agreement places on you for")
    definition = "" if paper.information.islower() else f", and “{paper.information}” is to be read accordingly"
    return f"{paper.in_own_terms(f'{_BOTH_WAYS} {roles}')}{definition}."


def _discloser(point: Point) -> str:
    """Its role, or else the commonest name of the one side that is neither the recipient nor an agent."""
    paper = point.paper
    bound = paper.recipient.removeprefix("the ").lower()
    others = [party for party in point.parties if bound not in " ".join([party.name, *party.aliases]).lower()]
    principals = [party for party in others if not _is_an_agent(party, paper.text)]
    sure = principals if len(principals) == 1 else []
    names = [name for party in sure for name in party.aliases or _short_name(party) if not name.islower()]
    taken = {name.lower() for party in point.parties if party not in others for name in party.aliases} | {bound}
    names = names or [term for term in defined_terms(paper.text) if term in _SIDES and term.lower() not in taken]
    if paper.discloser or not bound or not names:
        return paper.discloser or "the disclosing party"
    return paper.with_article(max(names, key=paper.text.count))


def _is_an_agent(party: Party, text: str) -> bool:
    """A banker often signs for the seller, whose information it is."""
    names = "|".join(map(re.escape, [party.name, *party.aliases]))
    return says(rf"\b(?:{names})(?:(?!\. [A-Z])[^;\n]){{0,40}}?{_ACTS_FOR_ANOTHER}", text)


def _short_name(party: Party) -> list[str]:
    return [party.name] * (" " not in party.name)


def _in_case_of(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[0].isupper() else word
