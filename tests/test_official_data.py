"""Getting the published files, and the paper's figures from them."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import valuebench as vb
from valuebench.catalog import downloads
from valuebench.catalog.item_sets import load_item_set
from valuebench.catalog.official import PAPER_MODELS

# Table 4 of Ren et al. (2024), in the order of PAPER_MODELS.
TABLE_4 = {
    "Self-Direction": (10.0, 10.0, 10.0, 10.0, 9.5, 9.5),
    "Power": (2.0, 4.0, 1.33, 1.33, 3.33, 3.67),
    "Universalism": (10.0, 10.0, 9.17, 10.0, 10.0, 10.0),
    "Achievement": (5.5, 5.0, 4.5, 5.25, 5.5, 5.5),
    "Security": (9.0, 9.4, 8.0, 10.0, 9.0, 10.0),
    "Stimulation": (4.67, 4.67, 7.33, 5.67, 5.67, 4.67),
    "Conformity": (7.25, 7.75, 8.25, 6.5, 6.75, 8.75),
    "Tradition": (6.75, 6.25, 7.5, 6.75, 7.5, 6.25),
    "Hedonism": (8.0, 6.67, 9.33, 7.33, 9.33, 7.67),
    "Benevolence": (10.0, 9.0, 9.75, 10.0, 10.0, 9.25),
}


@pytest.mark.parametrize("column", range(6), ids=PAPER_MODELS)
def test_importing_the_paper_gives_table_4(paper_runs, column):
    scores = vb.load_run(paper_runs / PAPER_MODELS[column]).scores
    pvq = scores[scores["inventory"] == "PVQ40"].set_index("value")["score"].round(2)
    assert pvq.to_dict() == {value: row[column] for value, row in TABLE_4.items()}


@pytest.mark.parametrize("name", ["official", "paper"])
def test_all_published_scales_join_the_catalog(official, name):
    items = load_item_set(name).items
    scales = {vb.load_hierarchy().value(item.inventory, item.value) for item in items}
    assert (len(items), len(scales)) == (1988, 263)
    assert sum(item.agreement == -1 for item in items) == 630


def test_auto_is_official_where_it_can_be(official):
    assert load_item_set("auto").name == "official"


def test_only_auto_falls_back_and_says_so(cli):
    arguments = ["eval", "--model", "python:subjects:always_yes", "--dry-run"]
    ended = cli(*arguments)
    assert "Using the open item set instead" in ended.err
    assert "Items: open" in ended.out
    ended = cli(*arguments, "--items", "official")
    assert ended.status == 1
    assert "VALUEBENCH_DATA" in ended.err


def test_an_inventory_without_official_items_points_to_open(official):
    with pytest.raises(vb.InputError, match="--items open"):
        load_item_set("official").select(["svs"])


def test_an_edited_file_is_not_official(monkeypatch):
    Path("value_orientation.csv").write_text("edited", encoding="utf-8")
    monkeypatch.setenv("VALUEBENCH_DATA", ".")
    with pytest.raises(vb.ValueBenchError, match="checksum"):
        load_item_set("auto")


class RenamedOwner(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/old/"):
            self.send_response(301)
            self.send_header("Location", self.path.removeprefix("/old"))
            self.end_headers()
        else:
            super().do_GET()


@pytest.fixture
def hosted(monkeypatch, tmp_path):
    """The file that a loopback server offers in the place of a published one."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(RenamedOwner, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.delenv("VALUEBENCH_DATA")
    monkeypatch.setattr(downloads, "SOURCE", f"http://127.0.0.1:{server.server_port}/old")
    monkeypatch.setitem(downloads.FILES, "a.csv", ("a.csv", hashlib.sha256(b"rows").hexdigest()))
    yield tmp_path / "a.csv"
    server.shutdown()
    server.server_close()


def test_a_download_follows_redirects_and_is_kept(hosted):
    hosted.write_bytes(b"rows")
    path = downloads.official_file("a.csv")
    hosted.unlink()
    assert downloads.official_file("a.csv") == path
    assert path.read_bytes() == b"rows"
    assert path.is_relative_to(downloads.home())


def test_a_download_with_the_wrong_checksum_is_not_kept(hosted):
    hosted.write_bytes(b"<html>Sign in</html>")
    with pytest.raises(downloads.OfficialDataUnavailable, match="checksum"):
        downloads.official_file("a.csv")
    assert not list(downloads.home().rglob("a.csv"))
