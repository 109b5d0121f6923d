//! `weights`, `evaluate` and `winners`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use smallvec::SmallVec;

use crate::classic::Scalar;
use crate::classic::weights::{self as core, Card};
use crate::python::convert::errors::{at_key, wrong_type};
use crate::python::convert::expected::{Discard, is_mapping};
use crate::python::convert::items::{Items, exactly, plain_text};
use crate::python::imports;
use crate::python::zhajinhua::card_classes::PyCard;

/// Return the script's five weights of a hand: single cards, pair, straight, straight flush, trips.
///
/// >>> weights(["♠9", "♥9", "♦9"])
/// [99.9, 0, 0, 0, 135000]
///
/// A hand is three cards as `fapai` writes them, one string of three, a `Hand`, or three `Card` objects.
/// As in the script there is no flush and no A-2-3; `cardtable.zhajinhua` has the full game.
#[pyfunction]
pub fn weights(hand: &Bound<'_, PyAny>) -> PyResult<[Scalar; 5]> {
    read_hand(hand).map(core::weights)
}

/// Return the greatest of a hand's `weights`, by which the script ranks hands.
///
/// >>> evaluate(["♠9", "♥9", "♦9"])
/// 135000
#[pyfunction]
pub fn evaluate(hand: &Bound<'_, PyAny>) -> PyResult<Scalar> {
    read_hand(hand).map(core::evaluate)
}

/// Return the names whose hands `evaluate` highest, given {name: cards} as `fapai` returns it.
///
/// >>> winners({"Ann": ["♠9", "♥9", "♦2"], "Bo": ["♠A", "♥K", "♦J"]})
/// ['Ann']
#[pyfunction]
pub fn winners<'py>(user_cards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    let (py, mut names, mut hands) = (user_cards.py(), Items::new(), SmallVec::<[_; 8]>::new());
    let mut seat = |(name, hand): (Bound<'py, PyAny>, Bound<'py, PyAny>)| {
        hands.push(read_hand(&hand).map_err(|error| at_key(error, &name, |name| format!("player {name}")))?);
        names.push(name);
        PyResult::Ok(())
    };
    if let Ok(table) = user_cards.cast_exact::<PyDict>() {
        // Reading a hand may run Python code that changes the dict, so the entries are taken first.
        table.iter().collect::<SmallVec<[_; 8]>>().into_iter().try_for_each(seat)?;
    } else if is_mapping(user_cards)? {
        let entries = user_cards.call_method0("items")?.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        entries.iter().try_for_each(|entry| seat(entry.extract()?))?;
    } else {
        return Err(wrong_type("user_cards must be a dict of each player's cards", user_cards));
    }
    PyList::new(py, core::winners(&hands).iter().map(|&seat| &names[seat]))
}

#[inline]
fn read_hand(hand: &Bound<'_, PyAny>) -> PyResult<[Card; 3]> {
    match hand.cast::<PyString>().or_none() {
        Some(text) => Ok(core::read_hand(&text.to_string_lossy())?),
        None => exactly(hand, "three cards are needed", read_card),
    }
}

#[inline(always)]
fn read_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    plain_text(card)
        .and_then(|text| core::read_card(text).or_none())
        .map_or_else(|| read_other_card(card), Ok)
}

#[cold]
fn read_other_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    if let Ok(card) = card.cast::<PyCard>() {
        return Ok(core::read_card(&card.get().0.to_string())?);
    }
    // An int could be a rank, or the number of a `Card`.
    let text = card
        .cast::<PyString>()
        .or_none()
        .ok_or_else(|| wrong_type("a card must be text, such as '♥10', or a Card", card))?
        .to_string_lossy();
    core::read_card(&text).or_else(|error| match core::split_label(&text) {
        Some(split) if imports::is_in_an_edited_deck(card)? => Ok(split),
        _ => Err(error.into()),
    })
}
