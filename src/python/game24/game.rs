//! The arguments `cards`, `target` and `rules`, where the cards may be a `Puzzle` that brings the other two.

use pyo3::prelude::*;

use super::numbers::{read_each_card, read_target};
use super::puzzle::PyPuzzle;
use super::rules::given_rules;
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::{Limit, Rules};
use crate::python::convert::options::Given;
use crate::python::signals::with_stop_check;

/// Passes on each card of a hand or a puzzle. Returns its rules, and the target that applies if none is given.
#[inline(always)]
pub fn read_cards(
    hand: &Bound<'_, PyAny>,
    given: Option<Rules>,
    limit: Limit,
    mut take: impl FnMut(Number),
) -> PyResult<(Rules, Number)> {
    let Ok(puzzle) = hand.cast_exact::<PyPuzzle>() else {
        let rules = given.unwrap_or(Rules::STANDARD);
        read_each_card(hand, rules.faces, limit.under(rules), take)?;
        return Ok((rules, Number::whole(24)));
    };
    let (rules, puzzle) = (puzzle.get().rules_unless(given)?, &puzzle.get().puzzle);
    limit.under(rules).admit(puzzle.cards().len())?;
    puzzle.cards().iter().for_each(|&card| take(Number::whole(card)));
    Ok((rules, puzzle.target.clone().within_limit()?))
}

#[inline(always)]
pub fn read_game(
    (hand, target, rules): (&Bound<'_, PyAny>, Given, Given),
    limit: Limit,
) -> PyResult<(NumberList, Number, Rules)> {
    let mut cards = NumberList::new();
    let (rules, usual_target) = read_cards(hand, given_rules(&rules)?, limit, |card| cards.push(card))?;
    Ok((cards, target.0.as_ref().map_or(Ok(usual_target), read_target)?, rules))
}

/// Reads the game, and runs `question`: without the GIL, if it may be long.
#[inline(always)]
pub fn ask<T: Send>(
    arguments: (&Bound<'_, PyAny>, Given, Given),
    limit: Limit,
    question: impl FnOnce(&[Number], &Number, Rules, &StopCheck) -> Result<T> + Send,
) -> PyResult<T> {
    let py = arguments.0.py();
    let (cards, target, rules) = read_game(arguments, limit)?;
    with_stop_check(py, cards.len() > 4, |stop| question(&cards, &target, rules, stop))
}
