//! `Card`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::reading::read_card;
use crate::python::package::cards_svg;
use crate::python::records::Reduced;
use crate::zhajinhua::{Card, settle_jokers};

/// A playing card, from text such as "♥10", "Th" or "红桃10", or from its int.
///
/// >>> card = Card("Th")
/// >>> card, int(card), card.rank, card.suit
/// (Card('♥10'), 34, 10, 2)
///
/// The int is 4 * (rank - 2) + suit. The jokers 小王 and 大王 are 52 and 53.
// No `__index__`: the 24 game would then take a card for its int.
#[pyclass(name = "Card", module = "cardtable.zhajinhua", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyCard(pub Card);

#[pymethods]
impl PyCard {
    #[new]
    fn new(text_or_int: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut card = [read_card(text_or_int)?];
        settle_jokers(&mut card);
        Ok(Self(card[0]))
    }

    /// 2..14, with the ace as 14; None for a joker.
    #[getter]
    fn rank(&self) -> Option<u8> {
        self.0.face().map(|(rank, _)| rank)
    }

    /// 0..3 for ♣ ♦ ♥ ♠; None for a joker.
    #[getter]
    fn suit(&self) -> Option<u8> {
        self.0.face().map(|(_, suit)| suit as u8)
    }

    fn __int__(&self) -> u8 {
        self.0.int()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        cards_svg(PyTuple::new(slf.py(), [slf])?)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        Ok((slf.get_type().into_any(), PyTuple::new(slf.py(), [slf.get().0.int()])?))
    }
}
