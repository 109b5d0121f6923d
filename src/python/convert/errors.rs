//! Turns errors into Python exceptions, and quotes Python objects in error messages.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTypeError, PyUserWarning, PyValueError,
};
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

/// Gives the exception the attribute `chinese`, which the command line prints under `--lang zh`.
#[cold]
fn with_chinese(error: PyErr, chinese: Option<String>) -> PyErr {
    let Some(chinese) = chinese else { return error };
    Python::attach(|py| error.value(py).setattr("chinese", chinese)).err().unwrap_or(error)
}

/// A short `repr`, however large the object is.
#[cold]
pub fn show(object: &Bound<'_, PyAny>) -> String {
    if let Ok(text) = object.cast::<PyString>() {
        return quote(&text.to_string_lossy());
    }
    let bits = || object.cast::<PyInt>().ok()?.call_method0("bit_length").ok()?.extract::<u64>().ok();
    if let Some(bits) = bits().filter(|&bits| bits > 200) {
        return format!("an int of about {} digits", (bits as f64 * 2_f64.log10()).ceil());
    }
    let brief = || -> PyResult<_> {
        let printer = imports::short_printer(object.py())?;
        printer.setattr("maxother", 60)?;
        printer.call_method1("repr", (object,))?.extract::<String>()
    };
    brief().map_or_else(|_| format!("a {}", type_name(object)), |text| shorten(&text))
}

pub fn type_name(object: &Bound<'_, PyAny>) -> String {
    // Both games have a class named Rules.
    let (class, is_rules) = (object.get_type(), object.get_type().name().is_ok_and(|name| name == "Rules"));
    (if is_rules { class.fully_qualified_name() } else { class.name() })
        .map_or_else(|_| "value".into(), |name| name.to_string())
}

/// A `TypeError` that reads "`wanted`, not `object`".
#[cold]
pub fn wrong_type(wanted: impl Display, object: &Bound<'_, PyAny>) -> PyErr {
    let kind = if object.is_none() { String::new() } else { format!(" ({})", type_name(object)) };
    let shown = show(object);
    with_chinese(
        PyTypeError::new_err(format!("{wanted}, not {shown}{kind}")),
        Some(format!("{shown}{kind} 的类型不对")),
    )
}

/// Prefixes a `ValueError` or `TypeError` with the location of the bad input, such as `row 7`. Other
/// exceptions pass unchanged.
#[cold]
pub fn at(py: Python<'_>, error: PyErr, place: impl Display) -> PyErr {
    let (kind, message) = (error.get_type(py), format!("{place}: {}", error.value(py)));
    let is_bad_input = kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>());
    if !is_bad_input {
        return error;
    }
    match error.value(py).getattr_opt("chinese") {
        Ok(chinese) => {
            with_chinese(PyErr::from_type(kind, message), chinese.map(|text| format!("{place}：{text}")))
        }
        Err(other) => other,
    }
}

/// A `UserWarning` that points to the caller's line.
#[cold]
pub fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}
