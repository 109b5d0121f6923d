//! The work behind `describe_many`.

use itertools::Itertools;
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::hand_array::HandArray;
use super::rules_argument::RulesArgument;
use crate::classic::weights;
use crate::common::error::{Result, ensure_room, invalid};
use crate::python::convert::arrays::zeros;
use crate::python::signals::check_signals_sometimes;
use crate::zhajinhua::{self, Card, Category};

/// The columns "hand", "category" and "weight", and for whole rounds "wins" in its shape (rounds, players).
type Columns<'py> = (
    Bound<'py, PyList>,
    Bound<'py, PyList>,
    Bound<'py, PyArrayDyn<f64>>,
    Option<Bound<'py, PyArrayDyn<bool>>>,
);

#[pyfunction]
pub fn _describe_many<'py>(
    cards: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
    in_chinese: bool,
) -> PyResult<Columns<'py>> {
    let (py, mut rules) = (cards.py(), RulesArgument::new(cards.py(), rules)?);
    let array = HandArray::new(cards, Some(2), &mut rules)?;
    if array.shape.len() > 2 {
        let shape = array.shape.iter().chain(&[3]).join(", ");
        return Err(invalid!("the shape must be (hands, 3) or (rounds, players, 3), not ({shape})").into());
    }
    ensure_room(array.shape.iter().fold(1, |rows, &length| length.saturating_mul(rows)), 48, "rows")?;
    let rules = rules.resolve()?;
    let ranking = rules.get().ranking();
    let wins = (array.shape.len() == 2)
        .then(|| {
            array.map(None, |hands, wins, workers| zhajinhua::showdown_many(hands, ranking, wins, workers))
        })
        .transpose()?;
    let packed =
        array.map(None, |hands, packed, workers| zhajinhua::pack_many(hands, ranking, packed, workers))?;
    let packed = packed.try_readonly()?;
    let packed = packed.as_slice()?;

    let name = if in_chinese { Category::chinese } else { Category::name };
    let names = Category::ALL.map(|category| PyString::new(py, name(category)));
    let (texts, categories, weights) = (PyList::empty(py), PyList::empty(py), zeros(py, &[packed.len()])?);
    let mut hand_texts = HandTexts::new(py)?;
    for (row, (hand, weight)) in packed.iter().zip(weights.try_readwrite()?.as_slice_mut()?).enumerate() {
        check_signals_sometimes(py, row)?;
        let [a, b, c, _] = hand.to_le_bytes().map(i64::from);
        let hand = [Card::from_int(a)?, Card::from_int(b)?, Card::from_int(c)?];
        texts.append(hand_texts.of(hand))?;
        categories.append(&names[ranking.category(ranking.score(hand)?) as usize])?;
        *weight = script_weight(hand).unwrap_or(f64::NAN);
    }
    Ok((texts, categories, weights, wins))
}

/// The script has no weight for a joker.
fn script_weight(hand: [Card; 3]) -> Option<f64> {
    let [a, b, c] = hand.map(|card| card.face().map(|(rank, suit)| (rank.into(), suit.symbol())));
    Some(weights::evaluate([a?, b?, c?]).to_f64())
}

/// Makes the text of each hand once, so that a row of a long table costs only a pointer.
struct HandTexts<'py> {
    py: Python<'py>,
    cards: Vec<String>,
    made: Vec<Option<Bound<'py, PyString>>>,
    buffer: String,
}

impl<'py> HandTexts<'py> {
    fn new(py: Python<'py>) -> Result<Self> {
        let cards = (0..Card::COUNT as i64).map(|int| Card::from_int(int).map(|card| card.to_string()));
        Ok(Self {
            py,
            cards: cards.try_collect()?,
            made: vec![None; Card::COUNT.pow(3)],
            buffer: String::new(),
        })
    }

    fn of(&mut self, hand: [Card; 3]) -> &Bound<'py, PyString> {
        let [a, b, c] = hand.map(|card| usize::from(card.int()));
        self.made[(a * Card::COUNT + b) * Card::COUNT + c].get_or_insert_with(|| {
            self.buffer.clear();
            self.buffer.extend([&self.cards[a], " ", &self.cards[b], " ", &self.cards[c]]);
            PyString::new(self.py, &self.buffer)
        })
    }
}
