//! `generate`, `difficulty` and `Puzzle`.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PyTuple};

use super::expression::PyExpression;
use super::numbers::{Exact, read_hand, target_or_24, to_number};
use super::rules::read_rules;
use crate::common::notation::Faces;
use crate::common::number::LIMIT;
use crate::game24::{self, Band, Limit, MOST_CARDS, Order, Puzzle, Targets};
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::signals::{check_signals_sometimes, with_stop_check};
use crate::python::value_objects::{self, Reduced};

/// Cards and a target, as `generate` makes them.
#[pyclass(name = "Puzzle", module = "cardtable.game24", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPuzzle(Puzzle);

const FIELDS: [&str; 3] = ["cards", "target", "solution"];

#[pymethods]
impl PyPuzzle {
    #[new]
    fn new(cards: &Bound<'_, PyAny>, target: Exact, solution: Option<Py<PyExpression>>) -> PyResult<Self> {
        let cards = each(MOST_CARDS, cards, "cards must be up to 8 ints", |card| {
            options::whole(card, "a card", 0..=LIMIT)
        })?;
        let solution = solution.map(|solution| solution.get().0.clone());
        Ok(Self(Puzzle::new(cards, target.0, solution)?))
    }

    /// The cards, as a sorted tuple of ints.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.cards())
    }

    /// The number to make.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_number(py, &self.0.target)
    }

    /// An `Expression` that solves it, or None if none does.
    #[getter]
    fn solution(&self) -> Option<PyExpression> {
        self.0.solution.clone().map(PyExpression)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        value_objects::attributes_repr(slf, &FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_attributes(slf, &FIELDS)
    }
}

/// Return `n` different puzzles, drawn evenly from all that qualify.
///
/// >>> [puzzle.cards for puzzle in generate(2, seed=1)]
/// [(5, 6, 9, 11), (2, 5, 6, 9)]
///
/// Each has `size` cards of `low`..`high`. `target` is a number or a range. `solvable=False` gives
/// only puzzles with no solution, and None gives both kinds. `difficulty` is "easy", "medium" or
/// "hard", for the usual game. If too few puzzles qualify it raises ValueError and says how many do.
/// Without `difficulty`, a seed gives the same cards and targets in every release.
#[pyfunction]
#[pyo3(
    signature = (n, *, size = Given::NOT, low = Given::NOT, high = Given::NOT, target = Given::NOT, rules = Given::NOT, solvable = Given::NOT, difficulty = None, seed = None),
    text_signature = "(n, *, size=4, low=1, high=13, target=24, rules='standard', solvable=True, difficulty=None, seed=None)"
)]
#[expect(clippy::too_many_arguments, reason = "one for each keyword")]
pub fn generate<'py>(
    n: &Bound<'py, PyAny>,
    size: Given,
    low: Given,
    high: Given,
    target: Given,
    rules: Given,
    solvable: Given,
    difficulty: Option<&Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let order = Order {
        size: size.whole_or(4, "size", 1..=MOST_CARDS)?,
        low: low.whole_or(1, "low", 0..=LIMIT)?,
        high: high.whole_or(13, "high", 0..=LIMIT)?,
        targets: read_targets(&target)?,
        rules: read_rules(&rules)?,
        solvable: if solvable.0.as_ref().is_some_and(|given| given.is_none()) {
            None
        } else {
            Some(solvable.flag_or(true, "solvable")?)
        },
        difficulty: difficulty.map(|band| options::word(band, "difficulty", &Band::NAMED)).transpose()?,
    };
    let (py, count, seed) = (n.py(), options::whole(n, "n", 0..=usize::MAX)?, options::seed(seed)?);
    let list = PyList::empty(py);
    for (index, puzzle) in
        with_stop_check(py, true, |stop| game24::generate(count, &order, seed, stop))?.into_iter().enumerate()
    {
        check_signals_sometimes(py, index)?;
        list.append(value_objects::untracked(py, PyPuzzle(puzzle))?)?;
    }
    Ok(list)
}

fn read_targets(target: &Given) -> PyResult<Targets> {
    let Some(range) = target.0.as_ref().filter(|target| target.is_instance_of::<PyRange>()) else {
        return target_or_24(target).map(Targets::One);
    };
    let part = |name, limit: i64| {
        options::whole(&range.getattr(name)?, &format!("the {name} of target"), -limit..=limit)
    };
    let (start, _, step) = (part("start", LIMIT)?, part("stop", LIMIT + 1)?, part("step", LIMIT)?);
    Ok(Targets::Range { start, step, count: range.len()? as u64 })
}

/// Return how hard people find four cards of 1..13, from 0 to 1, or None if they cannot make 24.
///
/// >>> difficulty([1, 1, 4, 6]) < 0.1 < 0.9 < difficulty([3, 3, 8, 8])
/// True
///
/// It estimates the share of solvable hands that people solve faster, from the hand's solutions.
#[pyfunction]
pub fn difficulty(cards: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
    Ok(game24::difficulty(&read_hand(cards, Faces::ElevenToThirteen, Limit::SOLVE)?)?)
}

/// The names of the features, and their values for each solution: what the model is fitted on.
#[pyfunction]
pub fn _difficulty_features(cards: &Bound<'_, PyAny>) -> PyResult<([&'static str; 16], Vec<[f64; 16]>)> {
    Ok((
        game24::FEATURE_NAMES,
        game24::solution_features(&read_hand(cards, Faces::ElevenToThirteen, Limit::SOLVE)?)?,
    ))
}
