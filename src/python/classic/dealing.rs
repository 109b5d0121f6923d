//! `fapai` and `deal`.

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyString};

use super::deck::{fresh_deck, list_card};
use super::script::Script;
use crate::classic::shuffle::{replay, shuffle};
use crate::common::error::invalid;
use crate::python::convert::errors::{show, wrong_type};
use crate::python::convert::items::each;
use crate::python::convert::options;
use crate::python::imports;

const MOST_USERS: usize = 100_000;

/// Shuffle `list_card` in place, take three cards for each player, and return {name: cards}.
///
/// `users` defaults to `list_user`. A script that has imported this function may have its own
/// `list_user` and `list_card`; otherwise they are `cardtable`'s. The shuffle is `random.shuffle`, so
/// after `random.seed(n)` the cards are those that the original script deals. With too few cards left
/// it raises IndexError and changes nothing: call `create_card()` again, or use `deal()`.
#[pyfunction]
#[pyo3(signature = (users = None))]
pub fn fapai<'py>(py: Python<'py>, users: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyDict>> {
    let script = Script::of_caller(py)?;
    let users = match users {
        Some(users) => users,
        // The script loops over its `list_user`, so "甲乙丙丁" is four players there.
        None => match script.list(intern!(py, "list_user"))? {
            names if names.is_instance_of::<PyString>() => names.try_iter()?.into_any(),
            users => users,
        },
    };
    let (users, list, shuffle) = (read_users(&users)?, list_card(&script)?, script.shuffle()?);
    let (mut cards, getrandbits) = (list.iter().collect::<Vec<_>>(), generator_behind(&shuffle)?);
    if getrandbits.is_none() {
        // A test's shuffle may also add or remove cards.
        shuffle.call1((&list,))?;
        let unshuffled = std::mem::replace(&mut cards, list.iter().collect());
        list.set_slice(0, list.len(), PyList::new(py, unshuffled)?.as_any())?;
    }
    if let Some(shortage) = shortage(&users, &cards) {
        return Err(PyIndexError::new_err(format!(
            "{shortage} in list_card: call create_card() for a fresh deck, or use deal()"
        )));
    }
    if let Some(getrandbits) = getrandbits {
        shuffle_as_cpython(&mut cards, &getrandbits)?;
    }
    let hands = hand_out(py, &users, &mut cards)?;
    list.set_slice(0, list.len(), PyList::new(py, cards)?.as_any())?;
    Ok(hands)
}

/// The `getrandbits` that `shuffle` draws from, if it is the `random` module's own shuffle.
fn generator_behind<'py>(shuffle: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    // It may have been replaced before we were imported, so it is known by what it is made of.
    static UNTOUCHED: PyOnceLock<[Py<PyAny>; 2]> = PyOnceLock::new();
    let py = shuffle.py();
    if UNTOUCHED.get(py).is_none() {
        let random = imports::random(py)?;
        let part = |object: &Bound<'py, PyAny>, name| object.getattr(name).ok();
        let getrandbits = || {
            let (generator, function) = (part(shuffle, "__self__")?, part(shuffle, "__func__")?);
            let is_untouched = generator.is(part(random, "_inst")?)
                && part(&function, "__globals__")?.is(random.dict())
                && part(&function, "__name__")?.eq("shuffle").ok()?;
            part(&generator, "getrandbits").filter(|_| is_untouched)
        };
        if let Some(getrandbits) = getrandbits() {
            UNTOUCHED.get_or_init(py, || [shuffle.clone().unbind(), getrandbits.unbind()]);
        }
    }
    let known = UNTOUCHED.get(py).filter(|[untouched, _]| shuffle.is(untouched));
    Ok(known.map(|[_, getrandbits]| getrandbits.bind(py).clone()))
}

/// Four times faster than calling `random.shuffle`, and leaves the generator in the same state.
fn shuffle_as_cpython(cards: &mut [Bound<'_, PyAny>], getrandbits: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = getrandbits.py();
    let to_bytes = py.get_type::<PyInt>().getattr(intern!(py, "to_bytes"))?;
    replay(cards, |words| {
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
        Ok(())
    })
}

/// Deal three cards to each player from a fresh deck, and return {name: cards}.
///
/// >>> deal(["Ann", "Bo"], seed=1)
/// {'Ann': ['♥10', '♠Q', '♦J'], 'Bo': ['♥6', '♣5', '♥9']}
///
/// Unlike `fapai` it never runs out, touches neither `list_card` nor `random`, and reads only
/// `cardtable`'s own lists. With a seed (0 <= seed < 2**64) the cards are those of `random.seed(seed); fapai()`.
#[pyfunction]
#[pyo3(signature = (users = None, *, seed = None))]
pub fn deal<'py>(
    py: Python<'py>,
    users: Option<Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (seed, script) = (options::seed(seed)?, Script::of_package(py));
    let users = read_users(&users.map_or_else(|| script.list(intern!(py, "list_user")), Ok)?)?;
    let mut cards: Vec<_> = fresh_deck(&script)?.iter().collect();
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

fn read_users<'py>(users: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let read = |name: &Bound<'py, PyAny>| match name.hash() {
        Ok(_) => Ok(name.clone()),
        Err(_) => Err(wrong_type("a player's name must be text or another dict key", name)),
    };
    each(MOST_USERS, users, "users must be a list of the players' names", read)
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
