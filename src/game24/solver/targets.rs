//! Which whole targets a hand can reach.

use smallvec::SmallVec;

use super::countdown_table::CountdownTable;
use super::search::{LastSteps, Search, found};
use super::solve::{solvable, sorted};
use super::value::{Value, Width, height, with_value};
use super::window::Window;
use crate::common::error::Result;
use crate::common::number::{LIMIT, Number};
use crate::common::parallel::{StopCheck, Workers};
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;

/// The targets within reach, lowest first.
pub fn targets(cards: &[Number], window: Window, rules: Rules, stop: &StopCheck) -> Result<Vec<i64>> {
    let mut reached = vec![false; window.width()];
    mark_targets(cards, window, rules, &mut CountdownTable::default(), &mut reached, stop)?;
    Ok((window.low..).zip(reached).filter_map(|(target, is_reached)| is_reached.then_some(target)).collect())
}

/// Marks the targets of hand `i` in row `i` of `reached`, which starts out all false.
pub fn targets_many<H: AsRef<[Number]>>(
    hand: impl Fn(usize) -> H + Sync,
    window: Window,
    rules: Rules,
    reached: &mut [bool],
    workers: &Workers,
) -> Result<()> {
    // Neighbouring rows tend to share cards, so a thread takes a run of them.
    let rows_a_task = (reached.len() / window.width() / 64).clamp(1, 256);
    let tasks = reached.chunks_mut(rows_a_task * window.width()).enumerate();
    let tables = workers.fold(tasks, CountdownTable::default, |table, (task, rows), stop| {
        for (row, reached) in (task * rows_a_task..).zip(rows.chunks_mut(window.width())) {
            mark_targets(hand(row).as_ref(), window, rules, table, reached, stop)?;
        }
        Ok(())
    });
    tables.map(drop)
}

fn mark_targets(
    cards: &[Number],
    window: Window,
    rules: Rules,
    table: &mut CountdownTable,
    reached: &mut [bool],
    stop: &StopCheck,
) -> Result<()> {
    Limit::TARGETS.admit(cards.len())?;
    stop.tick(16)?;
    // Each further card makes listing about four times dearer next to asking for one target.
    if window.width() << 6 <= 1 << (2 * cards.len()) {
        for (target, flag) in (window.low..).zip(reached) {
            *flag = solvable(cards, &Number::whole(target), rules, stop)?;
        }
        return Ok(());
    }
    let cards = sorted(cards);
    let rules = if window.low < 0 { rules } else { rules.for_values_from_zero(&cards) };
    let width = Width::of(&cards, rules.fractions);
    if width == Width::Whole && !rules.negatives && !cards[0].is_negative() && height(&cards) < LIMIT as f64 {
        let cards: SmallVec<[i64; 8]> = cards.iter().filter_map(Number::as_whole).collect();
        return Ok(table.mark(&cards, window, rules, reached, stop)?);
    }
    with_value!(width, V => {
        let search = Search::<V>::new(&cards, rules, LastSteps::ANY, stop);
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
