"""A font for charts in Chinese. Matplotlib's own fonts would draw empty boxes."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from matplotlib import font_manager, ft2font
from matplotlib.artist import Artist
from matplotlib.text import Text

from .._language import is_chinese, speaking
from .words import say

# Windows, macOS and Linux, in that order. Any other font with the characters will do after these.
PREFERRED = ["Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK", "WenQuanYi"]
NO_FONT = (
    "没有找到中文字体，图表改用英文。"
    "请安装一种中文字体，如 Noto Sans CJK（Ubuntu：apt install fonts-noto-cjk）。"
    "No installed font has Chinese, so charts are in English."
)


def _has_chinese(path: str) -> bool:
    needed = {mark for _, chinese in say.values() for mark in chinese if mark.isalpha()}
    with suppress(OSError, RuntimeError):
        return all(map(ft2font.FT2Font(path).get_char_index, map(ord, needed)))
    return False


def _find_font() -> str | None:
    manager = font_manager.fontManager
    # Matplotlib's list dates from its first run, and lacks whatever was installed since.
    for path in {*font_manager.findSystemFonts()} - {font.fname for font in manager.ttflist}:
        if _has_chinese(path):
            manager.addfont(path)

    def rank(font: font_manager.FontEntry) -> tuple[object, ...]:
        return *(not font.name.startswith(name) for name in PREFERRED), "SC" not in font.name, font.name

    # "Last Resort" has a box for every character.
    for font in sorted(manager.ttflist, key=rank):
        if "lastresort" not in font.name.replace(" ", "").lower() and _has_chinese(font.fname):
            return font.name
    warnings.warn(NO_FONT, stacklevel=7)
    return None


_chinese_font = cache(_find_font)


@contextmanager
def lettering(chart: Artist) -> Iterator[None]:
    """Within this, words come in a language that can be drawn. After it, the chart's text has the font."""
    font = _chinese_font() if is_chinese() else None
    with speaking("zh" if font else "en"):
        yield
    if font:
        for text in [part for part in chart.findobj() if isinstance(part, Text)]:
            families = [*text.get_fontfamily(), font]
            text.set_fontfamily(list(dict.fromkeys(families)))
