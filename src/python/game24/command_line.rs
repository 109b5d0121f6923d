//! What the command line needs beside the public functions.

use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use itertools::Itertools;
use pyo3::exceptions::{PyBaseException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::game::read_game;
use super::numbers::{count_cards, read_hand, read_target, to_number, to_tuple};
use super::rules::read_rules;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::game24::{self, Expression, Limit};
use crate::python::convert::options::Given;
use crate::python::signals::with_workers;

/// The cards and the target as the solver reads them, for the command line to print.
#[pyfunction]
pub fn _read_game<'py>(
    cards: &Bound<'py, PyAny>,
    target: Given,
    rules: Given,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyAny>)> {
    let py = cards.py();
    let (cards, target, _) = read_game((cards, target, rules), Limit::CHECK)?;
    Ok((to_tuple(py, &cards)?, to_number(py, &target)?))
}

/// How many cards a cell of a table holds, and 0 if it holds anything else.
#[pyfunction]
pub fn _count_cards(cell: &Bound<'_, PyAny>) -> PyResult<usize> {
    count_cards(cell)
}

/// The web's name for the encoding that these bytes are most likely in.
#[pyfunction]
pub fn _guess_encoding(sample: &[u8]) -> &'static str {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    // Singapore's domain favours simplified Chinese, and still allows Big5 and Western text.
    detector.guess(Some(b"sg"), Utf8Detection::Allow).name()
}

/// The options of `cardtable solve`.
#[derive(FromPyObject)]
pub struct SolveOptions {
    /// The words for a hand that has none, in the user's language.
    no_solution: String,
    all: bool,
    steps: bool,
    json: bool,
    csv: bool,
}

/// What is printed for one game.
#[derive(IntoPyObject, Clone)]
pub enum Output {
    Lines(String),
    Cells(Vec<Vec<String>>),
}

/// What to print for each row, the errors by row, and whether every row has a solution.
type Solved = (Vec<Option<Output>>, BTreeMap<usize, Py<PyBaseException>>, bool);

/// A hand may be a `ValueError` already.
#[pyfunction]
pub fn _solve_rows<'py>(
    hands: &Bound<'py, PyList>,
    targets: &Bound<'py, PyList>,
    rules: Given,
    options: SolveOptions,
    names_cards: bool,
) -> PyResult<Solved> {
    let (py, rules) = (hands.py(), read_rules(&rules)?);
    let limit = if options.all { Limit::SOLUTIONS } else { Limit::SOLVE.under(rules) };
    let (mut games, mut errors) = (Vec::with_capacity(hands.len()), BTreeMap::new());
    for (row, (hand, target)) in hands.iter().zip(targets).enumerate() {
        let read =
            || Ok(Game { cards: read_hand(&hand, rules.faces, limit)?, target: read_target(&target)? });
        let game: PyResult<_> =
            if hand.is_instance_of::<PyValueError>() { Err(PyErr::from_value(hand)) } else { read() };
        games.push(match game {
            Err(error)
                if error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py) =>
            {
                errors.insert(row, error.into_value(py));
                None
            }
            game => Some(game?),
        });
    }
    let mut results = vec![(None, false); games.len()];
    with_workers(py, None, None, |workers| {
        workers.fill(&mut results, 0, |row, stop| {
            let Some(game @ Game { cards, target }) = &games[row] else { return Ok((None, false)) };
            let (one, all);
            let ways = if options.all {
                all = game24::solutions(cards, target, rules, stop)?;
                &all
            } else {
                one = game24::solve(cards, target, rules, stop)?;
                one.as_slice()
            };
            let output = match options {
                SolveOptions { csv: true, .. } => Output::Cells(game.cells(ways, &options)),
                SolveOptions { json: true, .. } => Output::Lines(game.json(ways, &options)),
                _ => Output::Lines(game.text(ways, &options, names_cards)),
            };
            Ok((Some(output), !ways.is_empty()))
        })
    })?;
    let are_solved = results.iter().all(|(_, is_solved)| *is_solved);
    Ok((results.into_iter().map(|(output, _)| output).collect(), errors, are_solved))
}

struct Game {
    cards: NumberList,
    target: Number,
}

impl Game {
    fn text(&self, ways: &[Expression], options: &SolveOptions, names_cards: bool) -> String {
        use std::fmt::Write;

        let mut text = String::with_capacity(48);
        for way in ways.iter().map(Some).pad_using(1, |_| None) {
            if names_cards {
                _ = write!(text, "{}: ", self.cards.iter().format(" "));
            }
            _ = match way {
                Some(way) => writeln!(text, "{way} = {}", self.target),
                None => writeln!(text, "{}", options.no_solution),
            };
            for step in way.filter(|_| options.steps).map(Expression::steps).unwrap_or_default() {
                _ = writeln!(text, "  {step}");
            }
        }
        text
    }

    /// Formulas and steps hold nothing that JSON would escape.
    fn json(&self, ways: &[Expression], options: &SolveOptions) -> String {
        let number =
            |number: &Number| if number.is_whole() { number.to_string() } else { format!("\"{number}\"") };
        let field = |each: fn(&Expression) -> String| match ways.first() {
            _ if options.all => format!("[{}]", ways.iter().map(each).format(", ")),
            first => first.map_or("null".into(), each),
        };
        let (cards, target) = (self.cards.iter().map(number).format(", "), number(&self.target));
        let (name, formulas) =
            (if options.all { "solutions" } else { "solution" }, field(|way| format!("\"{way}\"")));
        let mut line = format!(r#"{{"cards": [{cards}], "target": {target}, "{name}": {formulas}"#);
        if options.steps {
            line += r#", "steps": "#;
            line += &field(|way| {
                format!("[{}]", way.steps().iter().map(|step| format!("\"{step}\"")).format(", "))
            });
        }
        line + "}\n"
    }

    fn cells(&self, ways: &[Expression], options: &SolveOptions) -> Vec<Vec<String>> {
        let row = |way: Option<&Expression>| {
            let mut cells = vec![self.cards.iter().join(" "), self.target.to_string()];
            cells.push(way.map_or_else(|| options.no_solution.clone(), Expression::to_string));
            cells.extend(way.filter(|_| options.steps).map(|way| way.steps().iter().join("; ")));
            cells
        };
        ways.iter().map(Some).pad_using(1, |_| None).map(row).collect()
    }
}
