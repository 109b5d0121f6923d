//! The deck that `list_colour` and `list_num` describe.

use std::sync::Mutex;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::lookup::{self, Dealer};
use crate::common::notation::rank_name;
use crate::python::convert::expected::Discard;
use crate::python::convert::items::{Items, small_int, up_to, wrong_count};

const COLOURS: [&str; 4] = ["♥", "♣", "♠", "♦"];
const MOST_MARKS: usize = 1000;

/// The deck of the usual lists. Making its 52 strings would take longer than the shuffle.
static USUAL_DECK: PyOnceLock<Py<PyTuple>> = PyOnceLock::new();

/// Every colour with every number, as the lists stand now.
pub fn fresh_deck<'py>(dealer: &Bound<'py, Dealer>) -> PyResult<Bound<'py, PyTuple>> {
    /// The colours and numbers that were last seen, and their deck.
    static LAST: Mutex<Option<[Py<PyTuple>; 3]>> = Mutex::new(None);
    let py = dealer.py();
    let (colours, numbers) =
        (lookup::list(dealer, intern!(py, "list_colour"))?, lookup::list(dealer, intern!(py, "list_num"))?);
    // `try_lock`, because after a fork the thread that holds the lock may not exist.
    if let Ok(Some([last_colours, last_numbers, deck])) = LAST.try_lock().as_deref()
        && holds_the_same_objects(&colours, last_colours.bind(py))
        && holds_the_same_objects(&numbers, last_numbers.bind(py))
    {
        return Ok(deck.bind(py).clone());
    }
    let (colours, numbers) = (marks(&colours)?, marks(&numbers)?);
    let deck = if prints_as(&colours, COLOURS.into_iter()) && prints_as(&numbers, (2..15).map(rank_name)) {
        USUAL_DECK.get_or_try_init(py, || label(py, &colours, &numbers).map(Bound::unbind))?.bind(py).clone()
    } else {
        label(py, &colours, &numbers)?
    };
    let is_immutable = |mark: &Bound<'_, PyAny>| {
        mark.is_exact_instance_of::<PyString>() || mark.is_exact_instance_of::<PyInt>()
    };
    if colours.iter().chain(&numbers).all(is_immutable) {
        let seen = [PyTuple::new(py, colours)?, PyTuple::new(py, numbers)?, deck.clone()].map(Bound::unbind);
        _ = LAST.try_lock().map(|mut last| *last = Some(seen));
    }
    Ok(deck)
}

fn holds_the_same_objects(list: &Bound<'_, PyAny>, seen: &Bound<'_, PyTuple>) -> bool {
    let Ok(list) = list.cast_exact::<PyList>() else { return false };
    list.len() == seen.len() && list.iter().zip(seen.iter_borrowed()).all(|(item, mark)| item.is(mark))
}

fn marks<'py>(list: &Bound<'py, PyAny>) -> PyResult<Items<'py>> {
    const WANTED: &str = "list_colour and list_num must be short lists";
    let marks = up_to(MOST_MARKS, list, WANTED)?;
    if marks.len() > MOST_MARKS { Err(wrong_count(WANTED, list, marks.len(), MOST_MARKS)) } else { Ok(marks) }
}

fn prints_as<'a>(marks: &Items, usual: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let prints_as = |(mark, usual): (&Bound<'_, PyAny>, &str)| match mark.cast_exact::<PyString>().or_none() {
        Some(text) => text == usual,
        None => small_int(mark).is_some_and(|number| usual.parse() == Ok(number)),
    };
    marks.len() == usual.len() && marks.iter().zip(usual).all(prints_as)
}

fn label<'py>(py: Python<'py>, colours: &Items<'py>, numbers: &Items<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let cards = itertools::iproduct!(colours, numbers)
        .map(|marks| intern!(py, "{}{}").call_method1(intern!(py, "format"), marks));
    PyTuple::new(py, cards.collect::<PyResult<Vec<_>>>()?)
}
