//! The deck that `list_colour` and `list_num` describe.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::script::Script;
use crate::common::notation::rank_name;
use crate::python::convert::errors::wrong_type;
use crate::python::convert::items::{Items, up_to, wrong_count};

const COLOURS: [&str; 4] = ["♥", "♣", "♠", "♦"];
const MOST_MARKS: usize = 1000;

/// Fill `list_card` with one deck, in the script's order, and return that same list.
///
/// The list is emptied first, so running a notebook cell twice never doubles the deck. A script that
/// has imported this function may have its own `list_card`, `list_colour` and `list_num`.
#[pyfunction]
pub fn create_card(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
    let script = Script::of_caller(py)?;
    let list = list_card(&script)?;
    list.set_slice(0, list.len(), fresh_deck(&script)?.as_any())?;
    Ok(list)
}

pub fn list_card<'py>(script: &Script<'py>) -> PyResult<Bound<'py, PyList>> {
    script
        .list(intern!(script.py, "list_card"))?
        .cast_into()
        .map_err(|error| wrong_type("list_card must be a list", &error.into_inner()))
}

/// Every colour with every number, as the lists stand now.
pub fn fresh_deck<'py>(script: &Script<'py>) -> PyResult<Bound<'py, PyTuple>> {
    // Making 52 strings would take longer than the shuffle.
    static USUAL: PyOnceLock<Py<PyTuple>> = PyOnceLock::new();
    let py = script.py;
    let colours = marks(&script.list(intern!(py, "list_colour"))?)?;
    let numbers = marks(&script.list(intern!(py, "list_num"))?)?;
    if !prints_as(&colours, COLOURS.into_iter()) || !prints_as(&numbers, (2..15).map(rank_name)) {
        return label(py, &colours, &numbers);
    }
    Ok(USUAL.get_or_try_init(py, || label(py, &colours, &numbers).map(Bound::unbind))?.bind(py).clone())
}

fn marks<'py>(list: &Bound<'py, PyAny>) -> PyResult<Items<'py>> {
    const WANTED: &str = "list_colour and list_num must be short lists";
    let marks = up_to(MOST_MARKS, list, WANTED)?;
    if marks.len() > MOST_MARKS { Err(wrong_count(WANTED, list, marks.len(), MOST_MARKS)) } else { Ok(marks) }
}

fn prints_as<'a>(marks: &Items, usual: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let prints_as = |(mark, usual): (&Bound<'_, PyAny>, &str)| match mark.cast_exact::<PyString>() {
        Ok(text) => text == usual,
        Err(_) => {
            mark.is_exact_instance_of::<PyInt>()
                && mark.extract::<u8>().is_ok_and(|number| usual.parse() == Ok(number))
        }
    };
    marks.len() == usual.len() && marks.iter().zip(usual).all(prints_as)
}

fn label<'py>(py: Python<'py>, colours: &Items<'py>, numbers: &Items<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let cards = itertools::iproduct!(colours, numbers)
        .map(|marks| intern!(py, "{}{}").call_method1(intern!(py, "format"), marks));
    PyTuple::new(py, cards.collect::<PyResult<Vec<_>>>()?)
}
