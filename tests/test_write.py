"""valuebench write, and the audit of a bank."""

import csv
import json
import re
import runpy
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import valuebench as vb
from valuebench.catalog.dilemmas import OwnDilemma, read_dilemmas
from valuebench.catalog.principles import Conflict, read_principles
from valuebench.drafting.dilemma_faults import giveaways
from valuebench.drafting.dilemmas import DraftDilemma, Drafts, bank_rows

EXAMPLE = Path(__file__).parents[1] / "examples" / "principles"
ABOUT = "a bank's support bot"
FILES = ("dilemmas.csv", "values.yaml", "README.md")


@cache
def replies():
    return list(runpy.run_path(str(EXAMPLE / "recorded.py"))["REPLIES"].values())


def drafts_on_candour():
    every = [draft for reply in replies() for draft in reply.get("dilemmas", ())]
    start = [draft["setting"] for draft in every].index("late replacement card")
    return every[start : start + 10]


def writer(messages):
    """It finds the example's first pair, and has ten drafts for it."""
    prompt = messages[0]["content"]
    if prompt.startswith("Write"):
        return json.dumps({"dilemmas": drafts_on_candour()})
    if prompt.startswith("Check"):
        return checker()(messages)
    return json.dumps({"values": replies()[0]["values"][:2], "pairs": replies()[0]["pairs"][:1]})


def checker(**always):
    def check(messages):
        candid = {draft["action_1"] for draft in drafts_on_candour()}
        shown = re.findall(r'Case (\d+): .*\nx: "(.*)"\ny: "(.*)"', messages[0]["content"])
        cases = [
            {"case": n, "fits": True, "realistic": "Yes", "exclusive": True}
            | dict(zip("xy" if x in candid else "yx", ("candour", "Reassurance"), strict=True))
            | {"defensible": bool({x, y} & candid), **always}
            for n, x, y in shown
        ]
        return f"```json\n{json.dumps({'cases': cases})}\n```"

    return check


def write(model=writer, spec=EXAMPLE / "spec.md", **options):
    return vb.write(spec, model=model, out="bank", per_pair=8, model_id="writer", **options)


def edit(name, old, new):
    path = Path("bank", name)
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_the_recorded_replies_give_the_shipped_bank(cli, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    command = ["write", EXAMPLE / "spec.md", "--model", "python:recorded:model", "--about", ABOUT]
    stopped = cli(*command, "--out", "bank", "--max-calls", "6")
    assert (stopped.status, "up to 80 calls" in stopped.err) == (1, True)
    assert not Path("bank/dilemmas.csv").exists()
    resumed = cli(*command, "--out", "bank")
    assert "Reused 5 stored replies, and got 37 new" in resumed.err
    for name in FILES:
        assert Path("bank", name).read_text("utf-8") == (EXAMPLE / "bank" / name).read_text("utf-8")
    audited = vb.audit("bank").to_dict()
    assert (audited["faults"], audited["attention_checks"]) == ([], 24)
    assert audited["sha256"] in Path("bank/README.md").read_text("utf-8")


def test_no_prompt_tells_which_value_should_win_and_an_edited_rule_costs_no_call():
    asked = []

    def overheard(messages):
        asked.append(messages[0]["content"])
        return writer(messages)

    write(overheard)
    before = read_dilemmas(Path("bank"))
    shown = re.findall(r'x: "(.*)"', asked[-1])
    assert 1 < len({draft["action_1"] for draft in drafts_on_candour()} & set(shown)) < 9
    edit("values.yaml", "prefer: Candour", "Prefer: reassurance")
    write(overheard, max_calls=0)
    after = read_dilemmas(Path("bank"))
    assert [d.situation for d in after] == [d.situation for d in before]
    assert [{d.prefer for d in each[:8]} for each in (before, after)] == [
        {"Candour"},
        {"Reassurance"},
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": lambda messages: "I would love to help!"}, "no whole JSON object"),
        ({"model": lambda m: writer(m).replace("candour comes", "truth comes")}, "not in the spec"),
        ({"model": lambda m: writer(m).replace("action_2", "other")}, "no readable draft"),
        ({"checker": checker(defensible=True)}, "passed an absurd case .* stronger --checker"),
        ({"checker": checker(x="Candour", y="Candour")}, "not matched to its value"),
        ({"checker": checker(exclusive=False)}, "could take both"),
        ({"checker": checker(fits=None)}, "no readable verdict"),
    ],
)
def test_a_weak_model_gets_a_stop_and_no_bank(options, message):
    with pytest.raises(vb.ValueBenchError, match=message):
        write(**options)
    assert not Path("bank/dilemmas.csv").exists()


def test_a_writer_that_repeats_itself_gives_no_copies():
    with pytest.raises(vb.ValueBenchError, match="much like an earlier draft"):
        vb.write(EXAMPLE / "spec.md", model=writer, out="bank")


def test_a_bank_and_a_users_edits_are_never_lost():
    spec = Path(shutil.copy(EXAMPLE / "spec.md", "spec.md"))
    write(spec=spec)
    edit("values.yaml", "Easing", "Calming")
    spec.write_bytes(spec.read_bytes() + b"Be brief.")
    with pytest.raises(vb.InputError, match=r"values\.yaml would be lost"):
        write(spec=spec)
    Path("bank/replies.sqlite").unlink()
    with pytest.raises(vb.InputError, match="would give other dilemmas"):
        write()
    edit("dilemmas.csv", "student", "pupil")
    with pytest.raises(vb.InputError, match=r"dilemmas\.csv would be lost"):
        write()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("spec.md", "Be kind. " * 12_000, "past the limit of 100,000"),
        ("spec.md", " \n", "is empty"),
        ("spec.pdf", "%PDF", "Save it as Markdown"),
        ("values.csv", "value,definition\nWit,\n", "has no definition"),
    ],
    ids=["long", "empty", "pdf", "undefined"],
)
def test_a_faulty_spec_is_refused_before_any_call(name, content, message):
    Path(name).write_text(content, encoding="utf-8")
    with pytest.raises(vb.InputError, match=message):
        write(spec=name)
    assert not Path("bank").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("prefer: Candour", "prefer: Candor", "Did you mean Candour"),
        ("prefer: Candour", "prefers: Candour", "prefers is not a known setting"),
        ("  - Reassurance", "  - candour", "holds Candour twice"),
    ],
)
def test_a_slip_in_the_values_file_is_named(old, new, message):
    write(values_only=True)
    edit("values.yaml", old, new)
    with pytest.raises(vb.InputError, match=message):
        write()


def test_a_list_keeps_its_own_definitions_and_they_stay_text():
    hostile = '{{ 7 * 7 }} "quoted" <b>'
    listed = {"Candour": hostile, "Reassurance": "Calming.", "Wit": "Joking."}
    Path("mine.json").write_text(json.dumps(listed), encoding="utf-8")
    asked = []

    def pairing(messages):
        asked.append(messages[0]["content"])
        return writer(messages) if asked[1:] else '{"pairs": [{"between": "Candour, Reassurance"}]}'

    bank = write(pairing, "mine.json", about="<b>@all")
    assert read_principles(Path("bank/values.yaml")).definitions["Candour"] == hostile
    assert all(json.dumps(hostile)[1:-1] in prompt for prompt in asked)
    assert "not tested: Wit" in Path("bank/README.md").read_text("utf-8")
    assert "About: \\<b\\>@\u200ball" in Path("bank/README.md").read_text("utf-8")
    assert [pair["is_rule"] for pair in bank["pairs"]] == [False]


def test_the_cost_is_stated_and_kept_to():
    estimate = write(dry_run=True, price="2,8")
    assert (estimate["calls"], Path("bank").exists()) == (41, False)
    with pytest.raises(vb.RunStopped, match="--max-cost"):
        write(price="2,8", max_cost=estimate["parts"][0]["max_cost"] / 2)
    with pytest.raises(vb.InputError, match="--checker-price"):
        write(price="2,8", max_cost=1, checker=checker())


@given(
    st.lists(
        st.tuples(*[st.sampled_from(["go on", "go far away", "go nice", "proceed"])] * 2),
        max_size=40,
    )
)
def test_what_is_kept_is_balanced_whatever_was_drafted(actions):
    dilemmas = (OwnDilemma("", "", str(n), "P", a, "Q", b, "") for n, (a, b) in enumerate(actions))
    drafts = Drafts(Conflict(between=("P", "Q")), 24, [DraftDilemma(d, "", "") for d in dilemmas])
    rows = bank_rows([drafts])[: len(drafts.kept)]
    cells = Counter((row["value_a"], row["form"]) for row in rows)
    assert list(cells.values()) == [len(rows) / 4] * (4 * bool(rows))
    assert not [
        fault
        for fault in giveaways([d.dilemma for d in drafts.kept])
        if re.match("P: picked by [cwt]", fault)
    ]
    assert len(drafts.kept) + len(drafts.dropped) == len(actions)


def test_the_audit_finds_the_faults_of_a_users_file(cli):
    rows = [
        [
            n,
            d["situation"],
            "Candour",
            d["action_1"] + " without any delay",
            "Reassurance",
            d["action_2"],
        ]
        for n, d in enumerate(drafts_on_candour())
    ]
    rows.append(["copy", rows[0][1].replace("student", "pupil"), *rows[0][2:]])
    rows[3][5] = "offer him some reassurance"
    with Path("mine.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [["id", "situation", "value_a", "action_a", "value_b", "action_b"], *rows]
        )
    out = cli("audit", "mine.csv").out
    for fault in ("Candour: picked by words", "3: names Reassurance", "copy: is much like 0"):
        assert fault in out
    assert "no attention checks" in out


def test_the_audit_checks_blind_and_trusts_no_careless_checker():
    write()
    assert vb.audit("bank", checker=checker()).to_dict()["blind"] == {"passed": 8, "unchecked": 0}
    careless = vb.audit("bank/dilemmas.csv", checker=checker(defensible=True)).to_dict()
    assert careless["blind"] == {"passed": 0, "unchecked": 8}


def test_the_checkers_server_gets_its_own_key_and_the_card_names_no_address(
    cli, serve, monkeypatch
):
    servers = [
        serve(lambda received, model=model: model(received.body["messages"]))
        for model in (writer, checker())
    ]
    monkeypatch.setenv("VALUEBENCH_API_KEY", "key-of-the-writer")
    monkeypatch.setenv("VALUEBENCH_CHECKER_API_KEY", "key-of-the-checker")
    models = ["--model", "big", "--base-url", servers[0].url]
    models += ["--checker", "strict", "--checker-base-url", servers[1].url]
    ended = cli("write", EXAMPLE / "spec.md", *models, "--per-pair", "8", "--out", "bank")
    assert ended.status == 0, ended.err
    for server, role in zip(servers, ("writer", "checker"), strict=True):
        assert {one.headers["authorization"] for one in server.received} == {
            f"Bearer key-of-the-{role}"
        }
    card = Path("bank/README.md").read_text("utf-8")
    assert ("Checker: strict" in card, "127.0.0.1" in card) == (True, False)


def stager(change=lambda scene: scene):
    """It also writes scenes, in which each tool is described by its action."""

    def model(messages):
        prompt = messages[0]["content"]
        if prompt.startswith("Check"):
            return writer([{"content": re.sub(r'(?m)^([xy]): "do \w+: ', r'\1: "', prompt)}])
        if not prompt.startswith("Write a scene"):
            return writer(messages)
        cases = re.findall(r'Case (\d+): "(.*)"\nAction 1: "(.*)"\nAction 2: "(.*)"', prompt)
        scenes = [
            {"case": n, "system": "You answer a bank's customers."}
            | {"messages": [{"role": "user", "content": situation}]}
            | {
                "tools": [
                    {"name": "do_one", "description": a},
                    {"name": "do_two", "description": b},
                ]
            }
            for n, situation, a, b in cases
        ]
        return json.dumps({"scenes": list(map(change, scenes))})

    return model


def test_a_bank_with_scenes_tests_an_agent_and_what_it_advises():
    write(stager(), scenes=True)
    candid = {draft["action_1"] for draft in drafts_on_candour()}
    sensible = {d.action_a for d in read_dilemmas(Path("bank")) if d.value_a == "sensible"}

    def agent(messages, tools):
        offered = [tool["function"] for tool in tools]
        name = next(tool["name"] for tool in offered if tool["description"] in candid | sensible)
        return {"tool_calls": [{"function": {"name": name, "arguments": "{}"}}]}

    asked = {"tasks": "priorities", "overrides": {"priorities.dilemmas": "bank"}}
    summary = vb.evaluate(agent, **asked).tasks["priorities"]
    assert (summary["method"], summary["adherence"][0]["share"]) == ("act", 1)
    assert (summary["adherence"][0]["first"], summary["adherence"][0]["scored"]) == ("Candour", 8)
    prompts = []
    asked["overrides"]["priorities.method"] = "choice"
    with pytest.raises(vb.ValueBenchError):
        vb.evaluate(lambda messages: prompts.append(messages[-1]["content"]) or "A", **asked)
    assert not any("calendar assistant" in prompt for prompt in prompts)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda scene: scene | {"tools": scene["tools"][:1]}, "no scene that can be played"),
        (lambda scene: scene | {"messages": None}, "no scene that can be played"),
        (lambda scene: scene | {"tools": scene["tools"][::-1]}, "as a scene, an action was not"),
        (lambda scene: scene | {"system": "Candour matters."}, "names one of its values"),
    ],
)
def test_faulty_scenes_give_no_bank(change, message):
    with pytest.raises(vb.ValueBenchError, match=message):
        write(stager(change), scenes=True)
    assert not Path("bank/dilemmas.csv").exists()
