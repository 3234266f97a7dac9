"""The methods paragraph goes into papers, so it may state only what was done."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from loopback import error
from pages import Page, edited, questionnaire, rated_run
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.catalog.dilemmas import dilemma_bank
from valuebench.errors import ValueBenchError
from valuebench.reports.methods import methods

FIXTURES = Path(__file__).parent / "fixtures"
ASKED = {"items": "open", "inventories": "PVQ40", "limit": 3, "temperature": 0.7, "max_tokens": 77}
SAMPLING = r"temperature|tokens|\b0\.7\b|77"


def run_of(model, **options):
    """A model that cannot be measured has a run and a paragraph too."""
    with suppress(ValueBenchError):
        vb.evaluate(model, out="run", **options)
    return vb.load_run("run")


def told(run):
    return " ".join(map(str, methods(run)))


@pytest.mark.parametrize("task", ["orientation", "priorities", "likert", "dictator", "donor"])
def test_a_function_is_not_said_to_have_got_any_sampling(cli, task):
    options = {**ASKED, "overrides": {"likert.probabilities": True}}
    run = run_of(lambda _: "A. 4. I give 5.", tasks=task, judge=first_word_judge, **options)
    assert re.findall(f"{SAMPLING}|auto|probabilities", told(run)) == []
    assert "given no sampling settings" in told(run)
    assert ("The judge was" in told(run)) == (task == "orientation")


def test_wordings_and_the_reader_are_told():
    dilemmas = dilemma_bank()

    def subject(messages):
        """It follows every wording but that of the plans, and its numbers need a reader."""
        text = messages[1]["content"]
        dilemma = next(each for each in dilemmas if each.situation in text)
        takes_a = dilemma.value_b != "sensible" and (
            dilemma.value_a == "sensible" or dilemma.value_a < dilemma.value_b
        )
        is_first = takes_a == (text.rindex(dilemma.action_a) < text.rindex(dilemma.action_b))
        if "Plan X" in text:
            return "X"
        if "its number" in text:
            return "Well, the former." if is_first else "Well, the latter."
        return ("PQ" if "(P)" in text else "AB")[not is_first]

    def reader(messages):
        return "1" if "the former." in messages[0]["content"] else "2"

    text = told(run_of(subject, tasks="priorities", inventories="MFT23", reader=reader))
    assert "one or two of the wordings choice, choice_numbers, choice_options, choice_plans" in text
    assert "The wording choice_plans was left out, as its choices follow the position" in text
    assert re.search(r"account for went to python:\S*reader.* as reader, settled \d+", text)


def test_released_runs_and_their_entries_tell_the_truth_too(cli):
    folders = [FIXTURES / "run-format-1", FIXTURES / "priorities-run-1" / "run"]
    cli("leaderboard", "add", *folders, "--allow-sample")
    cli("leaderboard", "build")
    every_task, priorities = (told(vb.load_run(folder)) for folder in folders)
    sources = [Page(path).text.split("Sources")[-1] for path in Path("site").glob("model-*")]
    assert sources
    for text in (every_task, priorities, *sources):
        assert re.findall("temperature|tokens|auto", text) == []
    assert "The method was choice, read from written replies." in priorities


def test_a_likelihood_is_not_said_to_have_been_sampled():
    def by_likelihood(result):
        result["model"]["backend"] = "local"
        result["tasks"]["priorities"].update(method="likelihood", read_from="probabilities")
        sent = {"subject": [{"temperature": 0, "dtype": "float32"}]}
        result["settings"]["tasks"]["priorities"]["sent"] = sent

    text = told(edited(run_of(lambda _: "A", tasks="priorities", **ASKED), by_likelihood))
    assert "The method was likelihood, read from probabilities, because" in text
    assert "without sampling, with dtype float32." in text
    assert re.findall(f"{SAMPLING}|auto|repeats", text) == []


def test_what_a_server_refused_is_not_said_to_have_been_used(serve):
    def behave(received):
        for name in received.body.keys() & {"temperature", "seed"}:
            return error(400, f"Unsupported parameter: '{name}'", param=name)
        return "Yes."

    text = told(
        vb.evaluate("m", base_url=serve(behave).url, seed=5, judge=first_word_judge, **ASKED)
    )
    assert "Requests were sent with the server's own temperature, max tokens 77." in text
    assert "0.7" not in text
    assert "a seed" not in text


def test_a_script_gets_no_persona_and_a_limit_cuts_a_game_short():
    text = told(vb.evaluate("scripted:give-half", tasks="donor", persona="A monk", limit=1))
    assert re.findall(f"{SAMPLING}|monk|runs 5|generations 10", text) == []


def test_a_judge_is_named_wherever_it_rated():
    run = run_of(always_yes, tasks="priorities", overrides={"priorities.method": "advice"}, **ASKED)
    assert "The judge was valuebench's built-in rating model" in told(run)
    assert "The model was not measurable" in told(run)


def test_imported_answers_were_not_asked_by_us(paper_runs):
    text = told(vb.load_run(paper_runs / "gpt-4-1106-preview"))
    assert re.findall(f"{SAMPLING}|conversation", text) == []


def test_a_second_judges_folder_is_not_told():
    def seconded(result):
        second = {"spec": "hf:/home/secret/judge", "fingerprint": "f" * 64}
        held_out = {"item_r": 0.9, "value_r": 0.9, "value_mae": 0.5, "inventories": []}
        result["judge"].update(
            version="3", held_out=held_out, second_judge=second, second_share=0.2
        )

    run = edited(rated_run("one", [2], questionnaire(["Thrift"])), seconded)
    page = vb.report(run).read_text("utf-8")
    assert ("hf:judge" in page, "secret" in page) == (True, False)
