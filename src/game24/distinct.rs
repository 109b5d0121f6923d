//! Every solution that differs from the others by more than rearranging.
//!
//! Two solutions are joined if they are the same rational function of the card values, or are so
//! once factors and divisors worth 1 are dropped. A function is known by its value at one fixed
//! point modulo a large prime.

use itertools::Itertools;

use super::expression::Expression;
use super::find::first_look;
use super::limits::Limit;
use super::residue::{POINT, Residue};
use super::rules::Rules;
use super::search::sketch::Sketch;
use super::search::subsets::Mask;
use super::search::value::{Value, Width, with_value};
use super::search::{Search, found};
use super::solve::sorted;
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::work::{Pulse, Stopped};

/// The simplest solution of each kind, simplest first.
pub fn solutions(cards: &[Number], target: &Number, rules: Rules, pulse: &Pulse) -> Result<Vec<Expression>> {
    Limit::SOLUTIONS.admit(cards.len())?;
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, pulse)?;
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
        .map(|tree| tree.sketch.to_expression(&cards, rules))
        .collect())
}

/// Every tree that solves a small hand, counting a+b and b+a as one.
pub(super) fn sketches(
    sorted: &[Number],
    target: &Number,
    rules: Rules,
    pulse: &Pulse,
) -> Result<Vec<Sketch>> {
    let trees = trees(sorted, target, rules, pulse)?;
    Ok(trees.iter().map(|tree| tree.sketch).sorted_unstable().dedup().collect())
}

fn trees(sorted: &[Number], target: &Number, rules: Rules, pulse: &Pulse) -> Result<Vec<Tree>, Stopped> {
    let mut trees = Vec::new();
    if let Some(last_steps) = first_look(sorted, target, rules) {
        trees.reserve(64);
        with_value!(Width::of(sorted.iter().chain([target]), rules.fractions), V => {
            let search = Search::<V>::new(sorted, rules, last_steps, pulse);
            let grower = Grower { cards: sorted, search: &search, one: V::new(&Number::whole(1)) };
            for mask in search.subsets.usable(rules.use_all) {
                if !mask.is_power_of_two() || sorted[mask.trailing_zeros() as usize] == *target {
                    grower.grow(mask, &V::new(target), &mut trees)?;
                }
            }
        });
    }
    Ok(trees)
}

#[derive(Clone, Copy)]
struct Tree {
    sketch: Sketch,
    /// Summed over the steps: most for a fraction, less for a negative, least for an operator.
    effort: u32,
    function: (Residue, Residue),
    without_ones: (Residue, Residue),
}

impl Tree {
    fn rank(&self) -> impl Ord + use<> {
        (self.sketch.card_count(), self.effort, self.sketch)
    }
}

struct Grower<'a, V> {
    cards: &'a [Number],
    search: &'a Search<'a, V>,
    one: V,
}

impl<V: Value> Grower<'_, V> {
    /// Zeros and ones can give millions of trees of a few kinds. Four cards never give this many.
    const THIN_FROM: usize = 8192;

    /// Appends every tree in which the cards of `mask` make `value`. A single card must be it.
    fn grow(&self, mask: Mask, value: &V, trees: &mut Vec<Tree>) -> Result<(), Stopped> {
        if mask.is_power_of_two() {
            let card = &self.cards[mask.trailing_zeros() as usize];
            let variable =
                self.cards.iter().position(|other| other == card).filter(|_| *card != Number::ZERO);
            let function = (variable.map_or(Residue(0), |variable| POINT[variable]), Residue(1));
            trees.push(Tree { sketch: Sketch::card(mask), effort: 0, function, without_ones: function });
            return Ok(());
        }
        let strangeness = u32::from(!value.is_whole()) << 20 | u32::from(value.sign().is_lt()) << 10;
        let (first, mut thin_at) = (trees.len(), Self::THIN_FROM);
        let walk = self.search.each_way(mask, value, |left, op, right| {
            // The operands' trees are grown on top of the list, and then give way to their products.
            let lefts = trees.len();
            self.grow(left.0, left.1, trees)?;
            let rights = trees.len();
            self.grow(right.0, right.1, trees)?;
            let joined = trees.len();
            let drop_left = op == Op::Mul && left.1.equals(&self.one);
            let drop_right = op.is_tight() && right.1.equals(&self.one);
            for (left, right) in itertools::iproduct!(lefts..rights, rights..joined) {
                let (left, right) = (trees[left], trees[right]);
                let tree = |without_ones| Tree {
                    sketch: left.sketch.join(op, right.sketch),
                    effort: left.effort + right.effort + strangeness + [2, 3, 2, 5][op as usize],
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
            self.search.pulse.beat(trees.len() - joined)?;
            trees.drain(lefts..joined);
            if trees.len() - first > thin_at {
                thin(trees, first);
                thin_at = Self::THIN_FROM + 2 * (trees.len() - first);
            }
            Ok(())
        });
        found(walk).map(drop)
    }
}

/// Of the trees from `first` on that agree in both functions, keeps the simplest.
fn thin(trees: &mut Vec<Tree>, first: usize) {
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
