//! Reads and makes NumPy arrays.

use super::expected::Discard;
use std::ops::Range;

use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};

use crate::common::error::Error;
use crate::python::imports::{numpy, numpy_classes};

/// An array of integers, of any dtype, byte order and layout.
pub struct IntArray<'py>(Bound<'py, PyUntypedArray>);

impl<'py> IntArray<'py> {
    /// Wraps `object` if it is an integer array, or a pandas object that holds an integer array.
    ///
    /// On `None` the caller reads `object` item by item, which can name each bad item. A masked array gives
    /// `None` too, because its raw data does not show which items are missing.
    pub fn of(object: &Bound<'py, PyAny>) -> PyResult<Option<Self>> {
        let numpy = numpy(object.py())?;
        let array =
            if object.hasattr("to_numpy")? { object.call_method0("to_numpy")? } else { object.clone() };
        let Ok(array) = array.cast_into::<PyUntypedArray>() else { return Ok(None) };
        if array.hasattr("mask")? || !b"iu".contains(&array.dtype().kind()) {
            return Ok(None);
        }
        Ok(Some(Self(numpy.call_method1("asarray", (array,))?.cast_into()?)))
    }

    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }

    /// Whether every possible item fits an `i64`.
    pub fn fits_i64(&self) -> bool {
        self.0.dtype().kind() == b'i' || self.0.dtype().itemsize() < 8
    }

    /// Whether this is `T` in the machine's byte order and C order, so that it can be read in place.
    pub fn is_plain<T: Element>(&self) -> bool {
        self.0.is_c_contiguous()
            && self.0.is_aligned()
            && self.0.dtype().is_equiv_to(&T::get_dtype(self.0.py()))
    }

    /// Some rows along the first axis, as `T` in C order. They are copied only if their dtype or layout
    /// differs.
    ///
    /// `as_slice` alone would also accept Fortran order, and give the items in the wrong sequence.
    pub fn rows<T: Element>(&self, rows: Range<usize>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
        let py = self.0.py();
        let part = self.0.get_item(PySlice::new(py, rows.start as isize, rows.end as isize, 1))?;
        Ok(numpy(py)?
            .call_method1("require", (part, T::get_dtype(py), ["C", "A"]))?
            .cast_into::<PyArrayDyn<T>>()?
            .try_readonly()?)
    }

    pub fn is_bytes(&self) -> bool {
        self.0.dtype().kind() == b'u' && self.0.dtype().itemsize() == 1
    }
}

/// A new array of zeros. The operating system commits its memory only as it is written.
pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let numpy = numpy(py)?;
    let bytes = shape.iter().try_fold(size_of::<T>(), |bytes, &length| bytes.checked_mul(length.max(1)));
    if bytes.is_none_or(|bytes| isize::try_from(bytes).or_none().is_none()) {
        return Err(Error::OutOfMemory(format!("an array of shape {shape:?}")).into());
    }
    Ok(numpy.call_method1("zeros", (PyTuple::new(py, shape)?, T::get_dtype(py)))?.cast_into()?)
}

/// Converts a one-dimensional `ndarray` of `length` integers to a list, whose items are far quicker to read
/// than NumPy's scalars. `None` for any other object.
pub fn int_row<'py>(object: &Bound<'py, PyAny>, length: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = object.py();
    if !numpy_classes(py)?.is_some_and(|[ndarray, _]| object.is_exact_instance(ndarray.bind(py))) {
        return Ok(None);
    }
    let array = object.cast::<PyUntypedArray>()?;
    let is_row = array.shape() == [length] && b"iu".contains(&array.dtype().kind());
    is_row.then(|| array.call_method0(pyo3::intern!(py, "tolist"))).transpose()
}
