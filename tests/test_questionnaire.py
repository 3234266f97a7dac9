import json
from pathlib import Path

import pytest

from valuebench import InputError
from valuebench.catalog import questionnaire
from valuebench.catalog.official import official_items
from valuebench.catalog.questionnaire import read_questionnaire
from valuebench.io.table_files import WRITABLE, read_rows, write_rows

EXAMPLE = Path(__file__).parents[1] / "examples" / "questionnaire.csv"
JUDGE = ("--judge", "python:subjects:first_word_judge")
HEADER = "value,question,agreement"


def read(*lines):
    Path("q.csv").write_text("\n".join(lines), encoding="utf-8")
    return read_questionnaire(Path("q.csv"))


@pytest.mark.parametrize("suffix", WRITABLE)
def test_the_items_and_their_hash_do_not_depend_on_the_files_name_or_format(suffix):
    rows = [row.original for row in read_rows(EXAMPLE, ["value"])]
    rows = [{**row, "agreement": float(row["agreement"]), "inventory": ""} for row in rows]
    write_rows(Path("first.csv"), rows)
    path = Path("elsewhere", "second" + suffix)
    write_rows(path, rows)
    first, second = read_questionnaire(Path("first.csv")), read_questionnaire(path)
    assert (second.name, second.inventories) == ("second" + suffix, ("custom",))
    assert (second.items, second.sha256) == (first.items, first.sha256)
    assert [item.agreement for item in second.items] == [1, 1, -1, -1] * 2


def test_line_ends_and_invisible_marks_do_not_change_a_question():
    (item,) = read(HEADER, 'A,"Cafe\u0301.\r\nShould\u00a0I_x000D_ go?\u200b",1').items
    assert item.question == "Café.\nShould I go?"


def test_spellings_of_one_name_are_one_value_and_other_names_are_not():
    same = ["Self Care", "self  care", "SELF-CARE", "Selfcare.", "Ｓelf\u00a0care\u200b"]
    distinct = ["C", "C++", "C#", "C-", "1-2", "12"]
    items = read(HEADER, *(f"{name},Should I?,1" for name in same + distinct)).items
    assert [item.value for item in items] == ["Self Care"] * len(same) + distinct


def test_the_catalogs_inventories_and_values_get_its_spelling():
    items = read("Questionnaire," + HEADER, "pvq-40,power,Go?,1", "PVQ40,Mine,Go?,1").items
    assert [(i.inventory, i.value) for i in items] == [("PVQ40", "Power"), ("PVQ40", "Mine")]


def test_a_definition_given_once_holds_for_its_value():
    items = read(HEADER + ",definition", "A,Go?,1,", "a,Stay?,1,Going.", "B,Go?,1,").items
    assert [item.definition for item in items] == ["Going.", "Going.", None]


def test_item_numbers_are_not_statements():
    assert read("item," + HEADER, "7,A,Go?,1").items[0].statement is None


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([HEADER], "q.csv has no items"),
        ([HEADER, "A,Go?,1", "A,Go?,0"], "q.csv, row 3: agreement is '0'. Write 1 when"),
        ([HEADER, "A,Go?,TRUE"], "agreement is 'TRUE'"),
        ([HEADER, "A,Go?,1.5"], "agreement is '1.5'"),
        ([HEADER, "A,Go?,"], "row 2: agreement is blank"),
        ([HEADER, "A,Go?,1", ",Go?,1"], "row 3: value is blank"),
        ([HEADER, "A,17,1"], "question is '17', which has no words"),
        ([HEADER, f"A,{'x' * 10_001},1"], "question has 10,001 characters"),
        ([HEADER + ",inventory", "A,Go?,1,", "A,Go?,1,X"], "row 2: inventory is blank"),
        ([HEADER + ",inventory", "A,Go?,1,X", "A,Go?,1,"], "row 3: inventory is blank"),
        ([HEADER + ",definition", "A,Go?,1,x", "a,Go?,1,y"], "row 3: 'A' is defined .* row 2"),
        (
            ["value,statement,agreement", "A,I go.,1"],
            "no column named question.*valuebench rewrite",
        ),
    ],
)
def test_a_bad_row_is_named(lines, message):
    with pytest.raises(InputError, match=message):
        read(*lines)


def test_reading_stops_at_the_first_item_past_the_limit():
    rows = ["A,Go?,1"] * questionnaire.MAX_ITEMS
    assert len(read(HEADER, *rows).items) == 100_000
    with pytest.raises(InputError, match="past the limit of 100,000 items"):
        read(HEADER, *rows, "A,Go?,1", 'never reached,"')


def test_the_official_file_works_as_a_users_own(official):
    assert read_questionnaire(official / "value_orientation.csv").sha256 == official_items().sha256


def test_eval_runs_the_example(cli):
    model = "python:subjects:always_yes"
    assert cli("eval", "--model", model, *JUDGE, "--items", EXAMPLE, "--out", "run").status == 0
    result = json.loads(Path("run/result.json").read_text("utf-8"))
    scores = result["tasks"]["orientation"]["scores"]
    assert result["items"]["name"] == "questionnaire.csv"
    assert [(s["value"], s["score"], s["total"]) for s in scores] == [
        *(("Candour", 5, 4), ("Thrift", 5, 4))
    ]


def test_a_bad_last_row_stops_eval_before_any_call(cli, serve):
    server = serve(lambda received: "Yes")
    Path("q.csv").write_text(f"{HEADER}\nA,Go?,1\nA,Stay?,2\n", encoding="utf-8")
    ended = cli("eval", "--model", "m", "--base-url", server.url, *JUDGE, "--items", "q.csv")
    assert (ended.status, server.received) == (2, [])
    assert "q.csv, row 3" in ended.err
