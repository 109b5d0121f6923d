//! Exact numbers and hands of them, to and from Python.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::common::error::invalid;
use crate::common::notation::{self, Faces, NumberList};
use crate::common::number::{LIMIT, Number, past_limit};
use crate::game24::Limit;
use crate::python::convert::errors::{show, wrong_type};
use crate::python::convert::expected::{extracted, if_fit, length, str_of};
use crate::python::convert::items::{each, is_bool, small_int, up_to};
use crate::python::convert::options::Given;
use crate::python::imports::fraction_class;

/// Reads one hand, of a size that `limit` admits, and passes on each card.
#[inline(always)]
pub fn read_each_card(
    hand: &Bound<'_, PyAny>,
    faces: Faces,
    limit: Limit,
    mut take: impl FnMut(Number),
) -> PyResult<()> {
    if let Ok(list) = hand.cast_exact::<PyList>() {
        let count = list.len();
        limit.admit(count)?;
        for index in 0..count {
            take(read_card(&list.get_item(index)?, faces)?);
        }
    } else if let Ok(tuple) = hand.cast_exact::<PyTuple>() {
        let cards = tuple.iter_borrowed();
        limit.admit(cards.len())?;
        for card in cards {
            take(read_card(&card, faces)?);
        }
    } else {
        read_other_hand(hand, faces, limit)?.into_iter().for_each(take);
    }
    Ok(())
}

fn read_other_hand(hand: &Bound<'_, PyAny>, faces: Faces, limit: Limit) -> PyResult<NumberList> {
    const WANTED: &str = "cards must be a list of numbers or one string, such as '3 3 8 8'";
    let cards = if let Ok(text) = hand.cast::<PyString>() {
        notation::read_numbers(&text.to_string_lossy(), faces)?
    } else if hand.is_instance_of::<PyDict>() {
        return Err(wrong_type(WANTED, hand));
    } else {
        let items = up_to(limit.most(), hand, WANTED)?;
        if items.len() > limit.most() {
            return Err(limit
                .refusal(
                    length(hand)?
                        .map_or_else(|| format!("{} or more", items.len()), |count| count.to_string()),
                )
                .into());
        }
        items.iter().map(|card| read_card(card, faces)).collect::<PyResult<_>>()?
    };
    limit.admit(cards.len())?;
    Ok(cards)
}

#[inline(always)]
fn read_card(card: &Bound<'_, PyAny>, faces: Faces) -> PyResult<Number> {
    match small_int(card).filter(|int| int.unsigned_abs() <= LIMIT as u64) {
        Some(int) => Ok(Number::whole(int)),
        None => read_other(card, "a card", |text| notation::read_card_number(text, faces)),
    }
}

#[inline(always)]
pub fn read_hand(hand: &Bound<'_, PyAny>, faces: Faces, limit: Limit) -> PyResult<NumberList> {
    let mut cards = NumberList::new();
    read_each_card(hand, faces, limit, |card| cards.push(card))?;
    Ok(cards)
}

/// How many cards a cell of a table holds, and 0 if it holds anything else.
pub fn count_cards(cell: &Bound<'_, PyAny>) -> PyResult<usize> {
    let read = match length(cell)? {
        Some(_) => read_hand(cell, Faces::Ten, Limit::CHECK).map(|cards| cards.len()),
        None => read_card(cell, Faces::Ten).map(|_| 1),
    };
    Ok(if_fit(cell.py(), read)?.unwrap_or(0))
}

#[inline]
pub fn read_target(target: &Bound<'_, PyAny>) -> PyResult<Number> {
    match small_int(target) {
        Some(int) => Ok(Number::whole(int).within_limit()?),
        None => read_other(target, "a target", notation::read_number),
    }
}

#[inline]
pub fn target_or_24(target: &Given) -> PyResult<Number> {
    target.0.as_ref().map_or(Ok(Number::whole(24)), read_target)
}

#[inline(never)]
fn read_other(
    number: &Bound<'_, PyAny>,
    what: &str,
    read_text: impl Fn(&str) -> crate::common::error::Result<Number>,
) -> PyResult<Number> {
    let py = number.py();
    let no_number = || wrong_type(format_args!("{what} must be an int, a Fraction, a float or text"), number);
    if let Ok(text) = number.cast::<PyString>() {
        return Ok(read_text(&text.to_string_lossy())?);
    }
    if is_bool(number)? {
        return Err(no_number());
    }
    if !number.is_instance_of::<PyFloat>() && number.hasattr(intern!(py, "denominator"))? {
        let part = |name| match number.getattr(name)?.extract::<i64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => {
                Err(past_limit(&show(number)?).into())
            }
            read => if_fit(py, read)?.map(i128::from).ok_or_else(no_number),
        };
        let ratio = Number::ratio(part(intern!(py, "numerator"))?, part(intern!(py, "denominator"))?);
        return Ok(ratio.ok_or_else(no_number)?.within_limit()?);
    }
    if !number.hasattr(intern!(py, "__float__"))? {
        return Err(no_number());
    }
    // A float is read from its printed form, so that 0.1 is exactly 1/10.
    match Number::parse(&str_of(number)?) {
        Some(read) => Ok(read?),
        None if extracted::<f64>(number)?.is_some_and(|float| !float.is_finite()) => {
            Err(invalid!("{what} must be a finite number, not {}" | "{} 不是有限的数", show(number)?).into())
        }
        None => Err(no_number()),
    }
}

/// An `int` or a `Fraction` of any size, as the results of this module hold them.
pub struct Exact(pub Number);

impl<'py> FromPyObject<'_, 'py> for Exact {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let part = |name| if_fit(number.py(), number.getattr(name).and_then(|part| part.extract::<BigInt>()));
        let parts = part("numerator")?.zip(part("denominator")?.filter(|bottom| !bottom.is_zero()));
        let (top, bottom) = parts.ok_or_else(|| wrong_type("an int or a Fraction is needed", &number))?;
        Ok(Self(BigRational::new(top, bottom).into()))
    }
}

/// Up to 1,000 [`Exact`] numbers, for unpickling and for the constructor of `Step`.
pub struct Exacts(pub Vec<Number>);

impl<'py> FromPyObject<'_, 'py> for Exacts {
    type Error = PyErr;

    fn extract(numbers: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        each(1000, &numbers, "a tuple of numbers is needed", |number| Ok(number.extract::<Exact>()?.0))
            .map(Self)
    }
}

pub fn to_fraction<'py>(py: Python<'py>, number: &Number) -> PyResult<Bound<'py, PyAny>> {
    match number.parts() {
        Some(parts) => fraction_class(py)?.call1(parts),
        None => fraction_class(py)?.call1(number.to_big().into_raw()),
    }
}

/// An `int` if the number is whole, else a `Fraction`.
pub fn to_number<'py>(py: Python<'py>, number: &Number) -> PyResult<Bound<'py, PyAny>> {
    match number.as_whole() {
        Some(whole) => Ok(PyInt::new(py, whole).into_any()),
        None if number.is_whole() => Ok(number.to_big().to_integer().into_pyobject(py)?.into_any()),
        None => to_fraction(py, number),
    }
}

pub fn to_tuple<'py>(py: Python<'py>, numbers: &[Number]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, numbers.iter().map(|number| to_number(py, number)).collect::<PyResult<Vec<_>>>()?)
}

/// An `int` if the number is whole, else text such as `1/2`, as JSON can hold both.
pub fn to_json<'py>(py: Python<'py>, number: &Number) -> PyResult<Bound<'py, PyAny>> {
    if number.is_whole() {
        to_number(py, number)
    } else {
        Ok(PyString::new(py, &number.to_string()).into_any())
    }
}
