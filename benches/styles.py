"""Simple ways to play, for `odds_bot` to be judged against."""

from collections.abc import Callable

from cardtable.bots import Tables
from cardtable.zhajinhua import Action, Category, View


def first_offered(view: View, *kinds: str) -> Action:
    return next(
        action
        for kind in (*kinds, "call", "all_in", "accept", "fold")
        for action in view.actions
        if action.kind == kind
    )


def pairs_or_better(view: View) -> Action:
    if view.hand is None:
        return first_offered(view, "look")
    return first_offered(view, "fold" if view.hand.category == Category.HIGH_CARD else "call")


def by_percentile(folds: float, raises: float, middling: str) -> Callable[[View], Action]:
    def bot(view: View) -> Action:
        if view.hand is None:
            return first_offered(view, "look")
        percentile = Tables.encode(view)[0][54]
        return first_offered(
            view, "fold" if percentile < folds else "raise" if percentile > raises else middling
        )

    return bot


STYLES: dict[str, Callable[[View], Action]] = {
    "always call": first_offered,
    "always raise": lambda view: first_offered(view, "raise"),
    "always compare": lambda view: first_offered(view, "compare"),
    "look, then call": lambda view: first_offered(view, "look"),
    "look, then raise": lambda view: first_offered(view, "look", "raise"),
    "pairs or better": pairs_or_better,
    "by percentile, calling": by_percentile(0.4, 0.8, "call"),
    "by percentile, comparing": by_percentile(0.5, 0.85, "compare"),
    "tight, comparing": by_percentile(0.7, 0.95, "compare"),
}
