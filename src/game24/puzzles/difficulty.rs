//! How hard people find a hand of the usual game.
//!
//! A player finds each solution at the rate exp(-cost), where its cost is a weighted sum of
//! [`FEATURE_NAMES`]. The hand is solved when any one is found, so the rates add up.

use itertools::Itertools;

use super::difficulty_fit::{KNOTS, WEIGHTS};
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;
use crate::game24::rules::Rules;
use crate::game24::solver::{PackedTree, solution_trees, sorted};

pub const FEATURE_NAMES: [&str; 16] = [
    "sum of the cards, in kings",
    "different cards",
    "aces",
    "different cards that divide 24, aces aside",
    "steps that make 1",
    "steps that make another divisor of 24",
    "log size of the steps on the way",
    "steps that make a fraction",
    "products other than 24, with no factor of 1",
    "divisions, other than by 1 or by an equal",
    "a card cancelled by its twin",
    "a result subtracted from a card",
    "steps that add or subtract 1",
    "ends by joining two pairs",
    "ends with the lowest card",
    "ends with 12 + 12",
];

pub type Features = [f64; FEATURE_NAMES.len()];

/// A third of the scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Band(u8);

impl Band {
    pub const NAMED: [(&str, Self); 3] = [("easy", Self(0)), ("medium", Self(1)), ("hard", Self(2))];

    pub(super) fn of(difficulty: f64) -> Self {
        Self(((difficulty * 3.0) as u8).min(2))
    }
}

/// The estimated share of solvable hands that people solve faster; `None` if this one is unsolvable.
pub fn difficulty(cards: &[Number]) -> Result<Option<f64>> {
    let cost = |features: &Features| {
        features.iter().zip(WEIGHTS).map(|(feature, weight)| feature * weight).sum::<f64>()
    };
    let rate = solution_features(cards)?.iter().map(|features| (-cost(features)).exp()).sum1::<f64>();
    Ok(rate.map(|rate| {
        let slowness = -rate.ln();
        let above = KNOTS.partition_point(|&knot| knot < slowness).clamp(1, KNOTS.len() - 1);
        let between = (slowness - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1]);
        (((above - 1) as f64 + between) / (KNOTS.len() - 1) as f64).clamp(0.0, 1.0)
    }))
}

/// The features of each way to make 24 that never goes below zero, as people's ways do not.
pub fn solution_features(cards: &[Number]) -> Result<Vec<Features>> {
    let cards = sorted(cards);
    if cards.len() != 4 || !cards.iter().all(|card| matches!(card.as_whole(), Some(1..=13))) {
        return Err(invalid!(
            "difficulty is known only for four cards of 1..13, not for {}",
            cards.iter().join(" ")
        ));
    }
    let rules = Rules { negatives: false, ..Rules::STANDARD };
    let trees = solution_trees(&cards, &Number::whole(24), rules, &StopCheck::never())?;
    let cards: Vec<i64> = cards.iter().filter_map(Number::as_whole).collect();
    Ok(trees.into_iter().map(|tree| features(tree, &cards)).collect())
}

#[derive(Clone, Copy)]
struct Operand {
    value: f64,
    is_card: bool,
}

#[derive(Clone, Copy)]
struct Move {
    left: Operand,
    op: Op,
    right: Operand,
    result: f64,
}

impl Move {
    fn uses(&self, value: f64) -> bool {
        self.left.value == value || self.right.value == value
    }
}

/// Appends the steps of `tree`, and returns its value as a fraction and as an operand.
fn replay(tree: PackedTree, cards: &[i64], moves: &mut Vec<Move>) -> ((i64, i64), Operand) {
    let Some((left, op, right)) = tree.split() else {
        let card = cards[tree.place()];
        return ((card, 1), Operand { value: card as f64, is_card: true });
    };
    let ((exact_left, left), (exact_right, right)) =
        (replay(left, cards, moves), replay(right, cards, moves));
    let exact = op.on_fractions(exact_left, exact_right);
    let result = exact.0 as f64 / exact.1 as f64;
    moves.push(Move { left, op, right, result });
    (exact, Operand { value: result, is_card: false })
}

fn features(tree: PackedTree, cards: &[i64]) -> Features {
    let mut moves = Vec::with_capacity(3);
    replay(tree, cards, &mut moves);
    let (last, on_the_way) = (moves[2], &moves[..2]);
    let steps = |test: &dyn Fn(&Move) -> bool| moves.iter().filter(|step| test(step)).count() as f64;
    let divides_24 = |value: f64| [2.0, 3.0, 4.0, 6.0, 8.0, 12.0].contains(&value);
    let are_equal = |step: &Move| step.left.value == step.right.value;
    [
        cards.iter().sum::<i64>() as f64 / 13.0,
        cards.iter().dedup().count() as f64,
        cards.iter().filter(|&&card| card == 1).count() as f64,
        cards.iter().dedup().filter(|&&card| divides_24(card as f64)).count() as f64,
        steps(&|step| step.result == 1.0),
        steps(&|step| divides_24(step.result)),
        on_the_way.iter().map(|step| step.result.ln_1p()).sum(),
        steps(&|step| step.result.fract() != 0.0),
        steps(&|step| step.op == Op::Mul && !step.uses(1.0) && step.result != 24.0),
        steps(&|step| step.op == Op::Div && step.right.value != 1.0 && !are_equal(step)),
        steps(&|step| !step.op.commutes() && step.left.is_card && step.right.is_card && are_equal(step)),
        steps(&|step| step.op == Op::Sub && step.left.is_card && !step.right.is_card),
        steps(&|step| !step.op.is_multiplicative() && step.uses(1.0)),
        f64::from(!last.left.is_card && !last.right.is_card),
        f64::from(
            [last.left, last.right].iter().any(|operand| operand.is_card && operand.value == cards[0] as f64),
        ),
        f64::from(last.op == Op::Add && are_equal(&last)),
    ]
}
