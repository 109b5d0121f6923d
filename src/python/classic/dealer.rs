//! `create_card`, `fapai` and `deal`, as methods of an object that holds the importing file's globals.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{PyTraverseError, PyVisit};

use super::dealing;
use super::deck::{ListCard, fresh_deck};
use super::script::Script;

/// Deals from the lists in a file's globals.
#[pyclass(frozen, subclass, module = "cardtable._core.classic")]
pub struct Dealer {
    #[pyo3(get)]
    pub script: Py<PyDict>,
    /// The script's own lists when its import ended. `dealer_of` in `_dealer.py` fills this.
    #[pyo3(get)]
    pub lists_at_import: Py<PyList>,
    has_made_deck: AtomicBool,
}

#[pymethods]
impl Dealer {
    #[new]
    fn new(script: Bound<'_, PyDict>) -> Self {
        let lists_at_import = PyList::empty(script.py()).unbind();
        Self { script: script.unbind(), lists_at_import, has_made_deck: AtomicBool::new(false) }
    }

    #[getter]
    fn has_made_deck(&self) -> bool {
        self.has_made_deck.load(Relaxed)
    }

    #[setter]
    fn set_has_made_deck(&self, value: bool) {
        self.has_made_deck.store(value, Relaxed);
    }

    /// Fill `list_card` with one deck, in the script's order, and return that same list.
    ///
    /// The list is emptied first, so running a notebook cell twice never doubles the deck. The file that
    /// imports this function may have its own `list_card`, `list_colour` and `list_num`.
    fn create_card<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        static PACKAGE_HAS_MADE_DECK: AtomicBool = AtomicBool::new(false);
        let script = Script::of(slf)?;
        let has_made_deck =
            if script.reads_a_file() { &slf.get().has_made_deck } else { &PACKAGE_HAS_MADE_DECK };
        let (list_card, deck) = (ListCard::of(&script)?, fresh_deck(&script)?);
        if !has_made_deck.load(Relaxed) {
            list_card.warn_of_added_cards(script.has_second_file().then_some(&deck))?;
            has_made_deck.store(true, Relaxed);
        }
        list_card.replace_cards(deck)?;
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
        dealing::fapai(&Script::of(slf)?, users)
    }

    /// Deal three cards to each player from a fresh deck, and return {name: cards}.
    ///
    /// >>> deal(["Ann", "Bo"], seed=1)
    /// {'Ann': ['♥10', '♠Q', '♦J'], 'Bo': ['♥6', '♣5', '♥9']}
    ///
    /// Unlike `fapai` it never runs out, touches neither `list_card` nor `random`, and reads only
    /// `cardtable`'s own lists: it warns if yours differ. With a seed (0 <= seed < 2**64) the cards are
    /// those of `random.seed(seed); fapai()`.
    #[pyo3(signature = (users = None, *, seed = None))]
    fn deal<'py>(
        slf: &Bound<'py, Self>,
        users: Option<Bound<'py, PyAny>>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        dealing::deal(&Script::for_deal(slf)?, users, seed)
    }

    // The globals refer back to this dealer, so the collector must see the cycle.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.script)?;
        visit.call(&self.lists_at_import)
    }
}
