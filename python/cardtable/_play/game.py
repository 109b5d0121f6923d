"""What the two games share: a screen, and a summary however they end."""

import operator
from abc import ABC, abstractmethod
from contextlib import suppress

from .._display.surroundings import is_in_notebook
from .._errors import invalid
from .screen import Screen


class Game(ABC):
    screen: Screen

    @abstractmethod
    def play(self) -> None:
        """Raises `EOFError` if the player leaves."""

    @abstractmethod
    def sum_up(self) -> None: ...

    def run(self) -> bool:
        """Returns whether Ctrl-C ended the game."""
        self.screen = _new_screen()
        try:
            with suppress(EOFError):
                self.play()
        except KeyboardInterrupt:
            return True
        finally:
            self.sum_up()
            self.screen.flush()
        return False


def _new_screen() -> Screen:
    if is_in_notebook():
        from .notebook import Notebook

        return Notebook()
    from .terminal import Terminal

    return Terminal()


def whole_number(value: int, name: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not a {type(value).__name__}")
    if not lowest <= (number := operator.index(value)) <= highest:
        shown = number if abs(number) < 10**30 else "a number so large"
        raise invalid("out of range", name, lowest, highest, shown)
    return number
