//! `twentyfour`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};

use crate::classic::{self, Card};
use crate::python::errors::{show, wrong_type};
use crate::python::items::exactly;
use crate::python::options::Given;

/// Return the first way to make 24 from four cards, as the original script words it.
///
/// >>> twentyfour([2, 4, 8, 4])
/// '24点结果 = (2+4)*(8-4)'
/// >>> twentyfour("1111")
/// 'Not fond'
///
/// The cards are four ints up to ±10**9, floats or numeric strings in any iterable, or one string
/// such as "10 10 4 4" or "JQKA". Where rounding made the script miss a solution for four ints
/// (3 3 8 8) or give a false one, the answer is exact instead; `bug_compatible=True` repeats the
/// script there too.
#[pyfunction]
#[pyo3(signature = (cards, *, bug_compatible = Given::NOT), text_signature = "(cards, *, bug_compatible=False)")]
pub fn twentyfour<'py>(cards: &Bound<'py, PyAny>, bug_compatible: Given) -> PyResult<Bound<'py, PyString>> {
    let py = cards.py();
    let cards = match cards.cast::<PyString>() {
        Ok(text) => classic::read_hand(&text.to_string_lossy())?,
        Err(_) => exactly(cards, "four cards are needed", read_card)?,
    };
    Ok(match classic::twentyfour(&cards, bug_compatible.flag_or(false, "bug_compatible")?) {
        Some(answer) => PyString::new(py, &answer),
        None => intern!(py, classic::NOT_FOUND).clone(),
    })
}

#[inline]
fn read_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    if card.is_exact_instance_of::<PyInt>() {
        return Ok(Card::int(card.extract().map_err(|_| classic::past_limit(&show(card)))?)?);
    }
    if let Ok(text) = card.cast::<PyString>() {
        return Ok(Card::read(&text.to_string_lossy())?);
    }
    if card.is_instance_of::<PyBool>() || !card.hasattr(intern!(card.py(), "__float__"))? {
        return Err(wrong_type("a card must be a number or text", card));
    }
    // The script works on a card's text, so that is what a float or a NumPy number stands for.
    Ok(Card::read(card.call_method1(intern!(card.py(), "__format__"), ("",))?.extract()?)?)
}
