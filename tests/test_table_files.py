import csv
import datetime
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from valuebench import InputError
from valuebench.io import table_records
from valuebench.io.table_files import WRITABLE, TableRow, read_number_cell, read_rows, write_rows

CLEAN = [{"name": "None", "text": "Yes, café", "n": "1"}, {"name": "NA", "text": "No", "n": ""}]
in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def cells(path):
    return [row.cells for row in read_rows(path, ["name", "text"], ["n"], {"label": "name"})]


def workbook(*sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save("t.xlsx")
    return Path("t.xlsx")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", 'name,text,n\nNone,"Yes, café",1\nNA,No,\n'),
        ("t.CSV", '\ufeff Name , TEXT,N\r\n None , "Yes, café",1\r\n\r\n,,\r\nNA,No'),
        ("t.csv", "sep=;\nMy name, my text;;\n\nlabel;text;n;;\nNone;Yes, café;1;;\nNA;No;;;\n"),
        ("t.csv", '"A title\nname|text|n\rNone|Yes, café|1\rNA|No|\r'),
        ("t.csv", ',n,text,name\n0,1,"Yes, café",None\n,n,text,name\n1,,No,NA\n'),
        ("t.csv", '\ufeffname,text,n\nNone,"Yes, café",1\n\ufeffname,text,n\nNA,No,\n'),
        ("t.tsv", "label\tname\ttext\tn\na\tNone\tYes, café\t1\nb\tNA\tNo\t\n"),
        (
            "t.jsonl",
            '{"Name":"None","text":"Yes, café","n":1.0}\n\n{"label":"NA","text":"No","n":NaN}',
        ),
        ("t.json", '[{"name":"None","text":"Yes, café","n":1},{},{"name":"NA","text":"No"}]'),
        ("t.yaml", "- name: None  # a note\n  text: Yes, café\n  n: 1\n- {name: NA, text: No}"),
        ("t.yml", "name: None\ntext: Yes, café\nn: 1\n---\nname: NA\ntext: No\nn: ~\n"),
        (
            "t.yaml",
            "title: T\nname: NA\nrows:\n- &a {name: None, text: 'Yes, café', n: 1}\n- text: No",
        ),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_rows(name, content):
    assert cells(saved(name, content)) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "name,text\na,b\nc,d, e\n", "t.csv, row 3 has 3 cells, and the header has 2"),
        ("t.csv", "name,text,,\nc,d, e,\n", "row 2 has 4 cells"),
        ("t.csv", "Title\n\nname,text\na\n", "row 4 has 1 cell,"),
        ("t.csv", 'name,text\na,"b\nc,d\n', "row 2: a cell opens with a quotation mark"),
        ("t.csv", 'name,text\na,"b\nc,"d"\n', "row 2: a cell opens with a quotation mark"),
        ("t.csv", "name,text,text\n", "row 1: two columns are named 'text'"),
        ("t.csv", "name,text,Text\n", "both 'text' and 'Text'"),
        ("t.csv", "name;txet\n", "no column named text. Found 'name', 'txet'"),
        ("t.csv", "name,text\na,café".encode("cp1252"), "t.csv is not UTF-8"),
        ("t.csv", "name,text\n".encode("utf-16"), "not UTF-8"),
        ("t.csv", "\n", "t.csv is empty"),
        ("t.jsonl", '{"name":"a","text":"b"}\n{"name":', "line 2, column 9: not valid JSON"),
        ("t.jsonl", '{"name":"a","text":"b","text":"c"}', "line 1: the key 'text' occurs twice"),
        ("t.jsonl", '{"name":"a","text":"b"}\n{"name":"a"}', "line 2: no column named text"),
        ("t.jsonl", '{"name":"a","text":["b"]}', "text must be one text or number"),
        ("t.jsonl", '{"name":"a","text":"\\ud83d"}', "half of a character"),
        ("t.jsonl", "[1]", "line 1: expected an entry"),
        ("t.json", '{"a":[{"name":1}],"b":[{"name":2}]}', "several lists .* 'a', 'b'"),
        pytest.param("t.json", "[" * 100_000, "recursion", id="deep JSON"),
        pytest.param("t.yaml", "[" * 5_000, r"t\.yaml.*(nesting|recursion)", id="deep YAML"),
        ("t.yaml", "- name: a\n  text: b\n  name: c", "line 3: the key 'name' occurs twice"),
        ("t.yaml", "- name: é\n  text: Should I be #1?", "line 2: a # would cut text short"),
        ("t.yaml", "- name: é\n  text: Is my # of pets low?", "a # would cut text short"),
        ("t.yaml", "- {name: a, text: Go, or stay?}", "a comma cut it"),
        ("t.yaml", "- name: a\n  text: Tell me: now?", "t.yaml, line 2"),
        ("t.yaml", "- name: !!python/name:len\n  text: b", "line 1: could not determine"),
        ("t.yaml", "- name: !!int a\n  text: b", "does not fit its !! tag"),
        ("t.xlsx", "name,text\n", "not an XLSX workbook"),
        ("t.parquet", "name,text\n", "not a Parquet file"),
        ("t.xls", "", "Save it as .csv"),
    ],
)
def test_a_fault_is_named_with_its_place(name, content, message):
    with pytest.raises(InputError, match=message):
        cells(saved(name, content))


def test_a_row_keeps_its_place_and_the_users_own_columns():
    (row,) = read_rows(saved("t.csv", "Title\n\nName,Notes\n\na ,b \n"), ["name"], ["n"])
    assert row == TableRow("t.csv, row 5", {"name": "a", "n": ""}, {"Name": "a ", "Notes": "b "})


def test_in_a_single_column_a_comma_is_text():
    rows = read_rows(saved("t.csv", 'text\nWell, no; never\n"a, b"\n'), ["text"])
    assert [row.cells["text"] for row in rows] == ["Well, no; never", "a, b"]


@pytest.mark.parametrize("text", ["No", "on", "010", "1.10", "12:30", "2024-01-02", "+1", "1e3"])
def test_yaml_changes_no_text(text):
    assert cells(saved("t.yaml", f"- name: {text}\n  text: x"))[0]["name"] == text


def test_a_document_past_the_size_limit_is_not_parsed(monkeypatch):
    monkeypatch.setattr(table_records, "MAX_DOCUMENT_MEGABYTES", 1)
    with pytest.raises(InputError, match="past the limit of 1 MB"):
        cells(saved("t.json", "x" * 1_000_001))


def test_a_workbooks_table_is_found_among_notes_titles_and_hidden_sheets():
    table = [["Title"], [], [None, "Name", "Text", "N"], [None, "None", "Yes, café", 1.0], []]
    table.append([None, "NA", "No", None, "a remark"])
    path = workbook([["Read me"]], [["name", "text"], ["old", "old"]], table, hidden=[1])
    assert cells(path) == CLEAN
    last = list(read_rows(path, ["name"]))[-1]
    assert (last.where, last.original["(column 5)"]) == ("t.xlsx, row 6", "a remark")


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([[["name", "text"]], [["Text", "Name"]]], "several sheets .* 'S0', 'S1'"),
        ([[["name", "text", "n"], ["a", "b"], ["a", "b", "=1+1"]]], "row 3: n is a formula"),
        ([[["name", "text"], ["a", "#N/A"]]], "row 2: text holds the spreadsheet error #N/A"),
        ([[["Read me"]], [["name", "txet"]]], "no column named text. Found 'name', 'txet'"),
        ([[]], "is empty"),
    ],
)
def test_a_workbooks_fault_is_named(sheets, message):
    with pytest.raises(InputError, match=message):
        cells(workbook(*sheets))


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_reading_takes_flat_memory(suffix):
    path = Path("big" + suffix)
    write_rows(path, ({"name": n, "text": "x" * 2000} for n in range(3000)), ["name", "text"])
    tracemalloc.start()
    count = sum(1 for _ in read_rows(path, ["name", "text"]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000
    assert peak < path.stat().st_size / 10


def number(text):
    return read_number_cell(TableRow("t.csv, row 2", {"n": text}, {}), "n")


def test_numbers_as_people_type_them():
    typed = {"": None, "1.0": 1, "+1": 1, "−1": -1, "– 1": -1, "7,5": 7.5, "0,125": 0.125, "0": 0}
    assert {text: number(text) for text in typed} == typed


@pytest.mark.parametrize("text", ["1,000", "nan", "inf", "1e999", "1_0", "1 2", "1,2,3", "-", "7%"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(InputError, match=r"t\.csv, row 2: n is"):
        number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_printed_number_reads_back(value):
    assert number(repr(value)) == value


AWKWARD = [*"'=+-@ \t\r\n\",;|1a\x02\u2028", "_x0002_", "_x005F_", "#N/A", "null"]
texts = st.text(st.characters(codec="utf-8")) | st.lists(st.sampled_from(AWKWARD)).map("".join)


@pytest.mark.parametrize("suffix", WRITABLE)
@in_one_folder
@given(written=st.lists(texts, min_size=1, max_size=6))
def test_what_is_written_reads_back_as_the_same_text(suffix, written):
    path = Path("t" + suffix)
    write_rows(path, [{"name": "row", "text": text} for text in written])
    assert [row.original["text"] or "" for row in read_rows(path, ["name", "text"])] == written


def test_text_stays_text_in_spreadsheets():
    rows = [{"a": "=1+1", "b": "-1", "c": -1, "d": "@x"}]
    write_rows(Path("t.csv"), rows)
    assert list(csv.reader(Path("t.csv").read_text("utf-8").splitlines()))[1] == [
        *("'=1+1", "-1", "-1", "'@x")
    ]
    write_rows(Path("t.xlsx"), rows)
    stored = [(cell.value, cell.data_type) for cell in load_workbook("t.xlsx").active[2]]
    assert stored == [("=1+1", "s"), ("-1", "s"), (-1, "n"), ("@x", "s")]


def test_a_workbooks_date_can_be_written_as_json():
    write_rows(Path("t.jsonl"), [{"day": datetime.datetime(2024, 1, 2), "n": float("nan")}])
    assert json.loads(Path("t.jsonl").read_text("utf-8")) == {"day": "2024-01-02", "n": None}


def test_a_text_too_long_for_xlsx_is_refused_and_the_old_file_kept():
    path = saved("t.xlsx", "old")
    with pytest.raises(InputError, match="32,767"):
        write_rows(path, [{"text": "x" * 40_000}])
    assert [file.read_bytes() for file in Path().iterdir()] == [b"old"]


def test_json_lines_files_may_be_joined_with_their_byte_order_marks(tmp_path):
    path = tmp_path / "t.jsonl"
    path.write_bytes(b"".join(f'{{"text": "{t}"}}\r\n'.encode("utf-8-sig") for t in "ab"))
    assert [row.cells["text"] for row in read_rows(path, ["text"])] == ["a", "b"]
