//! What the immutable classes share: copies with changes, `repr` and pickles.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{PyClass, ffi};

use super::imports;
use crate::common::error::invalid;
use crate::python::convert::expected::{class_name, repr_of, str_of};

/// What `__reduce__` returns: a callable and its arguments.
pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyTuple>);

/// Defines the `#[pymethods]` of a class of keyword options, such as `Rules`. It adds `replace`, `repr` and
/// pickling to the given methods, which must include `to_dict`.
macro_rules! options_methods {
    ($class:ident, $($methods:tt)*) => {
        #[pymethods]
        impl $class {
            $($methods)*

            /// Return a copy with some options changed.
            #[pyo3(signature = (**changes))]
            fn replace<'py>(slf: &Bound<'py, Self>, changes: Option<&Bound<'py, PyDict>>) -> PyResult<Bound<'py, PyAny>> {
                let options = Self::to_dict(slf)?;
                changes.map_or(Ok(()), |changes| options.update(changes.as_mapping()))?;
                slf.get_type().call((), Some(&options))
            }

            fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
                value_objects::options_repr(slf)
            }

            fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<value_objects::Reduced<'py>> {
                value_objects::reduce_with_options(slf, pyo3::types::PyTuple::empty(slf.py()), Self::to_dict(slf)?)
            }
        }
    };
}
pub(super) use options_methods;

/// The constructor call for `object`, with the options that are not the default.
pub fn options_repr(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let (defaults, mut changed) = (object.get_type().call0()?.call_method0("to_dict")?, Vec::new());
    for (name, value) in object.call_method0("to_dict")?.cast_into::<PyDict>()? {
        if value.ne(defaults.get_item(&name)?)? {
            changed.push(format!("{}={}", str_of(&name)?, repr_of(&value)?));
        }
    }
    Ok(format!("{}({})", class_name(object)?, changed.join(", ")))
}

/// Pickles `object` as a call of its public constructor, under every pickle protocol.
pub fn reduce_with_options<'py>(
    object: &Bound<'py, PyAny>,
    arguments: Bound<'py, PyTuple>,
    options: Bound<'py, PyDict>,
) -> PyResult<Reduced<'py>> {
    let py = object.py();
    Ok((imports::call_with_keywords(py)?, (object.get_type(), arguments, options).into_pyobject(py)?))
}

/// Pickles `object` as `type(object)._restore(format, state)`. `format` is the class's own version number,
/// from 1.
pub fn reduce_with_state<'py>(
    object: &Bound<'py, PyAny>,
    format: u32,
    state: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().getattr("_restore")?, (format, state).into_pyobject(object.py())?))
}

/// Extracts the state that [`reduce_with_state`] stored. Fails unless `format` equals `known`.
pub fn stored_state<'a, 'py, T: FromPyObject<'a, 'py>>(
    format: u32,
    known: u32,
    state: &'a Bound<'py, PyAny>,
) -> PyResult<T> {
    if format != known {
        return Err(invalid!("this pickle has format {format}, which needs a newer cardtable").into());
    }
    state.extract().map_err(Into::into)
}

/// The named attributes of `object`, as a dict.
pub fn attributes<'py>(object: &Bound<'py, PyAny>, names: &[&str]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(object.py());
    for name in names {
        dict.set_item(name, object.getattr(name)?)?;
    }
    Ok(dict)
}

/// Pickles `object` as a call of its class with the named attributes.
pub fn reduce_with_attributes<'py>(object: &Bound<'py, PyAny>, names: &[&str]) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().into_any(), attributes(object, names)?.values().to_tuple()))
}

/// `Class(name=value, ...)` for the named attributes.
pub fn attributes_repr(object: &Bound<'_, PyAny>, names: &[&str]) -> PyResult<String> {
    let fields: PyResult<Vec<_>> =
        names.iter().map(|name| Ok(format!("{name}={}", repr_of(&object.getattr(name)?)?))).collect();
    Ok(format!("{}({})", class_name(object)?, fields?.join(", ")))
}

/// Makes a Python object of `result`, and hides it from the cycle collector. `result` must hold no Python
/// object. The collector would otherwise scan a batch's results again and again, which takes longer than
/// making them.
pub fn untracked<T: PyClass + Into<PyClassInitializer<T>>>(
    py: Python<'_>,
    result: T,
) -> PyResult<Bound<'_, T>> {
    let object = Bound::new(py, result)?;
    // SAFETY: the object is alive, and is untracked only if it is tracked. CPython allows untracking at any
    // time, and freeing an untracked object.
    unsafe {
        if ffi::PyObject_GC_IsTracked(object.as_ptr()) == 1 {
            ffi::PyObject_GC_UnTrack(object.as_ptr().cast());
        }
    }
    Ok(object)
}
