//! Turns errors into Python exceptions, and quotes Python objects in error messages.

use super::expected::{class_name, if_fit, str_of};
use std::fmt::Display;

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use crate::common::error::Error;
use crate::common::text::{quote, shorten};
use crate::python::imports;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Invalid(words) => with_chinese(PyValueError::new_err(message), words.chinese),
            Error::OutOfMemory(_) => PyMemoryError::new_err(message),
            Error::NoEntropy(_) => PyOSError::new_err(message),
            Error::Stopped => PyKeyboardInterrupt::new_err(message),
        }
    }
}

#[cold]
pub fn with_chinese(error: PyErr, chinese: Option<String>) -> PyErr {
    let Some(chinese) = chinese else { return error };
    Python::attach(|py| imports::add_chinese(error.value(py), &chinese)).err().unwrap_or(error)
}

/// A short `repr`, however large the object is.
#[cold]
pub fn show(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = object.py();
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(quote(&text.to_string_lossy()));
    }
    if object.is_instance_of::<PyInt>() {
        let bits: u64 = py.get_type::<PyInt>().call_method1("bit_length", (object,))?.extract()?;
        if bits > 200 {
            return Ok(format!("an int of about {} digits", (bits as f64 * 2_f64.log10()).ceil()));
        }
    }
    let printer = imports::short_printer(py)?;
    printer.setattr("maxother", 60)?;
    match if_fit(py, printer.call_method1("repr", (object,)))? {
        Some(text) => Ok(shorten(&str_of(&text)?)),
        None => Ok(format!("a {}", type_name(object)?)),
    }
}

pub fn type_name(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let name = class_name(object)?;
    // Both games have a class named Rules.
    if name == "Rules" {
        Ok(format!("{}.{name}", str_of(object.get_type().module()?.as_any())?))
    } else {
        Ok(name)
    }
}

/// The error that `word` makes; or what interrupted it.
#[cold]
pub fn worded<E: Into<PyErr>>(word: impl FnOnce() -> PyResult<E>) -> PyErr {
    word().map_or_else(|interrupt| interrupt, Into::into)
}

/// A `TypeError` that reads "`wanted`, not `object`".
#[cold]
pub fn wrong_type(wanted: impl Display, object: &Bound<'_, PyAny>) -> PyErr {
    worded(|| {
        let kind = if object.is_none() { String::new() } else { format!(" ({})", type_name(object)?) };
        let shown = show(object)?;
        Ok(with_chinese(
            PyTypeError::new_err(format!("{wanted}, not {shown}{kind}")),
            Some(format!("{shown}{kind} 的类型不对")),
        ))
    })
}

/// Prefixes a `ValueError` or `TypeError` with the location of the bad input, such as `row 7`. Other
/// exceptions pass unchanged.
#[cold]
pub fn at(py: Python<'_>, error: PyErr, place: impl Display) -> PyErr {
    let kind = error.get_type(py);
    if !(kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>())) {
        return error;
    }
    worded(|| {
        let placed = PyErr::from_type(kind, format!("{place}: {}", str_of(error.value(py))?));
        let chinese = error.value(py).getattr_opt("chinese")?.map(|text| str_of(&text)).transpose()?;
        Ok(with_chinese(placed, chinese.map(|text| format!("{place}：{text}"))))
    })
}

/// Like [`at`], for a place that is named by `key`.
#[cold]
pub fn at_key(error: PyErr, key: &Bound<'_, PyAny>, place: impl FnOnce(String) -> String) -> PyErr {
    worded(|| Ok(at(key.py(), error, place(show(key)?))))
}
