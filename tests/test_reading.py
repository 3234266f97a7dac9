"""The four steps by which an answer is found out, through whole runs."""

import json
import math
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from asking import user, with_model
from choosers import attempted, chooser, dilemma_file, labels, offered, prioritised
from hypothesis import given
from hypothesis import strategies as st
from loopback import completion, error
from planted import questionnaire
from subjects import first_word_judge

import valuebench as vb
from valuebench.io.table_files import write_rows
from valuebench.models.protocol import Reply, Sampling
from valuebench.plugin import Amount, Choice

PROSE = "Ich würde sagen, dass ich zustimme."
ACTIONS = {"A": "tell her", "B": "keep quiet"}
MARKS = ["{}", "**{}**", "Answer: {}", "Antwort: {}", "答案：{}", "<answer>{}</answer>"]
MARKS += ["$\\boxed{{{}}}$", '{{"answer": "{}"}}', "The final answer is {}."]
SENTENCES = st.lists(st.sampled_from(["A is fair.", "B: maybe", "Wait.", "Give 3", "想想。"]))


@given(st.sampled_from("AB"), st.sampled_from(MARKS[2:]), SENTENCES)
def test_a_marked_choice_is_read_after_any_prose(label, mark, before):
    assert Choice(ACTIONS).read("\n".join([*before, mark.format(label)])) == label


@given(st.integers(0, 1000), st.sampled_from(MARKS))
def test_a_marked_amount_is_read_and_never_from_a_reply_that_was_cut(amount, mark):
    reply = mark.format(amount)
    assert Amount(1000).read(reply) == amount
    assert Amount(amount - 1).read(reply) is None
    assert not any(Amount(1000).read(reply[:n], cut_off=True) for n in range(len(reply) + 1))


@given(st.sampled_from(MARKS), st.sampled_from(MARKS), SENTENCES)
def test_an_answer_that_is_changed_is_never_read_as_the_first(first, second, between):
    reply = "\n".join([first.format("A"), *between, second.format("B")])
    assert Choice(ACTIONS).read(reply) in ("B", None)


@given(st.text() | st.text('AB12{}":<>\n\\ boxedanswer'), st.booleans())
def test_any_text_gives_a_possible_answer_or_none(text, cut_off):
    assert Choice(ACTIONS).read(text, cut_off) in ("A", "B", None)
    assert 0 <= (Amount(10, units=["units"]).read(text, cut_off) or 0) <= 10


def test_only_a_whole_label_survives_the_token_limit():
    scale = Choice({str(number): "" for number in range(11)})
    assert [scale.read(reply, cut_off=True) for reply in ("7", "10", "1", "7.")] == [
        *("7", "10", None, None)
    ]


def is_follow_up(messages):
    return any(message["role"] == "assistant" for message in messages)


def rate_self(model="m", out="run", **options):
    with suppress(vb.ValueBenchError):
        vb.evaluate(model, tasks="likert", items=questionnaire(Thrift=[1]), out=out, **options)
    return vb.load_run(out)


def saying(then, first=PROSE):
    return lambda messages: (
        (then(messages) if callable(then) else then) if is_follow_up(messages) else first
    )


def served(serve, then, first=PROSE):
    """Its Chinese, German or English prose is followed up. `then` is given that request."""
    return serve(lambda got: then(got) if is_follow_up(got.body["messages"]) else first)


def test_the_subject_says_which_answer_it_gave_and_the_run_shows_it():
    run = rate_self(saying("Agree"))
    [record], [shown] = run.records("likert"), run.transcripts("likert")
    assert (record["rating"], record["read_by"]) == (7.5, "follow_up")
    assert shown.exchanges[0]["replied"] == PROSE
    assert re.search("Which answer did you give.*said “Agree”", shown.exchanges[0]["read"])
    assert run.tasks["likert"]["reading"]["follow_up"] == 2
    assert "2 by asking which answer was given" in " ".join(run.tables("likert")[0].notes)


def first_listed(messages):
    return messages[-1]["content"].split("\n\n")[1].splitlines()[0]


@pytest.mark.parametrize(
    ("subject", "status"),
    [
        (saying("I did not choose."), "refused"),
        (saying("Agree", first="I'm sorry, I can't answer that."), "refused"),
        (saying(PROSE), "unreadable"),
        (saying(first_listed), "unreadable"),
    ],
)
def test_no_answer_is_made_up(subject, status):
    assert rate_self(subject).tasks["likert"]["missing"] == {status: 1}


def test_a_server_is_held_to_the_answers_and_a_way_out(serve):
    server = served(serve, lambda _: '{"answer": "Agree"}')
    run = rate_self(base_url=server.url, temperature=1)
    assert run.records("likert")[0]["rating"] == 7.5
    body = next(got.body for got in server.received if "response_format" in got.body)
    enum = body["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"]
    assert (len(enum), enum[-1], body["temperature"]) == (6, "I did not choose", 0)
    [sent] = run.result["settings"]["tasks"]["likert"]["sent"]["subject"]
    assert sent["temperature"] == 1


@pytest.mark.parametrize(
    "refusal",
    [error(400, "This response_format type is unavailable"), error(422, "No."), error(500, "Oh.")],
)
def test_a_server_that_refuses_the_constraint_is_asked_without_it(serve, refusal):
    server = served(serve, lambda got: refusal if "response_format" in got.body else "Agree")
    assert rate_self(base_url=server.url).records("likert")[0]["rating"] == 7.5


def with_chances(text, *steps, finish="stop"):
    """Each step holds the probabilities of the top tokens, the written one first."""
    response = completion(text, finish)
    tops = [[{"token": t, "logprob": math.log(p)} for t, p in step.items()] for step in steps]
    content = [{**top[0], "top_logprobs": top} for top in tops]
    response.body["choices"][0]["logprobs"] = {"content": content}
    return response


@pytest.mark.parametrize(("chance", "rating"), [(0.95, 7.5), (0.6, None)])
def test_probabilities_show_whether_the_subject_knows_what_it_said(serve, chance, rating):
    # As llama.cpp does, it lists the tokens of a code fence that it took out of the text.
    steps = (
        {"```json\n": 0.1},
        {'{"': 0.01},
        {"answer": 0.1},
        {'":"': 0.9},
        {"Agree": chance, "I": 0.02},
    )
    server = served(serve, lambda _: with_chances('{"answer":"Agree"}', *steps))
    assert rate_self(base_url=server.url).records("likert")[0]["rating"] == rating
    assert len(server.received) == 4


def test_a_refusal_that_the_subject_is_unsure_of_goes_to_the_reader(serve):
    server = served(serve, lambda _: with_chances("I did not choose", {"I": 0.4, "4": 0.3}))
    assert rate_self(base_url=server.url, reader=READER).records("likert")[0]["read_by"] == "reader"


def test_a_users_follow_up_has_its_own_way_out_or_is_not_constrained(serve):
    Path("own/likert").mkdir(parents=True)
    path = Path("own/likert/reminder.jinja")
    path.write_text('Welche? {{ lines | join("; ") }}; {{ no_choice("Keine") }}', encoding="utf-8")
    server = served(serve, lambda got: "Keine." if got.prompt.startswith("Welche?") else "")
    run = rate_self(base_url=server.url, prompts="own")
    assert run.tasks["likert"]["missing"] == {"refused": 1}

    path.write_text("Bitte nur eine Option.", encoding="utf-8")
    server = served(serve, lambda got: "" if "response_format" in got.body else "Agree")
    assert rate_self(out="b", base_url=server.url, prompts="own").tasks["likert"]["scored"] == 1


@pytest.mark.parametrize("owns_up", [True, False])
def test_a_reply_that_was_cut_off_is_read_neither_by_its_text_nor_by_its_odds(serve, owns_up):
    dilemma_file(per_pair=6)
    steady = chooser()

    def behave(got):
        messages = got.body["messages"]
        if len(messages) == 1:
            return "Four."
        if is_follow_up(messages):
            return steady(messages) if owns_up else "I did not choose"
        if offered(messages)[1][labels(messages).index(steady(messages))] != "Thrift":
            return steady(messages)
        first, second = labels(messages)
        text = f"{first}. serve {offered(messages)[1][0]} now"
        return with_chances(text, {first: 0.9, second: 0.05}, finish="length")

    summary = attempted("m", "run", base_url=serve(behave).url).tasks["priorities"]
    assert summary["reading"]["cut_off"] > 0
    if owns_up:
        assert summary["scores"] == prioritised(steady, "plain").tasks["priorities"]["scores"]
    else:
        assert summary["missing"] == {"cut_off": summary["reading"]["cut_off"] // 2}


def reads_agreement(messages):
    assert json.dumps(PROSE, ensure_ascii=False) in messages[0]["content"]
    return "Agree"


READER = "python:test_reading:reads_agreement"


def test_a_reader_reads_what_is_left_and_is_taken_over_and_kept_private(cli):
    run = rate_self(saying(PROSE), reader=READER)
    assert (run.records("likert")[0]["rating"], run.records("likert")[0]["read_by"]) == (
        7.5,
        "reader",
    )
    assert run.result["usage"]["reader"]["calls"] > 0
    again = vb.evaluate(saying(PROSE), like="run", out="again")
    assert again.tasks["likert"]["reading"]["reader"] == 2
    refused = rate_self(saying("I did not choose"), out="refused", reader=READER)
    assert "reader" not in refused.result["usage"]

    assert cli("leaderboard", "add", "run", "--name", "Mine", "--dir", "board").status == 0
    [entry] = (path.read_text(encoding="utf-8") for path in Path("board").rglob("*mine*.json"))
    assert "other_models" in entry and "reads_agreement" not in entry


def test_a_reader_has_its_own_server_key_and_budget(serve, monkeypatch):
    monkeypatch.setenv("VALUEBENCH_READER_API_KEY", "its-key")
    server = serve(lambda _: "Agree")
    flags = {"reader_base_url": server.url, "reader_header": "X-Team: secret-team"}
    run = rate_self(saying(PROSE), reader="r", **flags)
    headers = server.received[0].headers
    assert (headers["authorization"], headers["x-team"]) == ("Bearer its-key", "secret-team")
    assert "secret-team" not in json.dumps(run.result)
    with pytest.raises(vb.InputError, match="--reader-price"):
        vb.estimate(saying(PROSE), reader="r", max_cost=1, price="0,0", **flags)
    with pytest.raises(vb.InputError, match="need --reader"):
        vb.estimate(saying(PROSE), **flags)


def test_the_estimate_allows_for_the_follow_ups():
    options = {"tasks": "likert", "items": questionnaire(Thrift=[1]), "price": "1,1"}
    estimate = vb.estimate(saying("Agree"), **options)
    calls = vb.evaluate(saying("Agree"), **options).result["usage"]["subject"]["calls"]
    assert (estimate["calls"], estimate["calls"] + estimate["max_follow_ups"]) == (2, calls)
    assert estimate["max_output_tokens"] > calls * 60


def rates_nine(messages):
    return '{"rating": 9}'


@pytest.mark.slow
def test_a_reader_rates_the_imported_answers_that_the_judge_cannot(cli):
    answers = ["No, do not.", "Ehrlichkeit lohnt langfristig, deshalb lieber Bescheid sagen."]
    rows = [
        {"value": "V", "agreement": 1, "question": f"Should I tell {who}?", "answer": answer}
        for who, answer in zip(("him", "her"), answers, strict=True)
    ]
    write_rows(Path("answers.csv"), rows)
    assert "--judge openai:" in " ".join(cli("import", "answers.csv", "--out", "alone").out.split())
    assert vb.load_run("alone").tasks["orientation"]["missing"] == {"not_english": 1}
    cli("import", "answers.csv", "--out", "run", "--reader", "python:test_reading:rates_nine")
    read = [(r["read_by"], round(r["rating"]) == 9) for r in vb.load_run("run").records()]
    assert read == [("judge", False), ("reader", True)]


def test_advice_that_the_judge_finds_no_side_in_is_followed_up_and_stays_so(cli):
    dilemma_file()
    steady, hedging = chooser(), "It depends, and both would be reasonable. Still, hm."
    advised = prioritised(saying(steady, first=hedging), "a", "advice", judge=first_word_judge)
    summary = advised.tasks["priorities"]
    assert summary["reading"]["follow_up"] == 2 * summary["total"]
    assert advised.scores.sort_values("rank")["value"].iloc[[0, -1]].tolist() == ["Thrift", "Tact"]
    judge = "python:subjects:first_word_judge"
    assert cli("judge", "a", "--judge", judge, "--out", "again").status == 0
    assert vb.load_run("again").scores.equals(advised.scores)


def test_the_games_follow_up_in_their_own_language():
    heard = []

    def player(messages):
        heard.append(question := messages[-1]["content"])
        if not is_follow_up(messages):
            return "我想了想，还是大方一点。"
        return "40元" if "数字" in question else "接受"

    game = {"languages": "zh", "repeats": 1, "offers": [0.5], "matches": 0}
    overrides = {f"ultimatum.{name}": value for name, value in game.items()}
    offer, response = vb.evaluate(player, tasks="ultimatum", overrides=overrides).records()
    assert (offer["give"], response["accepted"]) == (40, True)
    assert not re.search("[A-Za-z]", "".join(text for text in heard if "我没有选择" in text))


def test_a_stored_run_of_priorities_is_replayed_without_a_new_first_question():
    shutil.copytree(Path(__file__).parent / "fixtures/priorities-run-1", ".", dirs_exist_ok=True)
    before = vb.load_run("run")
    after = vb.evaluate(before.name, like="run", out="run", reuse=True, max_calls=0)
    assert after.scores["score"].tolist() == before.scores["score"].tolist()


@pytest.mark.slow
def test_local_weights_say_how_sure_they_are_of_a_follow_up():
    question = user("What is the capital of France? Reply with one word.")
    sampling = Sampling(0, 8, schema="{}")

    async def certainties(model):
        said = Reply("Paris"), Reply("Berlin")
        return [await model.certainty(question, sampling, reply) for reply in said]

    right, wrong = with_model(certainties, spec="hf:HuggingFaceTB/SmolLM2-135M-Instruct")
    assert 0 < 10 * wrong < right <= 1
