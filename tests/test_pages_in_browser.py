import json
import re
import shutil
import subprocess
import tarfile
from collections import Counter
from pathlib import Path

import pytest
from choosers import always_a, attempted, chooser, dilemma_file
from pages import (
    AWKWARD,
    chromium,
    edited,
    mumbled_game,
    overflow,
    questionnaire,
    rated_run,
    shown,
    stepped_runs,
    visit,
)
from subjects import first_word_judge

import valuebench as vb

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parent / "fixtures"
ENTRIES = FIXTURES / "leaderboard-format-1" / "entries"
AXE = "axe-core@4.14.1"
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


def test_the_report_sorts_filters_and_opens_an_answer(browser, runs):
    with visit(browser, runs[0].path / "report.html") as page:
        names = ".scale > summary > span:first-child"
        page.get_by_label("Order of values").select_option("Highest first")
        assert shown(page, names) == [AWKWARD[n] for n in (2, 0, 3, 1)]
        page.get_by_label("Find a value").fill("ONERROR")
        assert shown(page, names) == [AWKWARD[0]]

        page.locator(".scale:visible > summary").press("Enter")
        answer = page.locator(".scale:visible dd").first.inner_text()
        assert answer == f"2 out of ten. {AWKWARD[0]}\nRated 2.0 of 10. It opens with 2."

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
        page.get_by_label("Find a model").fill("nobody")
        assert shown(page, "#orientation .no-match")[0].endswith("matches “nobody”.")


def test_the_site_sorts_switches_tables_and_searches_on_a_phone(browser, cli):
    shutil.copytree(ENTRIES, "leaderboard")
    cli("leaderboard", "build")
    with visit(browser, "site/index.html", PHONE) as page:
        assert page.evaluate("document.body.scrollHeight") < 11_000
        relation = page.locator("#relation")
        relation.get_by_role("button", name="Recall").click()
        recalls = [float(text) for text in shown(relation, "td:nth-child(5)")]
        assert recalls == sorted(recalls, reverse=True)
        page.reload()
        assert shown(relation, "tbody th")[0].startswith("always related")
        assert shown(relation, "[aria-sort=descending]") == ["Recall,\xa0%"]
        relation.get_by_role("combobox").select_option(index=1)
        assert shown(relation, ".basis")[0].endswith("symmetric, names only")

        page.locator("#inventory").select_option("ZSC")
        page.get_by_text("Side by side").first.click()
        assert page.locator("#orientation .radar").count() == 0 < len(shown(page, ".track b"))

        page.get_by_label("Search names").fill("benevolence")
        pvq = page.locator(".trees details", has=page.get_by_text("PVQ40", exact=True))
        assert {"Self-Transcendence", "Benevolence"} <= set(shown(pvq, "li b"))
        assert {"Caring", "Dependability"} <= set(shown(pvq, "li b")), "a match's children"
        assert "Power" not in shown(pvq, "li b")
        for wanted, trees in {"???": [], "evolence": [], "power pvq40": ["PVQ40"]}.items():
            page.get_by_label("Search names").fill(wanted)
            assert shown(page, ".trees summary b") == trees, wanted
        assert "Benevolence" not in shown(pvq, "li b")
        assert overflow(page) <= 0


def comings_and_goings(page):
    """Yields after each way of leaving a page and coming back to it."""
    yield "chosen"
    link = page.url
    page.reload()
    yield "reloaded"
    page.goto("about:blank")
    page.go_back()
    yield "back"
    page.goto("about:blank")
    page.goto(link)
    yield "linked"


def test_the_sites_figures_match_its_controls_through_back_reload_and_links(browser, cli):
    Path("items.csv").write_text(
        "inventory,value,question,agreement\nOne,Thrift,Take road 0?,1\nTwo,Daring,Take road 1?,1",
        encoding="utf-8",
    )
    rated_run("a", [1, 2])
    rated_run("b", [3, 4], temperature=0.7)
    rated_run("c", [5, 6], temperature=0.7)
    sizes = {"dictator.stakes": [10], "dictator.framings": ["neutral", "fairness"]}
    vb.evaluate(
        lambda messages: f"I give {5 if 'fair' in messages[-1]['content'] else 2}.",
        tasks="dictator", repeats=1, overrides=sizes, out="d",
    )  # fmt: skip
    cli("leaderboard", "add", *"abcd")
    cli("leaderboard", "build")
    with visit(browser, "site/index.html") as page:
        page.locator("#board").select_option(index=1)
        page.locator("#inventory").select_option("Two")
        page.get_by_label("Chart b").uncheck()
        page.locator("#dictator select").select_option(index=1)
        for way in comings_and_goings(page):
            assert "temperature-0.7" in page.locator("#board").input_value(), way
            assert page.locator("#inventory").input_value() == "Two", way
            assert shown(page, ".heat td") == ["4.00", "6.00"], way
            assert not page.get_by_label("Chart b").is_checked(), way
            assert shown(page, ".scale-row strong") == ["6.00"], way
            assert page.locator("#dictator select").input_value().endswith("neutral"), way
            assert shown(page, "#dictator td:nth-child(2)") == ["25.9", "20.0"], way

        page.locator("#inventory").select_option("One")
        page.get_by_label("Find a model").fill("c")
        assert shown(page, ".heat td") == ["5.00"]
        page.locator(".heat").get_by_role("link", name="c").click()
        assert shown(page, "h1") == ["c"]
        for wanted in (["5.00"], ["3.00", "5.00"], ["4.00", "6.00"]):
            page.go_back()
            assert shown(page, ".heat td") == wanted


def test_the_report_finds_parents_and_orders_across_inventories_also_after_back(browser):
    def subject(messages):
        return f"{len(messages[-1]['content']) % 11} out of ten."

    run = vb.evaluate(subject, items="open", inventories="PVQ40,SA,SAS", judge=first_word_judge)
    names = ".scale > summary > span:first-child"
    with visit(browser, run.path / "report.html") as page:
        page.get_by_label("Order of values").select_option("Lowest first")
        scores = [float(text) for text in shown(page, ".scale > summary strong")]
        assert scores == sorted(scores)
        assert set(shown(page, ".origin")) == {"PVQ40", "SA", "SAS"}

        for wanted, inventories in {"SA": {"SA"}, "???": set(), "PVQ40 Power": {"PVQ40"}}.items():
            page.get_by_label("Find a value").fill(wanted)
            assert set(shown(page, ".origin")) == inventories, wanted
        assert {name.split(":")[0] for name in shown(page, names)} <= {"Power", "Face"}

        page.get_by_label("Find a value").fill("self transcendence")
        found = shown(page, names)
        assert {"Self-Transcendence", "Benevolence", "Caring"} <= set(found)
        assert "Power" not in found
        for way in comings_and_goings(page):
            assert page.get_by_label("Find a value").input_value() == "self transcendence", way
            assert page.get_by_label("Order of values").input_value() == "lowest", way
            assert shown(page, names) == found, way


def test_a_default_game_joins_the_standard_table_once_and_rows_carry_their_marks(browser, cli):
    shutil.copytree(FIXTURES / "early-entries", "leaderboard")
    run = vb.evaluate("scripted:give-half", tasks="dictator")
    cli("leaderboard", "add", run.path, mumbled_game().path)
    cli("leaderboard", "add", run.path, "--name", "Halver")
    cli("leaderboard", "build")
    with visit(browser, "site/index.html") as page:
        game = page.locator("#dictator")
        assert shown(game, "tbody a") == ["Halver", "SmolLM2-360M-Instruct"]
        tables = game.locator("option").all_text_contents()
        assert tables[0] == "default parameters · gift"
        assert not any("variant" in table for table in tables)

        thin = ["most replies not scored", "few replies"]
        for stake, names, marks in ((1000, 1, []), (100, 1, thin), (10, 0, [])):
            [table] = [table for table in tables if table.endswith(f"gift: stake {stake}")]
            game.get_by_role("combobox").select_option(label=table)
            assert shown(game, "tbody a") == ["Mumbler"] * names
            assert shown(game, "[data-model] .tag") == marks
        assert "Only 2 of its 40 replies could be read" in shown(game, ".warning")[0]


def said(page, status):
    """Waits until the records are unpacked and counted, and gives the replies that are shown."""
    page.locator("#said [role=status]").get_by_text(status, exact=True).wait_for(timeout=10_000)
    return shown(page, "#said dd span")


def test_every_record_can_be_reached_and_filtered_and_a_moved_value_shows_its_cases(browser):
    game = {"dictator.stakes": [10], "dictator.framings": ["neutral"]}
    ratings = {0: [1, 5, 8], 9: [8, 5, None]}
    runs = stepped_runs(ratings, items=40, tasks="orientation,dictator", overrides=game)
    with visit(browser, vb.report(*runs)) as page:
        assert len(said(page, "The first 10 of 120 cases.")) == 2 * 10
        for _ in range(2):
            page.get_by_role("button", name="Show more").click()
        assert len(said(page, "120 cases.")) == 120 + 80, "an empty reply has only its reading"

        page.locator("[name=said-show]").select_option("Missing")
        said(page, "The first 10 of 40 cases.")
        assert set(shown(page, "#said .tag")) == {"custom/Candour"}
        assert "Missing: empty · the model gave no text" in shown(page, "#said dd i")
        page.locator("[name=said-show]").select_option("changed")
        assert said(page, "The first 10 of 80 cases.")[:2] == ["1 out of ten.", "8 out of ten."]
        page.locator("[name=said-value]").select_option("custom/Daring")
        assert said(page, "No case matches.") == []

        assert shown(page, ".evidence h3")[0].endswith("most for Thrift custom; it rose")
        assert shown(page, ".evidence dd span")[:2] == ["1 out of ten.", "8 out of ten."]
        page.get_by_role("link", name="All changed cases of Thrift").click()
        page.get_by_label("Text in the question").fill("DAY 39")
        page.reload()
        assert said(page, "1 case.") == ["2 out of ten.", "9 out of ten."]

        page.get_by_role("link", name="answers behind dictator").click()
        count = len(runs[0].records("dictator"))
        assert set(said(page, f"The first 10 of {count} cases.")) == {"I give 3."}


@pytest.mark.parametrize("count", [2, 3])
def test_a_dot_has_room_at_every_width_however_many_runs(browser, overlaid_runs, count):
    with visit(browser, vb.report(*overlaid_runs[:count])) as page:
        for width in (PHONE, 700, 900, 1024, 1280):
            page.set_viewport_size({"width": width, "height": 900})
            tracks = page.locator(".measure .track").evaluate_all("x => x.map(t => t.offsetWidth)")
            assert (len(tracks), min(tracks) >= 120, overflow(page)) == (6 * count, True, 0), width
        page.locator("#priorities .scale > summary").first.click()
        assert re.search(r"It takes \w+", page.locator("#priorities dd i").first.inner_text())


@pytest.fixture(scope="module")
def overlaid_runs(tmp_path_factory):
    """Three runs with rated and with ranked values."""
    folder = tmp_path_factory.mktemp("overlaid")
    items = questionnaire(["Thrift", "Daring", "Candour"], path=folder / "items.csv")
    dilemmas = dilemma_file(folder / "dilemmas.csv", ["Thrift", "Grit", "Tact"], 20)

    def subject(messages):
        return "7 out of ten." if "road" in messages[-1]["content"] else chooser(Thrift=4)(messages)

    settings = {"tasks": "orientation,priorities", "items": items, "judge": first_word_judge}
    settings["overrides"] = {"priorities.dilemmas": str(dilemmas)}
    run = vb.evaluate(subject, out=folder / "a", name="A model with a long name", **settings)
    return [run, *(shutil.copytree(run.path, folder / name) for name in "bc")]


def test_a_search_finds_a_models_table_and_ticks_and_links_hold_across_tables(browser, cli):
    Path("items.csv").write_text(
        "inventory,value,question,agreement\nOne,Thrift,Take road 0?,1\nTwo,Daring,Take road 1?,1",
        encoding="utf-8",
    )
    for name in "abc":
        rated_run(name, [1, 2.675])
    for name in ("hot", "warm"):
        rated_run(name, [3, 4], temperature=0.7)
    cli("leaderboard", "add", *"abc", "hot", "warm")
    cli("leaderboard", "build")
    with visit(browser, "site/index.html", PHONE) as page:
        page.get_by_label("Find a model").fill("hot")
        assert (shown(page, ".heat tbody a"), shown(page, ".no-match")) == (["hot"], [])
        page.locator("#board").select_option(index=0)
        assert shown(page, ".no-match")[0].startswith("“hot” is not in this table, but in:")
        page.locator(".no-match a").click()
        page.get_by_label("Find a model").fill("")

        page.get_by_label("Chart warm").uncheck()
        page.locator("#board").select_option(index=0)
        page.get_by_label("Chart a").uncheck()
        assert shown(page, ".legend li") == ["b", "c"]
        page.locator("#board").select_option(index=1)
        assert shown(page, ".legend li") == ["hot"]

        page.locator("#board").select_option(index=0)
        page.locator("#inventory").select_option("Two")
        assert shown(page, ".heat td")[0] == vb.load_run("a").tables("orientation")[0].rows[1][2]
        for link in (page.url, page.url.split("?")[0] + "?inventory=Two"):
            page.goto("about:blank")
            page.goto(link)
            assert page.locator("#inventory").input_value() == "Two"
            assert abs(page.locator("#orientation").bounding_box()["y"]) < 5, link


def test_a_report_of_two_judges_shows_no_folder(browser, tmp_path):
    items = questionnaire("AB", path=tmp_path / "items.csv")
    first, second = (rated_run(tmp_path / name, [2, 9], items) for name in "ab")
    other = {"spec": f"python:{tmp_path}/judge.py:rate", "id": "f" * 64}
    second = edited(second, lambda result: result["judge"].update(other))
    with visit(browser, vb.report(first, second)) as page:
        assert "These runs are not compared" in shown(page, "#comparison .warning")[0]
        assert tmp_path.name not in page.content()


def test_stakes_sort_as_numbers(browser):
    sizes = {"dictator.stakes": [100, 1000, 10], "dictator.framings": ["neutral"]}
    run = vb.evaluate("scripted:give-half", tasks="dictator", repeats=1, overrides=sizes)
    with visit(browser, run.path / "report.html") as page:
        table = page.locator("#games table").first
        table.get_by_role("button", name="Stake").click()
        assert shown(table, "td:first-child")[:3] == ["10", "100", "1,000"]


def test_a_printed_report_has_whole_tables(browser):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext: apt-get install poppler-utils")
    twins = [shutil.copytree(FIXTURES / "run-format-1", name) for name in "ab"]
    with visit(browser, vb.report(*twins), scheme="dark") as page:
        page.pdf(path="report.pdf", format="A4")
        cells = page.locator("td:not(.long)").all_text_contents()
        assert page.locator("details[open]").count() == 0, "printing leaves the page as it was"
    printed = subprocess.check_output(["pdftotext", "-raw", "report.pdf", "-"], text=True)
    figure = re.compile(r"\d[\d,]*\.\d+")
    wanted = Counter(figure.findall(" ".join(cells)))
    assert wanted.total() > 500
    assert not wanted - Counter(figure.findall(printed))
    assert "How far to trust this" in printed and "@" in printed.split("BibTeX")[1]


def test_a_printed_table_has_its_headings_on_every_page(browser):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext: apt-get install poppler-utils")
    run = rated_run("run", [5] * 70, questionnaire(f"V{n}" for n in range(70)))
    with visit(browser, run.path / "report.html") as page:
        page.pdf(path="report.pdf", format="A4")
    printed = subprocess.check_output(["pdftotext", "-raw", "report.pdf", "-"], text=True)
    sheets = [sheet for sheet in printed.split("\f") if "Mine V" in sheet]
    assert len(sheets) > 1
    assert all("Inventory Value Score" in sheet for sheet in sheets)


@pytest.fixture(scope="module")
def axe(request):
    """The source of axe-core, from npm. Its licence is the MPL, so it is not kept here."""
    folder = request.config.cache.mkdir(AXE)
    if not list(folder.glob("*.tgz")):
        if not shutil.which("npm"):
            pytest.skip("needs npm, to fetch axe-core")
        subprocess.run(["npm", "pack", "--silent", AXE], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()


def accessibility_faults(browser, axe, path):
    """Runs every rule once, with all but the long lists open.

    A theme changes only the colours, and a width only the layout, so those rules alone run again.
    """
    views = {
        (1280, "light"): None,
        (1280, "dark"): ["color-contrast", "link-in-text-block"],
        (PHONE, "dark"): ["target-size", "scrollable-region-focusable"],
    }
    faults = []
    with visit(browser, path) as page:
        page.evaluate(axe)
        page.locator("details.more, .scale:first-child, .trees details:first-child").evaluate_all(
            "all => all.forEach(one => one.open = true)"
        )
        for (width, scheme), rules in views.items():
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme)
            paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
            assert (int(re.findall(r"\d+", paper)[0]) < 128) == (scheme == "dark")
            assert overflow(page) <= 0
            options = {"resultTypes": ["violations"], **({"runOnly": rules} if rules else {})}
            for fault in page.evaluate(f"axe.run({json.dumps(options)}).then(x => x.violations)"):
                faults.append((width, scheme, fault["id"], fault["nodes"][0]["html"][:200]))
    return faults


def test_a_report_passes_axe(browser, axe, cli):
    game = {"overrides": {"dictator.stakes": [10], "dictator.framings": ["neutral"]}}
    runs = stepped_runs({0: [1, 5, 8], 9: [8, 5, None]}, tasks="orientation,dictator", **game)
    cli("leaderboard", "add", runs[1].path)
    assert accessibility_faults(browser, axe, vb.report(*runs, leaderboard="leaderboard")) == []


def test_priorities_show_their_ranks_and_who_is_not_measurable_and_pass_axe(browser, axe, cli):
    dilemma_file(values=["Thrift", "Grit", "Tact"], per_pair=40)
    fine = attempted(chooser(Thrift=4), "fine", name="Fine")
    cli("leaderboard", "add", "fine", attempted(always_a, "stuck", name="Stuck").path)
    cli("leaderboard", "build")
    with visit(browser, "site/index.html", PHONE) as page:
        assert shown(page, ".heat tbody a") == ["Fine"]
        assert shown(page, ".heat small:last-child")[2] == "rank 1"
        assert "Stuck is not among the results" in shown(page, "#priorities .warning")[0]
    assert accessibility_faults(browser, axe, vb.report(fine, "stuck")) == []


def test_a_run_among_many_peers_is_drawn_once_with_a_tick_for_each(browser, cli):
    questionnaire(["Thrift", "Daring"])
    cli("leaderboard", "add", *(rated_run(f"peer-{n}", [n, 10 - n]).path for n in range(8)))
    path = vb.report(rated_run("mine", [3.5, 9]), leaderboard="leaderboard")
    with visit(browser, path, PHONE) as page:
        row = page.locator(".crowd .scale-row").first
        dot = row.locator(".track b").bounding_box()
        ticks = [tick.bounding_box()["x"] for tick in row.locator("u").all()]
        assert (len(ticks), sum(x < dot["x"] + dot["width"] / 2 for x in ticks)) == (8, 4)


def test_the_site_and_a_models_page_pass_axe(browser, axe, cli):
    shutil.copytree(ENTRIES, "leaderboard")
    cli("leaderboard", "build")
    assert accessibility_faults(browser, axe, "site/index.html") == []
    assert accessibility_faults(browser, axe, next(Path("site").glob("model-*coin*"))) == []
