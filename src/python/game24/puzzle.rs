//! `Puzzle`.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::expression::PyExpression;
use super::numbers::{Exact, to_json, to_number};
use super::rules::{PyRules, given_rules};
use crate::common::error::{Result, invalid};
use crate::common::number::LIMIT;
use crate::game24::{MOST_CARDS, Puzzle, Rules};
use crate::python::convert::expected::repr_of;
use crate::python::convert::items::each;
use crate::python::convert::options::{self, Given};
use crate::python::imports;
use crate::python::value_objects::{self, Reduced};

/// Cards, a target and rules, as `generate` makes them. The cards are sorted, unless their order counts.
///
/// >>> puzzle = Puzzle((2, 3, 4), 9, rules=Rules(operators="+-"))
/// >>> check("2+3+4", puzzle).reason
/// 'ok'
///
/// It stands wherever cards do, and brings its target and rules unless the call gives its own.
#[pyclass(name = "Puzzle", module = "cardtable.game24", frozen, eq, hash)]
pub struct PyPuzzle {
    pub puzzle: Puzzle,
    rules: Option<Rules>,
    /// Whether the constructor changed the order of the cards.
    was_sorted: bool,
}

impl PyPuzzle {
    pub fn made_under(puzzle: Puzzle, rules: Rules) -> Self {
        Self { puzzle, rules: Some(rules), was_sorted: false }
    }

    /// The rules of a call that takes this puzzle for its cards.
    pub fn rules_unless(&self, given: Option<Rules>) -> Result<Rules> {
        let rules = given.or(self.rules).ok_or_else(|| {
            invalid!("this Puzzle has no rules: pass rules= here, such as rules='standard', or to Puzzle()")
        })?;
        if rules.wider.ordered && self.was_sorted {
            return Err(invalid!("this Puzzle has lost the order of its cards: make it with ordered=True"));
        }
        Ok(rules)
    }

    /// A puzzle that was stored without rules still equals the one that its seed gives now.
    fn identity(&self) -> (&Puzzle, Rules) {
        (&self.puzzle, self.rules.unwrap_or(Rules::STANDARD))
    }
}

impl PartialEq for PyPuzzle {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for PyPuzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

const FIELDS: [&str; 3] = ["cards", "target", "solution"];

#[pymethods]
impl PyPuzzle {
    #[new]
    #[pyo3(signature = (cards, target, solution = None, *, ordered = Given::OMITTED, rules = Given::OMITTED), text_signature = "(cards, target, solution=None, *, ordered=False, rules=None)")]
    fn new(
        cards: &Bound<'_, PyAny>,
        target: Exact,
        solution: Option<Py<PyExpression>>,
        ordered: Given,
        rules: Given,
    ) -> PyResult<Self> {
        let cards = each(MOST_CARDS, cards, "cards must be up to 8 ints", |card| {
            options::whole(card, "a card", 0..=LIMIT)
        })?;
        let solution = solution.map(|solution| solution.get().0.clone());
        let rules = given_rules(&rules)?;
        let keeps_order =
            ordered.flag_or(false, "ordered")? || rules.is_some_and(|rules| rules.wider.ordered);
        let puzzle = Puzzle::new(cards.clone(), target.0, solution, keeps_order)?;
        Ok(Self { was_sorted: puzzle.cards() != cards, puzzle, rules })
    }

    /// The cards, as a tuple of ints.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.puzzle.cards())
    }

    /// The number to make.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_number(py, &self.puzzle.target)
    }

    /// An `Expression` that solves it, or None if none does.
    #[getter]
    fn solution(&self) -> Option<PyExpression> {
        self.puzzle.solution.clone().map(PyExpression)
    }

    /// The `Rules` that it was made under. None if it was made without any, or stored before 0.4.
    #[getter]
    fn rules(&self) -> Option<PyRules> {
        self.rules.map(PyRules)
    }

    /// Return "cards", "target" and "solution" as a dict that JSON can hold.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("cards", PyList::new(py, self.puzzle.cards())?)?;
        dict.set_item("target", to_json(py, &self.puzzle.target)?)?;
        dict.set_item("solution", self.puzzle.solution.as_ref().map(ToString::to_string))?;
        Ok(dict)
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        imports::display(slf.py(), "puzzles", "puzzle_html")?.call1((slf,))
    }

    /// IPython shows this in place of `repr`, which would give the answer away.
    fn _repr_pretty_(&self, printer: &Bound<'_, PyAny>, _is_cycle: bool) -> PyResult<()> {
        printer.call_method1("text", (format!("<Puzzle: {}>", self.__str__()),)).map(drop)
    }

    fn __str__(&self) -> String {
        format!("make {} from {}", self.puzzle.target, self.puzzle.cards().iter().join(" "))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let mut text = value_objects::attributes_repr(slf, &FIELDS)?;
        if !slf.get().puzzle.cards().is_sorted() {
            text.insert_str(text.len() - 1, ", ordered=True");
        }
        if slf.get().identity().1 != Rules::STANDARD {
            text.insert_str(text.len() - 1, &format!(", rules={}", repr_of(&slf.getattr("rules")?)?));
        }
        Ok(text)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (_, fields) = value_objects::reduce_with_attributes(slf, &FIELDS)?;
        let options = value_objects::attributes(slf, &["rules"])?;
        options.set_item("ordered", !slf.get().puzzle.cards().is_sorted())?;
        value_objects::reduce_with_options(slf, fields, options)
    }
}
