//! What the checker makes of an answer.

use itertools::Itertools;

use super::arrangement::{digits, take};
use super::fault::{Fault, Reason};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::game24::expression::{Expression, Step, Token};
use crate::game24::rules::Rules;
use crate::game24::solver::sorted;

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
                (formula.first().map(Expression::cards).unwrap_or_default(), formula, Rules::EVERY_OPERATION)
            }
            Progress::OfFormula { cards, rules } => (&cards[..], formula, *rules),
            Progress::OfWorking { cards, steps } => (&cards[..], &steps[..], Rules::EVERY_OPERATION),
            Progress::Listed { steps, remaining } => {
                return (steps.clone(), remaining.iter().cloned().sorted().collect());
            }
        };
        let (mut steps, mut table) = (Vec::new(), sorted(cards));
        for formula in formulas {
            let joined = formula.with_digits_joined();
            // The numbers that are to be taken from the table as digits.
            let mut spelled: NumberList = joined.cards().into();
            formula.cards().iter().for_each(|card| _ = take(&mut spelled, std::slice::from_ref(card)));
            let signs = joined.tokens.iter().filter(|&&token| token != Token::Card);
            for (mut step, sign) in joined.steps().into_iter().zip(signs) {
                let mut left = table.clone();
                let mut operands =
                    (*sign != Token::Negate).then_some(&step.left).into_iter().chain(&step.right);
                let is_on_table = operands.all(|number| {
                    let whole = std::slice::from_ref(number);
                    let digits = take(&mut spelled, whole).then(|| digits(number)).flatten();
                    take(&mut left, digits.as_deref().unwrap_or(whole))
                });
                if !(is_on_table && rules.allow(&step.result) && rules.has(step.op)) {
                    return (steps, table.into_vec());
                }
                left.insert(left.partition_point(|number| *number < step.result), step.result.clone());
                (step.remaining, table) = (left.to_vec(), left);
                steps.push(step);
            }
        }
        (steps, table.into_vec())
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
