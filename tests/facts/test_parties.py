import pytest

from pipeline.terms.parties import find_parties, has_blank_party, unnamed_parties
from pipeline.text.clauses import split_clauses

BODY = "\n1. Use. The information may be used only to evaluate the proposed relationship and for nothing else." * 40


def clauses_of(opening, signatures=""):
    return split_clauses(f"NON-DISCLOSURE AGREEMENT\n{opening}{BODY}\n{signatures}")


def parties_of(opening, signatures=""):
    return {party.name: party.aliases for party in find_parties(clauses_of(opening, signatures))}


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        (
            "This Agreement is made on March 1, 2026 between Acme Ltd, a company registered in England and "
            'Wales ("Acme"), '
            'and Initech, Inc., a Texas corporation (the "Recipient").',
            {"Acme Ltd": ["Acme"], "Initech, Inc.": ["Recipient"]},
        ),
        ("This Agreement is between Acme Ltd and Initech, Inc.", {"Acme Ltd": [], "Initech, Inc.": []}),
        # "and" and commas inside a name.
        (
            "This Agreement is made between Harrow and Finch Limited, a Delaware corporation (“Harrow”), and "
            "Pell, Ordway & Co., a New York partnership (“Pell”).",
            {"Harrow and Finch Ltd.": ["Harrow"], "Pell, Ordway & Co.": ["Pell"]},
        ),
        # A word that is usually part of the contract's frame.
        (
            "This Agreement is made by and between Prairie Mutual Insurance Company, an Iowa corporation (“Prairie”), "
            "and Signature Robotics, Inc., a Delaware corporation (“Vendor”).",
            {"Prairie Mutual Insurance Company": ["Prairie"], "Signature Robotics, Inc.": ["Vendor"]},
        ),
        (
            "BETWEEN:\n(1) Müller Präzision GmbH, whose registered office is at Ringstraße 4, Graz (the "
            "“Discloser”); and\n"
            "(2) eFlow Labs B.V., having its office at 12 Canal Road, Utrecht (the “Recipient”).",
            {"Müller Präzision GmbH": ["Discloser"], "eFlow Labs B.V.": ["Recipient"]},
        ),
        (
            "This Agreement is entered into by and between Globex Corporation, a Delaware corporation (the “Company”), "
            "and Maria T. Okafor, an individual (“Employee”).",
            {"Globex Corporation": ["Company"], "Maria T. Okafor": ["Employee"]},
        ),
        (
            "This Agreement is made among Alder, Inc., a Delaware corporation (“Alder”), Birch LLC, a Texas limited "
            "liability company (“Birch”), and Cedar Corp., an Ohio corporation (“Cedar”).",
            {"Alder, Inc.": ["Alder"], "Birch LLC": ["Birch"], "Cedar Corp.": ["Cedar"]},
        ),
        # Roles that both share belong to neither.
        (
            "This Agreement is between Alder, Inc. (“Alder”) and Birch LLC (each a “Recipient” and a “Party”).",
            {"Alder, Inc.": ["Alder"], "Birch LLC": []},
        ),
        ("Party 1: Alder, Inc.\nParty 2: Birch LLC\nEffective Date: May 4, 2026", {"Alder, Inc.": [], "Birch LLC": []}),
    ],
)
def test_names_and_aliases_in_a_preamble(opening, expected):
    assert parties_of(opening) == expected


UNNAMED = (
    "This Agreement is between Alder, Inc., an Ohio corporation (“Alder”), and the company that signs below (“Vendor”)."
)


@pytest.mark.parametrize(
    "closing",
    [
        "Alder, Inc.\nBy: ______\nName: Ann Lee\nBirch Tooling LLC\nBy: ______\nName: Raj Rao",
        "ALDER, INC. | VENDOR\nCompany | Alder, Inc. | Birch Tooling LLC\nSignature | ______ | ______",
        f"Notices to Vendor go to Birch Tooling LLC, 9 Mill Road, Dayton, Ohio, Attention: Legal.{BODY}",
    ],
)
def test_a_party_named_only_further_on_takes_the_role_that_the_preamble_describes(closing):
    assert parties_of(UNNAMED, closing) == {"Alder, Inc.": ["Alder"], "Birch Tooling LLC": ["Vendor"]}


def test_a_party_that_is_never_named_is_known_by_its_role():
    clauses = clauses_of(UNNAMED)
    assert parties_of(UNNAMED) == {"Alder, Inc.": ["Alder"]}
    assert [party.name for party in unnamed_parties(clauses, find_parties(clauses))] == ["Vendor"]


@pytest.mark.parametrize(
    ("opening", "roles"),
    [
        ("This Agreement is between ________ (“Owner”) and ________ (“Recipient”).", ["Owner", "Recipient"]),
        ("This Agreement is between Acme Ltd and [Name], a [state] corporation (the “Vendor”).", ["Vendor"]),
        ("This Agreement is between ____, known as the “Seller”, and ____, known as the “Buyer”.", ["Seller", "Buyer"]),
        ("This Agreement is between Acme Ltd and the party named below (“Recipient”).", ["Recipient"]),
        ("The Discloser will show its plans to the Recipient.", ["Discloser", "Recipient"]),
        # Roles that the parties take in turn, and terms that are no party.
        ("This Agreement is between ________ and ________ (each a “Discloser” or a “Recipient”).", []),
        ("This Agreement is between ________ and ________. The Discloser will show its plans to the Recipient.", []),
        (
            "This Agreement is between ____ (“Discloser”) and ____ (“Recipient”). Each party may be a Recipient.",
            ["Discloser"],
        ),
        ("This Agreement is between Acme Ltd and Initech, Inc., as of ________ (the “Start”).", []),
        ("This NDA consists of the cover page below (“Cover Page”) and its standard terms.", []),
    ],
)
def test_a_party_that_is_left_blank_is_known_by_its_role(opening, roles):
    clauses = clauses_of(opening)
    assert [party.name for party in unnamed_parties(clauses, find_parties(clauses))] == roles


@pytest.mark.parametrize(
    "name",
    [
        "plover.io Ltd.",
        "kite Labs, Inc.",
        "Made Well Ltd",
        "Tarn Sp. z o.o.",
        "Fjell AS",
        "Zoë Núñez",
        "Blue\nTern, Inc.",
    ],
)
def test_a_name_of_an_unusual_shape_is_found_whole(name):
    opening = f"This Agreement is made between {name} (“Vendor”) and Alder, Inc. (“Company”)."
    assert parties_of(opening) == {name.replace("\n", " "): ["Vendor"], "Alder, Inc.": ["Company"]}


def test_two_names_with_no_legal_form_or_description():
    assert list(parties_of("This Agreement is made BETWEEN\nHana Brandt\nAND\nGrey Heron Design")) == [
        "Hana Brandt",
        "Grey Heron Design",
    ]


def test_a_law_firm_that_gets_a_copy_is_no_party():
    opening = "This Agreement is between Alder, Inc. and Birch LLC."
    copy = "A copy of any notice goes to Hale & Dunn LLP, 4 Court Street, Boston."
    assert list(parties_of(opening, copy)) == ["Alder, Inc.", "Birch LLC"]


@pytest.mark.parametrize(
    ("opening", "use", "aliases"),
    [
        (
            "Party A: Alder Tools, Inc.\nParty B: Birch LLC",
            "Party A shall pay Party B on time.",
            [["Party A"], ["Party B"]],
        ),
        (
            "This Agreement is between Alder Tools, Inc. and Birch LLC (“Vendor”).",
            "Alder shall not tell anyone of Birch's plans.",
            [["Alder"], ["Vendor", "Birch"]],
        ),
        (
            "This Agreement is between Alder Tools, Inc. (“Alder”) and Birch LLC (“Birch”).",
            "Alder (the “Discloser”) will show its plans to Birch (the “Recipient”).",
            [["Alder", "Discloser"], ["Birch", "Recipient"]],
        ),
        (
            "This Agreement is between Alder Tools, Inc. (“Disclosing Party”) and Birch LLC (“Receiving Party”).",
            "Disclosing Party may disclose its plans to the other Party.",
            [["Disclosing Party"], ["Receiving Party"]],
        ),
        (
            "This Agreement is between Alder Tools, Inc., the “Owner”, and Birch LLC, the “Bidder”.",
            "",
            [["Owner"], ["Bidder"]],
        ),
        (
            "This Agreement is between Alder Tools, Inc. (the “Company”) and Birch LLC, a supplier to the Company "
            "(the “Vendor”).",
            "",
            [["Company"], ["Vendor"]],
        ),
        # Roles that the parties take in turn.
        (
            "This Agreement is between Alder Tools, Inc. (“Disclosing Party”) and Birch LLC (“Receiving Party”).",
            "Each party may act as both a Disclosing Party and a Receiving Party.",
            [[], []],
        ),
        (
            "This Agreement is between Alder Tools, Inc. (“Alder”) and Birch LLC (“Discloser” or “Recipient”).",
            "",
            [["Alder"], []],
        ),
        ("This Agreement is between Alder Tools, Inc. and Birch LLC (together, the “Companies”).", "", [[], []]),
    ],
)
def test_an_alias_is_any_term_that_means_one_party_alone(opening, use, aliases):
    assert list(parties_of(opening, use).values()) == aliases


def test_a_letter_calls_its_addressee_you():
    letter = (
        "June 2, 2026\nOsprey Capital Partners LLC\n20 Park Avenue\nNew York, NY 10022\nLadies and Gentlemen:\n"
        "In connection with your consideration of a possible transaction with Tern Software, Inc. (the “Company”), "
        "you have requested information."
    )
    signed = "Very truly yours,\nTERN SOFTWARE, INC.\nBy: /s/ Ann Lee\nName: Ann Lee\nTitle: CEO"
    assert parties_of(letter, signed) == {"Osprey Capital Partners LLC": ["you"], "Tern Software, Inc.": ["Company"]}


def test_the_sender_of_a_letter_is_never_you():
    letter = (
        "Osprey Capital Partners LLC\nJune 2, 2026\nTern Software, Inc.\n20 Park Avenue\nLadies and Gentlemen:\n"
        "We are considering a possible transaction with Tern Software, Inc. (the “Company”)."
    )
    signed = "Very truly yours,\nOSPREY CAPITAL PARTNERS LLC\nBy: /s/ Ann Lee"
    assert parties_of(letter, signed) == {"Osprey Capital Partners LLC": [], "Tern Software, Inc.": ["Company"]}


def test_an_employee_named_only_by_the_signatures_is_a_party_and_the_officer_is_not():
    opening = "As a condition of my employment with Globex Corporation (the “Company”), I agree as follows:"
    signed = (
        "EMPLOYEE:\n/s/ Maria T. Okafor\nSignature\nMaria T. Okafor\n"
        "GLOBEX CORPORATION\nBy: /s/ Henry Voss\nName: Henry Voss\nTitle: Vice President"
    )
    assert list(parties_of(opening, signed)) == ["Globex Corporation", "Maria T. Okafor"]


@pytest.mark.parametrize(
    "blank", ["______________", "[Counterparty Name]", "[INSERT FULL LEGAL NAME]", "<Company name>", "XXXX", "…………", ""]
)
def test_a_blank_is_reported_and_is_no_name(blank):
    opening = f"This Agreement is made between Acme Ltd (“Acme”) and {blank}, a Delaware corporation (“Recipient”)."
    assert parties_of(opening) == {"Acme Ltd": ["Acme"]}
    assert has_blank_party(clauses_of(opening)).text == opening


def test_a_blank_party_s_alias_is_not_given_to_the_named_one():
    assert parties_of("This Agreement is between Acme Ltd and __________ (the “Recipient”).") == {"Acme Ltd": []}


@pytest.mark.parametrize(
    "opening",
    [
        "This Agreement is made on the ___ day of ________, 20__ between Acme Ltd and Initech, Inc.",
        "This Agreement is dated [date] and is between Acme Ltd, with offices at __________ (“Acme”), "
        "and Initech, Inc.",
        "This Agreement is between Acme Ltd and Initech, Inc., as of __________ (the “Effective Date”).",
        "This Agreement is between Acme Ltd, represented by __________, and Initech, Inc.",
        "This Agreement is between Acme Ltd and Initech, Inc.\nBy: __________\nName: [Name]\nTitle: __________",
        "This Agreement is between Acme Ltd (“Acme”) and Initech, Inc.\nAttention: [Name]",
    ],
)
def test_a_blank_date_address_or_signer_is_not_a_blank_party(opening):
    assert has_blank_party(clauses_of(opening, "Company: [Company Name]\nBy: __________")) is None
