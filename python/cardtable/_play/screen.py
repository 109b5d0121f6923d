"""What a game needs of a terminal or a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from .._core.zhajinhua import Card, View
from .words import command_in

CARD_IN_TEXT = r"([♠♥♣♦](?:10|[2-9JQKA])|[大小]王)"


class Screen(ABC):
    @abstractmethod
    def say(self, *lines: str) -> None: ...

    @abstractmethod
    def heading(self, text: str) -> None:
        """Starts the next hand or puzzle, or the summary."""

    @abstractmethod
    def show_cards(self, cards: Sequence[Card]) -> None: ...

    @abstractmethod
    def show_view(self, view: View) -> None: ...

    @abstractmethod
    def show_menu(self, pieces: Sequence[str]) -> None:
        """A line may break between the pieces."""

    @abstractmethod
    def show_grid(self, head: list[str], rows: list[list[str]]) -> None: ...

    @abstractmethod
    def read(self, prompt: str) -> str: ...

    @abstractmethod
    def flush(self) -> None: ...

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` for "quit", as at the end of input."""
        self.flush()
        # Bytes that do not decode arrive as surrogates, and a piped file may have a byte order mark.
        typed = self.read(prompt).encode(errors="replace").decode("utf-8-sig").strip()
        if command_in(typed) == "quit":
            raise EOFError
        return typed
