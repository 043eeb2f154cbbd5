"""The free pages at which each provider describes its models."""

from urllib.parse import unquote

_TOOLS_AND_THINKING = ["max_tokens", "temperature", "tools", "tool_choice", "reasoning", "response_format"]


def page(server, provider, path, body):
    """The JSON at a path under the provider's prefix, or None if there is none."""
    names = server.models[provider]
    if provider == "ollama" and path.startswith("/api/"):
        return _ollama(server, path, body)
    if provider == "openrouter" and path == "/v1/key":
        return {"data": {"label": "loopback", "limit": None}}
    if provider == "openrouter" and path.endswith("/endpoints"):
        return {"data": {"endpoints": [{"pricing": {"prompt": "0.000004", "completion": "0.00002"}}]}}
    if path in ("/v1/models", "/v1beta/models", "/models"):
        entries = [_entry(server, provider, name) for name in names]
        return {"models": entries} if provider == "gemini" else {"object": "list", "data": entries}
    name = unquote(path.partition("/models/")[2])
    has_look_up = provider in ("openai", "anthropic", "gemini", "xai")
    return _entry(server, provider, name) if has_look_up and name in names else None


def _entry(server, provider, name):
    window = server.window
    if provider == "gemini":
        return {"name": f"models/{name}", "inputTokenLimit": window or 1_048_576, "outputTokenLimit": 65_536}
    if provider == "anthropic":
        return {"id": name, "type": "model", "max_input_tokens": window or 200_000, "max_tokens": 64_000}
    if provider == "openrouter":
        return {
            "id": name,
            "context_length": window or 200_000,
            "top_provider": {"context_length": window or 200_000, "max_completion_tokens": 64_000},
            "pricing": {"prompt": "0.000002", "completion": "0.00001", "input_cache_read": "0.0000002"},
            "supported_parameters": _TOOLS_AND_THINKING if server.calls_tools else ["max_tokens"],
        }
    entry = {"id": name, "object": "model", "owned_by": provider}
    return entry | {"max_model_len": window} if provider == "server" and window else entry


def _ollama(server, path, body):
    """A model shows in /api/ps, with the context it was given, only once a request has loaded it."""
    if path == "/api/ps":
        return {"models": [{"name": name, "context_length": server.window or 32_768} for name in server.loaded]}
    name = body.get("model", "")
    name = name if ":" in name else f"{name}:latest"
    if name not in server.models["ollama"]:
        return None
    if path == "/api/generate":
        server.loaded.add(name)
        return {"model": name, "done": True, "done_reason": "load"}
    return {
        "capabilities": ["completion", "tools", "thinking"] if server.calls_tools else ["completion"],
        "model_info": {"general.architecture": "qwen3", "qwen3.context_length": 131_072},
    }
