//! The methods of `Card`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::card_classes::PyCard;
use super::reading::read_card;
use crate::python::imports::{cards_svg, display};
use crate::python::value_objects::Reduced;
use crate::zhajinhua::settle_jokers;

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

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        display(slf.py(), "drawings", "cards_html")?.call1(([slf],))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        Ok((slf.get_type().into_any(), PyTuple::new(slf.py(), [slf.get().0.int()])?))
    }
}
