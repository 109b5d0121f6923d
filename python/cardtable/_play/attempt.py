"""Judges one message at a time, and remembers the steps that were sound."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any, Literal

from .._core.game24 import Rules, Verdict, _read_game, _read_rules, check, extract, solve
from .._display.text import pretty_step
from .._language import is_chinese, language, speaking
from .._simplest import simplest
from .words import command_in, say

Numbers = Sequence[int | Fraction]
_UNREAD = "syntax", "empty"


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
        # The messages that were sound steps, as `check` reads them.
        self._working: list[str] = []
        self._answer: str | None = None

    @property
    def remaining(self) -> tuple[int | Fraction, ...]:
        """The numbers that are left: unused cards, and the results of steps."""
        return self._check(*self._working).remaining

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
        self._answer = None
        with speaking(self._lang):
            commands = {"hint": self._hint, "undo": self._undo}
            return commands[command]() if (command := command_in(text)) in commands else self._judge(text)

    def __repr__(self) -> str:
        return f"<Attempt: make {self._target} from {' '.join(map(str, self.remaining))}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Attempt, (self._cards, self._target), (1, self._rules, self._lang, self._working, self._answer)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != 1:
            raise ValueError(f"this pickle has format {state[0]}, which needs a newer cardtable")
        _, self._rules, self._lang, working, self._answer = state
        self._working = [*working]

    def _check(self, *steps: object) -> Verdict:
        return check("; ".join(map(str, steps)), self._cards, self._target, rules=self._rules, strict=True)

    def _judge(self, text: str) -> str:
        """The text is right by itself, or as the next step; or it is a sound step; or it has a fault."""
        # Chatter may stand around a formula: "@bot is (4+2)*(3+1) right?"
        text = re.sub(r"[，,]?(对吗|对不对|对?吧)[?？。]?$", "", text.strip())
        if self._check(text).reason == "syntax" and self._check(extract(text)).reason not in _UNREAD:
            text = extract(text)
        by_itself, before = self._check(text), self._check(*self._working)
        # Working may pass over a step that does not state its result.
        wordings = [f"{text.rstrip('=＝ ')} = {by_itself.value}"] * (by_itself.value is not None) + [text]
        as_step = {wording: self._check(*self._working, wording) for wording in wordings}
        for right in filter(None, [by_itself, *as_step.values()]):
            self._answer, self._working = right.answer, []
            return _message(right)
        for wording, verdict in as_step.items():
            if self._can_go_on(verdict) and (new := verdict.steps[len(before.steps) :]):
                self._working.append(wording)
                # The checker counts a leading minus as a step from 0.
                shown = [step for step in new if step.left or step.op != "-" or 0 in before.remaining]
                return say(
                    "stepped", _listed(map(pretty_step, shown or new), "pause"), _listed(verdict.remaining)
                )
        return self._fault(wordings[0], by_itself, as_step[text], before)

    def _can_go_on(self, verdict: Verdict) -> bool:
        """Whether every step is sound, and another can follow."""
        has_more = len(verdict.remaining) > 1 or self._rules.factorials or self._rules.roots
        is_sound = bool(verdict.steps) and verdict.steps[-1].result == verdict.value
        return verdict.reason in ("cards", "value") and not verdict.extra and is_sound and has_more

    def _fault(self, wording: str, by_itself: Verdict, as_step: Verdict, before: Verdict) -> str:
        formula = by_itself.expression
        if by_itself.reason in _UNREAD and not any(map(str.isdigit, wording)):
            return ""
        # A lone number, or "-11" typed to go on from the last result.
        is_lone = formula and all(step.op == "-" and len(formula.cards) == 1 for step in formula.steps)
        if is_lone and by_itself.reason == "cards":
            return say("no step", _listed(before.remaining))
        if (
            formula
            and by_itself.reason == "cards"
            and not self._working
            and len(formula.cards) < len(self._cards)
        ):
            # Before a second step, a first is judged as a step, and not for the cards that it leaves out.
            return _message(self._check(wording, "0+0=0"))
        # Text that is no step at all leaves the working as it was.
        is_passed_over = as_step.steps == before.steps and as_step.value is not None
        return _message(by_itself if is_passed_over or as_step.reason == "syntax" else as_step)

    def _undo(self) -> str:
        if not self._working:
            return say("nothing to undo")
        self._working.pop()
        return say("left", _listed(self.remaining))

    def _hint(self) -> str:
        outcome = "dead end" if self._working and not self._check("no solution") else "maybe none"
        for numbers, rules in _ways_to_go_on(self.remaining, self._rules):
            try:
                way = simplest(numbers, self._target, rules) or solve(numbers, self._target, rules=rules)
            # There are too many numbers for the solver, or one is too large.
            except ValueError:
                way, outcome = None, "no hint"
            if way and (self._check(*self._working, *way.steps) or self._check(way)):
                return say("hint", pretty_step(way.steps[0]) if way.steps else way)
        return say(outcome)


def _ways_to_go_on(left: Numbers, rules: Rules) -> Iterator[tuple[Numbers, Rules]]:
    """Hands to solve. The solver takes every number for a card, so the checker must confirm what it finds."""
    apart = rules.replace(joined=False)
    yield left, rules
    yield left, apart.replace(powers=False, factorials=False, roots=False)
    # Of equal cards in a fixed order, a step may have taken others than `left` supposes.
    orders = dict.fromkeys(permutations(left)) if rules.ordered and len(left) < 5 else [left]
    for order in orders if rules.ordered or rules.joined else ():
        yield order, apart
        digits = [place for place, number in enumerate(order) if rules.joined and number in range(10)][:5]
        for first, *others in *permutations(digits, 2), *permutations(digits, 3):
            joined = int("".join(str(order[place]) for place in (first, *others)))
            yield (
                [joined if at == first else each for at, each in enumerate(order) if at not in others],
                apart,
            )


def _message(verdict: Verdict) -> str:
    return verdict.chinese if is_chinese() else verdict.message


def _listed(items: Iterable[object], separator: str = "comma") -> str:
    return say(separator).join(map(str, items))
