"""Sphinx's settings for the manual."""

import re
from typing import Any

from sphinx.search.en import SearchEnglish

import cardtable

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
# templates/page.html fills it.
html_theme_options = {"announcement": "links"}


class ChineseAndEnglish(SearchEnglish):
    """The search box does not cut Chinese into words, so this indexes every run of up to five characters."""

    def split(self, input: str) -> list[str]:
        words = re.findall(r"\w+", input, re.ASCII)
        for phrase in re.findall(r"\d*[一-鿿][\d一-鿿]*", input):
            words += [
                phrase[start : start + length] for start in range(len(phrase)) for length in range(1, 6)
            ]
        return words

    def word_filter(self, word: str) -> bool:
        return not word.isascii() or super().word_filter(word)


def _describe_page(_app: Any, page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    context["language"] = "zh-CN" if page.endswith(".zh") else "en"


def setup(app: Any) -> None:
    app.add_search_language(ChineseAndEnglish)
    app.connect("html-page-context", _describe_page)
