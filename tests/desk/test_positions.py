"""Each position that a General Counsel would want, entered in chat, with its near misses."""

from pathlib import Path

import pytest

from pipeline.reading import read
from schemas.document import File
from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import ENGLISH_LAW, JURY_WAIVER, NON_SOLICIT, for_review, nda

EXAMPLES = Path(__file__).parents[2] / "examples"
on_slack = pytest.mark.parametrize("office", ["slack"], indirect=True)
BAN = "neither party shall solicit any employee of the other party"
FIRST = "Neither party will use Confidential Information to solicit the other's employees."
SECOND = "For twelve (12) months neither party will solicit the other's employees, except by general advertisement."
NOTICE = {
    "title": "Deadline to report a leak",
    "explanation": "We need time to confirm a leak.",
    "examples": "Recipient shall notify Discloser of any data breach within 24 hours.\n"
    "Any unauthorised access to Confidential Information must be reported within one business day.\n"
    "The Receiving Party will inform the Disclosing Party within 12 hours of discovering a security breach.",
}


def change(chat, rule, **answers):
    assert chat.fill_in(LEE, chat.command(LEE, f"playbook {rule}"), "Change", **answers) is None


def add_rule(chat, **answers):
    assert chat.fill_in(LEE, chat.command(LEE, "playbook add"), "Add a rule", **answers) is None
    assert "in force" in chat.click(LEE, chat.posts(LEE)[-1], "Put it in force").text


def load(chat, text):
    thread = chat.upload(LEE, File("ours.yml", text.encode()), direct=True)
    return chat.replies(thread)[-1]


def verdict(chat, *clauses, swaps=()):
    return chat.verdict(chat.upload(DANA, nda("Harbor", clauses, swaps))).text


def check(chat, title, expected):
    """`expected` maps a clause to the words of its finding, or to None where it has none."""
    said = {clause: verdict(chat, clause) for clause in expected}
    wrong = {
        clause: text
        for clause, text in said.items()
        if (not (f". {title}" in text and words in text) if (words := expected[clause]) else "🔵" not in text)
    }
    assert wrong == {}


@on_slack
def test_a_non_solicit_of_up_to_a_year(chat):
    change(chat, "non_solicit", accept_max_months="12")

    check(
        chat,
        "Non-solicit",
        {
            f"For one (1) year, {BAN}.": None,
            f"Until December 31, 2026, {BAN}.": None,
            f"Until March 1, 2028, {BAN}.": "for 24 months. Our limit is 12.",
            f"For twelve months, {BAN} whom it met in the previous two years.": None,
            "For 24 months, Initech shall not hire any employee of Harbor.": (
                "We could not hire Harbor's staff for 24 months. Our limit is 12. Ask for 12 months or less."
            ),
            f"For thirteen (13) months, {BAN}.": "for 13 months. Our limit is 12.",
            f"During the term and for six months thereafter, {BAN}.": "the term of 1 year plus “six months”",
            f"For six months after the last disclosure, {BAN}.": "with no fixed end. Our limit is 12 months.",
            f"For six months, {BAN}. Neither party shall ever solicit the other's customers.": "customers",
        },
    )


@on_slack
def test_a_non_solicit_only_with_a_carve_out_for_advertisements(chat):
    change(chat, "non_solicit", accept_max_months="12", accept_allows_advertisements="yes")

    check(
        chat,
        "Non-solicit",
        {
            f"For one year, {BAN}, except through general advertisements.": None,
            f"For one year, {BAN}. This does not prohibit general job postings.": None,
            f"For one year, {BAN}.": "only when general advertisements are left free",
            f"For one year, {BAN}, including through general advertisements.": "advertisements are left free",
        },
    )


@on_slack
def test_fees_and_a_jury_waiver_when_they_are_mutual(chat):
    for rule in ("fee_shifting", "jury_waiver"):
        change(chat, rule, accept_mutual="yes")

    fees = "in any action to enforce this Agreement shall recover its reasonable attorneys' fees"
    ours = "Initech shall pay Harbor's reasonable attorneys' fees in any action to enforce this Agreement."
    check(
        chat,
        "Legal fees shift",
        {
            f"The prevailing party {fees}.": None,
            ours: "we could have to pay Harbor's lawyers too. We accept it only when it is mutual.",
            f"Harbor, if it is the prevailing party, {fees}.": "only when it is mutual",
        },
    )
    check(
        chat,
        "Jury waiver",
        {
            JURY_WAIVER: None,
            "Harbor and Initech each waive the right to a trial by jury.": None,
            "Initech waives its right to a trial by jury against the other party.": "We would give up the right",
        },
    )


@on_slack
def test_a_breach_notice_of_48_hours_or_more_and_its_wording_in_the_redline(chat):
    wording = "The recipient will promptly report any unauthorised disclosure within 72 hours."
    add_rule(chat, **NOTICE, accept_min_hours="48", fallback=wording)

    notify = "The Receiving Party shall notify the Disclosing Party of any security breach"
    check(
        chat,
        NOTICE["title"],
        {
            f"{notify} within forty-eight (48) hours.": None,
            f"{notify} promptly.": None,
            f"{notify} no later than three (3) business days after discovering it.": None,
            f"{notify} immediately.": "It allows no time.",
            f"{notify} within 47 hours.": "We need time to confirm a leak. It allows 47 hours. We need at least 48",
        },
    )
    assert any("72 hours" in each for each in chat.click(LEE, chat.card(), "Request changes").fields.values())


@on_slack
def test_a_rule_of_legals_own_lets_a_denial_pass(chat):
    examples = (
        "Either party may name the other as a customer in its marketing.\n"
        "Vendor may use the Company's name and logo in press releases.\n"
        "The Recipient may publicise the relationship on its website."
    )
    add_rule(chat, title="Publicity", explanation="We approve all publicity.", examples=examples)

    logo = "use the other's name and logo in its marketing"
    for clause, fires in ((f"Each party may {logo}.", True), (f"Neither party may {logo}.", False)):
        assert (". Publicity" in verdict(chat, clause)) is fires


@on_slack
def test_a_hard_rule_inside_its_limits_is_only_softened(chat):
    change(chat, "indemnification", accept_mutual="yes")

    mutual = verdict(chat, "Each party shall indemnify the other against all losses arising from its breach.")
    one_sided = verdict(chat, "Initech shall indemnify Harbor against all losses arising from a breach.")

    assert mutual.startswith("🟠") and "The playbook accepts this" in mutual and "Ask to strike" not in mutual
    assert one_sided.startswith("🔴") and "We would have to cover Harbor's losses" in one_sided


@on_slack
def test_a_one_way_nda_and_its_long_term_when_they_bind_only_them(chat):
    for rule in ("one_way", "long_term"):
        change(chat, rule, only_if_binds_us="yes")

    def one_way(discloser, recipient):
        sharing = 'Each party may disclose Confidential Information (as the "Disclosing Party") to the other (as the'
        swaps = [
            (
                sharing,
                f'{discloser} (the "Disclosing Party") may disclose Confidential Information to {recipient} (the',
            ),
            ("either party discloses to the other", f"{discloser} discloses to {recipient}"),
            ("MUTUAL ", ""),
            ("Mutual ", ""),
            ("two (2) years", "nine (9) years"),
        ]
        return verdict(chat, swaps=swaps)

    theirs, ours = one_way("Initech", "Harbor"), one_way("Harbor", "Initech")

    assert ". One-way" not in theirs and ". Long term" not in theirs
    assert ". One-way" in ours and "10 years in all: “one (1) year” (§9) plus “nine (9) years” (§9)" in ours
    assert ". Long term" in verdict(chat, swaps=[("two (2) years", "nine (9) years")])


@on_slack
def test_the_shortest_duty(chat):
    change(chat, "short_term", min_months="36")

    assert "🔵" in verdict(chat)
    assert "lasts only 35 months. We ask for at least 3 years." in verdict(chat, swaps=[("two (2) years", "23 months")])


@on_slack
def test_an_accepted_country_covers_its_provinces_and_is_not_asked_to_change(chat):
    form = chat.command(LEE, "playbook non_us_jurisdiction")
    assert "Did you mean `Canada`" in chat.fill_in(LEE, form, "Change", accepted_jurisdictions="Canda").text.replace(
        "ˋ", "`"
    )
    change(chat, "non_us_jurisdiction", accepted_jurisdictions="Canada")

    assert verdict(chat, swaps=[ENGLISH_LAW]).startswith("🔴")
    ontario = ("the State of Delaware.", "the Province of Ontario.")
    assert verdict(chat, "The courts of Paris have exclusive jurisdiction.", swaps=[ontario]).startswith("🔴")
    accepted = verdict(chat, JURY_WAIVER, swaps=[ontario])
    assert (
        accepted.startswith("🟠")
        and "The law of Ontario would apply" in accepted
        and "Ask for Delaware" not in accepted
    )
    asks = [name for name in chat.click(LEE, chat.card(), "Request changes").fields if name.startswith("ask:")]
    assert asks == ["ask:jury_waiver"]


@on_slack
def test_what_is_required_must_be_said_and_not_only_mentioned(chat):
    chat.click(LEE, load(chat, (EXAMPLES / "strict-playbook.yml").read_text("utf-8")), "Put it in force")
    affiliates, training = ". Affiliates are not covered", ". No ban on training"
    models = "use Confidential Information to train any large language model"
    cases = {
        f"Each party may share it with its Affiliates. The Receiving Party shall not {models}.": [],
        "It shall not be disclosed except to affiliates. Staff shall get security training.": [training],
        f"It may not be shared with affiliates. The Receiving Party may {models}.": [affiliates, training],
        f"It may go to affiliates only with consent. Nothing prevents a party's right to {models}.": [
            affiliates,
            training,
        ],
    }

    for clause, missing in cases.items():
        text = chat.cards()[-1].text if verdict(chat, clause) else ""
        assert [title for title in (affiliates, training) if title in text] == missing, clause


def test_positions_are_offered_in_turn_and_then_legal_decides(chat):
    change(chat, "non_solicit", fallback=FIRST, positions=SECOND)
    thread = chat.upload(DANA, for_review())
    assert "Position 1 of 2: Neither party will use" in chat.card().text
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Ours first")

    chat.upload(DANA, for_review(), thread=thread)

    assert "Position 2 of 2: For twelve" in chat.card().text
    assert "twelve" in chat.command(KIM, "playbook non_solicit").text
    seen = [chat.said(thread), chat.command(DANA, "playbook non_solicit").text, chat.posts("legal")[0].text]
    assert not any("twelve" in text for text in seen + [read(each.file).text for each in chat.files(thread)])
    assert any("twelve" in each for each in chat.click(LEE, chat.card(), "Request changes").fields.values())
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Our last offer")

    chat.upload(DANA, for_review(), thread=thread)

    assert "They have refused all 2 positions" in chat.card().text
    assert not any("Redline" in reply.labels for reply in chat.replies(thread))


@on_slack
@pytest.mark.parametrize(
    ("wording", "meets"),
    [
        (
            "Neither party shall, for 12 months, solicit the other party's staff, except by general advertisements.",
            True,
        ),
        (SECOND.replace("twelve (12)", "twenty (20)"), False),
        (SECOND.replace("solicit", "solicit or hire"), False),
        (SECOND.replace("neither party will", "Initech will not"), False),
    ],
)
def test_a_returned_wording_that_meets_a_position_is_reported_as_that(chat, wording, meets):
    change(chat, "non_solicit", fallback=FIRST, positions=SECOND)
    thread = chat.upload(DANA, for_review())
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Ours first")

    chat.upload(DANA, nda("Globex", [f"Non-Solicitation. {wording}"]), thread=thread)

    assert ("It meets our position 2 of 2" in chat.card().text) is meets
    assert ("This wording is one that Legal accepts" in chat.said(thread)) is meets
    assert "🟢" not in chat.said(thread)


def test_a_dropped_finding_stays_dropped_until_its_words_change(chat):
    thread = chat.upload(DANA, nda("Acme", [NON_SOLICIT, JURY_WAIVER], [ENGLISH_LAW]))
    chat.fill_in(
        LEE, chat.card(), "Request changes", reason="English law is fine", **{"ask:non_us_jurisdiction": "drop"}
    )

    chat.upload(DANA, nda("Acme", [JURY_WAIVER], [ENGLISH_LAW]), thread=thread)

    assert "for review" in chat.card().text and "Legal accepted this in an earlier" in chat.card().text
    assert "ask:non_us_jurisdiction" not in chat.click(LEE, chat.card(), "Request changes").fields
    chat.fill_in(LEE, chat.card(), "Request changes", reason="And the jury")
    chat.upload(DANA, nda("Acme", swaps=[ENGLISH_LAW]), thread=thread)
    assert "for review" in chat.card().text and "Precedent" not in chat.card().text
    chat.upload(DANA, nda("Acme", swaps=[("the State of Delaware.", "France.")]), thread=thread)
    assert "escalated" in chat.card().text


@on_slack
def test_what_binds_us_comes_first(chat):
    theirs = "For two years, Harbor shall not engage in any business that competes with Initech."
    text = verdict(chat, theirs, "Initech waives its right to a trial by jury.")

    assert "1. Jury waiver" in text and "Harbor could not compete with us for 2 years." in text


def test_a_playbook_file_is_tried_on_past_ndas_before_it_takes_effect(office, chat):
    chat.upload(DANA, nda("Hooli", [JURY_WAIVER]), nda("Stark"), for_review())
    text = "rules:\n- {id: jury_waiver, accept: {mutual: true}}\n- {id: non_solicit, severity: hard, description: New.}"

    thread = chat.upload(LEE, File("ours.yml", text.encode()), direct=True)

    advice, trial = chat.replies(thread)
    assert "Line 3" in advice.text and "no effect" in advice.text
    assert "Of 3 past NDAs, 2 would get a different result: 1 would get less review, and 1 more." in trial.text
    assert "NDA-1 · 🟠 for review → 🔵 standard · Jury waiver" in trial.text
    assert "Only an approver" in chat.click(DANA, trial, "Put it in force").text
    assert "playbook.changed" not in office.actions()
    chat.click(LEE, trial, "Put it in force")
    office.start()
    assert "🔵" in verdict(chat, JURY_WAIVER)
    assert "already" in chat.click(LEE, trial, "Put it in force").text


@on_slack
def test_a_bad_file_a_stale_draft_and_a_discarded_one_change_nothing(office, chat):
    assert "Line 2: There is no rule" in load(chat, "rules:\n- id: jury_waver").text
    stale, discarded = load(chat, "max_months: 48"), load(chat, "max_months: 24")
    chat.click(LEE, discarded, "Discard")
    change(chat, "residuals", severity="hard")

    assert "has changed since" in chat.click(LEE, stale, "Put it in force").text
    assert "already" in chat.click(LEE, discarded, "Put it in force").text
    chat.upload(DANA, File("theirs.yml", b"max_months: 1"), direct=True)
    assert office.actions().count("playbook.drafted") == 2
    assert "to 60 months" in chat.command(DANA, "playbook").text


@on_slack
def test_a_rule_added_in_chat_carries_over_to_a_new_playbook_file(office, chat):
    add_rule(chat, **NOTICE)
    change(chat, NOTICE["title"], severity="hard")
    office.settings.playbook = str(EXAMPLES / "strict-playbook.yml")

    office.start()

    assert f"🔴 {NOTICE['title']}" in chat.command(DANA, "playbook").text
