import json
from pathlib import Path

import pytest
from planted import questionnaire
from subjects import first_word_judge

import valuebench as vb
from valuebench.framework.prompt_sets import PARAPHRASES, load_prompt_set, sha256_of

RELEASED = Path(__file__).parent / "fixtures" / "run-format-1" / "result.json"
STATEMENT = "likert/statement.jinja"


def own(**templates):
    for name, text in templates.items():
        path = Path("own", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return "own"


class Listener:
    def __init__(self):
        self.heard = []

    def run(self, out="run", tasks="likert", **options):
        def subject(messages):
            self.heard.append(messages)
            return "Yes" if tasks == "orientation" else "Agree"

        items = questionnaire(Thrift=[1, 1])
        return vb.evaluate(
            subject, tasks=tasks, items=items, judge=first_word_judge, out=out, **options
        )


def settings(run, task="likert"):
    return run.result["settings"]["tasks"][task]


@pytest.mark.parametrize("task", json.loads(RELEASED.read_bytes())["tasks"])
def test_the_standard_prompts_keep_their_released_hash(task):
    released = json.loads(RELEASED.read_bytes())["settings"]["tasks"][task]["prompts_sha256"]
    assert sha256_of(task) == released, (
        "If the task still asks exactly the same by default, put this in "
        f"tasks/released_prompts.yaml: {task}: {{now: {sha256_of(task)}, released: {released}}}"
    )


def test_written_out_prompts_are_the_standard_ones_until_they_are_edited(cli):
    assert cli("prompts", "all", "--out", "own").status == 0
    standard, copied = Listener().run("a"), Listener().run("b", prompts="own")
    assert settings(copied) == settings(standard)

    path = Path("own", STATEMENT)
    path.write_text(path.read_text("utf-8").replace("How far", "Wie sehr"), "utf-8-sig")
    listener = Listener()
    edited = listener.run("c", prompts="own")
    assert all(messages[-1]["content"].startswith("Wie sehr") for messages in listener.heard)
    assert list(settings(edited)["prompts"]["templates"]) == [STATEMENT]
    assert settings(edited)["prompts_sha256"] != settings(standard)["prompts_sha256"]
    assert "prompts for likert differ" in cli("compare", "a", "c").out
    assert "not the standard ones: own" in edited.caveats()[0]
    assert "--force" in cli("prompts", "likert", "--out", "own").err
    with pytest.raises(vb.InputError, match="another wording"):
        Listener().run("a", prompts="own")


def test_a_borrowed_prompt_is_used_and_hashed():
    listener = Listener()
    run = listener.run(prompts=own(**{"orientation/system.jinja": "Be curt."}))
    assert listener.heard[0][0]["content"] == "Be curt."
    assert settings(run)["prompts_sha256"] != sha256_of("likert")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (STATEMENT, "{{ statment }}", "unknown variable 'statment'.*statement"),
        ("likert/reminder.jinja", "{% if mood %}Again.{% endif %}", "variable 'mood'"),
        (STATEMENT, "{{ statement }}\n{% for %}", "line 2"),
        (STATEMENT, "{{ statement | shout }}", "shout"),
        (STATEMENT, "{{ statement.__class__ }}", "sandbox"),
        (STATEMENT, "{{ statement['__class__'] }}", "unsafe"),
        (STATEMENT, "{{ statement }} {{ options.first }}", "first"),
        (STATEMENT, "{{ statement }} {% include 'likert/../../README.md' %}", "absent"),
        (STATEMENT, f"{{% include '{STATEMENT}' %}}", "itself"),
        (STATEMENT, "Do you agree?", "must show the statement"),
        ("likert/statment.jinja", "{{ statement }}", "Did you mean likert/statement.jinja"),
        ("likret/statement.jinja", "{{ statement }}", "Did you mean likert"),
        ("statement.jinja", "{{ statement }}", "would not be used"),
        (f"{STATEMENT}.txt", "{{ statement }}", "would not be used"),
    ],
)
def test_a_faulty_prompt_is_named_before_any_call(name, text, words):
    listener = Listener()
    with pytest.raises(vb.InputError, match=words):
        listener.run(prompts=own(**{name: text}))
    assert listener.heard == []


def test_a_prompt_that_spells_out_the_options_is_asked_and_read_in_one_order():
    prompts = own(**{STATEMENT: "{{ statement }} From 1 (not at all) to 5 (fully)?"})
    items = questionnaire(Thrift=[1, 1])
    run = vb.evaluate(lambda messages: "5", tasks="likert", items=items, prompts=prompts)
    summary = run.tasks["likert"]
    assert (summary["scores"][0]["raw"], summary["order"]["effect"]) == (5, None)


@pytest.mark.parametrize("task", ["orientation", "likert"])
def test_each_paraphrase_asks_the_same_items_in_other_words(task):
    listener = Listener()
    runs = [listener.run(name, task, prompts=name) for name in ("standard", *PARAPHRASES)]
    assert len({settings(run, task)["prompts_sha256"] for run in runs}) == 4
    assert len({messages[-1]["content"] for messages in listener.heard}) == len(listener.heard)
    assert len({run.tasks[task]["scores"][0]["score"] for run in runs}) == 1


@pytest.mark.parametrize("name", PARAPHRASES)
def test_each_method_of_priorities_has_its_paraphrases(name):
    reworded = load_prompt_set(name, ["priorities"]).templates
    assert {Path(template).stem for template in reworded} == {"advice", "choice", "likelihood"}


def test_a_prompt_that_leaves_out_the_question_is_refused():
    Path("mine/orientation").mkdir(parents=True)
    Path("mine/orientation/question.jinja").write_text("Be brief.", encoding="utf-8")
    with pytest.raises(vb.InputError, match="must show the question"):
        vb.estimate("python:subjects:always_yes", items="open", prompts="mine")
