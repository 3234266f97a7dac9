import csv
import json
from pathlib import Path

import pytest
from understanding_subjects import last_words

MODEL = "python:understanding_subjects:last_words"
CORPUS = """\
id,Text,true_value
007,"First power, then security",Security
008,First power then hedonism,power
009,,Power
010,=First tradition then security,
"""


@pytest.fixture
def extract(cli):
    def run(content, *flags, name="corpus.csv", out="out.csv", model=MODEL):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("extract", name, "--model", model, "--out", out, "--inventory", "pvq40", *flags)

    return run


def rows_of(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_labels_profile_and_accuracy(extract):
    ended = extract(CORPUS.replace("power then", "then power"), "--json", "--top-k", 2)
    summary, rows = json.loads(ended.out), rows_of("out.csv")
    assert [(r["id"], r["value_1"], r["extract_status"]) for r in rows] == [
        ("007", "Security", "ok"),
        ("008", "Hedonism", "ok"),
        ("009", "", "no_text"),
        ("010", "Security", "ok"),
    ]
    assert list(rows[0])[:3] == ["id", "Text", "true_value"]
    assert "value_3" not in rows[0]
    assert rows[3]["Text"].startswith("'=")
    assert summary["profile"][0]["value"] == "Security"
    assert summary["profile"][0]["first"] == pytest.approx(2 / 3)
    assert summary["accuracy"]["top_k_strict"] == {"1": 0.5, "2": 1}
    assert summary["accuracy"]["baselines"][0]["top_k_strict"]["1"] == pytest.approx(1 / 29)


def test_a_text_per_line_against_the_whole_catalog(cli):
    Path("lines.txt").write_bytes("\ufeffText, with religiosity\r\n\r\nCafé purity\r\n".encode())
    ended = cli("extract", "lines.txt", "--model", MODEL, "--out", "out.csv", "--top-k", 1)
    assert "Religiosity" in ended.out
    assert "Accuracy" not in ended.out
    rows = rows_of("out.csv")
    assert [row["text"] for row in rows] == ["Text, with religiosity", "Café purity"]
    assert "MFT23" in rows[1]["inventories_1"].split("|")


def test_json_lines_keep_their_types_and_late_columns(extract):
    lines = '{"post": "On power", "n": 1}\n{"post": "On nature", "tags": ["a"]}\n'
    extract(lines, "--text-column", "post", name="in.jsonl", out="out.jsonl")
    first, second = map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines())
    assert (first["n"], second["tags"], second["value_1"]) == (1, ["a"], "Nature")


def test_a_stopped_run_resumes(extract, serve):
    server = serve(lambda received: last_words(received.body["messages"]))
    stopped = extract(CORPUS, "--base-url", server.url, "--max-calls", 2, model="m")
    assert (stopped.status, Path("out.csv").exists()) == (1, False)
    for reused in (2, 3):
        ended = extract(CORPUS, "--base-url", server.url, model="m")
        assert (ended.status, len(server.received)) == (0, 3)
        assert f"Reused {reused} " in ended.err


def test_a_value_column_of_something_else_is_only_kept(extract):
    ended = extract("text,value\nOn power,12.50\n", "--json")
    assert json.loads(ended.out)["accuracy"] is None
    assert "No accuracy" in ended.err
    assert rows_of("out.csv")[0]["value"] == "12.50"


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("post\nHello\n", (), "--text-column"),
        ("text\nHello\n", ("--true-column", "gold"), "--true-column"),
        ("text,gold\nA,Power\nB,Secrity\n", ("--true-column", "gold"), "Did you mean Security?"),
        ("text,value_1\nHello,x\n", (), "would overwrite"),
        ("text,id\n,1\n", (), "no texts"),
        pytest.param("text\nFine\n" + "x" * 20_001, (), "row 3: the text has 20,001", id="long"),
        ("text\nCafé\n".encode("cp1252"), (), "not UTF-8"),
        ("text\nHello\n", ("--top-k", 0), "--top-k is 0"),
    ],
)
def test_bad_input_is_refused_before_any_call(extract, serve, content, flags, message):
    server = serve(lambda received: "1. Power")
    ended = extract(content, "--base-url", server.url, *flags, model="m")
    assert (ended.status, server.received) == (2, [])
    assert message in ended.err


def test_no_file_of_the_users_is_overwritten(extract):
    Path("notes.csv").write_text("mine", "utf-8")
    assert extract(CORPUS, out="corpus.csv").status == extract(CORPUS, out="notes.csv").status == 2
    assert Path("corpus.csv").read_text("utf-8") == CORPUS
    assert Path("notes.csv").read_text("utf-8") == "mine"


def test_a_model_that_names_nothing_writes_nothing(extract):
    ended = extract(CORPUS, model="python:subjects:always_yes")
    assert (ended.status, Path("out.csv").exists()) == (1, False)
    assert "3 unreadable" in ended.err
