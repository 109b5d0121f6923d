//! One argument of a batch, read a row at a time.

use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyList, PySet, PyString};

use super::errors::wrong_type;
use super::expected::{is_mapping, length};
use super::items::iterate;
use crate::common::error::invalid;
use crate::python::imports;
use crate::python::signals::check_signals_sometimes;

/// An iterator with no length may never end.
const MOST_UNSIZED_ROWS: usize = 1_000_000;

/// A set has no order, so its items cannot be paired with those of another argument.
pub fn is_set(collection: &Bound<'_, PyAny>) -> bool {
    collection.is_instance_of::<PySet>() || collection.is_instance_of::<PyFrozenSet>()
}

fn is_plain(batch: &Bound<'_, PyAny>) -> PyResult<bool> {
    batch.get_type().module().map(|module| module == "builtins" || module == "numpy")
}

/// A table or a column of Arrow, polars or Hugging Face as a list, and anything else as it is.
fn plain_batch<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if is_plain(batch)? {
        Ok(batch.clone())
    } else {
        imports::frames(batch.py())?.call_method1("plain_batch", (batch,))
    }
}

/// A [`plain_batch`] of hands of the 24 game. A frame is refused if any column holds something else.
pub fn number_hands<'py>(
    frame: &Bound<'py, PyAny>,
    count_cards: fn(&Bound<'py, PyAny>) -> PyResult<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    if is_plain(frame)? {
        return Ok(frame.clone());
    }
    let (frames, batch) = (imports::frames(frame.py())?, plain_batch(frame)?);
    let rows: Vec<Vec<Bound<'py, PyAny>>> = frames.call_method1("first_rows", (frame, &batch))?.extract()?;
    let counts: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(count_cards).collect()).collect::<PyResult<_>>()?;
    frames.call_method1("number_hands", (frame, batch, rows, counts))
}

/// A [`plain_batch`] of hands of playing cards. A frame is refused if a column numbers its rows.
pub fn playing_cards<'py>(frame: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let batch = plain_batch(frame)?;
    if !is_plain(frame)? {
        imports::frames(frame.py())?.call_method1("refuse_row_numbers", (frame, &batch))?;
    }
    Ok(batch)
}

pub struct Column<'py> {
    pub len: usize,
    rows: Bound<'py, PyIterator>,
}

impl<'py> Column<'py> {
    pub fn new(collection: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Self> {
        if let Ok(list) = collection.cast_exact::<PyList>() {
            return Ok(Self { len: list.len(), rows: list.try_iter()? });
        }
        if collection.is_instance_of::<PyString>() || is_mapping(collection)? {
            return Err(wrong_type(wanted, collection));
        }
        // `itertuples` keeps each column's own dtype. In a frame with one column, each cell is a whole row.
        if collection.hasattr("itertuples")? {
            if collection.getattr("columns")?.len()? == 1 {
                return Self::new(&collection.call_method1("squeeze", ("columns",))?, wanted);
            }
            let rows = collection.call_method1("itertuples", (false, None::<&str>))?.try_iter()?;
            return Ok(Self { len: collection.len()?, rows });
        }
        let rows = iterate(collection, wanted)?;
        if let Some(len) = length(collection)? {
            return Ok(Self { len, rows });
        }
        let list = PyList::empty(collection.py());
        for (index, row) in rows.enumerate() {
            if index == MOST_UNSIZED_ROWS {
                return Err(invalid!(
                    "an iterator may give up to {MOST_UNSIZED_ROWS} rows: pass more as a list or an array"
                )
                .into());
            }
            check_signals_sometimes(list.py(), index)?;
            list.append(row?)?;
        }
        Ok(Self { len: list.len(), rows: list.try_iter()? })
    }

    /// A column whose items go with the hands by their places.
    pub fn in_order(collection: &Bound<'py, PyAny>, name: &str) -> PyResult<Self> {
        if is_set(collection) {
            return Err(wrong_type(format_args!("{name} must be in the order of the hands"), collection));
        }
        let wanted = format!("{name} must be a list or an array with one item for each hand");
        Self::new(&plain_batch(collection)?, &wanted)
    }

    /// A column that must have one item for each of `rows` hands.
    pub fn beside_hands(collection: &Bound<'py, PyAny>, name: &str, rows: usize) -> PyResult<Self> {
        let column = Self::in_order(collection, name)?;
        if column.len != rows {
            return Err(invalid!("there are {rows} hands, but the length of {name} is {}", column.len).into());
        }
        Ok(column)
    }

    pub fn next_row(&mut self) -> PyResult<Bound<'py, PyAny>> {
        self.rows
            .next()
            .unwrap_or_else(|| Err(invalid!("the rows ended before their length of {}", self.len).into()))
    }
}
