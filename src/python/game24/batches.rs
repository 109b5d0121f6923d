//! Many hands and their targets, read a chunk at a time so that memory grows only with the result.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::numbers::{count_cards, read_each_card, read_target, target_or_24};
use crate::common::error::{Result, ensure_room};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::Limit;
use crate::python::convert::arrays::IntArray;
use crate::python::convert::columns::{Column, is_set, number_hands};
use crate::python::convert::errors::{at, wrong_type};
use crate::python::convert::expected::{Discard, is_iterable};
use crate::python::convert::options::Given;
use crate::python::signals::{check_signals_sometimes, with_workers};

const CHUNK_ROWS: usize = 1 << 15;

pub struct Batch<'py> {
    py: Python<'py>,
    pub rows: usize,
    hands: Hands<'py>,
    /// A target for each row; `None` if all rows share `chunk.targets[0]`.
    targets: Option<Column<'py>>,
    faces: Faces,
    limit: Limit,
    chunk: Chunk,
}

enum Hands<'py> {
    Array(IntArray<'py>),
    Objects(Column<'py>),
}

/// Consecutive rows of a batch. `hand` and `target` take an index within the chunk.
#[derive(Default)]
pub struct Chunk {
    pub first_row: usize,
    cards: Vec<Number>,
    ends: Vec<usize>,
    targets: Vec<Number>,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn hand(&self, row: usize) -> &[Number] {
        &self.cards[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }

    pub fn target(&self, row: usize) -> &Number {
        self.targets.get(row).unwrap_or(&self.targets[0])
    }

    /// Sets each of `results` to the answer for its row, on many threads.
    pub fn fill<T: Send>(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        results: &mut [T],
        answer: impl Fn(usize, &StopCheck) -> Result<T> + Sync + Send,
    ) -> PyResult<()> {
        with_workers(py, threads, None, |workers| workers.fill(results, self.first_row, answer))
    }
}

impl<'py> Batch<'py> {
    pub fn new(hands: &Bound<'py, PyAny>, target: &Given<'py>, faces: Faces, limit: Limit) -> PyResult<Self> {
        let py = hands.py();
        let unordered = is_set(hands).then_some(hands);
        let hands = &number_hands(hands, count_cards)?;
        let array = if hands.is_instance_of::<PyList>() { None } else { IntArray::of(hands)? };
        let (rows, hands) = match array.filter(|array| {
            array.fits_i64() && matches!(array.shape(), &[_, cards] if limit.admit(cards).or_none().is_some())
        }) {
            Some(array) => (array.shape()[0], Hands::Array(array)),
            None => Column::new(hands, "hands must be a list or an array of hands")
                .map(|column| (column.len, Hands::Objects(column)))?,
        };
        let per_row = match &target.0 {
            Some(targets) if !targets.is_instance_of::<PyString>() && is_iterable(targets)? => Some(targets),
            _ => None,
        };
        if let Some(hands) = unordered.filter(|_| per_row.is_some()) {
            return Err(wrong_type("hands must be in the order of their targets", hands));
        }
        let targets = per_row.map(|targets| Column::beside_hands(targets, "target", rows)).transpose()?;
        let chunk = Chunk {
            targets: if targets.is_some() { Vec::new() } else { vec![target_or_24(target)?] },
            ..Chunk::default()
        };
        Ok(Self { py, rows, hands, targets, faces, limit, chunk })
    }

    /// Reads the next rows; `None` at the end.
    pub fn next_chunk(&mut self) -> PyResult<Option<&Chunk>> {
        let (py, chunk) = (self.py, &mut self.chunk);
        chunk.first_row += chunk.len();
        let rows = chunk.first_row..self.rows.min(chunk.first_row + CHUNK_ROWS);
        let in_row = |row: usize| move |error: PyErr| at(py, error, format_args!("row {row}"));
        chunk.cards.clear();
        chunk.ends.clear();
        py.check_signals()?;
        match &mut self.hands {
            Hands::Array(array) => {
                for (row, hand) in
                    rows.clone().zip(array.rows::<i64>(rows.clone())?.as_slice()?.chunks(array.shape()[1]))
                {
                    let read = hand.iter().try_for_each(|&card| {
                        Number::whole(card).within_limit().map(|card| chunk.cards.push(card))
                    });
                    read.and_then(|()| self.limit.admit(hand.len()))
                        .map_err(|error| in_row(row)(error.into()))?;
                    chunk.ends.push(chunk.cards.len());
                }
            }
            Hands::Objects(column) => {
                for row in rows.clone() {
                    check_signals_sometimes(py, row)?;
                    read_each_card(&column.next_row()?, self.faces, self.limit, |card| {
                        chunk.cards.push(card)
                    })
                    .map_err(in_row(row))?;
                    chunk.ends.push(chunk.cards.len());
                }
            }
        }
        if let Some(targets) = &mut self.targets {
            chunk.targets.clear();
            for row in rows.clone() {
                check_signals_sometimes(py, row)?;
                chunk.targets.push(read_target(&targets.next_row()?).map_err(in_row(row))?);
            }
        }
        Ok((!rows.is_empty()).then_some(&*chunk))
    }

    /// An empty list, if a result for each row would fit in memory.
    pub fn room_for_objects(&self) -> PyResult<Bound<'py, PyList>> {
        ensure_room(self.rows, 256, "results")?;
        Ok(PyList::empty(self.py))
    }
}
