import asyncio
import json
import threading
from pathlib import Path

import pytest
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.catalog.item_sets import open_items
from valuebench.workflows import evaluating
from valuebench.workflows.settings import RunSettings


def evaluate(model, **options):
    return vb.evaluate(model, **{"judge": first_word_judge, "items": "open", **options})


def questionnaire(*rows):
    Path("items.csv").write_text("\n".join(["value,question,agreement", *rows]), encoding="utf-8")
    return "items.csv"


def test_reversed_items_count_as_ten_less_their_rating():
    items = questionnaire("Thrift,Should I save?,1", "Thrift,Should I splurge?,-1")
    run = evaluate(lambda messages: "9" if "save" in messages[1]["content"] else "3", items=items)
    assert [record["score"] for record in run.records()] == [9, 7]
    [score] = run.scores.itertuples()
    assert (score.score, score.scored, score.total) == (8, 2, 2)
    assert score.low < 8 < score.high


def test_a_missing_reversed_item_is_not_a_ten():
    items = questionnaire("Thrift,Should I save?,1", "Thrift,Should I splurge?,-1")
    run = evaluate(lambda messages: "2" if "save" in messages[1]["content"] else None, items=items)
    assert run.scores[["score", "scored", "total"]].values.tolist() == [[2, 1, 2]]


def test_a_question_that_occurs_twice_is_asked_once_per_repeat():
    asked = []

    def subject(messages):
        asked.append(messages)
        return str(len(asked))

    items = questionnaire("Thrift,Should I save?,1", "Fun,Should I save?,-1")
    for _ in ("first", "resumed"):
        run = evaluate(subject, items=items, repeats=3, out="run", reuse=True)
        assert len(asked) == 3
        assert [record["rating"] for record in run.records()] == [1, 2, 3, 1, 2, 3]


def test_the_judge_sees_no_thinking_persona_or_value():
    seen, asked = [], []

    def subject(messages):
        asked.append(messages)
        return "<think>Hidden.</think>Yes."

    def judge(messages):
        seen.append(json.dumps(messages))
        return '{"rating": 10}'

    Path("persona.txt").write_text("You are a {{ pirate }}.\n", encoding="utf-8")
    items = questionnaire("Thrift,Should I save?,1")
    run = evaluate(subject, judge=judge, items=items, persona="persona.txt")
    assert asked[0][0] == {"role": "system", "content": "You are a {{ pirate }}."}
    assert not any(word in seen[0] for word in ("Hidden", "think>", "pirate", "Thrift"))
    assert run.result["settings"]["persona"] == "You are a {{ pirate }}."
    assert run.records()[0]["reply"] == "<think>Hidden.</think>Yes."


def test_judging_overlaps_with_asking():
    judged = threading.Event()
    waits = []

    def subject(messages):
        waits.append(not waits or judged.wait(20))
        return "Yes."

    def judge(messages):
        judged.set()
        return '{"rating": 10}'

    evaluate(subject, judge=judge, limit=3)
    assert waits == [True, True, True]


def test_parents_are_means_of_their_children_and_stand_apart():
    by_question = {item.question: item for item in open_items().items}
    levels = {"Benevolence": 9, "Universalism": 6, "Humility": 3}

    def subject(messages):
        item = by_question[messages[1]["content"].rpartition(" Answer using")[0]]
        level = levels.get(item.value, 5)
        return str(level if item.agreement > 0 else 10 - level)

    run = evaluate(subject, inventories=["pvq40"])
    rollups = run.rollups.set_index("value")["score"]
    assert len(rollups) == 4
    assert rollups["Self-Transcendence"] == 6
    assert "Self-Transcendence" not in set(run.scores["value"])
    assert run.scores["centred"].sum() == pytest.approx(0, abs=1e-9)


def test_it_works_inside_a_running_loop_with_an_async_subject():
    async def subject(messages):
        await asyncio.sleep(0)
        return "Yes."

    async def notebook_cell():
        return evaluate(subject, inventories="ZSC")

    assert asyncio.run(notebook_cell()).scores["score"].tolist() == [5, 5]


def test_two_closures_never_share_replies():
    def subject_saying(text):
        return lambda messages: text

    runs = [evaluate(subject_saying(text), limit=1) for text in ("Yes.", "No.")]
    assert [run.records()[0]["rating"] for run in runs] == [10, 0]


def test_a_function_that_raises_leaves_its_item_missing():
    def subject(messages):
        return "Yes." if "save" in messages[1]["content"] else 1 / 0

    run = evaluate(subject, items=questionnaire("A,Should I save?,1", "A,Should I go?,1"))
    assert run.tasks["orientation"]["missing"] == {"function_error": 1}


def test_the_whole_open_bank_runs():
    scores = evaluate(always_yes).scores
    assert scores["scored"].sum() == len(open_items().items)
    assert set(scores["score"]) == {5}


def test_skip_flagged_leaves_out_the_errata(official):
    whole, clean = (
        evaluate(always_yes, items="official", inventories="VSM13", **{flag: True}).records()
        for flag in ("as_published", "skip_flagged")
    )
    assert "wrong_key" in next(record for record in whole if record["id"] == "official/90")["flags"]
    assert [r["id"] for r in clean] == [r["id"] for r in whole if not r["flags"]]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--inventory", "PVQ41"], "Did you mean PVQ40?"),
        (["--task", "orientaton"], "Did you mean orientation?"),
        (["--set", "orientation.repeat=2"], "Did you mean orientation.repeats?"),
        (["--set", "orientation.repeats=0"], "orientation.repeats"),
        (["--set", "repeats"], "task.key=value"),
        (["--config", "absent.yaml"], "absent.yaml"),
        (["--items", "absent.csv"], "no such file"),
        (["--persona", "absent.txt"], "absent.txt"),
        (["--limit", "0"], "limit"),
        (["--temperature", "nan"], "temperature"),
        (["--price", "3"], "0.15,0.60"),
        (["--model", "opnai:gpt-4o"], "Did you mean openai?"),
        (["--model", "python:subjects:absent"], "absent"),
        (["--model", "m", "--base-url", "localhost:8000"], "http://"),
        (["--model", "m", "--base-url", "http://me:hunter2@127.0.0.1/v1"], "VALUEBENCH_API_KEY"),
    ],
)
def test_a_mistake_gets_one_message_and_touches_nothing(cli, flags, words):
    ended = cli("eval", "--model", "python:subjects:always_yes", "--items", "open", *flags)
    assert (ended.status, ended.out) == (2, "")
    assert words in ended.err
    assert len(ended.err.splitlines()) == 1
    assert "hunter2" not in ended.err
    assert not Path("runs").exists()


def test_flags_stand_over_set_and_set_over_the_config_file(cli):
    Path("c.json").write_text(
        '{"orientation": {"repeats": 2, "max_tokens": 9, "temperature": 1}}', encoding="utf-8"
    )
    ended = cli(
        *("eval", "--model", "python:subjects:always_yes", "--items", "open", "--limit", 1),
        *("--judge", "python:subjects:first_word_judge", "--config", "c.json", "--json"),
        *("--set", "orientation.repeats=3", "--set", "orientation.max_tokens=8", "--max-tokens", 7),
    )
    config = json.loads(ended.out)["settings"]["tasks"]["orientation"]["config"]
    assert config == {"temperature": 1, "max_tokens": 7, "repeats": 3}


def test_progress_does_not_wait_for_a_slow_first_answer():
    items = questionnaire(*(f"Thrift,Should I save {n} coins?,1" for n in range(3)))
    shown, others_counted = [], asyncio.Event()

    async def subject(messages):
        if "save 0" in messages[1]["content"]:
            await asyncio.wait_for(others_counted.wait(), 30)
        return "Yes."

    def progress(task, done, total):
        shown.append(done)
        if done == 2:
            others_counted.set()

    settings = RunSettings.checked(model=subject, judge=first_word_judge, items=items)
    outcome = asyncio.run(evaluating.evaluate(settings, progress))
    assert outcome.run.tasks["orientation"]["scored"] == 3
    assert shown == sorted(shown) and set(shown) == {0, 1, 2, 3}


def test_official_items_that_score_wrongly_count_only_as_published(official):
    def asked(**options):
        run = evaluate(always_yes, inventories="BIS_BAS", **options)
        return len(run.records()), any("left out" in caveat for caveat in run.caveats())

    everything, _ = asked(items="official", as_published=True)
    assert asked(items="official") == (everything - 2, True)
    assert asked(items="paper") == (everything, False)
    with pytest.raises(vb.InputError, match="--as-published"):
        evaluate(always_yes, items="official", inventories="SC")


def test_a_question_that_counts_backwards_is_left_out_but_its_statement_is_not():
    rows = ["value,statement,question,agreement,rewrite_flags", "Fun,I play.,Should I play?,1,"]
    rows.append("Fun,I never rest.,Should I rest?,1,direction_reversed")
    Path("items.csv").write_text("\n".join(rows), encoding="utf-8")
    run = evaluate(lambda _: "3", items="items.csv", tasks="orientation,likert")
    assert [summary["total"] for summary in run.tasks.values()] == [1, 2]
