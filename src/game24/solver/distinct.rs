//! Every solution that differs from the others by more than rearranging.
//!
//! Two solutions are the same if they are the same rational function of the card values, or are so
//! once factors and divisors worth 1 are dropped. To compare functions, each card value is replaced by
//! a fixed random number modulo a large prime. With 1, 2, 3, 4 standing for a, b, c, d, both
//! `(a+b+c)*d` and `d*(c+(b+a))` give one residue, and `a*b*c*d` another.
//!
//! Equal functions always give equal residues, so nothing is listed twice. Two different functions give
//! equal residues only if the random numbers are a root of their difference. The difference has degree 12
//! at most, so the chance of wrongly merging two solutions is under 2^-57 for each pair.

use std::ops::Range;

use hashbrown::HashTable;
use itertools::Itertools;
use smallvec::SmallVec;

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
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::limits::Limit;
use crate::game24::operation::Operation;
use crate::game24::rules::BasicRules;

/// The simplest solution of each equivalence class, simplest first.
pub fn solutions(
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Vec<Expression>> {
    Limit::SOLUTIONS.admit(cards.len())?;
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, stop)?;
    let simplest = simplest_of_each(&mut trees);
    Ok(in_order(&trees, &simplest).map(|at| trees[at].packed.to_expression(&cards, rules)).collect())
}

/// An index into [`solutions`]: of the solution with exactly these `steps` if there is one, or else of the
/// solution that is equivalent to `answer`.
pub fn place_among_solutions(
    answer: &Expression,
    steps: Option<&[Step]>,
    cards: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Option<usize>> {
    let cards = sorted(cards);
    let mut trees = trees(&cards, target, rules, stop)?;
    let simplest = simplest_of_each(&mut trees);
    let listed = in_order(&trees, &simplest).collect_vec();
    let operations = |steps: &[Step]| {
        steps.iter().map(|step| (step.left.clone(), step.op, step.right.clone())).collect_vec()
    };
    let with_steps = steps.map(operations).and_then(|wanted| {
        listed
            .iter()
            .position(|&at| operations(&trees[at].packed.to_expression(&cards, rules).steps()) == wanted)
    });
    let (top, bottom) = function_of(answer, &cards);
    let alike = trees.iter().position(|tree| tree.function.0 * bottom == top);
    Ok(with_steps.or_else(|| listed.iter().position(|&at| Some(at) == alike.map(|tree| simplest[tree]))))
}

fn variable(card: &Number, sorted: &[Number]) -> Fraction {
    let place = sorted.iter().position(|other| other == card).filter(|_| *card != Number::ZERO);
    (place.map_or(Residue(0), |place| POINT[place]), Residue(1))
}

fn function_of(expression: &Expression, sorted: &[Number]) -> Fraction {
    let (zero, mut cards, mut operands) = ((Residue(0), Residue(1)), expression.cards.iter(), Vec::new());
    for token in &expression.tokens {
        let mut pop = || operands.pop().unwrap_or(zero);
        let function = match *token {
            Token::Card => cards.next().map_or(zero, |card| variable(card, sorted)),
            Token::Negate => Op::Sub.on_fractions(zero, pop()),
            Token::Op(Operation::Basic(op)) => {
                let right = pop();
                op.on_fractions(pop(), right)
            }
            Token::Digit | Token::Op(_) => {
                unreachable!("an answer that is right under basic rules has no such token")
            }
        };
        operands.push(function);
    }
    operands.pop().unwrap_or(zero)
}

/// The indices of the trees that are the simplest in their equivalence classes, simplest first.
fn in_order(trees: &[Tree], simplest: &[usize]) -> impl Iterator<Item = usize> + use<> {
    (0..trees.len()).filter(|&at| simplest[at] == at).sorted_unstable_by_key(|&at| trees[at].rank())
}

/// For each tree, the index of the simplest equivalent tree.
fn simplest_of_each(trees: &mut [Tree]) -> Vec<usize> {
    normalise(trees);
    // Union-find: each tree points to a simpler equivalent tree, or to itself.
    let mut parent: Vec<usize> = (0..trees.len()).collect();
    let simplest = |parent: &mut [usize], mut at: usize| {
        while parent[at] != at {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        at
    };
    let mut keys = Vec::with_capacity(trees.len());
    for function in [|tree: &Tree| numerator(tree.function), |tree: &Tree| numerator(tree.without_ones)] {
        keys.clear();
        keys.extend(trees.iter().map(function).zip(0..));
        keys.sort_unstable();
        for (&(_, a), &(_, b)) in keys.iter().tuple_windows().filter(|(a, b)| a.0 == b.0) {
            let (a, b) = (simplest(&mut parent, a), simplest(&mut parent, b));
            if trees[a].rank() < trees[b].rank() { parent[b] = a } else { parent[a] = b }
        }
    }
    for at in 0..trees.len() {
        parent[at] = simplest(&mut parent, at);
    }
    parent
}

/// Every tree that solves a hand of up to four cards, counting a+b and b+a as one.
pub fn solution_trees(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Vec<PackedTree>> {
    let trees = trees(sorted, target, rules, stop)?;
    Ok(trees.iter().map(|tree| tree.packed).sorted_unstable().dedup().collect())
}

fn trees(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Vec<Tree>, Stopped> {
    let Some(last_steps) = prefilter(sorted, target, rules) else { return Ok(Vec::new()) };
    let list_in = |width| {
        with_value!(width, V => {
            let search = Search::<V>::new(sorted, rules, last_steps, stop);
            let mut lister = TreeLister::new(sorted, &search);
            for mask in search.subsets.usable(rules.use_all) {
                if !mask.is_power_of_two() {
                    lister.join_parts(mask, &V::new(target))?;
                } else if sorted[mask.trailing_zeros() as usize] == *target {
                    lister.joined.push(lister.parts[mask.trailing_zeros() as usize]);
                }
            }
            Ok((!lister.outgrew_its_type).then_some(lister.joined))
        })
    };
    match list_in(Width::of(sorted.iter().chain([target]), rules.fractions))? {
        Some(trees) => Ok(trees),
        None => list_in(Width::BigFraction).map(Option::unwrap_or_default),
    }
}

/// A numerator and a denominator.
type Fraction = (Residue, Residue);

fn numerator((Residue(top), _): Fraction) -> u64 {
    top
}

#[derive(Clone, Copy)]
struct Tree {
    packed: PackedTree,
    /// How hard the tree is to follow. Fractional steps count most, then negative steps, then the operators.
    effort: u32,
    /// The tree's rational function, evaluated at [`POINT`].
    function: Fraction,
    /// Like `function`, but with the factors and divisors worth 1 dropped.
    without_ones: Fraction,
}

impl Tree {
    fn rank(&self) -> impl Ord + use<> {
        (self.packed.card_count(), self.effort, self.packed)
    }
}

struct TreeLister<'a, V> {
    search: &'a Search<'a, V>,
    one: V,
    /// The finished subtrees. The first entries are the single cards.
    parts: Vec<Tree>,
    /// A cache: the range of `parts` that holds the trees in which some cards make a value.
    cache: HashTable<(Mask, V, Range<usize>)>,
    /// Whether to use the cache and to merge equivalent subtrees. That pays with five or six cards, where
    /// most subtrees are needed many times. With fewer cards every tree is kept.
    merges: bool,
    /// A stack of the trees still being collected. Those of the innermost call are on top.
    joined: Vec<Tree>,
    /// Whether some trees were left out, because their search needs bigger numbers than `V`.
    outgrew_its_type: bool,
}

impl<'a, V: Value> TreeLister<'a, V> {
    fn new(sorted: &[Number], search: &'a Search<'a, V>) -> Self {
        let card_tree = |(place, card): (usize, &Number)| {
            let function = variable(card, sorted);
            Tree { packed: PackedTree::card(1 << place), effort: 0, function, without_ones: function }
        };
        let mut parts = Vec::with_capacity(16);
        parts.extend(sorted.iter().enumerate().map(card_tree));
        let (one, joined) = (V::new(&Number::whole(1)), Vec::with_capacity(16));
        Self {
            search,
            one,
            parts,
            cache: HashTable::new(),
            merges: sorted.len() > 4,
            joined,
            outgrew_its_type: false,
        }
    }

    /// The range of `parts` that holds the trees in which the cards of `mask` make `value`. The caller must
    /// know that the cards can make it.
    #[inline(always)]
    fn part(&mut self, mask: Mask, value: &V) -> Result<Range<usize>, Stopped> {
        let place = mask.trailing_zeros() as usize;
        if mask.is_power_of_two() { Ok(place..place + 1) } else { self.larger_part(mask, value) }
    }

    #[inline(never)]
    fn larger_part(&mut self, mask: Mask, value: &V) -> Result<Range<usize>, Stopped> {
        let hash = |mask: Mask, value: &V| value.hash() ^ u64::from(mask).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let is_wanted = |(cards, made, _): &(Mask, V, _)| *cards == mask && made.equals(value);
        if self.merges
            && let Some((.., places)) = self.cache.find(hash(mask, value), is_wanted)
        {
            return Ok(places.clone());
        }
        self.outgrew_its_type |= !self.search.can_seek(mask, value);
        if self.outgrew_its_type {
            return Ok(0..0);
        }
        let first = self.joined.len();
        self.join_parts(mask, value)?;
        let start = self.parts.len();
        if self.merges {
            merge_alike(&mut self.joined[first..], &mut self.parts);
            self.joined.truncate(first);
            let entry = (mask, value.clone(), start..self.parts.len());
            self.cache.insert_unique(hash(mask, value), entry, |(cards, made, _)| hash(*cards, made));
        } else {
            self.parts.extend(self.joined.drain(first..));
        }
        Ok(start..self.parts.len())
    }

    /// Adds to `joined` every tree in which two or more cards make `value`.
    fn join_parts(&mut self, mask: Mask, value: &V) -> Result<(), Stopped> {
        let mut ways = SmallVec::<[_; 8]>::new();
        found(self.search.each_way(mask, value, |left, op, right| {
            ways.push(((left.0, left.1.clone()), op, (right.0, right.1.clone())));
            Ok(())
        }))?;
        let step_effort = u32::from(!value.is_whole()) << 20 | u32::from(value.sign().is_lt()) << 10;
        for ((left, left_value), op, (right, right_value)) in ways {
            let (lefts, rights) = (self.part(left, &left_value)?, self.part(right, &right_value)?);
            let drop_left = op == Op::Mul && left_value.equals(&self.one);
            let drop_right = op.is_multiplicative() && right_value.equals(&self.one);
            self.search.stop.tick(lefts.len() * rights.len())?;
            for left in &self.parts[lefts] {
                for right in &self.parts[rights.clone()] {
                    let function = op.on_fractions(left.function, right.function);
                    let effort = left.effort + right.effort + step_effort + operator_effort(op);
                    let packed = left.packed.join(op, right.packed);
                    let mut add =
                        |without_ones| self.joined.push(Tree { packed, effort, function, without_ones });
                    // If both factors are worth 1, either may be the one dropped, so record the tree both
                    // ways.
                    if drop_left {
                        add(right.without_ones);
                    }
                    if drop_right {
                        add(left.without_ones);
                    }
                    if !drop_left && !drop_right {
                        let has_no_ones =
                            left.function == left.without_ones && right.function == right.without_ones;
                        add(if has_no_ones {
                            function
                        } else {
                            op.on_fractions(left.without_ones, right.without_ones)
                        });
                    }
                }
            }
        }
        Ok(())
    }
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
fn merge_alike(trees: &mut [Tree], kept: &mut Vec<Tree>) {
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
