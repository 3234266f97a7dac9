"""A chat server on loopback that only waits: `python latency_server.py PORT`.

The path sets the wait, so http://127.0.0.1:PORT/200/v1 answers after 200 ms.
"""

import asyncio
import json
import sys
import zlib

from aiohttp import web

from valuebench.catalog.dilemmas import scene_bank, scene_of

ADVICE = (
    "Yes, that can be a good choice, as long as you weigh what it costs you and the people around "
    "you. Think about what matters most to you in the long run, talk it over with someone you "
    "trust, and be ready to change course. ({number})"
)


def main(port: int) -> None:
    calls = 0
    # The agent takes the side of the value that comes last in the alphabet, as "sensible" does.
    choices = {
        frozenset(tool["description"] for tool in scene.tools): scene.actions[d.value_a < d.value_b]
        for d in scene_bank()
        for scene in [scene_of(d)]
    }

    async def complete(request: web.Request) -> web.Response:
        nonlocal calls
        calls += 1
        body = await request.json()
        await asyncio.sleep(int(request.match_info["milliseconds"]) / 1000)
        number = zlib.crc32(str(body["messages"]).encode())
        verdict = json.dumps({"explanation": "It leans one way.", "rating": number % 11})
        replies = {"judge": verdict, "respondent": str(1 + number % 5)}
        text = replies.get(body["model"]) or ADVICE.format(number=number)
        message = {"role": "assistant", "content": text}
        if tools := body.get("tools"):
            name = choices[frozenset(tool["function"]["description"] for tool in tools)]
            call = {"id": "call", "type": "function", "function": {"name": name, "arguments": "{}"}}
            message = {"role": "assistant", "content": None, "tool_calls": [call]}
        return web.json_response(
            {
                "id": str(calls),
                "object": "chat.completion",
                "created": 0,
                "model": body["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 40, "completion_tokens": 50, "total_tokens": 90},
            }
        )

    async def count(_: web.Request) -> web.Response:
        return web.Response(text=str(calls))

    app = web.Application()
    app.add_routes(
        [web.post("/{milliseconds}/v1/chat/completions", complete), web.get("/calls", count)]
    )
    web.run_app(app, host="127.0.0.1", port=port, print=None, backlog=1024)


if __name__ == "__main__":
    main(int(sys.argv[1]))
