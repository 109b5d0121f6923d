//! Answers questions about a hand under the wider rules: powers, factorials, roots, joined digits and a fixed
//! order.
//!
//! The `search` is exact for all steps whose numerators and denominators are within 10**18. It shares
//! nothing with the solver of the four operations, which is only asked first where that may save a search.

mod ratio;
mod search;

use std::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use self::ratio::Ratio;
use self::search::Search;
use super::expression::Expression;
use super::limits::{Limit, MOST_WIDER_CARDS};
use super::rules::{Rules, Wider};
use super::solver::{self, CountdownTable, Window, sorted};
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::{Number, past_limit};
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;

/// The cards in the order that the search needs.
fn hand(cards: &[Number], rules: Rules) -> Result<SmallVec<[Ratio; MOST_WIDER_CARDS]>> {
    let cards = if rules.wider.ordered { cards.into() } else { sorted(cards) };
    cards.iter().map(|card| Ratio::of(card).ok_or_else(|| past_limit(&card.to_string()))).collect()
}

/// These rules with nothing added to the four operations. A fixed order stays.
fn four_operations(rules: Rules) -> Rules {
    Rules { wider: Wider { ordered: rules.wider.ordered, ..Wider::NONE }, ..rules }
}

/// A solution under exactly these rules, with as few cards as they allow.
fn search(cards: &[Number], target: &Number, rules: Rules, stop: &StopCheck) -> Result<Option<Expression>> {
    if let Some(basic) = rules.basic() {
        return solver::solve(cards, target, basic, stop);
    }
    let (hand, Some(target)) = (hand(cards, rules)?, Ratio::of(target)) else { return Ok(None) };
    let search = Search::new(&hand, rules, stop);
    Ok(search
        .groups()
        .into_iter()
        .find_map(|group| search.expression(group, target).transpose())
        .transpose()?)
}

/// A solution, and the narrowest rules under which one was found: the four operations, then those with one
/// switch, then all the switches. The narrower searches are far quicker, and find plainer solutions.
pub fn any_solution(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<(Expression, Rules)>> {
    Limit::WIDER.admit(cards.len())?;
    let (all, none) = (rules.wider, four_operations(rules).wider);
    let singles = [
        Wider { factorials: all.factorials, ..none },
        Wider { roots: all.roots, ..none },
        Wider { powers: all.powers, ..none },
        Wider { joined: all.joined, ..none },
    ];
    let singles = singles.into_iter().filter(|&single| single != none && single != all);
    for wider in [none].into_iter().chain(singles).chain((all != none).then_some(all)) {
        let rules = Rules { wider, ..rules };
        if let Some(found) = search(cards, target, rules, stop)? {
            return Ok(Some((found, rules)));
        }
    }
    Ok(None)
}

/// A solution, with whole steps of zero or more if its kinds of operation and number of cards allow that.
pub fn solve(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    let Some((found, rules)) = any_solution(cards, target, rules, stop)? else { return Ok(None) };
    let (plain, mut is_plain) = (Rules { fractions: false, negatives: false, ..rules }, true);
    // The solver of the four operations prefers such steps by itself.
    if rules.basic().is_none() {
        _ = found.evaluate(|step| is_plain &= plain.allow(step.result));
    }
    let plainer = if is_plain { None } else { search(cards, target, plain, stop)? };
    Ok(plainer.filter(|plainer| plainer.cards().len() <= found.cards().len()).or(Some(found)))
}

pub fn closest(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    if let Some(exact) = solve(cards, target, rules, stop)? {
        return Ok(Some(exact));
    }
    let rank = |value: Number, count: usize| {
        let distance =
            target.max(&value).apply(Op::Sub, target.min(&value)).expect("only a division can fail");
        (distance, count, value)
    };
    let hand = hand(cards, rules)?;
    let (search, aim) = (Search::new(&hand, rules, stop), target.to_f64());
    let (mut best, mut reach) = (None, f64::INFINITY);
    for group in search.groups() {
        search.each_value(group, &mut |value| {
            // Floats pass over the values that are clearly too far, with room for their own error.
            if (value.top as f64 / value.bottom as f64 - aim).abs() <= reach {
                let found = (rank(value.to_number(), group.count_ones() as usize), group);
                if best.as_ref().is_none_or(|best| found < *best) {
                    reach = found.0.0.to_f64() * (1.0 + 1e-12) + aim.abs() * 1e-12;
                    best = Some(found);
                }
            }
            Continue(())
        })?;
    }
    let wider = best.map(|((_, _, value), group)| {
        let used = hand.iter().enumerate().filter(|(at, _)| group >> at & 1 == 1);
        let used: NumberList = used.map(|(_, card)| card.to_number()).collect();
        solve(&used, &value, Rules { use_all: true, ..rules }, stop)
    });
    // The solver of the four operations also takes steps past the search's limit.
    let basic = four_operations(rules).basic().map(|basic| solver::closest(cards, target, basic, stop));
    let both = [basic.transpose()?.flatten(), wider.transpose()?.flatten()];
    Ok(both.into_iter().flatten().min_by_key(|way| rank(way.value(), way.cards().len())))
}

/// Marks the targets within reach in `reached`, which starts out all false.
pub fn mark_targets(
    cards: &[Number],
    window: Window,
    rules: Rules,
    reached: &mut [bool],
    stop: &StopCheck,
) -> Result<()> {
    /// Up to this many targets are looked for one by one, which is quicker than visiting every value.
    const FEW: usize = 8;
    Limit::WIDER.admit(cards.len())?;
    if let Some(basic) = four_operations(rules).basic() {
        solver::mark_targets(cards, window, basic, &mut CountdownTable::default(), reached, stop)?;
    }
    let (hand, mut unreached) =
        (hand(cards, rules)?, reached.iter().filter(|&&is_reached| !is_reached).count());
    let search = Search::new(&hand, rules, stop);
    let (groups, mut is_broken_off) = (search.groups(), false);
    for &group in &groups {
        is_broken_off = is_broken_off
            || unreached <= FEW
            || search.each_value(group, &mut |value| {
                let flag = reached
                    .get_mut(value.top.wrapping_sub(window.low) as usize)
                    .filter(|_| value.bottom == 1);
                unreached -= usize::from(flag.is_some_and(|flag| !std::mem::replace(flag, true)));
                if unreached <= FEW { Break(()) } else { Continue(()) }
            })?;
    }
    for (target, flag) in (window.low..).zip(reached).filter(|_| is_broken_off) {
        for &group in &groups {
            *flag = *flag || search.makes(group, Ratio::whole(target))?;
        }
    }
    Ok(())
}
