import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from umpire_ai.files import Column, Inquiry, Layout, read_table, read_text, whole_number
from umpire_ai.kernel.errors import DataError

COLUMNS = (
    Column("model", "the model", ("model type",), required=True),
    Column("owner", "the owner"),
    Column("number", "the number", numeric=True),
)
MODELS = {"Tiger", "StuG", "Puma", "Panther"}
PLAIN = "model,owner,number\nTiger,Zoë,2\nStuG,O\u2019Hara,\n"
RECORDS = [{"model": "Tiger", "owner": "Zoë", "number": "2"}, {"model": "StuG", "owner": "O\u2019Hara", "number": ""}]
SHEET = [["model", "owner", "number"], ["Tiger", "Zoë", 2.0], ["StuG", "O\u2019Hara"]]

SAME = {
    "plain": PLAIN,
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "utf-32": PLAIN.encode("utf-32"),
    "windows-1252": PLAIN.encode("cp1252"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.rstrip(),
    "ctrl-z": PLAIN + "\x1a",
    "semicolons": PLAIN.replace(",", ";"),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "excel's unicode text": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "letter case": PLAIN.replace("model,owner,number", "MODEL_TYPE,Owner (optional),Number:"),
    "stray spaces": PLAIN.replace(",", " ,\u00a0 "),
    "quoted": PLAIN.replace("Tiger,Zoë", '"Tiger" , "Zoë"'),
    "separate accents": PLAIN.replace("ë", "e\u0308"),
    "empty rows": "\n" + PLAIN.replace("\n", "\n,,\n  \n"),
    "trailing separators": PLAIN.replace("2\n", "2,,\n"),
    "extra columns": 'id,number,notes,owner,model\n1,2,"a, b\nc",Zoë,Tiger\n2,,,O\u2019Hara,StuG\n',
    "title": "My tanks, painted; and not\nOwner,Zoë\n\n" + PLAIN,
    "totals": PLAIN + "TOTAL:,,2\n",
    "totals further in": PLAIN + ",Total,2\n",
    "comments": "# model\n" + PLAIN + "# Panther,Al,1\n",
    "header again": PLAIN.replace("StuG", "model,owner,number\nStuG"),
}
REFUSED = {
    "is empty": "\n,,\n",
    "has no header": "Tiger,Zoë,2\n",
    "line 1: the header has no 'model' column": "owner,number\nZoë,2\n",
    r"'Model type' \(B1\) has 'StuG' in B2. Is that the model": "model,Model type\nTiger,StuG\n",
    "'numbr' .* Is that the number": PLAIN.replace("number", "numbr"),
    "'Size' .* Is that the number": PLAIN.replace("number", "Size"),
    "line 2: '2' in D2 is under no heading": PLAIN.replace("Zoë", "Smith, Zoë"),
    "line 4: this line has another separator": PLAIN + "Puma;Al;1",
    "line 2: a quote is never closed": PLAIN.replace("Zoë", '"Zoë'),
    "line 4: a cell is far too long": PLAIN + "x" * 200_000,
    "Save it as UTF-8": PLAIN.encode("utf-16")[:-1],
    "as UTF-8 text": PLAIN.encode("utf-16-le"),
    "over 200 columns": PLAIN + "Puma," + "a," * 200,
    "not a text file": PLAIN.replace("Tiger", "Ti\0ger"),
    "1 MB": PLAIN + "\n" * 1_000_000,
    "old or password-protected": b"\xd0\xcf\x11\xe0" + bytes(100),
    "damaged": b"PK\x03\x04" + bytes(100),
}


def meaning(record):
    number = whole_number(record["number"] or "1")
    return (record["model"], number) if record["model"] in MODELS and number is not None else None


LAYOUT = Layout(COLUMNS, "model", "number", MODELS.__contains__, meaning, 100, "models")


def settled(file, answers=None):
    """The rows and the notes."""
    inquiry = Inquiry(str(file), answers)
    table = read_table(LAYOUT, inquiry)
    inquiry.require_settled("table")
    return table.rows, inquiry.notes


@pytest.fixture
def read(tmp_path):
    def table(content):
        file = tmp_path / "models.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return settled(file)

    return table


def workbook(folder, *sheets, hidden=()):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(folder / "models.xlsx")
    return folder / "models.xlsx"


def records(table):
    return [row.cells for row in table[0]]


@pytest.mark.parametrize("kind", SAME)
def test_a_table_reads_the_same_however_it_was_saved(read, kind):
    assert records(read(SAME[kind])) == RECORDS


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(read, cause):
    with pytest.raises(DataError, match=cause) as refusal:
        read(REFUSED[cause])
    assert "models.csv" in str(refusal.value)


def test_rows_know_their_lines_and_unread_columns_are_listed(read):
    rows, notes = read(SAME["extra columns"])
    assert [row.where.rpartition(", ")[2] for row in rows] == ["line 2", "line 4"]
    assert notes == ["Columns not read: 'id', 'notes'."]


def test_a_record_may_look_like_a_total_or_a_comment(read):
    assert [row["owner"] for row in records(read("owner,model\nTotal,Tiger\n#1,StuG\n"))] == ["Total", "#1"]


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(DataError, match="There is no file"):
        settled(tmp_path / "none.csv")
    with pytest.raises(DataError, match="cannot be read"):
        settled(tmp_path)


def test_a_workbook_is_read_from_the_visible_sheet_that_has_the_table(tmp_path):
    decorated = [["My tanks", date(1945, 2, 8)], [], *SHEET, ["Total", None, "=SUM(C4:C5)"]]
    table = settled(workbook(tmp_path, [["Notes"]], decorated, SHEET, hidden=[2]))
    assert records(table) == RECORDS
    assert table[0][0].where.endswith("sheet 'S1', row 4")
    assert table[1][-1] == "Sheets not read: 'S0', 'S2' (hidden)."


def test_a_doubtful_workbook_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"(?s)sheet 'S0', row 1: this sheet is one of several.*sheet 'S1'"):
        settled(workbook(tmp_path, SHEET, SHEET))
    with pytest.raises(DataError, match="row 4: a formula has no value"):
        settled(workbook(tmp_path, [*SHEET, ["Puma", "Al", "=1+1"]]))


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(file := workbook(tmp_path, SHEET), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(11_000_000))
    with pytest.raises(DataError, match="10 MB"):
        settled(file)


def test_the_libraries_are_loaded_only_for_a_file():
    subprocess.run(
        [sys.executable, "-c", "import sys, umpire_ai.files; assert not {'openpyxl', 'bs4'} & {*sys.modules}"],
        check=True,
    )


@pytest.mark.parametrize("data", [PLAIN.encode("cp1252"), b"model\nTiger\x81\n", b""])
def test_no_installed_detector_has_a_say(tmp_path, monkeypatch, data):
    consulted = []
    monkeypatch.setattr("bs4.dammit._chardet_dammit", consulted.append)
    (tmp_path / "a.txt").write_bytes(data)
    with suppress(DataError):
        read_text(tmp_path / "a.txt")
    assert consulted == []


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, len(PLAIN)), st.integers(0, 9), st.binary(max_size=6) | st.sampled_from([b'"', b",", b"\n"]))
def test_a_mangled_table_is_read_or_refused(read, at, cut, junk):
    try:
        read(PLAIN.encode()[:at] + junk + PLAIN.encode()[at + cut :])
    except DataError as error:
        assert "models.csv" in str(error)
