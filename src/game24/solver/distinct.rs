//! Every solution that differs from the others by more than rearranging.
//!
//! Two solutions are the same if they are the same rational function of the card values, or are so
//! once factors and divisors worth 1 are dropped. To compare functions, each card value is replaced by
//! a fixed random number modulo a large prime. With 1, 2, 3, 4 standing for a, b, c, d, both
//! `(a+b+c)*d` and `d*(c+(b+a))` give one residue, and `a*b*c*d` another.
//!
//! Equal functions always give equal residues, so nothing is listed twice. Different ones agree only
//! if the point is a root of their difference. That has degree 12 at most, so the chance is under 2^-57
//! for each pair, and no solution is lost but by that chance.

use itertools::Itertools;

use super::method::prefilter;
use super::packed_tree::PackedTree;
use super::residue::{POINT, Residue};
use super::search::{Search, found};
use super::solve::sorted;
use super::subsets::Mask;
use super::value::{Value, Width, with_value};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::game24::expression::Expression;
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;

/// The simplest solution of each kind, simplest first.
pub fn solutions(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Vec<Expression>> {
    Limit::SOLUTIONS.admit(cards.len())?;
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, stop)?;
    normalise(&mut trees);

    // Each tree points to a simpler one of its kind, or to itself.
    let mut simpler: Vec<usize> = (0..trees.len()).collect();
    let simplest = |simpler: &mut [usize], mut at: usize| {
        while simpler[at] != at {
            simpler[at] = simpler[simpler[at]];
            at = simpler[at];
        }
        at
    };
    let mut keys = Vec::with_capacity(trees.len());
    for function in [|tree: &Tree| tree.function.0.0, |tree: &Tree| tree.without_ones.0.0] {
        keys.clear();
        keys.extend(trees.iter().map(function).zip(0..));
        keys.sort_unstable();
        for (&(_, a), &(_, b)) in keys.iter().tuple_windows().filter(|(a, b)| a.0 == b.0) {
            let (a, b) = (simplest(&mut simpler, a), simplest(&mut simpler, b));
            if trees[a].rank() < trees[b].rank() { simpler[b] = a } else { simpler[a] = b }
        }
    }
    let kinds = trees.iter().enumerate().filter(|&(at, _)| simpler[at] == at).map(|(_, tree)| tree);
    Ok(kinds
        .sorted_unstable_by_key(|tree| tree.rank())
        .map(|tree| tree.packed.to_expression(&cards, rules))
        .collect())
}

/// Every tree that solves a small hand, counting a+b and b+a as one.
pub fn solution_trees(
    sorted: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Vec<PackedTree>> {
    let trees = trees(sorted, target, rules, stop)?;
    Ok(trees.iter().map(|tree| tree.packed).sorted_unstable().dedup().collect())
}

fn trees(sorted: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<Vec<Tree>, Stopped> {
    let mut trees = Vec::new();
    if let Some(last_steps) = prefilter(sorted, target, rules) {
        trees.reserve(64);
        with_value!(Width::of(sorted.iter().chain([target]), rules.fractions), V => {
            let search = Search::<V>::new(sorted, rules, last_steps, stop);
            let lister = TreeLister { cards: sorted, search: &search, one: V::new(&Number::whole(1)) };
            for mask in search.subsets.usable(rules.use_all) {
                if !mask.is_power_of_two() || sorted[mask.trailing_zeros() as usize] == *target {
                    lister.list_trees(mask, &V::new(target), &mut trees)?;
                }
            }
        });
    }
    Ok(trees)
}

#[derive(Clone, Copy)]
struct Tree {
    packed: PackedTree,
    /// How hard the tree is to follow. A fraction outweighs any negatives, and those any operators.
    effort: u32,
    function: (Residue, Residue),
    without_ones: (Residue, Residue),
}

impl Tree {
    fn rank(&self) -> impl Ord + use<> {
        (self.packed.card_count(), self.effort, self.packed)
    }
}

struct TreeLister<'a, V> {
    cards: &'a [Number],
    search: &'a Search<'a, V>,
    one: V,
}

impl<V: Value> TreeLister<'_, V> {
    /// Past this many trees, alike ones are merged. Zeros and ones can give millions of only a few kinds.
    const MERGE_FROM: usize = 8192;

    /// Appends every tree in which the cards of `mask` make `value`. A single card must be it.
    fn list_trees(&self, mask: Mask, value: &V, trees: &mut Vec<Tree>) -> Result<(), Stopped> {
        if mask.is_power_of_two() {
            let card = &self.cards[mask.trailing_zeros() as usize];
            let variable =
                self.cards.iter().position(|other| other == card).filter(|_| *card != Number::ZERO);
            let function = (variable.map_or(Residue(0), |variable| POINT[variable]), Residue(1));
            trees.push(Tree { packed: PackedTree::card(mask), effort: 0, function, without_ones: function });
            return Ok(());
        }
        let step_effort = u32::from(!value.is_whole()) << 20 | u32::from(value.sign().is_lt()) << 10;
        let (first, mut merge_at) = (trees.len(), Self::MERGE_FROM);
        let outcome = self.search.each_way(mask, value, |left, op, right| {
            // The operands' trees go on the end of the list, and are removed once every pair has been joined.
            let lefts = trees.len();
            self.list_trees(left.0, left.1, trees)?;
            let rights = trees.len();
            self.list_trees(right.0, right.1, trees)?;
            let joined = trees.len();
            let drop_left = op == Op::Mul && left.1.equals(&self.one);
            let drop_right = op.is_multiplicative() && right.1.equals(&self.one);
            for (left, right) in itertools::iproduct!(lefts..rights, rights..joined) {
                let (left, right) = (trees[left], trees[right]);
                let tree = |without_ones| Tree {
                    packed: left.packed.join(op, right.packed),
                    effort: left.effort + right.effort + step_effort + operator_effort(op),
                    function: op.on_fractions(left.function, right.function),
                    without_ones,
                };
                // Of two factors worth 1 either may go, as either order of them is a solution.
                trees.extend(drop_left.then(|| tree(right.without_ones)));
                trees.extend(drop_right.then(|| tree(left.without_ones)));
                trees.extend(
                    (!drop_left && !drop_right)
                        .then(|| tree(op.on_fractions(left.without_ones, right.without_ones))),
                );
            }
            self.search.stop.tick(trees.len() - joined)?;
            trees.drain(lefts..joined);
            if trees.len() - first > merge_at {
                merge_alike(trees, first);
                merge_at = Self::MERGE_FROM + 2 * (trees.len() - first);
            }
            Ok(())
        });
        found(outcome).map(drop)
    }
}

fn operator_effort(op: Op) -> u32 {
    match op {
        Op::Add | Op::Mul => 2,
        Op::Sub => 3,
        Op::Div => 5,
    }
}

/// Of the trees from `first` on that agree in both functions, keeps the simplest.
fn merge_alike(trees: &mut Vec<Tree>, first: usize) {
    let mut tail = trees.split_off(first);
    normalise(&mut tail);
    let kind = |tree: &Tree| (tree.function.0.0, tree.without_ones.0.0);
    tail.sort_unstable_by_key(|tree| (kind(tree), tree.rank()));
    tail.dedup_by_key(|tree| kind(tree));
    trees.append(&mut tail);
}

/// Makes every denominator 1, so that equal functions have equal numerators.
///
/// Multiplying each numerator by all the other denominators leaves just one inverse to find.
fn normalise(trees: &mut [Tree]) {
    if trees.is_empty() {
        return;
    }
    let mut product = Residue(1);
    for (top, bottom) in trees.iter_mut().flat_map(|tree| [&mut tree.function, &mut tree.without_ones]) {
        (*top, product) = (*top * product, product * *bottom);
    }
    let mut inverse = product.inverse();
    for (top, bottom) in trees.iter_mut().rev().flat_map(|tree| [&mut tree.without_ones, &mut tree.function])
    {
        (*top, inverse, *bottom) = (*top * inverse, inverse * *bottom, Residue(1));
    }
}
