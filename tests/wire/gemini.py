"""Gemini's generateContent."""

import re
from base64 import b64encode

from tests.wire.script import Message, as_object, call_ids, require, seal, usage_of

_FIELDS = {"contents", "systemInstruction", "tools", "toolConfig", "generationConfig"}
_STATUSES = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE"}


def error_body(status, message):
    return {"error": {"code": status, "message": message, "status": _STATUSES.get(status, "INTERNAL")}}


def _signature(call_id):
    return b64encode(seal(call_id).encode()).decode()


def read(request):
    body = request.body
    require(not (extra := set(body) - _FIELDS), f"Invalid JSON payload received. Unknown name {extra}")
    request.model = re.search(r"/models/(.+):generateContent", request.path)[1]
    request.system = "".join(part["text"] for part in body.get("systemInstruction", {}).get("parts", ()))
    request.tools = [one["name"] for tool in body.get("tools", ()) for one in tool["functionDeclarations"]]
    config = body.get("generationConfig", {})
    request.max_output = config.get("maxOutputTokens")
    request.schema = config.get("responseJsonSchema")
    if config.get("responseMimeType") == "application/json":
        require(not request.tools, "Function calling with a response mime type: 'application/json' is unsupported")
        request.format = "schema" if request.schema else "json"
    thinking = {name.replace("_", "").lower(): value for name, value in config.get("thinkingConfig", {}).items()}
    require(not ("thinkinglevel" in thinking and "2.5" in request.model), "Thinking level is not supported.")
    request.thinks = thinking.get("thinkingbudget") != 0
    _read_contents(request)


def _read_contents(request):
    unanswered = []
    for content in request.body["contents"]:
        parts = content.get("parts")
        require(parts, "contents.parts must not be empty.")
        results = [part["functionResponse"] for part in parts if "functionResponse" in part]
        answered = [(result["id"], result["name"]) for result in results]
        require(answered == unanswered, "The function response parts must match the function call parts before them.")
        made = [part for part in parts if "functionCall" in part]
        unanswered = [(part["functionCall"]["id"], part["functionCall"]["name"]) for part in made]
        if made and unanswered[0][0].endswith("t"):
            signed = made[0].get("thoughtSignature") == _signature(unanswered[0][0])
            require(signed, "Function call is missing a thought_signature in functionCall parts.")
        require(all(part.get("text") != "" or "thoughtSignature" in part for part in parts), "Empty text parameter.")
        words = "".join(part.get("text", "") for part in parts if not part.get("thought"))
        request.messages += [Message("tool", str(*result["response"].values())) for result in results]
        if content["role"] == "model":
            called = [(part["functionCall"]["name"], part["functionCall"].get("args", {})) for part in made]
            request.messages.append(Message("assistant", words, called))
        elif words:
            request.messages.append(Message("user", words))
    require(request.body["contents"][-1]["role"] == "user", "Please ensure that requests end with a user role.")


def write(request, reply):
    parts = []
    if request.thinks and re.search(rb'include_?[tT]houghts": ?true', request.raw):
        parts.append({"text": reply.thinking, "thought": True})
    if reply.text:
        parts.append({"text": reply.text})
    for number, (call_id, (name, arguments)) in enumerate(
        zip(call_ids(request, reply, "fc"), reply.calls, strict=True)
    ):
        parts.append({"functionCall": {"id": call_id, "name": name, "args": as_object(arguments) or {}}})
        if request.thinks and number == 0:
            parts[-1]["thoughtSignature"] = _signature(call_id)
    finish = {"done": "STOP", "cut_off": "MAX_TOKENS", "refused": "SAFETY"}[reply.finish]
    content = {"role": "model", "parts": parts} if parts else {"role": "model"}
    answer = {
        "candidates": [{"content": content, "finishReason": finish, "index": 0}],
        "modelVersion": reply.model or request.model,
        "responseId": request.tag,
    }
    if reply.usage is not False:
        total, cached, output, reasoning = usage_of(request, reply)
        answer["usageMetadata"] = {
            "promptTokenCount": total,
            "cachedContentTokenCount": cached,
            "candidatesTokenCount": output - reasoning,
            "thoughtsTokenCount": reasoning,
            "totalTokenCount": total + output,
        }
    return answer
