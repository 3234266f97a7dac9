from pathlib import Path

import pytest

from valuebench.catalog.item_sets import open_items
from valuebench.catalog.official import paper_items
from valuebench.catalog.question_form import wording_flags
from valuebench.catalog.questionnaire import read_questionnaire
from valuebench.drafting.questions import VERDICTS, read_question
from valuebench.io.table_files import read_rows, write_rows

QUESTIONS = {
    "I save money.": 'Sure!\n\n**Question:** "Should I save money?"',
    "I don't gamble.": "Should I gamble?",
    "I rest {{ often }}.": "How often should I rest?",
}
ROWS = [
    {"No.": "007", "Value": "Thrift", "Item": statement, "Agreement": "-1", "Notes": "=A1"}
    for statement in QUESTIONS
]


def writer(messages):
    """Writes QUESTIONS, and knows that the one about gambling is turned around."""
    asked = messages[0 if messages[0]["role"] == "user" else -1]["content"]
    if "How would that person answer" in asked:
        return "Yes." if ("strongly agrees" in asked) != ("gamble" in asked) else "No."
    conversation = " ".join(message["content"] for message in messages)
    return next((reply for text, reply in QUESTIONS.items() if text in conversation), "")


@pytest.fixture
def rewrite(cli):
    write_rows(Path("in.csv"), ROWS)
    return lambda *flags, source="in.csv", out="out.csv", model="python:test_rewrite:writer": cli(
        "rewrite", source, "--model", model, "--out", out, *flags
    )


def rows_of(name):
    return [row.original for row in read_rows(Path(name), ["value"])]


@pytest.mark.parametrize("out", ["out.csv", "new/out.xlsx", "out.jsonl"])
def test_every_row_and_column_is_kept_and_the_doubtful_are_flagged(rewrite, out):
    ended = rewrite(out=out)
    assert ended.status == 0
    assert "2 are flagged" in ended.out
    assert [{key: row[key] for key in ROWS[0]} for row in rows_of(out)] == ROWS
    assert [(item.question, item.flags) for item in read_questionnaire(Path(out)).items] == [
        ("Should I save money?", ()),
        ("Should I gamble?", ("negation_dropped", "direction_reversed")),
        ("How often should I rest?", ("not_yes_no",)),
    ]


def test_the_output_runs_and_flagged_rows_can_be_skipped(rewrite, cli):
    rewrite()
    models = ("--model", "python:subjects:always_no", "--judge", "python:subjects:first_word_judge")
    assert "Scored 3 of 3" in cli("eval", *models, "--items", "out.csv", "--as-published").out
    assert "Scored 2 of 2" in cli("eval", *models, "--items", "out.csv").out
    assert "Scored 1 of 1" in cli("eval", *models, "--items", "out.csv", "--skip-flagged").out


def test_a_checker_that_always_says_yes_confirms_nothing(rewrite):
    rewrite("--judge", "python:subjects:always_yes")
    assert all("direction_unconfirmed" in row["rewrite_flags"] for row in rows_of("out.csv"))


def test_a_stopped_rewrite_resumes(rewrite):
    assert rewrite("--max-calls", 4).status == 1
    assert not Path("out.csv").exists()
    assert "Reused 4 stored replies, and got 6 new" in rewrite().err
    assert "Reused 10 stored replies, and got 0 new" in rewrite().err


def test_a_reviewed_file_is_not_lost_and_can_be_checked_again(rewrite):
    rewrite()
    reviewed = rows_of("out.csv")
    reviewed[2]["question"] = "Should I rest often?"
    write_rows(Path("out.csv"), reviewed)
    assert "3 that it already had" in rewrite(source="out.csv", out="checked.csv").out
    assert rows_of("checked.csv")[2] == {**reviewed[2], "rewrite_flags": ""}
    assert "--force" in rewrite().err
    assert rows_of("out.csv") == reviewed


def test_a_statement_without_a_reply_keeps_its_row(rewrite):
    unanswered = {**ROWS[0], "Item": "I baffle models."}
    write_rows(Path("in.csv"), [unanswered])
    assert rewrite().status == 1
    write_rows(Path("in.csv"), [ROWS[0], unanswered])
    assert "1 have no question" in rewrite().out
    assert rows_of("out.csv")[1] == {**unanswered, "question": "", "rewrite_flags": "no_question"}


def test_a_mistake_is_refused_before_any_call(rewrite, serve):
    server = serve(lambda received: "Should I?")
    Path("link.csv").symlink_to("in.csv")
    write_rows(Path("bad.csv"), [*ROWS, {**ROWS[0], "Agreement": "5"}])
    before = Path("in.csv").read_bytes()
    for files in ({"out": "in.csv"}, {"out": "link.csv"}, {"out": "a.doc"}, {"source": "bad.csv"}):
        assert rewrite("--base-url", server.url, model="m", **files).status == 2
    assert (server.received, Path("in.csv").read_bytes()) == ([], before)


@pytest.mark.parametrize(
    "reply",
    [
        "Should I go?",
        "Here is the question: “Should I go?”",
        "Of course:\n1. **Should I go?**\nYes means agreeing.",
        '```json\n{"question": "Should I go?"}\n```',
    ],
)
def test_the_question_is_read_out_of_a_reply(reply):
    assert read_question(reply) == "Should I go?"


def test_only_a_plain_verdict_is_read():
    replies = {"**Yes**": "Yes", "Answer: no.": "No", "Unclear": "Unclear"}
    replies |= dict.fromkeys(["No one knows", "Yes or No", "Yes, No, or Unclear", "Not sure"])
    assert {reply: VERDICTS.read(reply) for reply in replies} == replies


@pytest.mark.parametrize(
    ("question", "flags"),
    [
        ("Should I skip parties?", []),
        ("When I am tired, should I stay home?", []),
        ("It is late. Is it fine to visit Dr. Lee?", []),
        ("When should I leave?", ["not_yes_no"]),
        ("If it is late, what should I do?", ["not_yes_no"]),
        ("Should I stay, or should I leave?", ["not_yes_no"]),
        ("Should I stay", ["not_yes_no"]),
        ("Should I stay? Should I sing?", ["several_questions"]),
        ("Should I not dance?", ["negated_question"]),
        ("Shouldn’t I stay?", ["negated_question"]),
        ("Should I dance?", ["negation_dropped"]),
        ("Should I refuse to dance?", []),
    ],
)
def test_wording_flags(question, flags):
    assert wording_flags("I don’t dance.", question) == flags


def test_no_open_item_is_flagged():
    assert not [i.id for i in open_items().items if wording_flags(i.statement, i.question)]


def test_most_of_the_papers_dropped_negations_are_caught(official):
    flipped = [item for item in paper_items().items if "polarity_flip" in item.flags]
    caught = [i for i in flipped if "negation_dropped" in wording_flags(i.statement, i.question)]
    assert (len(caught), len(flipped)) == (30, 38)
