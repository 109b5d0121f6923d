//! Which whole targets a hand can reach.

use smallvec::SmallVec;

use super::countdown_table::CountdownTable;
use super::interval::Interval;
use super::search::{EarlyExit, LastSteps, Search, VisitResult};
use super::solve::{solvable, sorted};
use super::subsets::Mask;
use super::value::{Value, Whole, Width, height, with_value};
use super::window::Window;
use super::window_search::{Goal, visit_window};
use crate::common::error::Result;
use crate::common::number::{LIMIT, Number};
use crate::common::parallel::StopCheck;
use crate::game24::limits::Limit;
use crate::game24::rules::BasicRules;

/// Marks the targets within reach in `reached`, which starts out all false.
pub fn mark_targets(
    cards: &[Number],
    window: Window,
    rules: BasicRules,
    table: &mut CountdownTable,
    reached: &mut [bool],
    stop: &StopCheck,
) -> Result<()> {
    Limit::TARGETS.admit(cards.len())?;
    stop.tick(16)?;
    // For a few targets, solving each is quicker than listing the values of the hand's subsets.
    if window.width() <= 4 && cards.len() > 2 {
        for (target, flag) in (window.low..).zip(reached) {
            *flag = solvable(cards, &Number::whole(target), rules, stop)?;
        }
        return Ok(());
    }
    let cards = sorted(cards);
    let rules = if window.low < 0 { rules } else { rules.for_values_from_zero(&cards) };
    let is_like_countdown = rules == rules.plain() && cards.iter().all(|card| rules.allow(card));
    if is_like_countdown && cards.len() <= 6 && height(&cards) < LIMIT as f64 {
        let cards: SmallVec<[i64; 8]> = cards.iter().filter_map(Number::as_whole).collect();
        return Ok(table.mark(&cards, window, rules, reached, stop)?);
    }
    if cards.len() <= 4 {
        return with_value!(Width::of(&cards, rules.fractions), V => {
            // Four cards make so few values that scanning them all is quicker than sorting them.
            let search = Search::<V>::new(&cards, rules, LastSteps::ANY, stop);
            for mask in search.subsets.usable(rules.use_all) {
                let wholes = search.values(mask)?.iter().filter(|value| value.is_whole());
                wholes.filter_map(|value| value.to_number().as_whole()).for_each(|value| window.mark(reached, value));
            }
            Ok(())
        });
    }
    if cards.len() > 5 {
        mark_easy_targets(&cards, window, rules, reached);
    }
    let Some(first) = reached.iter().position(|reached| !reached) else { return Ok(()) };
    let mut unreached = Unreached { window, first, last: reached.len() - 1, reached };
    Ok(visit_window(&cards, rules, cards.len() - 2, stop, &mut unreached)?)
}

/// Marks targets from the lowest up, until a search with a step budget fails to find one. Six or seven
/// cards make small numbers in so many ways that this is far quicker than listing values.
fn mark_easy_targets(sorted: &[Number], window: Window, rules: BasicRules, reached: &mut [bool]) {
    if sorted.iter().all(|card| card.as_whole().is_some()) && window.width() <= 1 << (2 * sorted.len() - 6) {
        let stop = StopCheck::after(1 << (2 * sorted.len() + 2));
        let search = Search::new(sorted, rules.plain(), LastSteps::ANY, &stop);
        for (target, flag) in (window.low..).zip(reached) {
            let Ok(Some(_)) = search.first_tree(search.subsets.all, &Whole(target)) else { return };
            *flag = true;
        }
    }
}

/// The targets of a window that no value has reached so far.
struct Unreached<'a> {
    window: Window,
    reached: &'a mut [bool],
    /// The indices in `reached` of the lowest and the highest unreached target.
    first: usize,
    last: usize,
}

impl Goal for Unreached<'_> {
    const BISECTS: bool = false;

    #[inline(always)]
    fn window(&self) -> Interval {
        Interval::around(
            (self.window.low + self.first as i64) as f64,
            (self.window.low + self.last as i64) as f64,
        )
    }

    #[inline(always)]
    fn may_want(&self, bounds: Interval) -> bool {
        let (first, last) = (bounds.low.ceil(), bounds.high.floor());
        first < last || first == last && self.reached.get(self.window.place_of(first as i64)) == Some(&false)
    }

    fn take(&mut self, _: Mask, value: Number) -> VisitResult {
        value.as_whole().into_iter().for_each(|value| self.window.mark(self.reached, value));
        self.first +=
            self.reached[self.first..].iter().position(|reached| !reached).ok_or(EarlyExit::Found)?;
        self.last = self.reached[..=self.last].iter().rposition(|reached| !reached).unwrap_or(self.first);
        Ok(())
    }
}
