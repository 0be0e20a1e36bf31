from dataclasses import replace

from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import escalating, for_review, nda


def test_a_pause_is_announced_and_survives_a_restart(office, chat):
    chat.command(LEE, "pause odd verdicts")
    office.start()

    for channel in ("legal", "intake"):
        assert "@lee has paused me" in chat.posts(channel)[0].text
    assert "Paused by @lee\nodd verdicts" in chat.command(DANA, "status").text


def test_while_paused_uploads_go_to_legal_unread_and_the_buttons_work(office, chat):
    chat.command(LEE, "pause")
    file = escalating()
    thread = chat.upload(DANA, file)

    assert "Going to Legal unread" in chat.said(thread)
    assert chat.files(chat.card().thread)[0].file == file
    assert chat.card().button("Approve as is").confirm
    assert not any(action.startswith("stage.") for action in office.actions())

    chat.fill_in(KIM, chat.card(), "Reject", reason="No")
    assert "Rejected by @kim" in chat.said(thread)


def test_resume_reads_only_what_is_still_undecided(chat):
    chat.command(LEE, "pause")
    decided = chat.upload(DANA, for_review())
    chat.click(LEE, chat.card(), "Approve as is")
    waiting = chat.upload(DANA, escalating())

    chat.command(KIM, "resume")

    assert "Non-US law" in chat.said(waiting)
    assert "Non-solicit" not in chat.said(decided)
    assert ["Non-solicit" in card.text for card in chat.cards()] == [False, True]
    assert "@lee @kim, I have now read NDA-2, and it has serious issues" in chat.said(chat.card().thread)


def test_a_running_review_stops_at_its_next_stage(office, chat):
    council, stages = office.desk.council, []

    class PausedMidway:
        def extract(self, *handed):
            chat.command(LEE, "pause")
            return council.extractor.extract(*handed)

        def analyze(self, *handed):
            stages.append("analyzer")
            return council.analyzer.analyze(*handed)

    office.desk.council = replace(council, extractor=PausedMidway(), analyzer=PausedMidway())
    thread = chat.upload(DANA, nda())

    assert stages == []
    assert "unread" in chat.said(thread)


def test_a_revision_sent_while_paused_reaches_legal_and_is_read_on_resume(chat):
    thread = chat.upload(DANA, escalating())
    chat.command(LEE, "pause")
    chat.upload(DANA, for_review("Acme"), thread=thread)
    assert "a new file in its thread, unread" in chat.said(chat.card().thread)

    chat.command(LEE, "resume")

    assert "NDA-1, version 2" in chat.card().text


def test_help_lists_the_kill_switch_and_answers_a_word_it_does_not_know(chat):
    assert "pause [reason]" in chat.command(LEE, "help").text
    assert chat.command(DANA, "").text == chat.command(DANA, "HELP").text
    assert "no command called “puase”" in chat.command(LEE, "puase now").text
    assert "Say which case" in chat.command(LEE, "audit").text
