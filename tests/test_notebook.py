from pathlib import Path

import nbclient
import nbformat
import pytest

import valuebench as vb

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
def test_the_notebook_goes_from_a_real_model_to_a_plot(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(ROOT / "examples" / "model_to_plot.ipynb", as_version=4)
    nbclient.execute(notebook)
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    assert sum("image/png" in data for data in shown) == 1
    assert vb.load_run("runs/notebook").scores["score"].count() == 10
