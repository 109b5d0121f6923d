//! Reads the items of Python collections, endless ones included.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyIterator, PyList, PyMemoryView, PyString, PyTuple,
};
use smallvec::SmallVec;

use super::errors::{show, worded, wrong_type};
use super::expected::{Discard, as_utf8, class_name, extracted, if_fit, length};
use crate::common::error::invalid;
use crate::python::imports::numpy_classes;

pub type Items<'py> = SmallVec<[Bound<'py, PyAny>; 8]>;

/// An iterator over `collection`, or a `TypeError` that says what is `wanted`.
pub fn iterate<'py>(collection: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Bound<'py, PyIterator>> {
    // Bytes iterate as character codes, which would pass for cards.
    if collection.is_instance_of::<PyBytes>()
        || collection.is_instance_of::<PyByteArray>()
        || collection.is_instance_of::<PyMemoryView>()
    {
        return Err(wrong_type(wanted, collection));
    }
    // A DataFrame iterates as the names of its columns, which would also pass for cards.
    if collection.hasattr(intern!(collection.py(), "columns"))? {
        return Err(wrong_type(wanted, collection));
    }
    collection.try_iter().map_err(|error| {
        if error.is_instance_of::<PyTypeError>(collection.py()) {
            wrong_type(wanted, collection)
        } else {
            error
        }
    })
}

/// The items of `collection`. Reads up to `most + 1`, so that the caller can tell if there are too many.
#[inline]
pub fn up_to<'py>(most: usize, collection: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Items<'py>> {
    let mut items = Items::new();
    if let Ok(list) = collection.cast_exact::<PyList>() {
        for index in 0..list.len().min(most + 1) {
            items.push(list.get_item(index)?);
        }
    } else if let Ok(tuple) = collection.cast_exact::<PyTuple>() {
        items.extend(tuple.iter().take(most + 1));
    } else {
        for item in iterate(collection, wanted)?.take(most + 1) {
            items.push(item?);
        }
    }
    Ok(items)
}

/// Applies `read` to each item of `collection`. Refuses a string, and a collection of more than `most` items.
///
/// Extracting a `Vec` instead would trust `len()`, and abort the process on `range(10**12)`.
pub fn each<'py, T>(
    most: usize,
    collection: &Bound<'py, PyAny>,
    wanted: &str,
    read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    if collection.is_instance_of::<PyString>() {
        return Err(wrong_type(wanted, collection));
    }
    let items = up_to(most, collection, wanted)?;
    if items.len() > most {
        return Err(wrong_count(wanted, collection, items.len(), most));
    }
    items.iter().map(read).collect()
}

/// Applies `read` to each item of `collection`, which must have exactly `N`.
#[inline(always)]
pub fn exactly<'py, const N: usize, T: Default>(
    collection: &Bound<'py, PyAny>,
    wanted: &str,
    read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<[T; N]> {
    let mut values = std::array::from_fn(|_| T::default());
    // Read lists and tuples in place: collecting their items first would more than double the time of a
    // scorer.
    if let Some(list) = collection.cast_exact::<PyList>().or_none().filter(|list| list.len() == N) {
        for (index, value) in values.iter_mut().enumerate() {
            *value = read(&list.get_item(index)?)?;
        }
        return Ok(values);
    }
    if let Some(tuple) = collection.cast_exact::<PyTuple>().or_none().filter(|tuple| tuple.len() == N) {
        for (index, value) in values.iter_mut().enumerate() {
            *value = read(&*tuple.get_borrowed_item(index)?)?;
        }
        return Ok(values);
    }
    let items = up_to(N, collection, wanted)?;
    if items.len() != N {
        return Err(wrong_count(wanted, collection, items.len(), N));
    }
    for (value, item) in values.iter_mut().zip(&items) {
        *value = read(item)?;
    }
    Ok(values)
}

/// The error for a collection of the wrong length. `found` is how many items [`up_to`] read with the limit
/// `most`.
#[cold]
pub fn wrong_count(wanted: &str, collection: &Bound<'_, PyAny>, found: usize, most: usize) -> PyErr {
    worded(|| {
        let known = if found <= most { Some(found) } else { length(collection)? };
        let count = known.map_or_else(|| format!("more than {most}"), |count| count.to_string());
        Ok(invalid!("{wanted}, but {} holds {count}" | "{} 有 {count} 项，个数不对", show(collection)?))
    })
}

/// The fast path for nearly every item: the value of an exact `int` that fits 64 bits.
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "reading an exact int runs no Python code")]
pub fn small_int(item: &Bound<'_, PyAny>) -> Option<i64> {
    if item.is_exact_instance_of::<PyInt>() { item.extract().ok() } else { None }
}

/// The fast path for text: an exact `str`, which is cheaper to recognise than a subclass.
#[inline(always)]
pub fn plain_text<'a>(item: &'a Bound<'_, PyAny>) -> Option<&'a str> {
    as_utf8(item.cast_exact::<PyString>().or_none()?)
}

/// Whether this is `True` or `False`, Python's or NumPy's. Either would pass for the number 1 or 0.
pub fn is_bool(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = item.py();
    if item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>() || is_numpy_int(item)? {
        return Ok(item.is_instance_of::<PyBool>());
    }
    let Some(dtype) = if_fit(py, item.getattr_opt(intern!(py, "dtype")))?.flatten() else { return Ok(false) };
    dtype.getattr_opt(intern!(py, "kind"))?.map_or(Ok(false), |kind| kind.eq("b"))
}

pub fn is_numpy_int(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = item.py();
    numpy_classes(py)?.map_or(Ok(false), |[_, integer]| item.get_type().is_subclass(integer.bind(py)))
}

/// Whether this is what a table holds in an empty cell: `None`, NaN, or pandas's `NA` or `NaT`.
pub fn is_missing(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(item.is_none()
        || item.hasattr("is_integer")? && extracted(item)?.is_some_and(f64::is_nan)
        || matches!(&*class_name(item)?, "NAType" | "NaTType"))
}
