//! What the checker makes of an answer.

use super::fault::{Fault, Reason};
use crate::common::number::Number;
use crate::game24::expression::Expression;

#[derive(Debug, Clone)]
pub struct Verdict {
    pub finding: Finding,
    /// What was read, and its value, unless it divides by zero or has an operator outside + - * /.
    pub reading: Option<(Expression, Number)>,
    pub missing: Vec<Number>,
    pub extra: Vec<Number>,
}

/// It is put into words only when asked for, as that takes as long as the check.
#[derive(Debug, Clone)]
pub enum Finding {
    Right,
    RightThatNoneExists,
    Wrong(Fault),
    /// From a pickle, which holds only the words.
    Stored {
        reason: Reason,
        message: Box<str>,
    },
}

impl Verdict {
    pub(super) fn without_reading(finding: Finding) -> Self {
        Self { finding, reading: None, missing: Vec::new(), extra: Vec::new() }
    }

    pub fn reason(&self) -> Reason {
        match &self.finding {
            Finding::Right | Finding::RightThatNoneExists => Reason::Ok,
            Finding::Wrong(fault) => fault.reason(),
            Finding::Stored { reason, .. } => *reason,
        }
    }
}

impl Default for Verdict {
    fn default() -> Self {
        Self::without_reading(Finding::Wrong(Fault::Empty))
    }
}

impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        (self.reason(), &self.reading, &self.missing, &self.extra, self.message())
            == (other.reason(), &other.reading, &other.missing, &other.extra, other.message())
    }
}

impl std::hash::Hash for Verdict {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.reason(), &self.reading).hash(hasher);
    }
}
