"""The errors of the Python modules that a command can meet, in both languages."""

from ._language import Words, add_chinese, is_chinese

_ERRORS = Words(
    {
        "out of range": ("{} must be an int from {} to {}, not {}", "{} 必须是 {} 到 {} 的整数，不能是 {}"),
        "seconds": (
            "seconds must be above 0 and below 10**9, or None for no limit",
            "seconds 必须是大于 0 的秒数",
        ),
        "no html": (
            "a worksheet is saved as .html, unlike {!r}: a browser prints it to PDF",
            "练习卷要存为 .html，不能是 {!r}：用浏览器可以把它打印成 PDF",
        ),
        "puzzle count": ("a worksheet takes 1 to {:,} puzzles", "一份练习卷只能有 1 到 {:,} 道题"),
        "no reply": ("the chat has no message from the assistant", "对话里没有模型的回复"),
    }
)


def invalid(key: str, *values: object) -> ValueError:
    """An error in English, with its Chinese in `.chinese`, as the extension's errors have."""
    english, chinese = _ERRORS[key]
    error = ValueError(english.format(*values))
    add_chinese(error, chinese.format(*values))
    return error


def in_users_language(error: BaseException) -> str:
    chinese = getattr(error, "chinese", "") if is_chinese() else ""
    return chinese or str(error)
