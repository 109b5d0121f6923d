//! Many hands and their targets, read a slab at a time so that memory grows only with the result.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::numbers::{read_each_card, read_target, target_or_24};
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::notation::Faces;
use crate::common::number::Number;
use crate::common::work::Pulse;
use crate::game24::{Limit, MOST_CARDS};
use crate::python::arrays::IntArray;
use crate::python::columns::Column;
use crate::python::errors::at;
use crate::python::options::Given;
use crate::python::waiting::{look_up, with_crew};

const SLAB_ROWS: usize = 1 << 15;

pub struct Batch<'py> {
    py: Python<'py>,
    pub rows: usize,
    hands: Hands<'py>,
    /// `None` when the slab's one target serves every row.
    targets: Option<Column<'py>>,
    faces: Faces,
    limit: Limit,
    slab: Slab,
}

enum Hands<'py> {
    Array(IntArray<'py>),
    Objects(Column<'py>),
}

/// Some rows, which count from 0 here.
#[derive(Default)]
pub struct Slab {
    pub first_row: usize,
    cards: Vec<Number>,
    ends: Vec<usize>,
    targets: Vec<Number>,
}

impl Slab {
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
        answer: impl Fn(usize, &Pulse) -> Result<T> + Sync + Send,
    ) -> PyResult<()> {
        with_crew(py, threads, None, |crew| crew.fill(results, self.first_row, answer))
    }
}

impl<'py> Batch<'py> {
    pub fn new(hands: &Bound<'py, PyAny>, target: &Given<'py>, faces: Faces, limit: Limit) -> PyResult<Self> {
        let py = hands.py();
        if hands.getattr("columns").and_then(|names| names.contains("target")).unwrap_or(false) {
            return Err(invalid!(
                "the column 'target' would be read as a card: pass it as target=, apart from the hands"
            )
            .into());
        }
        let array = if hands.is_instance_of::<PyList>() { None } else { IntArray::of(hands)? };
        let (rows, hands) =
            match array.filter(|array| array.fits_i64() && matches!(array.shape(), [_, 1..=MOST_CARDS])) {
                Some(array) => (array.shape()[0], Hands::Array(array)),
                None => Column::new(hands, "hands must be a list or an array of hands")
                    .map(|column| (column.len, Hands::Objects(column)))?,
            };
        let per_row = target
            .0
            .as_ref()
            .filter(|target| !target.is_instance_of::<PyString>() && target.try_iter().is_ok());
        let targets = per_row.map(|targets| Column::beside_hands(targets, "target", rows)).transpose()?;
        let slab = Slab {
            targets: if targets.is_some() { Vec::new() } else { vec![target_or_24(target)?] },
            ..Slab::default()
        };
        Ok(Self { py, rows, hands, targets, faces, limit, slab })
    }

    /// The rows after those of the last call, if there are any.
    pub fn next_slab(&mut self) -> PyResult<Option<&Slab>> {
        let (py, slab) = (self.py, &mut self.slab);
        slab.first_row += slab.len();
        let rows = slab.first_row..self.rows.min(slab.first_row + SLAB_ROWS);
        let in_row = |row: usize| move |error: PyErr| at(py, error, format_args!("row {row}"));
        slab.cards.clear();
        slab.ends.clear();
        py.check_signals()?;
        match &mut self.hands {
            Hands::Array(array) => {
                for (row, hand) in
                    rows.clone().zip(array.rows::<i64>(rows.clone())?.as_slice()?.chunks(array.shape()[1]))
                {
                    let read = hand.iter().try_for_each(|&card| {
                        Number::whole(card).within_limit().map(|card| slab.cards.push(card))
                    });
                    read.and_then(|()| self.limit.admit(hand.len()))
                        .map_err(|error| in_row(row)(error.into()))?;
                    slab.ends.push(slab.cards.len());
                }
            }
            Hands::Objects(column) => {
                for row in rows.clone() {
                    look_up(py, row)?;
                    read_each_card(&column.next_row()?, self.faces, self.limit, |card| slab.cards.push(card))
                        .map_err(in_row(row))?;
                    slab.ends.push(slab.cards.len());
                }
            }
        }
        if let Some(targets) = &mut self.targets {
            slab.targets.clear();
            for row in rows.clone() {
                look_up(py, row)?;
                slab.targets.push(read_target(&targets.next_row()?).map_err(in_row(row))?);
            }
        }
        Ok((!rows.is_empty()).then_some(&*slab))
    }

    /// An empty list, if a result for each row would fit in memory.
    pub fn room_for_objects(&self) -> PyResult<Bound<'py, PyList>> {
        ensure_room(self.rows, 256, "results")?;
        Ok(PyList::empty(self.py))
    }
}
