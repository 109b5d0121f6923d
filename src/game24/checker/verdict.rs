//! What the checker makes of an answer.

use itertools::Itertools;

use super::fault::{Fault, Reason};
use crate::common::number::Number;
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::rules::Rules;

#[derive(Debug, Clone)]
pub struct Verdict {
    pub finding: Finding,
    pub progress: Progress,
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

impl Verdict {
    pub(super) fn without_reading(finding: Finding, cards: &[Number], rules: Rules) -> Self {
        let progress = Progress::OfFormula { cards: cards.into(), rules };
        Self { finding, progress, reading: None, missing: Vec::new(), extra: Vec::new() }
    }

    /// The sound steps so far, and the numbers that are then on the table, lowest first.
    pub fn steps_and_remaining(&self) -> (Vec<Step>, Vec<Number>) {
        let formula =
            self.reading.as_ref().map(|(formula, _)| std::slice::from_ref(formula)).unwrap_or_default();
        let (cards, formulas, rules) = match &self.progress {
            Progress::Finished => {
                (formula.first().map(Expression::cards).unwrap_or_default(), formula, Rules::STANDARD)
            }
            Progress::OfFormula { cards, rules } => (&cards[..], formula, *rules),
            Progress::OfWorking { cards, steps } => (&cards[..], &steps[..], Rules::STANDARD),
            Progress::Listed { steps, remaining } => {
                return (steps.clone(), remaining.iter().cloned().sorted().collect());
            }
        };
        let (mut steps, mut table) = (Vec::new(), cards.iter().cloned().sorted().collect_vec());
        let signs =
            formulas.iter().flat_map(|formula| &formula.tokens).filter(|&&token| token != Token::Card);
        for (mut step, sign) in formulas.iter().flat_map(Expression::steps).zip(signs) {
            let mut left = table.clone();
            let mut take = |number: &Number| left.binary_search(number).map(|at| left.remove(at)).is_ok();
            let is_on_table = (*sign == Token::Negate || take(&step.left)) && take(&step.right);
            if !(is_on_table && rules.allow(&step.result) && rules.operators.has(step.op)) {
                break;
            }
            left.insert(left.partition_point(|number| *number < step.result), step.result.clone());
            (step.remaining, table) = (left.clone(), left);
            steps.push(step);
        }
        (steps, table)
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
        // What is wrong with the cards is all in the fields, and earlier releases worded it otherwise.
        let is_in_fields = self.reason() == Reason::Cards && self.reading.is_some();
        (self.reason(), &self.reading, &self.missing, &self.extra)
            == (other.reason(), &other.reading, &other.missing, &other.extra)
            && (is_in_fields || self.message() == other.message())
    }
}

impl std::hash::Hash for Verdict {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.reason(), &self.reading).hash(hasher);
    }
}
