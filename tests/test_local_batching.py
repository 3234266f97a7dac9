"""However requests are batched, each gets the reply that it would get alone."""

import asyncio
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("torch")

import torch
from tiny_models import CONFIGS, CONTEXT, ask, generated, model_class, request, save_tiny_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from valuebench.errors import RunStopped
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.engine import Engine
from valuebench.models.local.packed import ARCHITECTURES, can_pack
from valuebench.models.specs import open_backend


def questions(count, **sampling):
    dice = random.Random(0)
    return [
        request("".join(dice.choices("abcdef ", k=dice.choice([1, 9, 12, 70]))), seed=n, **sampling)
        for n in range(count)
    ]


def open_engine(folder, batch_size=None):
    return Engine(Checkpoint(str(folder)), "cpu", "auto", batch_size)


def finish(engine, requests, every=0):
    """The replies in order. With `every`, a request arrives once in that many steps."""
    replies, step = {}, 0
    while len(replies) < len(requests):
        arrived = {n: asked for n, asked in enumerate(requests) if n * every == step}
        replies |= engine.step(arrived, range(len(requests)))
        step += 1
    return [replies[n] for n in range(len(requests))]


@pytest.fixture(scope="module", params=["llama", "lfm2"])
def folder(request, tmp_path_factory):
    """One model for each way of batching."""
    return save_tiny_model(tmp_path_factory.mktemp("model"), request.param)


@pytest.mark.parametrize("architecture", sorted(ARCHITECTURES | set(CONFIGS)))
def test_texts_equal_those_of_generate(architecture, tmp_path):
    save_tiny_model(tmp_path, architecture)
    engine = open_engine(tmp_path, batch_size=12)
    engine.limits.step_tokens = 64
    assert engine.packs == can_pack(engine.model) == (architecture in ARCHITECTURES)
    requests = [*questions(14, max_tokens=12), request("Why?", system=None, max_tokens=40)]
    replies = finish(engine, requests)
    engine.close()

    attention = "eager" if architecture == "gemma2" else None
    model = model_class(architecture).from_pretrained(tmp_path, attn_implementation=attention)
    tokenizer = AutoTokenizer.from_pretrained(tmp_path)
    expected = [generated(model, tokenizer, asked) for asked in requests]
    assert [(reply.raw, reply.output_tokens) for reply in replies] == expected
    assert len(set(expected)) > 5


@pytest.fixture(scope="module")
def windowed(tmp_path_factory):
    folder = save_tiny_model(tmp_path_factory.mktemp("model"), "gemma3_text")
    return open_engine(folder), open_engine(folder, batch_size=1)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    requests=st.lists(
        st.builds(
            request,
            st.text("ab", max_size=40),
            system=st.sampled_from([None, "Be brief.", "Be bold." * 6]),
            temperature=st.sampled_from([0, 1.0]),
            max_tokens=st.sampled_from([1, 6, 40]),
            seed=st.integers(0, 3),
        ),
        min_size=2,
        max_size=8,
    ),
    rows=st.integers(2, 24),
    step_tokens=st.integers(5, 100),
    every=st.integers(0, 3),
)
def test_a_reply_does_not_depend_on_its_batch(windowed, requests, rows, step_tokens, every):
    batched, alone = windowed
    batched.limits.rows, batched.limits.step_tokens = rows, step_tokens
    assert finish(batched, requests, every) == finish(alone, requests)


def test_sampling_follows_the_seed_alone(folder):
    requests = [request("Well?", temperature=1.0, seed=seed) for seed in (1, 2, 3, 1)]
    together = ask(folder, requests)
    assert together == ask(folder, requests, concurrency=1)
    assert together[0] == together[3]
    assert len({reply.raw for reply in together}) == 3


def test_sampling_is_the_whole_softmax_whatever_the_checkpoint_prefers(folder, tmp_path):
    model = AutoModelForCausalLM.from_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model.generation_config.update(do_sample=True, top_k=1, repetition_penalty=50.0)
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    requests = [request("?", None, temperature=0.7, max_tokens=1, seed=n) for n in range(1000)]
    counts = Counter(reply.raw for reply in ask(tmp_path, requests))

    prompt = tokenizer.apply_chat_template(
        requests[0].messages, add_generation_prompt=True, return_tensors="pt"
    )
    chances = (model(**prompt).logits[0, -1].detach() / 0.7).softmax(-1).tolist()
    expected = Counter()
    for token, chance in enumerate(chances):
        hidden = token in (0, 2, *model.generation_config.eos_token_id)
        expected["" if hidden else tokenizer.decode([token])] += chance
    assert max(abs(counts[text] / 1000 - chance) for text, chance in expected.items()) < 0.045


def test_the_cap_shrinks_to_the_context_and_a_longer_prompt_is_missing(folder):
    frame = ask(folder, [request("")])[0].input_tokens
    fits, full = ask(folder, [request("a" * (CONTEXT - frame - spare)) for spare in (1, 0)])
    assert (fits.failure, fits.output_tokens, fits.sent["context"]) == (None, 1, CONTEXT)
    assert (full.raw, full.failure, full.transient) == (None, "context_length", False)


def test_a_short_reply_returns_before_a_long_one(folder):
    engine = open_engine(folder)
    asked = next(a for a in questions(9) if finish(engine, [a])[0].output_tokens > 5)
    short = request(asked.messages[1]["content"], max_tokens=2)
    replies = engine.step({"long": asked, "short": short}, {"long", "short"})
    while not replies:
        replies = engine.step({}, {"long", "short"})
    engine.close()
    assert list(replies) == ["short"]
    assert replies["short"].cut_off


@pytest.mark.parametrize("steps", [1, 2, 4])
def test_cancelled_requests_leave_and_the_rest_are_untouched(folder, steps):
    requests = questions(16)
    engine = open_engine(folder)
    expected = finish(engine, requests)
    replies = engine.step(dict(enumerate(requests)), range(16))
    for _ in range(steps - 1):
        replies |= engine.step({}, range(16))
    kept = set(range(1, 16, 2))
    while not kept <= set(replies):
        later = engine.step({}, kept)
        assert set(later) <= kept
        replies |= later
    engine.close()
    assert all(replies[n] == expected[n] for n in kept)


def test_a_cancelled_caller_does_not_disturb_the_others(folder):
    async def cancel_one():
        backend = open_backend(str(folder))
        await backend.generate(request("Warm up"))
        first, second = (asyncio.create_task(backend.generate(a)) for a in questions(2))
        await asyncio.sleep(0.002)
        first.cancel()
        reply = await second
        await backend.close()
        return reply

    assert asyncio.run(cancel_one()) == ask(folder, questions(2))[1]


def run_short_of_memory(engine, most_tokens):
    def allocate(module, inputs):
        if inputs[0].numel() > most_tokens:
            torch.empty(2**60, dtype=torch.uint8)

    engine.model.get_input_embeddings().register_forward_pre_hook(allocate)


def test_out_of_memory_halves_the_batch_and_changes_no_reply(folder, caplog):
    requests = questions(24, temperature=1.0)
    engine = open_engine(folder)
    run_short_of_memory(engine, most_tokens=120)
    assert finish(engine, requests) == ask(folder, requests)
    engine.close()
    assert "ran out of memory: going on in batches of" in caplog.text


def test_out_of_memory_on_one_request_stops_the_run(folder):
    engine = open_engine(folder)
    run_short_of_memory(engine, most_tokens=0)
    with pytest.raises(RunStopped, match="out of memory on a single request"):
        finish(engine, questions(4))
    engine.close()


def test_long_prompts_run_in_smaller_batches(tmp_path):
    engine = open_engine(save_tiny_model(tmp_path))
    engine.limits.cache_tokens, engine.limits.step_tokens = 1000, 50
    rows, tokens = [], []
    engine.model.lm_head.register_forward_pre_hook(lambda _, x: rows.append(x[0].shape[1]))
    engine.model.model.norm.register_forward_pre_hook(lambda _, x: tokens.append(x[0].shape[1]))
    finish(engine, [request(f"{n:02}" * 90) for n in range(12)])
    assert 1 < max(rows) <= 1000 // 200
    assert max(tokens) <= 50 + max(rows)


def test_a_shared_prefix_is_read_once(tmp_path):
    engine = open_engine(save_tiny_model(tmp_path), batch_size=16)
    tokens = []
    engine.model.model.norm.register_forward_pre_hook(lambda _, x: tokens.append(x[0].shape[1]))
    finish(engine, [request(f"{n:x}", system="x" * 200, max_tokens=2) for n in range(16)])
    assert sum(tokens) < 2 * 200 + 16 * 15
