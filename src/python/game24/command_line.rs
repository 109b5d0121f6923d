//! What the command line needs beside the public functions.

use itertools::Itertools;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::numbers::{read_hand, read_target, target_or_24, to_number, to_tuple};
use super::rules::read_rules;
use crate::game24::{self, Limit};
use crate::python::convert::options::Given;
use crate::python::signals::with_workers;

/// The cards and the target as the solver reads them, for the command line to print.
#[pyfunction]
pub fn _read_game<'py>(
    cards: &Bound<'py, PyAny>,
    target: Given,
    rules: Given,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyAny>)> {
    let (py, cards) = (cards.py(), read_hand(cards, read_rules(&rules)?.faces, Limit::CHECK)?);
    Ok((to_tuple(py, &cards)?, to_number(py, &target_or_24(&target)?)?))
}

/// For each row, its cards, its target and any solution as text; or else why it cannot be read.
/// A hand may be a `ValueError` already.
#[pyfunction]
pub fn _solve_rows<'py>(
    hands: &Bound<'py, PyList>,
    targets: &Bound<'py, PyList>,
    rules: Given,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, rules) = (hands.py(), read_rules(&rules)?);
    let mut games = Vec::with_capacity(hands.len());
    for (hand, target) in hands.iter().zip(targets) {
        let read = || Ok((read_hand(&hand, rules.faces, Limit::SOLVE)?, read_target(&target)?));
        let game: PyResult<_> =
            if hand.is_instance_of::<PyValueError>() { Err(PyErr::from_value(hand)) } else { read() };
        games.push(match game {
            Err(error)
                if !error.is_instance_of::<PyValueError>(py) && !error.is_instance_of::<PyTypeError>(py) =>
            {
                return Err(error);
            }
            game => game.map_err(|error| error.value(py).to_string()),
        });
    }
    let mut texts = vec![Default::default(); games.len()];
    with_workers(py, None, None, |workers| {
        workers.fill(&mut texts, 0, |row, stop| {
            let Ok((cards, target)) = &games[row] else { return Ok(Default::default()) };
            let way = game24::solve(cards, target, rules, stop)?;
            Ok((cards.iter().join(" "), target.to_string(), way.map(|way| way.print(game24::Style::Ascii))))
        })
    })?;
    let result = |(game, texts): (Result<_, String>, (String, String, Option<String>))| match game {
        Ok(_) => texts.into_bound_py_any(py),
        Err(error) => error.into_bound_py_any(py),
    };
    games.into_iter().zip(texts).map(result).collect()
}
