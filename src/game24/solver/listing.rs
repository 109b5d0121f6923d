//! Lists the trees that solve a hand.

use std::ops::Range;

use hashbrown::HashTable;
use itertools::Itertools;
use smallvec::SmallVec;

use super::four_card_trees::four_card_trees;
use super::method::prefilter;
use super::packed_tree::PackedTree;
use super::search::{LastSteps, Search, allows, found};
use super::subsets::Mask;
use super::tree::{Joint, Tree, merge_alike};
use super::value::{SmallFraction, Value, Width, with_value};
use crate::common::error::Result;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Stopped};
use crate::game24::rules::BasicRules;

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

pub fn trees(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
) -> Result<Vec<Tree>, Stopped> {
    let Some(last_steps) = prefilter(sorted, target, rules) else { return Ok(Vec::new()) };
    let Some(candidates) = rules.use_all.then(|| four_card_trees(sorted, target, last_steps)).flatten()
    else {
        return by_search(sorted, target, rules, last_steps, stop);
    };
    let cards = std::array::from_fn(|place| (SmallFraction::new(&sorted[place]), Tree::card(place, sorted)));
    let mut trees = Vec::with_capacity(candidates.len() + 4);
    for candidate in candidates {
        let (mut choices, mut ways) = (0, 1);
        while choices < ways
            && let Some((tree, forks)) = worked_out(candidate, &cards, rules, choices)
        {
            trees.push(tree);
            (choices, ways) = (choices + 1, 1 << forks);
        }
    }
    Ok(trees)
}

/// A formula's tree; `None` if the rules forbid one of its steps.
///
/// A step such as 1*1 is a fork: it gives two trees, as either 1 may be the one that changes nothing. Bit `i` of
/// `choices` picks the tree at fork `i`, and the number of forks is returned too.
fn worked_out(
    formula: PackedTree,
    cards: &[(SmallFraction, Tree); 4],
    rules: BasicRules,
    choices: u32,
) -> Option<(Tree, u32)> {
    let (mut waiting, mut count, mut forks) = (*cards, 0, 0);
    for token in formula.tokens() {
        let Some(op) = token.operator() else {
            waiting[count] = cards[token.place() % 4];
            count += 1;
            continue;
        };
        count -= 1;
        let [(left, left_tree), (right, right_tree)] = [&waiting[count - 1], &waiting[count]];
        let result =
            left.apply(op, right).filter(|result| rules.operators.has(op) && allows(rules, result))?;
        let mut made = None;
        left_tree.join(Joint::new(left, op, right, &result), right_tree, |tree| {
            let is_second = made.is_some();
            if !is_second || choices >> forks & 1 == 1 {
                made = Some(tree);
            }
            forks += u32::from(is_second);
        });
        waiting[count - 1] = (result, made?);
    }
    Some((waiting[0].1, forks))
}

fn by_search(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    last_steps: LastSteps,
    stop: &StopCheck,
) -> Result<Vec<Tree>, Stopped> {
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
    match list_in(Width::for_search(sorted, target, rules.fractions))? {
        Some(trees) => Ok(trees),
        None => list_in(Width::BigFraction).map(Option::unwrap_or_default),
    }
}

struct TreeLister<'a, V> {
    search: &'a Search<'a, V>,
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
        let mut parts = Vec::with_capacity(16);
        parts.extend((0..sorted.len()).map(|place| Tree::card(place, sorted)));
        let joined = Vec::with_capacity(16);
        Self {
            search,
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
        for ((left, left_value), op, (right, right_value)) in ways {
            let (lefts, rights) = (self.part(left, &left_value)?, self.part(right, &right_value)?);
            let joint = Joint::new(&left_value, op, &right_value, value);
            self.search.stop.tick(lefts.len() * rights.len())?;
            for left in &self.parts[lefts] {
                for right in &self.parts[rights.clone()] {
                    left.join(joint, right, |tree| self.joined.push(tree));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game24::rules::Operators;

    #[test]
    fn the_lister_for_four_cards_gives_the_trees_of_the_search() {
        let (usual, stop) = (BasicRules::STANDARD, StopCheck::never());
        let few_operators = BasicRules { operators: Operators::read("-/").unwrap(), ..usual };
        let facts = |trees: Vec<Tree>| {
            let fact = |tree: &Tree| (tree.rank(), tree.function.0.0, tree.without_ones.0.0);
            trees.iter().map(fact).sorted().dedup().collect_vec()
        };
        for cards in [1, 2, 3, 4, 5, 6, 8, 9, 12, 13, 999]
            .map(Number::whole)
            .into_iter()
            .combinations_with_replacement(4)
        {
            for (target, rules) in [(24, usual), (1, usual), (4, usual.plain()), (2, few_operators)] {
                let target = Number::whole(target);
                let searched = by_search(&cards, &target, rules, LastSteps::ANY, &stop).unwrap();
                assert!(facts(trees(&cards, &target, rules, &stop).unwrap()) == facts(searched), "{cards:?}");
            }
        }
    }
}
