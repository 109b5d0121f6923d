"""Cards as HTML and as SVG. Their faces are white, so they read on any background."""

from collections.abc import Sequence
from html import escape

from .._core.zhajinhua import Card
from .words import say

WIDTH, HEIGHT, GAP = 56, 80, 6
BLACK, RED = "#1b1b1f", "#c8102e"

# Each shape is about 20 wide, around the origin.
SUITS = [
    "M0-10a4.7 4.7 0 0 1 3.7 7.6a4.7 4.7 0 1 1-2.7 6.4"
    "Q1.2 8 3.5 10h-7Q-1.2 8-1 4a4.7 4.7 0 1 1-2.7-6.4A4.7 4.7 0 0 1 0-10z",
    "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
    "M0 10C-3 5-9.5 1-9.5-4.3C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.3C9.5 1 3 5 0 10z",
    "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.5 1 4Q1.2 8 3.5 10h-7Q-1.2 8-1 4C-3 7.5-9 7-9 2.2C-9-2.5-3-5.5 0-10z",
]
STAR = "M0-10L2.6-3.2 9.8-3 4.2 1.6 6.1 8.6 0 4.5-6.1 8.6-4.2 1.6-9.8-3-2.6-3.2z"


def cards_html(cards: Sequence[Card | None], size: int = 24) -> str:
    """Cards as styled text, because an untrusted notebook hides SVG. `None` is a card face down."""

    def one(card: Card | None) -> str:
        if card is None:
            top, bottom, colours = "&#160;", "&#160;", "background-color:#2b5797"
        else:
            first, rest = str(card)[0], str(card)[1:]
            # U+FE0E asks for the plain sign, and not for an emoji.
            top, bottom = (first, rest) if card.suit is None else (rest, f"{first}&#xFE0E;")
            colours = f"background-color:#fff;color:{_colour(card)}"
        return (
            f'<span style="display:inline-block;width:1.5em;padding:0.2em 0.1em;border:1px solid #8a8f98;'
            f'border-radius:0.25em;text-align:center;vertical-align:middle;{colours}">'
            f'<b style="display:block">{top}</b>{bottom}</span>'
        )

    faces = " ".join(map(one, cards))
    return f'<span style="font-size:{size}px;line-height:1.1;white-space:nowrap">{faces}</span>'


def cards_svg(cards: Sequence[Card]) -> str:
    width, height = len(cards) * (WIDTH + GAP) - GAP + 2, HEIGHT + 2
    names = escape(" ".join(map(str, cards)))
    faces = "".join(map(_face, cards, range(1, width, WIDTH + GAP)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="vertical-align:middle"><title>{names}</title>{faces}</svg>'
    )


def _colour(card: Card) -> str:
    return RED if str(card)[0] in "♥♦大" else BLACK


def _face(card: Card, left: int) -> str:
    if card.suit is None:
        shape, label, size = STAR, say("joker"), 13
    else:
        shape, label, size = SUITS[card.suit], str(card)[1:], 22
    return (
        f'<g transform="translate({left} 1)" fill="{_colour(card)}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff" stroke="#8a8f98"/>'
        f'<text x="6" y="{size + 2}" font-family="Arial,sans-serif" font-size="{size}" '
        f'font-weight="bold">{label}</text>'
        f'<path transform="translate(32 53) scale(1.7)" d="{shape}"/></g>'
    )
