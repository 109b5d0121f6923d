//! The judge behind `Attempt` and the 24 game's board.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::expression::{PyExpression, PyStep};
use super::game::{ask, read_game};
use super::numbers::{to_number, to_tuple};
use super::rules::PyRules;
use super::verdict::PyVerdict;
use crate::common::error::{Result, invalid};
use crate::common::parallel::StopCheck;
use crate::game24::{self, Attempt, Click, Hint, Limit, Operation, Reply};
use crate::python::convert::options::Given;
use crate::python::signals::with_stop_check;

/// The moves on one puzzle. It never changes: a move returns the next `_Work`.
#[pyclass(name = "_Work", module = "cardtable._core.game24", frozen)]
pub struct PyAttempt(Attempt);

/// The next state, the kind of reply, its verdict if it has one, and the steps that were made.
type Moved = (PyAttempt, &'static str, Option<PyVerdict>, Vec<PyStep>);

impl PyAttempt {
    fn after<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Attempt, &StopCheck) -> Result<T> + Send,
    ) -> PyResult<(Self, T)> {
        let mut attempt = self.0.clone();
        let outcome = with_stop_check(py, true, |stop| change(&mut attempt, stop))?;
        Ok((Self(attempt), outcome))
    }
}

fn moved(py: Python<'_>, (next, reply): (PyAttempt, Reply)) -> Moved {
    match reply {
        Reply::Right(verdict, text) => (
            next,
            "right",
            Some(PyVerdict { verdict, answer: Some(PyString::new(py, &text).unbind()) }),
            vec![],
        ),
        Reply::Wrong(verdict) => (next, "wrong", Some(PyVerdict { verdict, answer: None }), vec![]),
        Reply::Stepped(steps) => (next, "stepped", None, steps.into_iter().map(PyStep).collect()),
        Reply::NoStep => (next, "no step", None, vec![]),
        Reply::Chat => (next, "chat", None, vec![]),
        Reply::OutOfOrder => (next, "out of order", None, vec![]),
        Reply::NoDigits => (next, "no digits", None, vec![]),
    }
}

#[pymethods]
impl PyAttempt {
    #[new]
    #[pyo3(signature = (cards, target = Given::OMITTED, *, rules = Given::OMITTED))]
    fn new(cards: &Bound<'_, PyAny>, target: Given, rules: Given) -> PyResult<Self> {
        let (cards, target, rules) = read_game((cards, target, rules), Limit::CHECK)?;
        Ok(Self(Attempt::new(cards.into_vec(), target, rules)))
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.0.cards)
    }

    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_number(py, &self.0.target)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules)
    }

    #[getter]
    fn working(&self) -> &[String] {
        self.0.working()
    }

    #[getter]
    fn remaining<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.0.remaining())
    }

    /// For each tile: its place, its value as text, and how it was made unless it is a card.
    #[getter]
    fn tiles(&self) -> Vec<(usize, String, Option<PyExpression>)> {
        let fields = |tile: game24::Tile| {
            (tile.place, tile.value.to_string(), (!tile.is_card()).then_some(PyExpression(tile.formula)))
        };
        self.0.tiles().into_iter().map(fields).collect()
    }

    #[getter]
    fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    fn undo(&self) -> Self {
        let mut attempt = self.0.clone();
        attempt.undo();
        Self(attempt)
    }

    fn judge(&self, text: &Bound<'_, PyString>) -> PyResult<Moved> {
        let (py, text) = (text.py(), text.to_string_lossy());
        Ok(moved(py, self.after(py, |attempt, stop| attempt.judge(&text, stop))?))
    }

    /// `sign` is that of a `Step`, or "&" to join digits.
    fn click(&self, py: Python<'_>, first: usize, sign: char, second: Option<usize>) -> PyResult<Moved> {
        let operation = Operation::from_symbol(sign);
        if operation.is_none() && sign != '&' {
            return Err(invalid!("{sign:?} is no operation").into());
        }
        Ok(moved(
            py,
            self.after(py, |attempt, stop| attempt.click(Click { first, operation, second }, stop))?,
        ))
    }

    /// Adds a step that was judged before it was stored.
    fn with_step(&self, wording: &Bound<'_, PyString>) -> PyResult<Self> {
        let text = wording.to_string_lossy();
        Ok(self.after(wording.py(), |attempt, stop| attempt.add_step(&text, stop))?.0)
    }

    /// The kind of hint, and the way to the target if there is one.
    fn hint(&self, py: Python<'_>) -> PyResult<(&'static str, Option<PyExpression>)> {
        Ok(match with_stop_check(py, true, |stop| self.0.hint(stop))? {
            Hint::Way(way) => ("hint", Some(PyExpression(way))),
            Hint::DeadEnd => ("dead end", None),
            Hint::MaybeNone => ("maybe none", None),
            Hint::TooLarge => ("no hint", None),
        })
    }
}

/// The solution to show a pupil, if it can be had quickly with + - * / alone.
#[pyfunction]
pub fn _simplest(cards: &Bound<'_, PyAny>, rules: Given) -> PyResult<Option<PyExpression>> {
    Ok(ask((cards, Given::OMITTED, rules), Limit::CHECK, game24::simplest)?.map(PyExpression))
}
