"""The libraries check and rebuild the whole history at each request, which is most of a long conversation's cost.

Two SDKs leave an `extra_body` alone, so the long lists go there. The server gets the same request.
"""

from typing import Any


def shorten_openai(resource: Any, *names: str) -> None:
    """`names` are parameters of `resource.create` that pydantic-ai gives as they go on the wire."""
    create = resource.create

    def create_quickly(**parameters: Any) -> Any:
        lists = {name: parameters[name] for name in names if isinstance(parameters.get(name), list)}
        extra_body = lists | (parameters.get("extra_body") or {})
        return create(**parameters | dict.fromkeys(lists, ()) | {"extra_body": extra_body})

    resource.create = create_quickly


def shorten_chat(model: Any) -> None:
    """Each message is put into its wire form once, and kept for as long as the conversation goes on from it."""
    map_each = getattr(model, "_map_each_message", None)
    if map_each is None:
        return  # It is private to pydantic-ai, and only time is lost if it goes.
    last: list[Any] = []
    on_wire: list[Any] = []

    async def map_quickly(messages: list[Any], thinking_field: str | None, **options: Any) -> Any:
        nonlocal last, on_wire
        if thinking_field:  # Then a message's form depends on those before it.
            return await map_each(messages, thinking_field, **options)
        if len(messages) <= len(last) or messages[: len(last)] != last:
            last, on_wire = [], []
        # The newest is made anew for each request. The rest go out as copies, since pydantic-ai adds to them.
        on_wire = on_wire + await map_each(messages[len(last) : -1], None, **options)
        last = messages[:-1]
        return [*map(dict, on_wire), *await map_each(messages[-1:], None, **options)]

    model._map_each_message = map_quickly


def shorten_gemini(models: Any) -> None:
    """Each turn is put into its wire form once, and kept for as long as the conversation goes on from it."""
    from google.genai.types import Content

    generate = models.generate_content
    last: list[Any] = []
    on_wire: list[dict[str, Any]] = []

    def generate_quickly(*, model: str, contents: list[Any], config: dict[str, Any]) -> Any:
        nonlocal last, on_wire
        kept = on_wire if contents[: len(last)] == last else []
        new = map(Content.model_validate, contents[len(kept) :])
        on_wire = kept + [turn.model_dump(mode="json", by_alias=True, exclude_none=True) for turn in new]
        last = contents
        options = (config.get("http_options") or {}) | {"extra_body": {"contents": on_wire}}
        return generate(model=model, contents="(replaced)", config=config | {"http_options": options})

    models.generate_content = generate_quickly
