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
use super::expression::{Expression, Token};
use super::limits::{Limit, MOST_WIDER_CARDS};
use super::operation::Operation;
use super::rules::{Rules, Wider};
use super::solver::{self, CountdownTable, Window, sorted};
use crate::common::error::Result;
use crate::common::notation::NumberList;
use crate::common::number::{LIMIT, Number, past_limit};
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

/// A solution under exactly these rules, with as few cards as they allow and no step above `greatest`.
fn search(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    greatest: i64,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    if let Some(basic) = rules.basic() {
        return solver::solve(cards, target, basic, stop);
    }
    let (hand, Some(target)) = (hand(cards, rules)?, Ratio::of(target)) else { return Ok(None) };
    let mut search = Search::new(&hand, rules, stop);
    search.greatest = greatest.max(target.top);
    Ok(search
        .groups()
        .into_iter()
        .find_map(|group| search.expression(group, target).transpose())
        .transpose()?)
}

/// The rules to try in turn: the four operations, those with one switch, and all the switches. The narrower
/// searches are far quicker, and find plainer solutions.
fn stages(rules: Rules) -> impl Iterator<Item = Rules> {
    let (all, none) = (rules.wider, four_operations(rules).wider);
    let singles = [
        Wider { factorials: all.factorials, ..none },
        Wider { roots: all.roots, ..none },
        Wider { powers: all.powers, ..none },
        Wider { joined: all.joined, ..none },
    ];
    let singles = singles.into_iter().filter(move |&single| single != none && single != all);
    [none]
        .into_iter()
        .chain(singles)
        .chain((all != none).then_some(all))
        .map(move |wider| Rules { wider, ..rules })
}

/// A solution, and the first of the [`stages`] that has one.
pub fn any_solution(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<(Expression, Rules)>> {
    Limit::WIDER.admit(cards.len())?;
    let try_stage =
        |stage| search(cards, target, stage, LIMIT, stop).map(|found| found.zip(Some(stage))).transpose();
    stages(rules).find_map(try_stage).transpose()
}

/// A solution that is easy to follow, if there is such a one: with whole, small steps of zero or more, and
/// with few wider operations.
pub fn solve(
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Option<Expression>> {
    const GREATEST_EASY: i64 = 200;
    let Some((found, stage)) = any_solution(cards, target, rules, stop)? else { return Ok(None) };
    // The solver of the four operations prefers such steps by itself.
    if stage.basic().is_some() {
        return Ok(Some(found));
    }
    let plain = Rules { fractions: false, negatives: false, ..rules };
    let effort = |way: &Expression| {
        let mut is_hard = false;
        _ = way
            .evaluate(|step| is_hard |= !(plain.allow(step.result) && step.result.is_within(GREATEST_EASY)));
        let wider =
            way.tokens.iter().filter(|token| !matches!(token, Token::Card | Token::Op(Operation::Basic(_))));
        (way.cards().len(), is_hard, wider.count().max(1))
    };
    let (mut best, needs_wider) = (found, stage != four_operations(rules));
    for other in stages(plain).filter(|other| needs_wider || other.wider == stage.wider) {
        if matches!(effort(&best), (_, false, 1)) {
            break;
        }
        best = search(cards, target, other, GREATEST_EASY, stop)?
            .filter(|way| effort(way) < effort(&best))
            .unwrap_or(best);
    }
    Ok(Some(best))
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
                let flag = reached.get_mut(window.place_of(value.top)).filter(|_| value.bottom == 1);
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
