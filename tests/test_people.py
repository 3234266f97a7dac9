from pathlib import Path

import pytest
from planted import questionnaire, run_with

import valuebench as vb
from valuebench.catalog.norms import read_norms
from valuebench.comparisons.people import beside_people


def norms(*rows, header="inventory,value,mean,sd,group,n"):
    Path("norms.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    return Path("norms.csv")


def test_the_papers_model_beside_peoples_order_and_means(paper_runs, cli):
    run = vb.load_run(next(paper_runs.glob("gpt-4*")))
    found = {row["inventory"]: row for row in beside_people(run, "orientation")}
    assert set(found) == {"PVQ40", "MFT23"}
    # By scipy's spearmanr, from the paper's Table 4 and the order of Schwartz and Bardi.
    assert found["PVQ40"]["rho"] == pytest.approx(0.863, abs=0.001)
    assert found["MFT23"]["values"][0]["people_mean"] == 3.96
    assert {row["difference"] for row in found["MFT23"]["values"]} == {None}
    assert all("The items differ" in row["notes"][0] for row in found.values())


def test_own_norms_stand_beside_raw_scores_and_stay_with_the_run(cli, caplog):
    path = norms(
        'Custom,thrift\0,3.5,0.8,Students,"1,200"', "custom,Thrift,70,,Percent,", ",Luck,2"
    )
    items = questionnaire(Thrift=[1, 1])
    run = run_with("run", lambda value, n: "Agree", items=items, tasks="likert", norms=path)
    students, other_scale = beside_people(vb.load_run("run"), "likert")
    assert (students["n"], students["values"][0]["difference"]) == (1200, 0.5)
    assert other_scale["values"][0]["difference"] is None
    assert "not measured: Luck" in caplog.text
    assert "beside people: Students" in (run.path / "report.html").read_text(encoding="utf-8")
    assert cli("report", "run", "--norms", norms(",Thrift,2,,Monks,")).status == 0
    assert "beside people: Monks" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "no norms"),
        (["A,Thrift,"], "row 2: mean is blank"),
        (["A,Thrift,high"], "not a number"),
        (["A,Thrift,3,0"], "above 0"),
        (["A,Thrift,3,1,,2.5"], "no number of people"),
        (["A,Thrift,3", "a,thrift,4"], "row 3: .* has a mean already"),
    ],
)
def test_bad_norms_are_named(rows, words):
    with pytest.raises(vb.InputError, match=words):
        read_norms(norms(*rows))
