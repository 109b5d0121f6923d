//! Judges a typed answer.

use super::fault::{Fault, Operation};
use super::reading::{self, Answer, Parsed};
use super::verdict::{Finding, Verdict};
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::parallel::StopCheck;
use crate::game24::expression::Token;
use crate::game24::limits::Limit;
use crate::game24::rules::Rules;
use crate::game24::solver::solvable;

/// Fails only on bad cards, never on the answer's text.
pub fn check(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    stop: &StopCheck,
) -> Result<Verdict> {
    Limit::CHECK.admit(cards.len())?;
    if let Some(card) = cards.iter().find(|card| card.is_negative() || !card.is_whole()) {
        return Err(invalid!(
            "checking takes whole cards of 0 or more, not {card}: in an answer its sign would be an operation"
        ));
    }
    stop.tick(answer.len().min(1000))?;
    Ok(Verdict::without_reading(match reading::read(answer, rules.faces) {
        Ok(Answer::Expression(parsed)) => return Ok(judge(parsed, cards, target, rules)),
        Ok(Answer::NoSolution) if solvable(cards, target, rules, stop)? => {
            Finding::Wrong(Fault::Solvable { target: target.clone() })
        }
        Ok(Answer::NoSolution) => Finding::RightThatNoneExists,
        Err(fault) => Finding::Wrong(fault),
    }))
}

fn judge(Parsed { expression, banned }: Parsed, cards: &[Number], target: &Number, rules: Rules) -> Verdict {
    let (missing, extra) = compare_cards(expression.cards(), cards, rules);
    let (mut fraction, mut negative) = (None, None);
    let value = banned.is_none().then(|| {
        expression.evaluate(|step| {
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
        })
    });
    let value = value.flatten();
    let left_out = expression.tokens.iter().find_map(|token| match *token {
        Token::Op(op) if !rules.operators.has(op) => Some(op.symbol().to_string().into()),
        Token::Negate if !rules.operators.has(Op::Sub) => Some("-".into()),
        _ => None,
    });

    let fault = if let Some(symbol) = banned.or(left_out) {
        Some(Fault::Operator { symbol, allowed: rules.operators })
    } else if !missing.is_empty() || !extra.is_empty() {
        Some(Fault::Cards)
    } else if value.is_none() {
        Some(Fault::DivisionByZero)
    } else {
        let is_missed = value.as_ref() != Some(target);
        let missed = is_missed.then(|| Fault::Value { target: target.clone() });
        fraction.map(Fault::Fraction).or(negative.map(Fault::Negative)).or(missed)
    };
    let finding = fault.map_or(Finding::Right, Finding::Wrong);
    Verdict { finding, reading: value.map(|value| (expression, value)), missing, extra }
}

/// The cards that had to be used and were not, and the numbers used that are no card; both sorted.
fn compare_cards(used: &[Number], cards: &[Number], rules: Rules) -> (Vec<Number>, Vec<Number>) {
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
