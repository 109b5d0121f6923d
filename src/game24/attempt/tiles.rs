//! The numbers on the table, and how each was made.

use itertools::Itertools;

use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::operation::Operation;

/// A card, or what some cards have become.
#[derive(Debug, Clone)]
pub struct Tile {
    pub value: Number,
    pub formula: Expression,
    /// The place in the hand of the card that it is, or that it lies on.
    pub place: usize,
}

impl Tile {
    pub(super) fn card(place: usize, value: &Number) -> Self {
        let formula =
            Expression { tokens: [Token::Card][..].into(), cards: std::slice::from_ref(value).into() };
        Self { value: value.clone(), formula, place }
    }

    pub fn is_card(&self) -> bool {
        self.formula.tokens.len() == 1
    }

    /// Whether it is a card of 0 to 9, or several side by side.
    pub(super) fn is_digits(&self) -> bool {
        let digits = Number::ZERO..=Number::whole(9);
        self.formula.tokens.iter().all(|token| matches!(token, Token::Card | Token::Digit))
            && self.formula.cards.iter().all(|card| digits.contains(card))
    }

    /// This tile's formula, then that of `right`, then `last`.
    pub(super) fn formula_with(&self, right: Option<&Self>, last: Token) -> Expression {
        let mut formula = self.formula.clone();
        if let Some(right) = right {
            formula.tokens.extend_from_slice(&right.formula.tokens);
            formula.cards.extend(right.formula.cards.iter().cloned());
        }
        formula.tokens.push(last);
        formula
    }

    /// This tile's digits, and then those of `right`.
    pub(super) fn digits_with(&self, right: &Self) -> Expression {
        let mut formula = self.formula.clone();
        formula.tokens.extend(right.formula.cards.iter().map(|_| Token::Digit));
        formula.cards.extend(right.formula.cards.iter().cloned());
        formula
    }
}

/// The tiles after typed `steps`, which name numbers and not tiles. The checker says which are `remaining`.
pub(super) fn after_steps(
    tiles: &[Tile],
    steps: &[Step],
    remaining: &[Number],
    cards: &[Number],
) -> Vec<Tile> {
    let mut tiles = tiles.to_vec();
    // A number that no tile has is made of joined digits, or was a part of some.
    let take =
        |tiles: &mut Vec<Tile>, value: &Number| match tiles.iter().position(|tile| tile.value == *value) {
            Some(at) => tiles.remove(at),
            None => Tile::card(cards.iter().position(|card| card == value).unwrap_or(0), value),
        };
    for step in steps {
        let is_negation = is_leading_minus(step, tiles.iter().map(|tile| &tile.value));
        let left = take(&mut tiles, &step.left);
        let right = step.right.as_ref().map(|right| take(&mut tiles, right));
        let formula = match &right {
            Some(right) if is_negation => right.formula_with(None, Token::Negate),
            _ => left.formula_with(right.as_ref(), Token::Op(step.op)),
        };
        tiles.push(Tile { value: step.result.clone(), formula, place: right.unwrap_or(left).place });
    }
    remaining.iter().map(|value| take(&mut tiles, value)).collect()
}

/// The checker counts a leading minus as a step from 0.
pub(super) fn is_leading_minus<'a>(step: &Step, mut on_table: impl Iterator<Item = &'a Number>) -> bool {
    step.op == Operation::Basic(Op::Sub) && step.left == Number::ZERO && !on_table.contains(&Number::ZERO)
}
