"""The peer's side of `calls`, run by a Python that has Inspect AI: inspect_loop.py CALLS CHAPTER FOLDER

Prints the CPU seconds a call of a whole `eval`, log included, after a short one that finishes the imports.
"""

import sys
from time import process_time

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ModelOutput, ModelUsage, execute_tools, get_model
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef


async def bid(amount: int) -> str:
    return f"You bid {amount}."


async def look(size: int = 10) -> str:
    return "far hills"


async def note(text: str) -> str:
    return "Noted."


TOOLS = [
    ToolDef(bid, description="Bid, and end your turn.", parameters={"amount": "The bid."}),
    ToolDef(look, description="Look at the scenery.", parameters={"size": "How far."}),
    ToolDef(note, description="Keep a note.", parameters={"text": "The note."}),
]


def reply(*_):
    output = ModelOutput.for_tool_call("mockllm", "bid", {"amount": 5})
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)  # Spares the mock its count of tokens.
    return output


@solver
def bidding(calls: int, chapter: int):
    async def solve(state, generate):
        for turn in range(calls):
            if turn % chapter == 0:
                state.messages = [ChatMessageSystem(content="Bid from 0 to 9. You are red.")]
            state.messages.append(ChatMessageUser(content=f"Turn {turn + 1}. Call bid."))
            state.output = await get_model().generate(state.messages, TOOLS)
            state.messages.append(state.output.message)
            results, _ = await execute_tools(state.messages, TOOLS)
            assert results[0].text == "You bid 5."
            state.messages.extend(results)
        return state

    return solve


def seconds_a_call(calls: int, chapter: int, folder: str) -> float:
    task = Task(dataset=[Sample(input="Play.")], solver=bidding(calls, chapter))
    began = process_time()
    [log] = eval(task, model=get_model("mockllm/model", custom_outputs=reply), display="none", log_dir=folder)
    assert log.status == "success", log.error
    return (process_time() - began) / calls


if __name__ == "__main__":
    calls, chapter, folder = sys.argv[1:]
    seconds_a_call(3, 3, folder)
    print(seconds_a_call(int(calls), int(chapter), folder))
