"""What `showdown`, `equity` and `simulate` return."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import add
from typing import TYPE_CHECKING, Any, NoReturn

from ._category import Category
from ._core.zhajinhua import Hand, Rules
from ._display import text
from ._display.words import say
from ._language import speaking
from ._values import public_dataclass

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class _Readable:
    def _text(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        with speaking("en"):
            return self._text()

    @property
    def chinese(self) -> str:
        """What `print` shows, in Chinese."""
        with speaking("zh"):
            return self._text()


@public_dataclass("cardtable.zhajinhua")
@dataclass(frozen=True)
class Showdown(_Readable):
    """The result of `showdown`. `players` holds the given indices or keys, and `hands` their hands."""

    winners: tuple[Any, ...]
    players: tuple[Any, ...]
    hands: tuple[Hand, ...]

    def _text(self) -> str:
        return text.showdown_text(self.winners, self.players, self.hands)

    def _repr_html_(self) -> str:
        from ._display.tables import showdown_table

        return showdown_table(self.winners, self.players, self.hands)


@public_dataclass("cardtable.zhajinhua")
@dataclass(frozen=True)
class Equity(_Readable):
    """A hand's chances to `win` alone, `tie` for best or `lose`, and its expected `share` of the pot.

    `stderr` is the standard error of `share`, and 0 if the figures are `exact`.
    """

    win: float
    tie: float
    lose: float
    share: float
    exact: bool
    stderr: float

    def _text(self) -> str:
        return text.equity_text(
            (self.win, self.tie, self.lose, self.share), None if self.exact else self.stderr
        )

    def _repr_html_(self) -> str:
        from ._display.tables import equity_table

        return equity_table((self.win, self.tie, self.lose, self.share), None if self.exact else self.stderr)


class _Counts(dict[Category, int]):
    """An immutable dict. It subclasses `dict` because pandas and JSON expect that type."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("the counts of a Simulation cannot change: copy them with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


@public_dataclass("cardtable.zhajinhua")
@dataclass(frozen=True)
class Simulation(_Readable):
    """The counts from many rounds. Runs of one seed over different rounds add up with `+` or `sum()`.

    `wins` counts the rounds that each seat won alone, and `ties` the rounds with several winners. `dealt`
    and `won` count hands by `Category`, shared wins included. `spans` holds the ranges of rounds played.
    `names` holds the players' names, if given. `key_digest` tells one `key`'s ranking from another's, and is
    None where the rules' own ranking decided.
    """

    rounds: int
    seed: int
    wins: tuple[int, ...]
    ties: int
    dealt: Mapping[Category, int]
    won: Mapping[Category, int]
    rules: Rules
    spans: tuple[range, ...] = field(repr=False)
    names: tuple[str | int, ...] | None = field(default=None, repr=False)
    key_digest: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "dealt", _Counts(self.dealt))
        object.__setattr__(self, "won", _Counts(self.won))

    def __add__(self, other: Simulation) -> Simulation:
        if not isinstance(other, Simulation):
            return NotImplemented
        alike = (
            ("rules", self.rules, other.rules),
            ("players", self.names or len(self.wins), other.names or len(other.wins)),
            ("seeds", self.seed, other.seed),
        )
        for what, ours, theirs in alike:
            if ours != theirs:
                raise ValueError(f"simulations with different {what} cannot be added: {ours} and {theirs}")
        if self.key_digest != other.key_digest:
            raise ValueError("simulations cannot be added if their keys rank the hands differently")
        return Simulation(
            self.rounds + other.rounds,
            self.seed,
            tuple(map(add, self.wins, other.wins)),
            self.ties + other.ties,
            {category: count + other.dealt[category] for category, count in self.dealt.items()},
            {category: count + other.won[category] for category, count in self.won.items()},
            self.rules,
            _merged(self.spans + other.spans),
            self.names,
            self.key_digest,
        )

    def __radd__(self, other: int) -> Simulation:
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def to_dict(self) -> dict[str, list[Any]]:
        """Return the columns "category", "dealt" and "won", for `pandas.DataFrame` or JSON."""
        return {
            "category": [category.name.lower() for category in self.dealt],
            "dealt": list(self.dealt.values()),
            "won": list(self.won.values()),
        }

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot how often each category was dealt, its exact frequency, and how often it won."""
        from ._display.plots import plot_simulation

        return plot_simulation(self.dealt, self.won, self.rounds, len(self.wins), self.rules, ax)

    def _parts(self, name_of: Callable[[Category], str]) -> tuple[str, list[list[str]], str]:
        title = say("seed", say("rounds", self.rounds, len(self.wins)), self.seed)
        table = text.category_counts(self.rounds * len(self.wins), self.dealt, self.won, name_of)
        return title, table, text.wins_by_seat(self.rounds, self.wins, self.ties, self.names)

    def _text(self) -> str:
        return text.simulation_text(*self._parts(text.category_name))

    def _repr_html_(self) -> str:
        from ._display.tables import simulation_table

        return simulation_table(*self._parts(text.category_names))


def simulation_from(played: dict[str, Any]) -> Simulation:
    """Wraps what the extension counted."""
    rounds, start = played["rounds"], played["start"]
    return Simulation(
        rounds=rounds,
        seed=played["seed"],
        wins=tuple(played["wins"]),
        ties=played["ties"],
        dealt={category: dealt for category, dealt, _ in played["categories"]},
        won={category: won for category, _, won in played["categories"]},
        rules=played["rules"],
        spans=(range(start, start + rounds),) if rounds else (),
        names=played["names"],
        key_digest=None if played["own_scores"] is None else _digest(played["own_scores"]),
    )


def _digest(scores: list[int]) -> str:
    """Stored results hold this, so it must never change."""
    from hashlib import sha256

    return sha256(repr(scores).encode()).hexdigest()[:16]


def _merged(spans: tuple[range, ...]) -> tuple[range, ...]:
    merged: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if merged and span.start < merged[-1].stop:
            raise ValueError(
                f"the simulations overlap: both hold round {span.start}; give each shard its own start"
            )
        if merged and span.start == merged[-1].stop:
            merged[-1] = range(merged[-1].start, span.stop)
        else:
            merged.append(span)
    return tuple(merged)
