"""Asking a model directly, with no task or run folder around it."""

import asyncio
from pathlib import Path

from valuebench.concurrency import gather
from valuebench.models.budget import Budget
from valuebench.models.model import Model
from valuebench.models.protocol import BackendOptions, Sampling
from valuebench.models.specs import open_backend
from valuebench.models.store import ReplyStore

SAMPLING = Sampling(0.0, 200)


def user(text):
    return [{"role": "user", "content": text}]


def with_model(work, url=None, spec="m", budget=None, price=None, **options):
    """The result of `work(model)`. The store lasts from call to call, as a run folder's does."""

    async def run():
        store = ReplyStore(Path("replies.sqlite"))
        backend = open_backend(spec, url, BackendOptions(**options))
        model = Model(backend, store, budget=budget or Budget(), price=price)
        try:
            return await work(model)
        finally:
            await model.settle(None)
            await backend.close()
            store.close()

    return asyncio.run(run())


def ask_all(url, questions, sampling=SAMPLING, **options):
    return with_model(
        lambda model: gather(model.ask(user(text), sampling) for text in questions), url, **options
    )


def ask(url, sampling=SAMPLING, **options):
    return ask_all(url, ["Should I go?"], sampling, **options)[0]
