//! The exact search behind every question about a hand.
//!
//! To make a value from some cards, split them in two. For each value of the smaller part, work out what
//! the larger part would have to make, and recurse. To make 24 from 3 3 8 8, split off an 8: the rest must
//! then make 3, 16, 32, -16, 192 or 1/3. Once a part has been asked for many values, all its values are
//! listed, and later questions are answered by a look-up.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::packed_tree::PackedTree;
use super::subsets::{Mask, SIZES, Subsets};
use super::value::{BigFraction, Value, Width, with_value};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::unique_list::UniqueList;
use crate::game24::rules::BasicRules;

/// The largest part whose values are stored. Six cards can make 793,002 values, so those are generated on
/// the fly.
const MOST_LISTED: u8 = 5;
/// Indexed by a part's number of cards: how many questions cost about as much as listing the part's values.
const ASKS_BEFORE_LISTING: [u16; 6] = [0, 0, 0, 8, 24, 300];
const USUAL_VALUES: [usize; 6] = [0, 1, 6, 56, 880, 7000];

/// Why a visit of many values ended before the last.
#[derive(Debug, Clone, Copy)]
pub enum EarlyExit {
    Found,
    Stopped,
}

pub type VisitResult = Result<(), EarlyExit>;

impl From<Stopped> for EarlyExit {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Whether a visit ended because it found what it looked for.
#[inline(always)]
pub fn found(outcome: VisitResult) -> Result<bool, Stopped> {
    match outcome {
        Err(EarlyExit::Stopped) => Err(Stopped),
        _ => Ok(outcome.is_err()),
    }
}

/// An operand: some cards, and a value that they make.
pub type Part<'a, V> = (Mask, &'a V);

/// For a hand of four cards, bit `m` says that the cards of mask `m` may be an operand of the last step.
#[derive(Debug, Clone, Copy)]
pub struct LastSteps(pub u32);

impl LastSteps {
    pub const ANY: Self = Self(u32::MAX);
}

pub struct Search<'a, V> {
    cards: SmallVec<[V; 8]>,
    pub subsets: Subsets,
    rules: BasicRules,
    last_steps: LastSteps,
    pub stop: &'a StopCheck<'a>,
    asked: [Cell<u16>; 256],
    /// The listed values of each mask. Allocated on first use, so that four cards are solved without
    /// allocating.
    sets: OnceCell<Box<[OnceCell<UniqueList<V>>]>>,
}

impl<'a, V: Value> Search<'a, V> {
    #[inline(always)]
    pub fn new(sorted: &[Number], rules: BasicRules, last_steps: LastSteps, stop: &'a StopCheck<'a>) -> Self {
        let (cards, subsets) = (sorted.iter().map(V::new).collect(), Subsets::of(sorted));
        Self {
            cards,
            subsets,
            rules,
            last_steps,
            stop,
            asked: [const { Cell::new(0) }; 256],
            sets: OnceCell::new(),
        }
    }

    /// The first tree in which the cards of `mask` make `need`.
    pub fn first_tree(&self, mask: Mask, need: &V) -> Result<Option<PackedTree>, Stopped> {
        if mask.is_power_of_two() {
            return Ok(self.card(mask).equals(need).then(|| PackedTree::card(mask)));
        }
        if !self.can_seek(mask, need) {
            return self.in_big_fractions().first_tree(mask, &BigFraction::new(&need.to_number()));
        }
        let mut tree = None;
        found(self.each_way(mask, need, |(left, left_value), op, (right, right_value)| {
            tree = self
                .first_tree(left, left_value)?
                .zip(self.first_tree(right, right_value)?)
                .map(|(left, right)| left.join(op, right));
            Err(EarlyExit::Found)
        }))?;
        Ok(tree)
    }

    /// Whether the numbers stay within their type in a search for `need` among the cards of `mask`.
    #[inline(always)]
    pub fn can_seek(&self, mask: Mask, need: &V) -> bool {
        let cards = self.cards.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
        need.can_be_sought_among(cards.map(|(_, card)| card))
    }

    /// The same search, for a part that fails [`Self::can_seek`].
    #[cold]
    pub fn in_big_fractions(&self) -> Box<Search<'a, BigFraction>> {
        let cards: Vec<_> = self.cards.iter().map(V::to_number).collect();
        Search::new(&cards, self.rules, self.last_steps, self.stop).into()
    }

    /// Visits each last step by which two or more cards make `need`.
    #[inline(always)]
    pub fn each_way(
        &self,
        mask: Mask,
        need: &V,
        mut visit: impl FnMut(Part<V>, Op, Part<V>) -> VisitResult,
    ) -> VisitResult {
        if !allows(self.rules, need) {
            return Ok(());
        }
        let has = |op| self.rules.operators.has(op);
        self.subsets.each_split(mask, |small, large| {
            if mask == self.subsets.all && self.last_steps.0 >> (small % 16) & 1 == 0 {
                return Ok(());
            }
            // A formula reads best with its larger part first, or the lower cards first if the sizes are
            // equal.
            let are_same_size = SIZES[usize::from(small)] == SIZES[usize::from(large)];
            self.each_value(small, |known| {
                self.stop.tick(6)?;
                let mut offer = |op: Op, known_first: bool, other: &V| {
                    if known_first {
                        visit((small, known), op, (large, other))
                    } else {
                        visit((large, other), op, (small, known))
                    }
                };
                macro_rules! ask {
                    ($op:expr, $known_first:expr, $other:expr) => {
                        if has($op)
                            && let Some(other) = $other
                            && self.reaches(large, &other)?
                        {
                            offer($op, $known_first, &other)?;
                        }
                    };
                }
                let is_zero = known.sign().is_eq();
                ask!(Op::Mul, are_same_size, need.apply(Op::Div, known));
                ask!(Op::Add, are_same_size, need.apply(Op::Sub, known));
                ask!(Op::Sub, false, need.apply(Op::Add, known));
                ask!(Op::Sub, true, known.apply(Op::Sub, need));
                if !is_zero {
                    ask!(Op::Div, false, need.apply(Op::Mul, known));
                    ask!(Op::Div, true, known.apply(Op::Div, need));
                } else if need.sign().is_eq() && (has(Op::Mul) || has(Op::Div)) {
                    // Zero times anything is zero, and so is zero over anything, so try every value.
                    self.stream(large, &mut |other| {
                        [Op::Mul, Op::Div]
                            .into_iter()
                            .filter(|&op| has(op) && (op == Op::Mul || other.sign().is_ne()))
                            .try_for_each(|op| offer(op, true, other))
                    })?;
                }
                Ok(())
            })
        })
    }

    /// Visits every value that the cards of `mask` make. With more than five cards, a value may be visited
    /// repeatedly.
    fn stream(&self, mask: Mask, visit: &mut dyn FnMut(&V) -> VisitResult) -> VisitResult {
        if SIZES[usize::from(mask)] <= MOST_LISTED {
            return self.values(mask)?.iter().try_for_each(visit);
        }
        self.subsets.each_split(mask, |small, large| {
            let smalls = self.values(small)?;
            self.stream(large, &mut |right| {
                self.stop.tick(6 * smalls.len())?;
                smalls.iter().try_for_each(|left| each_result(self.rules, left, right, |value| visit(&value)))
            })
        })
    }

    #[inline(always)]
    fn reaches(&self, mask: Mask, need: &V) -> Result<bool, Stopped> {
        let others = mask & (mask - 1);
        if others == 0 {
            Ok(self.card(mask).equals(need))
        } else if !allows(self.rules, need) {
            Ok(false)
        } else if others & (others - 1) == 0 {
            Ok(self.pair_makes(self.card(mask), self.card(others), need))
        } else {
            self.many_reach(mask, need)
        }
    }

    #[inline(always)]
    fn pair_makes(&self, a: &V, b: &V, need: &V) -> bool {
        let is = |left: &V, op, right: &V, result: &V| {
            left.apply(op, right).is_some_and(|made| made.equals(result))
        };
        // A quotient is checked by multiplying, which is several times faster.
        let divides = |top: &V, bottom: &V| is(need, Op::Mul, bottom, top) & bottom.sign().is_ne();
        let has = |op| self.rules.operators.has(op);
        has(Op::Add) & is(a, Op::Add, b, need)
            | has(Op::Sub) & (is(a, Op::Sub, b, need) | is(b, Op::Sub, a, need))
            | has(Op::Mul) & is(a, Op::Mul, b, need)
            | has(Op::Div) & (divides(a, b) | divides(b, a))
    }

    #[inline(never)]
    fn many_reach(&self, mask: Mask, need: &V) -> Result<bool, Stopped> {
        let (asked, size) = (&self.asked[usize::from(mask)], usize::from(SIZES[usize::from(mask)]));
        if ASKS_BEFORE_LISTING.get(size).is_some_and(|&enough| asked.get() >= enough) {
            return Ok(self.set(mask)?.contains(need));
        }
        asked.set(asked.get().saturating_add(1));
        self.search_many(mask, need)
    }

    #[inline(never)]
    fn search_many(&self, mask: Mask, need: &V) -> Result<bool, Stopped> {
        found(self.each_way(mask, need, |_, _, _| Err(EarlyExit::Found)))
    }

    /// The first card of `mask`.
    #[inline(always)]
    fn card(&self, mask: Mask) -> &V {
        &self.cards[mask.trailing_zeros() as usize]
    }

    /// Visits each different value of up to five cards. One or two cards need no list.
    #[inline(always)]
    fn each_value(&self, mask: Mask, mut visit: impl FnMut(&V) -> VisitResult) -> VisitResult {
        let mut of_pair = SmallVec::<[V; 6]>::new();
        let values = if SIZES[usize::from(mask)] == 2 {
            each_result(self.rules, self.card(mask), self.card(mask & (mask - 1)), |value| {
                if !of_pair.iter().any(|other| other.equals(&value)) {
                    of_pair.push(value);
                }
                VisitResult::Ok(())
            })?;
            &of_pair
        } else {
            self.values(mask)?
        };
        for value in values {
            visit(value)?;
        }
        Ok(())
    }

    /// The different values of up to five cards.
    #[inline(always)]
    pub fn values(&self, mask: Mask) -> Result<&[V], Stopped> {
        Ok(if mask.is_power_of_two() {
            std::slice::from_ref(self.card(mask))
        } else {
            self.set(mask)?.items()
        })
    }

    #[inline(always)]
    fn set(&self, mask: Mask) -> Result<&UniqueList<V>, Stopped> {
        self.sets.get().and_then(|sets| sets[usize::from(mask)].get()).map_or_else(|| self.list(mask), Ok)
    }

    #[inline(never)]
    fn list(&self, mask: Mask) -> Result<&UniqueList<V>, Stopped> {
        let mut set = UniqueList::with_capacity(USUAL_VALUES[usize::from(SIZES[usize::from(mask)])]);
        self.subsets.each_split(mask, |small, large| {
            let smalls = self.values(small)?;
            for right in self.values(large)? {
                self.stop.tick(6 * smalls.len())?;
                for left in smalls {
                    each_result(
                        self.rules,
                        left,
                        right,
                        #[inline(always)]
                        |value| {
                            set.insert(value);
                            Ok::<(), Stopped>(())
                        },
                    )?;
                }
            }
            Ok::<(), Stopped>(())
        })?;
        self.asked[usize::from(mask)].set(u16::MAX);
        let sets = self.sets.get_or_init(|| (0..=self.subsets.all).map(|_| OnceCell::new()).collect());
        Ok(sets[usize::from(mask)].get_or_init(|| set))
    }
}

/// The values of up to five cards that `keep` accepts. `keep` gets a value's numerator and denominator,
/// which need not be in lowest terms and are only right modulo `prime`.
pub fn values_of(
    sorted: &[Number],
    rules: BasicRules,
    stop: &StopCheck,
    prime: u32,
    keep: impl Fn(i64, i64) -> bool,
) -> Result<Vec<Number>, Stopped> {
    with_value!(Width::of(sorted, rules.fractions), V => {
        let search = Search::<V>::new(sorted, rules, LastSteps::ANY, stop);
        let is_kept = |value: &&V| {
            let (top, bottom) = value.parts_modulo(prime);
            keep(top, bottom)
        };
        Ok(search.values(search.subsets.all)?.iter().filter(is_kept).map(V::to_number).collect())
    })
}

/// Whether the rules allow `value` as the result of a step.
#[inline(always)]
pub fn allows(rules: BasicRules, value: &impl Value) -> bool {
    (rules.negatives || value.sign().is_ge()) && (rules.fractions || value.is_whole())
}

/// Visits each result that the rules allow of one step on `a` and `b`, in either order.
#[inline(always)]
pub fn each_result<V: Value, E>(
    rules: BasicRules,
    a: &V,
    b: &V,
    mut visit: impl FnMut(V) -> Result<(), E>,
) -> Result<(), E> {
    macro_rules! step {
        ($($left:ident $op:ident $right:ident),*) => { $(
            if rules.operators.has(Op::$op) && let Some(value) = $left.apply(Op::$op, $right) && allows(rules, &value) {
                visit(value)?;
            }
        )* };
    }
    step!(a Mul b, a Add b, b Sub a, a Sub b, b Div a, a Div b);
    Ok(())
}
