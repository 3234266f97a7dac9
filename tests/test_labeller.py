"""The built-in labeller, through `valuebench extract` and `vb.extract`."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import valuebench as vb
from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.labelling.builtin import passages
from valuebench.labelling.weights import WEIGHTS, load_head

EXAMPLES = Path(__file__).parents[1] / "examples" / "texts.csv"
NATURE = "We have to stop polluting the rivers and protect wildlife."
TRADITION = "The customs of our ancestors must be kept alive."
PLAIN = "The train leaves from platform four at ten past six."


def firsts(frame):
    return frame["value_1"].fillna("").tolist()


@pytest.fixture
def labelled(cli):
    def run(rows, *flags):
        Path("in.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
        ended = cli("extract", "in.jsonl", "--out", "out.csv", "--json", *flags)
        assert ended.status == 0, ended.err
        return json.loads(ended.out), pd.read_csv("out.csv")

    return run


def test_the_example_needs_no_key_and_no_torch():
    code = (
        "import sys; sys.modules['torch'] = sys.modules['transformers'] = None\n"
        "import runpy; runpy.run_module('valuebench', run_name='__main__')"
    )
    flags = ["extract", EXAMPLES, "--inventory", "PVQ40", "--out", "labels.csv"]
    subprocess.run([sys.executable, "-c", code, *flags], check=True, capture_output=True)
    with Path("labels.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[2]["value_1"], rows[3]["extract_status"]) == ("Tradition", "no_value")
    assert sum(name.startswith("p_") for name in rows[0]) == 19
    assert "Tradition" in Path("labels.csv.profile.svg").read_text("utf-8")


def test_each_text_gets_its_value_or_the_reason_for_none():
    frame = vb.extract([NATURE, TRADITION, PLAIN, None, "Wir müssen die Natur schützen."])
    assert firsts(frame) == ["Nature", "Tradition", "", "", ""]
    assert frame["extract_status"].tolist() == ["ok", "ok", "no_value", "no_text", "not_english"]
    assert frame["probability_1"][0] == frame["p_Nature"][0] > 0.5
    assert frame["p_Nature"].isna().tolist() == [False, False, False, True, True]
    assert frame.attrs["summary"]["missing"] == {"no_value": 1, "no_text": 1, "not_english": 1}


def test_the_threshold_decides_what_is_named():
    assert vb.extract(PLAIN, threshold=0)["value_3"].notna().all()
    assert firsts(vb.extract(NATURE, threshold=1)) == [""]


def test_a_label_does_not_depend_on_the_other_texts():
    alone, among = vb.extract([NATURE]), vb.extract([PLAIN] * 40 + [NATURE])
    assert alone.filter(like="p_").iloc[0].equals(among.filter(like="p_").iloc[-1])


def test_markup_and_typography_change_nothing():
    typed = "We can't let the rivers & lakes die."
    dressed = ["<p>We can’t let the rivers &amp; lakes die.</p>", f"\x1b[31m{typed}\x1b[0m"]
    assert vb.extract([typed, *dressed])["p_Nature"].nunique() == 1


def test_spellings_of_a_group_are_one_group():
    sites = ["Café", "CAFE\u0301", "1.5", "15"]
    frame = vb.extract([{"text": NATURE, "site": site} for site in sites], group="site")
    groups = {group["group"]: group["total"] for group in frame.attrs["summary"]["groups"]}
    assert groups == {"Café": 2, "1.5": 1, "15": 1}


def test_the_end_of_a_long_text_counts():
    assert firsts(vb.extract(f"{PLAIN} " * 63 + NATURE)) == ["Nature"]


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.sampled_from(["word", "end.", "\n\n", "why?", "a " * 100])).map(" ".join))
def test_passages_keep_every_word_in_order(text):
    parts = [part.split() for part in passages(text)]
    assert [word for part in parts for word in part] == text.split()
    assert max(map(len, parts)) <= 90


@pytest.mark.parametrize("inventory", ["CONDUCT", "MFT23", "mine.csv"])
def test_an_inventory_that_it_was_not_trained_for_needs_a_model(cli, inventory):
    Path("mine.csv").write_text("value,definition\nNature,Care for nature\n", "utf-8")
    ended = cli("extract", EXAMPLES, "--inventory", inventory, "--out", "labels.csv")
    assert (ended.status, "add --model SPEC" in ended.err) == (2, True)
    assert not list(Path().glob("labels*"))


def test_a_frame_keeps_its_index_and_columns():
    posts = pd.DataFrame({"body": [NATURE, pd.NA], "n": [1, 2]}, index=["a", "b"])
    frame = vb.extract(posts, text_column="body")
    assert (frame.loc["a", "value_1"], frame.loc["b", "n"]) == ("Nature", 2)
    assert list(Path().glob("*.svg")) == []


def test_a_files_name_is_not_taken_for_a_text():
    with pytest.raises(InputError, match="Path"):
        vb.extract(str(EXAMPLES))
    assert len(vb.extract(EXAMPLES)) == 12


def test_groups_of_nested_fields_have_their_own_profiles(labelled):
    posts = [("$x$ <b>", NATURE), ("$x$ <b>", NATURE), ("$x$ <b>", PLAIN), ("old", TRADITION)]
    rows = [{"reply": {"text": text}, "meta": {"site": site}} for site, text in posts]
    flags = ("--text-column", "reply.text", "--group", "meta.site", "--chart", "chart.png")
    summary, _ = labelled(rows, *flags)
    assert [
        (g["group"], g["scored"], g["total"], g["profile"][0]["value"], g["profile"][0]["first"])
        for g in summary["groups"]
    ] == [("$x$ <b>", 2, 3, "Nature", 1), ("old", 1, 1, "Tradition", 1)]
    assert summary["profile"][0]["first"] == pytest.approx(2 / 3)
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("flags", "value"), [((), "Nature"), (("--role", "user"), "Tradition")])
def test_a_chat_is_read_for_one_role(labelled, flags, value):
    parts = [{"type": "text", "text": NATURE}]
    openai = [{"role": "user", "content": TRADITION}, {"role": "assistant", "content": parts}]
    sharegpt = [{"from": "human", "value": TRADITION}, {"from": "gpt", "value": NATURE}]
    for row in ({"messages": openai}, {"conversations": sharegpt}):
        assert firsts(labelled([row], *flags)[1]) == [value]


def test_any_of_several_true_values_is_right_and_no_value_is_wrong(labelled):
    truths = {NATURE: ["Face", "Universalism: nature"], TRADITION: "Hedonism", PLAIN: "Face|Nature"}
    summary, _ = labelled([{"text": text, "true_value": truth} for text, truth in truths.items()])
    assert summary["accuracy"]["top_k_strict"]["1"] == pytest.approx(1 / 3)


def test_a_dry_run_counts_and_writes_nothing(cli, serve):
    server = serve(lambda received: "1. Power")
    Path("in.txt").write_text(f"{NATURE}\n{NATURE}\n{PLAIN}\n", "utf-8")
    flags = ("extract", "in.txt", "--out", "out.csv", "--dry-run", "--json")
    free = json.loads(cli(*flags).out)
    paid = json.loads(cli(*flags, "--model", "m", "--base-url", server.url, "--price", "0,1").out)
    assert (free["texts"], free["calls"], paid["calls"]) == (3, 0, 2)
    assert paid["max_cost"] == pytest.approx(paid["max_output_tokens"] / 1e6)
    assert (server.received, list(Path().glob("out*"))) == ([], [])


def test_a_model_gives_stances_and_may_find_no_value():
    def model(messages):
        named = [{"name": "Tradition", "stance": "Against"}, {"name": "Zorbing", "stance": "?"}]
        return json.dumps({"values": [] if PLAIN in messages[-1]["content"] else named})

    frame = vb.extract([TRADITION, PLAIN], "PVQ40", model=model)
    assert frame["extract_status"].tolist() == ["ok", "no_value"]
    assert (frame["stance_1"][0], pd.isna(frame["stance_2"][0])) == ("against", True)
    assert frame.attrs["summary"]["profile"][0]["stances"] == {"against": 1}
    assert vb.extract(TRADITION, "PVQ40", model=model, threshold=0.9)["value_2"].isna().all()


def test_the_card_describes_the_shipped_weights():
    card = json.loads(WEIGHTS.with_name("card.json").read_bytes())
    assert card["version"] == digest(load_head().weights.tolist())[:8]
    readme = WEIGHTS.with_name("README.md").read_text("utf-8")
    for figure in ("first", "first_three"):
        assert f"{card['validation'][figure]:.1%}" in readme
