"""Getting the file, which Teams makes harder than it sounds."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.desk.jobs.catch_up import catch_up
from pipeline.reading import MAX_BYTES
from schemas.document import File
from testkit.desk.chat import DANA, LEE, SAM
from testkit.desk.ndas import escalating, for_review, nda
from testkit.loopback import Answer
from testkit.teams.driver import MENTION
from testkit.teams.stand_in import INTAKE, LEGAL


def test_a_reply_under_version_1_is_read_as_version_2(chat, teams):
    thread = chat.upload(DANA, escalating("Acme"))

    chat.upload(DANA, for_review("Acme")._replace(name="Acme v2.txt"), thread=thread)

    assert "NDA-1, version 2" in chat.card().text
    assert chat.files(chat.card().thread)[0].file.data == for_review("Acme").data
    assert [reaction for _, reaction in teams.reactions] == ["1f440_eyes"] * 2


def test_in_a_personal_chat_a_reply_to_the_verdict_is_the_next_version_and_any_other_file_a_new_case(chat):
    thread = chat.upload(DANA, escalating("Acme"), direct=True)

    chat.upload(DANA, for_review("Acme"), thread=chat.verdict(thread).thread)
    other = chat.upload(DANA, nda(), direct=True)

    assert ", version 2" in chat.said(thread)
    assert "Looks standard" in chat.verdict(other).text
    assert "version 2" not in chat.said(other)


@pytest.mark.parametrize("fault", [Answer(404), Answer(429), Answer(503), "drop"], ids=["new", "429", "503", "drop"])
@pytest.mark.parametrize("stubs", [True, False], ids=["stubs", "no stubs"])
def test_files_are_fetched_later_if_graph_fails_when_the_message_comes(office, chat, teams, fault, stubs):
    teams.faults["message"].append(fault)
    posted = chat.write(DANA, "intake", files=[escalating(), nda()], stubs=stubs)

    thread = chat.post(posted)

    assert "Acme_NDA.txt" in chat.said(thread)
    assert "Harbor_NDA.txt" in chat.said(thread)
    office.start()
    chat.post(posted)
    assert office.actions().count("case.opened") == 2


@pytest.mark.parametrize("permission", ["ChannelMessage.Read.Group", "File.Read.Group", "Sites.Selected"])
def test_a_stub_that_we_may_not_fetch_gets_guidance(chat, teams, permission):
    teams.permissions.remove(permission)

    thread = chat.post(chat.write(DANA, "intake", files=[nda()], stubs=True))

    assert "refused me. Ask an admin to run firstread doctor" in chat.said(thread)


def test_a_post_that_graph_never_shows_gets_a_reason_and_talk_that_it_shows_late_gets_nothing(office, chat, teams):
    teams.faults["message"].append(Answer(503))
    assert chat.replies(chat.post(chat.write(DANA, "intake", "Thanks!"))) == teams.reactions == []

    teams.permissions.remove("ChannelMessage.Read.Group")

    assert "would not show me this post" in chat.said(chat.upload(DANA, nda()))
    office.jobs.failures.clear()


def test_a_bare_stub_in_a_personal_chat_gets_guidance(chat):
    posted = chat.write(DANA, DANA, files=[nda()])
    posted["attachments"] = [{"contentType": "text/html", "content": f'<attachment id="{"0" * 36}"></attachment>'}]

    assert "Attach it with the paperclip" in chat.said(chat.post(posted))


def test_a_sign_in_page_is_never_read_as_the_nda(office, chat, teams):
    teams.faults["download"].append(Answer(200, b"<!DOCTYPE html><html>Sign in to your account</html>"))

    assert "sent a web page in place of the file" in chat.said(chat.upload(DANA, nda()))
    assert "stage.extractor" not in office.actions()


def test_a_redirect_within_sharepoint_is_followed(chat, teams):
    teams.faults["download"].append(Answer(302, Location=teams.link_to(nda().data)))

    assert "Looks standard" in chat.said(chat.upload(DANA, nda(), direct=True))


def test_a_file_that_is_too_large_is_not_downloaded(chat, teams):
    teams.faults["item"].append(Answer(200, {"size": MAX_BYTES + 1}))

    assert "Send a smaller copy" in chat.said(chat.upload(DANA, nda()))


def test_a_link_to_a_file_outside_the_channel_is_not_followed(chat, teams):
    teams.library[LEGAL, "secret.txt"] = escalating().data
    ours = teams.folder_url(INTAKE)

    for url in (teams.folder_url(LEGAL), f"{ours}/../..", f"{ours}/%2e%2e", f"{ours} 2", f"{ours}/"):
        posted = chat.write(DANA, "intake", files=[File("secret.txt", b"")])
        teams.messages[-1]["attachments"][0]["contentUrl"] = f"{url}/secret.txt"
        assert "kept elsewhere" in chat.said(chat.post(posted))


def test_an_awkward_file_name_is_fetched_and_delivered(chat):
    file = nda()._replace(name="Société #2 & 100%20 (final).txt")

    chat.upload(DANA, file)

    assert chat.files(chat.card().thread)[0].file == file


def test_talk_and_other_channels_are_left_alone(office, chat, teams):
    elsewhere = chat.write(DANA, "intake", files=[nda()])
    elsewhere["conversation"]["id"] = "19:lunch@thread.tacv2;messageid=1"

    for activity in (chat.write(LEE, "intake", "pause for thought"), elsewhere):
        chat.send(activity)

    assert (len(teams.messages), teams.reactions) == (2, [])
    assert not {"upload.received", "bot.paused"} & set(office.actions())


def test_a_file_that_is_edited_into_a_post_is_read_once(office, chat):
    posted = chat.write(DANA, "intake", "Here is their paper")
    thread = chat.post(posted)

    for edit in (chat.edit(posted, nda()), chat.edit(posted)):
        chat.send(edit)

    assert "Looks standard" in chat.said(thread)
    assert office.actions().count("upload.received") == 1


def test_a_pasted_picture_gets_guidance_and_a_gif_does_not(chat, teams):
    pasted = chat.post(chat.write(DANA, "intake", f'<img src="{teams.url}/v1.0/teams/1/hostedContents/2/$value">'))
    gif = chat.post(chat.write(DANA, "intake", '<img src="https://gifs.example/thanks.gif">'))

    assert "Attach it with the paperclip" in chat.said(pasted)
    assert chat.replies(gif) == []


def test_a_file_with_a_mention_is_an_upload_and_not_a_command(chat):
    thread = chat.post(chat.write(DANA, "intake", MENTION + "help me with this", [nda()]))

    assert "Looks standard" in chat.said(thread)


def test_an_approver_registers_a_template_in_legals_channel(chat):
    thread = chat.post(chat.write(LEE, "legal", MENTION + "template add R&amp;D", [nda()]))

    assert "Registered the template R&D" in chat.said(thread)


def test_what_was_posted_while_the_bot_was_down_is_read_once(office, chat, teams):
    teams.clock = lambda: office.now - timedelta(days=1)
    chat.write(DANA, "intake", files=[nda("Ancient")])
    old = chat.upload(DANA, escalating("Acme"))
    forgetful = chat.write(SAM, "intake", "Here is their paper")
    teams.clock = lambda: office.now
    chat.write(DANA, "intake", files=[for_review("Acme")], thread=old.id)
    missed = chat.thread_of(chat.write(SAM, "intake", files=[nda()]))
    chat.edit(forgetful, nda("Edited"))
    chat.write(SAM, "intake", files=[nda("Deleted")])
    teams.messages[-1]["deletedDateTime"] = datetime.now(UTC).isoformat()
    for _ in range(4):
        chat.write(SAM, "intake", "Is it down?")

    for _ in range(2):
        catch_up(office.desk)
        office.settle()

    assert "version 2" in chat.said(old)
    assert "Looks standard" in chat.said(missed)
    parties = [re.search(r"(\w+) Analytics", card.text)[1] for card in chat.cards()]
    assert sorted(parties) == ["Acme", "Acme", "Edited", "Harbor"]


def test_graph_is_searched_at_the_start_and_then_once_a_day(office, teams):
    searches = []

    for _ in range(26):
        teams.calls.clear()
        catch_up(office.desk)
        searches.append(sum(call.path.endswith(f"{INTAKE}/messages") for call in teams.calls))
        office.now += timedelta(hours=1)

    assert searches == [1, *[0] * 24, 1]


def test_a_file_that_a_flow_or_an_email_posts_opens_a_case(chat, teams):
    posted = chat.write(DANA, "intake", files=[nda()])
    teams.messages[-1]["from"] = {"user": None, "application": {"id": "a-flow"}}

    thread = chat.post(posted | {"from": {"id": "28:a-flow"}})

    assert "Looks standard" in chat.said(thread)
    assert "from an app or email" in chat.posts("legal")[0].text


def test_a_forwarded_message_whose_file_stayed_behind_gets_guidance(chat, teams):
    posted = chat.write(DANA, "intake")
    original = json.dumps({"originalMessageContent": f'<attachment id="{"0" * 36}"></attachment>'})
    teams.messages[-1]["attachments"] = [{"id": "1", "contentType": "forwardedMessageReference", "content": original}]

    assert "Attach it with the paperclip" in chat.said(chat.post(posted))


def test_our_copy_in_sharepoint_goes_with_a_deleted_upload(chat, teams):
    thread = chat.upload(DANA, escalating())

    chat.delete(thread)

    assert [path for channel, path in teams.library if channel == INTAKE] == [escalating().name]
