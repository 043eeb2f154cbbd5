"""OpenAI's Responses API with nothing stored, as OpenAI and xAI speak it."""

from tests.wire import chat
from tests.wire.script import Message, as_object, call_ids, require, seal, usage_of

XAI_COST_TICKS = 45_600_000

_FIELDS = {
    *("model", "input", "instructions", "tools", "tool_choice", "stream", "temperature", "text", "max_output_tokens"),
    *("reasoning", "include", "store", "prompt_cache_key", "prompt_cache_options"),
}

error_body = chat.error_body


def read(request):
    body = request.body
    require(not (extra := set(body) - _FIELDS), f"Unknown parameter: {extra}")
    request.model, request.max_output = body["model"], body.get("max_output_tokens")
    require((request.max_output or 16) >= 16, "Invalid 'max_output_tokens': integer below minimum value.")
    request.tools = [tool["name"] for tool in body.get("tools", ())]
    request.system = body.get("instructions") or ""

    can_think = not request.model.startswith("gpt-4")
    reasoning = body.get("reasoning", {})
    require(can_think or not reasoning, "Unsupported parameter: 'reasoning.effort' is not supported with this model.")
    require(can_think or not body.get("include"), "Encrypted content is not supported with this model.")
    request.thinks = can_think and reasoning.get("effort") != "none"
    if request.provider == "openai" and request.thinks:
        require("temperature" not in body, "Unsupported parameter: 'temperature' is not supported with this model.")
    _read_items(request)

    wanted = body.get("text", {}).get("format", {})
    request.format = {"json_schema": "schema", "json_object": "json"}.get(wanted.get("type"))
    request.schema = wanted.get("schema")
    if wanted.get("strict"):
        complete = set(request.schema.get("required", ())) == set(request.schema["properties"])
        require(complete and request.schema.get("additionalProperties") is False, "Invalid schema for response_format")


def _read_items(request):
    unanswered, reasoned = [], set()
    items = request.body["input"]
    for item, following in zip(items, [*items[1:], {}], strict=True):
        kind = item.get("type", "message")
        if kind == "reasoning":
            require(item.get("encrypted_content") == seal(item["id"]), f"Item with id '{item['id']}' not found.")
            leads_on = following.get("type") in ("function_call", "message") and following.get("role") != "user"
            require(leads_on, "Item of type 'reasoning' was provided without its required following item.")
            reasoned.add(item["id"].removeprefix("rs_"))
        elif kind == "function_call":
            require(chat.NAME.fullmatch(item["name"]), "Invalid 'input.name': string does not match pattern.")
            has_reasoning = item["call_id"].endswith("p") or item["call_id"][5:17] in reasoned
            require(has_reasoning, "Item of type 'function_call' was provided without its required 'reasoning' item.")
            unanswered.append(item["call_id"])
            if request.messages[-1].role != "assistant":
                request.messages.append(Message("assistant", ""))
            request.messages[-1].calls.append((item["name"], as_object(item["arguments"])))
        elif kind == "function_call_output":
            require(item["call_id"] in unanswered, "No tool call found for function call output.")
            unanswered.remove(item["call_id"])
            request.messages.append(Message("tool", _words(item["output"])))
        elif item["role"] in ("system", "developer"):
            request.system += _words(item["content"])
        else:
            request.messages.append(Message(item["role"], _words(item["content"])))
    require(not unanswered, "No tool output found for function call.")


def _words(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def write(request, reply):
    output = []
    if request.thinks:
        item = {"type": "reasoning", "id": f"rs_{request.tag}", "summary": []}
        if request.body.get("reasoning", {}).get("summary"):
            item["summary"] = [{"type": "summary_text", "text": reply.thinking}]
        if "reasoning.encrypted_content" in request.body.get("include", ()):
            item["encrypted_content"] = seal(item["id"])
        output.append(item)
    if reply.text:
        part = {"type": "output_text", "text": reply.text, "annotations": []}
        content = [{"type": "refusal", "refusal": reply.text} if reply.finish == "refused" else part]
        output.append({"type": "message", "id": f"msg_{request.tag}", "role": "assistant", "content": content})
    for call_id, (name, arguments) in zip(call_ids(request, reply, "call_"), reply.calls, strict=True):
        output.append(
            {"type": "function_call", "id": f"fc_{call_id}", "call_id": call_id, "name": name, "arguments": arguments}
        )

    reason = {"cut_off": "max_output_tokens", "refused": None if reply.text else "content_filter"}.get(reply.finish)
    answer = {
        "id": f"resp_{request.tag}",
        "object": "response",
        "created_at": 1_700_000_000,
        "model": reply.model or request.model,
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "error": None,
        "output": output,
        "store": request.body.get("store", True),
        "tools": request.body.get("tools", []),
    }
    if reply.usage is not False:
        total, cached, written, reasoning = usage_of(request, reply)
        answer["usage"] = {
            "input_tokens": total,
            "input_tokens_details": {"cached_tokens": cached},
            "output_tokens": written,
            "output_tokens_details": {"reasoning_tokens": reasoning},
            "total_tokens": total + written,
        } | ({"cost_in_usd_ticks": XAI_COST_TICKS} if request.provider == "xai" else {})
    return answer
