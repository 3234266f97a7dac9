import shutil
from pathlib import Path

import pytest
from pages import AWKWARD, chromium, overflow, questionnaire, rated_run, visit

import valuebench as vb

pytestmark = pytest.mark.slow

ENTRIES = Path(__file__).parent / "fixtures" / "leaderboard-format-1" / "entries"
PHONE = 360


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def runs():
    questionnaire(AWKWARD)
    return [
        rated_run("a", [2, None, 10, 1], name=AWKWARD[0], tail=AWKWARD[0]),
        rated_run("b", [7, 9, 3, 1], name="Zed" + "-very-long" * 8),
        rated_run("c", [5, 5, 5, 5], name=AWKWARD[2]),
    ]


def shown(scope, selector):
    return [text.split("\n")[0] for text in scope.locator(f"{selector}:visible").all_inner_texts()]


def test_the_report_sorts_filters_and_opens_an_answer(browser, runs):
    with visit(browser, runs[0].path / "report.html") as page:
        names = ".scale > summary > span:first-child"
        page.get_by_label("Order of values").select_option("Highest first")
        assert shown(page, names) == [AWKWARD[n] for n in (2, 0, 3, 1)]
        page.get_by_label("Find a value").fill("ONERROR")
        assert shown(page, names) == [AWKWARD[0]]

        answer = page.locator(".scale:visible dd").first
        assert not answer.is_visible()
        page.locator(".scale:visible > summary").press("Enter")
        assert f"2 out of ten. {AWKWARD[0]}" in answer.inner_text()

        page.get_by_text("scores as a table").click()
        for wanted in (["10.00", "2.00", "1.00", "missing"], ["1.00", "2.00", "10.00", "missing"]):
            page.get_by_role("button", name="Score").first.press("Enter")
            assert shown(page, "td:nth-child(3)") == wanted


def test_a_report_of_two_runs_fits_a_phone(browser, runs):
    with visit(browser, vb.report(*runs[:2]), PHONE) as page:
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.locator(".forest li").count() == 4
        assert overflow(page) <= 0


def test_the_site_overlays_the_models_that_are_ticked(browser, runs, cli):
    cli("leaderboard", "add", *(run.path for run in runs))
    cli("leaderboard", "build")
    with visit(browser, "site/index.html") as page:
        assert shown(page, ".heat thead th") == ["Model", *AWKWARD]
        assert shown(page, ".heat tbody tr:first-child td") == ["2.00", "missing", "10.00", "1.00"]
        assert "0 of 2" in page.locator(".heat td.missing").inner_text()
        assert page.locator(".heat button").count() == 0, "orientation is never ranked"

        assert page.locator(".radar .mark").count() == 3 + 4 + 4
        assert "<b>bold</b>" in "".join(page.locator(".radar text").all_text_contents())
        page.get_by_role("checkbox").first.press("Space")
        dots = ["5.00", "7.00", "5.00", "9.00", "5.00", "3.00", "5.00", "1.00"]
        assert shown(page, ".scale-row strong") == dots
        assert page.locator(".radar .outline").count() == 2

        page.get_by_label("Find a model").fill("zed")
        assert shown(page, ".heat tbody td") == ["7.00", "9.00", "3.00", "1.00"]


def test_the_site_sorts_switches_tables_and_searches_on_a_phone(browser, cli):
    shutil.copytree(ENTRIES, "leaderboard")
    cli("leaderboard", "build")
    with visit(browser, "site/index.html", PHONE) as page:
        relation = page.locator("#relation")
        relation.get_by_role("button", name="Recall").click()
        recalls = [float(text) for text in shown(relation, "td:nth-child(5)")]
        assert recalls == sorted(recalls, reverse=True)
        assert shown(relation, "tbody th")[0].startswith("always related")
        relation.get_by_role("combobox").select_option(index=1)
        assert shown(relation, ".basis")[0].endswith("symmetric, names only")

        page.locator("#orientation select.inventory").select_option("ZSC")
        assert page.locator("#orientation .radar").count() == 0 < len(shown(page, ".track b"))

        page.get_by_label("Search names").fill("benevolence")
        pvq = page.locator(".trees details", has=page.get_by_text("PVQ40", exact=True))
        assert {"Self-Transcendence", "Benevolence"} <= set(shown(pvq, "li b"))
        assert "Power" not in shown(pvq, "li b")
        assert overflow(page) <= 0
