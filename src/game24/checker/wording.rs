//! Every sentence that the checker says to a player.

use itertools::Itertools;

use super::fault::{Fault, MOST_CHARACTERS, MOST_LEVELS, Operation, Syntax};
use super::verdict::{Finding, Verdict};
use crate::common::number::Number;
use crate::common::text::{quote, shorten};
use crate::game24::printing::write_step;

impl Verdict {
    /// A sentence or two for the player.
    pub fn message(&self) -> String {
        match &self.finding {
            Finding::Right => "Right.".into(),
            Finding::RightThatNoneExists => "Right: there is no solution.".into(),
            Finding::Wrong(fault) => self.english(fault),
            Finding::Stored { message, .. } => message.to_string(),
        }
    }

    fn english(&self, fault: &Fault) -> String {
        match fault {
            Fault::TooManyCharacters => format!("The answer is longer than {MOST_CHARACTERS} characters."),
            Fault::TooManyLevels => format!("The answer has more than {MOST_LEVELS} levels of brackets."),
            Fault::Empty => "The answer is empty.".into(),
            Fault::Syntax { at, problem } if at.is_empty() => {
                format!("The answer ends too soon: {}.", problem.english())
            }
            Fault::Syntax { at, problem } => {
                format!("The answer stops making sense at {}: {}.", quote(at), problem.english())
            }
            Fault::Operator { symbol, allowed } => {
                let allowed = allowed.to_string().chars().join(" ");
                format!("{} is not allowed: use only {allowed} and brackets.", quote(symbol))
            }
            Fault::Cards => {
                let list = |cards: &[Number]| (!cards.is_empty()).then(|| shorten(&cards.iter().join(", ")));
                let missing = list(&self.missing).map(|cards| format!("The answer leaves out {cards}."));
                let extra = list(&self.extra).map(|cards| format!("The cards have no {cards} to spare."));
                missing.into_iter().chain(extra).join(" ")
            }
            Fault::DivisionByZero => "The answer divides by zero.".into(),
            Fault::Fraction(step) => format!("No step may give a fraction, but {}.", step.text()),
            Fault::Negative(step) => format!("No step may go below zero, but {}.", step.text()),
            Fault::Value { target } => {
                let value = self.reading.iter().map(|(_, value)| shorten(&value.to_string())).join("");
                format!("That comes to {value}, not {target}.")
            }
            Fault::Solvable { target } => format!("These cards can make {target}."),
        }
    }
}

impl Syntax {
    fn english(self) -> String {
        match self {
            Self::SignExpected => "one of + - * / should come there".into(),
            Self::OperandExpected => "a number or a bracket should come there".into(),
            Self::CloserExpected(closer) => format!("a sign or '{closer}' should come there"),
            Self::NeverOpened => "that bracket was never opened".into(),
            Self::FractionNeedsParts => "a fraction needs two parts in braces".into(),
            Self::MaybeMixedNumber => "that could be a mixed number, so write the * or + sign".into(),
            Self::UnclearDivisor => {
                "it is unclear whether that is part of the divisor, so write the * sign".into()
            }
        }
    }
}

impl Operation {
    fn text(&self) -> String {
        let mut text = String::new();
        _ = write_step(&mut text, &self.left, self.op, &self.right, &self.result);
        shorten(&text)
    }
}
