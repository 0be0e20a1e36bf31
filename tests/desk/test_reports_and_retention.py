import re
from io import BytesIO

from PIL import Image

from bot.cli.main import main
from testkit.desk.chat import DANA, KIM, LEE
from testkit.desk.ndas import escalating, for_review, nda, signed


def digests(chat):
    return [post for post in chat.posts("legal") if "Weekly digest" in post.text]


def test_audit_tells_a_cases_whole_story(chat):
    chat.upload(DANA, for_review())
    chat.fill_in(LEE, chat.card(), "Reject", reason="Too wide")
    chat.command(KIM, "reopen nda-1 They called")
    chat.click(KIM, chat.card(), "Approve as is")

    story = chat.command(LEE, "audit NDA-1").text

    steps = [
        "@dana sent file 1",
        "adversary and critic ran",
        "sent it for review",
        "Findings: Non-solicit",
        "@lee rejected it: “Too wide”",
    ]
    places = [story.index(step) for step in [*steps, "@kim reopened it: “They called”", "@kim approved it"]]
    assert places == sorted(places)
    assert re.search(r"\w{3} \d+ \w{3} 20\d\d \(UTC\)", story)
    assert "non_solicit" not in story


def test_stats_give_volume_speed_flags_and_agreement(office, chat):
    chat.upload(DANA, nda(), for_review(), escalating())
    office.wait(hours=3)
    chat.click(LEE, chat.cards()[0], "Approve as is")
    chat.command(LEE, "autonomy 2 confirm")
    chat.upload(DANA, nda("Hooli"))

    stats = chat.command(LEE, "stats").text

    assert "4 NDAs received. Cleared without a lawyer: 1 of 4 (25%)" in stats
    assert "time to decision: 1.5 hours" in stats
    assert "█ Non-solicit: 2" in stats
    assert "Looked standard, and was approved: 1 of 1" in stats


def test_the_digest_comes_once_each_monday_with_a_chart_and_a_hash_that_verifies(office, chat):
    office.wait()
    chat.upload(DANA, nda())
    office.wait(days=5, hours=22)
    assert digests(chat) == []

    office.wait(hours=1)
    office.wait(days=1)

    [digest] = digests(chat)
    assert "1 NDA received" in digest.text
    assert Image.open(BytesIO(chat.posts("legal")[-1].file.data)).format == "PNG"
    assert main(["audit", "verify", "--head", re.search(r"[0-9a-f]{64}", digest.text)[0]]) == 0
    assert main(["audit", "verify", "--head", "0" * 64]) == 1


def test_a_purge_leaves_no_word_on_disk_and_still_shows_who_decided(office, chat):
    thread = chat.upload(DANA, escalating("Zanzibar"))
    chat.fill_in(DANA, chat.verdict(thread), "Add purpose or deadline", purpose="Project Quokka")
    assert "Zanzibar" in chat.said(chat.upload(KIM, escalating("Zanzibar")))
    assert "still owes an answer" in chat.command(LEE, "purge NDA-1 confirm").text
    chat.fill_in(LEE, chat.card(), "Request changes", reason="Xylophone clause")
    assert "purge NDA-1 confirm" in chat.command(LEE, "purge NDA-1").text
    assert "Zanzibar" in chat.card().text

    chat.command(LEE, "purge NDA-1 confirm")

    on_disk = b"".join(path.read_bytes() for path in office.settings.data_dir.glob("*")).lower()
    assert [word for word in (b"zanzibar", b"quokka", b"xylophone", b"irreparable") if word in on_disk] == []
    assert "Zanzibar" not in chat.card().text + chat.verdict(thread).text
    assert "@lee requested changes" in chat.command(LEE, "audit NDA-1").text


def test_retention_is_off_by_default_and_spares_open_cases_and_ndas_in_force(office, chat):
    in_force = nda("Hooli", swaps=[("March 1, 2026", "March 1, 2030")])
    thread = chat.upload(DANA, in_force)
    chat.click(LEE, chat.card(), "Approve as is")
    chat.upload(DANA, signed(in_force), thread=thread)
    chat.upload(DANA, for_review(), escalating())
    chat.fill_in(LEE, chat.card(), "Reject", reason="No")
    office.wait(days=40)
    assert "retention 30 confirm" in chat.command(LEE, "retention 30").text
    office.wait(days=1)
    assert "case.purged" not in office.actions()

    chat.command(LEE, "retention 30 confirm")
    office.wait(days=1)

    assert [entry.case_ref for entry in office.log() if entry.action == "case.purged"] == ["NDA-3"]
