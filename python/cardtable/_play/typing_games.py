"""The face of each game that is played by typing."""

import re
from contextlib import suppress

from .._display.seats import menu
from .._illegal_action import IllegalAction
from .._language import is_chinese
from .advice import help_lines, odds_lines
from .game24 import Quiz, spaced
from .terminal import Terminal
from .words import command_in, say
from .zhajinhua import Evening


def play_by_typing(game: Quiz | Evening) -> bool:
    """Ends with a summary, however the game ends. Returns whether Ctrl-C ended it."""
    screen = Terminal()
    try:
        with suppress(EOFError):
            if isinstance(game, Quiz):
                _play_quiz(game, screen)
            else:
                _play_evening(game, screen)
    except KeyboardInterrupt:
        return True
    finally:
        if isinstance(game, Evening):
            game.leave()
        screen.show_summary(game.summary())
    return False


def _play_quiz(quiz: Quiz, screen: Terminal) -> None:
    screen.say(quiz.instructions(), say("24 start"))
    while quiz.has_more:
        quiz.pose()
        screen.heading(say("puzzle", quiz.number, len(quiz.puzzles), quiz.puzzle.target, spaced(quiz.puzzle)))
        screen.show_cards(quiz.cards())
        while quiz.is_open:
            screen.say(*quiz.type(screen.ask("> ")))


def _play_evening(evening: Evening, screen: Terminal) -> None:
    screen.say(say("start"))
    while True:
        screen.heading(evening.heading())
        while not evening.is_hand_over:
            screen.say(*(_take_turn(evening, screen) if evening.is_your_move else evening.go_on()))
        screen.show_view(evening.view())
        screen.say(evening.result())
        if ending := evening.ending():
            screen.say(ending)
            return
        if not _wants_another_hand(evening, screen):
            return
        evening.next_hand()


def _take_turn(evening: Evening, screen: Terminal) -> list[str]:
    screen.show_view(evening.view())
    while True:
        screen.show_menu(menu(evening.view()))
        # An action may be copied from the menu with its cost.
        typed = re.sub(r"\s*[(（](付|costs) ?[\d,]+[)）]\W*$", "", _ask(evening, screen, "> "))
        if not typed:
            screen.say(say("start"))
            continue
        try:
            return evening.call_to_the_end() if command_in(typed) == "call to the end" else evening.act(typed)
        except IllegalAction as slip:
            message = slip.chinese if is_chinese() else str(slip)
            # The message ends with the player's name and menu, and the menu is shown separately.
            reason, _, _ = message.rpartition(evening.you)
            screen.say(reason.strip())


def _wants_another_hand(evening: Evening, screen: Terminal) -> bool:
    while typed := _ask(evening, screen, say("again")):
        if command_in(typed) in ("yes", "no"):
            return command_in(typed) == "yes"
        screen.say(say("between hands"))
    return True


def _ask(evening: Evening, screen: Terminal, prompt: str) -> str:
    """Answers the questions that may be asked at any time, and returns what else is typed."""
    while True:
        typed, view = screen.ask(prompt), evening.view()
        command = command_in(typed)
        if command == "help":
            screen.say(*help_lines(view.betting, view.rules, is_typed=True))
        elif command == "totals":
            screen.show_grid(evening.summary())
        elif command == "odds" and not evening.is_hand_over:
            screen.say(*odds_lines(view))
        else:
            return typed
