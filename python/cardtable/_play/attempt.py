"""Puts into words what the core makes of each move on a puzzle."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from .._core.game24 import Rules, Step, Verdict, _Work
from .._display.text import pretty_step
from .._language import is_chinese, language, speaking
from .words import command_in, say


class Attempt:
    """One player's work on one puzzle, as `play` judges it. A chat bot keeps one for each player.

    >>> attempt = Attempt([2, 4, 4, 8], lang="en")
    >>> attempt.reply("8-4"), attempt.reply("hint"), attempt.reply("4*(2+4)")
    ('8 - 4 = 4. Left: 2, 4, 4', 'Try 2 + 4 = 6.', 'Right.')

    The target and the rules are by default those of a `Puzzle`, or else 24 and the standard rules.
    """

    __module__ = "cardtable.game24"

    def __init__(
        self,
        cards: Any,
        target: Any = None,
        *,
        rules: Rules | str | None = None,
        lang: Literal["en", "zh"] | None = None,
    ) -> None:
        self._start = _Work(cards, rules=rules) if target is None else _Work(cards, target, rules=rules)
        self._work, self._lang = self._start, language(lang)
        self._answer: str | None = None

    @property
    def remaining(self) -> tuple[int | Fraction, ...]:
        """The numbers that are left: unused cards, and the results of steps."""
        return self._work.remaining

    @property
    def answer(self) -> str | None:
        """The whole answer, as `check` reads it, if the last message made it right; else None."""
        return self._answer

    def reply(self, text: str) -> str:
        """Take a formula, a step, a claim of no solution, "hint" or "undo", and return what to say.

        Other text without a digit is chat, and gets "". After a right answer the attempt starts afresh, so
        that the player may look for another.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not a {type(text).__name__}")
        with speaking(self._lang):
            work, said, self._answer = reply_to(self._work, text)
        self._work = work if self._answer is None else self._start
        return said

    def __repr__(self) -> str:
        return f"<Attempt: make {self._work.target} from {' '.join(map(str, self.remaining))}>"

    def __reduce__(self) -> tuple[object, ...]:
        work = self._work
        return Attempt, (work.cards, work.target), (1, work.rules, self._lang, work.working, self._answer)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != 1:
            raise ValueError(f"this pickle has format {state[0]}, which needs a newer cardtable")
        _, rules, self._lang, working, self._answer = state
        self._work = self._start = _Work(self._start.cards, self._start.target, rules=rules)
        for wording in working:
            self._work = self._work.with_step(wording)


# The work after a move, what to say, and the whole answer if the puzzle is solved.
Reply = tuple[_Work, str, str | None]


def reply_to(work: _Work, text: str) -> Reply:
    command = command_in(text)
    if command == "hint":
        return work, _hint(work), None
    if command == "undo":
        earlier = work.undo()
        said = say("left", _listed(earlier.remaining)) if work.can_undo else say("nothing to undo")
        return earlier, said, None
    return in_words(*work.judge(text))


def in_words(work: _Work, kind: str, verdict: Verdict | None, steps: list[Step]) -> Reply:
    if verdict is not None:
        return work, verdict.chinese if is_chinese() else verdict.message, verdict.answer
    if steps:
        return work, say("stepped", say("pause").join(map(pretty_step, steps)), _listed(work.remaining)), None
    # Joining two digits is no step.
    if kind == "stepped":
        return work, say("left", _listed(work.remaining)), None
    return work, "" if kind == "chat" else say(kind, _listed(work.remaining)), None


def _hint(work: _Work) -> str:
    kind, way = work.hint()
    if way is None:
        return say(kind)
    return say("hint", pretty_step(way.steps[0]) if way.steps else way)


def _listed(numbers: Iterable[object]) -> str:
    return say("comma").join(map(str, numbers))
