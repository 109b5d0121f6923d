//! Questions about one hand, one table or one set of rules.

use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use super::card_classes::PyHand;
use super::reading::{read_hand, read_one_hand, read_table};
use super::rules_argument::{RulesArgument, read_rules};
use crate::python::convert::arrays::zeros;
use crate::zhajinhua::{self, Card, Score, settle_jokers};

/// Return a hand's score: higher wins, and hands of equal strength score the same.
///
/// >>> score("As Ah 2d") > score(["♠K", "♥K", "♦A"])
/// True
///
/// Without `rules` it uses those of a `Hand`, else `STANDARD`. Under `special_235` hands have no order,
/// so it raises ValueError: use `compare` or `showdown`. The numbers may change between releases.
#[pyfunction]
#[pyo3(signature = (hand, *, rules = None))]
pub fn score<'py>(hand: &Bound<'py, PyAny>, rules: Option<&Bound<'py, PyAny>>) -> PyResult<Score> {
    let (cards, rules) = read_one_hand(hand, rules)?;
    rules.get().rules.ensure_scores()?;
    Ok(rules.get().ranking().score(cards)?)
}

/// Return 1 if hand `a` beats hand `b`, 0 if they tie and -1 if it loses. They share one deck.
#[pyfunction]
#[pyo3(signature = (a, b, *, rules = None))]
pub fn compare<'py>(
    a: &Bound<'py, PyAny>,
    b: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
) -> PyResult<i8> {
    let mut rules = RulesArgument::new(a.py(), rules)?;
    let mut hands = [read_hand(a, &mut rules)?, read_hand(b, &mut rules)?];
    settle_jokers(hands.as_flattened_mut());
    Ok(rules.resolve()?.get().ranking().compare(hands)? as i8)
}

/// The fields of a `Showdown`: winners, players and hands.
#[pyfunction]
pub fn _showdown<'py>(
    hands: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
) -> PyResult<[Bound<'py, PyTuple>; 3]> {
    let (py, mut rules) = (hands.py(), RulesArgument::new(hands.py(), rules)?);
    let (players, mut hands) = read_table(hands, "hands", &mut rules)?;
    settle_jokers(hands.as_flattened_mut());
    let rules = rules.resolve()?;
    let winners = rules.get().ranking().showdown(&hands)?;
    let hands = hands.into_iter().map(|cards| PyHand::under(cards, &rules)).collect::<PyResult<Vec<_>>>()?;
    Ok([
        PyTuple::new(py, winners.into_iter().map(|seat| &players[seat]))?,
        PyTuple::new(py, &players)?,
        PyTuple::new(py, hands)?,
    ])
}

/// Return how many hands there are of each `Category` of the rules, in their order.
///
/// >>> frequencies()[Category.FLUSH]
/// 1096
#[pyfunction]
#[pyo3(signature = (*, rules = None))]
pub fn frequencies<'py>(py: Python<'py>, rules: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyDict>> {
    read_rules(py, rules)?.get().ranking().frequencies().into_py_dict(py)
}

/// Return every hand of the rules' deck as a row of three ints: shape (22100, 3) for a full deck.
#[pyfunction]
#[pyo3(signature = (*, rules = None))]
pub fn all_hands<'py>(
    py: Python<'py>,
    rules: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let ints: Vec<_> =
        zhajinhua::all_hands(read_rules(py, rules)?.get().rules.deck()).flatten().map(Card::int).collect();
    let array = zeros(py, &[ints.len() / 3, 3])?;
    array.try_readwrite()?.as_slice_mut()?.copy_from_slice(&ints);
    Ok(array)
}
