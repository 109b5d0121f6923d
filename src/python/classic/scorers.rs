//! `change` and the five scorers.

use std::convert::Infallible;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString};

use super::shortcut::{plain_ints, shortcut};
use crate::classic::weights;
use crate::classic::{self, Scalar};
use crate::common::error::invalid;
use crate::python::convert::errors::{show, wrong_type};
use crate::python::convert::expected::{Discard, as_utf8, extracted, if_fit};
use crate::python::convert::items::{exactly, is_bool, plain_text};

impl<'py> IntoPyObject<'py> for Scalar {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(match self {
            // The stable ABI has no direct way to an int from 128 bits.
            Self::Int(int) => i64::try_from(int)
                .or_none()
                .map_or_else(|| int.into_pyobject(py), |int| int.into_pyobject(py))?
                .into_any(),
            Self::Float(float) => PyFloat::new(py, float).into_any(),
        })
    }
}

shortcut!(Danzi, 1, |list| to_python(list, weights::high_card(plain_ranks(list)?)));
shortcut!(Duizi, 1, |list| to_python(list, weights::pair(plain_ranks(list)?)));
shortcut!(Shunzi, 1, |list| to_python(list, weights::straight(plain_ranks(list)?)));
shortcut!(Baozi, 1, |list| to_python(list, weights::trips(plain_ranks(list)?)));
// Few hands are a run, and the others' suits need only be counted.
shortcut!(SimlarColourShunzi, 2, |ranks, suits| {
    let is_no_run =
        !weights::is_run(plain_ranks(ranks)?) && suits.cast_exact::<PyList>().or_none()?.len() == 3;
    if is_no_run { to_python(ranks, 0) } else { None }
});

#[inline(always)]
fn to_python<'py>(beside: &Bound<'py, PyAny>, weight: impl Into<Scalar>) -> Option<Bound<'py, PyAny>> {
    weight.into().into_pyobject(beside.py()).or_none()
}

/// Return 11, 12, 13 or 14 for "J", "Q", "K" or "A", and anything else unchanged.
#[pyfunction]
pub fn change(a: Bound<'_, PyAny>) -> Bound<'_, PyAny> {
    let letter = plain_text(&a).or_else(|| as_utf8(a.cast::<PyString>().or_none()?));
    letter.and_then(weights::face_value).map(|rank| PyInt::new(a.py(), rank).into_any()).unwrap_or(a)
}

/// Return the weight of three ranks, lowest first, as single cards (单子): 0.1*a + b + 10*c.
#[pyfunction]
pub fn danzi(list: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    read_ranks(list).map(weights::high_card)
}

/// Return the weight of three ranks as a pair (对子): 100*pair + odd card, or 0 if they are none.
#[pyfunction]
pub fn duizi(list: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    read_ranks(list).map(weights::pair)
}

/// Return the weight of three ranks, lowest first, as a straight (顺子), or 0 if they are none.
#[pyfunction]
pub fn shunzi(list: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    read_ranks(list).map(weights::straight)
}

/// Return the weight of a straight flush (同花顺), or 0 if the cards are none.
///
/// `list1` holds three ranks, lowest first, and `list2` their suits.
#[pyfunction]
pub fn simlar_colour_shunzi(list1: &Bound<'_, PyAny>, list2: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    let ranks = read_ranks(list1)?;
    let [a, b, c] = exactly(list2, "three suits are needed", |suit| Ok(Some(suit.clone())))?;
    let is_same = |suit: Option<Bound<'_, PyAny>>| suit.map_or(Ok(false), |suit| suit.eq(&b));
    Ok(weights::straight_flush(ranks, is_same(a)? && is_same(c)?))
}

/// Return the weight of three ranks as three of a kind (豹子): 15000*rank, or 0 if they differ.
#[pyfunction]
pub fn baozi(list: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    read_ranks(list).map(weights::trips)
}

#[inline(always)]
fn plain_ranks(list: &Bound<'_, PyAny>) -> Option<[i64; 3]> {
    plain_ints(list).filter(|ranks| ranks.iter().all(|rank| rank.unsigned_abs() <= classic::LIMIT as u64))
}

fn read_ranks(list: &Bound<'_, PyAny>) -> PyResult<[Scalar; 3]> {
    match plain_ranks(list) {
        Some(ranks) => Ok(ranks.map(Scalar::from)),
        None => exactly(list, "three ranks are needed", read_rank),
    }
}

fn read_rank(rank: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    let no_number = || wrong_type("a rank must be a number, such as int(change('K'))", rank);
    if is_bool(rank)? {
        return Err(no_number());
    }
    if let Some(float) = rank.cast::<PyFloat>().or_none().filter(|float| float.value().is_finite()) {
        return Ok(Scalar::Float(float.value()));
    }
    match rank.extract::<i64>() {
        Ok(int) if (-classic::LIMIT..=classic::LIMIT).contains(&int) => Ok(Scalar::Int(int.into())),
        Err(error) if !error.is_instance_of::<PyOverflowError>(rank.py()) => {
            if_fit::<()>(rank.py(), Err(error))?;
            match extracted::<f64>(rank)?.ok_or_else(no_number)? {
                float if float.is_finite() => Ok(Scalar::Float(float)),
                _ => Err(invalid!("{} is no rank: give a number, such as 2..14", show(rank)?).into()),
            }
        }
        _ => Err(classic::past_limit(&show(rank)?).into()),
    }
}
