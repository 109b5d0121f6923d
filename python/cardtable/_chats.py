"""Takes a model's reply out of a chat."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import invalid

_ASSISTANTS = None, "assistant", "model"


def reply_in(chat: Any) -> Any:
    """The text of the assistant's last message. Anything that is no chat is returned as it is."""
    # A column of chats that was read from Parquet holds NumPy arrays.
    is_list = isinstance(chat, Sequence) or getattr(chat, "ndim", 0) == 1
    messages = chat if is_list else [chat]
    if not all(map(_is_message, messages)):
        return chat
    said = [message for message in messages if _field(message, "role") in _ASSISTANTS]
    if not said:
        raise invalid("no reply")
    return "" if _field(said[-1], "channel") == "analysis" else _text_of(_field(said[-1], "content"))


def _is_message(item: object) -> bool:
    if isinstance(item, Mapping):
        return "content" in item or "role" in item or "tool_calls" in item
    return hasattr(item, "role") and hasattr(item, "content")


def _field(item: object, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def _text_of(content: Any) -> Any:
    """Content may be a list of parts, of which some are thinking, pictures or calls of tools."""
    if isinstance(content, str) or not hasattr(content, "__len__") or isinstance(content, Mapping):
        return content
    texts = []
    for part in content:
        if isinstance(part, str):
            texts.append(part)
        elif _field(part, "type") in ("text", "output_text"):
            texts.append(_field(part, "text") or "")
    return "\n".join(texts)
