//! `describe_many`.

use std::fmt::Write;

use foldhash::HashMap;
use itertools::Itertools;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use super::batches::{Batch, Chunk};
use super::numbers::to_number;
use crate::common::number::Number;
use crate::game24::{self, Description, Limit, Rules};
use crate::python::convert::expected::str_of;
use crate::python::convert::options::Given;
use crate::python::signals::with_workers;

const NAMES: [&str; 6] = ["cards", "target", "solvable", "solutions", "simplest", "difficulty"];

type Game<'a> = (&'a [Number], &'a Number, Rules);
type Cells<'py> = [Bound<'py, PyAny>; 4];

/// Return a dict of columns with a row for each hand, which pandas, polars and Arrow take as it is.
///
/// >>> table = describe_many(["3388", "1111"])
/// >>> table["cards"], table["solutions"], table["simplest"]
/// (['3 3 8 8', '1 1 1 1'], [1, 0], ['8/(3-8/3)', None])
///
/// The columns are "cards", "target", "solvable", "solutions" (how many), "simplest" (the first of them) and
/// "difficulty". The last three are None where `solutions` or `difficulty` has no answer, as under the wider
/// rules. If any target is a fraction, all are text. The arguments are those of `solve_many`.
#[pyfunction]
#[pyo3(signature = (hands, target = Given::OMITTED, *, rules = Given::OMITTED), text_signature = "(hands, target=24, *, rules='standard')")]
pub fn describe_many<'py>(
    hands: &Bound<'py, PyAny>,
    target: Given<'py>,
    rules: Given,
) -> PyResult<Bound<'py, PyDict>> {
    let py = hands.py();
    let mut batch = Batch::new(hands, &target, &rules, Limit::SOLVE)?;
    batch.room_for_objects()?;
    let mut columns = NAMES.map(|_| Vec::with_capacity(batch.rows));
    let mut are_targets_whole = true;
    while let Some(chunk) = batch.next_chunk()? {
        let (places, described) = describe_chunk(py, chunk)?;
        let mut cards = String::new();
        for (row, place) in places.into_iter().enumerate() {
            cards.clear();
            write!(cards, "{}", chunk.hand(row).iter().format(" ")).expect("a String takes any text");
            are_targets_whole &= chunk.target(row).is_whole();
            columns[0].push(cards.as_str().into_bound_py_any(py)?);
            columns[1].push(to_number(py, chunk.target(row))?);
            for (column, cell) in columns[2..].iter_mut().zip(&described[place]) {
                column.push(cell.clone());
            }
        }
    }
    // Arrow takes no Fraction, and one type in a column.
    for target in columns[1].iter_mut().filter(|_| !are_targets_whole) {
        *target = str_of(target)?.into_bound_py_any(py)?;
    }
    let lists: Vec<_> = columns.into_iter().map(|column| PyList::new(py, column)).try_collect()?;
    NAMES.into_iter().zip(lists).into_py_dict(py)
}

/// Describes each different game once, as dealt hands repeat often: four cards of 1..13 make only 1,820.
/// Returns each row's place among those games, and their last four cells.
fn describe_chunk<'py>(py: Python<'py>, chunk: &Chunk) -> PyResult<(Vec<usize>, Vec<Cells<'py>>)> {
    let (places, descriptions) = with_workers(py, None, None, |workers| {
        let mut sorted = chunk.clone();
        sorted.sort_hands();
        let (mut games, mut known) = (Vec::new(), HashMap::default());
        let place_of = |row| {
            let game: Game = (sorted.hand(row), sorted.target(row), sorted.rules(row));
            *known.entry(game).or_insert_with(|| {
                games.push(game);
                games.len() - 1
            })
        };
        let places = (0..chunk.len()).map(place_of).collect_vec();
        let mut descriptions = vec![Description::default(); games.len()];
        workers.fill(&mut descriptions, 0, |place, stop| {
            let (cards, target, rules) = games[place];
            game24::describe(cards, target, rules, stop)
        })?;
        Ok((places, descriptions))
    })?;
    let cells = |Description { solvable, solutions, simplest, difficulty }| -> PyResult<_> {
        Ok([
            solvable.into_bound_py_any(py)?,
            solutions.into_bound_py_any(py)?,
            simplest.into_bound_py_any(py)?,
            difficulty.into_bound_py_any(py)?,
        ])
    };
    Ok((places, descriptions.into_iter().map(cells).try_collect()?))
}
