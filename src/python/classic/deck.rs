//! `list_card`, and the deck that `list_colour` and `list_num` describe.

use std::collections::HashSet;
use std::sync::Mutex;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::script::Script;
use crate::common::notation::rank_name;
use crate::python::convert::errors::{show, warn, wrong_type};
use crate::python::convert::items::{Items, up_to, wrong_count};
use crate::python::imports;

const COLOURS: [&str; 4] = ["♥", "♣", "♠", "♦"];
const MOST_MARKS: usize = 1000;

/// The deck of the usual lists. Making its 52 strings would take longer than the shuffle.
static USUAL_DECK: PyOnceLock<Py<PyTuple>> = PyOnceLock::new();

/// The `list_card` that a script deals from.
pub struct ListCard<'py> {
    pub list: Bound<'py, PyList>,
    /// Whether it is the list of `cardtable`, which every script without its own shares.
    is_shared: bool,
}

impl<'py> ListCard<'py> {
    pub fn of(script: &Script<'py>) -> PyResult<Self> {
        let name = intern!(script.py, "list_card");
        let own = script.own_list(name)?;
        let is_shared = own.is_none();
        match own.map_or_else(|| imports::script_list(name), Ok)?.cast_into() {
            Ok(list) => Ok(Self { list, is_shared }),
            Err(error) => Err(wrong_type("list_card must be a list", &error.into_inner())),
        }
    }

    pub fn replace_cards(&self, cards: Bound<'py, PyTuple>) -> PyResult<()> {
        self.list.set_slice(0, self.list.len(), cards.as_any())?;
        if self.is_shared { left_in_shared_list(cards.py())?.set_item(0, cards) } else { Ok(()) }
    }

    /// Warns if the list holds cards that the user added.
    ///
    /// Cards that an earlier script's dealer left in the list do not count as added. They are told by
    /// identity, as the user may add one more ♠A. A second file's list may have come through a pickle,
    /// so there any card of `its_deck` passes too.
    #[cold]
    pub fn warn_of_added_cards(&self, its_deck: Option<&Bound<'py, PyTuple>>) -> PyResult<()> {
        let py = self.list.py();
        let left = left_in_shared_list(py)?.get_item(0)?.cast_into::<PyTuple>()?;
        let usual = USUAL_DECK.get(py).into_iter().flat_map(|deck| deck.bind(py));
        let known: HashSet<_> = left.iter().chain(usual).map(|card| card.as_ptr()).collect();
        let is_known = |card: &Bound<'py, PyAny>| {
            known.contains(&card.as_ptr())
                || its_deck.is_some_and(|deck| deck.contains(card).unwrap_or(false))
        };
        let added = PyList::new(py, self.list.iter().filter(|card| !is_known(card)).collect::<Vec<_>>())?;
        let cards = match added.len() {
            0 => return Ok(()),
            1..=8 => added.repr()?.to_string(),
            _ => show(&added),
        };
        warn(
            py,
            format!(
                "create_card() throws away what list_card held. Add cards after the call: list_card += {cards}"
            ),
        )
    }
}

/// A list whose one item is the tuple of cards that a dealer last left in `cardtable.list_card`.
fn left_in_shared_list(py: Python<'_>) -> PyResult<&Bound<'_, PyList>> {
    static SLOT: PyOnceLock<Py<PyList>> = PyOnceLock::new();
    Ok(SLOT.get_or_try_init(py, || PyList::new(py, [PyTuple::empty(py)]).map(Bound::unbind))?.bind(py))
}

/// Every colour with every number, as the lists stand now.
pub fn fresh_deck<'py>(script: &Script<'py>) -> PyResult<Bound<'py, PyTuple>> {
    /// The colours and numbers that were last seen, and their deck.
    static LAST: Mutex<Option<[Py<PyTuple>; 3]>> = Mutex::new(None);
    let py = script.py;
    let (colours, numbers) =
        (script.list(intern!(py, "list_colour"))?, script.list(intern!(py, "list_num"))?);
    // `try_lock`, because after a fork the thread that holds the lock may not exist.
    if let Ok(Some([last_colours, last_numbers, deck])) = LAST.try_lock().as_deref()
        && holds_the_same_objects(&colours, last_colours.bind(py))
        && holds_the_same_objects(&numbers, last_numbers.bind(py))
    {
        return Ok(deck.bind(py).clone());
    }
    let (colours, numbers) = (marks(&colours)?, marks(&numbers)?);
    let deck = if prints_as(&colours, COLOURS.into_iter()) && prints_as(&numbers, (2..15).map(rank_name)) {
        USUAL_DECK.get_or_try_init(py, || label(py, &colours, &numbers).map(Bound::unbind))?.bind(py).clone()
    } else {
        label(py, &colours, &numbers)?
    };
    let is_immutable = |mark: &Bound<'_, PyAny>| {
        mark.is_exact_instance_of::<PyString>() || mark.is_exact_instance_of::<PyInt>()
    };
    if colours.iter().chain(&numbers).all(is_immutable) {
        let seen = [PyTuple::new(py, colours)?, PyTuple::new(py, numbers)?, deck.clone()].map(Bound::unbind);
        _ = LAST.try_lock().map(|mut last| *last = Some(seen));
    }
    Ok(deck)
}

fn holds_the_same_objects(list: &Bound<'_, PyAny>, seen: &Bound<'_, PyTuple>) -> bool {
    let Ok(list) = list.cast_exact::<PyList>() else { return false };
    list.len() == seen.len()
        && seen
            .iter_borrowed()
            .enumerate()
            .all(|(at, mark)| list.get_item(at).is_ok_and(|item| item.is(mark)))
}

fn marks<'py>(list: &Bound<'py, PyAny>) -> PyResult<Items<'py>> {
    const WANTED: &str = "list_colour and list_num must be short lists";
    let marks = up_to(MOST_MARKS, list, WANTED)?;
    if marks.len() > MOST_MARKS { Err(wrong_count(WANTED, list, marks.len(), MOST_MARKS)) } else { Ok(marks) }
}

fn prints_as<'a>(marks: &Items, usual: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let prints_as = |(mark, usual): (&Bound<'_, PyAny>, &str)| match mark.cast_exact::<PyString>() {
        Ok(text) => text == usual,
        Err(_) => {
            mark.is_exact_instance_of::<PyInt>()
                && mark.extract::<u8>().is_ok_and(|number| usual.parse() == Ok(number))
        }
    };
    marks.len() == usual.len() && marks.iter().zip(usual).all(prints_as)
}

fn label<'py>(py: Python<'py>, colours: &Items<'py>, numbers: &Items<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let cards = itertools::iproduct!(colours, numbers)
        .map(|marks| intern!(py, "{}{}").call_method1(intern!(py, "format"), marks));
    PyTuple::new(py, cards.collect::<PyResult<Vec<_>>>()?)
}
