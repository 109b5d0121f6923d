//! How hard people find a puzzle.
//!
//! The model: a player finds each solution at the rate exp(-cost), where the cost is a weighted sum of the
//! solution's [features](super::features). Finding any solution solves the puzzle, so the rates add up. The
//! puzzle's "slowness" is minus the logarithm of the total rate: the logarithm of the expected time.
//!
//! The weights were fitted to people's times for the usual game: four cards of 1..13, and the target 24. No
//! times were available for other games, so they use the same weights, plus [`COST_OF_A_CARD`].

use itertools::Itertools;
use smallvec::SmallVec;

use super::difficulty_fit::{KNOTS, WEIGHTS};
use super::features::{Features, GradedHand, GradedStep, Operand};
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::parallel::StopCheck;
use crate::game24::rules::{BasicRules, Rules};
use crate::game24::solver::{PackedTree, solution_trees, sorted, sum_over_solutions};

/// Added to a solution's cost for each card beyond four, and subtracted for each card short of four. An
/// extra card multiplies the number of formulas to look through, which the features of one more step
/// understate.
const COST_OF_A_CARD: f64 = 1.5;
/// Other games map slowness to difficulty by a logistic curve of this scale: a slowness this far above the
/// usual game's median has the difficulty 0.73.
const SPREAD: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Band {
    Easy,
    Medium,
    Hard,
}

impl Band {
    pub const NAMED: [(&str, Self); 3] =
        [("easy", Self::Easy), ("medium", Self::Medium), ("hard", Self::Hard)];

    /// The band of a difficulty from 0 to 1. Each band is a third of that range.
    pub(super) fn of(difficulty: f64) -> Self {
        Self::NAMED[((difficulty * 3.0) as usize).min(2)].1
    }
}

/// Whether this is the game that the weights were fitted to, under whatever rules.
pub fn is_usual_game(cards: &[i64], target: &Number) -> bool {
    cards.len() == 4 && cards.iter().all(|card| (1..=13).contains(card)) && *target == Number::whole(24)
}

/// A difficulty from 0 to 1, or `None` if there is no solution. For the usual game it estimates the
/// fraction of solvable hands that people solve faster than this hand.
pub fn difficulty(cards: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<Option<f64>> {
    let (cards, rules) = (sorted(cards), rules.basic_for("difficulty")?);
    let ints = whole_cards(&cards)?;
    let Some(slowness) =
        slowness(&cards, GradedHand { cards: &ints, target: target.to_f64() }, target, rules, stop)?
    else {
        return Ok(None);
    };
    if !is_usual_game(&ints, target) {
        return Ok(Some(1.0 / (1.0 + ((KNOTS[KNOTS.len() / 2] - slowness) / SPREAD).exp())));
    }
    let above = KNOTS.partition_point(|&knot| knot < slowness).clamp(1, KNOTS.len() - 1);
    let between = (slowness - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1]);
    Ok(Some((((above - 1) as f64 + between) / (KNOTS.len() - 1) as f64).clamp(0.0, 1.0)))
}

pub fn has_a_difficulty(cards: &[Number]) -> bool {
    (2..=6).contains(&cards.len()) && cards.iter().all(|card| card.as_whole().is_some())
}

fn whole_cards(sorted: &[Number]) -> Result<SmallVec<[i64; 6]>> {
    if !has_a_difficulty(sorted) {
        return Err(invalid!(
            "difficulty takes 2 to 6 whole cards, not {}" | "只有 2 到 6 张整数牌才有难度，不能是 {}",
            sorted.iter().join(" ")
        ));
    }
    Ok(sorted.iter().filter_map(Number::as_whole).collect())
}

fn cost(features: &Features) -> f64 {
    features.iter().zip(WEIGHTS).map(|(feature, weight)| feature * weight).sum()
}

fn slowness(
    sorted: &[Number],
    hand: GradedHand,
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Option<f64>> {
    // People avoid negative steps where they can, so those solutions are not counted.
    let rules = if target.is_negative() { rules } else { rules.for_values_from_zero(sorted) };
    let cost_of_cards = |count: u32| COST_OF_A_CARD * (f64::from(count) - 4.0);
    let rate = if sorted.len() <= 4 {
        let rate = |tree: PackedTree| {
            (-cost(&features(tree, sorted, hand)) - cost_of_cards(tree.card_count())).exp()
        };
        solution_trees(sorted, target, rules, stop)?.into_iter().map(rate).sum()
    } else {
        // There may be millions of solutions, too many to list. But a solution's rate is a product over its
        // steps, so the sum for each subexpression can be computed once and reused.
        let steps =
            sum_over_solutions(sorted, target, rules, stop, &|[left, right], op, result, is_last| {
                let [left, right] = [left, right].map(|(value, is_card)| Operand { value, is_card });
                (-cost(&hand.step_features(GradedStep { left, op, right, result }, is_last)) - COST_OF_A_CARD)
                    .exp()
            })?;
        steps * (-cost(&hand.features()) - cost_of_cards(1)).exp()
    };
    Ok((rate > 0.0).then(|| -rate.ln()))
}

/// The features of each solution of the usual game, for the script that fits the weights.
pub fn solution_features(cards: &[Number]) -> Result<Vec<Features>> {
    let (cards, rules) = (sorted(cards), BasicRules { negatives: false, ..BasicRules::STANDARD });
    let hand = GradedHand { cards: &whole_cards(&cards)?, target: 24.0 };
    let trees = solution_trees(&cards, &Number::whole(24), rules, &StopCheck::never())?;
    Ok(trees.into_iter().map(|tree| features(tree, &cards, hand)).collect())
}

fn features(tree: PackedTree, sorted: &[Number], hand: GradedHand) -> Features {
    /// Adds the features of the steps of `tree`, and returns its value, exactly and as an operand.
    fn add(
        tree: PackedTree,
        is_last: bool,
        sorted: &[Number],
        hand: GradedHand,
        sums: &mut Features,
    ) -> (Number, Operand) {
        let Some((left, op, right)) = tree.split() else {
            let card = sorted[tree.place()].clone();
            let value = card.to_f64();
            return (card, Operand { value, is_card: true });
        };
        let [(exact_left, left), (exact_right, right)] =
            [left, right].map(|part| add(part, false, sorted, hand, sums));
        let exact = exact_left.apply(op, &exact_right).expect("a solution never divides by zero");
        let result = exact.to_f64();
        for (sum, feature) in
            sums.iter_mut().zip(hand.step_features(GradedStep { left, op, right, result }, is_last))
        {
            *sum += feature;
        }
        (exact, Operand { value: result, is_card: false })
    }
    let mut sums = hand.features();
    add(tree, true, sorted, hand, &mut sums);
    sums
}
