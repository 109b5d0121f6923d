//! One line of working, split into its sides.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use smallvec::SmallVec;

use super::decimals::{long_decimals, with_exact_results};
use super::parser::parse;
use super::remarks::{gives_reason, is_only_a_pause};
use super::run::Formula;
use super::text::{is_bare_number, normalised, numbers_in};
use crate::common::notation::NumberList;
use crate::common::number::Number;
use crate::common::operator::Op;
use crate::game24::checker::fault::Fault;
use crate::game24::checker::task::Task;
use crate::game24::expression::Step;
use crate::game24::operation::{Operation, Undefined};
use crate::game24::rules::{Rules, Wider};

/// A formula that states no result is an equation with one side.
pub struct Equation<'a> {
    sides: Vec<Cow<'a, str>>,
    /// The place of the side that is worked out. The others state its result.
    worked: usize,
    /// Its place in the answer, from 1.
    pub number: usize,
    /// The operation that joins it to the last result, as in `再乘6等于24`.
    pub goes_on_by: Option<Op>,
    /// Whether the dash before it is a minus, and no bullet.
    pub is_negated: bool,
    /// The prose between the equation before and this one.
    pub lead: &'a str,
    /// Whether a word such as "Check" stands before it, or before the list that it is in.
    pub is_called_a_check: bool,
    operations: OnceCell<Vec<Step>>,
    rules: Rules,
}

impl<'a> Equation<'a> {
    pub fn all_of(text: &'a str, formulas: &[Formula], task: &Task) -> Vec<Self> {
        let mut equations: Vec<Self> = Vec::with_capacity(formulas.len());
        for (place, formula) in formulas.iter().enumerate() {
            let mut equation = Self { number: place + 1, ..Self::new(text, formula, task) };
            if let Some(before) = equations.last() {
                equation.lead =
                    text.get(formulas[place - 1].span().end..formula.span().start).unwrap_or_default();
                let goes_on = before.is_called_a_check && is_only_a_pause(equation.lead);
                equation.is_called_a_check = goes_on || gives_reason(equation.lead);
            }
            equations.push(equation);
        }
        if text.contains('.') {
            drop_step_numbers(&mut equations);
            make_decimals_exact(&mut equations);
        }
        equations
    }

    #[inline]
    pub fn new(text: &'a str, formula: &Formula, task: &Task) -> Self {
        /// Bounds the work on a chain of equals signs that is too long to judge anyway.
        const MOST_SIDES: usize = 500;
        let side = |side: &Range<usize>| normalised(&text[side.clone()]);
        let mut sides: Vec<_> = formula.sides.iter().take(MOST_SIDES).map(side).collect();
        if let Some(last) = sides.last_mut().filter(|_| task.rules.wider.factorials)
            && text[formula.span().end..].starts_with(['!', '！'])
            // In `4*6 = 24!` the ! follows the target, so it is an exclamation mark and not a factorial.
            && !Number::from_digits(last.trim_start_matches('-')).is_some_and(|number| task.is_target(&number))
        {
            last.to_mut().push('!');
        }
        let mut equation = Self {
            worked: if formula.goes_on_by.is_some() { 0 } else { worked_side(&sides, task) },
            sides,
            number: 1,
            goes_on_by: formula.goes_on_by,
            is_negated: false,
            lead: "",
            is_called_a_check: false,
            operations: OnceCell::new(),
            rules: task.rules,
        };
        if formula.dash.is_some() && equation.falsehood().is_some() {
            let negated = format!("-{}", equation.sides[0]).into();
            let plain = std::mem::replace(&mut equation.sides[0], negated);
            equation.is_negated = equation.falsehood().is_none();
            if !equation.is_negated {
                equation.sides[0] = plain;
            }
        }
        equation
    }

    /// The side that is worked out.
    pub fn formula(&self) -> &str {
        &self.sides[self.worked]
    }

    /// Whether another side with an operation stands before that one, as in `4×6 = (8-4)×(2+4)`.
    pub fn is_worked_late(&self) -> bool {
        !self.sides[..self.worked].iter().all(|side| is_bare_number(side))
    }

    pub fn ends_in_factorial(&self) -> bool {
        self.sides.last().is_some_and(|side| side.ends_with('!'))
    }

    pub fn states_result(&self) -> bool {
        self.sides.len() > 1
    }

    /// Whether it works anything out, as `24 = 24` does not.
    pub fn is_step(&self) -> bool {
        self.goes_on_by.is_some() || !is_bare_number(self.formula())
    }

    pub fn operands(&self) -> NumberList {
        numbers_in(self.formula(), self.rules)
    }

    /// The numbers of the stated result: one, or two for a fraction. Signs are left out.
    pub fn result(&self) -> NumberList {
        let stated = (0..self.sides.len()).rfind(|&place| place != self.worked);
        stated.map(|place| numbers_in(&self.sides[place], self.rules)).unwrap_or_default()
    }

    /// The operations of the side that is worked out, in the order in which they are done.
    pub fn operations(&self) -> &[Step] {
        self.operations.get_or_init(|| {
            let parsed =
                parse(self.formula(), self.rules, None).ok().filter(|parsed| parsed.banned.is_none());
            let mut steps = Vec::new();
            let value = parsed.map(|parsed| parsed.expression.evaluate(|step| steps.push(step.to_step())));
            if matches!(value, Some(Ok(_))) { steps } else { Vec::new() }
        })
    }

    /// Whether its last operation is one of `other`'s too, as `6×4` is one of `(8-4)×(2+4)`.
    pub fn repeats(&self, other: &Equation) -> bool {
        let Some(own) = self.operations().last() else { return false };
        other.operations().iter().filter(|step| step.op == own.op).any(|step| {
            let commutes = matches!(own.op, Operation::Basic(Op::Add | Op::Mul));
            let is_swapped = Some(&step.left) == own.right.as_ref() && step.right.as_ref() == Some(&own.left);
            (&step.left, &step.right) == (&own.left, &own.right) || commutes && is_swapped
        })
    }

    /// Why the other sides do not all come to `value`, which is that of `formula`.
    #[inline]
    pub fn disagreement(&self, formula: &str, value: &Number) -> Option<Fault> {
        let others = self.sides.iter().enumerate().filter(|&(place, _)| place != self.worked);
        others.map(|(_, side)| side).find_map(|side| match value_of(side, self.rules, value) {
            Ok(stated) if stated == *value => None,
            Ok(_) | Err(Fault::Undefined(Undefined::DivisionByZero)) => {
                Some(Fault::FalseEquation(Box::new((formula.into(), value.clone(), side.to_string()))))
            }
            Err(fault) => Some(fault),
        })
    }

    /// Why this is not true as it stands, whatever the cards are.
    pub fn falsehood(&self) -> Option<Fault> {
        if !self.states_result() || self.goes_on_by.is_some() {
            return None;
        }
        let stated = self.sides.iter().rev().find_map(|side| value_of(side, self.rules, &Number::ZERO).ok());
        match value_of(self.formula(), self.rules, &stated.unwrap_or(Number::ZERO)) {
            Ok(value) => self.disagreement(self.formula(), &value),
            Err(fault) => Some(fault),
        }
    }

    pub fn powers_and_factorials(&self) -> usize {
        let count = |side: &Cow<str>| {
            side.matches(|mark: char| "!^".contains(mark) || !mark.is_ascii()).count()
                + side.matches("**").count()
        };
        self.sides.iter().map(count).sum()
    }

    /// Why one of the sides cannot be read.
    pub fn unreadable(&self) -> Option<Fault> {
        let fault = self.sides.iter().find_map(|side| parse(side, self.rules, None).err());
        fault.filter(|fault| matches!(fault, Fault::Syntax { .. }))
    }

    /// The first two sides of which the second goes on from the first one's value, as in `1+2=3×8`.
    /// `3×8=24×1` goes on, if 1 is among the `unused` cards. `3×8×(2-1)=24×1` only simplifies.
    pub fn run_together(&self, unused: &[Number]) -> Option<(&str, Number, &str)> {
        let rules = self.rules;
        let worked: SmallVec<[&str; 4]> =
            self.sides.iter().map(AsRef::as_ref).filter(|side| !is_bare_number(side)).collect();
        worked.windows(2).find_map(|pair| {
            let value = value_of(pair[0], rules, &Number::ZERO).ok()?;
            let numbers = numbers_in(pair[1], rules);
            let simplifies = numbers.len() < numbers_in(pair[0], rules).len()
                && !numbers.iter().any(|number| unused.contains(number))
                && value_of(pair[1], rules, &value).is_ok_and(|next| next == value);
            let is_result =
                numbers.len() < 2 || simplifies || pair[0].replace(' ', "") == pair[1].replace(' ', "");
            (numbers.contains(&value) && !is_result).then(|| (pair[0], value, pair[1]))
        })
    }
}

/// The side that holds all the cards; or else the first that is more than a number, or than a fraction.
fn worked_side(sides: &[Cow<str>], task: &Task) -> usize {
    let is_fraction = |side: &str| {
        side.split_once('/').is_some_and(|(top, bottom)| is_bare_number(top) && is_bare_number(bottom))
    };
    let calculations = || (0..sides.len()).filter(|&place| !is_bare_number(&sides[place]));
    let Some(first) = calculations().next() else { return 0 };
    if calculations().count() == 1 {
        return first;
    }
    let holds_the_cards =
        |&place: &usize| task.rules.use_all && task.are_its_cards(&numbers_in(&sides[place], task.rules));
    let chosen = calculations()
        .find(holds_the_cards)
        .or_else(|| calculations().find(|&place| !is_fraction(&sides[place])));
    chosen.unwrap_or(first)
}

/// "1.8-4=4" starts with its number, if the next step starts with "2."
fn drop_step_numbers(equations: &mut [Equation]) {
    let length = |equation: &Equation| {
        let (number, rest) = equation.sides[0].split_once('.')?;
        (number.parse() == Ok(equation.number) && !rest.is_empty()).then_some(number.len() + 1)
    };
    if equations.len() > 1 && equations[..2].iter().all(|equation| length(equation).is_some()) {
        for equation in equations {
            if let Some(length) = length(equation) {
                equation.sides[0] = equation.sides[0][length..].to_owned().into();
            }
        }
    }
}

/// Writes the exact result of a step in place of each long decimal that stands for one.
fn make_decimals_exact(equations: &mut [Equation]) {
    let has_decimal = |side: &str| long_decimals(side).next().is_some();
    let (mut results, mut known) = (Vec::new(), 0);
    while equations.iter().flat_map(|equation| &equation.sides).any(|side| has_decimal(side)) {
        let exact = equations.iter().filter(|equation| !has_decimal(equation.formula()));
        results.clear();
        results.extend(exact.flat_map(Equation::operations).map(|step| step.result.clone()));
        if results.len() == std::mem::replace(&mut known, results.len()) {
            return;
        }
        for side in equations.iter_mut().flat_map(|equation| &mut equation.sides) {
            *side = with_exact_results(side, &results).into();
        }
    }
}

/// The value of one side. Where `8 ÷ 1/3` may hold a fraction, it does if that gives `expected`.
#[inline]
fn value_of(side: &str, rules: Rules, expected: &Number) -> Result<Number, Fault> {
    if let Some(number) = (side.len() < 100).then(|| Number::from_digits(side)).flatten() {
        return Ok(number);
    }
    // An equation can be true with an operation that an answer may not use.
    let any_operation =
        Rules { wider: Wider { powers: true, factorials: true, roots: true, ..rules.wider }, ..rules };
    let value = |with_fractions: bool| {
        let parsed =
            parse(side, any_operation, Some(&mut |number: &Number| with_fractions && !number.is_whole()))?;
        match parsed.banned {
            Some(symbol) => Err(Fault::Operator { symbol, rules }),
            None => parsed.expression.evaluate(|_| {}).map_err(Fault::Undefined),
        }
    };
    match value(false) {
        Ok(plain) if plain == *expected => Ok(plain),
        plain => value(true).ok().filter(|other| other == expected).map_or(plain, Ok),
    }
}
