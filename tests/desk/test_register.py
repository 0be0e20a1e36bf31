import csv
from io import BytesIO

import openpyxl

from bot.cli.main import main
from testkit.desk.chat import DANA, LEE, SAM
from testkit.desk.ndas import escalating, for_review, nda, signed

DATED_2029 = [("March 1, 2026", "June 1, 2029")]


def import_folder(folder, *files, options=()):
    folder.mkdir(exist_ok=True)
    for name, data in files:
        (folder / name).write_bytes(data)
    return main(["import", str(folder), *options])


def test_find_forgives_spelling_and_gives_status_and_term(chat):
    chat.upload(DANA, nda("Vandelay"), for_review("Globex"))

    for typed in ("vandelay", "VANDALAY", "vnadelay analytics inc", "van delay", "NDA-1"):
        found = chat.command(SAM, f"find {typed}").text
        assert "NDA-1 · Vandelay Analytics, Inc. · with Legal · term 1 year" in found
        assert "Globex" not in found
    for typed in ("umbrella", "initech", "%", "';--"):
        assert "no NDA" in chat.command(SAM, f"find {typed}").text


def test_a_name_typed_with_two_letters_missing_comes_before_one_with_another_initial(chat):
    chat.upload(DANA, nda("Farensol"), nda("Marrensol"))

    found = chat.command(SAM, "find marensol analytcs").text

    assert found.index("Marrensol") < found.index("Farensol")


def test_an_upload_from_a_known_counterparty_says_so(chat):
    chat.upload(DANA, nda("Acme"))

    said = chat.said(chat.upload(SAM, escalating("Acme")))

    assert "Already on file: NDA-1 · Acme Analytics, Inc." in said
    assert "Already on file" not in chat.said(chat.upload(SAM, nda("Hooli")))


def test_the_same_file_twice_points_to_the_first_case(chat):
    chat.upload(DANA, nda())

    thread = chat.upload(SAM, nda()._replace(name="copy.txt"))

    assert "already have this exact file.\nNDA-1" in chat.said(thread)
    assert len(chat.cards()) == 1
    chat.click(SAM, chat.verdict(thread), "Open a new case anyway")
    assert "already has a case" in chat.click(SAM, chat.verdict(thread), "Open a new case anyway").text
    assert len(chat.cards()) == 2


def test_import_fills_the_register_once_and_posts_nothing(office, chat, tmp_path, capsys):
    files = [signed(nda("Hooli", swaps=DATED_2029)), ("empty.pdf", b""), (".DS_Store", b"x")]

    assert import_folder(tmp_path / "signed", *files) == 1
    assert "1 imported, 0 already on file, 1 skipped." in capsys.readouterr().out
    import_folder(tmp_path / "signed")
    assert "0 imported, 1 already on file" in capsys.readouterr().out
    office.wait()

    found = chat.command(SAM, "find hooli").text
    assert "Hooli Analytics, Inc. · signed · term 1 year, confidential for 3 years · expiry 1 Jun 2030" in found
    assert chat.posts("legal") == chat.posts("intake") == []
    assert "0 NDAs received" in chat.command(LEE, "stats").text
    assert "Already on file: NDA-1" in chat.said(chat.upload(DANA, for_review("Hooli")))


def test_a_private_import_is_for_approvers_only(chat, tmp_path):
    import_folder(tmp_path / "signed", signed(nda("Hooli")), options=["--private"])

    assert "Hooli" not in chat.command(SAM, "find hooli").text
    assert "Hooli" in chat.command(LEE, "find hooli").text


def test_the_owner_is_reminded_once_before_an_nda_expires(office, chat, tmp_path):
    file = nda(swaps=DATED_2029)
    thread = chat.upload(DANA, file)
    chat.click(LEE, chat.card(), "Approve as is")
    chat.upload(DANA, signed(file), thread=thread)

    office.wait(days=57)
    assert chat.posts(DANA) == []
    office.wait(days=1)
    office.wait(days=1)

    assert ["expires on 1 Jun 2030" in post.text for post in chat.posts(DANA)] == [True]


def test_import_sets_aside_a_file_with_no_signature(chat, tmp_path, capsys):
    import_folder(tmp_path / "signed", nda("Hooli"))

    assert "Hooli_NDA.txt: set aside: It shows no signature." in capsys.readouterr().out
    assert "no NDA" in chat.command(LEE, "find hooli").text
    import_folder(tmp_path / "signed", options=["--all-signed"])
    assert "1 imported" in capsys.readouterr().out


def test_find_gives_the_key_terms_and_the_file_and_says_expired(office, chat, tmp_path):
    file = signed(nda("Hooli", swaps=DATED_2029))
    import_folder(tmp_path / "signed", file)
    office.now = office.now.replace(month=7)

    found = chat.command(SAM, "find hooli")
    chat.click(SAM, found, "Send me the file")

    for words in ("· expired ·", "Initech, Inc.", "data-integration partnership", "Delaware", "both sides'"):
        assert words in found.text
    assert "Disclosures ended on 1 Jun 2030 · the duty of secrecy ends on 1 Jun 2032" in found.text
    assert chat.posts(SAM)[-1].file == file


def test_legal_lists_by_finding_status_and_expiry(chat, tmp_path):
    import_folder(tmp_path / "signed", signed(nda("Hooli", swaps=DATED_2029)), signed(for_review("Vandelay")))
    chat.upload(DANA, for_review("Globex"))

    def listed(words):
        text = chat.say(LEE, words, where=LEE)[1][0].text
        return [name for name in ("Globex", "Hooli", "Vandelay") if name in text]

    assert listed("which have a non-solicit?") == ["Globex", "Vandelay"]
    assert listed("list signed non_solicit") == listed("list expired") == ["Vandelay"]
    assert listed("what expires in the next 90 days?") == listed("list in force") == ["Hooli"]
    assert listed("list expiring 30") == []
    chat.fill_in(LEE, chat.card(), "Correct the findings", wrong="non_solicit")
    assert listed("list non-solicit") == ["Vandelay"]
    assert "no finding or status" in chat.command(LEE, "list zebras").text
    assert "Only an approver" in chat.command(DANA, "list").text


def test_the_export_has_names_keeps_text_as_text_and_hides_private_cases(office, chat, tmp_path):
    thread = chat.upload(DANA, nda("Globex"))
    chat.fill_in(DANA, chat.verdict(thread), "Add purpose or deadline", purpose="=1+1")
    chat.click(LEE, chat.card(), "Approve as is")
    chat.upload(SAM, nda("Hooli"), direct=True)

    assert "Only an approver" in chat.command(DANA, "export").text
    chat.command(LEE, "export")
    main(["register", "export", "-o", str(tmp_path / "all.csv"), "--private"])

    heading, globex, private = openpyxl.load_workbook(BytesIO(chat.posts(LEE)[-1].file.data)).active.rows
    cells = {name.value: cell for name, cell in zip(heading, globex, strict=True)}
    assert (cells["Sent in by"].value, cells["Approved by"].value) == (DANA, LEE)
    assert (cells["Purpose"].value, cells["Purpose"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in private if cell.value][1:] == ["yes"]
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["Purpose"], rows[1]["Counterparty"]) == ("'=1+1", "Hooli Analytics, Inc.")
    assert office.actions().count("register.exported") == 2
