//! Meets in the middle modulo a prime, so that the size of the numbers does not matter.
//!
//! A group without the target lists what its cards make. A group with the target lists what the rest of the
//! hand needs to make. Equal fractions have equal residues, so a solution is a hit as long as each of its
//! steps can be done and undone modulo the prime. Only a residue of zero gets in the way:
//!
//! - **A true zero.** `0 * x = 0` cannot be undone, as any `x` will do. But then some group needs a zero
//!   from the rest of the hand, and each such group goes straight to the exact search.
//! - **A multiple of the prime.** The first multiple in a solution is a leaf, or a sum or difference of two
//!   non-zero residues. So wherever such a residue is zero, the group's exact values are checked. If one of
//!   them is a multiple of the prime, as happens in about one hand in ten thousand, the filter starts again
//!   with the next prime.

use std::cell::{Cell, OnceCell, RefCell};

use num_traits::ToPrimitive;
use smallvec::SmallVec;

use super::confirm::Confirm;
use super::field::Field;
use super::group_values::{Arithmetic, Group, LANES, drop_most_repeats};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::simd::widest;
use crate::game24::rules::BasicRules;
use crate::game24::solver::search::{EarlyExit, VisitResult, values_of};
use crate::game24::solver::subsets::{Mask, SIZES, Subsets, pick};
use crate::game24::solver::value::height;

/// Calls `confirm` with each candidate, and returns whether the candidates cover every solution. The result
/// is false only for a hand that is built to make a multiple of every prime in [`Field::ALL`].
///
/// For a target of zero, solutions that multiply by zero are left out.
pub fn visit_by_residues(
    sorted: &[Number],
    target: &Number,
    rules: BasicRules,
    stop: &StopCheck,
    confirm: &mut Confirm,
) -> Result<bool, EarlyExit> {
    for field in Field::ALL {
        if Filter::new(sorted, target, rules, field, stop).visit(confirm)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A mask of cards, and above it a bit for the target.
type Leaves = u16;
const TARGET: Leaves = 1 << Mask::BITS;
const SLOTS: usize = 1 << 15;

struct Filter<'a> {
    cards: &'a [Number],
    target: &'a Number,
    rules: BasicRules,
    arithmetic: Arithmetic,
    subsets: Subsets,
    stop: &'a StopCheck<'a>,
    /// Indexed by [`Self::place`].
    groups: Vec<OnceCell<Group>>,
    /// The cards of each group that needs a zero from the rest of the hand, and has not yet gone to
    /// `confirm`.
    needing_zero: RefCell<Vec<Mask>>,
    met_multiple_of_prime: Cell<bool>,
    buffer: RefCell<Vec<[u32; LANES]>>,
}

impl<'a> Filter<'a> {
    fn new(
        cards: &'a [Number],
        target: &'a Number,
        rules: BasicRules,
        field: Field,
        stop: &'a StopCheck<'a>,
    ) -> Self {
        Self {
            cards,
            target,
            rules,
            arithmetic: Arithmetic::new(field, rules.operators),
            subsets: Subsets::of(cards),
            stop,
            groups: std::iter::repeat_with(OnceCell::new).take(2 << cards.len()).collect(),
            needing_zero: RefCell::default(),
            met_multiple_of_prime: Cell::new(false),
            buffer: RefCell::default(),
        }
    }

    /// Each way to split the leaves into three groups: first the largest, which is the table, then the two
    /// to join.
    fn groupings(&self) -> Vec<[Leaves; 3]> {
        let (leaves, mut groupings) = (self.cards.len() as u8 + 1, Vec::new());
        // If a branch holds exactly half of the leaves, both of its ends are centres. One is enough, so the
        // target's group is kept below half.
        for beside_target in (0..(leaves - 1) / 2).flat_map(|size| self.subsets.of_size(size)) {
            let (needs, rest) = (TARGET | Leaves::from(beside_target), self.subsets.without(beside_target));
            let Ok(()) = self.subsets.each_split::<std::convert::Infallible>(rest, |small, large| {
                let most = SIZES[usize::from(large)];
                if most <= leaves / 2 {
                    groupings.push(match most > SIZES[usize::from(beside_target)] {
                        true => [large.into(), needs, small.into()],
                        false => [needs, large.into(), small.into()],
                    });
                }
                Ok(())
            });
        }
        groupings.sort_by_key(|grouping| grouping[0]);
        groupings
    }

    /// Calls `confirm` with each candidate. Returns false if a multiple of the prime arose, so that some
    /// may be missing.
    fn visit(&self, confirm: &mut Confirm) -> Result<bool, EarlyExit> {
        let (mut taken, mut results) = ([false; SLOTS], Vec::new());
        for groupings in self.groupings().chunk_by(|a, b| a[0] == b[0]) {
            let table = self.group(groupings[0][0])?;
            table.residues().iter().for_each(|&residue| taken[residue as usize % SLOTS] = true);
            for &[in_table, first, second] in groupings {
                let is_backward = first & TARGET != 0;
                let combinations =
                    if is_backward { &self.arithmetic.backward } else { &self.arithmetic.forward };
                let joined =
                    self.arithmetic.join(combinations, self.group(first)?, self.group(second)?, &mut results);
                self.stop.tick(results.len())?;
                let mut pairs = SmallVec::<[[u32; 2]; 8]>::new();
                for index in hits(&results, &taken, table) {
                    let (a, b, is_multiplicative) = joined.operands(index);
                    let pair = [if is_backward { results.as_flattened()[index] } else { a }, b];
                    if !(is_multiplicative && (a == 0 || b == 0) || pairs.contains(&pair)) {
                        pairs.push(pair);
                    }
                }
                let (beside_target, large) = if is_backward { (first, in_table) } else { (in_table, first) };
                for pair in pairs {
                    self.confirm_exact_values(
                        beside_target as Mask,
                        [large as Mask, second as Mask],
                        pair,
                        confirm,
                    )?;
                }
            }
            table.residues().iter().for_each(|&residue| taken[residue as usize % SLOTS] = false);
            for cards in self.needing_zero.take() {
                confirm(cards, &[(self.subsets.without(cards), Number::ZERO)])?;
            }
            if self.met_multiple_of_prime.get() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Calls `confirm` with each pair of exact values of the two `parts` that has these residues.
    fn confirm_exact_values(
        &self,
        beside_target: Mask,
        parts: [Mask; 2],
        residues: [u32; 2],
        confirm: &mut Confirm,
    ) -> VisitResult {
        let exact = |side: usize| {
            let cards: NumberList = pick(self.cards, parts[side]).cloned().collect();
            let (field, arithmetic) = (self.arithmetic.field, &self.arithmetic);
            values_of(&cards, self.rules, self.stop, field.prime, |top, bottom| {
                let scaled = field.mul(residues[side], field.residue(bottom));
                arithmetic.canonical(field.residue(top)) == arithmetic.canonical(scaled)
            })
        };
        for (a, b) in itertools::iproduct!(exact(0)?, exact(1)?) {
            confirm(beside_target, &[(parts[0], a), (parts[1], b)])?;
        }
        Ok(())
    }

    #[inline]
    fn place(&self, leaves: Leaves) -> usize {
        usize::from(leaves & !TARGET) << 1 | usize::from(leaves & TARGET != 0)
    }

    #[inline]
    fn group(&self, leaves: Leaves) -> Result<&Group, Stopped> {
        let cell = &self.groups[self.place(leaves)];
        if let Some(group) = cell.get() {
            return Ok(group);
        }
        let group = match leaves {
            TARGET => self.leaf(self.target),
            _ if leaves.is_power_of_two() => self.leaf(&self.cards[leaves.trailing_zeros() as usize]),
            _ => self.list(leaves)?,
        };
        Ok(cell.get_or_init(|| group))
    }

    fn leaf(&self, number: &Number) -> Group {
        let field = self.arithmetic.field;
        let reduce = |part: &num_bigint::BigInt| (part % field.prime).to_i64().unwrap_or(0);
        let (top, bottom) = number.parts().unwrap_or_else(|| {
            let big = number.to_big();
            (reduce(big.numer()), reduce(big.denom()))
        });
        let (top, bottom) = (field.residue(top), field.residue(bottom));
        if bottom == 0 || top == 0 && *number != Number::ZERO {
            self.met_multiple_of_prime.set(true);
        }
        let residue = if number.is_whole() { top } else { field.mul(top, field.inverses(&[[bottom]])[0][0]) };
        let ints =
            number.as_whole().filter(|&int| !self.rules.fractions && int != i64::MIN).map(|int| vec![int]);
        Group::new(&[self.arithmetic.canonical(residue)], ints)
    }

    /// The two operand groups of each possible last step over `leaves`. A group with the target comes first.
    fn splits(&self, leaves: Leaves) -> Result<SmallVec<[[&Group; 2]; 8]>, Stopped> {
        let (cards, mut splits) = (leaves as Mask, SmallVec::new());
        let mut add = |first: Leaves, second: Mask| {
            splits.push([self.group(first)?, self.group(second.into())?]);
            Ok(())
        };
        if leaves & TARGET == 0 {
            self.subsets.each_split(cards, |small, large| add(large.into(), small))?;
        } else {
            add(TARGET, cards)?;
            if !cards.is_power_of_two() {
                self.subsets.each_split(cards, |small, large| {
                    add(TARGET | Leaves::from(large), small)?;
                    if small == large { Ok(()) } else { add(TARGET | Leaves::from(small), large) }
                })?;
            }
        }
        Ok(splits)
    }

    #[inline(never)]
    fn list(&self, leaves: Leaves) -> Result<Group, Stopped> {
        let (arithmetic, holds_target) = (&self.arithmetic, leaves & TARGET != 0);
        let (combinations, splits) =
            (if holds_target { &arithmetic.backward } else { &arithmetic.forward }, self.splits(leaves)?);
        let mut ints = Some(Vec::new());
        for [a, b] in &splits {
            ints = ints.and_then(|mut ints| {
                arithmetic
                    .join_ints(combinations, a.ints.as_ref()?, b.ints.as_ref()?, &mut ints)
                    .map(|()| ints)
            });
        }
        // `cancels` records whether a step may have made zero from two non-zero residues.
        let (mut residues, mut cancels) = (Vec::new(), false);
        if let Some(ints) = &mut ints {
            drop_most_repeats(ints, i64::MIN, |int| (int as u32).wrapping_mul(0x9e37_79b1) >> 16);
            cancels = ints.contains(&0);
            if cancels && holds_target {
                ints.retain(|&int| int != 0);
            }
            residues.resize(ints.len(), 0);
            widest(
                #[inline(always)]
                || {
                    for (residue, &int) in residues.iter_mut().zip(&*ints) {
                        *residue = arithmetic.canonical(arithmetic.field.residue(int));
                    }
                },
            );
            if residues.contains(&0)
                && ints.iter().zip(&residues).any(|(&int, &residue)| int != 0 && residue == 0)
            {
                self.met_multiple_of_prime.set(true);
            }
        } else {
            let results = &mut *self.buffer.borrow_mut();
            for [a, b] in splits {
                let joined = arithmetic.join(combinations, a, b, results);
                let made = results.as_flattened();
                let is_cancelling = |at: usize| matches!(joined.operands(at), (1.., 1.., false));
                cancels = cancels
                    || made.contains(&0) && (0..made.len()).any(|at| made[at] == 0 && is_cancelling(at));
                residues.extend_from_slice(made);
            }
            drop_most_repeats(&mut residues, u32::MAX, |residue| residue);
            if holds_target && residues.contains(&0) {
                residues.retain(|&residue| residue != 0);
            }
            if cancels {
                self.look_for_multiples(leaves)?;
            }
        }
        if cancels && holds_target && *self.target != Number::ZERO {
            self.needing_zero.borrow_mut().push(leaves as Mask);
        }
        Ok(Group::new(&residues, ints))
    }

    #[cold]
    fn look_for_multiples(&self, leaves: Leaves) -> Result<(), Stopped> {
        let target = (leaves & TARGET != 0).then_some(self.target);
        let mut numbers: NumberList = pick(self.cards, leaves as Mask).chain(target).cloned().collect();
        numbers.sort_unstable();
        let prime = self.arithmetic.field.prime;
        if height(&numbers) >= prime.into() {
            let zeros = values_of(&numbers, BasicRules::STANDARD, self.stop, prime, |top, _| {
                top % i64::from(prime) == 0
            })?;
            if zeros.iter().any(|value| *value != Number::ZERO) {
                self.met_multiple_of_prime.set(true);
            }
        }
        Ok(())
    }
}

/// The indices of the `results` that are in `table`. `taken` marks the hash slots of the table's residues.
fn hits(results: &[[u32; LANES]], taken: &[bool; SLOTS], table: &Group) -> SmallVec<[usize; 8]> {
    let mut hits = SmallVec::new();
    widest(
        #[inline(always)]
        || {
            for (at, chunk) in results.iter().enumerate() {
                // Nearly all look-ups miss, so test a whole chunk with one branch.
                if chunk.iter().fold(false, |any, &residue| any | taken[residue as usize % SLOTS]) {
                    for (lane, &residue) in chunk.iter().enumerate() {
                        if taken[residue as usize % SLOTS]
                            && table
                                .chunks
                                .as_flattened()
                                .iter()
                                .fold(false, |any, &own| any | (own == residue))
                        {
                            hits.push(at * LANES + lane);
                        }
                    }
                }
            }
        },
    );
    hits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multiple_of_the_prime_is_noticed_wherever_it_arises() {
        let (field, stop) = (Field::ALL[0], StopCheck::never());
        let prime = i64::from(field.prime);
        for rules in [BasicRules::STANDARD, BasicRules::STANDARD.plain()] {
            let is_good = |cards: [i64; 5], target: i64| {
                let (cards, target) = (cards.map(Number::whole), Number::whole(target));
                Filter::new(&cards, &target, rules, field, &stop).visit(&mut |_, _| Ok(())).unwrap()
            };
            assert!(is_good([2, 3, 5, prime + 1000, prime + 1000], 11));
            assert!(!is_good([2, 3, 5, 7, prime], 11));
            assert!(!is_good([20, 300, 5000, 70_000, prime + 20], 11));
            assert!(!is_good([20, 300, 5000, 70_000, 900_000], prime + 300));
        }
    }
}
