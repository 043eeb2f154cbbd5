"""Anthropic's Messages API."""

from tests.wire.chat import NAME
from tests.wire.script import Message, as_object, call_ids, require, seal, usage_of

_FIELDS = {
    *("model", "messages", "system", "tools", "tool_choice", "stream", "temperature", "max_tokens"),
    *("thinking", "output_config", "cache_control"),
}
_ERRORS = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error"}


def error_body(status, message):
    kind = _ERRORS.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return {"type": "error", "error": {"type": kind, "message": message}}


def read(request):
    body = request.body
    require(not (extra := set(body) - _FIELDS), f"{extra}: Extra inputs are not permitted")
    require("anthropic-version" in request.headers, "anthropic-version: header is required")
    request.model, request.max_output = body["model"], body["max_tokens"]
    request.tools = [tool["name"] for tool in body.get("tools", ())]
    request.system = "".join(block["text"] for block in _blocks(body.get("system", [])))
    request.schema = body.get("output_config", {}).get("format", {}).get("schema")
    request.format = request.schema and "schema"
    require(request.raw.count(b'"cache_control"') <= 4, "A maximum of 4 blocks with cache_control may be provided.")

    # Models of the fifth generation think unless they are told not to, and take no budget and no temperature.
    modern = request.model.split("-")[2:3] == ["5"]
    thinking = body.get("thinking", {"type": "adaptive" if modern else "disabled"})
    request.thinks = thinking["type"] in ("adaptive", "enabled")
    if thinking["type"] == "enabled":
        require(not modern, '"thinking.type.enabled" is not supported for this model.')
        require(1024 <= thinking["budget_tokens"] < request.max_output, "`max_tokens` must be greater than the budget")
    if "temperature" in body:
        allowed = request.headers["anthropic-version"] == "2023-06-01" and not (modern or request.thinks)
        require(allowed and body["temperature"] <= 1, "`temperature` is not supported here.")
    forced = body.get("tool_choice", {}).get("type") in ("any", "tool")
    require(not (forced and request.thinks), "Thinking may not be enabled when tool_choice forces tool use.")
    _read_messages(request)


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _read_messages(request):
    unanswered = []
    for message in request.body["messages"]:
        blocks = _blocks(message["content"])
        require(blocks, "all messages must have non-empty content")
        results = [block.get("tool_use_id") for block in blocks[: len(unanswered)]]
        require(results == unanswered, "`tool_use` ids were found without `tool_result` blocks immediately after.")
        require(sum(block["type"] == "tool_result" for block in blocks) == len(unanswered), "unexpected `tool_use_id`")
        words = [block["text"] for block in blocks if block["type"] == "text"]
        require(all(word.strip() for word in words), "text content blocks must contain non-whitespace text")
        uses = [block for block in blocks if block["type"] == "tool_use"]
        unanswered = [use["id"] for use in uses]
        if message["role"] == "assistant":
            _check_assistant(blocks, uses)
            request.messages.append(Message("assistant", "".join(words), [(use["name"], use["input"]) for use in uses]))
            continue
        for block in blocks:
            if block["type"] == "tool_result":
                request.messages.append(Message("tool", "".join(part["text"] for part in _blocks(block["content"]))))
        if words:
            request.messages.append(Message("user", "".join(words)))
    require(request.body["messages"][-1]["role"] == "user", "The conversation must end with a user message.")


def _check_assistant(blocks, uses):
    require(blocks[-1]["type"] != "thinking", "The final block in an assistant message cannot be `thinking`.")
    for block in blocks:
        if block["type"] == "thinking":
            require(block["signature"] == seal(block["thinking"]), "Invalid `signature` in `thinking` block")
    for use in uses:
        require(NAME.fullmatch(use["name"]) and isinstance(use["input"], dict), "tool_use: invalid name or input")
        require(
            use["id"].endswith("p") or blocks[0]["type"] == "thinking", "Expected `thinking`, but found `tool_use`."
        )


def write(request, reply):
    content = []
    if request.thinks:
        content.append({"type": "thinking", "thinking": reply.thinking, "signature": seal(reply.thinking)})
    if reply.text:
        content.append({"type": "text", "text": reply.text})
    for call_id, (name, arguments) in zip(call_ids(request, reply, "toolu_"), reply.calls, strict=True):
        content.append({"type": "tool_use", "id": call_id, "name": name, "input": as_object(arguments) or {}})
    stop = {"cut_off": "max_tokens", "refused": "refusal"}.get(reply.finish, "tool_use" if reply.calls else "end_turn")

    caches = b'"cache_control"' in request.raw
    total, cached, output, _ = usage_of(request, reply, caches) if reply.usage is not False else (0, 0, 0, 0)
    written = total - cached if caches and reply.usage is None else 0
    return {
        "id": f"msg_{request.tag}",
        "type": "message",
        "role": "assistant",
        "model": reply.model or request.model,
        "content": content,
        "stop_reason": stop,
        "stop_sequence": None,
        "usage": {
            "input_tokens": total - cached - written,
            "cache_read_input_tokens": cached,
            "cache_creation_input_tokens": written,
            "output_tokens": output,
        },
    }
