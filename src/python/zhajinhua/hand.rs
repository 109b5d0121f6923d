//! The methods of `Hand`.

use crate::python::convert::expected::repr_of;
use std::hash::{Hash, Hasher};

use itertools::Itertools;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyIterator, PyTuple};

use super::card_classes::{PyCard, PyHand};
use super::reading::read_one_hand;
use super::rules_argument::RulesArgument;
use crate::python::imports::{cards_svg, display};
use crate::python::value_objects::{self, Reduced};
use crate::zhajinhua::{Card, Category, Rules, Score, Special235};

impl PyHand {
    fn identity(&self) -> ([Card; 3], Rules) {
        let mut cards = self.cards;
        cards.sort_unstable();
        (cards, self.rules.get().rules)
    }
}

#[pymethods]
impl PyHand {
    #[new]
    #[pyo3(signature = (cards, *, rules = None))]
    fn new<'py>(cards: &Bound<'py, PyAny>, rules: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let (cards, rules) = read_one_hand(cards, rules)?;
        Self::under(cards, &rules)
    }

    /// The three `Card` objects, in the order given.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.cards.map(PyCard))
    }

    /// The best `Category` that the hand fits.
    #[getter]
    fn category(&self) -> Category {
        self.rules.get().ranking().category(self.score)
    }

    fn __len__(&self) -> usize {
        self.cards.len()
    }

    /// Higher wins, and hands of equal strength score the same. Under `special_235` it raises ValueError.
    #[getter]
    fn score(&self) -> PyResult<Score> {
        self.rules.get().rules.ensure_scores()?;
        Ok(self.score)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.cards(py)?.try_iter()
    }

    fn __richcmp__(&self, other: &Self, comparison: CompareOp, py: Python<'_>) -> PyResult<bool> {
        if matches!(comparison, CompareOp::Eq | CompareOp::Ne) {
            return Ok((self.identity() == other.identity()) == matches!(comparison, CompareOp::Eq));
        }
        if [self, other].iter().any(|hand| hand.rules.get().rules.special_235 != Special235::Off) {
            return Err(PyTypeError::new_err(
                "under special_235 hands have no order, as 2-3-5 beats trips and loses to the rest: use showdown()",
            ));
        }
        let mut rules = RulesArgument::new(py, None)?;
        rules.note_hand(&self.rules).and_then(|()| rules.note_hand(&other.rules))?;
        Ok(comparison.matches(self.score.cmp(&other.score)))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.cards.iter().join(" ")
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = match Rules::presets().iter().position(|(_, preset)| *preset == self.rules.get().rules) {
            Some(0) => String::new(),
            Some(preset) => format!(", rules='{}'", Rules::presets()[preset].0),
            None => format!(", rules={}", repr_of(self.rules.bind(py))?),
        };
        Ok(format!("Hand('{}'{rules})", self.__str__()))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        cards_svg(self.cards(py)?)
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        display(slf.py(), "tables", "hand_html")?.call1((slf,))
    }

    /// The category in English and in Chinese. It also says what wild cards stand for, or what a special
    /// 2-3-5 beats.
    fn _describe(&self) -> (String, String) {
        self.rules.get().ranking().describe(self.cards).into()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (py, hand) = (slf.py(), slf.get());
        let cards = PyTuple::new(py, hand.cards.map(Card::int))?;
        value_objects::reduce_with_options(
            slf,
            PyTuple::new(py, [cards])?,
            [("rules", &hand.rules)].into_py_dict(py)?,
        )
    }
}
