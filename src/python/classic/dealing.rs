//! `fapai` and `deal`.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyCFunction, PyDict, PyList, PyString, PyTuple};
use smallvec::SmallVec;

use super::list_card::ListCard;
use super::lookup::{self, Dealer};
use crate::classic::shuffle::{replay, shuffle_last};
use crate::common::error::invalid;
use crate::python::convert::errors::{show, wrong_type};
use crate::python::convert::expected::if_fit;
use crate::python::convert::items::each;
use crate::python::convert::options;
use crate::python::imports;

const MOST_USERS: usize = 100_000;

pub fn fapai<'py>(
    dealer: &Bound<'py, Dealer>,
    users: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (users, list_card, shuffle) =
        (read_users(dealer, users)?, ListCard::of(dealer)?, lookup::shuffle(dealer)?);
    let list = &list_card.list;
    let mut cards = list.to_tuple();
    let generator = generator_behind(&shuffle)?.filter(|_| cards.len() < 1 << 26);
    if generator.is_none() {
        // A replaced shuffle may add or remove cards. The list is put back, so that an error changes nothing.
        shuffle.call1((list,))?;
        let unshuffled = std::mem::replace(&mut cards, list.to_tuple());
        list_card.replace_cards(&unshuffled)?;
    }
    if cards.len() < 3 * users.len() {
        let advice = [
            "call create_card() for a fresh deck, or use deal()",
            "请先调用 create_card() 换一副新牌，或改用 deal()。",
        ];
        return Err(PyIndexError::new_err(too_few_cards(users.len(), cards.len(), "list_card", advice)));
    }
    let mut order = in_order(&cards);
    if let Some(generator) = generator {
        shuffle_as_cpython(dealer.py(), &mut order, generator)?;
    }
    let hands = hand_out(&users, &cards, &order)?;
    let left = order[..order.len() - 3 * users.len()].iter().map(|&place| Place(&cards, place));
    list_card.leave(&PyList::new(dealer.py(), left)?)?;
    Ok(hands)
}

/// The places of the cards. Shuffling places, not Python objects, leaves their reference counts alone.
fn in_order(cards: &Bound<'_, PyTuple>) -> SmallVec<[u32; 64]> {
    (0..cards.len() as u32).collect()
}

/// The card at a place in a deck.
struct Place<'a, 'py>(&'a Bound<'py, PyTuple>, u32);

impl<'a, 'py> IntoPyObject<'py> for Place<'a, 'py> {
    type Target = PyAny;
    type Output = Borrowed<'a, 'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, _: Python<'py>) -> PyResult<Self::Output> {
        self.0.get_borrowed_item(self.1 as usize)
    }
}

/// The methods of the `random` module's generator.
struct Generator {
    shuffle: Py<PyAny>,
    random: Py<PyAny>,
    getrandbits: Py<PyAny>,
}

/// The generator that `shuffle` draws from, if it is the `random` module's own shuffle.
fn generator_behind(shuffle: &Bound<'_, PyAny>) -> PyResult<Option<&'static Generator>> {
    // `random.shuffle` may have been replaced before we were imported, so comparing with it proves
    // nothing. The real one is a method of `random._inst`, named `shuffle` and defined in `random`.
    static UNTOUCHED: PyOnceLock<Generator> = PyOnceLock::new();
    let py = shuffle.py();
    if UNTOUCHED.get(py).is_none() {
        let module = imports::random(py)?;
        let untouched = || {
            let (instance, function) = (shuffle.getattr("__self__")?, shuffle.getattr("__func__")?);
            let is_untouched = instance.is(module.getattr("_inst")?)
                && function.getattr("__globals__")?.is(module.dict())
                && function.getattr("__name__")?.eq("shuffle")?;
            let method =
                |name| PyResult::Ok(instance.getattr(name)?.cast_into::<PyCFunction>()?.into_any().unbind());
            let (random, getrandbits) = (method("random")?, method("getrandbits")?);
            Ok(is_untouched.then(|| Generator { shuffle: shuffle.clone().unbind(), random, getrandbits }))
        };
        if let Some(generator) = if_fit(py, untouched())?.flatten() {
            UNTOUCHED.get_or_init(py, || generator);
        }
    }
    Ok(UNTOUCHED.get(py).filter(|generator| shuffle.is(&generator.shuffle)))
}

/// Several times faster than calling `random.shuffle`, and leaves the generator in the same state.
fn shuffle_as_cpython(py: Python<'_>, order: &mut [u32], generator: &Generator) -> PyResult<()> {
    // `random()` is made of the top 27 and 26 bits of two words, and a shuffle of under 2^26 cards uses no
    // others. Its float costs less than the large int that `getrandbits` would build.
    replay(order, order.len(), |words| {
        let (pairs, singles) = words.as_chunks_mut();
        for pair in pairs {
            let bits = (generator.random.call0(py)?.extract::<f64>(py)? * (1_u64 << 53) as f64) as i64;
            *pair = [((bits >> 26) as u32) << 5, (bits as u32) << 6];
        }
        for word in singles {
            *word = generator.getrandbits.call1(py, (32,))?.extract(py)?;
        }
        Ok(())
    })
}

pub fn deal<'py>(
    dealer: &Bound<'py, Dealer>,
    users: Option<Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, seed, users) = (dealer.py(), options::seed(seed)?, read_users(dealer, users)?);
    let cards = ListCard::of(dealer)?.next_cards()?;
    if cards.len() < 3 * users.len() {
        let advice = ["deal to fewer players", "请减少人数。"];
        return Err(PyValueError::new_err(too_few_cards(users.len(), cards.len(), "a deck", advice)));
    }
    let mut order = in_order(&cards);
    shuffle_last(&mut order, 3 * users.len(), seed)?;
    let hands = hand_out(&users, &cards, &order)?;
    for (seat, user) in users.iter().enumerate().filter(|_| hands.len() < users.len()) {
        if PyList::new(py, &users[..seat])?.contains(user)? {
            return Err(invalid!(
                "{} is among the users twice: each player needs a name of their own"
                    | "有两个玩家都叫 {}，请改掉一个",
                show(user)?
            )
            .into());
        }
    }
    Ok(hands)
}

/// The players that a call names, or else `list_user`.
fn read_users<'py>(
    dealer: &Bound<'py, Dealer>,
    users: Option<Bound<'py, PyAny>>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let users = match users {
        Some(users) => users,
        // The script loops over its `list_user`, so "甲乙丙丁" is four players there.
        None => match lookup::list(dealer, intern!(dealer.py(), "list_user"))? {
            names if names.is_instance_of::<PyString>() => names.try_iter()?.into_any(),
            users => users,
        },
    };
    let read = |name: &Bound<'py, PyAny>| match if_fit(name.py(), name.hash())? {
        Some(_) => Ok(name.clone()),
        None => Err(wrong_type("a player's name must be text or another dict key", name)),
    };
    each(MOST_USERS, &users, "users must be a list of the players' names", read)
}

/// In both languages, as it is the first error that most of the script's readers meet.
#[cold]
fn too_few_cards(players: usize, cards: usize, place: &str, advice: [&str; 2]) -> String {
    let (needed, [english, chinese]) = (3 * players, advice);
    format!(
        "dealing to {players} takes {needed} cards, but there are {cards} in {place}: {english}\n\
         牌不够了：{players} 个人要发 {needed} 张，现在只有 {cards} 张。{chinese}"
    )
}

/// Gives each user three cards from the end of `order`.
fn hand_out<'py>(
    users: &[Bound<'py, PyAny>],
    cards: &Bound<'py, PyTuple>,
    order: &[u32],
) -> PyResult<Bound<'py, PyDict>> {
    let hands = PyDict::new(cards.py());
    for (user, places) in users.iter().zip(order.rchunks(3)) {
        hands.set_item(
            user,
            PyList::new(cards.py(), places.iter().rev().map(|&place| Place(cards, place)))?,
        )?;
    }
    Ok(hands)
}
