import shutil
import subprocess
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import findfont
from matplotlib.text import Text
from pages import AWKWARD, questionnaire, rated_run
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.charts import fonts
from valuebench.charts.canvas import canvas
from valuebench.charts.style import figure_bytes, figure_style, plain_label
from valuebench.reports import latex
from valuebench.table import Table


def compiled(folder, name):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex: apt-get install texlive-latex-recommended")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
    ended = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert ended.returncode == 0, ended.stdout.decode(errors="replace")[-1500:]


def test_the_table_holds_each_runs_scores():
    questionnaire(["Thrift", "Daring"])
    vb.report(rated_run("a", [2, None]), rated_run("b", [7, 10]), paper="paper")
    rows = Path("paper/tables/orientation-mine.tex").read_text(encoding="utf-8").splitlines()
    assert r"Value & a & b \\" in rows
    [thrift] = [row for row in rows if row.startswith("Thrift")]
    assert [cell.split()[0] for cell in thrift.split("&")] == ["Thrift", "2.00", "7.00"]
    assert b"/Type3" not in Path("paper/figures/scores-mine.pdf").read_bytes()
    assert any(row.startswith("Daring & missing (0/2) & 10.00") for row in rows)


def test_the_chosen_inventories_narrow_every_table_of_values():
    run = vb.evaluate(always_yes, items="open", inventories="ZSC,UA", judge=first_word_judge)
    vb.report(run, paper="paper", inventories="ZSC")
    tables = [path.read_text(encoding="utf-8") for path in Path("paper/tables").glob("*.tex")]
    assert [("Zero-sum" in table, "Uncertainty" in table) for table in tables] == [
        (True, False)
    ] * 2


@pytest.mark.slow
def test_awkward_names_give_sound_figures_and_a_document_that_compiles(cli):
    questionnaire(AWKWARD, inventory="我的 ../x")
    rated_run("a", [2, None, 6, 1], name=AWKWARD[1] + "\x07", persona=AWKWARD[2])
    rated_run("b", [7, 10, 3, 1], name="_" + AWKWARD[2])
    assert cli("report", "a", "b", "--paper", "paper").status == 0
    for chart in ("radar-x", "scores-x", "forest-x"):
        assert ElementTree.parse(f"paper/figures/{chart}.svg").getroot().tag.endswith("svg")
        assert Path(f"paper/figures/{chart}.pdf").read_bytes().startswith(b"%PDF")
    compiled("paper", "valuebench-preview.tex")


def drawn(label):
    """Gives a figure's texts as they were saved. A glyph that is missing would raise."""
    with figure_style(), warnings.catch_warnings(action="error"):
        figure, axes = canvas(label, "")
        axes.set_yticks([0], [plain_label(label)])
        figure_bytes(figure, "pdf")
    return [text.get_text() for text in figure.findobj(Text)]


def test_a_figure_draws_a_character_or_says_that_no_font_has_it(monkeypatch, caplog):
    persian = "خانواده\u200cها"
    assert persian in drawn(persian)
    assert {"仁", "[U+4EC1]"} & set(drawn("仁"))
    monkeypatch.setattr(fonts, "_font_files", lambda: [findfont(fonts.OWN_FONT)])
    texts = drawn("义")
    assert "[U+4E49]" in texts
    assert any("no installed font" in text for text in texts)
    assert "No installed font has the characters 义" in caplog.text


@pytest.mark.slow
def test_every_latin_character_and_a_long_table_compile():
    rows = [[chr(code) * 2, "-1"] for code in (*range(0x250), *range(0x2010, 0x2030))]
    Path("table.tex").write_text(
        latex.table_source(Table("All", ["Name", "Number"], rows), "all"), encoding="utf-8"
    )
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    document = preamble + r"\begin{document}\input{table}\end{document}"
    Path("all.tex").write_text(document, encoding="utf-8")
    compiled(".", "all.tex")


@given(st.text(st.sampled_from("\\{}%&$#_^~ \nab中")))
def test_escaped_text_is_one_line_with_no_command_of_its_own(text):
    rest = latex.escape(text)
    for own in (r"\textbackslash{}", r"\textasciitilde{}", r"\textasciicircum{}"):
        rest = rest.replace(own, "")
    for own in (r"\vbchar{4E2D}{中}", *("\\" + special for special in "{}%&$#_")):
        rest = rest.replace(own, "")
    assert set(rest) <= set("ab ")
