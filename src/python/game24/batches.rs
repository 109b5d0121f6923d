//! Many hands with their targets and rules, read a chunk at a time so that memory grows only with the result.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::game::read_cards;
use super::numbers::{count_cards, read_target};
use super::puzzle::PyPuzzle;
use super::rules::given_rules;
use crate::common::error::{Result, ensure_room};
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::{Limit, Rules};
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
    hands: HandsArgument<'py>,
    targets: Targets<'py>,
    /// `None` leaves a puzzle its own.
    rules: Option<Rules>,
    limit: Limit,
    chunk: Chunk,
}

enum HandsArgument<'py> {
    Array(IntArray<'py>),
    Objects(Column<'py>),
    Same(Bound<'py, PyAny>),
}

enum Targets<'py> {
    /// 24, or a puzzle's own.
    Usual,
    Same(Number),
    Each(Column<'py>),
}

/// Consecutive rows of a batch. `hand`, `target` and `rules` take an index within the chunk.
#[derive(Clone, Default)]
pub struct Chunk {
    pub first_row: usize,
    cards: Vec<Number>,
    ends: Vec<usize>,
    targets: Vec<Number>,
    rules: Vec<Rules>,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn hand(&self, row: usize) -> &[Number] {
        &self.cards[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }

    pub fn target(&self, row: usize) -> &Number {
        &self.targets[row]
    }

    pub fn rules(&self, row: usize) -> Rules {
        self.rules[row]
    }

    /// Sorts the cards of each hand whose order does not count.
    pub fn sort_hands(&mut self) {
        let mut start = 0;
        for (&end, rules) in self.ends.iter().zip(&self.rules) {
            if !rules.wider.ordered {
                self.cards[start..end].sort_unstable();
            }
            start = end;
        }
    }

    fn end_row(&mut self, (rules, target): (Rules, Number)) {
        self.ends.push(self.cards.len());
        self.rules.push(rules);
        self.targets.push(target);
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

impl<'py> Targets<'py> {
    fn read(target: &Given<'py>, rows: usize) -> PyResult<Self> {
        Ok(match &target.0 {
            None => Self::Usual,
            Some(one) if one.is_instance_of::<PyString>() || !is_iterable(one)? => {
                Self::Same(read_target(one)?)
            }
            Some(many) => Self::Each(Column::beside_hands(many, "target", rows)?),
        })
    }
}

impl<'py> Batch<'py> {
    pub fn new(
        hands: &Bound<'py, PyAny>,
        target: &Given<'py>,
        rules: &Given,
        limit: Limit,
    ) -> PyResult<Self> {
        let (py, rules) = (hands.py(), given_rules(rules)?);
        let plain = &number_hands(hands, count_cards)?;
        let array = if plain.is_instance_of::<PyList>() { None } else { IntArray::of(plain)? };
        let array_limit = limit.under(rules.unwrap_or(Rules::STANDARD));
        let fits = |array: &IntArray| {
            array.fits_i64()
                && matches!(array.shape(), &[_, cards] if array_limit.admit(cards).or_none().is_some())
        };
        let (rows, read) = match array.filter(fits) {
            Some(array) => (array.shape()[0], HandsArgument::Array(array)),
            None => Column::new(plain, "hands must be a list or an array of hands")
                .map(|column| (column.len, HandsArgument::Objects(column)))?,
        };
        let targets = Targets::read(target, rows)?;
        if is_set(hands) && matches!(targets, Targets::Each(_)) {
            return Err(wrong_type("hands must be in the order of their targets", hands));
        }
        Ok(Self { py, rows, hands: read, targets, rules, limit, chunk: Chunk::default() })
    }

    /// A batch to check, and the column of its answers, which errors call `name`. Text or a puzzle is the hand
    /// of every row.
    pub fn with_answers(
        (answers, name): (&Bound<'py, PyAny>, &str),
        hands: &Bound<'py, PyAny>,
        target: &Given<'py>,
        rules: &Given,
    ) -> PyResult<(Self, Column<'py>)> {
        let (py, limit) = (hands.py(), Limit::CHECK);
        if is_set(hands) {
            return Err(wrong_type(format_args!("hands must be in the order of their {name}"), hands));
        }
        let is_sequence = hands.is_instance_of::<PyList>() || hands.is_instance_of::<PyTuple>();
        if is_sequence && !hands.is_empty()? && hands.get_item(0)?.is_instance_of::<PyInt>() {
            return Err(wrong_type(
                "one hand for all rows must be text, such as '3 3 8 8', or a Puzzle",
                hands,
            ));
        }
        if !hands.is_instance_of::<PyString>() && !hands.is_instance_of::<PyPuzzle>() {
            let batch = Self::new(hands, target, rules, limit)?;
            let answers = Column::beside_hands(answers, name, batch.rows)?;
            return Ok((batch, answers));
        }
        let (answers, rules) = (Column::in_order(answers, name)?, given_rules(rules)?);
        // A bad hand is no one row's fault.
        read_cards(hands, rules, limit, drop)?;
        let (rows, hands) = (answers.len, HandsArgument::Same(hands.clone()));
        let targets = Targets::read(target, rows)?;
        Ok((Self { py, rows, hands, targets, rules, limit, chunk: Chunk::default() }, answers))
    }

    /// Reads the next rows; `None` at the end.
    pub fn next_chunk(&mut self) -> PyResult<Option<&Chunk>> {
        let (py, chunk) = (self.py, &mut self.chunk);
        chunk.first_row += chunk.len();
        let rows = chunk.first_row..self.rows.min(chunk.first_row + CHUNK_ROWS);
        let in_row = |row: usize| move |error: PyErr| at(py, error, format_args!("row {row}"));
        chunk.cards.clear();
        chunk.ends.clear();
        chunk.targets.clear();
        chunk.rules.clear();
        py.check_signals()?;
        let mut add_row = |row: usize, hand: &Bound<'py, PyAny>| {
            check_signals_sometimes(py, row)?;
            let read = read_cards(hand, self.rules, self.limit, |card| chunk.cards.push(card));
            read.map(|rest| chunk.end_row(rest)).map_err(in_row(row))
        };
        match &mut self.hands {
            HandsArgument::Objects(column) => {
                rows.clone().try_for_each(|row| add_row(row, &column.next_row()?))?
            }
            HandsArgument::Same(hand) => rows.clone().try_for_each(|row| add_row(row, hand))?,
            HandsArgument::Array(array) => {
                let ints = array.rows::<i64>(rows.clone())?;
                for (row, hand) in rows.clone().zip(ints.as_slice()?.chunks(array.shape()[1])) {
                    for &card in hand {
                        let card = Number::whole(card).within_limit();
                        chunk.cards.push(card.map_err(|error| in_row(row)(error.into()))?);
                    }
                    chunk.end_row((self.rules.unwrap_or(Rules::STANDARD), Number::whole(24)));
                }
            }
        }
        match &mut self.targets {
            Targets::Usual => {}
            Targets::Same(target) => chunk.targets.fill(target.clone()),
            Targets::Each(column) => {
                for (row, target) in rows.clone().zip(&mut chunk.targets) {
                    check_signals_sometimes(py, row)?;
                    *target = read_target(&column.next_row()?).map_err(in_row(row))?;
                }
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
