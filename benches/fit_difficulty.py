"""Fits the difficulty model to people's solving times, and writes src/game24/puzzles/difficulty_fit.rs.

Needs SciPy. The file is the table of the 24 game in princeton-nlp/tree-of-thought-llm (MIT), or part
of it, with the columns Rank and Puzzles.
"""

import argparse
import csv
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import spearmanr

from cardtable._core.game24 import _difficulty_features, solvable

Floats = NDArray[np.float64]
SOLVABLE = [hand for hand in combinations_with_replacement(range(1, 14), 4) if solvable(hand)]
RIDGE = 0.02
FOLDS = 10


class SolutionTable:
    """The features of every solution of some hands, one row for each solution."""

    def __init__(self, hands: list[str] | list[tuple[int, ...]]) -> None:
        tables = [_difficulty_features(hand)[1] for hand in hands]
        self.features = np.concatenate(tables)
        self.hand = np.repeat(np.arange(len(hands)), [len(table) for table in tables])

    def slowness(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each hand's slowness, and each solution's chance of being the one found."""
        rates = np.exp(-self.features @ weights)
        totals = np.bincount(self.hand, rates)
        return -np.log(totals), rates / totals[self.hand]

    def fit(self, shares: Floats, is_training: NDArray[np.bool_]) -> Floats:
        """Fits the weights so that a logistic curve of slowness predicts the training hands' `shares`."""

        def loss(guess: Floats) -> tuple[float, Floats]:
            weights, (slope, offset) = guess[:-2], guess[-2:]
            slowness, chances = self.slowness(weights)
            predicted = expit(slope * slowness + offset)
            errors = (predicted - shares) * is_training
            gradient = 2 * errors * predicted * (1 - predicted)
            on_weights = self.features.T @ (chances * slope * gradient[self.hand]) + 2 * RIDGE * weights
            on_curve = [gradient @ slowness, gradient.sum()]
            return errors @ errors + RIDGE * weights @ weights, np.r_[on_weights, on_curve]

        return minimize(loss, np.r_[np.zeros(self.features.shape[1]), 1, 0], jac=True, method="L-BFGS-B").x[
            :-2
        ]


def cross_validate(solutions: SolutionTable, shares: Floats) -> float:
    folds, all_solvable = np.random.default_rng(0).permutation(len(shares)) % FOLDS, SolutionTable(SOLVABLE)
    predicted = np.zeros(len(shares))
    for fold in range(FOLDS):
        weights = solutions.fit(shares, folds != fold)
        places = np.searchsorted(np.sort(all_solvable.slowness(weights)[0]), solutions.slowness(weights)[0])
        predicted[folds == fold] = places[folds == fold]
    return spearmanr(predicted, shares).statistic


def rust_source(weights: Floats) -> str:
    names = _difficulty_features(SOLVABLE[0])[0]
    knots = np.quantile(SolutionTable(SOLVABLE).slowness(weights)[0], np.linspace(0, 1, 21))
    rows = "".join(
        f"    {f'{weight:.3f},':7} // {name}\n" for weight, name in zip(weights, names, strict=True)
    )
    return f"""//! The coefficients of the difficulty model, written by `benches/fit_difficulty.py`.

/// What each feature adds to the cost of a solution.
#[rustfmt::skip]
pub const WEIGHTS: [f64; {len(weights)}] = [
{rows}];

/// The slowness that 0%, 5%, ... 100% of the solvable hands lie below.
#[rustfmt::skip]
pub const KNOTS: [f64; {len(knots)}] = [
    {", ".join(f"{knot:.3f}" for knot in knots[:11])},
    {", ".join(f"{knot:.3f}" for knot in knots[11:])},
];
"""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    people = list(csv.DictReader(parser.parse_args().file.read_text(encoding="utf-8").splitlines()))
    solutions = SolutionTable([row["Puzzles"] for row in people])
    shares = np.array([(int(row["Rank"]) - 0.5) / len(SOLVABLE) for row in people])
    correlation = cross_validate(solutions, shares)
    print(f"Spearman, {FOLDS}-fold cross-validated on {len(people)} hands: {correlation:.3f}")
    weights = solutions.fit(shares, np.ones(len(people), dtype=bool)).round(3)
    (Path(__file__).parent.parent / "src/game24/puzzles/difficulty_fit.rs").write_bytes(
        rust_source(weights).encode()
    )
