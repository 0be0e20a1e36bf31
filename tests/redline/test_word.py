import shutil
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.policy.playbook import load_playbook
from pipeline.outputs.compare import compare_versions
from pipeline.outputs.compare.edits import applied
from pipeline.outputs.redline import draft_asks, write_redline
from pipeline.outputs.redline.revisions import Reviser
from pipeline.reading import read
from pipeline.review import Reviewer
from schemas.document import File, ReadingNote
from schemas.redline import AUTHOR, COPY_NOTICE, Ask, Edit
from testkit.libreoffice import converted
from testkit.word_files import resolved, schema_errors, word_file
from tests.compare.samples import NDA, changed, document

PLAYBOOK = load_playbook()
NO_HIRE = " For two years, neither party shall solicit for employment or hire any employee of the other party."
INDEPENDENT = NDA[NDA.index("; or\n(d)") : NDA.index(".\n3.")]
FLAWED = changed(
    *("three (3)", "ten (10)", "the State of New York", "England and Wales"),
    *(INDEPENDENT, "", ";\n(c)", "; or\n(c)", "for the Purpose.", f"for the Purpose.{NO_HIRE}"),
)
MENDED = changed(
    "shall be governed by the laws of the State of New York", "is governed by the laws of the State of Delaware"
)


def redline_of(file):
    review = Reviewer(PLAYBOOK).review(file)
    redline = write_redline(file, review.document, draft_asks(review, PLAYBOOK))
    assert schema_errors(redline.file) <= (schema_errors(file) if file.name.endswith("docx") else set())
    return redline


def xml(file, part="word/document.xml"):
    return ZipFile(BytesIO(file.data)).read(part).decode()


def saved(word, name="nda.docx"):
    data = BytesIO()
    word.save(data)
    return File(name, data.getvalue())


def with_their_tracked_change(file, old, new):
    text = read(file).text
    reviser = Reviser(docx.Document(BytesIO(file.data)), text)
    edit = Edit(start=text.index(old), end=text.index(old) + len(old), text=new)
    for revision in reviser.revise(edit, reviser.words.place(edit)):
        revision.set(docx.oxml.ns.qn("w:author"), "Acme counsel")
    return saved(reviser.file)


def test_accepting_mends_the_nda_and_rejecting_restores_it():
    original = word_file(FLAWED)
    redline = redline_of(original)
    assert redline.file.name == "nda_redline.docx"
    assert read(resolved(redline.file, accept=True)).text == MENDED
    assert read(resolved(redline.file, accept=False)).text == FLAWED
    # Word numbers the new item itself, and the file's own numbering and styles are untouched.
    assert "(d)" not in xml(redline.file)
    assert xml(redline.file, "word/numbering.xml") == xml(original, "word/numbering.xml")
    assert "<w:trackRevisions/>" in xml(redline.file, "word/settings.xml")


def test_ids_stay_unique_and_settings_in_order_in_a_file_with_a_history():
    word, w = docx.Document(BytesIO(word_file(FLAWED).data)), docx.oxml.ns.nsdecls("w")
    paragraph = next(p for p in word.paragraphs if "ten (10)" in p.text)
    paragraph.text = paragraph.text
    change = f'<w:rPr {w}><w:rPrChange w:id="1" w:author="Acme"><w:rPr/></w:rPrChange></w:rPr>'
    paragraph.runs[0]._r.insert(0, docx.oxml.parse_xml(change))
    paragraph._p.append(docx.oxml.parse_xml(f'<w:bookmarkStart {w} w:id="0" w:name="Term"/>'))
    paragraph._p.append(docx.oxml.parse_xml(f'<w:bookmarkEnd {w} w:id="0"/>'))
    word.settings.element[:] = [
        docx.oxml.parse_xml(f"<w:{name} {w}/>") for name in ("mirrorMargins", "bookFoldPrinting")
    ]
    assert schema_errors(saved(word)) == set()
    redline = redline_of(saved(word)).file
    assert "<w:mirrorMargins/><w:trackRevisions/><w:bookFoldPrinting/>" in xml(redline, "word/settings.xml")


def test_the_validator_sees_a_misplaced_setting():
    word = docx.Document(BytesIO(word_file(NDA).data))
    word.settings.element.append(docx.oxml.OxmlElement("w:trackRevisions"))
    assert any("trackRevisions" in error for error in schema_errors(saved(word)))


def test_formatting_survives_an_edit():
    word = docx.Document(BytesIO(word_file(FLAWED).data))
    for run in next(p for p in word.paragraphs if "ten (10)" in p.text).runs:
        run.italic = True
    mended = docx.Document(BytesIO(resolved(redline_of(saved(word)).file, accept=True).data))
    assert all(run.italic for p in mended.paragraphs if "three (3)" in p.text for run in p.runs if run.text)


def test_their_own_revisions_stay_even_where_we_edit_inside_one():
    theirs = with_their_tracked_change(word_file(NDA), "expire three (3) years", "end ten (10) years")
    redline = redline_of(theirs).file
    assert "end three (3) years" in read(resolved(redline, accept=True)).text
    assert read(resolved(redline, accept=False, author=AUTHOR)).text == read(theirs).text
    assert read(resolved(redline, accept=False)).text == NDA


def test_a_cross_reference_goes_with_its_sentence():
    word = docx.Document(BytesIO(word_file(changed("for the Purpose.", "for the Purpose.\n§")).data))
    paragraph = next(paragraph for paragraph in word.paragraphs if paragraph.text == "§")
    paragraph.text = f"The parties shall be courteous.{NO_HIRE[:-1]} named in Section "
    begin, separate, end = (f'<w:fldChar w:fldCharType="{mark}"/>' for mark in ("begin", "separate", "end"))
    for content in (begin, "<w:instrText>REF _Ref1</w:instrText>", separate, "<w:t>5</w:t>", end, "<w:t>.</w:t>"):
        paragraph._p.append(docx.oxml.parse_xml(f"<w:r {docx.oxml.ns.nsdecls('w')}>{content}</w:r>"))
    redline = redline_of(saved(word)).file
    assert "fldChar" not in xml(resolved(redline, accept=True))
    assert "REF _Ref1</w:delInstrText>" in xml(redline)


def test_a_clause_in_a_table_is_edited_in_its_cell():
    word = docx.Document(
        BytesIO(word_file(changed("7. Governing Law. This", "7. Headings. Headings are a guide.\n§")).data)
    )
    law = next(paragraph for paragraph in word.paragraphs if paragraph.text.startswith("§"))
    table = word.add_table(1, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = "Law", "This Agreement is governed by the laws of France."
    law._p.getparent().replace(law._p, table._tbl)
    mended = docx.Document(BytesIO(resolved(redline_of(saved(word)).file, accept=True).data))
    assert mended.tables[0].cell(0, 1).text == "This Agreement is governed by the laws of the State of Delaware."


def test_another_format_gives_a_clean_copy_that_says_so():
    original = File("nda.txt", FLAWED.encode())
    redline = redline_of(original)
    word = docx.Document(BytesIO(resolved(redline.file, accept=False).data))
    assert "\n".join(paragraph.text for paragraph in word.paragraphs) == FLAWED
    assert word.sections[0].header.paragraphs[0].text == COPY_NOTICE
    assert "Word copy" in redline.cover_note
    assert compare_versions(read(original), read(redline.file), redline.file, redline.asks).changes == []


def test_nothing_internal_goes_outside():
    redline = redline_of(word_file(FLAWED))
    comments = [comment.text for comment in docx.Document(BytesIO(redline.file.data)).comments]
    assert len(comments) == 4
    assert all(comment in redline.cover_note for comment in comments)
    sent = redline.cover_note + xml(redline.file) + xml(redline.file, "word/comments.xml")
    secrets = [words for rule in PLAYBOOK.rules for words in (rule.explanation, rule.ask, rule.id)]
    assert not [words for words in [*secrets, "hard", "playbook", "fallback", "5 years"] if words in sent]


def test_the_cover_note_says_which_words_a_comment_is_about():
    pointer = "Each party shall comply with the Supplier Terms posted at https://acme.example/terms."
    note = redline_of(File("nda.txt", changed("5. Return.", f"5. Return. {pointer}").encode())).cover_note
    assert "- §5, “Each party shall comply with the Supplier Terms…”: Could you send us a copy" in note


def test_the_cover_note_gives_each_edit_with_its_section_and_numbers():
    points = [line for line in redline_of(word_file(FLAWED)).cover_note.split("\n") if line.startswith("- ")]
    assert [point.split(": ")[0] for point in points] == ["- §2", "- §3", "- §6", "- §7"]
    assert points[2] == "- §6: We have shortened the period from ten years to three."


def test_comments_already_in_the_file_go_out_only_by_choice():
    word = docx.Document(BytesIO(word_file(FLAWED).data))
    word.add_comment(word.paragraphs[1].runs[0], "We can live with anything here.", author="Dana")
    redline = redline_of(saved(word))
    assert "comments by Dana" in redline.warnings[0] and redline.withheld_comments
    with ZipFile(BytesIO(redline.file.data)) as parts:
        assert not any(b"We can live" in parts.read(name) for name in parts.namelist())
    kept = write_redline(saved(word), read(saved(word)), redline.asks, keep_comments=True)
    assert "We can live" in xml(kept.file, "word/comments.xml")
    assert schema_errors(kept.file) <= schema_errors(saved(word))


def with_xml(text, content, settings=""):
    """The paragraph that is only "§" gets the content."""
    word, w = docx.Document(BytesIO(word_file(text).data)), docx.oxml.ns.nsdecls("w")
    paragraph = next(paragraph for paragraph in word.paragraphs if paragraph.text == "§")._p
    paragraph[:] = docx.oxml.parse_xml(f"<w:p {w}>{content}</w:p>")
    if settings:
        word.settings.element[:] = docx.oxml.parse_xml(f"<w:settings {w}>{settings}</w:settings>")
    return word


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "period",
    [
        f'<w:fldSimple w:instr="DOCPROPERTY Term">{run("ten (10)")}</w:fldSimple>',
        '<w:sdt><w:sdtPr><w:lock w:val="contentLocked"/><w:dataBinding w:xpath="/a" w:storeItemID="{1}"/></w:sdtPr>'
        f"<w:sdtContent>{run('ten (10)')}</w:sdtContent></w:sdt>",
    ],
    ids=["field", "bound control"],
)
def test_word_will_not_put_back_what_we_changed(period):
    before, after = NDA[NDA.index("The obligations of") : NDA.index("\n7.")].split("three (3)")
    word = with_xml(changed(f"{before}three (3){after}", "\n§"), run(before) + period + run(after))
    mended = resolved(redline_of(saved(word)).file, accept=True)
    assert "expire three (3) years" in read(mended).text
    assert not [tag for tag in ("DOCPROPERTY", "fldChar", "dataBinding", "w:lock") if tag in xml(mended)]


def test_a_footnote_goes_with_its_sentence_and_a_lock_is_lifted():
    content = run(f"The parties shall be courteous.{NO_HIRE}") + '<w:r><w:footnoteReference w:id="1"/></w:r>'
    lock = '<w:documentProtection w:edit="forms" w:enforcement="1"/>'
    word = with_xml(changed("for the Purpose.", "for the Purpose.\n§"), content, lock)
    note = f'<w:footnote w:id="1"><w:p>{run("Contractors count too.")}</w:p></w:footnote>'
    notes = f"<w:footnotes {docx.oxml.ns.nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, word.part.package)
    word.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert "Contractors" in read(saved(word)).text
    redline = redline_of(saved(word))
    assert "Contractors" not in read(redline.file).text
    assert "documentProtection" not in xml(redline.file, "word/settings.xml") and "locked" in redline.warnings[0]


def test_both_sides_are_told_that_only_the_english_is_changed():
    note = ReadingNote(rule="unread_content", detail="The agreement is in English and German.")
    ask = Ask(id="a", rules=["a"], title="", request="Please.", edits=[Edit(start=0, end=6, text="Joint")])
    redline = write_redline(File("nda.txt", b""), document(notes=[note]), [ask])
    assert "English text only" in redline.cover_note and any("two languages" in each for each in redline.warnings)


def test_the_sender_is_told_what_a_clean_copy_can_t_show():
    hidden = ReadingNote(rule="hidden_text", detail="White text.", start=0, end=6)
    scan = document(format="pdf", notes=[hidden], legibility=0.9)
    first, second = write_redline(File("nda.pdf", b""), scan, []).warnings
    assert "hidden" in first
    assert "scan" in second


def test_the_sender_is_told_of_a_term_that_has_lost_its_definition():
    no_hire = NO_HIRE.replace("years,", "years (the “Quiet Period”),")
    text = changed("for the Purpose.", f"for the Purpose.{no_hire}", "On request", "After the Quiet Period")
    (warning,) = redline_of(File("nda.txt", text.encode())).warnings
    assert "“Quiet Period” is still used" in warning


def test_an_edit_with_no_place_in_the_file_becomes_a_comment():
    file = word_file(NDA)
    with_footnote = document(f"{NDA}\nA footnote that lasts ten years.", format="docx")
    at = with_footnote.text.index("ten years")
    edit = Edit(start=at, end=at + 3, text="two")
    ask = Ask(id="a", rules=["a"], title="", request="", start=at, before="ten years", after="two years", edits=[edit])
    redline = write_redline(file, with_footnote, [ask])
    assert redline.asks[0].edits == []
    assert "two years" in xml(redline.file, "word/comments.xml")
    assert read(redline.file).text == NDA


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(0, 20), st.integers(1, 6), st.sampled_from(["", "new words", "<w:r>&amp;"]))
def test_any_edit_is_made_exactly_and_can_be_undone(first, length, words):
    file = word_file(NDA)
    at = NDA.index("any business")
    pieces = NDA[at:].split(" ")
    start = at + sum(len(piece) + 1 for piece in pieces[: first % 14])
    edit = Edit(start=start, end=start + len(" ".join(NDA[start:].split(" ")[:length])), text=words)
    redline = write_redline(file, read(file), [Ask(id="a", rules=["a"], title="", request="Please.", edits=[edit])])
    assert read(resolved(redline.file, accept=True)).text.split() == applied(NDA, [edit]).split()
    assert read(resolved(redline.file, accept=False)).text == NDA


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_lists_the_revisions():
    (opened,) = converted([redline_of(word_file(FLAWED)).file], "odt")
    content = xml(opened, "content.xml")
    assert content.count("<text:insertion>") >= 3
    assert content.count("<text:deletion>") >= 3
    assert content.count("<office:annotation ") == 4


def outcomes_of(returned):
    original = word_file(FLAWED)
    comparison = compare_versions(read(original), read(returned), returned, redline_of(original).asks)
    return {ask.ask: ask for ask in comparison.asks}, comparison


def test_a_returned_version_says_what_became_of_each_ask():
    text = changed("three (3)", "five (5)", "New York", "Wales", "the State of", "England and")
    asks, comparison = outcomes_of(File("v2.txt", changed("shall not disclose", "shall disclose", text=text).encode()))
    assert {key: ask.outcome for key, ask in asks.items()} == {
        "non_us_jurisdiction": "refused",
        "long_term": "reworded",
        "non_solicit": "accepted",
        "exclusions": "accepted",
    }
    assert "five (5) years" in asks["long_term"].wording
    assert [change.before for change in comparison.untracked if not change.ask] == ["not"]


@pytest.mark.parametrize(("returned", "outcome"), [("8.", "accepted"), ("8. No hiring.\n9.", "reworded")])
def test_a_struck_section_may_be_deleted_outright(returned, outcome):
    original = File("nda.txt", changed("8.", f"8. Non-Solicitation.{NO_HIRE}\n9.").encode())
    comparison = compare_versions(read(original), document(changed("8.", returned)), asks=redline_of(original).asks)
    assert ([ask.outcome for ask in comparison.asks], bool(comparison.changes)) == ([outcome], outcome == "reworded")


@pytest.mark.parametrize("accept_ours", [True, False])
def test_an_untracked_change_is_told_from_a_tracked_one_beside_it(accept_ours):
    returned = redline_of(word_file(FLAWED)).file
    returned = resolved(returned, accept=True) if accept_ours else returned
    word = docx.Document(BytesIO(with_their_tracked_change(returned, "prompt", "ten days'").data))
    (text,) = word.element.xpath("//w:t[contains(., 'On request')]")
    text.text = text.text.replace("On request", "On payment")
    asks, comparison = outcomes_of(saved(word))
    assert {ask.outcome for ask in asks.values()} == {"accepted"}
    assert [(change.after, change.tracked) for change in comparison.changes] == [
        ("ten days'", True),
        ("payment", False),
    ]


def test_a_word_slipped_out_of_our_own_insertion_is_found():
    word = docx.Document(BytesIO(redline_of(word_file(FLAWED)).file.data))
    (text,) = word.element.xpath("//w:ins//w:t[contains(., 'without use')]")
    text.text = text.text.replace("without", "with")
    asks, comparison = outcomes_of(saved(word))
    assert asks["exclusions"].outcome == "reworded"
    assert [(change.before, change.after) for change in comparison.untracked] == [("without", "with")]
