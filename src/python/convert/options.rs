//! Whole numbers given as options, with errors that name the option.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyString};

use super::errors::{show, worded, wrong_type};
use super::expected::{extracted, if_fit};
use super::items::is_bool;
use crate::common::error::invalid;
use crate::common::text::{choose, list_names};

/// An optional argument. Unlike pyo3's `Option`, this tells an explicit `None` from an omitted argument.
pub struct Given<'py>(pub Option<Bound<'py, PyAny>>);

impl<'py> Given<'py> {
    pub const OMITTED: Self = Self(None);

    #[inline]
    pub fn flag_or(&self, default: bool, name: &str) -> PyResult<bool> {
        self.0.as_ref().map_or(Ok(default), |given| flag(given, name))
    }

    pub fn whole_or<T>(&self, default: T, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        self.0.as_ref().map_or(Ok(default), |value| whole(value, name, range))
    }
}

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(object.to_owned())))
    }
}

/// A whole number in `range`. A whole float will do, as people write `1e6`.
pub fn whole<T>(value: &Bound<'_, PyAny>, name: &str, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let not_whole = || wrong_type(format_args!("{name} must be a whole number"), value);
    let number = if let Ok(float) = value.cast::<PyFloat>() {
        // Past 2^53 a float may not be the number that was typed.
        let float = float.value();
        Some((float.fract() == 0.0).then_some(float).ok_or_else(not_whole)?)
            .filter(|float| float.abs() <= 2_f64.powi(53))
            .map(|float| float as i128)
    } else if is_bool(value)? {
        return Err(not_whole());
    } else {
        match value.extract::<i64>() {
            Ok(int) => Some(int.into()),
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                extracted::<u64>(value)?.map(i128::from)
            }
            Err(error) => return Err(if_fit(value.py(), Err(error))?.unwrap_or_else(not_whole)),
        }
    };
    #[expect(clippy::disallowed_methods, reason = "a conversion of numbers runs no Python code")]
    let number = number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        worded(|| {
            Ok(invalid!(
                "{name} must be an int from {} to {}, not {}" | "{name} 必须是 {} 到 {} 的整数，不能是 {}",
                range.start(),
                range.end(),
                show(value)?
            ))
        })
    })
}

pub fn seed(seed: Option<&Bound<'_, PyAny>>) -> PyResult<Option<u64>> {
    let read = |seed: &Bound<'_, PyAny>| {
        if seed.is_instance_of::<PyFloat>() {
            return Err(wrong_type("seed must be an int or None", seed));
        }
        whole(seed, "seed", 0..=u64::MAX)
    };
    seed.map(read).transpose()
}

/// `None` means one thread per core.
pub fn threads(threads: Option<&Bound<'_, PyAny>>) -> PyResult<Option<usize>> {
    threads.map(|threads| whole(threads, "threads", 1..=u32::MAX as usize)).transpose()
}

/// The choice that a word stands for.
pub fn word<T: Clone>(given: &Bound<'_, PyAny>, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let refusal = |_| wrong_type(format_args!("{name} must be one of {}", list_names(choices)), given);
    Ok(choose(name, &given.cast::<PyString>().map_err(refusal)?.to_string_lossy(), choices)?)
}

/// Accepts only `True` or `False`, and not other truthy or falsy values such as 1.
pub fn flag(given: &Bound<'_, PyAny>, name: &str) -> PyResult<bool> {
    // An array of bools has their dtype too.
    if given.is_instance_of::<PyBool>() || is_bool(given)? && !given.hasattr("__len__")? {
        return given.is_truthy();
    }
    Err(wrong_type(format_args!("{name} must be True or False"), given))
}
