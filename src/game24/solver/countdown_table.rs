//! The targets of many hands under rules like Countdown's: whole steps of zero or more.

use std::convert::Infallible;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::search::each_result;
use super::subsets::{Mask, Subsets, pick};
use super::value::{Value, Whole};
use super::window::Window;
use crate::common::operator::Op;
use crate::common::parallel::{StopCheck, Stopped};
use crate::game24::rules::BasicRules;

/// A cache of the sorted values that each subset of cards makes. The hands of a batch share most subsets.
///
/// The lists are sorted so that a range query finds the operands: with a 7 and the window 100..=110, the
/// values to add to the 7 are the slice 93..=103.
#[derive(Default)]
pub struct CountdownTable {
    lists: HashMap<SmallVec<[i64; 6]>, Arc<[i64]>>,
    cached_values: usize,
}

impl CountdownTable {
    /// 64 MB of values, which is enough for every hand of the television game.
    const MOST_VALUES: usize = 1 << 23;

    pub fn mark(
        &mut self,
        cards: &[i64],
        window: Window,
        rules: BasicRules,
        reached: &mut [bool],
        stop: &StopCheck,
    ) -> Result<(), Stopped> {
        if self.cached_values > Self::MOST_VALUES {
            *self = Self::default();
        }
        let subsets = Subsets::of(cards);
        for mask in subsets.usable(rules.use_all).filter(|&mask| mask != subsets.all || cards.len() == 1) {
            between(&self.list(cards, mask, rules, stop)?, window.low, window.high)
                .for_each(|value| window.mark(reached, value));
        }
        if cards.len() == 1 {
            return Ok(());
        }
        subsets.each_split(subsets.all, |small, large| {
            let (smalls, larges) =
                (self.list(cards, small, rules, stop)?, self.list(cards, large, rules, stop)?);
            smalls.iter().try_for_each(|&known| {
                mark_steps(known, &larges, window, rules, reached);
                stop.tick(larges.len())
            })
        })
    }

    fn list(
        &mut self,
        cards: &[i64],
        mask: Mask,
        rules: BasicRules,
        stop: &StopCheck,
    ) -> Result<Arc<[i64]>, Stopped> {
        let key: SmallVec<[i64; 6]> = pick(cards, mask).copied().collect();
        if let Some(list) = self.lists.get(&key) {
            return Ok(list.clone());
        }
        let mut values = if key.len() == 1 { key.to_vec() } else { Vec::new() };
        if key.len() > 1 {
            Subsets::of(cards).each_split(mask, |small, large| {
                let (smalls, larges) =
                    (self.list(cards, small, rules, stop)?, self.list(cards, large, rules, stop)?);
                for (&left, &right) in itertools::iproduct!(&*smalls, &*larges) {
                    let Ok(()) = each_result(rules, &Whole(left), &Whole(right), |value| {
                        values.push(value.0);
                        Ok::<(), Infallible>(())
                    });
                }
                stop.tick(smalls.len() * larges.len())
            })?;
        }
        values.sort_unstable();
        values.dedup();
        self.cached_values += values.len() + 16;
        Ok(self.lists.entry(key).or_insert(values.into()).clone())
    }
}

#[inline(always)]
fn between(sorted: &[i64], low: i64, high: i64) -> impl Iterator<Item = i64> {
    // Most slices start at one end of the list, or are empty, and need no search.
    let start = match sorted {
        [first, ..] if low <= *first => 0,
        [.., last] if low <= high.min(*last) => sorted.partition_point(|&value| value < low),
        _ => sorted.len(),
    };
    sorted[start..].iter().copied().take_while(move |&value| value <= high)
}

/// Marks each result of one step on `known` and one of `others`. No operand may be negative.
fn mark_steps(known: i64, others: &[i64], window: Window, rules: BasicRules, reached: &mut [bool]) {
    let (low, high) = (window.low.max(0), window.high);
    macro_rules! mark {
        ($op:ident, $from:expr, $to:expr, |$other:ident| $result:expr) => {
            if rules.operators.has(Op::$op) {
                for $other in between(others, $from, $to) {
                    Option::into_iter($result).for_each(|value| window.mark(reached, value));
                }
            }
        };
    }
    let quotient = |top: i64, bottom: i64| Whole(top).apply(Op::Div, &Whole(bottom)).map(|value| value.0);
    mark!(Add, low - known, high - known, |other| Some(known + other));
    mark!(Sub, low + known, high + known, |other| Some(other - known));
    mark!(Sub, known - high, known - low, |other| Some(known - other));
    mark!(Mul, low.checked_div(known).unwrap_or(0), high.checked_div(known).unwrap_or(i64::MAX), |other| {
        Some(known * other)
    });
    mark!(Div, low.saturating_mul(known), high.saturating_mul(known), |other| quotient(other, known));
    mark!(Div, 1, known.checked_div(low).unwrap_or(i64::MAX), |other| quotient(known, other));
}
