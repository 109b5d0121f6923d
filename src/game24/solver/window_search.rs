//! Visits the values of a hand that lie in a window, without working out the others.
//!
//! To make 100..110 from six cards, split off a 7. The rest must then make 93..103, or 100/7..110/7, and so
//! on. Once few enough cards are left, their values are in a sorted list, and the values in the window are
//! one slice of that list. The steps are then applied to each value of the slice, first in floats and then
//! exactly.
//!
//! Windows are rounded outward at every step, so no value is lost. A window that is a little too wide only
//! costs an exact evaluation.

use std::cell::OnceCell;
use std::ops::Range;

use smallvec::SmallVec;

use super::interval::Interval;
use super::method::find;
use super::search::{EarlyExit, LastSteps, Search, VisitResult, found};
use super::subsets::{Mask, SIZES, pick};
use super::value::{Value, Width, height, with_value};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::common::simd::widest;
use crate::game24::rules::BasicRules;

/// What is being looked for.
pub trait Goal {
    /// Whether to bisect a slice: true if taking its middle value tends to rule out half of the slice.
    const BISECTS: bool;

    /// An interval that contains every value still wanted. It may shrink after a call of [`Self::take`].
    fn window(&self) -> Interval;
    /// Whether a wanted value may lie in `bounds`.
    fn may_want(&self, bounds: Interval) -> bool;
    /// Gets a value that these cards make, and may end the search with [`EarlyExit::Found`].
    fn take(&mut self, cards: Mask, value: Number) -> VisitResult;
}

/// Gives `goal` the values that it may want, starting with the values made of the fewest cards. Subsets of
/// up to `most_listed` cards have their values listed. `most_listed` must be 5 or less.
pub fn visit_window(
    sorted: &[Number],
    rules: BasicRules,
    most_listed: usize,
    stop: &StopCheck,
    goal: &mut impl Goal,
) -> Result<(), Stopped> {
    let most_listed = most_listed.max(sorted.len() / 2).max(1);
    let mut tallest: SmallVec<[&Number; 8]> = sorted.iter().collect();
    tallest.sort_by(|a, b| height([*b]).total_cmp(&height([*a])));
    let has_fractions = rules.fractions || !sorted.iter().all(Number::is_whole);
    with_value!(Width::of(tallest[..most_listed].iter().copied(), has_fractions), V => {
        let search = Search::<V>::new(sorted, rules, LastSteps::ANY, stop);
        let lists = Lists { sorted: (0..=search.subsets.all).map(|_| OnceCell::new()).collect(), search };
        let mut descent = Descent {
            lists: &lists,
            cards: sorted,
            rules,
            most_listed: most_listed as u8,
            goal,
            used: 0,
            path: SmallVec::new(),
            heights: (0..=lists.search.subsets.all).map(|mask| height(pick(sorted, mask))).collect(),
            offers: 0,
            makes_zero: [None; 256],
        };
        let outcome = lists.search.subsets.usable(rules.use_all).try_for_each(|mask| {
            descent.used = mask;
            descent.need(mask).map_or(Ok(()), |need| descent.visit(None, mask, need))
        });
        found(outcome).map(drop)
    })
}

/// A binary search without branches.
#[inline(always)]
fn count_below(sorted: &[f64], bound: f64) -> usize {
    let (mut start, mut length) = (0, sorted.len());
    while length > 1 {
        let half = length / 2;
        start = std::hint::select_unpredictable(sorted[start + half] < bound, start + half, start);
        length -= half;
    }
    start + usize::from(sorted.get(start).is_some_and(|&value| value < bound))
}

/// The values of some cards, sorted by their nearest floats.
struct Sorted<V> {
    floats: Vec<f64>,
    values: Vec<V>,
}

impl<V> Sorted<V> {
    /// The indices of the values that may lie in `bounds`.
    #[inline(always)]
    fn within(&self, bounds: Interval) -> Range<usize> {
        let Interval { low, high } = Interval::around(bounds.low, bounds.high);
        let start = count_below(&self.floats, low);
        let is_empty = self.floats.get(start).is_none_or(|&value| value > high);
        start..if is_empty { start } else { start + count_below(&self.floats[start..], high.next_up()) }
    }
}

struct Lists<'a, V> {
    search: Search<'a, V>,
    sorted: Vec<OnceCell<Sorted<V>>>,
}

impl<V: Value> Lists<'_, V> {
    #[inline]
    fn get(&self, mask: Mask) -> Result<&Sorted<V>, Stopped> {
        let cell = &self.sorted[usize::from(mask)];
        if let Some(sorted) = cell.get() {
            return Ok(sorted);
        }
        let values = self.search.values(mask)?;
        // As signed integers, the bits of floats sort like the floats once the negative ones are flipped.
        let flip = |bits: i64| bits ^ (bits >> 63 & i64::MAX);
        let mut order: Vec<_> =
            values.iter().map(|value| flip(value.to_f64().to_bits() as i64)).zip(0_u32..).collect();
        order.sort_unstable_by_key(|&(bits, _)| bits);
        self.search.stop.tick(order.len())?;
        let (floats, values) = order
            .into_iter()
            .map(|(bits, at)| (f64::from_bits(flip(bits) as u64), values[at as usize].clone()))
            .unzip();
        Ok(cell.get_or_init(|| Sorted { floats, values }))
    }
}

/// Bounds on a listed value and on its inverse. The inverse is computed once, as division is the slowest
/// step.
#[derive(Clone, Copy)]
struct Known {
    bounds: Interval,
    inverse: Interval,
}

/// The interval in which some cards' value must lie, with the inverses of its positive and negative parts.
struct Need {
    bounds: Interval,
    inverse_if_positive: Option<Interval>,
    inverse_if_negative: Option<Interval>,
}

impl Need {
    #[inline(always)]
    fn new(bounds: Interval) -> Self {
        let inverse = |sign| bounds.intersection(sign).map(Interval::inverse);
        Self {
            bounds,
            inverse_if_positive: inverse(Interval::POSITIVE),
            inverse_if_negative: inverse(Interval::NEGATIVE),
        }
    }
}

/// How a known value `k` joins the value `x` of the other cards.
#[derive(Clone, Copy)]
enum Form {
    Sum,
    XMinusK,
    KMinusX,
    Product,
    XOverK,
    /// `k/x` jumps at zero, so the two signs of the result are kept apart.
    PositiveKOverX,
    NegativeKOverX,
}

impl Form {
    #[inline(always)]
    fn op(self) -> Op {
        match self {
            Self::Sum => Op::Add,
            Self::XMinusK | Self::KMinusX => Op::Sub,
            Self::Product => Op::Mul,
            Self::XOverK | Self::PositiveKOverX | Self::NegativeKOverX => Op::Div,
        }
    }

    /// The interval in which `x` must lie for the result to be in `need`. For * and /, `k` must not be zero.
    #[inline(always)]
    fn undo(self, k: Known, need: &Need) -> Option<Interval> {
        Some(match self {
            Self::Sum => need.bounds.minus(k.bounds),
            Self::XMinusK => need.bounds.plus(k.bounds),
            Self::KMinusX => k.bounds.minus(need.bounds),
            Self::Product => need.bounds.times(k.inverse),
            Self::XOverK => need.bounds.times(k.bounds),
            Self::PositiveKOverX => k.bounds.times(need.inverse_if_positive?),
            Self::NegativeKOverX => k.bounds.times(need.inverse_if_negative?),
        })
    }

    #[inline(always)]
    fn apply_to_all(self, Known { bounds: k, inverse }: Known, lows: &mut [f64], highs: &mut [f64]) {
        macro_rules! apply {
            (|$x:ident| $result:expr) => {
                for (low, high) in lows.iter_mut().zip(highs) {
                    let $x = Interval { low: *low, high: *high };
                    Interval { low: *low, high: *high } = $result;
                }
            };
        }
        match self {
            Self::Sum => apply!(|x| x.plus(k)),
            Self::XMinusK => apply!(|x| x.minus(k)),
            Self::KMinusX => apply!(|x| k.minus(x)),
            Self::Product => apply!(|x| x.times(k)),
            Self::XOverK => apply!(|x| x.times(inverse)),
            Self::PositiveKOverX | Self::NegativeKOverX => apply!(|x| k.over(x)),
        }
    }

    fn apply(self, k: &Number, x: &Number) -> Option<Number> {
        match self {
            Self::KMinusX | Self::PositiveKOverX | Self::NegativeKOverX => k.apply(self.op(), x),
            _ => x.apply(self.op(), k),
        }
    }
}

struct Descent<'a, V, G> {
    lists: &'a Lists<'a, V>,
    cards: &'a [Number],
    rules: BasicRules,
    most_listed: u8,
    goal: &'a mut G,
    /// The cards of the whole formula.
    used: Mask,
    /// The steps undone so far, starting with the formula's last step. Each has its known operand.
    path: SmallVec<[(Form, Known, &'a V); 8]>,
    /// For each mask, a bound on the absolute value of anything that its cards make.
    heights: Vec<f64>,
    /// How many values have been worked out exactly.
    offers: u64,
    /// For each mask, whether its cards can make zero; `None` until first needed.
    makes_zero: [Option<bool>; 256],
}

impl<'a, V: Value, G: Goal> Descent<'a, V, G> {
    /// Narrows `need` to what the cards of `mask` might make under the rules. The rules do not restrict a
    /// single card.
    #[inline(always)]
    fn allowed(&self, mask: Mask, need: Interval) -> Option<Interval> {
        if mask.is_power_of_two() {
            return Some(need);
        }
        let high = self.heights[usize::from(mask)];
        let need =
            need.intersection(Interval { low: if self.rules.negatives { -high } else { 0.0 }, high })?;
        if self.rules.fractions { Some(need) } else { need.wholes() }
    }

    /// Undoes the steps of `path` from the goal's current window, to get what the cards of `mask` must make.
    fn need(&self, mask: Mask) -> Option<Interval> {
        self.allowed(
            mask,
            self.path
                .iter()
                .try_fold(self.goal.window(), |need, &(form, k, _)| form.undo(k, &Need::new(need)))?,
        )
    }

    /// Pushes `step` onto the path, and visits the values of the cards of `mask` that lie in `need`.
    #[inline(always)]
    fn visit(&mut self, step: Option<(Form, Known, &'a V)>, mask: Mask, need: Interval) -> VisitResult {
        let depth = self.path.len();
        if SIZES[usize::from(mask)] > self.most_listed {
            self.path.extend(step);
            self.split(mask, need)?;
        } else {
            let list = self.lists.get(mask)?;
            let mut slice = list.within(need);
            if slice.is_empty() {
                return Ok(());
            }
            self.path.extend(step);
            while G::BISECTS && slice.len() > 2 {
                self.offer(list.values[slice.start.midpoint(slice.end)].to_number())?;
                let before = slice.len();
                slice = self.need(mask).map_or(0..0, |need| list.within(need));
                if slice.len() >= before {
                    break;
                }
            }
            self.offer_slice(&list.floats[slice.clone()], &list.values[slice])?;
        }
        self.path.truncate(depth);
        Ok(())
    }

    #[inline(never)]
    fn split(&mut self, mask: Mask, need: Interval) -> VisitResult {
        // A step that multiplies by zero cannot be undone, so the value zero is checked separately.
        if need.contains_zero() && self.makes_zero(mask)? {
            self.offer(Number::ZERO)?;
        }
        let (lists, mut need, mut offers) = (self.lists, Need::new(need), self.offers);
        widest(
            #[inline(always)]
            || {
                lists.search.subsets.each_split(
                    mask,
                    #[inline(always)]
                    |small, large| {
                        let known = lists.get(small)?;
                        lists.search.stop.tick(8 * known.floats.len())?;
                        for (&float, value) in known.floats.iter().zip(&known.values) {
                            // The goal's window may have shrunk.
                            if offers != self.offers {
                                let Some(narrower) = self.need(mask) else { return Ok(()) };
                                (offers, need) = (self.offers, Need::new(narrower));
                            }
                            let k =
                                Known { bounds: Interval::near(float), inverse: Interval::near(1.0 / float) };
                            macro_rules! visit {
                                ($($form:ident),*) => { $(
                                    if self.rules.operators.has(Form::$form.op())
                                        && (float != 0.0 || !Form::$form.op().is_multiplicative())
                                        && let Some(rest) = Form::$form.undo(k, &need)
                                        && let Some(rest) = self.allowed(large, rest)
                                    {
                                        self.visit(Some((Form::$form, k, value)), large, rest)?;
                                    }
                                )* };
                            }
                            visit!(Sum, Product, XMinusK, KMinusX, XOverK, PositiveKOverX, NegativeKOverX);
                        }
                        Ok::<(), EarlyExit>(())
                    },
                )
            },
        )
    }

    fn makes_zero(&mut self, mask: Mask) -> Result<bool, Stopped> {
        if let Some(answer) = self.makes_zero[usize::from(mask)] {
            return Ok(answer);
        }
        let (cards, rules): (NumberList, _) =
            (pick(self.cards, mask).cloned().collect(), BasicRules { use_all: true, ..self.rules });
        let answer = find(&cards, &Number::ZERO, rules, self.lists.search.stop)?.is_some();
        Ok(*self.makes_zero[usize::from(mask)].insert(answer))
    }

    #[inline(never)]
    fn offer_slice(&mut self, floats: &[f64], values: &[V]) -> VisitResult {
        const CHUNK: usize = 64;
        self.lists.search.stop.tick(floats.len())?;
        widest(
            #[inline(always)]
            || {
                let (mut lows, mut highs) = ([0.0; CHUNK], [0.0; CHUNK]);
                for (floats, values) in floats.chunks(CHUNK).zip(values.chunks(CHUNK)) {
                    let (lows, highs) = (&mut lows[..floats.len()], &mut highs[..floats.len()]);
                    for at in 0..floats.len() {
                        Interval { low: lows[at], high: highs[at] } = Interval::near(floats[at]);
                    }
                    for &(form, k, _) in self.path.iter().rev() {
                        form.apply_to_all(k, lows, highs);
                    }
                    for at in 0..floats.len() {
                        if self.goal.may_want(Interval { low: lows[at], high: highs[at] }) {
                            self.offer(values[at].to_number())?;
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Applies the steps of `path` to `value` exactly, and gives the goal the result if the rules allow
    /// every step.
    #[inline(never)]
    fn offer(&mut self, value: Number) -> VisitResult {
        self.lists.search.stop.tick(64)?;
        self.offers += 1;
        let step = |x: Number, (form, _, k): &(Form, Known, &V)| {
            form.apply(&k.to_number(), &x).filter(|result| self.rules.allow(result))
        };
        self.path
            .iter()
            .rev()
            .try_fold(value, step)
            .map_or(Ok(()), |result| self.goal.take(self.used, result))
    }
}
