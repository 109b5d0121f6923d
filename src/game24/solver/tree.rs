//! A solution's tree, with what `distinct` needs to compare it and to rank it.

use itertools::Itertools;

use super::packed_tree::PackedTree;
use super::residue::{POINT, Residue};
use super::value::Value;
use crate::common::number::Number;
use crate::common::operator::Op;

/// A numerator and a denominator.
pub type Fraction = (Residue, Residue);

pub fn numerator((Residue(top), _): Fraction) -> u64 {
    top
}

#[derive(Clone, Copy)]
pub struct Tree {
    pub packed: PackedTree,
    /// How hard the tree is to follow. Fractional steps count most, then negative steps, then the operators.
    effort: u32,
    /// The tree's rational function, evaluated at [`POINT`].
    pub function: Fraction,
    /// Like `function`, but with the factors and divisors worth 1 dropped.
    pub without_ones: Fraction,
}

/// What the values of a step mean for its tree.
#[derive(Clone, Copy)]
pub struct Joint {
    op: Op,
    effort: u32,
    /// Whether that operand is a factor or a divisor worth 1.
    drops_left: bool,
    drops_right: bool,
}

impl Joint {
    #[inline(always)]
    pub fn new<V: Value>(left: &V, op: Op, right: &V, result: &V) -> Self {
        let one = V::new(&Number::whole(1));
        Self {
            op,
            effort: u32::from(!result.is_whole()) << 20
                | u32::from(result.sign().is_lt()) << 10
                | operator_effort(op),
            drops_left: op == Op::Mul && left.equals(&one),
            drops_right: op.is_multiplicative() && right.equals(&one),
        }
    }
}

impl Tree {
    pub fn card(place: usize, sorted: &[Number]) -> Self {
        let function = variable(&sorted[place], sorted);
        Self { packed: PackedTree::card(1 << place), effort: 0, function, without_ones: function }
    }

    /// Passes on the tree of a step. If both factors are worth 1, either may be the one dropped, so it comes
    /// both ways.
    #[inline(always)]
    pub fn join(&self, joint: Joint, right: &Self, mut add: impl FnMut(Self)) {
        let Joint { op, drops_left, drops_right, .. } = joint;
        let function = op.on_fractions(self.function, right.function);
        let (packed, effort) =
            (self.packed.join(op, right.packed), self.effort + right.effort + joint.effort);
        let mut add = |without_ones| add(Self { packed, effort, function, without_ones });
        if drops_left {
            add(right.without_ones);
        }
        if drops_right {
            add(self.without_ones);
        }
        if !drops_left && !drops_right {
            let has_no_ones = self.function == self.without_ones && right.function == right.without_ones;
            add(if has_no_ones { function } else { op.on_fractions(self.without_ones, right.without_ones) });
        }
    }

    pub fn rank(&self) -> impl Ord + use<> {
        (self.packed.card_count(), self.effort, self.packed)
    }
}

pub fn variable(card: &Number, sorted: &[Number]) -> Fraction {
    let place = sorted.iter().position(|other| other == card).filter(|_| *card != Number::ZERO);
    (place.map_or(Residue(0), |place| POINT[place]), Residue(1))
}

fn operator_effort(op: Op) -> u32 {
    match op {
        Op::Add | Op::Mul => 2,
        Op::Sub => 3,
        Op::Div => 5,
    }
}

/// Groups the trees that agree in both `function` and `without_ones`, and adds each group's simplest to
/// `kept`.
pub fn merge_alike(trees: &mut [Tree], kept: &mut Vec<Tree>) {
    // Few trees are compared pairwise. That avoids a modular inverse, which costs as much as sixty
    // comparisons.
    if trees.len() <= 24 {
        let (first, are_equal) = (kept.len(), |a: Fraction, b: Fraction| a.0 * b.1 == b.0 * a.1);
        for tree in trees {
            let is_alike = |other: &&mut Tree| {
                are_equal(other.function, tree.function) && are_equal(other.without_ones, tree.without_ones)
            };
            match kept[first..].iter_mut().find(is_alike) {
                Some(other) if tree.rank() < other.rank() => *other = *tree,
                Some(_) => {}
                None => kept.push(*tree),
            }
        }
        return;
    }
    normalise(trees);
    let kind = |tree: &Tree| (numerator(tree.function), numerator(tree.without_ones));
    trees.sort_unstable_by_key(|tree| (kind(tree), tree.rank()));
    kept.extend(trees.iter().dedup_by(|a, b| kind(a) == kind(b)));
}

/// Makes every denominator 1, so that equal functions have equal numerators.
///
/// This is batch inversion: one modular inverse, of the product of the denominators, is enough for all the
/// trees.
pub fn normalise(trees: &mut [Tree]) {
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
