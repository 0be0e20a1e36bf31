import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.policy.playbook import load_playbook
from pipeline.outputs.backtest.labels import MAX_SHEET_BYTES, Label, LabelError, label_sheet, read_labels
from pipeline.outputs.backtest.pairing import pair_labels

PLAYBOOK = load_playbook()
SHEET = (
    "file,kind,rules,unsure,notes\nSociété – NDA.pdf,commercial,one_way arbitration,long_term,\n"
    "b.docx,,none,,\nc.pdf,,,,\n"
)
LABELS = [
    Label("Société – NDA.pdf", frozenset({"one_way", "arbitration"}), "commercial", frozenset({"long_term"})),
    Label("b.docx", frozenset()),
    Label("c.pdf"),
]


def read(text):
    return read_labels(text.encode(), PLAYBOOK)


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace("\n", "\r").encode(),
        SHEET.replace(",", ";").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + SHEET.replace(",", ";")).encode(),
        ("Past NDAs,,,,\n,,,,\n" + SHEET.replace("file,kind,rules", "File , Kind, RULES") + ",,,,\n").encode(),
        SHEET.replace("one_way arbitration", '"One-way; ARBITRATION,\n"').replace("none", "None.").encode(),
    ],
)
def test_a_sheet_as_spreadsheets_save_it(saved):
    assert read_labels(saved, PLAYBOOK) == LABELS


def test_rows_about_one_file_add_up():
    assert read("rules,file\none_way,a.pdf\nIndemnity,a.pdf") == [
        Label("a.pdf", frozenset({"one_way", "indemnification"}))
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,rules\na.pdf,none\nb.pdf,non_compeet", "Row 3: 'non_compeet' is not a rule.*Did you mean non_compete"),
        ("file,rules\na.pdf,none one_way", "none alone"),
        ("file,rules\na.pdf,one_way,arbitration", "Row 2 has more cells"),
        ("file,rules\na.pdf,none\na.pdf,one_way", "contradicts"),
        ("file,rules\n,one_way", "name is missing"),
        ("file,rules,kind\na.pdf,none,sales", "'sales' is not a kind"),
        ('file,rules\na.pdf,"one_way\nb.pdf,none', "quotes"),
        ("file,rules,rules\na.pdf,none,one_way", "Two columns"),
        ("name,flags\na.pdf,none", "no header row"),
        ("PK\3\4\0\0", "not a CSV"),
        pytest.param("x" * (MAX_SHEET_BYTES + 1), "too large", id="too large"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(LabelError, match=message):
        read(text)


@settings(derandomize=True, deadline=None)
@given(st.text("=+-@'\",; \taé1", min_size=1).filter(lambda name: name == name.strip()))
def test_any_name_survives_the_sheet_and_is_never_a_formula(name):
    label = Label(name, frozenset({"one_way"}), notes=name)
    sheet = label_sheet([label])
    assert read_labels(sheet, PLAYBOOK) == [label]
    cells = [cell for row in csv.reader(io.StringIO(sheet.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@", "\t")) for cell in cells)


@pytest.mark.parametrize("written", ["2024/Cafe\u0301.pdf", "café.PDF", "Café", "2024\\Café.pdf", "C:\\NDAs\\Café.pdf"])
def test_a_label_finds_its_file(written):
    label, stray = Label(written, frozenset()), Label("gone.pdf", frozenset())
    assert pair_labels(["2024/Café.pdf", "b.pdf"], [label, stray, Label("b.pdf")]) == (
        {"2024/Café.pdf": label},
        [stray],
    )


def test_a_name_that_fits_two_files_is_not_guessed():
    with pytest.raises(LabelError, match="could be"):
        pair_labels(["a/nda.pdf", "b/nda.pdf"], [Label("nda.pdf", frozenset())])
