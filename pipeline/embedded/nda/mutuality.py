"""The probability that an NDA protects both sides' information."""

from collections.abc import Iterable, Mapping
from math import exp, log

from pipeline.embedded.models.linear import load_linear
from pipeline.terms.direction import is_made_mutual, one_way_clauses
from schemas.handoffs import Clause

_MADE_MUTUAL, _ONE_WAY = 0.99, 0.1
_OPENING, _ENOUGH = 700, 30_000
_SECRECY = ("informat", "disclos", "confiden", "secre")
_BOILERPLATE = (
    *("assign", "amend", "modif", "waive", "notice", "counterparts", "terminat", "partner", "agent", "agenc"),
    *("costs", "expenses", "press", "oblig", "authori"),
)


def mutuality(clauses: list[Clause], names: Mapping[str, int]) -> float:
    """The wording as a whole, weighed with the few clauses that best show who is bound."""
    if is_made_mutual(clauses):
        return _MADE_MUTUAL
    text = without_title_claim(" ".join(clause.text for clause in clauses if not clause.unticked))
    wording = float(load_linear("direction").logits([text])[0, 0])
    both = _strength(_shows_both_sides(clause) for clause in clauses if not clause.is_note)
    # Mutual has to be shown: with no sign either way, these terms come out well below zero.
    log_odds = wording + 2 * both - _strength(clause.chance("one_sided") for clause in clauses) + 0.6
    return min(1 / (1 + exp(-log_odds)), _ONE_WAY if one_way_clauses(clauses, names) else 1)


def without_title_claim(text: str) -> str:
    """The text without "mutual" in its opening, since calling an NDA mutual doesn't make it so."""
    return text[:_OPENING].lower().replace("mutual", "") + text[_OPENING:_ENOUGH]


def _shows_both_sides(clause: Clause) -> float:
    """The chance that the clause binds both. Boilerplate counts for nothing, since one-way NDAs have it too."""
    chance, text = clause.chance("both_sides"), clause.text.lower()
    is_boilerplate = chance and any(word in text for word in _BOILERPLATE) and not any(w in text for w in _SECRECY)
    return 0 if is_boilerplate else chance


def _strength(chances: Iterable[float]) -> float:
    return log(0.02 + sum(sorted(chances, reverse=True)[:4]))
