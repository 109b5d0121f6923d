//! The features that make a solution hard to find. In their names, "24" stands for any target.

use itertools::Itertools;

use crate::common::operator::Op;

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

#[derive(Clone, Copy)]
pub struct Operand {
    pub value: f64,
    pub is_card: bool,
}

#[derive(Clone, Copy)]
pub struct GradedStep {
    pub left: Operand,
    pub op: Op,
    pub right: Operand,
    pub result: f64,
}

/// Sorted cards and their target. A solution's features are the hand's features plus each step's features.
#[derive(Clone, Copy)]
pub struct GradedHand<'a> {
    pub cards: &'a [i64],
    pub target: f64,
}

impl GradedHand<'_> {
    fn divides_target(self, value: f64) -> bool {
        (2.0..self.target.abs()).contains(&value) && value.fract() == 0.0 && self.target % value == 0.0
    }

    pub fn features(self) -> Features {
        let (mut features, cards) = (Features::default(), self.cards.iter());
        // The weights were fitted to cards up to 13. A larger card counts as 13 in the sum of the cards,
        // and the excess goes into the "log size" feature.
        features[0] = cards.clone().map(|card| card.abs().min(13)).sum::<i64>() as f64 / 13.0;
        features[6] = cards.clone().map(|card| (card.abs().max(13) as f64 / 13.0).ln()).sum();
        features[1] = cards.clone().dedup().count() as f64;
        features[2] = cards.clone().filter(|&&card| card == 1).count() as f64;
        features[3] = cards.dedup().filter(|&&card| self.divides_target(card as f64)).count() as f64;
        features
    }

    pub fn step_features(
        self,
        GradedStep { left, op, right, result }: GradedStep,
        is_last: bool,
    ) -> Features {
        let (are_equal, uses_one) = (left.value == right.value, left.value == 1.0 || right.value == 1.0);
        let is_lowest_card = |operand: Operand| operand.is_card && operand.value == self.cards[0] as f64;
        let flag = f64::from;
        [
            0.0,
            0.0,
            0.0,
            0.0,
            flag(result == 1.0),
            flag(self.divides_target(result)),
            if is_last { 0.0 } else { result.abs().ln_1p() },
            flag(result.fract() != 0.0),
            flag(op == Op::Mul && !uses_one && result != self.target),
            flag(op == Op::Div && right.value != 1.0 && !are_equal),
            flag(!op.commutes() && left.is_card && right.is_card && are_equal),
            flag(op == Op::Sub && left.is_card && !right.is_card),
            flag(!op.is_multiplicative() && uses_one),
            flag(is_last && !left.is_card && !right.is_card),
            flag(is_last && (is_lowest_card(left) || is_lowest_card(right))),
            flag(is_last && op == Op::Add && are_equal),
        ]
    }
}
