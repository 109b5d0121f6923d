//! The formulas by which four small cards above zero make their target, and a few that divide by zero.
//!
//! This is the usual game, for which working out all the values in plain loops is several times as quick as the
//! general search with its many branches. The formulas are those of the search, with the same order of operands.

use std::convert::Infallible;

use super::packed_tree::PackedTree;
use super::search::LastSteps;
use super::subsets::{Mask, Subsets};
use super::value::Width;
use crate::common::number::Number;
use crate::common::operator::Op;

/// A numerator and a denominator. Their products stay below 2^53, and so are exact.
type FloatFraction = (f64, f64);

/// The steps on `x` and `y`, and whether `y` stands first.
const STEPS: [(Op, bool); 6] = [
    (Op::Mul, false),
    (Op::Add, false),
    (Op::Sub, false),
    (Op::Sub, true),
    (Op::Div, false),
    (Op::Div, true),
];

/// The result of each of [`STEPS`].
#[inline(always)]
fn results((a, b): FloatFraction, (c, d): FloatFraction) -> [FloatFraction; 6] {
    let (ad, cb, bd) = (a * d, c * b, b * d);
    [(a * c, bd), (ad + cb, bd), (ad - cb, bd), (cb - ad, bd), (ad, cb), (cb, ad)]
}

fn joined(x: PackedTree, step: usize, y: PackedTree) -> PackedTree {
    match STEPS[step] {
        (op, false) => x.join(op, y),
        (op, true) => y.join(op, x),
    }
}

struct Hand {
    cards: [f64; 4],
    subsets: Subsets,
}

/// `None` if the cards or the target are of another kind.
pub fn four_card_trees(sorted: &[Number], target: &Number, last_steps: LastSteps) -> Option<Vec<PackedTree>> {
    let numbers = || sorted.iter().chain([target]);
    let are_plain = numbers().all(|number| number.as_whole().is_some_and(|whole| whole > 0));
    let cards: &[Number; 4] = sorted.try_into().ok()?;
    if !are_plain || Width::of(numbers(), true) != Width::SmallFraction {
        return None;
    }
    let hand = Hand { cards: cards.each_ref().map(Number::to_f64), subsets: Subsets::of(sorted) };
    let (target, mut trees) = (target.to_f64(), Vec::with_capacity(16));
    hand.each_split(hand.subsets.all, |small, large| {
        if last_steps.0 >> small & 1 == 0 {
            return;
        }
        if small.is_power_of_two() {
            hand.three_and_one(large, small, target, &mut trees);
        } else {
            hand.two_pairs(small, large, target, &mut trees);
        }
    });
    Some(trees)
}

impl Hand {
    #[inline(always)]
    fn each_split(&self, mask: Mask, mut visit: impl FnMut(Mask, Mask)) {
        let Ok(()) = self.subsets.each_split::<Infallible>(mask, |small, large| {
            visit(small, large);
            Ok(())
        });
    }

    /// The first card of `mask`.
    fn card(&self, mask: Mask) -> FloatFraction {
        (self.cards[mask.trailing_zeros() as usize % 4], 1.0)
    }

    fn pair_values(&self, pair: Mask) -> [FloatFraction; 6] {
        results(self.card(pair), self.card(pair & (pair - 1)))
    }

    fn pair_tree(&self, pair: Mask, step: usize) -> PackedTree {
        let second = pair & (pair - 1);
        let [x, y] = [pair ^ second, second].map(|card| PackedTree::card(self.subsets.canonical(card)));
        joined(x, step, y)
    }

    /// What `x` must be for each of [`STEPS`] on `x` and `y` to give the target.
    #[inline(always)]
    fn needs(target: f64, y: FloatFraction) -> [FloatFraction; 6] {
        let [product, sum, less_y, from_y, over_y, under_y] = results((target, 1.0), y);
        [over_y, less_y, sum, from_y, product, under_y]
    }

    fn three_and_one(&self, three: Mask, last: Mask, target: f64, trees: &mut Vec<PackedTree>) {
        let needs = Self::needs(target, self.card(last));
        self.each_split(three, |third, pair| {
            let values = self.pair_values(pair).map(|value| results(value, self.card(third)));
            each_match(values.as_flattened(), &needs, |at, step| {
                let tree = joined(self.pair_tree(pair, at / 6), at % 6, PackedTree::card(third));
                trees.push(joined(tree, step, PackedTree::card(last)));
            });
        });
    }

    fn two_pairs(&self, first: Mask, second: Mask, target: f64, trees: &mut Vec<PackedTree>) {
        let needs = self.pair_values(second).map(|value| Self::needs(target, value));
        each_match(needs.as_flattened(), &self.pair_values(first), |at, first_step| {
            trees.push(joined(self.pair_tree(first, first_step), at % 6, self.pair_tree(second, at / 6)));
        });
    }
}

/// Visits the places of each two equal fractions.
#[inline(always)]
fn each_match(many: &[FloatFraction], few: &[FloatFraction; 6], mut visit: impl FnMut(usize, usize)) {
    for (place, &(top, bottom)) in few.iter().enumerate() {
        let is_equal = |&(other_top, other_bottom): &FloatFraction| other_top * bottom == top * other_bottom;
        // Matches are rare, and a loop that cannot stop early is vectorised.
        if many.iter().fold(false, |any, other| any | is_equal(other)) {
            (0..many.len()).filter(|&at| is_equal(&many[at])).for_each(|at| visit(at, place));
        }
    }
}
