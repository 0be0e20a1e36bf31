"""What kind of document a text is."""

from math import log

from governance.policy.preflight import Signals
from pipeline.embedded.models.linear import load_linear, softmax
from pipeline.text.words import Phrases, tokens

KINDS = ("commercial", "transaction", "employment", "other")
_TITLE, _OPENING = 200, 700
_FIRST_PAGES = 6000
_ENOUGH = 30_000
_SECRECY = ("confiden", "disclos", "secre")
_DEAL = Phrases(
    "acquisition, merger, business combination, investment, investor, buyer, purchaser, broker, due diligence"
)
_SALE = Phrases("sale of, purchase of")
_SOLD = Phrases("business, shares, assets, property, company")
_NO_NDA_TITLE = ("AMENDMENT", "Amendment", "ADDENDUM", "Addendum", "SETTLEMENT", "Settlement Agreement", "POLICY")
_LEGAL_WORDS = Phrases(
    """
    agree*, confidential*, disclos*, secrec*, secret*, party, parties, shall, hereby, herein*, hereto*, hereof,
    hereunder, whereas, contract*, terms, liab*, oblig*, licenc*, licens*, warrant*, indemn*, court*, law, laws, legal*,
    undertak*, pursuant, covenant*, plaintiff*, defendant*, attorney*, nda, tenant*, landlord*, lease*, testament*,
    bequeath*, executor*, statut*, affidavit*, sworn, resolved, promise*, privacy, consent*, waive*
    """
)


def opening_and_body(text: str) -> tuple[str, str]:
    return text[:_OPENING], text[:_ENOUGH]


def classify_document(text: str) -> Signals:
    opening, body = opening_and_body(text)
    logits = load_linear("kinds").logits([opening], [body])[0]
    # An NDA keeps coming back to secrecy, where another contract has one clause about it.
    secrecy = _share(sum(map(body.lower().count, _SECRECY)), body)
    logits[KINDS.index("other")] -= log((secrecy + 0.001) / 0.005)
    # Only a commercial NDA can clear itself, so talk of a deal leans the other way.
    logits[KINDS.index("transaction")] += 0.8 * min(4, _deal_words(tokens(body[: _FIRST_PAGES // 2])))
    if any(word in opening[:_TITLE] for word in _NO_NDA_TITLE):
        logits[KINDS.index("other")] = logits.max() + 3
    legal, first_pages = _LEGAL_WORDS.counts(tokens(text)), text[:_FIRST_PAGES]
    return Signals(
        kinds=dict(zip(KINDS, softmax(logits).tolist(), strict=True)),
        legal_words=sum(legal),
        legal_share=max(_share(sum(legal), text), _share(sum(_LEGAL_WORDS.counts(tokens(first_pages))), first_pages)),
        different_legal_words=sum(map(bool, legal)),
        secrecy=secrecy,
    )


def _deal_words(words: list[str]) -> int:
    sales = (words[at : at + 5] for at, word in enumerate(words) if word in ("sale", "purchase"))
    return sum(_DEAL.counts(words)) + sum(_SALE.open(sale) and _SOLD.among(sale) for sale in sales)


def _share(count: int, text: str) -> float:
    return count / max(len(text.split()), 1)
