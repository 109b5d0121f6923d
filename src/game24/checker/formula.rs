//! Judges one formula against the numbers that it may use.

use super::fault::{Fault, Operation};
use super::reading::Parsed;
use super::verdict::{Finding, Progress, Verdict};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::expression::Token;
use crate::game24::rules::Rules;

/// The verdict on a formula that is the whole answer.
#[inline]
pub fn judge(parsed: Parsed, cards: &[Number], target: &Number, rules: Rules) -> Verdict {
    let (missing, extra) = compare_cards(parsed.expression.cards(), cards, rules);
    let (value, in_steps) = evaluate(&parsed, rules);
    let fault = banned_operator(&parsed, rules)
        .or_else(|| (!missing.is_empty() || !extra.is_empty()).then_some(Fault::Cards))
        .or(in_steps)
        .or_else(|| (value.as_ref() != Some(target)).then(|| Fault::Value { target: target.clone() }));
    let is_all_used = fault.is_none() && rules.use_all;
    Verdict {
        finding: fault.map_or(Finding::Right, Finding::Wrong),
        progress: if is_all_used {
            Progress::Finished
        } else {
            Progress::OfFormula { cards: cards.into(), rules }
        },
        reading: value.map(|value| (parsed.expression, value)),
        missing,
        extra,
    }
}

#[inline]
pub fn banned_operator(parsed: &Parsed, rules: Rules) -> Option<Fault> {
    let left_out = || {
        parsed.expression.tokens.iter().find_map(|token| match *token {
            Token::Op(op) if !rules.operators.has(op) => Some(op.symbol().to_string().into()),
            Token::Negate if !rules.operators.has(Op::Sub) => Some("-".into()),
            _ => None,
        })
    };
    parsed.banned.clone().or_else(left_out).map(|symbol| Fault::Operator { symbol, allowed: rules.operators })
}

/// The formula's value, and the first of a division by zero, a fraction and a negative that the rules forbid.
#[inline]
pub fn evaluate(parsed: &Parsed, rules: Rules) -> (Option<Number>, Option<Fault>) {
    if parsed.banned.is_some() {
        return (None, None);
    }
    let (mut fraction, mut negative) = (None, None);
    let value = parsed.expression.evaluate(|step| {
        let operation = || {
            let (left, right, result) = (step.left.clone(), step.right.clone(), step.result.clone());
            Box::new(Operation { left, op: step.op, right, result })
        };
        if !rules.fractions && !step.result.is_whole() {
            fraction.get_or_insert_with(operation);
        }
        if !rules.negatives && step.result.is_negative() {
            negative.get_or_insert_with(operation);
        }
    });
    let fault = if value.is_none() {
        Some(Fault::DivisionByZero)
    } else {
        fraction.map(Fault::Fraction).or(negative.map(Fault::Negative))
    };
    (value, fault)
}

/// The cards that had to be used and were not, and the numbers used that are no card; both sorted.
#[inline]
pub fn compare_cards(used: &[Number], cards: &[Number], rules: Rules) -> (Vec<Number>, Vec<Number>) {
    let (mut taken, mut extra) = (0_u32, Vec::new());
    for number in used {
        match (0..cards.len()).find(|&at| taken >> at & 1 == 0 && cards[at] == *number) {
            Some(at) => taken |= 1 << at,
            None => extra.push(number.clone()),
        }
    }
    let mut missing: Vec<_> = (0..cards.len())
        .filter(|at| rules.use_all && taken >> at & 1 == 0)
        .map(|at| cards[at].clone())
        .collect();
    missing.sort();
    extra.sort();
    (missing, extra)
}
