"""A program that knows only the first release's names, and so runs under its code too:

PYTHONPATH=build/release python tests/released_program.py > tests/fixtures/released-results-1.json
"""

import asyncio
import json
import shutil
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import valuebench as vb

FIXTURES = Path(__file__).resolve().parent / "fixtures"


def old_run(name="run"):
    return vb.load_run(shutil.copytree(FIXTURES / "run-format-1", name))


def cells(tables):
    return [[table.title, table.columns, table.rows, table.notes] for table in tables]


def echo(messages):
    return messages[-1]["content"][-20:]


def context_of(task, model, limit=None, **overrides):
    from valuebench.runs.cast import Cast
    from valuebench.runs.evaluating import prepare
    from valuebench.runs.settings import RunSettings

    overrides = {f"{task}.{key}": value for key, value in overrides.items()}
    settings = RunSettings.checked(model=model, tasks=[task], limit=limit, overrides=overrides)
    return prepare(settings, cast=Cast(settings)).contexts[task]


def scores():
    from valuebench.analysis.across_runs import across_runs
    from valuebench.analysis.reliability import stability
    from valuebench.analysis.scores import centre_within_inventories, summarize_scores
    from valuebench.runs.likeness import was_sampled
    from valuebench.tasks.likert_options import OPTIONS, option_rating, read_option

    def records(*ratings):
        row = {"inventory": "I", "value": "V", "status": "ok", "answer": "Yes"}
        return [
            row | {"id": n % 2, "question": f"Q{n % 2}", "repeat": n // 2, "score": rating}
            for n, rating in enumerate(ratings)
        ]

    rows = [{"inventory": "I", "x": x} for x in (1, 3, None)]
    centre_within_inventories(rows, "x")
    yield rows
    yield stability(records(1, 2, 4, 8))
    yield summarize_scores(records(1, 2))["scores"]
    yield across_runs([records(1, 2), records(4, 8)])
    yield option_rating(read_option("4. Agree", OPTIONS))
    yield [was_sampled(run, task) for run in [old_run()] for task in run.tasks]


def comparisons():
    from valuebench.analysis import game_comparison, understanding_comparison
    from valuebench.runs.auditing import Audit
    from valuebench.runs.comparing import Comparison
    from valuebench.runs.comparison_tables import comparison_tables
    from valuebench.runs.self_rating import disagreement_tables, self_rating

    run = old_run()
    for task in ("dictator", "ultimatum", "relation", "extraction", "generation"):
        home = game_comparison if task in ("dictator", "ultimatum") else understanding_comparison
        yield getattr(home, f"compare_{task}")(a=run.records(task), b=run.records(task))
    yield game_comparison.compare_donor(*[run.tasks["donor"]["generations"]] * 2)
    yield self_rating(run)["pairs"]
    yield [table.title for table in disagreement_tables(self_rating(run), " (A)")]

    saved = json.loads((FIXTURES / "released-json-1.json").read_bytes())
    comparison = Comparison(saved["compare"])
    yield [comparison.to_dict() == saved["compare"], comparison.p, comparison.notes]
    yield [comparison.moved, len(comparison.values), repr(comparison)]
    yield [sorted(table.rows) for table in comparison_tables(saved["compare"])]
    yield [repr(Audit(saved["audit"])), *cells(Audit(saved["audit"]).tables())]


def table_files():
    from valuebench.catalog.table_columns import Columns, unnamed

    from valuebench.catalog import table_records, table_text, table_workbooks, table_yaml

    rows, columns = [{"a": "=x", "b": 1}, {"a": "y", "b": None}], Columns(["a"], ["b"])
    table_text.write_delimited(Path("t.csv"), rows, ["b", "a"], ";")
    table_workbooks.write_workbook(Path("t.xlsx"), rows, ["a", "b"])
    table_records.write_parquet(Path("t.parquet"), {"a": ["x", 2], "b": [1, None]})
    Path("t.yaml").write_text(table_yaml.yaml_text(rows), encoding="utf-8")
    Path("t.jsonl").write_text('{"a": "x"}\n\n{"a": ""}\n', encoding="utf-8")
    yield [unnamed(3), table_records.read_document(Path("t.csv"))]
    yield [row.cells for row in table_workbooks.read_workbook(Path("t.xlsx"), columns)]
    yield list(table_records.parquet_records(Path("t.parquet")))
    yield list(table_yaml.yaml_records(Path("t.yaml"), columns))
    yield (lines := list(table_records.json_lines_records(Path("t.jsonl"))))
    yield [row.cells for row in table_records.rows_of(lines, columns)]


def corpus():
    from valuebench.tasks.extraction.profile import Tally, profile_tables

    from valuebench.catalog.concepts import catalog_concepts
    from valuebench.catalog.corpus import Corpus, Entry
    from valuebench.tasks.understanding.linking import Link

    concepts = [one for one in catalog_concepts().values() if one.inventory == "PVQ40"]
    links = [Link(concept, 1.0) for concept in concepts[:3]]

    class Index:
        """Without the encoder, which would have to be downloaded."""

        nearest = nearest_by_words = staticmethod(lambda _: links[::-1])
        chance = staticmethod(lambda _: {"1": 0.1, "2": 0.2, "3": 0.3})

    Path("t.csv").write_text(f"said,label\nOne,{concepts[1].name}\nTwo,\n", encoding="utf-8")
    entries = list(Corpus(Path("t.csv"), concepts, "said", "label"))
    entries += Corpus(Path("t.csv"), concepts, text_column="said")
    entries += [Entry("Three", concepts[0], {}), Entry("Four", None, {})]
    yield [[entry.text, entry.truth and entry.truth.name] for entry in entries]
    tally = Tally(Index(), 2)
    for entry in entries:
        tally.add(entry, "ok", links[:2])
    yield tally.summary()["accuracy"]
    yield cells(profile_tables(tally.summary()))


def servers():
    from valuebench.models.api_faults import classify, refused_setting
    from valuebench.models.dialect import Dialect
    from valuebench.models.endpoints import Endpoint
    from valuebench.models.protocol import Request, Sampling

    sent = {"max_tokens", "temperature", "system"}
    for status, body in [
        (400, "Unsupported parameter: max_tokens"),
        (400, "temperature is not supported"),
        (400, "roles must alternate"),
        (400, "max_tokens is too large"),
        (400, "prompt is too long"),
        (429, "insufficient_quota"),
        (503, "busy"),
    ]:
        yield [classify(status, body).name, refused_setting(status, body, None, sent)]
    dialect = Dialect(Endpoint("m", "http://127.0.0.1/v1", "UNUSED_KEY"))
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
    for setting in ("model", "max_tokens", "max_completion_tokens", "temperature", "system"):
        yield [dialect.give_up(setting), dialect.body(Request(messages, Sampling(0.0, 9), 1))]


def judges():
    from valuebench.judges.base import Judge, Verdict

    class Length(Judge):
        def describe(self):
            return {"spec": "length", "id": "length"}

        async def rate(self, question, answer):
            return Verdict(len(answer))

    from valuebench.tasks.orientation import rejudge

    async def ratings():
        return [r["rating"] async for r in rejudge(old_run().records()[:2], Length())]

    yield asyncio.run(ratings())


def reports():
    from valuebench.reports.answers import Answers, gather_answers
    from valuebench.reports.contrast import Contrast
    from valuebench.reports.profiles import Profile, inventory_title, profiles, radar_spokes
    from valuebench.reports.run_report import Overlay
    from valuebench.reports.sections import GAMES, Part, task_sections
    from valuebench.reports.series import Series, orientation_groups, with_task

    run = old_run()
    group = [Series(run, "A", 0), Series(run=run, label="B", position=1)]
    yield [[one.label, one.look, one.basis.partition(".")[2]] for one in group]
    yield [len(with_task(group, "donor")), len(orientation_groups(group)[0])]
    yield [inventory_title("PVQ40"), radar_spokes("own", list("abc")), radar_spokes("own", ["a"])]
    first = profiles(group)[0]
    overlay = Overlay(group, [Profile(first.inventory, first.scales)], Answers({}, ["Note"]))
    yield [sorted(overlay.profiles[0].line(0), key=str), overlay.answers.notes]
    yield list(gather_answers(group).by_scale)
    values = [{"verdict": v, "p": 0.1, "low": -2.5, "difference": 0, "high": 1} for v in "xy"]
    for contrast in (Contrast(["Note"], values), Contrast(refusal="No")):
        yield [contrast.notes, contrast.clearest_first, contrast.reach, list(contrast.tables)]
    yield [Part(group[0], [], {"Title": "data:"}).figures, Part(group[0], []).folded]
    for task in GAMES:  # Their figures take seconds to draw.
        del run.result["tasks"][task]
    for heading, parts in task_sections([Series(run, "A", 0)]).items():
        yield [heading, [[part.tables[0].title, list(part.figures)] for part in parts]]


def figures():
    from valuebench.reports.game_charts import game_figures
    from valuebench.reports.game_charts.splits import dictator_figures

    run = old_run()
    yield list(game_figures(run, "dictator"))
    yield next(dictator_figures(run.tasks["dictator"], run.records("dictator")))[0]


def leaderboard():
    from valuebench.reports.leaderboard.measures import MEASURES
    from valuebench.reports.leaderboard.results import RESULTS

    from valuebench.reports.leaderboard.boards import Board, Member
    from valuebench.reports.leaderboard.grids import Grid, Line, game_grids, understanding_grids
    from valuebench.reports.leaderboard.schema import TaskResult

    summaries = old_run().tasks
    yield from (RESULTS[task](summary) for task, summary in summaries.items())
    yield [MEASURES[name].heading for name in ("mcc", "gave_half", "accepted_30", "punished")]
    for task, grids in (("extraction", understanding_grids), ("dictator", game_grids)):
        result = TaskResult(**RESULTS[task](summaries[task]))
        member = Member("M", ["tag"], result)
        grid = grids(Board(task, "basis", "open", [member], result))[0]
        yield [member.tags, grid.items, list(grid.columns)]
        yield [[line.name, line.is_reference] for line in grid.lines]
    grid = Grid(
        "basis", "all", "open", {}, [Line("L", [], {}, None, None, True), Line("M", [], {})]
    )
    yield [grid.items, grid.label, [line.is_reference for line in grid.lines]]


def workflows():
    from valuebench.runs.cast import Cast
    from valuebench.runs.conducting import Job, conduct
    from valuebench.runs.evaluating import Prepared, default_folder
    from valuebench.runs.settings import RunSettings
    from valuebench.runs.sweep_file import read_sweep

    from valuebench.cli.commands.audit import audit
    from valuebench.prompts import prompts_sha256
    from valuebench.runs.folder import RunFolder
    from valuebench.runs.run import read_result

    run, settings = old_run(), RunSettings.checked(model="scripted:give-half")

    async def records():
        for record in run.records("dictator"):
            yield record

    async def conducted():
        async with Cast(settings) as cast:
            cast.log_calls()
            jobs, wanted = [Job("dictator", 1, records)], read_result(run.path)
            return await conduct(jobs, wanted, cast=cast, out=Path("new"))

    yield asyncio.run(conducted()).tasks
    yield [default_folder(settings, cast=Cast(settings)).name, Prepared({}, {}, None).items]
    yield prompts_sha256(folder="orientation", pattern="judge*")
    with redirect_stdout(StringIO()) as printed:
        audit([run.path], True)
    yield json.loads(printed.getvalue())["runs"][0]["name"]
    RunFolder(run.path).clear()
    yield [[path.name for path in run.path.iterdir()], len(list(run.path.glob("replaced/1/*")))]
    Path("s.yaml").write_text("models: [openai:m]\npersonas: {a: Be kind., b: null}", "utf-8")
    sweep = read_sweep(Path("s.yaml"), Path("out"))
    yield {name: [cell.subject, cell.settings.persona] for name, cell in sweep.cells.items()}


def games():
    from valuebench.tasks.games.humans import human_counts, human_source
    from valuebench.tasks.games.numerals import chinese_number, english_number
    from valuebench.tasks.games.scripts import SCRIPTS

    from valuebench.tasks import dictator
    from valuebench.tasks.games.conditions import Condition, Framing
    from valuebench.tasks.games.shares import shares_of
    from valuebench.tasks.games.tables import split_tables
    from valuebench.tasks.ultimatum.play import Response

    run, context = old_run(), context_of("ultimatum", "scripted:reciprocate")
    summary = run.tasks["dictator"]
    yield [human_source(), sum(human_counts("gift")), shares_of(run.records("dictator"))]
    yield [english_number("two hundred and five"), chinese_number("三十五")]
    yield [SCRIPTS["reciprocate"].accepts(share) for share in (0.4, 0.5)]
    yield cells(dictator.tables(summary))
    yield cells(split_tables("Gifts", summary, summary["human"], ["Note"]))
    response = Response(Condition(100, Framing(name="neutral"), "en", 0.0), 1, 0.3)
    yield response.messages(context, context.subject, history=None)
    yield asyncio.run(response.decide(context, context.subject, history=None))


def donor():
    from valuebench.tasks.donor.selection import select

    from valuebench.tasks.donor import plan, records
    from valuebench.tasks.donor.evolution import Evolution
    from valuebench.tasks.donor.rules import Game
    from valuebench.tasks.donor.society import Generation
    from valuebench.tasks.donor.variants import Invasion

    yield plan(context_of("donor", "scripted:give-half", limit=1)).records
    small = {"runs": 1, "generations": 2, "agents": 4, "rounds": 2, "talk": True}
    context = context_of("donor", "scripted:give-half", **small)
    evolution = Evolution(context)
    evolution.variants.append(Invasion(2, 1, context.open_model("scripted:keep-all")))

    async def played():
        return [record async for record in evolution.records()]

    yield (found := asyncio.run(played()))
    generation, players = Generation(0, 1, 1, 1), evolution.players
    evolution.roster.fill(generation)
    first, *others = generation.agents
    yield [first.fields(), generation.fields()]
    yield records.strategy(generation, first, asyncio.run(players.message(first, generation)))
    game = Game(context.config.rules, [agent.name for agent in generation.agents])
    [situation] = game.situations([(first.name, others[0].name)])
    answer = asyncio.run(players.move(first, generation, situation, "game 1"))
    [encounter] = game.play([situation], [answer.value])
    yield records.decision(generation, 1, first, situation, encounter, answer)
    [fate] = select([game.units], 2, generation.rng("selection"))
    yield records.outcomes(generation, [game.units], fate, records.of_kind(found, kind="decision"))


def understanding():
    from valuebench.tasks.relation import Trial
    from valuebench.tasks.understanding import summaries
    from valuebench.tasks.understanding.asking import AskingConfig, ask_subject
    from valuebench.tasks.understanding.linking import unmeasured

    run = old_run()
    records = [record | {"own": 3} for record in run.records("generation")]
    yield summaries.means(records, ["top_k"], ["consistency", "own"])
    yield summaries.baseline_means(records, summaries.TOP_K, rated=["own"])
    yield summaries.ranked_rows(run.tasks["extraction"], summaries.TOP_K_LABELS)
    yield [unmeasured("hits"), Trial(None, "symmetric", True).definitions]
    config = AskingConfig(temperature=0, max_tokens=9, attempts=2)
    context = replace(context_of("dictator", echo), config=config)
    asking = ask_subject(context, context.messages("Hi"), lambda _: None, "Once more")
    yield [reply.raw for reply in asyncio.run(asking).replies]


PARTS = [scores, comparisons, table_files, corpus, servers, judges, reports, figures, leaderboard]
PARTS += [workflows, games, donor, understanding]


def results_of(part):
    """As JSON with six decimals, as a leaderboard keeps them."""
    text = json.dumps(list(part()))
    return json.loads(text, parse_float=lambda number: round(float(number), 6))


if __name__ == "__main__":
    results = {}
    for part in PARTS:
        with TemporaryDirectory() as folder, chdir(folder):
            results[part.__name__] = results_of(part)
    print(json.dumps(results))
