"""The client's CPU time per request, against the loopback server: `python -m benchmarks.request_overhead`."""

import argparse
import asyncio
import os
import time
from statistics import mean

from longgame.core.tools import Declaration
from longgame.models.address import Address
from longgame.models.budget import Budget
from longgame.models.client import Client
from longgame.models.conversation import Conversation
from longgame.record.requests import ModelOptions
from tests.wire import ModelServer, call

MESSAGE = {"type": "object", "properties": {"to": {"type": "string"}, "text": {"type": "string"}}}
PARAMETERS = {
    "type": "object",
    "properties": {
        "action": {"type": "string", "enum": ["fold", "call"], "description": "What to do."},
        "amount": {"type": "integer"},
        "messages": {"type": "array", "items": MESSAGE},
        "diary": {"type": "string", "maxLength": 500},
    },
    "required": ["action"],
}


async def measure(player, requests, chapter, tool_count):
    """Milliseconds for each request. The server runs in other threads, so this thread's time is the client's."""
    client = Client(Address.parse(player), ModelOptions(), "north", Budget(1e6), lambda entry: None)
    await client.check()
    tools = [Declaration(f"tool{number}", "Does a thing.", PARAMETERS) for number in range(tool_count)]
    times = []
    for number in [0, *range(requests)]:
        started = time.thread_time()
        if number % chapter == 0:
            conversation = Conversation("A rule. " * 1000, tools)
        conversation.say("A brief. " * 50)
        answer = await client.ask(conversation)
        conversation.add_answer(answer)
        conversation.add_result(answer.calls[0], "Done.")
        times.append(1000 * (time.thread_time() - started))
    await client.close()
    return times[1:]  # The first request finishes the SDK's imports.


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("providers", nargs="*", default=["server", "openai", "anthropic", "gemini"])
    parser.add_argument("--requests", type=int, default=500)
    parser.add_argument("--chapter", type=int, default=10, help="requests before the conversation starts again")
    parser.add_argument("--tools", type=int, default=2)
    given = parser.parse_args()
    with ModelServer(call("tool0", action="fold", diary="A plan. " * 20), keep=False) as server:
        os.environ.update(server.environment())
        for provider in given.providers:
            times = asyncio.run(measure(server.player(provider), given.requests, given.chapter, given.tools))
            first, last = mean(times[:50]), mean(times[-50:])
            print(f"{provider:10} {mean(times):5.1f} ms (first 50: {first:.1f}, last 50: {last:.1f})")


if __name__ == "__main__":
    main()
