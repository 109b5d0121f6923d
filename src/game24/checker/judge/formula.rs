//! Judges one formula against the numbers that it may use.

use super::verdict::{Finding, Progress, Verdict};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::checker::arrangement::{
    after_in_order, compare_cards, on_the_table, split, which_are_joined,
};
use crate::game24::checker::fault::Fault;
use crate::game24::checker::formulas::{Equation, Parsed, parse};
use crate::game24::checker::task::Task;
use crate::game24::expression::{Expression, Token};
use crate::game24::operation::Operation;
use crate::game24::rules::Rules;

/// The verdict on the side of an equation that is worked out, as the whole answer.
pub fn judge_equation(equation: &Equation, task: &Task) -> Verdict {
    parse(equation.formula(), task.rules, None)
        .map_or_else(|fault| task.refusal(fault), |parsed| judge_formula(parsed, task))
}

/// The verdict on a formula that is the whole answer.
#[inline]
pub fn judge_formula(mut parsed: Parsed, &Task { cards, target, rules, .. }: &Task) -> Verdict {
    if parsed.joinable != 0 {
        let joined = which_are_joined(parsed.expression.cards(), parsed.joinable, cards, rules);
        parsed.expression = split(&parsed.expression, joined);
    }
    let (missing, extra) = compare_cards(parsed.expression.cards(), cards, rules);
    let (value, in_steps) = evaluate(&parsed, rules);
    let in_form = banned_operator(&parsed, rules)
        .or_else(|| (!extra.is_empty()).then_some(Fault::Cards))
        .or_else(|| misarranged(&parsed.expression, cards, rules))
        .or_else(|| (!missing.is_empty()).then_some(Fault::Cards));
    let fault = match (in_form, in_steps) {
        (Some(in_form), Some(in_steps)) if in_steps.reason() < in_form.reason() => Some(in_steps),
        (in_form, in_steps) => in_form.or(in_steps),
    };
    let fault =
        fault.or_else(|| (value.as_ref() != Some(target)).then(|| Fault::Value { target: target.clone() }));
    let is_all_used = fault.is_none() && rules.use_all && !rules.wider.ordered;
    Verdict {
        progress: if is_all_used {
            Progress::Finished
        } else if matches!(fault, Some(Fault::OutOfOrder(_) | Fault::LeadingMinus)) {
            Progress::Listed { steps: Vec::new(), remaining: on_the_table(cards, rules).into_vec() }
        } else {
            Progress::OfFormula { cards: cards.into(), rules }
        },
        finding: fault.map_or(Finding::Right, Finding::Wrong),
        reading: value.map(|value| (parsed.expression, value)),
        missing,
        extra,
    }
}

#[inline]
pub fn banned_operator(parsed: &Parsed, rules: Rules) -> Option<Fault> {
    let left_out = || {
        parsed.expression.tokens.iter().find_map(|token| match *token {
            Token::Op(op) if !rules.has(op) => Some(op.symbol().to_string().into()),
            Token::Negate if !rules.operators.has(Op::Sub) => Some("-".into()),
            _ => None,
        })
    };
    parsed.banned.clone().or_else(left_out).map(|symbol| Fault::Operator { symbol, rules })
}

/// A leading minus that could reach what the search cannot, or cards out of their order.
#[inline]
pub fn misarranged(expression: &Expression, cards: &[Number], rules: Rules) -> Option<Fault> {
    let (ordered, tokens) = (rules.wider.ordered, &expression.tokens);
    if ordered && tokens.contains(&Token::Negate) || rules.wider.powers && has_minus_in_exponent(tokens) {
        return Some(Fault::LeadingMinus);
    }
    (ordered && after_in_order(expression.cards(), cards).is_none()).then(|| Fault::OutOfOrder(cards.into()))
}

fn has_minus_in_exponent(tokens: &[Token]) -> bool {
    // For each operand that waits, whether it holds a leading minus.
    let mut operands = Vec::new();
    for &token in tokens {
        let has_minus = match token {
            Token::Card => false,
            Token::Negate => operands.pop().is_some(),
            Token::Op(Operation::Power) if operands.last() == Some(&true) => return true,
            Token::Op(op) if !op.takes_one_operand() => {
                (operands.pop() == Some(true)) | (operands.pop() == Some(true))
            }
            _ => continue,
        };
        operands.push(has_minus);
    }
    false
}

/// The formula's value, and the first of a step with no value, a fraction and a negative that the rules forbid.
#[inline]
pub fn evaluate(parsed: &Parsed, rules: Rules) -> (Option<Number>, Option<Fault>) {
    if parsed.banned.is_some() {
        return (None, None);
    }
    let (mut fraction, mut negative) = (None, None);
    let value = parsed.expression.evaluate(|step| {
        let operation = || Box::new(step.to_step());
        if !rules.fractions && !step.result.is_whole() {
            fraction.get_or_insert_with(operation);
        }
        if !rules.negatives && step.result.is_negative() {
            negative.get_or_insert_with(operation);
        }
    });
    match value {
        Ok(value) => (Some(value), fraction.map(Fault::Fraction).or(negative.map(Fault::Negative))),
        Err(undefined) => (None, Some(Fault::Undefined(undefined))),
    }
}
