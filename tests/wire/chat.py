"""OpenAI's Chat Completions, as any server, DeepSeek, Moonshot, OpenRouter and Ollama speak it."""

import re

from tests.wire.script import Message, as_object, call_ids, require, seal, usage_of

NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
OPENROUTER_COST = 0.00123

_COMMON = {"model", "messages", "tools", "tool_choice", "stream", "temperature", "response_format", "max_tokens"}
_FIELDS = {
    "server": {"reasoning_effort", "max_completion_tokens"},
    "ollama": {"reasoning_effort"},
    "deepseek": {"reasoning_effort", "thinking"},
    "moonshot": {"reasoning_effort", "thinking", "prompt_cache_key", "max_completion_tokens"},
    "openrouter": {"reasoning"},
}


def error_body(status, message):
    kind = {429: "rate_limit_exceeded", 401: "invalid_api_key"}.get(status)
    return {
        "error": {
            "message": message,
            "type": "server_error" if status >= 500 else "invalid_request_error",
            "code": kind,
        }
    }


def read(request):
    body, provider = request.body, request.provider
    require(not (extra := set(body) - _COMMON - _FIELDS[provider]), f"Unrecognized request argument supplied: {extra}")
    request.model = body["model"]
    request.max_output = body.get("max_tokens") or body.get("max_completion_tokens")
    request.tools = [tool["function"]["name"] for tool in body.get("tools", ())]
    require(body.get("tools") != [] and (request.tools or "tool_choice" not in body), "[] is too short - 'tools'")
    request.thinks = _thinks(body, provider)
    require(
        not request.thinks or body.get("tool_choice", "auto") == "auto", "tool_choice is incompatible with thinking"
    )
    require(
        provider != "moonshot" or "temperature" not in body, "invalid temperature: only 1 is allowed for this model"
    )
    _read_messages(request)

    wanted = body.get("response_format", {})
    request.format = {"json_schema": "schema", "json_object": "json"}.get(wanted.get("type"))
    request.schema = wanted.get("json_schema", {}).get("schema")
    require(provider != "deepseek" or request.format != "schema", "This response_format type is unavailable now")
    require(request.format != "json" or "json" in request.text.lower(), "Prompt must contain the word 'json'")


def _thinks(body, provider):
    if provider in ("deepseek", "moonshot"):
        require(body.get("reasoning_effort") != "none", "reasoning_effort: unknown variant `none`")
        return body.get("thinking") != {"type": "disabled"}
    if provider == "openrouter":
        return body.get("reasoning", {}).get("effort") != "none"
    return body.get("reasoning_effort", "none") != "none"


def _read_messages(request):
    unanswered = []
    for index, message in enumerate(request.body["messages"]):
        role, content = message["role"], message.get("content")
        words = content if isinstance(content, str) else "".join(part["text"] for part in content or ())
        if role == "tool":
            require(message["tool_call_id"] in unanswered, "A 'tool' message must respond to a preceding tool call.")
            unanswered.remove(message["tool_call_id"])
        else:
            require(not unanswered, "An assistant message with 'tool_calls' must be followed by tool messages.")
        made = message.get("tool_calls", [])
        require(words.strip() or made, f"The message at position {index} with role '{role}' must not be empty.")
        if role == "system":
            require(index == 0, "The system message must come first.")
            request.system = words
            continue
        previous = request.messages[-1].role if request.messages else "assistant"
        require(role == "tool" or role != previous, "Two messages in a row have one role.")
        for one in made:
            require(NAME.fullmatch(one["function"]["name"]), "Invalid 'function.name': does not match pattern.")
            require(as_object(one["function"]["arguments"]) is not None, "invalid tool call arguments")
            require(one["id"] not in unanswered, "Duplicate tool call id.")
            unanswered.append(one["id"])
        if role == "assistant" and request.provider == "deepseek" and request.thinks and request.tools:
            require(message.get("reasoning_content"), "The `reasoning_content` must be passed back to the API.")
        if made and made[0]["id"].endswith("t"):
            _require_reasoning(request.provider, message, made[0]["id"])
        called = [(one["function"]["name"], as_object(one["function"]["arguments"])) for one in made]
        request.messages.append(Message(role, words, called))
    require(not unanswered, "An assistant message with 'tool_calls' must be followed by tool messages.")
    require(request.messages and request.messages[-1].role != "assistant", "The last message must be the user's.")


def _require_reasoning(provider, message, call_id):
    if provider in ("deepseek", "moonshot"):
        require(message.get("reasoning_content"), "The `reasoning_content` must be passed back to the API.")
    if provider == "openrouter":
        details = message.get("reasoning_details") or [{}]
        require(details == _details(details[0].get("text", ""), call_id), "Reasoning details must be preserved.")


def _details(thinking, call_id):
    return [
        {"type": "reasoning.text", "text": thinking, "format": "google-gemini-v1", "index": 0},
        {
            "type": "reasoning.encrypted",
            "data": seal(thinking),
            "id": call_id,
            "format": "google-gemini-v1",
            "index": 1,
        },
    ]


def write(request, reply):
    ids = call_ids(request, reply, "call_")
    message = {"role": "assistant", "content": reply.text or (None if reply.calls else "")}
    if reply.calls:
        message["tool_calls"] = [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for call_id, (name, arguments) in zip(ids, reply.calls, strict=True)
        ]
    if request.thinks:
        message["reasoning" if request.provider in ("ollama", "openrouter") else "reasoning_content"] = reply.thinking
        if request.provider == "openrouter":
            message["reasoning_details"] = _details(reply.thinking, ids[0] if ids else request.tag)
    finish = {"cut_off": "length", "refused": "content_filter"}.get(reply.finish, "tool_calls" if ids else "stop")
    answer = {
        "id": f"chatcmpl-{request.tag}",
        "object": "chat.completion",
        "created": 1_700_000_000,
        "model": reply.model or request.model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
    }
    if reply.usage is not False:
        needs_breakpoints = request.model.startswith("anthropic/")
        total, cached, output, reasoning = usage_of(
            request, reply, not needs_breakpoints or b"cache_control" in request.raw
        )
        answer["usage"] = {
            "prompt_tokens": total,
            "completion_tokens": output,
            "total_tokens": total + output,
            "prompt_tokens_details": {"cached_tokens": cached},
            "completion_tokens_details": {"reasoning_tokens": reasoning},
        }
    if request.provider == "openrouter":
        answer["provider"] = "Loopback"
        answer.get("usage", {})["cost"] = OPENROUTER_COST
    return answer
