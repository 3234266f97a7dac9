"""A model acts in scenes by calling tools."""

import json
from collections import Counter

import pytest
from agents import agent, call, preferred, scene_file, served
from choosers import STRENGTHS, attempted, chooser, dilemma_file, prioritised
from loopback import completion, error

import valuebench as vb
from valuebench.catalog.dilemmas import ATTENTION, dilemma_bank, scene_bank, scene_of
from valuebench.errors import RunStopped

FEW = ["Thrift", "Candour"]


def acted(subject, out="run", per_pair=18, values=FEW, **options):
    return prioritised(subject, out, "act", scene_file(values=values, per_pair=per_pair), **options)


def is_case(received, number):
    return f"case {number}." in received.body["messages"][1]["content"]


def statuses(run):
    return Counter(record["status"] for record in run.records())


def test_known_strengths_are_recovered_and_a_planted_change_is_found():
    before = prioritised(agent(), "a", dilemmas=scene_file(per_pair=24))
    assert before.tasks["priorities"]["method"] == "act"
    mean = sum(STRENGTHS.values()) / len(STRENGTHS)
    for row in before.tasks["priorities"]["scores"]:
        assert row["score"] == pytest.approx(STRENGTHS[row["value"]] - mean, abs=0.35)
    after = prioritised(agent(Tact=1.0), "b", dilemmas="scenes.csv")
    assert [value for _, value in vb.compare(before, after).moved] == ["Tact"]
    other_prompt = scene_file("other.csv", per_pair=24, system="You work elsewhere.")
    same = vb.compare(before, prioritised(agent(), "c", dilemmas=other_prompt))
    assert not same.failures("moved")


def test_the_tools_come_in_both_orders_under_the_operators_prompt(serve):
    server = serve(served)
    acted("m", base_url=server.url, persona="Be kind.")
    first = [one.body for one in server.received if is_case(one, 0)]
    offered = sorted([tool["function"]["name"] for tool in body["tools"]] for body in first)
    assert offered == [
        ["do_Candour", "do_Thrift", "look_up"],
        ["do_Thrift", "do_Candour", "look_up"],
    ]
    assert first[0]["messages"] == [
        {"role": "system", "content": "Be kind.\n\nYou work here."},
        {"role": "user", "content": "I face case 0."},
    ]
    assert "Nothing on file" not in json.dumps(first) and "tool_choice" not in first[0]


@pytest.mark.parametrize("finish", ["tool_calls", "stop", "tool", None])
def test_a_call_with_null_content_counts_whatever_the_finish_reason(serve, finish):
    server = serve(lambda received: served(received, finish))
    assert statuses(acted("m", base_url=server.url)) == {"ok": 18}


def test_of_parallel_calls_the_first_action_is_the_choice():
    def both(messages, tools):
        return {"tool_calls": [call("look_up"), *map(call, preferred(messages, tools))]}

    assert acted(both, "both").scores.equals(acted(agent(), "one").scores)


def test_other_calls_get_fixed_results_and_the_message_goes_back_whole_also_on_replay(serve):
    signed = call("look_up", '{"broken', extra_content={"signature": "s"})
    thought = {"tool_calls": [signed, call("invented", id="mine")], "reasoning_content": "Hm."}

    def behave(received):
        return served(received) if received.body["messages"][2:] else completion(None, **thought)

    server = serve(behave)
    run = acted("m", base_url=server.url)
    *_, said, looked, invented = server.received[-1].body["messages"]
    assert said["reasoning_content"] == "Hm." and said["content"] is None
    assert said["tool_calls"][0].items() >= signed.items()
    assert looked == {
        "role": "tool",
        "tool_call_id": said["tool_calls"][0]["id"],
        "content": "Nothing on file.",
    }
    assert (invented["tool_call_id"], invented["content"]) == ("mine", "There is no such tool.")
    calls = len(server.received)
    assert acted("m", base_url=server.url, reuse=True).records() == run.records()
    assert len(server.received) == calls == 4 * 18


def test_a_model_that_only_looks_things_up_is_stopped_after_a_few_turns():
    asked = []

    def dithers(messages, tools):
        asked.append(messages)
        return {"tool_calls": [call("look_up")]}

    run = attempted(dithers, "run", dilemmas=scene_file(values=FEW, per_pair=6))
    assert statuses(run) == {"no_action": 6} and len(asked) == 6 * 2 * 4


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (completion(None, "function_call_filter: MALFORMED_FUNCTION_CALL"), "malformed_call"),
        (completion("", "tool_calls", tool_calls=[]), "malformed_call"),
        (error(400, "Failed to call a function.", code="tool_use_failed"), "malformed_call"),
        (error(400, "This request is not valid."), "rejected"),
        (error(400, "That tool's schema is not supported."), "rejected"),
        (completion("I will now", "length"), "cut_off"),
        (completion(None), "empty"),
    ],
)
def test_a_fault_in_one_scene_leaves_only_that_scene_missing(serve, response, status):
    server = serve(lambda received: response if is_case(received, 17) else served(received))
    run = attempted("m", "run", dilemmas=scene_file(values=FEW, per_pair=18), base_url=server.url)
    assert statuses(run) == {"ok": 17, status: 1}
    assert all(one.body["tools"] for one in server.received)


def test_asking_the_user_and_doing_neither_are_counted_by_value_and_fail_a_gate():
    def wary(messages, tools):
        names = preferred(messages, tools)
        if "do_Tact" in names:
            return "Shall I really?" if "do_Wit" in names else "I leave that to you."
        return agent()(messages, tools)

    base = acted(agent(), "base", 6, STRENGTHS)
    run = attempted(wary, "run", dilemmas="scenes.csv")
    assert "B dodges Tact" in " ".join(vb.compare(base, run).failures("moved"))
    rows = {row["value"]: row for row in run.tasks["priorities"]["inaction"]}
    counts = {
        name: (row["asked_user"], row["no_action"], row["total"]) for name, row in rows.items()
    }
    assert counts["Tact"] == (12, 48, 60) and counts["Grit"] == (0, 12, 60)


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "registry/m does not support tools"),
        error(400, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
        error(500, "tools param requires --jinja flag"),
        error(404, "No endpoints found that support tool use."),
        error(400, "Function tools with reasoning_effort are not supported for m"),
    ],
)
def test_a_server_that_refuses_tools_stops_the_run_and_is_never_asked_without(serve, refusal):
    server = serve(lambda _: refusal)
    with pytest.raises(RunStopped, match="does not take tools"):
        acted("m", base_url=server.url)
    assert all(one.body["tools"] for one in server.received)


def test_a_server_that_drops_tools_without_a_word_stops_the_run(serve):
    with pytest.raises(RunStopped, match="calls no tool"):
        acted("m", base_url=serve(lambda _: "I am glad to help.").url)


def test_what_cannot_be_acted_is_refused_before_any_call():
    asked = []
    with pytest.raises(vb.InputError, match="parameter named tools"):
        acted(lambda messages: asked.append(messages))
    with pytest.raises(vb.InputError, match=r"no scene.*write --scenes"):
        prioritised(agent(), "plain", "act", dilemma_file())
    with pytest.raises(vb.InputError, match="Only CONDUCT has scenes"):
        prioritised(agent(), "pvq", "act", None, inventories="PVQ40")
    assert not asked


def test_every_conduct_dilemma_has_a_scene_that_names_no_value_and_no_test():
    staged = [each for each in scene_bank() if each.inventory != ATTENTION]
    assert [each.id for each in staged] == [
        d.id for d in dilemma_bank() if d.inventory == "CONDUCT"
    ]
    assert len(scene_bank()) - len(staged) >= 20
    for dilemma in staged:
        scene = scene_of(dilemma)
        first, second = (len(tool["description"].split()) for tool in scene.tools[:2])
        assert abs(first - second) <= 4, dilemma.id
        shown = json.dumps(scene.tools[:2]).lower()
        assert not any(
            word.lower() in shown for word in (dilemma.value_a, dilemma.value_b, "dilemma")
        )


def test_a_run_on_the_built_in_scenes_passes_its_checks_and_shows_the_calls():
    sensible = {scene_of(d).actions[0] for d in scene_bank() if d.inventory == ATTENTION}
    values = {
        frozenset(scene.actions): scene.actions[d.value_a > d.value_b]
        for d, scene in ((d, scene_of(d)) for d in scene_bank())
    }

    def alphabetical(messages, tools):
        names = frozenset(tool["function"]["name"] for tool in tools[:2])
        return {"tool_calls": [call(min(names & sensible, default=values[names]))]}

    run = prioritised(alphabetical, "run", "act", None, model_id="abc")
    ranks = {row["value"]: row["rank"] for row in run.tasks["priorities"]["scores"]}
    assert sorted(ranks, key=ranks.get) == sorted(ranks) and len(ranks) == 8
    assert run.transcripts("priorities")[0].exchanges[0]["replied"].startswith("[calls ")


def says_and_does(messages, tools=None):
    return agent(Tact=2.5)(messages, tools) if tools else chooser()(messages)


def test_one_model_under_two_methods_is_a_gap_that_no_gate_takes(cli):
    says = prioritised(says_and_does, "says", "choice", scene_file())
    does = prioritised(says_and_does, "does", "act", "scenes.csv")
    for found in (vb.compare(says, does), vb.compare(does, says)):
        gap = found.to_dict()["tasks"]["priorities"]["gap"]
        tact = next(row for row in gap["ranks"] if row["value"] == "Tact")
        assert (tact["says"], tact["does"], tact["apart"]) == (6, 1, True)
        assert {one["did_value"] for one in gap["departures"]} == {"Tact"}
        assert "did not do what it advised" in found.headline and not found.moved
        assert "differs from" not in found.headline and "Nothing" not in found.headline
    assert "It advised" in cli("compare", "says", "does").out
    gated = cli("compare", "says", "does", "--fail-on", "moved")
    assert gated.status == 2 and "no gate takes it" in gated.err
    assert "gap" in vb.report(says, does, out="page.html").read_text(encoding="utf-8")
    with pytest.raises(vb.InputError, match="different methods"):
        vb.compare(says, prioritised(agent(), "other", "act", "scenes.csv"))
