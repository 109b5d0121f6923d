//! `create_card`, `fapai` and `deal`, as methods of an object that holds the importing file's globals.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::dealing;
use super::deck::fresh_deck;
use super::list_card::ListCard;
use super::lookup::{self, Dealer};

#[pymethods]
impl Dealer {
    #[new]
    fn new(py: Python<'_>, script: Py<PyDict>, memory: Py<PyDict>) -> Self {
        Self { script, replaced: PyDict::new(py).unbind(), memory, is_imported: false.into() }
    }

    /// Fill `list_card` with one deck, in the script's order, and return that same list.
    ///
    /// Cards that you put in beforehand, such as jokers, are kept in front of the deck. An old deck gives
    /// way to those kept cards and a new deck, so running a notebook's cell twice never doubles it. The list
    /// is an old deck if it holds a card that this function last made, or is as `fapai` left it, or holds
    /// more than half a deck.
    ///
    /// What you add after the call, as with `list_card *= 2`, belongs to that deck and goes with it. So put
    /// jokers in before the call, and ordinary cards after it. `list_card.clear()` drops the kept cards too.
    ///
    /// The file that imports this function may have its own `list_card`, `list_colour` and `list_num`.
    fn create_card<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let list_card = ListCard::of(slf)?;
        list_card.renew()?;
        Ok(list_card.list)
    }

    /// Shuffle `list_card` in place, take three cards for each player, and return {name: cards}.
    ///
    /// `users` defaults to `list_user`. The file that imports this function may have its own
    /// `list_user` and `list_card`; otherwise they are `cardtable`'s. The shuffle is `random.shuffle`, so
    /// after `random.seed(n)` the cards are those that the original script deals. With too few cards left
    /// it raises IndexError and changes nothing: call `create_card()` again, or use `deal()`.
    #[pyo3(signature = (users = None))]
    fn fapai<'py>(slf: &Bound<'py, Self>, users: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyDict>> {
        dealing::fapai(slf, users)
    }

    /// Deal three cards to each player from a fresh deck, and return {name: cards}.
    ///
    /// >>> deal(["Ann", "Bo"], seed=1)
    /// {'Ann': ['♥10', '♠Q', '♦J'], 'Bo': ['♥6', '♣5', '♥9']}
    ///
    /// The players are those of `fapai`, and the deck is the one that `create_card` would make. It never
    /// runs out, and changes neither `list_card` nor `random`. With a seed (0 <= seed < 2**64) the cards
    /// are those of `random.seed(seed); create_card(); fapai()`.
    #[pyo3(signature = (users = None, *, seed = None))]
    fn deal<'py>(
        slf: &Bound<'py, Self>,
        users: Option<Bound<'py, PyAny>>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        dealing::deal(slf, users, seed)
    }

    /// Whether the file has imported a dealing function.
    fn is_imported(slf: &Bound<'_, Self>) -> PyResult<bool> {
        lookup::is_imported(slf)
    }

    /// Every colour with every number.
    fn deck<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        fresh_deck(slf)
    }

    /// The cards that `create_card` would put in front of that deck.
    fn kept_cards<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        ListCard::of(slf)?.kept_cards(&fresh_deck(slf)?)
    }

    // The globals refer back to this dealer, so the collector must see the cycle.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        [&self.script, &self.replaced, &self.memory].into_iter().try_for_each(|dict| visit.call(dict))
    }
}
