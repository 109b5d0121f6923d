//! The only ways to discard an error. Any call into Python may raise KeyboardInterrupt, which must get through.
//!
//! `clippy.toml` bars the methods of `Result` that discard, and `test_interrupts.py` bars the patterns.
//! One gap is pyo3's own: it can lose an interrupt while it words the TypeError for an unknown keyword.
#![expect(clippy::disallowed_methods, reason = "these wrap them")]

use std::array::TryFromSliceError;
use std::convert::Infallible;
use std::num::TryFromIntError;
use std::sync::PoisonError;

use pyo3::exceptions::{
    PyArithmeticError, PyAttributeError, PyLookupError, PyNotImplementedError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{CastError, CastIntoError};

use crate::common::error::Error;
use crate::python::imports;

/// An error that holds no Python exception.
pub trait Harmless {}
impl Harmless for CastError<'_, '_> {}
impl Harmless for CastIntoError<'_> {}
impl Harmless for Error {}
impl Harmless for Infallible {}
impl Harmless for TryFromIntError {}
impl Harmless for TryFromSliceError {}

pub trait Discard<T> {
    /// `Result::ok`, for an error that cannot be an interrupt.
    fn or_none(self) -> Option<T>;
}

impl<T, E: Harmless> Discard<T> for Result<T, E> {
    #[inline(always)]
    fn or_none(self) -> Option<T> {
        self.ok()
    }
}

/// `None` if Python said that the object is of the wrong type or value. Other exceptions pass.
#[inline]
pub fn if_fit<T>(py: Python<'_>, result: PyResult<T>) -> PyResult<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if means_unfit(py, &error) => Ok(None),
        Err(error) => Err(error),
    }
}

#[cold]
fn means_unfit(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyLookupError>(py)
        || error.is_instance_of::<PyNotImplementedError>(py)
        || error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyArithmeticError>(py)
        || error.is_instance_of::<PyAttributeError>(py)
}

/// The object as a Rust value, if it is one.
#[inline]
pub fn extracted<'py, T: FromPyObjectOwned<'py>>(object: &Bound<'py, PyAny>) -> PyResult<Option<T>> {
    if_fit(object.py(), object.extract::<T>().map_err(Into::into))
}

pub fn is_iterable(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(if_fit(object.py(), object.try_iter())?.is_some())
}

pub fn length(object: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
    if_fit(object.py(), object.len())
}

/// pyo3's cast to a mapping runs Python code, and discards what that raises.
pub fn is_mapping(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    if object.is_instance_of::<PyDict>() || object.is_exact_instance_of::<PyList>() {
        return Ok(object.is_instance_of::<PyDict>());
    }
    object.is_instance(imports::mapping_class(object.py())?)
}

/// Formatting a Python object with `{}` looks for signals, and discards what they raise.
pub fn str_of(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.str()?.to_string_lossy().into())
}

pub fn repr_of(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.repr()?.to_string_lossy().into())
}

pub fn class_name(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.get_type().name()?.to_string_lossy().into())
}

/// `None` if it holds half of a surrogate pair. This runs no Python code.
#[inline(always)]
pub fn as_utf8<'a>(text: &'a Bound<'_, PyString>) -> Option<&'a str> {
    text.to_str().ok()
}

/// What a lock guards, even after a panic.
pub fn unpoisoned<T>(locked: Result<T, PoisonError<T>>) -> T {
    locked.unwrap_or_else(PoisonError::into_inner)
}
