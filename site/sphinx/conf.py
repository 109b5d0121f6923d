"""Sphinx's settings for the manual."""

from typing import Any

import jieba  # type: ignore[import-untyped]
from sphinx.search.zh import SearchChinese

import cardtable

jieba.setLogLevel("WARNING")

project = "cardtable"
author = "The cardtable authors"
release = cardtable.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
# A formula's quotes and dashes must stay as they are typed.
smartquotes = False
default_role = "literal"
autodoc_default_options = {"members": True}
autodoc_typehints = "none"
templates_path = ["templates"]

html_theme = "furo"
html_title = f"cardtable {release}"
html_copy_source = html_show_copyright = False
# This cuts Chinese into words with jieba, and stems English too.
html_search_language = "zh"
# templates/page.html fills it.
html_theme_options = {"announcement": "links"}


class ChineseAndEnglish(SearchChinese):
    # Sphinx ships the English stemmer for Chinese, and looks it up by this name.
    language_name = "English"


def _describe_page(_app: Any, page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    context["language"] = "zh-CN" if page.endswith(".zh") else "en"


def setup(app: Any) -> None:
    app.add_search_language(ChineseAndEnglish)
    app.connect("html-page-context", _describe_page)
