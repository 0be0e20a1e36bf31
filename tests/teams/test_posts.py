"""Cards, clicks and files: sent once, to the right readers, with a document's words kept as words."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.desk.messages import Button, Field, Form, block, bold, code, line, mention, message
from bot.teams import cards, dialogs
from bot.teams.text import Writer
from testkit.desk.chat import DANA, KIM, LEE, SAM
from testkit.desk.ndas import NON_SOLICIT, escalating, for_review, nda
from testkit.loopback import Answer
from testkit.teams.driver import MENTION
from testkit.teams.gallery import MARKUP
from testkit.teams.reading import buttons_of, elements, links_of
from testkit.teams.stand_in import BOT, INTAKE, LEGAL, guid
from tests.slack.test_posts import with_findings

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def card_of(seen):
    return seen.raw["activity"]["attachments"][0]["content"]


def test_the_same_click_twice_makes_one_decision_and_one_redline(office, chat):
    chat.upload(DANA, for_review())
    card = chat.card()

    for label in ("Draft redline", "Approve as is"):
        click = chat.clicking(LEE, card.raw, card.button(label).raw)
        with office.jobs_held(), ThreadPoolExecutor() as pool:
            first, second = pool.map(chat.send, [click, click])
        assert first == second
    office.start()

    assert "already decided" in chat.send(click)["value"]
    assert [office.actions().count(each) for each in ("redline.requested", "case.approved")] == [1, 1]


def test_legals_card_is_updated_in_place_and_mentions_only_its_readers(chat):
    chat.upload(DANA, escalating())
    before = chat.card()
    assert {guid(LEE), guid(KIM)} == {each["mentioned"]["id"] for each in card_of(before)["msteams"]["entities"]}
    assert before.raw["activity"]["summary"].startswith("🔴 NDA-1 · Acme")

    chat.click(LEE, before, "Approve as is")

    assert [card.thread for card in chat.cards()] == [before.thread]
    assert "Approved" in chat.card().text


def test_a_refused_form_comes_back_with_what_was_typed(chat):
    verdict = chat.verdict(chat.upload(DANA, nda()))

    refusal = chat.fill_in(DANA, verdict, "Add purpose or deadline", purpose="A pilot", deadline="soon")

    assert "as a date" in refusal.text
    assert refusal.raw.fields["purpose"] == "A pilot"


@pytest.mark.parametrize(("number", "quote_length"), [(60, 60), (12, 1500)])
def test_many_or_long_findings_make_one_card_with_the_rest_within_reach(office, chat, number, quote_length):
    chat.upload(DANA, with_findings(office, number, quote_length))

    pages = [chat.click(LEE, chat.card(), "All findings")]
    while pages[-1].labels:
        pages.append(chat.click(LEE, pages[-1], "More findings"))

    assert len(set(re.findall(r"record \d+", "".join(page.text for page in pages)))) == number


@QUICK
@given(st.lists(st.tuples(st.text('"😀a\\', min_size=1, max_size=3), st.integers(1, 2000)), max_size=40))
def test_any_message_fits_and_keeps_its_buttons(pieces):
    texts = [block(line(bold("Title"), text * times)) for text, times in pieces]
    content = message(*texts, block(buttons=[Button(label="Reject", action="reject")]))

    sent = cards.activity(content, Writer(str), "token")

    assert len(json.dumps(sent, ensure_ascii=False).encode("utf-16")) < 80_000
    assert [button.label for button in buttons_of(sent["attachments"][0]["content"])] == ["Reject"]


def test_a_form_too_long_for_teams_keeps_menus_with_their_boxes_and_answers_for_the_rest():
    menu = {"label": "Ask", "kind": "choice", "options": {"keep": "Keep", "drop": "Drop"}, "initial": "drop"}
    pairs = [
        (Field(name=f"ask{n}", **menu), Field(name=f"box{n}", label="Ours", initial="w" * 2900)) for n in range(40)
    ]
    form = Form(title="T", submit="Send", action="changes", value="", fields=[f for pair in pairs for f in pair])

    card = dialogs.form(form)["task"]["value"]["card"]["content"]

    shown = [each["id"] for each in card["body"] if "id" in each]
    assert len(json.dumps(card).encode("utf-16")) < 80_000
    assert shown[-1].startswith("box")
    assert card["actions"][0]["data"]["ask39"] == "drop"
    assert "Shortened" in str(card["body"][-1])


def test_words_from_a_document_or_a_file_name_cannot_mention_link_or_format(chat, teams):
    file = nda(clauses=[NON_SOLICIT.replace("any employee", f"any employee {MARKUP}")])

    thread = chat.upload(DANA, file._replace(name="[a](b) {{DATE(1)}} _x_.txt"))
    chat.fill_in(LEE, chat.card(), "Reject", reason=MARKUP)

    assert MARKUP in chat.said(thread)
    for card in (each["activity"]["attachments"][0]["content"] for each in teams.messages if each["from"] == BOT):
        runs = [run["text"] for element in elements(card) for run in element.get("inlines", [])]
        assert not any("{{" in run or "<at>" in run for run in runs)
        assert not any("evil" in url for url in links_of(card))


@QUICK
@given(st.lists(st.sampled_from([*"*_`~[]()<>\\#-+.!&;\n a1", "{{", "<at>", "amp", "https://", "www.", "    "])))
def test_words_beside_a_mention_are_not_markdown(pieces):
    written = Writer(lambda _: "Lee").element(line("".join(pieces), mention("teams:lee")), small=False)
    pinging = Writer(lambda _: "Lee", bool).element(line("".join(pieces), mention("teams:lee")), small=False)

    tokens = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").parse(pinging["text"])
    assert written["type"] == "RichTextBlock"
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert {token.type for token in tokens[1].children} == {"text"}
    assert pinging["text"].count("<") == 2
    assert not re.search(r"\{\{|://|www\.\w|&amp", pinging["text"])


def test_a_hash_can_be_copied_from_a_card():
    assert "9c0d" * 16 in str(Writer(str).element(line("The hash is ", code("9c0d" * 16)), small=True))


@pytest.mark.parametrize("fault", ["drop", Answer(429, Retry_After=0), Answer(502)], ids=["drop", "429", "502"])
def test_a_card_or_a_file_arrives_once_whatever_happens_to_the_call(office, chat, teams, fault):
    teams.faults["post"] += [fault, None, fault, None, None, fault]
    teams.faults["save"].append(fault)

    thread = chat.upload(DANA, for_review())

    assert bool(office.jobs.failures) == (getattr(fault, "status", 0) != 429)
    office.jobs.failures.clear()
    assert [len(chat.replies(thread)), len(chat.posts("legal")), len(chat.files(chat.card().thread))] == [2, 1, 2]


def test_throttling_is_waited_out_for_as_long_as_teams_asks(chat, teams, waits):
    teams.faults["post"] += [Answer(429, Retry_After=7), Answer(429), Answer(412), Answer(502)]

    assert "find NAME" in chat.command(DANA, "help").text
    assert list(map(int, waits)) == [7, 2, 4, 8]


@pytest.mark.parametrize("kind", ["shared", "unknownFutureValue"])
def test_nothing_at_all_is_posted_in_a_shared_channel(chat, teams, kind):
    teams.channels[INTAKE]["membershipType"] = kind

    thread = chat.upload(DANA, escalating())

    assert chat.replies(thread) == teams.reactions == []
    assert "Tell the sender yourself" in chat.card().text


def test_guests_are_looked_for_among_the_members_if_graph_does_not_count_them(chat, teams):
    teams.teams[guid("sales")]["summary"] = None
    assert "Non-US law" in chat.said(chat.upload(DANA, escalating()))

    chat.share_with_outsiders("intake")

    assert "Non-US law" not in chat.said(chat.upload(DANA, escalating("Globex")))


def test_a_guest_gets_no_read_and_no_answer_in_a_personal_chat(chat, teams):
    teams.add_person("pat", "guest")

    assert "Non-US law" not in chat.said(chat.upload("pat", escalating(), direct=True))
    assert "can't post" in chat.command("pat", "playbook").text


@pytest.mark.parametrize("mistake", ["public team", "same team", "removed"])
def test_a_card_that_cannot_go_to_legals_channel_goes_to_the_approvers(office, chat, teams, monkeypatch, mistake):
    if mistake == "public team":
        teams.teams[guid("legal")]["visibility"] = "public"
    elif mistake == "same team":
        teams.channels[INTAKE]["team"] = guid("legal")
        monkeypatch.setenv("FIRSTREAD_TEAMS_INTAKE_CHANNEL", chat.link(INTAKE))
        office.start()
    else:
        del teams.channels[LEGAL], teams.members[LEGAL]

    chat.upload(DANA, escalating())

    assert chat.posts("legal") == []
    assert "Non-US law" in chat.card(KIM).text


def test_the_register_is_closed_to_those_outside_the_intake_team(chat, teams):
    chat.upload(DANA, escalating())
    assert "NDA-1" in chat.command(SAM, "find acme").text

    teams.members[INTAKE].remove(guid(SAM))

    assert "no NDA" in chat.command(SAM, "find acme").text


def test_a_command_in_a_channel_is_answered_in_private(chat, teams):
    chat.upload(DANA, escalating(), direct=True)

    assert "Acme" in chat.command(LEE, "queue", in_intake=True).text
    assert [each for each in teams.messages if (each["conversation"], each["from"]) == (INTAKE, BOT)] == []


def test_the_kill_switch_works_while_graph_and_the_connector_are_down(office, chat, teams):
    for route in ("message", "open_chat", "post"):
        teams.faults[route].append(Answer(503))

    chat.send(chat.write(LEE, "legal", MENTION + "pause"), settle=False)

    assert "bot.paused" in office.actions()


@pytest.mark.parametrize("where", ["intake", LEE])
def test_the_kill_switch_works_with_a_file_beside_it(office, chat, where):
    thread = chat.post(chat.write(LEE, where, MENTION + "Pause it cleared this one", [nda()]))

    assert office.actions().count("bot.paused") == 1
    assert "unread" in chat.said(thread)


def test_someone_who_has_blocked_the_bot_hears_why_there_is_no_answer(chat, teams):
    teams.faults["open_chat"].append(Answer(403))

    thread = chat.post(chat.write(DANA, "intake", MENTION + "queue"))

    assert "unblock firstread" in chat.said(thread)


def test_a_command_in_any_other_channel_leaves_nothing_there(chat, teams):
    teams.faults["open_chat"].append(Answer(403))

    for _ in ("blocked", "answered"):
        typed = chat.write(DANA, "intake", MENTION + "status")
        typed["conversation"]["id"] = "19:maybe-shared@thread.tacv2;messageid=1"
        chat.send(typed)

    assert [each["conversation"] for each in teams.messages if each["from"] == BOT] == [f"a:{guid(DANA)}"]
    assert teams.reactions == []


def test_a_command_may_be_typed_as_help_shows_it_or_as_in_slack(chat):
    typed = ("status", "@firstread status", "/nda status", "/status", "&nbsp;Status\n")

    for words in typed:
        chat.send(chat.write(DANA, DANA, words))

    assert [post.text for post in chat.posts(DANA)] == [chat.command(DANA, "status").text] * len(typed)


def test_a_person_who_adds_the_app_is_told_how_to_use_it(chat):
    chat.send(chat.activity(SAM, f"a:{guid(SAM)}", type="installationUpdate", action="add"))

    assert "Post an NDA" in chat.posts(SAM)[0].text


def test_an_offered_file_goes_only_to_its_reader_and_only_while_they_may_have_it(office, chat):
    chat.upload(DANA, nda(), direct=True)
    lees, kims = (chat.files(chat.card(each).thread)[0] for each in (LEE, KIM))
    assert chat.allow(lees.raw) == nda()

    assert chat.allow(lees.raw, SAM) is None
    office.desk.fronts["teams"].settings.approvers = guid(LEE)
    assert chat.allow(kims.raw) is None
    chat.click(LEE, chat.card(LEE), "Approve as is")
    chat.command(LEE, f"purge {re.search(r'NDA-[0-9]+', lees.text)[0]} confirm")
    assert chat.allow(lees.raw) is None
    assert "no longer" in chat.posts(LEE)[-1].text


def test_the_offer_of_a_removed_template_never_gives_a_later_file(chat):
    chat.upload(LEE, nda(), direct=True, text="template add Ours")
    chat.command(SAM, "template")
    offer = chat.posts(SAM)[0].raw
    chat.command(LEE, "template remove Ours")

    chat.upload(DANA, escalating(), direct=True)

    assert chat.allow(offer) is None


def test_a_private_nda_reaches_approvers_who_never_added_the_app_themselves(chat, teams):
    thread = chat.upload(DANA, escalating(), direct=True)

    assert teams.installed == {guid(DANA)}
    assert len(chat.cards(LEE)) == len(chat.cards(KIM)) == 1
    assert "Sent to Legal" in chat.said(thread)
