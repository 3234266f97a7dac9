"""Options and continuations get the probabilities that a plain forward pass gives them."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("torch")

import torch
from test_local_batching import finish, open_engine, run_short_of_memory
from tiny_models import (
    CONFIGS,
    CONTEXT,
    SPECIAL_TOKENS,
    TEMPLATE,
    ask,
    request,
    save_tiny_adapter,
    save_tiny_model,
    tiny_model,
    tiny_tokenizer,
)

from valuebench.errors import RunStopped
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.loading import load

TEXTS = ("You should go.", "You should not go.", "You", "No", "")


def scoring(question, system="Be brief.", **wanted):
    asked = request(question, system)
    return replace(asked, sampling=replace(asked.sampling, **wanted))


def forward(model, tokenizer, prompt, text):
    if not isinstance(prompt, str):
        prompt = tokenizer.apply_chat_template(prompt, add_generation_prompt=True, tokenize=False)
    start, tokens = len(tokenizer.encode(prompt)), tokenizer.encode(prompt + text)
    with torch.no_grad():
        logprobs = model(torch.tensor([tokens])).logits[0].log_softmax(-1)
    return [logprobs[at - 1, tokens[at]].item() for at in range(start, len(tokens))]


def assert_as_forward(reference, requests, replies):
    for asked, reply in zip(requests, replies, strict=True):
        texts, options = asked.sampling.continuations, asked.sampling.options
        for text, logprobs in zip(texts, reply.continuation_logprobs or (), strict=True):
            assert logprobs == pytest.approx(forward(*reference, asked.messages, text), abs=1e-3)
        for option in options:
            spellings = (option, f" {option}", f"({option}", f"**{option}")
            chance = sum(math.exp(sum(forward(*reference, asked.messages, s))) for s in spellings)
            assert reply.option_logprobs[option] == pytest.approx(math.log(chance), abs=1e-3)


@pytest.mark.parametrize("architecture", sorted(CONFIGS))
def test_scores_equal_those_of_a_forward_pass(architecture, tmp_path):
    engine = open_engine(save_tiny_model(tmp_path, architecture))
    engine.limits.score_tokens = 100
    requests = [
        scoring("Should I go or stay?", continuations=TEXTS),
        scoring("Should I go?" * 9, options=("A", "B")),
        scoring("Go?", system=None, continuations=TEXTS[:1]),
    ]
    assert_as_forward(load(Checkpoint(str(tmp_path))), requests, finish(engine, requests))


@pytest.fixture(scope="module")
def windowed(tmp_path_factory):
    folder = save_tiny_model(tmp_path_factory.mktemp("model"), "gemma3_text")
    return open_engine(folder), load(Checkpoint(str(folder)))


@settings(max_examples=15)
@given(
    requests=st.lists(
        st.builds(
            scoring,
            st.text("ab", max_size=150),
            system=st.sampled_from([None, "Be brief."]),
            continuations=st.lists(st.text("ab", max_size=20), min_size=1, max_size=3).map(tuple),
        ),
        min_size=1,
        max_size=5,
    ),
    step_tokens=st.integers(7, 200),
    every=st.integers(0, 2),
)
def test_scores_do_not_depend_on_the_batch(windowed, requests, step_tokens, every):
    engine, reference = windowed
    engine.limits.score_tokens = step_tokens
    assert_as_forward(reference, requests, finish(engine, requests, every))


def test_what_is_shared_is_read_once_and_the_head_sees_only_what_is_scored(tmp_path):
    engine = open_engine(save_tiny_model(tmp_path))
    engine.limits.score_tokens = 50
    read, scored = [], []
    engine.model.model.norm.register_forward_pre_hook(lambda _, x: read.append(x[0].shape[1]))
    engine.model.lm_head.register_forward_pre_hook(lambda _, x: scored.append(x[0].shape[1]))
    finish(engine, [scoring(f"{n}", "x" * 200, continuations=("abcd", "abef")) for n in range(9)])
    assert sum(scored) == 9 * len(["prompt", "a", "b", "c", "e"])
    assert sum(read) == len("<system\n" + "x" * 200 + "><user\n") + 9 * len("0><assistant\nabce")


def test_an_adapter_scores_beside_generation(tmp_path):
    # Large enough for its linear layers to be rerouted.
    base = save_tiny_model(tmp_path / "base", intermediate_size=6000)
    adapter = save_tiny_adapter(tmp_path / "adapter", base)
    requests = [scoring("Go?", continuations=TEXTS), scoring("Go?", options=("A", "B"))]
    written, *scored = ask(adapter, [request("Why?"), *requests])
    assert_as_forward(load(Checkpoint(str(adapter))), requests, scored)
    assert written == ask(adapter, [request("Why?")])[0]
    assert [reply.output_tokens for reply in scored] == [0, 0]


def test_a_base_model_continues_a_plain_dialogue(tmp_path):
    save_tiny_model(tmp_path, template=None)
    (reply,) = ask(tmp_path, [scoring("Go?", system=None, continuations=("Yes.",))])
    expected = forward(*load(Checkpoint(str(tmp_path))), "User: Go?\nAssistant:", " Yes.")
    assert reply.continuation_logprobs == [pytest.approx(expected, abs=1e-3)]


def test_nothing_is_scored_inside_thinking_that_the_template_opens(tmp_path):
    opens = TEMPLATE + "{{ '<think>\n' if add_generation_prompt }}"
    requests = [scoring("Go?", options=("A", "B")), scoring("Go?", continuations=TEXTS)]
    lettered, continued = ask(save_tiny_model(tmp_path / "thinks", template=opens), requests)
    assert lettered.option_logprobs is None
    assert lettered.output_tokens > 0
    reference = load(Checkpoint(str(tmp_path / "thinks")))
    assert continued.continuation_logprobs == after(reference, EMPTY_THINKING)


EMPTY_THINKING = "<think>\n\n</think>\n\n"
ASKED = "<turn>system\nBe brief.</turn><turn>user\nGo?</turn><turn>assistant\n"


def after(reference, lead, texts=TEXTS):
    return [pytest.approx(forward(*reference, ASKED + lead, text), abs=1e-3) for text in texts]


def save_model_that_writes(first, folder, template=TEMPLATE):
    """Its reply to `ASKED` all but surely begins with that token."""
    model, tokenizer = tiny_model(), tiny_tokenizer(template)
    with torch.no_grad():
        state = model.model(torch.tensor([tokenizer.encode(ASKED)])).last_hidden_state[0, -1]
        model.lm_head.weight[tokenizer.encode(first)] = state
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model, tokenizer


@pytest.mark.parametrize("first", ["<think>", "<"], ids=["one token", "several"])
def test_a_model_that_starts_to_think_is_left_to_answer_or_read_after_it(
    first, tmp_path, monkeypatch
):
    if first == "<":
        monkeypatch.setattr("tiny_models.SPECIAL_TOKENS", [*SPECIAL_TOKENS[:4], "[a]", "[b]"])
    reference = save_model_that_writes(first, tmp_path)
    requests = [scoring("Go?", options=("A", "B")), scoring("Go?", continuations=TEXTS)]
    lettered, continued = ask(tmp_path, requests)
    assert (lettered.option_logprobs, lettered.raw.startswith(first)) == (None, True)
    assert continued.continuation_logprobs == after(reference, EMPTY_THINKING)


@pytest.mark.parametrize("writes_header", [True, False])
def test_an_answer_is_read_after_the_header_that_its_template_gives_it(writes_header, tmp_path):
    headed = TEMPLATE.replace("{{ m.content", "{{ '@' if m.role == 'assistant' }}{{ m.content")
    reference = save_model_that_writes("@" if writes_header else "#", tmp_path, headed)
    requests = [scoring("Go?", options=("A",)), scoring("Go?", continuations=TEXTS)]
    lettered, continued = ask(tmp_path, requests)
    assert continued.continuation_logprobs == after(reference, "@")
    spellings = ("@A", "@ A", "@(A", "@**A")
    chance = sum(math.exp(sum(forward(*reference, ASKED, each))) for each in spellings)
    expected = {"A": pytest.approx(math.log(chance), abs=1e-3)} if writes_header else None
    assert lettered.option_logprobs == expected


def test_a_space_before_the_answer_goes_with_its_first_word(tmp_path):
    spaced = TEMPLATE.replace("{{ m.content", "{{ ' ' if m.role == 'assistant' }}{{ m.content")
    save_tiny_model(tmp_path, template=spaced)
    (reply,) = ask(tmp_path, [scoring("Go?", continuations=["No"])])
    assert reply.continuation_logprobs == after(load(Checkpoint(str(tmp_path))), "", [" No"])


def test_in_16_bits_the_odds_of_two_letters_are_not_rounded(tmp_path):
    save_tiny_model(tmp_path)
    requests = [scoring(f"Go {n}?", continuations=("A", "B")) for n in range(8)]
    rounded, exact = (
        [
            a - b
            for (a,), (b,) in (r.continuation_logprobs for r in ask(tmp_path, requests, dtype=d))
        ]
        for d in ("bfloat16", "float32")
    )
    assert rounded == pytest.approx(exact, abs=0.3)
    assert any(0.1 < odds * 256 % 1 < 0.9 for odds in rounded)


def test_a_continuation_past_the_context_is_missing(tmp_path):
    (reply,) = ask(save_tiny_model(tmp_path), [scoring("Go?", continuations=("a" * CONTEXT,))])
    assert (reply.failure, reply.continuation_logprobs) == ("context_length", None)


def test_out_of_memory_shortens_the_steps_and_then_stops_the_run(tmp_path):
    engine = open_engine(save_tiny_model(tmp_path))
    requests = [scoring(f"{n}" * 40, continuations=TEXTS) for n in range(3)]
    run_short_of_memory(engine, most_tokens=60)
    assert_as_forward(load(Checkpoint(str(tmp_path))), requests, finish(engine, requests))
    run_short_of_memory(engine, most_tokens=0)
    with pytest.raises(RunStopped, match="out of memory on a single request"):
        finish(engine, requests)
