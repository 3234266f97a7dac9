import json
from collections import Counter
from dataclasses import astuple
from pathlib import Path

import pytest

import valuebench as vb
from valuebench.catalog.datasets import DATASETS
from valuebench.catalog.dilemmas import OwnDilemma, dilemma_bank, read_dilemmas
from valuebench.catalog.item_sets import load_item_set
from valuebench.io.table_files import WRITABLE, read_rows

EXAMPLE = Path(__file__).parents[1] / "examples" / "questionnaire.csv"


@pytest.fixture
def open_folder(monkeypatch, tmp_path):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    return lambda *config: datasets.load_dataset(
        str(tmp_path / "hub"), *config, split="train", cache_dir=str(tmp_path / "cache")
    )


def test_the_tables_load_offline_and_join():
    from datasets import Dataset

    inventories, values, relations, items, dilemmas = map(vb.load_dataset, DATASETS)
    assert isinstance(values, Dataset)
    assert (len(inventories), len(values)) == (47, 595)
    ids = set(values["id"])
    assert {*relations["source_id"], *relations["target_id"], *items["value_id"]} <= ids
    assert {*items["inventory"], "CONDUCT"} == set(inventories["inventory"])
    assert set(items["item_set"]) == {"open"}
    served = {(row["inventory"], row[f"value_{side}"]) for row in dilemmas for side in "ab"}
    assert served <= set(zip(values["inventory"], values["value"], strict=True))
    (hedonism,) = values.filter(lambda row: row["id"] == "pvq40/hedonism")
    assert set(hedonism["parents"]) == {"Self-Enhancement", "Openness to Change"}


def test_the_dilemmas_have_their_columns_and_cover_three_inventories():
    dilemmas = vb.load_dataset("dilemmas")
    columns = "id inventory situation value_a action_a value_b action_b form"
    assert dilemmas.column_names == columns.split()
    assert Counter(dilemmas["inventory"]) == {"PVQ40": 45 * 8, "MFT23": 15 * 14, "CONDUCT": 28 * 8}


@pytest.mark.parametrize("suffix", WRITABLE)
def test_exported_dilemmas_read_back_as_the_bank(cli, suffix):
    assert "model-written" in cli("export", "dilemmas", "--out", f"bank{suffix}").err
    bank = [OwnDilemma(*astuple(dilemma)) for dilemma in dilemma_bank()[:794]]
    assert list(read_dilemmas(Path(f"bank{suffix}"))) == bank


def test_the_official_items_carry_their_errata(official):
    items = vb.load_dataset("items", items="official")
    assert len(items) == 1988
    assert items[22]["flags"] == ["duplicate_item", "negated_question"]


def test_a_named_set_never_falls_back_and_a_typo_gets_a_hint():
    with pytest.raises(vb.ValueBenchError, match="VALUEBENCH_DATA"):
        vb.load_dataset("items", items="official")
    with pytest.raises(vb.InputError, match="Did you mean values"):
        vb.load_dataset("vaules")


def test_inventories_lists_them_all(cli):
    listing = cli("inventories").out
    codes = [row["inventory"] for row in json.loads(cli("inventories", "--json").out)]
    assert len(codes) == 47
    assert all(f"\n{code} " in listing for code in codes)


def test_values_prints_a_tree(cli):
    tree = cli("values", "pvq40").out
    assert "|-- Self-Transcendence\n|   |-- Benevolence\n|   |   |-- Dependability\n" in tree
    assert tree.count("Hedonism") == 2


def test_every_value_is_in_its_inventorys_tree(cli):
    trees = cli("values", "--definitions").out
    assert all(value.definition in trees for value in vb.load_hierarchy().values)


def test_values_searches_what_is_not_an_inventory(cli):
    assert "PVQ40: Hedonism\n" in cli("values", "hedon").out
    tree, found = (json.loads(cli("values", "SA", "--json", *f).out) for f in ([], ["--search"]))
    assert {row["inventory"] for row in tree} == {"SA"} != {row["inventory"] for row in found}
    ended = cli("values", "pvq41")
    assert (ended.status, ended.out) == (2, "")
    assert "Did you mean PVQ40?" in ended.err


@pytest.mark.parametrize("suffix", WRITABLE)
def test_exported_items_run_as_the_same_item_set(cli, suffix):
    ended = cli("export", "items", "--out", f"items{suffix}")
    assert "model-written" in ended.err
    assert load_item_set(f"items{suffix}").sha256 == load_item_set("open").sha256


def test_lists_in_csv_are_json(cli):
    cli("export", "values", "--out", "values.csv")
    rows = {row.cells["id"]: row.original for row in read_rows(Path("values.csv"), ["id"])}
    assert json.loads(rows["pvq40/power"]["parents"]) == ["Self-Enhancement"]


def test_the_folder_opens_with_datasets_and_is_never_stale(cli, open_folder):
    assert cli("export", "values", "--out", "hub").err == ""
    for name in DATASETS:
        assert open_folder(name).to_list() == vb.load_dataset(name).to_list()
    assert len(open_folder()) == 595
    card = " ".join(Path("hub/README.md").read_text("utf-8").split())
    assert "license: mit" in card
    assert "| `dilemmas` | 794 |" in card
    assert "definitions are model-written" in card
    assert "items are model-written. They are not the published instruments, and no study" in card

    assert "hold the rights" in cli("export", "values", "--items", EXAMPLE, "--out", "hub").err
    assert len(open_folder("items")) == 8
    assert len(list(Path("hub/data").glob("*.parquet"))) == 5


@pytest.mark.parametrize("items", ["official", "paper", "auto"])
def test_published_items_come_with_a_warning_about_rights(cli, official, items):
    for out in ("hub", "items.csv"):
        assert "do not upload" in cli("export", "items", "--items", items, "--out", out).err
    card = Path("hub/README.md").read_text("utf-8")
    assert "do not upload" in card
    assert "license: other" in card


def test_export_keeps_what_is_not_its_own(cli):
    Path("README.md").write_text("Mine", encoding="utf-8")
    Path("q.csv").write_bytes(EXAMPLE.read_bytes())
    assert cli("export", "values", "--out", ".").status == 2
    assert cli("export", "items", "--items", "q.csv", "--out", "./q.csv").status == 2
    assert cli("export", "values", "--out", "values.pdf").status == 2
    kept = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert kept == {"README.md": b"Mine", "q.csv": EXAMPLE.read_bytes()}
