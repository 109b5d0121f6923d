//! Which whole targets a hand can reach.

use std::convert::Infallible;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::limits::Limit;
use super::rules::Rules;
use super::search::subsets::{Mask, Subsets, pick};
use super::search::value::{Value, Whole, Width, height, with_value};
use super::search::{LastSteps, Search, each_result, found};
use super::solve::{solvable, sorted};
use crate::common::error::{Result, invalid};
use crate::common::number::{LIMIT, Number};
use crate::common::operator::Op;
use crate::common::work::{Crew, Pulse, Stopped};

/// The whole numbers `low..=high`.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    low: i64,
    high: i64,
}

impl Window {
    const WIDEST: i64 = 10_000_000;

    pub fn new(low: i64, high: i64) -> Result<Self> {
        if low > high {
            return Err(invalid!("low ({low}) is above high ({high})"));
        }
        if low < -LIMIT || high > LIMIT || high - low > Self::WIDEST {
            return Err(invalid!(
                "{low}..{high} is past the limit: high - low may be up to 10**7, within ±10**18"
            ));
        }
        Ok(Self { low, high })
    }

    pub fn width(self) -> usize {
        (self.high - self.low + 1) as usize
    }

    #[inline(always)]
    fn mark(self, reached: &mut [bool], value: i64) {
        if let Some(flag) = reached.get_mut(value.wrapping_sub(self.low) as usize) {
            *flag = true;
        }
    }
}

/// The targets within reach, lowest first.
pub fn targets(cards: &[Number], window: Window, rules: Rules, pulse: &Pulse) -> Result<Vec<i64>> {
    let mut reached = vec![false; window.width()];
    mark_targets(cards, window, rules, &mut Shelf::default(), &mut reached, pulse)?;
    Ok((window.low..).zip(reached).filter_map(|(target, is_reached)| is_reached.then_some(target)).collect())
}

/// Marks the targets of hand `i` in row `i` of `reached`, which starts out all false.
pub fn targets_many<H: AsRef<[Number]>>(
    hand: impl Fn(usize) -> H + Sync,
    window: Window,
    rules: Rules,
    reached: &mut [bool],
    crew: &Crew,
) -> Result<()> {
    // Neighbouring rows tend to share cards, so a thread takes a run of them.
    let rows_a_task = (reached.len() / window.width() / 64).clamp(1, 256);
    let tasks = reached.chunks_mut(rows_a_task * window.width()).enumerate();
    let shelves = crew.fold(tasks, Shelf::default, |shelf, (task, rows), pulse| {
        for (row, reached) in (task * rows_a_task..).zip(rows.chunks_mut(window.width())) {
            mark_targets(hand(row).as_ref(), window, rules, shelf, reached, pulse)?;
        }
        Ok(())
    });
    shelves.map(drop)
}

fn mark_targets(
    cards: &[Number],
    window: Window,
    rules: Rules,
    shelf: &mut Shelf,
    reached: &mut [bool],
    pulse: &Pulse,
) -> Result<()> {
    Limit::TARGETS.admit(cards.len())?;
    pulse.beat(16)?;
    // Each further card makes listing about four times dearer next to asking for one target.
    if window.width() << 6 <= 1 << (2 * cards.len()) {
        for (target, flag) in (window.low..).zip(reached) {
            *flag = solvable(cards, &Number::whole(target), rules, pulse)?;
        }
        return Ok(());
    }
    let cards = sorted(cards);
    let rules = if window.low < 0 { rules } else { rules.for_values_from_zero(&cards) };
    let width = Width::of(&cards, rules.fractions);
    if width == Width::Whole && !rules.negatives && !cards[0].is_negative() && height(&cards) < LIMIT as f64 {
        let cards: SmallVec<[i64; 8]> = cards.iter().filter_map(Number::as_whole).collect();
        return Ok(shelf.mark(&cards, window, rules, reached, pulse)?);
    }
    with_value!(width, V => {
        let search = Search::<V>::new(&cards, rules, LastSteps::ANY, pulse);
        let mut mark = |value: &V| {
            value.as_whole().into_iter().for_each(|value| window.mark(reached, value));
            Ok(())
        };
        for mask in search.subsets.usable(rules.use_all) {
            // No larger part will ask for the values of the whole hand, so they are not listed.
            let is_last = mask == search.subsets.all && cards.len() > 1;
            found(if is_last { search.each_made(mask, |value| mark(&value)) } else { search.stream(mask, &mut mark) })?;
        }
    });
    Ok(())
}

/// Sorted values of whole cards under rules like Countdown's, shared among the rows of a batch.
///
/// In a sorted list, the partners that bring a value into the window are one slice.
#[derive(Default)]
struct Shelf {
    lists: HashMap<SmallVec<[i64; 6]>, Arc<[i64]>>,
    held: usize,
}

impl Shelf {
    /// 64 MB, which holds the lists of the whole Countdown table.
    const MOST_VALUES: usize = 1 << 23;

    fn mark(
        &mut self,
        cards: &[i64],
        window: Window,
        rules: Rules,
        reached: &mut [bool],
        pulse: &Pulse,
    ) -> Result<(), Stopped> {
        if self.held > Self::MOST_VALUES {
            *self = Self::default();
        }
        let subsets = Subsets::of(cards);
        for mask in subsets.usable(rules.use_all).filter(|&mask| mask != subsets.all || cards.len() == 1) {
            between(&self.list(cards, mask, rules, pulse)?, window.low, window.high)
                .for_each(|value| window.mark(reached, value));
        }
        if cards.len() == 1 {
            return Ok(());
        }
        subsets.each_split(subsets.all, |small, large| {
            let (smalls, larges) =
                (self.list(cards, small, rules, pulse)?, self.list(cards, large, rules, pulse)?);
            smalls.iter().try_for_each(|&known| {
                mark_steps(known, &larges, window, rules, reached);
                pulse.beat(larges.len())
            })
        })
    }

    fn list(
        &mut self,
        cards: &[i64],
        mask: Mask,
        rules: Rules,
        pulse: &Pulse,
    ) -> Result<Arc<[i64]>, Stopped> {
        let key: SmallVec<[i64; 6]> = pick(cards, mask).copied().collect();
        if let Some(list) = self.lists.get(&key) {
            return Ok(list.clone());
        }
        let mut values = if key.len() == 1 { key.to_vec() } else { Vec::new() };
        if key.len() > 1 {
            Subsets::of(cards).each_split(mask, |small, large| {
                let (smalls, larges) =
                    (self.list(cards, small, rules, pulse)?, self.list(cards, large, rules, pulse)?);
                for (&left, &right) in itertools::iproduct!(&*smalls, &*larges) {
                    let Ok(()) = each_result(rules, &Whole(left), &Whole(right), |value| {
                        values.push(value.0);
                        Ok::<(), Infallible>(())
                    });
                }
                pulse.beat(smalls.len() * larges.len())
            })?;
        }
        values.sort_unstable();
        values.dedup();
        self.held += values.len() + 16;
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

/// Marks what one step makes of `known` and any of `others`. None of them is negative.
fn mark_steps(known: i64, others: &[i64], window: Window, rules: Rules, reached: &mut [bool]) {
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
