"""Who provides and who buys. Online terms name no customer, and call the provider "we" or by its brand."""

import re
from collections import Counter

from pipeline.embedded.contract.introductions import (
    brand_name,
    customer_terms,
    is_open_to_anyone,
    operator_is_blank,
    operator_name,
)
from pipeline.embedded.contract.regions import depends_on_residence
from pipeline.text.cues import joined, places_of
from pipeline.text.names import LEGAL_FORMS, core_words, has_legal_form, name_spans, name_words, tidy_name
from pipeline.text.words import token_spans, tokens, tokens_before, word_set
from schemas.handoffs import Clause, Party

_PROVIDERS = word_set("provider vendor supplier licensor contractor consultant seller processor developer agency we")
_CUSTOMERS = word_set("customer client subscriber licensee buyer purchaser controller merchant user users you")
_PRONOUNS = {"we": ["we", "us", "our"], "you": ["you", "your"]}
_PAPERS = word_set("terms service conditions policy agreement addendum form order use notice act licence license")
_ACTS = word_set("may will shall must agree agrees reserve reserves grant grants acknowledge acknowledges warrants")
_NOT_A_BRAND = _PAPERS | word_set(
    """
    party parties neither either each it they this that these which who and or but nothing nor i services software
    information data content fees fee product products site website account accounts user users notices term section
    recipient discloser changes payment payments subscription subscriptions plan plans features output materials
    """
)
_AFTER_A_LABEL = frozenset([":", "|", "\n", "name"])
_ANYONE = word_set("you your customers users subscribers")
_ANY_CUSTOMER = Party(name="Customer", is_named=False)
_LEADING_WORDS = re.compile(r"^(?:[a-z]+ )*(?:of|by|to|and|with|from|between) (?=[A-Z]\S* \S)")
_OFTEN = 3
_ENDS, _MIDDLE = 800, 4000


def contract_parties(clauses: list[Clause], found: list[Party]) -> list[Party]:
    """Where the roles can be told, the provider comes first and the customer second."""
    text = joined(clauses)
    named = [_with_label(party, text) for party in found if _is_a_company_or_person(party.name)]
    actors = _actors(text)
    if is_open := is_open_to_anyone(text) and not _names_its_customer(named):
        named = _publisher(named, actors)
    # Standard terms may call whoever accepts them "Company" or "Developer", which elsewhere are the provider's words.
    ours = customer_terms(text) if len(named) < 2 else []
    named = [_without(party, ours) for party in named] if len(named) == 1 else named
    # Online terms speak of "us" and "your data" far more often than they say "we will" or "you must".
    words = Counter(tokens(text))
    actors |= Counter(
        {name: count for name, forms in _PRONOUNS.items() if (count := sum(map(words.__getitem__, forms))) >= _OFTEN}
    )
    provider, customer = _in_role(named, _PROVIDERS), _in_role(named, _CUSTOMERS)
    if len(named) == 2 and bool(provider) != bool(customer) and not _only_one_acts(named, customer, actors):
        other = next(party for party in named if party not in (provider, customer))
        provider, customer = provider or other, customer or other
    if not customer and not (len(named) > 1 and all(_acts(party, actors) for party in named[:2])):
        is_addressed = len(named) < 2 and (is_open or ours or sum(words[word] for word in _ANYONE) > 1)
        customer = _unnamed(_CUSTOMERS, actors, "Customer") or (_ANY_CUSTOMER if is_addressed else None)
        customer = customer and customer.model_copy(update={"aliases": ours})
        actors = Counter({word: count for word, count in actors.items() if word not in map(str.lower, ours)})
    if customer and not provider:
        others = [party for party in named if party is not customer]
        provider = _by_brand(text, others, actors)
        # Standard terms that say "Provider" are titled after their publisher, who is no party.
        if not customer.is_named and actors["provider"] < _OFTEN:
            provider = _as_introduced(text, provider)
        provider = provider or _unnamed(_PROVIDERS | {"company"}, actors, "Provider")
        provider = provider or (None if customer.is_named else Party(name="Provider", is_named=False))
    if not provider or not customer or provider is customer:
        return named
    provider = provider if customer.is_named else _as_it_contracts(provider, clauses, text)
    # Online terms mention other companies in passing: payment processors, app stores, affiliates.
    others = [party for party in named if party not in (provider, customer) and customer.is_named]
    taken = {alias.lower() for party in (provider, customer, *others) for alias in party.aliases}
    # Where the provider acts under its own name, a "Company" that acts more than "you" does is the other party.
    by_name = sum(actors[word] for word in core_words(provider.name) if word != "company")
    is_ours = by_name >= _OFTEN and actors["company"] > max(_OFTEN, *(actors[word] for word in _CUSTOMERS))
    return [
        _with_role(provider, "provider", (_PROVIDERS if is_ours else _PROVIDERS | {"company"}) - taken, actors),
        _with_role(customer, "customer", (_CUSTOMERS | {"company"} if is_ours else _CUSTOMERS) - taken, actors),
        *others,
    ]


def _names_its_customer(named: list[Party]) -> bool:
    """A customer is plainly named when it is a company, is given that role, and is unrelated to another company."""
    companies = [party for party in named if has_legal_form(party.name)]
    return bool(_in_role(companies, _CUSTOMERS)) and len({tuple(core_words(p.name)[:1]) for p in companies}) > 1


def _publisher(named: list[Party], actors: Counter[str]) -> list[Party]:
    """Terms that anyone may accept name one party. Any other name is a product, a heading or a defined term."""

    def is_its_name(alias: str, party: Party) -> bool:
        words = name_words(alias)
        is_own = {*_PROVIDERS, *_PRONOUNS["we"], "company", *core_words(party.name)}.intersection(words)
        return _CUSTOMERS.isdisjoint(words[-1:]) and bool(is_own or _acts(Party(name=alias), actors))

    named = [party.model_copy(update={"name": _LEADING_WORDS.sub("", party.name)}) for party in named]
    named = [p.model_copy(update={"aliases": [a for a in p.aliases if is_its_name(a, p)]}) for p in named]
    likely = [p for p in named if has_legal_form(p.name) or _in_role([p], _PROVIDERS) or _acts(p, actors)]
    return sorted(likely, key=lambda p: (not _in_role([p], _PROVIDERS), not has_legal_form(p.name)))[:1]


def _as_it_contracts(provider: Party, clauses: list[Clause], text: str) -> Party:
    """Where the company is left blank, or depends on where the customer is, no one company is named as the party."""
    aliases = [*provider.aliases, provider.name]
    if operator_is_blank(text):
        return Party(name="Provider", is_named=False, aliases=aliases)
    stem = provider.name.rsplit(" ", 1)[0]
    naming = next((clause.text for clause in clauses if stem in clause.text), "")
    brand = next((alias for alias in provider.aliases if stem.startswith(alias)), None)
    return Party(name=brand, aliases=aliases) if brand and depends_on_residence(naming) else provider


def _is_a_company_or_person(name: str) -> bool:
    words = name_words(name)
    return has_legal_form(name) or (
        _PAPERS.isdisjoint(words[-1:]) and "terms" not in words and not (_PROVIDERS | _CUSTOMERS).issuperset(words)
    )


def _with_label(party: Party, text: str) -> Party:
    """An order form says "Customer: Acme", and may never use the word again. Whoever is "we" is not also "you"."""
    if "we" in map(str.lower, party.aliases):
        return party.model_copy(
            update={"aliases": [alias for alias in party.aliases if alias.lower() not in _CUSTOMERS]}
        )
    for at in places_of(party.name, text):
        words = tokens_before(text, at, 4)
        label = [word for word in words if word not in _AFTER_A_LABEL][-1:]
        if _AFTER_A_LABEL.intersection(words[-1:]) and (_PROVIDERS | _CUSTOMERS).intersection(label) - _PRONOUNS.keys():
            return party.model_copy(update={"aliases": [*party.aliases, label[0].title()]})
    return party


def _without(party: Party, customers_terms: list[str]) -> Party:
    """A party that is given both roles has taken its customer's."""
    is_provider = _in_role([party], _PROVIDERS) or customers_terms
    others = {*map(str.lower, customers_terms), *(_CUSTOMERS if is_provider else ())}
    return party.model_copy(update={"aliases": [alias for alias in party.aliases if alias.lower() not in others]})


def _actors(text: str) -> Counter[str]:
    """How often each word is the subject of a right or a duty."""
    words = [text[start:end] for start, end in token_spans(text, 0, len(text))]
    triples = zip(["", *words], words, words[1:], strict=False)
    subjects = (word for before, word, verb in triples if verb.lower() in _ACTS and before.lower() != "this")
    return Counter(word.lower() for word in subjects if word in _PRONOUNS or (word.isalnum() and not word[0].islower()))


def _names_of(party: Party) -> set[str]:
    return {*core_words(party.name), *(word for alias in party.aliases for word in name_words(alias)[-1:])}


def _acts(party: Party, actors: Counter[str]) -> bool:
    return any(actors[word] for word in _names_of(party) - _NOT_A_BRAND)


def _only_one_acts(named: list[Party], customer: Party | None, actors: Counter[str]) -> bool:
    """Whether the second name is no party at all, since the customer is an unnamed "you"."""
    return not customer and actors["you"] >= _OFTEN and not all(party.aliases for party in named)


def _in_role(parties: list[Party], roles: frozenset[str]) -> Party | None:
    fitting = [party for party in parties if any(roles.intersection(name_words(a)[-1:]) for a in party.aliases)]
    return fitting[0] if fitting else None


def _unnamed(roles: frozenset[str], actors: Counter[str], name: str) -> Party | None:
    return Party(name=name, is_named=False) if sum(actors[role] for role in roles) >= _OFTEN else None


def _by_brand(text: str, named: list[Party], actors: Counter[str]) -> Party | None:
    """The company whose name acts most in the text, or else the first that is named with its legal form."""
    brands = [
        word
        for word, count in actors.most_common()
        if count > 1 and not word.isdigit() and word not in _NOT_A_BRAND | _PROVIDERS | _CUSTOMERS | LEGAL_FORMS
        if not _is_a_thing(word, text)
    ]
    spelled = dict.fromkeys(tidy_name(text[start:end]) for start, end in name_spans(text, 0, len(text)))
    companies = [Party(name=name) for name in spelled if has_legal_form(name)]
    for brand in (brand for brand in brands[:1] if brand != "company"):
        start = next(start for start, end in token_spans(text, 0, len(text)) if text[start:end].lower() == brand)
        alias = text[start : start + len(brand)]
        fitting = [party for party in named if brand in _names_of(party)]
        # A sister company, such as the one that takes payments, is named only in the middle.
        own = (p for p in companies if core_words(p.name) == [brand] or p.name in text[:_MIDDLE] + text[-_MIDDLE:])
        fitting += sorted((party for party in own if brand in _names_of(party)), key=lambda p: len(p.name))
        fitting.sort(key=lambda party: not has_legal_form(party.name))
        if fitting or actors[brand] >= _OFTEN:
            party = fitting[0] if fitting else Party(name=alias)
            return party.model_copy(update={"aliases": [*party.aliases, alias]})
    return next((party for party in named if has_legal_form(party.name) or _acts(party, actors)), None)


def _is_a_thing(word: str, text: str) -> bool:
    """A brand is not also an ordinary word of the text, and seldom stands alone after "the"."""
    spelled = re.escape(word)
    as_a_thing = re.findall(rf"(?<= ){spelled}(?= )|\b[Tt]he (?i:{spelled})(?= [a-z]|[.,])", text)
    return word != "company" and len(as_a_thing) > 0.3 * len(re.findall(rf"\b{spelled}\b", text, re.IGNORECASE))


def _as_introduced(text: str, acting: Party | None) -> Party | None:
    """The operator that the opening names is the provider, and its brand is another name for it."""
    operator, brand = operator_name(text), brand_name(text)
    name = operator or brand
    if not name or (acting and not set(core_words(name)).isdisjoint(core_words(acting.name))):
        return acting
    # A company that is named only in the middle is a payment processor, an app store or the like.
    if acting and not operator and (acting.aliases or acting.name in text[:_ENDS] + text[-_ENDS:]):
        return acting
    return Party(name=name, aliases=[*filter(None, [brand]), *(acting.aliases if acting else ())])


def _with_role(party: Party, role: str, free_roles: frozenset[str], actors: Counter[str]) -> Party:
    used = sorted({word for word in free_roles if actors[word]} | _PRONOUNS.keys() & map(str.lower, party.aliases))
    aliases = [*party.aliases, *(alias for word in used for alias in _PRONOUNS.get(word, [word.title()]))]
    return party.model_copy(update={"role": role, "aliases": list(dict.fromkeys(aliases))})
