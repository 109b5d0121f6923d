//! `fapai` and `deal`.

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList};

use super::deck::{fresh_deck, list_card};
use crate::classic::shuffle::{replay, shuffle};
use crate::common::error::invalid;
use crate::python::errors::{show, wrong_type};
use crate::python::items::each;
use crate::python::{options, package};

const MOST_USERS: usize = 100_000;

/// Shuffle `list_card` in place, take three cards for each player, and return {name: cards}.
///
/// `users` defaults to `cardtable.list_user`. The shuffle draws from Python's `random`, so after
/// `random.seed(n)` the cards are those that the original script deals. With too few cards left it
/// raises IndexError and changes nothing: call `create_card()` again, or use `deal()`.
#[pyfunction]
#[pyo3(signature = (users = None))]
pub fn fapai<'py>(py: Python<'py>, users: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyDict>> {
    let (users, list) = (read_users(py, users)?, list_card(py)?);
    let mut cards: Vec<_> = list.iter().collect();
    if let Some(shortage) = shortage(&users, &cards) {
        return Err(PyIndexError::new_err(format!(
            "{shortage} in list_card: call create_card() for a fresh deck, or use deal()"
        )));
    }
    let (getrandbits, to_bytes) =
        (package::getrandbits(py)?, py.get_type::<PyInt>().getattr(intern!(py, "to_bytes"))?);
    replay(&mut cards, |words| {
        let bits = getrandbits.call1((32 * words.len(),))?;
        // The last requests are small, and need no bytes made.
        let (small, large);
        let bytes = if words.len() <= 2 {
            small = bits.extract::<u64>()?.to_le_bytes();
            &small[..]
        } else {
            large = to_bytes.call1((bits, 4 * words.len(), intern!(py, "little")))?.cast_into::<PyBytes>()?;
            large.as_bytes()
        };
        for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
        PyResult::Ok(())
    })?;
    let hands = hand_out(py, &users, &mut cards)?;
    list.set_slice(0, list.len(), PyList::new(py, cards)?.as_any())?;
    Ok(hands)
}

/// Deal three cards to each player from a fresh deck, and return {name: cards}.
///
/// >>> deal(["Ann", "Bo"], seed=1)
/// {'Ann': ['♥10', '♠Q', '♦J'], 'Bo': ['♥6', '♣5', '♥9']}
///
/// Unlike `fapai` it never runs out, and touches neither `list_card` nor `random`. With a seed
/// (0 <= seed < 2**64) the cards are those of `random.seed(seed); fapai()`.
#[pyfunction]
#[pyo3(signature = (users = None, *, seed = None))]
pub fn deal<'py>(
    py: Python<'py>,
    users: Option<Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (seed, users) = (options::seed(seed)?, read_users(py, users)?);
    let mut cards: Vec<_> = fresh_deck(py)?.iter().collect();
    if let Some(shortage) = shortage(&users, &cards) {
        return Err(invalid!("{shortage} in a deck").into());
    }
    shuffle(&mut cards, seed)?;
    let hands = hand_out(py, &users, &mut cards)?;
    for (seat, user) in users.iter().enumerate().filter(|_| hands.len() < users.len()) {
        if PyList::new(py, &users[..seat])?.contains(user)? {
            return Err(invalid!(
                "{} is among the users twice: each player needs a name of their own",
                show(user)
            )
            .into());
        }
    }
    Ok(hands)
}

fn read_users<'py>(py: Python<'py>, users: Option<Bound<'py, PyAny>>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let users = users.map_or_else(|| package::script_list(intern!(py, "list_user")), Ok)?;
    let read = |name: &Bound<'py, PyAny>| match name.hash() {
        Ok(_) => Ok(name.clone()),
        Err(_) => Err(wrong_type("a player's name must be text or another dict key", name)),
    };
    each(MOST_USERS, &users, "users must be a list of the players' names", read)
}

fn shortage(users: &[Bound<'_, PyAny>], cards: &[Bound<'_, PyAny>]) -> Option<String> {
    let (players, left) = (users.len(), cards.len());
    (3 * players > left)
        .then(|| format!("dealing to {players} takes {} cards, but there are {left}", 3 * players))
}

fn hand_out<'py>(
    py: Python<'py>,
    users: &[Bound<'py, PyAny>],
    cards: &mut Vec<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let hands = PyDict::new(py);
    for user in users {
        hands.set_item(user, PyList::new(py, cards.drain(cards.len() - 3..).rev())?)?;
    }
    Ok(hands)
}
