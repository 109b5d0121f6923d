"""What the two boards share: a move comes in, and a scene goes out. Both are dicts that JSON can hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from ..._language import language, speaking
from .words import say

Message = dict[str, Any]
Scene = dict[str, Any]


class Offer(NamedTuple):
    """A move that the player may make now. `make` returns the lines to say."""

    make: Callable[[Message], list[str]]
    # Without one, the scene gives the move a place of its own, or makes it after a pause.
    label: str = ""
    # "main", "plain", "risky" or "quiet".
    tone: str = "plain"
    price: int = 0


class Board(ABC):
    def __init__(self) -> None:
        self._lang, self._moves_made, self._scenes_sent = language(), 0, 0
        self.said: list[str] = []

    @abstractmethod
    def offers(self) -> dict[str, Offer]: ...

    @abstractmethod
    def describe(self) -> Scene:
        """The part of the scene that is this game's own."""

    def is_current(self, message: Message) -> bool:
        """False if it answers an earlier scene, as the second half of a double click does."""
        return message.get("version") == self._moves_made

    def receive(self, message: Message) -> None:
        with speaking(self._lang):
            offer = self.offers().get(message.get("move", ""))
            if offer and self.is_current(message):
                self.said = offer.make(message)
                self._moves_made += 1

    def scene(self) -> Scene:
        # A widget sends only what has changed, and every message needs its answer.
        self._scenes_sent += 1
        with speaking(self._lang):
            offers = self.offers()
            return {
                "version": self._moves_made,
                "serial": self._scenes_sent,
                "lang": self._lang,
                "moves": list(offers),
                "buttons": [_button(move, offer) for move, offer in offers.items() if offer.label],
                "said": self.said,
                "waiting": say("waiting"),
                "gone": say("gone"),
                **self.describe(),
            }


def _button(move: str, offer: Offer) -> dict[str, str]:
    return {
        "move": move,
        "label": offer.label,
        "tone": offer.tone,
        "price": f"{offer.price:,}" if offer.price else "",
        "name": say("priced", offer.label, offer.price) if offer.price else offer.label,
    }
