"""Cards as SVG. Their faces are white, so they read on any background."""

from collections.abc import Sequence
from html import escape

from .._core.zhajinhua import Card

WIDTH, HEIGHT, GAP = 56, 80, 6
BLACK, RED = "#1b1b1f", "#c8102e"

# Each shape is about 20 wide, around the origin.
SUITS = [
    (
        "M0-10a4.7 4.7 0 0 1 3.7 7.6a4.7 4.7 0 1 1-2.7 6.4"
        "Q1.2 8 3.5 10h-7Q-1.2 8-1 4a4.7 4.7 0 1 1-2.7-6.4A4.7 4.7 0 0 1 0-10z",
        BLACK,
    ),
    ("M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z", RED),
    ("M0 10C-3 5-9.5 1-9.5-4.3C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.3C9.5 1 3 5 0 10z", RED),
    (
        "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.5 1 4"
        "Q1.2 8 3.5 10h-7Q-1.2 8-1 4C-3 7.5-9 7-9 2.2C-9-2.5-3-5.5 0-10z",
        BLACK,
    ),
]
STAR = "M0-10L2.6-3.2 9.8-3 4.2 1.6 6.1 8.6 0 4.5-6.1 8.6-4.2 1.6-9.8-3-2.6-3.2z"


def cards_svg(cards: Sequence[Card | None], scale: float = 1.0) -> str:
    """None is a card that lies face down."""
    width, height = len(cards) * (WIDTH + GAP) - GAP + 2, HEIGHT + 2
    names = escape(" ".join("?" if card is None else str(card) for card in cards))
    lefts = range(1, width, WIDTH + GAP)
    faces = "".join(
        _back(left) if card is None else _face(card, left) for card, left in zip(cards, lefts, strict=True)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{width * scale:g}" height="{height * scale:g}" '
        f'viewBox="0 0 {width} {height}" style="vertical-align:middle"><title>{names}</title>{faces}</svg>'
    )


def _back(left: int) -> str:
    return (
        f'<g transform="translate({left} 1)"><rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff" '
        f'stroke="#8a8f98"/><rect x="5" y="5" width="{WIDTH - 10}" height="{HEIGHT - 10}" rx="3" '
        'fill="#2b5797"/><path d="M28 16L43 40 28 64 13 40z" fill="none" '
        'stroke="#fff" stroke-width="2"/></g>'
    )


def _face(card: Card, left: int) -> str:
    if card.suit is None:
        shape, colour, label, size = STAR, RED if card == Card("大王") else BLACK, "JOKER", 13
    else:
        (shape, colour), label, size = SUITS[card.suit], str(card)[1:], 22
    return (
        f'<g transform="translate({left} 1)" fill="{colour}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff" stroke="#8a8f98"/>'
        f'<text x="6" y="{size + 2}" font-family="Arial,sans-serif" font-size="{size}" '
        f'font-weight="bold">{label}</text>'
        f'<path transform="translate(32 53) scale(1.7)" d="{shape}"/></g>'
    )
