//! `list_card`, and which of its cards `create_card` keeps.
//!
//! A dealer's `memory` holds the deck that `create_card` last `made`, the cards that it `kept`
//! in front of that deck, and the cards that `fapai` has `left` since.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::deck::fresh_deck;
use super::lookup::{Dealer, own_value};
use crate::python::convert::errors::wrong_type;
use crate::python::imports;

pub struct ListCard<'a, 'py> {
    pub list: Bound<'py, PyList>,
    /// The dealer's own, or for `cardtable`'s list the one that all dealers share.
    memory: &'a Bound<'py, PyDict>,
    dealer: &'a Bound<'py, Dealer>,
}

impl<'a, 'py> ListCard<'a, 'py> {
    pub fn of(dealer: &'a Bound<'py, Dealer>) -> PyResult<Self> {
        let (py, name) = (dealer.py(), intern!(dealer.py(), "list_card"));
        let shared = imports::shared_list(name)?;
        let (list, memory) = match own_value(dealer, name, &shared)? {
            Some(own) => (own, dealer.get().memory.bind(py)),
            None => (shared, imports::shared_memory(py)?),
        };
        match list.cast_into() {
            Ok(list) => Ok(Self { list, memory, dealer }),
            Err(error) => Err(wrong_type("list_card must be a list", &error.into_inner())),
        }
    }

    /// The cards that `create_card` would put in front of `deck`.
    pub fn kept_cards(&self, deck: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyTuple>> {
        if self.is_old_deck(deck)? {
            return Ok(self.memory.as_any().get_item(intern!(self.list.py(), "kept"))?.cast_into()?);
        }
        Ok(self.list.to_tuple())
    }

    fn is_old_deck(&self, deck: &Bound<'py, PyTuple>) -> PyResult<bool> {
        let (py, memory) = (self.list.py(), self.memory.as_any());
        Ok(self.list.eq(memory.get_item(intern!(py, "left"))?)?
            || self.holds_more_than(0, &memory.get_item(intern!(py, "made"))?)?
            // A deck that another file made, or the user's own `create_card`.
            || self.holds_more_than(deck.len() / 2, deck)?)
    }

    fn holds_more_than(&self, count: usize, cards: &Bound<'py, PyAny>) -> PyResult<bool> {
        let mut found = 0;
        if self.list.len() > count {
            for card in &self.list {
                found += usize::from(cards.contains(card)?);
                if found > count {
                    break;
                }
            }
        }
        Ok(found > count)
    }

    /// What `create_card` would fill the list with.
    pub fn next_cards(&self) -> PyResult<Bound<'py, PyTuple>> {
        let deck = fresh_deck(self.dealer)?;
        joined(&self.kept_cards(&deck)?, &deck)
    }

    /// `create_card`.
    pub fn renew(&self) -> PyResult<()> {
        let (py, deck) = (self.list.py(), fresh_deck(self.dealer)?);
        let kept = self.kept_cards(&deck)?;
        self.remember(intern!(py, "kept"), &kept)?;
        self.remember(intern!(py, "made"), &deck)?;
        self.remember(intern!(py, "left"), py.None().bind(py))?;
        self.replace_cards(joined(&kept, &deck)?.as_any())
    }

    /// Ends a `fapai`.
    pub fn leave(&self, cards: &Bound<'py, PyList>) -> PyResult<()> {
        self.remember(intern!(cards.py(), "left"), cards)?;
        self.replace_cards(cards)
    }

    /// In one step, so that threads cannot mix their cards.
    pub fn replace_cards(&self, cards: &Bound<'py, PyAny>) -> PyResult<()> {
        self.list.set_slice(0, self.list.len(), cards)
    }

    fn remember(&self, key: &Bound<'py, PyString>, cards: &Bound<'py, PyAny>) -> PyResult<()> {
        // The dealer always knows its own work, as `list_card = list_card + jokers` makes the list its own.
        self.dealer.get().memory.bind(key.py()).set_item(key, cards)?;
        self.memory.set_item(key, cards)
    }
}

fn joined<'py>(kept: &Bound<'py, PyTuple>, deck: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyTuple>> {
    kept.as_sequence().concat(deck.as_sequence())?.to_tuple()
}
