//! The hands of a batch, in any shape: an array of ints, or nested lists of anything that is a hand.

use itertools::Itertools;
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::card_classes::PyHand;
use super::reading::read_hand;
use super::rules_argument::RulesArgument;
use crate::common::error::{Result, ensure_room, invalid};
use crate::common::parallel::Workers;
use crate::python::convert::arrays::{IntArray, zeros};
use crate::python::convert::columns::{Column, playing_cards};
use crate::python::convert::errors::at;
use crate::python::convert::expected::{Discard, is_iterable};
use crate::python::signals::{check_signals_sometimes, with_workers};
use crate::zhajinhua::{Card, CardInts, HandSlice, settle_jokers};

/// An array that needs converting is converted this many hands at a time.
const CHUNK_HANDS: usize = 1 << 19;
const MOST_AXES: usize = 16;

pub struct HandArray<'py> {
    py: Python<'py>,
    /// Without the last axis of three.
    pub shape: Vec<usize>,
    cards: Source<'py>,
}

enum Source<'py> {
    Array(IntArray<'py>),
    Read(Vec<u8>),
}

impl<'py> HandArray<'py> {
    /// If the shape has `table_axes` axes or more, the hands along the last one share one deck.
    pub fn new(
        cards: &Bound<'py, PyAny>,
        table_axes: Option<usize>,
        rules: &mut RulesArgument<'py>,
    ) -> PyResult<Self> {
        let (py, cards) = (cards.py(), &playing_cards(cards)?);
        if let Some(array) = IntArray::of(cards)? {
            let [shape @ .., 3] = array.shape() else {
                return Err(invalid!(
                    "the last axis must hold three cards, but the shape is ({})",
                    array.shape().iter().join(", ")
                )
                .into());
            };
            return Ok(Self { py, shape: shape.to_vec(), cards: Source::Array(array) });
        }
        let mut reader = ListReader {
            shape: Vec::new(),
            is_shape_known: false,
            path: Vec::new(),
            cards: Vec::new(),
            rules,
        };
        reader.visit(cards)?;
        let as_tables = table_axes.is_some_and(|axes| reader.shape.len() >= axes);
        let players = reader.shape.last().filter(|_| as_tables).map_or(1, |&players| players.max(1));
        reader.cards.chunks_mut(3 * players).for_each(settle_jokers);
        Ok(Self {
            py,
            shape: reader.shape,
            cards: Source::Read(reader.cards.into_iter().map(Card::int).collect()),
        })
    }

    /// Returns an array with a result for each hand. `work` fills it, one chunk of hands at a time.
    pub fn map<T: Element + Send>(
        &self,
        threads: Option<usize>,
        mut work: impl FnMut(HandSlice, &mut [T], &Workers) -> Result<()> + Send,
    ) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        let (py, shape) = (self.py, &self.shape[..]);
        let results = zeros(py, shape)?;
        let mut writer = results.try_readwrite()?;
        let all = writer.as_slice_mut()?;
        let mut run = |ints: CardInts, first: usize| {
            let hands = HandSlice { ints, first, shape };
            let results = &mut all[first..first + hands.count()];
            with_workers(py, threads, None, |workers| work(hands, results, workers))
        };
        match &self.cards {
            Source::Read(ints) => run(CardInts::Bytes(ints), 0)?,
            Source::Array(_) if shape.contains(&0) => {}
            Source::Array(array) => {
                let (rows, hands_a_row) = (array.shape()[0], shape.iter().skip(1).product::<usize>());
                let in_place = array.is_plain::<u8>() || array.is_plain::<i64>();
                let rows_a_chunk = if in_place { rows } else { (CHUNK_HANDS / hands_a_row).max(3) };
                for first in (0..rows).step_by(rows_a_chunk) {
                    py.check_signals()?;
                    let (chunk, first) = (first..rows.min(first + rows_a_chunk), first * hands_a_row);
                    if array.is_bytes() {
                        run(CardInts::Bytes(array.rows(chunk)?.as_slice()?), first)?;
                    } else if array.fits_i64() {
                        run(CardInts::Signed(array.rows(chunk)?.as_slice()?), first)?;
                    } else {
                        run(CardInts::Unsigned(array.rows(chunk)?.as_slice()?), first)?;
                    }
                }
            }
        }
        drop(writer);
        Ok(results)
    }
}

/// Reads nested lists. The lengths of the lists around the first hand set the shape that all the rest must
/// have.
struct ListReader<'a, 'py> {
    shape: Vec<usize>,
    is_shape_known: bool,
    path: Vec<usize>,
    cards: Vec<Card>,
    rules: &'a mut RulesArgument<'py>,
}

impl<'py> ListReader<'_, 'py> {
    fn visit(&mut self, object: &Bound<'py, PyAny>) -> PyResult<()> {
        let (py, depth) = (object.py(), self.path.len());
        let is_hand = object.is_instance_of::<PyString>() || object.is_instance_of::<PyHand>();
        if self.is_shape_known && depth == self.shape.len() || !self.is_shape_known && is_hand {
            return self.add_hand(object);
        }
        let mut rows = Column::new(object, "cards must be a list or an array of hands")
            .map_err(|error| self.at_current_row(py, error))?;
        let mut first = (rows.len > 0).then(|| rows.next_row()).transpose()?;
        if !self.is_shape_known {
            let starts_with_a_card = first.as_ref().map_or(Ok(false), is_one_card)?;
            if let Some(card) = first.take_if(|_| starts_with_a_card) {
                let rest = (1..rows.len.min(100)).map(|_| rows.next_row());
                return self.add_hand(
                    PyList::new(py, [Ok(card)].into_iter().chain(rest).collect::<PyResult<Vec<_>>>()?)?
                        .as_any(),
                );
            }
            if depth == MOST_AXES {
                return Err(invalid!("cards is nested more than {MOST_AXES} lists deep").into());
            }
            self.shape.push(rows.len);
            self.is_shape_known = rows.len == 0;
        }
        if rows.len != self.shape[depth] {
            return Err(self.at_current_row(
                py,
                invalid!("its length is {}, but that of the first row is {}", rows.len, self.shape[depth])
                    .into(),
            ));
        }
        for index in 0..rows.len {
            check_signals_sometimes(py, index)?;
            self.path.push(index);
            self.visit(&first.take().map_or_else(|| rows.next_row(), Ok)?)?;
            self.path.pop();
        }
        Ok(())
    }

    fn add_hand(&mut self, hand: &Bound<'py, PyAny>) -> PyResult<()> {
        let cards = read_hand(hand, self.rules).map_err(|error| self.at_current_row(hand.py(), error))?;
        if !std::mem::replace(&mut self.is_shape_known, true) {
            let hands = self.shape.iter().fold(1_usize, |hands, &length| hands.saturating_mul(length));
            ensure_room(hands, 3, "hands")?;
            self.cards.reserve_exact(3 * hands);
        }
        self.cards.extend(cards);
        check_signals_sometimes(hand.py(), self.cards.len() / 3)
    }

    #[cold]
    fn at_current_row(&self, py: Python<'_>, error: PyErr) -> PyErr {
        match HandSlice::row_name(&self.path) {
            Some(row) => at(py, error, row),
            None => error,
        }
    }
}

/// Whether `item` is a single card. If a list starts with a card, the list is one hand and not a list of
/// hands.
fn is_one_card(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(match item.cast::<PyString>().or_none() {
        Some(text) => Card::read(&text.to_string_lossy()).or_none().is_some(),
        None => !is_iterable(item)?,
    })
}
