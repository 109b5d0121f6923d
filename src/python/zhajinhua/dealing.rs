//! `Deck` and `deal_many`.

use crate::common::index::to_usize;
use crate::python::convert::expected::unpoisoned;
use std::sync::{Mutex, MutexGuard};

use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use super::card_classes::PyHand;
use super::reading::read_cards;
use super::rules::PyRules;
use super::rules_argument::RulesArgument;
use crate::common::error::Result;
use crate::common::seed::seed_or_fresh;
use crate::python::convert::arrays::zeros;
use crate::python::convert::options::{self, Given};
use crate::python::imports::drawn_list;
use crate::python::signals::with_workers;
use crate::python::value_objects::{self, Reduced};
use crate::zhajinhua::{self, Card, CardSet, Dealer, Deck, Rounds, settle_jokers};

/// The rules, and the cards of their deck that are not `dead`.
fn read_live_cards<'py>(
    py: Python<'py>,
    rules: Option<&Bound<'py, PyAny>>,
    dead: &Given<'py>,
) -> PyResult<(Bound<'py, PyRules>, CardSet)> {
    let mut rules = RulesArgument::new(py, rules)?;
    let mut dead = dead
        .0
        .as_ref()
        .map(|dead| read_cards(dead, "dead", Card::COUNT, &mut rules))
        .transpose()?
        .unwrap_or_default();
    settle_jokers(&mut dead);
    let rules = rules.resolve()?;
    let cards = rules.get().rules.deck_without(dead).map_err(|error| error.at("dead"))?;
    Ok((rules, cards))
}

pub fn read_players(players: &Given) -> PyResult<usize> {
    players.whole_or(4, "players", 1..=u32::MAX as usize)
}

pub fn read_rounds(rounds: &Bound<'_, PyAny>, start: &Given) -> PyResult<Rounds> {
    Ok(Rounds::new(
        start.whole_or(0, "start", 0..=u64::MAX)?,
        options::whole(rounds, "rounds", 0..=Rounds::MOST)?,
    )?)
}

/// A shuffled deck of the rules' cards, less the `dead` ones. `len()` is how many are left.
///
/// >>> deck = Deck(seed=1)
/// >>> len(deck.deal(4)), len(deck)
/// (4, 40)
///
/// Without a seed, each shuffle uses a cryptographic generator, newly keyed by the system. With a seed,
/// shuffle k is round k of `deal_many`: anyone who knows or guesses the seed knows every card.
#[pyclass(name = "Deck", module = "cardtable.zhajinhua", frozen)]
pub struct PyDeck {
    rules: Py<PyRules>,
    deck: Mutex<Deck>,
}

impl PyDeck {
    /// No Python code may run while the lock is held: a thread that waits for the lock keeps the GIL.
    fn deck(&self) -> MutexGuard<'_, Deck> {
        unpoisoned(self.deck.lock())
    }
}

#[pymethods]
impl PyDeck {
    #[new]
    #[pyo3(signature = (*, rules = None, dead = Given::OMITTED, seed = None), text_signature = "(*, rules=None, dead=(), seed=None)")]
    fn new<'py>(
        py: Python<'py>,
        rules: Option<&Bound<'py, PyAny>>,
        dead: Given<'py>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let (rules, cards) = read_live_cards(py, rules, &dead)?;
        Ok(Self { rules: rules.unbind(), deck: Deck::new(cards, options::seed(seed)?)?.into() })
    }

    /// Take three cards for each of `players` players, and return their `Hand` objects.
    fn deal<'py>(&self, players: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, count) = (players.py(), read_players(&Given(Some(players.clone())))?);
        let dealt = self.deck().deal(count)?;
        let hands = dealt.into_iter().map(|cards| PyHand::under(cards, self.rules.bind(py)));
        drawn_list(PyList::new(py, hands.collect::<PyResult<Vec<_>>>()?)?)
    }

    /// Gather all the cards and shuffle anew.
    fn reset(&self) -> PyResult<()> {
        Ok(self.deck().reset()?)
    }

    fn __len__(&self) -> usize {
        self.deck().state().3.len()
    }

    fn __repr__(&self) -> String {
        let deck = self.deck();
        let (cards, .., left) = deck.state();
        format!("<Deck with {} of {} cards left>", left.len(), cards.count())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (rules, deck) = (&slf.get().rules, slf.get().deck().clone());
        let (cards, seed, shuffles, left) = deck.state();
        let dead = rules.get().rules.deck().iter().filter(|&card| !cards.contains(card));
        let (dead, left): (Vec<u8>, Vec<u8>) =
            (dead.map(Card::int).collect(), left.iter().copied().map(Card::int).collect());
        value_objects::reduce_with_state(slf, 1, (rules, dead, seed, shuffles, left))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, version: u32, state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (rules, dead, seed, shuffles, left): (Py<PyRules>, &[u8], _, _, &[u8]) =
            value_objects::stored_state(version, 1, state)?;
        let cards =
            |ints: &[u8]| ints.iter().map(|&int| Card::from_int(int.into())).collect::<Result<Vec<_>>>();
        let deck =
            Deck::restore(rules.get().rules.deck_without(cards(dead)?)?, seed, shuffles, cards(left)?)?;
        Ok(Self { rules, deck: deck.into() })
    }
}

/// Deal `rounds` rounds, each from a fresh deck, as a uint8 array of shape (rounds, players, 3).
///
/// >>> deal_many(10, seed=1)[7:].tolist() == deal_many(3, seed=1, start=7).tolist()
/// True
///
/// Round k of a seed is the same deal however it is reached, in every release, and `start` is the
/// number of the first round. This is for simulation: deal real games from an unseeded `Deck`.
#[pyfunction]
#[pyo3(
    signature = (rounds, players = Given::OMITTED, *, rules = None, dead = Given::OMITTED, seed = None, start = Given::OMITTED, threads = None),
    text_signature = "(rounds, players=4, *, rules=None, dead=(), seed=None, start=0, threads=None)"
)]
pub fn deal_many<'py>(
    rounds: &Bound<'py, PyAny>,
    players: Given<'py>,
    rules: Option<&Bound<'py, PyAny>>,
    dead: Given<'py>,
    seed: Option<&Bound<'py, PyAny>>,
    start: Given<'py>,
    threads: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let (py, players, threads) = (rounds.py(), read_players(&players)?, options::threads(threads)?);
    let dealer =
        Dealer::new(read_live_cards(py, rules, &dead)?.1, players, seed_or_fresh(options::seed(seed)?)?)?;
    let rounds = read_rounds(rounds, &start)?;
    let array = zeros(py, &[to_usize(rounds.count()), players, 3])?;
    let mut writer = array.try_readwrite()?;
    let cards = writer.as_slice_mut()?;
    with_workers(py, threads, None, |workers| zhajinhua::deal_many(&dealer, &rounds, cards, workers))?;
    drop(writer);
    Ok(array)
}
