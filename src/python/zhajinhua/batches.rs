//! `score_many`, `category_many` and `showdown_many`.

use itertools::Itertools;
use numpy::{Element, PyArrayDyn};
use pyo3::prelude::*;

use super::hand_array::HandArray;
use super::rules_argument::RulesArgument;
use crate::common::error::{Result, invalid};
use crate::common::parallel::Workers;
use crate::python::convert::options;
use crate::zhajinhua::{self, HandSlice, Ranking, Score};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn for_each_hand<'py, T: Element + Send>(
    (cards, rules, threads): (&Bound<'py, PyAny>, Argument<'_, 'py>, Argument<'_, 'py>),
    as_tables: bool,
    work: fn(HandSlice, &Ranking, &mut [T], &Workers) -> Result<()>,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let (mut rules, threads) = (RulesArgument::new(cards.py(), rules)?, options::threads(threads)?);
    let mut array = HandArray::new(cards, as_tables.then_some(1), &mut rules)?;
    if as_tables && array.shape == [0] {
        array.shape.push(0);
    } else if as_tables && !matches!(array.shape[..], [_, (1..)] | [0, 0]) {
        return Err(invalid!(
            "the shape must be (rounds, players, 3), not ({})",
            array.shape.iter().chain(&[3]).join(", ")
        )
        .into());
    }
    let rules = rules.resolve()?;
    let ranking = rules.get().ranking();
    array.map(threads, |hands, results, workers| work(hands, ranking, results, workers))
}

/// Return the `score` of each hand: shape (..., 3) gives an int16 array of shape (...).
///
/// `cards` is an integer array, a pandas object, or lists of hands in any notation. A uint8 array in
/// C order is fastest. `threads=None` uses every core.
#[pyfunction]
#[pyo3(signature = (cards, *, rules = None, threads = None))]
pub fn score_many<'py>(
    cards: &Bound<'py, PyAny>,
    rules: Argument<'_, 'py>,
    threads: Argument<'_, 'py>,
) -> PyResult<Bound<'py, PyArrayDyn<Score>>> {
    for_each_hand((cards, rules, threads), false, |hands, ranking, scores, workers| {
        ranking.rules.ensure_scores()?;
        zhajinhua::score_many(hands, ranking, scores, workers)
    })
}

/// Return the value of each hand's `Category`, as a uint8 array. The rest is as in `score_many`.
///
/// >>> category_many(["As Ah Ad", "2c 3d 7h"])
/// array([5, 0], dtype=uint8)
#[pyfunction]
#[pyo3(signature = (cards, *, rules = None, threads = None))]
pub fn category_many<'py>(
    cards: &Bound<'py, PyAny>,
    rules: Argument<'_, 'py>,
    threads: Argument<'_, 'py>,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    for_each_hand((cards, rules, threads), false, zhajinhua::category_many)
}

/// Return who wins each round: shape (rounds, players, 3) gives bools of shape (rounds, players).
///
/// >>> showdown_many([["As Ah Ad", "2c 3d 7h"]])
/// array([[ True, False]])
#[pyfunction]
#[pyo3(signature = (cards, *, rules = None, threads = None))]
pub fn showdown_many<'py>(
    cards: &Bound<'py, PyAny>,
    rules: Argument<'_, 'py>,
    threads: Argument<'_, 'py>,
) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
    for_each_hand((cards, rules, threads), true, zhajinhua::showdown_many)
}
