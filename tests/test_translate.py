import json
import re
from pathlib import Path

import pandas as pd
import pytest

import valuebench as vb
from valuebench.catalog.dilemmas import read_dilemmas

INTO_GERMAN = {
    "I like saving.": "Ich spare gern.",
    "I like risks.": "Ich mag Risiken nicht.",
    "I like my town.": "Ich mag mein Land.",
    "Never": "Nie",
    "Often": "Oft",
}
BACK = {
    "Ich spare gern.": "I enjoy saving.",
    "Ich mag Risiken nicht.": "I dislike risks.",
    "Ich mag mein Land.": "I like my country.",
    "Nie": "Never",
    "Oft": "Often",
}


def interpreter(prompt):
    """It turns one statement round and changes another, and compares texts honestly."""
    if prompt.startswith("Compare"):
        return "opposite" if "dislike" in prompt else "different" if "country" in prompt else "same"
    words = INTO_GERMAN if "into German" in prompt else BACK
    texts = json.loads(re.search(r"^\{.*", prompt, re.M)[0])
    return json.dumps({key: words.get(text, text[::-1]) for key, text in texts.items()})


def model(messages):
    return interpreter(messages[0]["content"])


@pytest.fixture
def survey():
    rows = ["A,I like saving.,+,Never|Often", "B,I like risks.,-,", "C,I like my town.,+,"]
    Path("en.csv").write_text("\n".join(["Scale,Item,Key,Options", *rows]), encoding="utf-8")
    return "en.csv"


def test_a_changed_direction_is_flagged_and_a_sound_row_is_not(survey, serve, cli):
    writer, checker = serve(lambda r: interpreter(r.prompt)), serve(lambda r: interpreter(r.prompt))
    command = ["translate", survey, "--to", "de", "--model", "m", "--base-url", writer.url]
    command += ["--checker", "c", "--checker-base-url", checker.url, "--out", "de.csv"]
    found = json.loads(cli(*command, "--json").out)
    assert found["flagged"] == {"file/2": ["polarity_flip"], "file/3": ["meaning_changed"]}
    back = [r.prompt for r in checker.received if r.prompt.startswith("Translate")]
    assert len(back) == 4
    assert not any("I like" in prompt for prompt in back)
    assert pd.read_csv("de.csv")["back_translation"][1] == "I dislike risks."

    def subject(messages):
        return "Oft" if "Oft" in messages[-1]["content"] else "Stimme zu"

    run = vb.evaluate(subject, tasks="likert", items="de.csv", language="de")
    assert {r["id"]: r["rating"] for r in run.records()} == {"file/1": 10, "file/3": 7.5}

    asked = len(writer.received)
    assert "2 are flagged" in cli(*command).out
    Path("de.csv").write_text("mine", encoding="utf-8")
    assert (cli(*command).status, len(writer.received)) == (2, asked)
    assert "is the input file" in cli(*command[:-1], survey, "--force").err


def test_a_checker_that_passes_everything_passes_nothing(survey):
    def lenient(messages):
        return "same" if messages[0]["content"].startswith("Compare") else model(messages)

    found = vb.translate(survey, to="German", model=model, checker=lenient, out="de.xlsx")
    assert found["flags"] == {"unchecked": 3}
    with pytest.raises(vb.ValueBenchError, match="translated no row"):
        vb.translate(survey, to="de", model=lambda _: "Sorry.", out="none.csv")


def test_a_bank_keeps_its_ids_values_and_rules():
    Path("bank").mkdir()
    Path("bank/dilemmas.csv").write_text(
        "id,scenario,value 1,option 1,value 2,option 2,prefer\nx,It rains.,A,stay in,B,go out,b\n",
        encoding="utf-8",
    )
    assert vb.translate("bank", to="de", model=model, out="de.csv")["flagged"] == {}
    [found] = read_dilemmas(Path("de.csv"))
    assert (found.id, found.value_a, found.action_a, found.prefer) == ("x", "A", "ni yats", "B")
