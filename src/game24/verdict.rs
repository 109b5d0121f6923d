//! What the checker makes of an answer.

use std::borrow::Cow;

use itertools::Itertools;

use super::expression::Expression;
use crate::common::number::Number;
use crate::common::text::shorten;

/// The faults stand in the order in which they are looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reason {
    TooLong,
    Syntax,
    Operator,
    Cards,
    DivisionByZero,
    Fraction,
    Negative,
    Value,
    Solvable,
    Ok,
}

impl Reason {
    pub const NAMED: [(&str, Self); 10] = [
        ("too_long", Self::TooLong),
        ("syntax", Self::Syntax),
        ("operator", Self::Operator),
        ("cards", Self::Cards),
        ("division_by_zero", Self::DivisionByZero),
        ("fraction", Self::Fraction),
        ("negative", Self::Negative),
        ("value", Self::Value),
        ("solvable", Self::Solvable),
        ("ok", Self::Ok),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Debug, Clone)]
pub struct Verdict {
    pub reason: Reason,
    pub wording: Wording,
    /// What was read, and its value, unless it divides by zero or has an operator outside + - * /.
    pub reading: Option<(Expression, Number)>,
    pub missing: Vec<Number>,
    pub extra: Vec<Number>,
}

/// The commonest messages are worded only when asked for: wording one takes as long as the check.
#[derive(Debug, Clone)]
pub enum Wording {
    Text(Cow<'static, str>),
    WrongCards,
    WrongValue { target: Number },
}

impl Verdict {
    pub(super) fn without_reading(reason: Reason, message: impl Into<Cow<'static, str>>) -> Self {
        Self {
            reason,
            wording: Wording::Text(message.into()),
            reading: None,
            missing: Vec::new(),
            extra: Vec::new(),
        }
    }

    /// A sentence or two for the player.
    pub fn message(&self) -> Cow<'_, str> {
        match &self.wording {
            Wording::Text(text) => Cow::Borrowed(text),
            Wording::WrongValue { target } => {
                let value = self.reading.iter().map(|(_, value)| shorten(&value.to_string())).join("");
                format!("That comes to {value}, not {target}.").into()
            }
            Wording::WrongCards => {
                let list = |cards: &[Number]| shorten(&cards.iter().join(", "));
                let missing = (!self.missing.is_empty())
                    .then(|| format!("The answer leaves out {}.", list(&self.missing)));
                let extra = (!self.extra.is_empty())
                    .then(|| format!("The cards have no {} to spare.", list(&self.extra)));
                missing.into_iter().chain(extra).join(" ").into()
            }
        }
    }
}

impl Default for Verdict {
    fn default() -> Self {
        Self::without_reading(Reason::Syntax, "")
    }
}

impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        (self.reason, &self.reading, &self.missing, &self.extra, self.message())
            == (other.reason, &other.reading, &other.missing, &other.extra, other.message())
    }
}

impl std::hash::Hash for Verdict {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.reason, &self.reading).hash(hasher);
    }
}
