//! Answers the commonest calls before pyo3 sees them.
//!
//! The script's scorers do so little that pyo3's parsing of the arguments costs more than their
//! work. So a function may get a shortcut for plain positional arguments. Every other call,
//! and so every error, goes on to the full function.

use crate::python::convert::expected::{Discard, str_of};
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::{PyCFunction, PyInt, PyList, PyTuple};

pub trait Shortcut<const ARGUMENTS: usize> {
    /// Where the full function is kept.
    fn full() -> &'static OnceLock<ffi::PyCFunctionFastWithKeywords>;

    /// What the full function would return, or `None` to leave the call to it.
    fn answer<'py>(arguments: [&Bound<'py, PyAny>; ARGUMENTS]) -> Option<Bound<'py, PyAny>>;
}

/// Declares a [`Shortcut`] from a closure over its arguments.
macro_rules! shortcut {
    ($name:ident, $count:literal, |$($argument:ident),+| $answer:expr) => {
        pub struct $name;

        impl $crate::python::classic::shortcut::Shortcut<$count> for $name {
            fn full() -> &'static std::sync::OnceLock<pyo3::ffi::PyCFunctionFastWithKeywords> {
                static FULL: std::sync::OnceLock<pyo3::ffi::PyCFunctionFastWithKeywords> = std::sync::OnceLock::new();
                &FULL
            }

            #[inline(always)]
            fn answer<'py>([$($argument),+]: [&Bound<'py, PyAny>; $count]) -> Option<Bound<'py, PyAny>> {
                $answer
            }
        }
    };
}
pub(super) use shortcut;

/// Replaces the module's function `name` by one that tries `S` first, and looks the same. The full
/// function goes into the module's dict `_without_shortcut`, for the tests to compare with.
pub fn install<const N: usize, S: Shortcut<N>>(
    module: &Bound<'_, PyModule>,
    name: &str,
    _: S,
) -> PyResult<()> {
    const FLAGS: i32 = ffi::METH_FASTCALL | ffi::METH_KEYWORDS;
    let full = module.getattr(name)?.cast_into::<PyCFunction>()?;
    let text = |attribute| str_of(&full.getattr(attribute)?);
    let doc = format!("{name}{}\n--\n\n{}", text("__text_signature__")?, text("__doc__")?);
    // CPython points to the definition for as long as the function lives.
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: CString::new(name)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: call::<N, S> },
        ml_flags: FLAGS,
        ml_doc: CString::new(doc)?.into_raw(),
    }));
    // SAFETY: `full` is a live C function, and its flags say which type its pointer really has.
    let function = unsafe {
        let pointer = ffi::PyCFunction_GetFunction(full.as_ptr());
        let pointer = pointer
            .filter(|_| ffi::PyCFunction_GetFlags(full.as_ptr()) & !ffi::METH_STATIC == FLAGS)
            .ok_or_else(|| {
                PyImportError::new_err(format!("pyo3 no longer calls {name} as its shortcut expects"))
            })?;
        S::full().get_or_init(|| {
            std::mem::transmute::<ffi::PyCFunction, ffi::PyCFunctionFastWithKeywords>(pointer)
        });
        Bound::from_owned_ptr_or_err(module.py(), ffi::PyCFunction_New(definition, module.as_ptr()))?
    };
    module.getattr("_without_shortcut")?.set_item(name, full)?;
    module.setattr(name, function)
}

unsafe extern "C" fn call<const N: usize, S: Shortcut<N>>(
    module: *mut ffi::PyObject,
    arguments: *const *mut ffi::PyObject,
    count: ffi::Py_ssize_t,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: CPython calls this on an attached thread, with `count` live arguments. `install` stored
    // the full function before it made this one.
    unsafe {
        if keywords.is_null() && count as usize == N {
            let py = Python::assume_attached();
            let given: [_; N] = std::array::from_fn(|at| Borrowed::from_ptr(py, *arguments.add(at)));
            // A panic must not unwind into CPython. The full function runs next, and pyo3 makes its panic an exception.
            let answer = AssertUnwindSafe(|| S::answer(given.each_ref().map(|argument| &**argument)));
            if let Ok(Some(answer)) = catch_unwind(answer) {
                return answer.into_ptr();
            }
        }
        S::full().get().unwrap_unchecked()(module, arguments, count, keywords)
    }
}

/// The items of a plain list or tuple of `N` plain ints, read without touching their reference counts.
#[inline(always)]
pub fn plain_ints<const N: usize>(collection: &Bound<'_, PyAny>) -> Option<[i64; N]> {
    let read = |item: &Bound<'_, PyAny>| {
        let mut overflow = 0;
        // SAFETY: the item is a live int, for which the call runs no Python code and raises nothing.
        let value = || unsafe { ffi::PyLong_AsLongLongAndOverflow(item.as_ptr(), &mut overflow) };
        item.is_exact_instance_of::<PyInt>().then(value).filter(|_| overflow == 0)
    };
    let mut ints = [0; N];
    let Ok(list) = collection.cast_exact::<PyList>() else {
        let tuple = collection.cast_exact::<PyTuple>().or_none().filter(|tuple| tuple.len() == N)?;
        for (item, int) in tuple.iter_borrowed().zip(&mut ints) {
            *int = read(&item)?;
        }
        return Some(ints);
    };
    with_critical_section(list, || {
        (list.len() == N).then_some(())?;
        for (index, int) in ints.iter_mut().enumerate() {
            // SAFETY: the index is in range, and nothing can change the list and free its item meanwhile.
            let item =
                unsafe { Borrowed::from_ptr(list.py(), ffi::PyList_GetItem(list.as_ptr(), index as isize)) };
            *int = read(&item)?;
        }
        Some(ints)
    })
}
