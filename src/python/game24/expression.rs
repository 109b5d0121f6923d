//! `Expression` and `Step`.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::numbers::{Exact, Exacts, to_fraction, to_tuple};
use crate::common::error::invalid;
use crate::game24::{Expression, Operation, Step, Style};
use crate::python::value_objects::{self, Reduced};

/// Arithmetic on cards. `str()` gives it as text, and two are equal if they are the same tree.
///
/// >>> way = solve([3, 3, 8, 8])
/// >>> str(way), way.pretty(), way.value
/// ('8/(3-8/3)', '8÷(3-8÷3)', Fraction(24, 1))
#[pyclass(name = "Expression", module = "cardtable.game24", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyExpression(pub Expression);

#[pymethods]
impl PyExpression {
    /// What it comes to, as a Fraction.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_fraction(py, &self.0.value())
    }

    /// The cards used, from left to right. Joined digits are listed singly.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, self.0.cards())
    }

    /// A `Step` for each operation, in the order in which they are worked out.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.steps().into_iter().map(PyStep))
    }

    /// Return the text with ×, ÷, √ and raised exponents.
    fn pretty(&self) -> String {
        self.0.print(Style::Pretty)
    }

    fn __str__(&self) -> String {
        self.0.print(Style::Ascii)
    }

    fn __repr__(&self) -> String {
        format!("<Expression {}>", self.0)
    }

    fn _repr_latex_(&self) -> String {
        format!(r"$\displaystyle {}$", self.0.print(Style::Latex))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_state(slf, 1, (slf.get().0.shape(), slf.get().cards(slf.py())?))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (shape, cards): (String, Exacts) = value_objects::stored_state(version, 1, state)?;
        Ok(Self(Expression::from_shape(&shape, cards.0)?))
    }
}

/// One operation of an `Expression`.
///
/// >>> step = solve([3, 3, 8, 8]).steps[0]
/// >>> str(step), step.remaining
/// ('8 / 3 = 8/3', (Fraction(8, 3), 3, 8))
#[pyclass(name = "Step", module = "cardtable.game24", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyStep(pub Step);

const STEP_FIELDS: [&str; 5] = ["left", "op", "right", "result", "remaining"];

#[pymethods]
impl PyStep {
    #[new]
    #[pyo3(signature = (left, op, right, result, remaining))]
    fn new(left: Exact, op: char, right: Option<Exact>, result: Exact, remaining: Exacts) -> PyResult<Self> {
        let op = Operation::from_symbol(op)
            .ok_or_else(|| invalid!("op must be one of + - * / ^ ! √, not {op:?}"))?;
        if op.takes_one_operand() != right.is_none() {
            return Err(
                invalid!("right must be None for ! and √, and a number for the other operations").into()
            );
        }
        let right = right.map(|right| right.0);
        Ok(Self(Step { left: left.0, op, right, result: result.0, remaining: remaining.0 }))
    }

    /// The first operand, as a Fraction.
    #[getter]
    fn left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_fraction(py, &self.0.left)
    }

    /// "+", "-", "*" or "/"; or under the wider rules "^", "!" or "√".
    #[getter]
    fn op(&self) -> char {
        self.0.op.symbol()
    }

    /// The second operand, as a Fraction; None for a factorial or a root.
    #[getter]
    fn right<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.right.as_ref().map(|right| to_fraction(py, right)).transpose()
    }

    /// What the step comes to, as a Fraction.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_fraction(py, &self.0.result)
    }

    /// The expression's numbers that are left after this step, its result included, lowest first.
    #[getter]
    fn remaining<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuple(py, &self.0.remaining)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Step {}>", self.0)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        value_objects::reduce_with_attributes(slf, &STEP_FIELDS)
    }
}
