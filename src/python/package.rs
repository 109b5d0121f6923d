//! All that the bindings fetch from Python modules, each on first use.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyModule, PyString};

fn imported<'a, 'py>(
    cell: &'a PyOnceLock<Py<PyModule>>,
    py: Python<'py>,
    name: &str,
) -> PyResult<&'a Bound<'py, PyModule>> {
    if let Some(module) = cell.get(py) {
        return Ok(module.bind(py));
    }
    // Imported outside the cell's lock, which would otherwise wait on Python's import lock.
    let module = py.import(name)?.unbind();
    Ok(cell.get_or_init(py, || module).bind(py))
}

/// One of the script's lists, as `cardtable` holds it now.
pub fn script_list<'py>(name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    static CARDTABLE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&CARDTABLE, name.py(), "cardtable")?.getattr(name)
}

pub fn getrandbits(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static RANDOM: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&RANDOM, py, "random")?.getattr(pyo3::intern!(py, "getrandbits"))
}

/// `fractions.Fraction`.
pub fn fraction_class(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static FRACTIONS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&FRACTIONS, py, "fractions")?.getattr(pyo3::intern!(py, "Fraction"))
}

/// NumPy. Call this before the `numpy` crate, which panics if it cannot import NumPy itself.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&NUMPY, py, "numpy")
}

/// The members of `Category`, by value.
pub fn categories(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static CATEGORY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    imported(&CATEGORY, py, "cardtable._category")?.getattr(pyo3::intern!(py, "BY_VALUE"))
}

/// A picture of a tuple of `Card`s.
pub fn cards_svg<'py>(cards: Bound<'py, pyo3::types::PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    cards.py().import("cardtable._drawing")?.call_method1("cards_svg", (cards,))
}
