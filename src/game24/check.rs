//! Judges a typed answer.

use itertools::Itertools;

use super::answer::{self, Answer, Parsed, Unreadable};
use super::expression::Token;
use super::limits::Limit;
use super::printing::write_step;
use super::rules::Rules;
use super::solve::solvable;
use super::verdict::{Reason, Verdict, Wording};
use crate::common::error::{Result, invalid};
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::common::text::{quote, shorten};
use crate::common::work::Pulse;

/// Fails only on bad cards, never on the answer's text.
pub fn check(
    answer: &str,
    cards: &[Number],
    target: &Number,
    rules: Rules,
    pulse: &Pulse,
) -> Result<Verdict> {
    Limit::CHECK.admit(cards.len())?;
    if let Some(card) = cards.iter().find(|card| card.is_negative() || !card.is_whole()) {
        return Err(invalid!(
            "checking takes whole cards of 0 or more, not {card}: in an answer its sign would be an operation"
        ));
    }
    pulse.beat(answer.len().min(1000))?;
    Ok(match answer::read(answer, rules.faces) {
        Ok(Answer::Expression(parsed)) => judge(parsed, cards, target, rules),
        Ok(Answer::NoSolution) if solvable(cards, target, rules, pulse)? => {
            Verdict::without_reading(Reason::Solvable, format!("These cards can make {target}."))
        }
        Ok(Answer::NoSolution) => Verdict::without_reading(Reason::Ok, "Right: there is no solution."),
        Err(Unreadable::TooLong(message)) => Verdict::without_reading(Reason::TooLong, message),
        Err(Unreadable::Syntax(message)) => Verdict::without_reading(Reason::Syntax, message),
    })
}

fn judge(Parsed { expression, banned }: Parsed, cards: &[Number], target: &Number, rules: Rules) -> Verdict {
    let (missing, extra) = compare_cards(expression.cards(), cards, rules);
    let (mut fraction, mut negative) = (None, None);
    let value = banned.is_none().then(|| {
        expression.evaluate(|step| {
            let faults = [
                (&mut fraction, !rules.fractions && !step.result.is_whole()),
                (&mut negative, !rules.negatives && step.result.is_negative()),
            ];
            for (first, _) in faults.into_iter().filter(|(first, is_fault)| *is_fault && first.is_none()) {
                _ = write_step(first.insert(String::new()), step.left, step.op, step.right, step.result);
            }
        })
    });
    let value = value.flatten();
    let left_out = expression.tokens.iter().find_map(|token| match *token {
        Token::Op(op) if !rules.operators.has(op) => Some(op.symbol().to_string()),
        Token::Negate if !rules.operators.has(Op::Sub) => Some("-".into()),
        _ => None,
    });

    let text = |text: String| Wording::Text(text.into());
    let (reason, wording) = if let Some(symbol) = banned.or(left_out) {
        let allowed = rules.operators.to_string().chars().join(" ");
        (
            Reason::Operator,
            text(format!("{} is not allowed: use only {allowed} and brackets.", quote(&symbol))),
        )
    } else if !missing.is_empty() || !extra.is_empty() {
        (Reason::Cards, Wording::WrongCards)
    } else if value.is_none() {
        (Reason::DivisionByZero, Wording::Text("The answer divides by zero.".into()))
    } else if let Some(step) = fraction {
        (Reason::Fraction, text(format!("No step may give a fraction, but {}.", shorten(&step))))
    } else if let Some(step) = negative {
        (Reason::Negative, text(format!("No step may go below zero, but {}.", shorten(&step))))
    } else if value.as_ref() != Some(target) {
        (Reason::Value, Wording::WrongValue { target: target.clone() })
    } else {
        (Reason::Ok, Wording::Text("Right.".into()))
    };
    Verdict { reason, wording, reading: value.map(|value| (expression, value)), missing, extra }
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
