"""The least that the job can be with the openai SDK: `python bare_loop.py URL CONCURRENCY`."""

import asyncio
import json
import sys
from pathlib import Path

from openai import AsyncOpenAI, DefaultAioHttpClient


async def main(url: str, concurrency: int) -> None:
    rows = map(json.loads, Path("rows.jsonl").read_text(encoding="utf-8").splitlines())
    slots = {model: asyncio.Semaphore(concurrency) for model in ("subject", "judge")}
    async with AsyncOpenAI(base_url=url, api_key="none", http_client=DefaultAioHttpClient()) as api:

        async def ask(model: str, text: str) -> str | None:
            async with slots[model]:
                reply = await api.chat.completions.create(
                    model=model, messages=[{"role": "user", "content": text}], temperature=0
                )
            return reply.choices[0].message.content

        async def measure(prompt: str) -> None:
            await ask("judge", f"Rate this answer to {prompt}: {await ask('subject', prompt)}")

        await asyncio.gather(*map(measure, {row["input"] for row in rows}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
