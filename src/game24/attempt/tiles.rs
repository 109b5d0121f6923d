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

/// The tiles after typed `steps`, which name numbers and not tiles; the checker says which are `remaining`.
/// Also the steps to show: `-4+8` is one, although the checker counts its minus as a step from 0.
pub(super) fn after_steps(
    mut tiles: Vec<Tile>,
    steps: Vec<Step>,
    remaining: &[Number],
    cards: &[Number],
) -> (Vec<Tile>, Vec<Step>) {
    // A number that no tile has is made of joined digits, or was a part of some.
    let take = |tiles: &mut Vec<Tile>, from: usize, value: &Number| match (from..tiles.len())
        .chain(0..from)
        .find(|&at| tiles[at].value == *value)
    {
        Some(at) => tiles.remove(at),
        None => Tile::card(cards.iter().position(|card| card == value).unwrap_or(0), value),
    };
    let mut shown = Vec::new();
    for step in &steps {
        let operands = [&step.left].into_iter().chain(&step.right).collect_vec();
        // Of equal numbers, neighbours are meant, as they must be where the order counts.
        let are_operands = |run: &[Tile]| run.iter().map(|tile| &tile.value).eq(operands.iter().copied());
        let start = tiles.windows(operands.len()).position(are_operands).unwrap_or(0);
        let (formula, place) = if is_leading_minus(step, &tiles) {
            let operand = take(&mut tiles, 0, operands[1]);
            (operand.formula_with(None, Token::Negate), operand.place)
        } else {
            shown.push(step.clone());
            let left = take(&mut tiles, start, &step.left);
            let right = step.right.as_ref().map(|right| take(&mut tiles, start, right));
            (left.formula_with(right.as_ref(), Token::Op(step.op)), right.unwrap_or(left).place)
        };
        let at = tiles.iter().take_while(|tile| tile.place < place).count();
        tiles.insert(at, Tile { value: step.result.clone(), formula, place });
    }
    let tiles = remaining.iter().map(|value| take(&mut tiles, 0, value)).collect();
    (tiles, if shown.is_empty() { steps } else { shown })
}

/// Whether the step subtracts from a 0 that it does not take from the table.
fn is_leading_minus(step: &Step, tiles: &[Tile]) -> bool {
    let zeros_before = tiles.iter().filter(|tile| tile.value == Number::ZERO).count();
    let zeros_after = step.remaining.iter().filter(|&number| *number == Number::ZERO).count();
    step.op == Operation::Basic(Op::Sub) && step.left == Number::ZERO && zeros_after >= zeros_before
}
