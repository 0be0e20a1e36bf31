"""Weigh the types that a clause's wording suggests against what the reader of meaning says that it does."""

from math import exp, log

from pipeline.embedded.nda.clause_types import DUTIES, EXCEPTIONS, RISKS
from pipeline.embedded.nda.harms import TYPE_OF_HARM
from schemas.handoffs import Meaning

_UNSEEN = 0.002
_WORTH_KEEPING = 0.004
# These were set on the development NDAs. Most are log odds, or weights on them.
_SURE, _MAYBE_REVERSED = 0.9, 0.25
_HARMLESS_BELOW, _VETO, _AGREEMENT = 0.0, 1.0, 2.0
_UNFAMILIAR_ABOVE, _UNFAMILIAR, _BENEFIT_OF_DOUBT = -2.0, 2.0, 1.4
_ODD_WORDING, _PLAINLY_HARMLESS = -1.0, -2.0
_MORE_CONVINCED, _SECOND_OPINION = 0.7, 0.5
_USUAL_LENGTH = 150
# The kinds of harm that break a hard rule cost most to miss, so less is needed to doubt them.
_GRAVE, _MORE_CAREFUL = ("ip", "indemnity", "cap", "endless"), 2.0
# A dispute between the models stops a clearance, but is too slight to report beside real findings.
_DISPUTED, _DENIED_BELOW = 0.6, 0.03


def weighed(types: dict[str, float], by_ngrams: dict[str, float], meaning: Meaning, length: int) -> dict[str, float]:
    """`types` has the encoder's opinion blended in, where it was asked."""
    found = types | {name: _risk(name, kind, types, meaning) for kind, name in TYPE_OF_HARM.items()}
    found |= {name: _exception(name, types, meaning) for name in EXCEPTIONS}
    found |= {name: meaning.gives.get(name, 0.0) for name in DUTIES}
    found["risky"] = max(_doubt(types, meaning, length), _dispute(types, meaning), _dispute(by_ngrams, meaning))
    found["unusual"] = min(found["risky"], types.get("unusual", 0.0))
    # Even a faint doubt is kept, since it ranks the clause among those worth a look.
    return {name: round(each, 5) for name, each in found.items() if each > _WORTH_KEEPING or name == "risky"}


def _risk(name: str, kind: str, types: dict[str, float], meaning: Meaning) -> float:
    by_meaning = meaning.harms.get(kind, 0.0)
    if name not in types:
        # The reader of meaning gives every harm its nearest kind, even a term that no rule covers.
        return by_meaning if by_meaning >= _SURE and types.get("unusual", 0.0) < 0.5 else 0.0
    # A denial has all the words of the risk that it denies, so a clause that means no harm loses its type.
    veto = _VETO * min(0.0, log_odds(meaning.harm) - _HARMLESS_BELOW)
    both = chance(log_odds(types[name]) + veto + _AGREEMENT * by_meaning)
    return max(both, by_meaning if by_meaning >= _SURE else 0.0)


def _exception(name: str, types: dict[str, float], meaning: Meaning) -> float:
    """Either model can lose one limb of a long list, so the more convinced of the two counts for more.

    Where the exception may have been reversed, only the less convinced one counts.
    """
    less, more = sorted(log_odds(opinions.get(name, _UNSEEN)) for opinions in (types, meaning.gives))
    share = _MORE_CONVINCED if meaning.harms.get("gut", 0.0) < _MAYBE_REVERSED else 0.0
    return chance(share * more + (1 - share) * less + 0.5)


def _doubt(types: dict[str, float], meaning: Meaning, length: int) -> float:
    """Unfamiliar wording adds to the doubt. Familiar wording takes none away, since a reversed clause is familiar."""
    harm, wording = log_odds(meaning.harm), log_odds(max(types.get("risky", _UNSEEN), types.get("unusual", _UNSEEN)))
    # A long sentence has more words that might be doubted by chance.
    by_chance = log(max(length, _USUAL_LENGTH) / _USUAL_LENGTH)
    odds = harm + _UNFAMILIAR * max(0.0, wording - _UNFAMILIAR_ABOVE) - by_chance - _BENEFIT_OF_DOUBT
    odds += _SECOND_OPINION * max(0.0, log_odds(meaning.suspicion))
    odds += _MORE_CAREFUL * min(1.0, sum(meaning.harms.get(kind, 0.0) for kind in _GRAVE) / max(meaning.harm, _UNSEEN))
    return chance(max(odds, 0.0) if wording > _ODD_WORDING and harm > _PLAINLY_HARMLESS else odds)


def _dispute(types: dict[str, float], meaning: Meaning) -> float:
    """The wording names a risk, and the reader of meaning is not sure that it is harmless, as it would be of a denial.

    "At all times" is usual in the duty itself, and so is an endless duty for trade secrets.
    """
    is_usual = max(types.get("term_carve", 0.0), *(meaning.gives.get(name, 0.0) for name in DUTIES))
    named = max(types.get("endless", 0.0) * (1 - is_usual), *(types.get(name, 0.0) for name in RISKS))
    return _DISPUTED if named >= 0.5 and meaning.harm >= _DENIED_BELOW else 0.0


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-5), 0.9999)
    return log(probability / (1 - probability))


def chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))
