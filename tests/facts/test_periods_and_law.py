import pytest

from pipeline.embedded.nda.classify import type_clauses
from pipeline.terms.conflicts import find_conflicts
from pipeline.terms.law import read_law
from pipeline.terms.periods import blank_period, stated_periods
from pipeline.text.blanks import find_blank_period
from pipeline.text.clauses import split_clauses

START = "2026-03-01"
TERM = "This Agreement ends one (1) year after its date."
TAIL = "The obligations of confidentiality survive for two (2) years after this Agreement ends."
LAW = "This Agreement is governed by the laws of the State of Delaware"


def typed(*sentences):
    clauses = split_clauses("\n".join(f"{number}. {text}" for number, text in enumerate(sentences, 1)))
    type_clauses(clauses)
    return clauses


@pytest.mark.parametrize(
    ("sentence", "months"),
    [
        ("This Agreement remains in effect until December 31, 2031.", 70),
        ("This Agreement remains in effect until January 1, 2031.", 58),
        ("The obligations of confidentiality expire on 1 June 2026.", 3),
        ("This Agreement remains in effect until the end of September 2027.", 19),
        ("This Agreement ends thirty (30) days after its date.", 1),
        ("The term of this Agreement is six weeks.", 1),
        ("The obligations of confidentiality continue for sixty (60) days after each disclosure.", 2),
        ("The obligations of confidentiality survive for 30 days after this Agreement ends.", 1),
    ],
)
def test_end_dates_and_short_periods_count_in_months(sentence, months):
    assert [round(period.months) for period in stated_periods(typed(sentence), START)] == [months]


@pytest.mark.parametrize(
    "sentence",
    [
        "This Agreement continues until either party terminates it on thirty (30) days' written notice.",
        "This Agreement shall terminate thirty (30) days after either party gives written notice to the other.",
        "This Agreement remains in effect until terminated with a notice period of 60 days.",
        "This Agreement shall terminate if a breach remains uncured for ten days.",
        "This Agreement ends when the talks do, and all copies shall be returned within ten days.",
        "Oral information is confidential for thirty (30) days, and longer only if it is summarized in writing.",
    ],
)
def test_notice_periods_deadlines_and_marking_windows_are_no_term(sentence):
    assert stated_periods(typed(sentence), START) == []


@pytest.mark.parametrize("blank", ["____ years", "[number] years", "( ) months", "[insert period]", "X years"])
def test_a_blank_period(blank):
    assert blank_period(typed(f"The obligations of confidentiality continue for {blank} after disclosure."))
    assert not blank_period(typed("The obligations of confidentiality continue for [2] years after disclosure."))


@pytest.mark.parametrize(
    ("text", "blank"),
    [
        ("It lasts ____ years.", ("____", "number")),
        ("Under the laws of ___ it lasts for a period of ______ from today.", ("______", "period")),
        ("It binds the parties for ______ after the last disclosure.", ("______", "period")),
        ("It runs for a period ending ______ from the date hereof.", ("______", "period")),
        ("The obligations terminate on ______.", ("______", "date")),
        ("It continues until [insert date].", ("[insert date]", "date")),
        ("It lasts for a period of [three years].", None),
        ("It continues until [the information is public].", None),
        ("It starts on ______ and is signed for ______.", None),
    ],
)
def test_what_a_blank_period_wants(text, blank):
    found = find_blank_period(text)
    assert (found and (text[found.start : found.end], found.wants)) == blank


@pytest.mark.parametrize(
    ("text", "abroad"),
    [
        (f"{LAW}, and not by the laws of England.", []),
        (f"{LAW} rather than the laws of France or Germany.", []),
        (f"{LAW}, to the exclusion of the laws of Japan.", []),
        (f"{LAW}. The laws of England shall not apply.", []),
        (f"{LAW}. It shall not be governed by English law.", []),
        # A denial of something else leaves the place chosen.
        (f"{LAW}. Disputes that are not settled shall be governed by the laws of England.", ["England"]),
        (f"{LAW}. No party shall sue in any court other than the courts of England.", ["England"]),
        (f"{LAW} and not by the laws of Texas, and the courts of England have exclusive jurisdiction.", ["England"]),
        (f"{LAW}. It shall not be governed by the laws of England unless Acme so elects.", ["England"]),
    ],
)
def test_a_denied_law_is_not_chosen(text, abroad):
    law = read_law(typed(text))
    assert law.governing.place.name == "Delaware"
    assert [seat.clause.text[seat.place.start : seat.place.end] for seat in law.abroad] == abroad


def test_a_denial_alone_leaves_no_law():
    assert read_law(typed("This Agreement shall not be governed by the laws of Delaware.")).governing is None


@pytest.mark.parametrize(
    ("sentences", "words"),
    [
        (["Copies are returned within thirty (60) days."], "thirty (60)"),
        (["The fee is Ten Thousand Dollars ($1,000)."], "Ten Thousand Dollars ($1,000)"),
        (["This Agreement lasts 2 (three) years."], "2 (three)"),
        (["This Agreement lasts two years (36 months)."], "two years (36 months)"),
        ([TERM, "The term of this Agreement is four years."], "four years"),
        ([TERM, TAIL, "The duty of confidentiality survives termination for six months."], "six months"),
        ([f"{LAW}.", "This Agreement shall be construed under the laws of Texas."], "Texas"),
        (
            ["The parties wish to explore a data partnership (the “Purpose”).", "“Purpose” means any lawful use."],
            "“Purpose” means any lawful use.",
        ),
    ],
)
def test_conflicts(sentences, words):
    [conflict] = find_conflicts(typed(*sentences), START)
    assert conflict.words == words
    assert words in conflict.clauses[0].text


@pytest.mark.parametrize(
    "sentences",
    [
        [TERM, TAIL],
        [TERM, "The term of this Agreement is twelve (12) months."],
        [TERM, "This Agreement expires on February 28, 2027."],
        [TERM, "The obligations of confidentiality last for five (5) years from the Effective Date."],
        [TAIL, "Trade secrets remain protected for ten (10) years after this Agreement ends."],
        ["It lasts for the first one hundred and eighty (180) days, or two and one-half (2.5) years."],
        [f"{LAW}.", "The federal laws of the United States also govern.", "The courts of Texas have jurisdiction."],
        ["Acme may share plans (the “Plans”).", "“Plans” has the meaning given above."],
    ],
)
def test_what_is_no_conflict(sentences):
    assert find_conflicts(typed(*sentences), START) == []
