//! What the checker makes of an answer.

use itertools::Itertools;

use crate::common::number::Number;
use crate::game24::checker::arrangement::follow_all;
use crate::game24::checker::fault::{Fault, Reason};
use crate::game24::checker::task::Task;
use crate::game24::expression::{Expression, Step};
use crate::game24::rules::Rules;

#[derive(Debug, Clone)]
pub struct Verdict {
    pub finding: Finding,
    pub progress: Progress,
    /// What was read, and its value, unless a step has no value or the rules give a sign no meaning.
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
    Stored(Box<Stored>),
}

#[derive(Debug, Clone)]
pub struct Stored {
    pub reason: Reason,
    pub english: String,
    /// The first release stored none.
    pub chinese: Option<String>,
}

/// How far the answer got. Its steps are worked out only when asked for.
#[derive(Debug, Clone)]
pub enum Progress {
    /// The formula that was read is right, and uses every card.
    Finished,
    /// As far as the formula that was read can be followed with these cards and rules.
    OfFormula {
        cards: Box<[Number]>,
        rules: Rules,
    },
    /// The sound steps of working.
    OfWorking {
        cards: Box<[Number]>,
        steps: Box<[Expression]>,
        rules: Rules,
    },
    Listed {
        steps: Vec<Step>,
        remaining: Vec<Number>,
    },
}

impl Progress {
    /// The first release stored neither the cards nor the rules, but a verdict shows enough of both.
    pub fn of_first_release(
        reason: Reason,
        read: Option<&Expression>,
        missing: &[Number],
        extra: &[Number],
    ) -> Self {
        let mut cards =
            read.map(Expression::cards).unwrap_or_default().iter().chain(missing).cloned().collect_vec();
        for number in extra {
            cards.iter().position(|card| card == number).map(|at| cards.remove(at));
        }
        let rules = Rules {
            fractions: reason != Reason::Fraction,
            negatives: reason != Reason::Negative,
            ..Rules::STANDARD
        };
        Self::OfFormula { cards: cards.into(), rules }
    }
}

impl Task<'_> {
    pub fn refusal(&self, fault: Fault) -> Verdict {
        Verdict::without_reading(Finding::Wrong(fault), self.cards, self.rules)
    }
}

impl Verdict {
    pub(super) fn without_reading(finding: Finding, cards: &[Number], rules: Rules) -> Self {
        let progress = Progress::OfFormula { cards: cards.into(), rules };
        Self { finding, progress, reading: None, missing: Vec::new(), extra: Vec::new() }
    }

    /// The sound steps so far, and the numbers that are then on the table: lowest first, or under `ordered`
    /// from left to right.
    pub fn steps_and_remaining(&self) -> (Vec<Step>, Vec<Number>) {
        let formula =
            self.reading.as_ref().map(|(formula, _)| std::slice::from_ref(formula)).unwrap_or_default();
        let (cards, formulas, rules) = match &self.progress {
            Progress::Finished => {
                (formula.first().map(Expression::cards).unwrap_or_default(), formula, Rules::EVERY_OPERATION)
            }
            Progress::OfFormula { cards, rules } => (&cards[..], formula, *rules),
            Progress::OfWorking { cards, steps, rules } => (&cards[..], &steps[..], *rules),
            Progress::Listed { steps, remaining } => {
                return (steps.clone(), remaining.clone());
            }
        };
        let (steps, table) = follow_all(formulas, cards, rules);
        (steps, table.into_vec())
    }

    pub fn only_misses_the_target(&self) -> bool {
        matches!(self.finding, Finding::Wrong(Fault::Value { .. }))
    }

    pub fn reason(&self) -> Reason {
        match &self.finding {
            Finding::Right | Finding::RightThatNoneExists => Reason::Ok,
            Finding::Wrong(fault) => fault.reason(),
            Finding::Stored(stored) => stored.reason,
        }
    }
}

impl Default for Verdict {
    fn default() -> Self {
        Self::without_reading(Finding::Wrong(Fault::Empty), &[], Rules::STANDARD)
    }
}

impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        (self.reason(), &self.reading, &self.missing, &self.extra)
            == (other.reason(), &other.reading, &other.missing, &other.extra)
            && self.message() == other.message()
    }
}

impl std::hash::Hash for Verdict {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.reason(), &self.reading).hash(hasher);
    }
}
