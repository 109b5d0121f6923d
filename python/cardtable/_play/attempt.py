"""`Attempt`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from typing import Any, Literal

from .._core.game24 import Rules, Step, Verdict, _read_game, _read_rules, check, extract, solve
from .._language import is_chinese, language, speaking
from .._simplest import simplest
from .words import command_in, say


class Attempt:
    """One player's work on one puzzle, as `play` judges it. A chat bot keeps one for each player.

    >>> attempt = Attempt([2, 4, 4, 8], lang="en")
    >>> attempt.reply("8-4"), attempt.reply("hint"), attempt.reply("4*(2+4)")
    ('8 - 4 = 4. Left: 2, 4, 4', 'Try 2 + 4 = 6.', 'Right.')
    """

    __module__ = "cardtable.game24"

    def __init__(
        self,
        cards: Any,
        target: Any = 24,
        *,
        rules: Rules | str = "standard",
        lang: Literal["en", "zh"] | None = None,
    ) -> None:
        self._rules, self._lang = _read_rules(rules), language(lang)
        self._cards, self._target = _read_game(cards, target, self._rules)
        # The verdict on the working so far: at the start, and after each message that added to it.
        self._progress = [self._check("")]
        self._answer: str | None = None

    @property
    def remaining(self) -> tuple[int | Fraction, ...]:
        """The numbers that are left: unused cards, and the results of steps."""
        return self._progress[-1].remaining

    @property
    def answer(self) -> str | None:
        """The whole answer, as `check` reads it, if the last message made it right; else None."""
        return self._answer

    def reply(self, text: str) -> str:
        """Take a formula, a step, a claim of no solution, "hint" or "undo", and return what to say.

        After a right answer the attempt starts afresh, so that the player may look for another.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not a {type(text).__name__}")
        self._answer = None
        with speaking(self._lang):
            command = command_in(text)
            return (
                self._hint()
                if command == "hint"
                else self._undo()
                if command == "undo"
                else self._judge(text)
            )

    def __reduce__(self) -> tuple[object, ...]:
        stored = self._rules, self._lang, self._progress, self._answer
        return Attempt, (self._cards, self._target), (1, *stored)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != 1:
            raise ValueError(f"this pickle has format {state[0]}, which needs a newer cardtable")
        _, self._rules, self._lang, self._progress, self._answer = state

    def _check(self, *steps: object) -> Verdict:
        working = "; ".join(map(str, steps))
        return check(working, self._cards, self._target, rules=self._rules, strict=True)

    def _judge(self, text: str) -> str:
        alone, before = self._check(text), self._progress[-1].steps
        # Chatter may stand around a formula: "@bot is (4+2)*(3+1) right?"
        if alone.reason == "syntax" and (found := self._check(extract(text))).reason != "syntax":
            alone = found
        # Working passes over a step such as "4!" unless it has its result.
        is_bare = alone.value is not None and alone.answer == text and "=" not in text
        step = f"{text} = {alone.value}" if is_bare and self._rules.factorials else alone.answer
        onward = self._check(*before, step) if before else alone
        if right := alone or onward:
            self._answer, self._progress = right.answer, self._progress[:1]
            return _message(right)
        if self._is_sound(onward) and len(onward.steps) > len(before):
            self._progress.append(onward)
            return say("stepped", _pretty(onward.steps[len(before) :]), _listed(onward.remaining))
        if not before and alone.reason == "cards" and alone.expression and not alone.extra:
            # A first step is to blame for its own fault, and not for the cards that it leaves out.
            own = check(
                alone.answer, alone.expression.cards, str(alone.value), rules=self._rules, strict=True
            )
            return _message(alone if own else own)
        # What is no step at all leaves the working as it was.
        is_passed_over = onward.reason == "syntax" or (onward.steps == before and onward.value is not None)
        return _message(alone if is_passed_over else onward)

    def _is_sound(self, verdict: Verdict) -> bool:
        """Whether every step holds, and there is something to go on with."""
        can_go_on = len(verdict.remaining) > 1 or self._rules.factorials or self._rules.roots
        is_followed = bool(verdict.steps) and verdict.steps[-1].result == verdict.value
        return verdict.reason in ("cards", "value") and not verdict.extra and is_followed and can_go_on

    def _undo(self) -> str:
        if len(self._progress) == 1:
            return say("nothing to undo")
        self._progress.pop()
        return say("left", _listed(self.remaining))

    def _hint(self) -> str:
        before = self._progress[-1].steps
        for numbers, rules in self._ways_to_go_on():
            # A result may be too large for the solver.
            with suppress(ValueError):
                way = simplest(numbers, self._target, rules) or solve(numbers, self._target, rules=rules)
                if way and (not before or self._check(*before, *way.steps)):
                    return say("hint", _pretty(way.steps[:1]) or way)
        return say("dead end" if before else "maybe none")

    def _ways_to_go_on(self) -> Iterator[tuple[Sequence[int | Fraction], Rules]]:
        left, apart = self.remaining, self._rules.replace(joined=False)
        yield left, self._rules
        # The solver takes every number for a card, and may join a result. So each joining is tried in turn.
        if self._rules.joined:
            yield left, apart
            digits = [place for place, number in enumerate(left) if number in range(10)]
            for places in *permutations(digits, 2), *permutations(digits, 3):
                joined = int("".join(str(left[place]) for place in places))
                yield (
                    [
                        joined if at == places[0] else left[at]
                        for at in range(len(left))
                        if at not in places[1:]
                    ],
                    apart,
                )


def _message(verdict: Verdict) -> str:
    return verdict.chinese if is_chinese() else verdict.message


def _listed(numbers: Sequence[object]) -> str:
    return ("、" if is_chinese() else ", ").join(map(str, numbers))


def _pretty(steps: Sequence[Step]) -> str:
    # Only an operator has spaces around it, so the slash of a fraction such as 8/3 is kept.
    return ("，" if is_chinese() else ", ").join(map(str, steps)).replace(" * ", " × ").replace(" / ", " ÷ ")
