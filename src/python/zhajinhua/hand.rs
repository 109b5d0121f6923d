//! `Hand`.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyIterator, PyTuple};

use super::cards::PyCard;
use super::reading::read_one_hand;
use super::rules::PyRules;
use super::rules_in_play::RulesInPlay;
use crate::python::package::cards_svg;
use crate::python::records::{self, Reduced};
use crate::zhajinhua::{Card, Category, Rules, Score, Special235};

/// Three cards under some rules, from one string or three cards in any notation.
///
/// >>> hand = Hand("Th Jh Qh")
/// >>> hand, hand.category.chinese
/// (Hand('♥10 ♥J ♥Q'), '顺金')
///
/// Hands are equal when they have the same cards, in any order, and the same rules. `<` and `>`
/// compare their scores.
#[pyclass(name = "Hand", module = "cardtable.zhajinhua", frozen)]
pub struct PyHand {
    pub cards: [Card; 3],
    /// The rules that the hand is scored under.
    #[pyo3(get)]
    pub rules: Py<PyRules>,
    /// Higher wins, and hands of equal strength score the same. It leaves out the 2-3-5 rule.
    #[pyo3(get)]
    score: Score,
}

impl PyHand {
    pub fn under(cards: [Card; 3], rules: &Bound<'_, PyRules>) -> PyResult<Self> {
        Ok(Self { cards, score: rules.get().ranking().score(cards)?, rules: rules.clone().unbind() })
    }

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

    /// The three `Card`s, in the order given.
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
        let mut rules = RulesInPlay::new(py, None)?;
        rules.meet(&self.rules).and_then(|()| rules.meet(&other.rules))?;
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
        let rules = match Rules::PRESETS.iter().position(|(_, preset)| *preset == self.rules.get().rules) {
            Some(0) => String::new(),
            Some(preset) => format!(", rules='{}'", Rules::PRESETS[preset].0),
            None => format!(", rules={}", self.rules.bind(py).repr()?),
        };
        Ok(format!("Hand('{}'{rules})", self.__str__()))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        cards_svg(self.cards(py)?)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (py, hand) = (slf.py(), slf.get());
        let cards = PyTuple::new(py, hand.cards.map(Card::int))?;
        records::reduce_with_options(
            slf,
            PyTuple::new(py, [cards])?,
            [("rules", &hand.rules)].into_py_dict(py)?,
        )
    }
}
