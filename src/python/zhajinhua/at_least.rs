//! The argument `at_least=`.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::card_classes::{PyCard, PyHand};
use super::reading::read_hand;
use super::rules_argument::RulesArgument;
use crate::common::error::invalid;
use crate::common::text::list_names;
use crate::python::convert::errors::{at, show};
use crate::python::convert::expected::{Discard, extracted};
use crate::python::convert::items::each;
use crate::python::imports::categories;
use crate::zhajinhua::{AtLeast, Card, Category, MOST_PLAYERS, settle_jokers};

const WANTED: &str =
    "at_least must be a Category, its name or a hand, or a list with one or None for each opponent";

pub fn read_at_least(
    given: &Bound<'_, PyAny>,
    opponents: usize,
    rules: &mut RulesArgument,
) -> PyResult<Vec<AtLeast>> {
    let name_the_argument = |error| at(given.py(), error, "at_least");
    if given.is_none()
        || category(given)?.is_some()
        || given.is_instance_of::<PyString>()
        || given.is_instance_of::<PyHand>()
    {
        return Ok(vec![read_one(given, rules).map_err(name_the_argument)?]);
    }
    let items = each(MOST_PLAYERS, given, WANTED, |item| Ok(item.clone()))?;
    if let Some(first) = items.first()
        && is_one_card(first)?
    {
        return Ok(vec![
            read_one(items.into_pyobject(given.py())?.as_any(), rules).map_err(name_the_argument)?,
        ]);
    }
    if items.len() != opponents {
        return Err(invalid!(
            "{WANTED}, but it has {} items for {opponents} unknown hands"
                | "at_least 写了 {} 项，而未知的对手有 {opponents} 家",
            items.len()
        )
        .into());
    }
    items.iter().map(|item| read_one(item, rules).map_err(name_the_argument)).collect()
}

/// The category that `given` is or names. A plain int means a card here, never a category.
fn category(given: &Bound<'_, PyAny>) -> PyResult<Option<Category>> {
    if let Ok(name) = given.cast::<PyString>() {
        return Ok(Category::named(&name.to_string_lossy()).or_none());
    }
    let members = categories(given.py())?;
    for category in Category::ALL {
        if members.get_item(category as u8)?.is(given) {
            return Ok(Some(category));
        }
    }
    Ok(None)
}

fn is_one_card(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(match item.cast::<PyString>().or_none() {
        Some(text) => Card::read(&text.to_string_lossy()).or_none().is_some(),
        None => {
            item.is_instance_of::<PyCard>() || category(item)?.is_none() && extracted::<i64>(item)?.is_some()
        }
    })
}

fn read_one(given: &Bound<'_, PyAny>, rules: &mut RulesArgument) -> PyResult<AtLeast> {
    if given.is_none() {
        return Ok(AtLeast::Anything);
    }
    if let Some(category) = category(given)? {
        return Ok(AtLeast::Category(category));
    }
    let is_word = given.cast::<PyString>().or_none().is_some_and(|text| {
        text.to_string_lossy().split_whitespace().take(8).all(|word| Card::read_all(word).or_none().is_none())
    });
    if is_word {
        let names = list_names(&Category::ALL.map(|category| (category.name(), ())));
        return Err(invalid!(
            "{} is no hand, and none of {names}" | "{} 既不是一手牌，也不是牌型。牌型有 {names}",
            show(given)?
        )
        .into());
    }
    let mut cards = read_hand(given, rules)?;
    settle_jokers(&mut cards);
    Ok(AtLeast::Hand(cards))
}
