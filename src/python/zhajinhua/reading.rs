//! Reads cards, hands and tables from Python objects. The core checks later that the cards are in the deck.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString};

use super::card_classes::{PyCard, PyHand};
use super::rules::PyRules;
use super::rules_argument::RulesArgument;
use crate::common::error::invalid;
use crate::python::convert::errors::{at_key, show, wrong_type};
use crate::python::convert::expected::{Discard, if_fit, is_mapping};
use crate::python::convert::items::{Items, exactly, is_bool, plain_text, small_int, up_to, wrong_count};
use crate::zhajinhua::{Card, Cards, MOST_PLAYERS, settle_jokers};

/// Reads one card. With this, `read_hand`, `read_cards` and `read_table`, the caller must call
/// `settle_jokers`.
#[inline(always)]
pub fn read_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    if let Some(int) = small_int(card) {
        return Ok(Card::from_int(int)?);
    }
    if let Some(text) = plain_text(card) {
        return Ok(Card::read(text)?);
    }
    read_other_card(card)
}

#[inline(never)]
fn read_other_card(card: &Bound<'_, PyAny>) -> PyResult<Card> {
    const WANTED: &str = "a card must be text, an int or a Card";
    if let Ok(text) = card.cast::<PyString>() {
        return Ok(Card::read(&text.to_string_lossy())?);
    }
    if let Ok(card) = card.cast_exact::<PyCard>() {
        return Ok(card.get().0);
    }
    if is_bool(card)? {
        return Err(wrong_type(WANTED, card));
    }
    match card.extract::<i64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(card.py()) => {
            Err(Card::no_such_int(show(card)?).into())
        }
        read => match if_fit(card.py(), read)? {
            Some(int) => Ok(Card::from_int(int)?),
            None if card.is_instance_of::<PyFloat>() => {
                Err(wrong_type(format_args!("{WANTED} (a missing value turns a column into floats)"), card))
            }
            None => Err(wrong_type(WANTED, card)),
        },
    }
}

#[inline(always)]
pub fn read_hand(hand: &Bound<'_, PyAny>, rules: &mut RulesArgument) -> PyResult<[Card; 3]> {
    const WANTED: &str = "three cards are needed";
    if let Ok(hand) = hand.cast_exact::<PyHand>() {
        rules.note_hand(&hand.get().rules)?;
        return Ok(hand.get().cards);
    }
    if hand.is_instance_of::<PyDict>() {
        return Err(wrong_type(WANTED, hand));
    }
    let Ok(text) = hand.cast::<PyString>() else { return exactly(hand, WANTED, read_card) };
    let cards = Card::read_all(&text.to_string_lossy())?;
    cards[..].try_into().or_none().ok_or_else(|| wrong_count(WANTED, hand, cards.len(), usize::MAX))
}

/// The hand of a call that takes just one, and the rules that apply.
#[inline(always)]
pub fn read_one_hand<'py>(
    hand: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
) -> PyResult<([Card; 3], Bound<'py, PyRules>)> {
    let mut rules = RulesArgument::new(hand.py(), rules)?;
    let mut cards = read_hand(hand, &mut rules)?;
    settle_jokers(&mut cards);
    Ok((cards, rules.resolve()?))
}

/// Up to `most` cards: one card, one string, a `Hand`, or a list of any of these.
pub fn read_cards(
    cards: &Bound<'_, PyAny>,
    name: &str,
    most: usize,
    rules: &mut RulesArgument,
) -> PyResult<Cards> {
    let wanted = format!("{name} must be up to {most} cards");
    let is_single_item = cards.is_instance_of::<PyString>()
        || cards.is_instance_of::<PyHand>()
        || cards.is_instance_of::<PyCard>();
    // Iterating over a dict of hands would read its keys as cards.
    if cards.is_instance_of::<PyInt>() || cards.is_instance_of::<PyDict>() {
        return Err(wrong_type(format_args!("{wanted}, as a list or one string"), cards));
    }
    let mut read = Cards::new();
    for item in if is_single_item { Items::from_elem(cards.clone(), 1) } else { up_to(most, cards, &wanted)? }
    {
        match item.cast::<PyString>() {
            Ok(text) if is_single_item || !text.is_empty()? => {
                read.extend(Card::read_all(&text.to_string_lossy())?)
            }
            _ if item.is_instance_of::<PyHand>() => read.extend(read_hand(&item, rules)?),
            _ => read.push(read_card(&item)?),
        }
    }
    if read.len() > most {
        Err(invalid!("{wanted}, but {} holds more" | "{} 的牌太多了，最多 {most} 张", show(cards)?).into())
    } else {
        Ok(read)
    }
}

/// Reads a list or a dict of hands. Returns the players, as indices or keys, and their cards.
pub fn read_table<'py>(
    hands: &Bound<'py, PyAny>,
    name: &str,
    rules: &mut RulesArgument,
) -> PyResult<(Items<'py>, Vec<[Card; 3]>)> {
    let (py, wanted) = (hands.py(), format!("{name} must be a list or a dict of hands"));
    if hands.is_instance_of::<PyString>() || hands.is_instance_of::<PyHand>() {
        return Err(wrong_type(&wanted, hands));
    }
    let has_keys = is_mapping(hands)?;
    let items = up_to(MOST_PLAYERS, hands, &wanted)?;
    if items.len() > MOST_PLAYERS {
        return Err(invalid!(
            "too many players: no deck serves more than {MOST_PLAYERS}"
                | "人太多了：一副牌最多够 {MOST_PLAYERS} 个人"
        )
        .into());
    }
    let (mut players, mut cards) = (Items::new(), Vec::new());
    for (seat, item) in items.into_iter().enumerate() {
        let (player, hand) = if has_keys {
            (item.clone(), hands.get_item(item)?)
        } else {
            (PyInt::new(py, seat).into_any(), item)
        };
        cards.push(
            read_hand(&hand, rules)
                .map_err(|error| at_key(error, &player, |key| format!("{name}[{key}]")))?,
        );
        players.push(player);
    }
    Ok((players, cards))
}
